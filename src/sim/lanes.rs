//! The vector types that kernels are written in, and the maths on them.
//!
//! Every SIMD level has to give the same bits. So this uses only operations that IEEE 754 defines
//! exactly, fuses no multiply-add, and has its own polynomials in place of the platform's libm.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, LN_2, LOG2_E, PI, TAU};

use fearless_simd::{Fallback, prelude::*};
use glam::Vec2;

/// Particles in the widest vector. Kernels work in the hardware's own width.
///
/// Sixteen at every level was turned down. It is up to a fifth faster with AVX2, but the narrow
/// levels unroll so far that a debug build takes over 17 GB to compile.
pub const MOST_LANES: usize = 16;

pub type Floats<S> = <S as Simd>::f32s;
pub type Ints<S> = <S as Simd>::i32s;
pub type Words<S> = <S as Simd>::u32s;
pub type Mask<S> = <S as Simd>::mask32s;

/// An x and a y.
pub type Pair<S> = [Floats<S>; 2];

/// Particles in a vector at this level.
pub const fn lane_count<S: Simd>() -> usize {
    S::u32s::LEN
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> Words<S> {
    S::u32s::from_fn(simd, |lane| lane as u32)
}

/// Words below 2^31 as floats. Before AVX-512, only the signed conversion is one instruction.
#[inline(always)]
pub fn to_floats<S: Simd>(words: Words<S>) -> Floats<S> {
    words.cast_signed().to_float()
}

/// Floats from 0 up to 2^31, rounded down.
#[inline(always)]
pub fn to_words<S: Simd>(floats: Floats<S>) -> Words<S> {
    floats.to_int::<Ints<S>>().cast_unsigned()
}

/// Compares bits, because platforms disagree on which zero a float `max` returns.
#[inline(always)]
pub fn at_least_zero<S: Simd>(x: Floats<S>) -> Floats<S> {
    x.bitcast::<Ints<S>>().max(0).bitcast()
}

#[inline(always)]
pub fn clamp_to_unit<S: Simd>(x: Floats<S>) -> Floats<S> {
    x.bitcast::<Ints<S>>().max(0).min(1f32.to_bits() as i32).bitcast()
}

/// Within ±10⁹, where sums and squares cannot overflow.
#[inline(always)]
pub fn bounded<S: Simd>(x: Floats<S>) -> Floats<S> {
    x.max(-1e9).min(1e9)
}

/// `x`, unless it is above `most`. Unlike `min`, it is the same everywhere when both are zero.
#[inline(always)]
pub fn at_most<S: Simd>(x: Floats<S>, most: f32) -> Floats<S> {
    x.simd_gt(most).select(S::f32s::splat(x.token(), most), x)
}

/// From 0 to 1 as `x` is, and level at both ends.
#[inline(always)]
pub fn smoothstep<S: Simd>(x: Floats<S>) -> Floats<S> {
    x * x * (x * -2.0 + 3.0)
}

/// Turned clockwise by the angle of a unit vector.
#[inline(always)]
pub fn turned<S: Simd>([x, y]: Pair<S>, [cos, sin]: Pair<S>) -> Pair<S> {
    [x * cos - y * sin, x * sin + y * cos]
}

#[inline(always)]
pub fn splat_pair<S: Simd>(simd: S, pair: Vec2) -> Pair<S> {
    [S::f32s::splat(simd, pair.x), S::f32s::splat(simd, pair.y)]
}

/// One unit vector, by the kernels' own polynomial.
pub fn direction(degrees: f64) -> Vec2 {
    let turns = ((degrees / 360.0 % 1.0) as f32).simd_into(Fallback::new());
    unit_vector::<Fallback>(turns).map(|lanes| lanes[0]).into()
}

/// The polynomial with these coefficients, lowest power first.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: Floats<S>, coefficients: [f32; N]) -> Floats<S> {
    let mut sum = S::f32s::splat(x.token(), coefficients[N - 1]);
    for power in (0..N - 1).rev() {
        sum = sum * x + coefficients[power];
    }
    sum
}

/// The unit vector at an angle given in turns. It is exact on the axes' zeros.
#[inline(always)]
pub fn unit_vector<S: Simd>(turns: Floats<S>) -> [Floats<S>; 2] {
    let turns = turns - turns.round_ties_even();
    let from_x_axis = turns.abs();
    let folded = from_x_axis.min(-from_x_axis + 0.5).copysign(turns);
    [quarter_sine::<S>(-from_x_axis + 0.25), quarter_sine::<S>(folded)]
}

