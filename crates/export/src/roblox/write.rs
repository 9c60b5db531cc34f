//! Writes the model that Spray plays: a ScreenGui, a frame for each emitter, a trigger and one
//! script.
//!
//! The script is the same in every model. Everything specific to an effect is stored in properties
//! and attributes, so nothing that a user typed ever becomes code.

use std::io::Write;
use std::sync::LazyLock;

use anyhow::Result;
use rbx_dom_weak::types::{
    Attributes, Color3, ColorSequence, ColorSequenceKeypoint, ContentId, Enum, NumberRange,
    NumberSequence, NumberSequenceKeypoint, UDim, UDim2, Variant, Vector2, Vector3,
};
use rbx_dom_weak::{InstanceBuilder, WeakDom};
use rbx_reflection::{PropertyKind, PropertySerialization, ReflectionDatabase};
use spritz_core::Effect;
use spritz_core::effect::{Align, Color, Curve, CurveKey, Emitter, Flipbook, Range, ShapeKind};
use spritz_import::roblox::vocabulary as names;
use spritz_import::roblox::vocabulary::{
    DIRECTIONS, FLIPBOOK_MODES, FLIPBOOK_SIDES, FLOWS, TEXTURE_SIDE_PX,
};
use spritz_import::texture_uri;

use super::spray::{Subset, halo_count, host_px};

const SCRIPT: &str = include_str!("player.luau");
/// More than this on one instance may fail to replicate.
pub const MOST_ATTRIBUTE_BYTES: usize = 1024;
/// `ZIndexBehavior`
const SIBLING: usize = 1;
/// `ScreenInsets`
const NO_INSETS: usize = 0;

/// The PNG that the user has to upload as an emitter's texture.
#[derive(Clone, Debug, PartialEq)]
pub struct Upload {
    /// `None` if the emitter already has an asset id.
    pub file_name: Option<String>,
    /// The side of the picture, which is square.
    pub side_px: u32,
}

/// The emitter's flipbook, if its grid is square. For any other grid, Roblox gets the first cell as
/// a plain picture.
pub fn square_flipbook(emitter: &Emitter) -> Option<&Flipbook> {
    emitter.flipbook.as_ref().filter(|it| it.grid[0] == it.grid[1] && it.grid[0] > 1)
}

