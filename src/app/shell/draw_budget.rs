//! Keeps a frame to what the adapter can draw in about a second.
//!
//! A million large sprites are within every limit, and one typo in a field can ask for them.
//! Drawing them would block the GPU until the system resets it, with the window frozen and Undo out
//! of reach.

use std::ops::Range;

use spritz_core::render::fill::{QUAD_PX, pixels_to_fill};
use spritz_core::{Cut, Frame, Quad, View};

pub const NOTICE: &str = "The stage shows only some of the particles, since this graphics adapter \
    would stall on all of them. Lower a rate or a size to see the whole effect.";

pub struct DrawBudget {
    budget_px: f64,
    kept: Vec<Quad>,
    cuts: Vec<(Range<usize>, Cut)>,
}

impl DrawBudget {
    pub fn new(is_software: bool) -> Self {
        Self { budget_px: if is_software { 1e8 } else { 4e9 }, kept: Vec::new(), cuts: Vec::new() }
    }

    /// An evenly spaced sample of the frame's quads, if drawing them all would exceed the budget.
    pub fn thinned<'a>(&'a mut self, frame: Frame<'a>, view: &View) -> Option<Frame<'a>> {
        // A thumbnail is within the budget even if every quad fills it, and needs no closer look.
        let [width, height] = view.size_px.map(f64::from);
        if frame.len() as f64 * (QUAD_PX + width * height) <= self.budget_px {
            return None;
        }
        let stride =
            ((pixels_to_fill(&frame, view) / self.budget_px).ceil() as usize).min(frame.len());
        if stride <= 1 {
            return None;
        }
        // Rounding to a power of two keeps the stride steady, so the same particles stay visible.
        let stride = stride.next_power_of_two();
        self.kept.clear();
        self.kept.extend(frame.iter().step_by(stride));
        let kept = |it: &Range<usize>| it.start.div_ceil(stride)..it.end.div_ceil(stride);
        self.cuts = frame.cuts.iter().map(|(quads, cut)| (kept(quads), *cut)).collect();
        // The stride goes in the id's top byte, which a player's own frame ids never reach.
        let id = frame.id | u64::from(stride.ilog2()) << 56;
        Some(Frame { quads: &self.kept, id, cuts: &self.cuts, widgets: &[], ..frame })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use spritz_core::{CompiledEffect, Player, Preset};

    #[test]
    fn every_preset_is_drawn_whole_and_a_flood_of_large_sprites_is_not() {
        let (mut draw_budget, view) = (DrawBudget::new(true), View::new([2000, 1400], 2.0));
        let mut kept = |preset: Preset| {
            let mut player = Player::of(&CompiledEffect::new(&preset.effect, "").unwrap());
            player.seek(preset.effect.duration * 0.4);
            draw_budget.thinned(player.frame(), &view).map(|it| it.len())
        };
        for name in Preset::builtin_names() {
            assert_eq!(kept(Preset::builtin(name).unwrap()), None, "{name}");
        }
        let flood = "[[emitter]]\nbursts = [{ count = 65536 }]\nsize = 500";
        assert_eq!(kept(Preset::parse(flood, "flood").unwrap()), Some(64));
    }
}
