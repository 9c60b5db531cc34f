//! Size, angle, colour and blending.

use super::Engine;
use super::settings::{Reader, Varied, short};
use crate::effect::{Align, Color, Curve, CurveKey, Emitter, Gradient, GradientKey};

// OpenGL's blend factors.
const ZERO: u32 = 0;
const ONE: u32 = 1;
pub const SOURCE_ALPHA: u32 = 770;
const ONE_MINUS_SOURCE_ALPHA: u32 = 771;
/// It is 1 on a screen.
const DESTINATION_ALPHA: u32 = 772;
const ONE_MINUS_DESTINATION_ALPHA: u32 = 773;

/// Returns the source's blend factor.
pub fn convert(it: &mut Reader, emitter: &mut Emitter, is_radial: bool) -> u32 {
    let first_size = it.varied("startParticleSize");
    emitter.size = over_life(first_size, it.end("finishParticleSize"));
    turning(it, emitter, is_radial);

    let [(first, first_alpha), (last, last_alpha)] =
        [(0.0, "start"), (1.0, "finish")].map(|(time, end)| color(it, time, end));
    let is_plain = [first, last].iter().all(|it| it.envelope == Color::BLACK);
    emitter.color = match is_plain && first.color == last.color {
        true => Gradient::constant(first.color),
        false => Gradient { independent: !is_plain, ..Gradient::new([first, last]) },
    };
    emitter.opacity = over_life(first_alpha, Some(last_alpha));
    blend(it, emitter)
}

/// From one value to another, each rolled for itself. Without a last one, the first is kept.
pub fn over_life(first: Varied, last: Option<Varied>) -> Curve {
    let key = |time: f64, it: Varied| CurveKey::new(time, it.mean, it.variance);
    match last.filter(|&last| last != first || last.variance > 0.0) {
        Some(last) => Curve {
            independent: [first, last].iter().any(|it| it.variance > 0.0 || it.mean < 0.0),
            ..Curve::new([key(0.0, first), key(1.0, last)])
        },
        None => Curve::new([key(0.0, first)]),
    }
}

fn turning(it: &mut Reader, emitter: &mut Emitter, is_radial: bool) {
    let clockwise = if it.engine == Engine::SeventyOneSquared { -1.0 } else { 1.0 };
    let [first, last] =
        ["rotationStart", "rotationEnd"].map(|key| it.varied(key).signed(clockwise));
    if it.number("rotationIsDir") != 0.0 && !is_radial {
        // It still turns by as much as it would have.
        let turn = Varied {
            mean: short(last.mean - first.mean),
            variance: short(first.variance.hypot(last.variance)),
        };
        emitter.align = Align::Launch;
        emitter.rotation_over_life = over_life(Varied { mean: 0.0, variance: 0.0 }, Some(turn));
    } else if first == last && first.variance == 0.0 {
        emitter.rotation = first.range();
    } else {
        emitter.rotation_over_life = over_life(first, Some(last));
    }
}

/// The colour at one `end` of the life, and its alpha.
fn color(it: &mut Reader, time: f64, end: &str) -> (GradientKey, Varied) {
    let [red, green, blue, alpha] = ["Red", "Green", "Blue", "Alpha"].map(|channel| Varied {
        mean: it.number_within(&format!("{end}Color{channel}"), 0.0, [0.0, 1.0]),
        variance: it.number_within(&format!("{end}ColorVariance{channel}"), 0.0, [-1.0, 1.0]).abs(),
    });
    let key = GradientKey::new(time, Color::from_unit([red, green, blue].map(|it| it.mean)));
    (
        GradientKey { envelope: Color::from_unit([red, green, blue].map(|it| it.variance)), ..key },
        alpha,
    )
}

fn blend(it: &mut Reader, emitter: &mut Emitter) -> u32 {
    let mut factor =
        |key, usual: u32| it.number_within(key, usual.into(), [0.0, u32::MAX.into()]) as u32;
    let source = factor("blendFuncSource", SOURCE_ALPHA);
    let destination = factor("blendFuncDestination", ONE_MINUS_SOURCE_ALPHA);
    // The others keep all or much of what is behind, wherever the particle is.
    let covers = [ZERO, ONE_MINUS_SOURCE_ALPHA, ONE_MINUS_DESTINATION_ALPHA].contains(&destination);
    emitter.additive = if covers { 0.0 } else { 1.0 };
    if source == ONE && !covers {
        // Nothing multiplies by the particle's alpha.
        emitter.opacity = Curve::constant(1.0);
    }
    let is_exact = [ONE, SOURCE_ALPHA].contains(&source)
        && [ONE, ONE_MINUS_SOURCE_ALPHA, DESTINATION_ALPHA].contains(&destination);
    if !is_exact {
        let nearest = if covers { "normal" } else { "additive" };
        let message = format!(
            "Spritz cannot blend by {source} and {destination}, so it uses the nearest, which is {nearest}"
        );
        it.notes.warn("blendFuncSource", message);
    }
    source
}
