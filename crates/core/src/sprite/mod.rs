//! The pictures on particles: built-in sprites, users' images, and the atlas that holds them all.

pub mod alpha;
pub(crate) mod animation;
mod atlas;
pub mod bleed;
pub mod builtin;
mod cards;
mod cmyk;
mod color_space;
mod compose;
pub(crate) mod content;
mod damage;
mod design;
pub mod drawn_size;
mod game_picture;
pub(crate) mod label_sheets;
pub(crate) mod lettering;
pub mod load;
pub mod measuring;
mod outline;
mod pack;
mod painted;
pub mod picture;
pub(crate) mod png_chunks;
mod recipes;
pub mod shapes;
pub(crate) mod shared;
mod sheet;
#[cfg(any(test, not(feature = "art")))]
mod strokes;
mod stylised;
#[cfg(feature = "art")]
mod svg;
#[cfg(test)]
mod tests;
#[cfg(feature = "art")]
mod text;
mod tiles;
mod xcode;

pub use atlas::Atlas;
#[cfg(test)]
pub(crate) use drawn_size::largest_drawn_px;
pub use sheet::{Level, Sheet, TableRow};
#[cfg(feature = "art")]
pub use svg::draw_with_density as draw_svg;
