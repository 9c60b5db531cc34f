//! Where, and with what, the particles of one source are born.

use glam::Vec2;

use super::motion::EmitterMotion;
use super::probe::Subject;
use crate::effect::{Color, Track};
use crate::sim::compile::CompiledEmitter;
use crate::sim::emission::{
    Birth, Births, Cause, Clock, Input, Instant, Line, Moment, Run, Source, Span,
};
use crate::sim::kernel::Waves;
use crate::sim::random::Random;

/// One source of an emitter's particles, with all that places them.
#[derive(Clone, Copy)]
pub struct Spawner<'a> {
    pub emitter: &'a CompiledEmitter,
    pub seed: u32,
    pub waves: &'a Waves,
    pub input: &'a Input,
    pub source: Source<'a>,
    pub cause: Cause,
    /// The time after which it gives no more particles, if the host has stopped it.
    pub stop_secs: Option<f64>,
}

/// One particle's life, as its slot holds it.
pub struct Life {
    pub birth_ticks: u32,
    pub ticks: u32,
    /// How long it has waited for the release so far.
    pub waited_secs: f64,
}

impl Spawner<'_> {
    #[inline(always)]
    pub fn clock(&self) -> Clock {
        self.emitter.clock_for(self.cause)
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject { emitter: self.emitter, seed: self.seed, waves: self.waves, input: self.input }
    }

    /// The time of a frame. Particles that wait do not age with the clock, so their slots are given
    /// anew in each frame, with the ages that they have at tick 0.
    #[inline(always)]
    pub fn instant(&self, secs: f64) -> Instant {
        let now = self.clock().instant(secs);
        if self.emitter.sustain.is_some() { Instant { ticks: 0, ..now } } else { now }
    }

    /// The span in which the particles that are alive `now` were born.
    #[inline(always)]
    pub fn living_span(&self, now: Instant) -> Span {
        if self.emitter.sustain.is_none() {
            return self.until_stop(self.clock().last_lifetime(now));
        }
        let secs = now.moment.phase_secs;
        let mut span = self.clock().last_lifetime(self.clock().instant(secs));
        if self.emitter.may_be_waiting(self.input, secs) {
            span.after = Moment { cycle: 0, phase_secs: f64::NEG_INFINITY };
        }
        self.until_stop(span)
    }

    /// Whether each particle needs its own [`Self::life`], since a roll alone does not tell.
    #[inline(always)]
    pub fn has_directed_lives(&self) -> bool {
        self.emitter.sustain.is_some()
            || self.emitter.tracks.has(Track::Lifetime)
            || self.emitter.kernel.may_end_early()
    }

    #[inline]
    pub fn life(&self, key: u64, moment: Moment, now: Instant) -> Life {
        let (clock, random) = (self.clock(), Random::new(self.seed, key));
        let ticks = self.emitter.life_ticks(random, self.input, self.cause, moment);
        let Some(sustain) = self.emitter.sustain else {
            return Life { birth_ticks: clock.wrapped_ticks(moment), ticks, waited_secs: 0.0 };
        };
        let life_secs = f64::from(ticks) / clock.ticks_per_sec();
        let [age_secs, waited_secs] =
            sustain.age_and_wait(self.input, moment.phase_secs, life_secs, now.moment.phase_secs);
        let age_ticks = ((age_secs * clock.ticks_per_sec()) as u32).min(ticks);
        Life { birth_ticks: age_ticks.wrapping_neg(), ticks, waited_secs }
    }

    /// The part of `span` before the host has stopped it.
    #[inline(always)]
    pub fn until_stop(&self, span: Span) -> Span {
        match self.stop_secs.map(|secs| self.clock().moment(secs)) {
            Some(until) if until < span.until => Span { until, ..span },
            _ => span,
        }
    }

    /// If its particles are drawn in order of birth, an age that none of them dies before. Else 0.
    #[inline(always)]
    pub fn safe_age_ticks(&self) -> u32 {
        match self.source {
            _ if self.has_directed_lives() => 0,
            Source::Stream(_) | Source::ScaledStream(_) => {
                self.emitter.kernel.lifetime.shortest_ticks()
            }
            _ => 0,
        }
    }

    /// The index up to which the births of `run` are known already, though they may not be due yet.
    #[inline(always)]
    pub fn known_end(&self, run: &Run) -> u64 {
        let is_predictable = self.stop_secs.is_none() && self.input.origin.at_rest().is_some();
        match run.births {
            Births::Spaced(stream) if is_predictable => stream.indices.end,
            _ => run.indices.end,
        }
    }

    /// Where all of `run` is born, if that is one place and its particles need nothing else of their
    /// births. Otherwise each needs its own [`Self::birth`].
    #[inline(always)]
    pub fn shared_place(&self, run: &Run) -> Option<Vec2> {
        let emitter = self.emitter;
        match run.births {
            _ if !emitter.kernel.assigner.is_empty() => None,
            Births::Together(_) => Some(self.birth(run, run.indices.start).place),
            Births::Spaced(_) | Births::Scaled(_) if emitter.follows => Some(emitter.position),
            Births::Spaced(_) | Births::Scaled(_) if emitter.tracks.is_anchored() => None,
            Births::Spaced(_) | Births::Scaled(_) => {
                Some(self.input.origin.at_rest()? + emitter.path.at_rest()? + emitter.position)
            }
            Births::Lettered(_) | Births::Travelled(_) | Births::Listed(_) => None,
        }
    }

    pub fn birth(&self, run: &Run, index: u64) -> Birth {
        let Self { emitter, cause, input, .. } = *self;
        let (offset, values) = match run.births {
            Births::Listed(list) => return *list.get(index),
            Births::Together(firing) | Births::Lettered(Line { firing, .. }) => {
                (firing.offset.into(), firing.values)
            }
            Births::Spaced(_) | Births::Scaled(_) | Births::Travelled(_) => (Vec2::ZERO, 0),
        };
        let moment = run.moment(index);
        let motion = EmitterMotion::new(emitter, input, cause, moment);
        let start = if emitter.follows { Vec2::ZERO } else { motion.point() };
        Birth {
            key: run.key(index),
            ordinal: run.ordinal(index),
            moment,
            place: start + (emitter.position + offset),
            carrier_velocity: if emitter.inherits_velocity {
                motion.velocity()
            } else {
                Vec2::ZERO
            },
            share: run.share(index),
            tint: Color::WHITE,
            cause,
            values,
            collision_ticks: Birth::NO_COLLISION,
            touch_count: 0,
        }
    }
}
