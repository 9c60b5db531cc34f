//! Moves a nested effect's times onto the clock of the effect around it. A loop is written out, pass by pass.

use std::collections::BTreeMap;

use crate::effect::time::TIE_SECS;
use crate::effect::values::rounding::tidy;
use crate::effect::values::spline::{self, Knot};
use crate::effect::{
    Burst, Curve, Effect, Emitter, Keyframe, Keyframes, Kind, Path, PathKey, Range, Track,
};
use crate::limits;

pub struct Timing {
    start_secs: f64,
    /// When its births and its sprites end, if that is not up to them.
    stop_secs: Option<f64>,
    /// The inner effect's duration, and the outer's.
    durations_secs: [f64; 2],
    /// How often the inner effect starts, if it loops.
    passes: Option<u32>,
    /// Whether a loop has to be full at once, as it is when it plays alone.
    starts_full: bool,
}

impl Timing {
    pub fn new(outer: &Effect, nest: &Emitter, inner: &Effect) -> Result<Self, String> {
        let end_secs = nest.stop.unwrap_or(outer.duration);
        let count = ((end_secs - nest.start) / inner.duration - TIE_SECS).ceil().max(1.0);
        if inner.looping && count > limits::KEYS as f64 {
            let limit = limits::KEYS;
            return Err(format!("loops {count} times, and the limit is {limit}; give it a `stop`"));
        }
        let timing = Self {
            start_secs: nest.start,
            stop_secs: nest.stop.or((inner.looping && !outer.looping).then_some(end_secs)),
            durations_secs: [inner.duration, outer.duration],
            passes: inner.looping.then_some(count as u32),
            starts_full: inner.looping && !outer.looping && nest.start <= 0.0,
        };
        let of_groups = inner.groups.values().map(|it| &it.animate);
        let owners =
            inner.emitters.iter().map(|it| &it.animate).chain(of_groups).chain([&inner.animate]);
        match owners.flat_map(BTreeMap::values).map(|it| timing.keyframes(it).keys.len()).max() {
            Some(keys) if keys > limits::KEYS => Err(format!(
                "loops {count} times, which gives a track {keys} keys, and the limit is {}; give it an earlier `stop`",
                limits::KEYS
            )),
            _ => Ok(timing),
        }
    }

    /// What takes the place of an emitter. That is more than one only for a sprite that a loop restarts.
    pub fn emitters(&self, mut it: Emitter) -> Vec<Emitter> {
        it.animate = self.tracks(&it.animate);
        if let Some(shape) = it.shape.as_mut().filter(|it| it.is_swept()) {
            let laps = shape.sweep_offset - shape.sweep * self.start_secs;
            shape.sweep_offset = tidy(laps.rem_euclid(1.0));
        }
        if it.parent.is_some() {
            // Its births are on a clock of its own.
            it.rate_over_time = self.over_duration(&it.rate_over_time, self.rates(&it));
            return vec![it];
        }
        it.path = self.path(&it.path);
        match it.kind {
            Kind::Sprite => return self.sprites(it),
            Kind::Particles => {
                it.bursts = self.bursts(&it.bursts);
                self.retime_stream(&mut it);
            }
            Kind::Widget | Kind::Effect => {}
        }
        vec![it]
    }

    /// When a cue fires on the outer clock.
    pub fn cue_times(&self, secs: f64) -> impl Iterator<Item = f64> {
        let is_in_time =
            |secs: &f64| *secs >= 0.0 && self.stop_secs.is_none_or(|stop| *secs < stop);
        self.lags_secs().map(move |lag_secs| tidy(secs + lag_secs)).filter(is_in_time)
    }

    pub fn tracks(&self, tracks: &BTreeMap<Track, Keyframes>) -> BTreeMap<Track, Keyframes> {
        tracks.iter().map(|(&track, it)| (track, self.keyframes(it))).collect()
    }

