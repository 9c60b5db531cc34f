//! What a game needs of Spritz: presets, sprites, the simulation, the canvas and vertices.
//!
//! A program should depend on `spritz`, which has the names that stay from release to release. All
//! else here is for Spritz's own crates, and changes freely. The same goes for any `#[doc(hidden)]` item.

#[cfg(any(test, feature = "testing"))]
pub mod arbitrary;
mod bundle;
pub mod effect;
pub mod files;
pub mod limits;
pub mod preset;
pub mod problem;
pub mod render;
pub mod schedule;
pub mod sim;
mod sort;
pub mod sprite;
#[cfg(any(test, feature = "testing"))]
pub mod strays;
pub mod validate;

#[doc(hidden)]
pub use bundle::Prepared;
pub use effect::{Effect, GamePicture, Value};
pub use preset::Preset;
pub use problem::Problems;
pub use render::{Alpha, Canvas, Mesh, Vertex, View};
pub use sim::{
    Batch, CompiledEffect, Cut, Draw, Drawable, Emit, Event, FiredCue, Fit, Frame, Handle,
    Instance, Motion, Placement, Player, Pose, Quad, Run, Stats, Widget,
};
pub use sprite::Atlas;
