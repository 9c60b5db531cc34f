//! Emitters that are drawn ahead of time, and play as pictures on one label.

use glam::Vec2;
use image::{Rgba, RgbaImage};
use spritz_core::Effect;
use spritz_core::effect::Color;
use spritz_import::roblox::vocabulary::TEXTURE_SIDE_PX;

use super::light::least_opacity;
use super::sheet::PADDING_PX;

/// The longest side of a picture, which has to fit on a page of the atlas.
pub const MOST_FRAME_SIDE_PX: u32 = TEXTURE_SIDE_PX - 2 * PADDING_PX;

/// The pictures of emitters that follow each other. Its twin is in the runtime's `Data.luau`.
pub struct Bake {
    /// Their indices, in order.
    pub emitters: Vec<usize>,
    /// Its frames a second.
    pub fps: f64,
    /// From time 0 on. It is `None` where nothing can be seen.
    pub frames: Vec<Option<BakedFrame>>,
}

/// One picture of a [`Bake`].
pub struct BakedFrame {
    /// Premultiplied, and with no added light.
    pub picture: RgbaImage,
    /// On the stage.
    pub center: Vec2,
    /// Its width and height on the stage.
    pub size: Vec2,
}

impl BakedFrame {
    /// Turns the light in a premultiplied `picture` into the least opaque ordinary colours that give
    /// the same pixels on `background`.
    pub fn new(mut picture: RgbaImage, center: Vec2, size: Vec2, background: Color) -> Self {
        let behind = background.to_unit();
        for Rgba(texel) in picture.pixels_mut().filter(|it| it.0 != [0; 4]) {
            let alpha = f64::from(texel[3]);
            let added = [0, 1, 2].map(|it| f64::from(texel[it]) - alpha * behind[it]);
            let cover = least_opacity(added, behind).max(alpha).min(255.0);
            let [red, green, blue] =
                [0, 1, 2].map(|it| (added[it] + cover * behind[it]).min(cover));
            *texel = [red, green, blue, cover].map(|it| it.round() as u8);
        }
        Self { picture, center, size }
    }
}

/// The part of `effect` that stays live.
pub fn live_part(effect: &Effect, bakes: &[Bake]) -> Effect {
    effect.showing(|index| bakes.iter().all(|bake| !bake.emitters.contains(&index)))
}
