//! Parameters, variants, tracks and holds as the tables of the runtime's `Data.luau`.

use serde_json::{Map, Value, json};
use spritz_core::effect::hold::Hold;
use spritz_core::effect::label::one_line;
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::{
    Binding, Burst, Content, ContentParameter, Cue, Easing, Effect, Emitter, Keyframes, Parameter,
    Track, TrackOwner, Variant,
};

pub fn hold(Hold { from_secs, to_secs }: Hold) -> Value {
    json!({ "from": from_secs, "to": to_secs })
}

pub fn parameters(effect: &Effect) -> Value {
    let parameter = |it: &Parameter| {
        let [min, max] = effect.range_of(it);
        json!({
            "name": it.name,
            "kind": it.default.kind(),
            "default": it.default.channels(),
            "min": min,
            "max": max,
            "glide": it.glide,
            "isVaried": effect.is_varied(&it.name),
        })
    };
    let content = |(index, it): (usize, &ContentParameter)| {
        let shows_it = |emitter: &&Emitter| emitter.sprite.parameter() == Some(&it.name);
        json!({
            "name": it.name,
            "kind": it.default.kind(),
            "default": [content(effect, index, &it.default)],
            "min": 0,
            "max": 0,
            "glide": 0,
            "isVaried": effect.is_varied(&it.name),
            "isTiled": effect.emitters.iter().filter(shows_it).any(Emitter::has_pieces).then_some(true),
        })
    };
    let contents = effect.content_parameters.iter().enumerate().map(content);
    effect.parameters.iter().map(parameter).chain(contents).collect()
}

/// A text, or the number from 0 of one of the effect's own pictures for the parameter at `index`.
fn content(effect: &Effect, index: usize, content: &Content) -> Value {
    match content {
        Content::Text(text) => one_line(text).into(),
        Content::Picture(sprite) => {
            effect.pictures_of(index).iter().position(|it| it == sprite).into()
        }
    }
}

/// The index from 1 that the runtime knows a text or a picture by.
pub fn content_number(effect: &Effect, index: usize) -> usize {
    effect.parameters.len() + index + 1
}

pub fn variants(effect: &Effect) -> Value {
    let variant = |variant: &Variant| {
        let values = effect.parameters.iter().map(|it| json!(variant.value_of(it).channels()));
        let contents = effect.content_parameters.iter().enumerate();
        let contents =
            contents.map(|(index, it)| json!([content(effect, index, variant.content_of(it))]));
        json!({ "name": variant.name, "values": values.chain(contents).collect::<Value>() })
    };
    effect.variants.iter().map(variant).collect()
}

/// Those that are not of a transform. `None` if the emitter has none.
pub fn tracks(effect: &Effect, emitter: &Emitter) -> Option<Value> {
    let owners = effect.owners_of(emitter);
    let tracks = tracks_of(effect, emitter, &owners, |it| !it.is_transform());
    (!tracks.is_empty()).then_some(tracks.into())
}

/// `None` if there are no `owners`.
pub fn transforms(effect: &Effect, emitter: &Emitter, owners: &[TrackOwner]) -> Option<Value> {
    let transform = |&owner: &TrackOwner| {
        let ([x, y], tracks) =
            (owner.center, tracks_of(effect, emitter, &[owner], Track::is_transform));
        json!({ "x": x, "y": y, "anchor": anchor(owner.anchor), "seed": owner.seed, "tracks": tracks })
    };
    (!owners.is_empty()).then(|| owners.iter().map(transform).collect())
}

/// `None` for the centre.
pub fn anchor(shares: [f64; 2]) -> Option<[f64; 2]> {
    (shares != [0.0; 2]).then_some(shares)
}

fn tracks_of(
    effect: &Effect,
    emitter: &Emitter,
    owners: &[TrackOwner],
    is_wanted: fn(Track) -> bool,
) -> Map<String, Value> {
    let track = |&track: &Track| {
        let keyed = owners.iter().filter_map(|it| it.animate.get(&track));
        let bound = owners.iter().filter_map(|it| it.bind.get(&track));
        let binding = |it: &Binding| {
            let index = effect.parameter_index(&it.parameter).ok()?;
            Some(json!({ "parameter": index + 1, "keys": it.keys.as_ref().map(keyframes) }))
        };
        let [least, most] = effect.bounds_of(emitter, track);
        let value = json!({
            "keyframes": keyed.map(keyframes).collect::<Value>(),
            "bindings": bound.filter_map(binding).collect::<Value>(),
            "isAdded": track.is_added().then_some(true),
            "least": least,
            "most": most,
        });
        (track.name().to_owned(), value)
    };
    let is_used = |track: &&Track| is_wanted(**track) && owners.iter().any(|it| it.has(**track));
    Track::ALL.iter().filter(is_used).map(track).collect()
}

fn keyframes(keyframes: &Keyframes) -> Value {
    let played = keyframes.played().0;
    let has_eases = played.iter().any(|it| it.1 != Easing::Linear);
    json!({
        "knots": played.iter().flat_map(|&((secs, [a, b, c]), _)| [secs, a, b, c]).collect::<Value>(),
        "eases": has_eases.then(|| played.iter().map(|it| ease(it.1)).collect::<Value>()),
    })
}

fn ease(easing: Easing) -> Value {
    match easing {
        Easing::Linear => json!({ "way": "linear" }),
        Easing::Step => json!({ "way": "step" }),
        Easing::In(curve) => json!({ "way": "in", "curve": curve.name() }),
        Easing::Out(curve) => json!({ "way": "out", "curve": curve.name() }),
        Easing::InOut(curve) => json!({ "way": "in-out", "curve": curve.name() }),
        Easing::Bezier(points) => json!({ "way": "bezier", "points": points }),
    }
}

/// Those that have times come first, in the order of those.
pub fn cues(effect: &Effect) -> Value {
    let mut cues = Vec::from_iter(effect.cues.iter().map(|it| effect.played_cue(it)));
    cues.sort_by(|a, b| a.time.unwrap_or(f64::MAX).total_cmp(&b.time.unwrap_or(f64::MAX)));
    let cue = |it: Cue| {
        let parameter = effect.parameter_index(&it.parameter).ok().map(|index| index + 1);
        json!({ "name": it.name, "time": it.time, "parameter": parameter, "reaches": it.reaches, "sound": Some(it.sound.trim()).filter(|it| !it.is_empty()) })
    };
    cues.into_iter().map(cue).collect()
}

/// The bursts that the runtime fires when the game or a parameter fires their cue, if there are any.
pub fn cued_bursts(emitter: &Emitter) -> Option<Value> {
    let cued = emitter.bursts.iter().filter(|it| !it.cue.is_empty() && it.count > 0);
    let burst = |it: &Burst| json!({ "cue": it.cue, "count": it.count, "time": it.time, "times": it.times, "every": it.every });
    Some(Vec::from_iter(cued.map(burst))).filter(|it| !it.is_empty()).map(Value::from)
}
