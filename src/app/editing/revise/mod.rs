//! Updates a preset's text to match an edited effect, changing only what differs. Comments, order
//! and spelling stay as their author left them.

mod layout;
mod names;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use spritz_core::effect::emitter::{default_name, seed_of_name};
use spritz_core::effect::schema::{List, Property, Record, Slot};
use spritz_core::effect::{Effect, Emitter};
use spritz_core::files::Disk;
use spritz_core::preset::editor_state::{EDITOR_KEY, EditorState};
use spritz_core::preset::project_colors::{ProjectColors, has_names, visit_colors};
use spritz_core::preset::{read, write};
use spritz_core::{Preset, Problems};
use spritz_files::file_stem;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use names::Names;

/// Changes what is written, so that it says what the new value does.
type Update = fn(&mut Item, Value);

/// The preset that saving `effect` to `path` would give: `old_text`, whose names stand for `old_colors`,
/// with only the changes that `effect` and `editor` need.
pub fn preset(
    (old_text, old_colors): (&str, &ProjectColors),
    effect: &Effect,
    editor: &EditorState,
    path: &Path,
) -> Result<Preset, Problems> {
    let colors = match ProjectColors::around(path.parent().unwrap_or(path), &Disk) {
        Ok(colors) => colors,
        // Without the project's colours, the names would silently become values.
        Err(problems) if has_names(&mut old_text.parse::<DocumentMut>().unwrap_or_default()) => {
            return Err(problems);
        }
        Err(_) => ProjectColors::default(),
    };
    Preset::parse_file(
        &text(old_text, &file_stem(path), effect, editor, [old_colors, &colors]),
        path,
    )
}

/// An effect that comes of `old_text`, after its project's colours have changed.
pub fn recolored(
    old_text: &str,
    effect: &Effect,
    [old, new]: [&ProjectColors; 2],
) -> Option<Effect> {
    let named: DocumentMut =
        text(old_text, "", effect, &EditorState::default(), [old, old]).parse().ok()?;
    let with = |colors: &ProjectColors| {
        let mut document = named.clone();
        visit_colors(&mut document, &mut |_, text| {
            Some(colors.meaning(text).or(old.meaning(text))?.to_string())
        });
        read::effect(document.as_table(), "", &mut Problems::default())
    };
    // An effect with an error may not survive being written.
    (with(old) == *effect).then(|| with(new))
}

/// Updates `text`, which must be a valid preset, to describe `effect`. `stem` is the stem of the
/// file's name, which is the effect's default name. The colours are those of the project that the
/// text comes from, and of the one that it goes to.
pub fn text(
    text: &str,
    stem: &str,
    effect: &Effect,
    editor: &EditorState,
    [from, to]: [&ProjectColors; 2],
) -> String {
    let mut document: DocumentMut = text.parse().unwrap_or_default();
    let names = Names::take_out(&mut document, from);
    let mut old = read::effect(document.as_table(), stem, &mut Problems::default());
    document.entry("emitter").or_insert(ArrayOfTables::new().into());
    record(document.as_table_mut(), &mut old, &mut effect.clone());
    let mut old_editor = read::editor_state(document.as_table(), &mut Problems::default());
    if old_editor.clone().unwrap_or_default() != *editor {
        let mut editor = Some(editor.clone()).filter(|it| *it != EditorState::default());
        let (old, new) = (Slot::Table(&mut old_editor), Slot::Table(&mut editor));
        let property = &Property { key: EDITOR_KEY, ..Property::new("Editor") };
        field(document.as_table_mut(), &["emitter"], property, old, new);
    }
    for (index, emitter) in effect.emitters.iter().enumerate() {
        if let Some(table) = document["emitter"][index].as_table_like_mut() {
            write_name_and_seed(table, index, emitter);
        }
    }
    names.put_back(&mut document, to);
    let revised = document.to_string().replace("\r\n", "\n");
    if text.contains("\r\n") { revised.replace('\n', "\r\n") } else { revised }
}

/// Writes out an emitter's name and seed if the defaults would be wrong. The default name comes
/// from the index and the default seed from the name, and an edit may change either.
fn write_name_and_seed(table: &mut dyn TableLike, index: usize, emitter: &Emitter) {
    if !table.contains_key("name") && emitter.name != default_name(index) {
        layout::insert(table, &[], "name", emitter.name.as_str());
    }
    if !table.contains_key("seed") && emitter.seed != seed_of_name(&emitter.name) {
        layout::insert(table, &["name"], "seed", i64::from(emitter.seed));
    }
}

