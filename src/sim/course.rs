//! Where a particle is at any age, with all that takes it off its free flight.

use fearless_simd::prelude::*;
use glam::{DVec2, Vec2};

use super::evaluate::{Drag, Drift, Now, Particles};
use super::hash::{Channel, Dice};
use super::lanes::{
    Floats, Mask, Pair, at_least_zero, at_most, bounded, clamp_to_unit, direction, smoothstep,
    splat_pair, to_floats, turned, unit_vector,
};
use super::page::Field;
use super::program::{FlatRange, Program};
use super::ramps::FlatCurve;
use super::stepper::{Bodies, Stepper};
use crate::effect::{Ease, Effect, Emitter, Layout, Places, Turbulence};

/// Where a velocity has no formula, it is the move over this time.
pub const GLIMPSE_SECS: f32 = 1.0 / 256.0;

/// In the order in which they apply.
#[derive(Clone, Debug)]
pub struct Course {
    pub pace: Option<FlatCurve>,
    pub stepper: Option<Stepper>,
    pub swirl: Option<Swirl>,
    pub currents: Option<Currents>,
    pub pull: Option<Pull>,
}

/// An orbit.
#[derive(Clone, Debug)]
pub struct Swirl {
    speed: FlatRange,
    radius: FlatCurve,
    flatten: f32,
}

/// Turbulence, as a sum of waves that each push across their own direction. Such a flow neither
/// bunches particles up nor thins them out.
#[derive(Clone, Debug)]
pub struct Currents {
    /// How often all the waves come round together. In a loop, once for each cycle.
    cycles_per_sec: f64,
    strength: f32,
    scatter: f32,
    waves: [Wave; 4],
}

#[derive(Clone, Copy, Debug)]
struct Wave {
    turns_per_px: Vec2,
    /// A whole number.
    turns_per_cycle: f32,
    first_turns: f32,
    push: Vec2,
}

/// A target.
#[derive(Clone, Debug)]
pub struct Pull {
    pub at: Vec2,
    pub flight_secs: Option<f64>,
    delay: f32,
    ease: Ease,
    places: Option<Places>,
}

/// A vector of particles at some age.
#[derive(Clone, Copy)]
pub struct Pose<S: Simd> {
    pub point: Pair<S>,
    /// Before the speed over life, and without the orbit, the currents and the target.
    pub velocity: Pair<S>,
    /// The age, less the time spent lying on the floor.
    pub aloft_secs: Floats<S>,
    /// How far the target has taken over, from 0 to 1.
    pub pulled: Floats<S>,
}

/// Follows a vector of particles. It is cheapest to ask for their ages in rising order.
pub struct Flight<'a, S: Simd> {
    pub program: &'a Program,
    pub particles: &'a Particles<'a, S>,
    pub now: Now,
    pub in_use: Mask<S>,
    pub bodies: Option<Bodies<S>>,
    pub steps: usize,
}

impl Course {
    pub fn new(effect: &Effect, emitter: &Emitter) -> Self {
        let seed = effect.seed.wrapping_add(emitter.seed);
        Self {
            pace: FlatCurve::unless(&emitter.speed_over_life, 1.0),
            stepper: Stepper::new(emitter),
            swirl: emitter.orbit.as_ref().map(|orbit| Swirl {
                speed: FlatRange::new(orbit.speed),
                radius: FlatCurve::new(&orbit.radius),
                flatten: orbit.flatten as f32,
            }),
            currents: emitter
                .turbulence
                .as_ref()
                .map(|it| Currents::new(it, seed, effect.period_secs())),
            pull: emitter.target.as_ref().map(|target| Pull {
                at: DVec2::from(target.at).as_vec2(),
                flight_secs: target.flight,
                delay: target.delay as f32,
                ease: target.ease,
                places: target.places.clone(),
            }),
        }
    }

    pub fn is_free(&self) -> bool {
        self.pace.is_none() && self.stepper.is_none() && self.has_true_velocity()
    }

    /// Whether a [`Pose`]'s velocity points along the flight.
    pub fn has_true_velocity(&self) -> bool {
        self.swirl.is_none() && self.currents.is_none() && self.pull.is_none()
    }
}

