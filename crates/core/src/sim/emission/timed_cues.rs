//! When the cues that have times fire, by the effect's clock.

use super::cues::FiredCue;
use super::input::Input;
use super::tracks::BoundParameter;
use crate::effect::hold::Hold;
use crate::effect::time::{TIE_SECS, split_cycles};
use crate::effect::{Cue, Effect};
use crate::{limits, sort};

#[derive(Debug)]
struct TimedCue {
    /// Its firing in the first pass.
    first: FiredCue,
    /// The number that decides whether it fires, and the value that that must have reached.
    condition: Option<(BoundParameter, f64)>,
}

impl TimedCue {
    fn new(effect: &Effect, cue: &Cue) -> Option<Self> {
        let condition = BoundParameter::named(effect, &cue.parameter, None).zip(cue.reaches);
        Some(Self { first: FiredCue::new(cue, effect.time_of(cue)?), condition })
    }

    fn fired_at(&self, time_secs: f64, input: &Input) -> Option<FiredCue> {
        let has_reached = |(parameter, value): &(BoundParameter, f64)| {
            let setting = input.parameters.get(parameter.index).and_then(|it| it.at(time_secs));
            parameter.channels(setting, time_secs)[0] >= *value
        };
        let fires = self.condition.as_ref().is_none_or(has_reached);
        fires.then(|| FiredCue { time_secs, ..self.first.clone() })
    }
}

/// An effect's cues that have times, in the order of those.
#[derive(Debug)]
pub struct TimedCues {
    cues: Vec<TimedCue>,
    period_secs: Option<f64>,
    hold: Option<Hold>,
}

impl TimedCues {
    pub fn new(effect: &Effect) -> Self {
        let mut cues: Vec<_> =
            effect.cues.iter().filter_map(|it| TimedCue::new(effect, it)).collect();
        sort::stable(&mut cues, |a, b| a.first.time_secs.total_cmp(&b.first.time_secs));
        Self { cues, period_secs: effect.period_secs(), hold: effect.held() }
    }

    /// Adds the firings after one time and up to another to `out`, in order, up to the limit.
    pub fn add_within(&self, [after, until]: [f64; 2], input: &Input, out: &mut Vec<FiredCue>) {
        // One that its number holds back counts too, or a loop would be searched for ever.
        let (mut room, release_secs) = (limits::UNREAD_CUES, input.release_secs());
        // In a pass, the effect's clock is `lag_secs` behind. Returns whether a later one could add more.
        let mut add_pass = |cues: &[TimedCue], lag_secs: f64, until: f64| {
            let due = cues.iter().map(|it| (it, it.first.time_secs + lag_secs));
            let within = due.filter(|it| after + TIE_SECS < it.1 && it.1 <= until + TIE_SECS);
            for (cue, time_secs) in within.take(room) {
                room -= 1;
                out.extend(cue.fired_at(time_secs, input));
            }
            cues.first().is_some_and(|it| room > 0 && it.first.time_secs + lag_secs <= until)
        };
        let before =
            |secs: f64| self.cues.partition_point(|it| it.first.time_secs + TIE_SECS < secs);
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
        let secs = self.cues.last().filter(|_| self.period_secs.is_none())?.first.time_secs;
        match self.hold {
            Some(hold) => {
                (secs + TIE_SECS >= hold.to_secs).then_some(release_secs + secs - hold.to_secs)
            }
            None => Some(secs),
        }
    }
}
