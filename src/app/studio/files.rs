//! Opening and saving, with a question wherever work could be lost.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use spritz_core::preset::editor_state::BackdropKind;
use spritz_core::sprite::load::{self, resolve};
use spritz_files::{file_name, has_extension, safe_stem, starting_folder};

use super::Studio;
use super::art::FONT_EXTENSIONS;
use crate::app::command::Command;
use crate::app::desktop::dialog::Request;
use crate::app::document::{Document, OnDisk};
use crate::app::opening::{Opened, Opening};
use crate::app::panels::dialogs::import::Reading;
use crate::app::panels::dialogs::{Chooser, Departure, Dialog, Purpose, Question};
use crate::project::Project;

pub(super) const PRESET_EXTENSION: &str = "toml";
static OPENED_EXTENSIONS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [PRESET_EXTENSION].into_iter().chain(spritz_import::extensions()).collect());

impl Studio {
    pub fn open(&mut self, document: Document) {
        self.ask_to_leave(Departure::Open(document.into()));
    }

    pub fn open_file(&mut self, path: &Path) {
        if Project::is_named_by(path) {
            return match Opened::project(path) {
                Ok(opened) => self.take_opened(opened),
                Err(error) => self.report(error),
            };
        }
        if spritz_import::is_other_tools_file(path) {
            let (file, options) = (path.to_owned(), self.import_options());
            let read = move || Opened::import(&file, &options);
            let opening = Opening::start(path, &self.files.desktop.wake, read);
            return self.dialog = Some(Dialog::Reading(Reading { opening, is_first: false }));
        }
        match Document::open(path) {
            Ok(document) => self.open(document),
            Err(problems) => self.report(problems),
        }
    }

    /// Opens the document that a file held, or offers the choice among its effects.
    pub fn take_opened(&mut self, Opened { document, choices, project }: Opened) {
        project.into_iter().for_each(|folder| self.enter_project(&folder));
        document.into_iter().for_each(|document| self.open(document));
        choices.into_iter().for_each(|import| self.offer_import(import));
    }

    pub(super) fn ask_to_leave(&mut self, departure: Departure) {
        match self.document.is_unsaved() {
            true => self.ask(Question::Unsaved(departure)),
            false => self.leave(departure),
        }
    }

    /// Closes the document, saved or not, and then opens the next one or quits.
    pub fn leave(&mut self, departure: Departure) {
        match departure {
            Departure::Open(mut document) => {
                document.inherit_backdrop(&self.document);
                self.document = *document;
                self.present_document();
            }
            Departure::Quit => self.has_quit = self.leave_project(),
        }
        self.keep_draft();
    }

    /// Saves to the document's own file, or to one that the user chooses if it has none.
    pub fn save(&mut self, then: Option<Departure>) {
        let Some(path) = self.document.path().map(Path::to_owned) else {
            return self.choose_file(Purpose::SaveAs(then));
        };
        if path.exists() && !matches!(self.document.on_disk(), OnDisk::Same) {
            return self.ask(Question::Replace { path, then });
        }
        self.write(&path, then);
    }

    pub fn write(&mut self, path: &Path, then: Option<Departure>) {
        if let Err(error) = self.document.save(path, self.files.desktop.data_folder.as_deref()) {
            return self.report(error);
        }
        self.document.path().into_iter().for_each(|path| self.files.recent.add(path));
        self.enter_documents_project();
        self.project.iter_mut().for_each(|it| it.note_save(&spritz_files::absolute(path)));
        then.into_iter().for_each(|departure| self.leave(departure));
    }

