//! What a host does at run time, recorded against the clock so that a frame stays a pure function.

use std::collections::VecDeque;

use super::schedule::{Shot, Shots};
use super::track::Track;
use crate::effect::census::TIE_SECS;

/// A burst for [`Player::emit_with`](super::Player::emit_with).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Emit {
    pub(super) count: u32,
    pub(super) emitter: Option<usize>,
    pub(super) offset: [f32; 2],
}

impl Emit {
    /// `count` particles from every enabled emitter that is not a sub-emitter.
    pub fn new(count: u32) -> Self {
        Self { count, emitter: None, offset: [0.0; 2] }
    }

    /// Fires only the emitter at this index.
    pub fn emitter(self, index: usize) -> Self {
        Self { emitter: Some(index), ..self }
    }

    /// Moves the burst by this many pixels from where it would be.
    pub fn offset(self, offset: [f32; 2]) -> Self {
        Self { offset, ..self }
    }
}

/// The bursts that a host has fired from one emitter.
#[derive(Clone, Debug, Default)]
pub struct EmitLog {
    pub shots: Shots,
    /// With the forgotten ones, so that forgetting changes no key.
    count: u64,
    particles: u64,
}

impl EmitLog {
    pub fn record(&mut self, time_secs: f64, emit: Emit) {
        let Emit { count, offset, .. } = emit;
        self.shots.push(Shot {
            number: self.count,
            earlier: self.particles,
            time_secs,
            count,
            offset,
        });
        self.count += 1;
        self.particles += u64::from(count);
    }
}

/// What a host has said of the whole effect.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub origin: Track,
    pub goals: Goals,
}

/// Where the host has put the target, from each time on.
#[derive(Clone, Debug, Default)]
pub struct Goals(VecDeque<(f64, [f32; 2])>);

impl Goals {
    pub fn at(&self, secs: f64) -> Option<[f32; 2]> {
        let count = self.0.partition_point(|it| it.0 <= secs + TIE_SECS);
        Some(self.0[count.checked_sub(1)?].1)
    }

    /// Has it be at `point` from `secs` on. Returns whether that is a change.
    pub fn set(&mut self, secs: f64, point: [f32; 2]) -> bool {
        if self.0.back().is_some_and(|last| last.0 <= secs && last.1 == point) {
            return false;
        }
        self.0.truncate(self.0.partition_point(|it| it.0 < secs));
        self.0.push_back((secs, point));
        true
    }

    pub fn forget_before(&mut self, secs: f64) {
        while self.0.get(1).is_some_and(|next| next.0 < secs) {
            self.0.pop_front();
        }
    }
}
