//! One emitter's slots: a train for each source of its particles.

use fearless_simd::{Level, dispatch};

use super::birth::{Anchor, Cause, Route};
use super::derive::derive;
use super::dress::evaluate_dressed;
use super::evaluate::{Now, evaluate};
use super::family::Rosters;
use super::input::{EmitLog, Input};
use super::page::Page;
use super::program::Program;
use super::schedule::{Source, Travel};
use super::train::{Train, live_keys};
use super::{Quad, Stats};

const SOURCES: usize = 4;

pub struct Pool {
    pub program: Program,
    pub log: EmitLog,
    /// In draw order, as [`routes`] lists their sources.
    trains: [Train; SOURCES],
    /// How many of each train's particles are drawn.
    drawn: [usize; SOURCES],
    /// As of the last plan, but for its ticks, which are each train's own.
    now: Now,
}

/// What a frame is planned from.
#[derive(Clone, Copy)]
pub struct Cue<'a> {
    pub level: Level,
    pub secs: f64,
    pub input: &'a Input,
    /// The emitter's own, if it is in a family.
    pub rosters: Option<&'a Rosters>,
}

/// A page, and the quads that it is to fill.
pub struct Job<'a> {
    pub program: &'a Program,
    pub page: &'a mut Page,
    pub now: Now,
    pub quads: &'a mut [Quad],
}

impl Pool {
    pub fn new(program: Program, log: EmitLog) -> Self {
        Self { program, log, trains: Default::default(), drawn: [0; _], now: Now::default() }
    }

    pub fn clear(&mut self) {
        self.trains.iter_mut().for_each(Train::clear);
    }

    pub fn free_spare_pages(&mut self) {
        self.trains.iter_mut().for_each(Train::free_spare_pages);
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.trains.iter().flat_map(Train::all_pages)
    }

    /// The steps that its particles took in the last frame.
    pub fn steps(&self) -> usize {
        self.trains.iter().flat_map(|train| &train.pages).map(|page| page.steps).sum()
    }

    pub fn routes<'a>(
        &'a self,
        input: &'a Input,
        rosters: Option<&'a Rosters>,
    ) -> [Option<Route<'a>>; SOURCES] {
        routes(&self.program, &self.log, input, rosters)
    }

    /// Settles who is drawn, in at most `room` quads, and adds the work to `stats`.
    pub fn plan(&mut self, cue: Cue, room: usize, stats: &mut Stats) {
        let (Cue { level, secs, input, rosters }, program) = (cue, &self.program);
        let most = if program.is_enabled { program.max_particles as usize } else { 0 };
        let mut room =
            if program.is_dressed { room / program.quads_each() } else { room }.min(most);
        let routes = routes(program, &self.log, input, rosters);
        for ((train, drawn), route) in self.trains.iter_mut().zip(&mut self.drawn).zip(&routes) {
            *drawn = 0;
            match route {
                Some(route) => stats.lifetime_rolls += train.advance(level, route, secs, room),
                None if train.is_unused() => continue,
                None => train.clear(),
            }
            *drawn = train.live.min(room);
            room -= *drawn;
            stats.live += *drawn;
            stats.quads += *drawn * program.quads_each();
            stats.derivations += train.pages.iter().map(|it| it.len - it.derived).sum::<usize>();
        }
        if program.is_dressed {
            let anchor = Anchor::new(
                program,
                input,
                Cause::Host,
                program.clock_for(Cause::Host).moment(secs),
            );
            self.now.anchor = if program.follows { anchor.point() } else { Default::default() };
            self.now.goal = anchor.goal();
        }
    }

    /// The work that the plan has left, which takes its share off the front of `quads`.
    pub fn jobs<'a>(
        &'a mut self,
        quads: &mut &'a mut [Quad],
    ) -> impl Iterator<Item = Job<'a>> + use<'a> {
        let (program, now, each) = (&self.program, self.now, self.program.quads_each());
        let mut ours = take(quads, self.drawn.iter().sum::<usize>() * each);
        let busy = self.trains.iter_mut().zip(self.drawn).filter(|it| !it.0.pages.is_empty());
        busy.flat_map(move |(train, drawn)| {
            let (now, mut quads) =
                (Now { ticks: train.now_ticks(), ..now }, take(&mut ours, drawn * each));
            train.pages.iter_mut().map(move |page| {
                let quads = take(&mut quads, page.live * each);
                Job { program, page, now, quads }
            })
        })
    }

    /// In place of the jobs, when no quads are wanted.
    pub fn settle(&mut self, level: Level) {
        for train in &mut self.trains {
            let now_ticks = train.now_ticks();
            train.pages.iter_mut().for_each(|page| settle(level, &self.program, page, now_ticks));
        }
    }

    /// Appends the key of each quad that the last plan drew.
    pub fn keys(&self, cue: Cue, keys: &mut Vec<u64>) {
        let mut ours = Vec::new();
        for (route, drawn) in self.routes(cue.input, cue.rosters).into_iter().zip(self.drawn) {
            route.inspect(|route| live_keys(cue.level, route, cue.secs, drawn, &mut ours));
        }
        keys.extend(
            ours.into_iter().flat_map(|key| std::iter::repeat_n(key, self.program.quads_each())),
        );
    }
}

impl Job<'_> {
    pub fn fill(self, level: Level) {
        let Self { program, page, now, quads } = self;
        settle(level, program, page, now.ticks);
        if program.is_dressed {
            dispatch!(level, simd => evaluate_dressed(simd, program, page, now, quads));
        } else {
            dispatch!(level, simd => evaluate(simd, program, page, now.ticks, quads));
        }
    }
}

/// Derives the newborn and drops the dead. It must follow every plan, since ticks wrap, and a dead
/// slot that stayed would come back to life.
#[inline(always)]
fn settle(level: Level, program: &Program, page: &mut Page, now_ticks: u32) {
    dispatch!(level, simd => {
        derive(simd, program, page);
        page.compact(simd, now_ticks);
    });
}

/// Takes up to `count` quads off the front.
fn take<'a>(quads: &mut &'a mut [Quad], count: usize) -> &'a mut [Quad] {
    let count = count.min(quads.len());
    quads.split_off_mut(..count).unwrap_or_default()
}

/// The stream, the listed bursts, the host's bursts and the host's moves, each if there is any. A
/// sub-emitter has its two rosters instead.
#[inline(always)]
fn routes<'a>(
    program: &'a Program,
    log: &'a EmitLog,
    input: &'a Input,
    rosters: Option<&'a Rosters>,
) -> [Option<Route<'a>>; SOURCES] {
    let route = |cause, source: Option<_>| Some(Route { program, source: source?, cause, input });
    if program.is_sub_emitter {
        let brood = |cause| {
            let roster = rosters.map(|it| &it[cause as usize]).filter(|it| !it.is_empty());
            route(cause, roster.map(Source::Brood))
        };
        return [brood(Cause::Preset), None, brood(Cause::Host), None];
    }
    let Program { burst_count: earlier_bursts, max_particles, spacing_px, .. } = *program;
    let ([stream, bursts], origin) = (program.sources(), &input.origin);
    let fired = Source::Bursts { shots: &log.shots, earlier_bursts, max_particles };
    [
        route(Cause::Preset, stream),
        route(Cause::Preset, bursts),
        route(Cause::Host, (!log.shots.is_empty()).then_some(fired)),
        route(
            Cause::Host,
            (spacing_px > 0.0).then_some(Source::Travel(Travel { origin, spacing_px })),
        ),
    ]
}
