//! A value that may differ between particles, and change over a life.

use spritz_core::effect::values::spline::{self, Knot};
use spritz_core::effect::{Curve, Range};

use super::rolls::{even_range, mean, middles};
use crate::keys;

/// No number that a scene gives is taken to be larger than this, so that products of several stay finite.
const LARGEST: f64 = 1e6;

/// Each particle lies somewhere between two curves, at the same place for all of its life.
#[derive(Clone, Debug, PartialEq)]
pub struct Varied(Vec<Knot<2>>);

impl Default for Varied {
    fn default() -> Self {
        Self::fixed(0.0)
    }
}

impl Varied {
    pub fn fixed(value: f64) -> Self {
        Self::between([value; 2])
    }

    pub fn between(ends: [f64; 2]) -> Self {
        Self(vec![(0.0, ends.map(bounded))])
    }

    /// `ends` gives the two curves at a share of the life.
    pub fn over_life(ends: impl Fn(f64) -> [f64; 2]) -> Self {
        let ends = |share| ends(share).map(bounded);
        let peak = keys::peak((0..=64).flat_map(|it| ends(f64::from(it) / 64.0))).abs();
        Self(keys::or_constant(keys::sampled(0.002 * peak, ends)))
    }

    /// The two curves at a share of the life.
    pub fn ends(&self, share: f64) -> [f64; 2] {
        spline::at(&self.0, share, 0.0)
    }

    /// What a particle with this roll has.
    pub fn at(&self, share: f64, roll: f64) -> f64 {
        rolled(self.ends(share), roll)
    }

    pub fn mean(&self, share: f64) -> f64 {
        self.at(share, 0.5)
    }

    /// The mean of all particles over all of a life.
    pub fn overall_mean(&self) -> f64 {
        mean(middles(32).map(|share| self.mean(share)))
    }

    pub fn is_always(&self, value: f64) -> bool {
        self.0.iter().all(|it| it.1 == [value; 2])
    }

    /// Its range, unless it changes over a life.
    pub fn range(&self) -> Option<Range> {
        let [(_, [a, b])] = self.0[..] else { return None };
        Some(keys::between(a, b))
    }

    /// One range for all the values that it ever has, with their mean and their variance.
    pub fn flattened(&self) -> Self {
        if self.range().is_some() {
            return self.clone();
        }
        let place = |nth: u32| (f64::from(nth) + 0.5) / 32.0;
        let [middle, reach] =
            even_range((0..32 * 32).map(|it| self.at(place(it / 32), place(it % 32))));
        Self::between([middle - reach, middle + reach])
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self(keys::or_constant(
            self.0.iter().map(|it| (it.0, it.1.map(|end| bounded(end * factor)))),
        ))
    }

    /// The product with a value that has a roll of its own. It has the right mean and variance.
    pub fn times(&self, other: &Self) -> Self {
        Self::over_life(|share| {
            let [[a, a_reach], [b, b_reach]] =
                [self, other].map(|it| middle_and_reach(it.ends(share)));
            let reach = (a * b_reach).hypot(b * a_reach).hypot(a_reach * b_reach / 3f64.sqrt());
            [a * b - reach, a * b + reach]
        })
    }

    /// Likewise for the sum.
    pub fn plus(&self, other: &Self) -> Self {
        Self::over_life(|share| {
            let [[a, a_reach], [b, b_reach]] =
                [self, other].map(|it| middle_and_reach(it.ends(share)));
            [-1.0, 1.0].map(|side| a + b + side * a_reach.hypot(b_reach))
        })
    }

    /// What it adds up to from the birth on, in a life of this length.
    pub fn accumulated(&self, life_secs: f64) -> Self {
        Self::over_life(|share| keys::area(&self.0, share).map(|it| it * life_secs))
    }

    pub fn curve(&self) -> Curve {
        keys::curve(self.0.iter().map(|it| (it.0, middle_and_reach(it.1))))
    }
}

/// The value that lies `roll` of the way between two.
pub fn rolled([from, to]: [f64; 2], roll: f64) -> f64 {
    from + (to - from) * roll
}

/// `value` within the sizes that an import works with, or 0 for NaN.
pub fn bounded(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(-LARGEST, LARGEST) }
}

fn middle_and_reach([a, b]: [f64; 2]) -> [f64; 2] {
    keys::middle_and_reach(Range::new(a, b))
}
