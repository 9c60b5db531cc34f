//! Makes one emitter's sprite from the images that have been found.
//!
//! An emitter has one size for all its images. So each is centred on a canvas that holds them all.

use std::collections::HashMap;
use std::io::Cursor;
use std::rc::Rc;

use glam::{DVec2, UVec2};
use image::imageops::{self, FilterType};
use image::{ImageFormat, Rgba, RgbaImage};
use spritz_core::effect::{Flipbook, Shape, ShapeKind, Sprite};
use spritz_core::limits;

use super::Picture;
use crate::keys::short;
use crate::warnings::Warnings;

/// A PNG of this size still fits in a preset after base64 encoding.
const MOST_EMBEDDED_BYTES: usize = limits::PRESET_BYTES / 3;
const MOST_EMBEDDED_SIDE_PX: u32 = 2048;
/// The longer side of the picture that lines are drawn into, if they are no shorter themselves.
const SHAPE_SIDE_PX: f64 = 1024.0;

/// An image, and the size at which the effect draws it beside the emitter's others.
pub type Drawn = (Rc<Picture>, DVec2);

/// The size that holds all of `images`.
pub fn canvas(images: &[Drawn]) -> DVec2 {
    images.iter().map(|it| it.1).fold(DVec2::ZERO, DVec2::max)
}

/// An image at the size of its own pixels.
pub fn at_own_size(picture: Rc<Picture>) -> Drawn {
    let size = UVec2::from(picture.pixels.dimensions()).as_dvec2() / picture.density;
    (picture, size)
}

/// One image, or a list of them. An image that fills the canvas stays a file of its own.
pub fn list(images: &[Drawn], property: &str, warnings: &mut Warnings) -> Sprite {
    let cells = Cells::new(images, [1, 1], property, warnings);
    let mut made = HashMap::new();
    let mut sprite = |image: &Drawn| match &image.0.file {
        Some(file) if image.1 == cells.canvas => Sprite::Image(file.clone()),
        _ => embedded(cells.draw(image), property, warnings),
    };
    let once =
        |image: &Drawn| made.entry(Rc::as_ptr(&image.0)).or_insert_with(|| sprite(image)).clone();
    Sprite::of_pictures(images.iter().map(once).collect())
}

/// A sheet for each run of `frames` that fills `flipbook`.
pub fn sheets(
    frames: &[Drawn],
    flipbook: &Flipbook,
    property: &str,
    warnings: &mut Warnings,
) -> Sprite {
    let sheets = sheet_pixels(frames, flipbook, property, warnings).into_iter();
    Sprite::of_pictures(sheets.map(|it| embedded(it, property, warnings)).collect())
}

/// The pixels of those sheets.
pub fn sheet_pixels(
    frames: &[Drawn],
    flipbook: &Flipbook,
    property: &str,
    warnings: &mut Warnings,
) -> Vec<RgbaImage> {
    let (cells, columns) =
        (Cells::new(frames, flipbook.grid, property, warnings), flipbook.grid[0]);
    let sheet = |frames: &[Drawn]| {
        let size_px = cells.size_px * UVec2::from(flipbook.grid);
        let mut sheet = RgbaImage::new(size_px.x, size_px.y);
        let mut drawn = HashMap::new();
        for (nth, frame) in (0..).zip(frames) {
            let cell = drawn.entry(Rc::as_ptr(&frame.0)).or_insert_with(|| cells.draw(frame));
            let corner = cells.size_px * UVec2::new(nth % columns, nth / columns);
            imageops::replace(&mut sheet, cell, corner.x.into(), corner.y.into());
        }
        sheet
    };
    frames.chunks(flipbook.cell_count() as usize).map(sheet).collect()
}

/// The canvas of some images, and the pixels that it is drawn with.
struct Cells {
    canvas: DVec2,
    size_px: UVec2,
}

