//! The pages that hold the living particles of one source, and the admission of new ones.

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch, prelude::*};
use glam::Vec2;

use super::birth::{Route, Usher};
use super::clock::{Moment, Window};
use super::hash::Dice;
use super::lanes::{MOST_LANES, Mask, Words, lane_count, lane_numbers, splat_pair};
use super::page::{Field, Page};
use super::program::Program;
use super::schedule::{Births, Cursor, Run};

pub struct Train {
    /// In draw order. None is empty.
    pub pages: Vec<Page>,
    /// Empty pages, kept so that a steady frame allocates nothing.
    spare: Vec<Page>,
    /// The first particle that has not been looked at.
    cursor: Cursor,
    /// The time that the pages are right for.
    window: Option<Window>,
    /// Particles alive in all pages.
    pub live: usize,
    usher: Usher,
}

impl Default for Train {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            spare: Vec::new(),
            cursor: Cursor::START,
            window: None,
            live: 0,
            usher: Usher::default(),
        }
    }
}

impl Train {
    /// Forgets every particle, and keeps the memory.
    pub fn clear(&mut self) {
        self.spare.append(&mut self.pages);
        (self.cursor, self.window, self.live) = (Cursor::START, None, 0);
    }

    /// Whether it is as [`Self::clear`] leaves it.
    pub fn is_unused(&self) -> bool {
        self.window.is_none()
    }

    pub fn free_spare_pages(&mut self) {
        self.spare = Vec::new();
    }

    pub fn now_ticks(&self) -> u32 {
        self.window.map_or(0, |window| window.now_ticks as u32)
    }

    pub fn all_pages(&self) -> impl Iterator<Item = &Page> {
        self.pages.iter().chain(&self.spare)
    }

