//! Whether a value is within its property's bounds, for each type that a property can have.
//!
//! [`record!`](super::record) implements it for each record from its fields. Unlike a walk over
//! [`Slot`](super::Slot)s, that links no table of properties into a program.

use std::collections::BTreeMap;

use super::Record;
use crate::effect::values::choice::Options;
use crate::effect::{
    Aspect, Color, ContentParameter, Curve, Gradient, Parameter, Path, Range, Sprite, Track,
    Variant,
};
use crate::limits;

/// The times that a key over a particle's life may have.
pub const LIFE: [f64; 2] = [0.0, 1.0];

/// A value that can be checked against a property's bounds.
pub trait Bounded {
    /// A record has bounds of its own for each field, and ignores these.
    fn is_within(&self, _bounds: &[f64; 2]) -> bool {
        true
    }
}

impl<C: Options> Bounded for C {}
impl Bounded for bool {}
impl Bounded for String {}
impl Bounded for Color {}
impl Bounded for Vec<u32> {}
// These are checked against each other.
impl<T> Bounded for BTreeMap<Track, T> {}
impl Bounded for Vec<Parameter> {}
impl Bounded for Vec<ContentParameter> {}
impl Bounded for Vec<Variant> {}

impl Bounded for f64 {
    #[inline(never)]
    fn is_within(&self, &[min, max]: &[f64; 2]) -> bool {
        self.is_finite() && (min..=max).contains(self)
    }
}

impl Bounded for u32 {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        f64::from(*self).is_within(bounds)
    }
}

impl<T: Bounded, const N: usize> Bounded for [T; N] {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        self.iter().all(|it| it.is_within(bounds))
    }
}

impl<T: Bounded> Bounded for Option<T> {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        self.as_ref().is_none_or(|it| it.is_within(bounds))
    }
}

impl<R: Record + Bounded> Bounded for Vec<R> {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        self.len() <= limits::BURSTS && self.iter().all(|it| it.is_within(bounds))
    }
}

impl<R: Record + Bounded> Bounded for BTreeMap<String, R> {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        self.len() <= limits::EMITTERS && self.values().all(|it| it.is_within(bounds))
    }
}

impl Bounded for Vec<Color> {
    fn is_within(&self, _: &[f64; 2]) -> bool {
        self.len() <= limits::KEYS
    }
}

impl Bounded for Range {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        self.min <= self.max && [self.min, self.max].is_within(bounds)
    }
}

impl Bounded for Curve {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        let envelopes = &[0.0, bounds[1]];
        times_rise(self.keys.iter().map(|key| key.time), LIFE)
            && self
                .keys
                .iter()
                .all(|it| it.value.is_within(bounds) && it.envelope.is_within(envelopes))
    }
}

impl Bounded for Aspect {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        if let Self::Curve(curve) = self { curve.is_within(bounds) } else { true }
    }
}

impl Bounded for Gradient {
    fn is_within(&self, _: &[f64; 2]) -> bool {
        times_rise(self.keys.iter().map(|key| key.time), LIFE)
    }
}

impl Bounded for Path {
    fn is_within(&self, bounds: &[f64; 2]) -> bool {
        (self.keys.is_empty() || times_rise(self.keys.iter().map(|key| key.time), *bounds))
            && self.keys.iter().all(|key| key.offset.is_within(bounds))
    }
}

impl Bounded for Sprite {
    fn is_within(&self, _: &[f64; 2]) -> bool {
        let is_picture = |picture: &Self| match picture {
            Self::Image(path) => !path.trim().is_empty(),
            Self::Text(text) | Self::Label(text) => {
                !text.trim().is_empty() && text.chars().count() <= limits::TEXT_CHARACTERS
            }
            other => !matches!(other, Self::List(_)),
        };
        match self {
            Self::List(all) => {
                (1..=limits::KEYS).contains(&all.len())
                    && all.iter().all(|it| is_picture(it) && !it.is_content())
            }
            only => is_picture(only),
        }
    }
}

/// Whether there are keys, and not too many, and their times rise from `first` to at most `last`.
pub fn times_rise(
    mut times: impl ExactSizeIterator<Item = f64>,
    [mut first, last]: [f64; 2],
) -> bool {
    (1..=limits::KEYS).contains(&times.len())
        && times.all(|time| (std::mem::replace(&mut first, time)..=last).contains(&time))
}
