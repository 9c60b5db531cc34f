//! Reads the tables whose keys are tracks or the user's own names.

use std::collections::BTreeMap;

use toml_edit::{Item, TableLike, Value};

use super::values::*;
use crate::Problems;
use crate::effect::values::choice::Choice;
use crate::effect::{
    Binding, Content, ContentParameter, Easing, Keyframe, Keyframes, Parameter, Track, TrackValue,
    Variant,
};
use crate::problem::{KeyPath, suggest};
use crate::validate::bounds::list_too_long;

const KEYFRAME_FORMS: &str = "[[0, 1], [1.5, 3]]";

/// `animate`
pub fn keyframes(
    table: &dyn TableLike,
    path: &KeyPath,
    problems: &mut Problems,
) -> BTreeMap<Track, Keyframes> {
    entries(table, path, problems, |name, item, _| {
        let (track, (value, [smooth])) = (track(name)?, long_form(item, ["smooth"])?);
        let keys = match track_value(value) {
            // Where a track takes numbers, a bare pair could as well be one key without its outer brackets.
            Ok(only) if track == Track::Offset || !matches!(only, TrackValue::Pair(_)) => {
                vec![Keyframe::new(0.0, only)]
            }
            _ => each(value, keyframe, "key", KEYFRAME_FORMS)?,
        };
        Ok((track, Keyframes { keys, smooth }))
    })
}

/// `bind`
pub fn bindings(
    table: &dyn TableLike,
    path: &KeyPath,
    problems: &mut Problems,
) -> BTreeMap<Track, Binding> {
    entries(table, path, problems, |name, item, _| Ok((track(name)?, binding(item)?)))
}

fn binding(item: &Item) -> Result<Binding, String> {
    const KEYS: [&str; 3] = ["parameter", "keys", "smooth"];
    let name = |item| {
        let value = value_of(item)?;
        value
            .as_str()
            .map(str::to_owned)
            .ok_or_else(|| expected("a parameter's name in quotes", value))
    };
    let Some(table) = item.as_table_like() else { return name(item).map(Binding::from) };
    only_keys(table, &KEYS)?;
    let parameter = name(table.get("parameter").ok_or("needs the key `parameter`")?)?;
    let smooth = table.get("smooth").map_or(Ok(false), |it| boolean(value_of(it)?))?;
    let keys = table.get("keys").map(|it| each(value_of(it)?, keyframe, "key", KEYFRAME_FORMS));
    Ok(Binding { parameter, keys: keys.transpose()?.map(|keys| Keyframes { keys, smooth }) })
}

fn only_keys(table: &dyn TableLike, known: &[&str]) -> Result<(), String> {
    match table.iter().find(|(key, _)| !known.contains(key)) {
        Some((key, _)) => Err(format!("unknown key `{key}`; {}", suggest(key, known))),
        None => Ok(()),
    }
}

/// `[parameters]`
pub fn parameters(
    table: &dyn TableLike,
    path: &KeyPath,
    problems: &mut Problems,
) -> Result<(Vec<Parameter>, Vec<ContentParameter>), String> {
    list_too_long(path, table.len()).map_or(Ok(()), Err)?;
    let (mut parameters, mut contents) = (Vec::new(), Vec::new());
    entries::<_, ()>(table, path, problems, |name, item, _| {
        let table =
            item.as_table_like().ok_or("expected a table, as { default = 1, min = 0, max = 3 }")?;
        match table.get("kind") {
            Some(kind) => contents.push(ContentParameter::new(name, content(kind, table)?)),
            None => parameters.push(parameter(name, table)?),
        }
        Ok(())
    });
    Ok((parameters, contents))
}

fn parameter(name: &str, table: &dyn TableLike) -> Result<Parameter, String> {
    only_keys(table, &["default", "min", "max", "glide", "kind"])?;
    let default = value_of(table.get("default").ok_or("needs the key `default`")?)?;
    let default = track_value(default).map_err(|message| match default.as_str() {
        Some(text) if !text.trim_start().starts_with('#') => {
            format!(
                "{message}; for a text or a picture, add `kind = \"text\"` or `kind = \"picture\"`"
            )
        }
        _ => message,
    })?;
    let bound = |key| table.get(key).map(|item| number(value_of(item)?)).transpose();
    let (min, max, glide) = (bound("min")?, bound("max")?, bound("glide")?.unwrap_or(0.0));
    Ok(Parameter { name: name.to_owned(), default, min, max, glide })
}