/// The sine of at most a quarter turn to either side, by its Taylor series.
#[inline(always)]
fn quarter_sine<S: Simd>(turns: Floats<S>) -> Floats<S> {
    const SERIES: [f32; 6] =
        [1.0, -1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0, 1.0 / 362_880.0, -1.0 / 39_916_800.0];
    let radians = turns * TAU;
    radians * polynomial::<S, _>(radians * radians, SERIES)
}

/// The angle of a vector, within 0.001°. The zero vector has angle 0.
#[inline(always)]
pub fn angle_degrees<S: Simd>([x, y]: [Floats<S>; 2]) -> Floats<S> {
    const SERIES: [f32; 5] = [1.0, -1.0 / 3.0, 1.0 / 5.0, -1.0 / 7.0, 1.0 / 9.0];
    const TAN_SIXTEENTH_TURN: f32 = 0.414_213_57;
    let (run, rise) = (x.abs(), y.abs());
    let (short, long) = (run.min(rise), run.max(rise).max(f32::MIN_POSITIVE));
    // Measuring from the diagonal, where that is nearer, keeps the series short.
    let is_diagonal = short.simd_gt(long * TAN_SIXTEENTH_TURN);
    let slope = is_diagonal.select(short - long, short) / is_diagonal.select(short + long, long);
    let angle = slope * polynomial::<S, _>(slope * slope, SERIES);
    let angle = is_diagonal.select(angle + FRAC_PI_4, angle);
    let angle = rise.simd_gt(run).select(-angle + FRAC_PI_2, angle);
    let angle = x.simd_lt(0.0).select(-angle + PI, angle);
    y.simd_lt(0.0).select(-angle, angle) * (180.0 / PI)
}

/// e^y, with the differences that cancel when they are taken afterwards.
pub struct Exponential<S: Simd> {
    /// e^y
    pub value: Floats<S>,
    /// e^y - 1
    pub minus_one: Floats<S>,
    /// e^y - 1 - y
    pub minus_tangent: Floats<S>,
}

/// The exponent is clamped to ±60, as the format says. The y that is subtracted is not.
#[inline(always)]
pub fn exponential<S: Simd>(y: Floats<S>) -> Exponential<S> {
    const SERIES: [f32; 5] = [1.0 / 2.0, 1.0 / 6.0, 1.0 / 24.0, 1.0 / 120.0, 1.0 / 720.0];
    let clamped = y.max(-60.0).min(60.0);
    let doublings = (clamped * LOG2_E).round_ties_even();
    let rest = clamped - doublings * LN_2;
    let scale: Floats<S> = ((doublings.to_int::<Ints<S>>() + 127) << 23).bitcast();
    let linear = scale * rest;
    let curved = linear * rest * polynomial::<S, _>(rest, SERIES);
    let bend = curved + (scale - 1.0);
    Exponential {
        value: scale + (linear + curved),
        minus_one: bend + linear,
        minus_tangent: bend + (linear - y),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::effect::arbitrary::seeded(256))]

        #[test]
        fn unit_vectors_and_their_angles_agree_with_libm(turns in -3f32..3.0, length in 1e-6f32..1e6) {
            let [x, y] = unit_vector::<Fallback>(turns.simd_into(Fallback::new()));
            let degrees = angle_degrees::<Fallback>([x * length, y * length])[0];
            let [x, y] = [x[0], y[0]];
            let (sin, cos) = (f64::from(turns) * std::f64::consts::TAU).sin_cos();
            prop_assert!((f64::from(x) - cos).abs() < 4e-7 && (f64::from(y) - sin).abs() < 4e-7);
            prop_assert!((degrees - y.atan2(x).to_degrees()).abs() < 1e-3);
        }

        #[test]
        fn the_exponential_keeps_its_digits_near_zero(power in -6f64..1.7, is_negative: bool) {
            let y = 10f64.powf(power) as f32 * if is_negative { -1.0 } else { 1.0 };
            let found = exponential::<Fallback>(y.simd_into(Fallback::new()));
            let found = [found.value[0], found.minus_one[0], found.minus_tangent[0]];
            let y = f64::from(y);
            for (found, exact) in found.into_iter().zip([y.exp(), y.exp_m1(), y.exp_m1() - y]) {
                prop_assert!((f64::from(found) / exact - 1.0).abs() < 1e-5, "{found} for {exact}");
            }
        }
    }
}
