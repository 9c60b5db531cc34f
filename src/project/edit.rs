//! The changes that the window makes to a project's files. Each keeps their comments and their layout.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use glob::Pattern;
use spritz_core::effect::Color;
use spritz_core::files::{plain, resolve};
use spritz_core::preset::project_colors::{COLORS_KEY, PROJECT_FILE};
use spritz_core::preset::text::read_text;
use spritz_files::{
    Staged, file_name, file_stem, first_name_that, folded, is_forbidden, with_folder,
    write_atomically,
};
use toml_edit::{DocumentMut, Item, Table, Value};

use super::manifest::{EFFECTS_KEY, Project};
use super::members::{MATCHING, fixed_folder, has_wildcard};

impl Project {
    /// Changes one of its colours, or adds one.
    pub fn set_color(&self, name: &str, color: Color) -> Result<()> {
        let staged = edited(&self.file(), |document| {
            let colors =
                document.entry(COLORS_KEY).or_insert(Table::new().into()).as_table_like_mut();
            let item = colors.map(|it| it.entry(name).or_insert(Item::Value("".into())));
            item.and_then(Item::as_value_mut)
                .into_iter()
                .for_each(|it| replace(it, &color.to_string()));
        });
        commit(staged?)
    }

    /// Where a new effect of this name would go: into `folder`, or else with the others.
    pub fn path_for(&self, stem: &str, folder: Option<&Path>) -> Result<PathBuf> {
        let is_odd = |it: char| is_forbidden(it) || "/\\".contains(it);
        ensure!(
            !stem.is_empty() && !stem.starts_with('.') && !stem.contains(is_odd),
            "“{stem}” cannot be the name of a file."
        );
        let usual = self
            .effects
            .iter()
            .find(|it| it.contains(['/', '*']))
            .map_or(Path::new(""), |it| fixed_folder(it));
        let path = folder
            .map_or_else(|| self.folder.join(usual), Path::to_owned)
            .join(format!("{stem}.toml"));
        let is_taken = self.members().0.iter().any(|it| folded(&it.stem) == folded(stem));
        ensure!(
            !is_taken
                && path.symlink_metadata().is_err()
                && folded(&file_name(&path)) != PROJECT_FILE,
            "The name “{stem}” is taken."
        );
        Ok(path)
    }

    /// Writes a preset at a [free path](Self::path_for), and sees to it that the list has it.
    pub fn add_effect(&self, path: &Path, text: &str) -> Result<()> {
        let listing = self.listing(None, path)?;
        with_folder(path.parent().unwrap_or(path), || write_atomically(path, text.as_bytes()))?;
        commit(listing)
    }

    /// Copies an effect's file beside it, and returns the copy's path.
    pub fn duplicate(&self, file: &Path) -> Result<PathBuf> {
        let path_for = |stem: &str| self.path_for(stem, file.parent());
        let stem = file_stem(file).replace(is_forbidden, "_");
        let path =
            path_for(&first_name_that(|it| path_for(it).is_ok(), stem.trim_start_matches('.')))?;
        self.add_effect(&path, &read_text(file)?).map(|()| path)
    }

    /// Renames an effect's file, also in the list and in the effects that nest it. Returns its new path.
    pub fn rename(&self, file: &Path, stem: &str) -> Result<PathBuf> {
        let path = self.path_for(stem, file.parent())?;
        let mut staged = self.listing(Some(file), &path)?;
        for other in
            self.members().0.iter().filter_map(|it| it.file.as_deref()).filter(|it| *it != file)
        {
            // One that cannot be read now cannot be mended either.
            staged.extend(
                edited(other, |document| follow_rename(document, other, [file, &path]))
                    .into_iter()
                    .flatten(),
            );
        }
        fs::rename(file, &path)
            .with_context(|| format!("{}: cannot be renamed", file.display()))?;
        commit(staged).map(|()| path)
    }

    /// The project's file with `new` in its list, in the place of `old`.
    fn listing(&self, old: Option<&Path>, new: &Path) -> Result<Vec<Staged>> {
        let entry = self.short(new);
        let matches = |it: &String| {
            has_wildcard(it)
                && Pattern::new(&plain(Path::new(it)))
                    .is_ok_and(|it| it.matches_with(&entry, MATCHING))
        };
        let own = self
            .effects
            .iter()
            .position(|it| old.is_some_and(|old| is_same(&self.folder.join(it), old)));
        edited(&self.file(), |document| match (document[EFFECTS_KEY].as_array_mut(), own) {
            (Some(list), Some(index)) => {
                list.get_mut(index).into_iter().for_each(|it| replace(it, &entry))
            }
            (Some(list), None) if !self.effects.iter().any(matches) => list.push(&entry),
            _ => {}
        })
    }
}

fn follow_rename(preset: &mut DocumentMut, own_path: &Path, [old, new]: [&Path; 2]) {
    let Some(emitters) = preset.get_mut("emitter") else { return };
    for index in 0.. {
        let Some(emitter) = emitters.get_mut(index).and_then(Item::as_table_like_mut) else {
            return;
        };
        let Some(value) = emitter.get_mut("file").and_then(Item::as_value_mut) else { continue };
        let named = value.as_str().unwrap_or_default().trim().replace('\\', "/");
        if is_same(&resolve(own_path.parent().unwrap_or(own_path), &named), old) {
            replace(value, &plain(&Path::new(&named).with_file_name(file_name(new))));
        }
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|it| other.canonicalize().ok() == Some(it))
}

fn replace(value: &mut Value, text: &str) {
    let decor = value.decor().clone();
    *value = text.into();
    *value.decor_mut() = decor;
}

/// Stages a TOML file with a change, unless that changes nothing.
fn edited(path: &Path, change: impl FnOnce(&mut DocumentMut)) -> Result<Vec<Staged>> {
    let text = read_text(path)?;
    let mut document: DocumentMut =
        text.parse().map_err(|error| anyhow!("{}: {error}", path.display()))?;
    let before = document.to_string();
    change(&mut document);
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let after = Some(document.to_string()).filter(|it| *it != before);
    after
        .iter()
        .map(|it| {
            Staged::of_bytes(path, it.replace("\r\n", "\n").replace('\n', line_end).as_bytes())
        })
        .collect()
}

fn commit(staged: Vec<Staged>) -> Result<()> {
    staged.into_iter().try_for_each(|it| it.commit().map(drop))
}
