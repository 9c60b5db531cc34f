//! The pictures of the atlas, and what an effect's module says of them.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use image::RgbaImage;
use serde_json::{Value, json};
use spritz_core::Alpha;
use spritz_core::sprite::bleed::bleed;
use spritz_core::sprite::load;
use spritz_files::encode_png;
use spritz_import::roblox::vocabulary::TEXTURE_SIDE_PX;

use super::atlas::SpriteSheets;
use super::layout::{PageLayout, find};
use super::sheet::{PADDING_PX, Place, Sheet, hash_of};
use crate::parallel::in_parallel;

/// One picture of the atlas.
pub struct Page {
    /// With straight alpha, as Roblox expects.
    pub picture: RgbaImage,
    /// That of its pixels.
    pub hash: String,
    png: OnceLock<Vec<u8>>,
}

impl Page {
    fn of(sheets: &[(&Place, &Sheet)]) -> Self {
        let mut picture = RgbaImage::new(TEXTURE_SIDE_PX, TEXTURE_SIDE_PX);
        sheets.iter().for_each(|(place, sheet)| sheet.paint(place, &mut picture));
        let painted = picture.pixels_mut().filter(|texel| texel.0 != [0; 4]);
        painted.for_each(|texel| texel.0 = Alpha::Straight.encode_bytes(texel.0));
        bleed(&mut picture);
        Self { hash: hash_of([&picture]), picture, png: OnceLock::new() }
    }

    /// Its bytes as a file at `path`. A file that has these pixels already keeps its own, so that no other
    /// version of a compressor makes an export stale.
    pub fn png(&self, path: &Path) -> Result<&[u8]> {
        if let Some(png) = self.png.get() {
            return Ok(png);
        }
        let mut png = Vec::new();
        match load::file(path).is_ok_and(|it| it == self.picture) {
            true => png = std::fs::read(path)?,
            false => encode_png(&mut png, &self.picture)?,
        }
        Ok(self.png.get_or_init(|| png))
    }
}

/// The pages that were last painted, by what is on them.
#[derive(Default)]
pub struct PaintedPages(HashMap<Vec<Place>, Arc<Page>>);

impl PaintedPages {
    /// Paints those that are new, and gives each layout that can still change the hash of its picture. What
    /// is no longer needed on a page that has been uploaded is left clear.
    pub(super) fn paint(
        &mut self,
        layouts: &mut [PageLayout],
        sheets: &[&Sheet],
    ) -> Vec<Arc<Page>> {
        let page_of = |layout: &PageLayout| {
            let with_sheet = |place| Some((place, *sheets.iter().find(|it| it.is_at(place))?));
            let shown = Vec::from_iter(layout.places.iter().filter_map(with_sheet));
            let key = Vec::from_iter(shown.iter().map(|it| it.0.clone()));
            let page = self.0.get(&key).cloned().unwrap_or_else(|| Page::of(&shown).into());
            (key, page)
        };
        let painted = in_parallel(layouts, page_of);
        let pages = Vec::from_iter(painted.iter().map(|it| it.1.clone()));
        for (layout, page) in layouts.iter_mut().zip(&pages).filter(|it| !it.0.is_uploaded) {
            layout.picture.clone_from(&page.hash);
        }
        self.0 = painted.into_iter().collect();
        pages
    }
}

/// Where the sheets of one effect lie.
pub(super) struct Places<'a>(Vec<(usize, &'a Place, &'a Sheet)>);

impl<'a> Places<'a> {
    pub fn of(sheets: &'a [Sheet], layouts: &'a [PageLayout]) -> Self {
        let place = |sheet| {
            let (page, nth) =
                find(sheet, layouts).expect("the layout was arranged for these sheets");
            (page, &layouts[page].places[nth], sheet)
        };
        Self(sheets.iter().map(place).collect())
    }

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
        let (page, place, _) = self.0[index];
        let ([x, y], [width, height]) = (place.corner.map(|it| it + PADDING_PX), place.cell_px);
        let [pitch_x, pitch_y] = place.pitch_px();
        json!({
            "page": page + 1, "x": x, "y": y, "width": width, "height": height,
            "pitchX": pitch_x, "pitchY": pitch_y, "columns": place.columns,
        })
    }

    /// The share that a sprite has of the pixels that it is drawn at, if it has had to give way to others.
    pub fn sharpness(&self, sheets: SpriteSheets) -> f64 {
        let (_, place, sheet) = self.0[sheets.own];
        sheet.sharpness(place)
    }
}
