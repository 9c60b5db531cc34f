//! Counts of what a frame holds, and of the work that it took.

/// The size of the last frame of a [`Player`](crate::Player) or a [`Batch`](crate::Batch).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Stats {
    /// Particles in the frame.
    pub live: usize,
    /// Quads in the frame: the particles, the pieces of their trails, and the parts of their labels.
    pub quads: usize,
    /// Texts and pictures of the game's that the frame leaves out, since it has 256 different sprites already.
    pub left_out: usize,
    /// Quads that were computed: all of them, or none if the frame was unchanged.
    #[doc(hidden)]
    pub evaluations: usize,
    /// Particles that were given a slot and their birth values.
    #[doc(hidden)]
    pub derivations: usize,
    /// Particles whose lifetime was rolled, to see whether they need a slot.
    pub(crate) lifetime_rolls: usize,
    /// Steps of 1/60 s taken by particles whose motion has no closed form.
    #[doc(hidden)]
    pub steps: usize,
    /// Slots in the pools, used or not.
    #[doc(hidden)]
    pub slots: usize,
    /// The memory of the slots and the quads.
    pub bytes: usize,
}
