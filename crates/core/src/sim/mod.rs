//! From an effect and a time to quads.
//!
//! A frame is a pure function of the effect, the seed, the time and the host's timed input. The clock
//! says who is alive, every random value is a hash, and motion is solved for the particle's age. The
//! pool only caches the values that a particle was given at birth.
//!
//! A frame has two passes. The *plan* counts deaths and assigns slots to new particles, which tells
//! every page of the pool where its quads go. The *fill* runs the kernel, and any thread can do that
//! for any page.
//!
//! Each module uses only those below it.
//!
//! | module | job |
//! | --- | --- |
//! | `batch`, `player` | the ways to play: many runs, or one |
//! | `run` | a run's seed, clock, fit, end and events |
//! | `quad_buffer` | a frame's quads, filled by one run after another |
//! | `playback` | the host's input to one run, and the caches that it invalidates |
//! | `sub_emitters` | children's births and arrivals at targets, both from lists of recent births |
//! | `pool` | which of an emitter's particles are alive, and their slots |
//! | `compile` | an effect in the form that plays, made once and shared |
//! | `kernel` | the stages that turn slots into quads |
//! | `emission` | who is born when: streams, bursts and the host's input |
//! | `frame`, `quad`, `cut`, `widget` | what a frame hands to the game |
//! | `slots`, `random`, `simd` | pages of slots; the hash and its channels; vectors, polynomials and threads |

mod batch;
pub mod compile;
mod cut;
mod emission;
mod frame;
mod handle;
pub mod kernel;
mod playback;
mod player;
mod pool;
mod quad;
mod quad_buffer;
mod quad_lanes;
pub mod random;
#[cfg(test)]
mod reference;
mod run;
pub mod simd;
pub mod slots;
mod sub_emitters;
#[cfg(test)]
pub(crate) mod tests;
mod widget;

pub use batch::{Batch, Instance};
pub use compile::CompiledEffect;
pub use cut::{ClipBox, Cut};
pub use emission::{Emit, FiredCue, Motion, Setting};
pub use frame::{Draw, Drawable, Frame};
pub use handle::Handle;
pub use kernel::Placement;
pub use player::Player;
pub use pool::Stats;
pub use quad::Quad;
pub(crate) use quad_lanes::QuadLanes;
pub use run::{Event, Fit, Run};
pub use widget::{Pose, Widget};
