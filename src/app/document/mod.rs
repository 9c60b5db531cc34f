//! The effect being edited, with its history and its file.

mod history;
mod images;
pub mod numbered_frames;
mod own_values;
pub mod starter;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use spritz_core::effect::Script;
use spritz_core::files::Disk;
use spritz_core::preset::editor_state::EditorState;
use spritz_core::preset::nesting::Flattened;
use spritz_core::preset::project_colors::ProjectColors;
use spritz_core::problem::Severity;
use spritz_core::sprite::load::{image_files, nested_files, resolve};
use spritz_core::{Effect, Preset, Problems};
use spritz_files::{Inputs, Staged, absolute};
use spritz_import::{Import, Options};

use super::editing::revise;
use super::variant::ShownVariant;
use history::History;

pub struct Document {
    /// Panels edit this directly. [`Self::end_gesture`] turns their edits into one undo step.
    pub effect: Effect,
    /// How the stage shows it. This is saved with the effect, but is no part of an undo step.
    pub editor: EditorState,
    pub variant: ShownVariant,
    /// What the command line says that a game would do, each time that it plays.
    pub script: Script,
    /// `None` for a new effect or a built-in one, until it is saved.
    path: Option<PathBuf>,
    /// The preset as last read or written. Image paths are relative to its folder.
    source: Preset,
    history: History,
    /// Those of the project that its file is in.
    colors: Arc<ProjectColors>,
    /// Why the file can no longer be read, if it cannot.
    pub file_problems: Problems,
    pub origin: Option<Origin>,
}

/// The other tool's file that a document came from. Saving never touches it.
pub struct Origin {
    pub import: Arc<Import>,
    pub index: usize,
    pub options: Options,
    /// What the import corrected or left out.
    pub warnings: Problems,
    /// The imported file, and the images that the import read.
    sources: Vec<PathBuf>,
}

/// How a document's file on disk compares with what was last read or written.
pub enum OnDisk {
    Same,
    Changed(Box<Preset>),
    Unreadable(Problems),
}

/// How an effect in any folder can name the image at `file`.
pub fn full_image_path(file: &Path) -> String {
    images::path_from(None, file)
}

impl Document {
    /// A document that has no file yet.
    pub fn new(source: Preset) -> Self {
        Self::with_colors(source, Arc::default())
    }

    fn with_colors(source: Preset, colors: Arc<ProjectColors>) -> Self {
        let effect = source.effect.clone();
        let history = History::new(&effect, source.text().into(), colors.clone());
        Self {
            effect,
            editor: source.editor.clone(),
            variant: ShownVariant::default(),
            script: Script::default(),
            path: None,
            source,
            history,
            colors,
            file_problems: Problems::default(),
            origin: None,
        }
    }

    /// The document of a preset that was read from `path`.
    pub fn of_file(mut source: Preset, path: &Path) -> Self {
        let path = absolute(path);
        source.folder = path.parent().unwrap_or(&path).to_owned();
        let colors = ProjectColors::around(&source.folder, &Disk).unwrap_or_default();
        Self { path: Some(path), ..Self::with_colors(source, colors.into()) }
    }

    /// The document of an import's effect. It has no file of its own yet.
    pub fn imported(
        mut source: Preset,
        import: Arc<Import>,
        index: usize,
        options: Options,
    ) -> Self {
        source.folder = absolute(&Path::new(".").join(&source.folder));
        let (warnings, sources) = (source.warnings.clone(), source.sources.clone());
        let origin = Origin { import, index, options, warnings, sources };
        Self { origin: Some(origin), ..Self::new(source) }
    }

    pub fn open(path: &Path) -> Result<Self, Problems> {
        Ok(Self::of_file(Preset::load(path)?, path))
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The folder that the effect's image paths are relative to.
    pub fn folder(&self) -> &Path {
        &self.source.folder
    }

    /// Shows an effect whose seed, release and parameters the command line has changed. Each of those
    /// is saved as it was, until the user edits it.
    pub fn show_unsaved(&mut self, effect: Effect) {
        self.history.show_unsaved(&effect);
        self.effect = effect;
    }

    /// The effect that saving would write.
    pub fn saved_effect(&self) -> Cow<'_, Effect> {
        self.history.as_saved(&self.effect)
    }

    /// Whether closing it would lose something.
    pub fn is_unsaved(&self) -> bool {
        let is_gone = self.file_problems.has_errors() && !self.path().is_some_and(Path::exists);
        // Merely looking around is saved too, but is not worth a question.
        let (now, saved) = (&self.editor, &self.source.editor);
        let has_same_screenshot =
            (&now.screenshot, now.screenshot_at) == (&saved.screenshot, saved.screenshot_at);
        *self.saved_effect() != self.source.effect || !has_same_screenshot || is_gone
    }

    /// The file of the screenshot behind the effect, if there is one.
    pub fn screenshot(&self) -> Option<PathBuf> {
        let path = &self.editor.screenshot;
        (!path.is_empty()).then(|| resolve(self.folder(), path))
    }

    /// An effect that has no file takes over the backdrop of the one before, so that presets can be
    /// tried one after another on a picture of the game.
    pub fn inherit_backdrop(&mut self, earlier: &Self) {
        if self.path.is_none() {
            let EditorState { backdrop, screenshot_at, .. } = earlier.editor;
            let screenshot =
                earlier.screenshot().map(|it| self.image_path(&it)).unwrap_or_default();
            self.editor = EditorState { backdrop, screenshot, screenshot_at, ..self.editor };
            self.source.editor = self.editor.clone();
        }
    }

