//! Tells which of the particles that a source has given are still alive, a vector at a time.

use std::ops::{ControlFlow, Range};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::probe::Probe;
use super::spawner::Spawner;
use crate::sim::emission::{Births, Cursor, Instant, Moment, Run};
use crate::sim::kernel::ROUNDING_TICKS;
use crate::sim::random::Randoms;
use crate::sim::simd::{MOST_LANES, Mask, Words, lane_count, lane_numbers};

/// A vector of particles whose lifetimes have been rolled.
pub struct Candidates<S: Simd> {
    /// How many lanes hold one.
    pub count: u64,
    pub randoms: Randoms<S>,
    pub birth_ticks: Words<S>,
    pub death_ticks: Words<S>,
}

impl<S: Simd> Candidates<S> {
    /// The first of these indices of `run`.
    #[inline(always)]
    pub fn new(
        simd: S,
        spawner: &Spawner,
        run: &Run,
        Range { start: first, end }: Range<u64>,
        now: &Instant,
        probe: &mut Option<Box<Probe>>,
    ) -> Self {
        let (count, lanes) = ((end - first).min(lane_count::<S>() as u64), lane_numbers(simd));
        let (clock, cycle) = (spawner.clock(), run.cycle);
        let ticks_at = |phase_secs| clock.wrapped_ticks(Moment { cycle, phase_secs });
        let (mut keys, mut birth_ticks) = ((lanes << 1) + run.key(first) as u32, lanes);
        if spawner.has_directed_lives() {
            let columns =
                directed_lives(simd.level(), spawner, run, first..first + count, now, probe);
            let lanes = lane_count::<S>();
            return Self {
                count,
                randoms: Randoms::new(
                    spawner.seed,
                    S::u32s::from_slice(simd, &columns[0][..lanes]),
                ),
                birth_ticks: S::u32s::from_slice(simd, &columns[1][..lanes]),
                death_ticks: S::u32s::from_slice(simd, &columns[2][..lanes]),
            };
        }
        match run.births {
            Births::Together(firing) => birth_ticks.as_mut_slice().fill(ticks_at(firing.time_secs)),
            Births::Spaced(stream) if let Some(steady) = stream.steady() => {
                for (index, ticks) in (first..).zip(birth_ticks.as_mut_slice()) {
                    *ticks = ticks_at(steady.birth_secs(index));
                }
            }
            _ => {
                // In arrays of their own, or the other arms' vectors would live in memory too.
                let mut columns = [[0; MOST_LANES]; 2];
                for (lane, index) in (first..first + count).enumerate() {
                    columns[0][lane] = run.key(index) as u32;
                    columns[1][lane] = clock.wrapped_ticks(run.moment(index));
                }
                keys = S::u32s::from_slice(simd, &columns[0][..lane_count::<S>()]);
                birth_ticks = S::u32s::from_slice(simd, &columns[1][..lane_count::<S>()]);
            }
        }
        let randoms = Randoms::new(spawner.seed, keys);
        let death_ticks = birth_ticks + spawner.emitter.kernel.lifetime.all_ticks(randoms);
        Self { count, randoms, birth_ticks, death_ticks }
    }

    /// The lanes that need a slot. The first `born` lanes do if they are alive, and the rest always do.
    #[inline(always)]
    pub fn kept(&self, born: u64, now_ticks: u32) -> Mask<S> {
        let lanes = lane_numbers(self.death_ticks.token());
        let is_alive = (self.death_ticks - now_ticks).cast_signed().simd_gt(0);
        (is_alive | lanes.simd_ge(born as u32)) & lanes.simd_lt(self.count as u32)
    }
}

/// The keys of these particles, the ticks of their births, and those of their deaths.
#[inline(never)]
fn directed_lives(
    level: Level,
    spawner: &Spawner,
    run: &Run,
    indices: Range<u64>,
    now: &Instant,
    probe: &mut Option<Box<Probe>>,
) -> [[u32; MOST_LANES]; 3] {
    let [mut keys, mut births, mut deaths] = [[0; MOST_LANES]; 3];
    for (lane, index) in indices.clone().enumerate() {
        let life = spawner.life(run.key(index), run.moment(index), *now);
        keys[lane] = run.key(index) as u32;
        (births[lane], deaths[lane]) =
            (life.birth_ticks, life.birth_ticks.wrapping_add(life.ticks));
    }
    if spawner.emitter.kernel.may_end_early() {
        let mut newborn = [spawner.birth(run, indices.start); MOST_LANES];
        let newborn = &mut newborn[..(indices.end - indices.start) as usize];
        newborn.iter_mut().zip(indices).for_each(|(it, index)| *it = spawner.birth(run, index));
        // A list of births has found them already.
        if !matches!(run.births, Births::Listed(_)) {
            let probe = probe.get_or_insert_default();
            probe.find_collisions(level, spawner.subject(), newborn, None::<&mut Vec<f32>>);
        }
        for (lane, birth) in newborn.iter().enumerate() {
            if birth.collision_ticks < deaths[lane].wrapping_sub(births[lane]) {
                let death_ticks = births[lane].wrapping_add(birth.collision_ticks);
                deaths[lane] = death_ticks.wrapping_sub(ROUNDING_TICKS);
            }
        }
    }
    [keys, births, deaths]
}

/// Visits the first `count` particles that are alive at `secs`, each as its run, its index and its age.
pub fn visit_live(
    level: Level,
    spawner: &Spawner,
    secs: f64,
    mut count: usize,
    visit: &mut dyn FnMut(&Run, u64, f32),
) {
    let (now, probe) = (spawner.instant(secs), &mut None);
    let (now_ticks, secs_per_tick) =
        (now.ticks as u32, spawner.clock().ticks_per_sec().recip() as f32);
    spawner.source.walk(&spawner.living_span(now), Cursor::START, |run| {
        let mut rest = run.indices.clone();
        while !rest.is_empty() && count > 0 {
            dispatch!(level, simd => {
                let candidates = Candidates::new(simd, spawner, &run, rest.clone(), &now, probe);
                let alive = candidates.kept(candidates.count, now_ticks).to_bitmask();
                for lane in (0..candidates.count).filter(|lane| alive >> lane & 1 == 1).take(count) {
                    let age_ticks = now_ticks.wrapping_sub(candidates.birth_ticks[lane as usize]);
                    visit(&run, rest.start + lane, age_ticks.cast_signed().max(0) as f32 * secs_per_tick);
                    count -= 1;
                }
                rest.start += candidates.count;
            });
        }
        if count > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}
