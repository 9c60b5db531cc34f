//! One emitter in the form that plays: when its particles are born, and the kernel that draws them.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::content_look::ContentLook;
use crate::effect::time::TIE_SECS;
use crate::effect::{Effect, Fill, Kind, PictureMeasures, Track, Trigger, Turbulence};
use crate::schedule::directed_stream::DirectedStream;
use crate::schedule::stream::Stream;
use crate::schedule::{ListedFiring, Schedule};
use crate::sim::emission::{
    Cause, Clock, CountGain, DirectedBursts, Firing, Firings, HeldBursts, Input, Label,
    LetterBursts, Letters, Moment, Pieces, RateChange, Reading, Route, ScaledStream, Source, Stay,
    Steps, Sustain, Tracks,
};
use crate::sim::kernel::Kernel;
use crate::sim::random::Random;
use crate::sprite::drawn_size::Slices;

/// All that a frame needs to know of one emitter.
#[derive(Debug)]
pub struct CompiledEmitter {
    /// It is added to the seed of each copy of the effect.
    pub own_seed: u32,
    /// When its particles are born and die, cycle by cycle.
    pub clock: Clock,
    /// The stages that turn its slots into quads.
    pub kernel: Kernel,
    pub(crate) is_enabled: bool,
    /// Whether its births matter: it is enabled, or one of its descendants is.
    pub is_active: bool,
    pub(crate) max_particles: u32,

    /// For a sprite or a widget, which has no births.
    pub stay: Option<Stay>,
    /// Its name, if it is a widget that is enabled.
    pub(crate) widget_name: Option<Arc<str>>,
    pub(crate) fill: Fill,
    pub(crate) slices: Option<Slices>,
    /// For tiles, a label or a parameter's picture.
    pub(crate) pieces: Option<(Arc<Pieces>, ContentLook)>,
    pub(crate) letters: Option<Box<LetterBursts>>,

    /// For a sub-emitter, the stream and the bursts are those on each parent particle.
    pub stream: Option<Stream>,
    /// It takes the place of `stream` if the births depend on what the game does. With it goes what
    /// the defaults of the parameters multiply its rate by.
    pub directed_stream: Option<(DirectedStream, f64)>,
    /// The firings of its listed bursts.
    pub bursts: Firings,
    /// Those of them that a hold repeats.
    pub held_bursts: Option<HeldBursts>,
    pub(crate) sustain: Option<Sustain>,
    pub(crate) tracks: Tracks,
    /// The firings of listed bursts that are not empty. A host's bursts are numbered on from here.
    pub burst_count: u64,
    /// How far the host has to move the origin for each particle, or zero.
    pub spacing_px: f64,
    /// It is `None` unless this is a sub-emitter.
    pub parent: Option<ParentLink>,
    /// The time of the last birth from its stream and its bursts. It is infinite if they never end.
    pub last_birth_secs: Option<f64>,
    /// How long after its birth a particle, or a descendant of it, may be alive.
    pub reach_secs: f64,

    pub(crate) position: Vec2,
    /// For a sub-emitter, that of its first ancestor.
    pub path: Route,
    pub(crate) follows: bool,
    pub(crate) inherits_velocity: bool,
    pub(crate) turbulence: Option<Turbulence>,
    /// With a target: the age at which a particle that lives that long arrives.
    pub flight_secs: Option<f64>,
}

/// How a sub-emitter sits on its parent.
#[derive(Clone, Copy, Debug)]
pub struct ParentLink {
    /// The parent's index in the effect.
    pub emitter: usize,
    /// What starts a run of the sub-emitter.
    pub on: Trigger,
    /// Whether a child takes its parent's colour.
    pub inherits_color: bool,
    /// How many children one run of the sub-emitter gives.
    pub per_run: u64,
    /// How many of those its stream gives.
    pub streamed: u64,
    /// How many children one parent particle has in all.
    pub total: u64,
}

