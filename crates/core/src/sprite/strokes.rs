//! The typeface of a build without `art`, which has no font: digits and a few signs, drawn as round strokes.

use glam::{Vec2, vec2};

use crate::effect::typeface::Typeface;

/// Each stroke is a row of points, and each point is two digits: how far right, and how far down. Capitals
/// stand on 8.
const GLYPHS: &[(char, &str)] = &[
    ('0', "103041473818070110"),
    ('1', "123038"),
    ('2', "0110304143070848"),
    ('3', "01103041433424 344547381807"),
    ('4', "3830050646"),
    ('5', "400003334447381807"),
    ('6', "3020020718384745341405"),
    ('7', "00404118"),
    ('8', "1403011030414334140507183847453414"),
    ('9', "1828464130100103143443"),
    ('K', "0008 4005 2448"),
    ('M', "0800254048"),
    ('B', "003041433404 34454738080004"),
    ('T', "0040 2028"),
    ('x', "0348 4308"),
    ('×', "0347 4307"),
    ('+', "0444 2226"),
    ('-', "0434"),
    ('/', "0830"),
    ('%', "0840 0101 4747"),
    ('.', "0808"),
    (',', "1709"),
    (':', "0303 0808"),
    ('!', "0005 0808"),
];
/// In heights of a line: one step right, and one down.
const STEP: Vec2 = vec2(0.08, 0.061);
const HALF_THICKNESS: f32 = 0.062;
/// From one glyph's last stroke to the next one's first.
const GAP: f32 = 0.2;
const SPACE: f32 = 0.25;
/// From the middle of a line, down to the top of its capitals' strokes.
const TOP: f32 = 0.3 - HALF_THICKNESS - 8.0 * STEP.y;

pub struct Strokes;

fn strokes_of(character: char) -> Option<&'static str> {
    GLYPHS.iter().find(|it| it.0 == character).map(|it| it.1)
}

fn points(stroke: &str) -> impl Iterator<Item = Vec2> {
    let step = |digit: u8| f32::from(digit - b'0');
    stroke.as_bytes().as_chunks().0.iter().map(move |&[x, y]| vec2(step(x), step(y)) * STEP)
}

fn advance(character: char) -> f32 {
    let widest =
        |strokes: &str| strokes.split(' ').flat_map(points).fold(0.0, |most, it| it.x.max(most));
    strokes_of(character).map_or(SPACE, |strokes| widest(strokes) + GAP)
}

impl Typeface for Strokes {
    fn width(&self, text: &str) -> f32 {
        text.chars().map(advance).sum()
    }

    fn draw(&self, text: &str, line_px: f32, [width, height]: [u32; 2], pixels: &mut [u8]) {
        let size_px = vec2(width as f32, height as f32);
        let (mut left, texels) = (-self.width(text) / 2.0, pixels.as_chunks_mut::<4>().0);
        for character in text.chars() {
            let corner = vec2(left + GAP / 2.0, TOP);
            left += advance(character);
            for stroke in strokes_of(character).into_iter().flat_map(|it| it.split(' ')) {
                let ends = || points(stroke).map(|it| (corner + it) * line_px + size_px / 2.0);
                for (from, to) in ends().zip(ends().skip(1)) {
                    line([from, to], HALF_THICKNESS * line_px, size_px, texels);
                }
            }
        }
    }

    fn lack(&self, text: &str) -> Option<String> {
        let lacking: String =
            text.chars().filter(|&it| !it.is_whitespace() && strokes_of(it).is_none()).collect();
        (!lacking.is_empty()).then(|| {
            format!("has {lacking:?}, but a build without the feature `art` shows only numbers")
        })
    }
}

fn line([from, to]: [Vec2; 2], radius_px: f32, size_px: Vec2, texels: &mut [[u8; 4]]) {
    let first = (from.min(to) - radius_px - 1.0).max(Vec2::ZERO).as_uvec2();
    let end = (from.max(to) + radius_px + 2.0).min(size_px).as_uvec2();
    for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
        let (way, along) = (vec2(x as f32, y as f32) + 0.5 - from, to - from);
        let share = (way.dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
        let coverage = (radius_px + 0.5 - way.distance(along * share)).clamp(0.0, 1.0);
        let texel = &mut texels[(y * size_px.x as u32 + x) as usize];
        *texel = [texel[3].max((coverage * 255.0) as u8); 4];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::effect::typeface::Face;
    use crate::effect::values::number_format::NUMBER_CHARACTERS;

    #[test]
    fn every_character_of_a_number_has_a_glyph_of_its_own_within_its_width() {
        let (face, mut seen) = (Face::new(Box::new(Strokes)), Vec::new());
        for character in NUMBER_CHARACTERS.chars().map(String::from) {
            let picture = face.draw(&character, 60.0, [100, 100]);
            let mut ink = picture.enumerate_pixels().filter(|it| it.2[3] > 0).peekable();
            assert!(ink.peek().is_some() && !seen.contains(&picture), "{character}");
            let reach_px = 30.0 * face.width(&character);
            assert!(
                ink.all(|(x, y, _)| (x as f32 - 49.5).abs() < reach_px && (25..75).contains(&y))
            );
            seen.push(picture);
        }
        assert_eq!(Strokes.lack("+1,250 x2"), None);
        assert!(Strokes.lack("+5 gold").unwrap().contains("\"gold\""));
    }
}
