//! An image that an imported effect uses.

use glam::UVec2;
use image::{RgbaImage, imageops};

/// An image that has been found.
pub struct Picture {
    pub pixels: RgbaImage,
    /// Its path from the effect's folder, if a preset can use that file as it is.
    pub file: Option<String>,
    /// How many of its pixels make one of the effect's.
    pub density: f64,
}

impl Picture {
    pub fn of_pixels(pixels: RgbaImage) -> Self {
        Self { pixels, file: None, density: 1.0 }
    }

    /// A copy of the pixels from `corner` on, which have to lie within it.
    pub fn part(&self, corner: UVec2, size_px: UVec2) -> Self {
        let pixels = imageops::crop_imm(&self.pixels, corner.x, corner.y, size_px.x, size_px.y);
        Self { density: self.density, ..Self::of_pixels(pixels.to_image()) }
    }

    /// Whether it was painted on black, or on some other background.
    pub fn is_opaque(&self) -> bool {
        self.pixels.pixels().all(|texel| texel[3] == u8::MAX)
    }
}
