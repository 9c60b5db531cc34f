//! Checks an [`Effect`]'s values: each against its own bounds, then against each other.

use std::collections::HashSet;

use super::census::Census;
use super::problem::{KeyPath, Step};
use super::schema::{Property, Record, Slot};
use super::{Effect, Emitter, Problems, Sprite, limits};

/// Everything that is wrong with `effect`.
pub fn problems(effect: &Effect) -> Problems {
    let mut problems = Problems::default();
    record(&mut effect.clone(), &KeyPath::default(), &mut problems);
    // Counting particles needs numbers that are in bounds.
    let is_countable = !problems.has_errors();

    let mut names = HashSet::new();
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let path = KeyPath::emitter(index);
        if !names.insert(&emitter.name) {
            let message = format!("another emitter is named {:?}; names must differ", emitter.name);
            problems.error(path.key("name"), message);
        }
        relations(effect, emitter, &path, &mut problems);
    }
    if is_countable {
        population(effect, &mut problems);
    }
    problems
}

fn record(record: &mut dyn Record, path: &KeyPath, problems: &mut Problems) {
    for (property, slot) in record.fields() {
        let path = path.key(property.key);
        if let Err(message) = check(property, slot, &path, problems) {
            problems.error(path, message);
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
        Slot::Pair(pair) => pair.iter().copied().try_for_each(in_bounds),
        Slot::Range(range) if range.min > range.max => Err(reversed_range(range.min, range.max)),
        Slot::Range(range) => in_bounds(range.max).and(in_bounds(range.min)),
        Slot::Curve(curve) => {
            key_times(&curve.keys.iter().map(|key| key.time).collect::<Vec<_>>())?;
            curve.keys.iter().try_for_each(|key| {
                in_bounds(key.value)?;
                within(key.envelope, [0.0, limits::MAGNITUDE], property.unit)
                    .map_err(|error| format!("an envelope {error}"))
            })
        }
        Slot::Gradient(gradient) => {
            key_times(&gradient.keys.iter().map(|key| key.time).collect::<Vec<_>>())
        }
        Slot::Sprite(Sprite::Image(path)) if path.trim().is_empty() => {
            Err("is empty; give an image's path, or a name such as \"builtin:glow\"".to_owned())
        }
        Slot::Table(table) => {
            table.record().into_iter().for_each(|table| record(table, path, problems));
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

fn within(value: f64, [min, max]: [f64; 2], unit: &str) -> Result<(), String> {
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

fn key_times(times: &[f64]) -> Result<(), String> {
    let (count, limit) = (times.len(), limits::KEYS);
    if count == 0 {
        return Err("needs at least one key".to_owned());
    } else if count > limit {
        return Err(format!("has {count} keys, and the limit is {limit}"));
    }
    let mut previous = 0.0;
    for (number, &time) in (1..).zip(times) {
        if !(0.0..=1.0).contains(&time) {
            return Err(format!("key {number} is at time {time}; times go from 0 to 1"));
        } else if time < previous {
            return Err(format!(
                "key {number} is at time {time}, after {previous}; times must rise"
            ));
        }
        previous = time;
    }
    Ok(())
}

pub fn reversed_range(min: f64, max: f64) -> String {
    format!("the minimum is above the maximum; write [{max}, {min}]")
}

/// The error for the list at `path`, if `count` is too many for it.
pub fn list_too_long(path: &KeyPath, count: usize) -> Option<String> {
    let (limit, things) = match path.0.last() {
        Some(Step::Key(key)) if key == "emitter" => (limits::EMITTERS, "emitters"),
        _ => (limits::BURSTS, "bursts"),
    };
    (count > limit).then(|| format!("there are {count} {things}, and the limit is {limit}"))
}

/// Values that are fine alone, but not together.
fn relations(effect: &Effect, emitter: &Emitter, path: &KeyPath, problems: &mut Problems) {
    let limit = limits::FLIPBOOK_CELLS;
    if let Some(cells) = emitter.flipbook.as_ref().map(|it| it.cell_count()).filter(|&n| n > limit)
    {
        let message = format!("makes {cells} cells, and the limit is {limit}");
        problems.error(path.key("flipbook").key("grid"), message);
    }
    if emitter.rate > 0.0 && emitter.stop.is_some_and(|stop| stop <= emitter.start) {
        let message = format!("is not after start ({} s), so the stream never runs", emitter.start);
        problems.warn(path.key("stop"), message);
    }
    let Some(period) = effect.period_secs() else { return };
    let outside = format!("outside the loop, which runs from 0 up to {period} s");
    if emitter.rate > 0.0 && emitter.start >= period {
        problems.warn(path.key("start"), format!("is {outside}, so the stream never runs"));
    }
    if let Some(index) = emitter.bursts.iter().position(|it| !(0.0..period).contains(&it.time)) {
        let path = path.key("bursts").index(index).key("time");
        problems.warn(path, format!("is {outside}, so the burst never fires"));
    }
}

/// The limits on how many particles there are, and the warning that some are left out.
fn population(effect: &Effect, problems: &mut Problems) {
    let (mut live, mut steps) = (0, 0u64);
    let mut busiest = (0, KeyPath::default());
    for (index, emitter) in effect.emitters.iter().enumerate().filter(|(_, it)| it.enabled) {
        let path = KeyPath::emitter(index);
        let cap = u64::from(emitter.max_particles);
        let census = Census::new(emitter, effect.period_secs());
        let births = census.most_births_in_a_lifetime();
        live += births.min(cap);
        // With one lifetime for all, a seek stops at the cap and never meets a dead particle.
        steps = steps.saturating_add(if emitter.lifetime.is_fixed() {
            births.min(cap)
        } else {
            births
        });
        let cause = if census.is_mostly_stream() { path.key("rate") } else { path.key("bursts") };
        if births > busiest.0 {
            busiest = (births, cause);
        }
        if let Some(effect) = thinning(emitter, births) {
            let message = format!("{cap} thins this emitter: {effect}");
            problems.warn(path.key("max_particles"), message);
        }
    }
    let advice = "lower a rate, a burst's count, a lifetime or max_particles";
    if live > limits::LIVE_PARTICLES {
        let limit = limits::LIVE_PARTICLES;
        let message = format!("{live} particles could be alive at once, and the limit is {limit}");
        problems.error(busiest.1, format!("{message}; {advice}"));
    } else if steps > limits::COLD_SEEK_STEPS {
        let limit = limits::COLD_SEEK_STEPS;
        let message = format!("a seek could take {steps} steps, and the limit is {limit}");
        problems.error(busiest.1, format!("{message}; {advice}"));
    }
}

/// What `max_particles` takes away from an emitter, if anything.
fn thinning(emitter: &Emitter, births: u64) -> Option<String> {
    let cap = emitter.max_particles;
    let fastest = f64::from(cap) / emitter.longest_lifetime_secs();
    if emitter.rate > fastest {
        Some(format!("its stream slows to {fastest:.1} a second"))
    } else if let Some(burst) = emitter.bursts.iter().find(|burst| burst.count > cap) {
        Some(format!("a burst of {} is cut short", burst.count))
    } else {
        (births > u64::from(cap)).then(|| format!("up to {births} particles could be alive"))
    }
}
