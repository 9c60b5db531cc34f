//! What sets a label's text. Each host has its own way.

use std::collections::VecDeque;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use image::RgbaImage;

use super::values::number_format::NUMBER_CHARACTERS;

/// How many texts a face remembers the widths of.
const KNOWN_TEXTS: usize = 512;

/// A font, with the code that draws it. Each text is one line.
pub trait Typeface: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// How far a text advances, in heights of its line.
    fn width(&self, text: &str) -> f32;

    /// Draws a text in white into the middle of clear, premultiplied pixels. Its baseline is 0.8 of the way
    /// down its line.
    fn draw(&self, text: &str, line_px: f32, size_px: [u32; 2], pixels: &mut [u8]);

    /// The bytes of a text's first letter, with the marks and the rest of an emoji that belong to it.
    fn first_letter_bytes(&self, text: &str) -> usize {
        text.chars().next().map_or(0, char::len_utf8)
    }

    /// The end of a sentence about what it cannot show of a text, if there is any.
    fn lack(&self, _text: &str) -> Option<String> {
        None
    }

    /// It changes whenever the same text may look different, as when a page has loaded a font.
    fn version(&self) -> u32 {
        0
    }
}

/// A [`Typeface`] that remembers what it has measured.
pub struct Face {
    pub(crate) typeface: Box<dyn Typeface>,
    /// It differs between any two faces.
    pub(crate) id: u64,
    known: Mutex<Known>,
}

/// The width of each of [`NUMBER_CHARACTERS`].
pub type NumberWidths = [f32; NUMBER_CHARACTERS.len()];

#[derive(Default)]
struct Known {
    version: u32,
    numbers: Option<NumberWidths>,
    texts: VecDeque<(Box<str>, f32)>,
}

impl Face {
    pub(crate) fn new(typeface: Box<dyn Typeface>) -> Self {
        static FACES: AtomicU64 = AtomicU64::new(0);
        Self { typeface, id: FACES.fetch_add(1, Ordering::Relaxed), known: Mutex::default() }
    }

    /// A face for a label whose font has not been loaded. It draws nothing.
    pub(crate) fn unloaded() -> Self {
        Self::new(Box::new(Unloaded))
    }

    pub(crate) fn width(&self, text: &str) -> f32 {
        let texts = &mut self.known().texts;
        if let Some(known) = texts.iter().find(|it| *it.0 == *text) {
            return known.1;
        }
        let width = self.typeface.width(text).max(0.0);
        texts.truncate(KNOWN_TEXTS - 1);
        texts.push_front((text.into(), width));
        width
    }

    /// All digits are as wide as the widest, so that a number which counts up does not jitter.
    pub(crate) fn number_widths(&self) -> NumberWidths {
        *self.known().numbers.get_or_insert_with(|| {
            let mut widths: NumberWidths =
                std::array::from_fn(|at| self.typeface.width(&NUMBER_CHARACTERS[at..=at]).max(0.0));
            let widest = widths[..10].iter().copied().fold(0.0, f32::max);
            widths[..10].fill(widest);
            widths
        })
    }

    pub(crate) fn draw(&self, text: &str, line_px: f32, size_px: [u32; 2]) -> RgbaImage {
        let mut image = RgbaImage::new(size_px[0], size_px[1]);
        self.typeface.draw(text, line_px, size_px, &mut image);
        image
    }

    fn known(&self) -> MutexGuard<'_, Known> {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if known.version != self.typeface.version() {
            *known = Known { version: self.typeface.version(), ..Known::default() };
        }
        known
    }
}

impl std::fmt::Debug for Face {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Face").field(&self.id).finish()
    }
}

struct Unloaded;

impl Typeface for Unloaded {
    fn width(&self, text: &str) -> f32 {
        0.5 * text.chars().count() as f32
    }

    fn draw(&self, _: &str, _: f32, _: [u32; 2], _: &mut [u8]) {}
}
