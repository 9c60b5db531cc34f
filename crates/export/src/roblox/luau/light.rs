//! Draws added light in a GUI, where a label can only cover what is behind it.
//!
//! One particle on the effect's background can be matched exactly, by the least opaque ordinary colour
//! that gives the same pixel. Where particles overlap, light builds up toward white and such colours do
//! not. So each emitter also gets the two gains that bring its pictures nearest to the studio's. Multiply
//! and screen are matched on that background in the same way.

use image::Rgba;
use spritz_core::effect::{Blend, Color, Emitter};
use spritz_core::render::joints::{End, Piece};
use spritz_core::{Alpha, Atlas, Canvas, Effect, Player, Quad, View};

const COLOR_GAINS: [f64; 5] = [1.0, 1.2, 1.5, 2.0, 3.0];
/// These are tried with the best gain of the colour.
const OPACITY_GAINS: [f64; 3] = [1.15, 1.35, 1.6];
/// The shares of the duration at which pictures are compared. Most one-shots are brightest early.
const MOMENTS: [f64; 5] = [0.04, 0.11, 0.23, 0.42, 0.7];
const PICTURE_SIDE_PX: f32 = 96.0;
/// A larger effect is fitted on a sample of its particles.
const MOST_PARTICLES: u64 = 10_000;

/// How one emitter's light is drawn. Its twin is in the runtime's `Painter.luau`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// It multiplies the colour first: by the background to multiply, and by its inverse to screen.
    pub tint: [f64; 3],
    /// The share of it that is added light.
    pub additive: f64,
    /// It multiplies the colour, whose strongest channels then clip, as overlapping light does.
    pub color_gain: f64,
    /// It multiplies the opacity.
    pub opacity_gain: f64,
}

impl Light {
    /// The quad that stands in for `quad` on this background.
    pub fn applied(self, quad: &Quad, background: Color) -> Quad {
        let (color, behind, cover) =
            (quad.color().map(f64::from), background.to_unit(), 1.0 - self.additive);
        let added = [0, 1, 2].map(|it| color[it] * self.tint[it] - cover * behind[it]);
        let strength = least_opacity(added, behind).max(cover.max(1e-6));
        let [red, green, blue] =
            [0, 1, 2].map(|it| behind[it] + added[it] * self.color_gain / strength);
        quad.covering(
            [red, green, blue, color[3] * strength * self.opacity_gain].map(|it| it as f32),
        )
    }
}

/// The least opacity at which an ordinary colour can add this much to each channel of what is behind it.
pub fn least_opacity(added: [f64; 3], behind: [f64; 3]) -> f64 {
    /// Without this, a background that is nearly white would call for an opaque colour.
    const LEAST_HEADROOM: f64 = 0.05;
    let needed = [0, 1, 2].map(|it| added[it] / (1.0 - behind[it]).max(LEAST_HEADROOM));
    needed.into_iter().fold(0.0, f64::max)
}

/// How much of an emitter's colour is added to what is behind it, and does not cover it.
pub fn light_share(emitter: &Emitter) -> f64 {
    if emitter.blend == Blend::Screen { 1.0 } else { emitter.added_share() }
}

/// The dark parts of a sprite add no light, so as a cover they have to be clear.
pub fn clear_darkness(Rgba([red, green, blue, alpha]): &mut Rgba<u8>, additive: f64) {
    let darkness = alpha.saturating_sub((*red).max(*green).max(*blue));
    if darkness > 0 {
        *alpha -= (f64::from(darkness) * additive).round() as u8;
    }
}

/// The quad at `index` as a label shows it. Labels cannot be joined, so a piece of a strip is made
/// longer, by half of what would close the outside of its bends.
pub fn as_label(quads: &[Quad], index: usize) -> Quad {
    /// Even on a straight, labels overlap this far, since each may be a little out of place.
    const SEAM_PX: f32 = 0.5;
    let quad = quads[index];
    let Some(Piece { ends, axis }) = quad.is_trail().then(|| Piece::new(quads, index)).flatten()
    else {
        return quad;
    };
    let [length, width] = quad.size();
    let overlap = |end: &End| {
        let half_turns_tangent = axis.perp_dot(end.forward).abs() / axis.dot(end.forward);
        SEAM_PX + half_turns_tangent.min(1.0) * width / 4.0
    };
    quad.unjoined(length + ends.iter().filter(|it| it.is_joined).map(overlap).sum::<f32>())
}

/// A light for each emitter that does more than cover what is behind it.
pub fn fit_lights(effect: &Effect, atlas: &Atlas) -> Vec<Option<Light>> {
    let is_lit = |it: &Emitter| it.enabled && (it.additive > 0.0 || it.blend != Blend::Normal);
    let mut frames = Vec::new();
    if effect.emitters.iter().any(is_lit)
        && let Ok(mut player) = Player::with_measures(
            &effect.self_releasing().thinned(MOST_PARTICLES).0,
            atlas.measures(),
        )
    {
        frames.extend(MOMENTS.map(|share| {
            player.seek(effect.duration * share);
            player.frame().to_vec()
        }));
    }
    let scale = PICTURE_SIDE_PX / effect.stage[0].max(effect.stage[1]) as f32;
    let (view, mut canvas) = (
        View { background: Some(effect.background), ..View::of_stage(effect, scale) },
        Canvas::new(),
    );
    let mut fit = |index: usize| {
        let own = |frame: &Vec<Quad>| {
            Vec::from_iter(frame.iter().filter(|it| it.emitter() == index).copied())
        };
        let with_picture = |quads: Vec<Quad>| {
            (canvas.draw(&quads, atlas, &view, Alpha::Premultiplied).to_vec(), quads)
        };
        let wanted =
            Vec::from_iter(frames.iter().map(own).filter(|it| !it.is_empty()).map(with_picture));
        // Of two that are as near, the first stays.
        let mut nearer = |nearest: (Light, u64), light: Light| {
            let mut distance = 0;
            for (picture, quads) in &wanted {
                let quads =
                    Vec::from_iter(quads.iter().map(|it| light.applied(it, effect.background)));
                let bytes =
                    canvas.draw(&quads, atlas, &view, Alpha::Premultiplied).iter().zip(picture);
                distance += bytes.map(|(a, b)| u64::from(a.abs_diff(*b)).pow(2)).sum::<u64>();
                if distance >= nearest.1 {
                    break;
                }
            }
            if distance < nearest.1 { (light, distance) } else { nearest }
        };
        let emitter = &effect.emitters[index];
        let tint = effect.background.to_unit().map(|behind| match emitter.blend {
            Blend::Normal => 1.0,
            Blend::Multiply => behind,
            Blend::Screen => 1.0 - behind,
        });
        let plain =
            Light { tint, additive: light_share(emitter), color_gain: 1.0, opacity_gain: 1.0 };
        let colored = COLOR_GAINS.map(|color_gain| Light { color_gain, ..plain });
        let brightened = colored.into_iter().fold((plain, u64::MAX), &mut nearer);
        let denser = OPACITY_GAINS.map(|opacity_gain| Light { opacity_gain, ..brightened.0 });
        denser.into_iter().fold(brightened, nearer).0
    };
    effect.emitters.iter().enumerate().map(|(index, it)| is_lit(it).then(|| fit(index))).collect()
}
