//! Which particles are born within a window of time, in the order in which they are drawn.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};

use super::clock::Window;
use crate::effect::census::{Stream, TIE_SECS};

/// A burst that a preset lists or a host fires.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// Rises along a [`Shots`].
    pub number: u64,
    pub time_secs: f64,
    pub count: u32,
    /// Added to the place of its particles' birth.
    pub offset: [f32; 2],
}

/// Bursts in the order in which they are drawn, which need not be that of time.
#[derive(Clone, Debug, Default)]
pub struct Shots {
    shots: VecDeque<Shot>,
    is_shuffled: bool,
}

impl Shots {
    pub fn push(&mut self, shot: Shot) {
        self.is_shuffled |= self.shots.back().is_some_and(|last| last.time_secs > shot.time_secs);
        self.shots.push_back(shot);
    }

    pub fn forget_before(&mut self, secs: f64) {
        while self.shots.pop_front_if(|shot| shot.time_secs < secs).is_some() {}
        self.is_shuffled &= !self.shots.is_empty();
    }

    pub fn is_empty(&self) -> bool {
        self.shots.is_empty()
    }

    /// Those from `number` on that fire after the first time, up to the second.
    fn within(&self, number: u64, times: [f64; 2]) -> impl Iterator<Item = &Shot> {
        let [after, until] = times.map(|secs| secs + TIE_SECS);
        let mut range = self.shots.partition_point(|shot| shot.number < number)..self.shots.len();
        if !self.is_shuffled {
            range.start = range.start.max(self.shots.partition_point(|it| it.time_secs <= after));
            range.end = range.start.max(self.shots.partition_point(|it| it.time_secs <= until));
        }
        self.shots.range(range).filter(move |it| after < it.time_secs && it.time_secs <= until)
    }
}

impl FromIterator<Shot> for Shots {
    fn from_iter<I: IntoIterator<Item = Shot>>(shots: I) -> Self {
        let mut all = Self::default();
        shots.into_iter().for_each(|shot| all.push(shot));
        all
    }
}

/// One of the places that an emitter's particles come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Stream(&'a Stream),
    Bursts {
        shots: &'a Shots,
        /// The bursts that are counted before these, for their keys.
        earlier_bursts: u64,
        max_particles: u32,
    },
}

/// A particle's place in the draw order of its [`Source`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub cycle: i64,
    /// The [`Shot::number`], or 0 in a stream.
    pub burst: u64,
    pub index: u64,
}

impl Cursor {
    pub const START: Self = Self { cycle: i64::MIN, burst: 0, index: 0 };
}

/// Particles that follow each other within one cycle of a stream, or within one burst.
pub struct Run<'a> {
    pub cycle: i64,
    pub burst: u64,
    pub indices: Range<u64>,
    pub births: Births<'a>,
    /// The key that index 0 would have.
    key_base: u64,
}

#[derive(Clone, Copy)]
pub enum Births<'a> {
    Spaced(&'a Stream),
    Together(&'a Shot),
}

impl Run<'_> {
    pub fn key(&self, index: u64) -> u64 {
        self.key_base.wrapping_add(2 * index)
    }
}

impl<'a> Source<'a> {
    /// Visits the births in `window`, from `cursor` on, until `visit` breaks.
    pub fn walk(
        self,
        window: &Window,
        cursor: Cursor,
        mut visit: impl FnMut(Run<'a>) -> ControlFlow<()>,
    ) {
        let mut cycles = window.oldest.cycle.max(cursor.cycle)..=window.now.cycle;
        let _ = cycles.try_for_each(|cycle| {
            let from = if cycle == cursor.cycle { cursor } else { Cursor::START };
            let phases = window.phases(cycle);
            match self {
                Self::Stream(stream) => {
                    let [first, end] = phases.map(|secs| stream.born_by(secs));
                    let indices = first.max(from.index)..end;
                    visit(Run {
                        cycle,
                        burst: 0,
                        indices,
                        births: Births::Spaced(stream),
                        key_base: 0,
                    })
                }
                Self::Bursts { shots, earlier_bursts, max_particles } => {
                    shots.within(from.burst, phases).try_for_each(|shot| {
                        let first = if shot.number == from.burst { from.index } else { 0 };
                        let before =
                            (earlier_bursts + shot.number).wrapping_mul(max_particles.into());
                        visit(Run {
                            cycle,
                            burst: shot.number,
                            indices: first..shot.count.min(max_particles).into(),
                            births: Births::Together(shot),
                            key_base: before.wrapping_mul(2) + 1,
                        })
                    })
                }
            }
        });
    }

    /// Whether a burst has fired between two windows that is drawn before `cursor`.
    pub fn fired_behind(self, cursor: Cursor, earlier: &Window, later: &Window) -> bool {
        let Self::Bursts { shots, .. } = self else { return false };
        if !shots.is_shuffled || cursor.cycle != earlier.now.cycle {
            return false;
        }
        let phases = [earlier.now.phase_secs, later.phases(cursor.cycle)[1]];
        shots.within(0, phases).next().is_some_and(|shot| shot.number < cursor.burst)
    }
}
