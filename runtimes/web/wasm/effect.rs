//! Compiled effects.

use spritz::CompiledEffect;
use spritz::effect::{Content, ContentParameter, Kind, Parameter, TrackValue};
use spritz_core::Prepared;

use crate::exchange::{Bytes, Span, reply};
use crate::json::{self, Each, Json, Object};

/// Returns nothing for a text that needs the reader. It paints the atlas and measures the shapes,
/// unless it is given those.
#[unsafe(no_mangle)]
extern "C" fn effect_new(
    bundle: Box<Bytes>,
    pixels: Option<Box<Bytes>>,
    shapes: Option<Box<Bytes>>,
) -> Option<Box<CompiledEffect>> {
    let typeface = |font: &str| {
        cfg_select! {
            target_family = "wasm" => { Ok(crate::typeface::of_page(font)) }
            // Cargo builds this library along with `bundle-presets`, where there is no page.
            _ => { unimplemented!("there is no page to set {font}") }
        }
    };
    let prepared = pixels
        .zip(shapes)
        .map(|(pixels, shapes)| Prepared { pixels: pixels.values, shapes: shapes.values });
    CompiledEffect::from_bundle_with(bundle.text(), &typeface, prepared).map(Box::new)
}

/// The pixels of its atlas, for a worker to send back.
#[unsafe(no_mangle)]
extern "C" fn effect_pixels(effect: &CompiledEffect) -> Box<Span> {
    Span::of(effect.atlas().pixels()).into()
}

/// Its shapes, likewise.
#[unsafe(no_mangle)]
extern "C" fn effect_shapes(effect: &CompiledEffect) -> Box<Bytes> {
    Box::new(effect.packed_shapes().into())
}

/// Returns whether there was one left to paint.
#[unsafe(no_mangle)]
extern "C" fn effect_paint_label(effect: &CompiledEffect) -> bool {
    effect.paint_label_ahead()
}

/// Replies with the facts that the class `Effect` shows.
#[unsafe(no_mangle)]
extern "C" fn effect_describe(compiled: &CompiledEffect) {
    let effect = compiled.effect();
    let parameter = |it: &Parameter, out: &mut String| {
        let kind = match it.default {
            TrackValue::Color(_) => "color",
            TrackValue::Pair(_) => "pair",
            _ => "number",
        };
        Object(&[
            ("name", &it.name),
            ("kind", &kind),
            ("default", &it.default),
            ("min", &it.min),
            ("max", &it.max),
        ])
        .write(out);
    };
    let content = |it: &ContentParameter, out: &mut String| {
        let text = if let Content::Text(text) = &it.default { Some(text.as_str()) } else { None };
        Object(&[("name", &it.name), ("kind", &it.default.kind()), ("default", &text)]).write(out);
    };
    let names = |kind| {
        Vec::from_iter(effect.emitters.iter().filter(|it| it.kind == kind).map(|it| &it.name))
    };
    reply(json::to_string(&Object(&[
        ("name", &effect.name),
        ("description", &effect.description),
        ("seed", &effect.seed),
        ("duration", &effect.duration),
        ("loop", &effect.looping),
        ("hold", &effect.hold),
        ("hasTarget", &effect.emitters.iter().any(|it| it.enabled && it.target.is_some())),
        ("hasLabels", &effect.emitters.iter().any(|it| it.sprite.label().is_some())),
        ("stage", &effect.stage),
        ("background", &effect.background),
        ("emitters", &Each(&effect.emitters, &|it, out| it.name.write(out))),
        ("sprites", &Each(&names(Kind::Sprite), &|it, out| it.write(out))),
        ("widgets", &Each(&names(Kind::Widget), &|it, out| it.write(out))),
        ("cues", &Each(&effect.cue_names(), &|it, out| it.write(out))),
        ("parameters", &Each(&effect.parameters, &parameter)),
        ("contents", &Each(&effect.content_parameters, &content)),
        ("variants", &Each(&effect.variants, &|it, out| it.name.write(out))),
    ])));
}

#[unsafe(no_mangle)]
extern "C" fn effect_clone(effect: &CompiledEffect) -> Box<CompiledEffect> {
    effect.clone().into()
}

#[unsafe(no_mangle)]
extern "C" fn effect_free(_: Box<CompiledEffect>) {}
