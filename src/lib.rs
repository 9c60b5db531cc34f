//! 2D particle effects that seek exactly and run fast.
//!
//! An [`Effect`] is plain data, usually read from a [`Preset`]. A [`Player`] turns it and a time
//! into [`Quad`]s, and a [`Canvas`] or, with the `gpu` feature, a `GpuRenderer` draws those.
//!
//! ```
//! use spritz::{Alpha, Atlas, Canvas, Player, Preset, View};
//!
//! let preset = Preset::builtin("confetti").unwrap();
//! let atlas = Atlas::new(&preset.effect, &preset.folder)?;
//! let mut player = Player::new(&preset.effect)?;
//! player.set_stencils(atlas.stencils());
//! player.seek(0.5);
//!
//! let view = View::of_stage(&preset.effect, 1.0);
//! let mut canvas = Canvas::new();
//! let rgba = canvas.draw(&player.frame(), &atlas, &view, Alpha::Straight);
//! assert!(rgba.iter().any(|&byte| byte > 0));
//! # Ok::<(), spritz::Problems>(())
//! ```
//!
//! The model, in which a particle is a pure function of seed and time, is that of the Roblox
//! library Spray.

#![warn(missing_docs)]
#![deny(unsafe_code)]
// Parts of the lower layers exist for the studio alone, such as a property's slider range.
#![cfg_attr(not(feature = "studio"), allow(dead_code))]

#[cfg(feature = "studio")]
mod app;
#[cfg(feature = "studio")]
mod bench;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod cli;
pub mod effect;
#[cfg(feature = "studio")]
mod export;
#[cfg(feature = "studio")]
mod files;
#[cfg(all(test, feature = "studio"))]
mod fuzz;
#[cfg(feature = "studio")]
mod interop;
mod render;
mod sim;
mod sprite;

#[cfg(all(doctest, feature = "studio"))]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;

pub use effect::{Effect, Preset, Problems};
#[cfg(feature = "gpu")]
pub use render::gpu::{GpuError, GpuRenderer, GpuTarget};
pub use render::{Alpha, Canvas, View};
pub use sim::{Emit, Frame, Player, Quad, Stats};
pub use sprite::Atlas;
/// The version of wgpu that [`GpuRenderer`] takes.
#[cfg(feature = "gpu")]
pub use wgpu;
