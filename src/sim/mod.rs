//! From an effect and a time to quads.
//!
//! A frame is a pure function of (effect, seed, time): who is alive follows from the clock, every
//! random value is a hash, and motion is solved for the particle's age. The pool only caches what
//! a particle was given at birth.
//!
//! A frame has two passes. The *plan* counts deaths and admits births, which tells every page of
//! the pool where its quads go. The *fill* derives the newborn, closes the gaps and evaluates,
//! and any thread can do it for any page.

mod birth;
mod clock;
pub(crate) mod course;
pub(crate) mod derive;
mod dress;
mod evaluate;
mod family;
pub(crate) mod hash;
mod input;
mod key_rolls;
pub(crate) mod lanes;
pub(crate) mod machine;
mod nursery;
pub(crate) mod page;
mod player;
mod pool;
pub(crate) mod program;
mod quad;
pub(crate) mod ramps;
mod roster;
mod schedule;
pub(crate) mod shuffle;
mod stepper;
#[cfg(test)]
mod tests;
mod track;
mod train;

pub use input::Emit;
pub use player::{Player, Stats};
pub use quad::{Frame, Quad};

/// Memory for this many particles is kept however few are alive, so that bursts do not churn it.
const ALWAYS_KEPT_PARTICLES: usize = 1 << 17;
