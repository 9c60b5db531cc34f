//! Finds the keys that move particles as an engine's forces do.
//!
//! Gravity, steady pushes and drifts have keys of their own. For any other force, this steps many particles as the
//! engine would, and fits `speed_over_life`, `direction_over_life` and `wind` to where they get. A particle without
//! randomness then follows the engine's own, and a cloud of them has its middle and its size.

use glam::{DMat3, DVec2, DVec3, dvec2, dvec3};
use spritz_core::effect::values::spline::Knot;
use spritz_core::effect::{Curve, Emitter, Orbit, Range, Wind};
use spritz_core::limits;

use super::launch::{self, Outline};
use super::rolls::{Rolls, even_range, mean, middles};
use super::varied::{Varied, bounded, rolled};
use crate::keys::{self, short};
use crate::warnings::Warnings;

/// A life is cut into this many steps.
const STEPS: u32 = 256;
/// A difference of less than this is not worth a key.
const UNSEEN_PX: f64 = 0.3;

/// Where a particle is born, and its first velocity. The axes are the screen's, with z into it.
#[derive(Clone, Copy)]
pub struct Start {
    pub point: DVec3,
    pub velocity: DVec3,
}

/// A vector whose three parts each vary on their own.
#[derive(Clone, Default)]
pub struct VariedVector {
    pub parts: [Varied; 3],
    /// What each part lies along.
    pub axes: DMat3,
}

impl VariedVector {
    fn along_screen(&self, axis: usize) -> Varied {
        let parts = (0..3).map(|it| self.parts[it].scaled(self.axes.col(it)[axis]));
        parts.fold(Varied::default(), |sum, it| sum.plus(&it))
    }
}

/// What acts on a particle, in pixels, seconds and degrees.
#[derive(Default)]
pub struct Forces {
    pub gravity: DVec3,
    /// An acceleration.
    pub push: VariedVector,
    /// A velocity that is added to the particle's own.
    pub drift: VariedVector,
    /// What is radial, tangential or an orbit is about this.
    pub center: DVec3,
    /// Accelerations along the velocity, away from the centre, and clockwise round it.
    pub linear: Varied,
    pub radial: Varied,
    pub tangential: Varied,
    /// Velocities away from the centre and clockwise round it, which leave the particle's own alone.
    pub radial_speed: Varied,
    pub orbit: Varied,
    /// The speed that is lost in a second, and what multiplies the square of the speed for a further loss.
    pub damping: Varied,
    pub friction: Varied,
    /// A speed, and the rate at which any excess over it decays.
    pub limit: Option<(Varied, f64)>,
    /// What multiplies every movement.
    pub pace: Option<Varied>,
    /// The engine's fixed step, or 0. Each of its steps moves by the velocity at the step's end, and so overshoots.
    pub step_secs: f64,
}

struct Particle {
    start: Start,
    life_secs: f64,
    rolls: [f64; 9],
}

fn mean_life_secs(particles: &[Particle]) -> f64 {
    mean(particles.iter().map(|it| it.life_secs))
}

/// Sets the shape and the motion of an emitter that has its lifetime.
pub fn convert(
    start: impl Fn(&mut Rolls) -> Start,
    outline: &Outline,
    forces: &Forces,
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) {
    let particles = Vec::from_iter(Rolls::all().map(|mut rolls| {
        let Start { point, velocity } = start(&mut rolls);
        // One that lives longer is seen for longer, and its lifetime multiplies its way, so it counts by the square.
        let cubes = [emitter.lifetime.min, emitter.lifetime.max].map(|it| it.powi(3));
        let life_secs = rolled(cubes, rolls.unit()).cbrt();
        Particle {
            start: Start { point: point.map(bounded), velocity: velocity.map(bounded) },
            life_secs: life_secs.max(limits::SHORTEST_LIFETIME_SECS),
            rolls: [(); 9].map(|()| rolls.unit()),
        }
    }));
    let points = Vec::from_iter(particles.iter().map(|it| it.start.point.truncate()));
    launch::set_shape(&points, outline, emitter, warnings);
    match forces.have_keys(&particles, emitter) {
        true => forces.set_keys(&particles, &points, emitter),
        false => forces.fit(&particles, &points, emitter),
    }
}

