//! Choosing a file: in the system's dialog if there is one, or else in the studio's own browser.

use std::path::PathBuf;

use egui::{RichText, Ui};

use super::browser::Browser;
use super::frame::{Outcome, Place, buttons, modal, title};
use super::question::Departure;
use crate::app::desktop::Desktop;
use crate::app::desktop::dialog::{Answer, Request, SystemDialog};
use crate::app::desktop::recent::ArtKind;
use crate::app::theme;

/// What a file is being chosen for.
pub enum Purpose {
    Open,
    SaveAs(Option<Departure>),
    Sprite,
    AnotherSprite,
    Shape,
    Mask,
    Font,
    /// That of the content parameter at this index.
    Picture(usize),
    /// That of the cue at this index, or else of a new one.
    Sound(Option<usize>),
    NestedEffect,
    Texture,
    Screenshot,
    Export,
}

impl Purpose {
    /// It is `None` for an effect or an export, which belong near the open effect.
    pub fn art_kind(&self) -> Option<ArtKind> {
        use Purpose::*;
        match self {
            Sprite | AnotherSprite | Shape | Mask | Picture(_) | Texture => Some(ArtKind::Picture),
            Screenshot => Some(ArtKind::Screenshot),
            Font => Some(ArtKind::Font),
            Sound(_) => Some(ArtKind::Sound),
            Open | SaveAs(_) | NestedEffect | Export => None,
        }
    }
}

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

    /// Whether the user has already agreed to replace the file that they picked. Only the system's
    /// dialog asks that itself.
    pub fn has_asked_to_replace(&self) -> bool {
        matches!(self, Self::System(..))
    }

    pub fn show(&mut self, ui: &Ui) -> Outcome<PathBuf> {
        let answer = match self {
            Self::System(dialog, request) => dialog.take_answer().or_else(|| waiting(ui, request)),
            Self::Own(browser) => browser.show(ui),
        };
        match (answer, &*self) {
            (Some(Answer::Picked(path)), _) => return Outcome::Answered(path),
            (Some(Answer::Cancelled), _) => return Outcome::Dismissed,
            (Some(Answer::Unavailable), Self::System(_, request)) => {
                ui.ctx().request_repaint();
                *self = Self::Own(Browser::new(request.clone()));
            }
            _ => {}
        }
        Outcome::Open
    }
}

/// Shown while the system's dialog is open. That dialog may hang or open out of sight, so this
/// offers the built-in browser instead.
fn waiting(ui: &Ui, request: &Request) -> Option<Answer> {
    let (browses, _) = modal(ui, "waiting", Place::Center, 380.0, |ui| {
        title(ui, request.title);
        ui.label(RichText::new("Waiting for your system's file dialog.").color(theme::MUTED));
        buttons(ui, &[("Browse here instead", true), ("Cancel", false)])
    });
    Some(if browses? { Answer::Unavailable } else { Answer::Cancelled })
}
