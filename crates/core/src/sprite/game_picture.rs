//! The ways to get a [`GamePicture`].

use std::io::Cursor;
use std::path::Path;

use image::RgbaImage;

use super::alpha::premultiplied;
use super::load::{self, LoadError, SPRITE_FORMATS};
use super::picture::Picture;
use crate::effect::measures::Source;
use crate::effect::parameters::about;
use crate::effect::{Content, Effect, GamePicture, Value};
use crate::problem::{KeyPath, Problem};
use crate::{Problems, limits};

impl GamePicture {
    /// A picture of straight red, green, blue and alpha bytes, row by row from the top.
    ///
    /// # Errors
    /// If a side is 0 or past 4096, or there are not four bytes for each pixel.
    pub fn from_rgba([width, height]: [u32; 2], pixels: Vec<u8>) -> Result<Self, Problems> {
        let (count, wanted) = (pixels.len(), Self::byte_count([width, height])?);
        let image = RgbaImage::from_raw(width, height, pixels).filter(|_| count == wanted);
        let cause = || format!("of {width} by {height} pixels needs {wanted} bytes, not {count}");
        image
            .map(|it| Self::of_premultiplied(premultiplied(it)))
            .ok_or_else(|| refusal("a picture", cause()))
    }

    /// The bytes that [`Self::from_rgba`] needs for this size, if it allows that.
    #[doc(hidden)]
    pub fn byte_count([width, height]: [u32; 2]) -> Result<usize, Problems> {
        check_size([width, height]).map_err(|cause| refusal("a picture", cause))?;
        Ok(4 * (width * height) as usize)
    }

    /// Reads an image file, in any format that a sprite may have. Of an animation, it takes the first frame.
    ///
    /// # Errors
    /// If it cannot be read, or a side is past 4096.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let path = path.as_ref();
        Self::of(Picture::of_file(path))
            .map_err(|cause| refusal(&path.display().to_string(), cause))
    }

    /// Like [`Self::load`], from the bytes of a file that is neither a TGA nor an SVG.
    ///
    /// # Errors
    /// Those of [`Self::load`].
    pub fn decode(bytes: &[u8]) -> Result<Self, Problems> {
        let image = load::upright_of(Cursor::new(bytes), SPRITE_FORMATS);
        Self::of(image.map(|it| Picture::Drawn(premultiplied(it), None)))
            .map_err(|cause| refusal("the picture", cause))
    }

    fn of(picture: Result<Picture, LoadError>) -> Result<Self, String> {
        let picture = picture.map_err(|error| error.to_string())?;
        check_size(picture.whole().dimensions().into())?;
        Ok(Self::of_premultiplied(picture.whole().clone()))
    }
}

impl Effect {
    /// The value that a command line's `text` gives the parameter of this name. A picture is read at once.
    #[doc(hidden)]
    pub fn parse_value(&self, name: &str, text: &str) -> Result<Value, Problems> {
        let Some(index) = self.content_index(name) else {
            return Ok(self.parse_setting(name, text)?.1.into());
        };
        match self.content_parameters[index].parse(text)? {
            Content::Text(text) => Ok(text.into()),
            Content::Picture(sprite) => {
                let grid = sprite.own_grid().unwrap_or([1, 1]);
                let picture = Picture::load(&Source::from(sprite), None, Path::new(""));
                GamePicture::of(picture.map(|it| Picture::Drawn(it.frame([0, 1], grid), None)))
                    .map(Value::Picture)
                    .map_err(|cause| about("parameters")(format!("`{name}`: {text:.80} {cause}")))
            }
        }
    }
}

fn check_size([width, height]: [u32; 2]) -> Result<(), String> {
    let limit = limits::GAME_PICTURE_SIDE_PX;
    match [width, height].iter().all(|side| (1..=limit).contains(side)) {
        true => Ok(()),
        false => {
            Err(format!("is {width} by {height} pixels, and a side must be from 1 to {limit}"))
        }
    }
}

fn refusal(name: &str, cause: String) -> Problems {
    Problem::error(KeyPath::default(), format!("{name} {cause}")).into()
}
