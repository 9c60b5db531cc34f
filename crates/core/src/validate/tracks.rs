//! Checks what lets a game direct an effect: keyframes, parameters, variants, `hold` and `sustain`.

use std::collections::{BTreeMap, HashSet};

use super::bounds::{key_times, list_too_long, within};
use crate::effect::values::choice::Choice;
use crate::effect::values::parameter::HOST;
use crate::effect::{
    Binding, Easing, Effect, Emitter, Keyframes, Kind, Parameter, Track, TrackValue, Trigger,
};
use crate::problem::KeyPath;
use crate::{Problems, limits};

pub const ANY_NUMBER: [f64; 2] = [-limits::MAGNITUDE, limits::MAGNITUDE];

pub fn check(effect: &Effect, problems: &mut Problems) {
    let top = &KeyPath::default();
    // Later checks compare every name with every other, so they wait for these.
    let has_few_names = [
        names(effect.parameter_names(), &top.key("parameters"), problems),
        names(effect.variants.iter().map(|it| it.name.as_str()), &top.key("variant"), problems),
    ];
    if has_few_names.contains(&false) || effect.emitters.len() > limits::EMITTERS {
        return;
    }
    for parameter in &effect.parameters {
        if let Err(message) = declaration(effect, parameter) {
            problems.error(top.key("parameters").key(&parameter.name), message);
        }
    }
    for variant in &effect.variants {
        for (name, &value) in &variant.values {
            let parameter = effect.parameter_index(name).map(|index| &effect.parameters[index]);
            if let Err(message) = parameter.and_then(|it| effect.check_value(it, value)) {
                problems.error(top.key("variant").key(&variant.name).key(name), message);
            }
        }
    }
    tracks(effect, (&effect.animate, &effect.bind), top, problems);
    hold(effect, problems);
    for (name, group) in effect.groups.iter().take(limits::EMITTERS) {
        let path = &top.key("group").key(name);
        tracks(effect, (&group.animate, &group.bind), path, problems);
        if name.is_empty() {
            problems.error(path.clone(), "a group's name must not be empty");
        } else if effect.emitters.iter().all(|it| it.group != *name)
            && effect.groups.values().all(|it| it.group != *name)
        {
            let message = format!("does nothing, since no emitter has `group = {name:.40?}`");
            problems.warn(path.clone(), message);
        }
    }
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let path = &KeyPath::emitter(index);
        tracks(effect, (&emitter.animate, &emitter.bind), path, problems);
        idle_tracks(emitter, path, problems);
        misspelled_group(effect, emitter, path, problems);
        if let Some(Err(message)) = emitter.sustain.map(|_| sustain(effect, index)) {
            problems.error(path.key("sustain"), message);
        }
    }
}

/// Returns whether there are few enough of them.
fn names<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    path: &KeyPath,
    problems: &mut Problems,
) -> bool {
    if let Some(message) = list_too_long(path, names.clone().count()) {
        problems.error(path.clone(), message);
        return false;
    }
    let mut seen = HashSet::new();
    for name in names {
        if !is_name(name) {
            let message = "a name must not be empty, have `=` in it, or start or end with a space";
            problems.error(path.key(name), message);
        } else if !seen.insert(name) {
            problems.error(path.key(name), "another has the same name; names must differ");
        }
    }
    true
}

pub fn is_name(name: &str) -> bool {
    !name.is_empty() && name.trim() == name && !name.contains('=')
}

fn declaration(effect: &Effect, parameter: &Parameter) -> Result<(), String> {
    let Parameter { default, min, max, .. } = *parameter;
    for (key, bound) in [("min", min), ("max", max)] {
        let in_bounds = bound.map_or(Ok(()), |bound| within(bound, ANY_NUMBER, ""));
        in_bounds.map_err(|error| format!("`{key}` {error}"))?;
    }
    within(parameter.glide, [0.0, limits::GLIDE_SECS], "s")
        .map_err(|it| format!("`glide` {it}"))?;
    match (default, min, max) {
        (TrackValue::Color(_), ..) if min.or(max).is_some() => {
            Err("a colour has no `min` and no `max`".to_owned())
        }
        (TrackValue::Number(_) | TrackValue::Color(_), ..) if parameter.name == HOST => {
            Err("is set to a widget's size, so its default must be a pair, as [200, 60]".to_owned())
        }
        (_, Some(min), Some(max)) if min > max => Err(format!("`min` is above `max`, {max}")),
        _ => effect.check_value(parameter, default),
    }
}

fn tracks(
    effect: &Effect,
    (animate, bind): (&BTreeMap<Track, Keyframes>, &BTreeMap<Track, Binding>),
    path: &KeyPath,
    problems: &mut Problems,
) {
    for (&track, keys) in animate {
        if let Err(message) = keyframes(track, keys) {
            problems.error(path.key("animate").key(track.name()), message);
        }
    }
    for (&track, Binding { parameter: name, keys }) in bind {
        let default = effect.parameter_index(name).map(|it| effect.parameters[it].default);
        let checked = default.and_then(|default| match (keys, default) {
            (None, _) => suits(track, default).map_err(|it| format!("`{name}` {it}")),
            (Some(_), TrackValue::Color(_)) => {
                Err(format!("`{name}` is a colour, but keys are read at a number or a pair"))
            }
            (Some(keys), _) => keyframes(track, keys),
        });
        if let Err(message) = checked {
            problems.error(path.key("bind").key(track.name()), message);
        }
    }
}