impl Forces {
    fn have_keys(&self, particles: &[Particle], emitter: &Emitter) -> bool {
        let about_center = [&self.radial, &self.tangential, &self.orbit];
        let others = [&self.linear, &self.radial_speed, &self.damping, &self.friction];
        if !others.iter().all(|it| it.is_always(0.0)) || self.limit.is_some() || self.pace.is_some()
        {
            return false;
        }
        let is_flat =
            |it: &Particle| it.start.point.z == self.center.z && it.start.velocity.z == 0.0;
        // A preset's orbit would turn a particle's own travel too.
        let only_orbits = || {
            self.gravity == DVec3::ZERO
                && self.radial.is_always(0.0)
                && self.tangential.is_always(0.0)
                && particles.iter().all(|it| it.start.velocity == DVec3::ZERO)
        };
        about_center.iter().all(|it| it.is_always(0.0))
            || about_center.iter().all(|it| it.range().is_some())
                && self.center.truncate().distance(emitter.position.into()) < 1.0
                && particles.iter().all(is_flat)
                && (self.orbit.is_always(0.0) || only_orbits())
    }

    fn set_keys(&self, particles: &[Particle], points: &[DVec2], emitter: &mut Emitter) {
        let velocities = Vec::from_iter(particles.iter().map(|it| it.start.velocity.truncate()));
        emitter.direction_over_life =
            Curve::constant(launch::set_heading(points, &velocities, emitter));
        let range = |it: &Varied| it.range().unwrap_or(Range::fixed(0.0));
        (emitter.radial_acceleration, emitter.tangential_acceleration) =
            (range(&self.radial), range(&self.tangential));
        emitter.orbit = (!self.orbit.is_always(0.0))
            .then(|| Orbit { speed: range(&self.orbit), ..Orbit::default() });

        let life_secs = mean_life_secs(particles);
        // A preset's own steps overshoot too.
        let is_stepped = !self.radial.is_always(0.0) || !self.tangential.is_always(0.0);
        let own_step_secs = if is_stepped { 1.0 / 60.0 } else { 0.0 };
        let lead_secs = (self.step_secs - own_step_secs) / 2.0;
        let [x, y] = [0, 1].map(|axis| {
            let (mut wind, push) = (self.drift.along_screen(axis), self.push.along_screen(axis));
            let steady = push.range().filter(|it| it.is_fixed()).map(|it| it.min);
            emitter.acceleration[axis] = short(self.gravity[axis] + steady.unwrap_or(0.0));
            if steady.is_none() {
                wind = wind.plus(&push.accumulated(life_secs));
            }
            let overshoot = emitter.acceleration[axis] * lead_secs;
            if self.step_secs > 0.0 && overshoot.abs() * life_secs > UNSEEN_PX {
                wind = wind.plus(&Varied::fixed(overshoot));
            }
            wind.curve()
        });
        set_wind(Wind { x, y }, emitter);
    }

