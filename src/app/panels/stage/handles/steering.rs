//! Handles for the emitter's path, orbit, target, beam, floor, bounds and clip.

use egui::emath::Rot2;
use egui::{Pos2, Vec2, pos2, vec2};
use spritz_core::effect::{Beam, Bounds, BoundsKind, Clip, Floor, Orbit, Path, Target};
use spritz_core::sim::kernel::target_place;

use super::knobs::{Handles, circle};
use crate::app::widgets::curve::reshape::{peak, with_peak};
use crate::app::widgets::keys::snapped;
use crate::app::widgets::short;

/// Marking more of a target's places than this would hide the effect.
const MOST_PLACES: u32 = 200;

impl Handles<'_> {
    pub fn path(&self, position: [f64; 2], path: &mut Path, duration_secs: f64) {
        let at = |[x, y]: [f64; 2]| self.placement.to_screen([position[0] + x, position[1] + y]);
        self.line(path.knots(duration_secs).into_iter().map(|knot| at(knot.1)).collect());
        for (index, key) in path.keys.iter_mut().enumerate() {
            let (name, note) =
                (format!("Path key {} handle", index + 1), format!("at {} s", short(key.time)));
            // A new path's keys lie under the position's knob.
            let is_covered = at(key.offset).distance(at([0.0; 2])) < 6.0;
            let ring = if is_covered { Self::wide_ring } else { Self::ring };
            if let Some(point) = ring(self, &name, at(key.offset), &note) {
                let to = self.placement.to_stage(point);
                key.offset = [0, 1].map(|axis| snapped(to[axis] - position[axis], self.step_px));
            }
        }
    }

    /// Shows the orbit at its widest.
    pub fn orbit(&self, center: Pos2, orbit: &mut Orbit, angle_degrees: f64) {
        let (radius_px, turn) =
            (peak(&orbit.radius), Rot2::from_angle(angle_degrees.to_radians() as f32));
        let radius = radius_px.abs() as f32 * self.placement.points_per_px;
        let at = |unit: Vec2| center + turn * (unit * vec2(1.0, orbit.flatten as f32) * radius);
        self.line(circle([0.0, 360.0]).map(at).collect());
        let knob = center + turn * Vec2::X * radius.max(28.0);
        if let Some(point) =
            self.knob("Orbit handle", knob, 3.5, &format!("{} px", short(radius_px)))
        {
            // The peak is never set to zero, which would erase the curve's shape.
            let px = f64::from(point.distance(center) / self.placement.points_per_px);
            orbit.radius =
                with_peak(&orbit.radius, snapped(px, self.step_px).max(1.0).copysign(radius_px));
        }
    }

    pub fn target(&self, target: &mut Target) {
        let center = self.placement.to_screen(target.at);
        if let Some(places) = target.places.as_ref().filter(|it| it.count > 0 && it.columns > 0) {
            for nth in 0..places.count.min(MOST_PLACES) {
                let offset = Vec2::from(target_place(places, nth.into()).0.to_array());
                self.dot(center + offset * self.placement.points_per_px);
            }
        }
        self.line(circle([0.0, 360.0]).map(|unit| center + unit * 11.0).collect());
        let note = format!("target at {}, {} px", short(target.at[0]), short(target.at[1]));
        if let Some(point) = self.knob("Target handle", center, 4.5, &note) {
            target.at = self.placement.to_stage(point).map(|px| snapped(px, self.step_px));
        }
    }

    pub fn beam(&self, beam: &mut Beam) {
        let note = format!("beam to {}, {} px", short(beam.to[0]), short(beam.to[1]));
        if let Some(point) = self.ring("Beam handle", self.placement.to_screen(beam.to), &note) {
            beam.to = self.placement.to_stage(point).map(|px| snapped(px, self.step_px));
        }
    }

    pub fn bounds(&self, bounds: &mut Bounds) {
        self.area("Bounds", bounds.kind, &mut bounds.at, &mut bounds.size);
    }

    pub fn clip(&self, Clip { size, at, .. }: &mut Clip) {
        size.iter_mut().for_each(|size| self.area("Clip", BoundsKind::Box, at, size));
    }

    /// One knob on its top edge moves it, and one at its corner resizes it.
    fn area(&self, name: &str, kind: BoundsKind, at: &mut [f64; 2], size: &mut [f64; 2]) {
        let center = self.placement.to_screen(*at);
        let half = Vec2::from(size.map(|px| px as f32)) * self.placement.points_per_px / 2.0;
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        self.line(match kind {
            BoundsKind::Box => corners.map(|it| center + Vec2::from(it) * half).into(),
            BoundsKind::Ellipse => circle([0.0, 360.0]).map(|it| center + it * half).collect(),
        });
        let (up, note) = (
            vec2(0.0, -half.y),
            format!("{} at {}, {} px", name.to_lowercase(), short(at[0]), short(at[1])),
        );
        if let Some(point) = self.ring(&format!("{name} handle"), center + up, &note) {
            *at = self.placement.to_stage(point - up).map(|px| snapped(px, self.step_px));
        }
        let note = format!("{} × {} px", short(size[0]), short(size[1]));
        if let Some(point) = self.knob(&format!("{name} size handle"), center + half, 3.5, &note) {
            let corner = self.placement.to_stage(point);
            *size = [0, 1].map(|it| snapped(2.0 * (corner[it] - at[it]).abs(), self.step_px));
        }
    }

    pub fn floor(&self, floor: &mut Floor) {
        let (across, y) =
            (self.painter.clip_rect().x_range(), self.placement.to_screen([0.0, floor.y]).y);
        self.line(vec![pos2(across.min, y), pos2(across.max, y)]);
        let note = format!("floor at {} px", short(floor.y));
        if let Some(point) = self.knob("Floor handle", pos2(across.max - 130.0, y), 4.5, &note) {
            floor.y = snapped(self.placement.to_stage(point)[1], self.step_px);
        }
    }
}
