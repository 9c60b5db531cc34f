//! Fits few keyframes to a value that is known at every frame.
//!
//! With its handles at a third and at two thirds of the time, an easing is a cubic polynomial of the time. So the
//! best heights for them follow from least squares. The keyframes are the cheapest way to the end by such curves.

use glam::{DMat2, DVec2, dvec2};

use super::schema::{Easing, Handle, Keyframe, Number, Property, Value};

/// A third and two thirds, to as many digits as a flight across the screen needs.
const THIRDS: [f64; 2] = [0.3333, 0.6667];
/// Android's player allows no higher handle.
const HIGHEST_HANDLE: f64 = 100.0;
/// Rounding a keyframe may use up this share of the tolerance.
const ROUNDING_SHARE: f64 = 0.8;
const MOST_DECIMALS: i32 = 9;
/// A curve that fails to reach a frame may still reach one of this many after it.
const LOOK_AHEAD: usize = 6;

/// A keyframe's share of a compressed file, in bytes, by the step that its handles' heights are rounded to. Coarse
/// handles repeat, and so cost less.
const STEPS_AND_COSTS: [(f64, f64); 4] = [(0.25, 5.5), (0.1, 7.0), (0.01, 9.0), (0.001, 10.0)];

/// A value, and how far from it a player may be.
#[derive(Clone, Copy)]
pub struct Wanted<const N: usize> {
    pub value: [f64; N],
    pub tolerances: [f64; N],
}

impl<const N: usize> Wanted<N> {
    fn is_met_by(&self, value: [f64; N]) -> bool {
        (0..N).all(|it| (self.value[it] - value[it]).abs() <= self.tolerances[it])
    }

    /// With as few digits as will do.
    fn rounded(&self) -> [f64; N] {
        std::array::from_fn(|axis| {
            let (value, tolerance) = (self.value[axis], self.tolerances[axis]);
            let mut candidates = (0..=MOST_DECIMALS).map(|it| Number::rounded(value, it).0);
            candidates.find(|it| (it - value).abs() <= ROUNDING_SHARE * tolerance).unwrap_or(value)
        })
    }
}

/// `series` has what is wanted at each frame from `first_frame` on.
pub fn property<const N: usize>(first_frame: u32, series: &[Wanted<N>]) -> Property {
    if let Some(value) = constant(series) {
        return Property::fixed(&value);
    }
    // For each index: the fewest bytes that reach it, and where the last curve on that way starts, with its handles.
    let mut ways = vec![(f64::INFINITY, 0, THIRDS); series.len()];
    ways[0].0 = 0.0;
    for start in 0..series.len() - 1 {
        let (so_far, rest) = (ways[start].0, &series[start..]);
        for (step, cost) in STEPS_AND_COSTS.into_iter().filter(|_| so_far.is_finite()) {
            let longest = longest_stretch(rest, step);
            // A curve that stops a little short may leave the next a better start.
            for frames in longest.saturating_sub(LOOK_AHEAD).max(1)..=longest {
                if so_far + cost < ways[start + frames].0
                    && let Some(heights) = heights(&rest[..=frames], step)
                {
                    ways[start + frames] = (so_far + cost, start, heights);
                }
            }
        }
    }
    let back = |&(index, _): &(usize, _)| (index > 0).then(|| (ways[index].1, Some(ways[index].2)));
    let keyframe = |(index, heights): (usize, Option<[f64; 2]>)| {
        let handle = |nth: usize| Some(Handle { x: Number(THIRDS[nth]), y: Number(heights?[nth]) });
        Keyframe {
            frame: first_frame + index as u32,
            value: series[index].rounded().map(Number).to_vec(),
            easing: handle(0)
                .zip(handle(1))
                .map(|(leaving, arriving)| Easing { leaving, arriving }),
        }
    };
    let mut keyframes =
        Vec::from_iter(std::iter::successors(Some((series.len() - 1, None)), back).map(keyframe));
    keyframes.reverse();
    Value::Keyframes(keyframes).into()
}

