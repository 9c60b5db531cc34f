//! How a host sets a playing effect's parameters and releases it, and which caches that invalidates.
//!
//! [`Run`](crate::Run)'s methods of the same names say what these do.

use super::Playback;
use crate::effect::parameters::about;
use crate::effect::time::TIE_SECS;
use crate::effect::{Effect, Track};
use crate::sim::compile::CompiledEmitters;
use crate::sim::emission::{self, RateChange, Steps};
use crate::sim::pool::Pool;
use crate::sim::sub_emitters::Setting;
use crate::{Problems, limits, sort};

/// A stream's rate follows a glide in this many equal steps.
const RATE_GLIDE_STEPS: u32 = 16;

impl Playback {
    pub fn set_variant(&mut self, name: &str) -> Result<(), Problems> {
        let emitters = self.emitters.clone();
        let (effect, variant) =
            (&emitters.effect, emitters.effect.variant(name).map_err(about("variant"))?);
        for (index, parameter) in effect.parameters.iter().enumerate() {
            if effect.is_varied(&parameter.name) {
                self.change_parameter(index, variant.value_of(parameter).channels());
            }
        }
        self.set_content_of(effect, variant);
        Ok(())
    }

    pub fn release(&mut self) {
        if self.input.release_secs() > self.time_secs {
            self.input.released_secs = Some(self.time_secs);
            self.forget_later_parameters();
            self.plan_rates_anew();
            self.clear_caches();
            self.update_end();
        }
    }

    /// Returns whether that is a change.
    pub fn set_release_secs(&mut self, secs: Option<f64>) -> bool {
        let secs = secs.filter(|it| *it <= limits::MAGNITUDE).map(|it| it.max(0.0));
        let is_change = std::mem::replace(&mut self.input.own_release_secs, secs) != secs;
        if is_change {
            // The integral of a stream's rate runs over the effect's clock, which the release moves.
            if !self.input.parameters.is_empty() {
                (0..self.emitters.len()).for_each(|index| self.replay_rate(index));
            }
            self.clear_caches();
            self.update_end();
        }
        is_change
    }

    pub(super) fn change_parameter(&mut self, index: usize, channels: [f64; 3]) -> bool {
        let (secs, parameters) = (self.time_secs, &self.emitters.effect.parameters);
        self.input.parameters.resize_with(parameters.len(), Steps::default);
        let (parameter, latest) = (&parameters[index], self.input.parameters[index].at(secs));
        let from = latest.map_or(parameter.default.channels(), |it| it.at(secs, parameter.glide));
        let had_later = self.start_from_now();
        let is_change = latest.is_none_or(|it| it.to != channels);
        if !had_later && !is_change {
            return false;
        }
        self.forget_births(had_later, self.emitters.iter().any(|it| it.reads_at_birth(index)));
        let steps = &mut self.input.parameters[index];
        match self.previous_secs {
            None => steps.place(emission::Setting::always(channels)),
            Some(_) if is_change => {
                let setting = emission::Setting { from, to: channels, secs };
                steps.change(secs, setting);
                self.history.note(secs);
                if self.has_cues() {
                    self.expect_cues(index, setting);
                }
            }
            Some(_) => return true,
        }
        for emitter in 0..self.emitters.len() {
            if self.emitters[emitter].tracks.parameters_of(Track::Rate).any(|it| it == index) {
                self.plan_rate(emitter, self.previous_secs.map(|_| secs));
                self.history.note(secs);
            }
        }
        // A number decides how many letters there are.
        if self.emitters.has_pieces {
            self.update_end();
        }
        true
    }

    /// Drops every later change of a parameter, and returns whether there was any.
    pub(super) fn start_from_now(&mut self) -> bool {
        let had_later = self.forget_later_parameters();
        if had_later {
            self.plan_rates_anew();
        }
        had_later
    }

    /// Empties the caches that a change of a parameter has outdated.
    pub(super) fn forget_births(&mut self, had_later: bool, is_read_at_birth: bool) {
        if had_later || self.previous_secs.is_none() || self.pooled_secs > self.time_secs {
            self.clear_caches();
        } else if is_read_at_birth {
            self.forget_births_from_now();
        }
    }

    /// The integral of a stream's rate is carried from each change to the next, so a change in the
    /// past takes the place of all that came after it. Returns whether there was any.
    fn forget_later_parameters(&mut self) -> bool {
        let secs = self.time_secs;
        self.input.cues.coming.retain(|it| it.set_secs <= secs + TIE_SECS);
        let contents = self.input.content.steps.iter_mut();
        let any = contents.fold(false, |any, steps| steps.forget_after(secs) | any);
        self.input.parameters.iter_mut().fold(any, |any, steps| steps.forget_after(secs) | any)
    }

