//! Plays many copies of many effects into one frame.

mod effects;
mod farewells;
mod instance;

use std::num::NonZeroUsize;
use std::ops::{Range, RangeBounds};

use self::effects::Effects;
use self::farewells::Farewells;
use self::instance::InBatch;
use super::compile::CompiledEffect;
use super::frame::Frame;
use super::handle::Handle;
use super::kernel::Placement;
use super::pool::Stats;
use super::quad_buffer::QuadBuffer;
use super::run::{Event, Run};
use super::simd::Machine;
use crate::Problems;
use crate::sprite::Atlas;
use crate::sprite::shared::LevelCopy;

pub use instance::Instance;

/// Plays any number of copies of any number of effects, with one atlas, one upload and one draw.
///
/// Copies are drawn in the order in which they were spawned. One that has finished frees itself, and
/// the next copy of its effect takes over its memory.
///
/// ```
/// # use spritz_core as spritz;
/// use spritz::{Batch, CompiledEffect, Placement};
///
/// let hit = CompiledEffect::builtin("hit").unwrap();
/// let mut batch = Batch::new();
/// batch.spawn(&hit, Placement::at([120.0, -40.0]))?;
/// while !batch.is_empty() {
///     batch.advance(1.0 / 60.0);
///     let (frame, atlas) = batch.frame();
/// }
/// # Ok::<(), spritz::Problems>(())
/// ```
pub struct Batch {
    effects: Effects,
    /// In draw order, which is also the order of their handles.
    instances: Vec<Instance>,
    farewells: Farewells,
    quads: QuadBuffer,
    /// The screen's pixels for each of the frame's.
    screen_scale: f32,
    /// The SIMD level and the threads that it runs on.
    #[doc(hidden)]
    pub machine: Machine,
}

impl Default for Batch {
    fn default() -> Self {
        Self::new()
    }
}

impl Batch {
    /// An empty batch.
    pub fn new() -> Self {
        let (effects, instances, farewells, quads) = Default::default();
        let (screen_scale, machine) = (f32::INFINITY, Machine::detect());
        Self { effects, instances, farewells, quads, screen_scale, machine }
    }

    /// One whose atlas has no pixels, for a renderer that fills its texture from [`Self::level_copies`].
    #[doc(hidden)]
    pub fn with_laid_out_atlas() -> Self {
        Self { effects: Effects::with_laid_out_atlas(), ..Self::new() }
    }

