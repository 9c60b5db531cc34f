//! The conversions that GUI emitters and 3D emitters share: curves, bursts and the sprite.

use rbx_dom_weak::types::Variant;
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Align, Burst, Curve, Emitter, Flipbook, Range, Shape, Sprite, scale};
use spritz_core::{Effect, limits};
use spritz_files::Names;

use super::context::ImportContext;
use crate::art::stand_in;
use crate::roblox::read::{self, Properties};
use crate::roblox::vocabulary::{
    self, DEFAULT_TEXTURE, FLIPBOOK_MODES, FLIPBOOK_SIDES, TEXTURE_SIDE_PX,
};
use crate::textures::texture_uri;

/// The number of particles that Roblox's `Emit()` gives by default.
const USUAL_BURST: u32 = 16;
/// A smaller burst, for particles that have no speed or shape and so would all overlap.
const STILL_BURST: u32 = 2;
const MOST_BURST: f64 = 100_000.0;
/// The most cells along one side of a square flipbook in Spritz.
pub const MOST_CELLS: f64 = limits::FLIPBOOK_CELLS.isqrt() as f64;

/// Reads the properties that need no conversion. Lengths are still in studs.
pub fn plain(it: &mut Properties, longest_secs: f64, most_rate: f64) -> Emitter {
    let opacity = opacity(it.curve("Transparency", 0.0));
    let mut lifetime = it.range("Lifetime", [5.0, 10.0], [0.0, longest_secs]);
    if lifetime.max == 0.0 {
        it.warnings.warn("Lifetime", "leaves a particle no time to be seen, so 1 s is used");
        lifetime = Range::fixed(1.0);
    }
    let acceleration = it.vector("Acceleration");
    if acceleration.z != 0.0 {
        it.warnings
            .warn("Acceleration", "Acceleration.Z points into the screen, so it is left out");
    }
    Emitter {
        name: it.node.name().to_owned(),
        rate: it.number("Rate", 20.0, [0.0, most_rate]),
        speed: it.range("Speed", [5.0; 2], it.anything()),
        acceleration: (acceleration.truncate() * glam::dvec2(1.0, -1.0) + 0.0).into(),
        drag: it.number("Drag", 0.0, [-1000.0, 1000.0]),
        rotation: it.range("Rotation", [0.0; 2], it.anything()),
        spin: it.range("RotSpeed", [0.0; 2], it.anything()),
        size: it.curve("Size", 1.0),
        squash: it.curve("Squash", 0.0),
        lifetime,
        opacity,
        ..Emitter::default()
    }
}

pub fn opacity(mut transparency: Curve) -> Curve {
    transparency.keys.iter_mut().for_each(|key| key.value = tidy(1.0 - key.value));
    transparency
}

/// Points the sprite `degrees` clockwise of its flight, on top of its own rotation.
pub fn align(emitter: &mut Emitter, degrees: f64) {
    let Range { min, max } = emitter.rotation;
    (emitter.align, emitter.rotation) =
        (Align::Velocity, Range::new(tidy(min + degrees), tidy(max + degrees)));
}

/// Gives an emitter its shape, unless that has no size, and heads its particles `degrees` clockwise
/// of up or, if it `is_radial`, of the way out of the shape.
pub fn aim(emitter: &mut Emitter, shape: Shape, is_radial: bool, degrees: f64) {
    emitter.shape =
        Some(Shape { radial: Some(is_radial), ..shape }).filter(|it| it.size != [0.0; 2]);
    match is_radial && emitter.shape.is_some() {
        true => emitter.direction_over_life = Curve::constant(degrees),
        false => emitter.direction = degrees - 90.0,
    }
}

/// Multiplies the size by `size_px`, and the speed and the acceleration by `speed_px`.
pub fn scale_lengths(emitter: &mut Emitter, size_px: f64, speed_px: f64) {
    emitter.size.multiply(size_px);
    let (Range { min, max }, [x, y]) = (&mut emitter.speed, &mut emitter.acceleration);
    [min, max, x, y].into_iter().for_each(|it| *it = tidy(*it * speed_px));
}

