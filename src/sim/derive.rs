//! The birth kernel: rolls what a particle keeps for life, once.

use fearless_simd::prelude::*;

use super::hash::{Channel, Dice, pick};
use super::lanes::{Floats, lane_count, to_floats, unit_vector};
use super::page::{Field, Page};
use super::program::{Area, Program};
use crate::effect::{Flow, ShapeKind};

/// Gives the slots that have only been admitted their birth values.
#[inline(always)]
pub fn derive<S: Simd>(simd: S, program: &Program, page: &mut Page) {
    for slot in (page.derived..page.len).step_by(lane_count::<S>()) {
        let dice = Dice::<S>(page.column(Field::PENDING_DICE).words(simd, slot));
        let mut normal = None;
        if let Some(area) = &program.area {
            let [x, y] = offset(area, dice);
            let born_x = page.column(Field::X).floats(simd, slot) + x * area.stretch;
            page.set_floats::<S>(Field::X, slot, born_x);
            let born_y = page.column(Field::Y).floats(simd, slot) + y;
            page.set_floats::<S>(Field::Y, slot, born_y);
            if let Some([scale_x, scale_y]) = area.normal_scale {
                normal = Some([x * scale_x, y * scale_y]);
            }
        }
        let [velocity_x, velocity_y] = velocity(program, dice, normal);
        page.set_floats::<S>(Field::VelocityX, slot, velocity_x);
        page.set_floats::<S>(Field::VelocityY, slot, velocity_y);
        page.set_floats::<S>(Field::Rotation, slot, program.rotation.roll(dice, Channel::Rotation));
        page.set_floats::<S>(Field::Spin, slot, program.spin.roll(dice, Channel::Spin));

        if page.has(Field::SizeRoll) {
            page.set_floats::<S>(Field::SizeRoll, slot, dice.signed(Channel::Size));
        }
        if page.has(Field::SquashRoll) {
            page.set_floats::<S>(Field::SquashRoll, slot, dice.signed(Channel::Squash));
        }
        if page.has(Field::OpacityRoll) {
            // Spray rolls transparency, which is the opposite.
            page.set_floats::<S>(Field::OpacityRoll, slot, -dice.signed(Channel::Opacity));
        }
        if let Some(animation) = &program.animation {
            let first = pick::<S>(dice.bits(Channel::FlipbookStart), animation.cells);
            page.set_floats::<S>(Field::FirstCell, slot, to_floats::<S>(first));
            page.set_floats::<S>(
                Field::CellRate,
                slot,
                animation.fps.roll(dice, Channel::FlipbookRate),
            );
            page.set_words::<S>(Field::Dice, slot, dice.0);
        }
    }
    page.derived = page.len;
}

/// A point of the area, before it is stretched.
#[inline(always)]
fn offset<S: Simd>(area: &Area, dice: Dice<S>) -> [Floats<S>; 2] {
    let [a, b] = area.half_size;
    let (u, v) = (dice.unit(Channel::ShapeU), dice.unit(Channel::ShapeV));
    match (area.kind, area.is_edge) {
        (ShapeKind::Box, false) => [(u * 2.0 - 1.0) * a, (v * 2.0 - 1.0) * b],
        (ShapeKind::Box, true) => {
            let along = u * (2.0 * (a + b));
            let side = S::f32s::splat(u.token(), 1.0).copysign(v - 0.5);
            let is_level = along.simd_lt(2.0 * a);
            [is_level.select(along - a, side * a), is_level.select(side * b, along - (2.0 * a + b))]
        }
        (ShapeKind::Ellipse, is_edge) => {
            let [cos, sin] = unit_vector::<S>(u);
            let radius = if is_edge { S::f32s::splat(u.token(), 1.0) } else { v.sqrt() };
            [cos * radius * a, sin * radius * b]
        }
    }
}

/// The velocity at birth. `normal`, of any length, replaces the emitter's direction.
#[inline(always)]
fn velocity<S: Simd>(
    program: &Program,
    dice: Dice<S>,
    normal: Option<[Floats<S>; 2]>,
) -> [Floats<S>; 2] {
    let speed = program.speed.roll(dice, Channel::Speed);
    let speed = match program.flow {
        Flow::Out => speed,
        Flow::In => -speed,
        Flow::Both => dice.unit(Channel::Flow).simd_lt(0.5).select(-speed, speed),
    };
    let turns = dice.signed(Channel::Spread) * program.spread_turns;
    let aimed = turns + program.direction_turns;
    let Some([x, y]) = normal else {
        let [cos, sin] = unit_vector::<S>(aimed);
        return [cos * speed, sin * speed];
    };
    // The very centre has no normal, so it keeps the emitter's direction.
    let length = (x * x + y * y).sqrt();
    let has_normal = length.simd_gt(0.0);
    let one = S::f32s::splat(x.token(), 1.0);
    let (x, speed) = (has_normal.select(x, one), speed / has_normal.select(length, one));
    let [cos, sin] = unit_vector::<S>(has_normal.select(turns, aimed));
    [(x * cos - y * sin) * speed, (x * sin + y * cos) * speed]
}
