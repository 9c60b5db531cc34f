//! The public face of the simulation: a clock, the host's input, and the quads they give.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Zeroable;

use super::family::Families;
use super::input::{Emit, EmitLog, Input};
use super::machine::Machine;
use super::page::{Page, SLOTS};
use super::pool::{Cue, Pool};
use super::program::Program;
use super::{ALWAYS_KEPT_PARTICLES, Frame, Quad};
use crate::effect::census::TIE_SECS;
use crate::effect::problem::KeyPath;
use crate::effect::{Effect, Problems, Stencils, limits};

/// Below this many particles for each, waking a thread costs more than it saves.
const PARTICLES_PER_THREAD: usize = 16_000;

/// Plays an [`Effect`]: set its clock to any time, in any order, and ask for the frame.
///
/// ```
/// use spritz::{Player, Preset};
///
/// let preset = Preset::builtin("sparks").unwrap();
/// let mut player = Player::new(&preset.effect)?;
/// player.seek(0.25);
/// for quad in player.frame().iter() {
///     println!("{:?} {:?}", quad.center(), quad.color());
/// }
/// # Ok::<(), spritz::Problems>(())
/// ```
pub struct Player {
    effect: Effect,
    stencils: Stencils,
    pools: Vec<Pool>,
    families: Families,
    /// For each emitter, how long after a birth that birth may still show.
    legacies_secs: Vec<f64>,
    pub(crate) machine: Machine,

    time_secs: f64,
    /// The time before the last seek that moved the clock.
    previous_secs: Option<f64>,
    input: Input,
    history_secs: f64,

    /// At least as long as the frame.
    quads: Vec<Quad>,
    /// The id of the frame in `quads`, until something changes.
    frame_id: Option<u64>,
    /// The time that the pools were last brought to.
    pooled_secs: f64,
    stats: Stats,
}

/// The work and the memory behind a [`Player`]'s last frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Particles in the frame.
    pub live: usize,
    /// Quads in the frame: the particles, and the pieces of their trails.
    pub quads: usize,
    /// Quads that were computed: all of them, or none if the frame was unchanged.
    pub evaluations: usize,
    /// Particles that were given a slot and their birth values.
    pub derivations: usize,
    /// Particles whose lifetime was rolled, to see whether they need a slot.
    pub lifetime_rolls: usize,
    /// Steps of 1/60 s taken by particles whose motion has no closed form.
    pub steps: usize,
    /// Slots in the pool, used or not.
    pub slots: usize,
    /// The memory of the slots and the quads.
    pub bytes: usize,
}

impl Player {
    /// A player at time 0.
    ///
    /// # Errors
    /// If the effect has errors: all its problems.
    pub fn new(effect: &Effect) -> Result<Self, Problems> {
        let mut player = Self {
            effect: Effect::default(),
            stencils: Stencils::default(),
            pools: Vec::new(),
            families: Families::default(),
            legacies_secs: Vec::new(),
            machine: Machine::detect(),
            time_secs: 0.0,
            previous_secs: None,
            input: Input::default(),
            history_secs: 0.0,
            quads: Vec::new(),
            frame_id: None,
            pooled_secs: f64::NEG_INFINITY,
            stats: Stats::default(),
        };
        player.set_effect(effect)?;
        Ok(player)
    }

    /// The effect that is playing.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Swaps in an edited effect. The clock and the host's input stay, so the edit shows on the
    /// particles in flight.
    ///
    /// # Errors
    /// If the effect has errors: all its problems. The player is then unchanged.
    pub fn set_effect(&mut self, effect: &Effect) -> Result<(), Problems> {
        if *effect == self.effect {
            return Ok(());
        }
        effect.problems().into_result()?;
        self.compile(effect.clone());
        Ok(())
    }

    /// Gives it the pictures that the effect uses as shapes, from [`Atlas::stencils`]. A shape whose
    /// picture it lacks plays as a box.
    ///
    /// [`Atlas::stencils`]: crate::Atlas::stencils
    pub fn set_stencils(&mut self, stencils: &Stencils) {
        if !self.stencils.is(stencils) {
            self.stencils = stencils.clone();
            self.compile(self.effect.clone());
        }
    }

