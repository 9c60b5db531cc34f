//! The pixels of Godot's kinds of texture.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use glam::{DVec2, DVec3, UVec2, dvec2};
use image::{DynamicImage, ImageBuffer, Rgba, RgbaImage};
use spritz_files::has_extension;

use super::context::Context;
use super::ramps::Gradient;
use super::reader::Reader;
use super::value::{Object, Value};
use crate::art::{Picture, base};
use crate::engines::varied::bounded;
use crate::warnings::quoted;

/// How many textures may wrap each other.
const MOST_DEPTH: usize = 8;
/// A gradient is painted with at most this many pixels a side, however large it is shown.
const GRADIENT_SIDE_PX: f64 = 256.0;

pub struct Texture {
    pub picture: Rc<Picture>,
    /// Whether Godot 3 imports its file without filtering. Godot 4 leaves that to the node.
    pub is_unfiltered: bool,
}

/// The texture that a value names. An error is a clause that names the cause.
pub fn texture(value: &Value, context: &mut Context) -> Result<Texture> {
    nested(value, context, 0)
}

fn nested(value: &Value, context: &mut Context, depth: usize) -> Result<Texture> {
    ensure!(depth <= MOST_DEPTH, "its textures wrap each other more than {MOST_DEPTH} deep");
    if let Value::External(path) = value
        && !has_extension(path.as_ref(), &["tres", "res"])
    {
        return of_file(path, context)
            .map_err(|cause| anyhow!("{} {cause}", quoted(&format!("res://{path}"))));
    }
    let resource = context.files.resource(value)?;
    let it = Reader::of(&resource);
    let mut inner = |key| {
        nested(
            it.resource(key).with_context(|| format!("its {} is empty", resource.class))?,
            context,
            depth + 1,
        )
    };
    let picture = match resource.class.as_str() {
        "CanvasTexture" => return inner("diffuse_texture"),
        "AtlasTexture" => {
            let whole = inner("atlas")?;
            if resource.get("margin").is_some() {
                context.warnings.warn("texture", "has a margin, which is left out");
            }
            return Ok(Texture { picture: region(&it, whole.picture, context)?, ..whole });
        }
        "ImageTexture" => Picture::of_pixels(Image::of(&resource, context)?.pixels()?),
        class => {
            let gradient = Gradient::of_resource(&resource, "texture", context);
            painted(
                &gradient.with_context(|| format!("Spritz does not read a {class}"))?,
                &resource,
            )
        }
    };
    context.finder.spend(picture.pixels.dimensions().into())?;
    Ok(Texture { picture: Rc::new(picture), is_unfiltered: false })
}

fn of_file(path: &str, context: &mut Context) -> Result<Texture> {
    let Context { files, finder, .. } = context;
    let file = files.find(path).map(|it| files.project.name_of(&it));
    let file =
        file.or_else(|cause| finder.given_image(base(path)).map(str::to_owned).ok_or(cause))?;
    let mut picture = finder.decoded_or_drawn(&file)?;
    let mut setting = |key| files.setting(&format!("{path}.import"), "params", key)?.number();
    if let Some(scale) = setting("svg/scale").filter(|it| (1e-3..=100.0).contains(it) && *it != 1.0)
    {
        let (pixels, file) = (picture.pixels.clone(), picture.file.clone());
        picture = Rc::new(Picture { pixels, file, density: picture.density / scale });
    }
    Ok(Texture { picture, is_unfiltered: setting("flags/filter") == Some(0.0) })
}

fn region(it: &Reader, whole: Rc<Picture>, context: &mut Context) -> Result<Rc<Picture>> {
    let Some(&[left, top, width, height]) = it.take("region", Value::numbers) else {
        return Ok(whole);
    };
    let size_px = UVec2::from(whole.pixels.dimensions());
    let texels =
        |point: DVec2| (point.map(bounded) * whole.density).round().as_uvec2().min(size_px);
    let (corner, end) = (texels(dvec2(left, top)), texels(dvec2(left + width, top + height)));
    ensure!(corner.cmplt(end).all(), "its region is empty");
    context.finder.spend((end - corner).into())?;
    Ok(Rc::new(whole.part(corner, end - corner)))
}

fn painted(gradient: &Gradient, texture: &Arc<Object>) -> Picture {
    let usual = if texture.class.ends_with("2D") { [64.0; 2] } else { [256.0, 1.0] };
    let side = |axis: usize| {
        Reader::of(texture).number(["width", "height"][axis], usual[axis]).clamp(1.0, 16_384.0)
    };
    let size = dvec2(side(0), side(1));
    let density = (GRADIENT_SIDE_PX / size.max_element()).min(1.0);
    let size_px = (size * density).ceil().as_uvec2();
    let texel = |x, y| {
        let point = UVec2::new(x, y).as_dvec2() / (size_px - 1).max(UVec2::ONE).as_dvec2();
        Rgba((gradient.at_point(point) * 255.0).round().to_array().map(|it| it as u8))
    };
    Picture { density, ..Picture::of_pixels(RgbaImage::from_fn(size_px.x, size_px.y, texel)) }
}

/// The pixels that an ImageTexture holds in the scene's own text.
pub struct Image {
    format: String,
    size_px: [u32; 2],
    bytes: Vec<u8>,
}

impl Image {
    pub fn of(texture: &Arc<Object>, context: &mut Context) -> Result<Self> {
        let image = Reader::of(texture).resource("image").context("it holds no image")?;
        let image = context.files.resource(image)?;
        let data = image.get("data").and_then(Value::object).context("its image is empty")?;
        let bytes = data
            .get("data")
            .and_then(Value::numbers)
            .unwrap_or_default()
            .iter()
            .map(|&it| it as u8);
        let size_px = ["width", "height"].map(|it| Reader::of(data).number(it, 0.0) as u32);
        Ok(Self {
            format: data.text("format").unwrap_or_default().to_owned(),
            size_px,
            bytes: bytes.collect(),
        })
    }

    fn pixels(self) -> Result<RgbaImage> {
        let Self { size_px: [width, height], bytes, .. } = self;
        let image = match self.format.as_str() {
            "RGBA8" => ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgba8),
            "RGB8" => ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageRgb8),
            "LumAlpha8" => {
                ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageLumaA8)
            }
            "Lum8" => ImageBuffer::from_raw(width, height, bytes).map(DynamicImage::ImageLuma8),
            format => {
                bail!("its image has the format {}, which Spritz does not read", quoted(format))
            }
        };
        // Any bytes after the first level are mipmaps.
        let image = image.filter(|_| width > 0 && height > 0).context("its image is cut short")?;
        Ok(image.crop_imm(0, 0, width, height).into_rgba8())
    }

    /// The vector in each of its pixels, which is how a material keeps its points and their normals.
    pub fn vectors(&self) -> Result<Vec<DVec3>> {
        let floats = Vec::from_iter(
            self.bytes.as_chunks().0.iter().map(|&it| bounded(f32::from_le_bytes(it).into())),
        );
        Ok(match self.format.as_str() {
            "RGFloat" => floats.as_chunks().0.iter().map(|&[x, y]| DVec3::new(x, y, 0.0)).collect(),
            "RGBFloat" => floats.as_chunks().0.iter().map(|&it| DVec3::from_array(it)).collect(),
            format => bail!("its image has the format {}, which holds no points", quoted(format)),
        })
    }
}
