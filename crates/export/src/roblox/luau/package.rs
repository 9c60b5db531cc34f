//! The modules and the pictures of one export, before they become a model or a folder.

use std::io::Write;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rbx_dom_weak::{InstanceBuilder, WeakDom};
use sha2::{Digest, Sha256};
use spritz_core::problem::{counted, listed};
use spritz_core::{Effect, limits};

use super::atlas_module::AtlasModule;
use super::layout::{PageLayout, arrange};
use super::names::instance_name;
use super::pages::{Page, PaintedPages, Places};
use super::part::Part;
use super::{pieces, previews};
use crate::declarations;

/// The name of the runtime's own module.
pub const RUNTIME: &str = "Spritz";
/// The name of the runtime's child that is an [`AtlasModule`].
pub const ATLAS: &str = "Atlas";
/// A sprite with less than this share of the pixels that it is drawn at looks soft.
const SOFT_SHARE: f64 = 0.8;
/// More pages than this are more than a person would upload, or a phone would hold.
pub const MOST_COMFORTABLE_PAGES: usize = 8;

/// A ModuleScript.
pub struct Module {
    /// Its name as an instance.
    pub name: String,
    /// Its Luau.
    pub source: String,
    /// Its types for roblox-ts, if a game requires it.
    pub declarations: Option<String>,
    /// The modules beneath it.
    pub children: Vec<Module>,
}

impl Module {
    fn new(name: &str, source: String) -> Self {
        Self { name: name.to_owned(), source, declarations: None, children: Vec::new() }
    }
}

/// The modules that a package has for Roblox Studio, and that no game needs.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    /// Whether each effect has a story, which previews it.
    pub has_stories: bool,
    /// Whether it has the script that checks the runtime in Studio.
    pub has_self_test: bool,
}

/// The effects' modules, and the pages of the atlas that they share.
pub struct Package {
    /// One for each effect, and the extras.
    pub modules: Vec<Module>,
    /// The atlas's pictures.
    pub pages: Vec<Arc<Page>>,
    /// What is on each of those.
    pub layouts: Vec<PageLayout>,
    /// It tells this atlas from any other.
    pub fingerprint: String,
    /// The modules whose sprites have fewer pixels than they are drawn at, each with the least share.
    softened: Vec<(String, f64)>,
    /// What Roblox cannot do to a text, or to the game's picture, that an emitter asks for.
    unshown: Vec<String>,
}

/// Fails if the runtime could not play an effect, which it must not be asked to cost or to hold.
pub fn check_size(effect: &Effect) -> Result<()> {
    let count: u64 = effect.emitters.iter().map(|it| effect.firing_count(it)).sum();
    ensure!(
        count <= limits::LUAU_BURSTS,
        "its bursts fire {count} times, and the limit for Roblox is {}, since the runtime looks at \
         each in every frame; use a `rate`, or a `hold` that repeats a few",
        limits::LUAU_BURSTS
    );
    pieces::check_fonts(effect)
}

impl Package {
    /// One whose atlas is laid out anew. The parts' order makes no difference to it.
    pub fn new(parts: &[&Part], extras: Extras) -> Result<Self> {
        Self::after(&[], (parts, extras), &mut PaintedPages::default(), None)
    }

