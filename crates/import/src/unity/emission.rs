//! When a system's particles are born.

use spritz_core::effect::{Burst, Emitter, Trigger};
use spritz_core::limits;

use super::module::Module;
use super::system::System;
use crate::engines::timing::Timing;
use crate::keys::{self, middle_and_reach, short};
use crate::pool::MOST_PARTICLES;
use crate::warnings::Warnings;

/// What a system is given if nothing in the prefab has it emit.
const STAND_IN_COUNT: u32 = 30;

/// The births of an emitter that has its lifetime, and its parent if it is a sub-emitter. `chance` multiplies them.
pub fn convert(
    system: &System,
    chance: f64,
    unit_px: f64,
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) -> Timing {
    let (own, it, speed) = (&system.own, system.module("Emission"), system.speed());
    let most =
        system.module("Initial").number("maxNumParticles", 1000.0).clamp(1.0, MOST_PARTICLES);
    let cycle_secs = own.number("lengthInSec", 5.0).clamp(0.05, limits::LIFETIME_SECS) / speed;
    // An old file has one rate, and says what it counts.
    let (rate, per_unit) = match (it.varied("rate", 0.0), it.flag("m_Type")) {
        (old, true) => (it.varied("rateOverTime", 0.0), old.overall_mean()),
        (old, false) => (
            it.varied("rateOverTime", 0.0).plus(&old),
            it.varied("rateOverDistance", 0.0).overall_mean(),
        ),
    };
    if per_unit > 0.0 {
        emitter.spacing = short((unit_px / per_unit).max(limits::LEAST_SPACING_PX));
    }
    let rate = rate.scaled(speed * chance).curve().straightened();
    let delay = own.varied("startDelay", 0.0);
    let is_by_chance =
        it.items("m_Bursts").iter().any(|it| it.number("probability").is_some_and(|it| it < 1.0));
    if is_by_chance || delay.range().is_none_or(|it| !it.is_fixed()) {
        warnings.warn(
            "EmissionModule",
            "starts or fires at random, whereas here each play has the mean delay and counts",
        );
    }
    let mut timing = Timing {
        start_secs: delay.overall_mean().max(0.0) / speed,
        cycle_secs,
        repeats: own.flag("looping"),
        stop_secs: None,
        rates: rate.iter().map(|it| (it.0 * cycle_secs, [it.1[0].max(0.0)])).collect(),
        bursts: bursts(it, cycle_secs, speed, (chance, most)),
    };
    if own.flag("prewarm") && timing.repeats {
        timing.start_secs = -cycle_secs * (emitter.lifetime.max / cycle_secs).ceil().max(1.0);
    }
    match emitter.parent.as_ref().map(|it| it.on) {
        // At a death or a collision, a sub-emitter fires only its bursts.
        Some(Trigger::Death | Trigger::Touch) => {
            timing = Timing { bursts: timing.bursts, cycle_secs, ..Timing::burst(0) }
        }
        Some(_) => timing.start_secs = timing.start_secs.max(0.0),
        None => hold_to(most, &mut timing, emitter, warnings),
    }
    let is_moved = emitter.spacing > 0.0 && emitter.parent.is_some();
    if timing.bursts.is_empty() && timing.rates.iter().all(|it| it.1 == [0.0]) && !is_moved {
        let count = STAND_IN_COUNT.min(most as u32);
        warnings.warn(
            "EmissionModule",
            format_args!(
                "emits nothing until a game fires or moves it, so it is given a burst of {count}"
            ),
        );
        timing = Timing::burst(count);
    }
    timing
}

fn bursts(it: &Module, cycle_secs: f64, speed: f64, (chance, most): (f64, f64)) -> Vec<Burst> {
    let fired = |secs: f64, count: f64| {
        Burst::new(
            secs / speed,
            (count * chance).round().max(f64::from(count * chance > 0.0)).min(most) as u32,
        )
    };
    let listed = it.items("m_Bursts").iter().take(limits::KEYS).map(|node| {
        let it = Module::of(Some(node));
        let old_count = it.number("minCount", 0.0).midpoint(it.number("maxCount", 0.0));
        let count =
            it.varied("countCurve", old_count).overall_mean() * it.share("probability", 1.0);
        let (burst, every) = (
            fired(it.number("time", 0.0), count),
            (it.number("repeatInterval", 0.01) / speed).max(1e-3),
        );
        let room =
            ((cycle_secs - burst.time) / every - 1e-6).ceil().clamp(1.0, limits::BURSTS as f64);
        let times = Some(it.number("cycleCount", 1.0))
            .filter(|it| *it >= 1.0)
            .map_or(room, |it| it.min(room));
        Burst { times: times as u32, every, ..burst }
    });
    let old = (0..4).filter_map(|nth| {
        let count = it.take(&format!("cnt{nth}"), |it| it.as_number())?;
        Some(fired(
            it.number(&format!("time{nth}"), 0.0),
            count.midpoint(it.number(&format!("cntmax{nth}"), count)),
        ))
    });
    let all = Vec::from_iter(listed.chain(old))
        .into_iter()
        .take(it.number("m_BurstCount", f64::MAX) as usize);
    all.filter(|it| it.count > 0 && (0.0..cycle_secs).contains(&it.time)).collect()
}

/// Unity drops the births of a system that is full, so its stream settles at the rate at which particles die.
fn hold_to(most: f64, timing: &mut Timing, emitter: &Emitter, warnings: &mut Warnings) {
    let life_secs = middle_and_reach(emitter.lifetime)[0];
    let filling_secs = if timing.repeats { life_secs } else { life_secs.min(timing.cycle_secs) };
    let mean_rate = keys::area(&timing.rates, timing.cycle_secs)[0] / timing.cycle_secs;
    if mean_rate * filling_secs > most {
        timing.rates.iter_mut().for_each(|it| it.1[0] *= most / (mean_rate * filling_secs));
        warnings.warn(
            "maxNumParticles",
            "is reached, so the rate is lowered to what keeps as many alive",
        );
    }
}
