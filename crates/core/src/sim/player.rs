//! Plays one effect.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::compile::{CompiledEffect, CompiledEmitters};
use super::frame::Frame;
use super::playback::{Playback, Presentation};
use super::pool::Stats;
use super::quad::Quad;
use super::quad_buffer::QuadBuffer;
use super::run::Run;
use super::simd::Machine;
use crate::effect::PictureMeasures;
use crate::problem::{KeyPath, Problem};
use crate::sprite::content::AtlasWithContent;
use crate::sprite::measuring::{measure_without_files, unmeasured};
use crate::{Atlas, Effect, Problems};

/// One [`Run`] with a frame of its own: set its clock to any time, in any order, and ask for the quads.
///
/// To play many effects at once, use a [`Batch`](crate::Batch).
///
/// ```
/// # use spritz_core as spritz;
/// use spritz::{CompiledEffect, Player};
///
/// let mut player = Player::of(&CompiledEffect::builtin("sparks").unwrap());
/// player.seek(0.25);
/// for quad in player.frame().iter() {
///     println!("{:?} {:?}", quad.center(), quad.color());
/// }
/// ```
pub type Player = Run<OwnFrames>;

/// Where a player's quads go.
#[derive(Default)]
pub struct OwnFrames {
    quads: QuadBuffer,
    /// The atlas that its frames are drawn with, if its effect may show the game's texts or pictures.
    atlas: Option<Box<AtlasWithContent>>,
}

impl Player {
    /// A player at time 0 that shares `effect`, and so costs little to make.
    pub fn of(effect: &CompiledEffect) -> Self {
        let mut player = Self::of_emitters(effect.emitters.clone());
        player.set_atlas(&effect.atlas);
        player
    }

    /// Compiles an effect that names no file, and makes a player at time 0. It paints no sprites.
    ///
    /// # Errors
    /// If the effect has errors: all its problems. A picture's size, its frames and its opaque pixels
    /// decide the particles, so one that cannot be measured here is an error too, as is a label or a
    /// parameter's picture. Use [`Self::of`] then.
    pub fn new(effect: &Effect) -> Result<Self, Problems> {
        effect.problems().into_result()?;
        refuse_content(effect)?;
        let measures = measure_without_files(effect, &PictureMeasures::default())?;
        Ok(Self::of_emitters(CompiledEmitters::new(effect.clone(), measures).into()))
    }

    /// Like [`Self::new`], with pictures that have been measured. Any other plays as a still square.
    #[doc(hidden)]
    pub fn with_measures(effect: &Effect, measures: &PictureMeasures) -> Result<Self, Problems> {
        effect.problems().into_result()?;
        Ok(Self::of_emitters(CompiledEmitters::new(effect.clone(), measures.clone()).into()))
    }

    fn of_emitters(emitters: Arc<CompiledEmitters>) -> Self {
        let seed = emitters.effect.seed;
        Self::start(Playback::new(emitters, seed), Machine::detect(), OwnFrames::default())
    }

    /// Swaps in an edited effect. The clock and the host's input stay, so the edit shows on the
    /// particles in flight.
    ///
    /// # Errors
    /// Those of [`Self::new`], except that it may name the files that the effect before it had. For
    /// others, use [`Self::set_compiled_effect`]. The player is unchanged after an error.
    pub fn set_effect(&mut self, effect: &Effect) -> Result<(), Problems> {
        if effect == self.effect() {
            return Ok(());
        }
        effect.problems().into_result()?;
        if self.frames.atlas.is_none() {
            refuse_content(effect)?;
        }
        let measures = measure_without_files(effect, &self.playback.emitters().measures)?;
        self.swap_in(CompiledEmitters::new(effect.clone(), measures).into());
        Ok(())
    }

    /// Like [`Self::set_effect`], for one that has been loaded again. Draw it with its own atlas.
    pub fn set_compiled_effect(&mut self, effect: &CompiledEffect) {
        self.swap_in(effect.emitters.clone());
        self.set_atlas(&effect.atlas);
    }

    /// Says which atlas its effect's frames are drawn with, so that it can add the game's texts and pictures to
    /// that. Until then, a label is a plain box.
    #[doc(hidden)]
    pub fn set_atlas(&mut self, atlas: &Arc<Atlas>) {
        let has_content = self.effect().emitters.iter().any(|it| it.sprite.is_content());
        let (old, new) =
            (self.frames.atlas.as_ref().map(|it| &it.own), has_content.then_some(atlas));
        if old.map(Arc::as_ptr) != new.map(Arc::as_ptr) {
            self.frames.atlas = new.map(|it| AtlasWithContent::new(it.clone()).into());
            self.has_changed = true;
        }
    }