    /// Has the emitter at this index deal its deck and its palette in `order`, such as one that a
    /// server has shuffled. An empty order has it shuffle again.
    ///
    /// # Errors
    /// If there is no such emitter, or it has no such item. The player is then unchanged.
    pub fn set_order(&mut self, emitter: usize, order: &[u32]) -> Result<(), Problems> {
        let (mut effect, mut problems) = (self.effect.clone(), Problems::default());
        match effect.emitters.get_mut(emitter) {
            Some(emitter) => emitter.order = order.to_vec(),
            None => problems.error(KeyPath::emitter(emitter), "there is no such emitter"),
        }
        problems.into_result().and_then(|_| self.set_effect(&effect))
    }

    fn compile(&mut self, effect: Effect) {
        let mut pools = Vec::with_capacity(effect.emitters.len());
        for index in 0..effect.emitters.len() {
            let earlier = self.effect.predecessor(&effect, index);
            let log = earlier.map(|it| std::mem::take(&mut self.pools[it].log));
            pools.push(Pool::new(
                Program::new(&effect, &self.stencils, index),
                log.unwrap_or_default(),
            ));
        }
        self.pools = pools;
        let is_child =
            |it: usize| effect.emitters[it].enabled && effect.emitters[it].parent.is_some();
        self.families = Families::new(&effect, &self.stencils, 0.0, is_child);
        self.legacies_secs = (0..effect.emitters.len()).map(|it| effect.legacy_secs(it)).collect();
        self.frame_id = None;
        if self.quads.len() as u64 > 2 * effect.most_live_particles() {
            self.quads = Vec::new();
        }
        self.effect = effect;
    }

    /// The clock.
    pub fn time_secs(&self) -> f64 {
        self.time_secs
    }

    /// Sets the clock, forward or back. It stays within ±10⁹ s, and ignores NaN.
    pub fn seek(&mut self, secs: f64) {
        let secs = secs.clamp(-limits::MAGNITUDE, limits::MAGNITUDE);
        if secs.is_nan() || secs == self.time_secs {
            return;
        }
        self.previous_secs = Some(std::mem::replace(&mut self.time_secs, secs));
        self.frame_id = None;
        self.forget_old_input();
    }

    /// Moves the clock on by `secs`.
    pub fn advance(&mut self, secs: f64) {
        self.seek(self.time_secs + secs);
    }

    /// Fires a burst of `count` particles from every enabled emitter that is not a sub-emitter,
    /// now. It only makes a note, whatever the count. A loop does not repeat it.
    pub fn emit(&mut self, count: u32) {
        self.emit_with(Emit::new(count));
    }

    /// Like [`Self::emit`], with a choice of emitter and place.
    pub fn emit_with(&mut self, emit: Emit) {
        if emit.count == 0 || !is_on_stage(emit.offset) {
            return;
        }
        for (index, pool) in self.pools.iter_mut().enumerate() {
            // A muted parent still has children.
            let is_heard = pool.program.is_enabled || self.families.rosters_of(index).is_some();
            if is_heard && !pool.program.is_sub_emitter && emit.emitter.is_none_or(|it| it == index)
            {
                pool.log.record(self.time_secs, emit);
            }
        }
        self.note_input();
    }

    /// Says where the whole effect is now, in pixels. Particles in flight stay where they are.
    ///
    /// Call it after moving the clock and before [`Self::frame`]. The origin glides there over
    /// that step, so a trail is even at any frame rate. Before the clock has ever moved, it is
    /// there from the start. A point that is not finite is ignored.
    pub fn set_origin(&mut self, point: [f32; 2]) {
        if !is_on_stage(point) || self.input.origin.rests_at(point.into(), self.time_secs) {
            return;
        }
        let from_secs = self.previous_secs.map(|secs| secs.min(self.time_secs));
        // Slots may hold places on the very stretch that is being rewritten.
        let is_pooled = |secs| self.pooled_secs > secs || self.pooled_secs >= self.time_secs;
        if from_secs.is_none_or(|secs| is_pooled(secs) || self.input.origin.moves_after(secs)) {
            self.clear_pool();
        }
        match from_secs {
            Some(from_secs) => self.input.origin.glide(from_secs, self.time_secs, point.into()),
            None => self.input.origin.place(point.into()),
        }
        self.frame_id = None;
    }

