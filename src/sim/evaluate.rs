//! The frame kernel: from a slot and its age to a quad, in one pass through the registers.
//!
//! It plays all that Spray can. An emitter that asks for more goes through [`super::dress`], which
//! is built from the same parts, so that the others pay nothing for it.
//!
//! A loop for each stage, over a block of vectors, was turned down: it gains up to a tenth with AVX2
//! on Zen 3, and loses as much with AVX-512 on Zen 5.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::hash::{Channel, Dice, pick};
use super::lanes::{
    Floats, Pair, Words, angle_degrees, at_least_zero, clamp_to_unit, exponential, lane_count,
    to_floats, to_words,
};
use super::page::{Field, Page};
use super::program::{Animation, Program};
use super::quad::{Quad, QuadLanes};
use super::ramps::{FlatCurve, PROGRESS_SLACK};
use crate::effect::FlipbookMode;

/// What all of a page's particles share in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Now {
    pub ticks: u32,
    /// How far particles that follow their emitter are moved.
    pub anchor: Vec2,
    /// The target's point.
    pub goal: Vec2,
}

/// Fills `quads` from the first slots of a page that has no gaps.
#[inline(always)]
pub fn evaluate<S: Simd>(
    simd: S,
    program: &Program,
    page: &Page,
    now_ticks: u32,
    quads: &mut [Quad],
) {
    let secs_per_tick = program.clock.ticks_per_sec().recip() as f32;
    let fixed_color =
        pack::<S>(burned::<S>(program, program.color.at::<S>(S::f32s::splat(simd, 0.0))));
    let drag = Drag::of(program);
    for (index, quads) in quads.chunks_mut(lane_count::<S>()).enumerate() {
        let particles =
            Particles::new(simd, page, index * lane_count::<S>(), now_ticks, secs_per_tick);
        let drift = Drift::<S>::new(drag, particles.age_secs);
        let velocity = page.pair(simd, Field::VelocityX, particles.slot);
        let center =
            drift.point(page.pair(simd, Field::X, particles.slot), velocity, program.acceleration);
        let mut angle = particles.angle_degrees(program, particles.age_secs);
        if program.is_aligned {
            angle += angle_degrees::<S>(drift.velocity(velocity, program.acceleration));
        }
        let lanes = QuadLanes::<S> {
            center,
            angle_degrees: angle,
            size: particles.size(program),
            color: if program.color.is_constant() {
                fixed_color
            } else {
                pack::<S>(burned::<S>(program, program.color.at::<S>(particles.progress)))
            },
            opacity: Quad::pack_unit::<S>(particles.curve(&program.opacity, Field::OpacityRoll)),
            cell_and_tag: match &program.animation {
                Some(animation) => particles.cell(animation) | program.quad_tag,
                None => S::u32s::splat(simd, program.quad_tag),
            },
        };
        lanes.store(quads);
    }
}

/// A drag that is not zero, with its reciprocal.
#[derive(Clone, Copy)]
pub struct Drag(f32, f32);

impl Drag {
    #[inline(always)]
    pub fn of(program: &Program) -> Option<Self> {
        program.drag.map(|drag| Self(drag, drag.recip()))
    }
}

/// The solution of dv/dt = acceleration - drag * v, after some time.
#[derive(Clone, Copy)]
pub struct Drift<S: Simd> {
    /// The share that is left of the first velocity.
    pub kept: Floats<S>,
    /// The integral of that.
    pub coasted: Floats<S>,
    /// And the integral of that.
    pub pushed: Floats<S>,
}

impl<S: Simd> Drift<S> {
    #[inline(always)]
    pub fn new(drag: Option<Drag>, secs: Floats<S>) -> Self {
        let Some(Drag(drag, scale)) = drag else {
            return Self {
                kept: S::f32s::splat(secs.token(), 1.0),
                coasted: secs,
                pushed: secs * secs * 0.5,
            };
        };
        let decay = exponential::<S>(secs * -drag);
        Self {
            kept: decay.value,
            coasted: decay.minus_one * -scale,
            pushed: decay.minus_tangent * (scale * scale),
        }
    }

    #[inline(always)]
    pub fn point(&self, start: Pair<S>, velocity: Pair<S>, push: [f32; 2]) -> Pair<S> {
        [
            start[0] + (velocity[0] * self.coasted + self.pushed * push[0]),
            start[1] + (velocity[1] * self.coasted + self.pushed * push[1]),
        ]
    }

    #[inline(always)]
    pub fn velocity(&self, [x, y]: Pair<S>, push: [f32; 2]) -> Pair<S> {
        [x * self.kept + self.coasted * push[0], y * self.kept + self.coasted * push[1]]
    }
}

/// A vector of slots at their present ages.
pub struct Particles<'a, S: Simd> {
    pub simd: S,
    page: &'a Page,
    pub slot: usize,
    pub age_secs: Floats<S>,
    pub life_secs: Floats<S>,
    /// The share of the life that has passed.
    pub progress: Floats<S>,
}