impl CompiledEmitter {
    /// Compiles the emitter at `index` of a [played](Effect::played) effect that has no errors.
    pub fn new(effect: &Effect, measures: &PictureMeasures, index: usize) -> Self {
        let (emitter, schedule) = (&effect.emitters[index], Schedule::new(effect, index));
        let clock = Clock::new(effect.longest_lifetime_secs(emitter), effect.period_secs());
        let bursts = schedule.firings.iter().scan(0, |total, it| {
            // A child's key is made from its place, so each firing leaves room for the most it can give.
            let room = if emitter.parent.is_some() { it.most } else { it.count };
            let earlier = std::mem::replace(total, *total + u64::from(room));
            let (number, time_secs, count) = (it.number, it.time_secs, it.count);
            Some(Firing { number, earlier, time_secs, count, offset: [0.0; 2], values: 0 })
        });
        let mut path = Route::default();
        for (secs, point) in effect.emitters[effect.root_of(index)].path.knots(effect.duration) {
            path.push(secs, DVec2::from(point).as_vec2());
        }
        let link = emitter.parent.as_ref().zip(effect.parent_of(index));
        let parent = link.map(|(link, parent)| ParentLink {
            emitter: parent,
            on: link.on,
            inherits_color: emitter.inherits_color(),
            streamed: schedule.streamed(),
            per_run: schedule.total(),
            total: schedule.total().saturating_mul(effect.runs_on_parent(index).into()),
        });
        let held_bursts = effect.held().filter(|_| parent.is_none()).map(|hold| {
            let is_in_hold = |it: &ListedFiring| {
                (hold.from_secs..hold.to_secs).contains(&(it.time_secs + TIE_SECS))
            };
            let repeats = emitter.sustain.is_none() && schedule.firings.iter().any(is_in_hold);
            HeldBursts { hold, repeats }
        });
        let tracks = Tracks::new(effect, emitter, clock);
        let default_gain = tracks.at_secs(&Input::default(), 0.0).bound_gain(Track::Rate);
        let pieces = Pieces::new(effect, emitter, measures).map(Arc::new);
        let letters = pieces.as_ref().and_then(|pieces| {
            Some(Box::new(LetterBursts {
                label: pieces.label()?.clone(),
                gap_secs: emitter.letter_gap_secs()?,
                stagger_secs: effect.stagger_secs(emitter),
                clock,
                held: held_bursts,
                max_particles: emitter.max_particles,
                listed_count: schedule.listed_count,
            }))
        });
        Self {
            own_seed: emitter.seed,
            clock,
            kernel: Kernel::new(effect, index, (measures, pieces.clone()), &clock, &tracks),
            is_enabled: emitter.enabled,
            is_active: is_active(effect, index),
            max_particles: emitter.max_particles,

            stay: Stay::new(effect, emitter),
            widget_name: (emitter.kind == Kind::Widget && emitter.enabled)
                .then(|| emitter.name.as_str().into()),
            fill: emitter.fill,
            slices: Slices::of(emitter, measures),
            pieces: pieces.map(|it| (it, ContentLook::new(effect, emitter, measures))),
            letters,

            bursts: bursts.collect(),
            held_bursts,
            sustain: emitter.waiting_share().map(|share| Sustain { share }),
            tracks,
            burst_count: schedule.listed_count,
            spacing_px: emitter.spacing,
            parent,
            last_birth_secs: (schedule.total() > 0).then(|| schedule.last_birth_secs()),
            reach_secs: effect.reach_secs(index),
            stream: schedule.stream,
            directed_stream: schedule.directed_stream.map(|stream| {
                let gain = stream.fitted(default_gain.min(stream.highest_gain));
                (stream, gain)
            }),

            position: DVec2::from(emitter.position).as_vec2(),
            path,
            follows: emitter.follow,
            inherits_velocity: emitter.inherits_velocity(),
            turbulence: emitter.turbulence.clone(),
            flight_secs: emitter.target.as_ref().map(|it| it.flight.unwrap_or(f64::MAX)),
        }
    }

    /// Its label, if its sprite is one.
    pub(crate) fn label(&self) -> Option<&Label> {
        self.pieces.as_ref()?.0.label().map(|it| &**it)
    }

    /// How many particles a burst of `count` gives. Tiles and letters decide that themselves.
    pub(crate) fn burst_size(&self, count: u32) -> u32 {
        self.pieces.as_ref().and_then(|it| it.0.burst_size).unwrap_or(count)
    }

    /// Whether a particle keeps anything of what the parameter at this index was at its birth.
    pub(crate) fn reads_at_birth(&self, parameter: usize) -> bool {
        self.tracks.reads_at_birth(parameter)
            || self.label().is_some_and(|it| it.shows_number(parameter))
    }

