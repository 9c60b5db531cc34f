//! What a game can tell a run. All of it is noted against the run's clock.

use super::Run;
use crate::Problems;
use crate::effect::Value;
use crate::effect::values::parameter::HOST;
use crate::problem::KeyPath;
use crate::sim::compile::CompiledEmitters;
use crate::sim::emission::Emit;
use crate::sim::playback::Playback;

impl<Frames: ?Sized> Run<Frames> {
    /// Fires a burst of `count` particles from every enabled emitter of particles that is not a
    /// sub-emitter, now. It only makes a note, whatever the count. A loop does not repeat it.
    pub fn emit(&mut self, count: u32) {
        self.try_emit(Emit::new(count)).expect("a burst from all emitters, at no offset, is valid");
    }

    /// Like [`Self::emit`], with a choice of emitter and place. Its offset is in the effect's own pixels, so
    /// it turns and scales with the run.
    ///
    /// # Errors
    /// If there is no such emitter, if it is disabled, a sub-emitter or of another kind, or if the offset is not finite.
    pub fn try_emit(&mut self, emit: Emit) -> Result<(), Problems> {
        self.emit_with_values(emit, &[])
    }

    /// Like [`Self::try_emit`], with values that some parameters have for just this burst and its children. They
    /// count for a label, for a picture, and for the tracks from `shape_size` to `count_up`.
    ///
    /// # Errors
    /// Those of [`Self::try_emit`] and of [`Self::set_parameter`], or if a value would count for nothing.
    pub fn emit_with_values(
        &mut self,
        emit: Emit,
        values: &[(&str, Value)],
    ) -> Result<(), Problems> {
        self.changed().emit(emit, values)
    }

    /// Shows the pictures that have [arrived](crate::effect::GamePicture::arrive) since the last frame.
    #[doc(hidden)]
    pub fn show_arrived_pictures(&mut self) {
        self.changed().clear_caches();
    }

    /// Says where particles are born now, as a point of the frame. Particles in flight stay where they are.
    ///
    /// Call it after moving the clock and before the frame. The origin glides there over
    /// that step, so a trail is even at any frame rate. If it is first set before the clock has
    /// moved, or right after its first move, it is there from the start. A point that is not finite
    /// is ignored.
    pub fn set_origin(&mut self, point: [f32; 2]) {
        self.has_changed |= self.playback.set_origin(self.shown.to_stage(point));
    }

    /// Like [`Self::set_origin`], but the origin is there at once, and leaves no particles on the way.
    pub fn jump_origin(&mut self, point: [f32; 2]) {
        self.has_changed |= self.playback.jump_origin(self.shown.to_stage(point));
    }

    /// Moves every emitter's target to a point of the frame, from now on. Particles in flight bend
    /// toward it from where they are, and still arrive on time. Those at rest, and the ends of
    /// beams, move with it. If the
    /// clock has not moved yet, it is there from the start. A point that is not finite is ignored.
    pub fn set_target(&mut self, point: [f32; 2]) {
        self.has_changed |= self.playback.set_target(self.shown.to_stage(point));
    }

    /// Sets a parameter from now on, to a number, a colour, a pair, a text or a picture. Particles that were born earlier keep the values that they were
    /// born with. If the clock has not moved yet, it has this value from the start. Otherwise it takes its
    /// `glide` to get there.
    ///
    /// After a seek back, it takes the place of every later change of any parameter.
    ///
    /// # Errors
    /// If there is no such parameter, or it cannot take the value. The message lists what is allowed.
    pub fn set_parameter(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Problems> {
        self.has_changed |= self.cueing(|it| it.set_parameter(name, value.into()))?;
        self.fitting.sets_host &= name != HOST;
        self.tell_host_again();
        Ok(())
    }

    /// Sets the parameters to a variant's values, as [`Self::set_parameter`] does. A parameter that only
    /// other variants name goes back to its default, and one that none names stays as it is.
    ///
    /// # Errors
    /// If there is no such variant. The message lists those that there are.
    pub fn set_variant(&mut self, name: &str) -> Result<(), Problems> {
        self.has_changed = true;
        self.cueing(|it| it.set_variant(name))?;
        let mut variants = self.playback.emitters().effect.variants.iter();
        self.fitting.sets_host &= variants.all(|it| !it.values.contains_key(HOST));
        self.tell_host_again();
        Ok(())
    }

    /// Ends the effect's `hold` at the clock's time, and lets sustained particles go on. Only the
    /// earliest release counts, and [`Self::clear_input`] undoes it.
    pub fn release(&mut self) {
        self.has_changed = true;
        self.cueing(Playback::release);
        self.tell_host_again();
    }

    /// Plays as if the effect's own `release` were this one, until the effect is next edited. A time
    /// below 0 counts as 0.
    pub fn set_release_secs(&mut self, secs: Option<f64>) {
        self.has_changed |= self.playback.set_release_secs(secs);
    }

    /// How far back the host may seek and still find its bursts, origins, targets and parameters. By
    /// default it finds the latest 2048 of those, which take at most 128 KiB. With 0, it keeps only what
    /// living particles need.
    pub fn set_history_secs(&mut self, secs: f64) {
        self.playback.set_history_secs(secs);
    }

    /// Has the emitter at this index deal its deck and its palette in `order`, such as one that a
    /// server has shuffled. An empty order has it shuffle again.
    ///
    /// # Errors
    /// If there is no such emitter, or it has no such item. The run is then unchanged.
    pub fn set_order(&mut self, emitter: usize, order: &[u32]) -> Result<(), Problems> {
        let (mut effect, mut problems) = (self.effect().clone(), Problems::default());
        match effect.emitters.get_mut(emitter) {
            Some(emitter) => emitter.order = order.to_vec(),
            None => problems.error(KeyPath::emitter(emitter), "there is no such emitter"),
        }
        problems.into_result().and_then(|_| effect.problems().into_result())?;
        let measures = self.playback.emitters().measures.clone();
        self.set_emitters(CompiledEmitters::new(effect, measures).into());
        Ok(())
    }
}
