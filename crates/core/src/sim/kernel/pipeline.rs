//! Compiles an emitter's stages, and takes a page's particles through them a block at a time.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::age::Age;
use super::arrangement::Arrangement;
use super::assemble::Backward;
use super::birth::{Assigner, Launch, Lifetime};
use super::block::{Block, FrameInput, Pose, Scratch};
use super::collision::Collider;
use super::layout::Layout;
use super::output::{Output, QuadStyle, write_particles};
use super::read_ahead::ReadAhead;
use super::stage::Stages;
use super::strip::{Beam, Ribbon, Trail};
use super::{looks, motion};
use crate::effect::sheet_layout::SheetLayout;
use crate::effect::{Effect, PictureMeasures, Strip};
use crate::sim::emission::{Clock, Pieces, Tracks};
use crate::sim::quad::Quad;
use crate::sim::slots::{BLOCK_SLOTS, Page, SlotAddress, vectors};

/// Where a velocity has no formula, it is measured over this time.
pub const GLIMPSE_SECS: f32 = 1.0 / 256.0;

/// One emitter's stages, and the slot fields that they read.
#[derive(Debug)]
pub struct Kernel {
    /// How many fields each slot has.
    pub field_count: usize,
    pub(crate) lifetime: Lifetime,
    pub(crate) assigner: Assigner,
    pub(crate) arrangement: Option<Arrangement>,
    launch: Launch,
    collider: Option<Box<Collider>>,

    looks_by_age: Stages,
    motion: Stages,
    looks_by_motion: Stages,
    drawn: Drawn,
    quads_each: usize,
    measures_velocity: bool,
    has_cells: bool,
    blend_byte: u8,
}

/// What a particle is drawn as.
#[derive(Debug)]
enum Drawn {
    Sprite,
    SpriteWithTrail(Trail),
    PointOfRibbon,
    Beam(Beam),
}

impl Kernel {
    /// For the emitter at `index`.
    pub fn new(
        effect: &Effect,
        index: usize,
        (measures, pieces): (&PictureMeasures, Option<Arc<Pieces>>),
        clock: &Clock,
        tracks: &Tracks,
    ) -> Self {
        let (emitter, layout) = (&effect.emitters[index], &mut Layout::default());
        let (sheet, age) = (&SheetLayout::new(emitter, measures), Age::new(emitter, clock, layout));
        let looks_by_age = looks::by_age(emitter, sheet, age, tracks, layout);
        let (motion, bounces) = motion::stages(effect, emitter, tracks, layout);
        let (quads_each, gain) = (emitter.quads_per_particle() as usize, sheet.height_gain());
        let mut arrangement =
            emitter.is_drawn_newest_first().then_some(Arrangement::Reversed { quads_each });
        let drawn = match emitter.strip() {
            None => Drawn::Sprite,
            Some(Strip::Trail(trail)) => Drawn::SpriteWithTrail(Trail::new(trail, gain)),
            Some(Strip::Beam(beam)) => Drawn::Beam(Beam::new(beam, gain, emitter, layout)),
            Some(Strip::Ribbon(ribbon)) => {
                arrangement = Some(Arrangement::Ribbon(Ribbon::new(ribbon, gain)));
                Drawn::PointOfRibbon
            }
        };
        let looks_by_motion = match drawn {
            Drawn::Sprite | Drawn::SpriteWithTrail(_) => {
                looks::by_motion(emitter, sheet, tracks, layout)
            }
            Drawn::PointOfRibbon | Drawn::Beam(_) => Stages::default(),
        };
        // These two fill in the fields that the stages have asked for.
        let launch = Launch::new(emitter, measures, tracks, layout);
        let assigner = Assigner::new(effect, emitter, (sheet, pieces), layout);
        Self {
            field_count: layout.field_count(),
            lifetime: Lifetime::new(effect, emitter, clock),
            assigner,
            arrangement,
            launch,
            collider: Collider::new(effect, index, age, bounces).map(Box::new),
            looks_by_age,
            motion: Backward::around(motion, emitter, true),
            looks_by_motion: Backward::around(looks_by_motion, emitter, false),
            drawn,
            quads_each,
            measures_velocity: emitter.faces_velocity() && !emitter.has_velocity_formula(),
            has_cells: sheet.cell_count() > 1,
            blend_byte: Quad::blend_byte(emitter.blend, emitter.additive),
        }
    }

    /// How many quads one particle is drawn as.
    #[inline(always)]
    pub fn quads_each(&self) -> usize {
        self.quads_each
    }

    /// Whether [`Self::collide`] has anything to find.
    pub fn has_collisions(&self) -> bool {
        self.collider.is_some()
    }

    /// Whether a collision can end a particle before its lifetime is over.
    #[inline(always)]
    pub fn may_end_early(&self) -> bool {
        self.collider.as_ref().is_some_and(|it| it.may_end_early())
    }

    /// Gives new slots their birth values, and closes the gaps of the dead. It must follow every
    /// plan: ticks wrap round, so a dead slot that stayed would come back to life.
    #[inline(always)]
    pub fn settle(&self, level: Level, page: &mut Page, now_ticks: u32) {
        while let Some((mut slots, count)) = page.take_underived() {
            dispatch!(level, simd => self.launch.run(simd, &mut slots, count));
        }
        if page.has_dead() {
            dispatch!(level, simd => page.compact(simd, now_ticks));
        }
    }

