//! Checks each value against the bounds that its property declares.

use crate::effect::schema::bounded::LIFE;
use crate::effect::schema::{Property, Record, Role, Slot};
use crate::effect::{Aspect, Sprite};
use crate::problem::{KeyPath, Step};
use crate::{Problems, limits};

const NOT_CONTENT: &str = "cannot be a label or a parameter, which only a sprite of its own can be";

/// Checks each of a record's values against its own bounds.
pub fn record(record: &mut dyn Record, path: &KeyPath, problems: &mut Problems) {
    let (option, changed) = (record.option(), record.changed());
    for ((property, slot), is_changed) in record.fields().into_iter().zip(changed) {
        let path = path.key(property.key);
        if let Err(message) = check(property, slot, &path, problems) {
            problems.error(path, message);
        } else if is_changed && property.warns_when_unused && !property.applies_to(option) {
            let options = property.options.join("\" or \"");
            problems.warn(path, format!("does nothing for \"{option}\", only for \"{options}\""));
        }
    }
}

/// Checks one value. Problems inside a nested table go to `problems`.
fn check(
    property: &Property,
    slot: Slot,
    path: &KeyPath,
    problems: &mut Problems,
) -> Result<(), String> {
    let in_bounds = |value: f64| within(value, property.bounds, property.unit);
    match slot {
        Slot::Whole(value) => in_bounds(f64::from(*value)),
        Slot::WholePair(pair) => pair.map(f64::from).into_iter().try_for_each(in_bounds),
        Slot::Number(value) | Slot::MaybeNumber(Some(value)) => in_bounds(*value),
        Slot::Pair(pair) | Slot::MaybePair(Some(pair)) => {
            pair.iter().copied().try_for_each(in_bounds)
        }
        Slot::MaybeBorders(Some(borders)) => borders.iter().copied().try_for_each(in_bounds),
        Slot::NumberOrRange(value, None) | Slot::Aspect(value, None) => in_bounds(*value),
        Slot::Range(range) | Slot::NumberOrRange(_, Some(range)) => match range.min > range.max {
            true => Err(reversed_range(range.min, range.max)),
            false => in_bounds(range.max).and(in_bounds(range.min)),
        },
        Slot::Curve(curve) | Slot::Aspect(_, Some(Aspect::Curve(curve))) => {
            key_times(curve.keys.iter().map(|key| key.time), LIFE)?;
            curve.keys.iter().try_for_each(|key| {
                in_bounds(key.value)?;
                within(key.envelope, [0.0, property.bounds[1]], property.unit)
                    .map_err(|error| format!("an envelope {error}"))
            })
        }
        Slot::Gradient(gradient) | Slot::MaybeGradient(Some(gradient)) => {
            key_times(gradient.keys.iter().map(|key| key.time), LIFE)
        }
        Slot::Colors(colors) if colors.len() > limits::KEYS => {
            Err(format!("has {} colours, and the limit is {}", colors.len(), limits::KEYS))
        }
        Slot::Path(path) if !path.keys.is_empty() => {
            key_times(path.keys.iter().map(|key| key.time), property.bounds)?;
            path.keys.iter().flat_map(|key| key.offset).try_for_each(in_bounds)
        }
        Slot::Sprite(Sprite::List(sprites)) if property.role == Role::Plain => sprite_list(sprites),
        Slot::Sprite(it) if it.is_content() && property.role != Role::Plain => {
            Err(NOT_CONTENT.into())
        }
        Slot::Sprite(picture) => sprite(picture),
        Slot::Table(table) => {
            table.record().into_iter().for_each(|table| record(table, path, problems));
            Ok(())
        }
        Slot::Groups(groups) => {
            list_too_long(path, groups.len()).map_or(Ok(()), Err)?;
            groups.iter_mut().for_each(|(name, group)| record(group, &path.key(name), problems));
            Ok(())
        }
        Slot::List(list) => {
            let records = list.records();
            if let Some(message) = list_too_long(path, records.len()) {
                return Err(message);
            }
            for (index, item) in records.into_iter().enumerate() {
                record(item, &path.index(index), problems);
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

pub(super) fn within(value: f64, [min, max]: [f64; 2], unit: &str) -> Result<(), String> {
    let unit = if matches!(unit, "s" | "px") { format!(" {unit}") } else { String::new() };
    let found = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
    if !value.is_finite() {
        Err(format!("must be a finite number, not {found}"))
    } else if value < min {
        Err(format!("must be at least {min}{unit}, not {found}"))
    } else if value > max {
        Err(format!("must be at most {max}{unit} (the limit), not {found}"))
    } else {
        Ok(())
    }
}

pub(crate) fn key_times(
    times: impl ExactSizeIterator<Item = f64>,
    [first, last]: [f64; 2],
) -> Result<(), String> {
    let (count, limit) = (times.len(), limits::KEYS);
    if count == 0 {
        return Err("needs at least one key".to_owned());
    } else if count > limit {
        return Err(format!("has {count} keys, and the limit is {limit}"));
    }
    let mut previous = first;
    for (number, time) in (1..).zip(times) {
        if !(first..=last).contains(&time) {
            return Err(format!("key {number} is at time {time}; times go from {first} to {last}"));
        } else if time < previous {
            return Err(format!(
                "key {number} is at time {time}, after {previous}; times must rise"
            ));
        }
        previous = time;
    }
    Ok(())
}

pub(crate) fn reversed_range(min: f64, max: f64) -> String {
    format!("the minimum is above the maximum; write [{max}, {min}]")
}

/// The error for the list at `path`, if `count` is too many for it.
pub fn list_too_long(path: &KeyPath, count: usize) -> Option<String> {
    let (limit, things) = match path.0.last() {
        Some(Step::Key(key)) if key == "emitter" => (limits::EMITTERS, "emitters"),
        Some(Step::Key(key)) if key == "group" => (limits::EMITTERS, "groups"),
        Some(Step::Key(key)) if key == "parameters" => (limits::PARAMETERS, "parameters"),
        Some(Step::Key(key)) if key == "variant" => (limits::PARAMETERS, "variants"),
        Some(Step::Key(key)) if key == "cue" => (limits::CUES, "cues"),
        _ => (limits::BURSTS, "bursts"),
    };
    (count > limit).then(|| format!("there are {count} {things}, and the limit is {limit}"))
}

pub(super) fn sprite(sprite: &Sprite) -> Result<(), String> {
    let limit = limits::TEXT_CHARACTERS;
    match sprite {
        Sprite::Image(path) if path.trim().is_empty() => {
            Err("is empty; give an image's path, or a name such as \"builtin:glow\"".to_owned())
        }
        Sprite::Text(text) if text.trim().is_empty() => {
            Err("has no text; write it after the colon, as \"text:+100\"".to_owned())
        }
        Sprite::Label(text) if text.trim().is_empty() => {
            Err("has no text; write it after the colon, as \"label:+{coins}\"".to_owned())
        }
        Sprite::Text(text) | Sprite::Label(text) if text.chars().count() > limit => {
            Err(format!("has {} characters, and the limit is {limit}", text.chars().count()))
        }
        Sprite::List(_) => Err("must be one picture, not a list".to_owned()),
        _ => Ok(()),
    }
}

pub(crate) fn sprite_list(sprites: &[Sprite]) -> Result<(), String> {
    match sprites.len() {
        0 => Err("is an empty list; name at least one picture".to_owned()),
        count if count > limits::KEYS => {
            Err(format!("has {count} pictures, and the limit is {}", limits::KEYS))
        }
        _ => (1..).zip(sprites).try_for_each(|(number, it)| {
            let checked = if it.is_content() { Err(NOT_CONTENT.to_owned()) } else { sprite(it) };
            checked.map_err(|error| format!("picture {number} {error}"))
        }),
    }
}
