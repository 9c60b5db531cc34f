//! The editor's clock.

use spritz_core::Effect;

use super::editing::keying::key_time;

/// One frame step.
pub const STEP_SECS: f64 = 1.0 / 60.0;
pub const SPEEDS: [f64; 6] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0];
/// The most that one tick advances. After a stall, or while the window was hidden, the effect
/// resumes from about where it was.
const LONGEST_TICK_SECS: f64 = 0.25;

/// The editor's playback state. A looping effect's time keeps growing, so that a burst fired by a
/// click survives the loop point. Any other effect restarts at the end of its duration.
#[derive(Debug)]
pub struct Playback {
    pub is_playing: bool,
    pub is_reversed: bool,
    pub speed: f64,
    time_secs: f64,
    /// The effect does not start again before this time.
    earliest_restart_secs: f64,
    release: Release,
    /// The wall clock at the last tick, if it was playing then.
    ticked_at_secs: Option<f64>,
    has_restarted: bool,
}

/// When an effect that waits for the game is released.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Release {
    /// So that it plays straight through, from its intro to its outro.
    Preview,
    /// Not until the user lets go.
    Withheld,
    /// When the user let go.
    At(f64),
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_playing: true,
            is_reversed: false,
            speed: 1.0,
            time_secs: 0.0,
            earliest_restart_secs: 0.0,
            release: Release::Preview,
            ticked_at_secs: None,
            has_restarted: false,
        }
    }
}

impl Playback {
    pub fn time_secs(&self) -> f64 {
        self.time_secs
    }

    /// The effect's own clock, which is the time that the timeline shows.
    pub fn phase_secs(&self, effect: &Effect) -> f64 {
        let release_secs = self.release_secs(effect).unwrap_or(f64::INFINITY);
        match effect.held() {
            Some(hold) => hold.clock_secs(self.time_secs, release_secs),
            None => self.time_secs - self.cycle_start_secs(effect),
        }
    }

    /// The time at which to put something new, unless the playhead is moving and so marks no time.
    pub fn paused_secs(&self, effect: &Effect) -> Option<f64> {
        (!self.is_playing).then(|| key_time(self.phase_secs(effect)))
    }

    /// When `effect` is released, if that has been decided and it waits for a release at all.
    pub fn release_secs(&self, effect: &Effect) -> Option<f64> {
        let secs = match self.release {
            Release::Preview => Some(effect.preview_release_secs()),
            Release::Withheld => effect.release,
            Release::At(secs) => Some(effect.release.map_or(secs, |own| own.min(secs))),
        };
        secs.filter(|_| effect.waits_for_release())
    }

    /// Plays from the start, and keeps the effect in its hold until [`Self::release`].
    pub fn hold(&mut self) {
        self.restart();
        (self.release, self.is_playing, self.is_reversed) = (Release::Withheld, true, false);
    }

    pub fn is_holding(&self) -> bool {
        self.release == Release::Withheld
    }

    pub fn release(&mut self) {
        if self.is_holding() {
            self.release = Release::At(self.time_secs);
        }
    }

    /// Follows the wall clock, and returns the seconds that it played for.
    pub fn tick(&mut self, wall_secs: f64, effect: &Effect) -> f64 {
        let last =
            std::mem::replace(&mut self.ticked_at_secs, self.is_playing.then_some(wall_secs));
        let Some(last) = last.filter(|_| self.is_playing) else { return 0.0 };
        let secs = (wall_secs - last).clamp(0.0, LONGEST_TICK_SECS);
        self.advance(secs * if self.is_reversed { -self.speed } else { self.speed }, effect);
        secs
    }

    /// Pauses on the whole frame that is `frames` away.
    pub fn step(&mut self, frames: f64, effect: &Effect) {
        self.is_playing = false;
        self.time_secs = ((self.time_secs / STEP_SECS).round() + frames) * STEP_SECS;
        self.advance(0.0, effect);
    }

    pub fn scrub(&mut self, phase_secs: f64, effect: &Effect) {
        // The very end of a loop is the start of the next cycle.
        let end_secs = effect.duration * if effect.looping { 1.0 - 1e-6 } else { 1.0 };
        let phase_secs = phase_secs.clamp(0.0, end_secs);
        self.release = Release::Preview;
        self.time_secs = match effect.held().filter(|hold| phase_secs >= hold.to_secs) {
            Some(hold) => effect.preview_release_secs() + (phase_secs - hold.to_secs),
            None => self.cycle_start_secs(effect) + phase_secs,
        };
    }

    pub fn restart(&mut self) {
        (self.time_secs, self.earliest_restart_secs) = (0.0, 0.0);
        (self.release, self.has_restarted) = (Release::Preview, true);
    }

    /// Keeps the effect from starting again for the next `secs`.
    pub fn postpone_restart(&mut self, secs: f64) {
        self.earliest_restart_secs = self.earliest_restart_secs.max(self.time_secs + secs);
    }

    /// Whether playback has restarted since the last call. A restart clears the bursts fired by
    /// clicks.
    pub fn take_restart(&mut self) -> bool {
        std::mem::take(&mut self.has_restarted)
    }

    fn advance(&mut self, secs: f64, effect: &Effect) {
        self.time_secs += secs;
        if effect.looping {
            return;
        }
        let release_secs = self.release_secs(effect);
        let is_waiting = effect.waits_for_release() && release_secs.is_none();
        let end_secs = effect.end_secs_after(release_secs);
        if !is_waiting && self.time_secs > end_secs.max(self.earliest_restart_secs) + 1e-9 {
            self.restart();
        } else if self.time_secs < 0.0 {
            self.time_secs = end_secs;
        }
    }

    fn cycle_start_secs(&self, effect: &Effect) -> f64 {
        let cycle_start = |period: f64| ((self.time_secs + 1e-9) / period).floor() * period;
        effect.period_secs().map_or(0.0, cycle_start).min(self.time_secs)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(playback: &mut Playback, effect: &Effect, tenths: u32) {
        playback.ticked_at_secs = None;
        for tick in 0..=tenths {
            playback.tick(f64::from(tick) / 10.0, effect);
        }
    }

    #[test]
    fn a_one_shot_starts_again_unless_that_is_postponed() {
        let (mut playback, effect) = (Playback::default(), Effect::default());
        play(&mut playback, &effect, 21);
        assert!(playback.take_restart() && playback.time_secs() == 0.0);
        playback.postpone_restart(3.0);
        play(&mut playback, &effect, 25);
        assert!(!playback.take_restart() && playback.time_secs() > 2.4);
    }

    #[test]
    fn a_loop_runs_on_and_is_scrubbed_within_its_cycle() {
        let (mut playback, effect) =
            (Playback::default(), Effect { looping: true, ..Effect::default() });
        play(&mut playback, &effect, 45);
        playback.scrub(1.25, &effect);
        assert_eq!((playback.time_secs(), playback.phase_secs(&effect)), (5.25, 1.25));
    }

    #[test]
    fn a_pause_or_a_stall_skips_no_time() {
        let (mut playback, effect) = (Playback::default(), Effect::default());
        playback.tick(0.0, &effect);
        assert_eq!(playback.tick(500.0, &effect), LONGEST_TICK_SECS);
        playback.is_playing = false;
        playback.tick(501.0, &effect);
        playback.is_playing = true;
        assert_eq!(playback.tick(900.0, &effect), 0.0);
    }
}
