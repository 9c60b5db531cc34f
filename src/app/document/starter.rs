//! Starting values for new effects, emitters and parameters. The format's defaults would show
//! nothing, so these are chosen to be visible.

use spritz_core::effect::values::parameter::HOST;
use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::{
    Builtin, Color, Content, ContentParameter, Curve, CurveKey, Emitter, Gradient, Keyframe,
    Keyframes, Kind, Parameter, Range, Shape, ShapeKind, Sprite, Track, TrackValue,
};
use spritz_core::{Effect, Preset};
use spritz_files::file_stem;

use crate::app::editing::excerpt;
use crate::app::editing::renaming::unused_name;

pub const UNTITLED: &str = "Untitled";
/// The sizes that the stand-ins for a widget start with.
pub const BUTTON_PX: [f64; 2] = [200.0, 60.0];
pub const CARD_PX: [f64; 2] = [180.0, 250.0];

/// The size that a sprite starts with.
const SPRITE_PX: f64 = 120.0;

pub fn preset() -> Preset {
    let mut effect = Effect { name: UNTITLED.to_owned(), looping: true, ..Effect::default() };
    effect.emitters.push(emitter(&effect));
    Preset::parse(&effect.to_toml(), UNTITLED).expect("the tests open a new effect")
}

/// An effect with no emitters, to show while a file is read.
pub fn empty(name: &str) -> Preset {
    Preset::parse("", name).expect("an empty text is a valid preset")
}

/// A small fountain, to add to `effect`.
pub fn emitter(effect: &Effect) -> Emitter {
    Emitter {
        rate: 30.0,
        lifetime: Range::new(0.8, 1.2),
        spread: 25.0,
        speed: Range::new(120.0, 200.0),
        size: Curve::constant(32.0),
        opacity: Curve::new([CurveKey::new(0.0, 1.0, 0.0), CurveKey::new(1.0, 0.0, 0.0)]),
        ..excerpt::unique_emitter(effect, "emitter", effect.emitters.len() + 1)
    }
}

/// A picture that stays, to add to `effect`.
pub fn sprite(effect: &Effect) -> Emitter {
    let (sprite, size) = (Sprite::Builtin(Builtin::Star), Curve::constant(SPRITE_PX));
    Emitter { kind: Kind::Sprite, sprite, size, ..named(effect, "sprite") }
}

/// The widget that `effect` plays on or, if it has that already, another one.
pub fn widget(effect: &mut Effect) -> Emitter {
    let is_host = effect.emitters.iter().all(|it| it.name != HOST);
    let mut widget = Emitter {
        kind: Kind::Widget,
        shape: Some(Shape { kind: ShapeKind::Box, size: BUTTON_PX, ..Shape::default() }),
        // The borders are the disc's four quarters, so the box gets round corners.
        sprite: Sprite::Builtin(Builtin::Disc),
        slice: Some([63.0; 4]),
        color: Gradient::constant(Color([0x4c, 0x5b, 0x8f])),
        ..named(effect, if is_host { HOST } else { "widget" })
    };
    if is_host {
        declare_host(&mut effect.parameters, BUTTON_PX);
        widget.bind.insert(Track::ShapeSize, HOST.into());
        widget.shape.iter_mut().for_each(|it| it.size = [1.0; 2]);
    }
    widget
}

/// Another preset, to add to `effect`. `file` is its path, or a built-in one's name.
pub fn nested(effect: &Effect, file: String) -> Emitter {
    Emitter { kind: Kind::Effect, file: file.clone(), ..named(effect, &file_stem(file.as_ref())) }
}

/// An emitter at its defaults, with this name or, if that is taken, a number after it.
pub fn named(effect: &Effect, name: &str) -> Emitter {
    match effect.emitters.iter().all(|it| it.name != name) {
        true => Emitter::new(name),
        false => excerpt::unique_emitter(effect, name, 2),
    }
}

/// Keys from one end of a parameter's slider to the other, between which a track visibly changes.
pub fn binding_keys(track: Track, parameter: &Parameter) -> Keyframes {
    let ends: [TrackValue; 2] = match track {
        Track::Offset => [[-100.0, 0.0].into(), [100.0, 0.0].into()],
        Track::Color | Track::BirthColor => [Color([255, 77, 109]).into(), Color::WHITE.into()],
        Track::Shake | Track::Wobble => [0.0.into(), 12.0.into()],
        _ if track.is_added() => [0.0.into(), 180.0.into()],
        _ => [0.0.into(), 1.0.into()],
    };
    // A pair is usually a widget's size, and the effect has been drawn for its default.
    let values = match parameter.default {
        TrackValue::Pair([width, height]) if width.min(height) > 0.0 => [0.0, width.min(height)],
        _ => parameter.slider(),
    };
    Keyframes::new([0, 1].map(|end| Keyframe::new(values[end], ends[end])))
}

/// Declares the parameter for a widget's size unless it is there, and returns its value.
pub fn declare_host(parameters: &mut Vec<Parameter>, size_px: [f64; 2]) -> TrackValue {
    let index = parameters.iter().position(|it| it.name == HOST).unwrap_or(parameters.len());
    if index == parameters.len() {
        parameters.push(Parameter::new(HOST, size_px));
    }
    parameters[index].default
}

/// A parameter with a name that none of `others` or of `contents` has. A number gets a range for its slider.
pub fn parameter(
    stem: &str,
    default: TrackValue,
    others: &[Parameter],
    contents: &[ContentParameter],
) -> Parameter {
    let taken = others.iter().map(|it| &it.name).chain(contents.iter().map(|it| &it.name));
    let mut parameter = Parameter::new(unused_name(stem, taken), default);
    if default == TrackValue::Number(1.0) {
        (parameter.min, parameter.max) = (Some(0.0), Some(3.0));
    } else if default == TrackValue::Number(0.0) {
        (parameter.min, parameter.max) = (Some(-180.0), Some(180.0));
    }
    parameter
}

/// What a new label says: the effect's first text or, if it has none, one that is yet to be declared.
pub fn label(effect: &Effect) -> String {
    let text = effect.content_parameters.iter().find(|it| it.default.picture().is_none());
    format!("{{{}}}", text.map_or(FIRST_TEXT, |it| &it.name))
}

const FIRST_TEXT: &str = "text";

/// Adds a text or a picture, under a name that no parameter has.
pub fn add_content(effect: &mut Effect, stem: &str, is_picture: bool) {
    let default = match is_picture {
        true => Content::Picture(Sprite::Builtin(Builtin::Star)),
        false => Content::Text("Well done!".to_owned()),
    };
    let taken = Vec::from_iter(effect.parameter_names().map(str::to_owned));
    effect.content_parameters.push(ContentParameter::new(unused_name(stem, taken.iter()), default));
}

/// Declares the picture or the first text that the emitter at `index` has just been made to show.
pub fn declare_shown_parameter(effect: &mut Effect, index: usize) {
    let (name, is_picture) = match &effect.emitters[index].sprite {
        Sprite::Parameter(name) => (name.clone(), true),
        Sprite::Label(text) if *text == label(&Effect::default()) => (FIRST_TEXT.to_owned(), false),
        _ => return,
    };
    if effect.parameter_names().all(|it| it != name) {
        add_content(effect, &name, is_picture);
    }
}

/// A hold over the middle of an effect.
pub fn hold(duration_secs: f64) -> [f64; 2] {
    [0.25, 0.6].map(|share| rounded(duration_secs * share, 2))
}
