//! The parts of the window. Each shows a piece of the [`Studio`], and edits it or queues commands.

pub mod dialogs;
pub mod gallery;
pub mod inspector;
pub mod menu;
pub mod notices;
pub mod stage;
pub mod timeline;

use egui::{Align, Layout, Rect, Response, RichText, Ui, UiBuilder};

use super::command::Command;
use super::studio::Studio;
use super::theme;
use super::widgets::buttons::{icon_button, menu_item};

/// A command as a button with its icon.
fn command_button(ui: &mut Ui, studio: &mut Studio, command: Command) {
    let button =
        |ui: &mut Ui| icon_button(ui, command.icon(), command.label(), studio.is_on(command));
    let response = ui.add_enabled(studio.can_run(command), button);
    queue_on_click(response, studio, command);
}

/// Makes `response` the button of a command, with its tooltip.
fn queue_on_click(response: Response, studio: &mut Studio, command: Command) {
    let tooltip = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.label(command.label());
            ui.label(RichText::new(command.shortcut_text(ui.ctx())).color(theme::MUTED));
        });
    };
    if response.on_hover_ui(tooltip).clicked() {
        studio.queued.push(command);
    }
}

/// A command as a line of a menu.
fn command_item(ui: &mut Ui, studio: &mut Studio, command: Command) {
    let (shortcut, is_on) = (command.shortcut_text(ui.ctx()), studio.is_on(command) == Some(true));
    let item = |ui: &mut Ui| menu_item(ui, command.icon(), command.label(), &shortcut, is_on);
    if ui.add_enabled(studio.can_run(command), item).clicked() {
        studio.queued.push(command);
    }
}

/// A row of controls in `rect`, that starts from the given side.
fn toolbar(ui: &mut Ui, rect: Rect, side: Align) -> Ui {
    let layout = match side {
        Align::Max => Layout::right_to_left(Align::Center),
        _ => Layout::left_to_right(Align::Center),
    };
    let mut bar = ui.new_child(UiBuilder::new().max_rect(rect).layout(layout));
    bar.spacing_mut().item_spacing.x = 2.0;
    bar
}

/// A short line between two groups of a toolbar.
fn divider(ui: &mut Ui) {
    let rect = ui.allocate_space(egui::vec2(9.0, 16.0)).1;
    ui.painter().vline(rect.center().x, rect.y_range(), (1.0, theme::FILL));
}

/// Commands as a menu, with a line between its groups.
fn command_menu(ui: &mut Ui, studio: &mut Studio, groups: &[&[Command]]) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|&command| command_item(ui, studio, command));
    }
}
