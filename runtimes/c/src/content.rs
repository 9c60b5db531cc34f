//! The game's own pictures, and the values that it gives single bursts.

use std::ffi::c_char;

use spritz::{GamePicture, Value};

use crate::arguments::{array, optional_text, text, value};
use crate::error::{Result, guard};

/// A picture of the game's, for parameters of that kind. It never changes. Make each once and use it again,
/// since only then is it in the atlas already.
pub struct SpritzPicture(pub(crate) GamePicture);

/// What one parameter is for one burst. Give a text, a picture or numbers, and leave the others NULL.
#[repr(C)]
pub struct SpritzValue {
    pub name: *const c_char,
    pub text: *const c_char,
    pub picture: *const SpritzPicture,
    /// As for `spritz_player_set_parameter`.
    pub numbers: *const f64,
    pub count: usize,
}

impl SpritzValue {
    /// # Safety
    /// Each pointer is null, or points to what its field describes.
    pub(crate) unsafe fn read(&self) -> Result<(&str, Value)> {
        // SAFETY: the caller promises the same.
        let (name, words, picture, numbers) = unsafe {
            let numbers = array(self.numbers, self.count, "").ok();
            (
                text(self.name, "name")?,
                optional_text(self.text, "text")?,
                self.picture.as_ref(),
                numbers,
            )
        };
        match (words, picture, numbers) {
            (Some(words), None, None) => Ok((name, words.into())),
            (None, Some(picture), None) => Ok((name, (&picture.0).into())),
            (None, None, Some(numbers)) => Ok((name, value(numbers)?.into())),
            _ => Err(format!(
                "the value of `{name}` must have just one of a text, a picture and numbers"
            )
            .into()),
        }
    }
}

/// Copies straight red, green, blue and alpha bytes, row by row from the top, with no gaps. A side is from 1 to 4096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_picture_new(
    pixels: *const u8,
    width: u32,
    height: u32,
) -> Option<Box<SpritzPicture>> {
    guard(|| {
        let length = GamePicture::byte_count([width, height])?;
        // SAFETY: the caller passes four bytes for each pixel, or null.
        let pixels = unsafe { array(pixels, length, "picture")? };
        Ok(Some(Box::new(SpritzPicture(GamePicture::from_rgba([width, height], pixels.into())?))))
    })
}

/// Reads an image file, in any format that a sprite may have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_picture_load(path: *const c_char) -> Option<Box<SpritzPicture>> {
    // SAFETY: the caller passes a text or null.
    guard(|| Ok(Some(Box::new(SpritzPicture(GamePicture::load(unsafe { text(path, "path")? })?)))))
}

/// Frees a picture, or does nothing for NULL. Runs that have been given it go on showing it.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_picture_free(picture: Option<Box<SpritzPicture>>) {
    drop(picture);
}
