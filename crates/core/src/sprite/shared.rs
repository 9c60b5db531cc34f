//! One atlas for several effects, whose sprites come and go. It holds only the levels that are drawn.

use etagere::{Allocation, AtlasAllocator, size2};
use image::RgbaImage;

use super::atlas::Atlas;
use super::pack::SPARE_ROWS;
use super::sheet::{Level, MOST_LEVELS, Sheet};
use crate::effect::Filter;
use crate::{limits, sort};

/// Its picture has about this many texels at least, and a third or a half more each time that it grows.
const LEAST_TEXELS: u64 = 256 * 256;

/// A sprite of an effect's own atlas, with as many of its levels as are wanted.
#[derive(Clone, Copy)]
pub struct Sprite<'a> {
    sheet: &'a Sheet,
    picture: &'a RgbaImage,
    /// The index of the largest level that is wanted.
    pub first_level: usize,
}

/// For each index of a [`SharedAtlas`], the sprite that is to have it.
pub type Wanted<'a> = [Option<Sprite<'a>>];

pub struct SharedAtlas {
    atlas: Atlas,
    room: AtlasAllocator,
    /// For each sprite, where each of its levels lies, if it is there.
    places: Vec<[Option<Place>; MOST_LEVELS]>,
    /// How many places it has ever given out.
    place_count: u32,
    has_pixels: bool,
}

#[derive(Clone, Copy)]
struct Place {
    allocation: Allocation,
    number: u32,
}

/// One level of a sprite, for a renderer that copies it into its texture itself.
pub struct LevelCopy<'a> {
    /// It is another whenever the level has to be copied again.
    pub number: u32,
    /// Its sprite's row in the table.
    pub sprite: usize,
    /// Its left, top, width and height in the texture.
    pub rect: [u32; 4],
    /// The picture that it is in, from its first texel on.
    pub texels: &'a [u8],
    /// The width of that picture.
    pub row_texels: u32,
}

impl Default for SharedAtlas {
    fn default() -> Self {
        let atlas =
            Atlas::of_sheets([1, 1 + SPARE_ROWS], RgbaImage::new(1, 1 + SPARE_ROWS), Vec::new());
        Self {
            atlas,
            room: AtlasAllocator::new(size2(1, 1)),
            places: Vec::new(),
            place_count: 0,
            has_pixels: true,
        }
    }
}

impl SharedAtlas {
    /// One that has no pixels, which saves their memory and the time to copy them. It gives [`Self::copies`].
    pub fn laid_out() -> Self {
        Self { has_pixels: false, ..Self::default() }
    }