impl<S: Simd> Flight<'_, S> {
    #[inline(always)]
    pub fn pose(&mut self, age_secs: Floats<S>) -> Pose<S> {
        /// Leaves room for a speed of 10⁹, however negative the drag.
        const MOST_DRIFT: f32 = 1e20;
        let Self { program, particles, now, in_use, .. } = *self;
        let Course { pace, stepper, swirl, currents, pull } = &program.course;
        let (dice, life_secs) = (particles.dice(), particles.life_secs);
        let progress = age_secs / life_secs;
        let flown_secs = match pace {
            Some(pace) => {
                at_least_zero::<S>(pace.area(progress, dice, Channel::SpeedOverLife) * life_secs)
            }
            None => age_secs,
        };
        let Drift { kept, coasted, pushed } = Drift::<S>::new(Drag::of(program), flown_secs);
        let drift =
            Drift::<S> { kept, coasted: coasted.min(MOST_DRIFT), pushed: pushed.min(MOST_DRIFT) };
        let (start, launch) = (particles.pair(Field::X), particles.pair(Field::VelocityX));
        let mut pose = Pose::<S> {
            point: drift.point(start, launch, program.acceleration),
            velocity: drift.velocity(launch, program.acceleration),
            aloft_secs: age_secs,
            pulled: S::f32s::splat(particles.simd, 0.0),
        };
        let floor_y = stepper.as_ref().and_then(|it| it.ground).map(|ground| ground.y);
        if let (Some(stepper), Some(bodies)) = (stepper, &mut self.bodies) {
            let reached =
                stepper.reach(program, particles, (bodies, in_use), flown_secs, &mut self.steps);
            (pose.point, pose.velocity) = (reached.point, reached.velocity);
            match (floor_y, pace) {
                (Some(_), Some(_)) => pose.aloft_secs *= reached.aloft_secs / flown_secs.max(1e-9),
                (Some(_), None) => pose.aloft_secs = reached.aloft_secs,
                (None, _) => {}
            }
        }
        let [mut x, mut y] = pose.point;
        if let Some(swirl) = swirl {
            let coasting = drift.point(start, launch, [0.0; 2]);
            let [right, down] =
                swirl.shift(program, particles, coasting, progress, pose.aloft_secs);
            (x, y) = (x + right, y + down);
        }
        if let Some(currents) = currents {
            let [right, mut down] = currents.shift(particles, dice, [x, y], pose.aloft_secs);
            if let Some(floor_y) = floor_y {
                // Or a particle would come to rest in the air.
                down *= clamp_to_unit::<S>((-y + floor_y) / currents.strength.max(1e-3));
            }
            (x, y) = (x + right, y + down);
        }
        (x, y) = (x + now.anchor.x, y + now.anchor.y);
        if let Some(pull) = pull {
            let [right, down] = particles.pair(Field::PlaceX);
            pose.pulled = pull.weight::<S>(age_secs, life_secs);
            let free = -pose.pulled + 1.0;
            x = x * free + (right + now.goal.x) * pose.pulled;
            y = y * free + (down + now.goal.y) * pose.pulled;
        }
        if let Some(floor_y) = floor_y {
            y = at_most::<S>(y, floor_y);
        }
        pose.point = [x, y];
        pose
    }
}

impl Swirl {
    /// How far the orbit moves a particle that, with no push, would be at `coasting`.
    #[inline(always)]
    fn shift<S: Simd>(
        &self,
        program: &Program,
        particles: &Particles<S>,
        coasting: Pair<S>,
        progress: Floats<S>,
        secs: Floats<S>,
    ) -> Pair<S> {
        let (dice, center, heading) =
            (particles.dice(), particles.pair(Field::CenterX), particles.pair(Field::HeadingX));
        let arm = [coasting[0] - center[0], coasting[1] - center[1]];
        let radius = self.radius.at(progress, dice, Channel::OrbitRadius);
        let (tilt_turns, tilt) = program.angle.unwrap_or((0.0, Vec2::X));
        let turns = self.speed.roll(dice, Channel::OrbitSpeed) * secs * (1.0 / 360.0) - tilt_turns;
        let [x, y] = turned::<S>(
            [arm[0] + heading[0] * radius, arm[1] + heading[1] * radius],
            unit_vector::<S>(turns),
        );
        let [x, y] = turned::<S>([x, y * self.flatten], splat_pair(particles.simd, tilt));
        [x - arm[0], y - arm[1]]
    }
}

