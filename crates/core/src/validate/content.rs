//! Checks the game's texts and pictures, the sprites that show them, and tiles and letters.

use super::tracks::is_name;
use crate::effect::values::parameter::HOST;
use crate::effect::{Content, ContentParameter, Effect, Emitter, Kind, Sprite};
use crate::problem::KeyPath;
use crate::{Problems, limits};

pub fn check(effect: &Effect, problems: &mut Problems) {
    if effect.parameter_names().count().max(effect.variants.len()) > limits::PARAMETERS {
        return;
    }
    let top = KeyPath::default();
    for parameter in &effect.content_parameters {
        if let Err(message) = declaration(parameter) {
            problems.error(top.key("parameters").key(&parameter.name), message);
        }
    }
    for variant in &effect.variants {
        for (name, content) in &variant.contents {
            if let Err(message) = varied(effect, name, content) {
                problems.error(top.key("variant").key(&variant.name).key(name), message);
            }
        }
    }
    for (index, emitter) in effect.emitters.iter().enumerate().take(limits::EMITTERS) {
        let path = KeyPath::emitter(index);
        if let Err(message) = sprite(effect, emitter) {
            problems.error(path.key("sprite"), message);
        }
        if let Err((key, message)) = pieces(emitter) {
            problems.error(path.key(key), message);
        }
        if emitter.tile_count() > emitter.max_particles {
            problems.warn(path.key("max_particles"), "is fewer than the tiles, so some never show");
        }
    }
}

/// Whether [`check`] finds no error.
pub fn is_valid(effect: &Effect) -> bool {
    let mut contents = effect.variants.iter().flat_map(|it| &it.contents);
    effect.content_parameters.iter().all(|it| is_name(&it.name) && declaration(it).is_ok())
        && contents.all(|(name, content)| varied(effect, name, content).is_ok())
        && effect.emitters.iter().all(|it| sprite(effect, it).is_ok() && pieces(it).is_ok())
}

fn declaration(parameter: &ContentParameter) -> Result<(), &'static str> {
    match parameter.name == HOST {
        true => Err("is set to a widget's size, so its default must be a pair, as [200, 60]"),
        false => parameter.default.check(),
    }
}

fn varied(effect: &Effect, name: &str, content: &Content) -> Result<(), &'static str> {
    match effect.content_index(name).map(|it| effect.content_parameters[it].default.kind()) {
        Some(kind) if kind == content.kind() => content.check(),
        _ => Err("is no parameter of that kind"),
    }
}

fn sprite(effect: &Effect, emitter: &Emitter) -> Result<(), String> {
    match &emitter.sprite {
        // A longer one has had its error.
        Sprite::Label(label) if label.len() <= 4 * limits::TEXT_CHARACTERS => {
            effect.label_parts(label).map(|_| ())
        }
        Sprite::Parameter(name) => {
            if effect.content_index(name).is_none() {
                effect.parameter_index(name)?;
            }
            Err(format!(
                "`{name}` is no picture; a text or a number is shown as \"label:{{{name}}}\""
            ))
        }
        _ => Ok(()),
    }
}

/// An error has the key that it is about.
fn pieces(emitter: &Emitter) -> Result<(), (&'static str, &'static str)> {
    let has_letters = emitter.letter_gap_secs().is_some();
    let is_steered =
        emitter.target.is_some() || emitter.floor.is_some() || emitter.bounds.is_some();
    if has_letters && (emitter.rate > 0.0 || emitter.spacing > 0.0) {
        Err(("letters", "needs an emitter with bursts only, since each burst is one whole label"))
    } else if has_letters && emitter.parent.is_some() {
        Err(("letters", "cannot be used in a sub-emitter; set it on an emitter with no parent"))
    } else if emitter.tile_count() > 1 && matches!(emitter.sprite, Sprite::List(_)) {
        Err(("tiles", "needs one picture to cut, not a list"))
    } else if emitter.assemble && emitter.kind == Kind::Particles && is_steered {
        Err((
            "assemble",
            "cannot be used with `target`, `floor` or `bounds`, which decide where a flight ends",
        ))
    } else {
        Ok(())
    }
}
