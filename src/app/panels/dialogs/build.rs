//! A project's build: what it has written, and what each effect costs against the budget.

use egui::{Rect, RichText, Role, ScrollArea, Sense, Ui, vec2};
use spritz_core::problem::counted;
use spritz_export::Cancelled;

use super::frame::{Place, buttons, modal, title};
use crate::app::desktop::project::{Built, Job, OpenProject};
use crate::app::theme;
use crate::app::widgets::row::{columns, cut_left, strip};
use crate::app::widgets::{area, paint_label};
use crate::project::{Budget, EffectCost};

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Close,
    Stop,
    Upload,
}

/// Returns whether it stays open. The build goes on without it.
pub fn show(
    ui: &Ui,
    OpenProject { project, build, .. }: &mut OpenProject,
    is_unsaved: bool,
) -> bool {
    let most_height = ui.ctx().content_rect().height() / 2.0;
    let (pressed, is_dismissed) = modal(ui, "build", Place::Center, 540.0, |ui| {
        let outcome = build.outcome.as_ref().filter(|_| !build.is_running());
        ui.horizontal(|ui| match outcome {
            None => {
                ui.spinner();
                title(ui, "Building…");
            }
            Some(Ok(built)) => {
                title(ui, &format!("Built {}", counted(built.effect_count, "effect")))
            }
            Some(Err(error)) if error.is::<Cancelled>() => title(ui, "The build was stopped"),
            Some(Err(_)) => title(ui, "The build failed"),
        });
        ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(
            ui,
            |ui| {
                build.log.iter().for_each(|line| note(ui, line.trim(), theme::MUTED));
                match outcome {
                    Some(Ok(_)) if project.exports.is_empty() => note(
                        ui,
                        "spritz.toml has no [[export]], so nothing was written.",
                        theme::WARNING,
                    ),
                    Some(Ok(built)) => summary(ui, built, project.budget, is_unsaved),
                    Some(Err(error)) if !error.is::<Cancelled>() => {
                        note(ui, &format!("{error:#}"), theme::ERROR)
                    }
                    _ => {}
                }
            },
        );
        let close = ("Close", Button::Close);
        match outcome {
            None => buttons(ui, &[close, ("Stop", Button::Stop)]),
            Some(Ok(built)) if built.missing_count > 0 => {
                buttons(ui, &[("Upload to Roblox", Button::Upload), close])
            }
            Some(_) => buttons(ui, &[close]),
        }
    });
    match pressed {
        Some(Button::Stop) => build.cancel(),
        Some(Button::Upload) => build.request(Job::Upload),
        _ => {}
    }
    !is_dismissed && pressed != Some(Button::Close)
}

fn note(ui: &mut Ui, text: &str, color: egui::Color32) {
    ui.label(RichText::new(text).color(color));
}

fn summary(ui: &mut Ui, built: &Built, budget: Budget, is_unsaved: bool) {
    match built.changed_count {
        0 => note(ui, "The exports are up to date.", theme::MUTED),
        count => note(ui, &format!("{} changed.", counted(count, "file")), theme::MUTED),
    }
    if is_unsaved {
        note(
            ui,
            "The open effect has edits that are not saved, so the build does not have them.",
            theme::WARNING,
        );
    }
    if built.missing_count > 0 {
        let pages = counted(built.missing_count, "page");
        note(
            ui,
            &format!(
                "Roblox lacks {pages} of the sprites, and shows plain squares for them until the upload."
            ),
            theme::WARNING,
        );
    }
    if !built.costs.is_empty() {
        let headings = [
            "Costliest frame".to_owned(),
            format!("Labels, of {}", budget.labels),
            format!("Writes, of {}", budget.writes),
        ];
        for (rect, heading) in columns::<3>(strip(ui, theme::ROW)).into_iter().zip(headings) {
            paint_label(ui.painter(), rect, &heading, theme::small(), theme::MUTED);
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            built.costs.iter().for_each(|cost| cost_row(ui, cost, budget));
        });
    }
    built.warnings.iter().for_each(|warning| note(ui, warning, theme::WARNING));
}

fn cost_row(ui: &mut Ui, EffectCost { name, peak }: &EffectCost, budget: Budget) {
    let row = strip(ui, theme::ROW);
    let [caption, labels, writes] = columns(row);
    let (color, verdict) =
        if budget.allows(*peak) { (theme::TEXT, "within") } else { (theme::ERROR, "over") };
    paint_label(ui.painter(), caption, name, theme::body(), color);
    bar(ui, labels, peak.labels, budget.labels);
    bar(ui, writes, peak.writes, budget.writes);
    let text = format!("{name} is {verdict} the budget");
    area(ui, row, ui.make_persistent_id(name), Sense::hover(), Role::Label, &text)
        .on_hover_text(text);
}

fn bar(ui: &Ui, mut rect: Rect, used: usize, allowed: usize) {
    paint_label(
        ui.painter(),
        cut_left(&mut rect, 44.0),
        &used.to_string(),
        theme::body(),
        theme::TEXT,
    );
    let track = Rect::from_center_size(rect.center(), vec2(rect.width() - theme::PADDING, 6.0));
    let filled =
        track.with_max_x(track.left() + track.width() * (used as f32 / allowed as f32).min(1.0));
    ui.painter().rect_filled(track, theme::RADIUS, theme::FILL);
    ui.painter().rect_filled(
        filled,
        theme::RADIUS,
        if used > allowed { theme::ERROR } else { theme::SUCCESS },
    );
}
