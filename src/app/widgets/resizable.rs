//! A panel whose size the user can drag, and which starts at the size that it was last given.

use egui::{Panel, Rangef, Ui};

use crate::app::theme;

pub struct Resizable<'a> {
    pub panel: Panel,
    /// 0 for a width, and 1 for a height.
    pub axis: usize,
    pub range: Rangef,
    /// The size without a `kept` one that is in `range`.
    pub default: f32,
    /// It is set when the size changes.
    pub kept: &'a mut Option<f32>,
}

impl Resizable<'_> {
    pub fn show(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        let Self { panel, axis, range, default, kept } = self;
        let first = range.clamp(kept.filter(|&it| range.contains(it)).unwrap_or(default));
        let panel = panel.resizable(true).default_size(first).size_range(range);
        let size = panel.frame(theme::panel()).show(ui, contents).response.rect.size()[axis];
        if (size - first).abs() >= 1.0 {
            *kept = Some(size);
        }
    }
}
