//! Shows the open dialog, and acts on its answer.

use egui::Ui;

use super::Studio;
use crate::app::panels::dialogs::export::{Browse, ExportView};
use crate::app::panels::dialogs::presets::Use;
use crate::app::panels::dialogs::{Dialog, Outcome, Purpose, Question, Reply, build};

impl Studio {
    pub(super) fn show_dialog(&mut self, ui: &Ui) {
        let Some(dialog) = self.dialog.take() else { return };
        match self.follow_dialog(ui, dialog) {
            Some(dialog) => self.dialog = Some(dialog),
            None => ui.ctx().request_repaint(),
        }
    }

    /// Gives the dialog back if it stays open. One that closes may open another.
    fn follow_dialog(&mut self, ui: &Ui, dialog: Dialog) -> Option<Dialog> {
        match dialog {
            Dialog::Question(question) => match question.show(ui, &self.document) {
                None => return Some(Dialog::Question(question)),
                Some(reply) => self.answer(question, reply),
            },
            Dialog::File(mut chooser, purpose) => match chooser.show(ui) {
                Outcome::Open => return Some(Dialog::File(chooser, purpose)),
                Outcome::Dismissed => self.choose_no_file(&purpose),
                Outcome::Answered(path) => {
                    self.use_file(path, purpose, chooser.has_asked_to_replace())
                }
            },
            Dialog::Export(mut export) => {
                let (usual_folder, wake) = (&self.usual_folder(), &self.files.desktop.wake);
                let view = &mut ExportView {
                    choices: &mut self.export,
                    document: &self.document,
                    usual_folder,
                    wake,
                };
                match export.show(ui, view) {
                    Outcome::Open => return Some(Dialog::Export(export)),
                    Outcome::Dismissed => {}
                    Outcome::Answered(Browse) => self.choose_file(Purpose::Export),
                }
            }
            Dialog::Reading(mut reading) => {
                match reading.show(ui) {
                    Outcome::Open => return Some(Dialog::Reading(reading)),
                    Outcome::Dismissed => {}
                    Outcome::Answered(Ok(opened)) => self.take_opened(opened),
                    Outcome::Answered(Err(error)) => self.report(error),
                }
                if reading.is_first {
                    self.offer_orphan();
                }
            }
            Dialog::Picker(mut picker) => match picker.show(ui) {
                Outcome::Open => return Some(Dialog::Picker(picker)),
                Outcome::Dismissed => {}
                Outcome::Answered(index) => {
                    self.open_entry(&picker.import, index, self.options_for(&picker.import))
                }
            },
            Dialog::Palette(mut palette) => match palette.show(ui, &self.commands()) {
                Outcome::Open => return Some(Dialog::Palette(palette)),
                Outcome::Dismissed => {}
                Outcome::Answered(command) => self.queue(command),
            },
            Dialog::Presets(mut presets) => match presets.show(ui) {
                Outcome::Open => return Some(Dialog::Presets(presets)),
                Outcome::Dismissed => {}
                Outcome::Answered(other) => match presets.usage {
                    Use::Insert => self.insert_emitters_of(&other),
                    Use::Nest => self.nest(&other),
                },
            },
            Dialog::Naming(mut naming) => match naming.show(ui) {
                Outcome::Open => return Some(Dialog::Naming(naming)),
                Outcome::Dismissed => {}
                Outcome::Answered(name) => {
                    naming.refusal = format!("{:#}", self.use_name(&naming.named, &name).err()?);
                    return Some(Dialog::Naming(naming));
                }
            },
            Dialog::Build => {
                let is_unsaved = self.document.is_unsaved();
                return build::show(ui, self.project.as_mut()?, is_unsaved)
                    .then_some(Dialog::Build);
            }
            Dialog::Scale(mut scale) => {
                if scale.show(ui, &mut self.document, self.scene.atlas.measures()) {
                    return Some(Dialog::Scale(scale));
                }
            }
        }
        None
    }

    fn answer(&mut self, question: Question, reply: Reply) {
        match (question, reply) {
            (Question::Unsaved(departure), Reply::Keep) => self.save(Some(departure)),
            (Question::Unsaved(departure), Reply::Drop) => self.leave(departure),
            (Question::ChangedOnDisk(preset), Reply::Keep) => self.document.acknowledge(*preset),
            (Question::ChangedOnDisk(preset), Reply::Drop) => self.document.reload(*preset),
            (Question::Replace { path, then }, Reply::Drop) => self.write(&path, then),
            (Question::Recover(orphan), Reply::Keep) => self.recover(*orphan),
            (Question::Recover(orphan), Reply::Drop) => {
                orphan.discard();
                self.offer_orphan();
            }
            (_, Reply::Cancel) | (Question::Replace { .. }, Reply::Keep) => {}
        }
    }
}
