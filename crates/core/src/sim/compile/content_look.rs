//! How an emitter's label, or its parameter's picture, is painted.

use crate::effect::label::LabelPart;
use crate::effect::{Color, Effect, Emitter, Kind, PictureMeasures};
use crate::limits;
use crate::sprite::content::Style;
use crate::sprite::drawn_size::largest_drawn_px;

/// The fewest and the most texels of a line's height, and of a picture's.
const LINE_PX: [f32; 2] = [64.0, 192.0];
const NUMBER_LINE_PX: [f32; 2] = [64.0, 144.0];
const PICTURE_PX: [f32; 2] = [64.0, 1024.0];

#[derive(Clone, Copy, Debug)]
pub struct ContentLook {
    /// Its owner is known only to whoever has the atlas.
    pub style: Style,
    pub outline_color: Color,
}

impl ContentLook {
    pub fn new(effect: &Effect, emitter: &Emitter, measures: &PictureMeasures) -> Self {
        let (tiles, is_label) = (emitter.tile_grid(), emitter.sprite.label().is_some());
        let drawn_px = largest_drawn_px(effect, emitter, measures)[1] * tiles[1] as f32;
        // Many particles may each have a text or a picture of their own, and they are soon gone. A number
        // takes a cell for each character that it may come to show.
        let has_number =
            effect.label_of(emitter).into_iter().any(|it| matches!(it, LabelPart::Number(..)));
        let scale =
            if emitter.kind == Kind::Sprite && !has_number { limits::SHARP_SCALE } else { 2.0 };
        let [least, most] = match (is_label, has_number) {
            (false, _) => PICTURE_PX,
            (true, false) => LINE_PX,
            (true, true) => NUMBER_LINE_PX,
        };
        let style = Style {
            owner: 0,
            height_px: (drawn_px * scale).clamp(least, most) as u32,
            drawn_px,
            outline: if is_label { emitter.outline_share() as f32 } else { 0.0 },
            tiles,
            filter: emitter.filter,
        };
        Self { style, outline_color: emitter.outline.as_ref().map_or(Color::BLACK, |it| it.color) }
    }
}
