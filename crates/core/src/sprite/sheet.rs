//! One sprite in the atlas: a grid of cells, with mip levels from full size down to one texel.
//!
//! Each level is a rectangle of its own, and each cell is shrunk separately. Hardware mipmaps of
//! the whole atlas were turned down: at small sizes they mix neighbours, whatever the padding.

use image::RgbaImage;

use crate::effect::Filter;

/// The levels of the largest image allowed: its full size, and each halving down to one texel.
pub const MOST_LEVELS: usize = 14;
const ALWAYS_KEPT_TEXELS: u64 = 128 * 128;

/// What a shader knows of one sheet.
pub type TableRow = [[f32; 4]; 2 + MOST_LEVELS];

/// One mip level of a sheet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Level {
    /// Its top left corner in the atlas.
    pub origin: [u32; 2],
    /// The width and height of one cell, in texels.
    pub cell_size: [u32; 2],
}

/// Where the levels of one sprite lie in the atlas.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Columns and rows.
    pub grid: [u32; 2],
    /// How many cells one run of its flipbook has.
    pub frames: u32,
    /// How it is sampled when it is enlarged.
    pub filter: Filter,
    /// For a nine-slice picture, the most that its whole height can be for each pixel of a quad's shorter
    /// side, past which its borders shrink. For any other, it is 0.
    pub slice_gain: f32,
    /// From the largest to the smallest.
    pub levels: Vec<Level>,
}

impl Sheet {
    /// The levels for cells of this size. Their origins are set later, by packing.
    pub fn new(largest: [u32; 2], grid: [u32; 2], frames: u32, filter: Filter) -> Self {
        let halve = |size: &[u32; 2]| (*size != [1, 1]).then(|| size.map(|side| side.div_ceil(2)));
        let sizes = std::iter::successors(Some(largest), halve);
        let levels = sizes.map(|cell_size| Level { origin: [0; 2], cell_size }).collect();
        Self { grid, frames, filter, slice_gain: 0.0, levels }
    }

    /// The room that a level takes in the atlas.
    pub fn size_of(&self, level: &Level) -> [u32; 2] {
        [0, 1].map(|axis| level.cell_size[axis] * self.grid[axis])
    }

    /// How many texels that is.
    pub fn texels_of(&self, level: &Level) -> u64 {
        self.size_of(level).map(u64::from).iter().product()
    }

    /// The index of the level for a quad that covers `size_px` on screen.
    // Its twins are in `shaders/` and in `render/mesh/plain.rs`.
    #[inline]
    pub fn level_for(&self, size_px: [f32; 2]) -> usize {
        let [x, y] = [0, 1].map(|axis| self.levels[0].cell_size[axis] as f32 / size_px[axis]);
        // For a stretched quad, compromise between blur along one axis and shimmer along the other.
        let texels_per_px = x.min(y).max(x.max(y) / 2.0);
        let halvings = ((texels_per_px * 1.25).max(1.0).to_bits() >> 23) as usize - 127;
        halvings.min(self.levels.len() - 1)
    }

    /// Drops the levels that no quad of up to `size_px` shows, but for those that take next to no room.
    pub fn trim(&mut self, size_px: [f32; 2]) {
        let is_large = |level: &&Level| self.texels_of(level) > ALWAYS_KEPT_TEXELS;
        let unused = self.levels[..self.level_for(size_px)].iter().filter(is_large).count();
        self.levels.drain(..unused);
    }

    /// The level and the place of `cell`, for a quad that covers `size_px` on screen.
    #[inline]
    pub fn cell_for(&self, cell: usize, size_px: [f32; 2]) -> Level {
        // The borders of a nine-slice picture decide its level, since its middle is stretched anyway.
        let [width, height] = self.levels[0].cell_size.map(|it| it as f32);
        let size_px = match self.slice_gain * size_px[0].min(size_px[1]) {
            whole_px if self.slice_gain > 0.0 => [whole_px * width / height, whole_px],
            _ => size_px,
        };
        let Level { origin, cell_size } = self.levels[self.level_for(size_px)];
        let [columns, rows] = self.grid;
        let place = [cell as u32 % columns, cell as u32 / columns % rows];
        Level { origin: [0, 1].map(|axis| origin[axis] + place[axis] * cell_size[axis]), cell_size }
    }