    /// What makes up the last frame's atlas.
    #[doc(hidden)]
    pub fn level_copies(&self) -> Vec<LevelCopy<'_>> {
        self.effects.level_copies()
    }

    /// Starts a copy of `effect` at its time 0.
    ///
    /// The first copy has the effect's own seed, and each further copy has the next seed, so no two
    /// look alike. One that is then given a seed has still taken its turn. The first copy also adds the
    /// effect's sprites to the batch's atlas, in which they may take the place of those of effects that have
    /// not played for a while.
    ///
    /// # Errors
    /// If it and the effects that are playing have more than 256 different sprites.
    pub fn spawn(
        &mut self,
        effect: &CompiledEffect,
        placement: Placement,
    ) -> Result<Handle, Problems> {
        let (index, mut playback) = self.effects.start(effect)?;
        // Its placement says where it starts.
        playback.confirm_origin();
        let instance =
            self.instances.push_mut(Run::start(playback, self.machine, InBatch::new(index)));
        instance.set_placement(placement);
        Ok(instance.handle())
    }

    /// A copy, unless it has been freed.
    pub fn get(&self, handle: Handle) -> Option<&Instance> {
        self.index_of(handle).map(|index| &self.instances[index])
    }

    /// A copy to move, steer or stop, unless it has been freed.
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut Instance> {
        self.index_of(handle).map(|index| &mut self.instances[index])
    }

    /// [Cancels](Run::cancel) a copy, and frees it at once. Returns whether it was there.
    pub fn remove(&mut self, handle: Handle) -> bool {
        let Some(index) = self.index_of(handle) else { return false };
        self.instances[index].cancel();
        self.free(index..index + 1, |_| true);
        true
    }

    /// Cancels every copy, and frees them at once.
    pub fn clear(&mut self) {
        self.instances.iter_mut().for_each(Run::cancel);
        self.free(.., |_| true);
    }

    /// How many copies are playing.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Whether no copy is playing.
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// Frees the copies that have [finished](Run::is_finished), and [advances](Run::advance) every other
    /// by `secs`. So a copy outlasts its last step, and can still be asked about it.
    pub fn advance(&mut self, secs: f64) {
        self.free(.., |instance| instance.is_finished());
        self.farewells.end_step();
        self.instances.iter_mut().for_each(|it| it.advance(secs));
    }

    /// Takes the events that its copies have queued. Each copy's come in order.
    ///
    /// Read them in each frame. Of the copies that have been freed, only the latest 1024 events wait for
    /// longer than that.
    pub fn events(&mut self) -> impl Iterator<Item = (Handle, Event)> {
        let playing = self.instances.iter_mut().flat_map(Instance::batch_events);
        std::iter::from_fn(|| self.farewells.take()).chain(playing)
    }

    /// The quads of every copy, and the atlas to draw them with. If nothing has changed, it does no work.
    pub fn frame(&mut self) -> (Frame<'_>, &Atlas) {
        for instance in &mut self.instances {
            if std::mem::take(&mut instance.has_changed) {
                self.quads.invalidate();
            }
            self.effects
                .show_at(instance.frames.effect, instance.shown_scale() * self.screen_scale);
        }
        // Effects that are not playing may have had the rows that the game's texts needed.
        if self.quads.stats().left_out > 0 && self.effects.evict_all_idle() {
            self.quads.invalidate();
        }
        let frame = self.quads.frame(|quads| {
            self.effects.start_frame();
            for instance in &mut self.instances {
                let (sprites, content) = self.effects.sprites_of(instance.frames.effect);
                let in_batch = Some((instance.handle(), sprites));
                let first = quads.stats().quads;
                if let (Some((playback, presentation)), InBatch { is_culled: false, .. }) =
                    instance.drawable(in_batch)
                {
                    quads.append(self.machine, playback, (presentation, Some(content)));
                }
                instance.frames.quads = first..quads.stats().quads;
            }
            if quads.shrink() {
                self.instances.iter_mut().for_each(|it| it.playback.free_spare_pages());
                self.effects.free_spare_playbacks();
            }
        });
        (frame, self.effects.atlas())
    }

    /// Which quads of the last frame are each copy's.
    #[doc(hidden)]
    pub fn quads_of_copies(&self) -> impl Iterator<Item = (Handle, Range<usize>)> {
        self.instances.iter().map(|it| (it.handle(), it.frames.quads.clone()))
    }

    /// Says how many of the screen's pixels each of the frame's takes, as [`View::scale`](crate::View::scale)
    /// does. The atlas then holds each sprite only as large as it is drawn, and grows when that does.
    pub fn set_screen_scale(&mut self, scale: f32) {
        self.screen_scale = if scale > 0.0 { scale } else { f32::INFINITY };
    }

    /// The most threads that a frame may use. Only a copy with tens of thousands of particles is
    /// shared between threads. It changes no output.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.machine.threads = threads;
    }

    /// What the last call to [`Self::frame`] did.
    pub fn stats(&self) -> Stats {
        let mut stats = self.quads.stats();
        let playing = self.instances.iter().map(|it| &it.playback);
        playing.chain(self.effects.spare_playbacks()).for_each(|it| it.add_memory_to(&mut stats));
        stats
    }

    fn index_of(&self, handle: Handle) -> Option<usize> {
        self.instances.binary_search_by_key(&handle, Instance::handle).ok()
    }

    fn free(&mut self, among: impl RangeBounds<usize>, is_done: impl FnMut(&mut Instance) -> bool) {
        for mut instance in self.instances.extract_if(among, is_done) {
            self.quads.invalidate();
            self.farewells.add(&mut instance);
            self.effects.recycle(instance.frames.effect, instance.playback);
        }
    }
}

impl std::fmt::Debug for Batch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Batch").field("instances", &self.instances).finish_non_exhaustive()
    }
}
