//! The frame kernel for emitters that ask for more than Spray has: a course of their own, or more
//! ways to turn, size and colour a sprite.

use fearless_simd::prelude::*;
use glam::{DVec2, Vec2};

use super::course::{Flight, GLIMPSE_SECS, Pose};
use super::evaluate::{Now, Particles, burned, pack, squashed};
use super::hash::Channel;
use super::key_rolls::ColorRolls;
use super::lanes::{
    Floats, Pair, Words, angle_degrees, at_least_zero, bounded, clamp_to_unit, lane_count,
    lane_numbers, to_floats, turned, unit_vector,
};
use super::page::{Field, Page};
use super::program::{FlatRange, Program};
use super::quad::{Quad, QuadLanes};
use super::ramps::{FlatCurve, Ramps};
use super::stepper::Bodies;
use crate::effect::{Emitter, Mirror};

const SIGN_BIT: u32 = 1 << 31;

#[derive(Clone, Debug)]
pub struct Dress {
    turn: Option<FlatCurve>,
    pub tumble: Option<Tumble>,
    aspect: f32,
    stretch_secs: f32,
    color_rolls: Option<ColorRolls>,
    other_color: Option<(Ramps<3>, Option<ColorRolls>)>,
    /// By a palette, or by a parent.
    pub is_tinted: bool,
    pub ribbon: Option<Ribbon>,
    /// From the pivot to the sprite's centre, in shares of its size.
    pub pivot: Option<Vec2>,
    /// For the width and the height: [`SIGN_BIT`] if it may be mirrored.
    mirror_bits: [u32; 2],
}

/// A flutter.
#[derive(Clone, Debug)]
pub struct Tumble {
    speed: FlatRange,
    shade: f32,
}

/// A trail.
#[derive(Clone, Debug)]
pub struct Ribbon {
    pub segments: usize,
    secs_each: f32,
    width: f32,
    taper: f32,
    fade: f32,
}

/// What a vector of particles looks like, wherever they are.
struct Look<S: Simd> {
    size: Pair<S>,
    color: [Floats<S>; 3],
    opacity: Floats<S>,
    cell_and_tag: Words<S>,
}

impl Dress {
    pub fn new(emitter: &Emitter) -> Self {
        let may_mirror =
            |axis| u32::from([axis, Mirror::Both].contains(&emitter.mirror)) * SIGN_BIT;
        Self {
            turn: FlatCurve::unless(&emitter.rotation_over_life, 0.0),
            tumble: emitter
                .flutter
                .as_ref()
                .map(|it| Tumble { speed: FlatRange::new(it.speed), shade: it.shade as f32 }),
            aspect: emitter.aspect as f32,
            stretch_secs: emitter.speed_stretch as f32,
            color_rolls: ColorRolls::new(&emitter.color, emitter.brightness),
            other_color: emitter.other_color.as_ref().map(|it| {
                (
                    Ramps::of_gradient(it, emitter.brightness),
                    ColorRolls::new(it, emitter.brightness),
                )
            }),
            is_tinted: !emitter.palette.is_empty() || emitter.inherits_color(),
            ribbon: emitter.trail.as_ref().map(|trail| Ribbon {
                segments: trail.segments as usize,
                secs_each: (trail.length / f64::from(trail.segments)) as f32,
                width: trail.width as f32,
                taper: trail.taper as f32,
                fade: trail.fade as f32,
            }),
            pivot: (emitter.pivot != [0.5; 2])
                .then(|| (0.5 - DVec2::from(emitter.pivot)).as_vec2()),
            mirror_bits: [Mirror::X, Mirror::Y].map(may_mirror),
        }
    }

    /// Whether it changes nothing.
    pub fn is_plain(&self) -> bool {
        matches!(
            self,
            Self {
                turn: None,
                tumble: None,
                aspect: 1.0,
                stretch_secs: 0.0,
                color_rolls: None,
                other_color: None,
                is_tinted: false,
                ribbon: None,
                pivot: None,
                mirror_bits: [0, 0],
            }
        )
    }
}

