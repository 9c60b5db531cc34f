//! One copy of an effect in a batch.

use std::ops::Range;

use crate::sim::handle::Handle;
use crate::sim::run::{Event, Run};

/// One copy of an effect in a [`Batch`](crate::Batch): a [`Run`] whose quads go into the batch's frame.
pub type Instance = Run<InBatch>;

/// What a batch knows a run by.
pub struct InBatch {
    handle: Handle,
    /// Its effect's index in the batch.
    pub(super) effect: usize,
    /// Its quads in the last frame.
    pub(super) quads: Range<usize>,
    pub(super) is_culled: bool,
}

impl InBatch {
    pub(super) fn new(effect: usize) -> Self {
        Self { handle: Handle::next(), effect, quads: 0..0, is_culled: false }
    }
}

impl Instance {
    /// What the batch and its events call it.
    pub fn handle(&self) -> Handle {
        self.frames.handle
    }

    /// Leaves it out of the frames, at no cost, while its clock and its events go on.
    #[doc(hidden)]
    pub fn set_culled(&mut self, is_culled: bool) {
        self.has_changed |= std::mem::replace(&mut self.frames.is_culled, is_culled) != is_culled;
    }

    /// Takes its events. Once the game has heard that it has finished, nothing brings it back.
    pub(super) fn batch_events(&mut self) -> impl Iterator<Item = (Handle, Event)> {
        std::iter::from_fn(|| {
            let event = self.next_event()?;
            if event == Event::Finished {
                self.seal();
            }
            Some((self.handle(), event))
        })
    }
}
