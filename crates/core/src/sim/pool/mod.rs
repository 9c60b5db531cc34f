//! One emitter's living particles, in one copy of an effect.
//!
//! A pool is only a cache: emptying it changes no output.

mod candidates;
mod job;
mod motion;
mod probe;
mod slot_list;
mod spawner;
mod stats;

use fearless_simd::Level;
use glam::Vec2;

use self::slot_list::SlotList;
use crate::effect::Color;
use crate::effect::time::TIE_SECS;
use crate::sim::compile::CompiledEmitter;
use crate::sim::emission::{
    Birth, BirthLists, Cause, EmitLog, Input, RateChange, Run, Source, Span, Stay, Steps, Sustain,
    Travel,
};
use crate::sim::kernel::{FrameInput, LiveTracks, Output, Waves};
use crate::sim::random::Random;
use crate::sim::slots::Page;

pub use job::Job;
pub use motion::EmitterMotion;
pub use probe::{Probe, Subject};
pub use spawner::Spawner;
pub use stats::Stats;

/// Where an emitter's particles may come from, in draw order. A sub-emitter has its parent's list of
/// births for each [`Cause`] in place of the stream and of the host's bursts.
#[derive(Clone, Copy)]
enum SourceKind {
    Stream,
    ListedBursts,
    HostBursts,
    HostMoves,
}

const SOURCES: [SourceKind; 4] =
    [SourceKind::Stream, SourceKind::ListedBursts, SourceKind::HostBursts, SourceKind::HostMoves];

/// A sprite has the key of a burst's first particle.
const SPRITE_KEY: u64 = 1;

/// What one copy of an effect adds to a compiled emitter.
#[derive(Default)]
pub struct EmitterState {
    pub seed: u32,
    pub log: EmitLog,
    /// How the host's parameters have changed the rate of its stream.
    pub rate_changes: Steps<RateChange>,
    pub waves: Waves,
    /// The values of its tracks in the frame that was last planned.
    pub live: LiveTracks,
}

impl EmitterState {
    pub fn set_seed(&mut self, emitter: &CompiledEmitter, effect_seed: u32) {
        self.seed = effect_seed.wrapping_add(emitter.own_seed);
        if let Some(turbulence) = &emitter.turbulence {
            self.waves = Waves::new(turbulence, emitter.clock.period_secs(), self.seed);
        }
    }
}

/// All that decides an emitter's particles, except for the time.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub emitter: &'a CompiledEmitter,
    pub state: &'a EmitterState,
    pub input: &'a Input,
    /// A sub-emitter's recent births.
    pub births: Option<&'a BirthLists>,
}

