//! Where a particle is at an age.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::random::BANK;
use super::values::UNBOUNDED;
use super::{Particle, random, smoothstep, unit};
use crate::effect::{Ease, Floor, Layout, Target, Track, Turbulence};

pub const STEP_SECS: f64 = 1.0 / 60.0;
/// Where a velocity has no formula, it is measured over this time.
pub const GLIMPSE_SECS: f64 = 1.0 / 256.0;

#[derive(Clone, Copy)]
pub struct Pose {
    pub point: DVec2,
    /// That of the free flight, the pushes and the bounces.
    pub velocity: DVec2,
    /// The age, less the time spent lying on the floor.
    pub aloft_secs: f64,
    /// How far the target has taken over, from 0 to 1.
    pub pull: f64,
}

impl Particle<'_> {
    /// `follow_offset` is how far its emitter has carried it.
    pub(super) fn pose(&self, t: f64, follow_offset: DVec2) -> Pose {
        let (emitter, heading, life) = (self.source.emitter(), self.launch().1, self.lifetime());
        let t = self.flight_age(t);
        let (at_birth, flown) = (self.first_pose(), self.flown(t));
        let mut pose = match emitter.is_stepped() {
            true => self.stepped(at_birth, flown),
            false => self.flight(at_birth, emitter.acceleration.into(), flown),
        };
        pose.aloft_secs = if emitter.bounces() { t * pose.aloft_secs / flown.max(1e-9) } else { t };

        if let Some(orbit) = &emitter.orbit {
            let arm = self.flight(at_birth, DVec2::ZERO, flown).point - self.center;
            let reach = arm + heading * self.curve(&orbit.radius, 21, UNBOUNDED, t / life);
            let degrees =
                self.range(orbit.speed, 20) * (pose.aloft_secs + self.turned_in_wait_secs());
            let turned = unit(degrees - self.angle()).rotate(reach);
            pose.point += unit(self.angle()).rotate(turned * dvec2(1.0, orbit.flatten)) - arm;
        }
        if emitter.veers() {
            pose.point += self.veer(at_birth, t);
        }
        pose.point += heading.perp() * self.curve(&emitter.sway, BANK + 9, UNBOUNDED, t / life);
        if let Some(wind) = &emitter.wind {
            let area = |curve, channel| self.area(curve, channel, t / life);
            pose.point += life * dvec2(area(&wind.x, BANK + 10), area(&wind.y, BANK + 11));
        }
        if let Some(turbulence) = &emitter.turbulence {
            pose.point += self.drift(turbulence, pose);
        }
        pose.point += follow_offset;
        if let Some(target) = &emitter.target {
            let flight = target.flight.map_or(life, |secs| secs.min(life));
            let delay = self.range(target.delays(), BANK + 3);
            let q = ((t / flight - delay) / (1.0 - delay)).clamp(0.0, 1.0);
            pose.pull = match target.ease {
                Ease::InOut => smoothstep(q),
                Ease::In => q * q,
                Ease::Out => 1.0 - (1.0 - q).powi(3),
            };
            pose.point = pose.point.lerp(DVec2::from(target.at) + self.place(target).0, pose.pull);
        }
        self.above_floor(pose)
    }

    fn first_pose(&self) -> Pose {
        let (emitter, (point, heading)) = (self.source.emitter(), self.launch());
        let velocity = heading * self.range(emitter.speed, 2) * self.at_birth(Track::Speed)[0]
            + self.carrier_velocity * emitter.inherit_velocity;
        Pose { point, velocity: self.limited(velocity), aloft_secs: 0.0, pull: 0.0 }
    }

    fn limited(&self, velocity: DVec2) -> DVec2 {
        velocity.clamp_length_max(self.source.emitter().speed_limit().unwrap_or(f64::INFINITY))
    }

    /// How far `direction_over_life` has moved it from its straight course by the age `t`.
    fn veer(&self, at_birth: Pose, t: f64) -> DVec2 {
        let (curve, life) = (&self.source.emitter().direction_over_life, self.lifetime());
        let starts = (0..=32).map(|n| f64::from(n) / 32.0).filter(|&p| p < t / life);
        let shares: Vec<_> = starts.chain([t / life]).collect();
        let piece = |&[from, to]: &[f64; 2]| {
            let coast = |p: f64| self.flight(at_birth, DVec2::ZERO, self.flown(p * life)).point;
            let area = |p| self.area(curve, BANK + 8, p);
            let way = coast(to) - coast(from);
            unit((area(to) - area(from)) / (to - from)).rotate(way) - way
        };
        shares.array_windows().map(piece).sum()
    }

    /// How many seconds of flight `speed_over_life` makes of the age `t`.
    fn flown(&self, t: f64) -> f64 {
        let life = self.lifetime();
        (life * self.area(&self.source.emitter().speed_over_life, 19, t / life)).max(0.0)
    }

    fn above_floor(&self, mut pose: Pose) -> Pose {
        if let Some(floor) = self.source.emitter().bouncy_floor() {
            pose.point.y = pose.point.y.min(floor.y);
        }
        pose
    }

    /// The age at each bounce before the age `end`. Its last landing counts as one.
    pub(super) fn bounces(&self, end: f64) -> Vec<f64> {
        let (mut pose, flown) = (self.above_floor(self.first_pose()), self.flown(end));
        let touches = (0..(flown / STEP_SECS).ceil() as u32).filter_map(|step| {
            let into_step;
            (pose, into_step) = self.step(pose, STEP_SECS);
            Some(f64::from(step) * STEP_SECS + into_step?).filter(|&it| it < flown)
        });
        // Halving the span of ages undoes `speed_over_life`.
        let age_at = |touch: f64| {
            let halve = |[early, late]: [f64; 2], _| match early.midpoint(late) {
                t if self.flown(t) < touch => [t, late],
                t => [early, t],
            };
            (0..40).fold([0.0, self.lifetime()], halve)[1]
        };
        touches.map(age_at).collect()
    }

    pub(super) fn measured_velocity(&self, t: f64, follow_offset: DVec2) -> DVec2 {
        let [now, later] = [t, t + GLIMPSE_SECS].map(|t| self.pose(t, follow_offset).point);
        (later - now) / GLIMPSE_SECS
    }

    /// Free flight with drag, for `t` seconds on from `from`.
    fn flight(&self, from: Pose, push: DVec2, t: f64) -> Pose {
        let (k, v0) = (self.source.emitter().drag, from.velocity);
        let (travel, velocity) = if k.abs() < 1e-4 {
            (v0 * t + push * t * t / 2.0, v0 + push * t)
        } else {
            let decay = (-k * t).clamp(-60.0, 60.0).exp();
            let f = (1.0 - decay) / k;
            (v0 * f + push * (t - f) / k, v0 * decay + push * f)
        };
        Pose { point: from.point + travel, velocity, aloft_secs: from.aloft_secs + t, ..from }
    }

    /// Whole steps from the birth, and then a part of one.
    fn stepped(&self, pose: Pose, t: f64) -> Pose {
        let (pose, steps) = (self.above_floor(pose), (t / STEP_SECS).floor());
        let pose = (0..steps as u32).fold(pose, |pose, _| self.step(pose, STEP_SECS).0);
        self.step(pose, t - steps * STEP_SECS).0
    }

    /// The first `secs` of a step, and how far into it the particle comes down on the floor.
    fn step(&self, from: Pose, secs: f64) -> (Pose, Option<f64>) {
        let emitter = self.source.emitter();
        let mut push = DVec2::from(emitter.acceleration);
        // Also the falling speed as the move begins, and what pulls on it during the move.
        let (to, falling, pull) = if emitter.has_forces() {
            let outward = (from.point - self.center) / from.point.distance(self.center).max(1e-6);
            push += outward * self.range(emitter.radial_acceleration, 17)
                + outward.perp() * self.range(emitter.tangential_acceleration, 18);
            let velocity = self.limited(self.flight(from, push, STEP_SECS).velocity);
            let point = from.point + velocity * secs;
            (Pose { point, velocity, aloft_secs: from.aloft_secs + secs, ..from }, velocity.y, 0.0)
        } else {
            let mut to = self.flight(from, push, secs);
            if emitter.speed_limit().is_some() {
                to.velocity = self.limited(to.velocity);
                to.point = from.point + from.velocity.midpoint(to.velocity) * secs;
            }
            (to, from.velocity.y, push.y)
        };
        let Some(&Floor { y, bounce, friction, .. }) =
            emitter.bouncy_floor().filter(|it| to.point.y >= it.y)
        else {
            return (to, None);
        };

        // The moment of the touch, as if the speed changed evenly over the move.
        let (height, gain) = (y - from.point.y, (to.velocity.y - falling) / secs.max(1e-6));
        let impact = (falling * falling + 2.0 * gain * height).max(0.0).sqrt();
        let after = (secs - 2.0 * height / (falling + impact).max(1e-9)).max(0.0);
        let (rebound, sideways) = (impact * bounce, to.velocity.x * (1.0 - friction));
        let was_aloft = height > 0.0 || from.velocity.y != 0.0;
        let to = if rebound < push.y * STEP_SECS {
            // A hop of less than two steps is the last, and the particle lies on the floor.
            let x = to.point.x - (to.point.x - from.point.x) * friction * after / secs.max(1e-9);
            Pose {
                point: dvec2(x, y),
                velocity: dvec2(sideways, 0.0),
                aloft_secs: to.aloft_secs - after,
                ..to
            }
        } else {
            let point =
                dvec2(to.point.x, y + (pull * after * after / 2.0 - rebound * after).min(0.0));
            Pose { point, velocity: dvec2(sideways, pull * after - rebound), ..to }
        };
        (to, was_aloft.then_some(secs - after))
    }

    /// How far four waves, which each push across their own direction, have moved it.
    fn drift(&self, turbulence: &Turbulence, Pose { point, aloft_secs, .. }: Pose) -> DVec2 {
        /// For each wave: its direction in degrees, and its length, its speed and its push as shares.
        const WAVES: [[f64; 4]; 4] = [
            [0.0, 1.0, 0.8125, 0.36],
            [83.0, 0.79, -1.0, 0.32],
            [139.0, 0.47, 1.3125, 0.18],
            [221.0, 0.33, -1.8125, 0.14],
        ];
        let (effect, &Turbulence { strength, size, frequency, scatter, .. }) =
            (self.source.effect, turbulence);
        let cycles_per_sec = if effect.looping { 1.0 / effect.duration } else { frequency / 16.0 };
        let cycles = (self.born_secs + aloft_secs) * cycles_per_sec;
        let shared = |key| random::u(!self.source.seed(), key, 22);
        let mut drift = DVec2::ZERO;
        for (n, [degrees, length, speed, push]) in (0..).zip(WAVES) {
            let along = unit(degrees + 360.0 * shared(4));
            let whole = if frequency > 0.0 {
                (frequency * speed.abs() / cycles_per_sec).round().max(1.0)
            } else {
                0.0
            };
            let own = f64::from(self.bits(22) >> (8 * n) & 0xFF) / 256.0 * scatter;
            let turns = point.dot(along) / (size * length)
                + cycles * whole.copysign(speed)
                + shared(n)
                + own;
            drift += along.perp() * strength * push * (TAU * turns).sin();
        }
        if let Some(floor) = self.source.emitter().bouncy_floor() {
            drift.y *= ((floor.y - point.y) / strength.max(1e-3)).clamp(0.0, 1.0);
        }
        drift * smoothstep((3.0 * aloft_secs / self.lifetime()).min(1.0))
    }

    /// Its own place's offset from the target, and that place's angle in degrees.
    pub(super) fn place(&self, target: &Target) -> (DVec2, f64) {
        let Some(places) = &target.places else { return (DVec2::ZERO, 0.0) };
        let (count, columns, spacing) = (places.count, places.columns, DVec2::from(places.spacing));
        let n = (self.turn % u64::from(count)) as u32;
        let from_middle = |n: u32, count: u32| f64::from(n) - f64::from(count - 1) / 2.0;
        match places.layout {
            Layout::Row => (spacing * from_middle(n, count), 0.0),
            Layout::Grid => {
                let (column, row) = (
                    from_middle(n % columns, columns.min(count)),
                    from_middle(n / columns, count.div_ceil(columns)),
                );
                (spacing * dvec2(column, row), 0.0)
            }
            Layout::Fan => {
                let step = places.angle / f64::from(count.max(2) - 1);
                let (degrees, radius) =
                    (step * from_middle(n, count), spacing.x / step.to_radians());
                let arc = dvec2(unit(degrees).y * radius, (1.0 - unit(degrees).x) * radius.abs());
                (arc + dvec2(0.0, spacing.y * from_middle(n, count)), degrees * spacing.x.signum())
            }
        }
    }
}
