//! Finds any command by a few letters of its name.

use egui::{Key, Modifiers, ScrollArea, Ui};
use lucide_icons::Icon;

use super::{Place, modal};
use crate::app::command::{Command, MENUS};
use crate::app::studio::Studio;
use crate::app::widgets::buttons::list_row;
use crate::app::widgets::text::{has_words, text_box};

const HINT: &str = "Type a command";

#[derive(Default)]
pub struct Palette {
    words: String,
    current: usize,
}

impl Palette {
    pub(super) fn show(mut self, ui: &Ui, studio: &mut Studio) -> Option<Self> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        let is_entered = pressed(Key::Enter);
        let (picked, is_dismissed) = modal(ui, "palette", Place::Center, 420.0, |ui| {
            let search =
                ui.add(text_box(&mut self.words, Icon::Search, HINT)).accessible_name(HINT);
            if !search.has_focus() {
                search.request_focus();
            }
            let found = self.found(studio);
            let current =
                if search.changed() { 0 } else { self.current.saturating_add_signed(step) };
            self.current = current.min(found.len().saturating_sub(1));
            let mut picked = found.get(self.current).copied().filter(|_| is_entered);

            ui.spacing_mut().item_spacing.y = 0.0;
            if found.is_empty() {
                ui.weak("No command has these words.");
            }
            ScrollArea::vertical().max_height(312.0).min_scrolled_height(312.0).show(ui, |ui| {
                for (index, &command) in found.iter().enumerate() {
                    let (label, shortcut) = (command.label(), command.shortcut_text(ui.ctx()));
                    let texts = [label, &shortcut, &format!("Run: {label}")];
                    let row = list_row(ui, command.icon(), texts, index == self.current);
                    if index == self.current && (step != 0 || search.changed()) {
                        row.scroll_to_me(None);
                    }
                    picked = picked.or(row.clicked().then_some(command));
                }
            });
            picked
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
                |it: &&Command| has_words(&format!("{title} {}", it.label()), &self.words);
            found.extend(commands.filter(matches).filter(|&&it| studio.can_run(it)));
        }
        found.sort_by_key(|it: &Command| !has_words(it.label(), &self.words));
        found
    }
}
