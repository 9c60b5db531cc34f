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

/// Without a text, it paints a cell for each of [`NUMBER_CHARACTERS`].
pub fn paint(face: &Face, text: Option<&str>, line_px: u32, outline: f32) -> Painted {
    let count = if text.is_some() { 1 } else { NUMBER_CHARACTERS.len() };
    let size = cell_size(face, text.map(|it| face.width(it)), outline);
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

/// The texel of a shape that is nearest to some texel.
#[derive(Clone, Copy)]
struct Nearest {
    center: Vec2,
    /// How far past that centre the shape reaches.
    past_px: f32,
    /// From the texel that it is nearest to, to the shape's edge.
    distance_px: f32,
}

/// How much of each texel lies within `reach_px` of a shape, given how much of each the shape covers.
///
/// Each texel takes over a neighbour's nearest texel if that is nearer than its own, in one sweep down and one
/// up. So the time does not grow with the reach.
fn near(coverages: Vec<f32>, width: usize, reach_px: f32) -> Vec<f32> {
    let center_of = |x: usize, y: usize| vec2(x as f32, y as f32);
    let (height, beyond_px) = (coverages.len() / width, reach_px + 2.0);
    let mut nearest = Vec::from_iter(coverages.iter().enumerate().map(|(at, &coverage)| Nearest {
        center: center_of(at % width, at / width),
        past_px: coverage - 0.5,
        distance_px: if coverage > 0.0 { 0.5 - coverage } else { beyond_px },
    }));
    let mut offer = |[x, y]: [usize; 2], [from_x, from_y]: [usize; 2]| {
        let (own_px, other) =
            (nearest[y * width + x].distance_px, nearest[from_y * width + from_x]);
        if other.distance_px < own_px {
            let distance_px = other.center.distance(center_of(x, y)) - other.past_px;
            if distance_px < own_px {
                nearest[y * width + x] = Nearest { distance_px, ..other };
            }
        }
    };
    let down = (0..height).map(|y| (y, y.saturating_sub(1)));
    for (y, last_y) in down.chain((1..height).rev().map(|y| (y - 1, y))) {
        for x in 0..width {
            let (left, right) = (x.saturating_sub(1), (x + 1).min(width - 1));
            for from in [[left, last_y], [x, last_y], [right, last_y], [left, y]] {
                offer([x, y], from);
            }
        }
        (1..width).rev().for_each(|x| offer([x - 1, y], [x, y]));
    }
    nearest.into_iter().map(|it| (reach_px + 0.5 - it.distance_px).clamp(0.0, 1.0)).collect()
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

    #[test]
    fn the_sweeps_find_what_a_search_of_every_texel_does() {
        const WIDTH: usize = 60;
        let point = |at: usize| vec2((at % WIDTH) as f32, (at / WIDTH) as f32);
        let discs = [(vec2(15.3, 14.0), 6.2), (vec2(41.0, 22.6), 2.4), (vec2(30.0, 39.0), 4.0)];
        let coverage = |at: usize| {
            let of_disc = |(center, radius): (Vec2, f32)| radius + 0.5 - point(at).distance(center);
            discs.map(of_disc).into_iter().fold(0.0, f32::max).min(1.0)
        };
        let coverages = Vec::from_iter((0..WIDTH * 40).map(coverage));
        for (at, found) in near(coverages.clone(), WIDTH, 9.0).into_iter().enumerate() {
            let covered = coverages.iter().enumerate().filter(|it| *it.1 > 0.0);
            let reaches = covered.map(|(other, it)| 9.0 + it - point(at).distance(point(other)));
            let right = reaches.fold(0.0, f32::max).min(1.0);
            assert!((found - right).abs() < 0.1, "{found}, not {right}, at {}", point(at));
        }
    }
}
