//! Finds a sub-emitter's births: when each is due, and what its parent is doing just then.
//!
//! The parent is played by the frame's own kernels, in a page of its own, so a child starts exactly
//! where its parent is drawn.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::Level;
use glam::Vec2;

use super::birth::{Anchor, Birth, Usher};
use super::clock::{Moment, Span};
use super::course::GLIMPSE_SECS;
use super::evaluate::Now;
use super::hash::Dice;
use super::input::Input;
use super::page::{Field, Page, SLOTS};
use super::pool::Job;
use super::program::Program;
use super::roster::Roster;
use super::schedule::Births;
use super::{ALWAYS_KEPT_PARTICLES, Quad};
use crate::effect::census::Schedule;
use crate::effect::{Color, Effect, Stencils, Trigger, limits};

pub struct Nursery {
    /// The parent, with nothing that moves a quad off its particle or shades it.
    parent: Program,
    is_on_death: bool,
    inherits_color: bool,
    /// Of one parent's children: how many come from the stream, how many in all, and the last's time.
    streamed: u64,
    total: u64,
    last_birth_secs: f64,

    litters: Vec<Litter>,
    page: Page,
    quads: Vec<Quad>,
    usher: Usher,
}

/// Children of one parent that are born at one moment.
struct Litter {
    /// An index in the parents' roster.
    parent: u64,
    parent_age_secs: f64,
    /// When the parent is asked where it is: now, or at its death.
    visit: Moment,
    moment: Moment,
    /// Their places among all of the parent's children.
    places: Range<u64>,
    /// The first one's share of an even spacing, and the step to the next.
    shares: [f32; 2],
}

impl Nursery {
    pub fn new(effect: &Effect, stencils: &Stencils, parent: usize, child: usize) -> Self {
        let (schedule, emitter) = (Schedule::new(effect, child), &effect.emitters[child]);
        let parent = Program::new(effect, stencils, parent).undressed();
        Self {
            is_on_death: emitter.is_on(Trigger::Death),
            inherits_color: emitter.inherits_color(),
            streamed: schedule.streamed(),
            total: schedule.total(),
            last_birth_secs: schedule.last_birth_secs(),
            litters: Vec::new(),
            page: Page::new(parent.layout),
            quads: vec![Quad::zeroed(); SLOTS],
            usher: Usher::default(),
            parent,
        }
    }

    /// Notes the litters that are due in `span`, with at most `room` children between them.
    pub fn expect(&mut self, child: &Program, parents: &Roster, span: &Span, room: usize) {
        let (wide, mut room) = (span.widened(), room as u64);
        self.litters.clear();
        self.litters.shrink_to(ALWAYS_KEPT_PARTICLES);
        for (index, parent) in parents.indexed() {
            let (clock, life_secs) =
                (child.clock_for(parent.cause), parent.life_secs(&self.parent));
            let wait_secs = if self.is_on_death { life_secs } else { 0.0 };
            // On the child's own clock.
            let [after, until] = [wide.after, wide.until].map(|it| Moment {
                cycle: 0,
                phase_secs: clock.secs_between(parent.moment, it) - wait_secs,
            });
            if until.phase_secs < 0.0 || after.phase_secs > self.last_birth_secs {
                continue;
            }
            for source in child.sources().into_iter().flatten() {
                source.walk_all(&Span { after, until }, |run| {
                    let is_burst = matches!(run.births, Births::Together(_));
                    for volley in run.volleys() {
                        let age_secs = wait_secs + run.moment(volley.start).phase_secs.max(0.0);
                        let moment = clock.later(parent.moment, age_secs);
                        if !span.contains(moment) || !self.is_on_death && age_secs >= life_secs {
                            continue;
                        }
                        let first =
                            run.ordinal(volley.start) + if is_burst { self.streamed } else { 0 };
                        let count = (volley.end - volley.start).min(room);
                        room -= count;
                        self.litters.extend((count > 0).then(|| Litter {
                            parent: index,
                            parent_age_secs: age_secs.min(life_secs),
                            visit: clock.later(parent.moment, age_secs.min(life_secs)),
                            moment,
                            places: first..first + count,
                            shares: [run.share(volley.start), (volley.end as f32).recip()],
                        }));
                    }
                });
            }
        }
    }

