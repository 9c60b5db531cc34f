//! An emitter's kernel: the code that turns its slots into quads.
//!
//! A kernel is a list of stages, chosen for each emitter from its keys. A new feature is one
//! more stage, and one more line in `looks` or `motion`.

mod age;
mod arrangement;
mod assemble;
mod birth;
mod block;
mod collision;
mod counting;
pub mod curve;
mod layout;
mod live_tracks;
mod looks;
mod motion;
mod output;
mod pipeline;
mod placement;
mod read_ahead;
mod stage;
mod strip;
mod transform;
pub mod waves;

pub use birth::target_place;
pub use birth::{Dealers, ROUNDING_TICKS};
pub use block::{FrameInput, Scratch};
pub use live_tracks::LiveTracks;
pub use output::Output;
pub use pipeline::{GLIMPSE_SECS, Kernel};
pub use placement::Placement;
pub(crate) use transform::Transform;
pub use waves::Waves;
