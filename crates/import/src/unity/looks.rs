//! A particle's picture, size, angle and colour, and its trail.

use std::rc::Rc;

use anyhow::{Context as _, Result, ensure};
use glam::{DVec2, UVec2, dvec2};
use spritz_core::effect::{
    Align, DrawOrder, Emitter, Flipbook, Flutter, Mirror, Range, Ribbon, Sprite, Trail,
};
use spritz_core::limits;

use super::assets::Assets;
use super::material::{self, Material, Texture};
use super::module::Module;
use super::system::System;
use super::yaml::Node;
use crate::art::{Finder, Picture, sprites, stand_in};
use crate::engines::frames::{self, Animation};
use crate::engines::varied::{Varied, bounded};
use crate::engines::{set_sides, tint};
use crate::keys::{between, middle_and_reach, short};
use crate::warnings::Warnings;

/// A renderer's `m_RenderMode`.
const STRETCHED: f64 = 1.0;
const HORIZONTAL: f64 = 2.0;
const MESH: f64 = 4.0;
const UNSEEN: f64 = 5.0;

/// Sets the looks of an emitter that has its lifetime. `unit_px` is the size of one of the system's own units.
pub fn convert(
    system: &System,
    unit_px: f64,
    emitter: &mut Emitter,
    (assets, finder): (&mut Assets, &mut Finder),
    warnings: &mut Warnings,
) {
    let materials = system.renderer.items("m_Materials");
    let material =
        Material::of(materials.first().and_then(Node::as_reference), assets, finder, warnings);
    (emitter.blend, emitter.additive, emitter.filter) =
        (material.blend, material.is_additive.into(), material.filter);
    color(system, &material, emitter, warnings);
    turning(system, emitter, warnings);
    let proportions = picture(system.module("UV"), material, emitter, (assets, finder), warnings);

    let [initial, size] = ["Initial", "Size"].map(|it| system.module(it));
    let first_keys = ["startSize", if initial.flag("size3D") { "startSizeY" } else { "startSize" }];
    let gain_keys = ["curve", if size.flag("separateAxes") { "y" } else { "curve" }];
    initial.ignore(&["startSize"]);
    size.ignore(&["y", "z"]);
    let sides = [0, 1].map(|axis| {
        system
            .initial(first_keys[axis], 1.0, warnings)
            .times(&size.varied(gain_keys[axis], 1.0))
            .scaled(unit_px * proportions[axis])
    });
    renderer(system, sides, emitter, warnings);
    trail(system.module("Trail"), unit_px, emitter, warnings);
    if emitter.strip().is_some() && materials.len() > 1 && materials[0] != materials[1] {
        warnings.warn(
            "TrailModule",
            "has a material of its own, whereas here it is drawn with the particle's",
        );
    }
}

fn color(system: &System, material: &Material, emitter: &mut Emitter, warnings: &mut Warnings) {
    let (first, over_life) =
        (system.module("Initial").colors("startColor"), system.module("Color").colors("gradient"));
    let is_timed = first.changes_over_time();
    if is_timed {
        warnings.warn(
            "startColor",
            "changes over the system's duration, whereas here each particle picks from all of it",
        );
    }
    if first.is_perceptual() || over_life.is_perceptual() {
        warnings.warn("", "a gradient is blended in Oklab, whereas here it is in sRGB");
    }
    // The time of a birth and the blend of two gradients have nothing to do with each other.
    let color_at = |share, roll: f64| {
        let first = first.at(roll, if is_timed { (roll * 8.0).fract() } else { roll });
        first * over_life.at(share, roll) * material.tint + material.emission.extend(0.0)
    };
    tint::convert(color_at, emitter, warnings);
}

