//! The pages that hold the living particles of one source, and the assigning of slots to new ones.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::candidates::Candidates;
use super::probe::{Probe, Subject, write_slots};
use super::spawner::Spawner;
use super::stats::Stats;
use crate::sim::emission::{Birth, Cursor, Instant, Run, Source, Span};
use crate::sim::slots::{At, Field, MOST_SLOTS, Page, SlotAddress};

pub struct SlotList {
    /// The first `used` hold particles, in draw order. The rest are kept so that a steady frame
    /// allocates nothing.
    pages: Vec<Page>,
    used: usize,
    /// The first particle whose birth has not been dealt with. Unborn slots hold those from here on.
    cursor: Cursor,
    /// The time that the pages are right for.
    now: Option<Instant>,
    /// Particles alive in all pages.
    live: usize,
    /// How many of them the last plan drew.
    drawn: usize,
    probe: Option<Box<Probe>>,
}

impl Default for SlotList {
    fn default() -> Self {
        let (pages, cursor) = (Vec::new(), Cursor::START);
        Self { pages, used: 0, cursor, now: None, live: 0, drawn: 0, probe: None }
    }
}

impl SlotList {
    /// Forgets every particle, and keeps the memory.
    pub fn clear(&mut self) {
        (self.used, self.cursor, self.now, self.live, self.drawn) = (0, Cursor::START, None, 0, 0);
    }

    pub fn drop_unborn(&mut self) {
        self.last_page().into_iter().for_each(Page::drop_unborn);
    }

    pub fn free_spare_pages(&mut self) {
        self.pages.truncate(self.used);
    }

    pub fn all_pages(&self) -> &[Page] {
        &self.pages
    }

    #[inline(always)]
    pub fn now_ticks(&self) -> u32 {
        self.now.map_or(0, |now| now.ticks as u32)
    }

    pub fn drawn(&self) -> usize {
        self.drawn
    }

    /// Each page in use, with how many of its particles are drawn, and where the next page is.
    #[inline(always)]
    pub fn drawn_pages(&mut self) -> impl Iterator<Item = (&mut Page, usize, Option<SlotAddress>)> {
        let (mut pages, mut left) = (&mut self.pages[..self.used], self.drawn);
        std::iter::from_fn(move || {
            let page = pages.split_off_first_mut()?;
            let count = page.live().min(left);
            left -= count;
            Some((page, count, pages.first().map(Page::address)))
        })
    }