    /// Writes the quads of the first `count` particles of a settled page: for each the pieces of
    /// its strip, and then its own. It may overwrite the rest of `quads` too. Returns how many
    /// steps of 1/60 s the particles took. Meanwhile it fetches the slots at `read_ahead`.
    #[inline(always)]
    pub fn fill(
        &self,
        (level, scratch): (Level, &mut Scratch),
        (page, count): (&mut Page, usize),
        read_ahead: Option<SlotAddress>,
        frame: &FrameInput,
        output: Output,
        quads: &mut [Quad],
    ) -> usize {
        let (style, stride, mut steps) = (self.style(output), self.quads_each(), 0);
        for first in (0..count).step_by(BLOCK_SLOTS) {
            let (mut block, mut other_pose) = block(scratch, page, first..count, frame);
            let (block, quads) = (&mut block, &mut quads[first * stride..]);
            block.read_ahead =
                read_ahead.map(|it| ReadAhead::new(quads, it.later(first), self.field_count));
            block.read_ahead(level);
            self.looks_by_age.run(level, block);
            match &self.drawn {
                Drawn::Sprite | Drawn::PointOfRibbon | Drawn::Beam(_) => {
                    self.find_pose(level, block, 0.0)
                }
                Drawn::SpriteWithTrail(trail) => {
                    self.find_pose(level, block, trail.lead_secs(0));
                    for nth in 0..trail.segments {
                        std::mem::swap(&mut block.pose, &mut other_pose);
                        self.find_pose(level, block, trail.lead_secs(nth + 1));
                        dispatch!(level, simd => trail.write_segment(simd, (block, other_pose), nth, style, quads));
                    }
                }
            }
            if self.measures_velocity {
                std::mem::swap(&mut block.pose, &mut other_pose);
                self.find_pose(level, block, GLIMPSE_SECS);
                std::mem::swap(&mut block.pose, &mut other_pose);
                dispatch!(level, simd => measure_velocity(simd, block, other_pose));
            }
            self.looks_by_motion.run(level, block);
            block.read_ahead(level);
            match &self.drawn {
                Drawn::Sprite | Drawn::SpriteWithTrail(_) => {
                    write(level, block, style, stride, quads)
                }
                Drawn::PointOfRibbon => {
                    dispatch!(level, simd => Ribbon::write_points(simd, block, style, quads))
                }
                Drawn::Beam(beam) => {
                    dispatch!(level, simd => beam.write(simd, block, style, quads))
                }
            }
            steps += block.steps;
        }
        steps
    }

    /// Like [`Self::fill`], for one block at most, but only the quads' centres and colours mean
    /// anything. They are the particles' own, with no strip, pivot or flutter.
    pub fn locate(
        &self,
        (level, scratch): (Level, &mut Scratch),
        page: &mut Page,
        frame: &FrameInput,
        quads: &mut [Quad],
    ) {
        let count = page.live();
        let (mut block, _) = block(scratch, page, 0..count, frame);
        self.looks_by_age.run(level, &mut block);
        self.find_pose(level, &mut block, 0.0);
        write(level, &block, self.style(Output { sprite: 0, placement: None }), 1, quads);
    }

    /// For a page of one block of newborn particles: the age at which a collision ends each, or
    /// infinity. It appends the place and the age of each touch that starts children to `touches`.
    pub fn collide(
        &self,
        (level, scratch): (Level, &mut Scratch),
        page: &mut Page,
        frame: &FrameInput,
        touches: Option<&mut Vec<(usize, f32)>>,
    ) -> [f32; BLOCK_SLOTS] {
        let Some(collider) = &self.collider else { return [f32::INFINITY; BLOCK_SLOTS] };
        let count = page.live();
        let (mut block, other_pose) = block(scratch, page, 0..count, frame);
        collider.collide(level, &self.motion, (&mut block, other_pose), touches)
    }

    #[cfg(test)]
    pub(crate) fn stage_count(&self) -> usize {
        self.looks_by_age.len() + self.motion.len() + self.looks_by_motion.len()
    }

    #[inline(always)]
    fn find_pose(&self, level: Level, block: &mut Block, lead_secs: f32) {
        block.lead_secs = lead_secs;
        self.motion.run(level, block);
        block.is_first_pose = false;
    }

    fn style<'a>(&self, Output { sprite, placement }: Output<'a>) -> QuadStyle<'a> {
        QuadStyle { tag: Quad::tag(sprite, self.blend_byte), has_cells: self.has_cells, placement }
    }
}

/// A block of the first of these particles, and room for a second pose of them.
#[inline(always)]
fn block<'a>(
    scratch: &'a mut Scratch,
    page: &'a mut Page,
    particles: std::ops::Range<usize>,
    frame: &'a FrameInput,
) -> (Block<'a>, &'a mut Pose) {
    let Scratch { ages, look, poses: [pose, other_pose], motion } = scratch;
    let (count, slots) = (particles.len().min(BLOCK_SLOTS), page.slots(particles.start));
    let block = Block {
        count,
        slots,
        frame,
        ages,
        look,
        pose,
        motion,
        lead_secs: 0.0,
        is_first_pose: true,
        steps: 0,
        read_ahead: None,
    };
    (block, other_pose)
}

#[inline(always)]
fn write(level: Level, block: &Block, style: QuadStyle, stride: usize, quads: &mut [Quad]) {
    dispatch!(level, simd => write_particles(simd, block, style, stride, quads));
}

#[inline(always)]
fn measure_velocity<S: Simd>(simd: S, block: &mut Block, later: &Pose) {
    for at in vectors(simd, block.count) {
        let (from, to) = (at.get_pair(&block.pose.point), at.get_pair(&later.point));
        let velocity = [(to[0] - from[0]) / GLIMPSE_SECS, (to[1] - from[1]) / GLIMPSE_SECS];
        at.set_pair(&mut block.pose.velocity, velocity);
    }
}