    fn keyframes(&self, keyframes: &Keyframes) -> Keyframes {
        let (mut keys, period_secs) = (keyframes.keys.clone(), self.durations_secs[0]);
        let [first, .., last] = keys[..] else { return keyframes.clone() };
        if self.passes.is_some() {
            // Each pass needs a key at both of its ends.
            let at = |secs, like: Keyframe| {
                Keyframe::new(secs, like.value.with_channels(keyframes.played().at(secs)))
            };
            keys.retain(|key| (0.0..=period_secs).contains(&key.time));
            if keys.first().is_none_or(|key| key.time > 0.0) {
                keys.insert(0, at(0.0, first));
            }
            if keys.last().is_none_or(|key| key.time < period_secs) {
                keys.push(at(period_secs, last));
            }
        }
        let keys = self.in_each_pass(&keys, |key| &mut key.time);
        Keyframes { keys, smooth: keyframes.smooth }
    }

    fn path(&self, path: &Path) -> Path {
        if path.keys.len() < 2 || self.passes.is_none() && !path.closed {
            let later = |key: &PathKey| PathKey::new(key.time + self.start_secs, key.offset);
            return Path { keys: path.keys.iter().map(later).collect(), ..*path };
        }
        let mut knots = path.knots(self.durations_secs[0]);
        if self.passes.is_some() {
            knots = within(&knots, [0.0, self.durations_secs[0]]);
        }
        if path.smooth {
            // Its many short lines give way to as many as all the passes have room for.
            let room = (limits::KEYS / self.passes.unwrap_or(1) as usize).max(2);
            let (last, step) = (knots.pop(), knots.len().div_ceil(room - 1).max(1));
            knots = knots.into_iter().step_by(step).chain(last).collect();
        }
        let knots = self.in_each_pass(&knots, |knot| &mut knot.0);
        Path::new(Vec::from_iter(knots.into_iter().map(|(secs, point)| PathKey::new(secs, point))))
    }

    fn sprites(&self, it: Emitter) -> Vec<Emitter> {
        let is_steady = it.start <= 0.0 && it.stop.is_none() && !changes_with_age(&it);
        if self.passes.is_some() && is_steady {
            return vec![Emitter { start: self.start_secs, stop: self.stop_secs, ..it }];
        }
        let own_stop_secs = it.stop.unwrap_or(self.durations_secs[0]);
        let copy = |(nth, lag_secs): (usize, f64)| Emitter {
            name: if nth == 0 { it.name.clone() } else { format!("{}/pass {}", it.name, nth + 1) },
            start: it.start + lag_secs,
            stop: Some(own_stop_secs + lag_secs),
            ..it.clone()
        };
        let is_in_time = |it: &Emitter| self.stop_secs.is_none_or(|secs| it.start < secs);
        self.lags_secs().enumerate().map(copy).filter(is_in_time).collect()
    }

    /// The opacity that hides a sprite at the stop, if it would stay longer. An earlier `stop` of its own
    /// would hurry its curves.
    pub fn cutoff(&self, it: &Emitter) -> Option<Keyframes> {
        let secs =
            self.stop_secs.filter(|&secs| it.kind == Kind::Sprite && it.stop > Some(secs))?;
        Some(Keyframes::new([Keyframe::new(secs, 1.0), Keyframe::new(secs, 0.0)]))
    }

    fn bursts(&self, bursts: &[Burst]) -> Vec<Burst> {
        let period_secs = self.durations_secs[0];
        let mut all = Vec::new();
        let (listed, cued): (Vec<_>, Vec<_>) =
            bursts.iter().cloned().partition(|it| it.cue.is_empty());
        for burst in &listed {
            match self.passes {
                None => all.push(burst.clone()),
                Some(times) => all.extend(
                    burst.times_secs().filter(|secs| (0.0..period_secs).contains(secs)).map(
                        |time| Burst { times, every: period_secs, ..Burst::new(time, burst.count) },
                    ),
                ),
            }
        }
        for burst in &mut all {
            burst.time += self.start_secs;
            let is_in_time = |secs: &f64| self.stop_secs.is_none_or(|stop| *secs < stop);
            burst.times = burst.times_secs().filter(is_in_time).count() as u32;
        }
        all.retain(|burst| burst.times > 0);
        [all, cued].concat()
    }