fn turning(system: &System, emitter: &mut Emitter, warnings: &mut Warnings) {
    let [initial, rotation] = ["Initial", "Rotation"].map(|it| system.module(it));
    let is_both_ways = initial.share("randomizeRotationDirection", 0.0);
    let in_degrees = |radians: Varied| match radians.scaled(1f64.to_degrees()) {
        degrees if is_both_ways > 0.75 => degrees.scaled(-1.0),
        degrees if is_both_ways > 0.25 => {
            degrees.times(&Varied::between([-1.0, 1.0].map(|it| it * 3f64.sqrt())))
        }
        degrees => degrees,
    };
    emitter.rotation = in_degrees(system.initial("startRotation", 0.0, warnings))
        .range()
        .unwrap_or(Range::fixed(0.0));
    let spin = in_degrees(rotation.varied("curve", 0.0));
    match spin.range() {
        Some(range) => emitter.spin = range,
        None => {
            emitter.rotation_over_life =
                spin.accumulated(middle_and_reach(emitter.lifetime)[0]).curve()
        }
    }
    if !initial.flag("rotation3D") {
        initial.ignore(&["startRotation"]);
    }
    // A turn about an axis in the screen's plane is a tumble.
    let ends = ["x", "y"].map(|axis| rotation.varied(axis, 0.0).flattened().ends(0.0));
    let fastest = ends.as_flattened().iter().map(|it| it.abs().to_degrees()).fold(0.0, f64::max);
    if rotation.flag("separateAxes") && fastest > 0.0 {
        emitter.flutter = Some(Flutter { speed: between(fastest / 2.0, fastest), shade: 0.0 });
        warnings.warn("RotationModule", "turns about x or y, which becomes a flutter");
    }
}

/// Sets the sprite, and returns what multiplies a particle's width and height. A texture is stretched over those.
fn picture(
    it: &Module,
    material: Material,
    emitter: &mut Emitter,
    (assets, finder): (&mut Assets, &mut Finder),
    warnings: &mut Warnings,
) -> DVec2 {
    let (frame, first, cycles) = (
        it.varied("frameOverTime", 0.0),
        it.varied("startFrame", 0.0).flattened(),
        it.number("cycles", 1.0),
    );
    let (time_mode, fps) = (it.number("timeMode", 0.0), it.number("fps", 30.0));
    let mut grid = ["tilesX", "tilesY"].map(|key| it.number(key, 1.0).max(1.0) as u32);
    let (is_one_row, row) = (it.flag("animationType"), it.number("rowIndex", 0.0));
    let is_any_row = it.number("rowMode", it.number("randomRow", 1.0)) != 0.0;
    let (mut texture, listed, mut cells) = (material.texture, it.items("sprites"), None);
    let (mut proportions, is_of_sprites) =
        (DVec2::ONE, it.flag("mode") && listed.iter().any(|it| it.reference("sprite").is_some()));
    it.ignore(&["speedRange"]);
    if time_mode == 1.0 {
        warnings.warn(
            "UVModule",
            "picks its frame by speed, whereas here that goes by the particle's life",
        );
    }
    if is_of_sprites {
        texture = match sheet_of(listed, assets, finder, warnings) {
            Ok((sheet, flipbook)) => {
                let cell = (UVec2::from(sheet.pixels.dimensions()) / UVec2::from(flipbook.grid))
                    .as_dvec2();
                (grid, cells, proportions) =
                    (flipbook.grid, Some(flipbook.cell_count() as f64), cell / cell.x);
                Texture::Picture(Rc::new(sheet))
            }
            Err(cause) => Texture::Missing(cause.to_string()),
        };
    }
    let [columns, rows] = grid.map(f64::from);
    let is_one_row = is_one_row && !is_of_sprites;
    let cells = cells.unwrap_or(if is_one_row { columns } else { columns * rows });
    let life_secs = middle_and_reach(emitter.lifetime)[0];
    let place_at = |share: f64, roll: f64| {
        let played = if time_mode == 2.0 {
            share * life_secs * fps / cells
        } else {
            frame.at(share, roll) * cycles
        };
        let place = first.at(0.0, roll) + played;
        let row = if is_any_row { (roll * rows).floor().min(rows - 1.0) } else { row };
        match cells == columns * rows {
            true => place,
            false => {
                (f64::from(is_one_row) * row * columns + place.rem_euclid(1.0) * cells)
                    / (columns * rows)
            }
        }
    };
    match texture {
        Texture::Picture(picture) => {
            // With added light, this looks the same, and it keeps black squares out of an export.
            let adds_light =
                material.is_additive || material.blend == spritz_core::effect::Blend::Screen;
            emitter.alpha_from_brightness =
                material.has_grey_alpha || adds_light && picture.is_opaque();
            let animation =
                it.is_on().then_some(Animation { grid, place_at: &place_at, wraps: true });
            frames::convert(picture, animation, "UVModule", emitter, warnings);
        }
        Texture::Builtin(builtin) => emitter.sprite = Sprite::Builtin(builtin),
        Texture::Missing(cause) => {
            let builtin = stand_in(emitter, [material.name.as_str(), &emitter.name].into_iter());
            emitter.sprite = finder.stand_in_for("material", cause, builtin, warnings);
        }
    }
    proportions
}

