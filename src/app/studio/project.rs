//! What the window does with a project: it lists, adds and renames its effects, edits its colours and builds it.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use egui::Ui;
use spritz_core::effect::Color;
use spritz_core::files::{Disk, Files};
use spritz_core::problem::{Severity, counted};
use spritz_export::Cancelled;

use super::Studio;
use crate::app::command::Command;
use crate::app::desktop::project::{Job, OpenProject};
use crate::app::desktop::watch::DEBOUNCE;
use crate::app::document::{Document, starter};
use crate::app::panels::commands::ProjectRequest;
use crate::app::panels::dialogs::Dialog;
use crate::app::panels::dialogs::naming::{Named, Naming};
use crate::project::Project;

impl Studio {
    /// A project stays open while a built-in preset, or a file from no project, is being looked at.
    pub(super) fn enter_documents_project(&mut self) {
        if let Some(folder) = self.document.path().and_then(|it| Project::folder_around(it).ok()) {
            self.enter_project(&folder);
        }
    }

    pub(super) fn enter_project(&mut self, folder: &Path) {
        if self.project.as_ref().is_none_or(|it| it.project.folder != folder) {
            match OpenProject::new(folder, &self.files.desktop.wake) {
                Ok(project) => {
                    self.leave_project();
                    self.project = Some(project);
                }
                Err(error) => return self.report(error),
            }
            self.reload_project();
        }
    }

    /// Returns whether all that was saved has been built. If not, it says why, once.
    pub(super) fn leave_project(&mut self) -> bool {
        let outcome = self.project.as_mut().map_or(Ok(()), OpenProject::finish);
        outcome.map_err(|error| self.report(error.context("The project was not built"))).is_ok()
    }

    fn reload_project(&mut self) {
        match self.project.as_mut().map(OpenProject::reload) {
            Some(Ok(effects)) => self.gallery.set_own_effects(effects),
            Some(Err(error)) => self.report(error),
            None => {}
        }
    }

    pub(super) fn follow_project(&mut self, ui: &Ui) {
        // A colour is written once its drag is over.
        let is_in_gesture = self.is_in_gesture(ui);
        if let Some((name, color)) = self.changed_color.take_if(|_| !is_in_gesture) {
            self.change_project(|project| project.set_color(&name, color));
        }
        let Some(open) = &mut self.project else { return };
        if open.follow_build() && !matches!(self.dialog, Some(Dialog::Build)) {
            match &open.build.outcome {
                Some(Err(error)) if !error.is::<Cancelled>() => {
                    self.notices
                        .push(Severity::Error, format!("The project was not built.\n{error:#}"));
                }
                Some(Ok(built)) if built.missing_count > 0 => {
                    let (pages, key) = (
                        counted(built.missing_count, "page"),
                        Command::Build.shortcut_text(ui.ctx()),
                    );
                    self.notices.push(Severity::Warning, format!("The project is built, but Roblox lacks {pages} of its sprites. Press {key} to upload."));
                }
                _ => {}
            }
        }
        if !is_in_gesture && open.changes.take() {
            self.reload_project();
        } else if open.changes.is_waiting() {
            ui.ctx().request_repaint_after(DEBOUNCE);
        }
    }

    pub(super) fn build_project(&mut self, job: Job) {
        self.project.iter_mut().for_each(|it| it.build.request(job));
        self.dialog = Some(Dialog::Build);
    }

    pub(super) fn run_project_request(&mut self, request: ProjectRequest) {
        match request {
            ProjectRequest::Duplicate(file) => {
                self.change_project(|it| it.duplicate(&file))
                    .into_iter()
                    .for_each(|copy| self.open_file(&copy));
            }
            ProjectRequest::Name(named) => self.dialog = Some(Dialog::Naming(Naming::new(named))),
            ProjectRequest::SetColor(index, color) => {
                let Some(colors) = self.project.as_mut().map(|it| &mut it.project.colors) else {
                    return;
                };
                let Some(named) = colors.named.get_mut(index) else { return };
                named.1 = color;
                self.changed_color = Some(named.clone());
                self.document.preview_colors(colors);
            }
        }
    }

    /// It fails if the name will not do, so that the dialog can say why.
    pub(super) fn use_name(&mut self, named: &Named, name: &str) -> Result<()> {
        let project = &self.project.as_ref().context("No project is open.")?.project;
        let stem = name.strip_suffix(".toml").unwrap_or(name);
        match named {
            Named::NewColor => {
                let name = name.trim_start_matches('$');
                project
                    .colors
                    .check_new_name(name)
                    .map_err(|why| anyhow!("That will not do: {why}."))?;
                self.change_project(|it| it.set_color(name, Color::WHITE));
            }
            Named::NewEffect => {
                let (path, mut effect) = (project.path_for(stem, None)?, starter::preset().effect);
                stem.clone_into(&mut effect.name);
                if self.change_project(|it| it.add_effect(&path, &effect.to_toml())).is_some() {
                    self.open_file(&path);
                }
            }
            Named::Effect(file) => {
                let is_same = |it: &Path| Disk.full_path(it) == Disk.full_path(file);
                let is_open = self.document.path().is_some_and(is_same);
                let is_used = self.document.files().iter().any(|it| is_same(it));
                ensure!(!is_used || !self.document.is_unsaved(), "Save the open effect first.");
                project.path_for(stem, file.parent())?;
                if let Some(path) =
                    self.change_project(|it| it.rename(file, stem)).filter(|_| is_open)
                {
                    self.document = Document::open(&path)?;
                    self.present_document();
                }
            }
        }
        Ok(())
    }

    /// Changes the project's files, and then shows and builds the result.
    fn change_project<T>(&mut self, change: impl FnOnce(&Project) -> Result<T>) -> Option<T> {
        let open = self.project.as_mut()?;
        let outcome = change(&open.project).inspect(|_| open.build.request(Job::Build));
        self.reload_project();
        outcome.map_err(|error| self.report(error)).ok()
    }
}
