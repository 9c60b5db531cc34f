//! The pictures that an effect's quads show.

use std::collections::HashMap;

use image::{GenericImageView, Rgba, RgbaImage, imageops};
use spritz_core::effect::Filter;
use spritz_core::{Atlas, Effect, Quad};

use crate::roblox::luau::{clear_darkness, hash_of, light_share};

/// The part of its picture that a piece of a strip shows is rounded to this many steps.
const SPAN_STEPS: f32 = 32.0;

/// What a quad shows, before it is tinted.
pub struct Picture {
    /// Premultiplied.
    pub pixels: RgbaImage,
    pub filter: Filter,
    /// The first emitter that has shown it.
    pub emitter: usize,
}

impl Picture {
    /// If it is white from side to side, and clear only at its very top and bottom: the share of it that is white.
    pub fn solid_share(&self) -> Option<f32> {
        let is_white =
            |(_, y, texel): (u32, u32, &Rgba<u8>)| texel.0 == [self.pixels[(0, y)][3]; 4];
        let sum = self.pixels.pixels().map(|it| u64::from(it[3])).sum::<u64>();
        let share = sum as f32 / 255.0 / self.pixels.pixels().len() as f32;
        (share > 0.95 && self.pixels.enumerate_pixels().all(is_white)).then_some(share)
    }
}

/// A picture's atlas, emitter, sprite and cell, and the part of that which a piece of a strip shows.
type Place = (u64, usize, usize, usize, Option<[u32; 2]>);

/// The pictures that have been shown, each once.
#[derive(Default)]
pub struct Shelf {
    pub pictures: Vec<Picture>,
    by_place: HashMap<Place, usize>,
    by_hash: HashMap<String, usize>,
}

impl Shelf {
    pub fn index_of(
        &mut self,
        quad: &Quad,
        (effect, emitter): (&Effect, usize),
        atlas: &Atlas,
    ) -> usize {
        let sheet = &atlas.sheets()[quad.emitter()];
        let cell = if quad.cell_fade() < 0.5 { quad.cell() } else { sheet.cell_after(quad.cell()) };
        let span = quad.is_trail().then(|| quad.span().unwrap_or([0.5; 2]));
        let steps = span.map(|it| it.map(|share| (share * SPAN_STEPS).round() as u32));
        *self.by_place.entry((atlas.id(), emitter, quad.emitter(), cell, steps)).or_insert_with(
            || {
                let level = sheet.cell_for(cell, [f32::MAX; 2]);
                let ([left, top], [width, height]) = (level.origin, level.cell_size);
                let [from, to] =
                    steps.map_or([0, width], |it| it.map(|step| step * width / SPAN_STEPS as u32));
                let (first, count) = (from.min(to).min(width - 1), from.abs_diff(to).max(1));
                let mut pixels = atlas.picture.view(left + first, top, count, height).to_image();
                if to < from {
                    imageops::flip_horizontal_in_place(&mut pixels);
                }
                let share = light_share(&effect.emitters[emitter]);
                pixels.pixels_mut().for_each(|texel| clear_darkness(texel, share));
                *self.by_hash.entry(hash_of([&pixels])).or_insert_with(|| {
                    self.pictures.push(Picture { pixels, filter: sheet.filter, emitter });
                    self.pictures.len() - 1
                })
            },
        )
    }
}