/// One sheet of the sprites that a module lists, each in a cell of the same size.
fn sheet_of(
    listed: &[Node],
    assets: &mut Assets,
    finder: &mut Finder,
    warnings: &mut Warnings,
) -> Result<(Picture, Flipbook)> {
    let mut frames = Vec::new();
    for sprite in listed.iter().filter_map(|it| it.reference("sprite")).take(limits::KEYS) {
        let (whole, meta) = material::texture(sprite.guid.unwrap_or_default(), assets, finder)?;
        let id = sprite.id.to_string();
        let old_name = meta.text(&format!("TextureImporter.fileIDToRecycleName.{id}"));
        let is_it = |it: &&Node| {
            it.text("internalID") == Some(&id) || old_name.is_some() && it.text("name") == old_name
        };
        let Some(slice) = meta.items("TextureImporter.spriteSheet.sprites").iter().find(is_it)
        else {
            frames.push(sprites::at_own_size(whole));
            continue;
        };
        let [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|it| bounded(slice.number(&format!("rect.{it}")).unwrap_or(0.0)));
        // A slice's y counts from the bottom.
        let whole_px = UVec2::from(whole.pixels.dimensions());
        let corner = dvec2(x, f64::from(whole_px.y) - y - height).as_uvec2().min(whole_px);
        let size_px = dvec2(width, height).as_uvec2().min(whole_px - corner);
        ensure!(size_px.min_element() > 0, "one of its sprites lies outside its texture");
        finder.spend(size_px.into())?;
        frames.push(sprites::at_own_size(Rc::new(whole.part(corner, size_px))));
    }
    let flipbook = Flipbook::of_frames(frames.len() as u32, 1.0);
    let sheet = sprites::sheet_pixels(&frames, &flipbook, "UVModule", warnings)
        .pop()
        .context("it lists no sprite")?;
    Ok((Picture::of_pixels(sheet), flipbook))
}

