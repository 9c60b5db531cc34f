//! What drives each track of an emitter, and how far.

use std::collections::BTreeMap;

use super::{Binding, Effect, Emitter, Keyframes, Track, TrackOwner};
use crate::limits;

/// The `animate` and `bind` of the effect and of a group apply to each of their emitters, together with its own.
#[doc(hidden)]
impl Effect {
    /// The keyframes that its [owners](Self::owners_of) have for a track.
    pub fn keyframes_of<'a>(
        &'a self,
        emitter: &'a Emitter,
        track: Track,
    ) -> impl Iterator<Item = &'a Keyframes> {
        self.owners_of(emitter).into_iter().filter_map(move |owner| owner.animate.get(&track))
    }

    /// The bindings that its owners have for a track.
    pub fn bindings_of<'a>(
        &'a self,
        emitter: &'a Emitter,
        track: Track,
    ) -> impl Iterator<Item = &'a Binding> {
        self.owners_of(emitter).into_iter().filter_map(move |owner| owner.bind.get(&track))
    }

    /// The channels that a binding gives its track while its parameter has its default.
    pub fn bound_default(&self, binding: &Binding) -> Option<[f64; 3]> {
        let own =
            self.parameters[self.parameter_index(&binding.parameter).ok()?].default.channels();
        Some(binding.keys.as_ref().map_or(own, |keys| keys.played().at_parameter(own)))
    }

    /// Whether a parameter drives a track.
    pub fn is_bound(&self, emitter: &Emitter, track: Track) -> bool {
        self.bindings_of(emitter, track).next().is_some()
    }

    /// Whether a track has keyframes or a parameter.
    pub fn has_track(&self, emitter: &Emitter, track: Track) -> bool {
        self.owners_of(emitter).iter().any(|owner| owner.has(track))
    }

    /// The most that its transforms can enlarge an emitter's quads by.
    pub(crate) fn highest_scale(&self, emitter: &Emitter) -> f64 {
        let most = |owner: TrackOwner| {
            owner.animate.get(&Track::Scale).map_or(1.0, Keyframes::highest)
                * owner.bind.get(&Track::Scale).map_or(1.0, |it| self.highest_of(it))
        };
        self.transforms_of(emitter).into_iter().map(most).product::<f64>().min(limits::GAIN)
    }

    /// The highest that a track's parameters can multiply it by.
    pub(crate) fn highest_bound_gain(&self, emitter: &Emitter, track: Track) -> f64 {
        let gains = self.bindings_of(emitter, track).map(|it| self.highest_of(it));
        gains.product::<f64>().min(track.bounds()[1])
    }

    fn highest_of(&self, binding: &Binding) -> f64 {
        match (&binding.keys, self.parameter_index(&binding.parameter)) {
            (Some(keys), _) => keys.highest(),
            (None, Ok(index)) => self.range_of(&self.parameters[index])[1].max(0.0),
            (None, Err(_)) => 1.0,
        }
    }

    /// The highest that a track which multiplies can get.
    pub(crate) fn highest_gain(&self, emitter: &Emitter, track: Track) -> f64 {
        if track == Track::Count && emitter.has_pieces() {
            return 1.0;
        }
        let keyed: f64 = self.keyframes_of(emitter, track).map(Keyframes::highest).product();
        (keyed * self.highest_bound_gain(emitter, track)).min(track.bounds()[1])
    }

    /// The least and the most that a track's value is kept within.
    pub fn bounds_of(&self, emitter: &Emitter, track: Track) -> [f64; 2] {
        if track == Track::Count && emitter.has_pieces() {
            return [1.0; 2];
        }
        let [least, most] = track.bounds();
        // Cap it at the gain that validation assumed, since two negative factors could multiply to more.
        [least, if track.decides_population() { self.highest_gain(emitter, track) } else { most }]
    }

    /// No particle of `emitter` lives longer than this, not counting the time that it waits.
    pub fn longest_lifetime_secs(&self, emitter: &Emitter) -> f64 {
        let gain = self.highest_gain(emitter, Track::Lifetime).max(1.0);
        (emitter.longest_lifetime_secs() * gain).min(limits::LIFETIME_SECS)
    }

    /// The highest rate at which an emitter's stream stays within its `max_particles`.
    pub(crate) fn most_per_sec(&self, emitter: &Emitter) -> f64 {
        f64::from(emitter.max_particles) / self.longest_lifetime_secs(emitter)
    }

    /// The `bind` of the effect, of each group and of each emitter.
    pub fn bindings(&self) -> impl Iterator<Item = &BTreeMap<Track, Binding>> {
        let of_groups = self.groups.values().map(|it| &it.bind);
        [&self.bind].into_iter().chain(of_groups).chain(self.emitters.iter().map(|it| &it.bind))
    }

    /// The `bind` of the effect, of each group and of each emitter.
    pub fn bindings_mut(&mut self) -> impl Iterator<Item = &mut BTreeMap<Track, Binding>> {
        let of_groups = self.groups.values_mut().map(|it| &mut it.bind);
        let of_emitters = self.emitters.iter_mut().map(|it| &mut it.bind);
        [&mut self.bind].into_iter().chain(of_groups).chain(of_emitters)
    }

    /// Whether the number of live particles grows with the parameter of this name, with no keys to bound it.
    pub fn decides_population(&self, parameter: &str) -> bool {
        self.bindings().flatten().any(|(track, it)| {
            track.decides_population() && it.parameter == parameter && it.keys.is_none()
        })
    }
}
