//! Finds the keys that colour particles as an engine does.

use glam::{DVec3, DVec4};
use spritz_core::effect::{Color, Emitter, Gradient};

use super::rolls::{even_range, mean, middles};
use super::varied::{Varied, bounded};
use crate::keys;
use crate::warnings::Warnings;

/// How many colours a palette is given at most.
const TINTS: u32 = 16;
/// Two channels that differ by less than this look the same.
const UNSEEN: f64 = 0.004;
/// A turn of the hue alone takes a channel about this far past 1, which the engine cuts off too.
const BRIGHTEST_UNTOLD: f64 = 1.2;

/// `color_at` gives red, green, blue and alpha for a share of the life and a particle's roll.
pub fn convert(
    color_at: impl Fn(f64, f64) -> DVec4,
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) {
    let shown = |share, roll| color_at(share, roll).map(bounded).clamp(DVec4::ZERO, DVec4::ONE);
    let rgb = |share, roll| shown(share, roll).truncate();
    let rolls = || middles(TINTS);
    let worst = |error: &dyn Fn(f64, f64) -> f64| {
        rolls().flat_map(|share| rolls().map(move |roll| error(share, roll))).fold(0.0, f64::max)
    };
    if worst(&|share, roll| color_at(share, roll).truncate().max_element()) > BRIGHTEST_UNTOLD {
        warnings.warn(
            "",
            "its colour is past full strength, so it is cut off there and does not bloom",
        );
    }
    let alphas = |share| {
        let [middle, reach] =
            even_range(Vec::from_iter(rolls().map(|roll| shown(share, roll).w)).into_iter());
        [middle - reach, middle + reach]
    };
    emitter.opacity = Varied::over_life(alphas).curve();

    // The particles' colours either lie between two gradients, or are tints of one.
    let blended = |share, roll| rgb(share, 0.0).lerp(rgb(share, 1.0), roll);
    let blend_error =
        worst(&|share, roll| (blended(share, roll) - rgb(share, roll)).abs().max_element());
    let brightest = |share| rolls().map(|roll| rgb(share, roll)).fold(DVec3::ZERO, DVec3::max);
    let overall = mean(rolls().map(brightest)).max(DVec3::splat(UNSEEN));
    let tints =
        Vec::from_iter(rolls().map(|roll| mean(rolls().map(|share| rgb(share, roll))) / overall));
    let tinted = |share, roll: f64| brightest(share) * tints[(roll * f64::from(TINTS)) as usize];
    let tint_error =
        worst(&|share, roll| (tinted(share, roll) - rgb(share, roll)).abs().max_element());
    if blend_error <= tint_error.max(0.02) {
        let [first, second] = [0.0, 1.0].map(|roll| gradient(|share| rgb(share, roll)));
        (emitter.other_color, emitter.color) = ((second != first).then_some(second), first);
    } else {
        emitter.color = gradient(brightest);
        emitter.palette = tints.iter().map(|it| Color::from_unit(it.to_array())).collect();
    }
    if blend_error.min(tint_error) > 0.15 {
        warnings
            .warn("", "its random colours change over a life in a way that is only approximated");
    }
}

fn gradient(color_at: impl Fn(f64) -> DVec3) -> Gradient {
    Gradient::through(keys::or_constant(keys::sampled(UNSEEN, |share| color_at(share).to_array())))
}
