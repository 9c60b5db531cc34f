//! Where a particle starts, and which way it sets off.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, dvec2};

use super::{Particle, unit};
use crate::effect::measures::OpaquePixels;
use crate::effect::{Flow, Shape, ShapeKind, Track};

impl Particle<'_> {
    /// Its start, and the unit vector of its heading.
    pub(super) fn launch(&self) -> (DVec2, DVec2) {
        let emitter = self.source.emitter();
        let (mut offset, mut heading, mut spread) =
            (DVec2::ZERO, unit(emitter.direction), self.u(3));
        match emitter.birth_shape().map(|it| (it, self.half_size(it))).filter(|it| it.1 != [0.0; 2])
        {
            Some((shape, [a, b])) => {
                let [wider, taller, _] = self.at_birth(Track::ShapeSize);
                let [a, b] = [a * wider, b * taller];
                offset = self.offset(shape, [a, b]);
                if shape.is_radial() && shape.is_measured_outline() {
                    heading = on_rounded_box([a, b], shape.corner_radius, self.along(shape))[1];
                } else if shape.is_radial() {
                    let term = |x: f64, half: f64| if half > 0.0 { x / (half * half) } else { 0.0 };
                    heading = dvec2(term(offset.x, a), term(offset.y, b)).normalize_or(heading);
                }
                offset.x *= shape.stretch;
            }
            None if emitter.even => spread = self.share,
            None => {}
        }
        let piece = self.piece().offset;
        if emitter.tile_count() > 1 {
            heading = piece.normalize_or(heading);
        }
        let flow = emitter.birth_shape().map_or(Flow::Out, |shape| shape.flow);
        if flow == Flow::In || flow == Flow::Both && self.u(11) < 0.5 {
            heading = -heading;
        }
        let spread = (2.0 * spread - 1.0) * emitter.spread * self.at_birth(Track::Spread)[0];
        let turn = unit(self.angle() + spread);
        (self.center + piece + unit(self.angle()).rotate(offset), turn.rotate(heading))
    }

    fn half_size(&self, shape: &Shape) -> [f64; 2] {
        match self.source.opaque() {
            Some(image) if shape.kind == ShapeKind::Image && shape.size == [0.0; 2] => {
                image.size_px.map(|side| f64::from(side) / 2.0)
            }
            _ => shape.size.map(|side| side / 2.0),
        }
    }

    /// The u of the format's table of shapes.
    fn along(&self, shape: &Shape) -> f64 {
        let even = self.source.emitter().even.then_some(self.share);
        if !shape.is_swept() {
            return even.unwrap_or(self.u(9));
        }
        let loop_secs = self.source.cycle(self.born_secs) as f64 * self.source.effect.duration;
        let laps = (self.born_secs - loop_secs) * shape.sweep + shape.sweep_offset;
        (laps + even.unwrap_or(0.0)).rem_euclid(1.0)
    }

    fn pixel(&self, image: &OpaquePixels) -> [u32; 2] {
        // A pixel is picked by the top 24 bits.
        let rolled = (self.bits(9) >> 8) as f32 / (1 << 24) as f32;
        match self.source.emitter().even {
            true => image.pixel_in_row(self.share as f32, rolled),
            false => image.pixel(rolled),
        }
    }

    /// The tint that it takes from the pixel on which it is born.
    pub(super) fn pixel_color(&self) -> [f64; 3] {
        let image = self.source.opaque().filter(|_| self.source.emitter().takes_pixel_color());
        let color = image.map(|it| it.color(self.pixel(it)));
        color.unwrap_or([255; 3]).map(|byte| f64::from(byte) / 255.0)
    }

    fn offset(&self, shape: &Shape, [a, b]: [f64; 2]) -> DVec2 {
        let (is_even, u, v) = (self.source.emitter().even, self.along(shape), self.u(10));
        let on_rim = || match shape.kind {
            _ if shape.is_swept() => on_ellipse([a, b], u),
            ShapeKind::Arc => {
                unit(shape.angles[0] + u * (shape.angles[1] - shape.angles[0])) * dvec2(a, b)
            }
            _ => unit(360.0 * u) * dvec2(a, b),
        };
        match (shape.kind, shape.is_edge()) {
            (ShapeKind::Box, _) if shape.is_measured_outline() => {
                on_rounded_box([a, b], shape.corner_radius, u)[0]
            }
            (ShapeKind::Box, false) => {
                let point = (2.0 * dvec2(u, v) - 1.0) * dvec2(a, b);
                let inner = dvec2(a, b) - shape.corner_radius.min(a).min(b);
                let corner = point - point.clamp(-inner, inner);
                point - corner + corner.normalize_or_zero() * corner.abs().max_element()
            }
            (ShapeKind::Image, _) if let Some(image) = self.source.opaque() => {
                let [x, y] = self.pixel(image);
                let point = dvec2(f64::from(x) + v, f64::from(y) + self.u(28));
                (2.0 * point / DVec2::from(image.size_px.map(f64::from)) - 1.0) * dvec2(a, b)
            }
            (ShapeKind::Image, _) => (2.0 * dvec2(u, v) - 1.0) * dvec2(a, b),
            (ShapeKind::Box, true) => {
                let (u, v) = if is_even { ((2.0 * u).fract(), u) } else { (u, v) };
                let (d, side) = (2.0 * u * (a + b), if v < 0.5 { -1.0 } else { 1.0 });
                if d < 2.0 * a { dvec2(d - a, side * b) } else { dvec2(side * a, d - 2.0 * a - b) }
            }
            (ShapeKind::Line, _) => (2.0 * u - 1.0) * dvec2(a, b),
            (ShapeKind::Ellipse, false) => v.sqrt() * on_rim(),
            (ShapeKind::Ellipse, true) => on_rim(),
            (ShapeKind::Ring | ShapeKind::Arc, _) => {
                let shorter = if a.min(b) > 0.0 { a.min(b) } else { a.max(b) };
                let hollow = (1.0 - shape.thickness / shorter).max(0.0).powi(2);
                (hollow + v * (1.0 - hollow)).sqrt() * on_rim()
            }
        }
    }
}

