//! The birth kernel: rolls what a particle keeps for life, once.

use fearless_simd::prelude::*;

use super::hash::{Channel, Dice, pick};
use super::lanes::{
    Floats, MOST_LANES, Pair, angle_degrees, lane_count, splat_pair, to_floats, turned, unit_vector,
};
use super::page::{Field, Page};
use super::program::{Area, Program};
use super::stepper::NOT_STARTED;
use crate::effect::stencil::Stencil;
use crate::effect::{FlipbookMode, Flow, ShapeKind};

/// Gives the slots that have only been admitted their birth values.
#[inline(always)]
pub fn derive<S: Simd>(simd: S, program: &Program, page: &mut Page) {
    for slot in (page.derived..page.len).step_by(lane_count::<S>()) {
        let dice = Dice::<S>(page.column(Field::PENDING_DICE).words(simd, slot));
        let [x, y] = page.pair(simd, Field::X, slot);
        let mut share = None;
        if let Some(column) = page.optional(Field::Share) {
            share = Some(column.floats(simd, slot));
        }
        let mut normal = None;
        if let Some(area) = &program.area {
            let [right, down] = offset(area, dice, share.take());
            if let Some([scale_x, scale_y]) = area.normal_scale {
                normal = Some([right * scale_x, down * scale_y]);
            }
            let mut offset = [right * area.stretch, down];
            if let Some((_, axis)) = program.angle {
                offset = turned::<S>(offset, splat_pair(simd, axis));
            }
            page.set_pair::<S>(Field::X, slot, [x + offset[0], y + offset[1]]);
        }
        let ([right, down], length) = heading(program, dice, normal, share);
        let speed = program.speed.roll(dice, Channel::Speed) / length;
        let mut velocity = [right * speed, down * speed];
        if program.inherits_velocity() {
            let push = page.pair(simd, Field::PushX, slot);
            velocity = [velocity[0] + push[0], velocity[1] + push[1]];
        }
        page.set_pair::<S>(Field::VelocityX, slot, velocity);
        if program.is_dressed {
            page.set_pair::<S>(Field::CenterX, slot, [x, y]);
            page.set_pair::<S>(Field::HeadingX, slot, [right / length, down / length]);
            page.set_words::<S>(Field::Steps, slot, S::u32s::splat(simd, NOT_STARTED));
        }
        page.set_words::<S>(Field::Dice, slot, dice.0);
        let mut rotation = program.rotation.roll(dice, Channel::Rotation);
        if program.faces_launch {
            // By the speed's sign alone, so that a particle at rest faces its heading.
            let way = S::f32s::splat(simd, 1.0).copysign(speed);
            rotation += angle_degrees::<S>([right * way, down * way]);
        }
        page.set_floats::<S>(Field::Rotation, slot, rotation);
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
        if let Some(animation) =
            program.animation.as_ref().filter(|it| it.mode != FlipbookMode::Deck)
        {
            let first = pick::<S>(dice.bits(Channel::FlipbookStart), animation.cells);
            page.set_floats::<S>(Field::FirstCell, slot, to_floats::<S>(first));
            page.set_floats::<S>(
                Field::CellRate,
                slot,
                animation.fps.roll(dice, Channel::FlipbookRate),
            );
        }
    }
    page.derived = page.len;
}

