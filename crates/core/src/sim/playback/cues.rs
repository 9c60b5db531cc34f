//! Fires the cues that a host's input leads to, and finds all that fire within a span of time.

use super::Playback;
use crate::effect::parameters::about;
use crate::effect::time::{TIE_SECS, split_cycles};
use crate::sim::emission::{ComingCue, Emit, FiredCue, Setting};
use crate::{Problems, limits, sort};

impl Playback {
    #[inline]
    pub fn has_cues(&self) -> bool {
        !self.emitters.effect.cues.is_empty()
    }

    /// The cues that fire after one time and up to another, in order. A stop ends those that have times.
    pub fn cues_within(&self, [after, until]: [f64; 2]) -> Vec<FiredCue> {
        let (mut cues, last_secs) = (Vec::new(), until.min(self.input.stop_secs.unwrap_or(until)));
        self.emitters.timed_cues.add_within([after, last_secs], &self.input, &mut cues);
        cues.extend(self.input.cues.within([after, until]).cloned());
        sort::stable(&mut cues, |a, b| a.time_secs.total_cmp(&b.time_secs));
        cues.truncate(limits::UNREAD_CUES);
        cues
    }

    pub fn fire(&mut self, name: &str) -> Result<(), Problems> {
        let effect = &self.emitters.effect;
        let first = effect.cue_index(name).map_err(about("cue"))?;
        self.note_cue(FiredCue::new(&effect.cues[first], self.time_secs));
        Ok(())
    }

    /// Has all that is still to come happen in finite time, as a skip needs, and returns the end of that.
    /// A loop ends with its current pass, and a hold is released then.
    pub fn play_through(&mut self) -> f64 {
        /// Keeps a loop's next pass out.
        const MARGIN_SECS: f64 = 1e-6;
        let (effect, secs) = (&self.emitters.effect, self.time_secs.max(0.0));
        let pass_end =
            effect.period_secs().map(|it| (split_cycles(secs, it).0 + 1) as f64 * it - MARGIN_SECS);
        if let Some(hold) = effect.held().filter(|_| self.input.end_of_wait_secs().is_infinite()) {
            self.input.released_secs =
                Some(hold.to_secs + hold.split(secs).0 as f64 * hold.length_secs());
            self.clear_caches();
        }
        pass_end.unwrap_or(f64::MAX)
    }

    /// Fires those that glides are on their way to, whenever they are due, and returns them.
    pub fn fire_coming_cues(&mut self, until_secs: f64) -> Vec<FiredCue> {
        let due =
            self.input.cues.coming.extract_if(.., |it| it.cue.time_secs <= until_secs + TIE_SECS);
        let mut cues: Vec<_> = due.map(|it| it.cue).collect();
        sort::stable(&mut cues, |a, b| a.time_secs.total_cmp(&b.time_secs));
        cues.iter().for_each(|it| self.note_cue(it.clone()));
        cues
    }

    /// Works out which cues a parameter's new `setting` leads to, in place of those of its earlier one.
    pub(super) fn expect_cues(&mut self, index: usize, setting: Setting) {
        let (effect, coming) = (&self.emitters.effect, &mut self.input.cues.coming);
        let parameter = &effect.parameters[index];
        coming.retain(|it| it.parameter != index);
        for cue in
            effect.cues.iter().filter(|it| it.parameter == parameter.name && it.time.is_none())
        {
            if let Some(time_secs) =
                cue.reaches.and_then(|it| setting.secs_reaching(it, parameter.glide))
            {
                let cue = FiredCue::new(cue, time_secs);
                coming.push(ComingCue { cue, parameter: index, set_secs: setting.secs });
            }
        }
        self.fire_coming_cues(self.time_secs);
        self.update_end();
    }

    /// Its bursts are recorded as a host's own are.
    fn note_cue(&mut self, cue: FiredCue) {
        let emitters = self.emitters.iter().zip(&self.emitters.effect.emitters);
        for (state, (compiled, emitter)) in self.states.iter_mut().zip(emitters) {
            let is_fired = compiled.is_active && compiled.stay.is_none();
            for burst in
                emitter.bursts.iter().filter(|it| is_fired && it.cue == *cue.name && it.count > 0)
            {
                for secs in burst.times_secs() {
                    let emit = Emit::new(compiled.burst_size(burst.count));
                    state.log.record(cue.time_secs + secs, emit, 0);
                    self.history.note(self.time_secs);
                }
            }
        }
        self.history.note(self.time_secs);
        match self.pooled_secs > cue.time_secs {
            true => self.clear_caches(),
            false => self.forget_children_from_now(),
        }
        self.forget_arrivals_from(cue.time_secs);
        self.input.cues.insert(cue);
        self.update_end();
    }
}
