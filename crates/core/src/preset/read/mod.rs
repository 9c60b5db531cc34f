//! From a TOML tree to an [`Effect`]. This checks keys and types; `validate` checks the values.
//!
//! A bad value is reported and leaves its default in place, so one pass finds every problem.

mod tracks;
mod values;

use std::collections::BTreeMap;

use toml_edit::{Item, TableLike};

use self::values::*;
use super::editor_state::{EDITOR_KEY, EditorState};
use crate::effect::emitter::{self, seed_of_name};
use crate::effect::schema::{List, Record, Role, Slot};
use crate::effect::values::parameter::HOST;
use crate::effect::{Effect, Group, Path};
use crate::problem::{KeyPath, suggest};
use crate::{Problems, limits};

const VERSION_KEY: &str = "version";
const VARIANT_KEY: &str = "variant";

/// Reads a whole preset. `default_name` names an effect that does not name itself.
pub fn effect(root: &dyn TableLike, default_name: &str, problems: &mut Problems) -> Effect {
    let mut effect = Effect { name: default_name.to_owned(), ..Effect::default() };
    if let Some(Err(message)) = root.get(VERSION_KEY).map(check_version) {
        // Stop here: errors about a newer format's unknown keys would bury this one.
        problems.error(KeyPath::default().key(VERSION_KEY), message);
        return effect;
    }
    record(&mut effect, root, &KeyPath::default(), problems);

    // What a variant's quoted value means depends on its parameter.
    if let Some(item) = root.get(VARIANT_KEY) {
        let path = KeyPath::default().key(VARIANT_KEY);
        match tracks::variants(item, &effect.content_parameters, &path, problems) {
            Ok(variants) => effect.variants = variants,
            Err(message) => problems.error(path, message),
        }
    }

    // An emitter's default name comes from its index, and its default seed from its name.
    let tables = root.get("emitter").and_then(tables).unwrap_or_default();
    for (index, (emitter, table)) in effect.emitters.iter_mut().zip(tables).enumerate() {
        if !table.get("name").is_some_and(Item::is_str) {
            emitter.name = emitter::default_name(index);
        }
        if !table.contains_key("seed") {
            emitter.seed = seed_of_name(&emitter.name);
        }
        // Tiles and letters give a burst its count.
        let bursts = table.get("bursts").and_then(self::tables).filter(|_| !emitter.has_pieces());
        for (nth, _) in bursts.iter().flatten().enumerate().filter(|it| !it.1.contains_key("count"))
        {
            problems
                .error(KeyPath::emitter(index).key("bursts").index(nth), "needs the key `count`");
        }
    }
    effect
}

/// Reads a preset's `[editor]` table, if it has one.
pub fn editor_state(root: &dyn TableLike, problems: &mut Problems) -> Option<EditorState> {
    let (mut state, path) = (None, KeyPath::default().key(EDITOR_KEY));
    if let Err(message) = fill(Slot::Table(&mut state), root.get(EDITOR_KEY)?, &path, problems) {
        problems.error(path, message);
    }
    state
}

/// Reads a record that stands alone, such as one emitter.
pub fn any_record(into: &mut dyn Record, table: &dyn TableLike, problems: &mut Problems) {
    record(into, table, &KeyPath::default(), problems);
}

fn check_version(item: &Item) -> Result<(), String> {
    let newest = limits::FORMAT_VERSION;
    match item.as_value().map(whole) {
        Some(Ok(version)) if version > newest => Err(format!(
            "this preset has format version {version}, which is newer than version {newest} \
             that this Spritz reads; update Spritz"
        )),
        Some(Ok(1..)) => Ok(()),
        _ => Err(format!("must be the whole number {newest}")),
    }
}