fn record(table: &mut dyn TableLike, old: &mut dyn Record, new: &mut dyn Record) {
    let mut earlier_keys = vec!["version"];
    for ((property, old), new) in old.fields().into_iter().zip(new.slots()) {
        field(table, &earlier_keys, property, old, new);
        earlier_keys.push(property.key);
    }
}

fn field(
    table: &mut dyn TableLike,
    earlier: &[&str],
    property: &Property,
    mut old: Slot,
    mut new: Slot,
) {
    let key = property.key;
    match (table.get_mut(key), &mut old, &mut new) {
        (Some(item), Slot::List(old), Slot::List(new)) => return list(item, *old, *new),
        (Some(item), Slot::Table(old), Slot::Table(new)) => {
            if let (Some(inner), Some(old), Some(new)) =
                (item.as_table_like_mut(), old.record(), new.record())
            {
                return record(inner, old, new);
            }
        }
        _ => {}
    }
    let update: Update = match new {
        Slot::Keyframes(_) => entries,
        Slot::Bindings(_) | Slot::Table(_) => any_form,
        Slot::Groups(_) => |written, new| update_entries(written, &new, |_| group),
        Slot::Parameters(..) | Slot::Variants(_) => ordered_tables,
        _ => either_form,
    };
    let (old, new) = (write::value_of(property, old), write::value_of(property, new));
    if old.as_ref().map(Value::to_string) == new.as_ref().map(Value::to_string) {
        return;
    }
    match (new, table.get_mut(key)) {
        (Some(new), Some(written)) => update(written, new),
        (Some(new), None) => layout::insert(table, earlier, key, write::item(key, new)),
        (None, _) => layout::remove(table, key),
    }
}

/// Updates a table whose keys are tracks or the user's own names.
fn entries(written: &mut Item, new: Value) {
    update_entries(written, &new, |_| either_form);
}

/// Updates a group, whose tables are those of its tracks and its clip.
fn group(written: &mut Item, new: Value) {
    update_entries(written, &new, |key| if key == "animate" { entries } else { any_form });
}

/// Updates a value that may be a table, such as a binding or a clip, or may stop being one.
fn any_form(written: &mut Item, new: Value) {
    match (written.is_table_like() && new.is_inline_table(), written.as_value_mut()) {
        (true, _) => update_entries(written, &new, |_| any_form),
        (false, Some(written)) => value(written, new),
        (false, None) => *written = Item::Value(new),
    }
}

/// Updates a table of tables whose order matters, such as the variants.
fn ordered_tables(written: &mut Item, new: Value) {
    let names = |table: &dyn TableLike| table.iter().map(|it| it.0.to_owned()).collect::<Vec<_>>();
    let before = written.as_table_like().map(names);
    update_entries(written, &new, |_| entries);
    if let (Some(table), Some(new)) = (written.as_table_like_mut(), new.as_inline_table())
        && before != Some(names(new))
    {
        layout::reorder(table, new.iter().map(|it| it.0));
    }
}

/// `update_of` gives the way to update the entry with some key.
fn update_entries(written: &mut Item, new: &Value, update_of: fn(&str) -> Update) {
    let (Some(table), Some(new)) = (written.as_table_like_mut(), new.as_inline_table()) else {
        return;
    };
    let mut earlier = Vec::new();
    for (key, value) in new {
        match table.get_mut(key) {
            Some(written) => update_of(key)(written, value.clone()),
            None => layout::insert(table, &earlier, key, value.clone()),
        }
        earlier.push(key);
    }
    let gone = table.iter().filter(|it| !new.contains_key(it.0)).map(|it| it.0.to_owned());
    gone.collect::<Vec<_>>().iter().for_each(|key| layout::remove(table, key));
}