/// What a player makes of a property of one number, at a frame.
pub fn value_at(property: &Property, frame: u32) -> f64 {
    let keyframes = match &property.value {
        Value::Keyframes(keyframes) => keyframes,
        Value::Scalar(number) => return number.0,
        _ => unreachable!("it has more than one number"),
    };
    let next = keyframes.partition_point(|it| it.frame <= frame).min(keyframes.len() - 1);
    let (from, to) = (&keyframes[next - 1], &keyframes[next]);
    let heights = from.easing.map_or(THIRDS, |it| [it.leaving.y.0, it.arriving.y.0]);
    let share = f64::from(frame - from.frame) / f64::from(to.frame - from.frame);
    from.value[0].0 + (to.value[0].0 - from.value[0].0) * progress_at(share, heights)
}

/// One value that will do for all of the series. It is written only once, so it may have more digits.
fn constant<const N: usize>(series: &[Wanted<N>]) -> Option<[f64; N]> {
    let ranges: [_; N] = std::array::from_fn(|axis| {
        let ends =
            |sign: f64| series.iter().map(move |it| it.value[axis] + sign * it.tolerances[axis]);
        (ends(-1.0).fold(f64::MIN, f64::max), ends(1.0).fold(f64::MAX, f64::min))
    });
    let middle = Wanted {
        value: ranges.map(|it| it.0.midpoint(it.1)),
        tolerances: ranges.map(|it| (it.1 - it.0) / 40.0),
    };
    middle.tolerances.iter().all(|it| *it > 1e-7).then(|| middle.rounded())
}

/// How many frames one curve from the start reaches.
fn longest_stretch<const N: usize>(series: &[Wanted<N>], height_step: f64) -> usize {
    let (mut best, mut step) = (1, 1);
    let is_reached =
        |frames: &usize| series.get(..=*frames).and_then(|it| heights(it, height_step)).is_some();
    // The steps double while they succeed and halve while they fail, so a long life takes few tries.
    loop {
        let further = match step {
            0 => (best + 2..=best + LOOK_AHEAD).find(is_reached),
            _ => Some(best + step).filter(is_reached),
        };
        (best, step) = match further {
            Some(further) => (further, (2 * step).max(1)),
            None if step == 0 => return best,
            None => (best, step / 2),
        };
    }
}

/// Those of a curve that meets all of a stretch, as multiples of `step`.
fn heights<const N: usize>(stretch: &[Wanted<N>], step: f64) -> Option<[f64; 2]> {
    let (from, to) = (stretch.first()?.rounded(), stretch.last()?.rounded());
    let at_shares = || (0..).map(|nth| f64::from(nth) / (stretch.len() - 1) as f64).zip(stretch);
    let meets_all = |heights: &[f64; 2]| {
        at_shares().all(|(share, wanted)| {
            let progress = progress_at(share, *heights);
            wanted.is_met_by(std::array::from_fn(|it| from[it] + (to[it] - from[it]) * progress))
        })
    };
    if stretch.len() == 2 || meets_all(&THIRDS) {
        return Some(THIRDS);
    }
    let (mut products, mut sums) = (DMat2::IDENTITY * 1e-9, DVec2::ZERO);
    for (share, Wanted { value, tolerances }) in at_shares() {
        for axis in 0..N {
            let way = to[axis] - from[axis];
            let weights = weights_at(share) * way / tolerances[axis];
            products += DMat2::from_cols(weights * weights.x, weights * weights.y);
            sums += weights * (value[axis] - from[axis] - way * share.powi(3)) / tolerances[axis];
        }
    }
    let best = products.inverse() * sums / step;
    let (down, up) = (best.floor(), best.ceil());
    let around = [best.round(), dvec2(down.x, up.y), dvec2(up.x, down.y), down, up];
    let heights = around.map(|it| it.to_array().map(|steps| Number::rounded(steps * step, 3).0));
    heights
        .into_iter()
        .find(|it| it.iter().all(|height| height.abs() <= HIGHEST_HANDLE) && meets_all(it))
}

/// How much the height of each handle counts at a share of the time.
fn weights_at(share: f64) -> DVec2 {
    3.0 * share * (1.0 - share) * dvec2(1.0 - share, share)
}

pub fn progress_at(share: f64, [leaving, arriving]: [f64; 2]) -> f64 {
    weights_at(share).dot(dvec2(leaving, arriving)) + share.powi(3)
}
