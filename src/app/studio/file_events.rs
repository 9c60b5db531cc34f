//! File events that no command triggers: dropped files, and changes on disk.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::Ui;
use spritz_core::problem::Severity;
use spritz_files::has_extension;

use super::Studio;
use super::art::{FONT_EXTENSIONS, is_image};
use crate::app::desktop::files::Files;
use crate::app::desktop::watch::DEBOUNCE;
use crate::app::document::OnDisk;
use crate::app::panels::content_field::hovered_picture_slot;
use crate::app::panels::dialogs::{Purpose, Question};
use crate::app::widgets::library::LibraryRequest;

impl Studio {
    /// Handles dropped files, and files that have changed on disk.
    pub(super) fn follow_files(&mut self, ui: &Ui) {
        let Files { watch, desktop, .. } = &mut self.files;
        if let Err(error) = watch.set_files(
            [self.document.files(), self.scene.nested_files.clone()].concat(),
            &desktop.wake,
        ) {
            let message = format!("Changes on disk will not be noticed: {error}");
            self.notices.push(Severity::Warning, message);
        }
        self.take_dropped_files(ui);
        self.land_dropped_files(ui);
        self.follow_library();
        self.follow_project(ui);
        let screenshot = self.document.screenshot();
        if let Err(error) = self.stage.backdrop.follow_screenshot(screenshot.as_deref()) {
            let message = format!("The screenshot {} {error}", self.document.editor.screenshot);
            self.notices.push(Severity::Warning, message);
        }
        if self.dialog.is_some() || self.is_in_gesture(ui) {
            return;
        }
        if self.files.watch.changes.take() {
            self.reload();
        }
        if self.files.watch.changes.is_waiting() {
            ui.ctx().request_repaint_after(DEBOUNCE);
        }
    }

    /// Reads the user's library when its menu opens, and writes the changes that are made there.
    fn follow_library(&mut self) {
        let libraries = &mut self.key_tools.library;
        let Some(request) = libraries.request.take() else { return };
        let outcome = match (&self.files.library, request) {
            (None, request) => return request.apply(&mut libraries.own),
            (Some(file), LibraryRequest::Read) => file.read(),
            (Some(file), request) => file.change(|library| request.apply(library)),
        };
        match outcome {
            Ok(library) => libraries.own = library,
            Err(error) => self.report(error),
        }
    }

    fn take_dropped_files(&mut self, ui: &Ui) {
        let mut paths: Vec<PathBuf> =
            ui.input(|it| it.raw.dropped_files.iter().map(|it| it.path().to_owned()).collect());
        let why =
            if self.dialog.is_some() { "Answer the dialog first" } else { "Drop one at a time" };
        let has_a_place =
            paths.iter().all(|it| is_image(it)) || paths.iter().all(|it| is_sound(it));
        if self.dialog.is_none() && !paths.is_empty() && has_a_place {
            self.dropped = Some((paths, ui.input(|it| it.time)));
            return;
        }
        if let Some(path) = paths.pop_if(|_| self.dialog.is_none()) {
            let purpose = match has_extension(&path, FONT_EXTENSIONS) {
                true => Purpose::Font,
                false if is_image(&path) => Purpose::Sprite,
                false if is_sound(&path) => Purpose::Sound(None),
                false => Purpose::Open,
            };
            self.use_file(path, purpose, false);
        }
        if let Some(path) = paths.first() {
            self.notices
                .push(Severity::Warning, format!("{} was not opened. {why}.", path.display()));
        }
    }

    /// A sound becomes a cue, where it lands on the timeline or else at the playhead. Images become a new sprite
    /// on the stage, a parameter's picture on its slot, and anywhere else the picture of the selected emitters.
    fn land_dropped_files(&mut self, ui: &Ui) {
        // A window is told where the pointer is only once the drag from another program is over.
        const PATIENCE: Duration = Duration::from_millis(300);
        let (pointer, secs) = ui.input(|it| (it.pointer.hover_pos(), it.time));
        let is_due = |it: &mut (_, f64)| pointer.is_some() || secs - it.1 >= PATIENCE.as_secs_f64();
        match (self.dropped.take_if(is_due), self.stage.shown_at) {
            (Some((files, _)), _) if is_sound(&files[0]) => {
                let secs = pointer.and_then(|it| self.timeline.secs_at(it));
                let secs = secs.unwrap_or(self.playback.phase_secs(self.scene.effect()));
                files.iter().for_each(|file| self.use_sound(file, None, secs));
            }
            (Some((files, _)), _) if let Some(index) = hovered_picture_slot(ui) => {
                self.use_picture(&files[0], index)
            }
            (Some((files, _)), Some((rect, placement)))
                if pointer.is_none_or(|it| rect.contains(it)) =>
            {
                self.place_images(files, pointer.map_or([0.0; 2], |it| placement.to_stage(it)));
            }
            (Some((files, _)), _) => self.use_images(files),
            (None, _) if self.dropped.is_some() => ui.ctx().request_repaint_after(PATIENCE / 4),
            (None, _) => {}
        }
    }

    pub(super) fn reload(&mut self) {
        self.scene.forget_images();
        self.document.follow_colors();
        self.document.file_problems = Default::default();
        match self.document.on_disk() {
            OnDisk::Same => {}
            OnDisk::Unreadable(problems) => self.document.file_problems = problems,
            OnDisk::Changed(preset) if self.document.is_unsaved() => {
                self.ask(Question::ChangedOnDisk(preset));
            }
            OnDisk::Changed(preset) => self.document.reload(*preset),
        }
    }
}

fn is_sound(path: &Path) -> bool {
    has_extension(path, spritz_sound::EXTENSIONS)
}