fn record(record: &mut dyn Record, table: &dyn TableLike, path: &KeyPath, problems: &mut Problems) {
    let mut known: Vec<&str> = record.properties().iter().map(|property| property.key).collect();
    if path.0.is_empty() {
        known.extend([VERSION_KEY, EDITOR_KEY]);
    }
    for (key, _) in table.iter().filter(|(key, _)| !known.contains(key)) {
        problems.error(path.key(key), format!("unknown key; {}", hint_for_key(key, &known)));
    }
    for (property, slot) in record.fields() {
        match table.get(property.key) {
            Some(item) if property.role == Role::Clip && item.is_str() => {
                if let Err(message) = host_clip(slot, item) {
                    problems.error(path.key(property.key), message);
                }
            }
            Some(item) => {
                let path = path.key(property.key);
                if let Err(message) = fill(slot, item, &path, problems) {
                    problems.error(path, message);
                }
            }
            None if property.required && property.role != Role::BurstCount => {
                problems.error(path.clone(), format!("needs the key `{}`", property.key));
            }
            None => {}
        }
    }
}

/// `clip = "host"`
fn host_clip(slot: Slot, item: &Item) -> Result<(), String> {
    let value = value_of(item)?;
    match slot {
        Slot::Table(clip) if text(value)?.trim().eq_ignore_ascii_case(HOST) => _ = clip.create(),
        _ => return Err(expected("\"host\", or a box as { size = [200, 60] }", value)),
    }
    Ok(())
}

/// Suggests a fix for an unknown key. Most often it is a valid key on the wrong side of an
/// `[[emitter]]` line.
fn hint_for_key(key: &str, known: &[&str]) -> String {
    let is_in = |record: &dyn Record| record.properties().iter().any(|p| p.key == key);
    if known.contains(&VERSION_KEY) && is_in(&crate::effect::Emitter::default()) {
        "it belongs to an emitter, so move it below an `[[emitter]]` line".to_owned()
    } else if known.contains(&"rate") && (is_in(&Effect::default()) || key == VERSION_KEY) {
        "it belongs to the effect, so move it above the first `[[emitter]]` line".to_owned()
    } else {
        suggest(key, known)
    }
}