    fn retime_stream(&self, it: &mut Emitter) {
        let (mut rates, period_secs) = (self.rates(it), self.durations_secs[0]);
        if self.passes.is_some() {
            // It runs in a part of each pass, which takes a rate of 0 for the rest.
            let from_secs = std::mem::take(&mut it.start).clamp(0.0, period_secs);
            let to_secs = it.stop.take().unwrap_or(period_secs).clamp(from_secs, period_secs);
            let before = (from_secs > 0.0).then_some([(0.0, [0.0; 2]), (from_secs, [0.0; 2])]);
            let after =
                (to_secs < period_secs).then_some([(to_secs, [0.0; 2]), (period_secs, [0.0; 2])]);
            let running = within(&rates, [from_secs, to_secs]);
            rates = before
                .into_iter()
                .flatten()
                .chain(running)
                .chain(after.into_iter().flatten())
                .collect();
            it.prewarm |= self.starts_full;
        }
        let rates = self.in_each_pass(&rates, |knot| &mut knot.0);
        it.rate_over_time = self.over_duration(&it.rate_over_time, rates);
        it.start += self.start_secs;
        let stops_secs = [it.stop.map(|secs| secs + self.start_secs), self.stop_secs];
        it.stop = stops_secs.into_iter().flatten().reduce(f64::min);
    }

    /// Its `rate_over_time`, in the inner effect's seconds.
    fn rates(&self, emitter: &Emitter) -> Vec<Knot<2>> {
        let knots = emitter.rate_over_time.straightened().into_iter();
        knots.map(|(share, value)| (share * self.durations_secs[0], value)).collect()
    }

    /// Knots in the outer effect's seconds as a curve over its duration, unless they are level.
    fn over_duration(&self, level: &Curve, knots: Vec<Knot<2>>) -> Curve {
        if knots.iter().all(|knot| knot.1[0] == level.keys[0].value) {
            return level.clone();
        }
        let duration_secs = self.durations_secs[1];
        let knots = within(&knots, [0.0, duration_secs]).into_iter();
        Curve::through(knots.map(|(secs, value)| (secs / duration_secs, value)))
    }

    /// How much later than on its own clock each pass is.
    fn lags_secs(&self) -> impl Iterator<Item = f64> {
        let passes = 0..self.passes.unwrap_or(1);
        passes.map(|nth| self.start_secs + f64::from(nth) * self.durations_secs[0])
    }

    fn in_each_pass<T: Copy>(&self, keys: &[T], time_of: fn(&mut T) -> &mut f64) -> Vec<T> {
        let (mut all, mut latest_secs) = (Vec::new(), f64::NEG_INFINITY);
        for lag_secs in self.lags_secs() {
            for &key in keys {
                let secs = time_of(all.push_mut(key));
                // Rounding must not put a pass's first key before the last one's end.
                latest_secs = latest_secs.max(*secs + lag_secs);
                *secs = latest_secs;
            }
        }
        all
    }
}

/// Whether a sprite would look any different for having been there longer.
fn changes_with_age(it: &Emitter) -> bool {
    let (aspect, still) = (it.aspect_curve(), Range::fixed(0.0));
    let mut curves =
        [&it.size, &it.opacity, &it.squash, &it.rotation_over_life].into_iter().chain(aspect);
    curves.any(|it| it.keys.len() > 1)
        || [&it.color].into_iter().chain(&it.other_color).any(|it| it.keys.len() > 1)
        || (it.speed, it.spin, it.acceleration) != (still, still, [0.0; 2])
        || it.dissolve.is_some()
        || it.flutter.is_some()
        || it.flipbook.is_some()
        || it.scroll.is_some()
}

/// The part of some straight lines that lies between two times, with a knot at each of those.
fn within<const N: usize>(knots: &[Knot<N>], [from, to]: [f64; 2]) -> Vec<Knot<N>> {
    let (first, last) =
        ((from, spline::around(knots, from)[1]), (to, spline::around(knots, to)[0]));
    let inner = knots.iter().copied().filter(|knot| from < knot.0 && knot.0 < to);
    [first].into_iter().chain(inner).chain([last]).collect()
}
