//! Finding and decoding users' image files.

use std::io::{BufRead, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbaImage};

use super::color_space::ColorSpace;
use super::{cmyk, damage, xcode};
use crate::effect::{Effect, Kind};
pub use crate::files::resolve;
use crate::files::{Bytes, Disk, Files};
use crate::limits::SIDE_PX;

/// Listed here so that it depends on our features alone, whichever others `image` has been given.
pub const SPRITE_FORMATS: &[ImageFormat] = {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Tga, WebP};
    if cfg!(feature = "art") { &[Png, Jpeg, WebP, Gif, Tga, Bmp] } else { &[Png, Jpeg] }
};

/// The extensions of the files that can be sprites.
pub const EXTENSIONS: &[&str] = &["png", "apng", "jpg", "jpeg", "webp", "gif", "tga", "bmp", "svg"];

/// An image whose format is known, and which has not been decoded yet.
pub type Encoded<'a> = ImageReader<Box<dyn Bytes + 'a>>;

/// Why an image cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "a variant's message says what it is")]
pub enum LoadError {
    #[error("is {0} by {1} pixels, and the limit is {SIDE_PX} a side")]
    TooLarge(u32, u32),
    /// It is past some other limit.
    #[error("{0}")]
    TooMuch(String),
    #[error("cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[cfg_attr(feature = "art", error("cannot be read as a PNG, JPEG, WebP, GIF, TGA, BMP or SVG"))]
    #[cfg_attr(
        not(feature = "art"),
        error("is neither a PNG nor a JPEG, and other sprites need the crate's feature `art`")
    )]
    Format,
    #[error("is a Photoshop document, which Spritz does not read; export it as a PNG")]
    Photoshop,
    #[error("is a DDS texture, which Spritz does not read; save it as a PNG or a TGA")]
    Dds,
    #[error("is a PNG that Xcode has rewritten, and is damaged or too large; use its original")]
    Xcode,
    #[error("is a JPEG that has been cut short")]
    CutShort,
    #[error("is a damaged WebP: the colours and the alpha of a frame differ in size")]
    FrameOfTwoSizes,
    #[error("cannot be read as an image: {0}")]
    Image(#[from] ImageError),
    /// A fault in an SVG or in a font.
    #[error("{0}")]
    Vector(String),
}

/// The image and font files that an effect in `folder` names.
pub fn image_files(effect: &Effect, folder: &Path) -> impl Iterator<Item = PathBuf> {
    effect.paths().map(move |path| resolve(folder, path))
}

/// The presets that an effect in `folder` nests itself, other than built-in ones.
pub fn nested_files(effect: &Effect, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let nests = effect
        .emitters
        .iter()
        .filter(|it| it.kind == Kind::Effect && it.nested_builtin().is_none());
    nests.map(move |it| resolve(folder, it.file.trim()))
}

/// The image in a file, upright and not premultiplied.
pub fn file(path: &Path) -> Result<RgbaImage, LoadError> {
    upright(reader(Disk.open(path)?, Some(path), SPRITE_FORMATS)?)
}

