//! From an [`Effect`] to a TOML tree, in the shortest forms that read back the same.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, Value};

use super::editor_state::EDITOR_KEY;
use crate::effect::schema::{Property, Record, Role, Slot};
use crate::effect::values::choice::Choice;
use crate::effect::values::parameter::HOST;
use crate::effect::{
    Aspect, Binding, Color, Content, Curve, CurveKey, Easing, Effect, Gradient, GradientKey,
    Keyframe, Keyframes, Parameter, Path, PathKey, Sprite, TrackValue,
};
use crate::limits;

/// A whole preset.
pub fn document(effect: &Effect) -> DocumentMut {
    let mut effect = effect.clone();
    let emitters = std::mem::take(&mut effect.emitters);

    let mut document = DocumentMut::new();
    document["version"] = i64::from(limits::FORMAT_VERSION).into();
    document.extend(entries(&mut effect, &["name"]).into_iter().map(|it| (it.0, item(it.0, it.1))));
    let tables = emitters.into_iter().map(|mut it| Table::from_iter(list_item(&mut it)));
    document["emitter"] = Item::ArrayOfTables(tables.collect());
    document
}

/// A key's value as it is first written: under a header of its own if it is one of the tables that
/// grow long, and otherwise on the key's line.
pub fn item(key: &str, value: Value) -> Item {
    match (key, value) {
        ("parameters" | EDITOR_KEY, Value::InlineTable(table)) => table.into_table().into(),
        ("variant" | "group", Value::InlineTable(tables)) => {
            let tables = tables.into_iter().map(|(name, it)| (name, with_header(it.into())));
            let mut table = Table::from_iter(tables);
            table.set_implicit(true);
            table.into()
        }
        ("cue", Value::Array(cues)) if !cues.is_empty() => {
            let tables = cues.into_iter().filter_map(|it| Item::from(it).into_table().ok());
            Item::ArrayOfTables(tables.collect())
        }
        (_, value) => value.into(),
    }
}

/// Turns an inline table into one under a header.
pub fn with_header(item: Item) -> Item {
    item.into_table().map_or_else(|item| item, Item::Table)
}

/// The table for an emitter or a burst. An emitter's seed is always written, so that renaming it
/// does not change its particles.
pub fn list_item(record: &mut dyn Record) -> InlineTable {
    InlineTable::from_iter(entries(record, &["name", "seed", "time"]))
}

/// The keys of `record` that are required, in `always`, or away from their defaults.
fn entries(record: &mut dyn Record, always: &[&str]) -> Vec<(&'static str, Value)> {
    let changed = record.changed();
    let fields = record.fields().into_iter().zip(changed);
    fields
        .filter(|((it, _), is_changed)| *is_changed || it.required || always.contains(&it.key))
        .filter_map(|((property, slot), _)| Some((property.key, value_of(property, slot)?)))
        .collect()
}

/// A property's value in TOML, or `None` if that value is written by leaving the key out.
pub fn value_of(property: &Property, slot: Slot) -> Option<Value> {
    let value = value(slot)?;
    let is_empty = value.as_inline_table().is_some_and(InlineTable::is_empty);
    Some(if property.role == Role::Clip && is_empty { HOST.into() } else { value })
}

/// A slot's value in TOML, or `None` if that value is written by leaving the key out.
pub fn value(slot: Slot) -> Option<Value> {
    Some(match slot {
        Slot::Flag(flag) => (*flag).into(),
        Slot::MaybeFlag(flag) => (*flag)?.into(),
        Slot::Whole(whole) => i64::from(*whole).into(),
        Slot::WholePair(pair) => array(pair.map(i64::from)),
        Slot::Number(value) | Slot::NumberOrRange(value, None) | Slot::Aspect(value, None) => {
            number(*value)
        }
        Slot::MaybeNumber(value) => number((*value)?),
        Slot::Pair(pair) => array(pair.map(number)),
        Slot::MaybePair(pair) => array((*pair)?.map(number)),
        Slot::MaybeBorders(borders) => array((*borders)?.map(number)),
        Slot::Range(range) if range.is_fixed() => number(range.min),
        Slot::Range(range) | Slot::NumberOrRange(_, Some(range)) => {
            array([range.min, range.max].map(number))
        }
        Slot::Aspect(_, Some(Aspect::Sprite)) => Aspect::SPRITE.into(),
        Slot::Curve(value) | Slot::Aspect(_, Some(Aspect::Curve(value))) => {
            long_form(curve(value), [("smooth", value.smooth), ("independent", value.independent)])
        }
        Slot::Color(color) => color.to_string().into(),
        Slot::MaybeColor(color) => (*color)?.to_string().into(),
        Slot::Gradient(value) | Slot::MaybeGradient(Some(value)) => long_form(
            gradient(value),
            [("smooth", value.smooth), ("independent", value.independent)],
        ),
        Slot::MaybeGradient(None) => return None,
        Slot::Colors(colors) if colors.is_empty() => return None,
        Slot::Colors(colors) => array(colors.iter().map(ToString::to_string)),
        Slot::Wholes(wholes) if wholes.is_empty() => return None,
        Slot::Wholes(wholes) => array(wholes.iter().copied().map(i64::from)),
        Slot::Path(path) if *path == Path::default() => return None,
        Slot::Path(path) => {
            let key = |key: &PathKey| array([key.time, key.offset[0], key.offset[1]].map(number));
            let options = [("smooth", path.smooth), ("closed", path.closed)];
            long_form(array(path.keys.iter().map(key)), options)
        }
        Slot::Text(text) => text.as_str().into(),
        Slot::Sprite(Sprite::List(sprites)) => array(sprites.iter().map(Sprite::spelled_out)),
        Slot::Sprite(sprite) => sprite.spelled_out().into(),
        Slot::Keyframes(tracks) => named(tracks.iter().map(|it| (it.0.name(), keyframes(it.1))))?,
        Slot::Bindings(tracks) => named(tracks.iter().map(|it| (it.0.name(), binding(it.1))))?,
        Slot::Groups(all) => named(
            all.iter_mut()
                .map(|(name, it)| (&**name, InlineTable::from_iter(entries(it, &[])).into())),
        )?,
        Slot::Parameters(all, contents) => {
            let contents = contents.iter().map(|it| (&*it.name, content_parameter(&it.default)));
            named(all.iter().map(|it| (&*it.name, parameter(it))).chain(contents))?
        }
        Slot::Variants(all) => named(all.iter().map(|variant| {
            let values = variant.values.iter().map(|(name, &value)| (name, track_value(value)));
            let contents =
                variant.contents.iter().map(|(name, it)| (name, it.spelled_out().into()));
            (&*variant.name, InlineTable::from_iter(values.chain(contents)).into())
        }))?,
        Slot::Choice(choice) => choice.name().into(),
        Slot::Table(table) => InlineTable::from_iter(entries(table.record()?, &[])).into(),
        Slot::List(list) => array(list.records().into_iter().map(list_item)),
    })
}

