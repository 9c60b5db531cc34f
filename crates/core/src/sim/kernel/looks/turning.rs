//! `rotation`, `spin`, `rotation_over_life` and `align`.

use fearless_simd::prelude::*;

use crate::effect::Emitter;
use crate::sim::kernel::block::{Aloft, Block};
use crate::sim::kernel::curve::FlatCurve;
use crate::sim::kernel::layout::{BirthValue, Layout, Value};
use crate::sim::kernel::stage::{Stage, Stages};
use crate::sim::random::Channel;
use crate::sim::simd::angle_degrees;
use crate::sim::slots::{Field, vectors};

/// Adds the stages that give a particle in flight its angle.
pub fn stages(stages: Stages, emitter: &Emitter, layout: &mut Layout) -> Stages {
    stages
        .always(Rotation::new(emitter, layout))
        .then(RotationOverLife::new(emitter, layout))
        .then(Align::new(emitter))
}

/// The angle at birth, and the spin since.
#[derive(Debug)]
pub struct Rotation {
    rotation: Value,
    spin: Value,
    launch: Option<[Field; 1]>,
    aloft: Aloft,
    waited: Option<Field>,
}

impl Rotation {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Self {
        Self {
            rotation: layout.range(emitter.rotation, Channel::Rotation),
            spin: layout.range(emitter.spin, Channel::Spin),
            launch: emitter.faces_launch().then(|| layout.given(BirthValue::LaunchDegrees)),
            aloft: Aloft { has_floor: emitter.bounces() },
            waited: layout.waited_in_flight(emitter, BirthValue::WaitedInSpin),
        }
    }
}

impl Stage for Rotation {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let (rotations, spins) =
            (self.rotation.within(&block.slots), self.spin.within(&block.slots));
        let launches = self.launch.map(|[field]| block.slots.column(field));
        let (secs, angles) =
            (self.aloft.column(block.ages, block.pose), &mut block.look.angle_degrees);
        if let (Value::Own(rotations), Value::Own(spins), None, None) =
            (rotations, spins, launches, self.waited)
        {
            // The commonest case gets a loop with no branches.
            for at in vectors(simd, block.count) {
                angles.set(at, rotations.get(at) + spins.get(at) * secs.get(at));
            }
            return;
        }
        for at in vectors(simd, block.count) {
            let mut first = rotations.get(at);
            if let Some(launches) = launches {
                first += launches.get(at);
            }
            if let Some(waited) = self.waited {
                first += spins.get(at) * block.slots.column(waited).get(at);
            }
            angles.set(at, first + spins.get(at) * secs.get(at));
        }
    }
}

#[derive(Debug)]
pub struct RotationOverLife(FlatCurve);

impl RotationOverLife {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Option<Self> {
        FlatCurve::unless(&emitter.rotation_over_life, 0.0, Channel::RotationOverLife, layout)
            .map(Self)
    }
}

impl Stage for RotationOverLife {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let angles = &mut block.look.angle_degrees;
        self.0.for_each(
            simd,
            block.count,
            &block.slots,
            &block.ages.progress,
            #[inline(always)]
            |at, turn| {
                angles.set(at, angles.get(at) + turn);
            },
        );
    }
}

/// Points the sprite along the particle's velocity.
#[derive(Debug)]
pub struct Align;

impl Align {
    pub fn new(emitter: &Emitter) -> Option<Self> {
        emitter.faces_velocity().then_some(Self)
    }
}

impl Stage for Align {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let (velocity, angles) = (&block.pose.velocity, &mut block.look.angle_degrees);
        for at in vectors(simd, block.count) {
            angles.set(at, angles.get(at) + angle_degrees::<S>(at.get_pair(velocity)));
        }
    }
}

/// Turns a particle to its place's angle as it comes to rest at its target.
#[derive(Debug)]
pub struct Rest([Field; 1]);

impl Rest {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Option<Self> {
        emitter.rests_at_target().then(|| Self(layout.given(BirthValue::PlaceDegrees)))
    }
}

impl Stage for Rest {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let (resting, angles) = (block.slots.column(self.0[0]), &mut block.look.angle_degrees);
        for at in vectors(simd, block.count) {
            let pull = block.pose.pull.get(at);
            angles.set(at, angles.get(at) * (at.splat(1.0) - pull) + resting.get(at) * pull);
        }
    }
}
