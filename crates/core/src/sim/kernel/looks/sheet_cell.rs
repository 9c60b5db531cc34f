//! `scroll`, `dissolve` and a list of sprites: from a flipbook's frame to the cell of the whole sheet.

use fearless_simd::prelude::*;

use crate::effect::Emitter;
use crate::effect::sheet_layout::SheetLayout;
use crate::sim::kernel::block::Block;
use crate::sim::kernel::counting::{remainder, whole_steps};
use crate::sim::kernel::curve::FlatCurve;
use crate::sim::kernel::layout::{Layout, Value};
use crate::sim::kernel::stage::Stage;
use crate::sim::quad::Quad;
use crate::sim::random::Channel;
use crate::sim::simd::{clamp_to_unit, to_words};
use crate::sim::slots::{Field, vectors};

#[derive(Debug)]
pub struct SheetCell {
    has_frames: bool,
    /// Its steps a second, and how many there are in a cycle.
    scroll: Option<[f32; 2]>,
    /// Its amount, and its last step.
    dissolve: Option<(FlatCurve, f32)>,
    picture: Value,
    /// What one step of each of those three adds to a quad's cell.
    strides: [f32; 3],
    waited: Option<Field>,
}

impl SheetCell {
    pub fn new(emitter: &Emitter, sheet: &SheetLayout, layout: &mut Layout) -> Option<Self> {
        let flipbook = sheet.playing_flipbook();
        let unit =
            if flipbook.is_some_and(|it| it.fades()) { Quad::FADE_STEPS as f32 } else { 1.0 };
        // A parameter's picture is part of its piece's cell.
        (sheet.cell_count() > sheet.counts()[0] && !emitter.sprite.is_content()).then(|| Self {
            has_frames: sheet.counts()[0] > 1,
            scroll: sheet.scroll.map(|it| [it.steps_per_sec as f32, it.steps as f32]),
            dissolve: emitter.dissolve.as_ref().map(|it| {
                (FlatCurve::new(&it.amount, Channel::Dissolve, layout), (it.steps - 1) as f32)
            }),
            picture: layout.picture(sheet)[0],
            strides: sheet.strides().map(|cells| cells as f32 * unit),
            waited: layout.waited(emitter),
        })
    }
}

impl Stage for SheetCell {
    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &mut Block) {
        let ([per_scroll, per_dissolve, per_picture], slots) = (self.strides, &block.slots);
        let (cells, pictures) = (&mut block.look.cell, self.picture.within(slots));
        for at in vectors(simd, block.count) {
            let mut cell = pictures.get(at) * per_picture;
            if let Some([steps_per_sec, steps]) = self.scroll {
                let mut secs = block.ages.age_secs.get(at);
                if let Some(waited) = self.waited {
                    secs += slots.column(waited).get(at);
                }
                cell += remainder::<S>(whole_steps::<S>(secs * steps_per_sec), steps) * per_scroll;
            }
            let frame = cells.words(at) & if self.has_frames { u32::MAX } else { 0 };
            cells.set_words(at, frame + to_words::<S>(cell));
        }
        if let Some((amount, last)) = &self.dissolve {
            amount.for_each(
                simd,
                block.count,
                slots,
                &block.ages.progress,
                #[inline(always)]
                |at, amount| {
                    let step = whole_steps::<S>(clamp_to_unit::<S>(amount) * *last + 0.5);
                    cells.set_words(at, cells.words(at) + to_words::<S>(step * per_dissolve));
                },
            );
        }
    }
}