    /// Moves every emitter's target to `point` on the stage, from now on. Particles in flight turn
    /// toward it, and those at rest move with it. A point that is not finite is ignored.
    pub fn set_target(&mut self, point: [f32; 2]) {
        if is_on_stage(point) && self.input.goals.set(self.time_secs, point) {
            self.note_input();
        }
    }

    /// How many particles reach their targets after `from_secs`, up to and including `to_secs`.
    /// Spans that join count each particle once. It takes time in proportion to their births.
    ///
    /// A host's bursts count as far back as the clock's previous time, or [`Self::set_history_secs`].
    pub fn arrivals(&self, from_secs: f64, to_secs: f64) -> u64 {
        /// A long span is counted in parts, which bounds the memory.
        const MOST_PARTS: f64 = 4096.0;
        let [from, to] =
            [from_secs, to_secs].map(|it| it.clamp(-limits::MAGNITUDE, limits::MAGNITUDE));
        let parts = (to - from).ceil().clamp(0.0, MOST_PARTS);
        let end_of = |part: u32| {
            if f64::from(part) < parts { from + (to - from) * f64::from(part) / parts } else { to }
        };
        let has_target = |it: usize| self.pools[it].program.course.pull.is_some();
        let mut families =
            Families::new(&self.effect, &self.stencils, (to - from) / parts, has_target);
        let in_part = |part| {
            families.advance(self.machine.level, &self.pools, &self.input, end_of(part + 1));
            families.arrivals(&self.pools, [end_of(part), end_of(part + 1)])
        };
        (0..parts as u32).map(in_part).sum()
    }

    /// How far back the host may seek and still find its bursts, origins and targets. By default it is 0,
    /// which keeps only what living particles need.
    pub fn set_history_secs(&mut self, secs: f64) {
        self.history_secs = secs.max(0.0);
    }

    /// Forgets every burst that the host has fired, and puts the origin and the target back.
    pub fn clear_input(&mut self) {
        self.pools.iter_mut().for_each(|pool| pool.log = EmitLog::default());
        self.input = Input::default();
        self.previous_secs = None;
        self.clear_pool();
    }

    /// Empties the cache of birth values. It changes no output.
    pub fn clear_pool(&mut self) {
        self.pools.iter_mut().for_each(Pool::clear);
        self.families.clear();
        self.pooled_secs = f64::NEG_INFINITY;
        self.frame_id = None;
    }

