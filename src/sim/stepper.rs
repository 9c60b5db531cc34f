//! Motion with no closed form: radial and tangential pushes, and the floor.
//!
//! A particle is stepped from its birth at a fixed rate, so its place depends on its age alone. Its
//! slot keeps the last whole step, so a frame takes about one more.

use fearless_simd::prelude::*;

use super::evaluate::{Drag, Drift, Particles};
use super::hash::Channel;
use super::lanes::{
    Floats, Mask, Pair, Words, at_least_zero, at_most, bounded, to_floats, to_words,
};
use super::page::{Field, Page};
use super::program::{FlatRange, Program};
use crate::effect::steering::STEPS_PER_SEC;
use crate::effect::{Emitter, Floor};

/// More steps than any particle takes. A slot that is past its age starts again from its birth.
pub const NOT_STARTED: u32 = i32::MAX as u32;
const STEP_SECS: f32 = STEPS_PER_SEC.recip() as f32;

#[derive(Clone, Debug)]
pub struct Stepper {
    /// Radial, then tangential.
    pushes: Option<[FlatRange; 2]>,
    pub ground: Option<Ground>,
}

/// A [`Floor`], flattened.
#[derive(Clone, Copy, Debug)]
pub struct Ground {
    pub y: f32,
    bounce: f32,
    /// The share of the sideways speed that a touch leaves.
    slip: f32,
}

/// A vector of particles, each at a step of its own.
#[derive(Clone, Copy)]
pub struct Bodies<S: Simd> {
    pub steps: Words<S>,
    pub point: Pair<S>,
    pub velocity: Pair<S>,
    /// The time that it has not been lying on the floor.
    pub aloft_secs: Floats<S>,
}

impl Stepper {
    pub fn new(emitter: &Emitter) -> Option<Self> {
        let pushes = [emitter.radial_acceleration, emitter.tangential_acceleration];
        let ground = |&Floor { y, bounce, friction }| Ground {
            y: y as f32,
            bounce: bounce as f32,
            slip: 1.0 - friction as f32,
        };
        emitter.is_stepped().then(|| Self {
            pushes: emitter.has_forces().then(|| pushes.map(FlatRange::new)),
            ground: emitter.floor.as_ref().map(ground),
        })
    }

    /// Brings the lanes of `bodies` that are in use to their last whole step before `secs`, and
    /// returns them as they are at `secs` itself. It adds the whole steps to `work`.
    #[inline(always)]
    pub fn reach<S: Simd>(
        &self,
        program: &Program,
        particles: &Particles<S>,
        (bodies, in_use): (&mut Bodies<S>, Mask<S>),
        secs: Floats<S>,
        work: &mut usize,
    ) -> Bodies<S> {
        let simd = particles.simd;
        let zero = S::f32s::splat(simd, 0.0);
        let wanted = to_words::<S>(in_use.select(secs * STEPS_PER_SEC as f32, zero));
        let (mut point, velocity) = (particles.pair(Field::X), particles.pair(Field::VelocityX));
        if let Some(ground) = self.ground {
            point[1] = at_most::<S>(point[1], ground.y);
        }
        let newborn = Bodies { steps: zero.bitcast(), point, velocity, aloft_secs: zero };
        *bodies = newborn.or(bodies.steps.simd_gt(wanted), bodies);

        let mut forces = None;
        if let Some([radial, tangential]) = self.pushes {
            let radial = radial.roll(particles.dice(), Channel::RadialAcceleration);
            let tangential = tangential.roll(particles.dice(), Channel::TangentialAcceleration);
            forces = Some((particles.pair(Field::CenterX), [radial, tangential]));
        }
        let step_secs = S::f32s::splat(simd, STEP_SECS);
        let whole = Drift::<S>::new(Drag::of(program), step_secs);
        let step = Step { acceleration: program.acceleration, ground: self.ground, forces, whole };
        loop {
            let is_due = bodies.steps.simd_lt(wanted);
            if !is_due.any_true() {
                break;
            }
            *work += is_due.to_bitmask().count_ones() as usize;
            *bodies = step.take(bodies, step_secs, &whole).or(is_due, bodies);
        }
        let rest_secs = at_least_zero::<S>(secs - to_floats::<S>(wanted) * STEP_SECS);
        step.take(bodies, rest_secs, &Drift::<S>::new(Drag::of(program), rest_secs))
    }
}

struct Step<S: Simd> {
    acceleration: [f32; 2],
    ground: Option<Ground>,
    /// The centre, then the radial and the tangential push.
    forces: Option<(Pair<S>, Pair<S>)>,
    whole: Drift<S>,
}

