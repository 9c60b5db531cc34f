//! An effect together with the text it came from, so that problems can name their lines.

pub mod builtin;
pub mod editor_state;
mod naming;
pub mod nesting;
pub mod origins;
pub mod project_colors;
pub mod read;
#[cfg(test)]
mod tests;
pub mod text;
pub mod write;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use toml_edit::Document;

use super::problem::{KeyPath, Severity};
use super::{Problems, validate};
use crate::effect::{Effect, Script};
use crate::files::{Disk, Files, NoFiles};
use builtin::BUILTIN;
use editor_state::{EDITOR_KEY, EditorState};
use origins::Origins;
use project_colors::{ProjectColors, has_names};
use text::{check_size, locate, parse_toml, read_text};

/// A valid [`Effect`], read from TOML.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Preset {
    /// What the text says.
    pub effect: Effect,
    /// The folder that the effect's image paths start from.
    pub folder: PathBuf,
    /// Problems that do not stop the effect from playing, but are probably mistakes.
    pub warnings: Problems,
    /// What messages call it: its path, or a built-in's name.
    label: String,
    text: String,
    /// Whether an import generated the text, so that its line numbers mean nothing to the user.
    is_imported: bool,
    /// The name of an imported effect in messages. `None` if the file's name identifies it.
    entry: Option<String>,
    /// The files that were read to make it: its own, its project's if it names colours, and any image that an import took in.
    #[doc(hidden)]
    pub sources: Vec<PathBuf>,
    /// Why something stands in for an image that an imported file names, if anything does.
    #[doc(hidden)]
    pub lack: Option<String>,
    /// How the window last showed it.
    #[doc(hidden)]
    pub editor: EditorState,
    /// What the command line says that a game would do.
    #[doc(hidden)]
    pub script: Script,
    /// Once it has been flattened: where its effect's emitters come from.
    origins: Origins,
}

impl Preset {
    /// Reads a preset file. If it names colours, those are from the nearest `spritz.toml` in or above its folder.
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid preset: every problem, with its line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let path = path.as_ref();
        Self::parse_file(&read_text(path)?, path)
    }

    /// Reads a preset's text. `name` stands for the file in messages, and names an effect that
    /// does not name itself.
    ///
    /// # Errors
    /// If the text is not a valid preset: every problem, with its line.
    pub fn parse(text: &str, name: &str) -> Result<Self, Problems> {
        check_size(text.len(), name)?;
        Self::read(text, name, name.to_owned(), (Path::new(""), &NoFiles))
    }

    /// Like [`Self::load`], for the text of the file at `path`, which the host has read itself.
    ///
    /// # Errors
    /// If the text is not a valid preset: every problem, with its line.
    pub fn parse_file(text: &str, path: impl AsRef<Path>) -> Result<Self, Problems> {
        Self::parse_file_from(text, path.as_ref(), &Disk)
    }

    pub(crate) fn parse_file_from(
        text: &str,
        path: &Path,
        files: &dyn Files,
    ) -> Result<Self, Problems> {
        let label = path.display().to_string();
        check_size(text.len(), &label)?;
        let folder = path.parent().map(Path::to_owned).unwrap_or_default();
        let mut preset = Self::read(text, &stem(path), label, (&folder, files))?;
        preset.sources.insert(0, path.to_owned());
        Ok(Self { folder, ..preset })
    }

    /// The built-in preset of this name, in either letter case.
    pub fn builtin(name: &str) -> Option<Self> {
        let it = BUILTIN.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        Some(Self::parse(it.text, it.name).expect("the tests load every built-in preset"))
    }

    /// The names that [`Self::builtin`] knows.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        BUILTIN.iter().map(|it| it.name)
    }

    /// Adds the file and line to problems that were found later, such as a missing image.
    pub fn locate(&self, problems: Problems) -> Problems {
        match Document::parse(self.text.as_str()) {
            Ok(document) if !self.is_imported => {
                locate(self.origins.locate(problems), &document, &self.label)
            }
            _ => problems.of_import(&self.effect, self.entry.as_deref()).in_file(&self.label),
        }
    }

    /// An effect that was converted from another tool's file, with the importer's warnings.
    #[doc(hidden)]
    pub fn imported(
        effect: Effect,
        file: &Path,
        entry: Option<&str>,
        mut warnings: Problems,
    ) -> Result<Self, Problems> {
        warnings.0.extend(effect.problems().0);
        let (label, folder) =
            (file.display().to_string(), file.parent().unwrap_or(file).to_owned());
        let warnings = warnings.of_import(&effect, entry).in_file(&label).into_result()?;
        let (text, sources) = (effect.to_toml(), vec![file.to_owned()]);
        let (entry, editor) = (entry.map(str::to_owned), EditorState::default());
        Ok(Self {
            text,
            effect,
            folder,
            warnings,
            label,
            is_imported: true,
            entry,
            sources,
            lack: None,
            editor,
            script: Script::default(),
            origins: Origins::default(),
        })
    }

    /// The text that it was read from.
    #[doc(hidden)]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads an effect's text without checking its values, as a copy of some emitters may lack
    /// their parents.
    #[doc(hidden)]
    pub fn parse_excerpt(text: &str, label: &str) -> Result<Effect, Problems> {
        check_size(text.len(), label)?;
        let (document, mut problems) = (parse_toml(text, label)?, Problems::default());
        let effect = read::effect(document.as_table(), label, &mut problems);
        locate(problems, &document, label).into_result().map(|_| effect)
    }

    fn read(
        text: &str,
        default_name: &str,
        label: String,
        (folder, files): (&Path, &dyn Files),
    ) -> Result<Self, Problems> {
        let document = parse_toml(text, &label)?;
        let (mut problems, mut root, mut sources) =
            (Problems::default(), Cow::Borrowed(document.as_table()), Vec::new());
        if text.contains('$') && has_names(root.to_mut()) {
            let colors = ProjectColors::around(folder, files)?;
            colors.resolve(root.to_mut(), &mut problems);
            sources.extend(colors.file);
        }
        let effect = read::effect(&*root, default_name, &mut problems);
        let mut editor = read::editor_state(document.as_table(), &mut problems).unwrap_or_default();
        validate::bounds::record(&mut editor, &KeyPath::default().key(EDITOR_KEY), &mut problems);
        // Without its parameters, every use of one would be an error too.
        let parameters = KeyPath::default().key("parameters");
        if !problems.0.iter().any(|it| it.severity == Severity::Error && it.path == parameters) {
            problems.0.extend(effect.problems().0);
        }
        if effect.emitters.is_empty() && !problems.has_errors() {
            problems.warn(KeyPath::default(), "has no emitters, so it shows nothing");
        }
        let warnings = locate(problems, &document, &label).into_result()?;
        Ok(Self {
            effect,
            folder: PathBuf::new(),
            warnings,
            label,
            text: text.to_owned(),
            is_imported: false,
            entry: None,
            sources,
            lack: None,
            editor,
            script: Script::default(),
            origins: Origins::default(),
        })
    }
}

fn stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}
