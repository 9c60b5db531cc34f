//! The cues that a run queues for the game, each once and in order.

use super::Run;
use crate::effect::time::TIE_SECS;
use crate::sim::emission::FiredCue;
use crate::sim::playback::Playback;
use crate::{Problems, limits};

impl<Frames: ?Sized> Run<Frames> {
    /// Fires the cue with this name now, with its bursts. The game then hears of it as of any other.
    ///
    /// # Errors
    /// If there is no such cue. The message lists those that there are.
    pub fn fire(&mut self, name: &str) -> Result<(), Problems> {
        self.has_changed = true;
        self.cueing(|playback| playback.fire(name))
    }

    /// The cues that have fired from the start to the clock's time, up to the first 10,000. To follow a run
    /// as it plays, read its [events](Self::events).
    pub fn cues(&self) -> Vec<FiredCue> {
        self.cues_within([-limits::MAGNITUDE, self.time_secs()])
    }

    /// The same, for those after one time and up to another.
    #[doc(hidden)]
    pub fn cues_within(&self, times_secs: [f64; 2]) -> Vec<FiredCue> {
        self.playback.cues_within(times_secs)
    }

    /// Makes a change, and queues the cues that it has made fire just now.
    pub(super) fn cueing<T>(&mut self, change: impl FnOnce(&mut Playback) -> T) -> T {
        let now = [self.time_secs() - 2.0 * TIE_SECS, self.time_secs()];
        let told = (self.life.has_cued_now && self.playback.has_cues())
            .then(|| self.playback.cues_within(now));
        let result = change(&mut self.playback);
        told.into_iter().for_each(|told| self.queue_all_but(told, now));
        result
    }

    fn queue_all_but(&mut self, mut told: Vec<FiredCue>, times_secs: [f64; 2]) {
        let mut cues = self.playback.cues_within(times_secs);
        cues.retain(|cue| told.iter().position(|it| it == cue).map(|it| told.remove(it)).is_none());
        self.queue(cues);
    }

    /// Queues those from where the clock was, up to a time.
    pub(super) fn queue_cues(&mut self, from_secs: f64, until_secs: f64) {
        let has_cued = std::mem::replace(&mut self.life.has_cued_now, true);
        let after_secs = if has_cued { from_secs } else { from_secs - 2.0 * TIE_SECS };
        self.queue(self.playback.cues_within([after_secs, until_secs]));
    }

    /// Queues all that are still to come.
    pub(super) fn queue_remaining_cues(&mut self) {
        let (end_secs, coming) =
            (self.playback.play_through(), self.playback.fire_coming_cues(f64::MAX));
        self.queue_cues(self.time_secs(), end_secs);
        self.queue(coming.into_iter().filter(|it| it.time_secs > end_secs + TIE_SECS).collect());
    }

    fn queue(&mut self, cues: Vec<FiredCue>) {
        let unread = &mut self.life.unread_cues;
        if !self.life.is_skipped {
            unread.extend(cues);
            unread.drain(..unread.len().saturating_sub(limits::UNREAD_CUES));
        }
    }
}
