//! A particle's picture, size, angle and colour.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec4};
use spritz_core::effect::{
    Align, Blend, Builtin, DrawOrder, Emitter, Filter, Range, Sprite, Trail,
};

use super::context::Context;
use super::placement::Placement;
use super::process::Process;
use super::ramps::{Curves, Gradient};
use super::reader::Reader;
use super::textures;
use super::value::Value;
use crate::art::{base, stand_in};
use crate::engines::frames::{self, Animation};
use crate::engines::varied::Varied;
use crate::engines::{set_sides, tint};
use crate::keys::{self, middle_and_reach};

/// How large a particle gets if its texture, and so its size, is unknown.
const STAND_IN_PX: f64 = 24.0;

/// How the node's `material` cuts its texture into frames.
struct Sheet {
    grid: [u32; 2],
    loops: bool,
}

/// `drawn_with` reads the node whose `material` counts. The emitter has its lifetime.
pub fn convert(
    process: &Process,
    placement: &Placement,
    drawn_with: &Reader,
    emitter: &mut Emitter,
    context: &mut Context,
) {
    let sheet = material(drawn_with, emitter, context);
    color(process, placement.tint, emitter, context);
    turning(process, emitter, context);
    let scales = scales(process, context);
    let largest = keys::peak((0..=32).flat_map(|it| scales[1].ends(f64::from(it) / 32.0))).abs();
    let size_px = picture(process, placement, sheet, emitter, context)
        .unwrap_or(DVec2::splat(STAND_IN_PX / largest.max(1e-3)));
    set_sides([0, 1].map(|axis| scales[axis].scaled(size_px[axis])), emitter);

    let Process { node, .. } = process;
    if node.choice("draw_order", 3) == Some(2) {
        emitter.draw_order = DrawOrder::NewestBehind;
    }
    if node.flag("trail_enabled", false) {
        let segments = (node.number("trail_sections", 8.0)
            * node.number("trail_section_subdivisions", 4.0))
        .clamp(1.0, 24.0) as u32;
        let length = node.number("trail_lifetime", 0.3);
        emitter.trail = Some(Trail {
            length,
            segments,
            taper: 0.0,
            fade: 0.0,
            along: true,
            ..Trail::default()
        });
    }
    node.ignore(&["trail_"]);
}

fn material(node: &Reader, emitter: &mut Emitter, context: &mut Context) -> Option<Sheet> {
    let material = context.resource(node, "material")?;
    if material.class != "CanvasItemMaterial" {
        context.warnings.warn("material", "is a shader, which is not run");
        return None;
    }
    let it = Reader::of(&material);
    match it.choice("blend_mode", 5) {
        Some(1) => emitter.additive = 1.0,
        Some(2) => {
            context.warnings.warn("blend_mode", "subtracts, which is drawn as a plain cover")
        }
        Some(3) => emitter.blend = Blend::Multiply,
        Some(4) => {
            context.warnings.warn("blend_mode", "is premultiplied, which is drawn as a plain cover")
        }
        _ => {}
    }
    let grid = ["particles_anim_h_frames", "particles_anim_v_frames"]
        .map(|key| it.number(key, 1.0).max(1.0) as u32);
    let sheet = Sheet { grid, loops: it.flag("particles_anim_loop", false) };
    let sheet = it.flag("particles_animation", false).then_some(sheet);
    context.warnings.left_out("settings of its material", &it.unused());
    sheet
}

/// Sets the sprite, and returns the size of one frame unless the texture cannot be read.
fn picture(
    process: &Process,
    placement: &Placement,
    sheet: Option<Sheet>,
    emitter: &mut Emitter,
    context: &mut Context,
) -> Option<DVec2> {
    let [offset, speed] =
        ["anim_offset", "anim_speed"].map(|name| process.parameter(name, context));
    let Some(value) = process.node.resource("texture") else {
        emitter.sprite = Sprite::Builtin(Builtin::Square);
        return Some(DVec2::ONE);
    };
    let texture = textures::texture(value, context).map_err(|cause| {
        let file = if let Value::External(path) = value { base(path) } else { "" };
        let builtin = stand_in(emitter, [file, &emitter.name].into_iter());
        emitter.sprite =
            context.finder.stand_in_for("texture", cause.to_string(), builtin, context.warnings);
    });
    let texture = texture.ok()?;
    let of_project =
        context.files.rendering_setting("textures/canvas_textures/default_texture_filter");
    let is_unfiltered =
        placement.is_unfiltered.unwrap_or(matches!(of_project, Some(Value::Number(0.0 | 3.0))));
    if is_unfiltered || texture.is_unfiltered {
        emitter.filter = Filter::Nearest;
    }
    let place_at = |share, roll| offset.at(share, roll) + share * speed.at(share, roll);
    let animation =
        sheet.map(|it| Animation { grid: it.grid, place_at: &place_at, wraps: it.loops });
    Some(frames::convert(texture.picture, animation, "texture", emitter, context.warnings))
}

