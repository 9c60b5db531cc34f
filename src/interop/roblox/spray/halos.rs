//! Spray's glow: larger, fainter copies of a particle behind it.

use crate::effect::Emitter;
use crate::{Frame, Player, Quad};

/// How much larger each halo is than the one before, and what is left of its opacity.
const STEP: f32 = 0.45;

/// The `LightEmission` that an emitter has in Roblox.
pub fn light_emission(emitter: &Emitter) -> f64 {
    emitter.additive.max(emitter.halo_strength)
}

pub fn halo_count(emitter: &Emitter) -> u32 {
    if light_emission(emitter) > 0.0 { emitter.halos } else { 0 }
}

/// Room for a frame with its halos.
#[derive(Default)]
pub struct Halos {
    /// While it is off, frames pass through as they are.
    pub is_on: bool,
    quads: Vec<Quad>,
    /// Of the frame that they were made from.
    frame_id: Option<u64>,
}

impl Halos {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    pub fn frame<'a>(&'a mut self, player: &'a mut Player) -> Frame<'a> {
        if !self.is_on {
            return player.frame();
        }
        let glow = |it: &Emitter| (halo_count(it) as i32, light_emission(it) as f32);
        let glows: Vec<_> = player.effect().emitters.iter().map(glow).collect();
        let frame = player.frame();
        if self.frame_id.replace(frame.id) != Some(frame.id) {
            self.quads.clear();
            // Past the limit on particles, the rest go without.
            let room = crate::effect::limits::LIVE_PARTICLES as usize - frame.len();
            for (index, quad) in frame.iter().enumerate() {
                let (count, strength) = glows[quad.emitter()];
                let halo =
                    |nth: i32| quad.scaled(1.0 + STEP * nth as f32, STEP.powi(nth) * strength);
                let left = room - (self.quads.len() - index);
                self.quads.extend((1..=count).rev().take(left).map(halo).chain([*quad]));
            }
        }
        // No player counts this far, so a renderer never takes it for the frame without halos.
        Frame { quads: &self.quads, id: frame.id | 1 << 62 }
    }
}
