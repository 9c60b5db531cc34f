//! The transport, a ruler to scrub on, and a lane for each emitter.

mod cues;
mod dope_sheet;
mod graph;
mod group;
mod header;
mod hold;
mod key_menu;
mod lane;
mod population;
mod row;
mod scale;
mod track_lane;
mod tracks;
mod transport;
mod view;
mod waveforms;

use egui::{
    CursorIcon, Panel, Popup, Rangef, Rect, ScrollArea, Sense, Shape, Stroke, Ui, WidgetInfo, pos2,
    vec2,
};
use lucide_icons::Icon;

use crate::app::command::Command;
use crate::app::desktop::layout::PanelSizes;
use crate::app::theme;
use crate::app::widgets::buttons::icon_button;
use crate::app::widgets::resizable::Resizable;
use crate::app::widgets::row::strip;
use crate::app::widgets::short;
use crate::app::widgets::toolbar::toolbar;
use scale::Scale;
use view::{LANE_HEIGHT, NAMES_WIDTH};
pub use view::{Timeline, TimelineView};

const RULER_HEIGHT: f32 = 46.0;
const MOST_HEIGHT: f32 = 480.0;
/// What it leaves for the stage and the bar above that.
const LEAST_STAGE_HEIGHT: f32 = 180.0;

pub fn show(ui: &mut Ui, view: &mut TimelineView, sizes: &mut PanelSizes) {
    let least = theme::BAR + RULER_HEIGHT + LANE_HEIGHT;
    let default = least + LANE_HEIGHT * if ui.available_height() < 760.0 { 3.3 } else { 6.3 };
    // With a large curve it is another panel, so that each keeps the height that the user has given it.
    let (id, default, kept) = match view.timeline.large_track {
        Some(_) => {
            let default = (0.45 * ui.available_height()).clamp(default, MOST_HEIGHT);
            ("timeline with a curve", default, &mut sizes.curve_height)
        }
        None => ("timeline", default, &mut sizes.timeline_height),
    };
    let most = (ui.available_height() - LEAST_STAGE_HEIGHT).clamp(least, MOST_HEIGHT);
    let range = Rangef::new(least, most);
    Resizable { panel: Panel::bottom(id), axis: 1, range, default, kept }.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let rect = ui.max_rect();
        let bar = strip(ui, theme::BAR);
        transport::show(ui, bar, view);

        let x_range = Rangef::new(rect.left() + NAMES_WIDTH + theme::PADDING, rect.right() - 16.0);
        let (duration_secs, hold) = (view.scene.effect().duration, view.effect.held());
        // What is at the end of the hold happens at the release.
        let marks =
            view.effect.cues.iter().filter_map(|it| it.time).chain(hold.map(|it| it.to_secs));
        let scale = Scale { x_range, duration_secs, snap_secs: None }.snapping(ui, marks);
        let tracks = Rect::from_min_max(pos2(rect.left() + NAMES_WIDTH, bar.bottom()), rect.max);
        view.timeline.shown_at = Some((tracks, scale));
        ui.painter().rect_filled(tracks, 0.0, theme::WELL);
        ui.painter().hline(rect.x_range(), bar.bottom() - 0.5, theme::HAIRLINE);
        let ruler_rect = strip(ui, RULER_HEIGHT);
        paint_ticks(ui, tracks, scale);
        view.timeline.population.show(ui, ruler_rect, scale, view.scene.effect());
        ui.painter().hline(rect.x_range(), ruler_rect.bottom() - 0.5, theme::HAIRLINE);
        scrubber(ui, ruler_rect.with_min_x(tracks.left()), scale, view);
        let names = ruler_rect.with_max_x(tracks.left() - 4.0);
        add_buttons(&mut toolbar(ui, names, egui::Align::Max), view);
        if view.effect.cues.iter().any(|it| it.time.is_some()) {
            let strip = strip(ui, cues::HEIGHT);
            cues::show(ui, strip, rect.bottom(), scale, view);
            waveforms::show(ui, scale, view);
        }
        if view.effect.hold.is_some() {
            let strip = strip(ui, hold::HEIGHT);
            hold::show(ui, strip.with_min_x(tracks.left()), rect.bottom(), scale, view);
        }

        let list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        list.show(ui, |ui| {
            dope_sheet::prepare(ui, view);
            rows(ui, scale, view);
            dope_sheet::finish(ui, scale, view);
        });
        view.timeline.revealed = *view.selected;
        paint_playhead(ui, tracks, scale.x(view.playback.phase_secs(view.scene.effect())));
    });
}

