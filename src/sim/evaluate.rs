//! The frame kernel: from a slot and its age to a quad, in one pass through the registers.
//!
//! A loop for each stage, over a block of vectors, was turned down: it measured no faster, since
//! the kernel is bound by its count of vector operations.

use fearless_simd::prelude::*;

use super::hash::{Dice, pick};
use super::lanes::{
    Floats, Words, angle_degrees, at_least_zero, clamp_to_unit, exponential, lane_count, to_floats,
    to_words,
};
use super::page::{Field, Page};
use super::program::{Animation, Program};
use super::quad::{Quad, QuadLanes};
use super::ramps::{FlatCurve, PROGRESS_SLACK};
use crate::effect::FlipbookMode;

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
    let fixed_color = color::<S>(program, S::f32s::splat(simd, 0.0));
    let (births, deaths) = (page.column(Field::BirthTicks), page.column(Field::DeathTicks));
    let drag = program.drag.map(|drag| (drag, drag.recip()));
    for (index, quads) in quads.chunks_mut(lane_count::<S>()).enumerate() {
        let slot = index * lane_count::<S>();
        let birth_ticks = births.words(simd, slot);
        let life_ticks = deaths.words(simd, slot) - birth_ticks;
        // A birth that ties with the clock may be rounded to the tick after it.
        let age_ticks: Floats<S> =
            (S::u32s::splat(simd, now_ticks) - birth_ticks).cast_signed().max(0).to_float();
        let particles = Particles {
            simd,
            page,
            slot,
            age_secs: age_ticks * secs_per_tick,
            progress: age_ticks / to_floats::<S>(life_ticks),
        };
        let (center, angle_degrees) = particles.motion(program, drag);
        let lanes = QuadLanes::<S> {
            center,
            angle_degrees,
            size: particles.size(program),
            color: if program.color.is_constant() {
                fixed_color
            } else {
                color::<S>(program, particles.progress)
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

/// A vector of slots at their present ages.
struct Particles<'a, S: Simd> {
    simd: S,
    page: &'a Page,
    slot: usize,
    age_secs: Floats<S>,
    /// The share of the life that has passed.
    progress: Floats<S>,
}

impl<S: Simd> Particles<'_, S> {
    #[inline(always)]
    fn field(&self, field: Field) -> Floats<S> {
        self.page.column(field).floats(self.simd, self.slot)
    }

    #[inline(always)]
    fn field_or(&self, field: Field, shared: f32) -> Floats<S> {
        match self.page.optional(field) {
            Some(column) => column.floats(self.simd, self.slot),
            None => S::f32s::splat(self.simd, shared),
        }
    }

    /// The centre and the angle, from the solution of dv/dt = acceleration - drag * v. The
    /// drag comes with its reciprocal.
    #[inline(always)]
    fn motion(&self, program: &Program, drag: Option<(f32, f32)>) -> ([Floats<S>; 2], Floats<S>) {
        let age = self.age_secs;
        // What is left of the first velocity, then its integral, then the integral of that.
        let (kept, coasted, pushed) = match drag {
            None => (S::f32s::splat(self.simd, 1.0), age, age * age * 0.5),
            Some((drag, scale)) => {
                let decay = exponential::<S>(age * -drag);
                (decay.value, decay.minus_one * -scale, decay.minus_tangent * (scale * scale))
            }
        };
        let [push_x, push_y] = program.acceleration;
        let (velocity_x, velocity_y) = (self.field(Field::VelocityX), self.field(Field::VelocityY));
        let x = self.field(Field::X) + (velocity_x * coasted + pushed * push_x);
        let y = self.field(Field::Y) + (velocity_y * coasted + pushed * push_y);

        let mut angle = self.field_or(Field::Rotation, program.rotation.min)
            + self.field_or(Field::Spin, program.spin.min) * age;
        if program.is_aligned {
            let now = [velocity_x * kept + coasted * push_x, velocity_y * kept + coasted * push_y];
            angle += angle_degrees::<S>(now);
        }
        ([x, y], angle)
    }

    #[inline(always)]
    fn curve(&self, curve: &FlatCurve, roll: Field) -> Floats<S> {
        match curve {
            FlatCurve::Shared(ramps) => ramps.at::<S>(self.progress)[0],
            FlatCurve::Rolled(ramps) => {
                let [value, envelope] = ramps.at::<S>(self.progress);
                value + envelope * self.field(roll)
            }
        }
    }

    #[inline(always)]
    fn size(&self, program: &Program) -> [Floats<S>; 2] {
        let side = at_least_zero::<S>(self.curve(&program.size, Field::SizeRoll));
        if program.squash.is_zero() {
            return [side, side];
        }
        let squash = self.curve(&program.squash, Field::SquashRoll);
        let factor = squash.abs() + 1.0;
        let (short, long, is_wide) = (side / factor, side * factor, squash.simd_lt(0.0));
        [is_wide.select(long, short), is_wide.select(short, long)]
    }

    #[inline(always)]
    fn cell(&self, animation: &Animation) -> Words<S> {
        /// Keeps a step, plus a first cell, exact in an `f32`.
        const MOST_STEPS: f32 = (1 << 23) as f32;
        let cells = animation.cells as f32;
        let first = self.field_or(Field::FirstCell, 0.0);
        let steps = self.age_secs * self.field_or(Field::CellRate, animation.fps.min);
        let step = floor_past_ties::<S>(steps).min(MOST_STEPS);
        to_words::<S>(match animation.mode {
            FlipbookMode::Loop => remainder::<S>(first + step, cells),
            FlipbookMode::Once => {
                (first + floor_past_ties::<S>(self.progress * (-first + cells))).min(cells - 1.0)
            }
            FlipbookMode::PingPong => {
                let round_trip = 2.0 * cells - 2.0;
                let place = remainder::<S>(first + step, round_trip);
                place.min(-place + round_trip)
            }
            FlipbookMode::Random => {
                let dice = Dice::<S>(self.page.column(Field::Dice).words(self.simd, self.slot));
                return pick::<S>(dice.cell_bits(to_words::<S>(step)), animation.cells);
            }
        })
    }
}

/// Red, green and blue, packed. Past full strength, a colour burns toward white.
#[inline(always)]
fn color<S: Simd>(program: &Program, progress: Floats<S>) -> [Words<S>; 3] {
    let mut channels = program.color.at::<S>(progress);
    if program.may_burn {
        let share = channels[0].max(channels[1]).max(channels[2]).max(1.0).recip();
        for channel in &mut channels {
            *channel = (clamp_to_unit::<S>(*channel * share) - 1.0) * share + 1.0;
        }
    }
    let [red, green, blue] = channels;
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
