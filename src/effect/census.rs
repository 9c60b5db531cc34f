//! When an emitter's particles are born, and how many there can be at once.
//!
//! Validation and the simulation both count from here, so the limits hold for what is played.

use std::ops::Range;

use super::Emitter;

/// Two times this close count as one. It settles ties the way exact arithmetic would: a birth at
/// 0.1 + 0.2 s has happened by 0.3 s.
pub const TIE_SECS: f64 = 1e-10;

/// An emitter's steady stream. In a loop, these are the births of one cycle.
#[derive(Clone, Debug)]
pub struct Stream {
    start_secs: f64,
    per_sec: f64,
    /// The particles that are ever born.
    pub indices: Range<u64>,
}

impl Stream {
    /// Keeps a key, which is twice an index, inside 64 bits.
    const ENDLESS: u64 = 1 << 62;

    pub fn new(emitter: &Emitter, period_secs: Option<f64>) -> Option<Self> {
        let fastest = f64::from(emitter.max_particles) / emitter.longest_lifetime_secs();
        let per_sec = emitter.rate.min(fastest);
        if per_sec <= 0.0 {
            return None;
        }
        let mut stream = Self { start_secs: emitter.start, per_sec, indices: 0..Self::ENDLESS };
        if let Some(stop) = emitter.stop {
            stream.indices.end = stream.born_before(stop);
        }
        match period_secs {
            Some(period) if emitter.start == 0.0 && emitter.stop.is_none() => {
                let count = (per_sec * period).round().clamp(1.0, Self::ENDLESS as f64);
                stream.per_sec = count / period;
                stream.indices.end = count as u64;
            }
            Some(period) => stream.indices = stream.born_before(0.0)..stream.born_before(period),
            None => {}
        }
        (!stream.indices.is_empty()).then_some(stream)
    }

    pub fn birth_secs(&self, index: u64) -> f64 {
        self.start_secs + index as i64 as f64 / self.per_sec
    }

    /// The index of the first particle born after `secs`.
    pub fn born_by(&self, secs: f64) -> u64 {
        let elapsed = secs - self.start_secs + TIE_SECS;
        let count =
            if elapsed < 0.0 { 0 } else { ((elapsed * self.per_sec) as u64).saturating_add(1) };
        count.clamp(self.indices.start, self.indices.end)
    }

    /// The index of the first particle born at `secs` or later.
    fn born_before(&self, secs: f64) -> u64 {
        self.born_by(secs - 2.0 * TIE_SECS)
    }
}

/// A listed burst that fires.
#[derive(Clone, Copy, Debug)]
pub struct Volley {
    /// Its place among the bursts that are not empty.
    pub number: u64,
    pub time_secs: f64,
    pub count: u32,
}

/// The bursts of `emitter` that fire, as listed. In a loop, those of one cycle.
pub fn volleys(emitter: &Emitter, period_secs: Option<f64>) -> impl Iterator<Item = Volley> {
    (0..)
        .zip(emitter.bursts.iter().filter(|burst| burst.count > 0))
        .filter(move |(_, it)| period_secs.is_none_or(|period| (0.0..period).contains(&it.time)))
        .map(|(number, burst)| Volley {
            number,
            time_secs: burst.time,
            count: burst.count.min(emitter.max_particles),
        })
}

/// Counts an emitter's births without visiting them.
pub struct Census {
    stream: Option<Stream>,
    /// Each burst's time, in order, with the particles of all bursts up to and including it.
    running_totals: Vec<(f64, u64)>,
    period_secs: Option<f64>,
    lifetime_secs: f64,
}

impl Census {
    pub fn new(emitter: &Emitter, period_secs: Option<f64>) -> Self {
        let mut running_totals: Vec<(f64, u64)> =
            volleys(emitter, period_secs).map(|it| (it.time_secs, it.count.into())).collect();
        running_totals.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut total = 0;
        for (_, count) in &mut running_totals {
            total += *count;
            *count = total;
        }
        Self {
            stream: Stream::new(emitter, period_secs),
            running_totals,
            period_secs,
            lifetime_secs: emitter.longest_lifetime_secs(),
        }
    }

    /// The most births in any span as long as the longest lifetime.
    pub fn most_births_in_a_lifetime(&self) -> u64 {
        // The fullest span starts or ends on a burst, or on an end of the stream.
        let stream_ends = self.stream.iter().flat_map(|stream| {
            let last = (stream.indices.end < Stream::ENDLESS).then(|| stream.indices.end - 1);
            [Some(stream.indices.start), last].into_iter().flatten().map(|i| stream.birth_secs(i))
        });
        let edges = self.running_totals.iter().map(|&(time, _)| time).chain(stream_ends);
        let ends = edges.flat_map(|edge| [edge, edge + self.lifetime_secs - 2.0 * TIE_SECS]);
        let births = ends.map(|end| self.born_by(end) - self.born_by(end - self.lifetime_secs));
        u64::try_from(births.max().unwrap_or(0)).unwrap_or(u64::MAX)
    }

    /// Whether the stream, more than the bursts, is what fills the emitter.
    pub fn is_mostly_stream(&self) -> bool {
        let in_bursts = self.running_totals.last().map_or(0, |&(_, total)| total);
        self.stream.as_ref().is_some_and(|it| it.per_sec * self.lifetime_secs > in_bursts as f64)
    }

    /// The births up to `secs`. Only differences mean anything, since a loop has no beginning.
    fn born_by(&self, secs: f64) -> i128 {
        let in_one_cycle = |secs: f64| {
            let fired = self.running_totals.partition_point(|it| it.0 <= secs + TIE_SECS);
            let in_bursts = self.running_totals[..fired].last().map_or(0, |&(_, total)| total);
            let in_stream =
                self.stream.as_ref().map_or(0, |it| it.born_by(secs) - it.indices.start);
            i128::from(in_bursts) + i128::from(in_stream)
        };
        let Some(period) = self.period_secs else { return in_one_cycle(secs) };
        let (cycle, phase_secs) = split_cycles(secs, period);
        i128::from(cycle) * in_one_cycle(period) + in_one_cycle(phase_secs)
    }
}

/// Splits a time into whole cycles and the time since the last one began.
pub fn split_cycles(secs: f64, period_secs: f64) -> (i64, f64) {
    let cycle = ((secs + TIE_SECS) / period_secs).floor();
    (cycle as i64, (secs - cycle * period_secs).max(0.0))
}
