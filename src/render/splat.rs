//! Blending one quad into one strip of the canvas. `shaders/particles.wgsl` is its twin.

use std::ops::Range;

use fearless_simd::{f32x8, i32x8, prelude::*, u32x8};
use glam::Vec2;

use super::{Alpha, View};
use crate::sim::Quad;
use crate::sprite::{Atlas, Level};

/// Pixels in a vector. Particles are small, and a wider one would mostly cover nothing.
const LANES: usize = 8;
/// How far a quad's soft edge reaches past its outline.
const FRINGE_PX: f32 = 0.5;

/// Some rows of the picture, premultiplied.
#[derive(Default)]
pub struct Strip {
    top: usize,
    size: [usize; 2],
    /// Row after row, each in blocks of a vector of red, then of green, blue and alpha.
    blocks: Vec<[[f32; LANES]; 4]>,
}

impl Strip {
    pub fn start(&mut self, top: usize, size: [usize; 2], color: [f64; 4]) {
        (self.top, self.size) = (top, size);
        self.blocks.clear();
        self.blocks.resize(self.blocks_per_row() * size[1], color.map(|it| [it as f32; LANES]));
    }

    fn blocks_per_row(&self) -> usize {
        self.size[0].div_ceil(LANES)
    }

    #[inline(always)]
    pub fn encode(&self, alpha: Alpha, pixels: &mut [[u8; 4]]) {
        let rows = self.blocks.chunks(self.blocks_per_row()).zip(pixels.chunks_mut(self.size[0]));
        for (blocks, pixels) in rows {
            for ([r, g, b, a], pixels) in blocks.iter().zip(pixels.chunks_mut(LANES)) {
                let mut words = [0; LANES];
                for (i, word) in words.iter_mut().enumerate() {
                    *word = u32::from_ne_bytes(alpha.encode([r[i], g[i], b[i], a[i]]));
                }
                let encoded: [[u8; 4]; LANES] = bytemuck::cast(words);
                match pixels.first_chunk_mut() {
                    Some(whole) => *whole = encoded,
                    None => pixels.copy_from_slice(&encoded[..pixels.len()]),
                }
            }
        }
    }
}

/// The rows that a quad can touch at any angle, if it can be seen at all.
pub fn vertical_extent_px(quad: &Quad, view: &View) -> Option<[f32; 2]> {
    let center = Vec2::from(quad.center()) * view.scale + Vec2::from(view.center_px);
    let half_size = Vec2::from(quad.size()) * (view.scale / 2.0);
    let reach = (half_size + FRINGE_PX).length();
    let (min, max) = (center - reach, center + reach);
    let is_in_view =
        max.cmpgt(Vec2::ZERO).all() && min.cmplt(view.size_px.map(|it| it as f32).into()).all();
    (is_in_view && half_size.min_element() > 0.0 && quad.color()[3] > 0.0).then_some([min.y, max.y])
}

/// A quad in the picture's pixels.
pub struct Splat {
    center: Vec2,
    half_size: Vec2,
    /// The unit vector along its width.
    axis: Vec2,
    /// What a texel's channels, from 0 to 1, are multiplied by.
    tint: [f32; 4],
    cell: Level,
}

impl Splat {
    /// `None` if the atlas has no sprite for it.
    #[inline(always)]
    pub fn new(quad: &Quad, atlas: &Atlas, view: &View) -> Option<Self> {
        let size = Vec2::from(quad.size()) * view.scale;
        let [red, green, blue, opacity] = quad.color();
        Some(Self {
            center: Vec2::from(quad.center()) * view.scale + Vec2::from(view.center_px),
            half_size: size / 2.0,
            axis: Vec2::from_angle((quad.angle_degrees() % 360.0).to_radians()),
            tint: [red, green, blue, 1.0 - quad.additive()].map(|it| it * opacity),
            cell: atlas.sheets().get(quad.emitter())?.cell_for(quad.cell(), size.into()),
        })
    }

    #[inline(always)]
    pub fn blend<S: Simd>(&self, simd: S, atlas: &Atlas, strip: &mut Strip) {
        let Self { center, half_size, axis, tint, cell } = *self;
        let reach = half_size + FRINGE_PX;
        let most_coverage = (half_size * 2.0).min(Vec2::ONE);
        let cell_size = Vec2::from(cell.cell_size.map(|side| side as f32));
        let (texels_per_px, last_texel) = (cell_size / (half_size * 2.0), cell_size - 1.0);
        let sampler = Sampler::new(atlas, cell.origin);
        let tint = tint.map(|it| it / Sampler::FULL);
        let lane_centers = f32x8::from_fn(simd, |lane| lane as f32 + 0.5 - center.x);

        let outline = Outline::new(axis, reach);
        let blocks_per_row = strip.blocks_per_row();
        let rows = pixel_range(center.y - strip.top as f32, outline.extent.y, strip.size[1]);
        for row in rows {
            let down = (strip.top + row) as f32 + 0.5 - center.y;
            let [middle, half_width] = outline.span(down);
            let columns = pixel_range(center.x + middle, half_width, strip.size[0]);
            for block in columns.start / LANES..columns.end.div_ceil(LANES) {
                let right = lane_centers + (block * LANES) as f32;
                let x = right * axis.x + down * axis.y;
                let y = down * axis.x - right * axis.y;
                let coverage = clamp(reach.x - x.abs(), most_coverage.x)
                    * clamp(reach.y - y.abs(), most_coverage.y);
                let texel = sampler.at(
                    clamp(x * texels_per_px.x + last_texel.x / 2.0, last_texel.x),
                    clamp(y * texels_per_px.y + last_texel.y / 2.0, last_texel.y),
                );
                let kept = 1.0 - texel[3] * coverage * tint[3];
                let planes = &mut strip.blocks[row * blocks_per_row + block];
                for channel in 0..4 {
                    let behind = f32x8::load_array_ref(simd, &planes[channel]);
                    let blended = texel[channel] * coverage * tint[channel] + behind * kept;
                    clamp(blended, 1.0).store_array(&mut planes[channel]);
                }
            }
        }
    }
}