    /// Each level that it has of `wanted`, in the order of the table.
    pub fn copies<'a>(&self, wanted: &Wanted<'a>) -> Vec<LevelCopy<'a>> {
        let mut copies = Vec::new();
        for (index, (sprite, places)) in wanted.iter().zip(&self.places).enumerate() {
            let Some(Sprite { sheet, picture, .. }) = *sprite else { continue };
            for (level, place) in sheet.levels.iter().zip(places) {
                let Some(place) = *place else { continue };
                let ([left, top], [width, height]) = (origin(place), sheet.size_of(level));
                let first =
                    level.origin[1] as usize * picture.width() as usize + level.origin[0] as usize;
                copies.push(LevelCopy {
                    number: place.number,
                    sprite: index,
                    rect: [left, top, width, height],
                    texels: &picture.as_raw()[4 * first..],
                    row_texels: picture.width(),
                });
            }
        }
        copies
    }

    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Frees the room of the sprite at `index`, so that another may have that index.
    pub fn remove(&mut self, index: usize) {
        for place in self.places.get_mut(index).into_iter().flatten().filter_map(Option::take) {
            self.room.deallocate(place.allocation.id);
        }
    }

    /// Removes the sprites that are not wanted, and adds the levels that it lacks, while all else stays in
    /// place. Returns false if those do not fit.
    pub fn update(&mut self, wanted: &Wanted) -> bool {
        let Some(added) = self.make_room(wanted) else { return false };
        if !added.is_empty() {
            let painted = self.paint(wanted, &added);
            self.atlas.amend(self.sheets(wanted), &painted);
        }
        true
    }

    /// The size of its picture, whether or not it keeps the pixels.
    pub fn bytes(&self) -> u64 {
        bytes_of(self.atlas.size_px())
    }

    /// Whether a picture of half its size would still have room to spare.
    pub fn is_mostly_empty(&self) -> bool {
        let (used, all) = (self.room.allocated_space(), self.room.size().area());
        4 * used < all && all as u64 > LEAST_TEXELS
    }

    /// Starts again, with the smallest picture of at least `least_bytes` that holds the sprites. If even the
    /// largest does not, the sprites with the most texels lose levels until it does.
    pub fn repack(&mut self, wanted: &mut Wanted, least_bytes: u64) {
        // The old picture goes first, which lowers the peak of memory.
        *self =
            Self { place_count: self.place_count, has_pixels: self.has_pixels, ..Self::default() };
        loop {
            for [width, height] in sizes_for(wanted).filter(|&it| bytes_of(it) >= least_bytes) {
                self.room = AtlasAllocator::new(size2(width as i32, (height - SPARE_ROWS) as i32));
                if let Some(added) = self.make_room(wanted) {
                    self.atlas.picture =
                        RgbaImage::new(width, if self.has_pixels { height } else { 0 });
                    self.paint(wanted, &added);
                    let picture = std::mem::take(&mut self.atlas.picture);
                    self.atlas = Atlas::of_sheets([width, height], picture, self.sheets(wanted));
                    return;
                }
            }
            let can_shrink = wanted.iter_mut().flatten().filter(|it| it.levels().len() > 1);
            let largest = can_shrink.max_by_key(|it| it.texels());
            largest.expect("a texel for each cell of each sprite always fits").first_level += 1;
        }
    }

    /// Finds a place for each level that it lacks, or for none. Returns each one's sprite and level.
    fn make_room(&mut self, wanted: &Wanted) -> Option<Vec<[usize; 2]>> {
        self.places.resize(self.places.len().max(wanted.len()), [None; MOST_LEVELS]);
        let mut missing = Vec::new();
        for index in 0..self.places.len() {
            let Some(Some(Sprite { sheet, first_level, .. })) = wanted.get(index) else {
                self.remove(index);
                continue;
            };
            for (nth, level) in sheet.levels.iter().enumerate().skip(*first_level) {
                if self.places[index][nth].is_none() {
                    missing.push(([index, nth], sheet.size_of(level)));
                }
            }
        }
        sort::stable(&mut missing, |a, b| b.1[1].cmp(&a.1[1]));
        let mut added = Vec::new();
        for ([index, nth], [width, height]) in missing {
            let allocation = self.room.allocate(size2(width as i32, height as i32));
            self.place_count = self.place_count.wrapping_add(1);
            self.places[index][nth] =
                allocation.map(|allocation| Place { allocation, number: self.place_count });
            if self.places[index][nth].is_none() {
                let undone = added
                    .iter()
                    .filter_map(|&[index, nth]: &[usize; 2]| self.places[index][nth].take());
                undone.for_each(|place| self.room.deallocate(place.allocation.id));
                return None;
            }
            added.push([index, nth]);
        }
        Some(added)
    }

    /// Copies these levels to their places, and returns the rectangles that they take.
    fn paint(&mut self, wanted: &Wanted, added: &[[usize; 2]]) -> Vec<[u32; 4]> {
        let row_bytes = 4 * self.atlas.picture.width() as usize;
        let paint_level = |&[index, nth]: &[usize; 2]| {
            let (sprite, [left, top]) = (wanted[index]?, origin(self.places[index][nth]?));
            let level = &sprite.sheet.levels[nth];
            let rows = self.atlas.picture.chunks_exact_mut(row_bytes).skip(top as usize);
            for (row, texels) in rows.zip(sprite.rows(level)) {
                row[4 * left as usize..][..texels.len()].copy_from_slice(texels);
            }
            let [width, height] = sprite.sheet.size_of(level);
            Some([left, top, width, height])
        };
        added.iter().filter_map(paint_level).collect()
    }

    fn sheets(&self, wanted: &Wanted) -> Vec<Sheet> {
        let sheet = |(sprite, places): (&Option<Sprite>, &[Option<Place>; MOST_LEVELS])| {
            let Some(Sprite { sheet, .. }) = sprite else {
                return Sheet::new([1, 1], [1, 1], 1, Filter::Linear);
            };
            let placed = |(level, place): (&Level, &Option<_>)| {
                Some(Level { origin: origin((*place)?), ..*level })
            };
            Sheet {
                levels: sheet.levels.iter().zip(places).filter_map(placed).collect(),
                ..**sheet
            }
        };
        wanted.iter().zip(&self.places).map(sheet).collect()
    }
}

