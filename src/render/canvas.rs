//! The renderer that needs no GPU.
//!
//! The picture is cut into strips that fit the cache and that threads share. A strip is blended in
//! floats, one plane for each channel, and rounded to bytes once.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use fearless_simd::{Simd, dispatch};

use super::splat::{Batch, Splat, vertical_extent_px};
use super::strip::Strip;
use super::{Alpha, View};
use crate::sim::Quad;
use crate::sim::machine::Machine;
use crate::sprite::Atlas;

const STRIP_ROWS: usize = 32;

/// Draws quads into an RGBA buffer on the CPU. It keeps its memory from one picture to the next.
#[derive(Debug)]
pub struct Canvas {
    pub(crate) machine: Machine,
    pixels: Vec<[u8; 4]>,
    /// For each strip, the indices of the quads that may touch it.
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

    /// The most threads that a picture may use. It changes no output.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.machine.threads = threads;
    }

    /// Draws a picture, and returns its rows from the top, four bytes a pixel.
    pub fn draw(&mut self, quads: &[Quad], atlas: &Atlas, view: &View, alpha: Alpha) -> &[u8] {
        thread_local!(static ROOM: RefCell<(Strip, Batch)> = RefCell::new((Strip::default(), Batch::new())));
        let [width, height] = view.size_px.map(|side| side as usize);
        self.pixels.resize(width * height, [0; 4]);
        if self.pixels.is_empty() {
            return &[];
        }
        self.sort_into_bins(quads, view);

        let level = self.machine.level;
        let strips = self.pixels.chunks_mut(width * STRIP_ROWS).zip(&self.bins).enumerate();
        self.machine.share(self.bins.len(), strips, |(index, (pixels, bin))| {
            let job = Job { quads, bin, atlas, view, alpha, top: index * STRIP_ROWS };
            ROOM.with_borrow_mut(
                |(strip, batch)| dispatch!(level, simd => job.run(simd, strip, batch, pixels)),
            );
        });
        self.pixels.as_flattened()
    }

    fn sort_into_bins(&mut self, quads: &[Quad], view: &View) {
        let height = view.size_px[1] as usize;
        self.bins.resize_with(height.div_ceil(STRIP_ROWS), Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        for (index, quad) in (0..).zip(quads) {
            let Some([top, bottom]) = vertical_extent_px(quad, view) else { continue };
            let strips = top as usize / STRIP_ROWS..=(bottom as usize).min(height - 1) / STRIP_ROWS;
            self.bins[strips].iter_mut().for_each(|bin| bin.push(index));
        }
    }
}

/// One strip to draw.
struct Job<'a> {
    quads: &'a [Quad],
    bin: &'a [u32],
    atlas: &'a Atlas,
    view: &'a View,
    alpha: Alpha,
    top: usize,
}

impl Job<'_> {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, strip: &mut Strip, batch: &mut Batch, pixels: &mut [[u8; 4]]) {
        let width = self.view.size_px[0] as usize;
        strip.start(simd, self.top, [width, pixels.len() / width], self.view.clear_color());
        for &quad in self.bin {
            if let Some(splat) = Splat::new(&self.quads[quad as usize], self.atlas, self.view) {
                splat.blend(simd, self.atlas, strip, batch);
            }
        }
        strip.encode(simd, self.alpha, pixels);
    }
}
