//! What an emitter's sheet is made from, and how large its cells are.

use glam::{DVec2, UVec2};

use super::sheet::Sheet;
use super::{builtin, tiles};
use crate::effect::measures::Source;
use crate::effect::sheet_layout::SheetLayout;
use crate::effect::{
    Builtin, Dissolve, Emitter, Filter, Flipbook, Glow, Gradient, PictureMeasures,
};
use crate::limits;

/// The cells that recipes draw share about this many texels, so that a slider can redraw them.
const RECIPE_TEXELS: f64 = (1 << 21) as f64;
/// A great many cells get more than that, up to these texels for each and these for them all.
const CROWDED_TEXELS: [f64; 2] = [96.0 * 96.0, (1 << 24) as f64];

/// All that decides the texels of a sheet. Emitters with equal designs share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub pictures: Vec<Source>,
    /// The grid of the emitter's own flipbook, if it has one.
    grid: Option<[u32; 2]>,
    /// The columns and rows that its one frame is cut into.
    pub tiles: [u32; 2],
    /// As [`SheetLayout::counts`] gives them.
    pub counts: [u32; 4],
    pub is_black_clear: bool,
    pub filter: Filter,
    slice: Option<[f64; 4]>,
    /// How often it slides along each axis in a cycle, and its mask.
    pub scroll: Option<([f64; 2], Source)>,
    pub color_map: Option<Gradient>,
    /// With the aspect at which its noise is round.
    pub dissolve: Option<(Dissolve, f64)>,
    /// With each picture's gains.
    pub glow: Option<(Glow, Vec<[f64; 2]>)>,
}

impl Design {
    pub fn new(emitter: &Emitter, measures: &PictureMeasures) -> Self {
        let (layout, source) = (SheetLayout::new(emitter, measures), |it| Source::new(it, emitter));
        let slides = layout.scroll.map_or([0.0; 2], |it| it.slides);
        // The simulation reads the amount, so a change of it needs no new sheet.
        let amount = Dissolve::default().amount;
        let gains = layout.proportions.iter().map(|it| it.glow_gains);
        Self {
            pictures: emitter.sprite.pictures().iter().map(source).collect(),
            grid: emitter.flipbook.as_ref().map(|it| it.grid),
            tiles: emitter.tile_grid(),
            counts: layout.counts().map(|count| count as u32),
            is_black_clear: emitter.alpha_from_brightness,
            filter: emitter.filter,
            slice: emitter.slice,
            scroll: emitter.scroll.as_ref().map(|it| (slides, source(&it.mask))),
            color_map: emitter.color_map.clone(),
            dissolve: (emitter.dissolve.clone())
                .map(|it| (Dissolve { amount, ..it }, layout.proportions[0].aspect)),
            glow: emitter.glow.clone().map(|it| (it, gains.collect())),
        }
    }

    pub fn has_recipes(&self) -> bool {
        self.scroll.is_some()
            || self.color_map.is_some()
            || self.dissolve.is_some()
            || self.glow.is_some()
    }

    /// The columns and rows that a still picture is cut into.
    pub fn grid_of(&self, picture: &Source) -> [u32; 2] {
        let own = picture.sprite.builtin().and_then(|it| it.grid());
        self.grid.or(own).filter(|_| !picture.sprite.is_text()).unwrap_or([1, 1])
    }

    /// Its sheet, which is yet to be given a place.
    pub fn sheet(&self, measures: &PictureMeasures) -> Sheet {
        let (frames, count) = (self.counts[0], self.counts.iter().product());
        let grid = match self.grid {
            Some(grid) if count == frames => grid,
            _ => Flipbook::of_frames(count, 0.0).grid,
        };
        let sheet = Sheet::new(self.cell_size_px(measures, count), grid, frames, self.filter);
        let slice_gain = self.slice.map_or(0.0, |[left, top, right, bottom]| {
            let [width, height] = self.own_size_px(measures).map(f64::from);
            let narrower_px = (left + right).min(width).min(top + bottom).min(height);
            (height / narrower_px.max(0.001)) as f32
        });
        Sheet { slice_gain, ..sheet }
    }

    /// The size of one frame of its first picture, in that picture's own pixels.
    pub fn own_size_px(&self, measures: &PictureMeasures) -> [u32; 2] {
        match self.pictures[0].sprite.builtin() {
            Some(it) => [(f64::from(Builtin::HEIGHT_PX) * it.aspect()) as u32, Builtin::HEIGHT_PX],
            None => self.frame_size_px(&self.pictures[0], measures),
        }
    }

    fn cell_size_px(&self, measures: &PictureMeasures, count: u32) -> [u32; 2] {
        let size_of = |index: usize| {
            let gains = self.glow.as_ref().map_or([1.0; 2], |it| it.1[index]);
            let size = self.frame_size_px(&self.pictures[index], measures);
            let zoom = tiles::zoom(size, self.filter);
            let size = [0, 1].map(|axis| (size[axis] * zoom).div_ceil(self.tiles[axis]));
            UVec2::from(size).as_dvec2() * DVec2::from(gains)
        };
        let size = (0..self.pictures.len()).map(size_of).fold(DVec2::ONE, DVec2::max);
        if !self.has_recipes() {
            return size.as_uvec2().into();
        }
        let ([each, all], count) = (CROWDED_TEXELS, f64::from(count));
        let texels = (RECIPE_TEXELS / count.max(4.0)).max(each.min(all / count));
        let scale = (texels / size.element_product()).sqrt().min(1.0);
        let scale = scale.min(f64::from(limits::SIDE_PX) / size.max_element());
        (size * scale).round().as_uvec2().max(UVec2::ONE).into()
    }

    fn frame_size_px(&self, picture: &Source, measures: &PictureMeasures) -> [u32; 2] {
        let grid = self.grid_of(picture);
        let size = match (picture.sprite.builtin(), measures.of_source(picture)) {
            (Some(it), _) => builtin::sheet_size(it, grid),
            (None, Some(it)) if it.animation.is_some() => return it.size_px,
            (None, Some(it)) => it.size_px,
            (None, None) => builtin::placeholder().dimensions().into(),
        };
        [0, 1].map(|axis| (size[axis] / grid[axis]).max(1))
    }
}
