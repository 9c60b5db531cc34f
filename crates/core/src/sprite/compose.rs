//! Paints the cells of a sheet: each frame of each picture, through each step of the recipes.

use std::sync::{Mutex, PoisonError};

use glam::{DVec2, Vec2};
use image::RgbaImage;

use super::alpha::make_black_clear;
use super::design::Design;
use super::picture::Picture;
use super::recipes::{ColorMap, Erosion, Texels, scrolled, with_glow};
use super::sheet::Sheet;
use super::tiles::{Tiles, resized};

/// Paints the cells of the design's picture at `index`. `mask` is that of its scroll.
pub fn paint(
    (design, sheet): (&Design, &Sheet),
    (index, picture): (usize, &Picture),
    mask: Option<&Picture>,
    atlas: &mut RgbaImage,
) {
    let [frames, scrolls, dissolves, _] = design.counts;
    let (grid, cell_px) = (design.grid_of(&design.pictures[index]), sheet.levels[0].cell_size);
    let gains = design.glow.as_ref().map_or([1.0; 2], |it| it.1[index]);
    // The margins on both sides are equal.
    let inner_px = [0, 1].map(|axis| {
        let margin_px = (f64::from(cell_px[axis]) * (1.0 - gains[axis].recip()) / 2.0).round();
        cell_px[axis] - 2 * (margin_px as u32).min((cell_px[axis] - 1) / 2)
    });
    let whole_frame = |nth: u32| {
        let mut frame = picture.frame([nth, frames], grid);
        if design.is_black_clear {
            make_black_clear(&mut frame);
        }
        frame
    };
    let tiles = (design.tiles != [1, 1])
        .then(|| Tiles::new(whole_frame(0), design.tiles, inner_px, design.filter));
    let frame = |nth: u32| match &tiles {
        Some(tiles) => tiles.tile(nth),
        None => resized(whole_frame(nth), inner_px, design.filter),
    };
    let first = index as u32 * frames * scrolls * dissolves;
    if !design.has_recipes() {
        return (0..frames)
            .for_each(|nth| sheet.paint(first + nth, &sheet.shrunk(frame(nth)), atlas));
    }

    let mask = mask.map(|it| resized(it.whole().clone(), inner_px, design.filter));
    let recipes = Recipes {
        design,
        cell_px,
        mask: mask.as_ref().map(Texels::of_image),
        color_map: design.color_map.as_ref().map(ColorMap::new),
        erosion: design.dissolve.as_ref().map(|(it, aspect)| Erosion::new(it, inner_px, *aspect)),
    };
    let atlas = Mutex::new(atlas);
    in_parallel(frames, |nth| {
        let frame = Texels::of_image(&frame(nth));
        in_parallel(scrolls * dissolves, |step| {
            let levels = sheet.shrunk(recipes.apply(&frame, [step % scrolls, step / scrolls]));
            let mut atlas = atlas.lock().unwrap_or_else(PoisonError::into_inner);
            sheet.paint(first + nth + frames * step, &levels, &mut atlas);
        });
    });
}

/// Does `work` for each number below `count`, on as many threads as there are.
fn in_parallel(count: u32, work: impl Fn(u32) + Send + Sync) {
    cfg_select! {
        target_family = "wasm" => (0..count).for_each(work),
        _ => {
            use rayon::prelude::*;
            (0..count).into_par_iter().for_each(work);
        }
    }
}

/// A design's recipes, made ready for one picture.
struct Recipes<'a> {
    design: &'a Design,
    cell_px: [u32; 2],
    mask: Option<Texels>,
    color_map: Option<ColorMap>,
    erosion: Option<Erosion<'a>>,
}

impl Recipes<'_> {
    /// A frame at one step of the scroll and one of the dissolve.
    fn apply(&self, frame: &Texels, [scroll, dissolve]: [u32; 2]) -> RgbaImage {
        let Design { counts: [_, scrolls, dissolves, _], glow, .. } = self.design;
        let mut cell = match self.design.scroll.as_ref().zip(self.mask.as_ref()) {
            Some(((slides, _), mask)) => {
                let shares: Vec2 = DVec2::from(*slides).as_vec2() * scroll as f32 / *scrolls as f32;
                scrolled(frame, shares, mask)
            }
            None => frame.clone(),
        };
        if let Some(color_map) = &self.color_map {
            color_map.apply(&mut cell);
        }
        if let Some(erosion) = &self.erosion {
            erosion.apply(&mut cell, dissolve as f32 / (dissolves - 1) as f32);
        }
        if let Some((glow, _)) = glow {
            cell = with_glow(&cell, glow, self.cell_px);
        }
        cell.to_image()
    }
}
