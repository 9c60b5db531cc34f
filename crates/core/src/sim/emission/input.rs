//! What a host does at run time, recorded against the clock so that a frame stays a pure function.

use glam::Vec2;

use super::bursts::{Firing, Firings};
use super::content::ContentLog;
use super::cues::CueLog;
use super::route::Route;
use super::setting::Setting;
use super::steps::Steps;

/// A burst for [`Run::try_emit`](crate::Run::try_emit).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Emit {
    pub(in crate::sim) count: u32,
    pub(in crate::sim) emitter: Option<usize>,
    pub(in crate::sim) offset: [f32; 2],
}

impl Emit {
    /// `count` particles from every enabled emitter that is not a sub-emitter.
    pub fn new(count: u32) -> Self {
        Self { count, emitter: None, offset: [0.0; 2] }
    }

    /// Fires only the emitter at this index, which [`Effect::emitter_index`] finds by its name.
    ///
    /// [`Effect::emitter_index`]: crate::Effect::emitter_index
    pub fn emitter(self, index: usize) -> Self {
        Self { emitter: Some(index), ..self }
    }

    /// Moves the burst by this many pixels from where it would be.
    pub fn offset(self, offset: [f32; 2]) -> Self {
        Self { offset, ..self }
    }
}

/// The bursts that a host has fired from one emitter.
#[derive(Clone, Debug, Default)]
pub struct EmitLog {
    pub firings: Firings,
    /// These count the forgotten bursts too, so that forgetting changes no particle.
    count: u64,
    particles: u64,
    latest_secs: Option<f64>,
}

impl EmitLog {
    /// Starts again from no bursts, and keeps its memory.
    pub fn clear(&mut self) {
        self.firings.clear();
        (self.count, self.particles, self.latest_secs) = (0, 0, None);
    }

    /// The time of the latest burst.
    pub fn latest_secs(&self) -> Option<f64> {
        self.latest_secs
    }

    /// `values` is the number of those that the host has given it, or 0.
    pub fn record(&mut self, time_secs: f64, emit: Emit, values: u32) {
        let Emit { count, offset, .. } = emit;
        self.firings.push(Firing {
            number: self.count,
            earlier: self.particles,
            time_secs,
            count,
            offset,
            values,
        });
        self.latest_secs = Some(self.latest_secs.map_or(time_secs, |it| it.max(time_secs)));
        self.count += 1;
        self.particles += u64::from(count);
    }
}

/// How much motion the player wants to see. A run's events are the same with each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// All of it.
    #[default]
    Full,
    /// Nothing shakes or wobbles.
    Steady,
    /// Nothing shakes or wobbles, and only sprites are drawn.
    Reduced,
}

/// What a host has said of the whole effect.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub origin: Route,
    pub target: Steps<Vec2>,
    /// The values of each of the effect's parameters. It is empty until the host sets one.
    pub parameters: Vec<Steps<Setting>>,
    pub content: ContentLog,
    pub cues: CueLog,
    /// It holds for all time, and is never forgotten.
    pub motion: Motion,
    /// When the host released the effect.
    pub released_secs: Option<f64>,
    /// The effect's own `release`. It counts as a host's would, but it is never forgotten.
    pub own_release_secs: Option<f64>,
    /// The time after which the effect's own streams and bursts give no more particles.
    pub stop_secs: Option<f64>,
    /// The listed bursts go on up to this time, in spite of a stop. It is set only to count the
    /// arrivals that a stop takes away.
    pub last_burst_secs: Option<f64>,
}

impl Input {
    /// Forgets all of it, and keeps its memory.
    pub fn clear(&mut self) {
        self.origin.clear();
        self.target.clear();
        self.content.clear();
        self.cues.clear();
        self.parameters.iter_mut().for_each(Steps::clear);
        (self.stop_secs, self.released_secs) = (None, None);
    }

    /// When the effect is released. It is infinite if that has not been decided yet.
    #[inline]
    pub fn release_secs(&self) -> f64 {
        let or_never = |secs: Option<f64>| secs.unwrap_or(f64::INFINITY);
        or_never(self.released_secs).min(or_never(self.own_release_secs))
    }

    /// When sustained particles go on with their lives. A stop lets them go too, or they would never end.
    #[inline]
    pub fn end_of_wait_secs(&self) -> f64 {
        self.release_secs().min(self.stop_secs.unwrap_or(f64::INFINITY))
    }
}