    /// Fits each particle's way at each step, over its lifetime, as `course × launch + drift`. Those are complex
    /// numbers, and only `launch` is the particle's own.
    fn fit(&self, particles: &[Particle], points: &[DVec2], emitter: &mut Emitter) {
        let (ways, unpulled) = (self.ways(particles, 1.0), self.ways(particles, 0.0));
        let power = |all: &[DVec2]| mean(all.iter().map(|it| it.length_squared()));
        let farthest = unpulled.iter().map(|it| (power(it), it)).max_by(|a, b| a.0.total_cmp(&b.0));
        let (launch_power, launches) = farthest.expect("there are steps");
        let middle = mean(launches.iter().copied());
        let offsets = Vec::from_iter(launches.iter().map(|&it| it - middle));
        // If all set off alike, nothing tells their own way from the drift but the flight without a pull.
        let (causes, effects) = if power(&offsets) > 0.01 * launch_power {
            (&offsets, &ways)
        } else {
            (launches, &unpulled)
        };
        let cause_power = power(causes).max(1e-12);
        let courses = Vec::from_iter(effects.iter().map(|all| {
            let shared = mean(all.iter().zip(causes).map(|(way, it)| way.rotate(conjugate(*it))));
            shared / cause_power
        }));
        let drifts = Vec::from_iter(ways.iter().zip(&courses).map(|(all, course)| {
            let rest = all.iter().zip(launches).map(|(&way, &launch)| way - course.rotate(launch));
            let [x, y] = [0, 1].map(|axis| even_range(rest.clone().map(|it| it[axis])));
            [dvec2(x[0], y[0]), dvec2(x[1], y[1])]
        }));

        // The speed is the highest that it reaches, and the heading is that of its first real movement.
        let paces = rates(&courses);
        let fastest = paces.iter().map(|it| it.1.length()).fold(1e-12, f64::max);
        let first = paces
            .iter()
            .find(|it| it.1.length() > 0.01 * fastest)
            .map_or(DVec2::X, |it| it.1.normalize());
        let velocities = Vec::from_iter(launches.iter().map(|it| it.rotate(first) * fastest));
        let degrees = launch::set_heading(points, &velocities, emitter);

        let life_secs = mean_life_secs(particles);
        let reach_px = life_secs * ways.iter().map(|it| power(it)).fold(0.0, f64::max).sqrt();
        let is_random = particles.iter().any(|it| it.life_secs != particles[0].life_secs)
            || ways.last().is_some_and(|all| {
                all.iter().any(|it| it.distance(all[0]) * life_secs > UNSEEN_PX)
            });
        let slack = if is_random { 0.01 * reach_px } else { 0.0 }.max(UNSEEN_PX) / life_secs;
        let speed = power(&velocities).sqrt();
        if speed > slack {
            let paces = paces.iter().map(|it| (it.0, it.1.rotate(conjugate(first)) / fastest));
            set_course(&Vec::from_iter(paces), degrees, slack / speed, emitter);
        }
        let [middles, reaches] =
            [0, 1].map(|nth| rates(&Vec::from_iter(drifts.iter().map(|it| it[nth]))));
        let [x, y] = [0, 1].map(|axis| {
            if drifts.iter().flatten().all(|it| it[axis].abs() <= slack) {
                return Curve::constant(0.0);
            }
            let knots = middles
                .iter()
                .zip(&reaches)
                .map(|(it, reach)| (it.0, [it.1[axis], reach.1[axis].max(0.0)]));
            curve_within(slack, &Vec::from_iter(knots), 0.0)
        });
        set_wind(Wind { x, y }, emitter);
    }

    /// For each step from the birth on, how far each particle has moved on the screen, over its lifetime. `pull`
    /// multiplies the forces that have a direction of their own.
    fn ways(&self, particles: &[Particle], pull: f64) -> Vec<Vec<DVec2>> {
        let mut states = Vec::from_iter(particles.iter().map(|it| it.start));
        let mut ways = vec![vec![DVec2::ZERO; particles.len()]];
        // An engine reads its curves at the end of each of its steps.
        let lead = self.step_secs / 2.0 / mean_life_secs(particles);
        for share in middles(STEPS) {
            let now = self.at(share + lead, pull);
            let step = |(state, particle): (&mut Start, &Particle)| {
                *state = now(*state, particle);
                let overshoot = (state.velocity - particle.start.velocity) * self.step_secs / 2.0;
                (state.point - particle.start.point + overshoot).truncate() / particle.life_secs
            };
            ways.push(states.iter_mut().zip(particles).map(step).collect());
        }
        ways
    }