/// `{ keys = ..., option = true }` if any option is on, or else just `keys`.
fn long_form<const N: usize>(keys: Value, options: [(&str, bool); N]) -> Value {
    let options: Vec<_> =
        options.into_iter().filter(|it| it.1).map(|it| (it.0, true.into())).collect();
    if options.is_empty() {
        return keys;
    }
    InlineTable::from_iter([("keys", keys)].into_iter().chain(options)).into()
}

/// A table of these entries, or `None` if there are none.
fn named<'a>(entries: impl Iterator<Item = (&'a str, Value)>) -> Option<Value> {
    Some(InlineTable::from_iter(entries)).filter(|table| !table.is_empty()).map(Value::from)
}

fn track_value(value: TrackValue) -> Value {
    match value {
        TrackValue::Number(value) => number(value),
        TrackValue::Color(color) => color.to_string().into(),
        TrackValue::Pair(pair) => array(pair.map(number)),
    }
}

fn keyframes(keyframes: &Keyframes) -> Value {
    let keys = match keyframes.keys[..] {
        [only @ Keyframe { value: TrackValue::Number(_) | TrackValue::Color(_), .. }]
            if only == Keyframe::new(0.0, only.value) =>
        {
            track_value(only.value)
        }
        ref keys => array(keys.iter().map(keyframe)),
    };
    long_form(keys, [("smooth", keyframes.smooth)])
}

fn binding(Binding { parameter, keys }: &Binding) -> Value {
    let Some(Keyframes { keys, smooth }) = keys else { return parameter.into() };
    let entries = [("parameter", parameter.into()), ("keys", array(keys.iter().map(keyframe)))];
    InlineTable::from_iter(entries.into_iter().chain(smooth.then(|| ("smooth", true.into()))))
        .into()
}

fn keyframe(key: &Keyframe) -> Value {
    let easing = match key.easing {
        Easing::Linear => None,
        Easing::Bezier(points) => Some(array(points.map(number))),
        named => named.name().map(Value::from),
    };
    array([number(key.time), track_value(key.value)].into_iter().chain(easing))
}

fn parameter(parameter: &Parameter) -> Value {
    let glide = Some(parameter.glide).filter(|&secs| secs != 0.0);
    let numbers = [("min", parameter.min), ("max", parameter.max), ("glide", glide)];
    let numbers = numbers.into_iter().filter_map(|(key, it)| Some((key, number(it?))));
    let default = ("default", track_value(parameter.default));
    InlineTable::from_iter([default].into_iter().chain(numbers)).into()
}

fn content_parameter(default: &Content) -> Value {
    InlineTable::from_iter([("kind", default.kind()), ("default", &default.spelled_out())]).into()
}

fn array<V: Into<Value>>(items: impl IntoIterator<Item = V>) -> Value {
    Array::from_iter(items).into()
}

fn number(value: f64) -> Value {
    let is_whole = value.fract() == 0.0 && value.abs() < 1e15;
    if is_whole { (value as i64).into() } else { value.into() }
}

fn curve(curve: &Curve) -> Value {
    if let [CurveKey { time: 0.0, value, envelope }] = curve.keys[..] {
        let (min, max) = (value - envelope, value + envelope);
        if envelope == 0.0 {
            return number(value);
        } else if envelope > 0.0 && ((min + max) / 2.0, (max - min) / 2.0) == (value, envelope) {
            return array([min, max].map(number));
        }
    }
    array(curve.keys.iter().map(|key| {
        let envelope = (key.envelope != 0.0).then_some(key.envelope);
        array([key.time, key.value].into_iter().chain(envelope).map(number))
    }))
}

fn gradient(gradient: &Gradient) -> Value {
    let key = |key: &GradientKey| {
        let colors =
            [key.color].into_iter().chain(Some(key.envelope).filter(|&it| it != Color::BLACK));
        array([number(key.time)].into_iter().chain(colors.map(|it| it.to_string().into())))
    };
    match gradient.keys[..] {
        [only] if only == GradientKey::new(0.0, only.color) => only.color.to_string().into(),
        ref keys => array(keys.iter().map(key)),
    }
}

impl Effect {
    /// The effect as a preset's text, without the keys that are at their defaults.
    pub fn to_toml(&self) -> String {
        document(self).to_string()
    }
}
