//! Paints the sheets of a label: one for the characters of numbers, and one for each other text.
//!
//! With an outline, a sheet has a second row of cells. They are quads of their own, so that they lie behind
//! all of the letters, and keep their colour whatever the particle's is.

use glam::{Vec2, vec2};
use image::RgbaImage;

use super::outline::outlined;
use super::painted::Painted;
use crate::effect::Filter;
use crate::effect::typeface::Face;
use crate::effect::values::number_format::NUMBER_CHARACTERS;

/// Room on each side for accents, and for glyphs that lean past their advance, in heights of a line.
const MARGIN: f32 = 0.2;
/// The characters of numbers have no accents, and there are many cells of them.
const NUMBER_MARGIN: f32 = 0.1;
/// A longer text is drawn with fewer texels to a line.
const MOST_WIDTH_PX: f32 = 4096.0;

/// The size of the cell of a text of this width or, without one, of each character of numbers. All are in
/// heights of a line.
pub fn cell_size(face: &Face, text_width: Option<f32>, outline: f32) -> Vec2 {
    let widest_character = || face.number_widths().into_iter().fold(0.0, f32::max);
    let margin = if text_width.is_some() { MARGIN } else { NUMBER_MARGIN };
    vec2(text_width.unwrap_or_else(widest_character), 1.0) + 2.0 * (margin + outline)
}

/// All that decides a sheet's texels.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub face: &'a Face,
    /// Without one, the sheet has a cell for each of [`NUMBER_CHARACTERS`].
    pub text: Option<&'a str>,
    pub line_px: u32,
    /// In heights of a line.
    pub outline: f32,
}

/// A sheet that is being painted, a cell at a time.
pub struct Lettering {
    pub painted: Painted,
    line_px: f32,
    /// How many of its columns have their letters.
    drawn: usize,
    /// The letters that were drawn last, while they lack their outline.
    bare: Option<RgbaImage>,
}

impl Lettering {
    /// Its cells are clear.
    pub fn new(Wanted { face, text, line_px, outline }: Wanted) -> Self {
        let columns = if text.is_some() { 1 } else { NUMBER_CHARACTERS.len() as u32 };
        let size = cell_size(face, text.map(|it| face.width(it)), outline);
        let line_px = (line_px as f32).min(MOST_WIDTH_PX / size.x);
        let cell_px = (size * line_px).round().max(Vec2::ONE).as_uvec2().into();
        let painted =
            Painted::new(cell_px, [columns, 1 + u32::from(outline > 0.0)], Filter::Linear);
        Self { painted, line_px, drawn: 0, bare: None }
    }

    /// Paints the next cell, and returns whether any is left. `wanted` is what it was made for.
    pub fn paint_cell(&mut self, Wanted { face, text, outline, .. }: Wanted) -> bool {
        let (columns, nth) = (self.painted.sheet.grid[0] as usize, self.drawn);
        if let Some(letters) = self.bare.take() {
            self.painted
                .paint((columns + nth - 1) as u32, outlined(&letters, outline * self.line_px));
        } else {
            let text = text.unwrap_or(&NUMBER_CHARACTERS[nth..=nth]);
            let letters = face.draw(text, self.line_px, self.painted.sheet.levels[0].cell_size);
            (self.bare, self.drawn) = ((outline > 0.0).then(|| letters.clone()), nth + 1);
            self.painted.paint(nth as u32, letters);
        }
        self.bare.is_some() || self.drawn < columns
    }
}
