//! How sharp each sprite is stored. A phone has more pixels than the stage, but a second upload is
//! worse than a softer particle. So the number of pages is chosen first, and the sprites then fill them.

use super::packing::Room;

#[derive(Clone, Copy)]
pub struct Detail {
    /// For each pixel that a sprite is drawn at.
    pub texels_per_px: f64,
    pub most_side_px: f64,
    /// The share of a page's side that all the cells of one sprite may take.
    pub sheet_share: f64,
}

/// The best first. The levels of detail go from one to the next in [`STEPS`].
const DETAILS: [Detail; 5] = [
    Detail { texels_per_px: 2.0, most_side_px: 1024.0, sheet_share: 1.0 },
    Detail { texels_per_px: 1.5, most_side_px: 512.0, sheet_share: 1.0 },
    Detail { texels_per_px: 1.0, most_side_px: 256.0, sheet_share: 0.75 },
    Detail { texels_per_px: 0.75, most_side_px: 192.0, sheet_share: 0.625 },
    Detail { texels_per_px: 0.6, most_side_px: 160.0, sheet_share: 0.5 },
];
const STEPS: usize = 4;
const SOFTEST_LEVEL: usize = STEPS * (DETAILS.len() - 1);
/// If one page cannot hold the sprites at any level, they get as many as they need at this one.
const LEVEL_OF_MANY_PAGES: usize = 2 * STEPS;

impl Detail {
    pub const BEST: Self = DETAILS[0];

    /// Blur is hard to see on a flying particle, and easy on a picture that stands still. So such a picture
    /// keeps a texel for each pixel. `elongation` is its longer side over its shorter one.
    pub fn for_a_still(self, elongation: f64) -> Self {
        /// What is larger than a square of this side is mostly light, which may be soft.
        const SHARP_SIDE_PX: f64 = 330.0;
        Self {
            texels_per_px: self.texels_per_px.max(1.0),
            most_side_px: self.most_side_px.max(SHARP_SIDE_PX * elongation.sqrt()),
            ..self
        }
    }

    fn of_level(level: usize) -> Self {
        let (from, to) = (DETAILS[level / STEPS], DETAILS[level.div_ceil(STEPS)]);
        let share = (level % STEPS) as f64 / STEPS as f64;
        let between = |of: fn(Self) -> f64| of(from) + share * (of(to) - of(from));
        Self {
            texels_per_px: between(|it| it.texels_per_px),
            most_side_px: between(|it| it.most_side_px),
            sheet_share: between(|it| it.sheet_share),
        }
    }
}

/// The detail of each of `count` sprites. `size_px` gives the room that one takes at a detail.
pub fn choose(count: usize, size_px: impl Fn(usize, Detail) -> [u32; 2]) -> Vec<Detail> {
    let size_px = |index: usize, level: usize| size_px(index, Detail::of_level(level));
    let pages = |levels: &[usize]| {
        let mut room = Room::default();
        room.take_all(&Vec::from_iter(levels.iter().enumerate().map(|it| size_px(it.0, *it.1))));
        room.page_count
    };
    let pages_at = |level: usize| pages(&vec![level; count]);
    let most_pages = if pages_at(SOFTEST_LEVEL) <= 1 { 1 } else { pages_at(LEVEL_OF_MANY_PAGES) };
    let common = (0..SOFTEST_LEVEL).find(|&it| pages_at(it) <= most_pages).unwrap_or(SOFTEST_LEVEL);

    // The room that is left goes to as many sprites as it can, a level at a time.
    let mut levels = vec![common; count];
    for level in (0..common).rev() {
        let area = |index, level| size_px(index, level).iter().product::<u32>();
        let mut waiting: Vec<_> = (0..count).filter(|&it| levels[it] == level + 1).collect();
        waiting.sort_by_key(|&it| area(it, level).saturating_sub(area(it, level + 1)));
        let (mut waiting, mut tried) = (&waiting[..], waiting.len());
        while tried > 0 {
            let mut raised = levels.clone();
            waiting[..tried].iter().for_each(|&it| raised[it] = level);
            if pages(&raised) <= most_pages {
                (levels, waiting) = (raised, &waiting[tried..]);
                tried = tried.min(waiting.len());
            } else {
                tried /= 2;
            }
        }
    }
    levels.into_iter().map(Detail::of_level).collect()
}
