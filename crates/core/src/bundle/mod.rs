//! A bundle: a preset that needs no other file.
//!
//! Its last line is a comment that holds the same effect, [packed](crate::effect::schema::packed). That lets a
//! web page play it without downloading a TOML parser, the validator's messages or an image library,
//! which together are larger than the player. The line is only a cache: its checksum covers the rest of
//! the text and the layout of the packed values, so after an edit, or in another version, the bundle is
//! read like any other preset. Anyone can work a checksum out, so the values are held to the same limits
//! as a preset's.

mod png;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use self::png::Fault;
use crate::effect::measures::{Measures, OpaquePixels, Source};
use crate::effect::schema::packed::{Pack, Packer, Unpacker, hash};
use crate::effect::typeface::Typeface;
use crate::effect::{Effect, Emitter, Sprite};
use crate::files::NoFiles;
use crate::problem::{KeyPath, Problem};
use crate::sim::CompiledEffect;
use crate::sprite::Atlas;
use crate::sprite::picture::{InFolder, Picture, Pictures, Unusable};
use crate::{Problems, limits, packed_fields};

const PACKED_PREFIX: &str = "# packed for the web: ";
/// Packing can enlarge a preset up to eight times, since a number of one digit becomes eight bytes.
const MOST_PACKED_BYTES: usize = 8 * limits::PRESET_BYTES;

impl Effect {
    /// The text of a preset that looks the same and needs no other file: its images and its nested effects
    /// are inside it, and its `text:` is already drawn. A label's font and a cue's sound are only named. Paths start from `folder`. A picture that cannot be read stays as it
    /// is, and so still gets a placeholder and a warning.
    ///
    /// # Errors
    /// If the effect has errors, or the text would be past a preset's size limit.
    pub fn to_bundle(&self, folder: impl AsRef<Path>) -> Result<String, Problems> {
        self.problems().into_result()?;
        let flat = self.flattened(folder.as_ref())?.effect;
        let effect = flat.with_pictures_inside(folder.as_ref())?;
        let bundle = with_packed_line(&effect.to_toml(), &effect);
        if bundle.len() > limits::PRESET_BYTES { Err(too_large()) } else { Ok(bundle) }
    }

    fn with_pictures_inside(&self, folder: &Path) -> Result<Self, Problems> {
        let (mut effect, mut done) = (self.clone(), Vec::<(Source, Option<Arc<[u8]>>)>::new());
        let mut room = limits::PRESET_BYTES;
        // Returns whether the sprite still needs a font.
        let mut embed = |sprite: &mut Sprite, source: Source| {
            if sprite.builtin().is_some() || sprite.is_content() {
                return Ok::<_, Problems>(sprite.label().is_some());
            }
            let png = match done.iter().find(|it| it.0 == source) {
                Some((_, png)) => png,
                None => {
                    let png = Picture::load(&source, None, folder).ok().map(|it| png::encode(&it));
                    &done.push_mut((source, png)).1
                }
            };
            let Some(png) = png.clone() else { return Ok(sprite.is_text()) };
            room = room.checked_sub(png.len()).ok_or_else(too_large)?;
            *sprite = if sprite.is_text() { Sprite::DrawnText(png) } else { Sprite::Embedded(png) };
            Ok(false)
        };
        for (emitter, original) in effect.emitters.iter_mut().zip(&self.emitters) {
            let ((sprites, font), mut needs_font) = (emitter.pictures_and_font(), false);
            for sprite in sprites {
                needs_font |= embed(sprite, Source::new(sprite, original))?;
            }
            if !needs_font {
                font.clear();
            }
        }
        for sprite in effect.content_pictures_mut() {
            embed(sprite, sprite.clone().into())?;
        }
        Ok(effect)
    }
}

/// What takes long in compiling a bundle, as another thread has made it.
pub struct Prepared {
    /// Those of the atlas.
    pub pixels: Vec<u8>,
    /// What [`CompiledEffect::packed_shapes`] has given.
    pub shapes: Vec<u8>,
}

packed_fields!(OpaquePixels { size_px: [u32; 2], runs: Vec<[u32; 2]>, count: u32, color_size_px: [u32; 2], colors: Vec<[u8; 3]> });

impl CompiledEffect {
    /// Compiles what [`Effect::to_bundle`] wrote, for a program that has to be small: it links neither
    /// the reader of presets nor an image library.
    ///
    /// Returns `None` for any other text, for a bundle that has been edited, for one from a version with
    /// other keys, and for one whose values are invalid or past a limit.
    /// [`Preset::parse`](crate::Preset::parse) reads all of those, or says what is wrong.
    pub fn from_bundle(bundle: &str) -> Option<Self> {
        let without_files = InFolder { files: &NoFiles, folder: Path::new("") };
        Self::from_bundle_with(bundle, &|font| without_files.typeface(font), None)
    }