    /// Like [`Self::set_effect`], with pictures that have been measured.
    #[doc(hidden)]
    pub fn set_measured_effect(
        &mut self,
        effect: &Effect,
        measures: &PictureMeasures,
    ) -> Result<(), Problems> {
        if effect != self.effect() || !self.playback.emitters().measures.is(measures) {
            effect.problems().into_result()?;
            self.swap_in(CompiledEmitters::new(effect.clone(), measures.clone()).into());
        }
        Ok(())
    }

    fn swap_in(&mut self, emitters: Arc<CompiledEmitters>) {
        if self.frames.quads.stats().quads as u64 > 2 * emitters.effect.most_live_particles() {
            self.frames.quads = QuadBuffer::default();
        }
        self.set_emitters(emitters);
    }

    /// Has it draw each widget's sprite, where there is no game to draw the widget.
    #[doc(hidden)]
    pub fn set_stand_ins(&mut self, are_shown: bool) {
        self.has_changed |=
            std::mem::replace(&mut self.playback.shows_stand_ins, are_shown) != are_shown;
    }

    /// The most threads that a frame may use. It changes no output.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.machine.threads = threads;
    }

    /// The quads at the clock's time. If nothing has changed, it does no work.
    pub fn frame(&mut self) -> Frame<'_> {
        let (machine, has_changed) = (self.machine, std::mem::take(&mut self.has_changed));
        let (drawable, OwnFrames { quads, atlas }) = self.drawable(None);
        if has_changed {
            quads.invalidate();
        }
        let frame = quads.frame(|quads| {
            if let Some((playback, presentation)) = drawable {
                let mut sprites = atlas.as_mut().map(|it| &mut it.content);
                sprites.iter_mut().for_each(|it| it.start_frame());
                quads.append(machine, playback, (presentation, sprites));
                if quads.shrink() {
                    playback.free_spare_pages();
                }
            }
        });
        Frame { own_atlas: atlas.as_mut().and_then(|it| it.atlas()), ..frame }
    }

    /// The quads that `spritz dump` lists. They are those of [`Self::frame`], except that a label is one quad,
    /// and that tiles do not overlap.
    pub fn particles(&mut self) -> &[Quad] {
        self.frame();
        match self.playback.emitters().has_pieces && self.frames.quads.stats().live > 0 {
            true => self.frames.quads.particles_of_last(),
            false => self.frame().quads,
        }
    }

    /// The key of each of its [particles](Self::particles), which names it within its emitter.
    pub fn keys(&mut self) -> Vec<u64> {
        match self.particles().is_empty() {
            true => Vec::new(),
            false => self.playback.keys(self.machine.level),
        }
    }

    /// The index and the text of each of its [particles](Self::particles) that is a label or a letter, in order.
    pub fn texts(&mut self) -> Vec<(usize, String)> {
        match self.particles().is_empty() {
            true => Vec::new(),
            false => self.playback.texts(self.machine.level),
        }
    }

    /// What the last call to [`Self::frame`] did.
    pub fn stats(&self) -> Stats {
        let mut stats = self.frames.quads.stats();
        self.playback.add_memory_to(&mut stats);
        stats
    }

    /// Empties the cache of birth values. It changes no output.
    #[doc(hidden)]
    pub fn clear_pool(&mut self) {
        self.changed().clear_caches();
    }

    /// How many particles [`Self::frame`] would have. It fills no quads, so it is quicker.
    #[doc(hidden)]
    pub fn count(&mut self) -> usize {
        let (level, mut stats, playback) = (self.machine.level, Stats::default(), self.changed());
        playback.plan(level, &mut stats);
        playback.for_each_job(Presentation::default(), |job| job.skip(level));
        stats.live
    }
}

fn refuse_content(effect: &Effect) -> Result<(), Problems> {
    match effect.emitters.iter().enumerate().find(|it| it.1.sprite.is_content()) {
        Some((index, it)) => {
            Err(Problem::error(KeyPath::emitter(index).key("sprite"), unmeasured(&it.sprite))
                .into())
        }
        None => Ok(()),
    }
}