/// Fills `quads` from the first slots of a page that has no gaps: for each particle its trail, from
/// the far end on, and then its own.
#[inline(always)]
pub fn evaluate_dressed<S: Simd>(
    simd: S,
    program: &Program,
    page: &mut Page,
    now: Now,
    quads: &mut [Quad],
) {
    let secs_per_tick = program.clock.ticks_per_sec().recip() as f32;
    let (each, ribbon) = (program.quads_each(), program.dress.ribbon.as_ref());
    let secs_each = ribbon.map_or(0.0, |ribbon| ribbon.secs_each);
    let needs_glimpse = program.is_aligned && !program.course.has_true_velocity();
    page.steps = 0;
    for (index, quads) in quads.chunks_mut(lane_count::<S>() * each).enumerate() {
        let slot = index * lane_count::<S>();
        let particles = &Particles::new(simd, page, slot, now.ticks, secs_per_tick);
        let look = Look::new(program, particles);
        let in_use = lane_numbers(simd).simd_lt((quads.len() / each) as u32);
        let mut flight = Flight { program, particles, now, in_use, bodies: None, steps: 0 };
        if program.course.stepper.is_some() {
            flight.bodies = Some(Bodies::load(particles));
        }

        // One loop for the trail's points, the particle and a glimpse ahead, so that the course is
        // inlined once. The slot keeps the earliest step, which the next frame starts from.
        let (mut kept, mut last) = (None, None::<Pose<S>>);
        for point in 0..each + usize::from(needs_glimpse) {
            let lead_secs = if point < each {
                (point + 1) as f32 * secs_each - each as f32 * secs_each
            } else {
                GLIMPSE_SECS
            };
            let pose = flight.pose(at_least_zero::<S>(particles.age_secs + lead_secs));
            match (&mut last, ribbon) {
                (None, _) => (kept, last) = (flight.bodies, Some(pose)),
                (Some(last), Some(ribbon)) if point < each => {
                    ribbon.segment(&look, point - 1, last.point, pose.point).store_every(
                        each,
                        point - 1,
                        quads,
                    );
                    *last = pose;
                }
                (Some(last), _) => {
                    for axis in 0..2 {
                        last.velocity[axis] = (pose.point[axis] - last.point[axis]) / GLIMPSE_SECS;
                    }
                }
            }
        }
        if let Some(pose) = last {
            look.worn(program, particles, &pose).store_every(each, each - 1, quads);
        }
        let steps = flight.steps;
        if let Some(bodies) = kept {
            bodies.store(page, slot);
            page.steps += steps;
        }
    }
}

impl<S: Simd> Look<S> {
    #[inline(always)]
    fn new(program: &Program, particles: &Particles<S>) -> Self {
        let (progress, dice) = (particles.progress, particles.dice());
        let mut color = program.color.at::<S>(progress);
        if let Some(rolls) = &program.dress.color_rolls {
            rolls.add_to(&mut color, progress, dice);
        }
        if let Some((other, rolls)) = &program.dress.other_color {
            let (mut other, share) = (other.at::<S>(progress), dice.unit(Channel::OtherColor));
            if let Some(rolls) = rolls {
                rolls.add_to(&mut other, progress, dice);
            }
            for (channel, other) in color.iter_mut().zip(other) {
                *channel += (other - *channel) * share;
            }
        }
        if program.dress.is_tinted {
            let mut tint = particles.words(Field::Tint);
            for channel in &mut color {
                *channel *= to_floats::<S>(tint & 0xFF) / 255.0;
                tint >>= 8;
            }
        }
        let cell = match &program.animation {
            Some(it) if it.is_crossfaded => {
                particles.cell_in_steps(it, Quad::FADE_STEPS as f32) | Quad::FADED
            }
            Some(it) => particles.cell(it),
            None => S::u32s::splat(particles.simd, 0),
        };
        let side =
            at_least_zero::<S>(own(particles, &program.size, Field::SizeRoll, Channel::Size));
        let mut size = [side, side];
        if !program.squash.is_zero() {
            size = squashed::<S>(
                side,
                own(particles, &program.squash, Field::SquashRoll, Channel::Squash),
            );
        }
        let opacity = own(particles, &program.opacity, Field::OpacityRoll, Channel::Opacity);
        Self {
            size,
            color: burned::<S>(program, color),
            opacity: clamp_to_unit::<S>(opacity),
            cell_and_tag: cell | program.quad_tag,
        }
    }

