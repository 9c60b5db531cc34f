//! One picture, from whatever a sprite names: a built-in, a file, embedded bytes or a text.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{GenericImageView, RgbaImage};

use super::alpha::premultiplied;
use super::animation::AnimatedImage;
use super::builtin;
use super::load::{self, Encoded, LoadError, SPRITE_FORMATS};
use crate::effect::measures::{Measures, OpaquePixels, Source};
use crate::effect::typeface::Typeface;
use crate::effect::{Builtin, Sprite};
use crate::files::{Disk, Files};

/// It is upright and premultiplied.
pub enum Picture {
    /// A built-in picture, or a decoded image.
    Still(Cow<'static, RgbaImage>),
    /// An image with several frames.
    Animated(AnimatedImage),
    /// One that has no pixels of its own, such as an SVG or a text. It may come with a warning.
    Drawn(RgbaImage, Option<String>),
}

/// Where an effect's pictures come from.
pub trait Pictures {
    /// A built-in flipbook may be painted to fit `grid`.
    fn load(&self, source: &Source, grid: Option<[u32; 2]>) -> Result<Picture, Unusable>;

    /// A picture's size and its frames, with as little decoding as it takes.
    fn measure(&self, source: &Source) -> Result<Measures, Unusable>;

    /// The opaque pixels of a shape's picture, if they are known without loading it.
    fn known_shape(&self, _: &Source) -> Option<Arc<OpaquePixels>> {
        None
    }

    /// What sets the labels whose `font` has this path. An empty one stands for the usual font.
    fn typeface(&self, font: &str) -> Result<Box<dyn Typeface>, Unusable>;

    /// What a message calls a picture.
    fn describe(&self, sprite: &Sprite) -> String;
}

/// Why a picture cannot be used.
pub struct Unusable {
    /// The end of a sentence about the picture.
    pub cause: String,
    /// Whether the effect is refused for it. Any other fault only gets a placeholder.
    pub is_past_a_limit: bool,
}

impl From<LoadError> for Unusable {
    fn from(error: LoadError) -> Self {
        let is_past_a_limit = matches!(error, LoadError::TooLarge(..) | LoadError::TooMuch(_));
        Self { cause: error.to_string(), is_past_a_limit }
    }
}

/// The pictures of an effect whose paths start from a folder.
#[derive(Clone, Copy)]
pub struct InFolder<'a> {
    /// What the folder is in.
    pub files: &'a dyn Files,
    /// Its path there.
    pub folder: &'a Path,
}

impl<'a> InFolder<'a> {
    /// A folder of the file system.
    pub fn on_disk(folder: &'a Path) -> Self {
        Self { files: &Disk, folder }
    }
}

impl Pictures for InFolder<'_> {
    fn load(&self, source: &Source, grid: Option<[u32; 2]>) -> Result<Picture, Unusable> {
        Ok(Picture::decode(|| find(source, grid, *self))?)
    }

    /// Of a still image, it reads only the header.
    fn measure(&self, source: &Source) -> Result<Measures, Unusable> {
        Ok(match moving_or_found(|| find(source, None, *self))? {
            Found::Encoded(it) => Measures { size_px: load::upright_size(it)?, animation: None },
            Found::Ready(picture) => picture.measures(),
        })
    }

    fn typeface(&self, font: &str) -> Result<Box<dyn Typeface>, Unusable> {
        cfg_select! {
            feature = "art" => {
                let path = (!font.is_empty()).then(|| load::resolve(self.folder, font));
                let path = path.as_deref();
                Ok(Box::new(super::text::Font::load(self.files, path)?.usable(path)?))
            }
            _ => match font {
                "" => Ok(Box::new(super::strokes::Strokes)),
                _ => Err(Unusable {
                    cause: "cannot have its font without the crate's feature `art`".to_owned(),
                    is_past_a_limit: false,
                }),
            },
        }
    }

    fn describe(&self, sprite: &Sprite) -> String {
        match sprite {
            Sprite::Image(file) => load::resolve(self.folder, file).display().to_string(),
            Sprite::Text(text) => format!("the text {text:?}"),
            sprite => format!("the {sprite}"),
        }
    }
}

/// A picture that has been found, but not yet decoded.
enum Found<'a> {
    Ready(Picture),
    Encoded(Encoded<'a>),
}

impl Picture {
    /// Paths start from `folder`. A built-in flipbook may be painted to fit `grid`.
    pub fn load(source: &Source, grid: Option<[u32; 2]>, folder: &Path) -> Result<Self, LoadError> {
        Self::decode(|| find(source, grid, InFolder::on_disk(folder)))
    }

