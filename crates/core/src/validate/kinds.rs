//! Checks sprites, widgets and nested effects, and how clips and groups fit together.

use crate::effect::schema::{Property, Record};
use crate::effect::values::choice::Choice;
use crate::effect::values::parameter::HOST;
use crate::effect::{Effect, Emitter, Kind, Track};
use crate::problem::KeyPath;
use crate::{Problems, limits};

pub fn check(effect: &Effect, problems: &mut Problems) {
    if effect.emitters.len().max(effect.groups.len()) > limits::EMITTERS {
        return;
    }
    for name in effect.groups.keys().filter(|it| !has_outermost_group(effect, it)) {
        let message = match effect.groups_from(name).skip(1).any(|it| it.0 == name) {
            true => "groups cannot form a cycle".to_owned(),
            false => format!("groups are nested more than {} deep, the limit", limits::GROUP_DEPTH),
        };
        problems.error(KeyPath::default().key("group").key(name).key("group"), message);
    }
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let path = &KeyPath::emitter(index);
        if let Err((key, message)) = fits_together(effect, index) {
            problems.error(path.key(key), message);
        }
        idle_keys(effect, emitter, path, problems);
    }
}

pub fn has_outermost_group(effect: &Effect, name: &str) -> bool {
    effect.groups_from(name).count() <= limits::GROUP_DEPTH
}

/// An error has the key that it is about.
pub fn fits_together(effect: &Effect, index: usize) -> Result<(), (&'static str, &'static str)> {
    const _: () = assert!(limits::CLIPS == 2, "a message has this number");
    let emitter = &effect.emitters[index];
    let parent = effect.parent_of(index).filter(|_| emitter.kind == Kind::Particles);
    if parent.is_some_and(|it| effect.emitters[it].kind != Kind::Particles) {
        Err(("parent", "must be an emitter of particles; to move with another, share its `group`"))
    } else if emitter.kind == Kind::Effect && emitter.file.trim().is_empty() {
        Err(("kind", "needs a `file`, such as \"sparkle.toml\""))
    } else if effect.clips_of(emitter).len() > limits::CLIPS {
        Err(("group", "has more than 2 clips, the limit, with those of its groups"))
    } else if emitter.slice.is_some() && emitter.glow.is_some() {
        Err(("slice", "cannot be used with `glow`; paint the glow into the picture's borders"))
    } else {
        Ok(())
    }
}

fn idle_keys(effect: &Effect, emitter: &Emitter, path: &KeyPath, problems: &mut Problems) {
    let (kind, name) = (emitter.kind, emitter.kind.name());
    let changed = emitter.properties().iter().zip(emitter.changed()).filter(|it| it.1);
    for (Property { key, .. }, _) in changed {
        if !kind.takes(key) {
            problems.warn(path.key(key), format!("does nothing for the kind \"{name}\""));
        } else if let Some(why) = emitter.why_idle(key) {
            problems.warn(path.key(key), format!("does nothing {why}"));
        }
    }
    if kind.is_single() && emitter.shape.is_some() && emitter.box_size().is_none() {
        problems.warn(path.key("shape"), format!("does nothing for a {name}, unless it is a box"));
    }
    if let Some(shape) = emitter.shape.as_ref().filter(|_| emitter.box_size().is_some()) {
        let changed = shape.properties().iter().zip(shape.changed()).filter(|it| it.1);
        for (property, _) in changed.filter(|it| !kind.takes_of_shape(it.0.key)) {
            let message = format!("does nothing for a {name}, whose box is only its size");
            problems.warn(path.key("shape").key(property.key), message);
        }
    }
    if kind == Kind::Widget
        && emitter.name != HOST
        && emitter.name.trim().eq_ignore_ascii_case(HOST)
    {
        problems.warn(
            path.key("name"),
            "is not the widget that it plays on, which is spelled \"host\"",
        );
    }
    if emitter.fill != Emitter::default().fill && !effect.has_track(emitter, Track::Fill) {
        problems.warn(path.key("fill"), "does nothing without the track `fill`");
    }
    let [from_secs, to_secs] = effect.stay_secs(emitter);
    if kind == Kind::Sprite && from_secs >= to_secs {
        let message = format!("is not before its end ({to_secs} s), so the sprite never shows");
        problems.warn(path.key("start"), message);
    }
}
