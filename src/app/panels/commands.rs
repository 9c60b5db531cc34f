//! Commands as buttons and menu items, and what a panel asks the studio to do.

use std::path::PathBuf;

use egui::{Response, RichText, Ui};
use spritz_core::effect::Color;

use super::dialogs::naming::Named;
use crate::app::command::Command;
use crate::app::document::Document;
use crate::app::other_effect::OtherEffect;
use crate::app::theme;
use crate::app::widgets::buttons::{icon_button, menu_item};

/// An action that affects more than a panel's own state. The studio carries it out after the panels
/// have been shown.
pub enum Request {
    Run(Command),
    Open(Box<Document>),
    OpenFile(PathBuf),
    /// Adds an effect's emitters to the open one.
    Insert(OtherEffect),
    /// Adds an effect to the open one, as one layer.
    Nest(OtherEffect),
    Project(ProjectRequest),
    /// Adds the emitters or the keys that this text from the clipboard describes.
    Paste(String),
    /// Selects the emitter at this index alone.
    Select(usize),
    /// Opens the tracks of the selected emitter, or else of the effect, in the timeline.
    ShowTracks,
    /// Moves an emitter, and any that are selected with it, to the place of another.
    MoveEmitter {
        from: usize,
        to: usize,
    },
    /// Asks for the picture of the content parameter at this index.
    ChoosePicture(usize),
    /// Asks for the sound of the cue at this index.
    ChooseSound(usize),
    /// Fires the cue with this name, as a game would.
    FireCue(String),
    /// Fires a burst at a point on the stage or, with `None`, at each emitter's own position.
    FireBurst(Option<[f64; 2]>),
}

/// An action on the open project.
pub enum ProjectRequest {
    Duplicate(PathBuf),
    /// Asks for a name.
    Name(Named),
    /// Changes the colour at this index.
    SetColor(usize, Color),
}

/// How a command's button looks in this frame.
#[derive(Clone, Copy)]
pub struct CommandState {
    pub can_run: bool,
    /// `None` unless it is a toggle.
    pub is_on: Option<bool>,
}

/// The state of every command, and the requests that panels have made.
pub struct Commands {
    states: [CommandState; Command::ALL.len()],
    pub requests: Vec<Request>,
}

impl Commands {
    pub fn new(state_of: impl Fn(Command) -> CommandState) -> Self {
        Self { states: std::array::from_fn(|it| state_of(Command::ALL[it])), requests: Vec::new() }
    }

    pub fn state(&self, command: Command) -> CommandState {
        self.states[command as usize]
    }

    pub fn run(&mut self, command: Command) {
        self.request(Request::Run(command));
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// A command as a button with its icon.
    pub fn button(&mut self, ui: &mut Ui, command: Command) {
        let CommandState { can_run, is_on } = self.state(command);
        let button = |ui: &mut Ui| icon_button(ui, command.icon(), command.label(), is_on);
        self.run_on_click(ui.add_enabled(can_run, button), command);
    }

    /// Runs `command` when `response` is clicked, and gives it the command's tooltip.
    pub fn run_on_click(&mut self, response: Response, command: Command) {
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(command.label());
                ui.label(RichText::new(command.shortcut_text(ui.ctx())).color(theme::MUTED));
            });
        };
        if response.on_hover_ui(tooltip).clicked() {
            self.run(command);
        }
    }

    /// Commands as a menu, with a line between its groups.
    pub fn menu(&mut self, ui: &mut Ui, groups: &[&[Command]]) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, group) in groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            group.iter().for_each(|&command| self.menu_item(ui, command));
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, command: Command) {
        let (shortcut, CommandState { can_run, is_on }) =
            (command.shortcut_text(ui.ctx()), self.state(command));
        let item = |ui: &mut Ui| {
            menu_item(ui, command.icon(), command.label(), &shortcut, is_on == Some(true))
        };
        if ui.add_enabled(can_run, item).clicked() {
            self.run(command);
        }
    }
}
