//! The sprites of all exported effects, on as few pictures of 1024 by 1024 as will hold them.

use glam::Vec2;
use image::{GenericImageView, Rgba, RgbaImage, imageops};
use serde_json::{Value, json};
use spritz_core::effect::sheet_layout::SheetLayout;
use spritz_core::effect::{Effect, Emitter, Mirror, Track};
use spritz_core::sprite::bleed::bleed;
use spritz_core::sprite::drawn_size::largest_drawn_px;
use spritz_core::{Alpha, Atlas};
use spritz_import::roblox::vocabulary::TEXTURE_SIDE_PX;

use super::detail::{self, Detail};
use super::light::light_share;
use super::packing::Room;

/// Each cell's edge is repeated this far around it, so that filtering reaches no neighbour, even on a
/// page that a phone has scaled down to a quarter.
pub const PADDING_PX: u32 = 4;

/// Collects the sprites. One that several emitters use is stored once.
#[derive(Default)]
pub struct AtlasBuilder {
    sheets: Vec<Sheet>,
}

struct Sheet {
    /// Premultiplied, and all of one size.
    cells: Vec<RgbaImage>,
    /// The longest side that a particle shows it at. A frame of a bake has none, and is never shrunk.
    drawn_px: Option<f64>,
}

/// An emitter's sheets, by their indices in the builder.
#[derive(Clone, Copy)]
pub struct SpriteSheets {
    own: usize,
    mirrored: Option<usize>,
    trail: Option<usize>,
    /// Whether it looks the same at every angle.
    pub is_round: bool,
}

/// Where a sheet lies.
#[derive(Clone, Copy, Default)]
struct Place {
    page: usize,
    corner: [u32; 2],
    cell_px: [u32; 2],
    columns: u32,
    /// The share that it has of the pixels that it is drawn at, or else of those that it could have.
    sharpness: f64,
}

/// The finished atlas.
pub struct Pages {
    /// With straight alpha, as Roblox expects.
    pub pictures: Vec<RgbaImage>,
    places: Vec<Place>,
}

impl AtlasBuilder {
    /// Adds the sprite of the emitter at `index` of the effect that `atlas` belongs to.
    pub fn add(&mut self, effect: &Effect, atlas: &Atlas, index: usize) -> SpriteSheets {
        let emitter = &effect.emitters[index];
        let (sheet, layout) = (&atlas.sheets()[index], SheetLayout::new(emitter, atlas.measures()));
        let cell = |nth: u64| {
            let level = sheet.cell_for(nth as usize, [f32::MAX; 2]);
            let ([left, top], [width, height]) = (level.origin, level.cell_size);
            let mut cell = atlas.picture.view(left, top, width, height).to_image();
            cell.pixels_mut().for_each(|texel| clear_darkness(texel, light_share(emitter)));
            cell
        };
        let cells: Vec<_> = (0..layout.cell_count()).map(cell).collect();
        let drawn_px = match emitter.kind.is_single() || emitter.slice.is_some() {
            true => {
                Vec2::from(largest_drawn_px(effect, emitter, atlas.measures())).max_element().into()
            }
            false => longest_side_px(emitter, &layout) / f64::from(emitter.tile_grid()[1]),
        };
        let is_cut = emitter.slice.is_some() || effect.has_track(emitter, Track::Fill);
        let has_column = emitter.strip().is_some_and(|it| !it.is_along());
        let is_only_column = has_column && !emitter.draws_own_quad();
        let mut add_variant = |vary: fn(&RgbaImage) -> RgbaImage| {
            self.add_sheet(cells.iter().map(vary).collect(), drawn_px)
        };
        SpriteSheets {
            own: add_variant(if is_only_column { middle_column } else { RgbaImage::clone }),
            mirrored: (emitter.mirror != Mirror::None)
                .then(|| add_variant(imageops::flip_horizontal)),
            trail: has_column.then(|| add_variant(middle_column)),
            is_round: !is_cut && !emitter.is_laid_out() && cells.iter().all(is_round),
        }
    }

    fn add_sheet(&mut self, cells: Vec<RgbaImage>, drawn_px: f64) -> usize {
        let same = self.sheets.iter().position(|it| it.drawn_px.is_some() && it.cells == cells);
        let index = same.unwrap_or_else(|| {
            self.sheets.push(Sheet { cells, drawn_px: Some(drawn_px) });
            self.sheets.len() - 1
        });
        self.sheets[index].drawn_px = self.sheets[index].drawn_px.map(|it| it.max(drawn_px));
        index
    }

    /// Adds a premultiplied picture of a bake, and returns the index of its sheet.
    pub fn add_frame(&mut self, picture: &RgbaImage) -> usize {
        self.sheets.push(Sheet { cells: vec![picture.clone()], drawn_px: None });
        self.sheets.len() - 1
    }

    pub fn build(&self) -> Pages {
        let places = self.place();
        let count = places.iter().map(|it| it.page + 1).max().unwrap_or(1);
        let mut pictures = vec![RgbaImage::new(TEXTURE_SIDE_PX, TEXTURE_SIDE_PX); count];
        for (sheet, place) in self.sheets.iter().zip(&places) {
            (0..)
                .zip(&sheet.cells)
                .for_each(|(nth, cell)| paint(cell, nth, place, &mut pictures[place.page]));
        }
        for picture in &mut pictures {
            picture.pixels_mut().for_each(|texel| texel.0 = Alpha::Straight.encode_bytes(texel.0));
            bleed(picture);
        }
        Pages { pictures, places }
    }