/// A point of the area, before it is stretched. `share` is how far along it lies, if it is not rolled.
#[inline(always)]
fn offset<S: Simd>(area: &Area, dice: Dice<S>, share: Option<Floats<S>>) -> Pair<S> {
    let [a, b] = area.half_size;
    let (mut u, mut v) = (dice.unit(Channel::ShapeU), dice.unit(Channel::ShapeV));
    match share {
        // Each half of the shares takes one half of the outline.
        Some(share) if area.kind == ShapeKind::Box && area.is_edge => {
            (u, v) = (share * 2.0 - (share * 2.0).floor(), share);
        }
        Some(share) => u = share,
        None => {}
    }
    match (area.kind, area.is_edge) {
        (ShapeKind::Image, _) if let Some(stencil) = &area.stencil => {
            let across = share.and(Some(dice.unit(Channel::ShapeU)));
            let [x, y] = in_stencil::<S>(stencil, u, across, [v, dice.unit(Channel::ShapeW)]);
            [x * a, y * b]
        }
        (ShapeKind::Box, false) | (ShapeKind::Image, _) => {
            [(u * 2.0 - 1.0) * a, (v * 2.0 - 1.0) * b]
        }
        (ShapeKind::Box, true) => {
            let along = u * (2.0 * (a + b));
            let side = S::f32s::splat(u.token(), 1.0).copysign(v - 0.5);
            let is_level = along.simd_lt(2.0 * a);
            [is_level.select(along - a, side * a), is_level.select(side * b, along - (2.0 * a + b))]
        }
        (ShapeKind::Line, _) => [(u * 2.0 - 1.0) * a, (u * 2.0 - 1.0) * b],
        (ShapeKind::Ellipse, is_edge) => {
            let [cos, sin] = unit_vector::<S>(u);
            let radius = if is_edge { S::f32s::splat(u.token(), 1.0) } else { v.sqrt() };
            [cos * radius * a, sin * radius * b]
        }
        (ShapeKind::Ring | ShapeKind::Arc, _) => {
            let [cos, sin] = unit_vector::<S>(u * area.arc_turns[1] + area.arc_turns[0]);
            let radius = (v * (1.0 - area.hollow) + area.hollow).sqrt();
            [cos * radius * a, sin * radius * b]
        }
    }
}

/// A point at `within` in the opaque pixel that `share` picks, from -1 to 1 across the picture.
/// With `across`, `share` picks only the row.
#[inline(always)]
fn in_stencil<S: Simd>(
    stencil: &Stencil,
    share: Floats<S>,
    across: Option<Floats<S>>,
    within: Pair<S>,
) -> Pair<S> {
    let mut corners = [[0.0; MOST_LANES]; 2];
    for (lane, &share) in share.as_slice().iter().enumerate() {
        let pixel = match &across {
            Some(across) => stencil.pixel_in_row(share, across.as_slice()[lane]),
            None => stencil.pixel(share),
        };
        [corners[0][lane], corners[1][lane]] = pixel.map(|it| it as f32);
    }
    let mut point = within;
    for axis in 0..2 {
        let corner = S::f32s::from_slice(share.token(), &corners[axis][..lane_count::<S>()]);
        point[axis] = (corner + within[axis]) * (2.0 / stencil.size_px[axis] as f32) - 1.0;
    }
    point
}

/// A vector along the heading at birth, and what to divide it by for a unit vector. `normal`, of
/// any length, replaces the emitter's direction, and `share` the roll for the spread.
#[inline(always)]
fn heading<S: Simd>(
    program: &Program,
    dice: Dice<S>,
    normal: Option<Pair<S>>,
    share: Option<Floats<S>>,
) -> (Pair<S>, Floats<S>) {
    let one = S::f32s::splat(dice.0.token(), 1.0);
    let sign = match program.flow {
        Flow::Out => one,
        Flow::In => -one,
        Flow::Both => dice.unit(Channel::Flow).simd_lt(0.5).select(-one, one),
    };
    let across = match share {
        Some(share) => share * 2.0 - 1.0,
        None => dice.signed(Channel::Spread),
    };
    let mut turns = across * program.spread_turns;
    let aimed = turns + program.direction_turns;
    let Some([x, y]) = normal else { return (unit_vector::<S>(aimed), sign) };
    if let Some((angle_turns, _)) = program.angle {
        turns += angle_turns;
    }
    // The very centre has no normal, so it keeps the emitter's direction.
    let length = (x * x + y * y).sqrt();
    let has_normal = length.simd_gt(0.0);
    let turn = unit_vector::<S>(has_normal.select(turns, aimed));
    (turned::<S>([has_normal.select(x, one), y], turn), has_normal.select(length, one) * sign)
}
