//! Choosing a file: in the system's dialog if there is one, or else in the studio's own browser.

use egui::{RichText, Ui};

use super::browser::Browser;
use super::{Dialog, Place, buttons, modal, title};
use crate::app::desktop::Desktop;
use crate::app::desktop::dialog::{Answer, Request, SystemDialog};
use crate::app::studio::Studio;
use crate::app::studio::files::Purpose;
use crate::app::theme;

pub enum Chooser {
    System(SystemDialog, Request),
    Own(Browser),
}

impl Chooser {
    pub fn new(request: Request, desktop: &Desktop) -> Self {
        match SystemDialog::open(&request, desktop) {
            Some(dialog) => Self::System(dialog, request),
            None => Self::Own(Browser::new(request)),
        }
    }

    pub(super) fn show(mut self, ui: &Ui, studio: &mut Studio, purpose: Purpose) -> Option<Dialog> {
        let answer = match &mut self {
            Self::System(dialog, request) => dialog.take_answer().or_else(|| waiting(ui, request)),
            Self::Own(browser) => browser.show(ui),
        };
        match (answer, self) {
            (Some(Answer::Picked(path)), chooser) => {
                // The system's dialog asks before it lets a file be replaced.
                studio.use_file(path, purpose, matches!(chooser, Self::System(..)));
                None
            }
            (Some(Answer::Cancelled), _) => {
                studio.choose_no_file(&purpose);
                None
            }
            (Some(Answer::Unavailable), Self::System(_, request)) => {
                ui.ctx().request_repaint();
                Some(Dialog::File(Self::Own(Browser::new(request)), purpose))
            }
            (_, chooser) => Some(Dialog::File(chooser, purpose)),
        }
    }
}

/// A system's dialog may also hang, or open out of sight, so there is a way around it.
fn waiting(ui: &Ui, request: &Request) -> Option<Answer> {
    let (browses, _) = modal(ui, "waiting", Place::Center, 380.0, |ui| {
        title(ui, request.title);
        ui.label(RichText::new("Waiting for your system's file dialog.").color(theme::MUTED));
        buttons(ui, &[("Browse here instead", true), ("Cancel", false)])
    });
    Some(if browses? { Answer::Unavailable } else { Answer::Cancelled })
}
