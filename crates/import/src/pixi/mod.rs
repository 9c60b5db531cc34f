//! Imports the settings of Pixi's particle-emitter library, from JSON or from a script.
//!
//! The format has three generations. [`legacy`] reads the first two, which library version 4 plays,
//! and [`behaviors`] reads the third. Both give a [`Config`], which the other modules convert.

mod behaviors;
mod config;
mod emission;
mod expression;
mod legacy;
mod list;
mod looks;
mod motion;
mod read;
mod script;
mod spawn;
#[cfg(test)]
mod tests;
mod textures;

use anyhow::{Context, Result, bail, ensure};
use spritz_core::effect::Emitter;
use spritz_core::{Effect, limits};

use super::art::Finder;
use super::format::{Format, Source};
use super::warnings::Warnings;
use super::{Options, fit, framing, json};
use crate::decode;
use config::Config;

pub const FORMAT: Format = Format {
    name: "Pixi emitters (.json, .js)",
    extensions: &["json", "js", "mjs", "cjs", "ts"],
    is_its_head: |head| match script::is_script(head) {
        true => script::literals(head).into_iter().any(|it| is_config(&head[it.span])),
        false => is_config(head),
    },
    read: |_, bytes| Ok(Box::new(File::read(&decode::text(bytes)?)?)),
};

const DESCRIPTION: &str = "A Pixi particle emitter";

/// Whether a text in lower case starts as an emitter's settings do.
fn is_config(head: &str) -> bool {
    let own_keys = ["emitterlifetime", "startrotation", "spawntype"];
    let has = |key: &str| json::has_key(head, key);
    own_keys.into_iter().any(has) || has("lifetime") && (has("frequency") || has("behaviors"))
}

/// At least one emitter, each with the name that a script gives it.
struct File(Vec<(Option<String>, Config)>);

impl File {
    fn read(text: &str) -> Result<Self> {
        let config = |json: &str| read::config(json::parse(json)?.root());
        if json::is_object(text.trim_start()) && !script::is_script(text) {
            return Ok(Self(vec![(None, config(text)?)]));
        }
        let mut literals = script::literals(text);
        literals.retain(|it| is_config(&text[it.span.clone()].to_lowercase()));
        ensure!(
            !literals.is_empty(),
            "spells out no settings of a Pixi emitter, and a script is never run"
        );
        ensure!(
            literals.len() <= limits::EMITTERS,
            "has more than {} emitters, the limit",
            limits::EMITTERS
        );
        let (imports, spread) = (script::imports(text), script::spread_names(text));
        let named = |it: &script::Literal| {
            if let Some(name) = it.name.filter(|it| spread.contains(it)) {
                bail!(
                    "builds its settings from `...{name:.100}`, and a script is never run; spell \
                     them out as one object"
                );
            }
            let name = it.name.filter(|_| literals.len() > 1).map(|it| format!("{it:.100}"));
            let config = config(&it.to_json(text, &imports))
                .context("is read as data and never run, so it needs plain values")?;
            Ok((name, config))
        };
        literals.iter().map(named).collect::<Result<_>>().map(Self)
    }
}

impl Source for File {
    fn titles(&self, stem: &str) -> Vec<(String, String)> {
        let title = |(name, _): &(Option<String>, _)| name.as_deref().unwrap_or(stem).to_owned();
        self.0.iter().map(|it| (title(it), DESCRIPTION.to_owned())).collect()
    }

    fn names_its_effects(&self) -> bool {
        self.0.len() > 1
    }

    fn effect(
        &self,
        index: usize,
        _: &Options,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Effect {
        self.0[index].1.effect(finder, warnings)
    }
}

impl Config {
    fn effect(&self, finder: &mut Finder, warnings: &mut Warnings) -> Effect {
        let mut emitter = Emitter::new("particles");
        let hold = emission::convert(self, &mut emitter, warnings);
        motion::convert(self, &mut emitter, warnings);
        spawn::convert(self, &mut emitter, warnings);
        looks::convert(self, &mut emitter, warnings);
        textures::convert(self, &mut emitter, finder, warnings);
        warnings.left_out("settings", &self.unread);

        let (description, emitters) = (DESCRIPTION.to_owned(), vec![emitter]);
        let mut effect = Effect { description, emitters, hold, ..Effect::default() };
        fit::set_duration(&mut effect, warnings);
        framing::set_stage(&mut effect, warnings);
        effect
    }
}