    /// What one step at this share of a life does to a particle.
    fn at(&self, share: f64, pull: f64) -> impl Fn(Start, &Particle) -> Start {
        let scalars = [
            &self.linear,
            &self.radial,
            &self.tangential,
            &self.radial_speed,
            &self.orbit,
            &self.damping,
        ];
        let (scalars, friction) = (scalars.map(|it| it.ends(share)), self.friction.ends(share));
        let vectors = [&self.push, &self.drift]
            .map(|it| (it.axes, it.parts.each_ref().map(|it| it.ends(share))));
        let limit = self.limit.as_ref().map(|it| (it.0.ends(share), it.1));
        let pace = self.pace.as_ref().map_or([1.0; 2], |it| it.ends(share));
        // Most forces are off, and each of these takes a root or a sine.
        let has_vectors = vectors.iter().any(|it| it.1 != [[0.0; 2]; 3]);
        let [linear, radial, tangential, radial_speed, orbit, damping] = scalars;
        let is_on = |ends: &[[f64; 2]]| ends.iter().any(|it| *it != [0.0; 2]);
        let (is_pushed, is_carried) = (is_on(&[radial, tangential]), is_on(&[radial_speed, orbit]));
        move |Start { point, velocity: before }, Particle { life_secs, rolls, .. }| {
            let secs = life_secs / f64::from(STEPS);
            let vector = |nth: usize| {
                let (axes, [x, y, z]) = &vectors[nth];
                let parts =
                    || dvec3(rolled(*x, rolls[6]), rolled(*y, rolls[7]), rolled(*z, rolls[8]));
                if has_vectors { *axes * parts() } else { DVec3::ZERO }
            };
            let (linear, mut arm) = (rolled(linear, rolls[0]), point - self.center);
            let mut acceleration = (self.gravity + vector(0)) * pull;
            if linear > 0.0 {
                acceleration += (before + acceleration * secs / 2.0).normalize_or_zero() * linear;
            }
            if is_pushed {
                let outward = (arm + before * secs / 2.0).normalize_or_zero();
                acceleration += outward * rolled(radial, rolls[1])
                    + outward.truncate().perp().normalize_or_zero().extend(0.0)
                        * rolled(tangential, rolls[2]);
            }
            let free = before + acceleration * secs;

            let free_speed = free.length().max(f64::MIN_POSITIVE);
            let mut speed = (free_speed
                - (rolled(damping, rolls[5]).max(0.0) - linear.min(0.0)) * secs)
                .max(0.0);
            speed /= 1.0 + rolled(friction, rolls[5]).max(0.0) * speed * secs;
            if let Some((limit, decay)) = limit {
                speed -= (speed - rolled(limit, rolls[5]).max(0.0)).max(0.0)
                    * (1.0 - (-decay * secs).exp());
            }
            let velocity = free * (bounded(speed) / free_speed);

            let secs = secs * rolled(pace, rolls[3]);
            let half_way = ((before + velocity) / 2.0 + vector(1) * pull) * secs / 2.0;
            arm += half_way;
            if is_carried {
                // One that is at the very centre leaves it in any direction.
                let anywhere = || DVec2::from_angle(rolls[8] * std::f64::consts::TAU).extend(0.0);
                arm = DVec2::from_angle((rolled(orbit, rolls[4]) * secs).to_radians())
                    .rotate(arm.truncate())
                    .extend(arm.z);
                arm += arm.try_normalize().unwrap_or_else(anywhere)
                    * (rolled(radial_speed, rolls[3]) * secs).max(-arm.length());
            }
            Start { point: (self.center + arm + half_way).map(bounded), velocity }
        }
    }
}

fn conjugate(number: DVec2) -> DVec2 {
    dvec2(number.x, -number.y)
}

/// How fast the values at the ends of the steps change over a life, at the middle of each step.
fn rates(values: &[DVec2]) -> Vec<(f64, DVec2)> {
    let steps = f64::from(STEPS);
    let rate = |(nth, &[from, to]): (u32, &[DVec2; 2])| {
        ((f64::from(nth) + 0.5) / steps, (to - from) * steps)
    };
    (0..).zip(values.array_windows()).map(rate).collect()
}

/// Sets the curves that turn and scale the first velocity into each of `paces`. A `slack` is a share of that.
fn set_course(paces: &[(f64, DVec2)], first_degrees: f64, slack: f64, emitter: &mut Emitter) {
    let gains = Vec::from_iter(paces.iter().map(|it| (it.0, [it.1.length(), 0.0])));
    emitter.speed_over_life = curve_within(slack, &gains, 1.0);
    let mut heading = (DVec2::X, first_degrees);
    let turns = Vec::from_iter(paces.iter().map(|&(share, pace)| {
        // A particle that all but stands still has no heading to speak of.
        if pace.length() > slack.min(0.02) {
            heading = (pace, heading.1 + heading.0.angle_to(pace).to_degrees());
        }
        (share, [heading.1, 0.0])
    }));
    emitter.direction_over_life = curve_within(slack.to_degrees(), &turns, 0.0);
}

/// A curve with few keys, which is `usual` if `knots` are all near that.
fn curve_within(slack: f64, knots: &[Knot<2>], usual: f64) -> Curve {
    if knots
        .iter()
        .all(|(_, [value, envelope])| (value - usual).abs() <= slack && *envelope <= slack)
    {
        return Curve::constant(usual);
    }
    let knots = keys::simplified(knots, slack / 2.0, limits::KEYS);
    let tidy = |value: f64| spritz_core::effect::values::rounding::rounded(value, 4);
    let noise = slack / 100.0;
    keys::curve(
        knots
            .iter()
            .map(|it| (tidy(it.0), it.1.map(|it| if it.abs() < noise { 0.0 } else { tidy(it) }))),
    )
}

fn set_wind(wind: Wind, emitter: &mut Emitter) {
    emitter.wind = Some(wind).filter(|it| !it.x.is_always(0.0) || !it.y.is_always(0.0));
}
