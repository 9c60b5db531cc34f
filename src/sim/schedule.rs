//! Which particles are born within a window of time, in the order in which they are drawn.

use std::collections::VecDeque;
use std::ops::{ControlFlow, Range};

use super::clock::{Moment, Span};
use super::roster::Roster;
use super::track::Track;
use crate::effect::census::TIE_SECS;
use crate::effect::stream::Stream;

/// The key of the first particle that the host's moves give. Its low half, which is what is
/// hashed, is far from the keys of the stream and the bursts.
const FIRST_TRAVEL_KEY: u64 = (1 << 48) + (1 << 31);

/// A burst that a preset lists or a host fires.
#[derive(Clone, Copy, Debug)]
pub struct Shot {
    /// Rises along a [`Shots`].
    pub number: u64,
    /// The particles in the shots before it.
    pub earlier: u64,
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
    /// A particle for every `spacing_px` that the host moves the origin.
    Travel(Travel<'a>),
    /// A sub-emitter's particles.
    Brood(&'a Roster),
}

#[derive(Clone, Copy)]
pub struct Travel<'a> {
    pub origin: &'a Track,
    pub spacing_px: f64,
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
#[derive(Clone)]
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
    Travelled(Travel<'a>),
    Listed(&'a Roster),
}

impl Run<'_> {
    #[inline(always)]
    pub fn key(&self, index: u64) -> u64 {
        match self.births {
            Births::Listed(roster) => roster.get(index).key,
            _ => self.key_base.wrapping_add(2 * index),
        }
    }

    pub fn moment(&self, index: u64) -> Moment {
        let phase_secs = match self.births {
            Births::Spaced(stream) => stream.birth_secs(index),
            Births::Together(shot) => shot.time_secs,
            Births::Travelled(it) => it.origin.secs_at((index + 1) as f64 * it.spacing_px),
            Births::Listed(roster) => return roster.get(index).moment,
        };
        Moment { cycle: self.cycle, phase_secs }
    }

    /// How many particles its source has given before this one.
    pub fn ordinal(&self, index: u64) -> u64 {
        match self.births {
            Births::Spaced(stream) => index - stream.indices.start,
            Births::Together(shot) => shot.earlier + index,
            Births::Travelled(_) | Births::Listed(_) => index,
        }
    }

    /// Its place from 0 to 1 in an even spacing.
    pub fn share(&self, index: u64) -> f32 {
        /// 2^32 over the golden ratio. Its multiples stay evenly spread wherever they stop.
        const GOLDEN: u32 = 0x9E37_79B9;
        match self.births {
            Births::Together(_) => ((index as f64 + 0.5) / self.indices.end as f64) as f32,
            _ => ((index as u32).wrapping_mul(GOLDEN) >> 8) as f32 / (1 << 24) as f32,
        }
    }

    /// Its indices, in groups that are born at one moment.
    pub fn volleys(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let Range { start, end } = self.indices;
        let size = if matches!(self.births, Births::Together(_)) {
            end.saturating_sub(start).max(1)
        } else {
            1
        };
        (start..end).step_by(size as usize).map(move |first| first..first + size)
    }
}

impl<'a> Source<'a> {
    /// Visits the births in `span`, from `cursor` on, until `visit` breaks.
    pub fn walk(
        self,
        span: &Span,
        cursor: Cursor,
        mut visit: impl FnMut(Run<'a>) -> ControlFlow<()>,
    ) {
        // A roster has the births of all cycles in one row.
        let mut cycles = match self {
            Self::Brood(_) => 0..=0,
            _ => span.after.cycle.max(cursor.cycle)..=span.until.cycle,
        };
        let _ = cycles.try_for_each(|cycle| {
            let from = if cycle == cursor.cycle { cursor } else { Cursor::START };
            let phases = span.phases(cycle);
            let ([first, end], births, key_base) = match self {
                Self::Stream(stream) => {
                    (phases.map(|secs| stream.born_by(secs)), Births::Spaced(stream), 0)
                }
                Self::Travel(it) => {
                    let born_by = |secs| (it.origin.distance_px(secs) / it.spacing_px) as u64;
                    (phases.map(born_by), Births::Travelled(it), FIRST_TRAVEL_KEY)
                }
                Self::Brood(roster) => {
                    ([roster.born_by(span.after), roster.end()], Births::Listed(roster), 0)
                }
                Self::Bursts { shots, earlier_bursts, max_particles } => {
                    return shots.within(from.burst, phases).try_for_each(|shot| {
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
                    });
                }
            };
            visit(Run { cycle, burst: 0, indices: first.max(from.index)..end, births, key_base })
        });
    }

    /// Visits every birth in `span`.
    pub fn walk_all(self, span: &Span, mut visit: impl FnMut(Run<'a>)) {
        self.walk(span, Cursor::START, |run| {
            visit(run);
            ControlFlow::Continue(())
        });
    }

    /// Whether a burst has fired between the ends of two spans that is drawn before `cursor`.
    pub fn fired_behind(self, cursor: Cursor, earlier: &Span, later: &Span) -> bool {
        let Self::Bursts { shots, .. } = self else { return false };
        if !shots.is_shuffled || cursor.cycle != earlier.until.cycle {
            return false;
        }
        let phases = [earlier.until.phase_secs, later.phases(cursor.cycle)[1]];
        shots.within(0, phases).next().is_some_and(|shot| shot.number < cursor.burst)
    }
}