    /// The most threads that a frame may use. It changes no output.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.machine.threads = threads;
    }

    /// The quads at the clock's time. If nothing has changed, it does no work.
    pub fn frame(&mut self) -> Frame<'_> {
        let id = match self.frame_id {
            Some(id) => {
                self.stats =
                    Stats { live: self.stats.live, quads: self.stats.quads, ..Stats::default() };
                id
            }
            None => self.evaluate(),
        };
        Frame { quads: &self.quads[..self.stats.quads], id }
    }

    /// The key of each quad of [`Self::frame`], which names a particle within its emitter.
    pub fn keys(&mut self) -> Vec<u64> {
        if self.frame_id.is_none() {
            self.evaluate();
        }
        let mut keys = Vec::with_capacity(self.stats.quads);
        let (level, secs, input) = (self.machine.level, self.time_secs, &self.input);
        for (index, pool) in self.pools.iter().enumerate() {
            pool.keys(
                Cue { level, secs, input, rosters: self.families.rosters_of(index) },
                &mut keys,
            );
        }
        keys
    }

    /// How many particles [`Self::frame`] would have. It fills no quads, so it is quicker.
    pub(crate) fn count(&mut self) -> usize {
        self.frame_id = None;
        let live = self.plan().live;
        self.pools.iter_mut().for_each(|pool| pool.settle(self.machine.level));
        live
    }

    /// What the last call to [`Self::frame`] did.
    pub fn stats(&self) -> Stats {
        let pages = || self.pools.iter().flat_map(Pool::pages);
        let quad_bytes = self.quads.capacity() * size_of::<Quad>();
        Stats {
            slots: pages().count() * SLOTS,
            bytes: pages().map(Page::byte_size).sum::<usize>()
                + quad_bytes
                + self.families.byte_size(),
            steps: if self.stats.evaluations > 0 {
                self.pools.iter().map(Pool::steps).sum()
            } else {
                0
            },
            ..self.stats
        }
    }

    /// Brings the pools to the clock's time.
    fn plan(&mut self) -> Stats {
        let mut stats = Stats::default();
        let (level, secs, input) = (self.machine.level, self.time_secs, &self.input);
        self.families.advance(level, &self.pools, input, secs);
        for (index, pool) in self.pools.iter_mut().enumerate() {
            // A host's bursts are the one thing that validation cannot count.
            let room = limits::LIVE_PARTICLES as usize - stats.quads;
            let rosters =
                pool.program.is_sub_emitter.then(|| self.families.rosters_of(index)).flatten();
            pool.plan(Cue { level, secs, input, rosters }, room, &mut stats);
        }
        self.pooled_secs = self.time_secs;
        stats
    }

    fn evaluate(&mut self) -> u64 {
        static FRAMES: AtomicU64 = AtomicU64::new(0);
        let (level, stats) = (self.machine.level, self.plan());
        if self.quads.len() > ALWAYS_KEPT_PARTICLES.max(4 * stats.quads) {
            self.pools.iter_mut().for_each(Pool::free_spare_pages);
            self.quads = Vec::new();
        }
        if self.quads.len() < stats.quads {
            // With room to spare, since the count of a steady effect still wanders.
            self.quads = Vec::new();
            self.quads = vec![Quad::zeroed(); stats.quads + stats.quads / 16 + 64];
        }
        let mut quads = &mut self.quads[..stats.quads];
        let jobs = self.pools.iter_mut().flat_map(|pool| pool.jobs(&mut quads));
        self.machine.share(stats.quads / PARTICLES_PER_THREAD, jobs, |job| job.fill(level));

        self.stats = Stats { evaluations: stats.quads, ..stats };
        *self.frame_id.insert(FRAMES.fetch_add(1, Ordering::Relaxed))
    }

    /// After the host has said something about the present moment.
    fn note_input(&mut self) {
        self.frame_id = None;
        // A roster never looks back at a moment that it has passed.
        if self.pooled_secs + TIE_SECS >= self.time_secs {
            self.families.clear();
            self.pools.iter_mut().filter(|it| it.program.is_sub_emitter).for_each(Pool::clear);
        }
    }

    fn forget_old_input(&mut self) {
        /// Leaves rounding no say in whether a birth on the very edge is remembered.
        const MARGIN_SECS: f64 = 0.01;
        let earliest_secs = self.time_secs - self.history_secs - MARGIN_SECS;
        let mut oldest_birth_secs = earliest_secs;
        let step_secs = self.previous_secs.map_or(0.0, |secs| (self.time_secs - secs).max(0.0));
        let has_target = self.pools.iter().any(|pool| pool.program.course.pull.is_some());
        // The host may yet ask who arrived during this step.
        let earliest_secs = earliest_secs - if has_target { step_secs } else { 0.0 };
        for (pool, legacy_secs) in self.pools.iter_mut().zip(&self.legacies_secs) {
            pool.log.shots.forget_before(earliest_secs - legacy_secs);
            oldest_birth_secs = oldest_birth_secs.min(earliest_secs - legacy_secs);
        }
        self.input.origin.forget_before(oldest_birth_secs);
        self.input.goals.forget_before(oldest_birth_secs);
    }
}

fn is_on_stage(point: [f32; 2]) -> bool {
    point.iter().all(|px| f64::from(px.abs()) <= limits::MAGNITUDE)
}
