//! `spritz import` and `spritz texture`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use spritz_core::problem::counted;
use spritz_files::with_folder;
use spritz_import::preset_writer::PresetWriter;
use spritz_import::{is_other_tools_file, texture_uri};

use super::messages::{report, say};
use super::source;
use crate::options::Choice;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Roblox or Rojo model, a Roblox place, a Godot scene, a Unity prefab, or an effect from Pixi, libGDX or Particle Designer
    file: PathBuf,
    /// The folder to write into. A preset of the same name is replaced, and kept as NAME.old.toml
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    #[command(flatten)]
    choice: Choice,
}

pub fn run(Arguments { file, output, choice }: &Arguments) -> Result<()> {
    // Importing a preset could overwrite it with a copy that lacks its comments.
    ensure!(
        is_other_tools_file(file) || !file.is_file(),
        "{}: is no file of another tool's; a preset needs no import",
        file.display()
    );
    let (effects, mut failures) = (source::load_all(file, &choice.without_script("an import"))?, 0);
    let paths = with_folder(output, || {
        let (mut writer, mut paths) = (PresetWriter::new(output), Vec::new());
        for (stem, preset) in effects {
            match preset {
                Ok(preset) => paths.push(writer.add(&preset, &stem)?),
                Err(problems) => {
                    failures += 1;
                    report(&problems);
                }
            }
        }
        for [path, kept] in writer.commit()? {
            let (path, kept) = (path.display(), kept.display());
            say("warning", format_args!("{path}: is replaced; the earlier one is kept as {kept}"));
        }
        Ok(paths)
    })?;
    ensure!(
        failures == 0,
        "{} of {} could not be imported",
        failures,
        counted(failures + paths.len(), "effect")
    );
    Ok(paths.iter().try_for_each(|path| writeln!(io::stdout(), "{}", path.display()))?)
}

#[derive(clap::Args)]
pub struct TextureArguments {
    /// A texture's asset id or address, as an import's warning names it
    id: String,
    /// The image that it shows. A copy is kept
    #[arg(required_unless_present = "forget")]
    image: Option<PathBuf>,
    /// Forget the image, and go back to the stand-in sprite
    #[arg(long, conflicts_with = "image")]
    forget: bool,
}

pub fn texture(arguments: &TextureArguments) -> Result<()> {
    let (textures, id) = (source::textures(), texture_uri(&arguments.id));
    ensure!(
        id.contains("://"),
        "{id:?} is no texture; give a number, or an address such as rbxassetid://123"
    );
    if super::project::texture(&id, arguments.image.as_deref())? {
        return Ok(());
    }
    match &arguments.image {
        Some(image) => {
            Ok(writeln!(io::stdout(), "{id}: {}", textures.assign(&id, image)?.display())?)
        }
        None => textures.forget(&id),
    }
}
