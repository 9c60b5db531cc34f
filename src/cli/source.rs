//! The `EFFECT` argument.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::report;
use crate::effect::problem::suggest;
use crate::{Atlas, Player, Preset};

/// An effect, and the flags that go with one.
#[derive(clap::Args)]
pub struct Source {
    /// A built-in preset's name, or a preset file
    #[arg(value_name = "EFFECT")]
    source: PathBuf,
    #[command(flatten)]
    choice: Choice,
}

#[derive(clap::Args, Default)]
pub struct Choice {
    /// Use this seed in place of the effect's own
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Pick the effect of this name from the file
    #[arg(long, value_name = "NAME")]
    effect: Option<String>,
}

impl Source {
    pub fn load(&self) -> Result<Preset> {
        load(&self.source, &self.choice)
    }
}

/// Loads an effect and prints its warnings. A built-in's name wins over a file of that very name,
/// which `./` reaches.
pub fn load(source: &Path, choice: &Choice) -> Result<Preset> {
    let name = source.to_string_lossy();
    let mut preset = match Preset::builtin(&name) {
        Some(preset) => preset,
        None if !source.exists() && !name.contains(['.', '/', '\\']) => {
            let hint = suggest(&name, &Preset::builtin_names().collect::<Vec<_>>());
            bail!("{name}: there is no such file or built-in preset; {hint}")
        }
        None => Preset::load(source)?,
    };
    report(&preset.warnings);
    if let Some(wanted) = &choice.effect {
        let found = &preset.effect.name;
        let is_there = wanted.to_lowercase() == found.to_lowercase();
        ensure!(is_there, "{name}: has no effect named {wanted:?}, only {found:?}");
    }
    preset.effect.seed = choice.seed.unwrap_or(preset.effect.seed);
    Ok(preset)
}

/// Loads a preset's sprites and prints their warnings.
pub fn atlas(preset: &Preset) -> Result<Atlas> {
    let atlas = Atlas::new(&preset.effect, &preset.folder).map_err(|it| preset.locate(it))?;
    report(&preset.locate(atlas.warnings().clone()));
    Ok(atlas)
}

/// A player for a command that draws nothing. It reads images only if a shape needs one.
pub fn player(preset: &Preset) -> Result<Player> {
    let mut player = Player::new(&preset.effect)?;
    if preset.effect.emitters.iter().any(|emitter| emitter.shape_image().is_some()) {
        player.set_stencils(atlas(preset)?.stencils());
    }
    Ok(player)
}
