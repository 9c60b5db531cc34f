//! Lays out the births of emitters that run in cycles, each at its own pace, on an effect's one clock.

use spritz_core::effect::values::spline::Knot;
use spritz_core::effect::{Burst, Emitter, Track, Trigger};
use spritz_core::limits;

use crate::keys::{self, short};
use crate::warnings::Warnings;

/// Cycles are spelled out up to this many times. More run together, and count by their mean.
const MOST_CYCLES: f64 = 64.0;
const SHORTEST_CYCLE_SECS: f64 = 0.01;

/// An emitter that has all but its births, and when it has those.
pub struct Converted {
    pub emitter: Emitter,
    pub timing: Timing,
}

/// When an emitter's particles are born.
#[derive(Clone)]
pub struct Timing {
    /// It is below 0 for an emitter that has been warmed up.
    pub start_secs: f64,
    pub cycle_secs: f64,
    pub repeats: bool,
    /// When something turns it off, if anything does.
    pub stop_secs: Option<f64>,
    /// The particles a second, by the seconds into a cycle. There is at least one knot.
    pub rates: Vec<Knot<1>>,
    /// Those of one cycle.
    pub bursts: Vec<Burst>,
}

impl Timing {
    /// A stream that runs from 0 on.
    pub fn stream(rate: f64) -> Self {
        let (rates, bursts) = (vec![(0.0, [rate])], Vec::new());
        Self { start_secs: 0.0, cycle_secs: 1.0, repeats: true, stop_secs: None, rates, bursts }
    }

    /// One burst at 0.
    pub fn burst(count: u32) -> Self {
        Self { repeats: false, bursts: vec![Burst::new(0.0, count)], ..Self::stream(0.0) }
    }

    fn is_steady(&self) -> bool {
        self.bursts.is_empty() && self.rates.iter().all(|it| it.1 == self.rates[0].1)
    }

    fn end_secs(&self) -> f64 {
        let own_secs = if self.repeats { f64::INFINITY } else { self.start_secs + self.cycle_secs };
        own_secs.min(self.stop_secs.unwrap_or(f64::INFINITY))
    }

    /// Gives the emitter its births. Of an endless one that is not steady, those are the ones before `until_secs`.
    fn apply(mut self, until_secs: f64, emitter: &mut Emitter) {
        let life_secs = emitter.longest_lifetime_secs();
        if self.repeats && self.start_secs < -life_secs {
            self.start_secs +=
                ((-life_secs - self.start_secs) / self.cycle_secs).floor() * self.cycle_secs;
        }
        let end_secs = Some(self.end_secs()).filter(|it| it.is_finite());
        let cycles = ((end_secs.unwrap_or(until_secs) - self.start_secs) / self.cycle_secs - 1e-6)
            .ceil()
            .max(1.0);
        let firings = self.bursts.iter().map(|it| f64::from(it.times)).sum::<f64>() * cycles;
        if cycles > MOST_CYCLES && firings > cycles || firings > limits::BURSTS as f64 {
            let fired = self
                .bursts
                .drain(..)
                .map(|it| f64::from(it.times) * f64::from(it.count))
                .sum::<f64>();
            self.rates.iter_mut().for_each(|it| it.1[0] += fired / self.cycle_secs);
        }
        if cycles > MOST_CYCLES {
            self.rates = vec![(
                0.0,
                keys::area(&self.rates, self.cycle_secs).map(|it| it / self.cycle_secs),
            )];
        }
        let starts = (0..cycles.min(limits::BURSTS as f64) as u32)
            .map(|it| self.start_secs + f64::from(it) * self.cycle_secs);
        self.set_stream(starts.clone(), [end_secs, Some(until_secs)], emitter);
        for burst in &self.bursts {
            let fired = |time: f64, times: u32, every: f64| {
                let room = ((end_secs.unwrap_or(until_secs) - time) / every - 1e-6).ceil();
                let times = times.min(room.max(0.0) as u32);
                let every = if times > 1 { short(every) } else { Burst::default().every };
                (times > 0).then(|| Burst { times, every, ..Burst::new(short(time), burst.count) })
            };
            match burst.times {
                1 => emitter.bursts.extend(fired(
                    self.start_secs + burst.time,
                    cycles as u32,
                    self.cycle_secs,
                )),
                times => emitter.bursts.extend(
                    starts.clone().filter_map(|it| fired(it + burst.time, times, burst.every)),
                ),
            }
        }
    }

