//! What part of the stage the pictures show, and whether they are within the limits.

use anyhow::{Result, bail};
use glam::Vec2;

use super::film::Film;
use super::{Camera, Progress};
use crate::effect::limits;
use crate::{Effect, Quad, View};

/// Less rounds to nothing in a byte.
const LEAST_OPACITY: f32 = 0.5 / 255.0;
/// Around a fitted picture, for the soft edges of its outermost quads.
const MARGIN_PX: f32 = 1.0;

/// A rectangle on the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    min: Vec2,
    max: Vec2,
}

impl Bounds {
    /// What the particles cover in some frames, if any can be seen.
    pub fn of_particles(film: &Film, frames: &[u32], progress: &Progress) -> Result<Option<Self>> {
        let of_frame = |camera: &mut Camera, frame| {
            let of_moment = |secs| {
                camera.player.seek(secs);
                camera.player.frame().iter().filter_map(Self::of_quad).reduce(Self::union)
            };
            Ok(film.clip.times_secs(frame).into_iter().filter_map(of_moment).reduce(Self::union))
        };
        let mut all = None;
        film.roll("Measuring", frames, progress, of_frame, |_, bounds| {
            all = all.into_iter().chain(bounds).reduce(Self::union);
            Ok(())
        })?;
        Ok(all)
    }

    fn of_quad(quad: &Quad) -> Option<Self> {
        let half_size = Vec2::from(quad.size()) / 2.0;
        (quad.color()[3] >= LEAST_OPACITY && half_size.min_element() > 0.0).then(|| {
            let axis = Vec2::from_angle((quad.angle_degrees() % 360.0).to_radians());
            let extent = axis.abs() * half_size.x + axis.perp().abs() * half_size.y;
            let center = Vec2::from(quad.center());
            Self { min: center - extent, max: center + extent }
        })
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// A warning, if `view` leaves some of it out.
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

/// What the pictures show.
#[derive(Clone, Copy)]
pub enum Framing<'a> {
    Stage(&'a Effect),
    Fitted(Bounds),
}

impl Framing<'_> {
    pub fn view(self, scale: f32) -> View {
        match self {
            Self::Stage(effect) => View::of_stage(effect, scale),
            Self::Fitted(Bounds { min, max }) => {
                // The stage's centre stays on a pixel's corner, so that fitting only crops.
                let (min, max) =
                    ((min * scale).floor() - MARGIN_PX, (max * scale).ceil() + MARGIN_PX);
                let size_px = (max - min).to_array().map(|side| (side as u32).max(1));
                View { center_px: (-min).into(), ..View::new(size_px, scale) }
            }
        }
    }

    /// All of it, in the middle of a square.
    pub fn view_in_square(self, side_px: u32) -> View {
        let (middle, size, margin_px) = match self {
            Self::Stage(effect) => (Vec2::ZERO, effect.stage.map(|it| it as f32).into(), 0.0),
            Self::Fitted(Bounds { min, max }) => (min.midpoint(max), max - min, MARGIN_PX),
        };
        let scale = (side_px as f32 - 2.0 * margin_px) / Vec2::max_element(size).max(1.0);
        let center_px = (side_px as f32 / 2.0 - middle * scale).into();
        View { center_px, ..View::new([side_px; 2], scale) }
    }
}

/// Something with a side past its limit.
#[derive(Clone, Copy, Debug)]
pub struct Oversize {
    what: &'static str,
    size_px: [u64; 2],
    limit_px: u32,
}

impl Oversize {
    pub fn check(what: &'static str, size_px: [u64; 2], limit_px: u32) -> Result<[u32; 2], Self> {
        match size_px.iter().all(|&side| side <= limit_px.into()) {
            true => Ok(size_px.map(|side| side as u32)),
            false => Err(Self { what, size_px, limit_px }),
        }
    }

    pub fn check_view(view: View) -> Result<View, Self> {
        Self::check("the picture", view.size_px.map(u64::from), limits::SIDE_PX).map(|_| view)
    }
}

/// What `build` makes at `scale`. If that is too large, the error names a scale that is not.
pub fn at_scale<T>(scale: f32, build: impl Fn(f32) -> Result<T, Oversize>) -> Result<T> {
    let Oversize { what, size_px: [width, height], limit_px } = match build(scale) {
        Ok(built) => return Ok(built),
        Err(oversize) => oversize,
    };
    // Every scale of two digits, from the least.
    let scales =
        (-5..3).flat_map(|power| (10..100).map(move |it| f64::from(it) * 10f64.powi(power)));
    let scales: Vec<f32> = scales.map(|it| it as f32).take_while(|&it| it < scale).collect();
    let fitting = &scales[..scales.partition_point(|&it| build(it).is_ok())];
    let advice = match fitting.last() {
        Some(scale) => format!("a scale of {scale} would fit"),
        None => "it fits at no scale, so export less".to_owned(),
    };
    bail!(
        "{what} would be {width} by {height} pixels, and the limit is {limit_px} a side; {advice}"
    )
}