/// A turned rectangle around zero, as the overlap of two bands.
struct Outline {
    extent: Vec2,
    /// For each band: how far its middle moves right for a pixel down, and its half-width.
    bands: [[f32; 2]; 2],
}

impl Outline {
    #[inline(always)]
    fn new(axis: Vec2, half_size: Vec2) -> Self {
        let extent = axis.abs() * half_size.x + axis.perp().abs() * half_size.y;
        // A band that is nearly level limits no row.
        let band = |normal: Vec2, half_width: f32| match normal.x.abs() {
            ..1e-3 => [0.0, extent.x],
            steepness => [-normal.y / normal.x, half_width / steepness],
        };
        Self { extent, bands: [band(axis, half_size.x), band(axis.perp(), half_size.y)] }
    }

    /// The middle and the half-width of the row at `down`.
    #[inline(always)]
    fn span(&self, down: f32) -> [f32; 2] {
        let [a, b] = self.bands.map(|[slant, half]| [down * slant - half, down * slant + half]);
        let (left, right) = (a[0].max(b[0]), a[1].min(b[1]));
        [(left + right) / 2.0, (right - left) / 2.0]
    }
}

/// The pixels, of `count`, whose centres are within `reach` of `middle`.
#[inline(always)]
fn pixel_range(middle: f32, reach: f32, count: usize) -> Range<usize> {
    let pixel = |at: f32| ((at + 0.5) as i32).clamp(0, count as i32) as usize;
    pixel(middle - reach)..pixel(middle + reach)
}

/// Between 0 and `most`. It compares bits, so that not even NaN gets past.
#[inline(always)]
fn clamp<S: Simd>(x: f32x8<S>, most: f32) -> f32x8<S> {
    x.bitcast::<i32x8<S>>().max(0).min(most.to_bits() as i32).bitcast()
}

/// Reads one cell of the atlas, with bilinear filtering.
struct Sampler<'a> {
    /// From the cell's first texel on.
    texels: &'a [[u8; 4]],
    row_length: usize,
}

impl<'a> Sampler<'a> {
    /// A channel at full strength, as [`Self::at`] gives it.
    const FULL: f32 = 255.0 * 256.0;

    #[inline(always)]
    fn new(atlas: &'a Atlas, [x, y]: [u32; 2]) -> Self {
        let row_length = atlas.picture.width() as usize;
        let (texels, _) = atlas.picture.as_raw().as_chunks();
        Self { texels: &texels[y as usize * row_length + x as usize..], row_length }
    }

    /// `x` and `y` are 0 at the centre of the cell's first texel.
    #[inline(always)]
    fn at<S: Simd>(&self, x: f32x8<S>, y: f32x8<S>) -> [f32x8<S>; 4] {
        let fixed_x = (x * 256.0 + 0.5).to_int::<i32x8<S>>().cast_unsigned();
        let row = y.to_int::<i32x8<S>>();
        let indices = row.cast_unsigned() * self.row_length as u32 + (fixed_x >> 8);
        let (rightward, downward) = (fixed_x & 0xFF, y - row.to_float::<f32x8<S>>());
        let upper = blend_pairs(self.texels, indices, rightward);
        let lower = blend_pairs(&self.texels[self.row_length..], indices, rightward);
        let mut channels = upper;
        for (channel, lower) in channels.iter_mut().zip(lower) {
            *channel += (lower - *channel) * downward;
        }
        channels
    }
}

/// Blends each texel with the one to its right, by 256ths, two channels to a multiplication.
#[inline(always)]
fn blend_pairs<S: Simd>(texels: &[[u8; 4]], indices: u32x8<S>, share: u32x8<S>) -> [f32x8<S>; 4] {
    const EVEN_BYTES: u32 = 0x00FF_00FF;
    let simd = indices.simd;
    let mut pairs = [[[0; 4]; 2]; LANES];
    for (pair, &index) in pairs.iter_mut().zip(indices.as_array()) {
        pair.copy_from_slice(&texels[index as usize..index as usize + 2]);
    }
    let [first, second]: [[u32; LANES]; 2] = bytemuck::cast(pairs);
    let (left, right) =
        u32x8::load_array(simd, first).deinterleave(u32x8::load_array(simd, second));
    let red_blue = (left & EVEN_BYTES) * (256 - share) + (right & EVEN_BYTES) * share;
    let green_alpha =
        ((left >> 8) & EVEN_BYTES) * (256 - share) + ((right >> 8) & EVEN_BYTES) * share;
    [
        (red_blue & 0xFFFF).cast_signed().to_float(),
        (green_alpha & 0xFFFF).cast_signed().to_float(),
        (red_blue >> 16).cast_signed().to_float(),
        (green_alpha >> 16).cast_signed().to_float(),
    ]
}
