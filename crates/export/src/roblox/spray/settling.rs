//! Spray has no parameters, so the value that each has now goes into the keys that it multiplies.

use spritz_core::Effect;
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Color, Emitter, Gradient, Range, Track};

/// The tracks for which Spray has a key.
const SETTLED: [Track; 11] = [
    Track::Rate,
    Track::Count,
    Track::Lifetime,
    Track::ShapeSize,
    Track::Spread,
    Track::Speed,
    Track::BirthSize,
    Track::BirthColor,
    Track::Size,
    Track::Opacity,
    Track::Color,
];

/// `effect` without the bindings that its keys can stand in for, or that change nothing as they are set.
pub fn settled(effect: &Effect) -> Effect {
    let mut plain = effect.clone();
    for (emitter, authored) in plain.emitters.iter_mut().zip(&effect.emitters) {
        for track in SETTLED.into_iter().filter(|&it| effect.is_bound(authored, it)) {
            let values =
                effect.bindings_of(authored, track).filter_map(|it| effect.bound_default(it));
            let gains = values.fold([1.0; 3], |gains, it| [0, 1, 2].map(|at| gains[at] * it[at]));
            let [least, most] = effect.bounds_of(authored, track);
            multiply(emitter, track, gains.map(|it| it.clamp(least, most)));
        }
    }
    for bindings in plain.bindings_mut() {
        bindings.retain(|track, binding| {
            let adds_nothing = track.is_added() && effect.bound_default(binding) == Some([0.0; 3]);
            !SETTLED.contains(track) && !adds_nothing
        });
    }
    plain
}

fn multiply(emitter: &mut Emitter, track: Track, gains: [f64; 3]) {
    let times = |number: f64| tidy(number * gains[0]);
    let range = |it: Range| Range { min: times(it.min), max: times(it.max) };
    match track {
        Track::Rate => emitter.rate = times(emitter.rate),
        Track::Count => {
            emitter
                .bursts
                .iter_mut()
                .for_each(|it| it.count = times(it.count.into()).round() as u32);
        }
        Track::Lifetime => emitter.lifetime = range(emitter.lifetime),
        Track::ShapeSize => {
            if let Some(shape) = &mut emitter.shape {
                shape.size = [0, 1].map(|axis| tidy(shape.size[axis] * gains[axis]));
            }
        }
        Track::Spread => emitter.spread = times(emitter.spread),
        Track::Speed => emitter.speed = range(emitter.speed),
        Track::BirthSize | Track::Size => emitter.size.multiply(gains[0]),
        Track::Opacity => emitter.opacity.multiply(gains[0]),
        Track::BirthColor | Track::Color => tint(&mut emitter.color, gains),
        _ => unreachable!("only the tracks in `SETTLED` are multiplied"),
    }
}

/// Multiplies each of a gradient's colours.
pub fn tint(gradient: &mut Gradient, gains: [f64; 3]) {
    for key in &mut gradient.keys {
        key.color = Color::from_unit([0, 1, 2].map(|it| key.color.to_unit()[it] * gains[it]));
    }
}
