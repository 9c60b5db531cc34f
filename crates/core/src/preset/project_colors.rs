//! The colours that a project names, which a preset inside it writes as `"$gold"`.
//!
//! They are put into the TOML tree before it is read, so an [`Effect`] only ever has values.

use std::path::{Path, PathBuf};

use toml_edit::{Item, Table, TableLike, Value};

use super::text::{locate, parse_toml, text_of};
use crate::effect::schema::{Record, Slot};
use crate::effect::{Color, Effect, Group};
use crate::files::Files;
use crate::problem::{KeyPath, suggest};
use crate::{Problems, limits};

/// The file that makes a folder a project.
pub const PROJECT_FILE: &str = "spritz.toml";
/// Its table of colours.
pub const COLORS_KEY: &str = "colors";

/// Those of one project. Outside any, there are none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ProjectColors {
    /// The project's file.
    pub file: Option<PathBuf>,
    /// In the order of that file.
    pub named: Vec<(String, Color)>,
}

/// Where a colour is written: a key, and which of the colours in its value it is.
pub type ColorPlace = (KeyPath, usize);

impl ProjectColors {
    /// Those of the nearest project that `folder` is in.
    pub fn around(folder: &Path, files: &dyn Files) -> Result<Self, Problems> {
        let folder = files.full_path(folder);
        let mut paths = folder.ancestors().map(|it| it.join(PROJECT_FILE));
        let Some((file, path)) = paths.find_map(|it| Some((files.open(&it).ok()?, it))) else {
            return Ok(Self::default());
        };
        let (text, label) = (text_of(Ok(file), &path)?, path.display().to_string());
        let (document, mut problems) = (parse_toml(&text, &label)?, Problems::default());
        let colors = Self::read(document.as_table(), path, &mut problems);
        locate(problems, &document, &label).into_result().map(|_| colors)
    }

    /// Reads them from the root of a project's `file`.
    pub fn read(root: &Table, file: PathBuf, problems: &mut Problems) -> Self {
        let (mut colors, path) =
            (Self { file: Some(file), named: Vec::new() }, KeyPath::default().key(COLORS_KEY));
        let table = match root.get(COLORS_KEY).map(Item::as_table_like) {
            None => return colors,
            Some(Some(table)) if table.len() <= limits::PROJECT_COLORS => table,
            Some(_) => {
                let most = limits::PROJECT_COLORS;
                problems.error(
                    path,
                    format!(
                        "must be a table of at most {most} colours, such as gold = \"#ffc83d\""
                    ),
                );
                return colors;
            }
        };
        for (name, item) in table.iter() {
            let color =
                item.as_str().ok_or("must be a colour in quotes, such as \"#ffc83d\"".to_owned());
            let color = color.and_then(|it| it.parse::<Color>().map_err(|error| error.to_string()));
            match colors.check_new_name(name).and(color) {
                Ok(color) => colors.named.push((name.to_owned(), color)),
                Err(message) => problems.error(path.key(name), message),
            }
        }
        colors
    }

    /// Fails unless another colour can have this name.
    pub fn check_new_name(&self, name: &str) -> Result<(), String> {
        if name.is_empty() || !name.chars().all(|it| it.is_alphanumeric() || "_-".contains(it)) {
            return Err("a colour's name has only letters, digits, `_` and `-`".to_owned());
        }
        self.get(name).map_or(Ok(()), |_| {
            Err("another colour has this name, and letter case does not count".to_owned())
        })
    }

    /// The colour of this name, in either letter case.
    pub fn get(&self, name: &str) -> Option<Color> {
        self.named.iter().find(|it| it.0.to_lowercase() == name.to_lowercase()).map(|it| it.1)
    }

    /// The colour that a preset's text stands for, be that a name or a value.
    pub fn meaning(&self, text: &str) -> Option<Color> {
        name_in(text).map_or_else(|| text.parse().ok(), |name| self.get(name))
    }

    /// Replaces each name in a preset's tree with its value.
    pub fn resolve(&self, root: &mut Table, problems: &mut Problems) {
        visit_colors(root, &mut |(path, _), text| {
            let name = name_in(text)?;
            let color = self.get(name).unwrap_or_else(|| {
                problems.error(path, self.why_unknown(name));
                Color::WHITE
            });
            Some(color.to_string())
        });
    }

