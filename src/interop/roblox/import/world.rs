//! Emitters anywhere but in a GUI, as the 3D engine shows them from the front.

use std::f64::consts::LN_2;

use glam::Vec2;

use super::emitter::{self, MOST_CELLS};
use super::{Surroundings, launch};
use crate::Effect;
use crate::effect::scale::rounded;
use crate::effect::{Align, Emitter, FlipbookMode, Gradient, Range, limits};
use crate::interop::fit::{self, Reach};
use crate::interop::notes::Notes;
use crate::interop::roblox::read::{Node, Properties};
use crate::interop::roblox::vocabulary::{VELOCITY_PARALLEL, VELOCITY_PERPENDICULAR};

// The engine's own limits.
const LONGEST_SECS: f64 = 20.0;
const MOST_RATE: f64 = 400.0;
/// Its light saturates about here.
const MOST_BRIGHTNESS: f64 = 7.8;

/// Far more than any real effect has, and little enough to stay a number once it is scaled.
const MOST_STUDS: f64 = 10_000.0;
/// How much of the stage an effect is to fill.
const FILL: f32 = 0.9;
/// Where particles fly far, they stay this large, and the ends of their flight are cut off.
const LEAST_PARTICLE_PX: f32 = 8.0;

pub fn effect(nodes: &[Node], around: &Surroundings, notes: &mut Notes) -> Effect {
    let read = |&node| {
        let mut it = Properties::new(node, MOST_STUDS, notes);
        (it.number("ZOffset", 0.0, it.anything()), convert(&mut it, around))
    };
    let mut emitters: Vec<_> = nodes.iter().map(read).collect();
    emitters.sort_by(|a, b| (a.0 + 0.0).total_cmp(&(b.0 + 0.0)));
    let mut effect = emitter::assemble(emitters.into_iter().map(|it| (it.1, None)).collect(), 0);
    fit::within_limits(&mut effect, notes);
    effect.duration = fit::duration_secs(&effect);

    let (stage, reach) = (effect.stage, Reach::of(&effect));
    if reach.is_none() {
        notes.warn("", "no particle can be seen: each is clear, or has no size");
    }
    let (stud_px, middle) = reach.map_or((20.0, Vec2::ZERO), |reach| {
        let side_px = stage[0] as f32 * FILL;
        let stud_px = (side_px / reach.size().max_element())
            .max(LEAST_PARTICLE_PX / reach.largest_px)
            .min(5000.0);
        let stud_px = rounded(stud_px.into(), 2);
        // If not all of it fits, where the particles are born has to.
        let room = Vec2::splat(side_px / 2.0);
        (stud_px, (reach.min.midpoint(reach.max) * stud_px as f32).max(-room).min(room))
    });
    let mut effect = Effect { stage, ..effect.scaled(stud_px, 1.0) };
    fit::center_on(&mut effect, middle);
    fit::within_limits(&mut effect, notes);
    effect
}

fn convert(it: &mut Properties, around: &Surroundings) -> Emitter {
    let mut emitter = emitter::plain(it, LONGEST_SECS, MOST_RATE);
    // Size is half a side, and Drag counts halvings.
    emitter::scale_lengths(&mut emitter, 2.0, 1.0);
    emitter.drag = rounded(emitter.drag * LN_2, 6);
    let is_head_on = launch::aim(it, &mut emitter);

    let reversed = |range: Range| Range::new(0.0 - range.max, 0.0 - range.min);
    match it.item("Orientation", 0, 4) {
        VELOCITY_PARALLEL => emitter.align = Align::Velocity,
        VELOCITY_PERPENDICULAR if !is_head_on => {
            it.notes
                .warn("Orientation", "would show the particles edge-on, so they face the viewer");
            let Range { min, max } = emitter.rotation;
            (emitter.align, emitter.rotation) =
                (Align::Velocity, Range::new(min - 90.0, max - 90.0));
        }
        _ => {
            (emitter.rotation, emitter.spin) = (reversed(emitter.rotation), reversed(emitter.spin))
        }
    }

    emitter.color = Gradient::through(it.colors("Color"));
    emitter.additive = it.number("LightEmission", 0.0, [0.0, 1.0]);
    // The screen shows the root of the light, and what daylight lights keeps its own colour.
    let glow = it.number("Brightness", 1.0, [0.0, MOST_BRIGHTNESS]).sqrt();
    emitter.brightness =
        rounded(glow + (1.0 - glow) * it.number("LightInfluence", 0.0, [0.0, 1.0]).sqrt(), 3);

    let custom =
        ["FlipbookSizeX", "FlipbookSizeY"].map(|name| it.number(name, 1.0, [1.0, MOST_CELLS]));
    emitter.flipbook = emitter::flipbook(it, custom);
    if let Some(flipbook) = &mut emitter.flipbook {
        let can_fade = flipbook.mode != FlipbookMode::Random
            && flipbook.cell_count() <= limits::CROSSFADED_CELLS;
        flipbook.crossfade = can_fade && it.flag("FlipbookBlendFrames", true);
    }
    emitter::finish(it, &mut emitter, ["EmitCount", "BurstCount", "Emit", "emit"], around);
    emitter
}
