//! An emitter's tracks, and their values at any moment.

use glam::DVec2;

use super::birth::{Birth, Cause};
use super::clock::{Clock, Moment};
use super::content::Given;
use super::input::{Input, Motion};
use super::setting::Setting;
use crate::effect::hold::Hold;
use crate::effect::values::keyframes::EasedKnots;
use crate::effect::values::parameter::HOST;
use crate::effect::{Clip, Effect, Emitter, Keyframes, Track, TrackOwner};

#[derive(Debug)]
pub struct Tracks {
    clock: Clock,
    hold: Option<Hold>,
    /// Bit n is set if the nth track has a source. It leaves out those of transforms.
    in_use: u16,
    /// One for each track that is in use, in their order.
    sources: Vec<Sources>,
    /// In the order in which they apply.
    transforms: Vec<TransformTracks>,
    clips: Vec<ClipTracks>,
    /// The way to where its position counts from, as shares of the host's size.
    anchor: DVec2,
    /// The parameter that is the host's size. Without one, this has the stage's size and no valid index.
    host: BoundParameter,
}

/// The transform of an emitter, of a group or of the effect.
#[derive(Debug)]
pub struct TransformTracks {
    pub center: DVec2,
    /// The way to where its centre counts from, as shares of the host's size.
    pub anchor: DVec2,
    /// What its noise adds to the effect's seed.
    pub seed: u32,
    /// One for each of [`Track::TRANSFORMS`].
    sources: Vec<Sources>,
}

/// The clip of an emitter or of a group, and what moves it.
#[derive(Debug)]
pub struct ClipTracks {
    pub clip: Clip,
    pub anchor: DVec2,
    pub transforms: Vec<TransformTracks>,
}

/// All that drives one track.
#[derive(Debug)]
struct Sources {
    track: Track,
    keyframes: Vec<EasedKnots>,
    parameters: Vec<BoundParameter>,
    bounds: [f64; 2],
}

#[derive(Debug)]
pub struct BoundParameter {
    pub index: usize,
    default: [f64; 3],
    glide_secs: f64,
    /// They are read at its value.
    keys: Option<EasedKnots>,
}

impl BoundParameter {
    pub fn named(effect: &Effect, name: &str, keys: Option<&Keyframes>) -> Option<Self> {
        Some(Self::at(effect, effect.parameters.iter().position(|it| it.name == name)?, keys))
    }

    pub fn at(effect: &Effect, index: usize, keys: Option<&Keyframes>) -> Self {
        let (parameter, keys) = (&effect.parameters[index], keys.map(Keyframes::played));
        Self { index, default: parameter.default.channels(), glide_secs: parameter.glide, keys }
    }

    /// Its value at a time when the host's latest `setting` of it is that one.
    #[inline]
    pub fn channels(&self, setting: Option<Setting>, host_secs: f64) -> [f64; 3] {
        let own = setting.map_or(self.default, |it| it.at(host_secs, self.glide_secs));
        self.keys.as_ref().map_or(own, |keys| keys.at_parameter(own))
    }

    fn of_host(effect: &Effect) -> Self {
        let [width, height] = effect.stage.map(f64::from);
        let default = [width, height, 1.0];
        let stage = Self { index: usize::MAX, default, glide_secs: 0.0, keys: None };
        Self::named(effect, HOST, None).unwrap_or(stage)
    }
}

impl Sources {
    fn new(effect: &Effect, owners: &[TrackOwner], track: Track, bounds: [f64; 2]) -> Self {
        let (mut keyframes, mut parameters) = (Vec::new(), Vec::new());
        for owner in owners {
            keyframes.extend(owner.animate.get(&track).map(Keyframes::played));
            let binding = owner.bind.get(&track);
            parameters.extend(
                binding
                    .and_then(|it| BoundParameter::named(effect, &it.parameter, it.keys.as_ref())),
            );
        }
        Self { track, keyframes, parameters, bounds }
    }
}

impl TransformTracks {
    fn of_all(effect: &Effect, owners: &[TrackOwner]) -> Vec<Self> {
        let mut all = Vec::new();
        for &owner in owners {
            let sources =
                Track::TRANSFORMS.iter().map(|&it| Sources::new(effect, &[owner], it, it.bounds()));
            let (center, anchor, seed) = (owner.center.into(), owner.anchor.into(), owner.seed);
            all.push(Self { center, anchor, seed, sources: sources.collect() });
        }
        all
    }
}

