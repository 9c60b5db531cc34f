//! The cells of an emitter's sheet in the atlas, and the proportions of its quads.
//!
//! Whatever changes a particle's picture picks a cell. The cells are counted like digits: first by
//! the flipbook's frame or the tile, then by the scroll's step, the dissolve's step, and the picture in the list.

use super::parts::recipe::ScrollCycle;
use super::{Aspect, Emitter, Flipbook, PictureMeasures, Sprite};
use crate::problem::KeyPath;
use crate::{Problems, limits};

/// What the atlas and the simulation have to agree on.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetLayout {
    /// The emitter's own, or else that of its first animated image.
    pub flipbook: Option<Flipbook>,
    /// It is 1 without `tiles`. With them there is no flipbook.
    pub tile_count: u32,
    /// The cycle of its `scroll`, if it has one.
    pub scroll: Option<ScrollCycle>,
    /// It is 1 without a dissolve.
    pub dissolve_steps: u32,
    /// One for each of the sprite's pictures.
    pub proportions: Vec<Proportions>,
}

/// What multiplies the sides of a quad that shows one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proportions {
    /// It multiplies the width, and is that of one tile if there are any. A curve of `aspect` does so too.
    pub aspect: f64,
    /// They multiply the width and the height, to make room for the glow.
    pub glow_gains: [f64; 2],
}

impl SheetLayout {
    /// A picture that `measures` does not know counts as still and square.
    pub fn new(emitter: &Emitter, measures: &PictureMeasures) -> Self {
        let pictures = emitter.sprite.pictures();
        let animation = pictures.iter().find_map(|it| measures.of_sprite(it, emitter)?.animation);
        let played = animation.map(|it| Flipbook::of_frames(it.frames, it.fps));
        Self {
            flipbook: emitter.flipbook.clone().or(played).filter(|_| !emitter.is_laid_out()),
            tile_count: emitter.tile_count(),
            scroll: emitter.scroll.as_ref().and_then(|it| it.cycle()),
            dissolve_steps: emitter.dissolve.as_ref().map_or(1, |it| it.steps),
            proportions: pictures.iter().map(|it| proportions(it, emitter, measures)).collect(),
        }
    }

    /// The flipbook, if it has more than one frame.
    pub fn playing_flipbook(&self) -> Option<&Flipbook> {
        self.flipbook.as_ref().filter(|it| it.cell_count() > 1)
    }

    /// How many frames or tiles, steps of the scroll, steps of the dissolve and pictures there are.
    pub fn counts(&self) -> [u64; 4] {
        [
            self.flipbook.as_ref().map_or(self.tile_count.into(), Flipbook::cell_count),
            self.scroll.map_or(1, |it| it.steps.into()),
            self.dissolve_steps.into(),
            self.proportions.len() as u64,
        ]
    }

    /// How many cells lie between two steps of the scroll, two of the dissolve, and two pictures.
    pub fn strides(&self) -> [u64; 3] {
        let [frames, scroll, dissolve, _] = self.counts();
        [frames, frames * scroll, frames * scroll * dissolve]
    }

    /// What a glow multiplies the height of a quad by, or the width of a strip.
    pub fn height_gain(&self) -> f64 {
        self.proportions[0].glow_gains[1]
    }

    /// How many cells the sheet has in all.
    pub fn cell_count(&self) -> u64 {
        self.counts().iter().product()
    }

    /// Reports a sheet with more cells than a quad can name. `path` is the emitter's.
    pub fn check(&self, path: &KeyPath, problems: &mut Problems) {
        let (limit, (in_grid, used)) = (self.most_cells(), self.cells_in_grid_and_used());
        let case = if limit == limits::CROSSFADED_CELLS { " with crossfade" } else { "" };
        if in_grid > limit {
            let message = format!("makes {in_grid} cells, and the limit is {limit}{case}");
            problems.error(path.key("flipbook").key("grid"), message);
        } else if u64::from(used) > in_grid {
            let message = format!("is {used}, but the grid has only {in_grid}");
            problems.error(path.key("flipbook").key("cells"), message);
        } else if self.cell_count() > limit {
            let first = if self.tile_count > 1 { "tiles" } else { "frames" };
            let names = [first, "steps of the scroll", "steps of the dissolve", "pictures"];
            let factors = self.counts().into_iter().zip(names).filter(|it| it.0 > 1);
            let factors: Vec<_> = factors.map(|(count, name)| format!("{count} {name}")).collect();
            let (factors, count) = (factors.join(" times "), self.cell_count());
            let message = format!("{factors} make {count} cells, and the limit is {limit}{case}");
            problems.error(path.key("sprite"), message);
        }
    }

    /// Whether [`Self::check`] finds nothing.
    pub fn is_within_limits(&self) -> bool {
        let (limit, (in_grid, used)) = (self.most_cells(), self.cells_in_grid_and_used());
        (used.into()..=limit).contains(&in_grid) && self.cell_count() <= limit
    }

    fn most_cells(&self) -> u64 {
        let crossfades = self.flipbook.as_ref().is_some_and(|it| it.crossfade);
        if crossfades { limits::CROSSFADED_CELLS } else { limits::FLIPBOOK_CELLS }
    }

    fn cells_in_grid_and_used(&self) -> (u64, u32) {
        self.flipbook.as_ref().map_or((1, 0), |it| (it.grid_cells(), it.cells))
    }
}

fn proportions(picture: &Sprite, emitter: &Emitter, measures: &PictureMeasures) -> Proportions {
    /// A glow looks round on a quad that is up to this many times as long as it is wide.
    const MOST_ASPECT: f64 = 32.0;
    let own = || own_aspect(picture, emitter, measures);
    // Squeezed letters are never what anyone wants, and nor is a squeezed sprite.
    let is_kept = picture.is_text() || emitter.kind.is_single() || emitter.is_laid_out();
    let kept = if is_kept { own() } else { 1.0 };
    let (aspect, further_gain) = match &emitter.varied_aspect {
        _ if emitter.box_size().is_some() => (1.0, own()),
        None => (kept * emitter.aspect, 1.0),
        Some(Aspect::Sprite) => (own(), 1.0),
        Some(Aspect::Curve(curve)) => (kept, curve.highest()),
    };
    let [columns, rows] = emitter.tile_grid().map(f64::from);
    let aspect = aspect * (rows / columns);
    let shown = (aspect * further_gain).clamp(MOST_ASPECT.recip(), MOST_ASPECT);
    let radius = emitter.glow.as_ref().map_or(0.0, |it| it.radius);
    Proportions { aspect, glow_gains: [1.0 + 2.0 * radius / shown, 1.0 + 2.0 * radius] }
}

/// The width of one of a picture's cells over its height.
fn own_aspect(picture: &Sprite, emitter: &Emitter, measures: &PictureMeasures) -> f64 {
    let grid = emitter.flipbook.as_ref().filter(|_| !picture.is_text()).map(|it| it.grid);
    let (whole, [columns, rows]) = match (picture.builtin(), measures.of_sprite(picture, emitter)) {
        (Some(builtin), _) if builtin.grid().is_some() => (builtin.aspect(), [1, 1]),
        (Some(builtin), _) => (builtin.aspect(), grid.unwrap_or([1, 1])),
        (None, Some(it)) => (
            f64::from(it.size_px[0]) / f64::from(it.size_px[1]),
            grid.filter(|_| it.animation.is_none()).unwrap_or([1, 1]),
        ),
        (None, None) => (1.0, [1, 1]),
    };
    (whole * f64::from(rows) / f64::from(columns)).min(limits::GAIN)
}