    /// Its row of [`Atlas::sprite_table`](crate::Atlas::sprite_table), in a picture of `atlas_px`.
    pub fn table_row(&self, atlas_px: [u32; 2]) -> TableRow {
        let ([columns, rows], [x, y]) = (self.grid, atlas_px.map(|side| (side as f32).recip()));
        let mut row = TableRow::default();
        row[0] = [columns, rows, self.levels.len() as u32, self.frames].map(|it| it as f32);
        row[1] = [x, y, f32::from(self.filter == Filter::Nearest), self.slice_gain];
        for (texel, Level { origin, cell_size }) in row[2..].iter_mut().zip(&self.levels) {
            *texel = [origin[0], origin[1], cell_size[0], cell_size[1]].map(|it| it as f32);
        }
        row
    }

    /// The cell that `cell` crossfades into. A flipbook's first frame follows its last.
    #[inline]
    pub fn cell_after(&self, cell: usize) -> usize {
        let frames = self.frames as usize;
        cell - cell % frames + (cell + 1) % frames
    }

    /// A premultiplied cell at the size of each level.
    pub fn shrunk(&self, cell: RgbaImage) -> Vec<RgbaImage> {
        let mut all = vec![cell];
        for _ in &self.levels[1..] {
            all.push(halved(&all[all.len() - 1]));
        }
        all
    }

    /// Puts what [`Self::shrunk`] has made into the places of the `nth` cell.
    pub fn paint(&self, nth: u32, shrunk: &[RgbaImage], atlas: &mut RgbaImage) {
        let (column, row) = (nth % self.grid[0], nth / self.grid[0]);
        let row_bytes = 4 * atlas.width() as usize;
        for (Level { origin: [left, top], cell_size: [width, height] }, cell) in
            self.levels.iter().zip(shrunk)
        {
            let (left, top) = ((left + column * width) as usize, (top + row * height) as usize);
            let rows = atlas.chunks_exact_mut(row_bytes).skip(top);
            for (row, texels) in rows.zip(cell.chunks_exact(4 * cell.width() as usize)) {
                row[4 * left..][..texels.len()].copy_from_slice(texels);
            }
        }
    }
}

/// Each texel is the mean of the one or two that it covers each way. `image`'s own resizing takes much
/// longer, which a game would feel whenever it shows a new text.
fn halved(image: &RgbaImage) -> RgbaImage {
    let covered = |side: u32| {
        let (side, half) = (side as usize, side.div_ceil(2) as usize);
        let start = move |nth: usize| (nth * side).div_ceil(half);
        (0..half).map(move |nth| [start(nth), start(nth + 1) - 1])
    };
    let (width, height) = image.dimensions();
    let (columns, mut half) =
        (Vec::from_iter(covered(width)), RgbaImage::new(width.div_ceil(2), height.div_ceil(2)));
    let row = |y: usize| &image.as_chunks().0[y * width as usize..][..width as usize];
    for (out, rows) in half.as_chunks_mut().0.chunks_exact_mut(columns.len()).zip(covered(height)) {
        halve_row(out, rows.map(row), &columns);
    }
    half
}

#[inline(never)]
fn halve_row(out: &mut [[u8; 4]], [top, bottom]: [&[[u8; 4]]; 2], columns: &[[usize; 2]]) {
    // Every other channel has 16 bits to add up in.
    const PAIR: u32 = 0x00ff_00ff;
    for (out, &[left, right]) in out.iter_mut().zip(columns) {
        let (mut even, mut odd) = (0x0002_0002, 0x0002_0002);
        for texel in [top[left], top[right], bottom[left], bottom[right]] {
            even += u32::from_le_bytes(texel) & PAIR;
            odd += u32::from_le_bytes(texel) >> 8 & PAIR;
        }
        *out = (even >> 2 & PAIR | (odd >> 2 & PAIR) << 8).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(100))]

        #[test]
        fn halving_gives_what_the_image_library_does(
            [width, height] in [1..12u32, 1..12u32], bytes in prop::collection::vec(any::<u8>(), 4 * 11 * 11),
        ) {
            let image = RgbaImage::from_raw(width, height, bytes).unwrap();
            let theirs = image::imageops::thumbnail(&image, width.div_ceil(2), height.div_ceil(2));
            prop_assert_eq!(halved(&image), theirs);
        }
    }
}
