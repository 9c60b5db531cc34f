//! Checks cues, and the bursts that fire on them.

use super::tracks::is_name;
use crate::effect::{Burst, Cue, Effect, Emitter, TrackValue};
use crate::problem::KeyPath;
use crate::{Problems, limits};

/// The key that an error is about, and its message.
type Fault = (&'static str, &'static str);

pub fn check(effect: &Effect, problems: &mut Problems) {
    if effect.cues.len() > limits::CUES {
        return;
    }
    for (index, cue) in effect.cues.iter().enumerate() {
        let path = KeyPath::default().key("cue").index(index);
        match (declaration(effect, cue), effect.parameter_index(&cue.parameter)) {
            (Err(("parameter", _)), Err(unknown)) if !cue.parameter.is_empty() => {
                problems.error(path.key("parameter"), unknown)
            }
            (Err((key, message)), _) => problems.error(path.key(key), message),
            _ if cue.time != effect.time_of(cue) => {
                problems.warn(path.key("time"), "is not within the loop, so the cue never fires");
            }
            (Ok(()), Ok(index)) => {
                let [min, max] = effect.range_of(&effect.parameters[index]);
                if cue.reaches.is_some_and(|it| it <= min && cue.time.is_none() || it > max) {
                    problems.warn(
                        path.key("reaches"),
                        "is no value that the parameter can rise to, so the cue never fires",
                    );
                }
            }
            _ => {}
        }
    }
    for (index, emitter) in effect.emitters.iter().enumerate() {
        for (nth, burst) in emitter.bursts.iter().enumerate().filter(|it| !it.1.cue.is_empty()) {
            let path = KeyPath::emitter(index).key("bursts").index(nth);
            match (effect.cue_index(&burst.cue), cued_burst(effect, emitter, burst)) {
                (Err(unknown), _) => problems.error(path.key("cue"), unknown),
                (_, Err((key, message))) => problems.error(path.key(key), message),
                _ if outlasts_hold(effect, burst) => {
                    problems.warn(
                        path,
                        "follows its cue past the end of the hold, so it waits for the release",
                    );
                }
                _ => {}
            }
        }
    }
}

pub fn declaration(effect: &Effect, cue: &Cue) -> Result<(), Fault> {
    let is_number = || {
        let mut all = effect.parameters.iter();
        all.any(|it| it.name == cue.parameter && matches!(it.default, TrackValue::Number(_)))
    };
    Err(match (cue.parameter.is_empty(), cue.reaches) {
        _ if !is_name(&cue.name) || cue.name.contains(char::is_control) => {
            ("name", "must be one line, with no `=` and no space at either end")
        }
        (true, None) => return Ok(()),
        (true, Some(_)) => ("reaches", "needs a `parameter`"),
        _ if !is_number() => ("parameter", "must be a number"),
        (false, None) => ("parameter", "needs `reaches`, the value at which the cue fires"),
        (false, Some(_)) => return Ok(()),
    })
}

pub fn cued_burst(effect: &Effect, emitter: &Emitter, burst: &Burst) -> Result<(), Fault> {
    if burst.cue.is_empty() {
        Ok(())
    } else if effect.cues.iter().all(|it| it.name != burst.cue) {
        Err(("cue", "is no cue's name"))
    } else if emitter.parent.is_some() {
        Err(("cue", "cannot fire a sub-emitter, whose bursts count from its parent's particles"))
    } else if !(0.0..=limits::LIFETIME_SECS).contains(&burst.time)
        || burst.last_secs() > limits::LIFETIME_SECS
    {
        const _: () = assert!(limits::LIFETIME_SECS == 600.0, "the message has this number");
        Err(("time", "counts from the cue, and must be from 0 to 600 s with its repeats"))
    } else {
        Ok(())
    }
}

fn outlasts_hold(effect: &Effect, burst: &Burst) -> bool {
    let Some(hold) = effect.held() else { return false };
    effect
        .starts_of(burst)
        .any(|secs| secs < hold.to_secs && secs + burst.last_secs() >= hold.to_secs)
}