    /// Appends the children of the litters that were noted.
    pub fn deliver(
        &mut self,
        level: Level,
        child: &Program,
        parents: &Roster,
        input: &Input,
        newborn: &mut Vec<Birth>,
    ) {
        // A velocity takes two more looks at the parent.
        let looks = if child.inherits_velocity() { 3 } else { 1 };
        let litters = std::mem::take(&mut self.litters);
        for litters in litters.chunks(SLOTS / looks) {
            self.page.clear();
            for litter in litters {
                let earlier_secs = (litter.parent_age_secs - f64::from(GLIMPSE_SECS)).max(0.0);
                let ages_secs =
                    [litter.parent_age_secs, earlier_secs, earlier_secs + f64::from(GLIMPSE_SECS)];
                for age_secs in ages_secs.into_iter().take(looks) {
                    self.pose(parents.get(litter.parent), litter.visit, age_secs, input);
                }
            }
            let quads = &mut self.quads[..self.page.len];
            Job { program: &self.parent, page: &mut self.page, now: Now::default(), quads }
                .fill(level);
            for (litter, quads) in litters.iter().zip(self.quads.chunks(looks)) {
                self.bear(litter, parents.get(litter.parent), quads, child, input, newborn);
            }
        }
        self.litters = litters;
    }

    /// Adds a slot in which `parent` has this age at tick 0.
    fn pose(&mut self, parent: &Birth, visit: Moment, age_secs: f64, input: &Input) {
        let (program, slot) = (&self.parent, self.page.len);
        let anchor = Anchor::new(program, input, parent.cause, visit);
        let place = parent.place + if program.follows { anchor.point() } else { Vec2::ZERO };
        let birth_ticks = ((age_secs * program.clock.ticks_per_sec()) as u32).wrapping_neg();
        for (field, word) in [
            (Field::BirthTicks, birth_ticks),
            (Field::DeathTicks, birth_ticks.wrapping_add(parent.life_ticks(program))),
            (Field::PENDING_DICE, Dice::of_one(program.seed, parent.key).0[0]),
        ] {
            self.page.set_word(field, slot, word);
        }
        self.usher.seat(program, &Birth { place, ..*parent }, anchor.goal(), &mut self.page, slot);
        self.page.grow(1, 0);
    }

    /// `looks` are the parent's quads, as [`Self::deliver`] posed them.
    fn bear(
        &self,
        litter: &Litter,
        parent: &Birth,
        looks: &[Quad],
        child: &Program,
        input: &Input,
        newborn: &mut Vec<Birth>,
    ) {
        let limit = Vec2::splat(limits::MAGNITUDE as f32);
        let center = |quad: &Quad| Vec2::from(quad.center()).clamp(-limit, limit);
        let anchor = Anchor::new(child, input, parent.cause, litter.visit);
        let place = center(&looks[0]) + child.position
            - if child.follows { anchor.point() } else { Vec2::ZERO };
        let mut carrier_velocity = Vec2::ZERO;
        if let [_, earlier, later] = looks {
            carrier_velocity = (center(later) - center(earlier)) / GLIMPSE_SECS;
            if self.parent.follows && !child.follows {
                carrier_velocity += anchor.velocity();
            }
        }
        let [red, green, blue, _] = looks[0].color().map(|it| (it * 255.0 + 0.5) as u8);
        let tint = if self.inherits_color { Color::rgb(red, green, blue) } else { Color::WHITE };
        newborn.extend((0..).zip(litter.places.clone()).map(|(nth, own): (u32, u64)| Birth {
            key: parent.key.wrapping_mul(self.total).wrapping_add(own),
            ordinal: parent.ordinal.wrapping_mul(self.total).wrapping_add(own),
            moment: litter.moment,
            place,
            carrier_velocity,
            share: litter.shares[0] + litter.shares[1] * nth as f32,
            tint,
            cause: parent.cause,
        }));
    }
}