fn add_buttons(bar: &mut Ui, view: &mut TimelineView) {
    use Command::*;
    let more = icon_button(bar, Icon::ChevronDown, "Add another kind", None);
    Popup::menu(&more.on_hover_text("Add a sprite, a widget, another effect, a cue or a sound"))
        .show(|ui| {
            view.commands.menu(
                ui,
                &[
                    &[Add, AddSprite, AddWidget],
                    &[AddEffect, EffectFile, InsertPreset],
                    &[AddCue, AddSound],
                ],
            );
        });
    view.commands.button(bar, Add);
}

/// The effect's tracks, and then each emitter with its own, under its group.
fn rows(ui: &mut Ui, scale: Scale, view: &mut TimelineView) {
    tracks::of_effect(ui, scale, view);
    let runs: Vec<_> =
        view.effect.emitters.chunk_by(|a, b| a.group == b.group).map(<[_]>::len).collect();
    let (selected, mut y_ranges) = (view.selected_indices(), Vec::new());
    for count in runs {
        let members = y_ranges.len()..y_ranges.len() + count;
        let (mut top, group) = (ui.cursor().top(), &view.effect.emitters[members.start].group);
        if view.timeline.wants_rename && view.selected.is_some_and(|it| members.contains(&it)) {
            view.timeline.folded_groups.remove(group);
        }
        if !group.is_empty()
            && let (y_range, false) = group::show(ui, members.clone(), scale, view)
        {
            y_ranges.extend(members.map(|_| y_range));
            continue;
        }
        tracks::of_group(ui, members.start, scale, view);
        for index in members {
            lane::show(ui, index, &selected, scale, view);
            tracks::lanes(ui, Some(index), scale, view);
            y_ranges.push(Rangef::new(
                std::mem::replace(&mut top, ui.cursor().top()),
                ui.cursor().top(),
            ));
        }
    }
    view.timeline.y_ranges = y_ranges;
}

fn scrubber(ui: &Ui, rect: Rect, scale: Scale, view: &mut TimelineView) {
    let response = ui.interact(rect, ui.make_persistent_id("scrubber"), Sense::CLICK | Sense::DRAG);
    let effect = view.scene.effect();
    if let Some(pointer) = response.interact_pointer_pos() {
        view.playback.is_playing = false;
        view.playback.scrub(scale.settle(pointer.x), effect);
    }
    response.widget_info(|| WidgetInfo::slider(true, view.playback.phase_secs(effect), "Time"));
    response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
}

fn paint_ticks(ui: &Ui, tracks: Rect, scale: Scale) {
    let (painter, step_secs) = (ui.painter_at(tracks), scale.step_secs(64.0));
    let mut free_from = tracks.left();
    for tick in 0..=(scale.duration_secs / step_secs + 1e-9) as u32 {
        let secs = f64::from(tick) * step_secs;
        let x = scale.x(secs).round() + 0.5;
        painter.vline(x, tracks.y_range(), (1.0, theme::GRID));
        let text = format!("{} s", short(secs));
        let label = painter.layout_no_wrap(text, theme::small(), theme::FAINT);
        if let Some(left) = label_left(x, label.size().x, Rangef::new(free_from, tracks.right())) {
            free_from = left + label.size().x + theme::PADDING;
            painter.galley(pos2(left, tracks.top() + 2.0), label, theme::FAINT);
        }
    }
}

/// Where a label starts: after its tick at `x` or else before it, if either is within `room`.
fn label_left(x: f32, width: f32, room: Rangef) -> Option<f32> {
    let fits = |left: &f32| room.contains(*left) && room.contains(left + width);
    [x + theme::GAP, x - theme::GAP - width].into_iter().find(fits)
}

fn paint_playhead(ui: &Ui, tracks: Rect, x: f32) {
    ui.painter().vline(x, tracks.y_range(), (1.0, theme::TEXT));
    let corners =
        [vec2(-5.0, 0.0), vec2(5.0, 0.0), vec2(0.0, 7.0)].map(|it| pos2(x, tracks.top()) + it);
    ui.painter().add(Shape::convex_polygon(corners.into(), theme::TEXT, Stroke::NONE));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_label_moves_before_its_tick_or_is_left_out() {
        let left = |free_from, end| label_left(100.0, 30.0, Rangef::new(free_from, end));
        assert_eq!(left(60.0, 200.0), Some(104.0));
        assert_eq!(left(60.0, 116.0), Some(66.0));
        assert_eq!(left(70.0, 116.0), None);
    }
}
