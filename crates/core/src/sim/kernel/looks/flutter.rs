//! `flutter`: a tumble like that of paper.

use fearless_simd::prelude::*;

use crate::effect::Emitter;
use crate::sim::kernel::block::{Aloft, Block};
use crate::sim::kernel::layout::{FlatRange, Layout, Roll, Value};
use crate::sim::kernel::stage::Stage;
use crate::sim::random::Channel;
use crate::sim::simd::unit_vector;
use crate::sim::slots::{Field, vectors};

#[derive(Debug)]
pub struct Flutter {
    speed: Value,
    phase: Field,
    shade: f32,
    aloft: Aloft,
    /// A particle that rests at its target lies flat there.
    comes_to_rest: bool,
}

impl Flutter {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Option<Self> {
        let flutter = emitter.flutter.as_ref()?;
        Some(Self {
            speed: layout.range(flutter.speed, Channel::FlutterSpeed),
            phase: layout.roll(match emitter.starts_flat() {
                true => Roll::Word(0),
                false => Roll::Range(Channel::FlutterPhase, FlatRange::UNIT),
            }),
            shade: flutter.shade as f32,
            aloft: Aloft { has_floor: emitter.bounces() },
            comes_to_rest: emitter.rests_at_target(),
        })
    }
}

impl Stage for Flutter {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let (speeds, phases) = (self.speed.within(&block.slots), block.slots.column(self.phase));
        let (secs, look) = (self.aloft.column(block.ages, block.pose), &mut *block.look);
        for at in vectors(simd, block.count) {
            let mut turns = speeds.get(at) * secs.get(at) * (1.0 / 360.0) + phases.get(at);
            if self.comes_to_rest {
                turns *= at.splat(1.0) - block.pose.pull.get(at);
            }
            let facing = unit_vector::<S>(turns)[0].abs();
            // Paper has some thickness, and also nods about its other axis, more slowly.
            let nod = unit_vector::<S>(turns * 0.61)[0];
            let [width, height] = at.get_pair(&look.size);
            at.set_pair(
                &mut look.size,
                [width * (facing * 0.92 + 0.08), height * (nod * 0.15 + 0.85)],
            );
            let light = (facing - 1.0) * self.shade + 1.0;
            for channel in &mut look.color {
                channel.set(at, channel.get(at) * light);
            }
        }
    }
}