/// Reads `Orientation`, and returns the number of its enum item.
pub fn orientation(it: &mut Properties) -> usize {
    let orientation = it.item("Orientation", 0, 4);
    if orientation == vocabulary::FACING_CAMERA_WORLD_UP {
        it.warnings.warn("Orientation", "FacingCameraWorldUp is shown as FacingCamera");
    }
    orientation
}

/// Reads the flipbook, if there is one. `custom` reads the grid when `FlipbookLayout` is Custom.
pub fn flipbook(
    it: &mut Properties,
    custom: impl FnOnce(&mut Properties) -> [f64; 2],
) -> Option<Flipbook> {
    let layout = it.item("FlipbookLayout", 0, FLIPBOOK_SIDES.len() + 1);
    let grid = match FLIPBOOK_SIDES.get(layout) {
        Some(&side) => [side; 2],
        None => custom(it).map(|cells| cells as u32),
    };
    (grid != [1, 1]).then(|| Flipbook {
        grid,
        mode: FLIPBOOK_MODES[it.item("FlipbookMode", 0, FLIPBOOK_MODES.len())],
        fps: it.range("FlipbookFramerate", [1.0; 2], [0.0, it.magnitude]),
        random_start: it.flag("FlipbookStartRandom", false),
        ..Flipbook::default()
    })
}

/// Sets the timing and the sprite of an `emitter` whose lengths and motion are already converted.
pub fn finish(
    it: &mut Properties,
    emitter: &mut Emitter,
    counts: [&str; 4],
    around: &ImportContext,
) {
    let mut pace = it.number("TimeScale", 1.0, [0.0, 10.0]);
    if pace < 0.01 {
        it.warnings.warn("TimeScale", format_args!("is {pace}, which freezes it, so 1 is used"));
        pace = 1.0;
    }
    scale::scale(emitter, 1.0, pace.recip());
    let Range { min, max } = &mut emitter.lifetime;
    [min, max].into_iter().for_each(|secs| *secs = secs.min(limits::LIFETIME_SECS));

    timing(it, emitter, counts);
    picture(it, emitter, around);
    warn_of_the_rest(it);
}

fn warn_of_the_rest(it: &mut Properties) {
    let attributes = it.attributes.iter().map(|it| it.0).filter(|it| !it.starts_with("Spritz"));
    let attributes = attributes.map(|name| format!("{:?}", format!("{name:.40}"))).collect();
    for (kind, names) in [("properties", it.unread()), ("attributes", attributes)] {
        it.warnings.left_out(kind, &names);
    }
}

/// Reads when the emitter fires from its attributes. The engine ignores those, but plugins and
/// games' scripts use them to fire it.
fn timing(it: &mut Properties, emitter: &mut Emitter, counts: [&str; 4]) {
    let mut first_given = |names: &[&str], most: f64| {
        let values = names.iter().map(|name| {
            let value = it.attribute(name, loose_number).unwrap_or(0.0);
            it.warnings.correct(name, value, [0.0, most], 0.0)
        });
        // All are read, so that none is reported as left out.
        values.fold(0.0, |first, value| if first > 0.0 { first } else { value })
    };
    let count = first_given(&counts, MOST_BURST).ceil() as u32;
    let delay_secs = first_given(&["EmitDelay", "StartDelay"], 60.0);
    let running_secs = first_given(&["EmitDuration", "StopAfter"], limits::LIFETIME_SECS);

    let is_enabled = it.flag("Enabled", true);
    if running_secs > 0.0 {
        (emitter.start, emitter.stop) = (delay_secs, Some(tidy(delay_secs + running_secs)));
    } else if !is_enabled {
        emitter.rate = 0.0;
    }
    if let Some(bursts) = it.attribute(vocabulary::BURSTS, |it| listed_bursts(&read::text(it)?)) {
        emitter.bursts = bursts;
    } else if count > 0 {
        emitter.bursts.push(Burst::new(delay_secs, count));
    } else if emitter.rate == 0.0 {
        let is_still = emitter.speed == Range::fixed(0.0) && emitter.shape.is_none();
        let count = if is_still { STILL_BURST } else { USUAL_BURST };
        it.warnings
            .warn("", format_args!("emits only when a script says so; it gets a burst of {count}"));
        emitter.bursts.push(Burst::new(delay_secs, count));
    }
}