    /// The picture in a file.
    pub fn of_file(path: &Path) -> Result<Self, LoadError> {
        Self::decode(|| find_file(&Disk, path))
    }

    /// A built-in flipbook may be painted to fit `grid`.
    pub fn of_builtin(builtin: Builtin, grid: Option<[u32; 2]>) -> Self {
        Self::Still(match grid {
            Some(grid) => builtin::sheet(builtin, grid),
            None => Cow::Borrowed(builtin::picture(builtin)),
        })
    }

    /// What is drawn for a picture that cannot be used.
    pub fn placeholder() -> Self {
        Self::Drawn(builtin::placeholder(), None)
    }

    fn decode<'a>(find: impl Fn() -> Result<Found<'a>, LoadError>) -> Result<Self, LoadError> {
        match moving_or_found(find)? {
            Found::Ready(picture) => Ok(picture),
            Found::Encoded(reader) => {
                Ok(Self::Still(Cow::Owned(premultiplied(load::upright(reader)?))))
            }
        }
    }

    /// Its size, and how it moves.
    pub fn measures(&self) -> Measures {
        let animation = if let Self::Animated(reel) = self { Some(reel.animation()) } else { None };
        Measures { size_px: self.whole().dimensions().into(), animation }
    }

    /// All of a still picture, or the first frame of an animation.
    pub fn whole(&self) -> &RgbaImage {
        match self {
            Self::Still(image) => image,
            Self::Drawn(image, _) => image,
            Self::Animated(reel) => reel.first(),
        }
    }

    /// The `nth` of `count` frames. A still picture is cut into `grid`.
    pub fn frame(&self, [nth, count]: [u32; 2], [columns, rows]: [u32; 2]) -> RgbaImage {
        if let Self::Animated(reel) = self {
            return reel.frame(nth, count).clone();
        }
        let image = self.whole();
        let (x, width) = slice(image.width(), columns, nth % columns);
        let (y, height) = slice(image.height(), rows, nth / columns % rows);
        image.view(x, y, width, height).to_image()
    }
}

/// The start and length of one of `parts` near-equal slices of `length`. None is empty.
fn slice(length: u32, parts: u32, part: u32) -> (u32, u32) {
    let start = part * length / parts;
    (start, ((part + 1) * length / parts - start).max(1))
}

/// Decodes an animation. Trying that uses up the reader, so a still image is found once more.
fn moving_or_found<'a>(
    find: impl Fn() -> Result<Found<'a>, LoadError>,
) -> Result<Found<'a>, LoadError> {
    match find()? {
        Found::Encoded(reader) => match AnimatedImage::decode(reader)? {
            Some(reel) => Ok(Found::Ready(Picture::Animated(reel))),
            None => find(),
        },
        ready => Ok(ready),
    }
}

fn find<'a>(
    source: &'a Source,
    grid: Option<[u32; 2]>,
    InFolder { files, folder }: InFolder,
) -> Result<Found<'a>, LoadError> {
    Ok(match &source.sprite {
        Sprite::Builtin(it) => Found::Ready(Picture::of_builtin(*it, grid)),
        Sprite::Illustration(it) => {
            Found::Encoded(load::reader(Cursor::new(it.png()), None, SPRITE_FORMATS)?)
        }
        Sprite::Image(path) => find_file(files, &load::resolve(folder, path))?,
        Sprite::Embedded(bytes) | Sprite::DrawnText(bytes) => {
            Found::Encoded(load::reader(Cursor::new(bytes), None, SPRITE_FORMATS)?)
        }
        #[cfg(feature = "art")]
        Sprite::Text(text) => {
            let font = (!source.font.is_empty()).then(|| load::resolve(folder, &source.font));
            let (image, warning) = super::text::draw(text, files, font.as_deref())?;
            Found::Ready(Picture::Drawn(image, warning))
        }
        _ => return Err(LoadError::Format),
    })
}

fn find_file(files: &dyn Files, path: &Path) -> Result<Found<'static>, LoadError> {
    match load::reader(files.open(path)?, Some(path), SPRITE_FORMATS) {
        #[cfg(feature = "art")]
        Err(LoadError::Format) if super::svg::is_svg(files, path)? => {
            let (image, warning) = super::svg::draw(files, path)?;
            Ok(Found::Ready(Picture::Drawn(image, warning)))
        }
        reader => reader.map(Found::Encoded),
    }
}
