//! `spritz check`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use spritz_core::problem::counted;
use spritz_sound::Sounds;

use super::messages::{report, say_error};
use super::source;
use crate::options::Choice;

#[derive(clap::Args)]
pub struct Arguments {
    /// Built-in presets' names, preset files, or files that `import` reads
    #[arg(value_name = "EFFECT", required = true)]
    sources: Vec<PathBuf>,
    #[command(flatten)]
    choice: Choice,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut failures = 0;
    for source in &arguments.sources {
        match count_warnings(source, &arguments.choice) {
            Ok(count) => {
                let verdict = match count {
                    0 => "ok".to_owned(),
                    _ => format!("ok, with {}", counted(count, "warning")),
                };
                // Keep going if stdout is closed, since the exit code has to cover every file.
                let _ = writeln!(io::stdout(), "{}: {verdict}", source.display());
            }
            Err(error) => {
                failures += 1;
                say_error(&error);
            }
        }
    }
    ensure!(failures == 0, "{failures} of {} effects cannot be played", arguments.sources.len());
    Ok(())
}

fn count_warnings(path: &Path, choice: &Choice) -> Result<usize> {
    let mut count = 0;
    for (_, preset) in source::load_all(path, choice)? {
        let preset = preset?;
        count += preset.warnings.len() + source::atlas(&preset)?.warnings().len();
        let sounds = Sounds::of(&preset.effect, &preset.folder).problems(&preset.effect, false);
        let sounds = preset.locate(sounds).into_result()?;
        report(&sounds);
        count += sounds.len();
    }
    Ok(count)
}
