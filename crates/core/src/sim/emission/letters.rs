//! Bursts whose particles are the letters of a label, which are born one after another.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::birth::Cause;
use super::bursts::{Firing, Firings};
use super::clock::{Clock, Moment, Span};
use super::directed_bursts::{CountGain, DirectedBursts, HeldBursts};
use super::input::Input;
use super::label::Label;
use super::tracks::Tracks;
use crate::effect::time::TIE_SECS;

/// What is the same for all of an emitter's bursts of letters.
#[derive(Debug)]
pub struct LetterBursts {
    pub label: Arc<Label>,
    pub gap_secs: f64,
    /// The longest that a letter can be born after its burst.
    pub stagger_secs: f64,
    pub clock: Clock,
    pub held: Option<HeldBursts>,
    pub max_particles: u32,
    /// The firings that are counted before the host's, for their keys.
    pub listed_count: u64,
}

/// An emitter's listed bursts of letters, or those of the host.
#[derive(Clone, Copy)]
pub struct Letters<'a> {
    pub bursts: &'a LetterBursts,
    pub firings: &'a Firings,
    pub tracks: &'a Tracks,
    pub input: &'a Input,
    pub cause: Cause,
}

/// The letters of one firing.
pub struct Line {
    /// Its place in the draw order.
    pub place: u64,
    pub start: Moment,
    pub firing: Firing,
    gap_secs: f64,
    clock: Clock,
}

impl Line {
    /// When the letter at `index` is born.
    pub fn moment(&self, index: u64) -> Moment {
        self.clock.later(self.start, self.gap_secs * index as f64)
    }

    fn born_by(&self, moment: Moment) -> u64 {
        let (secs, count) =
            (self.clock.secs_between(self.start, moment) + TIE_SECS, self.firing.count);
        if secs < 0.0 { 0 } else { (secs / self.gap_secs + 1.0).min(count.into()) as u64 }
    }
}

impl Letters<'_> {
    /// Visits each firing that may have letters born in `span`, with the indices of those.
    pub fn walk(&self, span: &Span, visit: &mut dyn FnMut(&Line, Range<u64>) -> ControlFlow<()>) {
        let Self { bursts, firings, tracks, input, cause } = *self;
        let LetterBursts { gap_secs, stagger_secs, max_particles, .. } = *bursts;
        let (clock, held) = match cause {
            Cause::Preset => {
                (bursts.clock, bursts.held.as_ref().map(|it| (it, input.release_secs())))
            }
            Cause::Host => (bursts.clock.without_loop(), None),
        };
        let fired = Span { after: clock.later(span.widened().after, -stagger_secs), ..*span };
        let whole = DirectedBursts { firings, max_particles, gain: CountGain::Fixed(1.0), held };
        let _ = (fired.after.cycle..=fired.until.cycle).try_for_each(|cycle| {
            whole.walk(cycle, fired.phases(cycle), 0, |place, firing| {
                let start = Moment { cycle, phase_secs: firing.time_secs };
                let reading = tracks.at(input, cause, start).of_burst(firing.values);
                let count = bursts.label.with_wording(reading, |it| it.spans.len() as u32);
                let firing = Firing { count: count.min(firing.count), ..*firing };
                let line = Line { place, start, firing, gap_secs, clock };
                visit(&line, line.born_by(span.after)..line.born_by(span.until))
            })
        });
    }
}