/// Applies how the renderer turns, stretches and orders quads that have these `sides`.
fn renderer(
    system: &System,
    mut sides: [Varied; 2],
    emitter: &mut Emitter,
    warnings: &mut Warnings,
) {
    let (it, sheet) = (&system.renderer, system.module("UV"));
    let pivot = it.vector("m_Pivot", glam::DVec3::ZERO);
    emitter.pivot = [0.5 - pivot.x, 0.5 + pivot.y].map(short);
    match it.number("m_RenderMode", 0.0) {
        STRETCHED => {
            // The texture's left edge leads, and the rest trails behind the particle.
            let (length, secs) =
                (it.number("m_LengthScale", 2.0), it.number("m_VelocityScale", 0.0));
            sides = [sides[1].scaled(length.abs()), sides[0].clone()];
            (emitter.align, emitter.speed_stretch, emitter.pivot) =
                (Align::Velocity, secs.abs(), [short(pivot.y / length.abs().max(1.0)), 0.5]);
            emitter.rotation = Range::fixed(if length < 0.0 || secs < 0.0 { 0.0 } else { 180.0 });
            (emitter.spin, emitter.rotation_over_life) =
                (Range::fixed(0.0), Varied::default().curve());
        }
        HORIZONTAL => {
            sides[1] = sides[1].scaled(0.35);
            warnings.warn("m_RenderMode", "lays particles flat, where they would be seen edge-on, so they are tilted toward the viewer");
        }
        UNSEEN if system.module("Trail").is_on() => warnings.warn(
            "m_RenderMode",
            "shows only the trails, whereas here each has its particle at its head",
        ),
        MESH => warnings.warn("m_RenderMode", "draws a mesh, so a quad stands in for that"),
        _ => {}
    }
    set_sides(sides, emitter);
    let is_off = it.number("m_Enabled", 1.0) == 0.0 && system.placement.canvas_scale.is_none();
    emitter.enabled =
        !is_off && (it.number("m_RenderMode", 0.0) != UNSEEN || system.module("Trail").is_on());
    if it.number("m_SortMode", 0.0) == 2.0 {
        emitter.draw_order = DrawOrder::NewestBehind;
    }
    let flips = it.vector("m_Flip", glam::DVec3::ZERO).truncate()
        + dvec2(sheet.number("flipU", 0.0), sheet.number("flipV", 0.0));
    emitter.mirror = [[Mirror::None, Mirror::Y], [Mirror::X, Mirror::Both]]
        [usize::from(flips.x > 0.0)][usize::from(flips.y > 0.0)];
    if system.module("Shape").flag("alignToDirection") && emitter.align == Align::None {
        warnings.warn(
            "alignToDirection",
            "turns particles in space, whereas here they point along their launch",
        );
        emitter.align = Align::Launch;
    }
}

/// The emitter has its size.
fn trail(it: &Module, unit_px: f64, emitter: &mut Emitter, warnings: &mut Warnings) {
    if !it.is_on() {
        return;
    }
    let (widths, colors) = (it.varied("widthOverTrail", 1.0), it.colors("colorOverTrail"));
    let widest = (0..=8).map(|it| widths.mean(f64::from(it) / 8.0)).fold(1e-6, f64::max);
    let of_size = if it.number("sizeAffectsWidth", 1.0) != 0.0 {
        1.0
    } else {
        unit_px / emitter.size.highest().max(1e-6)
    };
    let lost = |end: f64, most: f64| short((1.0 - end / most.max(1e-6)).clamp(0.0, 1.0));
    let (width, taper) = (short(widest * of_size), lost(widths.mean(1.0), widest));
    let (fade, along) =
        (lost(colors.at(1.0, 0.5).w, colors.at(0.0, 0.5).w), !it.flag("textureMode"));
    let length =
        short(it.varied("lifetime", 1.0).overall_mean() * middle_and_reach(emitter.lifetime)[0]);
    match it.flag("mode") {
        true => emitter.ribbon = Some(Ribbon { width, taper, fade, along }),
        false => emitter.trail = Some(Trail { length, width, taper, fade, ..Trail::default() }),
    }
    let over_life = it.colors("colorOverLifetime");
    if [0.0, 0.5, 1.0]
        .into_iter()
        .any(|at| (colors.at(at, 0.5) * over_life.at(at, 0.5)).truncate().min_element() < 0.99)
    {
        warnings.warn("TrailModule", "has colours of its own, whereas here it has the particle's");
    }
    it.ignore(&[
        "minVertexDistance",
        "textureScale",
        "shadowBias",
        "worldSpace",
        "generateLightingData",
    ]);
}