    /// Frees the slots of the dead, and assigns slots to new particles until `wanted` are alive or
    /// there are no more. Returns how many are drawn.
    pub fn plan(
        &mut self,
        level: Level,
        spawner: &Spawner,
        secs: f64,
        wanted: usize,
        stats: &mut Stats,
    ) -> usize {
        let source = &spawner.source;
        dispatch!(level, simd => self.move_to(simd, spawner, secs));
        let has_unborn = self.last_page().is_some_and(|page| page.unborn() > 0);
        if !has_unborn
            && let Some(now) = self.now
            && !source.is_exhausted(self.cursor, now.moment)
        {
            source.walk(&spawner.living_span(now), self.cursor, |run| {
                if !run.indices.is_empty() {
                    dispatch!(level, simd => self.assign(simd, spawner, (&run, &now), wanted, stats));
                }
                if self.live < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
        }
        self.drawn = self.live.min(wanted);
        self.drawn
    }

    /// Takes the place of [`Self::plan`] for a sprite, which is given as its birth, its age and the time
    /// that it has waited.
    pub fn hold_one(&mut self, subject: Subject, sprite: (Birth, f64, f64)) {
        self.clear();
        self.start_page(subject.emitter.kernel.field_count, 1);
        let (page, probe) = (&mut self.pages[0], self.probe.get_or_insert_default());
        write_slots(page, &mut probe.dealers, subject, [sprite].into_iter());
        page.add(1, 0, 0);
        (self.live, self.drawn) = (1, 1);
    }

    /// Brings the slots that it has already to `secs`.
    #[inline(always)]
    fn move_to<S: Simd>(&mut self, simd: S, spawner: &Spawner, secs: f64) {
        let (clock, cursor) = (spawner.clock(), self.cursor);
        let now = spawner.instant(secs);
        let can_carry_on = self.now.is_some_and(|earlier| {
            let between = Span { after: earlier.moment, until: now.moment };
            clock.follows(earlier, now)
                && spawner.emitter.sustain.is_none()
                // The letters of two bursts are born in turn, but drawn burst by burst.
                && !matches!(spawner.source, Source::Letters(_))
                && !spawner.source.fired_behind(cursor, between)
        });
        if !can_carry_on {
            self.clear();
        }
        self.now = Some(now);
        let now_ticks = now.ticks as u32;

        if let (Source::Stream(stream), Some(page)) = (&spawner.source, self.last_page())
            && page.unborn() > 0
        {
            let is_later_cycle = now.moment.cycle > cursor.cycle;
            let end = if is_later_cycle { u64::MAX } else { stream.born_by(now.moment.phase_secs) };
            let born = (end - cursor.index).min(page.unborn() as u64);
            page.mark_born(born as usize, now_ticks);
            self.cursor.index += born;
        }
        self.live = 0;
        let mut has_empty_page = false;
        let safe_ticks = spawner.safe_age_ticks();
        for page in &mut self.pages[..self.used] {
            page.count_survivors(simd, now_ticks, safe_ticks);
            self.live += page.live();
            has_empty_page |= page.is_empty();
        }
        if has_empty_page || self.used > 1 {
            self.retire_pages(now_ticks);
        }
    }

    /// Moves empty pages to the spare ones.
    #[inline(never)]
    fn retire_pages(&mut self, now_ticks: u32) {
        let mut kept = 0;
        for index in 0..self.used {
            // Where lifetimes differ widely, old pages would otherwise linger nearly empty.
            let (earlier, rest) = self.pages.split_at_mut(index);
            if let Some(last_kept) = earlier[..kept].last_mut() {
                last_kept.absorb(&mut rest[0], now_ticks);
            }
            if !self.pages[index].is_empty() {
                self.pages.swap(kept, index);
                kept += 1;
            }
        }
        self.used = kept;
    }

    /// Gives a slot to each particle of `run` that is alive. Lanes that would be left over in the
    /// last vector go to the next particles of a stream, so a slow stream pays for births only now
    /// and then.
    #[inline(always)]
    fn assign<S: Simd>(
        &mut self,
        simd: S,
        spawner: &Spawner,
        (run, now): (&Run, &Instant),
        wanted: usize,
        stats: &mut Stats,
    ) {
        let (now_ticks, shared_place) = (now.ticks as u32, spawner.shared_place(run));
        let (mut index, known_end) = (run.indices.start, spawner.known_end(run));
        let at = At { simd, first: 0 };
        while index < run.indices.end && self.live < wanted {
            let candidates =
                Candidates::new(simd, spawner, run, index..known_end, now, &mut self.probe);
            let born = candidates.count.min(run.indices.end - index);
            let kept = candidates.kept(born, now_ticks);
            let count = kept.to_bitmask().count_ones() as usize;
            if count > 0 {
                let expected = (run.indices.end - index).min((wanted - self.live) as u64) as usize;
                self.make_room(spawner, count, expected);
                let page = &mut self.pages[self.used - 1];
                let mut slots = page.free_slots();
                for (field, words) in [
                    (Field::BIRTH_TICKS, candidates.birth_ticks),
                    (Field::DEATH_TICKS, candidates.death_ticks),
                    (Field::PENDING_RANDOM, candidates.randoms.0),
                ] {
                    let is_full = count == words.as_slice().len();
                    slots
                        .column_mut(field)
                        .set_words(at, if is_full { words } else { words.compress(kept) });
                }
                match shared_place {
                    Some(place) => {
                        slots.column_mut(Field::START[0]).set(at, at.splat(place.x));
                        slots.column_mut(Field::START[1]).set(at, at.splat(place.y));
                    }
                    None => self.assign_births(spawner, (run, now), index, kept.to_bitmask()),
                }
                let unborn = (candidates.count - born) as usize;
                self.pages[self.used - 1].add(count - unborn, unborn, now_ticks);
                self.live += count - unborn;
            }
            stats.lifetime_rolls += candidates.count as usize;
            stats.derivations += count;
            index += born;
            self.cursor = Cursor { cycle: run.cycle, burst: run.burst, index };
        }
    }

    /// Writes each particle's own birth into the free slots. Bit n of `lanes` stands for particle `first` + n.
    #[inline(never)]
    fn assign_births(
        &mut self,
        spawner: &Spawner,
        (run, now): (&Run, &Instant),
        first: u64,
        lanes: u64,
    ) {
        let mut slots = self.pages[self.used - 1].free_slots();
        let dealers = &mut self.probe.get_or_insert_default().dealers;
        let lanes = (0..=u64::from(lanes.ilog2())).filter(|lane| lanes >> lane & 1 == 1);
        let Spawner { emitter, seed, input, .. } = *spawner;
        let assigner = &emitter.kernel.assigner;
        for (nth, lane) in lanes.enumerate() {
            let birth = spawner.birth(run, first + lane);
            assigner.assign(&birth, seed, dealers, &mut slots, nth);
            if assigner.is_directed() {
                let (mut waited_secs, mut death_ticks) = (0.0, 0);
                if assigner.needs_life() {
                    let life = spawner.life(birth.key, birth.moment, *now);
                    waited_secs = life.waited_secs;
                    death_ticks = life.birth_ticks.wrapping_add(life.ticks);
                }
                let tracks = (emitter.tracks.at_birth(input, &birth), birth.ordinal);
                assigner.assign_directed(tracks, waited_secs, death_ticks, &mut slots, nth);
            }
        }
    }

    /// Leaves the last page in use with room for `count` slots. A first page is sized for `expected`.
    #[inline(always)]
    fn make_room(&mut self, spawner: &Spawner, count: usize, expected: usize) {
        if !self.last_page().is_some_and(|page| page.make_room(count)) {
            self.start_page(spawner.emitter.kernel.field_count, expected);
        }
    }

    #[inline(never)]
    fn start_page(&mut self, field_count: usize, expected: usize) {
        if self.used == self.pages.len() {
            // Most lists never have a second page.
            if self.used == 0 {
                self.pages.reserve_exact(1);
            }
            self.pages
                .push(Page::new(field_count, if self.used == 0 { expected } else { MOST_SLOTS }));
        }
        self.pages[self.used].clear();
        self.used += 1;
    }

    #[inline(always)]
    fn last_page(&mut self) -> Option<&mut Page> {
        self.pages[..self.used].last_mut()
    }
}