    /// The particles' own quads.
    #[inline(always)]
    fn worn(&self, program: &Program, particles: &Particles<S>, pose: &Pose<S>) -> QuadLanes<S> {
        let Dress { turn, tumble, aspect, stretch_secs, pivot, mirror_bits, .. } = &program.dress;
        let (dice, course) = (particles.dice(), &program.course);
        let (mut size, mut color) = ([self.size[0] * *aspect, self.size[1]], self.color);
        let mut angle = particles.angle_degrees(program, pose.aloft_secs);
        if let Some(turn) = turn {
            angle += turn.at(particles.progress, dice, Channel::RotationOverLife);
        }
        if program.is_aligned {
            angle += angle_degrees::<S>(pose.velocity);
        }
        if *stretch_secs > 0.0 {
            let mut speed = length::<S>(pose.velocity);
            if let Some(pace) = course.pace.as_ref().filter(|_| course.has_true_velocity()) {
                speed *=
                    at_least_zero::<S>(pace.at(particles.progress, dice, Channel::SpeedOverLife));
            }
            size[0] += speed * *stretch_secs;
        }
        // A particle that rests at its target lies flat there, at its place's angle.
        let mut loose = S::f32s::splat(particles.simd, 1.0);
        if course.pull.as_ref().is_some_and(|pull| pull.flight_secs.is_some()) {
            loose -= pose.pulled;
            angle = angle * loose + particles.field(Field::PlaceAngle) * pose.pulled;
        }
        if let Some(Tumble { speed, shade }) = tumble {
            let turns = speed.roll(dice, Channel::FlutterSpeed) * pose.aloft_secs * (1.0 / 360.0);
            let turns = (turns + dice.unit(Channel::FlutterPhase)) * loose;
            let facing = unit_vector::<S>(turns)[0].abs();
            // Paper has some thickness, and also nods about its other axis, more slowly.
            size[0] *= facing * 0.92 + 0.08;
            size[1] *= unit_vector::<S>(turns * 0.61)[0] * 0.15 + 0.85;
            for channel in &mut color {
                *channel *= (facing - 1.0) * *shade + 1.0;
            }
        }
        if *mirror_bits != [0, 0] {
            let tosses = dice.bits(Channel::Mirror);
            size[0] = (size[0].bitcast::<Words<S>>() ^ (tosses & mirror_bits[0])).bitcast();
            size[1] = (size[1].bitcast::<Words<S>>() ^ ((tosses << 1) & mirror_bits[1])).bitcast();
        }
        let mut center = pose.point;
        if let Some(pivot) = pivot {
            let arm = [size[0] * pivot.x, size[1] * pivot.y];
            let [right, down] = turned::<S>(arm, unit_vector::<S>(angle * (1.0 / 360.0)));
            center = [center[0] + right, center[1] + down];
        }
        QuadLanes {
            center,
            size,
            angle_degrees: angle,
            color: pack::<S>(color),
            opacity: Quad::pack_unit::<S>(self.opacity),
            cell_and_tag: self.cell_and_tag,
        }
    }
}

impl Ribbon {
    /// The `nth` quad from the far end.
    #[inline(always)]
    fn segment<S: Simd>(
        &self,
        look: &Look<S>,
        nth: usize,
        from: Pair<S>,
        to: Pair<S>,
    ) -> QuadLanes<S> {
        let behind = 1.0 - (nth as f32 + 0.5) / self.segments as f32;
        let along = [to[0] - from[0], to[1] - from[1]];
        QuadLanes {
            center: [(from[0] + to[0]) * 0.5, (from[1] + to[1]) * 0.5],
            size: [length::<S>(along), look.size[1] * (self.width * (1.0 - self.taper * behind))],
            angle_degrees: angle_degrees::<S>(along),
            color: pack::<S>(look.color),
            opacity: Quad::pack_unit::<S>(look.opacity * (1.0 - self.fade * behind)),
            cell_and_tag: look.cell_and_tag | Quad::TRAIL,
        }
    }
}

/// Each particle's own value of a curve whose single roll, if it has one, is kept in its slot.
#[inline(always)]
fn own<S: Simd>(
    particles: &Particles<S>,
    curve: &FlatCurve,
    roll: Field,
    family: Channel,
) -> Floats<S> {
    let mut value = particles.curve(curve, roll);
    if let FlatCurve::Independent(_, rolls) = curve {
        value += rolls.at(particles.progress, particles.dice(), family);
    }
    value
}

#[inline(always)]
fn length<S: Simd>([x, y]: Pair<S>) -> Floats<S> {
    let (x, y) = (bounded::<S>(x), bounded::<S>(y));
    (x * x + y * y).sqrt()
}
