//! Drops the host's input once neither a living particle nor a seek back needs it.

use super::Playback;

/// Keeps rounding from deciding whether a birth on the very edge is remembered.
const MARGIN_SECS: f64 = 0.01;

impl Playback {
    pub(super) fn forget_old_input(&mut self) {
        let Some(earliest_secs) = self.history.start_secs(self.time_secs) else { return };
        let earliest_secs = earliest_secs - MARGIN_SECS;
        let step_secs = self.previous_secs.map_or(0.0, |secs| (self.time_secs - secs).max(0.0));
        // The cues of this step have not been reported yet.
        self.input.cues.forget_before(earliest_secs - step_secs);
        // The host may yet ask how many particles arrived during this step.
        let earliest_secs = earliest_secs - if self.emitters.has_target { step_secs } else { 0.0 };
        let (mut oldest_birth_secs, mut last_waiting_birth_secs) = (earliest_secs, None);
        for (state, emitter) in self.states.iter_mut().zip(self.emitters.iter()) {
            let oldest_secs = earliest_secs - emitter.reach_secs;
            oldest_birth_secs = oldest_birth_secs.min(oldest_secs);
            state.rate_changes.forget_before(oldest_secs);
            if emitter.may_be_waiting(&self.input, earliest_secs) {
                let births =
                    [emitter.last_birth_secs, state.log.latest_secs(), last_waiting_birth_secs];
                last_waiting_birth_secs = births.into_iter().flatten().reduce(f64::max);
            } else {
                state.log.firings.forget_before(oldest_secs);
            }
        }
        self.input.target.forget_before(oldest_birth_secs);
        let kept_secs = last_waiting_birth_secs.map(|secs| secs + MARGIN_SECS);
        self.input.content.forget(kept_secs, oldest_birth_secs);
        let (origin, parameters) = (&mut self.input.origin, self.input.parameters.iter_mut());
        match kept_secs {
            // Particles that wait still need the input at their births, however long ago those were.
            Some(secs) => {
                origin.forget_between(secs, oldest_birth_secs);
                parameters.for_each(|it| it.forget_between(secs, oldest_birth_secs));
            }
            None => {
                origin.forget_before(oldest_birth_secs);
                parameters.for_each(|it| it.forget_before(oldest_birth_secs));
            }
        }
    }
}