    pub fn choose_file(&mut self, purpose: Purpose) {
        let is_saving = matches!(purpose, Purpose::SaveAs(_));
        if is_saving && let Err(error) = self.document.check_saveable() {
            return self.report(error);
        }
        let presets = ("Spritz effect", &[PRESET_EXTENSION][..]);
        let images = ("Image", load::EXTENSIONS);
        let format = self.export.settings.format;
        let (title, (kind, extensions)) = match purpose {
            Purpose::Open => ("Open an effect", ("Effect", &OPENED_EXTENSIONS[..])),
            Purpose::SaveAs(_) => ("Save the effect as", presets),
            Purpose::Sprite | Purpose::AnotherSprite => ("Choose a sprite", images),
            Purpose::Mask => ("Choose a mask", images),
            Purpose::NestedEffect => ("Choose an effect to nest", presets),
            Purpose::Picture(_) => ("Choose a picture", ("Image", load::EXTENSIONS)),
            Purpose::Sound(_) => ("Choose a sound", ("Sound", spritz_sound::EXTENSIONS)),
            Purpose::Font => ("Choose a font", ("Font", FONT_EXTENSIONS)),
            Purpose::Shape => ("Choose a shape", images),
            Purpose::Texture => ("Choose the texture's image", images),
            Purpose::Screenshot => ("Choose a screenshot", images),
            Purpose::Export => ("Export to", (format.label(), format.extensions())),
        };
        let (folder, new_name) = match purpose {
            Purpose::Export => {
                let path = self.export.output_path(&self.document.effect, &self.usual_folder());
                (path.parent().unwrap_or(&path).to_owned(), Some(file_name(&path)))
            }
            _ => {
                let of_art = purpose.art_kind().and_then(|it| self.files.recent.folder_of(it));
                (
                    of_art.unwrap_or_else(|| self.usual_folder()),
                    is_saving.then(|| self.suggested_file_name()),
                )
            }
        };
        let request = Request { title, kind, extensions, folder, new_name };
        self.dialog = Some(Dialog::File(Chooser::new(request, &self.files.desktop), purpose));
    }

    /// The document's folder, or else the one that was last used.
    pub fn usual_folder(&self) -> PathBuf {
        let recent = self.files.recent.paths().iter().map(AsRef::as_ref);
        let known = self.document.path().into_iter().chain(recent);
        let folder = known.filter_map(Path::parent).find(|it| it.is_dir()).map(Path::to_owned);
        folder.or_else(starting_folder).unwrap_or_default()
    }

    /// Handles a cancelled file choice, by returning to the dialog that asked for the file, if any.
    pub fn choose_no_file(&mut self, purpose: &Purpose) {
        if matches!(purpose, Purpose::Export) {
            self.run(Command::Export);
        }
    }

    /// `may_replace` says that the user has already agreed to replace a file at that very path.
    pub fn use_file(&mut self, mut path: PathBuf, purpose: Purpose, mut may_replace: bool) {
        if let Some(kind) = purpose.art_kind() {
            self.files.recent.note_choice(kind, &path);
        }
        match purpose {
            Purpose::Open => self.open_file(&path),
            Purpose::Sprite => self.use_sprites(&[path]),
            Purpose::AnotherSprite => self.add_sprite(&path),
            Purpose::Shape => self.use_shape(&path),
            Purpose::Mask => self.use_mask(&path),
            Purpose::NestedEffect => self.use_nested_effect(&path),
            Purpose::Picture(index) => self.use_picture(&path, index),
            Purpose::Sound(index) => {
                self.use_sound(&path, index, self.playback.phase_secs(self.scene.effect()))
            }
            Purpose::Font => self.use_font(&path),
            Purpose::Texture => self.assign_texture(&path),
            Purpose::Screenshot => self.use_screenshot(&path),
            Purpose::Export => {
                self.export.path = Some(path);
                self.run(Command::Export);
            }
            Purpose::SaveAs(then) => {
                if !has_extension(&path, &[PRESET_EXTENSION]) {
                    may_replace &= !path.add_extension(PRESET_EXTENSION);
                }
                match path.exists() && !may_replace {
                    true if self.document.path() == Some(&path) => self.save(then),
                    true => self.ask(Question::Replace { path, then }),
                    false => self.write(&path, then),
                }
            }
        }
    }

    fn use_screenshot(&mut self, file: &Path) {
        let screenshot = self.document.image_path(file);
        if let Err(error) =
            self.stage.backdrop.load_screenshot(&resolve(self.document.folder(), &screenshot))
        {
            return self.report(format!("{} {error}", file.display()));
        }
        let editor = &mut self.document.editor;
        (editor.backdrop, editor.screenshot, editor.screenshot_at) =
            (BackdropKind::Screenshot, screenshot, [0.0; 2]);
    }

    pub(super) fn ask(&mut self, question: Question) {
        self.dialog = Some(Dialog::Question(question));
    }

    fn suggested_file_name(&self) -> String {
        let after_effect =
            || format!("{}.{PRESET_EXTENSION}", safe_stem(&self.document.effect.name));
        self.document.path().map_or_else(after_effect, file_name)
    }
}
