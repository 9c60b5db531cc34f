//! How large an emitter can draw its picture, which decides how many texels that needs.

use super::design::Design;
use crate::effect::sheet_layout::SheetLayout;
use crate::effect::{Effect, Emitter, PictureMeasures, Strip, Track};

/// No quad shows its picture, or its tile, wider or higher than this on the stage, whatever the parameters are.
pub fn largest_drawn_px(
    effect: &Effect,
    emitter: &Emitter,
    measures: &PictureMeasures,
) -> [f32; 2] {
    let layout = SheetLayout::new(emitter, measures);
    if let Some(Slices { size_px, .. }) = Slices::of(emitter, measures) {
        return size_px
            .map(|side| ((side * effect.highest_scale(emitter)) as f32).max(f32::MIN_POSITIVE));
    }
    let squashes = emitter.squash.keys.iter().map(|key| key.value.abs() + key.envelope);
    let gain = highest_size_gain(effect, emitter);
    let of_box = emitter
        .box_size()
        .map(|[width, height]| width.max(height) * effect.highest_gain(emitter, Track::ShapeSize));
    let side_px =
        of_box.unwrap_or(emitter.size.highest()) * (1.0 + squashes.fold(0.0, f64::max)) * gain
            / f64::from(emitter.tile_grid()[1]);

    let aspect = emitter.aspect_curve().map_or(1.0, |curve| curve.highest());
    let widths = layout.proportions.iter().map(|it| it.aspect * aspect * it.glow_gains[0]);
    let strip = match emitter.strip() {
        Some(Strip::Trail(it)) => it.width,
        Some(Strip::Ribbon(it)) => it.width,
        Some(Strip::Beam(it)) => it.width,
        None => 0.0,
    };
    let width = widths.fold(strip * layout.height_gain(), f64::max);
    let height = strip.max(1.0) * layout.height_gain();
    // These two lengths depend on the motion.
    let is_stretched = emitter.speed_stretch > 0.0 || emitter.strip().is_some_and(Strip::is_along);
    let width_px = if is_stretched { f64::INFINITY } else { side_px * width };
    [width_px, side_px * height].map(|px| (px as f32).max(f32::MIN_POSITIVE))
}

/// The most that tracks and transforms can multiply an emitter's `size` by, whatever the parameters are.
pub fn highest_size_gain(effect: &Effect, emitter: &Emitter) -> f64 {
    let gains = [Track::Size, Track::BirthSize].map(|track| effect.highest_gain(emitter, track));
    gains[0] * gains[1] * effect.highest_scale(emitter)
}

/// A nine-slice picture.
#[derive(Clone, Copy, Debug)]
pub struct Slices {
    /// Its own width and height.
    pub size_px: [f64; 2],
    /// Its left, top, right and bottom borders, as shares of those. Opposite ones never overlap.
    pub borders: [f64; 4],
}

impl Slices {
    /// That of an emitter, if it has a `slice`.
    pub fn of(emitter: &Emitter, measures: &PictureMeasures) -> Option<Self> {
        let borders_px = emitter.slice?;
        let size_px = Design::new(emitter, measures).own_size_px(measures).map(f64::from);
        let share = |side: usize| {
            borders_px[side] / size_px[side % 2].max(borders_px[side] + borders_px[side ^ 2])
        };
        Some(Self { size_px, borders: [0, 1, 2, 3].map(share) })
    }
}