    fn place(&self) -> Vec<Place> {
        let (sprites, frames): (Vec<_>, Vec<_>) =
            (0..self.sheets.len()).partition(|&it| self.sheets[it].drawn_px.is_some());
        let size_px = |index: usize, place: Place| place.size_px(self.sheets[index].cells.len());
        let details = detail::choose(sprites.len(), |nth, detail| {
            size_px(sprites[nth], self.sheets[sprites[nth]].shape(detail))
        });
        let mut places: Vec<_> = self.sheets.iter().map(|it| it.shape(Detail::BEST)).collect();
        for (&index, detail) in sprites.iter().zip(details) {
            let (sheet, side_px) =
                (&self.sheets[index], |it: Place| it.cell_px[0].max(it.cell_px[1]));
            let wanted_px = f64::from(side_px(places[index])).min(sheet.drawn_px.unwrap_or(1.0));
            let place = sheet.shape(detail);
            places[index] = Place { sharpness: f64::from(side_px(place)) / wanted_px, ..place };
        }
        // Bakes come last, and fill the room that the sprites have left.
        let mut room = Room::default();
        for indices in [sprites, frames] {
            let sizes_px: Vec<_> = indices.iter().map(|&it| size_px(it, places[it])).collect();
            for (index, (page, corner)) in indices.into_iter().zip(room.take_all(&sizes_px)) {
                places[index] = Place { page, corner, ..places[index] };
            }
        }
        places
    }
}

impl Sheet {
    /// The size and the grid of its cells, which together fit on a page.
    fn shape(&self, detail: Detail) -> Place {
        /// Below this, a sprite loses its shape.
        const LEAST_SIDE_PX: f64 = 16.0;
        let (size, count) = (<[u32; 2]>::from(self.cells[0].dimensions()), self.cells.len() as u32);
        let Some(drawn_px) = self.drawn_px else {
            return Place { cell_px: size, columns: 1, ..Place::default() };
        };
        let columns = f64::from(count).sqrt().ceil() as u32;
        let room_px =
            (f64::from(TEXTURE_SIDE_PX) * detail.sheet_share / f64::from(columns)).floor();
        let room_px = (room_px - f64::from(2 * PADDING_PX)).max(1.0);
        let scale = ((drawn_px * detail.texels_per_px)
            .min(detail.most_side_px)
            .max(LEAST_SIDE_PX)
            .min(room_px)
            / f64::from(size[0].max(size[1])))
        .min(1.0);
        Place {
            cell_px: size.map(|side| (f64::from(side) * scale).round().max(1.0) as u32),
            columns,
            ..Place::default()
        }
    }
}

impl Place {
    fn pitch_px(&self) -> [u32; 2] {
        self.cell_px.map(|side| side + 2 * PADDING_PX)
    }

    fn size_px(&self, cells: usize) -> [u32; 2] {
        [
            self.pitch_px()[0] * self.columns,
            self.pitch_px()[1] * (cells as u32).div_ceil(self.columns),
        ]
    }
}

impl Pages {
    /// The runtime's `Sprite`.
    pub fn sprite(&self, sheets: SpriteSheets) -> Value {
        json!({
            "sheet": self.sheet(sheets.own),
            "mirrored": sheets.mirrored.map(|it| self.sheet(it)),
            "trail": sheets.trail.map(|it| self.sheet(it)),
            "isRound": sheets.is_round,
        })
    }

    /// The runtime's `Sheet`, for the one at `index`.
    pub fn sheet(&self, index: usize) -> Value {
        let place = self.places[index];
        let ([x, y], [width, height]) = (place.corner.map(|it| it + PADDING_PX), place.cell_px);
        let [pitch_x, pitch_y] = place.pitch_px();
        json!({
            "page": place.page + 1, "x": x, "y": y, "width": width, "height": height,
            "pitchX": pitch_x, "pitchY": pitch_y, "columns": place.columns,
        })
    }

    /// The share that a sprite has of the pixels that it is drawn at, if it has had to give way to others.
    pub fn sharpness(&self, sheets: SpriteSheets) -> f64 {
        self.places[sheets.own].sharpness.min(1.0)
    }
}

fn paint(cell: &RgbaImage, nth: u32, place: &Place, page: &mut RgbaImage) {
    let ([width, height], [pitch_x, pitch_y]) = (place.cell_px, place.pitch_px());
    let cell = imageops::resize(cell, width, height, imageops::FilterType::Triangle);
    let (left, top) = (
        place.corner[0] + nth % place.columns * pitch_x,
        place.corner[1] + nth / place.columns * pitch_y,
    );
    let inside = |px: u32, side: u32| px.saturating_sub(PADDING_PX).min(side - 1);
    for (x, y) in (0..pitch_y).flat_map(|y| (0..pitch_x).map(move |x| (x, y))) {
        page[(left + x, top + y)] = cell[(inside(x, width), inside(y, height))];
    }
}

/// The dark parts of a sprite add no light, so as a cover they have to be clear.
fn clear_darkness(Rgba([red, green, blue, alpha]): &mut Rgba<u8>, additive: f64) {
    let darkness = alpha.saturating_sub((*red).max(*green).max(*blue));
    *alpha -= (f64::from(darkness) * additive).round() as u8;
}

fn longest_side_px(emitter: &Emitter, layout: &SheetLayout) -> f64 {
    /// How long a strip is cannot be told from its keys.
    const STRIP_PX: f64 = 256.0;
    let squash =
        emitter.squash.keys.iter().map(|key| key.value.abs() + key.envelope).fold(0.0, f64::max);
    let stretch_px = emitter.speed.max.max(-emitter.speed.min) * emitter.speed_stretch;
    let curve = emitter.aspect_curve().map_or(1.0, |it| it.highest());
    let widths = layout.proportions.iter().map(|it| it.aspect * curve * it.glow_gains[0]);
    let gain = widths.fold(layout.height_gain(), f64::max);
    let side_px = emitter.size.highest().max(0.0) * (1.0 + squash) * gain + stretch_px;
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