/// A whole file, if it has at most `most_bytes`.
pub fn read(files: &dyn Files, path: &Path, most_bytes: u64) -> Result<Vec<u8>, LoadError> {
    let (mut file, mut bytes) = (files.open(path)?, Vec::new());
    if file.seek(SeekFrom::End(0))? > most_bytes {
        let message = format!("is larger than {} MiB, the limit", most_bytes >> 20);
        return Err(LoadError::TooMuch(message));
    }
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The image's size once it is turned upright, read from the file's header alone.
pub fn upright_size(reader: Encoded) -> Result<[u32; 2], LoadError> {
    use image::metadata::Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let mut decoder = within_limits(reader.into_decoder()?)?;
    let (width, height) = decoder.dimensions();
    Ok(match decoder.orientation()? {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => [height, width],
        _ => [width, height],
    })
}

/// The image in sRGB, turned upright according to its Exif orientation.
pub fn upright(reader: Encoded) -> Result<RgbaImage, LoadError> {
    let (format, mut file) = (reader.format().ok_or(LoadError::Format)?, reader.into_inner());
    let mut start = Vec::new();
    // All of a JPEG is needed again if it is for print. Of a TGA, only its header is.
    file.by_ref()
        .take(if format == ImageFormat::Jpeg { u64::MAX } else { 18 })
        .read_to_end(&mut start)?;
    file.rewind()?;
    let of_png = (format == ImageFormat::Png).then(|| ColorSpace::of_png(&mut file));
    file.rewind()?;

    let mut decoder = within_limits(with_format(file, format).into_decoder()?)?;
    let (orientation, icc) = (decoder.orientation()?, decoder.icc_profile().unwrap_or_default());
    let mut image = match (format == ImageFormat::Jpeg).then(|| cmyk::decode(&start)).flatten() {
        Some(image) => image.into(),
        None => DynamicImage::from_decoder(decoder)?,
    };
    image.apply_orientation(orientation);
    let mut image = of_png.unwrap_or_else(|| ColorSpace::of_icc(icc.as_deref())).to_srgb(image);
    // A TGA's header counts its bits of alpha. Some programs write 0 there and alpha all the same.
    let says_opaque = format == ImageFormat::Tga && start.get(17).is_some_and(|it| it & 0xf == 0);
    if says_opaque && image.pixels().all(|it| it[3] == 0) {
        image.pixels_mut().for_each(|it| it[3] = u8::MAX);
    }
    Ok(image)
}

/// An image in one of `formats`, upright.
pub fn upright_of(
    file: impl BufRead + Seek,
    formats: &[ImageFormat],
) -> Result<RgbaImage, LoadError> {
    upright(reader(file, None, formats)?)
}

/// Tells an image's format by its content. Only a TGA, which has no signature, is told by `path`.
pub fn reader<'a>(
    mut file: impl Bytes + 'a,
    path: Option<&Path>,
    formats: &[ImageFormat],
) -> Result<Encoded<'a>, LoadError> {
    let start = file.fill_buf()?;
    let named = path.and_then(|it| ImageFormat::from_path(it).ok());
    let format = match image::guess_format(start).ok().filter(|it| formats.contains(it)) {
        Some(format) => format,
        None if start.starts_with(b"8BPS") => return Err(LoadError::Photoshop),
        None if start.starts_with(b"DDS ") => return Err(LoadError::Dds),
        None => named
            .filter(|it| *it == ImageFormat::Tga && formats.contains(it))
            .ok_or(LoadError::Format)?,
    };
    match format {
        ImageFormat::Png if xcode::has_rewritten(start) => {
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            let restored = xcode::restore(&bytes).ok_or(LoadError::Xcode)?;
            return Ok(with_format(Box::new(Cursor::new(restored)), format));
        }
        ImageFormat::Jpeg if damage::jpeg_is_cut_short(&mut file) => {
            return Err(LoadError::CutShort);
        }
        ImageFormat::WebP if damage::webp_frame_has_two_sizes(&mut file) => {
            return Err(LoadError::FrameOfTwoSizes);
        }
        _ => file.rewind()?,
    }
    Ok(with_format(Box::new(file), format))
}

fn with_format<'a>(file: Box<dyn Bytes + 'a>, format: ImageFormat) -> Encoded<'a> {
    let mut reader = ImageReader::with_format(file, format);
    reader.limits(memory_limits());
    reader
}

/// The crate's default is just too low for the largest image at 16 bits a channel.
pub fn memory_limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(1 << 30);
    limits
}

/// Passes a decoder on, unless its image is empty or too large.
pub fn within_limits<D: ImageDecoder>(decoder: D) -> Result<D, LoadError> {
    match decoder.dimensions() {
        (width, height) if width.max(height) > SIDE_PX => Err(LoadError::TooLarge(width, height)),
        (0, _) | (_, 0) => Err(LoadError::Format),
        _ => Ok(decoder),
    }
}