/// Updates a value. The old or the new one may have the long form
/// `{ keys = [...], option = true }`.
fn either_form(written: &mut Item, new: Value) {
    let options = new.as_inline_table().cloned().unwrap_or_default();
    if let Some(short) =
        written.as_value_mut().filter(|it| !it.is_inline_table() && !options.is_empty())
    {
        let mut long =
            Value::from(InlineTable::from_iter([("keys", short.clone().decorated(" ", ""))]));
        *long.decor_mut() = short.decor().clone();
        *short = long;
    }
    let Some(table) = written.as_table_like_mut() else {
        return written.as_value_mut().into_iter().for_each(|it| value(it, new.clone()));
    };
    if let Some(keys) = table.get_mut("keys").and_then(Item::as_value_mut) {
        value(keys, options.get("keys").cloned().unwrap_or(new));
    }
    let is_dropped =
        |(key, item): &(&str, &Item)| item.as_bool() == Some(true) && !options.contains_key(key);
    let dropped: Vec<_> = table.iter().filter(is_dropped).map(|it| it.0.to_owned()).collect();
    dropped.iter().for_each(|option| layout::remove(table, option));
    let mut earlier = Vec::new();
    for (option, _) in &options {
        if option != "keys" && table.get(option).and_then(Item::as_bool) != Some(true) {
            layout::insert(table, &earlier, option, true);
        }
        earlier.push(option);
    }
}

fn value(written: &mut Value, mut new: Value) {
    if let (Value::Array(written), Value::Array(new)) = (&mut *written, &new) {
        if written.len() != new.len() {
            let old_marks: Vec<_> = written.iter().map(|it| [meaning(it)]).collect();
            let new_marks: Vec<_> = new.iter().map(|it| [meaning(it)]).collect();
            let origins = origins(&old_marks, &new_marks);
            layout::rearrange(written, origins.into_iter().zip(new.iter().cloned()));
        }
        written.iter_mut().zip(new).for_each(|(written, new)| value(written, new.clone()));
    } else if meaning(written) != meaning(&new) {
        *new.decor_mut() = written.decor().clone();
        *written = new;
    }
}

/// A canonical text for a value, so that spellings such as `3` and `3.0` compare equal.
fn meaning(value: &Value) -> String {
    match value {
        Value::Integer(number) => (*number.value() as f64).to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::String(text) => format!("{:?}", text.value()),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(meaning).collect::<Vec<_>>().join(","))
        }
        other => other.to_string().trim().to_owned(),
    }
}

/// Reorders the tables of a list to match `new`, then updates each one.
fn list(item: &mut Item, old: &mut dyn List, new: &mut dyn List) {
    let (mut old, mut new) = (old.records(), new.records());
    let [old_tables, new_tables] = [&mut old, &mut new]
        .map(|records| records.iter_mut().map(|it| write::list_item(*it)).collect::<Vec<_>>());
    let marks = |tables: &[InlineTable]| -> Vec<[String; 3]> {
        let of = |table: &InlineTable, key| table.get(key).map(meaning).unwrap_or_default();
        tables.iter().map(|it| [it.to_string(), of(it, "name"), of(it, "seed")]).collect()
    };
    let origins = origins(&marks(&old_tables), &marks(&new_tables));

    if !origins.iter().copied().eq((0..old.len()).map(Some)) {
        let sources = origins.iter().copied().zip(new_tables);
        match item {
            Item::Value(Value::Array(array)) => {
                layout::rearrange(array, sources.map(|(origin, fresh)| (origin, fresh.into())));
            }
            Item::ArrayOfTables(tables) => {
                let table = |(origin, fresh): (Option<usize>, InlineTable)| {
                    let kept = origin.and_then(|index| tables.get(index)).cloned();
                    layout::without_position(kept.unwrap_or_else(|| Table::from_iter(fresh)))
                };
                *tables = sources.map(table).collect();
            }
            _ => {}
        }
    }
    for (index, (origin, new)) in origins.into_iter().zip(new).enumerate() {
        if let (Some(origin), Some(table)) = (origin, item[index].as_table_like_mut()) {
            record(table, old[origin], new);
        }
    }
}

/// For each new item, the index of the old item that it came from. Each item has `N` identifying
/// strings. Items are matched by the first, then the unmatched ones by the second, and so on. Any
/// that remain are matched in order.
fn origins<const N: usize>(old: &[[String; N]], new: &[[String; N]]) -> Vec<Option<usize>> {
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    for mark in 0..=N {
        let mut free: HashMap<Option<&String>, VecDeque<usize>> = HashMap::new();
        for index in (0..old.len()).filter(|&index| !is_taken[index]) {
            free.entry(old[index].get(mark)).or_default().push_back(index);
        }
        for (origin, marks) in origins.iter_mut().zip(new).filter(|(it, _)| it.is_none()) {
            *origin = free.get_mut(&marks.get(mark)).and_then(VecDeque::pop_front);
            origin.iter().for_each(|&index| is_taken[index] = true);
        }
    }
    origins
}
