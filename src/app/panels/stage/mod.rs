//! The effect itself, and the ways of looking at it.

mod backdrop;
mod bar;
mod camera;
mod comparison;
mod cost_card;
mod edited;
mod eyedropper;
mod handles;
mod luau_estimate;
pub mod mock_widget;
mod overlay;
mod parameters;
mod paths;
mod side_by_side;
mod spray_estimate;
mod view;
mod welcome;

use egui::{Align2, CentralPanel, Painter, Rect, StrokeKind, Ui};
use spritz_core::Problems;
use spritz_export::roblox::Host;

use crate::app::meter::Meter;
use crate::app::panels::notices::Notices;
use crate::app::theme;

pub use backdrop::Backdrop;
pub use camera::Camera;
pub use comparison::{Comparison, fresh_seed};
pub use view::{Filter, Stage, StageView};

/// The meter, the notices and the file's problems lie over the stage.
pub fn show(
    ui: &mut Ui,
    view: &mut StageView,
    meter: &mut Meter,
    notices: &mut Notices,
    file_problems: &Problems,
) {
    CentralPanel::no_frame().show(ui, |ui| {
        let (bar, rect) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + theme::BAR);
        view.stage.backdrop.prepare(ui.ctx(), view.editor.backdrop);
        if view.stage.comparison.is_variants() && view.effect.variants.is_empty() {
            view.stage.comparison = Comparison::None;
        }
        view.stage.shown_at = None;
        match view.stage.comparison {
            Comparison::None => _ = edited::show(ui, rect, view),
            Comparison::Pinned(_) => side_by_side::beside_pinned(ui, rect, view),
            Comparison::Seeds { .. } => side_by_side::seed_grid(ui, rect, view),
            Comparison::Variants(_) => side_by_side::variant_grid(ui, rect, view),
        }
        view.stage.camera.store(view.editor);
        let parameters = match view.stage.comparison {
            Comparison::None | Comparison::Pinned(_) => parameters::show(ui, rect, view),
            _ => None,
        };
        bar::show(ui, bar, view.stage, view.commands);
        if view.stage.filter == Some(Filter::Overdraw) {
            overlay::overdraw_legend(ui, rect);
        }
        if view.stage.shows_overlay && matches!(view.stage.comparison, Comparison::None) {
            let StageView { playback, scene, stage, .. } = view;
            let mut column = overlay::column(ui, rect);
            if scene.is_spray() {
                stage.spray_estimate.show(&mut column, scene.effect(), playback.time_secs());
                column.add_space(theme::GAP);
            } else if scene.look.host == Host::Luau {
                stage.luau_estimate.show(&mut column, scene, playback.phase_secs(scene.effect()));
                column.add_space(theme::GAP);
            }
            overlay::show(&mut column, rect, meter, playback.is_playing);
        }
        if view.stage.shows_welcome {
            welcome::show(ui, rect, parameters, view.commands);
        }
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            paint_drop_hint(ui.painter(), rect);
        }
        notices.show(ui, rect, &[&view.scene.problems, file_problems]);
    });
}

/// It leaves the effect in sight, so that an image can be dropped in its place.
fn paint_drop_hint(painter: &Painter, stage: Rect) {
    const HINT: &str = "Drop an effect to open it, or an image to place it here. \
        On the inspector, an image becomes the selected emitter's.";
    let frame = stage.shrink(8.0);
    painter.rect_stroke(frame, theme::CARD_RADIUS, (1.0, theme::ACCENT), StrokeKind::Inside);
    let galley =
        painter.layout(HINT.to_owned(), theme::strong(), theme::TEXT, frame.width() - 48.0);
    let place = Align2::CENTER_BOTTOM.align_size_within_rect(galley.size(), frame.shrink(16.0));
    painter.rect_filled(place.expand(8.0), theme::RADIUS, theme::GLASS);
    painter.galley(place.min, galley, theme::TEXT);
}
