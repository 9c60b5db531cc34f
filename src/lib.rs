//! 2D particle effects that seek exactly and run fast.
//!
//! An [`Effect`] is plain data, usually read from a [`Preset`], and a [`CompiledEffect`] is one that is
//! ready to play. A [`Run`] is one playing copy of it: a [`Player`] has one, and a [`Batch`] has many.
//! Both give [`Quad`]s, which a [`Canvas`], the `gpu` feature's `GpuRenderer`, or a host's own renderer draws.
//!
//! ```
//! use spritz::{Alpha, Canvas, CompiledEffect, Player, View};
//!
//! let confetti = CompiledEffect::builtin("confetti").unwrap();
//! let mut player = Player::of(&confetti);
//! player.seek(0.5);
//!
//! let view = View::of_stage(confetti.effect(), 1.0);
//! let mut canvas = Canvas::new();
//! let rgba = canvas.draw(&player.frame(), confetti.atlas(), &view, Alpha::Straight);
//! assert!(rgba.iter().any(|&byte| byte > 0));
//! ```
//!
//! The model, in which a particle is a pure function of seed and time, is that of the Roblox
//! library Spray.

pub mod effect;
#[cfg(feature = "gpu")]
#[doc(hidden)]
pub mod gpu;

#[cfg(all(doctest, feature = "studio"))]
#[doc = include_str!("../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;

#[cfg(feature = "gpu")]
#[doc(inline)]
pub use gpu::{GpuError, GpuRenderer, GpuTarget};
#[doc(inline)]
pub use spritz_core::{
    Alpha, Atlas, Batch, Canvas, CompiledEffect, Cut, Draw, Drawable, Effect, Emit, Event,
    FiredCue, Fit, Frame, GamePicture, Handle, Instance, Mesh, Motion, Placement, Player, Pose,
    Preset, Problems, Quad, Run, Stats, Value, Vertex, View, Widget,
};
/// The version of wgpu that [`GpuRenderer`] takes.
#[cfg(feature = "gpu")]
pub use wgpu;

/// The GLSL function `spritzCorner`, for a vertex shader that draws each [`Quad`] as an instance. The
/// manual's page on drawing says how to use it.
pub const QUAD_GLSL: &str = include_str!("../shaders/quads.glsl");

/// The GLSL function `spritzCut`, for the fragment shader of a [`Draw`] that has a [`Cut`].
pub const CUT_GLSL: &str = include_str!("../shaders/cuts.glsl");
