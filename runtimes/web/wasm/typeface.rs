//! Has the page set each label's text in its own fonts. Its twin is `src/text.ts`.

use spritz_core::effect::typeface::Typeface;
use spritz_core::sprite::alpha::premultiply;

use crate::exchange::Span;

// SAFETY: These only read the spans, and write the pixels, while they run.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn text_width(font: &Span, text: &Span) -> f32;
    safe fn text_draw(
        font: &Span,
        text: &Span,
        line_px: f32,
        width: u32,
        height: u32,
        pixels: *mut u8,
    );
    safe fn first_letter_bytes(text: &Span) -> usize;
    safe fn fonts_version() -> u32;
}

/// It holds a label's `font`.
struct PageFont(String);

impl Typeface for PageFont {
    fn width(&self, text: &str) -> f32 {
        text_width(&span(&self.0), &span(text))
    }

    fn draw(&self, text: &str, line_px: f32, [width, height]: [u32; 2], pixels: &mut [u8]) {
        text_draw(&span(&self.0), &span(text), line_px, width, height, pixels.as_mut_ptr());
        premultiply(pixels);
    }

    fn first_letter_bytes(&self, text: &str) -> usize {
        first_letter_bytes(&span(text))
    }

    fn version(&self) -> u32 {
        fonts_version()
    }
}

fn span(text: &str) -> Span {
    Span::of(text.as_bytes())
}

pub fn of_page(font: &str) -> Box<dyn Typeface> {
    Box::new(PageFont(font.into()))
}