    fn why_unknown(&self, name: &str) -> String {
        let names = Vec::from_iter(self.named.iter().map(|it| &*it.0));
        let hint = if names.is_empty() { "it has none".to_owned() } else { suggest(name, &names) };
        match &self.file {
            Some(file) => {
                format!("\"${name:.40}\" is not among the colours of {}; {hint}", file.display())
            }
            None => format!(
                "\"${name:.40}\" is a project's colour, but no {PROJECT_FILE} was found in this folder or above it; \
                 a bundle has its value"
            ),
        }
    }
}

fn name_in(text: &str) -> Option<&str> {
    text.trim().strip_prefix('$')
}

/// Whether a preset's tree names any colour.
pub fn has_names(root: &mut Table) -> bool {
    let mut has_any = false;
    visit_colors(root, &mut |_, text| {
        has_any |= name_in(text).is_some();
        None
    });
    has_any
}

type Visit<'a> = dyn FnMut(ColorPlace, &str) -> Option<String> + 'a;

/// Visits each text of a preset's tree that stands where a colour can, and replaces it with what `visit`
/// gives. A label or a name that starts with a dollar sign is not among those.
pub fn visit_colors(root: &mut Table, visit: &mut Visit) {
    let parameters = root.get("parameters").and_then(Item::as_table_like);
    let is_content = |it: &Item| it.get("kind").is_some();
    let contents = parameters.iter().flat_map(|it| it.iter()).filter(|it| is_content(it.1));
    let contents = contents.map(|it| it.0.to_owned()).collect();
    Walk { visit, contents }.record(&mut Effect::default(), root, &KeyPath::default());
}

struct Walk<'a, 'b> {
    visit: &'a mut Visit<'b>,
    /// The names of the parameters that are texts or pictures.
    contents: Vec<String>,
}

impl Walk<'_, '_> {
    /// `record` only says what kind of value each key has.
    fn record(&mut self, record: &mut dyn Record, table: &mut dyn TableLike, path: &KeyPath) {
        for (property, slot) in record.fields() {
            if let Some(item) = table.get_mut(property.key) {
                self.field(slot, item, path.key(property.key));
            }
        }
    }

    fn field(&mut self, slot: Slot, item: &mut Item, path: KeyPath) {
        match slot {
            Slot::Color(_)
            | Slot::MaybeColor(_)
            | Slot::Gradient(_)
            | Slot::MaybeGradient(_)
            | Slot::Colors(_) => self.texts(item, &path, &mut 0),
            Slot::Keyframes(_) => {
                entries(item, &path).for_each(|(_, it, path)| self.texts(it, &path, &mut 0))
            }
            Slot::Bindings(_) => self.inner_entries(item, &path, |_, key, _| key == "keys"),
            Slot::Parameters(..) => self.inner_entries(item, &path, |name, key, contents| {
                key == "default" && contents.iter().all(|it| it != name)
            }),
            Slot::Variants(_) => self
                .inner_entries(item, &path, |_, key, contents| contents.iter().all(|it| it != key)),
            Slot::Groups(_) => entries(item, &path)
                .for_each(|(_, it, path)| self.table(&mut Group::default(), it, &path)),
            Slot::Table(table) => self.table(table.create(), item, &path),
            Slot::List(list) => {
                let (record, mut index) = (list.add(), 0);
                if let Some(tables) = item.as_array_of_tables_mut() {
                    return (0..)
                        .zip(tables.iter_mut())
                        .for_each(|it| self.record(record, it.1, &path.index(it.0)));
                }
                while let Some(inner) = item.get_mut(index) {
                    self.table(record, inner, &path.index(index));
                    index += 1;
                }
            }
            _ => {}
        }
    }

    fn table(&mut self, record: &mut dyn Record, item: &mut Item, path: &KeyPath) {
        item.as_table_like_mut().into_iter().for_each(|table| self.record(record, table, path));
    }

    /// In a table of tables, visits the entries for whose outer and inner key `can_be_color` holds.
    fn inner_entries(
        &mut self,
        item: &mut Item,
        path: &KeyPath,
        can_be_color: fn(&str, &str, &[String]) -> bool,
    ) {
        for (outer, item, path) in entries(item, path) {
            for (inner, item, path) in entries(item, &path) {
                if can_be_color(&outer, &inner, &self.contents) {
                    self.texts(item, &path, &mut 0);
                }
            }
        }
    }

