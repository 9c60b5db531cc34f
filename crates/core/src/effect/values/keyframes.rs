//! Keyframes: a track's values over the effect's clock.

use std::array::from_fn;

use super::easing::Easing;
use super::spline::{self, Knot};
use super::track_value::TrackValue;
use crate::effect::time::TIE_SECS;

/// How many straight lines stand in for an ease, where a line's integral is needed.
const EASED_LINES: u32 = 48;

/// A track's values over the effect's clock: from key to key as each says, and level outside them.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Keyframes {
    /// In order of time. Two at one time make a step.
    pub keys: Vec<Keyframe>,
    /// Curves through the keys that have no ease, in place of straight lines. It never overshoots one.
    pub smooth: bool,
}

/// A point of [`Keyframes`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Keyframe {
    /// In seconds, on the effect's clock.
    pub time: f64,
    /// The track's value at that time.
    pub value: TrackValue,
    /// How the value goes on to that of the next key.
    pub easing: Easing,
}

impl Keyframe {
    /// A key of `value` at `time`.
    pub fn new(time: f64, value: impl Into<TrackValue>) -> Self {
        Self { time, value: value.into(), easing: Easing::Linear }
    }

    /// The same key, which goes on to the next in this way.
    #[must_use]
    pub fn eased(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }
}

impl Keyframes {
    /// Keyframes that are not smooth.
    pub fn new(keys: impl Into<Vec<Keyframe>>) -> Self {
        Self { keys: keys.into(), smooth: false }
    }
}

#[doc(hidden)]
impl Keyframes {
    /// The keyframes as they are played. What is smooth has become short straight lines.
    pub fn played(&self) -> EasedKnots {
        let knots: Vec<_> = self.keys.iter().map(|key| (key.time, key.value.channels())).collect();
        let cubics = if self.smooth { spline::monotone(&knots) } else { Vec::new() };
        let mut played = Vec::new();
        for (index, key) in self.keys.iter().enumerate() {
            match cubics.get(index).filter(|_| key.easing == Easing::Linear) {
                Some(&cubic) => {
                    let mut lines = spline::straightened(&knots[index..index + 2], &[cubic]);
                    lines.pop();
                    lines.into_iter().for_each(|knot| played.push((knot, Easing::Linear)));
                }
                None => played.push((knots[index], key.easing)),
            }
        }
        EasedKnots(played)
    }

    /// [Channels](TrackValue::channels) to join with straight lines, which follow each ease closely.
    pub fn knots(&self) -> Vec<Knot<3>> {
        let (played, mut knots) = (self.played().0, Vec::new());
        for (index, &(from, easing)) in played.iter().enumerate() {
            knots.push(from);
            match played.get(index + 1).filter(|next| next.0.0 > from.0) {
                Some(&(to, _)) if easing == Easing::Step => knots.push((to.0, from.1)),
                Some(&(to, _)) if easing != Easing::Linear => {
                    for line in 1..EASED_LINES {
                        let time = f64::from(line) / f64::from(EASED_LINES);
                        knots.push((
                            from.0 + (to.0 - from.0) * time,
                            mix(from, to, easing.at(time)),
                        ));
                    }
                }
                _ => {}
            }
        }
        knots
    }

    /// No number of it is ever higher than this, also where an ease overshoots.
    pub fn highest(&self) -> f64 {
        let mut highest = 0.0_f64;
        for (index, from) in self.keys.iter().enumerate() {
            let to = self.keys.get(index + 1).unwrap_or(from);
            let ([least, most], ends) =
                (from.easing.reach(), [from, to].map(|it| it.value.channels()));
            for (from, to) in ends[0].into_iter().zip(ends[1]).take(2) {
                let beyond =
                    if to > from { (to - from) * (most - 1.0) } else { (to - from) * least };
                highest = highest.max(from.max(to) + beyond);
            }
        }
        highest
    }
}

/// [Channels](TrackValue::channels) at rising times, each with its way to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct EasedKnots(pub Vec<(Knot<3>, Easing)>);

impl EasedKnots {
    /// The value for a parameter that has these channels. A pair counts as the smaller of its numbers, so that
    /// a thing can be scaled evenly to fit a widget.
    #[inline]
    pub fn at_parameter(&self, [first, second, _]: [f64; 3]) -> [f64; 3] {
        self.at(first.min(second))
    }

    /// The channels at a time. At a step, the later knot counts.
    #[inline]
    pub fn at(&self, secs: f64) -> [f64; 3] {
        let next = self.0.partition_point(|it| it.0.0 <= secs + TIE_SECS);
        match (self.0[..next].last(), self.0.get(next)) {
            (Some(&(from, easing)), Some(&(to, _))) => {
                let time = ((secs - from.0) / (to.0 - from.0)).max(0.0);
                mix(from, to, if easing == Easing::Linear { time } else { easing.at(time) })
            }
            (before, after) => before.or(after).map_or([0.0; 3], |it| it.0.1),
        }
    }
}

#[inline]
fn mix(from: Knot<3>, to: Knot<3>, share: f64) -> [f64; 3] {
    from_fn(|it| from.1[it] + (to.1[it] - from.1[it]) * share)
}
