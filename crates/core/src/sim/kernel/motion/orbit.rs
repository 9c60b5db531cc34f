//! `orbit`: particles circle the place where their emitter was.

use fearless_simd::prelude::*;

use crate::effect::{Emitter, Track};
use crate::sim::emission::Tracks;
use crate::sim::kernel::birth::EmitterAngle;
use crate::sim::kernel::block::{Aloft, Block};
use crate::sim::kernel::curve::FlatCurve;
use crate::sim::kernel::layout::{BirthValue, Layout, Value};
use crate::sim::kernel::stage::Stage;
use crate::sim::random::Channel;
use crate::sim::simd::{splat_pair, turned, unit_vector};
use crate::sim::slots::{Field, vectors};

#[derive(Debug)]
pub struct Orbit {
    speed: Value,
    radius: FlatCurve,
    flatten: f32,
    tilt: EmitterAngle,
    /// What the track `angle` adds to the tilt.
    own_tilt: Option<[Field; 1]>,
    waited: Option<Field>,
    center: [Field; 2],
    heading: [Field; 2],
    aloft: Aloft,
}

impl Orbit {
    pub fn new(emitter: &Emitter, tracks: &Tracks, layout: &mut Layout) -> Option<Self> {
        let orbit = emitter.orbit.as_ref()?;
        Some(Self {
            speed: layout.range(orbit.speed, Channel::OrbitSpeed),
            radius: FlatCurve::new(&orbit.radius, Channel::OrbitRadius, layout),
            flatten: orbit.flatten as f32,
            tilt: EmitterAngle::of(emitter).unwrap_or(EmitterAngle::ZERO),
            own_tilt: layout.track(tracks, Track::Angle),
            waited: layout.waited_in_flight(emitter, BirthValue::WaitedInOrbit),
            center: layout.given(BirthValue::Center),
            heading: layout.given(BirthValue::Heading),
            aloft: Aloft { has_floor: emitter.bounces() },
        })
    }
}

impl Stage for Orbit {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let (slots, ages, lead_secs) = (&block.slots, &*block.ages, block.lead_secs);
        let (centers, headings) = (slots.pair(self.center), slots.pair(self.heading));
        let speeds = self.speed.within(slots);
        for at in vectors(simd, block.count) {
            let (center, heading) = (at.pair(centers), at.pair(headings));
            let coasting = at.get_pair(&block.motion.coasting);
            let arm = [coasting[0] - center[0], coasting[1] - center[1]];
            let radius =
                self.radius.at(at, slots, ages.at_lead(at, lead_secs) / ages.life_secs.get(at));
            let mut secs = self.aloft.secs(at, ages, block.pose, lead_secs);
            if let Some(waited) = self.waited {
                secs += slots.column(waited).get(at);
            }
            let mut turns = speeds.get(at) * secs * (1.0 / 360.0) - self.tilt.turns;
            let mut axis = splat_pair(simd, self.tilt.axis);
            if let Some([field]) = self.own_tilt {
                let own_turns = slots.column(field).get(at);
                (turns, axis) = (turns - own_turns, turned::<S>(axis, unit_vector::<S>(own_turns)));
            }
            let reach = [arm[0] + heading[0] * radius, arm[1] + heading[1] * radius];
            let [x, y] = turned::<S>(reach, unit_vector::<S>(turns));
            let [x, y] = turned::<S>([x, y * self.flatten], axis);
            let point = at.get_pair(&block.pose.point);
            at.set_pair(&mut block.pose.point, [point[0] + (x - arm[0]), point[1] + (y - arm[1])]);
        }
    }
}