fn keyframes(track: Track, Keyframes { keys, .. }: &Keyframes) -> Result<(), String> {
    key_times(keys.iter().map(|key| key.time), ANY_NUMBER)?;
    (1..).zip(keys).try_for_each(|(number, key)| {
        let in_bounds = |&it: &f64| within(it, track.bounds(), "");
        suits(track, key.value)
            .and_then(|()| key.value.numbers().iter().try_for_each(in_bounds))
            .and_then(|()| easing(key.easing))
            .map_err(|error| format!("key {number} {error}"))
    })
}

fn easing(easing: Easing) -> Result<(), String> {
    if easing.is_valid() {
        return Ok(());
    }
    Err(format!(
        "has a Bézier whose x1 and x2 must be from 0 to 1, and y1 and y2 within ±{}",
        limits::GAIN
    ))
}

fn suits(track: Track, value: TrackValue) -> Result<(), String> {
    if track.takes(value) {
        return Ok(());
    }
    let wanted = if track.takes_pairs_too() { "number or a pair" } else { track.neutral().kind() };
    Err(format!("is a {}, but this track takes a {wanted}", value.kind()))
}

/// Warns of an emitter's own tracks that multiply nothing.
fn idle_tracks(emitter: &Emitter, path: &KeyPath, problems: &mut Problems) {
    let animated = emitter.animate.keys().map(|track| ("animate", track));
    for (key, track) in animated.chain(emitter.bind.keys().map(|track| ("bind", track))) {
        let lacking = match track {
            _ if emitter.kind == Kind::Effect => continue,
            Track::Rate if emitter.rate == 0.0 && emitter.spacing == 0.0 => "a `rate`",
            Track::Count if emitter.bursts.is_empty() => "`bursts`",
            Track::Count if emitter.has_pieces() => "a count, which tiles and letters do not have,",
            Track::CountUp if emitter.sprite.label().is_none() => "a label",
            Track::Fill if emitter.sprite.label().is_some() => "a picture, which a label is not,",
            Track::ShapeSize if emitter.shape.is_none() => "a `shape`",
            Track::Spread if emitter.spread == 0.0 => "a `spread`",
            _ => continue,
        };
        let message = format!("does nothing without {lacking} to multiply");
        problems.warn(path.key(key).key(track.name()), message);
    }
}

/// A group need not have a table, so only a name that nearly has one can be told for a mistake.
fn misspelled_group(effect: &Effect, emitter: &Emitter, path: &KeyPath, problems: &mut Problems) {
    let letters = |name: &str| -> String {
        name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    if emitter.group.is_empty() || effect.groups.contains_key(&emitter.group) {
        return;
    }
    let own = letters(&emitter.group);
    if let Some(name) = effect.groups.keys().take(limits::EMITTERS).find(|it| letters(it) == own) {
        let message = format!(
            "is spelled differently from the group {name:.40?}, so it has none of its tracks"
        );
        problems.warn(path.key("group"), message);
    }
}

fn hold(effect: &Effect, problems: &mut Problems) {
    let path = |key| KeyPath::default().key(key);
    match effect.held() {
        Some(_) if effect.looping => {
            problems
                .error(path("hold"), "cannot be used with `loop`, which never ends; remove one");
        }
        Some(hold) if hold.length_secs() < limits::SHORTEST_HOLD_SECS - 1e-12 => {
            let least = limits::SHORTEST_HOLD_SECS;
            problems.error(path("hold"), format!("must end at least {least} s after it begins"));
        }
        Some(hold) if hold.to_secs > effect.duration => {
            let message = format!("ends after the duration, {} s", effect.duration);
            problems.warn(path("hold"), message);
        }
        None if effect.release.is_some() && !effect.waits_for_release() => {
            problems.warn(path("release"), "does nothing without a `hold` or a `sustain`");
        }
        _ => {}
    }
}

pub fn sustain(effect: &Effect, index: usize) -> Result<(), &'static str> {
    let emitter = &effect.emitters[index];
    if emitter.rate > 0.0 || emitter.spacing > 0.0 {
        Err("needs an emitter with bursts only, since a stream's particles would pile up for ever")
    } else if effect.looping {
        Err("cannot be used with `loop`, whose particles would pile up for ever; use `hold`")
    } else if emitter.parent.is_some() {
        Err("cannot be used in a sub-emitter; set it on an emitter with no parent")
    } else if effect.children_of(index).any(|it| !effect.emitters[it].is_on(Trigger::Death)) {
        Err(
            "cannot be used with a sub-emitter `on = \"flight\"` or `\"touch\"`; use `on = \"death\"`",
        )
    } else if emitter.may_end_early() {
        Err("cannot be used with `bounds` or `on_touch = \"die\"`, which end a particle early")
    } else {
        Ok(())
    }
}
