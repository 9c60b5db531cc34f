//! The selected emitter's properties that have a place on the stage, to drag there.

mod launch;
mod steering;

use egui::{Align2, Color32, CursorIcon, Id, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};

use crate::app::scene::Placement;
use crate::app::studio::Studio;
use crate::app::theme;
use crate::app::widgets::keys::snapped;
use crate::app::widgets::{Handle, round_step, short};
use crate::effect::Range;

pub fn show(ui: &Ui, painter: &Painter, placement: Placement, studio: &mut Studio) {
    let duration_secs = studio.document.effect.duration;
    let Some(emitter) = studio.selected.and_then(|it| studio.document.effect.emitters.get_mut(it))
    else {
        return;
    };
    // They fade while the pointer is elsewhere, and leave the stage to the effect.
    let mut painter = painter.clone();
    painter.set_opacity(if ui.rect_contains_pointer(painter.clip_rect()) { 1.0 } else { 0.3 });
    let is_snapping = ui.input(|input| input.modifiers.shift);
    let handles = Handles {
        ui,
        painter,
        placement,
        step_px: round_step(f64::from(
            if is_snapping { 10.0 } else { 0.7 } / placement.points_per_px,
        )),
        step_degrees: if is_snapping { 15.0 } else { 1.0 },
    };
    let center = placement.to_screen(emitter.position);
    if let Some(shape) = &mut emitter.shape {
        handles.shape(center, shape, &mut emitter.angle);
    }
    emitter.orbit.iter_mut().for_each(|orbit| handles.orbit(center, orbit, emitter.angle));
    emitter.floor.iter_mut().for_each(|floor| handles.floor(floor));
    emitter.target.iter_mut().for_each(|target| handles.target(target));
    handles.path(emitter.position, &mut emitter.path, duration_secs);
    // A radial shape sets each heading itself, and without speed there is none to see.
    let is_radial = emitter.shape.as_ref().is_some_and(|it| it.is_radial() && it.size != [0.0; 2]);
    if !is_radial && emitter.speed != Range::fixed(0.0) {
        handles.heading(center, emitter);
    }
    let note = format!("{}, {} px", short(emitter.position[0]), short(emitter.position[1]));
    if let Some(point) = handles.knob("Position handle", center, 5.5, &note) {
        emitter.position = placement.to_stage(point).map(|px| snapped(px, handles.step_px));
    }
}

struct Handles<'a> {
    ui: &'a Ui,
    painter: Painter,
    placement: Placement,
    step_px: f64,
    step_degrees: f64,
}

impl Handles<'_> {
    /// An angle from -180 to 180, on a step.
    fn settle(&self, degrees: f64) -> f64 {
        snapped((degrees + 180.0).rem_euclid(360.0) - 180.0, self.step_degrees)
    }

    fn dot(&self, center: Pos2) {
        self.painter.circle(center, 2.0, theme::TEXT, Stroke::new(1.0, theme::WELL));
    }

    /// A hollow knob.
    fn ring(&self, name: &str, center: Pos2, note: &str) -> Option<Pos2> {
        let dragged_to = self.knob(name, center, 4.5, note);
        self.painter.circle_filled(center, 2.2, theme::WELL);
        dragged_to
    }

    /// Light on a dark rim, so that it shows on anything.
    fn line(&self, points: Vec<Pos2>) {
        self.painter.add(Shape::line(points.clone(), (3.0, Color32::from_black_alpha(60))));
        self.painter.add(Shape::line(points, (1.0, theme::TEXT.gamma_multiply(0.7))));
    }

    /// Returns where it has been dragged to. `note` shows beside it while it is in use.
    fn knob(&self, name: &str, center: Pos2, radius: f32, note: &str) -> Option<Pos2> {
        let id = Id::unique(name);
        if !self.painter.clip_rect().contains(center) && !self.ui.ctx().is_being_dragged(id) {
            return None;
        }
        let handle = Handle::new(self.ui, id, center, Vec2::splat(16.0), name);
        let fill = if handle.is_lit() { theme::ACCENT } else { theme::TEXT };
        self.painter.circle(center, radius, fill, Stroke::new(1.5, theme::WELL));
        if handle.is_lit() {
            let galley = self.painter.layout_no_wrap(note.to_owned(), theme::small(), theme::TEXT);
            let place = Align2::LEFT_BOTTOM.anchor_size(center + vec2(14.0, -10.0), galley.size());
            self.painter.rect_filled(place.expand2(vec2(5.0, 2.0)), theme::RADIUS, theme::GLASS);
            self.painter.galley(place.min, galley, theme::TEXT);
        }
        handle.response.on_hover_cursor(CursorIcon::Grab);
        handle.dragged_to
    }
}

/// Unit vectors from one angle to another.
fn circle([from, to]: [f64; 2]) -> impl Iterator<Item = Vec2> {
    let degrees =
        (0..=64).map(move |step| from + (to - from).clamp(-360.0, 360.0) * f64::from(step) / 64.0);
    degrees.map(|it| Vec2::angled(it.to_radians() as f32))
}
