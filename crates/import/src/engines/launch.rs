//! Finds the shape, the heading and the speed that give births like those of an engine, seen from the front.
//!
//! It matches their means and their variances. That is exact for whatever a preset can say, and needs no case for
//! each solid at each tilt.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::{Emitter, Flow, Shape, ShapeKind};

use super::hermite::solve;
use super::rolls::{even_range, mean};
use crate::art::sprites;
use crate::keys::between;
use crate::warnings::Warnings;

/// The kind of area in which particles are born. Its size is measured.
pub enum Outline {
    /// One of its sides lies along `axis`.
    Box { axis: DVec2 },
    /// An ellipse or a ring. With a `center`, it may be only an arc about that.
    Round { center: Option<DVec2> },
    /// At least one point, and what the engine calls them.
    Points(Vec<DVec2>, &'static str),
}

/// Sets the position, the angle and the shape for particles that are born at `points`.
pub fn set_shape(
    points: &[DVec2],
    outline: &Outline,
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) {
    let middle = mean(points.iter().copied());
    let reach = mean(points.iter().map(|it| it.distance_squared(middle))).sqrt();
    let (center, shape) = match *outline {
        _ if reach < 0.05 => (middle, None),
        Outline::Points(ref all, property) => {
            let (center, shape) = sprites::shape_of_lines(
                &Vec::from_iter(all.iter().map(|&it| [it; 2])),
                property,
                warnings,
            );
            (center, Some(shape))
        }
        Outline::Box { axis } => {
            let deviations = turn_to(axis, points, middle, emitter);
            (middle, Some(Shape { size: sides(deviations * 12f64.sqrt()), ..Shape::default() }))
        }
        Outline::Round { center: Some(center) } if center.distance(middle) > 0.1 * reach => {
            (center, Some(arc(points, center)))
        }
        Outline::Round { .. } => (middle, Some(ellipse(points, middle, emitter))),
    };
    // What is left of a symmetrical shape's mean is only the noise of its samples.
    let step_px = if reach > 10.0 { 0.5 } else { 0.01 };
    emitter.position = center.to_array().map(|it| rounded((it / step_px).round() * step_px, 9));
    emitter.shape = shape;
}

/// Turns the emitter to within 45° of level, so that `axis` lies along one of its own. Returns the standard
/// deviations of `points` along those.
fn turn_to(axis: DVec2, points: &[DVec2], middle: DVec2, emitter: &mut Emitter) -> DVec2 {
    let degrees = (axis.to_angle().to_degrees() + 45.0).rem_euclid(90.0) - 45.0;
    emitter.angle = (degrees * 10.0).round() / 10.0 + 0.0;
    let variances = mean(points.iter().map(|&it| unturned(it - middle, emitter).powf(2.0)));
    let deviations = variances.map(f64::sqrt);
    deviations.map(|it| if it < 1e-3 * deviations.max_element() { 0.0 } else { it })
}

fn ellipse(points: &[DVec2], middle: DVec2, emitter: &mut Emitter) -> Shape {
    // Squaring a point doubles its angle, so the two ends of the longer axis add up.
    let elongation = mean(points.iter().map(|&it| (it - middle).rotate(it - middle)));
    let variance = mean(points.iter().map(|it| it.distance_squared(middle)));
    let deviations = match elongation.length() < 0.05 * variance {
        true => DVec2::splat((variance / 2.0).sqrt()),
        false => turn_to(DVec2::from_angle(elongation.to_angle() / 2.0), points, middle, emitter),
    };
    let unit = deviations.map(|it| if it > 0.0 { it.recip() } else { 0.0 });
    let hole =
        hole(points.iter().map(|&it| (unturned(it - middle, emitter) * unit).length_squared()));
    band(deviations * 2.0 / hole.hypot(1.0), hole)
}

fn arc(points: &[DVec2], center: DVec2) -> Shape {
    let squares = points.iter().map(|it| it.distance_squared(center));
    let hole = hole(squares.clone());
    let radius = (2.0 * mean(squares)).sqrt() / hole.hypot(1.0);
    let [middle, reach] = fan(mean(points.iter().map(|&it| (it - center).normalize_or_zero())));
    let thickness = rounded(radius * (1.0 - hole), 3);
    let size = sides(DVec2::splat(2.0 * radius));
    Shape {
        kind: ShapeKind::Arc,
        size,
        thickness,
        angles: [middle - reach, middle + reach],
        ..Shape::default()
    }
}

/// The inner radius of a ring, as a share of the outer one, from how little the squares of its points' radii vary.
fn hole(squares: impl Iterator<Item = f64> + Clone) -> f64 {
    // In an even ring those squares are an even range.
    let [middle, reach] = even_range(squares);
    let hole = ((middle - reach) / (middle + reach)).max(0.0).sqrt();
    if hole < 0.1 { 0.0 } else { hole }
}

fn band(radii: DVec2, hole: f64) -> Shape {
    let (kind, size) = (ShapeKind::Ellipse, sides(2.0 * radii));
    match rounded(radii.min_element() * (1.0 - hole), 3) {
        _ if hole == 0.0 => Shape { kind, size, ..Shape::default() },
        thickness if thickness < 0.01 * radii.max_element() => {
            Shape { kind, size, edge: true, ..Shape::default() }
        }
        thickness => Shape { kind: ShapeKind::Ring, size, thickness, ..Shape::default() },
    }
}

fn sides(size: DVec2) -> [f64; 2] {
    size.to_array().map(|it| rounded(it, 3))
}

/// A vector in the emitter's own axes.
fn unturned(vector: DVec2, emitter: &Emitter) -> DVec2 {
    DVec2::from_angle(-emitter.angle.to_radians()).rotate(vector)
}

/// The middle and the reach, in degrees, of the even fan of unit vectors that has this mean.
fn fan(mean: DVec2) -> [f64; 2] {
    let reach = 180.0 * solve(|share| mean.length() - (share * PI).sin() / (share * PI));
    let step = if reach < 1.0 { 1e-3 } else { 0.5 };
    let [middle, reach] =
        [mean.to_angle().to_degrees(), reach].map(|it| rounded((it / step).round() * step, 9));
    if reach > 172.0 { [0.0, 180.0] } else { [middle, reach] }
}

/// Sets the heading and the speed of an emitter that has its shape. Returns the degrees by which particles have
/// to turn from a radial heading, which has no key of its own.
pub fn set_heading(points: &[DVec2], velocities: &[DVec2], emitter: &mut Emitter) -> f64 {
    let mean_speed = mean(velocities.iter().map(|it| it.length()));
    let plain = Vec::from_iter(velocities.iter().map(|&it| unturned(it, emitter)));
    let outward = |point: DVec2| {
        let offset = unturned(point - DVec2::from(emitter.position), emitter);
        let size = emitter.shape.as_ref().map_or(DVec2::ZERO, |it| it.size.into());
        (offset * size.map(|it| if it > 0.0 { it.powi(-2) } else { 0.0 })).normalize_or_zero()
    };
    let from_outward = |(&point, &velocity)| (outward(point) * dvec2(1.0, -1.0)).rotate(velocity);
    let radial = Vec::from_iter(points.iter().zip(&plain).map(from_outward));
    let agreement = |all: &[DVec2]| mean(all.iter().copied()) / mean_speed;
    let is_radial = agreement(&radial).length() > agreement(&plain).length().max(0.2) + 0.05;
    if let Some(shape) = emitter.shape.as_mut().filter(|it| it.is_radial() != is_radial) {
        shape.radial = Some(is_radial);
    }
    if mean_speed < 1e-6 {
        return 0.0;
    }

    // Particles that fly both ways along a line are those of one heading, with speeds of either sign.
    let headed = if is_radial { radial } else { plain };
    let doubled = mean(headed.iter().map(|it| it.rotate(*it)))
        / mean(headed.iter().map(|it| it.length_squared()));
    let axis = DVec2::from_angle(doubled.to_angle() / 2.0);
    let is_two_way = doubled.length() > agreement(&headed).length().max(0.6) + 0.05;
    let sign = |it: &DVec2| if is_two_way { it.dot(axis).signum() } else { 1.0 };
    let [direction, spread] = fan(mean(headed.iter().map(|it| *it * sign(it))) / mean_speed);
    let speeds = headed.iter().zip(velocities).map(|(it, velocity)| sign(it) * velocity.length());
    let [middle, reach] = even_range(speeds);
    let digits = if reach < 1e-6 * middle.abs() { 6 } else { 3 };
    let [slowest, fastest] = [-1.0, 1.0].map(|side| rounded(middle + side * reach, digits));
    emitter.speed =
        between(if is_two_way || slowest > 2e-3 * fastest { slowest } else { 0.0 }, fastest);
    emitter.spread = spread;
    match emitter.shape.as_mut().filter(|_| is_radial) {
        Some(shape) if direction.abs() > 178.0 => shape.flow = Flow::In,
        Some(_) if direction.abs() >= 2.0 => return direction,
        Some(_) => {}
        None => emitter.direction = direction,
    }
    0.0
}
