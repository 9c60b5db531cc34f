//! What moves a system's particles, seen from the front.

use std::f64::consts::PI;

use glam::{DAffine3, DMat3, DVec3};
use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::{Emitter, Floor, OnTouch, Turbulence};

use super::module::Module;
use super::prefab::Prefab;
use super::shape::Shape;
use super::system::{Placement, System};
use crate::engines::flight::{self, Forces, Start, VariedVector};
use crate::engines::rolls::Rolls;
use crate::engines::varied::Varied;
use crate::keys::{middle_and_reach, short};
use crate::warnings::Warnings;

/// A project's gravity, unless it has been changed, in units a second squared.
const GRAVITY: f64 = 9.81;
/// How often in a second `dampen` is taken to apply. Unity does not say.
const DAMPENINGS_PER_SEC: f64 = 30.0;

/// From the world's axes to the screen's, whose y points down.
fn screen(unit_px: f64) -> DMat3 {
    DMat3::from_diagonal(DVec3::new(unit_px, -unit_px, unit_px))
}

/// Sets the shape and the motion of an emitter that has its lifetime, and its parent if it is a sub-emitter.
pub fn convert(
    system: &System,
    prefab: &Prefab,
    unit_px: f64,
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) {
    let [of_shape, basis] = system.bases().map(|it| screen(unit_px) * it);
    let origin =
        screen(unit_px) * system.placement.world.translation * f64::from(emitter.parent.is_none());
    let (shape, speed) =
        (Shape::of(system.module("Shape"), warnings), system.initial("startSpeed", 5.0, warnings));
    let start = |rolls: &mut Rolls| {
        let (speed, [point, heading]) = (speed.at(0.0, rolls.unit()), shape.start(rolls));
        Start { point: origin + of_shape * point, velocity: basis * heading * speed }
    };
    let outline = shape.outline(DAffine3::from_mat3_translation(of_shape, origin));
    let mut forces = forces(system, basis, unit_px, emitter, warnings);
    forces.center += origin;
    flight::convert(start, &outline, &forces, emitter, warnings);

    emitter.even = shape.is_even;
    emitter.follow = emitter.parent.is_none() && !system.own.flag("moveWithTransform");
    let inherited = system
        .module("InheritVelocity")
        .varied("m_Curve", system.module("Initial").number("inheritVelocity", 0.0));
    emitter.inherit_velocity = short(inherited.mean(0.0));
    noise(system.module("Noise"), length_px(basis), emitter, warnings);
    floor(system.module("Collision"), prefab, unit_px, emitter, warnings);
}

/// The pixels that a unit of the system's own takes, on average.
pub fn length_px(basis: DMat3) -> f64 {
    (basis.x_axis.length() + basis.y_axis.length()) / 2.0
}

fn forces(
    system: &System,
    basis: DMat3,
    unit_px: f64,
    emitter: &Emitter,
    warnings: &mut Warnings,
) -> Forces {
    let [velocity, force, limit] =
        ["Velocity", "Force", "ClampVelocity"].map(|it| system.module(it));
    let vector = |it: &Module| VariedVector {
        parts: ["x", "y", "z"].map(|axis| it.varied(axis, 0.0)),
        axes: if it.flag("inWorldSpace") { screen(length_px(basis)) } else { basis },
    };
    let (mut push, weight) =
        (vector(force), system.initial("gravityModifier", 0.0, warnings).scaled(GRAVITY * unit_px));
    system.module("Initial").ignore(&["gravitySource"]);
    let mut gravity = DVec3::Y * weight.mean(0.0);
    // A weight that differs between particles is a push of their own.
    if !force.is_on() && weight.range().is_some_and(|it| !it.is_fixed()) {
        push = VariedVector {
            parts: [Varied::default(), weight, Varied::default()],
            axes: DMat3::IDENTITY,
        };
        gravity = DVec3::ZERO;
    }

    // Only an orbit about the line of sight stays a circle on the screen.
    let orbits = ["orbitalX", "orbitalY", "orbitalZ"].map(|key| velocity.varied(key, 0.0));
    let facing = [0, 1, 2].map(|axis| basis.col(axis).normalize_or_zero().z);
    if (0..3).any(|axis| !orbits[axis].is_always(0.0) && facing[axis].abs() < 0.9) {
        warnings.warn(
            "VelocityModule",
            "orbits out of the plane of the screen, and that part of it is left out",
        );
    }
    let orbit = (0..3).fold(Varied::default(), |sum, axis| {
        sum.plus(&orbits[axis].scaled(-facing[axis].to_degrees()))
    });
    let offset = ["orbitalOffsetX", "orbitalOffsetY", "orbitalOffsetZ"]
        .map(|key| velocity.varied(key, 0.0).overall_mean());

    let (unit_px, pace) = (length_px(basis), velocity.varied("speedModifier", 1.0));
    let [damping, friction] = drag(limit, unit_px, emitter);
    Forces {
        gravity,
        push,
        drift: vector(velocity),
        center: (basis * DVec3::from_array(offset)).with_z(0.0),
        radial_speed: velocity.varied("radial", 0.0).scaled(unit_px),
        orbit,
        damping,
        friction,
        limit: speed_limit(limit, unit_px, warnings),
        pace: (!pace.is_always(1.0)).then_some(pace),
        ..Forces::default()
    }
}

