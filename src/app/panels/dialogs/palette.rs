//! Finds any command by a few letters of its name.

use egui::Ui;

use super::search::{Row, Search};
use super::{Place, modal};
use crate::app::command::{Command, MENUS};
use crate::app::studio::Studio;
use crate::app::widgets::text::has_words;

#[derive(Default)]
pub struct Palette(Search);

impl Palette {
    pub(super) fn show(mut self, ui: &Ui, studio: &mut Studio) -> Option<Self> {
        let (picked, is_dismissed) = modal(ui, "palette", Place::Center, 420.0, |ui| {
            self.0.field(ui, "Type a command");
            let (found, ctx) = (self.found(studio), ui.ctx().clone());
            let picked = self.0.list(ui, found.len(), "No command has these words.", |index| {
                let (command, label) = (found[index], found[index].label().to_owned());
                Row {
                    icon: command.icon(),
                    name: format!("Run: {label}"),
                    label,
                    note: command.shortcut_text(&ctx),
                }
            });
            picked.map(|index| found[index])
        });
        studio.queued.extend(picked);
        (picked.is_none() && !is_dismissed).then_some(self)
    }

    /// Those whose own name has the words come before those that need their menu's title.
    fn found(&self, studio: &Studio) -> Vec<Command> {
        let mut found = Vec::new();
        for (title, groups) in MENUS {
            let commands = groups.iter().copied().flatten().filter(|&&it| it != Command::Palette);
            let matches =
                |it: &&Command| has_words(&format!("{title} {}", it.label()), &self.0.words);
            found.extend(commands.filter(matches).filter(|&&it| studio.can_run(it)));
        }
        found.sort_by_key(|it: &Command| !has_words(it.label(), &self.0.words));
        found
    }
}
