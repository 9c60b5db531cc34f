//! A marker under the ruler for each cue that has a time.

use egui::{CursorIcon, Id, Rect, Role, Sense, Ui, pos2, vec2};
use lucide_icons::Icon;
use spritz_core::limits;

use super::scale::Scale;
use super::view::{NAMES_WIDTH, TimelineView};
use crate::app::editing::cueing;
use crate::app::theme;
use crate::app::widgets::row::cut_left;
use crate::app::widgets::text::{Typing, typing};
use crate::app::widgets::{Handle, area, elided, held_during, paint_icon, paint_label, short};

pub const HEIGHT: f32 = 22.0;
const MOST_NAME_WIDTH: f32 = 110.0;

/// `bottom` is where the lanes end.
pub fn show(ui: &mut Ui, whole: Rect, bottom: f32, scale: Scale, view: &mut TimelineView) {
    let (header, rect) = whole.split_left_right_at_x(whole.left() + NAMES_WIDTH);
    let mut header = header.with_min_x(header.left() + 22.0);
    paint_icon(ui.painter(), cut_left(&mut header, 14.0).center(), Icon::Flag, theme::MUTED);
    paint_label(ui.painter(), header, "Cues", theme::body(), theme::MUTED);
    ui.painter().hline(whole.x_range(), whole.bottom() - 0.5, theme::HAIRLINE);

    let effect = &mut *view.effect;
    let scale = scale.snapping(ui, effect.held().map(|it| it.to_secs).into_iter());
    // In a loop, a cue has to stay before the end of the duration in order to fire.
    let last_x = scale.x_range.max - 2.0 * f32::from(effect.looping);
    let lane = area(ui, rect, Id::unique("cues"), Sense::CLICK, Role::Canvas, "Cues lane");
    let added_at = lane.interact_pointer_pos().filter(|_| lane.double_clicked());
    if let Some(point) = added_at.filter(|_| effect.cues.len() < limits::CUES) {
        cueing::add(effect, scale.settle(point.x.min(last_x)));
    }
    lane.on_hover_text("Double-click to add a cue");

    let mut removed = None;
    for index in 0..effect.cues.len() {
        let Some(secs) = effect.cues[index].time else { continue };
        let (id, name, x) =
            (Id::unique(("cue", index)), effect.cues[index].name.clone(), scale.x(secs));
        let galley = elided(ui.painter(), &name, theme::small(), theme::GAME, MOST_NAME_WIDTH);
        let size = vec2(galley.size().x + 10.0, HEIGHT - 6.0);
        // The flag points back near the end, and also where only that keeps it clear of other cues.
        let others = || effect.cues.iter().filter_map(|it| it.time).map(|it| scale.x(it));
        let is_covered = others().any(|it| it > x && it < x + size.x);
        let has_room_behind = x - size.x >= rect.left()
            && others().all(|it| it >= x || it + MOST_NAME_WIDTH / 2.0 < x - size.x);
        let points_back = x + size.x > rect.right() || is_covered && has_room_behind;
        let left = if points_back { x - size.x } else { x };
        let flag = Rect::from_min_size(pos2(left, rect.top() + 3.0), size);
        let handle = Handle::new(ui, id, flag.center(), size, &format!("Cue {name}"));
        // The flag may turn round on the way, so the drag counts from the time itself.
        let start_x = held_during(&handle.response, x);
        if let Some(delta) =
            handle.response.total_drag_delta().filter(|_| handle.dragged_to.is_some())
        {
            effect.cues[index].time = Some(scale.settle((start_x + delta.x).min(last_x)));
        }
        let painter = ui.painter();
        painter.vline(x, flag.top()..=bottom, (1.0, theme::GAME.gamma_multiply(0.35)));
        painter.rect_filled(
            flag,
            2.0,
            theme::WELL.lerp_to_gamma(theme::GAME, if handle.is_lit() { 0.35 } else { 0.2 }),
        );
        painter.galley(flag.center() - galley.size() / 2.0, galley, theme::GAME);

        let help = format!(
            "At {} s. Double-click to rename it, or right-click to remove it.",
            short(secs)
        );
        let response = handle
            .response
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal)
            .on_hover_text(help);
        removed = removed.or(response.secondary_clicked().then_some(index));
        if response.double_clicked() {
            ui.memory_mut(|memory| memory.request_focus(id.with("name")));
        }
        let field = Rect::from_min_size(
            pos2(left.min(rect.right() - MOST_NAME_WIDTH), rect.top()),
            vec2(MOST_NAME_WIDTH, HEIGHT),
        );
        if let Typing::Done(typed) =
            typing(ui, field, id.with("name"), "New cue name", || name.clone())
            && !typed.trim().is_empty()
        {
            cueing::rename(effect, index, typed.trim());
        }
    }
    removed.into_iter().for_each(|index| cueing::remove(effect, index));
}
