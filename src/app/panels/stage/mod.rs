//! The effect itself.

mod overlay;

use egui::{CentralPanel, Role, Sense, StrokeKind, Ui};

use crate::app::scene::Placement;
use crate::app::studio::Studio;
use crate::app::theme;
use crate::app::widgets::area;
use crate::render::gpu::Lens;

pub struct Stage {
    pub shows_overlay: bool,
}

impl Default for Stage {
    fn default() -> Self {
        Self { shows_overlay: true }
    }
}

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    CentralPanel::no_frame().show(ui, |ui| {
        let rect = ui.max_rect();
        let response = area(
            ui,
            rect,
            ui.make_persistent_id("stage"),
            Sense::CLICK,
            Role::Canvas,
            "Stage view",
        );
        let effect = studio.scene.effect();
        let placement = Placement::fitting(effect, rect.shrink(20.0));
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, theme::color32(effect.background));
        painter.rect_stroke(
            placement.stage_rect(effect),
            0.0,
            theme::HAIRLINE,
            StrokeKind::Outside,
        );
        studio.scene.paint(&painter, rect, placement, Lens::Plain);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            studio.fire_burst(Some(placement.to_stage(pointer)));
        }
        if studio.stage.shows_overlay {
            overlay::show(ui, rect, &studio.meter);
        }
        studio.notices.show(ui, rect, &[&studio.scene.problems]);
    });
}