    /// Like [`Self::from_bundle`], for a host that sets text itself. `typeface` is given a label's `font`.
    #[doc(hidden)]
    pub fn from_bundle_with(
        bundle: &str,
        typeface: &Typefaces,
        prepared: Option<Prepared>,
    ) -> Option<Self> {
        let (text, line) =
            bundle.trim_end().rsplit_once('\n').filter(|_| bundle.len() <= limits::PRESET_BYTES)?;
        let line = BASE64_STANDARD.decode(line.strip_prefix(PACKED_PREFIX)?).ok()?;
        let (_, packed) = line.split_first_chunk().filter(|it| *it.0 == checksum(text, it.1))?;
        let bytes = &decompress_to_vec_zlib_with_limit(packed, MOST_PACKED_BYTES).ok()?;
        let mut unpacker = Unpacker::new(bytes, text);
        let effect = Effect::unpack(&mut unpacker);
        if !unpacker.is_done() || !effect.is_valid() {
            return None;
        }
        let (pixels, shapes) = prepared.map(|it| (it.pixels, it.shapes)).unzip();
        let shapes = shapes.and_then(|it| unpacked_shapes(&effect, &it)).unwrap_or_default();
        let atlas = Atlas::trimmed(&effect, &EmbeddedPictures { typeface, shapes }, pixels).ok()?;
        Some(Self::with_atlas(atlas, effect))
    }

    /// The opaque pixels of each of its image shapes, after the index of the first emitter that has it.
    #[doc(hidden)]
    pub fn packed_shapes(&self) -> Vec<u8> {
        let mut packer = Packer { bytes: Vec::new(), text: "" };
        for (source, opaque) in &self.atlas().measures().shapes {
            let mut sources = self.effect().emitters.iter().map(shape_source);
            if let Some(index) = sources.position(|it| it.as_ref() == Some(source)) {
                (index as u32).pack(&mut packer);
                opaque.pack(&mut packer);
            }
        }
        packer.bytes
    }
}

fn unpacked_shapes(effect: &Effect, bytes: &[u8]) -> Option<Vec<(Source, Arc<OpaquePixels>)>> {
    let (mut unpacker, mut shapes) = (Unpacker::new(bytes, ""), Vec::new());
    while !unpacker.bytes.is_empty() {
        let source = shape_source(effect.emitters.get(u32::unpack(&mut unpacker) as usize)?)?;
        shapes.push((source, OpaquePixels::unpack(&mut unpacker).into()));
    }
    unpacker.is_done().then_some(shapes)
}

fn shape_source(emitter: &Emitter) -> Option<Source> {
    emitter.shape_image().map(|it| Source::new(it, emitter))
}

fn with_packed_line(text: &str, effect: &Effect) -> String {
    let mut packer = Packer { bytes: Vec::new(), text };
    effect.pack(&mut packer);
    with_line(text, &packer.bytes)
}

fn with_line(text: &str, bytes: &[u8]) -> String {
    let packed = compress_to_vec_zlib(bytes, 9);
    let line = BASE64_STANDARD.encode([&checksum(text, &packed)[..], &packed].concat());
    format!("{text}\n{PACKED_PREFIX}{line}\n")
}

fn checksum(text: &str, packed: &[u8]) -> [u8; 8] {
    hash(hash(Effect::LAYOUT, text.as_bytes()), packed).to_le_bytes()
}

fn too_large() -> Problems {
    let message = format!(
        "with its pictures inside, it is larger than {} MiB, the limit of a preset; make them smaller",
        limits::PRESET_BYTES >> 20
    );
    Problem::error(KeyPath::default(), message).into()
}

type Typefaces<'a> = dyn Fn(&str) -> Result<Box<dyn Typeface>, Unusable> + 'a;

/// The pictures inside a bundle.
struct EmbeddedPictures<'a> {
    typeface: &'a Typefaces<'a>,
    /// Those that have been measured already.
    shapes: Vec<(Source, Arc<OpaquePixels>)>,
}

impl Pictures for EmbeddedPictures<'_> {
    fn typeface(&self, font: &str) -> Result<Box<dyn Typeface>, Unusable> {
        (self.typeface)(font)
    }

    fn known_shape(&self, source: &Source) -> Option<Arc<OpaquePixels>> {
        self.shapes.iter().find(|it| it.0 == *source).map(|it| it.1.clone())
    }

    fn load(&self, source: &Source, grid: Option<[u32; 2]>) -> Result<Picture, Unusable> {
        let picture = match &source.sprite {
            Sprite::Builtin(builtin) => Ok(Picture::of_builtin(*builtin, grid)),
            Sprite::Embedded(png) | Sprite::DrawnText(png) => png::decode(png),
            _ => Err(Fault::Unreadable),
        };
        picture.map_err(|fault| Unusable {
            cause: "is not in the bundle".into(),
            is_past_a_limit: fault == Fault::PastALimit,
        })
    }

    fn measure(&self, source: &Source) -> Result<Measures, Unusable> {
        if let Sprite::Embedded(png) | Sprite::DrawnText(png) = &source.sprite
            && let Some(size_px) = png::size_of_still(png)
        {
            return Ok(Measures { size_px, animation: None });
        }
        self.load(source, None).map(|picture| picture.measures())
    }

    fn describe(&self, sprite: &Sprite) -> String {
        sprite.to_string()
    }
}
