//! Where a particle is born and which way it heads, in its system's own axes.

use std::f64::consts::TAU;

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, EulerRot, dvec3};

use super::module::Module;
use crate::engines::launch::Outline;
use crate::engines::rolls::Rolls;
use crate::engines::varied::{bounded, rolled};
use crate::warnings::Warnings;

#[derive(Clone, Copy, PartialEq)]
enum Solid {
    Point,
    Sphere,
    Hemisphere,
    /// Its particles are born on its base or, with a length, all through it.
    Cone {
        radians: f64,
        length: f64,
    },
    /// How many of its three axes a particle lies at one end of: 0 for its volume, 1 for its faces, 2 for its edges.
    Box {
        pinned_axes: usize,
    },
    Rectangle,
    Circle,
    Edge,
    Donut {
        tube_radius: f64,
    },
}

pub struct Shape {
    solid: Solid,
    radius: f64,
    /// The inner radius, as a share of the outer one.
    hole: f64,
    arc_radians: f64,
    /// From the solid's axes to the system's.
    transform: DAffine3,
    /// How far a heading is blended toward a random one, and toward the one from the centre.
    random_heading: f64,
    radial_heading: f64,
    random_offset: f64,
    /// Whether a burst is spaced evenly round the arc.
    pub is_even: bool,
}

impl Shape {
    pub fn of(it: &Module, warnings: &mut Warnings) -> Self {
        let (kind, radians) = (
            it.number("type", -1.0) as i32,
            it.number("angle", 25.0).clamp(0.0, 90.0).to_radians(),
        );
        let solid = match kind {
            -1 => Solid::Point,
            0 | 1 => Solid::Sphere,
            2 | 3 => Solid::Hemisphere,
            4 | 7 => Solid::Cone { radians, length: 0.0 },
            8 | 9 => Solid::Cone { radians, length: it.number("length", 5.0) },
            5 => Solid::Box { pinned_axes: 0 },
            15 | 16 => Solid::Box { pinned_axes: kind as usize - 14 },
            10 | 11 => Solid::Circle,
            12 => Solid::Edge,
            17 => Solid::Donut { tube_radius: it.number("donutRadius", 0.2) },
            18 => Solid::Rectangle,
            _ => {
                warnings.warn("ShapeModule", "takes its shape from a mesh or a sprite, so a square of one unit stands in for that");
                Solid::Rectangle
            }
        };
        // Newer files give these two a mode as well.
        let mut modes = [0.0; 2];
        let [radius, arc] = [(0, "radius", 1.0), (1, "arc", 360.0)].map(|(nth, key, default)| {
            let value = it.take(key, |it| it.as_number().or(it.number("value")));
            modes[nth] = it.take(key, |it| it.number("mode")).unwrap_or(0.0);
            value.map_or(default, bounded)
        });
        let mode = modes[usize::from(solid != Solid::Edge)];
        if matches!(mode, 1.0 | 2.0) {
            warnings.warn(
                "ShapeModule",
                "moves its point of birth along the shape, whereas here that is random",
            );
        }
        let is_shell = matches!(kind, 1 | 3 | 7 | 9 | 11);
        let sides = DVec3::from_array(["boxX", "boxY", "boxZ"].map(|key| it.number(key, 1.0)));
        let scale = it.vector("m_Scale", DVec3::ONE)
            * if matches!(solid, Solid::Box { .. }) { sides } else { DVec3::ONE };
        let [x, y, z] = it.vector("m_Rotation", DVec3::ZERO).to_array().map(f64::to_radians);
        let (rotation, position) =
            (DQuat::from_euler(EulerRot::YXZ, y, x, z), it.vector("m_Position", DVec3::ZERO));
        it.ignore(&[
            "length",
            "donutRadius",
            "placementMode",
            "m_Mesh",
            "m_UseMesh",
            "m_Skinned",
            "m_Sprite",
        ]);
        it.ignore(&[
            "m_TextureClip",
            "m_TextureUV",
            "m_TextureColor",
            "m_TextureAlpha",
            "m_TextureBilinear",
        ]);
        Self {
            solid,
            radius: radius.abs(),
            hole: 1.0 - it.share("radiusThickness", 1.0) * f64::from(!is_shell),
            arc_radians: arc.clamp(0.0, 360.0).to_radians(),
            transform: DAffine3::from_scale_rotation_translation(scale, rotation, position),
            random_heading: it.share("randomDirectionAmount", it.share("randomDirection", 0.0)),
            radial_heading: it.share("sphericalDirectionAmount", 0.0),
            random_offset: it.number("randomPositionAmount", 0.0),
            is_even: mode == 3.0,
        }
    }

