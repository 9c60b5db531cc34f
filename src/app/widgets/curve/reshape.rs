//! Changes to a whole curve.

use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Curve, CurveKey};

use crate::app::widgets::keys::around;

/// A shape to start a curve from.
#[derive(Clone, Copy, Debug)]
pub enum Ease {
    Constant,
    Rise,
    Fall,
    In,
    Out,
    InOut,
    FadeInAndOut,
    Pop,
}

impl Ease {
    pub const ALL: [Self; 8] = [
        Self::Constant,
        Self::Rise,
        Self::Fall,
        Self::In,
        Self::Out,
        Self::InOut,
        Self::FadeInAndOut,
        Self::Pop,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::Constant => "Constant",
            Self::Rise => "Rise",
            Self::Fall => "Fall",
            Self::In => "Ease in",
            Self::Out => "Ease out",
            Self::InOut => "Ease in and out",
            Self::FadeInAndOut => "Fade in and out",
            Self::Pop => "Pop",
        }
    }

    pub fn curve(self, peak: f64) -> Curve {
        let keys: &[(f64, f64)] = match self {
            Self::Constant => &[(0.0, 1.0)],
            Self::Rise => &[(0.0, 0.0), (1.0, 1.0)],
            Self::Fall => &[(0.0, 1.0), (1.0, 0.0)],
            Self::In => &[(0.0, 0.0), (0.3, 0.05), (0.55, 0.2), (0.8, 0.55), (1.0, 1.0)],
            Self::Out => &[(0.0, 0.0), (0.2, 0.45), (0.45, 0.8), (0.7, 0.95), (1.0, 1.0)],
            Self::InOut => {
                &[(0.0, 0.0), (0.15, 0.05), (0.3, 0.2), (0.7, 0.8), (0.85, 0.95), (1.0, 1.0)]
            }
            Self::FadeInAndOut => &[(0.0, 0.0), (0.15, 1.0), (0.65, 1.0), (1.0, 0.0)],
            Self::Pop => &[(0.0, 0.0), (0.1, 1.0), (0.25, 0.75), (0.7, 0.55), (1.0, 0.0)],
        };
        let keys = keys.iter().map(|&(time, share)| CurveKey::new(time, tidy(share * peak), 0.0));
        Curve::new(keys.collect::<Vec<_>>())
    }
}

/// The value that is farthest from zero.
pub fn peak(curve: &Curve) -> f64 {
    let values = curve.keys.iter().map(|key| key.value);
    values.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
}

/// Scales the curve so that its peak is `wanted`. A curve that is all zero is raised to it instead.
pub fn with_peak(curve: &Curve, wanted: f64) -> Curve {
    let (mut scaled, gain) = (curve.clone(), wanted / peak(curve));
    for key in &mut scaled.keys {
        if gain.is_finite() {
            (key.value, key.envelope) = (tidy(key.value * gain), tidy(key.envelope * gain.abs()));
        } else {
            key.value = wanted;
        }
    }
    scaled
}

/// The value that a curve stands for. That is its peak, unless it only overshoots to there and then comes to
/// rest at more than half of it.
pub fn level(curve: &Curve) -> f64 {
    let peak = peak(curve);
    match curve.keys[..] {
        [.., before, last] if before.value == last.value && last.value / peak > 0.5 => last.value,
        _ => peak,
    }
}

/// Scales the curve so that its [`level`] is `wanted`. An overshoot stops at the `bounds`.
pub fn with_level(curve: &Curve, wanted: f64, [least, most]: [f64; 2]) -> Curve {
    let overshoot = Some(peak(curve) / level(curve)).filter(|it| it.is_finite()).unwrap_or(1.0);
    let mut scaled = with_peak(curve, wanted * overshoot);
    scaled.keys.iter_mut().for_each(|key| key.value = key.value.clamp(least, most));
    scaled
}

/// Flips the curve vertically, so that its highest and lowest values swap.
pub fn flip_values(curve: &mut Curve) {
    let values = || curve.keys.iter().map(|key| key.value);
    let sum = values().fold(f64::MAX, f64::min) + values().fold(f64::MIN, f64::max);
    curve.keys.iter_mut().for_each(|key| key.value = tidy(sum - key.value));
}

/// The key that could be added at `time` and change nothing.
pub fn key_at(curve: &Curve, time: f64) -> CurveKey {
    let (from, to, share) = around(&curve.keys, time, |key| key.time);
    let mix = |from: f64, to: f64| tidy(from + (to - from) * share);
    CurveKey::new(time, mix(from.value, to.value), mix(from.envelope, to.envelope))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::widgets::keys::flip_in_time;

    #[test]
    fn every_ease_has_the_peak_and_survives_two_flips() {
        for ease in Ease::ALL {
            let curve = ease.curve(40.0);
            assert_eq!(peak(&curve), 40.0);
            assert_eq!(with_peak(&curve, -3.0), ease.curve(-3.0));
            let mut flipped = curve.clone();
            for _ in 0..2 {
                flip_in_time(&mut flipped.keys);
                flip_values(&mut flipped);
            }
            assert_eq!(flipped, curve, "{ease:?}");
        }
    }

    #[test]
    fn a_key_between_two_lies_on_their_line() {
        let curve = Curve::new([CurveKey::new(0.2, 10.0, 4.0), CurveKey::new(0.6, 20.0, 0.0)]);
        assert_eq!(key_at(&curve, 0.3), CurveKey::new(0.3, 12.5, 3.0));
        assert_eq!([0.0, 1.0].map(|time| key_at(&curve, time).value), [10.0, 20.0]);
    }
}
