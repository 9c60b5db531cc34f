//! Finds a sub-emitter's births: when each is due, and what its parent is doing just then.
//!
//! The parent's own kernel works that out, in a page that is kept for the purpose, so a child starts
//! exactly where its parent is drawn.

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::Level;
use glam::Vec2;

use super::starts::{Start, Starts};
use crate::effect::{Color, Trigger};
use crate::limits;
use crate::sim::compile::{CompiledEmitter, ParentLink};
use crate::sim::emission::{Birth, BirthList, Births, Cause, Moment, Span};
use crate::sim::kernel::GLIMPSE_SECS;
use crate::sim::pool::{Context, EmitterMotion, Probe};
use crate::sim::quad::Quad;
use crate::sim::slots::{ALWAYS_KEPT_PARTICLES, BLOCK_SLOTS};

pub struct ChildFinder {
    link: ParentLink,
    /// One for each [`Cause`].
    starts: [Starts; 2],
    groups: Vec<Siblings>,
    /// It runs the parent's kernel.
    probe: Probe,
}

/// Children of one parent that are born at one moment.
struct Siblings {
    parent: Birth,
    parent_age_secs: f64,
    /// How long the parent had waited for the release by then.
    parent_waited_secs: f64,
    /// When the parent is at that age: at their birth, or earlier if they start at a death or a touch.
    parent_moment: Moment,
    moment: Moment,
    /// Their places among all of the parent's children.
    places: Range<u64>,
    /// The first one's share of an even spacing, and the step to the next.
    shares: [f32; 2],
}

impl ChildFinder {
    pub fn new(link: ParentLink) -> Self {
        Self { link, starts: Default::default(), groups: Vec::new(), probe: Probe::default() }
    }

    pub fn byte_size(&self) -> usize {
        self.starts.iter().map(Starts::byte_size).sum()
    }

    /// Appends at most `room` births of `child` that are due in `span`.
    pub fn find(
        &mut self,
        level: Level,
        (child, cause): (&CompiledEmitter, Cause),
        (parent, parents): (Context, &BirthList),
        (span, room): (&Span, usize),
        newborn: &mut Vec<Birth>,
    ) {
        let mut groups = std::mem::take(&mut self.groups);
        self.starts[cause as usize].follow(
            self.link.on,
            (parent, parents),
            &child.clock_for(cause),
        );
        self.list_groups((child, cause), (parent, parents), (span, room as u64), &mut groups);
        // A velocity takes two more samples of the parent.
        let samples = if child.inherits_velocity { 3 } else { 1 };
        // All slots of a block see the target at one time.
        let sees_target_move =
            parent.emitter.flight_secs.is_some() && !parent.input.target.is_still();
        for groups in groups.chunks(if sees_target_move { 1 } else { BLOCK_SLOTS / samples }) {
            let mut quads = [Quad::zeroed(); BLOCK_SLOTS];
            self.sample_parents(level, parent, groups, samples, &mut quads);
            for (group, samples) in groups.iter().zip(quads.chunks(samples)) {
                self.append_births(group, samples, child, parent, newborn);
            }
        }
        groups.clear();
        groups.shrink_to(ALWAYS_KEPT_PARTICLES);
        self.groups = groups;
    }

