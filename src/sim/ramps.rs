//! Curves and gradients, flattened into a sum of clamped ramps.
//!
//! A ramp costs a few multiplications for a whole vector, with no search and no gather, and it is
//! exact at the keys. A table of samples was turned down because it blurs steps and corners.

use fearless_simd::prelude::*;

use super::lanes::{Floats, clamp_to_unit};
use crate::effect::{Curve, Gradient};

/// More than the rounding in a particle's progress. It settles ties as exact arithmetic would.
pub const PROGRESS_SLACK: f32 = 1.0 / (1 << 21) as f32;
/// The slope that stands for a step.
const STEEPEST: f64 = (1 << 30) as f64;

/// `N` values over a particle's life.
#[derive(Clone, Debug)]
pub struct Ramps<const N: usize> {
    first: [f32; N],
    /// Flat stretches have none, so a constant costs nothing.
    ramps: Vec<Ramp<N>>,
}

#[derive(Clone, Debug)]
struct Ramp<const N: usize> {
    start: f32,
    slope: f32,
    rise: [f32; N],
}

impl<const N: usize> Ramps<N> {
    /// `keys` are (time, values), at least one and in order.
    fn new(keys: impl Iterator<Item = (f64, [f64; N])>) -> Self {
        let keys: Vec<_> = keys.collect();
        let ramps =
            keys.array_windows().filter(|[from, to]| from.1 != to.1).map(|[from, to]| Ramp {
                start: from.0 as f32 + if from.0 == to.0 { PROGRESS_SLACK } else { 0.0 },
                slope: (to.0 - from.0).abs().recip().min(STEEPEST) as f32,
                rise: std::array::from_fn(|index| (to.1[index] - from.1[index]) as f32),
            });
        Self { first: keys[0].1.map(|value| value as f32), ramps: ramps.collect() }
    }

    pub fn is_constant(&self) -> bool {
        self.ramps.is_empty()
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, progress: Floats<S>) -> [Floats<S>; N] {
        let mut sums = [progress; N];
        for (sum, first) in sums.iter_mut().zip(self.first) {
            *sum = S::f32s::splat(progress.token(), first);
        }
        for ramp in &self.ramps {
            let weight = clamp_to_unit::<S>((progress - ramp.start) * ramp.slope);
            for (sum, rise) in sums.iter_mut().zip(ramp.rise) {
                *sum += weight * rise;
            }
        }
        sums
    }
}

impl Ramps<3> {
    /// Red, green and blue, times `gain`.
    pub fn of_gradient(gradient: &Gradient, gain: f64) -> Self {
        Self::new(
            gradient.keys.iter().map(|key| (key.time, key.color.to_unit().map(|it| it * gain))),
        )
    }
}

/// A flattened [`Curve`].
#[derive(Clone, Debug)]
pub enum FlatCurve {
    /// The same for every particle.
    Shared(Ramps<1>),
    /// A value, and an envelope that each particle scales by its own roll.
    Rolled(Ramps<2>),
}

impl FlatCurve {
    pub fn new(curve: &Curve) -> Self {
        let keys = curve.keys.iter();
        if curve.keys.iter().all(|key| key.envelope == 0.0) {
            Self::Shared(Ramps::new(keys.map(|key| (key.time, [key.value]))))
        } else {
            Self::Rolled(Ramps::new(keys.map(|key| (key.time, [key.value, key.envelope]))))
        }
    }

    pub fn is_rolled(&self) -> bool {
        matches!(self, Self::Rolled(_))
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Shared(ramps) if ramps.is_constant() && ramps.first == [0.0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::CurveKey;

    #[test]
    fn only_stretches_that_change_become_ramps() {
        let ramp_count = |keys: &[(f64, f64)]| {
            let keys: Vec<_> =
                keys.iter().map(|&(t, value)| CurveKey::new(t, value, 0.0)).collect();
            match FlatCurve::new(&Curve::new(keys)) {
                FlatCurve::Shared(flat) => flat.ramps.len(),
                FlatCurve::Rolled(_) => panic!("no key has an envelope"),
            }
        };
        assert_eq!(ramp_count(&[(0.0, 3.0)]), 0);
        assert_eq!(ramp_count(&[(0.0, 3.0), (0.5, 3.0), (1.0, 3.0)]), 0);
        assert_eq!(ramp_count(&[(0.0, 0.0), (0.1, 1.0), (0.8, 1.0), (1.0, 0.0)]), 2);
    }
}
