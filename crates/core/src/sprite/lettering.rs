//! Paints the sheets of a label: one for the characters of numbers, and one for each other text.
//!
//! With an outline, a sheet has a second row of cells. They are quads of their own, so that they lie behind
//! all of the letters, and keep their colour whatever the particle's is.

use glam::{Vec2, vec2};
use image::{Rgba, RgbaImage};

use super::painted::Painted;
use crate::effect::Filter;
use crate::effect::typeface::Face;
use crate::effect::values::number_format::NUMBER_CHARACTERS;

/// Room on each side for accents, and for glyphs that lean past their advance, in heights of a line.
const MARGIN: f32 = 0.2;
/// A longer text is drawn with fewer texels to a line.
const MOST_WIDTH_PX: f32 = 4096.0;

/// The size of the cell of a text of this width, in heights of a line.
pub fn cell_size(width: f32, outline: f32) -> Vec2 {
    vec2(width, 1.0) + 2.0 * (MARGIN + outline)
}

/// The width that each cell of the numbers' sheet has room for.
pub fn number_width(face: &Face) -> f32 {
    face.number_widths().into_iter().fold(0.0, f32::max)
}

/// Without a text, it paints a cell for each of [`NUMBER_CHARACTERS`].
pub fn paint(face: &Face, text: Option<&str>, line_px: u32, outline: f32) -> Painted {
    let (width, count) = match text {
        Some(text) => (face.width(text), 1),
        None => (number_width(face), NUMBER_CHARACTERS.len()),
    };
    let size = cell_size(width, outline);
    let line_px = (line_px as f32).min(MOST_WIDTH_PX / size.x);
    let cell_px = (size * line_px).round().max(Vec2::ONE).as_uvec2().into();
    let has_outline = outline > 0.0;
    let mut painted =
        Painted::new(cell_px, [count as u32, 1 + u32::from(has_outline)], Filter::Linear);
    for nth in 0..count {
        let letters = face.draw(text.unwrap_or(&NUMBER_CHARACTERS[nth..=nth]), line_px, cell_px);
        if has_outline {
            painted.paint((count + nth) as u32, outlined(&letters, outline * line_px));
        }
        painted.paint(nth as u32, letters);
    }
    painted
}

/// A white band along the letters' edges, which reaches `width_px` out and half as far in. So letters that
/// fade do not darken, and yet no gap shows between the two.
fn outlined(letters: &RgbaImage, width_px: f32) -> RgbaImage {
    let coverages = || letters.pixels().map(|texel| f32::from(texel[3]) / 255.0);
    let within =
        |reach_px: f32, coverages: Vec<f32>| near(coverages, letters.width() as usize, reach_px);
    let outer = within(width_px, coverages().collect());
    let inner = within((width_px / 2.0).max(1.0), coverages().map(|it| 1.0 - it).collect());
    let mut band = RgbaImage::new(letters.width(), letters.height());
    for (texel, (outer, inner)) in band.pixels_mut().zip(outer.into_iter().zip(inner)) {
        *texel = Rgba([(outer * inner * 255.0 + 0.5) as u8; 4]);
    }
    band
}

/// How much of each texel lies within `reach_px` of a shape, given how much of each the shape covers.
fn near(coverages: Vec<f32>, width: usize, reach_px: f32) -> Vec<f32> {
    const FAR: f32 = 1e6;
    // For each texel: the square of the way to the nearest one of the shape, and how far past that one's
    // centre the shape reaches.
    let mut nearest =
        Vec::from_iter(coverages.iter().map(|&it| (if it > 0.0 { 0.0 } else { FAR }, it - 0.5)));
    let reach = reach_px as usize + 2;
    for stride in [1, width] {
        let earlier = nearest.clone();
        for (at, best) in nearest.iter_mut().enumerate() {
            let (place, length) =
                if stride == 1 { (at % width, width) } else { (at / width, earlier.len() / width) };
            let mut least = best.0.sqrt() - best.1;
            for other in place.saturating_sub(reach)..length.min(place + reach + 1) {
                let (square, past) = earlier[at + other * stride - place * stride];
                if square < FAR {
                    let square = square + other.abs_diff(place).pow(2) as f32;
                    if square.sqrt() - past < least {
                        (least, *best) = (square.sqrt() - past, (square, past));
                    }
                }
            }
        }
    }
    nearest
        .into_iter()
        .map(|(square, past)| (reach_px + 0.5 - (square.sqrt() - past)).clamp(0.0, 1.0))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_is_as_wide_on_every_side_and_leaves_the_middle_clear() {
        let from_middle = |x: u32, y: u32| (vec2(x as f32, y as f32) - 39.5).length();
        let disc = RgbaImage::from_fn(80, 80, |x, y| {
            Rgba([((20.5 - from_middle(x, y)).clamp(0.0, 1.0) * 255.0) as u8; 4])
        });
        for (x, y, texel) in outlined(&disc, 8.0).enumerate_pixels() {
            match from_middle(x, y) {
                ..15.0 | 29.0.. => assert_eq!(texel[3], 0, "{x}, {y}"),
                17.0..27.0 => assert_eq!(texel[3], 255, "{x}, {y}"),
                _ => {}
            }
        }
    }
}