/// An emitter's tracks at one moment.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    tracks: &'a Tracks,
    input: &'a Input,
    /// The time that a host sets, and that its input is recorded against.
    pub host_secs: f64,
    /// The effect's own clock, which a loop and a hold set back. It times paths and keyframes.
    pub clock_secs: f64,
    /// The number of the values that the host has given a burst, which come before the parameters' own.
    values: u32,
}

impl Tracks {
    pub fn new(effect: &Effect, emitter: &Emitter, clock: Clock) -> Self {
        let (mut in_use, mut sources, mut clips) = (0, Vec::new(), Vec::new());
        let owners = effect.owners_of(emitter);
        for &track in Track::ALL {
            if !track.is_transform() && owners.iter().any(|it| it.has(track)) {
                in_use |= 1 << track as u16;
                sources.push(Sources::new(
                    effect,
                    &owners,
                    track,
                    effect.bounds_of(emitter, track),
                ));
            }
        }
        for it in effect.clips_of(emitter) {
            let transforms = TransformTracks::of_all(effect, &it.transforms);
            clips.push(ClipTracks { clip: it.clip.clone(), anchor: it.anchor.into(), transforms });
        }
        Self {
            clock,
            hold: effect.held(),
            in_use,
            sources,
            transforms: TransformTracks::of_all(effect, &effect.transforms_of(emitter)),
            clips,
            anchor: effect.anchor_of(emitter).into(),
            host: BoundParameter::of_host(effect),
        }
    }

    #[inline(always)]
    pub fn has(&self, track: Track) -> bool {
        u32::from(self.in_use) >> track as u32 & 1 == 1
    }

    /// Whether it has any of the tracks that apply to every live particle.
    #[inline(always)]
    pub fn has_live(&self) -> bool {
        self.in_use >> Track::Size as u16 != 0 || self.has_transform()
    }

    pub fn has_transform(&self) -> bool {
        !self.transforms.is_empty()
    }

    pub fn hold(&self) -> Option<Hold> {
        self.hold
    }

    pub fn loops(&self) -> bool {
        self.clock.period_secs().is_some()
    }

    pub fn clips(&self) -> &[ClipTracks] {
        &self.clips
    }

    /// Whether its place depends on the host's size.
    #[inline(always)]
    pub fn is_anchored(&self) -> bool {
        self.anchor != DVec2::ZERO
    }

    /// Whether a particle keeps anything of what the parameter at this index was at its birth.
    pub fn reads_at_birth(&self, parameter: usize) -> bool {
        self.driven_by(parameter).any(|it| !it.is_live())
            || self.is_anchored() && self.host.index == parameter
    }

    /// The indices of the parameters that drive a track.
    pub fn parameters_of(&self, track: Track) -> impl Iterator<Item = usize> {
        self.sources_of(track).into_iter().flat_map(|it| &it.parameters).map(|it| it.index)
    }

    /// The tracks that the parameter at this index drives, besides those of transforms.
    pub fn driven_by(&self, parameter: usize) -> impl Iterator<Item = Track> {
        let is_driven = move |it: &&Sources| it.parameters.iter().any(|it| it.index == parameter);
        self.sources.iter().filter(is_driven).map(|it| it.track)
    }

    /// As a particle is born.
    #[inline]
    pub fn at_birth<'a>(&'a self, input: &'a Input, birth: &Birth) -> Reading<'a> {
        self.at(input, birth.cause, birth.moment).of_burst(birth.values)
    }

    /// At a moment of a birth with this cause.
    #[inline]
    pub fn at<'a>(&'a self, input: &'a Input, cause: Cause, moment: Moment) -> Reading<'a> {
        match (cause, self.hold) {
            (Cause::Preset, None) => {
                let host_secs = self.clock.secs(moment);
                Reading { tracks: self, input, host_secs, clock_secs: moment.phase_secs, values: 0 }
            }
            _ => self.at_secs(input, moment.phase_secs),
        }
    }

    #[inline]
    pub fn at_secs<'a>(&'a self, input: &'a Input, host_secs: f64) -> Reading<'a> {
        let clock_secs = match self.hold {
            Some(hold) => hold.clock_secs(host_secs, input.release_secs()),
            None => self.clock.moment(host_secs).phase_secs,
        };
        Reading { tracks: self, input, host_secs, clock_secs, values: 0 }
    }

