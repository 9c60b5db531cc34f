//! The selected emitter's position, shape, direction and spread, to drag on the stage.

use std::f32::consts::TAU;

use egui::{Align2, Color32, CursorIcon, Id, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};

use crate::app::scene::Placement;
use crate::app::studio::Studio;
use crate::app::theme;
use crate::app::widgets::keys::snapped;
use crate::app::widgets::{Handle, round_step, short};
use crate::effect::{self, Emitter, Flow, ShapeKind};

/// From the emitter to the knobs, in points, so that they are as easy to grab at any zoom.
const DIRECTION_REACH: f32 = 76.0;
const SPREAD_REACH: f32 = 50.0;

pub fn show(ui: &Ui, painter: &Painter, placement: Placement, studio: &mut Studio) {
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
        handles.shape(center, shape);
    }
    // A radial shape sets each heading itself, and without speed there is none to see.
    let is_radial = emitter.shape.as_ref().is_some_and(|it| it.is_radial() && it.size != [0.0; 2]);
    if !is_radial && emitter.speed != effect::Range::fixed(0.0) {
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
    fn shape(&self, center: Pos2, shape: &mut effect::Shape) {
        // From a half-size in pixels to the screen.
        let scale = vec2(shape.stretch as f32, 1.0) * self.placement.points_per_px;
        let half = Vec2::from(shape.size.map(|side| side as f32 / 2.0)) * scale;
        let outline: Vec<Vec2> = match shape.kind {
            ShapeKind::Box => [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]]
                .map(Vec2::from)
                .into(),
            ShapeKind::Ellipse => (0..=64).map(|it| Vec2::angled(it as f32 * TAU / 64.0)).collect(),
        };
        self.line(outline.into_iter().map(|it| center + it * half).collect());

        for (axis, name) in ["Shape width handle", "Shape height handle"].into_iter().enumerate() {
            // It keeps clear of the emitter's own knob, however small the shape.
            let mut knob = center;
            knob[axis] += half[axis].abs().max(16.0);
            let note = format!("{} px", short(shape.size[axis]));
            if let Some(point) = self.knob(name, knob, 3.5, &note).filter(|_| scale[axis] != 0.0) {
                let side_px = 2.0 * (point - center)[axis].max(0.0) / scale[axis].abs();
                shape.size[axis] = snapped(side_px.into(), self.step_px);
            }
        }
    }

    fn heading(&self, center: Pos2, emitter: &mut Emitter) {
        let is_reversed = emitter.shape.as_ref().is_some_and(|it| it.flow == Flow::In);
        let turn = if is_reversed { 180.0 } else { 0.0 };
        let (direction, spread) = (emitter.direction + turn, emitter.spread.min(180.0));
        let at =
            |degrees: f64, reach: f32| center + Vec2::angled(degrees.to_radians() as f32) * reach;
        let degrees_to = |point: Pos2| f64::from((point - center).angle()).to_degrees();
        let settle =
            |degrees: f64| snapped((degrees + 180.0).rem_euclid(360.0) - 180.0, self.step_degrees);

        let arc = (-24..=24).map(|it| at(direction + spread * f64::from(it) / 24.0, SPREAD_REACH));
        let ends = (spread < 180.0).then_some(center);
        self.line(ends.into_iter().chain(arc).chain(ends).collect());
        self.line(vec![center, at(direction, DIRECTION_REACH)]);
        for (name, side) in [("Left spread handle", -1.0), ("Right spread handle", 1.0)] {
            let note = format!("± {}°", short(emitter.spread));
            if let Some(point) =
                self.knob(name, at(direction + side * spread, SPREAD_REACH), 3.5, &note)
            {
                emitter.spread = settle(degrees_to(point) - direction).abs();
            }
        }
        let note = format!("{}°", short(emitter.direction));
        if let Some(point) =
            self.knob("Direction handle", at(direction, DIRECTION_REACH), 4.5, &note)
        {
            emitter.direction = settle(degrees_to(point) - turn);
        }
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
