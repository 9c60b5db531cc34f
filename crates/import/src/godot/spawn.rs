//! Where a particle is born and how it sets off, in its node's coordinates.

use std::f64::consts::TAU;

use glam::{DAffine2, DVec2, DVec3, dvec2, dvec3};

use super::context::Context;
use super::process::Process;
use super::textures::Image;
use super::value::Value;
use crate::engines::flight::Start;
use crate::engines::launch::Outline;
use crate::engines::rolls::Rolls;
use crate::engines::varied::{bounded, rolled};

enum Area {
    Point,
    /// Its particles lie at an even range of distances, from the share `nearest` of the radius on.
    Sphere {
        radius: f64,
        nearest: f64,
        is_disc: bool,
    },
    Box(DVec3),
    Ring {
        radii: [f64; 2],
        axis: DVec3,
        height: f64,
    },
    /// There is at least one. The normals turn the headings, if there is one for each.
    Points {
        points: Vec<DVec3>,
        normals: Vec<DVec3>,
        key: &'static str,
    },
}

pub struct Spawn {
    area: Area,
    scale: DVec3,
    offset: DVec3,
    direction: DVec3,
    /// In the plane, and out of it.
    spread_radians: [f64; 2],
    speeds: [f64; 2],
    is_flat: bool,
}

impl Spawn {
    /// A sub-emitter's particles start where their parents are, whatever its shape.
    pub fn of(process: &Process, is_child: bool, context: &mut Context) -> Self {
        let Process { it, .. } = process;
        let spread = it.number("spread", 45.0).clamp(0.0, 180.0).to_radians();
        let mut spawn = Self {
            area: area(process, context),
            scale: it.vector("emission_shape_scale", DVec3::ONE),
            offset: it.vector("emission_shape_offset", DVec3::ZERO),
            direction: it.vector("direction", DVec3::X),
            spread_radians: [spread, spread * (1.0 - it.share("flatness", 0.0))],
            speeds: process.parameter("initial_velocity", context).ends(0.0),
            is_flat: process.is_flat(),
        };
        if is_child {
            (spawn.area, spawn.offset) = (Area::Point, DVec3::ZERO);
        }
        spawn
    }

    pub fn outline(&self, transform: DAffine2) -> Outline {
        match &self.area {
            Area::Box(_) => Outline::Box { axis: transform.matrix2.x_axis },
            Area::Points { points, key, .. } => {
                let placed = |it: &DVec3| {
                    transform.transform_point2((*it * self.scale + self.offset).truncate())
                };
                Outline::Points(points.iter().map(placed).collect(), key)
            }
            _ => Outline::Round { center: None },
        }
    }

    pub fn start(&self, rolls: &mut Rolls) -> Start {
        let mut velocity = self.heading(rolls) * rolled(self.speeds, rolls.unit());
        let around = |rolls: &mut Rolls| DVec2::from_angle(rolls.unit() * TAU);
        let point = match self.area {
            Area::Point => DVec3::ZERO,
            Area::Sphere { radius, nearest, is_disc } => {
                let depth = if is_disc { 0.0 } else { rolls.signed() };
                (around(rolls) * (1.0 - depth * depth).sqrt()).extend(depth)
                    * radius
                    * rolled([nearest, 1.0], rolls.unit())
            }
            Area::Box(extents) => dvec3(rolls.signed(), rolls.signed(), rolls.signed()) * extents,
            Area::Ring { radii, axis, height } => {
                let (across, up) = axis.any_orthonormal_pair();
                let arm = around(rolls) * rolled(radii.map(|it| it * it), rolls.unit()).sqrt();
                across * arm.x + up * arm.y + axis * height * rolls.signed() / 2.0
            }
            Area::Points { ref points, ref normals, .. } => {
                let nth = (rolls.unit() * points.len() as f64) as usize;
                if let Some(normal) = normals.get(nth) {
                    velocity = normal
                        .truncate()
                        .rotate(velocity.truncate() * dvec2(1.0, -1.0))
                        .extend(velocity.z);
                }
                points[nth]
            }
        };
        let depth = if self.is_flat { dvec3(1.0, 1.0, 0.0) } else { DVec3::ONE };
        Start { point: (point * self.scale + self.offset) * depth, velocity }
    }

