//! One emitter's row: its header, then its stream and its bursts.

use egui::{Color32, CursorIcon, Id, Rect, Role, Sense, Ui, pos2, vec2};
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Burst, Cue, Emitter, Kind, Trigger};
use spritz_core::limits;

use super::row::{color_of, paint_highlight, retime};
use super::scale::Scale;
use super::view::{LANE_HEIGHT, NAMES_WIDTH, TimelineView};
use super::{header, tracks};
use crate::app::editing::{cueing, keying};
use crate::app::theme;
use crate::app::widgets::row::strip;
use crate::app::widgets::{
    Handle, area, held_during, is_pressed, paint_diamond, paint_label, short, triangle_strip,
};

/// With more bursts than this, the lane paints them, but they can be edited only in the inspector.
const MOST_HANDLES: usize = 200;

/// `selected` has the indices of the selected emitters.
pub(super) fn show(
    ui: &mut Ui,
    index: usize,
    selected: &[usize],
    scale: Scale,
    view: &mut TimelineView,
) {
    let (id, rect) = (Id::unique(("lane", index)), strip(ui, LANE_HEIGHT));
    let (is_current, is_selected) = (*view.selected == Some(index), selected.contains(&index));
    if is_current && (view.timeline.revealed != Some(index) || view.timeline.wants_rename) {
        ui.scroll_to_rect(rect, None);
    }
    if !ui.is_rect_visible(rect) {
        return;
    }
    let (name, sense) =
        (format!("{} lane", view.effect.emitters[index].name), Sense::CLICK | Sense::DRAG);
    let response = area(ui, rect, id, sense, Role::Button, &name);
    paint_highlight(ui, rect, is_selected, is_current);
    let (header, body) = rect.split_left_right_at_x(rect.left() + NAMES_WIDTH);
    header::show(ui, header, index, view);
    view.select_on_press(&response, index..index + 1);
    retime(&response, scale, view);

    let is_playing = view.scene.played_as(index).any(|it| view.scene.effect().emitters[it].enabled);
    let (looping, life_secs) =
        (view.effect.looping, view.effect.longest_lifetime_secs(&view.effect.emitters[index]));
    let release_secs = view.effect.held().map_or(scale.duration_secs, |hold| hold.to_secs);
    let (emitter, cues) = (&mut view.effect.emitters[index], &view.effect.cues);
    let color = color_of(emitter).lerp_to_gamma(theme::MUTED, 0.3);
    let color = if is_playing { color } else { theme::FILL };
    let mut lane = Lane {
        ui,
        id,
        rect,
        scale,
        color,
        looping,
        life_secs,
        is_touched: false,
        whole_layer: None,
    };
    tracks::paint_key_marks(ui, rect, scale, &emitter.animate);
    if let Some(parent) = &emitter.parent {
        // A sub-emitter's times are relative to each parent particle, so they cannot be placed on
        // the timeline.
        let (when, verb) = match parent.on {
            Trigger::Death => ("Where", " dies"),
            Trigger::Touch => ("Wherever", " touches the floor"),
            Trigger::Flight => ("Along the flight of", ""),
        };
        let text = format!("{when} each particle of “{}”{verb}", parent.emitter);
        let place = Rect::from_x_y_ranges(scale.x_range.shrink(theme::GAP), rect.y_range());
        paint_label(ui.painter(), place, &text, theme::small(), theme::FAINT);
        return;
    }
    let added_at = response
        .interact_pointer_pos()
        .filter(|_| response.double_clicked() && emitter.kind == Kind::Particles);
    if let Some(point) = added_at.filter(|_| emitter.bursts.len() < limits::BURSTS) {
        let like = emitter.bursts.last().cloned().unwrap_or_default();
        let added = emitter.bursts.push_mut(Burst { cue: String::new(), ..like });
        cueing::move_burst(cues, added, scale.settle(point.x));
    }
    if let (Some(share), Some([first, _])) = (emitter.sustain, keying::birth_span_secs(emitter)) {
        let ends =
            [first + share * life_secs, release_secs].map(|it| pos2(scale.x(it), rect.center().y));
        if ends[0].x < ends[1].x {
            ui.painter().extend(egui::Shape::dashed_line(&ends, (1.0, color), 3.0, 3.0));
        }
    }
    lane.stream(emitter);
    lane.bursts(emitter, cues);
    if let Some(bar) = &lane.whole_layer {
        view.select_on_press(bar, index..index + 1);
        retime(bar, scale, view);
    }
    if lane.is_touched {
        *view.selected = Some(index);
    }
    // Several lanes move as one, so this covers their single streams and bursts.
    if is_selected && selected.len() > 1 {
        let cover = ui.interact(body, id.with("together"), sense);
        view.select_on_press(&cover, index..index + 1);
        retime(&cover.on_hover_cursor(CursorIcon::ResizeHorizontal), scale, view);
    }
}

