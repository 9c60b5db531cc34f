//! `assemble`: runs other stages at the age that a particle has left to fly.

use fearless_simd::prelude::*;

use super::block::Block;
use super::stage::{Stage, Stages};
use crate::effect::Emitter;
use crate::sim::simd::at_least_zero;
use crate::sim::slots::vectors;

#[derive(Debug)]
pub struct Backward {
    stages: Stages,
    flight_secs: f32,
    /// Whether the stages find a pose, which may be of another age than the particle's own.
    finds_pose: bool,
}

impl Backward {
    /// `stages` as they are, unless the emitter assembles.
    pub fn around(stages: Stages, emitter: &Emitter, finds_pose: bool) -> Stages {
        if !emitter.assemble {
            return stages;
        }
        let flight_secs = emitter.assemble_time.map_or(f32::MAX, |secs| secs as f32);
        Stages::default().always(Self { stages, flight_secs, finds_pose })
    }
}

impl Stage for Backward {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let (own_ages, own_lead_secs) = (block.ages.age_secs, std::mem::take(&mut block.lead_secs));
        let lead_secs = if self.finds_pose { own_lead_secs } else { 0.0 };
        for at in vectors(simd, block.count) {
            let flight_secs = block.ages.life_secs.get(at).min(self.flight_secs);
            let left_secs = at_least_zero::<S>(flight_secs - block.ages.at_lead(at, lead_secs));
            block.ages.age_secs.set(at, left_secs);
        }
        self.stages.run(simd.level(), block);
        (block.ages.age_secs, block.lead_secs) = (own_ages, own_lead_secs);
    }
}