impl<'a, S: Simd> Particles<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, page: &'a Page, slot: usize, now_ticks: u32, secs_per_tick: f32) -> Self {
        let birth_ticks = page.column(Field::BirthTicks).words(simd, slot);
        let life_ticks =
            to_floats::<S>(page.column(Field::DeathTicks).words(simd, slot) - birth_ticks);
        // A birth that ties with the clock may be rounded to the tick after it.
        let age_ticks: Floats<S> =
            (S::u32s::splat(simd, now_ticks) - birth_ticks).cast_signed().max(0).to_float();
        let (age_secs, life_secs) = (age_ticks * secs_per_tick, life_ticks * secs_per_tick);
        Self { simd, page, slot, age_secs, life_secs, progress: age_ticks / life_ticks }
    }

    #[inline(always)]
    pub fn words(&self, field: Field) -> Words<S> {
        self.page.column(field).words(self.simd, self.slot)
    }

    #[inline(always)]
    pub fn field(&self, field: Field) -> Floats<S> {
        self.words(field).bitcast()
    }

    #[inline(always)]
    pub fn pair(&self, x: Field) -> Pair<S> {
        self.page.pair(self.simd, x, self.slot)
    }

    #[inline(always)]
    pub fn dice(&self) -> Dice<S> {
        Dice(self.words(Field::Dice))
    }

    #[inline(always)]
    fn field_or(&self, field: Field, shared: f32) -> Floats<S> {
        match self.page.optional(field) {
            Some(column) => column.floats(self.simd, self.slot),
            None => S::f32s::splat(self.simd, shared),
        }
    }

    /// After spinning for `secs`.
    #[inline(always)]
    pub fn angle_degrees(&self, program: &Program, secs: Floats<S>) -> Floats<S> {
        self.field_or(Field::Rotation, program.rotation.min)
            + self.field_or(Field::Spin, program.spin.min) * secs
    }

    /// Without the rolls of independent keys.
    #[inline(always)]
    pub fn curve(&self, curve: &FlatCurve, roll: Field) -> Floats<S> {
        match curve {
            FlatCurve::Shared(ramps) | FlatCurve::Independent(ramps, _) => {
                ramps.at::<S>(self.progress)[0]
            }
            FlatCurve::Rolled(ramps) => {
                let [value, envelope] = ramps.at::<S>(self.progress);
                value + envelope * self.field(roll)
            }
        }
    }

    #[inline(always)]
    fn size(&self, program: &Program) -> Pair<S> {
        let side = at_least_zero::<S>(self.curve(&program.size, Field::SizeRoll));
        if program.squash.is_zero() {
            return [side, side];
        }
        squashed::<S>(side, self.curve(&program.squash, Field::SquashRoll))
    }

    #[inline(always)]
    pub fn cell(&self, animation: &Animation) -> Words<S> {
        self.cell_in_steps(animation, 1.0)
    }

    /// How far its flipbook has come, in `steps` for each cell.
    #[inline(always)]
    pub fn cell_in_steps(&self, animation: &Animation, steps: f32) -> Words<S> {
        /// Keeps a step, plus a first cell, exact in an `f32`.
        const MOST_STEPS: f32 = (1 << 23) as f32;
        let all = animation.cells as f32 * steps;
        let first = self.field_or(Field::FirstCell, 0.0) * steps;
        let taken = self.age_secs * self.field_or(Field::CellRate, animation.fps.min) * steps;
        let step = floor_past_ties::<S>(taken).min(MOST_STEPS);
        to_words::<S>(match animation.mode {
            FlipbookMode::Deck => first,
            FlipbookMode::Loop => remainder::<S>(first + step, all),
            FlipbookMode::Once => {
                (first + floor_past_ties::<S>(self.progress * (-first + all))).min(all - steps)
            }
            FlipbookMode::PingPong => {
                let round_trip = 2.0 * (all - steps);
                let place = remainder::<S>(first + step, round_trip);
                place.min(-place + round_trip)
            }
            FlipbookMode::Random => {
                let bits = self.dice().nth_bits(Channel::FlipbookCell, to_words::<S>(step));
                return pick::<S>(bits, animation.cells);
            }
        })
    }
}

/// The width and the height.
#[inline(always)]
pub fn squashed<S: Simd>(side: Floats<S>, squash: Floats<S>) -> Pair<S> {
    let factor = squash.abs() + 1.0;
    let (short, long, is_wide) = (side / factor, side * factor, squash.simd_lt(0.0));
    [is_wide.select(long, short), is_wide.select(short, long)]
}

/// Past full strength, a colour burns toward white.
#[inline(always)]
pub fn burned<S: Simd>(program: &Program, mut channels: [Floats<S>; 3]) -> [Floats<S>; 3] {
    if program.may_burn {
        let share = channels[0].max(channels[1]).max(channels[2]).max(1.0).recip();
        for channel in &mut channels {
            *channel = (clamp_to_unit::<S>(*channel * share) - 1.0) * share + 1.0;
        }
    }
    channels
}

#[inline(always)]
pub fn pack<S: Simd>([red, green, blue]: [Floats<S>; 3]) -> [Words<S>; 3] {
    [Quad::pack_unit::<S>(red), Quad::pack_unit::<S>(green), Quad::pack_unit::<S>(blue)]
}

/// Rounds down, but takes a hair below a whole number for that number.
#[inline(always)]
fn floor_past_ties<S: Simd>(x: Floats<S>) -> Floats<S> {
    (x * (1.0 + PROGRESS_SLACK)).floor()
}

#[inline(always)]
fn remainder<S: Simd>(whole: Floats<S>, divisor: f32) -> Floats<S> {
    whole - (whole / divisor).floor() * divisor
}