impl<'a> Context<'a> {
    #[inline(always)]
    fn spawner(self, kind: SourceKind) -> Option<Spawner<'a>> {
        use SourceKind::*;
        let Self { emitter, state, input, births } = self;
        let CompiledEmitter { burst_count: earlier_bursts, max_particles, spacing_px, .. } =
            *emitter;
        let cause = if matches!(kind, Stream | ListedBursts) { Cause::Preset } else { Cause::Host };
        let (source, stop_secs) = match kind {
            Stream | HostBursts if emitter.parent.is_some() => {
                let list = Some(&births?[cause as usize]).filter(|it| !it.is_empty())?;
                (Source::Children(list), None)
            }
            _ if emitter.parent.is_some() => return None,
            Stream => (emitter.stream_source(input, &state.rate_changes)?, input.stop_secs),
            ListedBursts => {
                (emitter.burst_source(input)?, input.last_burst_secs.or(input.stop_secs))
            }
            HostBursts if !state.log.firings.is_empty() => (
                emitter.letter_source(&state.log.firings, input, cause).unwrap_or(Source::Bursts {
                    firings: &state.log.firings,
                    earlier_bursts,
                    max_particles,
                }),
                None,
            ),
            HostMoves if spacing_px > 0.0 => {
                (Source::Travel(Travel { origin: &input.origin, spacing_px }), input.stop_secs)
            }
            _ => return None,
        };
        let (seed, waves) = (state.seed, &state.waves);
        Some(Spawner { emitter, seed, waves, input, source, cause, stop_secs })
    }

    pub fn subject(self) -> Subject<'a> {
        let Self { emitter, state, input, .. } = self;
        Subject { emitter, seed: state.seed, waves: &state.waves, input }
    }

    /// The age at which a particle from a list of births ends.
    pub fn end_secs(self, birth: &Birth) -> f64 {
        let collision_secs = f64::from(birth.collision_ticks) / self.emitter.clock.ticks_per_sec();
        self.life_secs(birth).min(collision_secs)
    }

    /// A particle's lifetime, even if a collision ends it sooner.
    pub fn life_secs(self, birth: &Birth) -> f64 {
        let random = Random::new(self.state.seed, birth.key);
        let ticks = self.emitter.life_ticks(random, self.input, birth.cause, birth.moment);
        f64::from(ticks) / self.emitter.clock.ticks_per_sec()
    }

    /// How long a particle has waited for the release when it reaches `age_secs`.
    pub fn wait_before(self, birth: &Birth, life_secs: f64, age_secs: f64) -> f64 {
        let born_secs = birth.moment.phase_secs;
        let wait = |it: Sustain| it.wait_before(self.input, born_secs, life_secs, age_secs);
        self.emitter.sustain.map_or(0.0, wait)
    }

    pub fn spawners(self) -> impl Iterator<Item = Spawner<'a>> {
        SOURCES.into_iter().filter_map(move |kind| self.spawner(kind))
    }

    /// A sprite's birth, its age and the time that it has waited, if it is on the stage at `secs`.
    fn sprite(self, stay: &Stay, secs: f64) -> Option<(Birth, f64, f64)> {
        let Self { emitter, input, .. } = self;
        let [share, turning_secs] = stay.at(&emitter.tracks, input, secs)?;
        let (cause, moment) = (Cause::Host, emitter.clock_for(Cause::Host).moment(secs));
        let birth = Birth {
            key: SPRITE_KEY,
            ordinal: 0,
            moment,
            place: emitter.position + EmitterMotion::new(emitter, input, cause, moment).point(),
            carrier_velocity: Vec2::ZERO,
            share: 0.5,
            tint: Color::WHITE,
            cause,
            values: 0,
            collision_ticks: Birth::NO_COLLISION,
            touch_count: 0,
        };
        let age_secs = share * self.life_secs(&birth);
        Some((birth, age_secs, turning_secs - age_secs))
    }

    /// The time of the last birth between two times, or else the first of those.
    pub fn last_letter_secs(self, times_secs: [f64; 2]) -> f64 {
        let mut last_secs = times_secs[0];
        for spawner in self.spawners().filter(|_| times_secs[0].is_finite()) {
            let [after, until] = times_secs.map(|secs| spawner.clock().moment(secs));
            spawner.source.walk_all(&spawner.until_stop(Span { after, until }.widened()), |run| {
                let last =
                    run.indices.clone().next_back().map(|it| spawner.clock().secs(run.moment(it)));
                last_secs = last.map_or(last_secs, |secs| secs.max(last_secs));
            });
        }
        last_secs
    }

    /// Whether a particle is born at the very time `secs`.
    pub fn has_birth_at(self, secs: f64) -> bool {
        self.spawners().any(|spawner| {
            let until = spawner.clock().moment(secs);
            let span = Span { after: until.nudged(-4.0 * TIE_SECS), until };
            spawner.source.first_birth(&span).is_some()
        })
    }
}

#[derive(Default)]
pub struct Pool {
    /// Bit n is set if the nth list is in use. Most emitters use one, and the others stay out of the cache.
    in_use: u8,
    /// One for each source.
    lists: [SlotList; SOURCES.len()],
}

impl Pool {
    /// Forgets every particle, and keeps the memory.
    pub fn clear(&mut self) {
        self.lists_mut().for_each(SlotList::clear);
        self.in_use = 0;
    }

    /// Forgets the particles that were prepared ahead of their births.
    pub fn drop_unborn(&mut self) {
        self.lists_mut().for_each(SlotList::drop_unborn);
    }

    pub fn free_spare_pages(&mut self) {
        self.lists.iter_mut().for_each(SlotList::free_spare_pages);
    }

