//! The sprites of the game's own texts and pictures, which are painted as they are first shown.
//!
//! Each takes one of the rows of the sprite table that the effects leave free. Those that are no longer
//! shown stay until their room is needed, so memory stays flat however many come and go.

use std::sync::{Arc, Weak};

use image::RgbaImage;

use super::atlas::Atlas;
use super::label_sheets::LabelSheets;
use super::lettering::{self, Wanted};
use super::painted::Painted;
use super::shared::{SharedAtlas, Sprite};
use super::tiles::{self, Tiles};
use crate::effect::typeface::Face;
use crate::effect::{Filter, GamePicture};
use crate::limits;

/// Sprites that are not being shown may keep this many texels between them.
const IDLE_TEXELS: usize = 1 << 20;

/// How one emitter shows whatever it is given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// The row of the emitter's own sprite.
    pub owner: u8,
    /// The texels that a line of its label, or the whole of its picture, needs from top to bottom.
    pub height_px: u32,
    /// The most of the stage's pixels that it covers from top to bottom.
    pub drawn_px: f32,
    /// The width of a label's outline, in heights of a line.
    pub outline: f32,
    pub tiles: [u32; 2],
    pub filter: Filter,
}

/// All that decides a sprite's texels, but for its text.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    style: Style,
    source: Source,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    /// The id of the picture.
    Picture(u64),
    /// The id of the face, and its version.
    Face(u64, u32),
}

struct Entry {
    key: Key,
    /// It is empty for a picture, and for the characters of numbers.
    text: Box<str>,
    row: u8,
    /// The number of the last frame that has shown it.
    shown_in: u64,
    painted: Arc<Painted>,
    /// The most of the stage's pixels that one of its cells covers from top to bottom.
    cell_drawn_px: f32,
    /// That of a text. It goes with its effect.
    face: Option<Weak<Face>>,
}

pub struct ContentSprites {
    entries: Vec<Entry>,
    /// For each row, whether an effect's own sprite has it.
    reserved: [bool; limits::SPRITES],
    /// For each row, the [owner](Style::owner) of its sprite, or else itself.
    owners: [u8; limits::SPRITES],
    /// The rows whose sprites have come or gone since the atlas was last brought up to date.
    changed: Vec<u8>,
    frame: u64,
    /// The most texels that a line of text has from top to bottom.
    most_line_px: u32,
}

impl Default for ContentSprites {
    fn default() -> Self {
        let (reserved, owners) = ([false; _], std::array::from_fn(|row| row as u8));
        Self {
            entries: Vec::new(),
            reserved,
            owners,
            changed: Vec::new(),
            frame: 0,
            most_line_px: u32::MAX,
        }
    }
}

impl ContentSprites {
    /// Says which rows the effects' own sprites have.
    pub fn reserve(&mut self, rows: impl Iterator<Item = u8>) {
        self.reserved.fill(false);
        rows.for_each(|row| self.reserved[usize::from(row)] = true);
    }

    #[inline]
    pub fn start_frame(&mut self) {
        self.frame += 1;
    }

    /// The row of a text or, without one, of the characters of numbers. It is `None` if the frame has used
    /// every row.
    pub fn row_of_text(
        &mut self,
        style: Style,
        (face, sheets): (&Arc<Face>, &LabelSheets),
        text: Option<&str>,
    ) -> Option<u8> {
        let key = Key { style, source: Source::Face(face.id, face.typeface.version()) };
        let line_px = style.height_px.min(self.most_line_px);
        let paint = || sheets.get(Wanted { face, text, line_px, outline: style.outline });
        let drawn_px =
            || style.drawn_px * lettering::cell_size(face, text.map(|_| 0.0), style.outline).y;
        self.row(key, Some(face), text.unwrap_or_default(), &|| (paint(), drawn_px()))
    }

    /// Likewise, for a picture that has its pixels.
    pub fn row_of_picture(&mut self, style: Style, picture: &GamePicture) -> Option<u8> {
        let pixels = picture.pixels()?;
        let key = Key { style, source: Source::Picture(picture.id()) };
        self.row(key, None, "", &|| {
            (paint(pixels, style).into(), style.drawn_px / style.tiles[1] as f32)
        })
    }