    #[inline]
    fn sources_of(&self, track: Track) -> Option<&Sources> {
        let earlier = (self.in_use & ((1 << track as u16) - 1)).count_ones();
        self.has(track).then(|| &self.sources[earlier as usize])
    }
}

impl<'a> Reading<'a> {
    /// The same moment, for a burst whose values have this number.
    #[inline]
    pub fn of_burst(self, values: u32) -> Self {
        Self { values, ..self }
    }

    pub fn earlier(self, secs: f64) -> Self {
        self.tracks.at_secs(self.input, self.host_secs - secs).of_burst(self.values)
    }

    /// What the host has given the content parameter at `index`, if anything.
    pub fn content(self, index: usize) -> Option<Given> {
        let log = &self.input.content;
        let own =
            log.of_burst(self.values).and_then(|it| it.contents.iter().find(|it| it.0 == index));
        own.map(|it| it.1.clone()).or_else(|| log.steps.get(index)?.at(self.host_secs))
    }

    /// A track's value, if that is one number.
    #[inline]
    pub fn get(self, track: Track) -> f64 {
        self.channels(track)[0]
    }

    /// A track's value, as [`TrackValue::channels`](crate::effect::TrackValue::channels) has it.
    #[inline]
    pub fn channels(self, track: Track) -> [f64; 3] {
        self.tracks.sources_of(track).map_or(neutral(track), |sources| self.combined(sources))
    }

    pub fn transforms(self) -> &'a [TransformTracks] {
        &self.tracks.transforms
    }

    /// The value of one of [`Track::TRANSFORMS`].
    pub fn of_transform(self, transform: &TransformTracks, track: Track) -> [f64; 3] {
        self.combined(&transform.sources[track as usize - Track::TRANSFORMS[0] as usize])
    }

    /// The host's width and height, or else the stage's.
    pub fn host_size(self) -> DVec2 {
        let [width, height, _] = self.parameter(&self.tracks.host);
        DVec2::new(width, height)
    }

    /// The way from the centre of the stage to where the emitter's position counts from.
    pub fn anchor_offset(self) -> DVec2 {
        self.tracks.anchor * self.host_size()
    }

    /// Whether the player wants nothing to shake or to wobble.
    pub fn is_steady(self) -> bool {
        self.input.motion != Motion::Full
    }

    /// The length of the effect's loop.
    pub fn period_secs(self) -> Option<f64> {
        self.tracks.clock.period_secs()
    }

    #[inline]
    fn combined(self, sources: &Sources) -> [f64; 3] {
        let (mut all, is_added) = (neutral(sources.track), sources.track.is_added());
        let mut include = |value: [f64; 3]| {
            for (all, value) in all.iter_mut().zip(value) {
                *all = if is_added { *all + value } else { *all * value };
            }
        };
        sources.keyframes.iter().for_each(|it| include(it.at(self.clock_secs)));
        sources.parameters.iter().for_each(|it| include(self.parameter(it)));
        all.map(|it| it.clamp(sources.bounds[0], sources.bounds[1]))
    }

    /// What the parameters alone multiply a track by.
    pub fn bound_gain(self, track: Track) -> f64 {
        let parameters = self.tracks.sources_of(track).into_iter().flat_map(|it| &it.parameters);
        parameters.map(|it| self.parameter(it)[0]).product::<f64>().max(0.0)
    }

    /// When the last of a track's parameters reaches the value that it has been given.
    pub fn end_of_glide_secs(self, track: Track) -> f64 {
        let parameters = self.tracks.sources_of(track).into_iter().flat_map(|it| &it.parameters);
        let ends = parameters.filter_map(|it| Some(self.setting(it)?.secs + it.glide_secs));
        ends.fold(f64::NEG_INFINITY, f64::max)
    }

    #[inline]
    pub(super) fn parameter(self, it: &BoundParameter) -> [f64; 3] {
        it.channels(self.setting(it), self.host_secs)
    }

    #[inline]
    fn setting(self, parameter: &BoundParameter) -> Option<Setting> {
        if let Some(values) = self.input.content.of_burst(self.values)
            && let Some(own) = values.channels.iter().find(|it| it.0 == parameter.index)
        {
            return Some(Setting::always(own.1));
        }
        self.input.parameters.get(parameter.index)?.at(self.host_secs)
    }
}

#[inline]
fn neutral(track: Track) -> [f64; 3] {
    [if track.is_added() { 0.0 } else { 1.0 }; 3]
}