    /// Drops every later change of rate, and takes up the glides that are under way.
    fn plan_rates_anew(&mut self) {
        let secs = self.time_secs;
        for index in 0..self.emitters.len() {
            self.states[index].rate_changes.forget_after(secs);
            if self.end_of_glide_secs(index, secs) > secs {
                self.plan_rate(index, Some(secs));
            }
        }
    }

    fn end_of_glide_secs(&self, index: usize, secs: f64) -> f64 {
        self.emitters[index].tracks.at_secs(&self.input, secs).end_of_glide_secs(Track::Rate)
    }

    /// Like [`Self::note_rate`], and then the steps of any glide.
    fn plan_rate(&mut self, index: usize, from_secs: Option<f64>) {
        self.note_rate(index, from_secs);
        let Some(from_secs) = from_secs else { return };
        let left_secs = self.end_of_glide_secs(index, from_secs) - from_secs;
        for nth in (1..=RATE_GLIDE_STEPS).filter(|_| left_secs > 0.0) {
            let share = f64::from(nth) / f64::from(RATE_GLIDE_STEPS);
            self.note_rate(index, Some(from_secs + left_secs * share));
        }
    }

    /// Earlier births keep their values, so a pool stays unless it has a particle that is born just now.
    fn forget_births_from_now(&mut self) {
        let secs = self.time_secs;
        self.pools.iter_mut().for_each(Pool::drop_unborn);
        if self.pooled_secs + TIE_SECS >= secs {
            let setting =
                Setting { emitters: &self.emitters, states: &self.states, input: &self.input };
            let pools = self.pools.iter_mut().enumerate();
            pools
                .filter(|it| setting.context(it.0, None).has_birth_at(secs))
                .for_each(|it| it.1.clear());
        }
        self.forget_children_from_now();
        self.forget_arrivals_from(secs);
    }

    /// Records what the parameters multiply an emitter's rate by: from a time on, or else for all time.
    fn note_rate(&mut self, index: usize, from_secs: Option<f64>) {
        let (emitter, changes) = (&self.emitters[index], &mut self.states[index].rate_changes);
        let Some(scaled) =
            emitter.scaled_stream(&self.input, changes).filter(|_| emitter.parent.is_none())
        else {
            return;
        };
        let tracks = emitter.tracks.at_secs(&self.input, from_secs.unwrap_or(f64::MIN));
        let gain = tracks.bound_gain(Track::Rate);
        match from_secs {
            Some(secs) => {
                _ = changes.change(secs, scaled.change_at(emitter.clock.moment(secs), gain))
            }
            None => changes.place(RateChange::always(scaled.stream, gain)),
        }
    }

    /// After an edit, gives each parameter what the host had set the `earlier` one of its name to.
    pub(super) fn carry_parameters_over(&mut self, earlier: &CompiledEmitters) {
        let (emitters, mut logs) =
            (self.emitters.clone(), std::mem::take(&mut self.input.parameters));
        let (old, new) = (&earlier.effect, &emitters.effect);
        if logs.is_empty() {
            return;
        }
        for parameter in &new.parameters {
            let index = old.parameter_index(&parameter.name).ok();
            let index =
                index.filter(|&it| old.parameters[it].default.kind() == parameter.default.kind());
            self.input
                .parameters
                .push(index.map(|it| std::mem::take(&mut logs[it])).unwrap_or_default());
        }
        for (index, emitter) in emitters.iter().enumerate() {
            let is_same = old.predecessor(new, index).is_some_and(|before| {
                let bindings = |effect: &Effect, index: usize| {
                    Vec::from_iter(
                        effect.bindings_of(&effect.emitters[index], Track::Rate).cloned(),
                    )
                };
                (&earlier[before].directed_stream, bindings(old, before), old.release)
                    == (&emitter.directed_stream, bindings(new, index), new.release)
            });
            if !is_same {
                self.replay_rate(index);
            }
        }
    }

    /// Works an emitter's changes of rate out again, from the changes of its parameters that are remembered.
    fn replay_rate(&mut self, index: usize) {
        let logs = self.emitters[index].tracks.parameters_of(Track::Rate);
        let changes = logs.flat_map(|it| self.input.parameters[it].changes(f64::MIN, f64::MAX));
        let mut times_secs: Vec<_> = changes.map(|(secs, ..)| secs).collect();
        sort::stable(&mut times_secs, f64::total_cmp);
        self.states[index].rate_changes.clear();
        for from_secs in [None].into_iter().chain(times_secs.into_iter().map(Some)) {
            self.plan_rate(index, from_secs);
        }
    }
}