/// Puts `item` into `slot`. Problems inside a nested table go to `problems`.
fn fill(slot: Slot, item: &Item, path: &KeyPath, problems: &mut Problems) -> Result<(), String> {
    let value = || value_of(item);
    match slot {
        Slot::Flag(flag) => *flag = boolean(value()?)?,
        Slot::MaybeFlag(flag) => *flag = Some(boolean(value()?)?),
        Slot::Whole(slot) => *slot = whole(value()?)?,
        Slot::WholePair(slot) => *slot = pair(value()?, whole, "two whole numbers, as [4, 2]")?,
        Slot::Number(slot) => *slot = number(value()?)?,
        Slot::MaybeNumber(slot) => *slot = Some(number(value()?)?),
        Slot::Pair(slot) => *slot = pair(value()?, number, "two numbers, as [x, y]")?,
        Slot::MaybePair(slot) => {
            *slot = Some(pair(value()?, number, "two numbers, as [0.5, 1.5]")?)
        }
        Slot::MaybeBorders(slot) => *slot = Some(borders(value()?)?),
        Slot::Range(slot) => *slot = range(value()?)?,
        Slot::NumberOrRange(number, other) => match range(value()?)? {
            range if range.is_fixed() => *number = range.min,
            range => *other = Some(range),
        },
        Slot::Aspect(slot, other) => match item.as_value().map(number) {
            Some(Ok(number)) => *slot = number,
            _ => *other = Some(aspect(item)?),
        },
        Slot::Curve(slot) => *slot = curve(item)?,
        Slot::Color(slot) => *slot = color(value()?)?,
        Slot::MaybeColor(slot) => *slot = Some(color(value()?)?),
        Slot::Gradient(slot) => *slot = gradient(item)?,
        Slot::MaybeGradient(slot) => *slot = Some(gradient(item)?),
        Slot::Colors(slot) => *slot = each(value()?, color, "colour", r##"["#f00", "#00f"]"##)?,
        Slot::Wholes(slot) => *slot = each(value()?, whole, "item", "[2, 0, 1]")?,
        Slot::Path(slot) => {
            let (keys, [smooth, closed]) = long_form(item, ["smooth", "closed"])?;
            let keys = each(keys, path_key, "key", "[[0, -100, 0], [1, 100, 0]]")?;
            *slot = Path { keys, smooth, closed };
        }
        Slot::Text(slot) => *slot = text(value()?)?.to_owned(),
        Slot::Sprite(slot) => *slot = sprite(value()?)?,
        Slot::Keyframes(slot) => *slot = tracks::keyframes(table_like(item)?, path, problems),
        Slot::Bindings(slot) => *slot = tracks::bindings(table_like(item)?, path, problems),
        Slot::Groups(slot) => *slot = groups(item, path, problems)?,
        Slot::Parameters(slot, contents) => {
            (*slot, *contents) = tracks::parameters(table_like(item)?, path, problems)?
        }
        // They are read once the parameters are known.
        Slot::Variants(_) => {}
        Slot::Choice(slot) => choose(slot, text(value()?)?)?,
        Slot::Table(slot) => {
            let table = table_like(item)?;
            record(slot.create(), table, path, problems);
        }
        Slot::List(slot) => list(slot, item, path, problems)?,
    }
    Ok(())
}

/// `[group.NAME]`
fn groups(
    item: &Item,
    path: &KeyPath,
    problems: &mut Problems,
) -> Result<BTreeMap<String, Group>, String> {
    let tables = item.as_table_like().ok_or(
        "expected a table for each group, as [group.prize]; an emitter's `group` goes below its `[[emitter]]` line",
    )?;
    crate::validate::bounds::list_too_long(path, tables.len()).map_or(Ok(()), Err)?;
    let mut groups = BTreeMap::<_, Group>::new();
    for (name, item) in tables.iter() {
        let path = path.key(name);
        match item.as_table_like() {
            Some(table) => {
                record(groups.entry(name.to_owned()).or_default(), table, &path, problems)
            }
            None => problems.error(path, "expected a group's table, as [group.prize]"),
        }
    }
    Ok(groups)
}

fn list(
    list: &mut dyn List,
    item: &Item,
    path: &KeyPath,
    problems: &mut Problems,
) -> Result<(), String> {
    let tables = tables(item)
        .ok_or("expected a list of tables: double brackets, as [[emitter]], or [{ ... }, ...]")?;
    if let Some(message) = crate::validate::bounds::list_too_long(path, tables.len()) {
        return Err(message);
    }
    for (index, table) in tables.into_iter().enumerate() {
        record(list.add(), table, &path.index(index), problems);
    }
    Ok(())
}

/// The tables of a list, in either of TOML's two spellings.
fn tables(item: &Item) -> Option<Vec<&dyn TableLike>> {
    match item {
        Item::ArrayOfTables(tables) => Some(tables.iter().map(|table| table as _).collect()),
        _ => item.as_array()?.iter().map(|value| Some(value.as_inline_table()? as _)).collect(),
    }
}

/// A syntax error in one line, with a hint for the usual causes.
pub fn syntax_message(error: &toml_edit::TomlError, text: &str) -> String {
    let start = error.span().map_or(0, |span| span.start);
    let line = text[..text.floor_char_boundary(start)].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line..].lines().next().unwrap_or_default().trim();
    let hint = if line.contains('\\') {
        "; write a path with / between its folders"
    } else if line.contains(['“', '”', '‘', '’']) {
        "; use straight quotes (\")"
    } else if line.contains(|it: char| it.is_whitespace() && !it.is_ascii()) {
        "; it has a special space, as pasted from a web page, so type a plain one"
    } else if line.contains('\r') {
        "; save it with Unix or Windows line endings"
    } else {
        ""
    };
    let cause = error.message().trim().replace('\n', ", ");
    let quoted: String = line.chars().filter(|c| !c.is_control()).take(60).collect();
    format!("not valid TOML at `{quoted}`: {cause}{hint}")
}

#[doc(hidden)]
impl Effect {
    /// Reads back what [`Self::to_toml`] wrote, even if its values are past their limits.
    pub fn from_unchecked_toml(text: &str) -> Option<Self> {
        let (document, mut problems) =
            (toml_edit::Document::parse(text).ok()?, Problems::default());
        let read = effect(document.as_table(), "", &mut problems);
        (!problems.has_errors()).then_some(read)
    }
}