    fn texts(&mut self, item: &mut Item, path: &KeyPath, count: &mut usize) {
        match item.as_table_like_mut() {
            Some(table) => {
                table.get_mut("keys").into_iter().for_each(|it| self.texts(it, path, count))
            }
            None => item.as_value_mut().into_iter().for_each(|it| self.value(it, path, count)),
        }
    }

    fn value(&mut self, value: &mut Value, path: &KeyPath, count: &mut usize) {
        if let Value::Array(items) = value {
            return items.iter_mut().for_each(|it| self.value(it, path, count));
        }
        // Any other text here is an ease, or a mistake that the reader will name.
        let Some(text) = value.as_str().filter(|it| it.trim().starts_with(['#', '$'])) else {
            return;
        };
        if let Some(new) = (self.visit)((path.clone(), *count), text).filter(|it| it != text) {
            let decor = value.decor().clone();
            let has_single_quotes = value.to_string().trim_start().starts_with('\'');
            let quoted = has_single_quotes.then(|| format!("'{new}'").parse().ok()).flatten();
            *value = quoted.unwrap_or_else(|| new.into());
            *value.decor_mut() = decor;
        }
        *count += 1;
    }
}

fn entries<'a>(
    item: &'a mut Item,
    path: &'a KeyPath,
) -> impl Iterator<Item = (String, &'a mut Item, KeyPath)> {
    let all = item.as_table_like_mut().into_iter().flat_map(|it| it.iter_mut());
    all.map(|(key, item)| (key.get().to_owned(), item, path.key(key.get())))
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use proptest::prelude::*;
    use toml_edit::DocumentMut;

    use super::*;
    use crate::{CompiledEffect, arbitrary};

    fn load(preset: &str, project: &str) -> Result<Effect, String> {
        let loaded = CompiledEffect::load_from("game/fx/a.toml", |path| match path {
            "game/fx/a.toml" => Ok(preset.into()),
            "game/spritz.toml" if !project.is_empty() => Ok(project.into()),
            _ => Err(ErrorKind::NotFound.into()),
        });
        loaded.map(|it| it.effect().clone()).map_err(|it| it.to_string())
    }

    #[test]
    fn a_text_with_a_dollar_sign_stays_text() {
        let preset = "name = '$gold'\nparameters.who = { kind = 'text', default = '$gold' }\nvariant.a.who = '$5'\n\
            [[emitter]]\nname = '$gold'\ncolor = ' $Gold'";
        let effect = load(preset, "\u{feff}[colors]\r\ngold = '#fc0'").unwrap();
        assert_eq!(
            (
                effect.colors().contains(&Color([255, 204, 0])),
                effect.to_toml().matches('$').count()
            ),
            (true, 4)
        );
    }

    #[test]
    fn a_mistake_is_named_with_its_place() {
        let preset = "[[emitter]]\n\ncolor = [[0, '#fff'], [1, '$glod']]";
        for (project, parts) in [
            ("colors.gold = '#fc0'", ["a.toml:3:1", "did you mean `gold`"]),
            ("", ["a.toml:3:1", "no spritz.toml was found"]),
            ("[colors]\nglod = 'yellow'", ["spritz.toml:2:1", "yellow"]),
            (
                "[colors]\nglod = '#fff'\nGlod = '#000'",
                ["spritz.toml:3:1", "another colour has this name"],
            ),
        ] {
            let error = load(preset, project).unwrap_err();
            assert!(parts.iter().all(|it| error.contains(it)), "{error}");
        }
    }

    proptest! {
        #![proptest_config(arbitrary::seeded(64))]

        #[test]
        fn every_colour_of_the_format_can_be_named(effect in prop_oneof![arbitrary::any_effect(), arbitrary::effect_with_pieces()]) {
            let mut document: DocumentMut = effect.to_toml().parse().unwrap();
            let mut colors = ProjectColors::default();
            visit_colors(&mut document, &mut |_, text| {
                colors.named.push((colors.named.len().to_string(), text.parse().unwrap()));
                Some(format!("${}", colors.named.len() - 1))
            });
            prop_assert!(!document.to_string().contains("\"#"));
            colors.resolve(&mut document, &mut Problems::default());
            prop_assert_eq!(document.to_string(), effect.to_toml());
        }
    }
}