fn speed_limit(it: &Module, unit_px: f64, warnings: &mut Warnings) -> Option<(Varied, f64)> {
    let axes = ["x", "y", "z"].map(|axis| it.varied(axis, 1.0));
    let (mut speed, dampen) = (it.varied("magnitude", 1.0), it.share("dampen", 0.0));
    it.ignore(&["inWorldSpace"]);
    if it.flag("separateAxis") && dampen > 0.0 {
        warnings.warn(
            "ClampVelocityModule",
            "limits each axis, whereas here the highest limit counts for the whole speed",
        );
        speed = axes.into_iter().max_by(|a, b| a.overall_mean().total_cmp(&b.overall_mean()))?;
    }
    (dampen > 0.0).then(|| (speed.scaled(unit_px), -(1.0 - dampen).ln() * DAMPENINGS_PER_SEC))
}

/// The steady loss of speed, and what multiplies the square of the speed. The emitter has its size.
fn drag(it: &Module, unit_px: f64, emitter: &Emitter) -> [Varied; 2] {
    let radius = emitter.size.highest() / unit_px.max(1e-9) / 2.0;
    let area = if it.flag("multiplyDragByParticleSize") { PI * radius * radius } else { 1.0 };
    let drag = it.varied("drag", 0.0).scaled(area);
    match it.flag("multiplyDragByParticleVelocity") {
        true => [Varied::default(), drag.scaled(unit_px.recip())],
        false => [drag.scaled(unit_px), Varied::default()],
    }
}

/// Unity's noise is a velocity, which carries a particle about as far as one of its currents is wide.
fn noise(it: &Module, unit_px: f64, emitter: &mut Emitter, warnings: &mut Warnings) {
    if !it.is_on() {
        return;
    }
    let frequency = it.number("frequency", 0.5).max(1e-3);
    let speed =
        it.varied("strength", 1.0).overall_mean() * it.varied("positionAmount", 1.0).overall_mean();
    let strength =
        (speed.abs() * middle_and_reach(emitter.lifetime)[0] / 2.0).min(speed.abs() / frequency);
    let [strength, size] = [strength, 2.0 / frequency].map(|it| rounded(it * unit_px, 2));
    let frequency = rounded(it.varied("scrollSpeed", 0.0).overall_mean().abs().max(0.1), 2);
    emitter.turbulence =
        Some(Turbulence { strength, size: size.max(1.0), frequency, scatter: 0.2 });
    warnings.warn("NoiseModule", "becomes Spritz's own turbulence, which takes only its strength, frequency and scroll speed");
    it.ignore(&["strength", "damping", "octave", "quality", "remap", "separateAxes"]);
}

fn floor(
    it: &Module,
    prefab: &Prefab,
    unit_px: f64,
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) {
    let old_planes = (0..6).filter_map(|nth| it.take(&format!("plane{nth}"), Some));
    let planes = it
        .items("m_Planes")
        .iter()
        .chain(old_planes)
        .filter_map(|it| prefab.objects.get(&it.as_reference()?.id));
    let planes = Vec::from_iter(planes.map(|it| Placement::of(Some(&it.fields), prefab)));
    let is_with_planes = !it.flag("type");
    let level = planes.iter().find(|it| is_with_planes && (it.rotation * DVec3::Y).y > 0.99);
    if it.is_on() && (!is_with_planes || planes.len() > level.iter().len()) {
        warnings.warn(
            "CollisionModule",
            "collides with more than one level plane, and that is left out",
        );
    }
    let Some(plane) = level else { return it.ignore(&[""]) };
    let share = |key, default| short(it.varied(key, default).overall_mean().clamp(0.0, 1.0));
    let (friction, on_touch) = (
        share("m_Dampen", 0.0),
        if share("m_EnergyLossOnCollision", 0.0) == 1.0 { OnTouch::Die } else { OnTouch::Bounce },
    );
    let bounce = short(share("m_Bounce", 1.0) * (1.0 - friction));
    emitter.floor =
        Some(Floor { y: short(-plane.world.translation.y * unit_px), on_touch, bounce, friction });
    it.ignore(&[
        "collid",
        "collision",
        "multiplyCollider",
        "maxCollisionShapes",
        "quality",
        "voxelSize",
        "interior",
    ]);
}
