//! Finds the sprite and the flipbook that show a sheet's cells as an engine does.

use std::collections::HashMap;
use std::rc::Rc;

use glam::{DVec2, UVec2};
use spritz_core::effect::{Emitter, Flipbook, FlipbookMode, Range, Sprite};
use spritz_core::limits;

use super::rolls::middles;
use crate::art::{Picture, sprites};
use crate::keys::{between, middle_and_reach};
use crate::warnings::Warnings;

/// An order of cells that no flipbook has is spelled out in a sheet of this many frames.
const FRAMES: u32 = 64;
/// If it differs between particles, there are at most this many such sheets.
const SHEETS: u32 = 8;

/// How a particle goes through the cells of a sheet, which count across and then down.
pub struct Animation<'a> {
    pub grid: [u32; 2],
    /// For a share of the life and a particle's roll: where it is in the sheet, which runs from 0 to 1.
    pub place_at: &'a dyn Fn(f64, f64) -> f64,
    /// Whether a place outside the sheet wraps round. Otherwise it is the nearest cell.
    pub wraps: bool,
}

/// Sets the sprite of an emitter that has its lifetime, and returns the size of one cell in the effect's pixels.
pub fn convert(
    picture: Rc<Picture>,
    animation: Option<Animation>,
    property: &str,
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) -> DVec2 {
    let whole = sprites::at_own_size(picture);
    let size_px = UVec2::from(whole.0.pixels.dimensions());
    let animation = animation.filter(|it| {
        let grid = UVec2::from(it.grid);
        let fits = grid.cmple(size_px).all()
            && grid.as_u64vec2().element_product() <= limits::FLIPBOOK_CELLS;
        if !fits {
            warnings.warn(
                property,
                format_args!(
                    "cannot be cut into {} by {} cells, so it is shown whole",
                    grid.x, grid.y
                ),
            );
        }
        fits && grid != UVec2::ONE
    });
    let Some(animation) = animation else {
        emitter.sprite = sprites::list(std::slice::from_ref(&whole), property, warnings);
        return whole.1;
    };
    emitter.flipbook = animation.as_flipbook(emitter.lifetime);
    emitter.sprite = match emitter.flipbook {
        Some(_) => sprites::list(std::slice::from_ref(&whole), property, warnings),
        None => animation.spelled_out(&whole.0, property, emitter, warnings),
    };
    whole.1 / UVec2::from(animation.grid).as_dvec2()
}

impl Animation<'_> {
    fn cell_count(&self) -> u32 {
        self.grid[0] * self.grid[1]
    }

    /// The flipbook that plays the sheet as it is, if there is one.
    fn as_flipbook(&self, lifetime: Range) -> Option<Flipbook> {
        let (place, slack) = (self.place_at, 0.3 / f64::from(self.cell_count()));
        let laps = [0.0, 1.0].map(|roll| place(1.0, roll) - place(0.0, roll));
        let is_steady = [0.0, 1.0].into_iter().zip(laps).all(|(roll, laps)| {
            middles(16)
                .all(|share| (place(share, roll) - place(0.0, roll) - laps * share).abs() < slack)
        });
        let is_near = |found: [f64; 2], wanted: [f64; 2]| {
            (0..2).all(|it| (found[it] - wanted[it]).abs() < slack)
        };
        let starts = [place(0.0, 0.0), place(0.0, 1.0)];
        let random_start = (starts[1] - starts[0]).abs() > 1.0 - 1.5 / f64::from(self.cell_count());
        let flipbook = Flipbook { grid: self.grid, ..Flipbook::default() };
        if !is_steady || !random_start && !is_near(starts, [0.0; 2]) {
            None
        } else if is_near(laps, [0.0; 2]) {
            random_start.then_some(Flipbook { mode: FlipbookMode::Deck, ..flipbook })
        } else if is_near(laps, [1.0; 2]) && !random_start {
            Some(Flipbook { mode: FlipbookMode::Once, ..flipbook })
        } else {
            let life_secs = middle_and_reach(lifetime)[0].max(limits::SHORTEST_LIFETIME_SECS);
            let [slow, fast] = laps.map(|it| it * f64::from(self.cell_count()) / life_secs);
            let fps = between(slow, fast);
            (self.wraps && fps.min >= 0.0).then_some(Flipbook { fps, random_start, ..flipbook })
        }
    }

    fn cell_at(&self, share: f64, roll: f64) -> u32 {
        let place = (self.place_at)(share, roll);
        let place = if self.wraps { place.rem_euclid(1.0) } else { place };
        ((place * f64::from(self.cell_count()) + 1e-6) as u32).min(self.cell_count() - 1)
    }

    /// Pictures that have the cells in the order in which particles show them.
    fn spelled_out(
        &self,
        sheet: &Picture,
        property: &str,
        emitter: &mut Emitter,
        warnings: &mut Warnings,
    ) -> Sprite {
        let run = |roll| Vec::from_iter(middles(FRAMES).map(|share| self.cell_at(share, roll)));
        let is_still = middles(SHEETS).all(|roll| run(roll).array_windows().all(|[a, b]| a == b));
        let mut runs = Vec::from_iter(middles(if is_still { FRAMES } else { SHEETS }).map(run));
        runs.dedup();
        // The fewest frames that change cells at about the same moments.
        let frame_of = |nth: u32, count: u32| (2 * nth + 1) * FRAMES / (2 * count);
        let suits = |&count: &u32| {
            let frames = |run: &Vec<u32>| {
                Vec::from_iter((0..count).map(|it| run[frame_of(it, count) as usize]))
            };
            runs.iter().map(|it| (it, frames(it))).all(|(run, frames)| {
                middles(FRAMES)
                    .zip(run)
                    .all(|(share, &cell)| frames[(share * f64::from(count)) as usize] == cell)
            })
        };
        let count = (1..FRAMES).find(suits).unwrap_or(FRAMES);

        let (grid, mut cut) = (UVec2::from(self.grid), HashMap::new());
        let cell_px = UVec2::from(sheet.pixels.dimensions()) / grid;
        let mut cell = |cell: u32| {
            let corner = UVec2::new(cell % grid.x, cell / grid.x)
                * UVec2::from(sheet.pixels.dimensions())
                / grid;
            let crop = || sprites::at_own_size(Rc::new(sheet.part(corner, cell_px)));
            cut.entry(cell).or_insert_with(crop).clone()
        };
        let cells =
            runs.iter().flat_map(|run| (0..count).map(|it| run[frame_of(it, count) as usize]));
        let frames = Vec::from_iter(cells.map(&mut cell));
        if count == 1 {
            return sprites::list(&frames, property, warnings);
        }
        let flipbook = Flipbook { mode: FlipbookMode::Once, ..Flipbook::of_frames(count, 1.0) };
        sprites::sheets(&frames, emitter.flipbook.insert(flipbook), property, warnings)
    }
}