    /// Counts out the dead, then admits births until `wanted` are alive or there are no more.
    /// Returns how many lifetimes it rolled.
    pub fn advance(&mut self, level: Level, route: &Route, secs: f64, wanted: usize) -> usize {
        let window = route.clock().window(secs);
        let can_carry_on = self.window.is_some_and(|earlier| {
            route.clock().follows(&earlier, &window)
                && !route.source.fired_behind(self.cursor, &earlier.births, &window.births)
        });
        if !can_carry_on {
            self.clear();
        }
        self.window = Some(window);
        let now_ticks = self.now_ticks();

        dispatch!(level, _ => for page in &mut self.pages {
            page.count_survivors(now_ticks);
        });
        // Where lifetimes differ widely, old pages would otherwise linger nearly empty.
        for next in 1..self.pages.len() {
            if let [.., page, next] = &mut self.pages[..=next] {
                page.absorb(next, now_ticks);
            }
        }
        self.spare.extend(self.pages.extract_if(.., |page| page.live == 0));
        self.live = self.pages.iter().map(|page| page.live).sum();

        let mut rolls = 0;
        route.source.walk(&window.births, self.cursor, |run| {
            rolls += dispatch!(level, simd => self.admit(simd, route, &run, wanted));
            if self.live < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        rolls
    }

    /// Gives a slot to each particle of `run` that is alive. Returns how many it looked at.
    #[inline(always)]
    fn admit<S: Simd>(&mut self, simd: S, route: &Route, run: &Run, wanted: usize) -> usize {
        let now_ticks = self.now_ticks();
        let (mut index, shared_place) = (run.indices.start, route.shared_place(run));
        while index < run.indices.end && self.live < wanted {
            let batch = Batch::new(simd, route, run, index, now_ticks);
            let count = batch.is_alive.to_bitmask().count_ones() as usize;
            if count > 0 {
                let [x, y] = splat_pair(simd, shared_place.unwrap_or_default());
                let page = self.page_with_room(route.program);
                for (field, values) in [
                    (Field::BirthTicks, batch.birth_ticks),
                    (Field::DeathTicks, batch.death_ticks),
                    (Field::PENDING_DICE, batch.dice.0),
                    (Field::X, x.bitcast()),
                    (Field::Y, y.bitcast()),
                ] {
                    page.set_words::<S>(field, page.len, values.compress(batch.is_alive));
                }
                page.grow(count, now_ticks);
                self.live += count;
                if shared_place.is_none() {
                    self.seat(route, run, index, batch.is_alive.to_bitmask());
                }
            }
            index += batch.count;
            self.cursor = Cursor { cycle: run.cycle, burst: run.burst, index };
        }
        (index - run.indices.start) as usize
    }

    /// Gives the newest slots their own births. Bit n of `alive` stands for particle `first` + n.
    #[inline(never)]
    fn seat(&mut self, route: &Route, run: &Run, first: u64, alive: u64) {
        let Some(page) = self.pages.last_mut() else { return };
        let lanes = (0..=u64::from(alive.ilog2())).filter(|lane| alive >> lane & 1 == 1);
        for (slot, lane) in (page.len - alive.count_ones() as usize..).zip(lanes) {
            self.usher.seat(route.program, &route.birth(run, first + lane), Vec2::ZERO, page, slot);
        }
    }

    fn page_with_room(&mut self, program: &Program) -> &mut Page {
        if !self.pages.last().is_some_and(Page::has_room_for_a_vector) {
            let mut page = self.spare.pop().unwrap_or_else(|| Page::new(program.layout));
            page.clear();
            self.pages.push(page);
            // Room for every page to come back, so that retiring one never allocates.
            self.spare.reserve(self.pages.len());
        }
        let last = self.pages.len() - 1;
        &mut self.pages[last]
    }
}

/// Appends the keys of the first `count` particles alive at `secs`. Slots do not store them.
pub fn live_keys(level: Level, route: &Route, secs: f64, count: usize, keys: &mut Vec<u64>) {
    let (window, end) = (route.clock().window(secs), keys.len() + count);
    route.source.walk(&window.births, Cursor::START, |run| {
        let mut first = run.indices.start;
        while first < run.indices.end && keys.len() < end {
            let (looked_at, alive) = dispatch!(level, simd => {
                let batch = Batch::new(simd, route, &run, first, window.now_ticks as u32);
                (batch.count, batch.is_alive.to_bitmask())
            });
            let lanes = (0..looked_at).filter(|lane| alive >> lane & 1 == 1);
            keys.extend(lanes.map(|lane| run.key(first + lane)));
            first += looked_at;
        }
        if keys.len() < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    keys.truncate(end);
}

/// A vector of candidates, after the one roll that tells the living from the dead.
struct Batch<S: Simd> {
    /// The lanes that hold a candidate.
    count: u64,
    dice: Dice<S>,
    birth_ticks: Words<S>,
    death_ticks: Words<S>,
    is_alive: Mask<S>,
}

impl<S: Simd> Batch<S> {
    #[inline(always)]
    fn new(simd: S, route: &Route, run: &Run, first: u64, now_ticks: u32) -> Self {
        let count = (run.indices.end - first).min(lane_count::<S>() as u64);
        let lanes = lane_numbers(simd);
        let (clock, cycle) = (route.clock(), run.cycle);
        let ticks_at = |phase_secs| clock.wrapped_ticks(Moment { cycle, phase_secs });
        let (mut keys, mut birth_ticks) = ((lanes << 1) + run.key(first) as u32, lanes);
        match run.births {
            Births::Together(shot) => birth_ticks.as_mut_slice().fill(ticks_at(shot.time_secs)),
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
        let dice = Dice::new(route.program.seed, keys);
        let death_ticks: Words<S> = birth_ticks + route.program.life_ticks(dice);
        let is_alive =
            (death_ticks - now_ticks).cast_signed().simd_gt(0) & lanes.simd_lt(count as u32);
        Self { count, dice, birth_ticks, death_ticks, is_alive }
    }
}
