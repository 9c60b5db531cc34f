//! One sheet that is painted as an effect plays.

use image::RgbaImage;

use super::pack::pack;
use super::sheet::Sheet;
use crate::effect::Filter;
use crate::limits;

/// A sheet, in a picture of its own.
pub struct Painted {
    pub sheet: Sheet,
    pub picture: RgbaImage,
}

impl Painted {
    /// Its cells are clear. All of them together must fit in an atlas.
    pub fn new(cell_px: [u32; 2], grid: [u32; 2], filter: Filter) -> Self {
        let mut sheet = Sheet::new(cell_px, grid, grid[0] * grid[1], filter);
        let [width, height] = pack(&mut [&mut sheet], 2 * limits::SIDE_PX).unwrap_or_default();
        Self { sheet, picture: RgbaImage::new(width, height) }
    }

    pub fn paint(&mut self, nth: u32, cell: RgbaImage) {
        self.sheet.paint(nth, &self.sheet.shrunk(cell), &mut self.picture);
    }
}
