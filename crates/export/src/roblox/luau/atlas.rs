//! The pictures that one effect needs in the atlas.

use std::collections::HashMap;

use glam::Vec2;
use image::{GenericImageView, Rgba, RgbaImage, imageops};
use spritz_core::Atlas;
use spritz_core::effect::sheet_layout::SheetLayout;
use spritz_core::effect::{Effect, Emitter, Kind, Mirror, Track};
use spritz_core::sprite::drawn_size::{highest_size_gain, largest_drawn_px};

use super::light::{clear_darkness, light_share};
use super::sheet::Sheet;

/// Collects them.
#[derive(Default)]
pub struct AtlasBuilder<'a> {
    pub sheets: Vec<Sheet>,
    pub cuts: Cuts,
    /// Those of the same effect before an edit.
    pub earlier: Option<&'a Cuts>,
}

/// The sprites that have been cut from an atlas. That is slow, and most edits of an effect change none.
pub type Cuts = HashMap<Source, Cut>;

/// All that decides the cells of an emitter's sprite.
#[derive(PartialEq, Eq, Hash)]
pub struct Source {
    atlas_id: u64,
    emitter: usize,
    cell_count: u64,
    light_share_bits: u64,
}

#[derive(Clone)]
pub struct Cut {
    sheet: Sheet,
    is_round: bool,
}

impl Source {
    fn cut(&self, atlas: &Atlas) -> Cut {
        let light_share = f64::from_bits(self.light_share_bits);
        let cell = |nth: u64| {
            let level = atlas.sheets()[self.emitter].cell_for(nth as usize, [f32::MAX; 2]);
            let ([left, top], [width, height]) = (level.origin, level.cell_size);
            let mut cell = atlas.picture.view(left, top, width, height).to_image();
            cell.pixels_mut().for_each(|texel| clear_darkness(texel, light_share));
            cell
        };
        let cells = Vec::from_iter((0..self.cell_count).map(cell));
        Cut { is_round: cells.iter().all(is_round), sheet: Sheet::new(cells, None) }
    }
}

/// An emitter's sheets, by their indices in the builder.
#[derive(Clone, Copy)]
pub struct SpriteSheets {
    pub own: usize,
    pub mirrored: Option<usize>,
    pub trail: Option<usize>,
    /// Whether it looks the same at every angle.
    pub is_round: bool,
}

impl AtlasBuilder<'_> {
    /// Adds the sprite of the emitter at `index` of the effect that `atlas` belongs to.
    pub fn add(&mut self, effect: &Effect, atlas: &Atlas, index: usize) -> SpriteSheets {
        let emitter = &effect.emitters[index];
        let layout = SheetLayout::new(emitter, atlas.measures());
        let source = Source {
            atlas_id: atlas.id(),
            emitter: index,
            cell_count: layout.cell_count(),
            light_share_bits: light_share(emitter).to_bits(),
        };
        let earlier = self.earlier.and_then(|it| it.get(&source)).cloned();
        let cut = earlier.unwrap_or_else(|| source.cut(atlas));
        let drawn_px = match emitter.kind.is_single() || emitter.slice.is_some() {
            true => {
                Vec2::from(largest_drawn_px(effect, emitter, atlas.measures())).max_element().into()
            }
            false => longest_side_px(effect, emitter, &layout) / f64::from(emitter.tile_grid()[1]),
        };
        let is_cut = emitter.slice.is_some() || effect.has_track(emitter, Track::Fill);
        let has_column = emitter.strip().is_some_and(|it| !it.is_along());
        let is_only_column = has_column && !emitter.draws_own_quad();
        let varied = |vary: fn(&RgbaImage) -> RgbaImage| {
            Sheet::new(cut.sheet.cells.iter().map(vary).collect(), Some(drawn_px))
        };
        let own = if is_only_column {
            varied(middle_column)
        } else {
            cut.sheet.drawn_at(drawn_px, emitter.kind == Kind::Sprite)
        };
        let sheets = SpriteSheets {
            own: self.add_sheet(own),
            mirrored: (emitter.mirror != Mirror::None)
                .then(|| self.add_sheet(varied(imageops::flip_horizontal))),
            trail: has_column.then(|| self.add_sheet(varied(middle_column))),
            is_round: !is_cut && !emitter.is_laid_out() && cut.is_round,
        };
        self.cuts.insert(source, cut);
        sheets
    }

    fn add_sheet(&mut self, sheet: Sheet) -> usize {
        let same = self.sheets.iter().position(|it| {
            it.hash == sheet.hash && (it.drawn_px, it.is_still) == (sheet.drawn_px, sheet.is_still)
        });
        same.unwrap_or_else(|| {
            self.sheets.push(sheet);
            self.sheets.len() - 1
        })
    }

    /// Adds a premultiplied picture of a bake, and returns the index of its sheet.
    pub fn add_frame(&mut self, picture: &RgbaImage) -> usize {
        self.add_sheet(Sheet::new(vec![picture.clone()], None))
    }
}

fn longest_side_px(effect: &Effect, emitter: &Emitter, layout: &SheetLayout) -> f64 {
    /// How long a strip is cannot be told from its keys.
    const STRIP_PX: f64 = 256.0;
    let squash =
        emitter.squash.keys.iter().map(|key| key.value.abs() + key.envelope).fold(0.0, f64::max);
    let stretch_px = emitter.speed.max.max(-emitter.speed.min) * emitter.speed_stretch;
    let curve = emitter.aspect_curve().map_or(1.0, |it| it.highest());
    let widths = layout.proportions.iter().map(|it| it.aspect * curve * it.glow_gains[0]);
    let gain = widths.fold(layout.height_gain(), f64::max);
    let size_px = emitter.size.highest().max(0.0) * highest_size_gain(effect, emitter);
    let side_px = size_px * (1.0 + squash) * gain + stretch_px;
    if emitter.strip().is_some_and(|it| it.is_along()) { side_px.max(STRIP_PX) } else { side_px }
}

fn middle_column(cell: &RgbaImage) -> RgbaImage {
    let (left, right) = ((cell.width() - 1) / 2, cell.width() / 2);
    RgbaImage::from_fn(1, cell.height(), |_, y| {
        Rgba([0, 1, 2, 3].map(|it| cell[(left, y)][it].midpoint(cell[(right, y)][it])))
    })
}

/// Whether turning it changes nothing that an eye could see. Only a sharp edge may differ a little.
fn is_round(cell: &RgbaImage) -> bool {
    const SAMPLES: u32 = 48;
    let alpha_and_colour = |point: Vec2| {
        imageops::sample_bilinear(cell, point.x + 0.5, point.y + 0.5).map_or([0; 4], |it| it.0)
    };
    let points = (0..SAMPLES * SAMPLES).map(|it| {
        (glam::vec2((it % SAMPLES) as f32, (it / SAMPLES) as f32) + 0.5) / SAMPLES as f32 - 0.5
    });
    // No symmetry of a star or a snowflake has this angle.
    let turn = Vec2::from_angle(0.65);
    let differences = points.flat_map(|point| {
        let (before, after) = (alpha_and_colour(point), alpha_and_colour(turn.rotate(point)));
        [0, 1, 2, 3].map(|it| u32::from(before[it].abs_diff(after[it])))
    });
    let (sum, most) = differences.fold((0, 0), |(sum, most), it| (sum + it, it.max(most)));
    cell.width() == cell.height() && sum < 4 * SAMPLES * SAMPLES && most < 48
}
