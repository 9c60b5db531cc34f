//! What moves a node's particles.

use glam::{DMat2, DMat3, DVec2, DVec3};
use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::{Emitter, Turbulence};

use super::context::Context;
use super::process::Process;
use super::ramps::Curves;
use super::spawn::Spawn;
use crate::engines::flight::{self, Forces, Start, VariedVector};
use crate::engines::rolls::Rolls;
use crate::engines::varied::Varied;
use crate::keys::middle_and_reach;

/// What a sub-emitter's particles take from their parents.
#[derive(Clone, Copy, PartialEq)]
pub enum Inheritance {
    Place,
    PlaceAndVelocity,
}

/// Sets the shape and the motion of an emitter that has its lifetime.
pub fn convert(
    process: &Process,
    inheritance: Option<Inheritance>,
    emitter: &mut Emitter,
    context: &mut Context,
) {
    let mut transform = process.transform;
    if inheritance.is_some() {
        transform.translation = DVec2::ZERO;
    }
    let (spawn, basis) =
        (Spawn::of(process, inheritance.is_some(), context), in_space(transform.matrix2));
    let own_speed = f64::from(inheritance != Some(Inheritance::PlaceAndVelocity));
    let center = transform.translation.extend(0.0);
    let start = |rolls: &mut Rolls| {
        let Start { point, velocity } = spawn.start(rolls);
        Start { point: center + basis * point, velocity: basis * velocity * own_speed }
    };
    let forces = Forces { center, ..forces(process, context) };
    flight::convert(start, &spawn.outline(transform), &forces, emitter, context.warnings);
    emitter.inherit_velocity =
        process.it.number("inherit_velocity_ratio", 0.0).max(1.0 - own_speed);
    emitter.follow = process.is_local() && inheritance.is_none();
    turbulence(process, emitter, context);
    if process.it.flag("collision_mode", false) {
        context
            .warnings
            .warn("collision_mode", "is left out, so particles pass through the scene's occluders");
    }
    [process.it, process.node].iter().for_each(|it| it.ignore(&["collision_"]));
}

fn in_space(basis: DMat2) -> DMat3 {
    DMat3::from_cols(basis.x_axis.extend(0.0), basis.y_axis.extend(0.0), DVec3::Z)
}

fn forces(process: &Process, context: &mut Context) -> Forces {
    let Process { it, node, is_on_gpu, is_old, transform } = *process;
    // Forces are in the coordinates that the particles are simulated in.
    let space = if process.is_local() { transform.matrix2 } else { DMat2::IDENTITY };
    let (unit, handedness) = (space.determinant().abs().sqrt(), space.determinant().signum());
    let flat = f64::from(process.is_flat());
    let [linear, radial, tangential, radial_speed, orbit, damping] = [
        ("linear_accel", unit),
        ("radial_accel", unit),
        ("tangential_accel", unit * handedness),
        ("radial_velocity", unit),
        ("orbit_velocity", -360.0 * handedness * flat),
        ("damping", 1.0),
    ]
    .map(|(name, factor)| process.parameter(name, context).scaled(factor));
    if !process.is_flat() && !tangential.is_always(0.0) {
        context.warnings.warn(
            "tangential_accel",
            "pushes round the screen's axis here, and round that of gravity in Godot",
        );
    }
    let (damping, friction) = match process.flag("damping_as_friction") {
        true => (Varied::default(), damping.scaled(0.05 / unit)),
        false => (damping.scaled(unit), Varied::default()),
    };

    let gains = process.ends("directional_velocity", 1.0);
    let drift = Curves::of(it, "directional_velocity_curve", context).map(|curves| VariedVector {
        parts: [0, 1, 2]
            .map(|axis| Varied::over_life(|share| gains.map(|it| it * curves.at(axis, share)))),
        axes: in_space(space),
    });
    let limit = Curves::of(it, "velocity_limit_curve", context).map(|curves| {
        (Varied::over_life(|share| [curves.at(0, share).abs() * unit; 2]), f64::INFINITY)
    });
    // On the CPU no force acts in a particle's first step, which on average makes up for the overshoot.
    let fps = node.number("fixed_fps", if is_old { 0.0 } else { 30.0 }) * f64::from(is_on_gpu);
    Forces {
        gravity: in_space(space) * process.gravity() * DVec3::new(1.0, 1.0, 1.0 - flat),
        drift: drift.unwrap_or_default(),
        step_secs: if fps >= 1.0 { node.number("speed_scale", 1.0).abs() / fps } else { 0.0 },
        linear,
        radial,
        tangential,
        radial_speed,
        orbit,
        damping,
        friction,
        limit: limit.or(turbulence_decay(process).map(|it| (Varied::default(), it))),
        ..Forces::default()
    }
}

/// Godot's noise turns a share of a particle's velocity its own way in each step. This is the rate at which that
/// makes the particle lose its heading, if the noise is on.
fn turbulence_decay(process: &Process) -> Option<f64> {
    let [least, most] = process.ends("turbulence_influence", 0.1);
    let decay = (least.midpoint(most) * 30.0).clamp(0.01, 30.0);
    process.it.flag("turbulence_enabled", false).then_some(decay)
}

/// A particle that keeps losing its heading strays by the root of its age.
fn turbulence(process: &Process, emitter: &mut Emitter, context: &mut Context) {
    if let Some(decay) = turbulence_decay(process) {
        let life_secs = middle_and_reach(emitter.lifetime)[0];
        let speed =
            emitter.speed.max.abs().max(process.gravity().length() / decay.max(life_secs.recip()));
        let strength =
            rounded(speed * (life_secs / decay).sqrt().min(decay * life_secs * life_secs) / 3.0, 2);
        emitter.turbulence = Some(Turbulence { strength, scatter: 0.5, ..Turbulence::default() });
        context.warnings.warn(
            "turbulence_enabled",
            "becomes Spritz's own turbulence, which does not take the noise's settings",
        );
    }
    process.it.ignore(&["turbulence_"]);
}
