//! What a host does at run time, recorded against the clock so that a frame stays a pure function.

use std::collections::VecDeque;

use super::schedule::{Shot, Shots};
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
    /// `count` particles from every enabled emitter.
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
}

impl EmitLog {
    pub fn record(&mut self, time_secs: f64, emit: Emit) {
        let Emit { count, offset, .. } = emit;
        self.shots.push(Shot { number: self.count, time_secs, count, offset });
        self.count += 1;
    }
}

/// Where the host has put the effect over time: linear between samples, held beyond them.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// In order of time. Two at one time make a jump.
    samples: VecDeque<(f64, [f32; 2])>,
}

impl Origin {
    /// Where it is, if it never moves.
    pub fn at_rest(&self) -> Option<[f32; 2]> {
        (self.samples.len() <= 1).then(|| self.last())
    }

    pub fn at(&self, secs: f64) -> [f32; 2] {
        self.between(self.samples.partition_point(|it| it.0 <= secs + TIE_SECS), secs)
    }

    /// Whether it is at `point` from `secs` on.
    pub fn rests_at(&self, point: [f32; 2], secs: f64) -> bool {
        self.last() == point && !self.moves_after(secs)
    }

    pub fn moves_after(&self, secs: f64) -> bool {
        self.samples.back().is_some_and(|last| last.0 > secs)
    }

    /// Has it be at `point` for all time.
    pub fn place(&mut self, point: [f32; 2]) {
        self.samples.clear();
        self.samples.push_back((f64::NEG_INFINITY, point));
    }

    /// Moves it to `point` between two times, in place of whatever it did from then on.
    pub fn glide(&mut self, from_secs: f64, to_secs: f64, point: [f32; 2]) {
        // A jump starts from where it was just before, even if it replaces another jump.
        let kept = self.samples.partition_point(|it| it.0 <= from_secs && it.0 < to_secs);
        let start = (from_secs, self.between(kept, from_secs));
        self.samples.truncate(kept);
        if self.samples.back() != Some(&start) {
            self.samples.push_back(start);
        }
        self.samples.push_back((to_secs, point));
    }

    pub fn forget_before(&mut self, secs: f64) {
        while self.samples.get(1).is_some_and(|next| next.0 < secs) {
            self.samples.pop_front();
        }
    }

    fn last(&self) -> [f32; 2] {
        self.samples.back().map_or([0.0; 2], |last| last.1)
    }

    /// The point at `secs`, which lies just before the sample at `next`.
    fn between(&self, next: usize, secs: f64) -> [f32; 2] {
        let Some(&(to_secs, to)) = self.samples.get(next) else { return self.last() };
        let (from_secs, from) = self.samples[next.saturating_sub(1)];
        if from == to || secs - from_secs <= TIE_SECS {
            return from;
        }
        let share = ((secs - from_secs) / (to_secs - from_secs)) as f32;
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
    }
}