/// The default of a parameter that has a `kind`.
fn content(kind: &Item, table: &dyn TableLike) -> Result<Content, String> {
    let (kind, default) = (value_of(kind)?, table.get("default").map(value_of).transpose()?);
    let content = match text(kind)?.trim().to_lowercase().as_str() {
        "text" => Content::Text(default.map_or(Ok(""), text)?.to_owned()),
        "picture" => Content::Picture(sprite(default.ok_or("needs the key `default`")?)?),
        _ => {
            let kinds =
                "the `kind` \"text\" or \"picture\", or none for a number, a colour or a pair";
            return Err(expected(kinds, kind));
        }
    };
    only_keys(table, &["kind", "default"]).map(|()| content)
}

/// `[variant.NAME]`
pub fn variants(
    item: &Item,
    contents: &[ContentParameter],
    path: &KeyPath,
    problems: &mut Problems,
) -> Result<Vec<Variant>, String> {
    let table = table_like(item)?;
    list_too_long(path, table.len()).map_or(Ok(()), Err)?;
    Ok(entries(table, path, problems, |name, item, problems| {
        let table = item.as_table_like().ok_or("expected a variant's table, as [variant.rare]")?;
        let mut variant = Variant::new(name);
        entries::<_, ()>(table, &path.key(name), problems, |name, item, _| {
            let (name, value) = (name.to_owned(), value_of(item)?);
            match contents.iter().find(|it| it.name == name) {
                Some(it) => _ = variant.contents.insert(name, it.default.parse(text(value)?)?),
                None => _ = variant.values.insert(name, track_value(value)?),
            }
            Ok(())
        });
        Ok(variant)
    }))
}

/// Reads each entry of a table. One that fails is reported at its own key, and left out.
fn entries<T, C: FromIterator<T>>(
    table: &dyn TableLike,
    path: &KeyPath,
    problems: &mut Problems,
    mut read: impl FnMut(&str, &Item, &mut Problems) -> Result<T, String>,
) -> C {
    let entry = |(key, item)| {
        read(key, item, problems).map_err(|message| problems.error(path.key(key), message)).ok()
    };
    table.iter().filter_map(entry).collect()
}

fn track(name: &str) -> Result<Track, String> {
    Track::named(name).ok_or_else(|| format!("is no track; {}", suggest(name, Track::Rate.names())))
}

fn track_value(value: &Value) -> Result<TrackValue, String> {
    const KINDS: &str = "a number, a colour such as \"#ff8000\", or a pair such as [200, 60]";
    match value {
        Value::String(_) => color(value).map(TrackValue::Color),
        Value::Array(_) => pair(value, number, KINDS).map(TrackValue::Pair),
        _ => number(value).map(TrackValue::Number).map_err(|_| expected(KINDS, value)),
    }
}

fn keyframe(key: &Value) -> Result<Keyframe, String> {
    match items(key)[..] {
        [time, value] => Ok(Keyframe::new(number(time)?, track_value(value)?)),
        [time, value, ease] => {
            Ok(Keyframe::new(number(time)?, track_value(value)?).eased(easing(ease)?))
        }
        _ => Err(expected(
            &format!("[seconds, value] or [seconds, value, ease], as in {KEYFRAME_FORMS}"),
            key,
        )),
    }
}

fn easing(value: &Value) -> Result<Easing, String> {
    const FORMS: &str = "an ease such as \"back-out\", or a Bézier as [x1, y1, x2, y2]";
    if let [x1, y1, x2, y2] = items(value)[..] {
        return Ok(Easing::Bezier([number(x1)?, number(y1)?, number(x2)?, number(y2)?]));
    }
    let name = value.as_str().ok_or_else(|| expected(FORMS, value))?.trim().to_lowercase();
    Easing::named().find(|it| it.name().as_ref() == Some(&name)).ok_or_else(|| {
        let names: Vec<_> = Easing::named().filter_map(Easing::name).collect();
        let names: Vec<_> = names.iter().map(String::as_str).collect();
        format!("{name:.40?} is no ease; {}", suggest(&name, &names))
    })
}
