//! Adding a key to an emitter's path, and closing the path.

use spritz_core::effect::values::rounding::{rounded, tidy};
use spritz_core::effect::values::spline;
use spritz_core::effect::{Path, PathKey};

use super::keying::key_time;

/// Adds a key where the emitter is anyway, so that nothing moves until the user drags it. Only the
/// corners of a smooth path are rounded a little differently.
///
/// It goes at the playhead. If that has a key or is moving, it goes where the path has the most room.
pub fn add(path: &mut Path, playhead_secs: Option<f64>, duration_secs: f64) {
    let is_free = |&secs: &f64| path.keys.iter().all(|key| key_time(key.time) != secs);
    // A closed path returns one duration after its first key, so that has to stay the first.
    let keeps_return =
        |&secs: &f64| !path.closed || path.keys.first().is_none_or(|it| it.time < secs);
    let secs = playhead_secs
        .filter(is_free)
        .filter(keeps_return)
        .unwrap_or_else(|| roomiest_secs(path, duration_secs));
    let offset = spline::at(&path.knots(duration_secs), secs, 0.0).map(|px| rounded(px, 5));
    let index = path.keys.partition_point(|key| key.time <= secs);
    path.keys.insert(index, PathKey::new(secs, offset));
}

/// The middle of the longest gap between keys or, for the first two keys, the ends of the effect.
fn roomiest_secs(path: &Path, duration_secs: f64) -> f64 {
    let gaps = path.keys.array_windows().map(|[from, to]| [from.time, to.time]);
    match (gaps.max_by(|[a, b], [c, d]| (b - a).total_cmp(&(d - c))), path.keys.first()) {
        (Some([from, to]), _) => tidy(from.midpoint(to)),
        (None, Some(only)) if only.time < duration_secs => duration_secs,
        (None, _) => 0.0,
    }
}

/// Shortens a path that takes the whole duration. Otherwise, once closed, it would have no time to
/// return and would jump back to its start.
pub fn leave_time_to_return(path: &mut Path, duration_secs: f64) {
    let [first, .., last] = path.keys[..] else { return };
    let (span_secs, count) = (last.time - first.time, path.keys.len() as f64);
    if span_secs >= duration_secs {
        let scale = duration_secs / span_secs * (count - 1.0) / count;
        for key in &mut path.keys {
            key.time = tidy(first.time + (key.time - first.time) * scale);
        }
    }
}
