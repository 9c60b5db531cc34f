//! `size`, `squash`, `aspect`, `speed_stretch`, and a sprite's box.

use fearless_simd::prelude::*;

use crate::effect::Emitter;
use crate::effect::sheet_layout::SheetLayout;
use crate::sim::kernel::block::Block;
use crate::sim::kernel::curve::FlatCurve;
use crate::sim::kernel::layout::{Layout, Value};
use crate::sim::kernel::stage::{Stage, Stages};
use crate::sim::random::Channel;
use crate::sim::simd::{at_least_zero, length};
use crate::sim::slots::vectors;

/// Adds the stages that change a size by the age, for a particle's strip too.
pub fn by_age(stages: Stages, emitter: &Emitter, layout: &mut Layout) -> Stages {
    stages.then(Squash::new(emitter, layout))
}

/// Adds those that change only a particle's own quad, before it is turned.
pub fn of_own_quad(
    stages: Stages,
    emitter: &Emitter,
    sheet: &SheetLayout,
    layout: &mut Layout,
) -> Stages {
    let of_box = emitter.box_size().map(|size| BoxSize(size.map(|side| side as f32)));
    // A piece has been given its aspect already.
    let aspect = if emitter.is_laid_out() { None } else { Aspect::new(sheet, layout) };
    stages.then(of_box).then(aspect).then(AspectOverLife::new(emitter, layout))
}

#[derive(Debug)]
pub struct Size(FlatCurve);

impl Size {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Self {
        Self(FlatCurve::within(&emitter.size, [0.0, f64::INFINITY], Channel::Size, layout))
    }
}

impl Stage for Size {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let size = &mut block.look.size;
        self.0.for_each(
            simd,
            block.count,
            &block.slots,
            &block.ages.progress,
            #[inline(always)]
            |at, side| {
                at.set_pair(size, [at_least_zero::<S>(side); 2]);
            },
        );
    }
}

#[derive(Debug)]
pub struct Squash(FlatCurve);

impl Squash {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Option<Self> {
        FlatCurve::unless(&emitter.squash, 0.0, Channel::Squash, layout).map(Self)
    }
}

impl Stage for Squash {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let size = &mut block.look.size;
        self.0.for_each(
            simd,
            block.count,
            &block.slots,
            &block.ages.progress,
            #[inline(always)]
            |at, squash| {
                let (side, factor) = (size[0].get(at), squash.abs() + 1.0);
                let (short, long, is_wide) = (side / factor, side * factor, squash.simd_lt(0.0));
                at.set_pair(size, [is_wide.select(long, short), is_wide.select(short, long)]);
            },
        );
    }
}

/// The width and height of a sprite's box.
#[derive(Debug)]
pub struct BoxSize([f32; 2]);

impl Stage for BoxSize {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        for (axis, side) in block.look.size.iter_mut().enumerate() {
            let side_px = self.0[axis] * block.frame.live.box_gains[axis];
            for at in vectors(simd, block.count) {
                side.set(at, side.get(at) * side_px);
            }
        }
    }
}

#[derive(Debug)]
pub struct Aspect(Value);

impl Aspect {
    pub fn new(sheet: &SheetLayout, layout: &mut Layout) -> Option<Self> {
        sheet.proportions.iter().any(|it| it.aspect != 1.0).then(|| Self(layout.picture(sheet)[1]))
    }
}

impl Stage for Aspect {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let (width, aspect) = (&mut block.look.size[0], self.0.within(&block.slots));
        for at in vectors(simd, block.count) {
            width.set(at, width.get(at) * aspect.get(at));
        }
    }
}

#[derive(Debug)]
pub struct AspectOverLife(FlatCurve);

impl AspectOverLife {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Option<Self> {
        emitter.aspect_curve().map(|curve| Self(FlatCurve::new(curve, Channel::Aspect, layout)))
    }
}

impl Stage for AspectOverLife {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let width = &mut block.look.size[0];
        self.0.for_each(
            simd,
            block.count,
            &block.slots,
            &block.ages.progress,
            #[inline(always)]
            |at, aspect| width.set(at, width.get(at) * at_least_zero::<S>(aspect)),
        );
    }
}

#[derive(Debug)]
pub struct SpeedStretch {
    secs: f32,
    /// A pose's velocity leaves `speed_over_life` out, unless it is measured between two poses.
    speed_over_life: Option<FlatCurve>,
}

impl SpeedStretch {
    pub fn new(emitter: &Emitter, layout: &mut Layout) -> Option<Self> {
        (emitter.speed_stretch > 0.0).then(|| Self {
            secs: emitter.speed_stretch as f32,
            speed_over_life: Some(&emitter.speed_over_life)
                .filter(|_| emitter.has_velocity_formula())
                .and_then(|curve| FlatCurve::unless(curve, 1.0, Channel::SpeedOverLife, layout)),
        })
    }
}

impl Stage for SpeedStretch {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let width = &mut block.look.size[0];
        for at in vectors(simd, block.count) {
            let mut speed = length::<S>(at.get_pair(&block.pose.velocity));
            if let Some(gain) = &self.speed_over_life {
                speed *= at_least_zero::<S>(gain.at(at, &block.slots, block.ages.progress.get(at)));
            }
            width.set(at, width.get(at) + speed * self.secs);
        }
    }
}
