//! How a host fires, moves and stops a playing effect, and which caches that invalidates.
//!
//! [`Run`](crate::Run)'s methods of the same names say what these do.

use super::Playback;
use crate::effect::Value;
use crate::effect::time::TIE_SECS;
use crate::problem::{KeyPath, Problem};
use crate::sim::emission::Emit;
use crate::sim::pool::Pool;
use crate::{Problems, limits};

impl Playback {
    pub fn emit(&mut self, emit: Emit, values: &[(&str, Value)]) -> Result<(), Problems> {
        let refusal = |path, message: String| Err(Problem::error(path, message).into());
        if let Some(index) = emit.emitter {
            let (path, count) = (KeyPath::emitter(index), self.emitters.len());
            let Some(emitter) = self.emitters.get(index) else {
                return refusal(
                    path,
                    format!("there is no emitter at index {index}; the effect has {count}"),
                );
            };
            if !emitter.is_active {
                return refusal(path, "is not enabled, so it cannot be fired".into());
            }
            if emitter.stay.is_some() {
                return refusal(
                    path,
                    "has no particles to fire, since it is of another kind".into(),
                );
            }
            if emitter.parent.is_some() {
                return refusal(
                    path,
                    "is a sub-emitter, which only its parent's particles fire".into(),
                );
            }
        }
        if !is_on_stage(emit.offset) {
            let message =
                format!("a burst's offset must be within ±{} pixels", limits::MAGNITUDE as u64);
            return refusal(KeyPath::default(), message);
        }
        let values = self.add_burst_values(values)?;
        if emit.count > 0 {
            for (index, (state, emitter)) in
                self.states.iter_mut().zip(self.emitters.iter()).enumerate()
            {
                if emitter.is_active
                    && emitter.parent.is_none()
                    && emitter.stay.is_none()
                    && emit.emitter.is_none_or(|it| it == index)
                {
                    let emit = Emit { count: emitter.burst_size(emit.count), ..emit };
                    state.log.record(self.time_secs, emit, values);
                    self.history.note(self.time_secs);
                }
            }
            self.forget_children_from_now();
            self.forget_arrivals_from(self.time_secs);
            self.update_end();
        }
        Ok(())
    }

    /// Returns whether that is a change.
    pub fn set_origin(&mut self, point: [f32; 2]) -> bool {
        let from_secs = self.previous_secs.filter(|_| self.jumped_secs != Some(self.time_secs));
        self.move_origin(point, from_secs.map_or(self.time_secs, |it| it.min(self.time_secs)))
    }

    /// Returns whether that is a change.
    pub fn jump_origin(&mut self, point: [f32; 2]) -> bool {
        // It takes the place of a glide over this same step.
        let step_start = self.previous_secs.filter(|&it| it < self.time_secs && is_on_stage(point));
        let undone = step_start
            .is_some_and(|secs| self.move_origin(self.input.origin.at(secs).into(), secs));
        self.jumped_secs = Some(self.time_secs);
        self.move_origin(point, self.time_secs) || undone
    }

    /// Says that the origin starts where it is, so the first [`Self::set_origin`] after a step glides.
    pub fn confirm_origin(&mut self) {
        self.has_origin = true;
    }

    fn move_origin(&mut self, point: [f32; 2], from_secs: f64) -> bool {
        self.has_origin |= is_on_stage(point);
        if !is_on_stage(point) || self.input.origin.rests_at(point.into(), self.time_secs) {
            return false;
        }
        // Slots may hold places on the very stretch that is being rewritten.
        let is_pooled = self.pooled_secs > from_secs || self.pooled_secs >= self.time_secs;
        if self.is_placing_origin || is_pooled || self.input.origin.moves_after(from_secs) {
            self.clear_caches();
        }
        self.pools.iter_mut().for_each(Pool::drop_unborn);
        if self.emitters.iter().any(|it| it.spacing_px > 0.0) {
            self.forget_arrivals_from(from_secs);
        }
        match self.is_placing_origin {
            true => self.input.origin.place(point.into()),
            false => self.input.origin.glide(from_secs, self.time_secs, point.into()),
        }
        self.history.note(self.time_secs);
        self.update_end();
        true
    }

    /// Returns whether that is a change.
    pub fn set_target(&mut self, point: [f32; 2]) -> bool {
        if !is_on_stage(point) {
            return false;
        }
        if self.previous_secs.is_none() {
            self.input.target.place(point.into());
        } else if !self.input.target.change(self.time_secs, point.into()) {
            return false;
        }
        self.forget_children_from_now();
        self.history.note(self.time_secs);
        true
    }

    /// Returns whether that is a change.
    pub fn stop(&mut self) -> bool {
        if self.input.stop_secs.is_some_and(|secs| secs <= self.time_secs) {
            return false;
        }
        if self.pooled_secs > self.time_secs || self.emitters.iter().any(|it| it.sustain.is_some())
        {
            self.clear_caches();
        }
        self.pools.iter_mut().for_each(Pool::drop_unborn);
        self.forget_arrivals_from(self.time_secs);
        self.input.stop_secs = Some(self.time_secs);
        self.update_end();
        true
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.time_secs + TIE_SECS >= self.end_secs
    }

    pub fn stop_secs(&self) -> Option<f64> {
        self.input.stop_secs
    }

    pub fn end_secs(&self) -> f64 {
        self.end_secs
    }

    pub fn set_history_secs(&mut self, secs: f64) {
        self.history.secs = Some(secs.max(0.0));
    }

    pub fn clear_input(&mut self) {
        for state in &mut self.states {
            state.log.clear();
            state.rate_changes.clear();
        }
        self.input.clear();
        (self.previous_secs, self.has_origin, self.is_placing_origin) = (None, false, true);
        self.jumped_secs = None;
        self.history.clear();
        self.clear_caches();
        self.update_end();
    }

    /// Lists of births only grow forward, so input at a time that they cover already needs a rebuild.
    pub(super) fn forget_children_from_now(&mut self) {
        if self.pooled_secs + TIE_SECS >= self.time_secs || self.previous_secs.is_none() {
            self.births.clear();
            let pools = self.pools.iter_mut().zip(self.emitters.iter());
            pools.filter(|it| it.1.parent.is_some()).for_each(|it| it.0.clear());
        }
    }
}

fn is_on_stage(point: [f32; 2]) -> bool {
    point.iter().all(|px| f64::from(px.abs()) <= limits::MAGNITUDE)
}
