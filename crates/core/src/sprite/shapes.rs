//! Distance fields and noise, from which the built-in sprites are painted.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

/// Smoothstep: 0 at `from`, 1 at `to`, and level at both.
pub fn ease(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A Gaussian bell: 1 at zero, and about a third at `width`.
pub fn bell(x: f32, width: f32) -> f32 {
    (-(x / width).powi(2)).exp()
}

/// The distance to the nearest point of a line between two others.
pub fn segment_distance(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, along))
}

/// Folds the plane as a kaleidoscope does, onto an arm that points up: x is the distance from the
/// arm's axis, and y the distance along it.
pub fn fold(point: Vec2, arms: f32) -> Vec2 {
    let wedge = TAU / arms;
    let angle = point.x.atan2(-point.y);
    let (sin, cos) = (angle - (angle / wedge).round() * wedge).abs().sin_cos();
    vec2(sin, cos) * point.length()
}

/// The signed distance to a five-pointed star, negative inside.
pub fn star_distance(point: Vec2, radius: f32) -> f32 {
    let point = fold(point, 5.0);
    let (sin, cos) = (TAU / 10.0).sin_cos();
    let (tip, notch) = (vec2(0.0, radius), vec2(sin, cos) * radius * 0.46);
    segment_distance(point, tip, notch).copysign((notch - tip).perp_dot(point - tip))
}

/// Fractal noise of four octaves, from 0 to 1.
pub fn clouds(point: Vec2) -> f32 {
    let turn = Vec2::from_angle(0.9) * 2.1;
    let octaves = std::iter::successors(Some(point), |point| Some(turn.rotate(*point) + 7.3));
    octaves.zip([0.5, 0.27, 0.15, 0.08]).map(|(point, weight)| noise(point) * weight).sum()
}

fn noise(point: Vec2) -> f32 {
    let corner = |offset: Vec2| {
        let [x, y] = (point.floor() + offset).to_array().map(|it| it as i32 as u32);
        let hash = (x.wrapping_mul(0x2C1B_3C6D) ^ y.wrapping_mul(0x297A_2D39)).wrapping_add(77);
        ((hash ^ hash >> 15).wrapping_mul(0x7FEB_352D) >> 16) as f32 / 65536.0
    };
    let [x, y] = (point - point.floor()).to_array().map(|it| ease(0.0, 1.0, it));
    let row = |y: f32| corner(vec2(0.0, y)) * (1.0 - x) + corner(vec2(1.0, y)) * x;
    row(0.0) * (1.0 - y) + row(1.0) * y
}

/// How much of a texel lies inside an outline at this signed distance.
pub fn coverage(distance: f32, texel: f32) -> f32 {
    (0.5 - distance / (1.2 * texel)).clamp(0.0, 1.0)
}

/// The signed distance to a heart that fills the square from -1 to 1.
pub fn heart_distance(point: Vec2) -> f32 {
    // Each half is the hull of the lobe and the rounded tip.
    hull_distance(vec2(point.x.abs(), point.y), (vec2(0.44, -0.36), 0.52), (vec2(0.0, 0.84), 0.06))
}

/// The signed distance to a polygon, negative inside.
pub fn polygon_distance(point: Vec2, corners: &[Vec2]) -> f32 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let crosses_to_the_right = |&(from, to): &(&Vec2, &Vec2)| {
        (from.y > point.y) != (to.y > point.y)
            && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    let is_inside = sides.clone().filter(crosses_to_the_right).count() % 2 == 1;
    let distance = sides.map(|(from, to)| segment_distance(point, *from, *to)).fold(9.0, f32::min);
    if is_inside { -distance } else { distance }
}

/// The signed distance to the hull of two circles, which are each a centre and a radius.
pub fn hull_distance(
    point: Vec2,
    (large, radius): (Vec2, f32),
    (small, small_radius): (Vec2, f32),
) -> f32 {
    let (axis, length) = (small - large).normalize_and_length();
    let local = vec2((point - large).perp_dot(axis).abs(), (point - large).dot(axis));
    let sin = (radius - small_radius) / length;
    let normal = vec2((1.0 - sin * sin).sqrt(), sin);
    match normal.perp_dot(local) {
        ..0.0 => point.distance(large) - radius,
        along if along > normal.x * length => point.distance(small) - small_radius,
        _ => local.dot(normal) - radius,
    }
}
