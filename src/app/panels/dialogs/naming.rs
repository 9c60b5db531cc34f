//! Asks for the name of a project's effect or colour.

use std::path::PathBuf;

use egui::{Key, RichText, Ui};
use lucide_icons::Icon;
use spritz_files::file_stem;

use super::frame::{Outcome, Place, buttons, modal, title};
use crate::app::theme;
use crate::app::widgets::text::text_box;

pub enum Named {
    NewEffect,
    NewColor,
    /// The one in this file.
    Effect(PathBuf),
}

pub struct Naming {
    pub named: Named,
    /// Why the last answer would not do.
    pub refusal: String,
    name: String,
}

impl Naming {
    pub fn new(named: Named) -> Self {
        let name = if let Named::Effect(file) = &named { file_stem(file) } else { String::new() };
        Self { named, refusal: String::new(), name }
    }

    pub fn show(&mut self, ui: &Ui) -> Outcome<String> {
        let (heading, help, action) = match self.named {
            Named::NewEffect => ("New effect", "Its file and its exports get this name.", "Create"),
            Named::NewColor => (
                "New colour",
                "Each colour picker offers it, and a preset writes it as $name.",
                "Add",
            ),
            Named::Effect(_) => (
                "Rename the effect",
                "The project's effects that nest it follow. The game's code needs the new name.",
                "Rename",
            ),
        };
        let (is_accepted, is_dismissed) = modal(ui, "naming", Place::Center, 400.0, |ui| {
            title(ui, heading);
            let field =
                ui.add(text_box(&mut self.name, Icon::Pencil, "Name")).accessible_name("New name");
            field.request_focus();
            if field.changed() {
                self.refusal.clear();
            }
            ui.label(match self.refusal.as_str() {
                "" => RichText::new(help).color(theme::MUTED),
                refusal => RichText::new(refusal).color(theme::ERROR),
            });
            buttons(ui, &[(action, true), ("Cancel", false)])
                .or(ui.input(|it| it.key_pressed(Key::Enter)).then_some(true))
        });
        let answer = (is_accepted == Some(true)).then(|| self.name.trim().to_owned());
        Outcome::of(answer, is_dismissed || is_accepted == Some(false))
    }
}
