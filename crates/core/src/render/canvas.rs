//! The renderer that needs no GPU.
//!
//! The picture is cut into bands that fit the cache and that threads share. A band is blended in
//! floats, one plane for each channel, and rounded to bytes once.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use fearless_simd::{Simd, dispatch};

use super::band::Band;
use super::splat::{self, vertical_extent_px};
use super::tiles::TileBuffer;
use super::{Alpha, View};
use crate::sim::simd::Machine;
use crate::sim::{Drawable, Frame, Quad};
use crate::sprite::Atlas;

const BAND_ROWS: usize = 32;

/// Draws quads into an RGBA buffer on the CPU. It keeps its memory from one picture to the next.
#[derive(Debug)]
pub struct Canvas {
    pub(crate) machine: Machine,
    pixels: Vec<[u8; 4]>,
    /// For each band, the indices of the quads that may touch it.
    bins: Vec<Vec<u32>>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl Canvas {
    /// A canvas that has drawn nothing yet.
    pub fn new() -> Self {
        Self { machine: Machine::detect(), pixels: Vec::new(), bins: Vec::new() }
    }

    /// Sets the most threads that drawing may use. The output is the same for any number.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.machine.threads = threads;
    }

    /// Draws a picture, and returns its rows from the top, four bytes a pixel.
    pub fn draw(
        &mut self,
        frame: &(impl Drawable + ?Sized),
        atlas: &Atlas,
        view: &View,
        alpha: Alpha,
    ) -> &[u8] {
        let [width, height] = view.size_px.map(|side| side as usize);
        let mut pixels = std::mem::take(&mut self.pixels);
        pixels.resize(width * height, [0; 4]);
        if !pixels.is_empty() {
            let outputs = pixels.chunks_mut(width * BAND_ROWS).map(|it| Output::Bytes(alpha, it));
            self.blend(&frame.as_frame(), atlas, view, BAND_ROWS, outputs);
        }
        self.pixels = pixels;
        self.pixels.as_flattened()
    }

    /// Draws a picture with `fineness` by `fineness` samples a pixel, and adds its premultiplied
    /// colours, times `weight`, to `sums`. The samples are never all in memory.
    #[doc(hidden)]
    pub fn add(
        &mut self,
        frame: &Frame,
        atlas: &Atlas,
        view: &View,
        fineness: u32,
        weight: f32,
        sums: &mut [[f32; 4]],
    ) {
        let fine = View {
            size_px: view.size_px.map(|side| side * fineness),
            scale: view.scale * fineness as f32,
            center_px: view.center_px.map(|px| px * fineness as f32),
            ..*view
        };
        let (gain, fineness) = (weight / fineness.pow(2) as f32, fineness as usize);
        let rows = BAND_ROWS / fineness;
        let bands = sums.chunks_mut(view.size_px[0] as usize * rows);
        let outputs = bands.map(|sums| Output::Sums { fineness, gain, sums });
        self.blend(frame, atlas, &fine, rows * fineness, outputs);
    }

    fn blend<'a>(
        &mut self,
        frame: &Frame,
        atlas: &Atlas,
        view: &View,
        band_rows: usize,
        outputs: impl Iterator<Item = Output<'a>>,
    ) {
        thread_local!(static ROOM: RefCell<(Band, TileBuffer)> = RefCell::new((Band::default(), TileBuffer::new())));
        self.sort_into_bins(frame, view, band_rows);
        let atlas = frame.atlas(atlas);
        let (level, height) = (self.machine.level, view.size_px[1] as usize);
        let bands = outputs.zip(&self.bins).zip((0..).step_by(band_rows));
        self.machine.share(self.bins.len(), bands, |((output, bin), top)| {
            let job = Job { frame, bin, atlas, view, top, rows: band_rows.min(height - top) };
            ROOM.with_borrow_mut(
                |(band, batch)| dispatch!(level, simd => job.run(simd, band, batch, output)),
            );
        });
    }

    fn sort_into_bins(&mut self, quads: &[Quad], view: &View, band_rows: usize) {
        let height = view.size_px[1] as usize;
        self.bins.resize_with(height.div_ceil(band_rows), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for index in 0..quads.len() {
            let Some([top, bottom]) = vertical_extent_px(quads, index, view) else { continue };
            let bands = top as usize / band_rows..=(bottom as usize).min(height - 1) / band_rows;
            self.bins[bands].iter_mut().for_each(|bin| bin.push(index as u32));
        }
    }
}

/// Where a band's colours go.
enum Output<'a> {
    Bytes(Alpha, &'a mut [[u8; 4]]),
    Sums { fineness: usize, gain: f32, sums: &'a mut [[f32; 4]] },
}

/// One band to draw.
struct Job<'a> {
    frame: &'a Frame<'a>,
    bin: &'a [u32],
    atlas: &'a Atlas,
    view: &'a View,
    top: usize,
    rows: usize,
}

impl Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, band: &mut Band, batch: &mut TileBuffer, output: Output) {
        let width = self.view.size_px[0] as usize;
        band.start(simd, self.top, [width, self.rows], self.view.clear_color());
        for &index in self.bin {
            splat::blend(simd, (self.frame, index as usize), (self.atlas, self.view), band, batch);
        }
        match output {
            Output::Bytes(alpha, pixels) => band.encode(simd, alpha, pixels),
            Output::Sums { fineness, gain, sums } => band.add_to::<S>(fineness, gain, sums),
        }
    }
}