fn bytes_of([width, height]: [u32; 2]) -> u64 {
    4 * u64::from(width) * u64::from(height)
}

fn origin(Place { allocation, .. }: Place) -> [u32; 2] {
    [allocation.rectangle.min.x as u32, allocation.rectangle.min.y as u32]
}

/// The sizes of picture that may hold the sprites, from the smallest up.
fn sizes_for(wanted: &Wanted) -> impl Iterator<Item = [u32; 2]> + use<> {
    let (mut texels, mut least) = (0, [1, 2 * SPARE_ROWS]);
    for sprite in wanted.iter().flatten() {
        let [width, height] = sprite.sheet.size_of(&sprite.levels()[0]);
        texels += sprite.texels();
        least = [least[0].max(width), least[1].max(height + SPARE_ROWS)];
    }
    let [least_width, least_height] = least.map(|side| side.next_power_of_two().ilog2());
    let first = texels.max(LEAST_TEXELS).next_power_of_two().ilog2();
    (first.max(least_width + least_height)..=2 * limits::SIDE_PX.ilog2()).flat_map(move |both| {
        let width = both.div_ceil(2).clamp(least_width, both - least_height);
        let height = 1 << (both - width);
        [3 * height / 4, height].map(|height| [1 << width, height])
    })
}

impl Atlas {
    /// Each emitter's sprite, for quads that are shown at up to `scale` times their size on the stage.
    pub(crate) fn sprites(&self, scale: f32) -> impl Iterator<Item = Sprite<'_>> {
        self.sheets().iter().zip(&self.drawn_px).map(move |(sheet, drawn_px)| {
            // A renderer picks the level of a nine-slice picture by its quad, which is larger than its corners.
            let scale = if sheet.slice_gain > 0.0 { 2.0 * scale } else { scale };
            let first_level = sheet.level_for(drawn_px.map(|side| side * scale));
            Sprite { sheet, picture: &self.picture, first_level }
        })
    }
}

impl<'a> Sprite<'a> {
    /// With the levels for a cell that is shown up to `height_px` high, in its own proportions.
    pub fn for_height(sheet: &'a Sheet, picture: &'a RgbaImage, height_px: f32) -> Self {
        let [width, height] = sheet.levels[0].cell_size.map(|side| side as f32);
        Self {
            sheet,
            picture,
            first_level: sheet.level_for([height_px * width / height, height_px]),
        }
    }

    /// How many texels its wanted levels have.
    pub fn texels(&self) -> u64 {
        self.levels().iter().map(|level| self.sheet.texels_of(level)).sum()
    }

    /// It compares pixels, since two images with one name may differ, and two with different names may be
    /// the same. The other levels follow from the largest.
    pub fn looks_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other]
            .map(|it| (it.sheet.grid, it.sheet.frames, it.sheet.filter, it.sheet.slice_gain));
        let (our_level, their_level) = (&self.sheet.levels[0], &other.sheet.levels[0]);
        let is_same =
            std::ptr::eq(self.picture, other.picture) && our_level.origin == their_level.origin;
        ours == theirs && (is_same || self.rows(our_level).eq(other.rows(their_level)))
    }

    fn levels(&self) -> &[Level] {
        &self.sheet.levels[self.first_level..]
    }

    /// The bytes of each row of a level.
    fn rows(&self, level: &Level) -> impl Iterator<Item = &[u8]> {
        let [[left, top], [width, height]] =
            [level.origin, self.sheet.size_of(level)].map(|it| it.map(|it| it as usize));
        let rows = self.picture.chunks_exact(4 * self.picture.width() as usize);
        rows.skip(top).take(height).map(move |row| &row[4 * left..][..4 * width])
    }
}
