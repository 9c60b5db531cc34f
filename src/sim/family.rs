//! Sub-emitters. A child's birth follows from its parent's birth, so each emitter in a family keeps
//! a roster of its recent births, and its children read theirs off that.

use fearless_simd::Level;

use super::birth::{Birth, Cause};
use super::input::Input;
use super::nursery::Nursery;
use super::pool::Pool;
use super::roster::Roster;
use crate::effect::census::TIE_SECS;
use crate::effect::{Effect, Stencils};

const CAUSES: [Cause; 2] = [Cause::Preset, Cause::Host];

/// One roster for each [`Cause`], since only the preset's births recur in a loop.
pub type Rosters = [Roster; 2];

#[derive(Default)]
pub struct Families {
    /// Parents come before their children.
    members: Vec<Member>,
    newborn: Vec<Birth>,
}

struct Member {
    emitter: usize,
    /// How long it keeps a birth.
    reach_secs: f64,
    rosters: Rosters,
    /// For a sub-emitter: its parent's place among the members, and what finds its births.
    parent: Option<(usize, Nursery)>,
}

impl Families {
    /// Rosters for the emitters that `is_wanted` picks and for their ancestors. They keep each
    /// birth `extra_secs` longer than a frame needs it.
    pub fn new(
        effect: &Effect,
        stencils: &Stencils,
        extra_secs: f64,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Self {
        let mut members: Vec<Member> = Vec::new();
        for wanted in (0..effect.emitters.len()).filter(|&index| is_wanted(index)) {
            let line: Vec<_> = [wanted].into_iter().chain(effect.ancestors_of(wanted)).collect();
            let mut parent = None;
            for &emitter in line.iter().rev() {
                let known = members.iter().position(|it| it.emitter == emitter);
                parent = Some(known.unwrap_or_else(|| {
                    let nursery = |place: usize| {
                        (place, Nursery::new(effect, stencils, members[place].emitter, emitter))
                    };
                    members.push(Member {
                        emitter,
                        // The margin leaves rounding no say in who is remembered.
                        reach_secs: effect.legacy_secs(emitter) * 1.001 + 0.001 + extra_secs,
                        rosters: Rosters::default(),
                        parent: parent.map(nursery),
                    });
                    members.len() - 1
                }));
            }
        }
        Self { members, newborn: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.members.iter_mut().flat_map(|it| &mut it.rosters).for_each(Roster::clear);
    }

    pub fn rosters_of(&self, emitter: usize) -> Option<&Rosters> {
        self.members.iter().find(|it| it.emitter == emitter).map(|it| &it.rosters)
    }

    pub fn byte_size(&self) -> usize {
        let rosters = self.members.iter().flat_map(|it| &it.rosters);
        rosters.map(Roster::byte_size).sum::<usize>() + self.newborn.capacity() * size_of::<Birth>()
    }

    /// Brings every roster to `secs`.
    pub fn advance(&mut self, level: Level, pools: &[Pool], input: &Input, secs: f64) {
        let newborn = &mut self.newborn;
        for place in 0..self.members.len() {
            let [earlier @ .., member] = &mut self.members[..=place] else { continue };
            let pool = &pools[member.emitter];
            for (roster, cause) in member.rosters.iter_mut().zip(CAUSES) {
                let span = roster.turn_to(&pool.program.clock_for(cause), secs, member.reach_secs);
                let room = roster.room();
                if let Some((parent, nursery)) = &mut member.parent {
                    let parents = &earlier[*parent].rosters[cause as usize];
                    nursery.expect(&pool.program, parents, &span, room);
                    nursery.deliver(level, &pool.program, parents, input, newborn);
                } else {
                    for route in
                        pool.routes(input, None).iter().flatten().filter(|it| it.cause == cause)
                    {
                        route.source.walk_all(&span.widened(), |run| {
                            let due =
                                run.volleys().filter(|it| span.contains(run.moment(it.start)));
                            let due = due.flatten().take(room - newborn.len());
                            newborn.extend(due.map(|index| route.birth(&run, index)));
                        });
                    }
                }
                roster.append(newborn);
            }
        }
    }

    /// How many particles in the rosters reach their targets after the first time, up to the second.
    pub fn arrivals(&self, pools: &[Pool], times_secs: [f64; 2]) -> u64 {
        let [after, until] = times_secs.map(|secs| secs + TIE_SECS);
        let mut count = 0;
        for member in &self.members {
            let program = &pools[member.emitter].program;
            let Some(pull) = program.course.pull.as_ref().filter(|_| program.is_enabled) else {
                continue;
            };
            for birth in member.rosters.iter().flat_map(Roster::iter) {
                let flight_secs =
                    birth.life_secs(program).min(pull.flight_secs.unwrap_or(f64::MAX));
                let secs = program.clock_for(birth.cause).secs(birth.moment) + flight_secs;
                count += u64::from(after < secs && secs <= until);
            }
        }
        count
    }
}
