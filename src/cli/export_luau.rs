//! `spritz export --format luau`, which takes any number of effects.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::HumanBytes;
use spritz_core::Preset;
use spritz_core::problem::counted;
use spritz_export::luau::{self, AssetIds};
use spritz_export::roblox::luau::{Cost, Package, Part};
use spritz_files::{ExportFiles, Inputs, file_stem, total_bytes};

use super::messages::say;
use super::source;
use crate::options::ExportOptions;

pub fn run(sources: &[PathBuf], options: &ExportOptions) -> Result<()> {
    let (ExportOptions { choice, roblox, output, .. }, settings) = (options, &options.settings());
    let presets = source::load_pack(sources, &choice.without_script("the format `luau`"))?;
    roblox.check_names(presets.iter().map(|it| &it.effect))?;
    let baking = |(path, preset): (&PathBuf, &Preset)| {
        roblox
            .baking(
                (&file_stem(path), &preset.effect),
                source::atlas_to_export(preset)?.into(),
                settings,
            )
            .with_context(|| path.display().to_string())
    };
    let bakings: Vec<_> = sources.iter().zip(&presets).map(baking).collect::<Result<_>>()?;
    let (mut warnings, mut parts) = (Vec::new(), Vec::new());
    let settings =
        roblox.thrifty(&Vec::from_iter(&bakings), (settings, options.freedom()), &mut warnings)?;
    for baking in &bakings {
        let (part, own) = baking.part(&settings, None)?;
        warnings.extend(own);
        parts.push(part);
    }
    let package = Package::new(&Vec::from_iter(&parts), roblox.extras())?;

    let (ids, mut files) =
        (AssetIds::new(&package, output, &source::textures()), ExportFiles::default());
    let staged = luau::output(&package, &ids, output, &mut files.new_folders)?;
    files.add(staged);
    let size = HumanBytes(total_bytes(&files.commit(&Inputs::of(&presets))?));
    let effects = counted(presets.len(), "effect");
    writeln!(io::stdout(), "{}: {effects} and the runtime, {size}", output.display())?;
    for (part, baking) in parts.iter().zip(&bakings) {
        let peak = part.peak(&baking.atlas)?;
        describe(part, peak)?;
        warnings.extend(roblox.excess(peak).map(|it| format!("{}: {it}", part.name)));
    }
    warnings
        .into_iter()
        .chain(package.warnings())
        .chain(ids.warning())
        .for_each(|it| say("warning", it));
    list_uploads(&ids, output)
}

fn describe(part: &Part, peak: Cost) -> Result<()> {
    let mut stdout = io::stdout();
    writeln!(stdout, "  {}: {}", part.name, peak.summary())?;
    for bake in &part.bakes {
        let names: Vec<_> =
            bake.emitters.iter().map(|&it| &*part.effect.emitters[it].name).collect();
        let pictures = bake.frames.iter().flatten();
        let bytes = HumanBytes(pictures.clone().map(|it| it.picture.len() as u64).sum());
        let count = counted(pictures.count(), "picture");
        writeln!(stdout, "    baked {}: {count}, {bytes}", names.join(", "))?;
    }
    Ok(())
}

fn list_uploads(ids: &AssetIds, output: &Path) -> Result<()> {
    let mut stdout = io::stdout();
    for (page, id) in ids.module.ids.iter().enumerate() {
        let picture = luau::page_path(output, page);
        match id.is_empty() {
            false => writeln!(stdout, "  {} is the asset {id:.80} already", picture.display())?,
            true => writeln!(stdout, "  upload {}", picture.display())?,
        }
    }
    if ids.module.ids.iter().any(String::is_empty) {
        writeln!(
            stdout,
            "Enter each upload's image id, which is not its decal's, in the module Spritz.Atlas. \
             `spritz texture ID PICTURE` remembers it for later exports."
        )?;
    }
    Ok(())
}