    fn list_groups(
        &self,
        (child, cause): (&CompiledEmitter, Cause),
        (context, parents): (Context, &BirthList),
        (span, mut room): (&Span, u64),
        groups: &mut Vec<Siblings>,
    ) {
        let (wide, ParentLink { on, streamed, per_run, .. }) = (span.widened(), self.link);
        let Some(last_birth_secs) = child.last_birth_secs else { return };
        let clock = child.clock_for(cause);
        // A parent that waits for the release may die at any later time.
        let reach_secs =
            if context.emitter.sustain.is_some() { f64::INFINITY } else { last_birth_secs };
        let due_secs = clock.secs(wide.after) - reach_secs..=clock.secs(wide.until);
        for &Start { parent, age_secs, nth } in self.starts[cause as usize].within(due_secs) {
            let parent = parents.get(parent);
            let end_secs = context.end_secs(parent);
            // Only a sub-emitter `on = "death"` can have a parent that waits.
            let parent_waited_secs = context.wait_before(parent, end_secs, end_secs);
            // How long after its parent's birth the sub-emitter's own clock starts.
            let start_secs = age_secs + parent_waited_secs;
            let [after, until] = [wide.after, wide.until].map(|it| Moment {
                cycle: 0,
                phase_secs: clock.secs_between(parent.moment, it) - start_secs,
            });
            if until.phase_secs < 0.0 || after.phase_secs > last_birth_secs {
                continue;
            }
            let tracks =
                || child.tracks.at(context.input, cause, clock.later(parent.moment, start_secs));
            for source in child.sources_on_parent(tracks).iter().flatten() {
                source.walk_all(&Span { after, until }, |run| {
                    let earlier = nth * per_run
                        + if matches!(run.births, Births::Together(_)) { streamed } else { 0 };
                    for indices in run.simultaneous() {
                        let secs = start_secs + run.moment(indices.start).phase_secs.max(0.0);
                        let moment = clock.later(parent.moment, secs);
                        if !span.contains(moment) || on == Trigger::Flight && secs >= end_secs {
                            continue;
                        }
                        let first = earlier + run.ordinal(indices.start);
                        let count = (indices.end - indices.start).min(room);
                        room -= count;
                        let parents_secs = if on == Trigger::Flight { secs } else { start_secs };
                        groups.extend((count > 0).then(|| Siblings {
                            parent: *parent,
                            parent_age_secs: parents_secs.min(end_secs),
                            parent_waited_secs,
                            parent_moment: clock.later(parent.moment, parents_secs),
                            moment,
                            places: first..first + count,
                            shares: [run.share(indices.start), (indices.end as f32).recip()],
                        }));
                    }
                });
            }
        }
    }

    /// Writes `samples` quads for each group: its parent at their birth and then, to measure a
    /// velocity, at two ages that are a glimpse apart.
    fn sample_parents(
        &mut self,
        level: Level,
        context: Context,
        groups: &[Siblings],
        samples: usize,
        quads: &mut [Quad],
    ) {
        let Context { emitter, input, .. } = context;
        let motion =
            |it: &Siblings| EmitterMotion::new(emitter, input, it.parent.cause, it.parent_moment);
        let parents = groups.iter().flat_map(|group| {
            let carried = if emitter.follows { motion(group).point() } else { Vec2::ZERO };
            let birth = Birth { place: group.parent.place + carried, ..group.parent };
            let earlier_secs = (group.parent_age_secs - f64::from(GLIMPSE_SECS)).max(0.0);
            let ages_secs =
                [group.parent_age_secs, earlier_secs, earlier_secs + f64::from(GLIMPSE_SECS)];
            ages_secs.into_iter().take(samples).map(move |it| (birth, it, group.parent_waited_secs))
        });
        let secs = groups.last().map_or(0.0, |it| motion(it).host_secs);
        self.probe.locate(level, context.subject(), (parents, groups.len() * samples), secs, quads);
    }

    fn append_births(
        &self,
        group: &Siblings,
        samples: &[Quad],
        child: &CompiledEmitter,
        context: Context,
        newborn: &mut Vec<Birth>,
    ) {
        let (parent, total, limit) =
            (&group.parent, self.link.total, Vec2::splat(limits::MAGNITUDE as f32));
        let center = |quad: &Quad| Vec2::from(quad.center()).clamp(-limit, limit);
        let motion = EmitterMotion::new(child, context.input, parent.cause, group.parent_moment);
        let place = center(&samples[0]) + child.position
            - if child.follows { motion.point() } else { Vec2::ZERO };
        let mut carrier_velocity = Vec2::ZERO;
        if let [_, earlier, later] = samples {
            carrier_velocity = (center(later) - center(earlier)) / GLIMPSE_SECS;
            if context.emitter.follows && !child.follows {
                carrier_velocity += motion.velocity();
            }
        }
        let [red, green, blue, _] = samples[0].color().map(|it| (it * 255.0 + 0.5) as u8);
        let tint =
            if self.link.inherits_color { Color::rgb(red, green, blue) } else { Color::WHITE };
        newborn.extend((0..).zip(group.places.clone()).map(|(nth, own): (u32, u64)| Birth {
            key: parent.key.wrapping_mul(total).wrapping_add(own),
            ordinal: parent.ordinal.wrapping_mul(total).wrapping_add(own),
            moment: group.moment,
            place,
            carrier_velocity,
            share: group.shares[0] + group.shares[1] * nth as f32,
            tint,
            cause: parent.cause,
            values: parent.values,
            collision_ticks: Birth::NO_COLLISION,
            touch_count: 0,
        }));
    }
}
