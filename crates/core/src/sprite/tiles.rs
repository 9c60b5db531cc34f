//! Cuts a picture into the cells of its `tiles`.

use image::imageops::{self, FilterType};
use image::{GenericImageView, RgbaImage};

use crate::effect::Filter;

/// Pixel art is enlarged to this, so that it stays hard in a host that filters linearly.
const PIXEL_ART_SIDE_PX: u32 = 128;

/// The whole number by which a picture of this size is enlarged.
pub fn zoom(size_px: [u32; 2], filter: Filter) -> u32 {
    let zoom = (PIXEL_ART_SIDE_PX / size_px[0].max(size_px[1])).max(1);
    if filter == Filter::Nearest { 1 << zoom.ilog2() } else { 1 }
}

/// A picture that has been brought to a size which its tiles divide evenly.
pub struct Tiles {
    whole: RgbaImage,
    columns: u32,
    tile_px: [u32; 2],
}

impl Tiles {
    pub fn new(picture: RgbaImage, grid: [u32; 2], tile_px: [u32; 2], filter: Filter) -> Self {
        let whole = resized(picture, [0, 1].map(|axis| tile_px[axis] * grid[axis]), filter);
        Self { whole, columns: grid[0], tile_px }
    }

    /// They count across, and then down.
    pub fn tile(&self, nth: u32) -> RgbaImage {
        let [width, height] = self.tile_px;
        self.whole
            .view(nth % self.columns * width, nth / self.columns * height, width, height)
            .to_image()
    }
}

pub fn resized(image: RgbaImage, [width, height]: [u32; 2], filter: Filter) -> RgbaImage {
    if image.dimensions() == (width, height) {
        image
    } else if image.width() >= 2 * width && image.height() >= 2 * height {
        // This is quick, but would leave edges jagged at a smaller ratio.
        imageops::thumbnail(&image, width, height)
    } else if filter == Filter::Nearest && image.width() <= width {
        imageops::resize(&image, width, height, FilterType::Nearest)
    } else {
        imageops::resize(&image, width, height, FilterType::Triangle)
    }
}