/// Whether it is a control character, or another that XML cannot represent.
pub fn is_not_for_xml(character: char) -> bool {
    character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Writes the enabled emitters. `uploads` has one entry for each emitter.
pub fn model(
    subset: &Subset,
    uploads: &[Upload],
    is_binary: bool,
    writer: &mut dyn Write,
) -> Result<()> {
    let effect = &subset.effect;
    let [width, height] = effect.stage.map(|side| side as f32);
    let mut attributes = Attributes::new()
        .with(names::AUTO_PLAY, true)
        .with(names::NAME, effect.name.as_str())
        .with(names::SEED, f64::from(effect.seed))
        .with(names::DURATION, effect.duration)
        .with(names::STAGE, Vector2::new(width, height))
        .with(names::BACKGROUND, color(effect.background));
    attributes.extend(end_secs(effect).map(|secs| (names::END.to_owned(), secs.into())));
    let enabled = effect.emitters.iter().zip(uploads).filter(|it| it.0.enabled);
    let hosts =
        (1..).zip(enabled).map(|(layer, (it, upload))| host(it, effect.seed, layer, upload));
    let script =
        InstanceBuilder::new("LocalScript").with_name("Play").with_property("Source", SCRIPT);
    let trigger = InstanceBuilder::new("BindableEvent").with_name("Trigger");
    let gui = InstanceBuilder::new("ScreenGui")
        .with_name("SprayExport")
        .with_property("ZIndexBehavior", item(SIBLING))
        .with_property("ResetOnSpawn", false)
        // Otherwise the top bar would push the middle of the GUI below that of the screen.
        .with_property("IgnoreGuiInset", true)
        .with_property("ScreenInsets", item(NO_INSETS))
        .with_property("Attributes", attributes)
        .with_children(hosts.chain([trigger, script]));

    let (tree, database) = (WeakDom::new(gui), database());
    let roots = [tree.root_ref()];
    if is_binary {
        let serializer = rbx_binary::Serializer::new().reflection_database(database);
        return Ok(serializer.serialize(writer, &tree, &roots)?);
    }
    let options = rbx_xml::EncodeOptions::new().reflection_database(database);
    Ok(rbx_xml::to_writer(writer, &tree, &roots, options)?)
}

/// rbx-dom would rename `Texture` to `TextureContent` as it writes, and `IgnoreGuiInset` likewise.
/// The older names are the ones that every version of Studio and of Rojo reads, so this keeps them.
fn database() -> &'static ReflectionDatabase<'static> {
    static DATABASE: LazyLock<ReflectionDatabase> = LazyLock::new(|| {
        let mut database = rbx_reflection_database::get_bundled().clone();
        for (class, name) in [("ParticleEmitter", "Texture"), ("ScreenGui", "IgnoreGuiInset")] {
            let class = database.classes.get_mut(class);
            if let Some(property) = class.and_then(|it| it.properties.get_mut(name)) {
                let serialization = PropertySerialization::Serializes;
                property.kind = PropertyKind::Canonical { serialization };
            }
        }
        database
    });
    &DATABASE
}

/// The time at which the last particle dies. It is `None` if there is a stream, since Spray's
/// streams never stop.
fn end_secs(effect: &Effect) -> Option<f64> {
    let mut enabled = effect.emitters.iter().filter(|it| it.enabled);
    enabled.try_fold(0f64, |end_secs, it| {
        let last_secs = it.bursts.iter().map(|burst| burst.time).fold(0.0, f64::max);
        (it.rate == 0.0).then(|| end_secs.max(last_secs + it.longest_lifetime_secs()))
    })
}

fn host(emitter: &Emitter, seed: u32, layer: i32, upload: &Upload) -> InstanceBuilder {
    let (size, place) = (host_size(emitter), emitter.position);
    // An offset is a whole number, so the anchor carries the fraction of a pixel.
    let [anchor_x, anchor_y] =
        [0, 1].map(|it| (0.5 - (place[it] - place[it].round()) / f64::from(size[it])) as f32);
    let [x, y] = place.map(|px| UDim::new(0.5, px.round() as i32));
    let name = emitter.name.replace(is_not_for_xml, " ");
    let particles = InstanceBuilder::new("ParticleEmitter")
        .with_name(name.trim())
        .with_properties(properties(emitter))
        .with_property("Attributes", attributes(emitter, seed, upload));
    InstanceBuilder::new("Frame")
        .with_name(format!("OriginVFX_{}", name.trim()))
        .with_property("AnchorPoint", Vector2::new(anchor_x, anchor_y))
        .with_property("Position", UDim2::new(x, y))
        .with_property("Size", UDim2::new(UDim::new(0.0, size[0]), UDim::new(0.0, size[1])))
        .with_property("BackgroundTransparency", 1f32)
        .with_property("ZIndex", layer)
        .with_child(particles)
}

fn host_size(emitter: &Emitter) -> [i32; 2] {
    host_px(emitter.shape.as_ref().map_or(1.0, |it| it.stretch))
}

fn properties(it: &Emitter) -> Vec<(&'static str, Variant)> {
    let (shape, book) =
        (it.shape.clone().unwrap_or_default(), square_flipbook(it).cloned().unwrap_or_default());
    let (orientation, turn) = match it.align {
        Align::Velocity => (names::VELOCITY_PARALLEL, names::PARALLEL_DEGREES),
        Align::None | Align::Launch => (0, 0.0),
    };
    let texture = Some(texture_uri(&it.roblox_texture)).filter(|it| !it.is_empty());
    let colors = it
        .color
        .keys
        .iter()
        .map(|key| ColorSequenceKeypoint::new(key.time as f32, color(key.color)));
    let number = |value: f64| Variant::from(value as f32);
    vec![
        ("Enabled", (it.rate > 0.0).into()),
        ("Rate", number(it.rate.min(f32::MAX.into()))),
        // Roblox takes a lifetime of 0 for "emit nothing".
        ("Lifetime", range(Range::new(it.lifetime.min, it.longest_lifetime_secs()))),
        ("Shape", item(usize::from(shape.kind == ShapeKind::Ellipse))),
        ("ShapeStyle", item(shape.edge.into())),
        ("ShapeInOut", item_of(&FLOWS, shape.flow)),
        ("EmissionDirection", item_of(&DIRECTIONS, it.direction)),
        ("SpreadAngle", Vector2::new(it.spread as f32, it.spread as f32).into()),
        ("Speed", range(it.speed)),
        (
            "Acceleration",
            Vector3::new(it.acceleration[0] as f32, (0.0 - it.acceleration[1]) as f32, 0.0).into(),
        ),
        ("Drag", number(it.drag)),
        ("Orientation", item(orientation)),
        ("Rotation", range(Range::new(it.rotation.min - turn, it.rotation.max - turn))),
        ("RotSpeed", range(it.spin)),
        ("Size", sequence(&it.size, |size| size)),
        ("Squash", sequence(&it.squash, |squash| squash)),
        ("Transparency", sequence(&it.opacity, |opacity| 1.0 - opacity)),
        ("Color", ColorSequence { keypoints: colors.collect() }.into()),
        ("Brightness", number(it.brightness)),
        ("LightEmission", number(it.halo_strength)),
        ("LightInfluence", number(0.0)),
        ("Texture", ContentId::from(texture.unwrap_or(names::DEFAULT_TEXTURE.to_owned())).into()),
        ("FlipbookLayout", item_of(&FLIPBOOK_SIDES, book.grid[0])),
        ("FlipbookMode", item_of(&FLIPBOOK_MODES, book.mode)),
        ("FlipbookFramerate", range(book.fps)),
        ("FlipbookStartRandom", book.random_start.into()),
    ]
}

/// An emitter's attributes. Spray's own are written only if they differ from their defaults.
fn attributes(it: &Emitter, seed: u32, upload: &Upload) -> Attributes {
    let bursts: Vec<_> = it.bursts.iter().map(|it| format!("{}:{}", it.time, it.count)).collect();
    let mut attributes = Attributes::new()
        .with("SprayUnit", "Offset")
        .with(names::SEED, f64::from(seed.wrapping_add(it.seed)))
        .with(names::BURSTS, bursts.join(" "));
    let side = square_flipbook(it).map(|it| it.grid[0]);
    for (name, value, usual) in [
        ("SprayMaxParticles", it.max_particles, 400),
        ("SprayGlowLayers", 1 + halo_count(it), 1),
        ("SprayFlipbookGrid", side.filter(|it| !FLIPBOOK_SIDES.contains(it)).unwrap_or(4), 4),
        (
            "SprayFlipbookResolution",
            side.map_or(TEXTURE_SIDE_PX, |_| upload.side_px),
            TEXTURE_SIDE_PX,
        ),
        // For Spray's own preview.
        ("BurstCount", it.bursts.first().map_or(0, |it| it.count), 0),
    ] {
        attributes.extend((value != usual).then(|| (name.to_owned(), f64::from(value).into())));
    }
    if let Some(size) = it.shape.as_ref().map(|it| it.size).filter(|&size| size != [0.0; 2]) {
        let [x, y] = size.map(|px| (px / f64::from(host_size(it)[1])) as f32);
        attributes.insert("SprayEmissionSize".to_owned(), Vector2::new(x, y).into());
    }
    if let Some(file_name) = &upload.file_name {
        attributes.insert(names::IMAGE.to_owned(), file_name.as_str().into());
        if it.sprite.builtin_name().is_some() && !it.alpha_from_brightness {
            attributes.insert(names::SPRITE.to_owned(), it.sprite.to_string().into());
        }
    }
    attributes
}

/// The size in bytes of an emitter's serialized attributes.
pub fn attribute_bytes(emitter: &Emitter, upload: &Upload) -> Result<usize> {
    let mut bytes = Vec::new();
    attributes(emitter, 0, upload).to_writer(&mut bytes)?;
    Ok(bytes.len())
}

fn item(number: usize) -> Variant {
    Enum::from_u32(number as u32).into()
}

/// The enum item at the index of `wanted` in `items`. If it is not there, the item after the last.
fn item_of<T: PartialEq>(items: &[T], wanted: T) -> Variant {
    item(items.iter().position(|it| *it == wanted).unwrap_or(items.len()))
}

fn range(range: Range) -> Variant {
    NumberRange::new(range.min as f32, range.max as f32).into()
}

fn color(color: Color) -> Color3 {
    let [red, green, blue] = color.to_unit().map(|it| it as f32);
    Color3::new(red, green, blue)
}

fn sequence(curve: &Curve, convert: fn(f64) -> f64) -> Variant {
    let keypoint = |key: &CurveKey| {
        NumberSequenceKeypoint::new(key.time as f32, convert(key.value) as f32, key.envelope as f32)
    };
    NumberSequence { keypoints: curve.keys.iter().map(keypoint).collect() }.into()
}