    /// `to_screen` takes the system's axes to the screen's.
    pub fn outline(&self, to_screen: DAffine3) -> Outline {
        let DAffine3 { matrix3, translation } = to_screen * self.transform;
        let axes = [0, 1, 2].map(|it| matrix3.col(it).truncate());
        let longest =
            axes.into_iter().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(DVec2::X);
        match self.solid {
            Solid::Box { .. } => Outline::Box { axis: longest },
            Solid::Rectangle | Solid::Edge => Outline::Box { axis: axes[0] },
            Solid::Cone { .. } => Outline::Round { center: None },
            _ => Outline::Round { center: Some(translation.truncate()) },
        }
    }

    /// A point, and a unit vector.
    pub fn start(&self, rolls: &mut Rolls) -> [DVec3; 2] {
        let around = DVec2::from_angle(rolls.unit() * self.arc_radians).extend(0.0);
        let (outward, height) = (rolls.unit(), rolls.unit());
        let [in_disc, in_ball] = [2.0, 3.0]
            .map(|power| rolled([self.hole.powf(power), 1.0], outward).powf(power.recip()));
        let on_sphere = |around: DVec3, z: f64| around * (1.0 - z * z).sqrt() + DVec3::Z * z;
        let [point, heading] = match self.solid {
            Solid::Point => [DVec3::ZERO, DVec3::Z],
            Solid::Sphere | Solid::Hemisphere => {
                let heading = on_sphere(
                    around,
                    if self.solid == Solid::Sphere { 2.0 * height - 1.0 } else { height },
                );
                [heading * self.radius * in_ball, heading]
            }
            Solid::Cone { radians, length } => {
                // A random heading stays within the cone.
                let anywhere =
                    DVec2::from_angle(rolls.unit() * TAU).extend(0.0) * rolls.unit().sqrt();
                let heading = ((around * in_disc).lerp(anywhere, self.random_heading)
                    * radians.sin()
                    + DVec3::Z * radians.cos())
                .normalize_or(DVec3::Z);
                [around * in_disc * self.radius + heading * length * height, heading]
            }
            Solid::Box { pinned_axes } => {
                let (mut point, first) =
                    (dvec3(outward, height, rolls.unit()) - 0.5, (rolls.unit() * 3.0) as usize);
                (first..first + pinned_axes)
                    .for_each(|axis| point[axis % 3] = 0.5f64.copysign(point[axis % 3]));
                [point, DVec3::Z]
            }
            Solid::Rectangle => [dvec3(outward - 0.5, height - 0.5, 0.0), DVec3::Z],
            Solid::Circle => [around * self.radius * in_disc, around],
            Solid::Edge => [DVec3::X * self.radius * (2.0 * outward - 1.0), DVec3::Y],
            Solid::Donut { tube_radius } => {
                let across = DVec2::from_angle(height * TAU);
                let heading = around * across.x + DVec3::Z * across.y;
                [around * self.radius + heading * tube_radius * in_disc, heading]
            }
        };
        let mut anywhere =
            || on_sphere(DVec2::from_angle(rolls.unit() * TAU).extend(0.0), rolls.signed());
        let random =
            if matches!(self.solid, Solid::Cone { .. }) { 0.0 } else { self.random_heading };
        let heading =
            heading.lerp(anywhere(), random).lerp(point.normalize_or(heading), self.radial_heading);
        let point = self.transform.transform_point3(point) + anywhere() * self.random_offset;
        [point, turned(self.transform.matrix3, heading)]
    }
}

/// A shape's scale bends its headings too, so one that is flattened keeps its particles in its plane.
fn turned(basis: DMat3, heading: DVec3) -> DVec3 {
    let unscaled = || basis.x_axis.cross(basis.y_axis).normalize_or(DVec3::Z);
    (basis * heading).try_normalize().unwrap_or_else(unscaled)
}
