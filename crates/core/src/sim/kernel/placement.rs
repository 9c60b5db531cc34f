//! Where one copy of an effect is shown.

use glam::Vec2;

use crate::limits;
use crate::sim::simd::direction;

/// The place, angle, scale and tint of a [`Run`](crate::Run). They apply
/// to the whole run, its particles in flight included. A number that is not finite is ignored.
///
/// ```
/// # use spritz_core as spritz;
/// let large_and_red = spritz::Placement::at([120.0, -40.0]).scale(2.0).tint([1.0, 0.3, 0.3, 1.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Placement {
    pub(in crate::sim) point: Vec2,
    pub(in crate::sim) degrees: f32,
    /// The unit vector at that angle.
    pub(super) axis: Vec2,
    pub(in crate::sim) scale: f32,
    pub(in crate::sim) tint: [f32; 4],
}

impl Default for Placement {
    /// The effect as it is on its own stage.
    fn default() -> Self {
        Self { point: Vec2::ZERO, degrees: 0.0, axis: Vec2::X, scale: 1.0, tint: [1.0; 4] }
    }
}

impl Placement {
    /// Puts the centre of the effect's stage at `point`, in pixels.
    pub fn at(point: [f32; 2]) -> Self {
        Self::default().moved_to(point)
    }

    /// The same angle, scale and tint, at another point.
    pub fn moved_to(self, point: [f32; 2]) -> Self {
        let limit = limits::MAGNITUDE as f32;
        let [x, y] = [0, 1].map(|axis| within(point[axis], [-limit, limit], self.point[axis]));
        Self { point: Vec2::new(x, y), ..self }
    }

    /// Turns the effect clockwise about its centre, gravity and all.
    pub fn angle(self, degrees: f32) -> Self {
        let degrees = within(degrees % 360.0, [-360.0, 360.0], self.degrees);
        let axis = if degrees == 0.0 { Vec2::X } else { direction(degrees.into()) };
        Self { degrees, axis, ..self }
    }

    /// Multiplies every length by a factor from 0 to 1000.
    pub fn scale(self, factor: f32) -> Self {
        Self { scale: within(factor, [0.0, limits::GAIN as f32], self.scale), ..self }
    }

    /// Multiplies red, green, blue and opacity, each by a number from 0 to 1.
    pub fn tint(self, tint: [f32; 4]) -> Self {
        Self { tint: [0, 1, 2, 3].map(|it| within(tint[it], [0.0, 1.0], self.tint[it])), ..self }
    }

    /// What a way on the effect's own stage is in the frame.
    pub(in crate::sim) fn to_frame(self, way: Vec2) -> Vec2 {
        self.axis.rotate(way) * self.scale
    }

    /// The point of the effect's own stage that is shown at `point`.
    pub(in crate::sim) fn to_stage(self, point: [f32; 2]) -> [f32; 2] {
        let back = Vec2::new(self.axis.x, -self.axis.y) / self.axis.length_squared();
        (back.rotate(Vec2::from(point) - self.point) / self.scale).into()
    }
}

fn within(value: f32, [min, max]: [f32; 2], otherwise: f32) -> f32 {
    if value.is_finite() { value.clamp(min, max) } else { otherwise }
}
