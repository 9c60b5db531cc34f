//! When a playing effect's last particle dies, and its last cue fires.

use super::Playback;
use crate::effect::hold::Hold;
use crate::effect::time::TIE_SECS;
use crate::sim::compile::CompiledEmitter;
use crate::sim::pool::{Context, EmitterState};

impl Playback {
    pub(super) fn update_end(&mut self) {
        let effect = &self.emitters.effect;
        let idle_secs = match effect.hold {
            _ if effect.looping => self.input.stop_secs.unwrap_or(f64::INFINITY),
            Some(_) => self.input.end_of_wait_secs(),
            None => f64::NEG_INFINITY,
        };
        let emitters = self.emitters.iter().zip(&self.states);
        let roots = emitters.filter(|it| it.0.is_active && it.0.parent.is_none());
        let ends = roots.filter_map(|(emitter, state)| {
            if let Some(stay) = &emitter.stay {
                return Some(stay.end_secs(&emitter.tracks, &self.input));
            }
            let (mut last_birth_secs, mut reach_secs) =
                (self.last_birth_secs(emitter, state)?, emitter.reach_secs);
            if let Some(letters) = &emitter.letters {
                let context = Context { emitter, state, input: &self.input, births: None };
                last_birth_secs = context
                    .last_letter_secs([last_birth_secs, last_birth_secs + letters.stagger_secs]);
                reach_secs -= letters.stagger_secs;
            }
            // A particle that waits ends as if it had been born this late.
            let resumed_secs = emitter.sustain.map_or(f64::NEG_INFINITY, |sustain| {
                self.input.end_of_wait_secs() - sustain.share * emitter.clock.longest_life_secs()
            });
            Some(last_birth_secs.max(resumed_secs) + reach_secs)
        });
        let timed_secs = self.emitters.timed_cues.last_secs(self.input.release_secs());
        let timed_secs = timed_secs.map(|secs| secs.min(self.input.stop_secs.unwrap_or(secs)));
        let coming = self.input.cues.coming.iter().map(|it| it.cue.time_secs);
        self.end_secs = ends.chain(timed_secs).chain(coming).fold(idle_secs, f64::max);
    }

    /// No particle of an emitter without a parent is born later, unless the host gives more input.
    fn last_birth_secs(&self, emitter: &CompiledEmitter, state: &EmitterState) -> Option<f64> {
        let release_secs = self.input.release_secs();
        let scheduled = emitter.last_birth_secs.map(|secs| match emitter.tracks.hold() {
            _ if self.emitters.effect.looping => f64::INFINITY,
            Some(Hold { from_secs, .. }) if secs + TIE_SECS < from_secs => secs.min(release_secs),
            Some(Hold { to_secs, .. }) => release_secs + (secs - to_secs).max(0.0),
            None => secs,
        });
        // An emitter with a spacing and no path of its own is there to wait for the host's moves.
        let travelled = match emitter.path.at_rest() {
            _ if emitter.spacing_px == 0.0 => None,
            Some(_) => Some(f64::INFINITY),
            None => self.input.origin.last_move_secs(),
        };
        let stop_secs = self.input.stop_secs.unwrap_or(f64::INFINITY);
        let stoppable =
            [scheduled, travelled].into_iter().flatten().map(|secs| secs.min(stop_secs));
        stoppable.chain(state.log.latest_secs()).reduce(f64::max)
    }
}
