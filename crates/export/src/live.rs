//! Exports that a runtime or a player draws. Their frames are only for the preview.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use indicatif::HumanBytes;
use spritz_core::problem::counted;
use spritz_core::{Atlas, Effect};
use spritz_files::{ExportFiles, Output, Staged, data_folder, has_extension, safe_stem};
use spritz_import::Textures;

use super::formats::luau::{self, AssetIds};
use super::formats::roblox;
use super::{Format, FrameSource, PagePart, Progress, Settings, baking, blending, web};
use crate::lottie::Lottie;
use crate::roblox::luau::{Extras, Package, Part, check_size};
use crate::roblox::spray::{Estimator, Subset};

pub struct Live {
    pub summary: String,
    contents: Contents,
}

enum Contents {
    /// The emitters of a model for Spray.
    Emitters,
    /// The modules and the atlas, for Spritz's own Roblox runtime.
    Package(Package),
    /// A page, or a bundle with any declarations for TypeScript.
    Text(String, Option<String>),
    Lottie(Lottie),
}

impl Live {
    pub fn of_spray(effect: &Effect) -> Result<Self> {
        let subset = Subset::of(effect).effect;
        let peak = Estimator::new(&subset)?.peak();
        let summary = format!(
            "{}, at an estimated peak in Roblox of {} labels and {:.1} ms a frame",
            emitter_count(&subset),
            peak.labels(),
            peak.millis(),
        );
        Ok(Self { summary, contents: Contents::Emitters })
    }

    pub fn of_luau(
        effect: &Effect,
        atlas: &Arc<Atlas>,
        chosen: &Settings,
        progress: &Progress,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        check_size(effect)?;
        warnings.extend(blending::lost_in_roblox(effect));
        let baked = chosen.baked_indices(effect);
        let bakes = baking::bake(effect, atlas, (&baked, chosen), progress, warnings)?;
        let part = Part::new(&safe_stem(&effect.name), effect, atlas, bakes, None);
        let (peak, package) = (part.peak(atlas)?, Package::new(&[&part], Extras::default())?);
        warnings.extend(peak.budget_warning().into_iter().chain(package.warnings()));
        let summary = format!(
            "{}, with {} to upload, for {} of memory",
            peak.summary(),
            counted(package.pages.len(), "picture"),
            HumanBytes(package.texture_bytes()),
        );
        Ok(Self { summary, contents: Contents::Package(package) })
    }

    pub fn of_web(
        effect: &Effect,
        atlas: &Atlas,
        chosen: &Settings,
        progress: &Progress,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let (count, folder) = (emitter_count(effect), &atlas.folder);
        if chosen.format == Format::Html {
            let page = chosen
                .web_player
                .fill(&effect.name, &[&PagePart::new(effect, atlas, progress, warnings)?])?;
            let summary = format!("{count}, on a page that needs no network");
            return Ok(Self { summary, contents: Contents::Text(page, None) });
        }
        let effect = &effect.without_idle_emitters();
        warnings.extend(web::fonts_left_out(effect));
        let contents = Contents::Text(web::bundle(effect, folder)?, web::declarations(effect));
        Ok(Self { summary: format!("{count}, in a preset that needs no other file"), contents })
    }

    pub fn of_lottie(lottie: Lottie) -> Self {
        Self { summary: lottie.summary.clone(), contents: Contents::Lottie(lottie) }
    }

    pub fn output(
        &self,
        source: &FrameSource,
        path: &Path,
        files: &mut ExportFiles,
    ) -> Result<Output> {
        let files = match &self.contents {
            Contents::Package(package) => {
                let ids = AssetIds::new(package, path, &Textures::new(data_folder().as_deref()));
                files.warnings.extend(ids.warning());
                return luau::output(package, &ids, path, &mut files.new_folders);
            }
            Contents::Lottie(lottie) => vec![lottie.stage(path, source.clip.is_loop)?],
            Contents::Emitters => roblox::emitters(source, path)?,
            Contents::Text(text, declarations) => {
                let mut staged = vec![Staged::of_bytes(path, text.as_bytes())?];
                // A pipe has nothing beside it.
                if let Some(declarations) =
                    declarations.as_ref().filter(|_| has_extension(path, &["toml"]))
                {
                    staged.push(Staged::of_bytes(
                        &web::declarations_path(path),
                        declarations.as_bytes(),
                    )?);
                }
                staged
            }
        };
        Ok(Output::beside(path, files))
    }
}

fn emitter_count(effect: &Effect) -> String {
    counted(effect.emitters.iter().filter(|it| it.enabled).count(), "emitter")
}