/// Reads a number, even if it was entered as text.
fn loose_number(value: &Variant) -> Option<f64> {
    read::number(value).or_else(|| read::text(value)?.trim().parse().ok())
}

fn listed_bursts(text: &str) -> Option<Vec<Burst>> {
    let burst = |word: &str| {
        let (secs, count) = word.split_once(':')?;
        let secs = secs.parse().ok().filter(|secs: &f64| secs.abs() <= limits::MAGNITUDE)?;
        Some(Burst::new(secs, count.parse().ok()?))
    };
    text.split_whitespace()
        .map(burst)
        .collect::<Option<Vec<_>>>()
        .filter(|it| it.len() <= limits::BURSTS)
}

fn picture(it: &mut Properties, emitter: &mut Emitter, around: &ImportContext) {
    let uri = format!("{:.200}", texture_uri(&it.texture().unwrap_or(DEFAULT_TEXTURE.to_owned())));
    let builtin = it.text_attribute(vocabulary::SPRITE).and_then(|it| Sprite::parse(&it).ok());
    let exported = it.text_attribute(vocabulary::IMAGE);
    // A model exported by Spritz has the default texture only until its PNG has been uploaded.
    let is_placeholder = uri == DEFAULT_TEXTURE && (builtin.is_some() || exported.is_some());
    if !is_placeholder {
        emitter.roblox_texture.clone_from(&uri);
    }
    let beside = exported.and_then(|name| around.finder.file_beside(&name).map(str::to_owned));
    let assigned = around.textures.image(&uri).map(|path| path.to_string_lossy().into_owned());
    let known =
        builtin.filter(|it| it.builtin_name().is_some()).or(beside.or(assigned).map(Sprite::Image));
    let most_px = limits::SIDE_PX.into();
    let sheet_px =
        it.number_attribute("SprayFlipbookResolution", TEXTURE_SIDE_PX.into(), [1.0, most_px]);
    // A placeholder sprite does not have the real sheet's size, so that size is stored separately.
    if known.is_none() && emitter.flipbook.is_some() {
        emitter.roblox_sheet_size = sheet_px as u32;
    }
    emitter.sprite = known.unwrap_or_else(|| {
        let file = uri.rsplit('/').next().filter(|_| uri.starts_with("rbxasset://"));
        let names = file.into_iter().chain(it.node.lineage().take(3).map(|it| it.name()));
        let sprite = Sprite::Builtin(stand_in(emitter, names));
        let cause = if uri.is_empty() {
            "is empty".to_owned()
        } else {
            format!("{uri:?} is not in the file")
        };
        it.warnings.warn("Texture", format_args!("{cause}, so {sprite} stands in for it"));
        sprite
    });
}

/// Builds an effect from emitters that are in draw order. One without a seed gets its index as
/// seed.
pub fn assemble(emitters: Vec<(Emitter, Option<u32>)>, seed: u32) -> Effect {
    let mut names = Names::default();
    let emitter = |(index, (emitter, given)): (u32, (Emitter, Option<u32>))| Emitter {
        name: names.claim(emitter.name.clone(), " "),
        seed: given.map_or(index, |given| given.wrapping_sub(seed)),
        ..emitter
    };
    Effect { seed, emitters: (0..).zip(emitters).map(emitter).collect(), ..Effect::default() }
}
