//! The questions that stand between the user and losing work.

use std::path::PathBuf;

use egui::{RichText, Ui};

use super::{Place, buttons, modal, title};
use crate::Preset;
use crate::app::desktop::drafts::Orphan;
use crate::app::studio::Studio;
use crate::app::studio::files::Departure;
use crate::app::theme;
use crate::files::file_name;

pub enum Question {
    Unsaved(Departure),
    /// The file has changed while there are unsaved edits.
    ChangedOnDisk(Box<Preset>),
    /// Saving would overwrite something that the studio has not shown.
    Replace {
        path: PathBuf,
        then: Option<Departure>,
    },
    Recover(Box<Orphan>),
}

#[derive(Clone, Copy)]
enum Reply {
    /// Lose nothing.
    Keep,
    /// Let something go.
    Drop,
    Cancel,
}

impl Question {
    pub(super) fn show(self, ui: &Ui, studio: &mut Studio) -> Option<Self> {
        let (heading, details, replies) = self.wording(studio);
        let (reply, is_dismissed) = modal(ui, &heading, Place::Center, 380.0, |ui| {
            title(ui, &heading);
            ui.label(RichText::new(details).color(theme::MUTED));
            buttons(ui, replies)
        });
        match reply.or(is_dismissed.then_some(Reply::Cancel)) {
            Some(reply) => self.answer(reply, studio),
            None => return Some(self),
        }
        None
    }

    fn wording(&self, studio: &Studio) -> (String, String, &'static [(&'static str, Reply)]) {
        use Reply::*;
        match self {
            Self::Unsaved(_) => (
                format!("Save the changes to {:.60}?", studio.document.effect.name),
                "Without saving, they are lost.".to_owned(),
                &[("Save changes", Keep), ("Discard changes", Drop), ("Cancel", Cancel)],
            ),
            Self::ChangedOnDisk(_) => (
                format!(
                    "{} has changed on disk",
                    studio.document.path().map(file_name).unwrap_or_default()
                ),
                "You have unsaved edits here too. If you reload the file, Undo brings them back."
                    .to_owned(),
                &[("Keep my edits", Keep), ("Reload", Drop)],
            ),
            Self::Replace { path, .. } => (
                format!("Replace {}?", file_name(path)),
                match studio.document.path() == Some(path) {
                    true => "Another program has changed it, and those changes would be lost.",
                    false => "There is a file of that name already.",
                }
                .to_owned(),
                &[("Cancel", Cancel), ("Replace", Drop)],
            ),
            Self::Recover(orphan) => (
                format!("Restore your work on {:.60}?", orphan.draft.effect.name),
                "Spritz stopped before it was saved.".to_owned(),
                &[("Restore", Keep), ("Discard", Drop), ("Ask next time", Cancel)],
            ),
        }
    }

    fn answer(self, reply: Reply, studio: &mut Studio) {
        match (self, reply) {
            (Self::Unsaved(departure), Reply::Keep) => studio.save(Some(departure)),
            (Self::Unsaved(departure), Reply::Drop) => studio.leave(departure),
            (Self::ChangedOnDisk(preset), Reply::Keep) => studio.document.acknowledge(*preset),
            (Self::ChangedOnDisk(preset), Reply::Drop) => studio.document.reload(*preset),
            (Self::Replace { path, then }, Reply::Drop) => studio.write(&path, then),
            (Self::Recover(orphan), Reply::Keep) => studio.recover(*orphan),
            (Self::Recover(orphan), Reply::Drop) => {
                orphan.discard();
                studio.offer_orphan();
            }
            (_, Reply::Cancel) | (Self::Replace { .. }, Reply::Keep) => {}
        }
    }
}