/// The point that lies `share` of the way round a rounded box by length, clockwise from the middle of
/// its top, and the normal there.
fn on_rounded_box([a, b]: [f64; 2], radius: f64, share: f64) -> [DVec2; 2] {
    let r = radius.min(a).min(b);
    let (inner, arc) = (dvec2(a, b) - r, FRAC_PI_2 * r);
    let mut left = share * 4.0 * (inner.x + arc + inner.y);
    // This walks the outline of the inner box, and turns on the spot at each of its corners.
    let (mut point, mut degrees) = (dvec2(0.0, -inner.y), -90.0);
    for side in [inner.x, 2.0 * inner.y, 2.0 * inner.x, 2.0 * inner.y, inner.x] {
        point += unit(degrees + 90.0) * left.clamp(0.0, side);
        degrees += if left > side { 90.0 * ((left - side) / arc).min(1.0) } else { 0.0 };
        left -= side + arc;
    }
    [point + unit(degrees) * r, unit(degrees)]
}

/// The same for an ellipse, which is measured as 64 straight lines.
fn on_ellipse([a, b]: [f64; 2], share: f64) -> DVec2 {
    let point = |lines: f64| unit(lines / 64.0 * 360.0 - 90.0) * dvec2(a, b);
    let lengths = (0..64).map(|n| point(f64::from(n)).distance(point(f64::from(n + 1))));
    let (mut left, mut lines) = (share * lengths.clone().sum::<f64>(), 0.0);
    for length in lengths {
        lines += (left / length.max(1e-12)).clamp(0.0, 1.0);
        left -= length;
    }
    point(lines)
}
