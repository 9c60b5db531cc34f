//! The firing of a cue, and the record of those that the host's input has led to.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::effect::Cue;
use crate::effect::time::TIE_SECS;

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
