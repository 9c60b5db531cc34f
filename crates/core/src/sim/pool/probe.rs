//! Runs an emitter's kernel on particles that are not in the pool, to learn what they will do.

use fearless_simd::Level;
use glam::Vec2;

use crate::sim::compile::CompiledEmitter;
use crate::sim::emission::{Birth, Input, Steps};
use crate::sim::kernel::{Dealers, FrameInput, LiveTracks, Scratch, Waves};
use crate::sim::quad::Quad;
use crate::sim::random::Random;
use crate::sim::slots::{BLOCK_SLOTS, Field, Page};
use crate::sort;

/// The emitter that a probe runs, in one copy of an effect.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub emitter: &'a CompiledEmitter,
    pub seed: u32,
    pub waves: &'a Waves,
    pub input: &'a Input,
}

/// It serves one emitter, and is only a cache.
#[derive(Default)]
pub struct Probe {
    pub dealers: Dealers,
    page: Option<Page>,
    /// The place of a particle in its block, and the age at which it touches the floor.
    touches: Vec<(usize, f32)>,
}

impl Probe {
    /// Writes the centre and the colour of each particle, which is given as its birth, its age and
    /// the time that it has waited. There may be a block of them. `secs` is the time at which they
    /// see the target.
    pub fn locate(
        &mut self,
        level: Level,
        subject: Subject,
        (particles, count): (impl Iterator<Item = (Birth, f64, f64)>, usize),
        secs: f64,
        quads: &mut [Quad],
    ) {
        let page = load(&mut self.page, &mut self.dealers, level, subject, (particles, count));
        // A child reads the live tracks itself, so it must not inherit them too.
        let live = &LiveTracks::default();
        let frame = frame(subject, secs, &subject.input.target, live);
        Scratch::with(|scratch| {
            subject.emitter.kernel.locate((level, scratch), page, &frame, quads)
        });
    }

    /// Fills in the collision of each birth. With `touches_secs`, it also counts their touches of the
    /// floor, and appends the age of each.
    pub fn find_collisions(
        &mut self,
        level: Level,
        subject: Subject,
        births: &mut [Birth],
        mut touches_secs: Option<&mut impl Extend<f32>>,
    ) {
        // A particle's end is settled at its birth, so no later move of the target can count.
        let (target, live) = (&Steps::default(), &LiveTracks::default());
        let (frame, kernel) = (frame(subject, 0.0, target, live), &subject.emitter.kernel);
        for births in births.chunks_mut(BLOCK_SLOTS) {
            let newborn = (births.iter().map(|birth| (*birth, 0.0, 0.0)), births.len());
            let page = load(&mut self.page, &mut self.dealers, level, subject, newborn);
            let touches = touches_secs.is_some().then_some(&mut self.touches);
            let ends_secs = Scratch::with(|it| kernel.collide((level, it), page, &frame, touches));
            for (birth, secs) in births.iter_mut().zip(ends_secs) {
                // The conversion turns an infinite age into `NO_COLLISION`.
                birth.collision_ticks =
                    (f64::from(secs) * subject.emitter.clock.ticks_per_sec()) as u32;
            }
            sort::unstable(&mut self.touches, |a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
            self.touches.iter().for_each(|&(nth, _)| births[nth].touch_count += 1);
            if let Some(touches_secs) = &mut touches_secs {
                touches_secs.extend(self.touches.drain(..).map(|it| it.1));
            }
        }
    }
}

fn frame<'a>(
    subject: Subject<'a>,
    secs: f64,
    target: &'a Steps<Vec2>,
    live: &'a LiveTracks,
) -> FrameInput<'a> {
    FrameInput { secs, now_ticks: 0, follow_offset: Vec2::ZERO, target, waves: subject.waves, live }
}

/// Fills a page with particles that have their ages at tick 0.
fn load<'a>(
    page: &'a mut Option<Page>,
    dealers: &mut Dealers,
    level: Level,
    subject: Subject,
    (particles, count): (impl Iterator<Item = (Birth, f64, f64)>, usize),
) -> &'a mut Page {
    page.take_if(|page| page.capacity() < count);
    let page = page.get_or_insert_with(|| Page::new(subject.emitter.kernel.field_count, count));
    page.clear();
    write_slots(page, dealers, subject, particles);
    page.add(count, 0, 0);
    subject.emitter.kernel.settle(level, page, 0);
    page
}

/// Writes particles that have their ages at tick 0 into the free slots of a page.
pub(super) fn write_slots(
    page: &mut Page,
    dealers: &mut Dealers,
    Subject { emitter, seed, input, .. }: Subject,
    particles: impl Iterator<Item = (Birth, f64, f64)>,
) {
    let kernel = &emitter.kernel;
    let mut slots = page.free_slots();
    for (nth, (birth, age_secs, waited_secs)) in particles.enumerate() {
        let random = Random::new(seed, birth.key);
        let birth_ticks = ((age_secs * emitter.clock.ticks_per_sec()) as u32).wrapping_neg();
        let death_ticks =
            birth_ticks.wrapping_add(emitter.life_ticks(random, input, birth.cause, birth.moment));
        slots.set_word(Field::BIRTH_TICKS, nth, birth_ticks);
        slots.set_word(Field::DEATH_TICKS, nth, death_ticks);
        slots.set_word(Field::PENDING_RANDOM, nth, random.0);
        kernel.assigner.assign(&birth, seed, dealers, &mut slots, nth);
        if kernel.assigner.is_directed() {
            let tracks = (emitter.tracks.at_birth(input, &birth), birth.ordinal);
            kernel.assigner.assign_directed(tracks, waited_secs, death_ticks, &mut slots, nth);
        }
    }
}