    /// One whose atlas differs from an `earlier` one as little as it can. With a `name`, its modules say that
    /// and not which pictures they were made for, so that one does not change along with another's sprite.
    pub fn after(
        earlier: &[PageLayout],
        (parts, extras): (&[&Part], Extras),
        painted: &mut PaintedPages,
        name: Option<&str>,
    ) -> Result<Self> {
        let mut parts = parts.to_vec();
        parts.sort_by_key(|it| &it.name);
        let sheets = Vec::from_iter(parts.iter().flat_map(|it| &it.sheets));
        let mut layouts = arrange(&sheets, earlier);
        let pages = painted.paint(&mut layouts, &sheets);
        let digest = match name {
            Some(name) => Sha256::new_with_prefix(name),
            None => pages
                .iter()
                .fold(Sha256::new(), |digest, it| digest.chain_update(it.picture.as_raw())),
        };
        let fingerprint = hex::encode(&digest.finalize()[..6]);

        let (mut modules, mut softened) = (Vec::new(), Vec::new());
        for part in &parts {
            let places = Places::of(&part.sheets, &layouts);
            let least =
                part.sprites.iter().flatten().map(|&it| places.sharpness(it)).fold(1.0, f64::min);
            softened.extend((least < SOFT_SHARE).then(|| (part.name.clone(), least)));
            let names = declarations::names(&part.effect, ["Color3", "Vector2", "Spritz.Picture"]);
            let declarations = Some(format!(
                "import Spritz from \"./Spritz\";\n\ndeclare const effect: Spritz.Effect<{names}>;\nexport = effect;\n"
            ));
            modules.push(Module {
                declarations,
                ..Module::new(&part.name, part.source(&places, &fingerprint))
            });
            modules.extend(
                extras
                    .has_stories
                    .then(|| Module::new(&format!("{}.story", part.name), previews::story(part))),
            );
        }
        if extras.has_self_test {
            modules.push(Module::new(previews::SELF_TEST, previews::self_test(&parts)?));
        }
        for (index, Module { name, .. }) in modules.iter().enumerate() {
            let is_taken =
                modules[..index].iter().any(|it| it.name.to_lowercase() == name.to_lowercase());
            ensure!(
                !is_taken,
                "two effects would both be the module {name:?}; rename one of their files"
            );
        }
        let unshown = parts.iter().flat_map(|it| pieces::warnings(&it.name, &it.effect)).collect();
        Ok(Self { modules, pages, layouts, fingerprint, softened, unshown })
    }

    /// The runtime's module.
    pub fn runtime(atlas: &AtlasModule) -> Module {
        let child = |(name, source): (&str, &str)| Module::new(name, source.to_owned());
        let children = [(ATLAS, atlas.source().as_str())]
            .into_iter()
            .chain(spritz_luau::MODULES.iter().copied())
            .map(child)
            .collect();
        Module {
            name: RUNTIME.to_owned(),
            source: spritz_luau::SOURCE.to_owned(),
            declarations: Some(spritz_luau::DECLARATIONS.to_owned()),
            children,
        }
    }

    /// The memory that the atlas's pages take once they are loaded.
    pub fn texture_bytes(&self) -> u64 {
        self.pages.iter().map(|it| it.picture.len() as u64).sum()
    }

    /// Advice, if there are too many pages, if sprites have been made softer to save some, or if a key is lost.
    pub fn warnings(&self) -> Vec<String> {
        let pictures = counted(self.pages.len(), "picture");
        let too_many = (self.pages.len() > MOST_COMFORTABLE_PAGES).then(|| {
            format!(
                "there are {pictures} to upload; a bake at half the scale takes a quarter of the \
                 room, and half its frame rate or half the `steps` of a recipe take half"
            )
        });
        let too_soft = self.softened.iter().map(|it| it.1).reduce(f64::min).map(|least| {
            format!(
                "to fit on {pictures}, some sprites of {} are stored at as little as {:.0}% of the \
                 size that they are drawn at; fewer sprites in one export are sharper",
                listed(&Vec::from_iter(self.softened.iter().map(|it| &it.0))),
                100.0 * least
            )
        });
        too_many.into_iter().chain(too_soft).chain(self.unshown.clone()).collect()
    }

    /// Writes a model of one Folder with this name.
    pub fn write_model(
        &self,
        name: &str,
        atlas: &AtlasModule,
        is_binary: bool,
        writer: &mut dyn Write,
    ) -> Result<()> {
        let runtime = Self::runtime(atlas);
        let modules = [&runtime].into_iter().chain(&self.modules).map(instance);
        let tree = WeakDom::new(
            InstanceBuilder::new("Folder").with_name(instance_name(name)).with_children(modules),
        );
        match is_binary {
            true => Ok(rbx_binary::to_writer(writer, &tree, &[tree.root_ref()])?),
            false => Ok(rbx_xml::to_writer_default(writer, &tree, &[tree.root_ref()])?),
        }
    }
}

fn instance(module: &Module) -> InstanceBuilder {
    let script = InstanceBuilder::new("ModuleScript").with_name(&module.name);
    script
        .with_property("Source", module.source.as_str())
        .with_children(module.children.iter().map(instance))
}