    /// `paint` gives an entry's `painted` and its `cell_drawn_px`.
    fn row(
        &mut self,
        key: Key,
        face: Option<&Arc<Face>>,
        text: &str,
        paint: &dyn Fn() -> (Arc<Painted>, f32),
    ) -> Option<u8> {
        if let Some(entry) = self.entries.iter_mut().find(|it| it.key == key && *it.text == *text) {
            entry.shown_in = self.frame;
            return Some(entry.row);
        }
        // What the last frame has shown may yet be asked for in this one.
        let idle = |it: &Self| {
            let entries = it.entries.iter().filter(|entry| entry.shown_in + 1 < it.frame);
            entries.map(|entry| entry.painted.picture.len() / 4).sum::<usize>()
        };
        while idle(self) > IDLE_TEXELS && self.evict() {}
        let row = loop {
            let is_free = |&row: &u8| {
                !self.reserved[usize::from(row)] && self.entries.iter().all(|it| it.row != row)
            };
            match (0..=u8::MAX).find(is_free) {
                Some(row) => break row,
                None => self.evict().then_some(())?,
            }
        };
        let ((painted, cell_drawn_px), shown_in) = (paint(), self.frame);
        self.entries.push(Entry {
            key,
            text: text.into(),
            row,
            shown_in,
            painted,
            cell_drawn_px,
            face: face.map(Arc::downgrade),
        });
        self.owners[usize::from(row)] = key.style.owner;
        self.changed.push(row);
        Some(row)
    }

    /// Gives up the sprite that has not been shown for longest, unless this frame shows them all.
    pub fn evict(&mut self) -> bool {
        let idle = self.entries.iter().enumerate().filter(|it| it.1.shown_in < self.frame);
        let Some((index, _)) = idle.min_by_key(|it| it.1.shown_in) else { return false };
        self.remove(index);
        true
    }

    /// Gives up the texts of the effects that have been dropped, which can never be shown again.
    pub fn forget_dropped(&mut self) {
        let is_dropped = |it: &Entry| it.face.as_ref().is_some_and(|it| it.strong_count() == 0);
        while let Some(index) = self.entries.iter().position(is_dropped) {
            self.remove(index);
        }
    }

    fn remove(&mut self, index: usize) {
        let row = self.entries.swap_remove(index).row;
        self.owners[usize::from(row)] = row;
        self.changed.push(row);
    }

    /// Takes the sprites that have gone out of `atlas`. Returns whether any has come or gone.
    #[inline]
    pub fn take_changes(&mut self, atlas: &mut SharedAtlas) -> bool {
        self.changed.drain(..).map(|row| atlas.remove(row.into())).count() > 0
    }

    /// Adds its sprites to those that an atlas is to have. `scale_of` gives how many times its size on the
    /// stage an [owner](Style::owner) is shown at.
    pub fn add_to<'a>(
        &'a self,
        wanted: &mut Vec<Option<Sprite<'a>>>,
        scale_of: &dyn Fn(u8) -> f32,
    ) {
        for Entry { key, row, painted, cell_drawn_px, .. } in &self.entries {
            let row = usize::from(*row);
            wanted.resize(wanted.len().max(row + 1), None);
            let height_px = cell_drawn_px * scale_of(key.style.owner);
            wanted[row].get_or_insert(Sprite::for_height(
                &painted.sheet,
                &painted.picture,
                height_px,
            ));
        }
    }
}

fn paint(pixels: &RgbaImage, Style { height_px, tiles: grid, filter, .. }: Style) -> Painted {
    let size_px: [u32; 2] = pixels.dimensions().into();
    let zoom = tiles::zoom(size_px, filter) as f32;
    let scale = if zoom > 1.0 { zoom } else { (height_px as f32 / size_px[1] as f32).min(1.0) };
    let tile_px =
        [0, 1].map(|axis| ((size_px[axis] as f32 * scale) as u32).max(1).div_ceil(grid[axis]));
    let (tiles, mut painted) =
        (Tiles::new(pixels.clone(), grid, tile_px, filter), Painted::new(tile_px, grid, filter));
    (0..grid[0] * grid[1]).for_each(|nth| painted.paint(nth, tiles.tile(nth)));
    painted
}

/// One effect's own atlas, together with the game's texts and pictures.
pub struct AtlasWithContent {
    pub own: Arc<Atlas>,
    pub content: ContentSprites,
    both: SharedAtlas,
}

impl AtlasWithContent {
    pub fn new(own: Arc<Atlas>) -> Self {
        // The characters of numbers lie side by side, and are about this many lines wide.
        const NUMBER_LINES: u32 = 20;
        let most_line_px = (own.most_side_px / NUMBER_LINES).max(1);
        let mut content = ContentSprites { most_line_px, ..ContentSprites::default() };
        content.reserve((0..own.sheets().len()).map(|row| row as u8));
        Self { own, content, both: SharedAtlas::default() }
    }

    /// The atlas, with the owner of each of its rows. It is `None` while the effect's own has all that is shown.
    pub fn atlas(&mut self) -> Option<(&Atlas, &[u8; limits::SPRITES])> {
        if self.content.take_changes(&mut self.both) {
            let mut wanted = Vec::from_iter(self.own.sprites(f32::INFINITY).map(Some));
            self.content.add_to(&mut wanted, &|_| f32::INFINITY);
            if !self.both.update(&wanted) {
                self.both.repack(&mut wanted, 0);
            }
        }
        (!self.content.entries.is_empty()).then(|| (self.both.atlas(), &self.content.owners))
    }
}
