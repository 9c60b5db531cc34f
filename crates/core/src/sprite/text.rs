//! `text:` sprites and labels: white letters, or a font's own coloured glyphs.

use std::panic::AssertUnwindSafe;
use std::path::Path;

use image::RgbaImage;
use resvg::tiny_skia::Rect;
use resvg::usvg::layout::PositionedGlyph;
use resvg::usvg::{FontData, Node, Text, Tree};
use unicode_segmentation::UnicodeSegmentation;

use super::load::{self, LoadError};
use super::svg::{self, Fonts};
use crate::effect::direction::{END_OF_ISOLATE, FIRST_STRONG_ISOLATE, is_direction_mark};
use crate::effect::typeface::Typeface;
use crate::files::Files;
use crate::limits;

const EM_PX: f32 = 160.0;
/// A line is this high whatever its letters, so that the texts of a list are set at one size.
const LINE_PX: f32 = 1.2 * EM_PX;
/// From the top of a line. It puts capitals and digits in the middle.
const BASELINE_PX: f32 = 0.96 * EM_PX;
const MARGIN_PX: f32 = 4.0;
const MOST_SIDE_PX: f32 = 4096.0;
/// Hebrew starts here. Every character before it runs left to right, or takes its neighbours' direction.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';

/// A user's font, or the built-in face.
// The bytes of a font never change, so no panic can leave them half written.
pub struct Font(AssertUnwindSafe<Fonts>);

impl Font {
    /// The error is the end of a sentence about a text.
    pub fn load(files: &dyn Files, font: Option<&Path>) -> Result<Self, LoadError> {
        let bytes = font.map(|it| load::read(files, it, limits::FONT_BYTES)).transpose();
        let bytes = bytes.map_err(|error| match error {
            LoadError::TooMuch(cause) => LoadError::TooMuch(of_font(font, &cause)),
            _ => LoadError::Vector(of_font(font, &error.to_string())),
        })?;
        let users = bytes.map(|it| FontData::new(it, 0));
        let mut fonts = Fonts { prefers_users: users.is_some(), users };
        // An emoji font has digits too, but they are only the parts of keycaps.
        fonts.prefers_users &= users_font_has("A", &fonts)? || !users_font_has("😀", &fonts)?;
        Ok(Self(AssertUnwindSafe(fonts)))
    }

    /// Fails if it can draw no digit, as a file that is no font cannot.
    pub fn usable(self, font: Option<&Path>) -> Result<Self, LoadError> {
        if self.width("0") > 0.0 { Ok(self) } else { Err(damaged(font)) }
    }

    fn set(&self, text: &str) -> Result<Tree, LoadError> {
        // The built-in face has every weight, and a heavy one reads best in motion.
        Ok(svg::parse(&markup(text, if self.0.prefers_users { 400 } else { 800 }), &self.0)?.0)
    }
}

impl Typeface for Font {
    fn width(&self, text: &str) -> f32 {
        // With no ink, there would be nothing to measure.
        if !text.is_empty() && text.chars().all(|it| it.is_whitespace() || is_direction_mark(it)) {
            return self.width(&format!("|{text}|")) - self.width("||");
        }
        let width = |tree: Tree| lines(&tree).map(|it| it.bounding_box().width()).sum::<f32>();
        self.set(text).map_or(0.0, width) / LINE_PX
    }

    fn draw(&self, text: &str, line_px: f32, size_px: [u32; 2], pixels: &mut [u8]) {
        let scale = line_px / LINE_PX;
        let [width, height] = size_px.map(|side| side as f32 / scale);
        let part = Rect::from_xywh(-width / 2.0, (LINE_PX - height) / 2.0, width, height);
        let drawn = self.set(text).ok().and_then(|tree| svg::pixels(&tree, part?, scale).ok());
        pixels
            .iter_mut()
            .zip(drawn.iter().flat_map(|it| it.iter()))
            .for_each(|(to, from)| *to = *from);
    }

    fn first_letter_bytes(&self, text: &str) -> usize {
        text.graphemes(true).next().map_or(0, str::len)
    }

    fn lack(&self, text: &str) -> Option<String> {
        lack(&self.set(text).ok()?)
    }
}

