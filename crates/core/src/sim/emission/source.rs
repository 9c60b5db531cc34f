//! Which particles are born within a window of time, in the order in which they are drawn.

use std::ops::{ControlFlow, Range};

use super::birth::Cause;
use super::birth_list::BirthList;
use super::bursts::{Firing, Firings};
use super::clock::{Moment, Span};
use super::directed_bursts::DirectedBursts;
use super::letters::{Letters, Line};
use super::route::Route;
use super::scaled_stream::ScaledStream;
use crate::schedule::stream::Stream;

/// The key of the first particle that the host's moves give. Its low half, which is what is
/// hashed, is far from the keys of the stream and the bursts.
const FIRST_TRAVEL_KEY: u64 = (1 << 48) + (1 << 31);

/// One of the places that an emitter's particles come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Stream(&'a Stream),
    Bursts {
        firings: &'a Firings,
        /// The bursts that are counted before these, for their keys.
        earlier_bursts: u64,
        max_particles: u32,
    },
    ScaledStream(ScaledStream<'a>),
    DirectedBursts(DirectedBursts<'a>),
    /// A walk over these starts from the beginning, whatever its cursor.
    Letters(Letters<'a>),
    /// A particle for every `spacing_px` that the host moves the origin.
    Travel(Travel<'a>),
    /// A sub-emitter's particles.
    Children(&'a BirthList),
}

/// Births by distance.
#[derive(Clone, Copy)]
pub struct Travel<'a> {
    pub origin: &'a Route,
    pub spacing_px: f64,
}

/// A particle's place in the draw order of its [`Source`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub cycle: i64,
    /// The firing's place in the draw order, which is its [`Firing::number`] unless a hold repeats
    /// it. It is 0 in a stream.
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

/// How the births of a [`Run`] are timed.
#[derive(Clone, Copy)]
pub enum Births<'a> {
    Spaced(&'a Stream),
    Scaled(&'a ScaledStream<'a>),
    Together(&'a Firing),
    Lettered(&'a Line),
    Travelled(Travel<'a>),
    Listed(&'a BirthList),
}

impl Run<'_> {
    #[inline(always)]
    pub fn key(&self, index: u64) -> u64 {
        match self.births {
            Births::Listed(list) => list.get(index).key,
            _ => self.key_base.wrapping_add(2 * index),
        }
    }

    #[inline]
    pub fn moment(&self, index: u64) -> Moment {
        let phase_secs = match self.births {
            Births::Spaced(stream) => stream.birth_secs(index),
            Births::Scaled(stream) => stream.birth_secs(self.cycle, index),
            Births::Together(firing) => firing.time_secs,
            Births::Travelled(it) => it.origin.secs_at((index + 1) as f64 * it.spacing_px),
            Births::Lettered(line) => return line.moment(index),
            Births::Listed(list) => return list.get(index).moment,
        };
        Moment { cycle: self.cycle, phase_secs }
    }

    /// How many particles its source has given before this one.
    #[inline]
    pub fn ordinal(&self, index: u64) -> u64 {
        match self.births {
            Births::Spaced(stream) => index - stream.indices.start,
            Births::Together(firing) | Births::Lettered(Line { firing, .. }) => {
                firing.earlier + index
            }
            Births::Scaled(_) | Births::Travelled(_) | Births::Listed(_) => index,
        }
    }

    /// Its place from 0 to 1 in an even spacing.
    #[inline]
    pub fn share(&self, index: u64) -> f32 {
        /// 2^32 over the golden ratio. Its multiples stay evenly spread wherever they stop.
        const GOLDEN: u32 = 0x9E37_79B9;
        match self.births {
            Births::Together(_) => ((index as f64 + 0.5) / self.indices.end as f64) as f32,
            Births::Lettered(line) => ((index as f64 + 0.5) / f64::from(line.firing.count)) as f32,
            _ => ((index as u32).wrapping_mul(GOLDEN) >> 8) as f32 / (1 << 24) as f32,
        }
    }

    /// Its indices, in groups that are born at one moment.
    pub fn simultaneous(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let Range { start, end } = self.indices;
        let size = if matches!(self.births, Births::Together(_)) {
            end.saturating_sub(start).max(1)
        } else {
            1
        };
        (start..end).step_by(size as usize).map(move |first| first..first + size)
    }
}

impl<'a> Run<'a> {
    /// The particles of a firing, from `cursor` on. For their keys, `earlier_bursts` are counted before it.
    #[inline(always)]
    fn of_firing(
        firing: &'a Firing,
        Cursor { cycle, burst, .. }: Cursor,
        cursor: Cursor,
        earlier_bursts: u64,
        max_particles: u32,
    ) -> Self {
        let first = if burst == cursor.burst { cursor.index } else { 0 };
        let before = (earlier_bursts + firing.number).wrapping_mul(max_particles.into());
        Run {
            cycle,
            burst,
            indices: first..firing.count.min(max_particles).into(),
            births: Births::Together(firing),
            key_base: before.wrapping_mul(2) + 1,
        }
    }
}

impl Source<'_> {
    /// Visits the births in `span`, from `cursor` on, until `visit` breaks.
    pub fn walk(&self, span: &Span, cursor: Cursor, mut visit: impl FnMut(Run) -> ControlFlow<()>) {
        // A list has the births of all cycles in one row.
        let mut cycles = match self {
            // Letters may be born in a later cycle than their burst, so they find their own.
            Self::Children(_) | Self::Letters(_) => 0..=0,
            _ => span.after.cycle.max(cursor.cycle)..=span.until.cycle,
        };
        let _ = cycles.try_for_each(|cycle| {
            let from = if cycle == cursor.cycle { cursor } else { Cursor::START };
            let phases = span.phases(cycle);
            let ([first, end], births, key_base) = match *self {
                Self::Stream(stream) => {
                    (phases.map(|secs| stream.born_by(secs)), Births::Spaced(stream), 0)
                }
                Self::ScaledStream(ref stream) => {
                    let born_by = |phase_secs| stream.born_by(Moment { cycle, phase_secs });
                    (phases.map(born_by), Births::Scaled(stream), 0)
                }
                Self::Travel(it) => {
                    let born_by = |secs| (it.origin.distance_px(secs) / it.spacing_px) as u64;
                    (phases.map(born_by), Births::Travelled(it), FIRST_TRAVEL_KEY)
                }
                Self::Children(list) => {
                    ([list.born_by(span.after), list.end()], Births::Listed(list), 0)
                }
                Self::Bursts { firings, earlier_bursts, max_particles } => {
                    return firings.within(from.burst, phases).try_for_each(|firing| {
                        let place = Cursor { cycle, burst: firing.number, index: 0 };
                        visit(Run::of_firing(firing, place, from, earlier_bursts, max_particles))
                    });
                }
                Self::DirectedBursts(ref bursts) => {
                    return bursts.walk(cycle, phases, from.burst, |burst, firing| {
                        let place = Cursor { cycle, burst, index: 0 };
                        visit(Run::of_firing(firing, place, from, 0, bursts.max_particles))
                    });
                }
                Self::Letters(ref letters) => {
                    let (bursts, is_listed) = (letters.bursts, letters.cause == Cause::Preset);
                    let earlier = if is_listed { 0 } else { bursts.listed_count };
                    letters.walk(span, &mut |line, indices| {
                        let place = Cursor { cycle: line.start.cycle, burst: line.place, index: 0 };
                        let run = Run::of_firing(
                            &line.firing,
                            place,
                            place,
                            earlier,
                            bursts.max_particles,
                        );
                        visit(Run { indices, births: Births::Lettered(line), ..run })
                    });
                    return ControlFlow::Break(());
                }
            };
            visit(Run { cycle, burst: 0, indices: first.max(from.index)..end, births, key_base })
        });
    }

    /// Visits every birth in `span`.
    pub fn walk_all(&self, span: &Span, mut visit: impl FnMut(Run)) {
        self.walk(span, Cursor::START, |run| {
            visit(run);
            ControlFlow::Continue(())
        });
    }

    /// Whether `cursor` is known to be past every birth up to `until`, which spares a walk.
    #[inline(always)]
    pub fn is_exhausted(&self, cursor: Cursor, until: Moment) -> bool {
        cursor.cycle == until.cycle
            && match self {
                Self::Stream(stream) => cursor.index >= stream.indices.end,
                Self::Bursts { firings, .. } => firings.last().is_some_and(|last| {
                    (cursor.burst, cursor.index) == (last.number, last.count.into())
                }),
                _ => false,
            }
    }

    /// Whether a burst has fired between two moments that is drawn before `cursor`.
    #[inline(always)]
    pub fn fired_behind(&self, cursor: Cursor, between: Span) -> bool {
        let (Self::Bursts { firings, .. } | Self::DirectedBursts(DirectedBursts { firings, .. })) =
            self
        else {
            return false;
        };
        firings.is_out_of_order()
            && self
                .first_birth(&between)
                .is_some_and(|it| (it.cycle, it.burst) < (cursor.cycle, cursor.burst))
    }

    /// Of the births in `span`, the one that is drawn first.
    #[inline(never)]
    pub fn first_birth(&self, span: &Span) -> Option<Cursor> {
        let mut first = None;
        self.walk(span, Cursor::START, |Run { cycle, burst, indices, .. }| {
            first = (!indices.is_empty()).then_some(Cursor { cycle, burst, index: indices.start });
            if first.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        first
    }
}
