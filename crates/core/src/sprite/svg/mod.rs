//! SVG files as pixels. No other file that an SVG names is ever opened.

mod css_colors;
mod work;

use std::io::BufRead;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use image::RgbaImage;
use quick_xml::events::Event;
use resvg::tiny_skia::{Pixmap, Rect, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use super::load::{self, LoadError};
use crate::files::Files;
use crate::limits;

/// An SVG is drawn at its own size, but with its longer side between these.
const SIDES_PX: [f32; 2] = [512.0, 2048.0];
/// One that is too much work is drawn smaller, but with at least this side.
const LEAST_SIDE_PX: f32 = 256.0;
/// The parser recurses, so deeper elements could overflow the stack.
const MOST_DEPTH: usize = 128;

/// Whether a file is named as an SVG, or starts as XML does.
pub fn is_svg(files: &dyn Files, path: &Path) -> Result<bool, LoadError> {
    let mut file = files.open(path)?;
    let start = encoding_rs::UTF_8.decode(file.fill_buf()?).0;
    let is_named = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
    Ok(is_named || start.trim_start().starts_with('<') && start.contains("<svg"))
}

/// The premultiplied picture, and a warning if part of it is not drawn as the file says.
pub fn draw(files: &dyn Files, path: &Path) -> Result<(RgbaImage, Option<String>), LoadError> {
    drawn(files, path).map(|(image, _, warning)| (image, warning))
}

/// Its premultiplied pixels, and how many of those make one of the pixels that the file states its size in.
pub fn draw_with_density(files: &dyn Files, path: &Path) -> Result<(RgbaImage, f64), LoadError> {
    drawn(files, path).map(|(image, density, _)| (image, density.into()))
}

fn drawn(files: &dyn Files, path: &Path) -> Result<(RgbaImage, f32, Option<String>), LoadError> {
    let bytes = load::read(files, path, limits::SVG_BYTES)?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    check_depth(&text)?;
    let text = css_colors::in_srgb(&text);
    let (tree, has_links) = parse(&text, &Fonts::default())?;
    let (size, [least, most]) = (tree.size(), SIDES_PX);
    let side = size.width().max(size.height());
    let whole = size.to_non_zero_rect(0.0, 0.0).to_rect();
    let wanted_px = side.clamp(least, most);
    let mut sides_px = std::iter::successors(Some(wanted_px), |it| {
        Some(it / 2.0).filter(|it| *it >= LEAST_SIDE_PX)
    });
    let side_px = sides_px.find(|it| work::is_bearable(&tree, it / side)).ok_or_else(|| {
        let cause = "is past the limit on the work of drawing an SVG, with its shapes, patterns, \
            filters and images; export it as a PNG";
        LoadError::TooMuch(cause.to_owned())
    })?;
    let image = pixels(&tree, whole, side_px / side)?;
    // Illustrator keeps its own data in one that no viewer is meant to draw.
    let has_html = text
        .split("<foreignObject")
        .skip(1)
        .any(|rest| !rest.split('>').next().is_some_and(|tag| tag.contains("requiredExtensions")));
    let warnings = [
        (
            has_html,
            "has a <foreignObject>, which is left out; Figma writes angular and diamond gradients and \
             background blurs so. Export it as a PNG",
        ),
        (
            side_px < wanted_px,
            "is so much work to draw that it is drawn smaller; export it as a PNG",
        ),
        (has_links, "links to other images, which are left out; embed them in it"),
        (tree.has_text_nodes(), "has text, which is set in the built-in face; turn it into paths"),
        (
            text.contains("<animate"),
            "is animated, but is drawn still; export it as a WebP or a GIF",
        ),
        (
            ["var(--", "color-mix(", "light-dark("].iter().any(|it| text.contains(it)),
            "has colours that CSS works out, such as variables, which are drawn as black; write the colours out",
        ),
        (
            !has_html && !has_links && image.iter().all(|&it| it == 0),
            "has nothing that can be seen",
        ),
    ];
    let warnings: Vec<_> = warnings.into_iter().filter(|it| it.0).map(|it| it.1).collect();
    Ok((image, side_px / side, (!warnings.is_empty()).then(|| warnings.join(". It "))))
}

fn check_depth(text: &str) -> Result<(), LoadError> {
    let (mut reader, mut depth) = (quick_xml::Reader::from_str(text), 0);
    while depth <= MOST_DEPTH {
        match reader.read_event() {
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            // The parser proper has the better message for a fault.
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => {}
        }
    }
    Err(LoadError::TooMuch(format!("nests its elements more than {MOST_DEPTH} deep, the limit")))
}

/// The drawing, and whether it links to images in other files.
pub fn parse(text: &str, fonts: &Fonts) -> Result<(Tree, bool), LoadError> {
    let has_links = AtomicBool::new(false);
    let mut resolvers = Resolvers { font: fonts, ..Resolvers::default() };
    resolvers.image_href.resolve_string = Box::new(|_, _, _| {
        has_links.store(true, Ordering::Relaxed);
        None
    });
    // An icon in `currentColor` is there to be tinted, unless the file itself says what that is.
    let style_sheet = (!text.contains(" color=")).then(|| "svg { color: white }".to_owned());
    let tree = Tree::from_str(text, &Options { style_sheet, ..Options::default() }, &resolvers)
        .map_err(|error| LoadError::Vector(format!("cannot be read as an SVG: {error}")))?;
    Ok((tree, has_links.load(Ordering::Relaxed)))
}

/// A part of a drawing, with about `scale` pixels for each of its units.
pub fn pixels(tree: &Tree, part: Rect, scale: f32) -> Result<RgbaImage, LoadError> {
    let [width, height] = [part.width(), part.height()].map(|it| (it * scale).round().max(1.0));
    let too_large = || LoadError::TooLarge(width as u32, height as u32);
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(too_large)?;
    let transform = Transform::from_translate(-part.x(), -part.y())
        .post_scale(width / part.width(), height / part.height());
    resvg::render(tree, transform, &mut pixmap.as_mut());
    RgbaImage::from_raw(width as u32, height as u32, pixmap.take()).ok_or_else(too_large)
}

/// A user's font and the built-in face, each for whatever the other lacks. The system's fonts are
/// never used, so that an effect looks the same everywhere.
#[derive(Default)]
pub struct Fonts {
    pub users: Option<FontData>,
    pub prefers_users: bool,
}

const BUILT_IN: FontKey = FontKey(0);
pub const USERS: FontKey = FontKey(1);

impl FontResolver for Fonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(if self.prefers_users { USERS } else { BUILT_IN })
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        Some(if self.prefers_users { BUILT_IN } else { USERS })
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        match key {
            USERS => self.users.clone(),
            _ => Some(FontData::new(damascene_fonts_inter::INTER_VARIABLE, 0)),
        }
    }
}