    /// Some of its firings as bursts of letters, if it has those.
    #[inline(always)]
    pub(crate) fn letter_source<'a>(
        &'a self,
        firings: &'a Firings,
        input: &'a Input,
        cause: Cause,
    ) -> Option<Source<'a>> {
        let bursts = self.letters.as_deref()?;
        Some(Source::Letters(Letters { bursts, firings, tracks: &self.tracks, input, cause }))
    }

    /// Whether it has a `clip`, the track `fill` or a `slice`.
    pub fn is_cut(&self) -> bool {
        !self.tracks.clips().is_empty() || self.tracks.has(Track::Fill) || self.slices.is_some()
    }

    #[inline(always)]
    pub(crate) fn clock_for(&self, cause: Cause) -> Clock {
        if cause == Cause::Preset { self.clock } else { self.clock.without_loop() }
    }

    /// Its stream, if it is not a sub-emitter.
    #[inline(always)]
    pub fn stream_source<'a>(
        &'a self,
        input: &Input,
        rate_changes: &'a Steps<RateChange>,
    ) -> Option<Source<'a>> {
        match &self.stream {
            Some(stream) => Some(Source::Stream(stream)),
            None => self.scaled_stream(input, rate_changes).map(Source::ScaledStream),
        }
    }

    #[inline(always)]
    pub(crate) fn scaled_stream<'a>(
        &'a self,
        input: &Input,
        rate_changes: &'a Steps<RateChange>,
    ) -> Option<ScaledStream<'a>> {
        let (stream, first_gain) = self.directed_stream.as_ref()?;
        let (changes, release_secs) = (Some(rate_changes), input.release_secs());
        Some(ScaledStream { stream, first_gain: *first_gain, changes, release_secs })
    }

    /// Its listed bursts, if it is not a sub-emitter.
    #[inline(always)]
    pub fn burst_source<'a>(&'a self, input: &'a Input) -> Option<Source<'a>> {
        let (firings, max_particles) = (&self.bursts, self.max_particles);
        if firings.is_empty() {
            return None;
        }
        if self.letters.is_some() {
            return self.letter_source(firings, input, Cause::Preset);
        }
        if self.held_bursts.is_none() && !self.tracks.has(Track::Count) {
            return Some(Source::Bursts { firings, earlier_bursts: 0, max_particles });
        }
        let gain = CountGain::AtEachFiring(&self.tracks, input);
        let held = self.held_bursts.as_ref().map(|held| (held, input.release_secs()));
        Some(Source::DirectedBursts(DirectedBursts { firings, max_particles, gain, held }))
    }

    /// A sub-emitter's stream and bursts on one parent. It reads the tracks `rate` and `count` once, as
    /// its own clock starts.
    #[inline]
    pub fn sources_on_parent<'a>(
        &self,
        start: impl Fn() -> Reading<'a>,
    ) -> [Option<Source<'_>>; 2] {
        let scaled = self.directed_stream.as_ref().map(|(stream, _)| ScaledStream {
            stream,
            first_gain: start().get(Track::Rate),
            changes: None,
            release_secs: f64::INFINITY,
        });
        let (firings, max_particles) = (&self.bursts, self.max_particles);
        let bursts = (!firings.is_empty()).then(|| match self.tracks.has(Track::Count) {
            false => Source::Bursts { firings, earlier_bursts: 0, max_particles },
            true => {
                let gain = CountGain::Fixed(start().get(Track::Count));
                Source::DirectedBursts(DirectedBursts { firings, max_particles, gain, held: None })
            }
        });
        [self.stream.as_ref().map(Source::Stream).or(scaled.map(Source::ScaledStream)), bursts]
    }

    /// The lifetime of a particle that is born at `moment`.
    #[inline]
    pub fn life_ticks(&self, random: Random, input: &Input, cause: Cause, moment: Moment) -> u32 {
        match self.tracks.has(Track::Lifetime) {
            false => self.kernel.lifetime.ticks(random),
            true => {
                let gain = self.tracks.at(input, cause, moment).get(Track::Lifetime);
                self.kernel.lifetime.scaled_ticks(random, gain)
            }
        }
    }

    /// Whether a particle that waits, or a descendant of it, may be alive at `secs` however long ago
    /// it was born.
    #[inline]
    pub fn may_be_waiting(&self, input: &Input, secs: f64) -> bool {
        self.sustain.is_some() && secs <= input.end_of_wait_secs() + self.reach_secs
    }
}

fn is_active(effect: &Effect, index: usize) -> bool {
    effect.emitters[index].enabled || effect.children_of(index).any(|it| is_active(effect, it))
}