    fn heading(&self, rolls: &mut Rolls) -> DVec3 {
        let [across, up] = self.spread_radians.map(|it| it * rolls.signed());
        if self.is_flat {
            return DVec2::from_angle(self.direction.truncate().to_angle() + across).extend(0.0);
        }
        let forward = self.direction.normalize_or(DVec3::Z);
        let side = DVec3::Y.cross(forward).normalize_or(DVec3::Z);
        // Godot takes this root to spread its headings more evenly over a sphere.
        let level = up.cos().abs().sqrt().copysign(up.cos());
        (level * (side * across.sin() + forward * across.cos()) + side.cross(forward) * up.sin())
            .normalize_or(forward)
    }
}

fn area(process: &Process, context: &mut Context) -> Area {
    let Process { it, is_on_gpu, is_old, .. } = *process;
    // Godot 3 has no solid sphere, so each of its later shapes has a lower number.
    let shape = it.choice("emission_shape", 7).map_or(0, |it| it + u32::from(is_old && it > 0));
    let radius = it.number("emission_sphere_radius", 1.0);
    let area = match shape {
        1 => Area::Sphere { radius, nearest: 0.0, is_disc: !is_on_gpu },
        2 => Area::Sphere { radius, nearest: 1.0, is_disc: false },
        3 => Area::Box(it.vector(
            if is_on_gpu { "emission_box_extents" } else { "emission_rect_extents" },
            DVec3::ONE,
        )),
        4 | 5 => points(process, shape == 5, context),
        6 => Area::Ring {
            radii: [
                it.number("emission_ring_inner_radius", 0.0),
                it.number("emission_ring_radius", 1.0),
            ],
            axis: it.vector("emission_ring_axis", DVec3::Z).normalize_or(DVec3::Z),
            height: it.number("emission_ring_height", is_on_gpu.into()),
        },
        _ => Area::Point,
    };
    it.ignore(&["emission_box", "emission_rect", "emission_point", "emission_normal"]);
    if shape != 6
        || it.take("emission_ring_cone_angle", |it| it.number().filter(|it| *it == 90.0)).is_some()
    {
        it.ignore(&["emission_ring"]);
    }
    area
}

fn points(process: &Process, is_directed: bool, context: &mut Context) -> Area {
    let Process { it, is_on_gpu, .. } = *process;
    let keys = if is_on_gpu {
        ["emission_point_texture", "emission_normal_texture"]
    } else {
        ["emission_points", "emission_normals"]
    };
    let mut vectors = |key| -> Vec<DVec3> {
        if let Some(numbers) = it.take(key, Value::numbers) {
            return numbers
                .as_chunks()
                .0
                .iter()
                .map(|&[x, y]| dvec3(x, y, 0.0).map(bounded))
                .collect();
        }
        let Some(texture) = context.resource(it, key) else { return Vec::new() };
        let vectors = Image::of(&texture, context).and_then(|it| it.vectors());
        let mut vectors = vectors
            .inspect_err(|cause| {
                context.warnings.warn(key, format_args!("is left out, since {cause}"))
            })
            .unwrap_or_default();
        vectors.truncate(it.number("emission_point_count", 1.0) as usize);
        vectors
    };
    let (points, normals) =
        (vectors(keys[0]), if is_directed { vectors(keys[1]) } else { Vec::new() });
    if !normals.is_empty() && !process.parameter("initial_velocity", context).is_always(0.0) {
        context.warnings.warn(
            keys[1],
            "gives each point its own heading, whereas here they share a range of headings",
        );
    }
    if points.is_empty() { Area::Point } else { Area::Points { points, normals, key: keys[0] } }
}
