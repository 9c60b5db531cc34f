//! The curves of both engines' editors: keys with a slope on either side.

/// One key of such a curve.
#[derive(Clone, Copy)]
pub struct Key {
    pub time: f64,
    pub value: f64,
    /// Before it and after it. An infinite one makes a step.
    pub slopes: [f64; 2],
    /// How far each handle reaches, as a share of the time to the next key on its side.
    pub weights: [f64; 2],
}

/// With this weight on both sides, a piece is a cubic in time.
pub const USUAL_WEIGHT: f64 = 1.0 / 3.0;

/// The value at `time`, which is level outside the keys. Without keys, it is 0.
pub fn at(keys: &[Key], time: f64) -> f64 {
    let next = keys.partition_point(|it| it.time <= time);
    let (from, to) = match (keys[..next].last(), keys.get(next)) {
        (Some(from), Some(to)) => (from, to),
        (before, after) => return before.or(after).map_or(0.0, |it| it.value),
    };
    let (span, slopes, weights) =
        (to.time - from.time, [from.slopes[1], to.slopes[0]], [from.weights[1], to.weights[0]]);
    if !(slopes[0].is_finite() && slopes[1].is_finite() && span > 0.0) {
        return from.value;
    }
    let share = (time - from.time) / span;
    let along = match weights == [USUAL_WEIGHT; 2] {
        true => share,
        false => solve(|it| bezier([0.0, weights[0], 1.0 - weights[1], 1.0], it) - share),
    };
    let [leaving, arriving] = [0, 1].map(|side| slopes[side] * weights[side] * span);
    bezier([from.value, from.value + leaving, to.value - arriving, to.value], along)
}

fn bezier([a, b, c, d]: [f64; 4], along: f64) -> f64 {
    let rest = 1.0 - along;
    rest * rest * (rest * a + 3.0 * along * b) + along * along * (3.0 * rest * c + along * d)
}

/// Where a function that rises from 0 to 1 passes through zero.
pub fn solve(rising: impl Fn(f64) -> f64) -> f64 {
    let halve = |[low, high]: [f64; 2], _| match low.midpoint(high) {
        middle if rising(middle) < 0.0 => [middle, high],
        middle => [low, middle],
    };
    (0..32).fold([0.0, 1.0], halve)[0]
}
