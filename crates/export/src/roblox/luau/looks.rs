//! The part of an emitter's table that says how its particles are drawn.

use serde_json::{Value, json};
use spritz_core::effect::sheet_layout::SheetLayout;
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::{Effect, Emitter, Mirror, PictureMeasures, Strip, Track};

use super::curves::{UNBOUNDED, curve, curve_unless, gradient, range};
use super::pieces::layout;
use super::text::FOREVER;

pub fn looks(effect: &Effect, emitter: &Emitter, measures: &PictureMeasures) -> Value {
    let sheet = &SheetLayout::new(emitter, measures);
    let mut looks = json!({
        "size": curve(&emitter.size, [0.0, FOREVER], 1.0),
        // A piece has its own.
        "aspect": if emitter.is_laid_out() { 1.0 } else { sheet.proportions[0].aspect },
        "glowWidth": sheet.proportions[0].glow_gains[0],
        "glowHeight": sheet.height_gain(),
        "rotation": range(emitter.rotation),
        "spin": range(emitter.spin),
        "align": if emitter.faces_velocity() { Some("velocity") } else { emitter.faces_launch().then_some("launch") },
        // Spray rolls transparency, which is the opposite of opacity.
        "opacity": curve(&emitter.opacity, [0.0, 1.0], -1.0),
        "color": gradient(&emitter.color),
        "order": (!emitter.order.is_empty()).then_some(&emitter.order),
        "brightness": emitter.brightness,
        "strip": strip(emitter, sheet),
        "isNewestBehind": emitter.is_drawn_newest_first().then_some(true),
        "pivot": (emitter.pivot != [0.5; 2]).then_some(emitter.pivot),
    });
    looks["layout"] = json!(layout(effect, emitter, sheet));
    let mut has_optional = emitter.inherits_color()
        || emitter.is_laid_out()
        || emitter.takes_pixel_color()
        || [Track::BirthSize, Track::BirthColor].iter().any(|&it| effect.has_track(emitter, it));
    for (name, value) in optional_looks(emitter, sheet).as_object().into_iter().flatten() {
        has_optional |= !value.is_null();
        looks[name] = value.clone();
    }
    looks["hasOptionalLooks"] = json!(has_optional.then_some(true));
    looks
}

/// The runtime skips all of these at once for an emitter that has none of them.
fn optional_looks(emitter: &Emitter, sheet: &SheetLayout) -> Value {
    let mirrors = |axis| [axis, Mirror::Both].contains(&emitter.mirror).then_some(true);
    let palette: Vec<f64> = emitter.palette.iter().flat_map(|it| it.to_unit()).collect();
    json!({
        "squash": curve_unless(&emitter.squash, 0.0),
        "rotationOverLife": curve_unless(&emitter.rotation_over_life, 0.0),
        "flutter": emitter.flutter.as_ref().map(|it| json!({ "speed": range(it.speed), "shade": it.shade, "startsFlat": emitter.starts_flat() })),
        "otherColor": emitter.other_color.as_ref().map(gradient),
        "palette": (!palette.is_empty()).then_some(palette),
        "mirrorsX": mirrors(Mirror::X),
        "mirrorsY": mirrors(Mirror::Y),
        "flipbook": sheet.playing_flipbook().map(|it| json!({
            "cells": it.cell_count(),
            "mode": it.mode.name(),
            "fps": range(it.fps),
            "startsAtRandom": it.random_start,
            "fades": it.fades(),
        })),
        "aspectOverLife": emitter.aspect_curve().map(|it| curve(it, UNBOUNDED, 1.0)),
        "recipes": recipes(emitter, sheet),
    })
}

fn strip(emitter: &Emitter, sheet: &SheetLayout) -> Option<Value> {
    let strip = emitter.strip()?;
    let (kind, [width, taper, fade, length]) = match strip {
        Strip::Trail(it) => ("trail", [it.width, it.taper, it.fade, it.length]),
        Strip::Ribbon(it) => ("ribbon", [it.width, it.taper, it.fade, 0.0]),
        Strip::Beam(it) => ("beam", [it.width, it.taper, 0.0, 0.0]),
    };
    Some(json!({
        "kind": kind,
        "pieces": emitter.quads_per_particle() - u32::from(emitter.draws_own_quad()),
        "width": width * sheet.height_gain(),
        "taper": taper,
        "fade": fade,
        "isAlong": strip.is_along(),
        "length": length,
        "beam": emitter.beam.as_ref().map(|it| json!({
            "x": it.to[0],
            "y": it.to[1],
            "segments": it.segments,
            "jitter": it.jitter,
            "frequency": it.frequency,
            "branches": it.branches,
        })),
    }))
}

fn recipes(emitter: &Emitter, sheet: &SheetLayout) -> Option<Value> {
    let [per_scroll, per_dissolve, per_picture] = sheet.strides();
    let pictures = sheet.proportions.iter().map(|it| json!([it.aspect, it.glow_gains[0]]));
    (sheet.cell_count() > sheet.counts()[0] && !emitter.sprite.is_content()).then(|| {
        json!({
            "scroll": sheet.scroll.map(|it| {
                json!({ "stepsPerSecond": it.steps_per_sec, "steps": it.steps, "stride": per_scroll })
            }),
            "dissolve": emitter.dissolve.as_ref().map(|it| {
                let amount = curve(&it.amount, UNBOUNDED, 1.0);
                json!({ "amount": amount, "lastStep": it.steps - 1, "stride": per_dissolve })
            }),
            "pictureStride": per_picture,
            "pictures": (pictures.len() > 1).then(|| pictures.collect::<Value>()),
        })
    })
}
