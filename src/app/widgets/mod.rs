//! The controls that panels are made of. Each has a name for screen readers and for tests.

pub mod buttons;
pub mod color;
pub mod curve;
pub mod easing;
pub mod eyedropper;
pub mod field;
pub mod fold;
pub mod gradient;
pub mod keys;
pub mod library;
mod numbers;
mod paint;
mod pointer;
pub mod resizable;
pub mod row;
pub mod sprites;
pub mod text;
pub mod toolbar;
pub mod track;
pub mod type_ahead;
pub mod value;

pub use numbers::{grouped, round_step, roundest, short};
pub use paint::{
    elided, paint_diamond, paint_icon, paint_label, picture_texture, shrunk, triangle_strip,
};
pub use pointer::{Handle, area, held_during, is_pressed};
