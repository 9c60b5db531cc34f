//! What decides a run's particles: its seed, its time, the host's input, and its caches.

mod arrivals;
mod content;
mod cues;
mod directing;
mod ending;
mod forgetting;
mod history;
mod host;
mod layers;
mod showing;

use std::sync::{Arc, Mutex};

use fearless_simd::Level;

use self::history::History;
use crate::limits;
use crate::sim::compile::CompiledEmitters;
use crate::sim::emission::{Input, Motion};
use crate::sim::handle::Handle;
use crate::sim::kernel::{LiveTracks, Output, Placement};
use crate::sim::pool::{EmitterState, Job, Pool, Stats};
use crate::sim::quad::Quad;
use crate::sim::slots::Page;
use crate::sim::sub_emitters::{Arrivals, RecentBirths, Setting};

pub use layers::Layers;
pub use showing::Showing;

pub struct Playback {
    emitters: Arc<CompiledEmitters>,
    seed: u32,
    /// One for each emitter.
    states: Vec<EmitterState>,
    input: Input,
    /// Whether widgets are drawn as their sprites.
    pub shows_stand_ins: bool,

    time_secs: f64,
    /// The time before the last seek that moved the clock.
    previous_secs: Option<f64>,
    /// Whether the host has said where the origin is.
    has_origin: bool,
    /// Whether the origin has no earlier place to glide from: the clock has not moved, or it has
    /// moved just once and the origin had not been set before.
    is_placing_origin: bool,
    /// When the origin last jumped.
    jumped_secs: Option<f64>,
    history: History,
    /// No particle is alive from this time on, unless the host gives more input.
    end_secs: f64,

    /// One for each emitter.
    pools: Vec<Pool>,
    /// Those of the sub-emitters and their ancestors.
    births: RecentBirths,
    /// The time that the pools and the births were last brought to.
    pooled_secs: f64,
    /// Behind a lock, since counting arrivals takes only a shared reference.
    arrivals: Mutex<Option<Box<Arrivals>>>,
}

/// How a copy's quads differ from those on the effect's own stage.
#[derive(Clone, Copy, Default)]
pub struct Presentation<'a> {
    /// What a batch calls the copy.
    pub handle: Option<Handle>,
    /// Each emitter's sprite in a shared atlas. Without them, a sprite has its emitter's index.
    pub sprites: Option<&'a [u8]>,
    pub placement: Option<&'a Placement>,
}

impl Playback {
    /// At time 0.
    pub fn new(emitters: Arc<CompiledEmitters>, seed: u32) -> Self {
        let mut playback = Self {
            emitters: emitters.clone(),
            seed,
            states: emitters.iter().map(|_| EmitterState::default()).collect(),
            input: Input { own_release_secs: emitters.effect.release, ..Input::default() },
            shows_stand_ins: false,
            time_secs: 0.0,
            previous_secs: None,
            has_origin: false,
            is_placing_origin: true,
            jumped_secs: None,
            history: History::default(),
            end_secs: 0.0,
            pools: Vec::new(),
            births: RecentBirths::default(),
            pooled_secs: f64::NEG_INFINITY,
            arrivals: Mutex::default(),
        };
        playback.make_caches();
        playback
    }

    /// Makes it as good as new, and keeps its memory.
    pub fn restart(&mut self, seed: u32) {
        (self.time_secs, self.history.secs, self.input.motion) = (0.0, None, Motion::Full);
        self.input.own_release_secs = self.emitters.effect.release;
        self.clear_input();
        self.set_seed(seed);
    }

    pub fn emitters(&self) -> &Arc<CompiledEmitters> {
        &self.emitters
    }

    /// Swaps in an edited effect. The clock and the host's input stay.
    pub fn set_emitters(&mut self, emitters: Arc<CompiledEmitters>, seed: u32) {
        let state = |index| {
            let earlier = self.emitters.effect.predecessor(&emitters.effect, index);
            earlier.map(|it| std::mem::take(&mut self.states[it])).unwrap_or_default()
        };
        self.states = (0..emitters.len()).map(state).collect();
        let earlier = std::mem::replace(&mut self.emitters, emitters);
        self.seed = seed;
        self.input.own_release_secs = self.emitters.effect.release;
        self.carry_parameters_over(&earlier);
        self.carry_content_over(&earlier.effect);
        self.make_caches();
    }

    fn make_caches(&mut self) {
        let emitters = &self.emitters;
        let is_child = |it: &usize| emitters[*it].is_enabled && emitters[*it].parent.is_some();
        self.births = RecentBirths::new(emitters, (0..emitters.len()).filter(is_child), 0.0);
        self.pools = emitters.iter().map(|_| Pool::default()).collect();
        self.arrivals = Mutex::default();
        self.set_seed(self.seed);
        self.update_end();
    }

    pub fn seed(&self) -> u32 {
        self.seed
    }

    pub fn set_seed(&mut self, seed: u32) {
        self.seed = seed;
        for (state, emitter) in self.states.iter_mut().zip(self.emitters.iter()) {
            state.set_seed(emitter, seed);
        }
        self.clear_caches();
    }

