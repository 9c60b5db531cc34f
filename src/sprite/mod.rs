//! The pictures on particles: built-in sprites, users' images, and the atlas that holds them all.

mod atlas;
pub(crate) mod builtin;
pub(crate) mod load;
mod shapes;
mod sheet;
#[cfg(test)]
mod tests;

pub use atlas::Atlas;
pub(crate) use sheet::{Level, MOST_LEVELS};
