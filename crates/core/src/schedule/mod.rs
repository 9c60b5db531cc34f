//! When an emitter's particles are born, and how many there can be at once.
//!
//! Validation and the simulation both count from here, so the limits hold for what is played.

pub mod directed_stream;
mod population;
pub mod rate_spans;
pub mod stream;

use super::sort;
use crate::effect::hold::Hold;
use crate::effect::time::{TIE_SECS, split_cycles};
use crate::effect::{Effect, Kind, Track, Trigger};
use directed_stream::DirectedStream;
use stream::Stream;

/// An emitter's births. In a loop, it covers one cycle. For a sub-emitter, it covers one parent
/// particle, with times on the sub-emitter's own clock.
pub struct Schedule {
    /// Its stream, if it has one.
    pub stream: Option<Stream>,
    /// It takes the place of `stream` if the births depend on what the game does.
    pub directed_stream: Option<DirectedStream>,
    /// The firings of the preset's bursts, in listed order, with each burst's repeats after it.
    pub firings: Vec<ListedFiring>,
    /// The number of firings of all non-empty listed bursts, including those that never happen.
    pub listed_count: u64,
    period_secs: Option<f64>,
}

/// One firing of a listed burst.
#[derive(Clone, Copy, Debug)]
pub struct ListedFiring {
    /// Its index among the firings of non-empty bursts.
    pub number: u64,
    /// When it fires.
    pub time_secs: f64,
    /// How many particles it gives, before any track.
    pub count: u32,
    /// The most that the track `count` can make of it.
    pub most: u32,
}

impl Schedule {
    /// That of the emitter at `index`.
    pub fn new(effect: &Effect, index: usize) -> Self {
        let emitter = &effect.emitters[index];
        let period_secs = effect.period_secs().filter(|_| emitter.parent.is_none());
        if emitter.kind != Kind::Particles {
            let (stream, directed_stream, firings) = (None, None, Vec::new());
            return Self { stream, directed_stream, firings, listed_count: 0, period_secs };
        }
        let span_secs = match effect.parent_of(index) {
            Some(_) => 0.0..effect.longest_parent_life_secs(index).unwrap_or(f64::INFINITY),
            None => {
                period_secs.map_or(f64::NEG_INFINITY..f64::INFINITY, |secs| 0.0..secs - TIE_SECS)
            }
        };
        let bursts = || emitter.bursts.iter().filter(|burst| burst.count > 0);
        let size = effect.burst_size(emitter);
        let firings = bursts()
            .flat_map(|it| effect.firings_of(it).map(move |secs| (secs, size.unwrap_or(it.count))));
        let gain = effect.highest_gain(emitter, Track::Count);
        let firings = (0..).zip(firings).map(|(number, (time_secs, count))| {
            let count = count.min(emitter.max_particles);
            let most = scaled_count(count, gain, emitter.max_particles);
            ListedFiring { number, time_secs, count, most }
        });
        let is_directed = DirectedStream::is_needed(effect, index);
        Self {
            stream: (!is_directed).then(|| Stream::new(effect, index)).flatten(),
            directed_stream: is_directed.then(|| DirectedStream::new(effect, index)).flatten(),
            firings: firings.filter(|it| span_secs.contains(&it.time_secs)).collect(),
            listed_count: bursts()
                .map(|it| u64::from(it.times) * effect.starts_of(it).count() as u64)
                .sum(),
            period_secs,
        }
    }

    /// How many particles its stream gives at most, in one pass of the clock.
    pub fn streamed(&self) -> u64 {
        self.stream.as_ref().map_or(0, |it| it.indices.end - it.indices.start)
            + self.directed_stream.as_ref().map_or(0, DirectedStream::most_births)
    }

    /// How many particles the stream and the bursts give together at most.
    pub fn total(&self) -> u64 {
        self.streamed() + self.firings.iter().map(|it| u64::from(it.most)).sum::<u64>()
    }

    /// The time of its last birth, but at least 0.
    pub fn last_birth_secs(&self) -> f64 {
        let streamed = self
            .stream
            .iter()
            .map(|it| it.last().map_or(f64::INFINITY, |last| it.birth_secs(last)));
        let streamed = streamed.chain(self.directed_stream.iter().map(DirectedStream::end_secs));
        streamed.chain(self.firings.iter().map(|it| it.time_secs)).fold(0.0, f64::max)
    }
}

/// A burst's count, times the value of the track `count`.
pub fn scaled_count(count: u32, gain: f64, max_particles: u32) -> u32 {
    // The margin rounds a half up, however the gain itself was rounded.
    ((f64::from(count) * gain + 1e-9).round() as u32).min(max_particles)
}

/// Counts an emitter's births without visiting them.
pub struct BirthCounter {
    schedule: Schedule,
    /// Each burst's time, in order, with the particles of all bursts up to and including it.
    running_totals: Vec<(f64, u64)>,
    /// For a sub-emitter: the parent's counter, and how far apart in time two parent particles can
    /// be born and still emit children at the same moment.
    parent: Option<(Box<Self>, f64)>,
    /// How many times its schedule can run on one parent particle.
    runs: u64,
    /// How long after its burst a letter can be born.
    stagger_secs: f64,
    /// The hold that repeats its bursts.
    hold: Option<Hold>,
    /// Whether a release can bring any two of its bursts together.
    awaits_release: bool,
}

