//! What a particle owes to its time and its turn, and not to its dice.
//!
//! Most particles owe nothing but a place that their whole run shares. The others get a [`Birth`]
//! each, which is worked out one at a time.

use glam::Vec2;

use super::clock::{Clock, Moment};
use super::hash::{Channel, Dice};
use super::input::Input;
use super::page::{Field, Page};
use super::program::Program;
use super::schedule::{Births, Run, Source};
use super::shuffle::Dealer;
use crate::effect::{Color, limits};

/// One particle, before it is derived.
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    pub key: u64,
    /// How many came before it from its source. It decides what the particle is dealt.
    pub ordinal: u64,
    pub moment: Moment,
    /// Where the emitter was or, if particles follow it, where it would be at rest.
    pub place: Vec2,
    /// The velocity of the emitter or of the parent.
    pub carrier_velocity: Vec2,
    /// Its place from 0 to 1 in an even spacing.
    pub share: f32,
    /// What it inherits of its parent's colour.
    pub tint: Color,
    pub cause: Cause,
}

/// What set a particle's first ancestor off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The effect itself. These births recur in a loop.
    Preset,
    /// An `emit`, or a move of the origin.
    Host,
}

/// One source of an emitter's particles, with all that places them.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub program: &'a Program,
    pub source: Source<'a>,
    pub cause: Cause,
    pub input: &'a Input,
}

impl Route<'_> {
    pub fn clock(&self) -> Clock {
        self.program.clock_for(self.cause)
    }

    /// Where all of `run` is born, if that is one place and all there is to say.
    #[inline(always)]
    pub fn shared_place(&self, run: &Run) -> Option<Vec2> {
        let (origin, offset) = match run.births {
            _ if self.program.needs_births => return None,
            Births::Spaced(_) => (self.input.origin.at_rest()?, [0.0; 2]),
            Births::Together(shot) => {
                (self.input.origin.at(self.clock().secs(run.moment(0))), shot.offset)
            }
            Births::Travelled(_) | Births::Listed(_) => return None,
        };
        Some(origin + (self.program.position + Vec2::from(offset)))
    }

    pub fn birth(&self, run: &Run, index: u64) -> Birth {
        let Self { program, cause, input, .. } = *self;
        let offset = match run.births {
            Births::Listed(roster) => return *roster.get(index),
            Births::Together(shot) => shot.offset.into(),
            Births::Spaced(_) | Births::Travelled(_) => Vec2::ZERO,
        };
        let moment = run.moment(index);
        let anchor = Anchor::new(program, input, cause, moment);
        let start = if program.follows { Vec2::ZERO } else { anchor.point() };
        Birth {
            key: run.key(index),
            ordinal: run.ordinal(index),
            moment,
            place: start + (program.position + offset),
            carrier_velocity: if program.inherits_velocity() {
                anchor.velocity()
            } else {
                Vec2::ZERO
            },
            share: run.share(index),
            tint: Color::WHITE,
            cause,
        }
    }
}

/// How the host and the path have moved an emitter, at one moment.
pub struct Anchor<'a> {
    program: &'a Program,
    input: &'a Input,
    host_secs: f64,
    path_secs: f64,
}

impl<'a> Anchor<'a> {
    pub fn new(program: &'a Program, input: &'a Input, cause: Cause, moment: Moment) -> Self {
        let host_secs = program.clock_for(cause).secs(moment);
        let in_loop = if cause == Cause::Preset { moment } else { program.clock.moment(host_secs) };
        Self { program, input, host_secs, path_secs: in_loop.phase_secs }
    }

    pub fn point(&self) -> Vec2 {
        self.input.origin.at(self.host_secs) + self.program.path.at(self.path_secs)
    }

    pub fn velocity(&self) -> Vec2 {
        self.input.origin.arriving_velocity(self.host_secs)
            + self.program.path.leaving_velocity(self.path_secs)
    }

    /// The target's point.
    pub fn goal(&self) -> Vec2 {
        let Some(pull) = &self.program.course.pull else { return Vec2::ZERO };
        self.input.goals.at(self.host_secs).map_or(pull.at, Vec2::from)
    }
}

/// Writes births into slots, and deals them their cells and their colours.
#[derive(Default)]
pub struct Usher {
    deck: Dealer,
    palette: Dealer,
}

impl Usher {
    /// `goal` is added to the particle's own place at its target.
    pub fn seat(
        &mut self,
        program: &Program,
        birth: &Birth,
        goal: Vec2,
        page: &mut Page,
        slot: usize,
    ) {
        let limit = Vec2::splat(limits::MAGNITUDE as f32);
        let push = (birth.carrier_velocity * program.inherit_velocity).clamp(-limit, limit);
        for (field, value) in [
            (Field::X, birth.place.x),
            (Field::Y, birth.place.y),
            (Field::PushX, push.x),
            (Field::PushY, push.y),
            (Field::Share, birth.share),
        ] {
            page.set_float(field, slot, value);
        }
        if let Some(cells) = program.deck_size {
            let cell = deal(&mut self.deck, program, Channel::DeckShuffle, cells, birth);
            page.set_float(Field::FirstCell, slot, cell as f32);
        }
        let mut tint = birth.tint.0;
        if let count @ 1.. = program.palette.len() as u32 {
            let item = deal(&mut self.palette, program, Channel::PaletteShuffle, count, birth);
            for (channel, dealt) in tint.iter_mut().zip(program.palette[item as usize].0) {
                *channel = ((u32::from(*channel) * u32::from(dealt) + 127) / 255) as u8;
            }
        }
        page.set_word(Field::Tint, slot, u32::from_le_bytes([tint[0], tint[1], tint[2], 0]));
        if let Some(pull) = &program.course.pull {
            let (offset, degrees) = pull.place(birth.ordinal);
            page.set_float(Field::PlaceX, slot, goal.x + offset.x);
            page.set_float(Field::PlaceY, slot, goal.y + offset.y);
            page.set_float(Field::PlaceAngle, slot, degrees);
        }
        if let Some(currents) = &program.course.currents {
            page.set_float(Field::Phase, slot, currents.phase(birth.moment.phase_secs));
        }
    }
}

fn deal(dealer: &mut Dealer, program: &Program, family: Channel, count: u32, birth: &Birth) -> u32 {
    match program.order.len() as u64 {
        // The host's first round must not be a copy of the preset's.
        0 if birth.cause == Cause::Host => dealer.deal(!program.seed, family, count, birth.ordinal),
        0 => dealer.deal(program.seed, family, count, birth.ordinal),
        length => program.order[(birth.ordinal % length) as usize],
    }
}

impl Birth {
    pub fn life_ticks(&self, program: &Program) -> u32 {
        program.life_ticks(Dice::of_one(program.seed, self.key))[0]
    }

    pub fn life_secs(&self, program: &Program) -> f64 {
        f64::from(self.life_ticks(program)) / program.clock.ticks_per_sec()
    }
}
