//! The modules and the pictures of one export, before they become a model or a folder.

use std::io::Write;

use anyhow::{Result, ensure};
use image::RgbaImage;
use rbx_dom_weak::{InstanceBuilder, WeakDom};
use serde_json::Value;
use sha2::{Digest, Sha256};
use spritz_core::effect::Kind;
use spritz_core::problem::{counted, listed};
use spritz_core::{Atlas, Effect, limits};

use super::atlas::{AtlasBuilder, Pages, SpriteSheets};
use super::atlas_module::AtlasModule;
use super::bake::{Bake, live_part};
use super::light::fit_lights;
use super::names::{instance_name, module_name};
use super::{data, pieces, text};
use crate::declarations;

/// The name of the runtime's own module.
pub const RUNTIME: &str = "Spritz";
/// The name of the runtime's child that is an [`AtlasModule`].
pub const ATLAS: &str = "Atlas";
/// A sprite with less than this share of the pixels that it is drawn at looks soft.
const SOFT_SHARE: f64 = 0.8;
/// More pages than this are more than a person would upload, or a phone would hold.
pub const MOST_COMFORTABLE_PAGES: usize = 8;

/// An effect to export, with the name that its module should have.
pub struct Exported<'a> {
    /// What its module is named after.
    pub stem: &'a str,
    /// The effect.
    pub effect: &'a Effect,
    /// Its sprites.
    pub atlas: &'a Atlas,
    /// Those of its emitters that play as pictures.
    pub bakes: &'a [Bake],
}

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

/// The effects' modules, and the pages of the atlas that they share.
pub struct Package {
    /// One for each effect.
    effects: Vec<Module>,
    /// The atlas's pictures.
    pub pages: Vec<RgbaImage>,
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
    /// The effects' order makes no difference to it, but for that of [`Self::effects`].
    pub fn new(effects: &[Exported]) -> Result<Self> {
        let mut names = Vec::<String>::new();
        for Exported { stem, .. } in effects {
            let name = module_name(stem);
            let is_taken = names.iter().any(|it| it.to_lowercase() == name.to_lowercase());
            ensure!(
                !is_taken,
                "two effects would both be the module {name:?}; rename one of their files"
            );
            names.push(name);
        }
        let mut by_name: Vec<_> = (0..effects.len()).collect();
        by_name.sort_by_key(|&it| &names[it]);
        let mut builder = AtlasBuilder::default();
        let mut added: Vec<_> =
            by_name.into_iter().map(|it| (it, Sheets::add(&effects[it], &mut builder))).collect();
        added.sort_by_key(|it| it.0);
        let pages = builder.build();
        let digest = pages
            .pictures
            .iter()
            .fold(Sha256::new(), |digest, it| digest.chain_update(it.as_raw()));
        let fingerprint = hex::encode(&digest.finalize()[..6]);

        let (mut modules, mut softened) = (Vec::new(), Vec::new());
        for (name, (index, sheets)) in names.into_iter().zip(added) {
            let sharpness = sheets.sprites.iter().flatten().map(|&it| pages.sharpness(it));
            let least = sharpness.fold(1.0, f64::min);
            softened.extend((least < SOFT_SHARE).then(|| (name.clone(), least)));
            let source = sheets.source(&effects[index], &pages, &fingerprint);
            let names =
                declarations::names(effects[index].effect, ["Color3", "Vector2", "Spritz.Picture"]);
            let declarations = Some(format!(
                "import Spritz from \"./Spritz\";\n\ndeclare const effect: Spritz.Effect<{names}>;\nexport = effect;\n"
            ));
            modules.push(Module { name, source, declarations, children: Vec::new() });
        }
        let unshown = effects.iter().flat_map(|it| pieces::warnings(it.stem, it.effect)).collect();
        Ok(Self { effects: modules, pages: pages.pictures, fingerprint, softened, unshown })
    }

    /// The runtime's module.
    pub fn runtime(atlas: &AtlasModule) -> Module {
        let child = |(name, source): (&str, &str)| Module {
            name: name.to_owned(),
            source: source.to_owned(),
            declarations: None,
            children: Vec::new(),
        };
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
        self.pages.iter().map(|picture| picture.len() as u64).sum()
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

    /// One module for each effect.
    pub fn effects(&self) -> &[Module] {
        &self.effects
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
        let modules = [&runtime].into_iter().chain(&self.effects).map(instance);
        let tree = WeakDom::new(
            InstanceBuilder::new("Folder").with_name(instance_name(name)).with_children(modules),
        );
        match is_binary {
            true => Ok(rbx_binary::to_writer(writer, &tree, &[tree.root_ref()])?),
            false => Ok(rbx_xml::to_writer_default(writer, &tree, &[tree.root_ref()])?),
        }
    }
}

/// One effect's pictures in the atlas.
struct Sheets {
    /// For each emitter that is live.
    sprites: Vec<Option<SpriteSheets>>,
    /// For each frame of each bake, the index of its sheet.
    frames: Vec<Vec<Option<usize>>>,
}

impl Sheets {
    fn add(Exported { effect, atlas, bakes, .. }: &Exported, builder: &mut AtlasBuilder) -> Self {
        let live = live_part(&effect.played(), bakes);
        let sprites = live.emitters.iter().enumerate().map(|(index, it)| {
            (it.enabled && it.kind != Kind::Widget).then(|| builder.add(&live, atlas, index))
        });
        let sprites = sprites.collect();
        let add_frames = |bake: &Bake| {
            bake.frames.iter().map(|it| Some(builder.add_frame(&it.as_ref()?.picture))).collect()
        };
        Self { sprites, frames: bakes.iter().map(add_frames).collect() }
    }

    /// The source of the effect's module.
    fn source(&self, it: &Exported, pages: &Pages, fingerprint: &str) -> String {
        let sprites = self.sprites.iter().map(|it| it.map_or(Value::Null, |it| pages.sprite(it)));
        let lights = fit_lights(&live_part(it.effect, it.bakes), it.atlas);
        let mut data =
            data::effect(it.effect, it.atlas.measures(), &Vec::from_iter(sprites), &lights);
        let bakes = it.bakes.iter().zip(&self.frames);
        data["bakes"] =
            bakes.map(|(bake, sheets)| data::bake(it.effect, bake, sheets, pages)).collect();
        data["spritzExport"] = fingerprint.into();
        let comment =
            "An effect for Spritz.play. To change it, edit its preset and export it again.";
        // Its tables differ in which fields they leave out, so the type checker must not compare them.
        format!("{} :: any\n", text::module(comment, &data).trim_end())
    }
}

fn instance(module: &Module) -> InstanceBuilder {
    let script = InstanceBuilder::new("ModuleScript").with_name(&module.name);
    script
        .with_property("Source", module.source.as_str())
        .with_children(module.children.iter().map(instance))
}