/// What multiplies the texture's width and its height.
fn scales(process: &Process, context: &mut Context) -> [Varied; 2] {
    let Process { it, is_on_gpu, transform, .. } = *process;
    let name = if is_on_gpu { "scale" } else { "scale_amount" };
    let (key, is_split) = (format!("{name}_curve"), it.flag("split_scale", false));
    let curves = ["scale_curve_x", "scale_curve_y"]
        .map(|split| Curves::of(it, if is_split { split } else { &key }, context));
    it.ignore(&[&key, "scale_curve"]);
    let mut ends = process.ends(name, 1.0);
    if ends == [0.0; 2] && curves.iter().any(Option::is_some) {
        context.warnings.warn(
            name,
            "is 0, so Godot shows nothing. It is taken to be 1, and its curve gives the size",
        );
        ends = [1.0; 2];
    }
    if process.is_local() && transform.matrix2.determinant() < 0.0 {
        context
            .warnings
            .warn("scale", "mirrors the node, which mirrors its motion here but not its picture");
    }
    [0, 1].map(|axis| {
        let of_node = if process.is_local() { transform.matrix2.col(axis).length() } else { 1.0 };
        let curve = |share| curves[axis].as_ref().map_or(1.0, |it| it.at(axis, share));
        let least = if is_on_gpu { f64::MIN } else { 0.0 };
        Varied::over_life(|share| ends.map(|it| (it * curve(share)).max(least) * of_node))
    })
}

fn turning(process: &Process, emitter: &mut Emitter, context: &mut Context) {
    let basis = process.transform.matrix2;
    // Godot's angles grow anticlockwise, and turn nothing unless the particles are flat.
    let sign = -f64::from(process.is_flat())
        * if process.is_local() { basis.determinant().signum() } else { 1.0 };
    let [angle, spin] =
        ["angle", "angular_velocity"].map(|name| process.parameter(name, context).scaled(sign));
    if process.flag("align_y") {
        (emitter.align, emitter.rotation) = (Align::Velocity, Range::fixed(-90.0));
        return;
    }
    let of_node = if process.is_local() || !process.is_flat() {
        basis.x_axis.to_angle().to_degrees()
    } else {
        0.0
    };
    let first = angle.range().unwrap_or(Range::fixed(0.0));
    emitter.rotation = keys::between(first.min + of_node, first.max + of_node);
    emitter.spin = spin.range().unwrap_or(Range::fixed(0.0));
    // The curve multiplies the whole turn so far, and not its rate.
    let life_secs = middle_and_reach(emitter.lifetime)[0];
    let turned = Varied::over_life(|share| spin.ends(share).map(|it| it * share * life_secs));
    let curved =
        [(&angle, &angle), (&spin, &turned)].into_iter().filter(|it| it.0.range().is_none());
    emitter.rotation_over_life = curved.fold(Varied::default(), |sum, it| sum.plus(it.1)).curve();
}

fn color(process: &Process, of_nodes: DVec4, emitter: &mut Emitter, context: &mut Context) {
    let Process { it, .. } = process;
    let [ramp, initial] =
        ["color_ramp", "color_initial_ramp"].map(|key| Gradient::of(it, key, context));
    let [alpha, emission] =
        ["alpha_curve", "emission_curve"].map(|key| Curves::of(it, key, context));
    let (mut color, hue_turns) = (it.color("color"), process.parameter("hue_variation", context));
    // All of Godot 4's renderers but one take this colour for sRGB, and then draw its linear value.
    let renderer = context.files.rendering_setting("renderer/rendering_method");
    if process.is_on_gpu
        && !process.is_old
        && renderer.as_ref().and_then(Value::text) != Some("gl_compatibility")
    {
        let linear =
            |it: f64| if it < 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) };
        color = color.truncate().map(linear).extend(color.w);
    }
    let color_at = |share, roll| {
        let ramped = |ramp: &Option<Gradient>, at| ramp.as_ref().map_or(DVec4::ONE, |it| it.at(at));
        let color = color * ramped(&ramp, share) * ramped(&initial, roll);
        let gain = 1.0 + emission.as_ref().map_or(0.0, |it| it.at(0, share));
        let rgb = hue_rotation(hue_turns.at(share, roll)) * color.truncate() * gain;
        of_nodes * rgb.extend(color.w * alpha.as_ref().map_or(1.0, |it| it.at(0, share)))
    };
    tint::convert(color_at, emitter, context.warnings);
}

/// The transpose of the usual turn about the luma of YIQ, which is what Godot applies.
fn hue_rotation(turns: f64) -> DMat3 {
    let luma = DMat3::from_cols_array_2d(&[[0.299, 0.587, 0.114]; 3]);
    let across = DMat3::from_cols_array_2d(&[
        [0.168, 0.330, -0.497],
        [-0.328, 0.035, 0.292],
        [1.250, -1.050, -0.203],
    ]);
    luma + (DMat3::IDENTITY - luma) * (turns * TAU).cos() + across * (turns * TAU).sin()
}