impl<S: Simd> Step<S> {
    /// A step, or the first `secs` of one. `drift` is for as long.
    #[inline(always)]
    fn take(&self, from: &Bodies<S>, secs: Floats<S>, drift: &Drift<S>) -> Bodies<S> {
        let [push_x, push_y] = self.acceleration;
        let mut to = Bodies { steps: from.steps + 1, aloft_secs: from.aloft_secs + secs, ..*from };
        let mut gravity = S::f32s::splat(secs.token(), push_y);
        // The falling speed as the move begins, and what pulls on it during the move.
        let (falling, pull);
        if let Some((center, [radial, tangential])) = self.forces {
            // The velocity first, then the position.
            let (x, y) = (from.point[0] - center[0], from.point[1] - center[1]);
            let scale = (x * x + y * y).sqrt().max(1e-6).recip();
            let (x, y) = (x * scale, y * scale);
            gravity += y * radial + x * tangential;
            let push = [x * radial - y * tangential + push_x, gravity];
            for (axis, push) in push.into_iter().enumerate() {
                let velocity = from.velocity[axis] * self.whole.kept + push * self.whole.coasted;
                to.velocity[axis] = tamed::<S>(velocity);
                to.point[axis] = bounded::<S>(from.point[axis] + to.velocity[axis] * secs);
            }
            (falling, pull) = (to.velocity[1], S::f32s::splat(secs.token(), 0.0));
        } else {
            // Between two touches of the floor, the closed form holds.
            let [x, y] = drift.point(from.point, from.velocity, self.acceleration);
            let [right, down] = drift.velocity(from.velocity, self.acceleration);
            to.point = [bounded::<S>(x), bounded::<S>(y)];
            to.velocity = [tamed::<S>(right), tamed::<S>(down)];
            (falling, pull) = (from.velocity[1], gravity);
        }
        let Some(ground) = self.ground else { return to };
        let touches = to.point[1].simd_ge(ground.y);
        if !touches.any_true() {
            return to;
        }

        // The moment of the touch, as if the speed changed evenly over the move.
        let height = -from.point[1] + ground.y;
        let gain = (to.velocity[1] - falling) / secs.max(1e-6);
        let impact = at_least_zero::<S>(falling * falling + gain * height * 2.0).sqrt();
        let fall_secs = height * 2.0 / (falling + impact).max(1e-9);
        let after_secs = at_least_zero::<S>(secs - fall_secs);
        let rebound = impact * ground.bounce;
        let y = (pull * after_secs * 0.5 - rebound) * after_secs + ground.y;
        let bounced = Bodies {
            point: [to.point[0], at_most::<S>(y, ground.y)],
            velocity: [to.velocity[0] * ground.slip, tamed::<S>(pull * after_secs - rebound)],
            ..to
        };
        // Friction holds it during the move too, or a wind would have it creep for ever.
        let held = after_secs / secs.max(1e-9) * (1.0 - ground.slip);
        let lying = Bodies {
            point: [
                to.point[0] - (to.point[0] - from.point[0]) * held,
                S::f32s::splat(secs.token(), ground.y),
            ],
            velocity: [bounced.velocity[0], S::f32s::splat(secs.token(), 0.0)],
            aloft_secs: from.aloft_secs + (secs - after_secs),
            ..to
        };
        // A hop of less than two steps is the last.
        lying.or(rebound.simd_lt(gravity * STEP_SECS), &bounced).or(touches, &to)
    }
}

/// Neither so large that it overflows, nor so small that arithmetic on it is slow.
#[inline(always)]
fn tamed<S: Simd>(speed: Floats<S>) -> Floats<S> {
    speed.abs().simd_lt(1e-9).select(S::f32s::splat(speed.token(), 0.0), bounded::<S>(speed))
}

impl<S: Simd> Bodies<S> {
    #[inline(always)]
    pub fn load(particles: &Particles<S>) -> Self {
        Self {
            steps: particles.words(Field::Steps),
            point: particles.pair(Field::StepX),
            velocity: particles.pair(Field::StepVelocityX),
            aloft_secs: particles.field(Field::StepAloft),
        }
    }

    #[inline(always)]
    pub fn store(&self, page: &mut Page, slot: usize) {
        page.set_words::<S>(Field::Steps, slot, self.steps);
        page.set_pair::<S>(Field::StepX, slot, self.point);
        page.set_pair::<S>(Field::StepVelocityX, slot, self.velocity);
        page.set_floats::<S>(Field::StepAloft, slot, self.aloft_secs);
    }

    /// Its own lanes where `is_ours`, and else those of `other`.
    #[inline(always)]
    fn or(&self, is_ours: Mask<S>, other: &Self) -> Self {
        let mut chosen = *self;
        chosen.steps = is_ours.select(self.steps, other.steps);
        chosen.aloft_secs = is_ours.select(self.aloft_secs, other.aloft_secs);
        for axis in 0..2 {
            chosen.point[axis] = is_ours.select(self.point[axis], other.point[axis]);
            chosen.velocity[axis] = is_ours.select(self.velocity[axis], other.velocity[axis]);
        }
        chosen
    }
}
