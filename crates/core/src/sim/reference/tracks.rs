//! The effect's clock, its tracks, and particles that wait. Parameters are at their defaults.

use super::easing::keyed;
use super::emission::TIE_SECS;
use super::{Particle, Source};
use crate::effect::{Binding, Track, TrackOwner};

impl Source<'_> {
    pub(super) fn release_secs(self) -> f64 {
        self.effect.release.unwrap_or(f64::INFINITY)
    }

    /// What the effect's clock reads `secs` after the start.
    pub(super) fn clock(self, secs: f64) -> f64 {
        match self.effect.hold {
            Some([_, to]) if secs + TIE_SECS >= self.release_secs() => {
                to + secs - self.release_secs()
            }
            Some([from, to]) if secs + TIE_SECS >= to => {
                from + (secs - from + TIE_SECS) % (to - from) - TIE_SECS
            }
            _ => secs - self.cycle(secs) as f64 * self.effect.duration,
        }
    }

    /// A track's red, green and blue; or its width and height; or its number three times.
    pub(super) fn track(self, track: Track, secs: f64) -> [f64; 3] {
        self.sum_or_product(self.effect.owners_of(self.emitter()).into_iter(), track, secs)
    }

    /// What the keyframes and the parameters of some owners make of a track.
    pub(super) fn sum_or_product<'a>(
        self,
        owners: impl Iterator<Item = TrackOwner<'a>>,
        track: Track,
        secs: f64,
    ) -> [f64; 3] {
        let sources = owners.flat_map(|owner| {
            let keyed = owner.animate.get(&track).map(|it| keyed(it, self.clock(secs)));
            keyed.into_iter().chain(owner.bind.get(&track).map(|it| self.bound(it)))
        });
        let sources: Vec<_> = sources.collect();
        let [least, most] = track.bounds();
        [0, 1, 2].map(|channel| {
            let values = sources.iter().map(|source| source[channel]);
            if track.is_added() { values.sum::<f64>() } else { values.product() }.clamp(least, most)
        })
    }

    /// The values of the parameters that a track is bound to.
    pub(super) fn defaults(self, track: Track) -> impl Iterator<Item = [f64; 3]> {
        self.effect.bindings_of(self.emitter(), track).map(move |it| self.bound(it))
    }

    fn bound(self, binding: &Binding) -> [f64; 3] {
        let index = self.effect.parameter_index(&binding.parameter).unwrap();
        let own = self.effect.parameters[index].default.channels();
        binding.keys.as_ref().map_or(own, |keys| keyed(keys, own[0].min(own[1])))
    }
}

impl Particle<'_> {
    /// A track's value at its birth.
    pub(super) fn at_birth(&self, track: Track) -> [f64; 3] {
        self.source.track(track, self.tracks_secs)
    }

    /// The emitter's `angle`, with what the track adds.
    pub(super) fn angle(&self) -> f64 {
        self.source.emitter().angle + self.at_birth(Track::Angle)[0]
    }

    /// How long it has waited for the release by `secs`.
    pub(super) fn wait_by(&self, secs: f64) -> f64 {
        self.source.emitter().sustain.map_or(0.0, |share| {
            let from = self.born_secs + share.min(0.9999) * self.lifetime();
            (secs.min(self.source.release_secs()) - from).max(0.0)
        })
    }
}

/// A colour with its hue turned, as in the HSV model.
pub fn with_hue_turned([r, g, b]: [f64; 3], degrees: f64) -> [f64; 3] {
    let (most, chroma) = (r.max(g).max(b), r.max(g).max(b) - r.min(g).min(b));
    let sixths = match most {
        _ if chroma == 0.0 => 0.0,
        _ if most == r => (g - b) / chroma,
        _ if most == g => (b - r) / chroma + 2.0,
        _ => (r - g) / chroma + 4.0,
    };
    [5.0, 3.0, 1.0].map(|n| {
        let k = (n + sixths + degrees / 60.0).rem_euclid(6.0);
        most - chroma * k.min(4.0 - k).clamp(0.0, 1.0)
    })
}