    /// Ends a gesture, such as a drag, and records its edits as one undo step.
    pub fn end_gesture(&mut self) {
        self.history.settle(&self.effect);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.effect);
        self.recolor_step();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.effect);
        self.recolor_step();
    }

    /// Takes over the colours that its project's file has now, if that can be read.
    pub fn follow_colors(&mut self) {
        if let Some(colors) =
            self.path.as_ref().and_then(|_| ProjectColors::around(self.folder(), &Disk).ok())
        {
            self.recolor(colors);
        }
    }

    /// Shows other values for the colours of its project. That is no edit, since its file has only their names.
    pub fn preview_colors(&mut self, colors: &ProjectColors) {
        if colors.file == self.colors.file {
            self.recolor(colors.clone());
        }
    }

    fn recolor(&mut self, colors: ProjectColors) {
        if colors != *self.colors {
            self.end_gesture();
            if let Some(effect) =
                revise::recolored(self.source.text(), &self.source.effect, [&self.colors, &colors])
            {
                self.source.effect = effect;
            }
            self.colors = colors.into();
            self.recolor_step();
        }
    }

    fn recolor_step(&mut self) {
        self.history.recolor(&self.colors);
        self.revert_gesture();
    }

    /// Takes back what has been done since the last gesture ended.
    pub fn revert_gesture(&mut self) {
        self.effect = self.history.settled().clone();
    }

    /// Its own file, its project's, and the images and the presets that it names.
    pub fn files(&self) -> Vec<PathBuf> {
        self.path
            .iter()
            .chain(&self.colors.file)
            .cloned()
            .chain(image_files(&self.effect, self.folder()))
            .chain(nested_files(&self.effect, self.folder()))
            .collect()
    }

    /// The files that an export of it must not replace.
    pub fn inputs(&self) -> Inputs {
        let imported = self.origin.iter().flat_map(|it| it.sources.iter().cloned());
        let flat = self.flattened().unwrap_or_default();
        let nested = flat.sources.into_iter().chain(image_files(&flat.effect, self.folder()));
        Inputs::new(self.files().into_iter().chain(nested).chain(imported).chain(self.screenshot()))
    }

    /// The effect with the emitters of its nested effects.
    pub fn flattened(&self) -> Result<Flattened, Problems> {
        self.effect.problems().into_result()?;
        self.effect.flattened(self.folder())
    }

    /// Its file's text, as it was last read or written.
    pub fn file_text(&self) -> Option<&str> {
        self.path.as_ref().map(|_| self.source.text())
    }

    /// How the effect should name the image at `file`.
    pub fn image_path(&self, file: &Path) -> String {
        images::path_from(self.path.as_ref().map(|_| self.folder()), file)
    }

    pub fn on_disk(&self) -> OnDisk {
        match self.path().map(Preset::load) {
            Some(Ok(preset)) if preset.text() != self.source.text() => {
                OnDisk::Changed(preset.into())
            }
            Some(Err(problems)) => OnDisk::Unreadable(problems),
            _ => OnDisk::Same,
        }
    }

    /// Records `preset` as the file's current content, without changing the edited effect.
    pub fn acknowledge(&mut self, preset: Preset) {
        self.history.set_every_text(preset.text().into());
        self.source = preset;
        self.file_problems = Problems::default();
    }

    /// Replaces the effect with the file's current content, as a step that can be undone.
    pub fn reload(&mut self, preset: Preset) {
        self.end_gesture();
        (self.effect, self.editor) = (preset.effect.clone(), preset.editor.clone());
        self.acknowledge(preset);
        self.history.settle_as_saved(&self.effect);
    }

    /// Fails if the effect has an error, since its file would not open again.
    pub fn check_saveable(&self) -> Result<()> {
        match self.effect.problems().iter().find(|it| it.severity() == Severity::Error) {
            Some(error) => bail!("Not saved, since the file would not open again.\n{error}"),
            None => Ok(()),
        }
    }

    /// Writes the effect to `path`, which becomes its file. A failure changes nothing.
    pub fn save(&mut self, path: &Path, data_folder: Option<&Path>) -> Result<()> {
        self.check_saveable()?;
        self.follow_colors();
        let path = absolute(path);
        self.origin.iter().try_for_each(|it| Inputs::new(it.sources.clone()).check(&path))?;
        let (from, to) = (self.folder().to_owned(), path.parent().unwrap_or(&path));
        let stem = path.file_stem().filter(|_| self.path.is_none());
        let mut copies = match self.path {
            None => images::Copies::stage(&self.effect, &path, data_folder)?,
            Some(_) => images::Copies::default(),
        };
        let adapt = |copies: &images::Copies, effect: &mut Effect| {
            copies.rebase(effect, &from, to);
            if let Some(stem) = stem.filter(|_| effect.name == starter::UNTITLED) {
                effect.name = stem.to_string_lossy().into_owned();
            }
        };
        let mut effect = self.saved_effect().into_owned();
        adapt(&copies, &mut effect);
        let mut editor = self.editor.clone();
        if let Some(screenshot) = self.screenshot().filter(|_| from != to) {
            editor.screenshot = images::path_from(Some(to), &screenshot);
        }
        let preset = revise::preset((self.history.text(), &self.colors), &effect, &editor, &path)?;
        ensure!(preset.effect == effect, "{}: would not read back the same", path.display());
        let file = Staged::of_bytes(&path, preset.text().as_bytes())?;
        copies.commit()?;
        file.commit()?;

        self.end_gesture();
        self.history
            .effects_mut()
            .chain([&mut self.effect])
            .for_each(|effect| adapt(&copies, effect));
        self.colors = ProjectColors::around(to, &Disk).unwrap_or_default().into();
        self.history.set_text(preset.text().into(), self.colors.clone());
        (self.source, self.file_problems) = (preset, Problems::default());
        (self.editor, self.path) = (editor, Some(path));
        Ok(())
    }
}
