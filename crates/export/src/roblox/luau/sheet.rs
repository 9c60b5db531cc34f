//! The cells of one sprite, or one picture of a bake, and its place on a page.

use std::sync::{Arc, OnceLock};

use image::{RgbaImage, imageops};
use sha2::{Digest, Sha256};
use spritz_import::roblox::vocabulary::TEXTURE_SIDE_PX;

use super::detail::Detail;

/// Each cell's edge is repeated this far around it, so that filtering reaches no neighbour, even on a
/// page that a phone has scaled down to a quarter.
pub const PADDING_PX: u32 = 4;
/// A sprite keeps its place until it is drawn this many times as large as it was stored for.
const MOST_GROWTH: f64 = 1.5;

/// A clone shares its pictures.
#[derive(Clone)]
pub struct Sheet {
    /// Premultiplied, and all of one size.
    pub(super) cells: Arc<[RgbaImage]>,
    /// The cells as they were first painted, since a page is painted anew whenever a neighbour changes.
    stored: Arc<OnceLock<Vec<RgbaImage>>>,
    pub hash: String,
    /// The longest side that a particle shows it at. A frame of a bake has none, and is never shrunk.
    pub drawn_px: Option<f64>,
    /// Whether an emitter of the kind `sprite` shows it, and so it has to stay sharp.
    pub is_still: bool,
}

/// Where a sheet lies on its page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Place {
    /// The hash of its cells.
    pub sheet: String,
    /// Its top left corner, with the padding.
    pub corner: [u32; 2],
    /// The size at which each cell is stored.
    pub cell_px: [u32; 2],
    /// How many cells are in a row.
    pub columns: u32,
    /// The longest side that it was drawn at when it was placed, or 0 for a frame of a bake.
    pub drawn_px: u32,
}

/// What tells some pictures from any others, in 24 hexadecimal digits.
pub fn hash_of<'a>(pictures: impl IntoIterator<Item = &'a RgbaImage>) -> String {
    let add = |hash: Sha256, it: &RgbaImage| {
        hash.chain_update(it.width().to_le_bytes())
            .chain_update(it.height().to_le_bytes())
            .chain_update(it.as_raw())
    };
    hex::encode(&pictures.into_iter().fold(Sha256::new(), add).finalize()[..12])
}

impl Sheet {
    pub fn new(cells: Vec<RgbaImage>, drawn_px: Option<f64>) -> Self {
        Self {
            hash: hash_of(&cells),
            cells: cells.into(),
            stored: Arc::default(),
            drawn_px,
            is_still: false,
        }
    }

    /// The same cells, for another use.
    pub(super) fn drawn_at(&self, drawn_px: f64, is_still: bool) -> Self {
        Self { drawn_px: Some(drawn_px), is_still, ..self.clone() }
    }

    /// The size and the grid of its cells, which together fit on a page. It has no corner yet.
    pub fn shape(&self, detail: Detail) -> Place {
        /// Below this, a sprite loses its shape.
        const LEAST_SIDE_PX: f64 = 16.0;
        let (size, count) = (<[u32; 2]>::from(self.cells[0].dimensions()), self.cells.len() as u32);
        let whole =
            Place { sheet: self.hash.clone(), cell_px: size, columns: 1, ..Place::default() };
        let Some(drawn_px) = self.drawn_px else { return whole };
        let elongation = f64::from(size[0].max(size[1])) / f64::from(size[0].min(size[1]));
        let detail = if self.is_still { detail.for_a_still(elongation) } else { detail };
        let columns = f64::from(count).sqrt().ceil() as u32;
        let room_px =
            (f64::from(TEXTURE_SIDE_PX) * detail.sheet_share / f64::from(columns)).floor();
        let room_px = (room_px - f64::from(2 * PADDING_PX)).max(1.0);
        let side_px = (drawn_px * detail.texels_per_px)
            .min(detail.most_side_px)
            .max(LEAST_SIDE_PX)
            .min(room_px);
        let scale = (side_px / f64::from(size[0].max(size[1]))).min(1.0);
        let cell_px = size.map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
        Place { cell_px, columns, drawn_px: (drawn_px.ceil() as u32).max(1), ..whole }
    }

    /// The room that it takes in a place.
    pub fn size_px(&self, place: &Place) -> [u32; 2] {
        let rows = (self.cells.len() as u32).div_ceil(place.columns);
        [place.pitch_px()[0] * place.columns, place.pitch_px()[1] * rows]
    }

    /// Whether a place holds these cells, sharply enough.
    pub fn is_at(&self, place: &Place) -> bool {
        let is_sharp = match self.drawn_px {
            Some(px) => {
                place.drawn_px > 0
                    && px.min(u32::MAX.into()) <= MOST_GROWTH * f64::from(place.drawn_px)
            }
            None => place.drawn_px == 0,
        };
        let fits = |axis: usize| place.corner[axis] + self.size_px(place)[axis] <= TEXTURE_SIDE_PX;
        place.sheet == self.hash && is_sharp && fits(0) && fits(1)
    }

    /// The share that it has in a place of the pixels that it is drawn at, or else of those that it could have.
    pub fn sharpness(&self, place: &Place) -> f64 {
        let side_px = |it: &Place| f64::from(it.cell_px[0].max(it.cell_px[1]));
        let best_px = side_px(&self.shape(Detail::BEST));
        (side_px(place) / best_px.min(self.drawn_px.unwrap_or(best_px))).min(1.0)
    }

    pub fn paint(&self, place: &Place, page: &mut RgbaImage) {
        let ([width, height], [pitch_x, pitch_y]) = (place.cell_px, place.pitch_px());
        let inside = |px: u32, side: u32| px.saturating_sub(PADDING_PX).min(side - 1);
        let resize = |cell| imageops::resize(cell, width, height, imageops::FilterType::Triangle);
        let resized = || Vec::from_iter(self.cells.iter().map(resize));
        let first = self.stored.get_or_init(resized);
        let stored = if first[0].dimensions() == (width, height) { first } else { &resized() };
        for (nth, cell) in (0..).zip(stored) {
            let left = place.corner[0] + nth % place.columns * pitch_x;
            let top = place.corner[1] + nth / place.columns * pitch_y;
            for (x, y) in (0..pitch_y).flat_map(|y| (0..pitch_x).map(move |x| (x, y))) {
                page[(left + x, top + y)] = cell[(inside(x, width), inside(y, height))];
            }
        }
    }
}

impl Place {
    /// From one cell's corner to the next.
    pub(super) fn pitch_px(&self) -> [u32; 2] {
        self.cell_px.map(|side| side + 2 * PADDING_PX)
    }
}
