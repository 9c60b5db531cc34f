//! One emitter's slots: a train for its stream, one for its listed bursts and one for the host's.

use fearless_simd::{Level, dispatch};

use super::derive::derive;
use super::evaluate::evaluate;
use super::input::{EmitLog, Origin};
use super::page::Page;
use super::program::Program;
use super::schedule::Source;
use super::train::{Route, Train, live_keys};
use super::{Quad, Stats};

pub struct Pool {
    pub program: Program,
    pub log: EmitLog,
    /// In draw order, as [`routes`] lists their sources.
    trains: [Train; 3],
    /// How many of each train's particles are drawn.
    drawn: [usize; 3],
}

/// A page, and the quads that it is to fill.
pub struct Job<'a> {
    program: &'a Program,
    page: &'a mut Page,
    now_ticks: u32,
    quads: &'a mut [Quad],
}

impl Pool {
    pub fn new(program: Program, log: EmitLog) -> Self {
        Self { program, log, trains: Default::default(), drawn: [0; 3] }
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

    /// Settles who is drawn at `secs`, at most `room` of them, and adds the work to `stats`.
    pub fn plan(
        &mut self,
        level: Level,
        origin: &Origin,
        secs: f64,
        room: usize,
        stats: &mut Stats,
    ) {
        let mut room = room.min(self.program.max_particles as usize);
        let routes = routes(level, &self.program, &self.log, origin);
        for ((train, drawn), route) in self.trains.iter_mut().zip(&mut self.drawn).zip(routes) {
            match route {
                Some(route) => stats.lifetime_rolls += train.advance(&route, secs, room),
                None => train.clear(),
            }
            *drawn = train.live.min(room);
            room -= *drawn;
            stats.live += *drawn;
            stats.derivations += train.pages.iter().map(|it| it.len - it.derived).sum::<usize>();
        }
    }

    /// The work that the plan has left, which takes its share off the front of `quads`.
    pub fn jobs<'a>(
        &'a mut self,
        quads: &mut &'a mut [Quad],
    ) -> impl Iterator<Item = Job<'a>> + use<'a> {
        let program = &self.program;
        let mut ours = take(quads, self.drawn.iter().sum());
        self.trains.iter_mut().zip(self.drawn).flat_map(move |(train, drawn)| {
            let (now_ticks, mut quads) = (train.now_ticks(), take(&mut ours, drawn));
            train.pages.iter_mut().map(move |page| {
                let quads = take(&mut quads, page.live);
                Job { program, page, now_ticks, quads }
            })
        })
    }

    /// Appends the keys of the particles that the last plan drew.
    pub fn keys(&self, level: Level, origin: &Origin, secs: f64, keys: &mut Vec<u64>) {
        let routes = routes(level, &self.program, &self.log, origin);
        for (route, drawn) in routes.into_iter().zip(self.drawn) {
            route.inspect(|route| live_keys(route, secs, drawn, keys));
        }
    }
}

impl Job<'_> {
    pub fn fill(self, level: Level) {
        let Self { program, page, now_ticks, quads } = self;
        dispatch!(level, simd => {
            derive(simd, program, page);
            page.compact(simd, now_ticks);
        });
        dispatch!(level, simd => evaluate(simd, program, page, now_ticks, quads));
    }
}

/// Takes up to `count` quads off the front.
fn take<'a>(quads: &mut &'a mut [Quad], count: usize) -> &'a mut [Quad] {
    let count = count.min(quads.len());
    quads.split_off_mut(..count).unwrap_or_default()
}

/// The stream, the listed bursts and the host's bursts, each if there is any.
fn routes<'a>(
    level: Level,
    program: &'a Program,
    log: &'a EmitLog,
    origin: &'a Origin,
) -> [Option<Route<'a>>; 3] {
    let Program { clock, max_particles, .. } = *program;
    let route = |source, clock| Route { level, program, source, clock, origin };
    let bursts = |shots, earlier_bursts| Source::Bursts { shots, earlier_bursts, max_particles };
    [
        program.stream.as_ref().map(|stream| route(Source::Stream(stream), clock)),
        (!program.bursts.is_empty()).then(|| route(bursts(&program.bursts, 0), clock)),
        (!log.shots.is_empty())
            .then(|| route(bursts(&log.shots, program.burst_count), clock.without_loop())),
    ]
}
