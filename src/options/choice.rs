//! The flags that go with an `EFFECT`.

use std::path::PathBuf;

use spritz_core::effect::Script;
use spritz_core::problem::{KeyPath, Problem};
use spritz_core::{Effect, Preset, Problems, limits};

use super::numbers::within;

#[derive(clap::Args, Clone, Default)]
pub struct Choice {
    /// Use this seed in place of the effect's own
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Give the parameters the values of this variant
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Set a parameter, after any variant: power=2, tint=#ff0000, host=300,80, name=Rex or pet=cat.png. It may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse_setting)]
    pub settings: Vec<(String, String)>,
    /// Release the effect this many seconds after its start, which ends its hold
    #[arg(long, value_name = "T", value_parser = within(0.0..=limits::MAGNITUDE))]
    pub release: Option<f64>,
    /// Set a parameter this many seconds after the start, as a game would. It may be repeated
    #[arg(long = "change", num_args = 2, value_names = ["T", "NAME=VALUE"])]
    pub changes: Vec<String>,
    /// Fire a cue this many seconds after the start, as a game would. It may be repeated
    #[arg(long = "fire", num_args = 2, value_names = ["T", "NAME"])]
    pub firings: Vec<String>,
    /// Pick the effect of this name from the file, as `list` prints it
    #[arg(long, value_name = "NAME")]
    pub effect: Option<String>,
    /// Turn a .plist or .pex upside down, if it was made for an engine whose y points the other way
    #[arg(long)]
    pub flip_y: bool,
    /// Leave a tiny libGDX effect at its own size, or give a Unity prefab 100 px to a unit
    #[arg(long)]
    pub own_size: bool,
    /// Look for an imported effect's images in this folder first, at any depth. It may be repeated
    #[arg(long, value_name = "DIR", value_parser = parse_folder)]
    pub images: Vec<PathBuf>,
}

impl Choice {
    /// The preset with the seed, the release, the values and the script that the flags give it.
    pub fn apply(&self, mut preset: Preset) -> Result<Preset, Problems> {
        let effect = &mut preset.effect;
        effect.seed = self.seed.unwrap_or(effect.seed);
        match self.release {
            Some(_) if effect.waits_for_release() => effect.release = self.release,
            Some(_) => preset
                .warnings
                .warn(KeyPath::default(), "--release does nothing without a `hold` or a `sustain`"),
            None => {}
        }
        self.set_parameters(effect, self.variant.as_deref()).map_err(|it| preset.locate(it))?;
        preset.script = self.script(&preset.effect).map_err(|it| preset.locate(it))?;
        Ok(preset)
    }

    /// At one time, the changes come before the firings.
    pub fn script(&self, effect: &Effect) -> Result<Script, Problems> {
        let refusal = |flag: &str, why: &str| {
            Problems::from(Problem::error(KeyPath::default(), format!("{flag}: {why}")))
        };
        let time = |flag, text: &str| {
            within(0.0..=limits::MAGNITUDE)(text)
                .map_err(|why| refusal(flag, &format!("for its time, {why}, not {text:.40?}")))
        };
        let mut script = Script::default();
        for [secs, setting] in self.changes.as_chunks().0 {
            let secs = time("--change", secs)?;
            let (name, text) = parse_setting(setting).map_err(|why| refusal("--change", why))?;
            script.change(secs, &name, effect.parse_value(&name, &text)?);
        }
        for [secs, name] in self.firings.as_chunks().0 {
            script.fire(effect, time("--fire", secs)?, name.trim())?;
        }
        Ok(script)
    }

    /// Applies `variant`, and then each `--set`.
    pub fn set_parameters(
        &self,
        effect: &mut Effect,
        variant: Option<&str>,
    ) -> Result<(), Problems> {
        variant.into_iter().try_for_each(|name| effect.apply_variant(name))?;
        self.settings.iter().try_for_each(|(name, text)| effect.apply_setting(name, text))
    }

    /// Gives each of several effects those of `--variant` and `--set` that it has, so a name is an error only
    /// if none of them has it.
    pub fn set_in_pack(&self, presets: &mut [Preset]) -> Result<(), Problems> {
        let mut apply =
            |has: &dyn Fn(&Effect) -> bool, set: &dyn Fn(&mut Effect) -> Result<(), Problems>| {
                let is_unknown = presets.iter().all(|it| !has(&it.effect));
                let mut takers = presets.iter_mut().filter(|it| is_unknown || has(&it.effect));
                takers
                    .try_for_each(|preset| set(&mut preset.effect).map_err(|it| preset.locate(it)))
            };
        if let Some(name) = &self.variant {
            apply(&|it| it.variant(name).is_ok(), &|it| it.apply_variant(name))?;
        }
        for (name, text) in &self.settings {
            apply(&|it| it.parameter_names().any(|it| it == name), &|it| {
                it.apply_setting(name, text)
            })?;
        }
        Ok(())
    }
}

fn parse_setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("give a name and a value, such as power=2")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

fn parse_folder(text: &str) -> Result<PathBuf, &'static str> {
    Some(PathBuf::from(text)).filter(|it| it.is_dir()).ok_or("there is no such folder")
}
