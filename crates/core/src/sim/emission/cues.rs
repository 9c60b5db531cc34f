//! When cues fire: those that have times by the effect's clock, and the others by the host's input.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::effect::hold::Hold;
use crate::effect::time::{TIE_SECS, split_cycles};
use crate::effect::{Cue, Effect};
use crate::{limits, sort};

/// One firing of a [`Cue`](crate::effect::Cue).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FiredCue {
    /// The cue's name.
    pub name: Arc<str>,
    /// When it has fired on the run's clock or, after a [skip](crate::Run::skip), when it would have.
    pub time_secs: f64,
    /// Its `sound`, if it has one. A game plays that itself.
    pub sound: Option<Arc<str>>,
}

impl FiredCue {
    pub(crate) fn new(cue: &Cue, time_secs: f64) -> Self {
        let sound = Some(cue.sound.trim()).filter(|it| !it.is_empty()).map(Arc::from);
        Self { name: cue.name.as_str().into(), time_secs, sound }
    }
}

/// An effect's cues that have times, in the order of those.
#[derive(Debug)]
pub struct TimedCues {
    cues: Vec<FiredCue>,
    period_secs: Option<f64>,
    hold: Option<Hold>,
}

impl TimedCues {
    pub fn new(effect: &Effect) -> Self {
        let timed = |it| Some(FiredCue::new(it, effect.time_of(it)?));
        let mut cues: Vec<_> = effect.cues.iter().filter_map(timed).collect();
        sort::stable(&mut cues, |a, b| a.time_secs.total_cmp(&b.time_secs));
        Self { cues, period_secs: effect.period_secs(), hold: effect.held() }
    }

    /// Adds the firings after one time and up to another to `out`, in order, until that is full.
    pub fn add_within(&self, [after, until]: [f64; 2], release_secs: f64, out: &mut Vec<FiredCue>) {
        // In a pass, the effect's clock is `lag_secs` behind. Returns whether a later one could add more.
        let mut add_pass = |cues: &[FiredCue], lag_secs: f64, until: f64| {
            let fired = cues.iter().map(|it| (it, it.time_secs + lag_secs));
            let within = fired.filter(|it| after + TIE_SECS < it.1 && it.1 <= until + TIE_SECS);
            let room = limits::UNREAD_CUES.saturating_sub(out.len());
            out.extend(
                within.take(room).map(|(it, time_secs)| FiredCue { time_secs, ..it.clone() }),
            );
            cues.first().is_some_and(|it| room > 0 && it.time_secs + lag_secs <= until)
        };
        let before = |secs: f64| self.cues.partition_point(|it| it.time_secs + TIE_SECS < secs);
        if let Some(period_secs) = self.period_secs {
            let mut cycle = (split_cycles(after, period_secs).0 - 1).max(0);
            while add_pass(&self.cues, cycle as f64 * period_secs, until) {
                cycle += 1;
            }
        } else if let Some(hold @ Hold { from_secs, to_secs }) = self.hold {
            let held_until = until.min(release_secs - 2.0 * TIE_SECS);
            add_pass(&self.cues[..before(to_secs)], 0.0, held_until);
            let (repeated, mut pass) =
                (&self.cues[before(from_secs)..before(to_secs)], hold.split(after).0.max(1));
            while add_pass(repeated, pass as f64 * hold.length_secs(), held_until) {
                pass += 1;
            }
            if release_secs.is_finite() {
                add_pass(&self.cues[before(to_secs)..], release_secs - to_secs, until);
            }
        } else {
            add_pass(&self.cues, 0.0, until);
        }
    }

    /// When the last fires, unless that is in a loop or a hold, which decide the end themselves.
    pub fn last_secs(&self, release_secs: f64) -> Option<f64> {
        let secs = self.cues.last().filter(|_| self.period_secs.is_none())?.time_secs;
        match self.hold {
            Some(hold) => {
                (secs + TIE_SECS >= hold.to_secs).then_some(release_secs + secs - hold.to_secs)
            }
            None => Some(secs),
        }
    }
}

/// The cues that a host has fired, itself or through a parameter.
#[derive(Clone, Debug, Default)]
pub struct CueLog {
    /// In order of time.
    pub fired: VecDeque<FiredCue>,
    /// Those that a glide is on its way to.
    pub coming: Vec<ComingCue>,
}

#[derive(Clone, Debug)]
pub struct ComingCue {
    pub cue: FiredCue,
    /// The index of the parameter that glides, and when that was set.
    pub parameter: usize,
    pub set_secs: f64,
}

impl CueLog {
    pub fn clear(&mut self) {
        self.fired.clear();
        self.coming.clear();
    }

    /// Those that have fired after one time, up to another.
    pub fn within(&self, times_secs: [f64; 2]) -> impl Iterator<Item = &FiredCue> {
        let [first, end] = times_secs.map(|secs| self.count_by(secs));
        self.fired.range(first..end.max(first))
    }

    pub fn insert(&mut self, cue: FiredCue) {
        self.fired.insert(self.count_by(cue.time_secs), cue);
    }

    pub fn forget_before(&mut self, secs: f64) {
        while self.fired.pop_front_if(|it| it.time_secs < secs).is_some() {}
    }

    fn count_by(&self, secs: f64) -> usize {
        self.fired.partition_point(|it| it.time_secs <= secs + TIE_SECS)
    }
}