struct Lane<'a> {
    ui: &'a Ui,
    id: Id,
    rect: Rect,
    scale: Scale,
    color: Color32,
    looping: bool,
    /// The longest that a particle lives.
    life_secs: f64,
    /// Whether the pointer is down on one of its parts.
    is_touched: bool,
    /// The bar of a sprite or of a nested effect. Its keys go along when it is dragged.
    whole_layer: Option<egui::Response>,
}

impl Lane<'_> {
    fn stream(&mut self, emitter: &mut Emitter) {
        if !keying::has_span(emitter) {
            return;
        }
        let Scale { duration_secs, .. } = self.scale;
        let (id, name) = (self.id.with("stream"), format!("{} stream", emitter.name));
        let bar = |emitter: &Emitter| {
            let ends =
                [emitter.start, emitter.stop.unwrap_or(duration_secs)].map(|it| self.scale.x(it));
            Rect::from_x_y_ranges(
                ends[0]..=ends[1].max(ends[0] + 2.0),
                self.rect.y_range().shrink(7.0),
            )
        };
        let place = bar(emitter);
        let body = area(
            self.ui,
            place.expand2(vec2(0.0, 3.0)),
            id,
            Sense::CLICK | Sense::DRAG,
            Role::Button,
            &name,
        );
        let (start, stop) = held_during(&body, (emitter.start, emitter.stop));
        if emitter.kind != Kind::Particles {
            self.whole_layer = Some(body.clone());
        } else if let Some(delta) = body.total_drag_delta() {
            emitter.start = self.scale.settle(self.scale.x(start) + delta.x);
            emitter.stop = stop.map(|stop| tidy(stop + emitter.start - start));
        }
        let edge = |side: &str, center| {
            Handle::new(self.ui, id.with(side), center, vec2(9.0, 18.0), &format!("{name} {side}"))
        };
        let (first, last) =
            (edge("start", place.left_center()), edge("stop", place.right_center()));
        if let Some(point) = first.dragged_to {
            emitter.start = self.scale.settle(point.x).min(emitter.stop.unwrap_or(duration_secs));
        }
        if let Some(point) = last.dragged_to {
            // Dragging the stop to the end of the timeline makes the stream endless.
            emitter.stop = (point.x < self.scale.x_range.max)
                .then(|| self.scale.settle(point.x).max(emitter.start));
        }

        if let Some(stop) = emitter.stop.filter(|_| emitter.kind == Kind::Particles) {
            self.paint_lifetime(stop);
        }
        let is_lit = body.hovered() || body.dragged() || first.is_lit() || last.is_lit();
        self.ui.painter().rect_filled(
            bar(emitter),
            3.0,
            self.color.gamma_multiply(if is_lit { 0.75 } else { 0.5 }),
        );
        let end =
            emitter.stop.map_or("for ever".to_owned(), |stop| format!("to {} s", short(stop)));
        self.note(&body, || match emitter.kind {
            Kind::Particles => {
                format!("{} a second, from {} s {end}", short(emitter.rate), short(emitter.start))
            }
            _ => format!("From {} s {end}", short(emitter.start)),
        });
        for edge in [first, last] {
            self.is_touched |= is_pressed(&edge.response);
            edge.response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        }
    }

    fn bursts(&mut self, emitter: &mut Emitter, cues: &[Cue]) {
        let is_editable = emitter.bursts.len() <= MOST_HANDLES;
        let stride = emitter.bursts.len().div_ceil(MOST_HANDLES).max(1);
        let time_of = |burst: &Burst| Some(cueing::start_secs(cues, &burst.cue)? + burst.time);
        emitter
            .bursts
            .iter()
            .step_by(stride)
            .filter_map(time_of)
            .for_each(|it| self.paint_lifetime(it));
        let (mut removed, count, has_pieces) = (None, emitter.bursts.len(), emitter.has_pieces());
        for (index, burst) in emitter.bursts.iter_mut().enumerate().step_by(stride) {
            let Some(start_secs) = cueing::start_secs(cues, &burst.cue) else { continue };
            let center = |secs| pos2(self.scale.x(start_secs + secs), self.rect.center().y);
            let mut radius = 5.5;
            if is_editable {
                let name = format!("{} burst {}", emitter.name, index + 1);
                let handle = Handle::new(
                    self.ui,
                    self.id.with(("item", index)),
                    center(burst.time),
                    vec2(13.0, 18.0),
                    &name,
                );
                let before = held_during(&handle.response, burst.clone());
                if let Some(point) = handle.dragged_to {
                    // In a loop, a burst has to stay before the end of the duration in order to
                    // fire.
                    let x = point.x.min(self.scale.x_range.max - 2.0 * f32::from(self.looping));
                    // It joins no cue for having passed over it.
                    *burst = before;
                    cueing::move_burst(cues, burst, self.scale.settle(x));
                }
                radius += f32::from(handle.is_lit());
                self.is_touched |= is_pressed(&handle.response);
                removed = removed.or(handle.response.secondary_clicked().then_some(index));
                let when = match burst.cue.is_empty() {
                    true => format!("at {} s", short(burst.time)),
                    false => format!("{} s after the cue “{}”", short(burst.time), burst.cue),
                };
                handle.response.on_hover_text(format!(
                    "{} {when}. Right-click to remove it, or double-click the lane to add another.",
                    if has_pieces { "All pieces".to_owned() } else { burst.count.to_string() }
                ));
            }
            // A drag may have changed its cue.
            let start_secs = cueing::start_secs(cues, &burst.cue).unwrap_or(start_secs);
            let center = |secs| pos2(self.scale.x(start_secs + secs), self.rect.center().y);
            let outline = if burst.cue.is_empty() { theme::WELL } else { theme::GAME };
            let repeats = burst.times_secs().skip(1).take(MOST_HANDLES / stride.max(count));
            for secs in repeats.filter(|&it| start_secs + it < self.scale.duration_secs) {
                self.ui.painter().circle(center(secs), 3.0, self.color, (1.0, theme::WELL));
            }
            if !burst.cue.is_empty() {
                self.ui.painter().line_segment([center(0.0), center(burst.time)], (1.0, outline));
            }
            paint_diamond(self.ui.painter(), center(burst.time), radius, self.color, outline);
        }
        removed.map(|index| emitter.bursts.remove(index));
    }

    fn note(&mut self, response: &egui::Response, text: impl FnOnce() -> String) {
        self.is_touched |= is_pressed(response);
        response.clone().on_hover_ui(|ui| _ = ui.label(text()));
    }

    /// A fading tail for how long particles born at `secs` may live. In a loop, it wraps round.
    fn paint_lifetime(&self, secs: f64) {
        let (life_secs, duration_secs) = (self.life_secs, self.scale.duration_secs);
        let y_range = self.rect.y_range().shrink(9.0);
        for born_secs in
            [Some(secs), self.looping.then_some(secs - duration_secs)].into_iter().flatten()
        {
            let pairs = [born_secs, born_secs + life_secs].map(|secs| {
                let secs = secs.clamp(0.0, duration_secs);
                let (x, left) =
                    (self.scale.x(secs), 1.0 - ((secs - born_secs) / life_secs).clamp(0.0, 1.0));
                (
                    [pos2(x, y_range.min), pos2(x, y_range.max)],
                    self.color.gamma_multiply(0.06 + 0.34 * left as f32),
                )
            });
            self.ui.painter().add(triangle_strip(pairs.into_iter()));
        }
    }
}