impl Cells {
    /// It keeps the detail of the sharpest image, unless the cells would be too large together.
    fn new(images: &[Drawn], grid: [u32; 2], property: &str, warnings: &mut Warnings) -> Self {
        let (canvas, most_px) = (canvas(images), f64::from(MOST_EMBEDDED_SIDE_PX));
        let density = |it: &Drawn| UVec2::from(it.0.pixels.dimensions()).as_dvec2() / it.1;
        let wanted = canvas * images.iter().map(density).fold(DVec2::ZERO, DVec2::max);
        let by_side = most_px / (wanted * UVec2::from(grid).as_dvec2()).max_element();
        let by_area = 2.0 * most_px / (wanted.element_product() * images.len() as f64).sqrt();
        let share = by_side.min(by_area).min(1.0);
        let size_px = (wanted * share + 1e-6).floor().as_uvec2().max(UVec2::ONE);
        let is_file = |it: &Drawn| it.0.file.is_some() && it.1 == canvas && grid == [1, 1];
        if share < 1.0 && !images.iter().all(is_file) {
            warn_of_scaling(size_px.into(), property, warnings);
        }
        Self { canvas, size_px }
    }

    fn draw(&self, (picture, size): &Drawn) -> RgbaImage {
        let own_px =
            (size / self.canvas * self.size_px.as_dvec2()).round().as_uvec2().max(UVec2::ONE);
        let corner = self.size_px.saturating_sub(own_px) / 2;
        let mut cell = RgbaImage::new(self.size_px.x, self.size_px.y);
        let pixels = imageops::resize(&picture.pixels, own_px.x, own_px.y, FilterType::Triangle);
        imageops::replace(&mut cell, &pixels, corner.x.into(), corner.y.into());
        cell
    }
}

/// An image shape of at least one line, each of which may be a point, and where its centre is.
pub fn shape_of_lines(
    lines: &[[DVec2; 2]],
    property: &str,
    warnings: &mut Warnings,
) -> (DVec2, Shape) {
    let within = |it: DVec2| it.clamp_length_max(limits::MAGNITUDE);
    let points = || lines.as_flattened().iter().copied().map(within);
    let (min, max) = (points().fold(DVec2::MAX, DVec2::min), points().fold(DVec2::MIN, DVec2::max));
    let pixel_px = ((max - min).max_element() / SHAPE_SIDE_PX).max(1.0);
    let pixel_of = |point: DVec2| ((point - min) / pixel_px).round().as_uvec2();
    let size = pixel_of(max) + 1;
    let mut picture = RgbaImage::new(size.x, size.y);
    for [from, to] in lines.iter().map(|it| it.map(within)) {
        // One pixel for each pixel of length keeps a slanted line nearly as dense as a level one.
        let steps = (from.distance(to) / pixel_px).ceil().max(1.0);
        for step in 0..=steps as u32 {
            let pixel = pixel_of(from.lerp(to, f64::from(step) / steps)).min(size - 1);
            picture.put_pixel(pixel.x, pixel.y, Rgba([u8::MAX; 4]));
        }
    }
    let image = embedded(picture, property, warnings);
    let size = (size.as_dvec2() * pixel_px).to_array().map(short);
    (min.midpoint(max), Shape { kind: ShapeKind::Image, image, size, ..Shape::default() })
}

/// Embeds the picture as a PNG, halving its size until it fits in a preset.
pub fn embedded(mut picture: RgbaImage, property: &str, warnings: &mut Warnings) -> Sprite {
    let full_size = picture.dimensions();
    loop {
        let ((width, height), mut png) = (picture.dimensions(), Cursor::new(Vec::new()));
        if width.max(height) <= MOST_EMBEDDED_SIDE_PX {
            picture
                .write_to(&mut png, ImageFormat::Png)
                .expect("no side is 0, or too long for PNG");
            if png.get_ref().len() <= MOST_EMBEDDED_BYTES {
                if (width, height) != full_size {
                    warn_of_scaling([width, height], property, warnings);
                }
                return Sprite::Embedded(png.into_inner().into());
            }
        }
        picture = imageops::thumbnail(&picture, width.div_ceil(2), height.div_ceil(2));
    }
}

fn warn_of_scaling([width, height]: [u32; 2], property: &str, warnings: &mut Warnings) {
    let message = format!("is scaled down to {width} by {height} pixels, to fit in a preset");
    warnings.warn(property, message);
}
