//! Turns other tools' curves, and functions that have no keys, into the few keys of a preset.

use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::values::spline::{self, Knot};
use spritz_core::effect::{Aspect, Curve, Emitter, Keyframe, Keyframes, Range, TrackValue};
use spritz_core::limits;

/// How many pieces a function over a life is cut into before it is simplified.
const SAMPLES: u32 = 1024;

/// Rounds off what is only the noise of a conversion.
pub fn short(value: f64) -> f64 {
    rounded(value, 7)
}

/// The middle of a range, and how far it reaches to either side.
pub fn middle_and_reach(range: Range) -> [f64; 2] {
    [range.min.midpoint(range.max), (range.max - range.min).abs() / 2.0]
}

/// The range between two numbers, whichever is larger.
pub fn between(a: f64, b: f64) -> Range {
    Range::new(short(a.min(b)), short(a.max(b)))
}

/// The knots of a function of a particle's progress, within `tolerance` of it if a curve's keys suffice.
pub fn sampled<const N: usize>(tolerance: f64, at: impl Fn(f64) -> [f64; N]) -> Vec<Knot<N>> {
    let shares = (0..=SAMPLES).map(|it| f64::from(it) / f64::from(SAMPLES));
    simplified(&Vec::from_iter(shares.map(|it| (it, at(it)))), tolerance, limits::KEYS)
}

/// A straight line between two knots, by their indices.
struct Line {
    from: usize,
    to: usize,
    /// The knot between those that lies farthest from it, and how far.
    farthest: usize,
    distance: f64,
}

/// The first and the last of `knots`, and then always the one that lies farthest from the lines so
/// far, until all are within `tolerance` or there are `most`.
pub fn simplified<const N: usize>(knots: &[Knot<N>], tolerance: f64, most: usize) -> Vec<Knot<N>> {
    let line = |from: usize, to: usize| {
        let slopes = spline::chord(knots[from], knots[to]);
        let error = |index: usize| {
            let run = knots[index].0 - knots[from].0;
            let errors = (0..N).map(|it| knots[from].1[it] + slopes[it] * run - knots[index].1[it]);
            (index, errors.map(f64::abs).fold(0.0, f64::max))
        };
        let worst = (from + 1..to).map(error).max_by(|a, b| a.1.total_cmp(&b.1));
        let (farthest, distance) = worst.unwrap_or((from, 0.0));
        Line { from, to, farthest, distance }
    };
    let mut lines = vec![line(0, knots.len() - 1)];
    while lines.len() + 1 < most {
        let worst =
            lines.iter().enumerate().max_by(|(_, a), (_, b)| a.distance.total_cmp(&b.distance));
        let Some((nth, &Line { from, to, farthest, .. })) =
            worst.filter(|(_, it)| it.distance > tolerance)
        else {
            break;
        };
        lines.splice(nth..=nth, [line(from, farthest), line(farthest, to)]);
    }
    let indices = lines.iter().map(|it| it.from).chain((knots.len() > 1).then(|| knots.len() - 1));
    indices.map(|it| knots[it]).collect()
}

/// The area under straight lines through `knots`, from 0 to `share`.
pub fn area<const N: usize>(knots: &[Knot<N>], share: f64) -> [f64; N] {
    let corners = knots.iter().map(|it| it.0).filter(|&it| it < share).chain([share]);
    let (mut area, mut from) = ([0.0; N], 0.0_f64);
    for to in corners {
        let middle = spline::at(knots, from.midpoint(to), 0.0);
        (area, from) = (std::array::from_fn(|it| area[it] + middle[it] * (to - from)), to);
    }
    area
}

/// The same lines, with a knot wherever the first value passes through 0.
pub fn split_at_zeros<const N: usize>(knots: &[Knot<N>]) -> Vec<Knot<N>> {
    let mut split = knots[..1].to_vec();
    for &[from, to] in knots.array_windows() {
        if from.1[0] * to.1[0] < 0.0 {
            let share = from.1[0] / (from.1[0] - to.1[0]);
            let mut values: [f64; N] =
                std::array::from_fn(|it| from.1[it] + (to.1[it] - from.1[it]) * share);
            values[0] = 0.0;
            split.push((from.0 + (to.0 - from.0) * share, values));
        }
        split.push(to);
    }
    split
}

/// A curve of the magnitudes of `knots`, which are of `[value, envelope]`.
pub fn magnitudes(knots: &[Knot<2>]) -> Curve {
    shortened_curve(split_at_zeros(knots).into_iter().map(|it| (it.0, it.1.map(f64::abs))))
}

/// The first of `knots` alone if they are all the same, and else all of them.
pub fn or_constant<const N: usize>(knots: impl IntoIterator<Item = Knot<N>>) -> Vec<Knot<N>> {
    let knots: Vec<_> = knots.into_iter().map(|it| (short(it.0), it.1.map(short))).collect();
    if knots.iter().all(|it| it.1 == knots[0].1) { vec![(0.0, knots[0].1)] } else { knots }
}

/// A curve through knots of `[value, envelope]`.
pub fn curve(knots: impl IntoIterator<Item = Knot<2>>) -> Curve {
    Curve::through(or_constant(knots))
}

/// Gives an emitter the aspect of these knots, as a plain number if it is one.
pub fn set_aspect(knots: Vec<Knot<2>>, emitter: &mut Emitter) {
    let curve = curve(knots);
    match curve.keys[..] {
        [only] if only.envelope == 0.0 => emitter.aspect = only.value,
        _ => emitter.varied_aspect = Some(Aspect::Curve(curve)),
    }
}

/// Like [`curve`], for knots that may be more than a curve can hold.
pub fn shortened_curve(knots: impl IntoIterator<Item = Knot<2>>) -> Curve {
    curve(simplified(&Vec::from_iter(knots), 0.0, limits::KEYS))
}

/// The value that lies farthest from 0.
pub fn peak(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, |a: f64, b| if b.abs() > a.abs() { b } else { a })
}

/// Keyframes through `knots`, or through the most telling of them if they are too many.
pub fn keyframes<const N: usize, V: Into<TrackValue>>(
    knots: &[Knot<N>],
    value: impl Fn([f64; N]) -> V,
) -> Keyframes {
    let key = |(secs, values): Knot<N>| Keyframe::new(short(secs), value(values.map(short)));
    Keyframes::new(Vec::from_iter(simplified(knots, 1e-6, limits::KEYS).into_iter().map(key)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn sampled_keys_stay_within_the_tolerance(turns in 0.0..6.0, height in -50.0..50.0) {
            let wave = |share: f64| [height * f64::sin(share * turns * std::f64::consts::TAU)];
            let knots = sampled(0.5, wave);
            prop_assert!(knots.len() <= 4 + (32.0 * turns) as usize);
            for share in (0..=100).map(|it| f64::from(it) / 100.0) {
                prop_assert!((spline::at(&knots, share, 0.0)[0] - wave(share)[0]).abs() < 0.52);
            }
        }
    }

    #[test]
    fn a_step_keeps_both_of_its_keys() {
        let step = [(0.0, [1.0]), (0.2, [1.0]), (0.5, [1.0]), (0.5, [0.0]), (1.0, [0.0])];
        assert_eq!(simplified(&step, 1e-6, 9), [step[0], step[2], step[3], step[4]]);
    }
}