impl BirthCounter {
    /// There must be no cycle of sub-emitters.
    pub fn new(effect: &Effect, index: usize) -> Self {
        let schedule = Schedule::new(effect, index);
        let mut running_totals: Vec<(f64, u64)> =
            schedule.firings.iter().map(|it| (it.time_secs, it.most.into())).collect();
        sort::stable(&mut running_totals, |a, b| a.0.total_cmp(&b.0));
        let mut total = 0;
        for (_, count) in &mut running_totals {
            total += *count;
            *count = total;
        }
        let parent = effect.parent_of(index).map(|parent| {
            let (own, parents) = (&effect.emitters[index], &effect.emitters[parent]);
            let is_any_time = own.is_on(Trigger::Touch)
                || parents.may_end_early()
                || effect.has_track(parents, Track::Lifetime);
            let starts_secs = match own.is_on(Trigger::Flight) {
                true => 0.0,
                false if is_any_time => effect.longest_lifetime_secs(parents),
                false => parents.lifetime.max - parents.lifetime.min,
            };
            (Self::new(effect, parent).into(), starts_secs + schedule.last_birth_secs())
        });
        let is_sustained = effect.emitters[index].sustain.is_some();
        let hold = effect.held().filter(|_| parent.is_none() && !is_sustained);
        Self {
            schedule,
            running_totals,
            parent,
            runs: effect.runs_on_parent(index).into(),
            stagger_secs: effect.stagger_secs(&effect.emitters[index]),
            hold,
            awaits_release: is_sustained || hold.is_some(),
        }
    }

    /// The most births in any span this long. It is exact for bursts and a steady stream, and an
    /// upper bound otherwise.
    pub fn most_births_within(&self, span_secs: f64) -> u64 {
        let own =
            self.most_own_births_within(span_secs + self.stagger_secs).saturating_mul(self.runs);
        self.parent.as_ref().map_or(own, |(parent, apart_secs)| {
            own.saturating_mul(parent.most_births_within(span_secs + apart_secs))
        })
    }

    /// Whether the stream can give more particles in a span this long than all the bursts do.
    pub fn is_mostly_stream(&self, span_secs: f64) -> bool {
        self.most_per_sec() * span_secs > self.in_bursts_by(f64::INFINITY) as f64
    }

    fn most_per_sec(&self) -> f64 {
        let Schedule { stream, directed_stream, .. } = &self.schedule;
        stream.as_ref().map_or(0.0, Stream::most_per_sec)
            + directed_stream.as_ref().map_or(0.0, DirectedStream::most_per_sec)
    }

    /// The particles of the bursts that have fired by `secs` on the clock.
    fn in_bursts_by(&self, secs: f64) -> u64 {
        let fired = self.running_totals.partition_point(|it| it.0 <= secs + TIE_SECS);
        self.running_totals[..fired].last().map_or(0, |&(_, total)| total)
    }

    fn most_own_births_within(&self, span_secs: f64) -> u64 {
        if self.awaits_release {
            let repeated = self.hold.map_or(0.0, |hold| {
                let [before, by_end] =
                    [hold.from_secs, hold.to_secs].map(|it| self.in_bursts_by(it - 2.0 * TIE_SECS));
                (by_end - before) as f64 * (span_secs / hold.length_secs()).ceil()
            });
            let streamed = (self.most_per_sec() * span_secs).ceil();
            return (self.in_bursts_by(f64::INFINITY) as f64 + repeated + streamed) as u64;
        }
        let Schedule { stream, period_secs, .. } = &self.schedule;
        let steady = stream.as_ref().filter(|it| it.steady().is_some());
        // The fullest span starts or ends on a burst, or on an end of the stream.
        let stream_ends = steady.iter().flat_map(|it| {
            [Some(it.indices.start), it.last()].into_iter().flatten().map(|i| it.birth_secs(i))
        });
        let edges = self.running_totals.iter().map(|&(time, _)| time).chain(stream_ends);
        let ends = edges.flat_map(|edge| [edge, edge + span_secs - 2.0 * TIE_SECS]);
        let births =
            ends.map(|end| self.born_by(steady, end) - self.born_by(steady, end - span_secs));
        let cycles = period_secs.map_or(1.0, |secs| (span_secs / secs).ceil());
        let streamed = self.schedule.streamed() as f64 * cycles;
        let varying = match steady {
            Some(_) => 0,
            None => (self.most_per_sec() * span_secs).ceil().min(streamed) as u64,
        };
        u64::try_from(births.max().unwrap_or(0)).unwrap_or(u64::MAX).saturating_add(varying)
    }

    /// The births up to `secs`. Only differences mean anything, since a loop has no beginning.
    fn born_by(&self, stream: Option<&Stream>, secs: f64) -> i128 {
        let in_one_cycle = |secs: f64| {
            let in_stream = stream.map_or(0, |it| it.born_by(secs) - it.indices.start);
            i128::from(self.in_bursts_by(secs)) + i128::from(in_stream)
        };
        let Some(period) = self.schedule.period_secs else { return in_one_cycle(secs) };
        let (cycle, phase_secs) = split_cycles(secs, period);
        i128::from(cycle) * in_one_cycle(period) + in_one_cycle(phase_secs)
    }
}
