//! The options of an export for Roblox, and the baking that they ask for.

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use spritz_core::problem::suggest;
use spritz_core::{Atlas, Effect};
use spritz_export::baking::{self, BakeOptions, Freedom};
use spritz_export::roblox::luau::{Cost, Extras, Part, check_size};
use spritz_export::{Progress, Settings, blending};

use super::numbers::within;

#[derive(clap::Args)]
#[command(next_help_heading = "Roblox")]
pub struct RobloxFlags {
    /// Bake the whole effect into pictures on one label
    #[arg(long)]
    pub bake: bool,
    /// With the format `luau`, bake this emitter, and leave the others live. It may be repeated
    #[arg(long, value_name = "NAME", conflicts_with = "bake")]
    pub bake_emitter: Vec<String>,
    /// With the format `luau`, bake whichever emitters keep each effect within this many labels
    #[arg(long, value_name = "N", conflicts_with_all = ["bake", "bake_emitter"])]
    #[arg(value_parser = within(1..=1_000_000u32))]
    pub max_labels: Option<u32>,
    /// With the format `luau`, add a story for each effect, which UI Labs and Hoarcekat preview
    #[arg(long)]
    pub stories: bool,
    /// With the format `luau`, add a script that checks the runtime in Studio and prints a report
    #[arg(long)]
    pub self_test: bool,
}

impl RobloxFlags {
    pub fn bakes_any(&self) -> bool {
        self.bake || !self.bake_emitter.is_empty() || self.max_labels.is_some()
    }

    /// Fails if a name is that of no enabled emitter in any of `effects`.
    pub fn check_names<'a>(&self, effects: impl Iterator<Item = &'a Effect>) -> Result<()> {
        let emitters = effects.flat_map(|it| &it.emitters).filter(|it| it.enabled);
        let names: Vec<_> = emitters.map(|it| it.name.as_str()).collect();
        match self.bake_emitter.iter().find(|it| !names.contains(&it.as_str())) {
            Some(name) => bail!("no enabled emitter is named {name:?}; {}", suggest(name, &names)),
            None => Ok(()),
        }
    }

    pub fn extras(&self) -> Extras {
        Extras { has_stories: self.stories, has_self_test: self.self_test }
    }

    /// Chooses which of an effect's emitters to bake.
    pub fn baking(
        &self,
        (stem, effect): (&str, &Effect),
        atlas: Arc<Atlas>,
        settings: &Settings,
    ) -> Result<Baking> {
        check_size(effect)?;
        let baked = match self.max_labels {
            Some(most) => BakeOptions::new(effect, &atlas, settings, &Progress::default())?
                .proposal(most as usize),
            None if self.bake => (0..effect.emitters.len()).collect(),
            None => settings.baked_indices(effect),
        };
        Ok(Baking { stem: stem.to_owned(), effect: effect.clone(), atlas, baked })
    }

    /// With `--max-labels`, the settings with which all the bakes take few enough pages.
    pub fn thrifty(
        &self,
        all: &[&Baking],
        (settings, freedom): (&Settings, Freedom),
        warnings: &mut Vec<String>,
    ) -> Result<Settings> {
        if self.max_labels.is_none() {
            return Ok(settings.clone());
        }
        let texture_bytes = |settings: &Settings| {
            let of = |it: &&Baking| {
                baking::texture_bytes(
                    &it.effect,
                    &it.atlas,
                    (&it.baked, settings),
                    &Progress::default(),
                )
            };
            all.iter().map(of).sum()
        };
        let lowered = baking::within_pages(settings, freedom, texture_bytes)?;
        if lowered != *settings {
            let (fps, scale) = (lowered.fps, lowered.look.scale);
            warnings.push(format!(
                "to take few pictures, the bakes have {fps} frames a second and a scale of {scale}; \
                 --scale overrides that"
            ));
        }
        Ok(lowered)
    }

    /// What to say of an effect whose costliest frame is past `--max-labels`, or past the runtime's budget.
    pub fn excess(&self, peak: Cost) -> Option<String> {
        let past = self.max_labels.filter(|&most| peak.labels > most as usize).map(|most| {
            format!("it still takes {} labels, not {most}, since sprites, labels and the game's pictures cannot be baked", peak.labels)
        });
        past.or_else(|| peak.budget_warning())
    }
}

/// An effect, and which of its emitters are to be baked.
pub struct Baking {
    stem: String,
    pub effect: Effect,
    pub atlas: Arc<Atlas>,
    baked: Vec<usize>,
}

impl Baking {
    /// Draws the bakes. It also returns the warnings.
    pub fn part(&self, settings: &Settings, earlier: Option<&Part>) -> Result<(Part, Vec<String>)> {
        let Self { stem, effect, atlas, baked } = self;
        let mut warnings = Vec::from_iter(blending::lost_in_roblox(effect));
        let bakes =
            baking::bake(effect, atlas, (baked, settings), &Progress::default(), &mut warnings);
        let part = Part::new(stem, effect, atlas, bakes.with_context(|| stem.clone())?, earlier);
        Ok((part, warnings.iter().map(|it| format!("{}: {it}", effect.name)).collect()))
    }
}
