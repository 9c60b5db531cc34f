//! The settings that say what a node's particles do: a CPU node's own, or those of a GPU node's material.

use std::sync::Arc;

use glam::{DAffine2, DVec3};

use super::context::Context;
use super::ramps::Curves;
use super::reader::Reader;
use super::value::{Object, Value};
use crate::engines::varied::Varied;

/// The gravity of a material that has not been changed since it was made for 3D.
const UNTOUCHED_GRAVITY: DVec3 = DVec3::new(0.0, -9.8, 0.0);

/// The uniforms of a shader that Godot has made from a material, where they differ from its properties.
const UNIFORMS: [[&str; 2]; 9] = [
    ["initial_linear_velocity", "initial_velocity"],
    ["initial_angle", "angle"],
    ["tangent_accel", "tangential_accel"],
    ["color_value", "color"],
    ["hue_rot_curve", "hue_variation_curve"],
    ["animation_", "anim_"],
    ["scale_texture", "scale_curve"],
    ["accel_texture", "accel_curve"],
    ["inherit_emitter_", "inherit_"],
];

#[derive(Clone, Copy)]
pub struct Process<'a> {
    pub node: &'a Reader<'a>,
    pub it: &'a Reader<'a>,
    pub is_on_gpu: bool,
    /// Whether Godot 3 saved it.
    pub is_old: bool,
    /// From the node's coordinates to the scene's.
    pub transform: DAffine2,
}

impl Process<'_> {
    /// Whether particles are simulated in the node's own coordinates, so that all of them turn and scale with it.
    pub fn is_local(&self) -> bool {
        self.node.flag("local_coords", self.is_old)
    }

    /// A flag, by the end of its name.
    pub fn flag(&self, name: &str) -> bool {
        self.it.flag(&format!("{}flag_{name}", if self.is_old { "" } else { "particle_" }), false)
    }

    /// A node makes a new material flat, and gives it a gravity in pixels.
    fn is_untouched(&self) -> bool {
        let gravity = self.it.vector("gravity", UNTOUCHED_GRAVITY);
        self.is_on_gpu && !self.flag("disable_z") && gravity.abs_diff_eq(UNTOUCHED_GRAVITY, 1e-5)
    }

    /// Whether its particles stay in the plane of the screen.
    pub fn is_flat(&self) -> bool {
        !self.is_on_gpu || self.flag("disable_z") || self.is_untouched()
    }

    pub fn gravity(&self) -> DVec3 {
        match self.is_on_gpu {
            true if self.is_untouched() => DVec3::Y * 98.0,
            true => self.it.vector("gravity", UNTOUCHED_GRAVITY),
            false => self.it.vector("gravity", DVec3::Y * if self.is_old { 98.0 } else { 980.0 }),
        }
    }

    /// The range that a particle picks a parameter from, before its curve.
    pub fn ends(&self, name: &str, default: f64) -> [f64; 2] {
        if self.is_old {
            let (value, random) =
                (self.it.number(name, default), self.it.share(&format!("{name}_random"), 0.0));
            return [value, value + (1.0 - value) * random];
        }
        // Each end pushes the other along as it is set, and the maximum is set last.
        let min = self.it.number(&format!("{name}_min"), default);
        let max = self.it.number(&format!("{name}_max"), min.max(default));
        [min.min(max), max]
    }

    /// A parameter that is 0 by default, with its curve.
    pub fn parameter(&self, name: &str, context: &mut Context) -> Varied {
        let curves = Curves::of(self.it, &format!("{name}_curve"), context);
        let curve = |share, usual| curves.as_ref().map_or(usual, |it| it.at(0, share));
        if self.is_old {
            let (value, random) =
                (self.it.number(name, 0.0), self.it.share(&format!("{name}_random"), 0.0));
            let least =
                if matches!(name, "angular_velocity" | "hue_variation") { -1.0 } else { 0.0 };
            let gains = [1.0 + (least - 1.0) * random, 1.0];
            return Varied::over_life(|share| gains.map(|it| it * (value + curve(share, 0.0))));
        }
        let ends = self.ends(name, 0.0);
        Varied::over_life(|share| match name {
            "anim_offset" if self.is_on_gpu => ends.map(|it| it + curve(share, 0.0)),
            "hue_variation" if !self.is_on_gpu => ends.map(|it| it * curve(share, 0.0)),
            _ => ends.map(|it| it * curve(share, 1.0)),
        })
    }
}

/// A GPU node's material, or an empty one.
pub fn material(node: &Reader, is_old: bool, context: &mut Context) -> Arc<Object> {
    const KEY: &str = "process_material";
    let Some(material) = context.resource(node, KEY) else {
        if node.resource(KEY).is_none() {
            context.warnings.warn(
                KEY,
                "is not set, so Godot shows nothing. A new material's settings are used",
            );
        }
        return Arc::default();
    };
    if material.class != "ShaderMaterial" {
        return material;
    }
    context.warnings.warn(
        KEY,
        "is a shader, which is not run. Its uniforms count as the settings of those names",
    );
    let setting = |(key, value): (&String, &Value)| {
        let name = key.split_once('/').filter(|it| it.0.starts_with("shader_param"))?.1.to_owned();
        // A shader saves every uniform, and those at 0 say nothing.
        let is_zero = value.number() == Some(0.0)
            && !["spread", "scale"].iter().any(|it| name.starts_with(it));
        (!is_zero).then(|| {
            (UNIFORMS.iter().fold(name, |name, [from, to]| name.replace(from, to)), value.clone())
        })
    };
    let flat = (
        if is_old { "flag_disable_z" } else { "particle_flag_disable_z" }.to_owned(),
        Value::Number(1.0),
    );
    let properties = material.properties.iter().filter_map(setting).chain([flat]).collect();
    Arc::new(Object { properties, ..Object::default() })
}
