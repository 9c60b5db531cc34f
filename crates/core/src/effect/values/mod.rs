//! The types that a single key's value can have. They know nothing of emitters or effects.

pub(super) mod binding;
pub mod choice;
pub(super) mod color;
pub mod content;
pub(super) mod curve;
pub(super) mod easing;
pub(super) mod illustration;
pub mod keyframes;
pub mod number_format;
pub mod parameter;
pub(super) mod path;
pub mod rounding;
pub mod spline;
pub(super) mod sprite;
pub(super) mod track;
pub(super) mod track_value;