fn of_font(font: Option<&Path>, cause: &str) -> String {
    format!("cannot be drawn, since the font {} {cause}", font.unwrap_or(Path::new("")).display())
}

fn damaged(font: Option<&Path>) -> LoadError {
    LoadError::Vector(of_font(font, "is damaged, or is neither TrueType nor OpenType"))
}

fn lack(tree: &Tree) -> Option<String> {
    let missing: String =
        glyphs(tree).filter(|it| it.id.0 == 0).map(|it| it.text.as_str()).collect();
    (!missing.is_empty())
        .then(|| format!("has {missing:?}, which its font lacks; name another in `font`"))
}

/// The premultiplied picture, and a warning if the font lacks any of the characters.
pub fn draw(
    text: &str,
    files: &dyn Files,
    font: Option<&Path>,
) -> Result<(RgbaImage, Option<String>), LoadError> {
    let tree = Font::load(files, font)?.set(text)?;
    let height_px = LINE_PX * text.lines().count() as f32;
    let edges = |[left, top, right, bottom]: [f32; 4], ink: Rect| {
        [left.min(ink.left()), top.min(ink.top()), right.max(ink.right()), bottom.max(ink.bottom())]
    };
    let inks =
        lines(&tree).filter_map(|it| it.flattened().bounding_box()?.outset(MARGIN_PX, MARGIN_PX));
    let [left, top, right, bottom] = inks.fold([f32::MAX, 0.0, f32::MIN, height_px], edges);
    let part = Rect::from_ltrb(left, top, right, bottom).ok_or_else(|| match font {
        Some(_) => damaged(font),
        None => LoadError::Vector("has no character that can be seen".to_owned()),
    })?;
    let scale = (MOST_SIDE_PX / part.width().max(part.height())).min(1.0);
    Ok((svg::pixels(&tree, part, scale)?, lack(&tree)))
}

fn lines(tree: &Tree) -> impl Iterator<Item = &Text> {
    let nodes = tree.root().children().iter();
    nodes.filter_map(|it| if let Node::Text(line) = it { Some(&**line) } else { None })
}

fn glyphs(tree: &Tree) -> impl Iterator<Item = &PositionedGlyph> {
    lines(tree).flat_map(|it| it.layouted()).flat_map(|it| &it.positioned_glyphs)
}

fn users_font_has(character: &str, fonts: &Fonts) -> Result<bool, LoadError> {
    let tree = svg::parse(&markup(character, 400), fonts)?.0;
    Ok(glyphs(&tree).any(|it| it.font == svg::USERS && it.id.0 != 0))
}

/// An SVG with the text's lines centred one below another.
fn markup(text: &str, weight: u32) -> String {
    let line = |(line, nth): (&str, u16)| {
        // XML cannot hold these at all.
        let line =
            line.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ");
        // The renderer takes every line for left to right. Within these marks, its first letter decides.
        let line = match line.contains(|it| it >= FIRST_RIGHT_TO_LEFT) {
            true => format!("{FIRST_STRONG_ISOLATE}{line}{END_OF_ISOLATE}"),
            false => line,
        };
        let y = BASELINE_PX + LINE_PX * f32::from(nth);
        format!("<text y='{y}'>{}</text>", quick_xml::escape::escape(line))
    };
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1' xml:space='preserve' \
         fill='white' text-anchor='middle' font-size='{EM_PX}' font-weight='{weight}'>{}</svg>",
        text.lines().zip(0..).map(line).collect::<String>()
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_runs_the_way_of_its_first_letter() {
        let from_the_left = |text: &str| {
            let tree = svg::parse(&markup(text, 400), &Fonts::default()).unwrap().0;
            let all: String = glyphs(&tree).map(|it| it.text.as_str()).collect();
            all.replace([FIRST_STRONG_ISOLATE, END_OF_ISOLATE], "")
        };
        assert_eq!(from_the_left("אב ab 25!"), "!ab 25 בא");
        assert_eq!(from_the_left("ab אב!"), "ab בא!");
        assert_eq!(draw("5 €", &crate::files::Disk, None).unwrap().1, None);
    }
}
