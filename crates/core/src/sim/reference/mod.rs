//! The formulas of `docs/formulas.md`, for one particle at a time in `f64`.
//!
//! It has no caches and no vectors, and its files follow that page's sections. The kernels are tested
//! against it, and a runtime in another language can be written from it.

mod collision;
mod easing;
mod emission;
mod looks;
mod motion;
mod pieces;
mod random;
mod shape;
mod sprite;
mod stream;
mod strip;
mod tracks;
mod transform;
mod values;

use glam::DVec2;

use crate::effect::measures::OpaquePixels;
use crate::effect::sheet_layout::SheetLayout;
use crate::effect::{DrawOrder, Effect, Emitter, Kind, PictureMeasures, Strip};

pub use easing::eased;

/// An emitter, with the [played](Effect::played) effect that it is in.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub effect: &'a Effect,
    pub measures: &'a PictureMeasures,
    pub index: usize,
}

/// One particle. All else about it is a function of these and its age.
#[derive(Clone, Copy)]
struct Particle<'a> {
    source: Source<'a>,
    key: u64,
    /// How many came before it from its stream or its bursts. It decides what the particle is dealt.
    turn: u64,
    /// Its place from 0 to 1 in an even spacing.
    share: f64,
    born_secs: f64,
    /// When it reads the tracks that are read at a birth. For a sprite, that is now.
    tracks_secs: f64,
    /// How long it has waited for the release. That time is no part of its age.
    waited_secs: f64,
    /// Where its emitter was.
    center: DVec2,
    /// The velocity of its emitter or of its parent.
    carrier_velocity: DVec2,
    /// Red, green and blue from its parent.
    inherited_tint: [f64; 3],
}

/// A particle's own quad, or a piece of a strip.
#[derive(Clone, Debug)]
pub struct Quad {
    pub key: u64,
    pub center: DVec2,
    /// A negative side is mirrored.
    pub size: DVec2,
    pub angle_degrees: f64,
    pub color: [f64; 4],
    /// Its fraction is how far it has faded into the next cell.
    pub cell: f64,
    pub is_trail: bool,
    /// For a piece that has its picture along it: where in the picture it starts and ends.
    pub span: Option<[f64; 2]>,
    /// If it is turned to a velocity: the speed, since near 0 that has hardly any direction.
    pub aligned_speed: Option<f64>,
}

impl<'a> Source<'a> {
    /// The emitter's quads at a time, in draw order.
    pub fn quads(self, secs: f64) -> Vec<Quad> {
        self.unmoved_quads(secs).into_iter().map(|quad| self.transformed(quad, secs)).collect()
    }

    fn unmoved_quads(self, secs: f64) -> Vec<Quad> {
        let emitter = self.emitter();
        if emitter.kind != Kind::Particles {
            return self.sprite(secs).into_iter().collect();
        }
        let most = if emitter.enabled { emitter.max_particles as usize } else { 0 };
        let mut born = self.particles([self.oldest_birth(secs), secs]);
        born.iter_mut().for_each(|it| it.waited_secs = it.wait_by(secs));
        let aged = born.iter().map(|it| (it, secs - it.born_secs - it.waited_secs));
        let alive = aged.filter(|&(it, age)| it.is_alive_at(age + emission::TIE_SECS));
        let mut alive: Vec<_> = alive.take(most).map(|(it, age)| (it, age.max(0.0))).collect();
        if let Some(Strip::Ribbon(ribbon)) = emitter.strip() {
            return strip::ribbon(ribbon, alive);
        }
        if emitter.draw_order == DrawOrder::NewestBehind {
            alive.reverse();
        }
        alive.into_iter().flat_map(|(it, age)| it.quads(age)).collect()
    }

    fn sheet(self) -> SheetLayout {
        SheetLayout::new(self.emitter(), self.measures)
    }

    fn opaque(self) -> Option<&'a OpaquePixels> {
        self.measures.of_shape(self.emitter()).map(|it| &**it)
    }

    /// No particle that is alive at `secs` was born earlier.
    fn oldest_birth(self, secs: f64) -> f64 {
        match self.emitter().sustain {
            Some(_) => f64::NEG_INFINITY,
            None => secs - self.effect.longest_lifetime_secs(self.emitter()),
        }
    }

    fn emitter(self) -> &'a Emitter {
        &self.effect.emitters[self.index]
    }

    fn seed(self) -> u32 {
        self.effect.seed.wrapping_add(self.emitter().seed)
    }
}

/// The unit vector at an angle.
fn unit(degrees: f64) -> DVec2 {
    DVec2::from_angle(degrees.to_radians())
}

fn degrees_of(vector: DVec2) -> f64 {
    if vector == DVec2::ZERO { 0.0 } else { vector.to_angle().to_degrees() }
}

fn smoothstep(x: f64) -> f64 {
    3.0 * x * x - 2.0 * x * x * x
}