    /// All its pages, whether in use or spare.
    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.lists.iter().flat_map(SlotList::all_pages)
    }

    /// Decides which particles are drawn at `secs`, in at most `room` quads, and adds them to `stats`.
    /// Every one of its [jobs](Self::for_each_job) has to be done before the next plan.
    #[inline]
    pub fn plan(
        &mut self,
        level: Level,
        context: Context,
        secs: f64,
        room: usize,
        stats: &mut Stats,
    ) {
        let (emitter, quads_each) = (context.emitter, context.emitter.kernel.quads_each());
        let room = if quads_each > 1 { room / quads_each } else { room };
        let mut room = room.min(emitter.max_particles as usize);
        for (nth, list) in self.lists.iter_mut().enumerate() {
            let bit = 1 << nth;
            if let Some(spawner) = context.spawner(SOURCES[nth]) {
                self.in_use |= bit;
                let drawn = list.plan(level, &spawner, secs, room, stats);
                room -= drawn;
                stats.live += drawn;
                stats.quads += drawn * quads_each;
            } else if self.in_use & bit != 0 {
                self.in_use &= !bit;
                list.clear();
            }
        }
    }

    /// Takes the place of [`Self::plan`] for a sprite, or for a widget's stand-in.
    #[inline(never)]
    pub fn plan_sprite(&mut self, context: Context, stay: &Stay, secs: f64, stats: &mut Stats) {
        let Some(sprite) = context.sprite(stay, secs) else { return self.clear() };
        self.in_use = 1;
        self.lists[0].hold_one(context.subject(), sprite);
        (stats.live, stats.quads) = (stats.live + 1, stats.quads + 1);
    }

    /// Visits the work that the plan has left, in draw order.
    #[inline(always)]
    pub fn for_each_job<'a>(
        &'a mut self,
        context: Context<'a>,
        secs: f64,
        output: Output<'a>,
        visit: &mut impl FnMut(Job<'a>),
    ) {
        let Context { emitter, state, input, .. } = context;
        let mut follow_offset = Vec2::ZERO;
        if emitter.follows {
            let now = emitter.clock_for(Cause::Host).moment(secs);
            follow_offset = EmitterMotion::new(emitter, input, Cause::Host, now).point();
        }
        for list in self.lists_mut() {
            let (target, waves, live) = (&input.target, &state.waves, &state.live);
            let now_ticks = list.now_ticks();
            let frame = FrameInput { secs, now_ticks, follow_offset, target, waves, live };
            for (page, count, next_page) in list.drawn_pages() {
                // Called through the reference, it would not be inlined, and copying the job would
                // stall on the stores that have just made it.
                (*visit)(Job { kernel: &emitter.kernel, page, count, next_page, frame, output });
            }
        }
    }

    /// Appends the key of each quad that the last plan drew. Slots do not store them.
    pub fn keys(&self, level: Level, context: Context, secs: f64, keys: &mut Vec<u64>) {
        if context.emitter.stay.is_some() {
            return keys.extend((self.drawn() > 0).then_some(SPRITE_KEY));
        }
        let (quads_each, mut particles) = (context.emitter.kernel.quads_each(), Vec::new());
        self.list(level, context, secs, &mut particles, |_, run, index| run.key(index));
        keys.extend(particles.iter().flat_map(|it| std::iter::repeat_n(it.0, quads_each)));
    }

    /// Fills `births` with that of each particle that the last plan drew, beside its age.
    pub fn births(
        &self,
        level: Level,
        context: Context,
        secs: f64,
        births: &mut Vec<(Birth, f32)>,
    ) {
        births.clear();
        match &context.emitter.stay {
            Some(stay) => births.extend(context.sprite(stay, secs).map(|it| (it.0, 0.0))),
            None => self.list(level, context, secs, births, |spawner, run, index| {
                spawner.birth(run, index)
            }),
        }
    }

    /// Fills an empty list with something of each particle and with its age, in draw order.
    fn list<T>(
        &self,
        level: Level,
        context: Context,
        secs: f64,
        particles: &mut Vec<(T, f32)>,
        of: fn(&Spawner, &Run, u64) -> T,
    ) {
        for (nth, list) in self.lists.iter().enumerate() {
            let Some(spawner) = &context.spawner(SOURCES[nth]) else { continue };
            candidates::visit_live(
                level,
                spawner,
                secs,
                list.drawn(),
                &mut |run, index, age_secs| {
                    particles.push((of(spawner, run, index), age_secs));
                },
            );
        }
        if let Some(arrangement) = &context.emitter.kernel.arrangement {
            arrangement.order(particles, |it| it.1);
        }
    }

    /// How many particles the last plan drew.
    pub fn drawn(&self) -> usize {
        self.lists.iter().map(SlotList::drawn).sum()
    }

    #[inline(always)]
    fn lists_mut(&mut self) -> impl Iterator<Item = &mut SlotList> {
        let in_use = self.in_use;
        (0..).zip(&mut self.lists).filter(move |(nth, _)| in_use >> nth & 1 == 1).map(|it| it.1)
    }
}