    fn set_stream(
        &self,
        starts: impl Iterator<Item = f64>,
        [end_secs, until_secs]: [Option<f64>; 2],
        emitter: &mut Emitter,
    ) {
        let highest = self.rates.iter().map(|it| it.1[0]).fold(0.0, f64::max);
        if highest == 0.0 {
            return;
        }
        (emitter.rate, emitter.start, emitter.stop) =
            (short(highest), short(self.start_secs), end_secs.map(short));
        if self.rates.iter().all(|it| it.1[0] == highest) {
            if end_secs.is_none() && self.start_secs <= -emitter.longest_lifetime_secs() {
                (emitter.start, emitter.prewarm) = (0.0, true);
            }
            return;
        }
        let gain = |secs: f64| {
            [spritz_core::effect::values::spline::at(&self.rates, secs, 0.0)[0].max(0.0) / highest]
        };
        let inner = self.rates.iter().filter(|it| it.0 > 0.0 && it.0 < self.cycle_secs);
        let cycle = [(0.0, gain(0.0))]
            .into_iter()
            .chain(inner.map(|it| (it.0, [it.1[0].max(0.0) / highest])));
        let cycle = cycle.chain([(self.cycle_secs, gain(self.cycle_secs))]);
        let gains = starts.flat_map(|start| {
            cycle.clone().map(move |it| ((start + it.0).min(start + self.cycle_secs - 1e-9), it.1))
        });
        emitter.animate.insert(Track::Rate, keys::keyframes(&Vec::from_iter(gains), |[gain]| gain));
        emitter.stop = end_secs.or(until_secs).map(short);
    }
}

/// Gives each emitter its births. Returns the `hold` that repeats the endless ones, unless those are all steady.
pub fn lay_out(all: &mut [Converted], warnings: &mut Warnings) -> Option<[f64; 2]> {
    all.iter_mut().for_each(|it| {
        it.timing.cycle_secs =
            it.timing.cycle_secs.clamp(SHORTEST_CYCLE_SECS, limits::LIFETIME_SECS)
    });
    let roots = || all.iter().filter(|it| it.emitter.parent.is_none()).map(|it| &it.timing);
    let pulsed = || roots().filter(|it| it.end_secs().is_infinite() && !it.is_steady());
    let hold = pulsed().map(|it| it.cycle_secs).max_by(f64::total_cmp).map(|longest_secs| {
        let fits = |secs: &f64| pulsed().all(|it| (secs / it.cycle_secs + 0.01).fract() < 0.02);
        let period_secs =
            (1..=8).map(|it| f64::from(it) * longest_secs).find(fits).unwrap_or_else(|| {
                warnings.enter([]);
                warnings.warn(
                    "",
                    format_args!(
                        "its emitters' cycles have no common length, so all start again every {} s",
                        short(longest_secs)
                    ),
                );
                longest_secs
            });
        // The hold must not repeat what runs once.
        let settled_secs =
            |it: &Timing| Some(it.end_secs()).filter(|it| it.is_finite()).unwrap_or(it.start_secs);
        let from_secs = roots().map(settled_secs).fold(0.0, f64::max);
        [short(from_secs), short(from_secs + period_secs)]
    });
    for index in 0..all.len() {
        let parent = all[index].emitter.parent.clone();
        let until_secs = match parent.filter(|it| it.on == Trigger::Flight) {
            Some(parent) => all
                .iter()
                .find(|it| it.emitter.name == parent.emitter)
                .map(|it| it.emitter.longest_lifetime_secs()),
            None => hold.map(|[_, to]| to),
        };
        let Converted { emitter, timing } = &mut all[index];
        timing.clone().apply(until_secs.unwrap_or(0.0), emitter);
    }
    hold
}
