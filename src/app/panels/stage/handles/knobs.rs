//! The knobs and lines that every handle is made of.

use egui::{Align2, Color32, CursorIcon, Id, Painter, Pos2, Shape, Stroke, Ui, Vec2, vec2};
use glam::DVec2;

use crate::app::scene::Placement;
use crate::app::theme;
use crate::app::widgets::Handle;
use crate::app::widgets::keys::snapped;

pub struct Handles<'a> {
    pub ui: &'a Ui,
    pub painter: Painter,
    pub placement: Placement,
    pub step_px: f64,
    pub step_degrees: f64,
}

impl Handles<'_> {
    /// The same, for points that count from an anchor.
    pub fn counting_from(&self, anchor_px: DVec2) -> Self {
        let placement =
            Placement { center: self.placement.to_screen(anchor_px.into()), ..self.placement };
        Self { painter: self.painter.clone(), placement, ..*self }
    }

    /// Wraps an angle into -180 to 180, and snaps it to the current step.
    pub fn settle(&self, degrees: f64) -> f64 {
        snapped((degrees + 180.0).rem_euclid(360.0) - 180.0, self.step_degrees)
    }

    pub fn dot(&self, center: Pos2) {
        self.painter.circle(center, 2.0, theme::TEXT, Stroke::new(1.0, theme::WELL));
    }

    /// A hollow knob.
    pub fn ring(&self, name: &str, center: Pos2, note: &str) -> Option<Pos2> {
        let dragged_to = self.knob(name, center, 4.5, note);
        self.painter.circle_filled(center, 2.2, theme::WELL);
        dragged_to
    }

    /// A ring that is wide enough to be dragged while another knob lies in its middle.
    pub fn wide_ring(&self, name: &str, center: Pos2, note: &str) -> Option<Pos2> {
        let dragged_to = self.knob(name, center, 11.0, note);
        self.painter.circle_filled(center, 8.5, theme::WELL);
        dragged_to
    }

    /// A square knob, for what belongs to the game and not to the emitter.
    pub fn square(&self, name: &str, center: Pos2, note: &str) -> Option<Pos2> {
        let dragged_to = self.knob(name, center, 0.0, note);
        let rect = egui::Rect::from_center_size(center, Vec2::splat(7.0));
        self.painter.rect(rect, 1.0, theme::GAME, (1.5, theme::WELL), egui::StrokeKind::Outside);
        dragged_to
    }

    /// Paints a light line with a dark outline, so that it shows on any background.
    pub fn line(&self, points: Vec<Pos2>) {
        self.painter.add(Shape::line(points.clone(), (3.0, Color32::from_black_alpha(60))));
        self.painter.add(Shape::line(points, (1.0, theme::TEXT.gamma_multiply(0.7))));
    }

    /// Returns where it has been dragged to. `note` shows beside it while it is in use.
    pub fn knob(&self, name: &str, center: Pos2, radius: f32, note: &str) -> Option<Pos2> {
        let id = Id::unique(name);
        if !self.painter.clip_rect().contains(center) && !self.ui.ctx().is_being_dragged(id) {
            return None;
        }
        let handle = Handle::new(self.ui, id, center, Vec2::splat((2.8 * radius).max(16.0)), name);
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
pub fn circle([from, to]: [f64; 2]) -> impl Iterator<Item = Vec2> {
    let degrees =
        (0..=64).map(move |step| from + (to - from).clamp(-360.0, 360.0) * f64::from(step) / 64.0);
    degrees.map(|it| Vec2::angled(it.to_radians() as f32))
}