    /// Returns whether that is a change.
    pub fn set_motion(&mut self, motion: Motion) -> bool {
        std::mem::replace(&mut self.input.motion, motion) != motion
    }

    pub fn time_secs(&self) -> f64 {
        self.time_secs
    }

    /// Returns whether the clock has moved.
    #[inline]
    pub fn seek(&mut self, secs: f64) -> bool {
        let secs = secs.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
        if secs.is_nan() || secs == self.time_secs {
            return false;
        }
        self.is_placing_origin = self.previous_secs.is_none() && !self.has_origin;
        self.previous_secs = Some(std::mem::replace(&mut self.time_secs, secs));
        if !self.history.is_empty() {
            if !self.input.cues.coming.is_empty() {
                self.fire_coming_cues(secs);
            }
            // The caches may hold what came of input that has been forgotten since.
            if self.previous_secs > Some(secs) {
                self.clear_caches();
            }
            self.forget_old_input();
        }
        true
    }

    /// Notes a frame in which the clock stands still. The origin then has no step to glide over.
    pub fn stand_still(&mut self) {
        if self.previous_secs.is_some() {
            (self.previous_secs, self.is_placing_origin) = (Some(self.time_secs), false);
        }
    }

    /// It changes no output.
    pub fn clear_caches(&mut self) {
        self.pools.iter_mut().for_each(Pool::clear);
        self.births.clear();
        self.pooled_secs = f64::NEG_INFINITY;
        self.forget_arrivals_from(f64::NEG_INFINITY);
    }

    pub fn free_spare_pages(&mut self) {
        self.pools.iter_mut().for_each(Pool::free_spare_pages);
    }

    /// Brings the pools to the clock's time, and adds their particles to `stats`. Every one of the
    /// [jobs](Self::for_each_job) has to be done before the next plan.
    #[inline]
    pub fn plan(&mut self, level: Level, stats: &mut Stats) {
        let (emitters, secs) = (&*self.emitters, self.time_secs);
        if emitters.has_live_tracks {
            for (state, emitter) in self.states.iter_mut().zip(emitters.iter()) {
                state.live = LiveTracks::new(emitter.tracks.at_secs(&self.input, secs), self.seed);
            }
        }
        let setting = Setting { emitters, states: &self.states, input: &self.input };
        self.births.move_to(level, setting, secs, |_, _| {});
        for (index, pool) in
            self.pools.iter_mut().enumerate().filter(|it| emitters[it.0].is_enabled)
        {
            let context = setting.context(index, self.births.of(index));
            match &context.emitter.stay {
                None if self.input.motion != Motion::Reduced => {
                    // Validation cannot count a host's bursts, or the copies in a batch.
                    let room = (limits::LIVE_PARTICLES as usize).saturating_sub(stats.quads);
                    pool.plan(level, context, secs, room, stats);
                }
                Some(stay) if self.shows_stand_ins || !stay.is_widget => {
                    pool.plan_sprite(context, stay, secs, stats);
                }
                _ => pool.clear(),
            }
        }
        self.pooled_secs = secs;
    }

    /// Visits the work that the plan has left, in draw order.
    #[inline(always)]
    pub fn for_each_job<'a>(
        &'a mut self,
        presentation: Presentation<'a>,
        mut visit: impl FnMut(Job<'a>),
    ) {
        let setting =
            Setting { emitters: &self.emitters, states: &self.states, input: &self.input };
        for (index, pool) in self.pools.iter_mut().enumerate() {
            let sprite = presentation.sprites.map_or(index as u8, |sprites| sprites[index]);
            let output = Output { sprite, placement: presentation.placement };
            pool.for_each_job(setting.context(index, None), self.time_secs, output, &mut visit);
        }
    }

    /// Puts the quads that the jobs have written in their final order, and joins those of ribbons.
    #[inline]
    pub fn arrange(&self, level: Level, mut quads: &mut [Quad]) {
        if !self.emitters.has_arrangements {
            return;
        }
        for (pool, emitter) in self.pools.iter().zip(self.emitters.iter()) {
            let own = quads.split_off_mut(..pool.drawn() * emitter.kernel.quads_each());
            if let Some((arrangement, own)) = emitter.kernel.arrangement.as_ref().zip(own) {
                arrangement.apply(level, own);
            }
        }
    }

    /// The key of each quad of the last plan, which names a particle within its emitter.
    pub fn keys(&self, level: Level) -> Vec<u64> {
        let mut keys = Vec::new();
        for (index, pool) in self.pools.iter().enumerate() {
            pool.keys(
                level,
                self.setting().context(index, self.births.of(index)),
                self.time_secs,
                &mut keys,
            );
        }
        keys
    }

    /// Adds its slots and their memory to `stats`.
    pub fn add_memory_to(&self, stats: &mut Stats) {
        let pages = || self.pools.iter().flat_map(Pool::pages);
        stats.slots += pages().map(Page::capacity).sum::<usize>();
        stats.bytes += pages().map(Page::byte_size).sum::<usize>() + self.births.byte_size();
    }

    fn setting(&self) -> Setting<'_> {
        Setting { emitters: &self.emitters, states: &self.states, input: &self.input }
    }
}
