//! When a node's particles are born.

use spritz_core::effect::{Burst, Emitter, Keyframe, Keyframes, Range, Track, Trigger};

use super::animation::Switch;
use super::process::Process;
use crate::engines::timing::Timing;
use crate::keys::short;
use crate::pool::MOST_PARTICLES;
use crate::warnings::Warnings;

/// Up to this many particles of a cycle each get a burst, which places them exactly.
const MOST_BURSTS: f64 = 64.0;

/// A node's clock.
pub struct Pace {
    /// The length of a cycle, and the longest life, before `speed` applies.
    pub lifetime_secs: f64,
    pub speed: f64,
    pub amount: f64,
}

impl Pace {
    pub fn of(process: &Process, warnings: &mut Warnings) -> Self {
        let mut number = |key, default, bounds| {
            warnings.correct(key, process.node.number(key, default), bounds, default)
        };
        let lifetime_secs = number("lifetime", 1.0, [0.01, 600.0]);
        let speed = number("speed_scale", 1.0, [(lifetime_secs / 600.0).max(0.01), 64.0]);
        let amount =
            number("amount", 8.0, [1.0, MOST_PARTICLES]) * process.node.share("amount_ratio", 1.0);
        Self { lifetime_secs, speed, amount: amount.round() }
    }

    /// The births of a node that is no sub-emitter. `switch` is when an animation turns it on and off.
    pub fn timing(
        &self,
        process: &Process,
        switch: Option<Switch>,
        emitter: &mut Emitter,
        warnings: &mut Warnings,
    ) -> Timing {
        let Process { node, .. } = process;
        let (is_one_shot, cycle_secs) =
            (node.flag("one_shot", false), self.lifetime_secs / self.speed);
        if !node.flag("emitting", true) && !is_one_shot && switch.is_none() {
            warnings
                .warn("emitting", "is off, so it is taken that a script turns it on at the start");
        }
        let Switch { on_secs, off_secs } = switch.unwrap_or_default();
        let head_start_secs = head_start_secs(process) / self.speed;
        if head_start_secs > 0.0 && on_secs > 0.0 {
            let keys = [0.0, 1.0].map(|it| Keyframe::new(short(on_secs), it));
            emitter.animate.insert(Track::Opacity, Keyframes::new(keys.to_vec()));
        }

        let span_secs = cycle_secs * (1.0 - node.share("explosiveness", 0.0));
        let rate = self.amount / span_secs;
        let mut timing = Timing {
            start_secs: on_secs - head_start_secs,
            cycle_secs,
            repeats: !is_one_shot,
            stop_secs: off_secs,
            ..Timing::stream(0.0)
        };
        if span_secs < 0.01 {
            timing.bursts.push(Burst::new(0.0, self.amount as u32));
        } else if is_one_shot || span_secs == cycle_secs {
            (timing.cycle_secs, timing.rates) = (span_secs, vec![(0.0, [rate])]);
            if span_secs == cycle_secs && !process.is_on_gpu {
                replace_early_deaths(&timing, emitter);
            }
        } else if self.amount <= MOST_BURSTS {
            timing.bursts.push(Burst {
                times: self.amount as u32,
                every: rate.recip(),
                ..Burst::new(0.0, 1)
            });
        } else {
            timing.rates = vec![(span_secs, [rate]), (span_secs, [0.0])];
        }
        timing
    }
}

/// How long Godot runs a node before its first frame. It takes whole steps, and counts them down in just this way.
fn head_start_secs(process: &Process) -> f64 {
    let secs = process.node.number("preprocess", 0.0).clamp(0.0, 600.0);
    let fps = Some(process.node.number("fixed_fps", 0.0))
        .filter(|it| *it >= 1.0)
        .unwrap_or(30.0)
        .min(1000.0);
    let left = std::iter::successors(Some(secs), |it| Some(it - fps.recip()));
    left.take_while(|it| *it > 0.0).count() as f64 / fps
}

/// On the CPU, a particle of an even stream that dies early is born again at once. So the births rise as the first
/// dies, and then keep all of the node's particles alive.
fn replace_early_deaths(timing: &Timing, emitter: &mut Emitter) {
    let Range { min, max } = emitter.lifetime;
    if min < max {
        let keys = [(min, 1.0), (min, max / min.midpoint(max))];
        let keys =
            keys.map(|(secs, gain)| Keyframe::new(short(timing.start_secs + secs), short(gain)));
        emitter.animate.insert(Track::Rate, Keyframes::new(keys.to_vec()));
    }
}

/// When a material has each of its particles start those of its sub-emitter, if it does.
pub fn of_children(process: &Process, warnings: &mut Warnings) -> Option<(Trigger, Timing)> {
    let Process { it, node, .. } = process;
    let burst = |key| Timing::burst(it.number(key, 1.0).clamp(0.0, 1000.0) as u32);
    let children = match it.choice("sub_emitter_mode", 5) {
        Some(1) => {
            let rate = (it.number("sub_emitter_frequency", 4.0) * node.number("speed_scale", 1.0))
                .clamp(0.01, 1000.0);
            Some((Trigger::Flight, Timing { start_secs: rate.recip(), ..Timing::stream(rate) }))
        }
        Some(2) => Some((Trigger::Death, burst("sub_emitter_amount_at_end"))),
        Some(3) => {
            warnings.warn(
                "sub_emitter_mode",
                "waits for a collision, so here the end of a life takes its place",
            );
            Some((Trigger::Death, burst("sub_emitter_amount_at_collision")))
        }
        Some(4) => Some((Trigger::Flight, burst("sub_emitter_amount_at_start"))),
        _ => None,
    };
    it.ignore(&["sub_emitter_"]);
    children
}
