//! Where on the stage the particles can be seen.

use anyhow::Result;
use glam::Vec2;
use spritz_core::render::joints::Piece;
use spritz_core::{Atlas, Cut, Quad, View};

use super::frame_source::FrameSource;
use super::{Camera, Progress};

/// A texel whose opacity is below this, out of 255, counts as invisible.
const FAINTEST: f32 = 1.5;
/// A sprite's outline is found in a mip level of at most about this size.
const MOST_DETAIL_PX: f32 = 48.0;

/// A rectangle on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// What the particles cover in some frames, if any can be seen.
    pub fn of_particles(
        source: &FrameSource,
        frames: &[u32],
        progress: &Progress,
    ) -> Result<Option<Self>> {
        let of_frame = |camera: &mut Camera, frame| Ok(Self::of_frame(camera, source, frame));
        let mut all = Self::EMPTY;
        source.for_each_frame("Measuring", frames, progress, of_frame, |_, bounds| {
            all = bounds.into_iter().fold(all, Self::union);
            Ok(())
        })?;
        Ok((all != Self::EMPTY).then_some(all))
    }

    /// What the particles cover in one frame, if any can be seen.
    pub fn of_frame(camera: &mut Camera, source: &FrameSource, frame: u32) -> Option<Self> {
        let mut bounds = Self::EMPTY;
        for secs in source.clip.times_secs(frame) {
            let frame = camera.quads_at(secs);
            for (index, quad) in frame.iter().enumerate() {
                match frame.cut_of(index) {
                    Some(cut) => bounds.include_cut((&frame, index), cut),
                    None if quad.is_trail() => bounds.include_piece(&frame, index),
                    None => bounds.include(quad, frame.atlas(&source.atlas)),
                }
            }
        }
        (bounds != Self::EMPTY).then_some(bounds)
    }

    /// Grows to include all of a quad that its clips leave, since slices move its texels about.
    fn include_cut(&mut self, (quads, index): (&[Quad], usize), cut: &Cut) {
        let (quad, mut own) = (&quads[index], Self::EMPTY);
        if quad.is_trail() {
            own.include_piece(quads, index);
        } else if quad.color()[3] * 255.0 >= FAINTEST {
            let axis = Vec2::from_angle((quad.angle_degrees() % 360.0).to_radians());
            own = Self::of_box(quad.center().into(), axis, Vec2::from(quad.size()) / 2.0);
        }
        for clip in cut.clips() {
            let Self { min, max } =
                Self::of_box(clip.center.into(), clip.axis.into(), clip.half_size.into());
            own = Self { min: own.min.max(min), max: own.max.min(max) };
        }
        if own.min.cmplt(own.max).all() {
            *self = self.union(own);
        }
    }

    fn include_piece(&mut self, quads: &[Quad], index: usize) {
        let Some(Piece { ends, axis }) = Piece::new(quads, index) else { return };
        if ends.iter().any(|it| it.color.w * 255.0 >= FAINTEST && it.half_width > 0.0) {
            for end in ends {
                // The outside of a bend is round.
                let reach = if end.is_joined { Vec2::ONE } else { axis.perp().abs() };
                *self = self.union(Self::around(end.point, reach * end.half_width));
            }
        }
    }

    /// Grows to include the visible texels of `quad`. Transparent ones, which are most of a glow's
    /// quad, do not count.
    fn include(&mut self, quad: &Quad, atlas: &Atlas) {
        let (center, size, opacity) =
            (Vec2::from(quad.center()), Vec2::from(quad.size()), quad.color()[3]);
        let is_hidden = opacity * 255.0 < FAINTEST || size.min_element() == 0.0;
        // Few quads get past this, so searching their texels costs little.
        if is_hidden || self.holds(Self::around(center, Vec2::splat(size.length() / 2.0))) {
            return;
        }
        let axis = Vec2::from_angle((quad.angle_degrees() % 360.0).to_radians());
        let whole = Self::of_box(center, axis, size / 2.0);
        if self.holds(whole) || quad.cell_fade() > 0.0 {
            return *self = self.union(whole);
        }

        let cell = atlas.sheets()[quad.emitter()]
            .cell_for(quad.cell(), size.min(Vec2::splat(MOST_DETAIL_PX)).into());
        let ([left, top], [columns, rows]) = (cell.origin, cell.cell_size);
        let facing = Vec2::from(quad.mirrored().map(|it| if it { -1.0 } else { 1.0 }));
        let texel = size / Vec2::new(columns as f32, rows as f32);
        for y in 0..rows {
            let shows =
                |x: &u32| f32::from(atlas.picture[(left + x, top + y)][3]) * opacity >= FAINTEST;
            for x in [(0..columns).find(shows), (0..columns).rfind(shows)].into_iter().flatten() {
                let offset = ((Vec2::new(x as f32, y as f32) + 0.5) * texel - size / 2.0) * facing;
                // Filtering spreads a texel as far as its neighbours' centres.
                let Self { min, max } = Self::of_box(center + axis.rotate(offset), axis, texel);
                *self = self.union(Self { min: min.max(whole.min), max: max.min(whole.max) });
            }
        }
    }

    /// Those of a box whose width lies along `axis`.
    fn of_box(center: Vec2, axis: Vec2, half_size: Vec2) -> Self {
        Self::around(center, axis.abs() * half_size.x + axis.perp().abs() * half_size.y)
    }

    fn around(center: Vec2, extent: Vec2) -> Self {
        Self { min: center - extent, max: center + extent }
    }

    fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// A warning, if part of these bounds lies outside `view`.
    pub fn cut_off(self, view: &View) -> Option<String> {
        let corner = -Vec2::from(view.center_px) / view.scale;
        let size = Vec2::from(view.size_px.map(|side| side as f32)) / view.scale;
        let (before, after) = (corner - self.min, self.max - corner - size);
        let sides =
            [("left", before.x), ("top", before.y), ("right", after.x), ("bottom", after.y)];
        let cuts = sides.iter().filter(|it| it.1 >= 1.0);
        let cuts: Vec<_> = cuts.map(|(side, px)| format!("{px:.0} px at the {side}")).collect();
        (!cuts.is_empty()).then(|| {
            let cuts = cuts.join(", ");
            format!("particles are cut off at the edge of the stage ({cuts}); fit it to keep them")
        })
    }
}