impl Currents {
    fn new(turbulence: &Turbulence, seed: u32, period_secs: Option<f64>) -> Self {
        /// For each wave: its direction in degrees, and its length, its pace and its push as shares.
        const WAVES: [[f64; 4]; 4] = [
            [0.0, 1.0, 0.8125, 0.36],
            [83.0, 0.79, -1.0, 0.32],
            [139.0, 0.47, 1.3125, 0.18],
            [221.0, 0.33, -1.8125, 0.14],
        ];
        let Turbulence { strength, size, frequency, scatter } = *turbulence;
        let cycles_per_sec = period_secs.map_or(frequency / 16.0, f64::recip);
        let roll = |key: usize| Dice::of_one(!seed, key as u64).unit(Channel::Turbulence)[0];
        let wave = |index: usize| {
            let [degrees, length, pace, push] = WAVES[index];
            let along = direction(degrees + 360.0 * f64::from(roll(WAVES.len())));
            let turns = if frequency > 0.0 {
                (frequency * pace.abs() / cycles_per_sec).round().max(1.0)
            } else {
                0.0
            };
            Wave {
                turns_per_px: along / (size * length) as f32,
                turns_per_cycle: turns.copysign(pace) as f32,
                first_turns: roll(index),
                push: along.perp() * (strength * push) as f32,
            }
        };
        Self {
            cycles_per_sec,
            strength: strength as f32,
            scatter: scatter as f32,
            waves: std::array::from_fn(wave),
        }
    }

    /// How far through their cycle they are at `secs`.
    pub fn phase(&self, secs: f64) -> f32 {
        (secs * self.cycles_per_sec).fract() as f32
    }

    #[inline(always)]
    fn shift<S: Simd>(
        &self,
        particles: &Particles<S>,
        dice: Dice<S>,
        point: Pair<S>,
        secs: Floats<S>,
    ) -> Pair<S> {
        let (x, y) = (bounded::<S>(point[0]), bounded::<S>(point[1]));
        let cycles = particles.field(Field::Phase) + secs * self.cycles_per_sec as f32;
        let (mut bits, mut sum) =
            (dice.bits(Channel::Turbulence), splat_pair(particles.simd, Vec2::ZERO));
        for Wave { turns_per_px, turns_per_cycle, first_turns, push } in self.waves {
            let own = to_floats::<S>(bits & 0xFF) * (self.scatter / 256.0) + first_turns;
            let turns = x * turns_per_px.x + y * turns_per_px.y + cycles * turns_per_cycle + own;
            let [_, sin] = unit_vector::<S>(turns);
            (sum, bits) = ([sum[0] + sin * push.x, sum[1] + sin * push.y], bits >> 8);
        }
        // They take hold over the first third of the life, so a particle starts where it is born.
        let grip = smoothstep::<S>(clamp_to_unit::<S>(secs * 3.0 / particles.life_secs));
        [sum[0] * grip, sum[1] * grip]
    }
}

impl Pull {
    /// The offset from the target's point, and the angle in degrees, at which a particle rests.
    pub fn place(&self, ordinal: u64) -> (Vec2, f32) {
        self.places.as_ref().map_or((Vec2::ZERO, 0.0), |places| place(places, ordinal))
    }

    #[inline(always)]
    fn weight<S: Simd>(&self, age_secs: Floats<S>, life_secs: Floats<S>) -> Floats<S> {
        let flight_secs = life_secs.min(self.flight_secs.map_or(f32::MAX, |secs| secs as f32));
        let share = clamp_to_unit::<S>((age_secs / flight_secs - self.delay) / (1.0 - self.delay));
        let left = -share + 1.0;
        match self.ease {
            Ease::InOut => smoothstep::<S>(share),
            Ease::In => share * share,
            Ease::Out => -(left * left * left) + 1.0,
        }
    }
}

/// The offset and the angle of the place that the particle with this ordinal takes.
pub fn place(places: &Places, ordinal: u64) -> (Vec2, f32) {
    let Places { layout, count, columns, spacing, angle } = *places;
    let (nth, spacing) = ((ordinal % u64::from(count)) as u32, DVec2::from(spacing));
    let from_middle = |nth: u32, count: u32| f64::from(nth) - f64::from(count - 1) / 2.0;
    let (offset, degrees) = match layout {
        Layout::Row => (spacing * from_middle(nth, count), 0.0),
        Layout::Grid => {
            let (column, row) = (
                from_middle(nth % columns, columns.min(count)),
                from_middle(nth / columns, count.div_ceil(columns)),
            );
            (spacing * DVec2::new(column, row), 0.0)
        }
        Layout::Fan => {
            let step_degrees = angle / f64::from(count.max(2) - 1);
            let (degrees, radius) =
                (step_degrees * from_middle(nth, count), spacing.x / step_degrees.to_radians());
            let [cos, sin] = direction(degrees).as_dvec2().into();
            let arc = DVec2::new(sin * radius, (1.0 - cos) * radius.abs());
            (arc + DVec2::Y * spacing.y * from_middle(nth, count), degrees * spacing.x.signum())
        }
    };
    (offset.as_vec2(), degrees as f32)
}
