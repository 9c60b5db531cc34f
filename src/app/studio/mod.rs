//! The editor's whole state, and the code that runs one frame of its UI.

mod actions;
mod art;
mod clipboard;
mod dialogs;
mod emitters;
mod file_events;
mod files;
mod imports;
mod layout;
mod other_effects;
mod panels;
mod project;
mod recovery;

use std::fmt::Display;
use std::path::PathBuf;

use egui::{Event, FocusDirection, Popup, Ui};
use spritz_core::effect::{Color, Curve};
use spritz_core::problem::Severity;

use super::command::Command;
use super::desktop::Desktop;
use super::desktop::files::Files;
use super::desktop::layout::{PanelLayout, PanelSizes};
use super::desktop::project::OpenProject;
use super::document::Document;
use super::glide::Glides;
use super::meter::Meter;
use super::panels::commands::Request;
use super::panels::dialogs::export::ExportChoices;
use super::panels::dialogs::{Dialog, Purpose};
use super::panels::gallery::Gallery;
use super::panels::notices::Notices;
use super::panels::stage::{Camera, Stage};
use super::panels::timeline::Timeline;
use super::playback::Playback;
use super::scene::Scene;
use super::selection::Selection;
use super::solo::Solo;
use super::sound::Speaker;
use super::widgets::color::offer_swatches;
use super::widgets::keys::KeyTools;
use super::widgets::text::take_refusal;

pub struct Studio {
    pub document: Document,
    pub files: Files,
    pub project: Option<OpenProject>,
    /// A colour of the project's that is being edited, and is not in its file yet.
    changed_color: Option<(String, Color)>,
    /// The emitter in the inspector, or `None` for the effect's own properties.
    pub selected: Option<usize>,
    pub selection: Selection,
    /// The emitter to select again when the user leaves the Effect tab.
    pub last_selected: usize,
    pub solo: Solo,
    glides: Glides,
    pub scene: Scene,
    pub playback: Playback,
    pub speaker: Speaker,
    pub meter: Meter,
    pub notices: Notices,

    pub gallery: Gallery,
    pub stage: Stage,
    pub timeline: Timeline,
    panel_sizes: PanelSizes,
    /// The panels, and whether the welcome is shown, as this window last read or wrote them.
    kept_layout: (PanelLayout, bool),
    pub key_tools: KeyTools,
    pub export: ExportChoices,
    pub dialog: Option<Dialog>,
    /// Requests made during this frame. They are carried out once the panels are done with the
    /// state.
    queued: Vec<Request>,
    clipboard_use: Option<ClipboardUse>,
    /// Images or a sound that have been dropped, and when, until it is known where.
    dropped: Option<(Vec<PathBuf>, f64)>,
    /// Whether the effect is held by a key, which releases it on going up.
    is_hold_key_down: bool,
    /// Nothing is left to save, and the window may close.
    pub has_quit: bool,
}

/// What a command wants of the system's clipboard.
enum ClipboardUse {
    Write(String),
    /// The text comes back as an event in a later frame.
    Read,
}

impl Studio {
    pub fn new(document: Document, desktop: Desktop) -> Self {
        let mut studio = Self {
            document,
            speaker: Speaker::new(desktop.plays_sounds),
            files: Files::new(desktop),
            project: None,
            changed_color: None,
            selected: None,
            selection: Selection::default(),
            last_selected: 0,
            solo: Solo::default(),
            glides: Glides::default(),
            scene: Scene::default(),
            playback: Playback::default(),
            meter: Meter::default(),
            notices: Notices::default(),
            gallery: Gallery::default(),
            stage: Stage::default(),
            timeline: Timeline::default(),
            panel_sizes: PanelSizes::default(),
            kept_layout: Default::default(),
            key_tools: KeyTools::default(),
            export: ExportChoices::default(),
            dialog: None,
            queued: Vec::new(),
            clipboard_use: None,
            dropped: None,
            is_hold_key_down: false,
            has_quit: false,
        };
        studio.restore_layout();
        studio.present_document();
        studio
    }

    pub fn title(&self) -> String {
        let mark = if self.document.is_unsaved() { "*" } else { "" };
        format!("{mark}{} – Spritz", self.document.effect.name)
    }

    /// Every scene that may have been shown, the edited one first.
    pub fn scenes(&mut self) -> impl Iterator<Item = &mut Scene> {
        let others = self.stage.comparison.scenes().iter_mut().chain(self.gallery.scenes());
        std::iter::once(&mut self.scene).chain(others)
    }

    /// Queues a command. It runs in this frame if the panels are still being shown, or else in the
    /// next.
    pub fn queue(&mut self, command: Command) {
        self.queued.push(Request::Run(command));
    }

    /// Tells the user of a failure.
    pub fn report(&mut self, error: impl Display) {
        self.notices.push(Severity::Error, format!("{error:#}"));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.take_shortcuts(ui);
        self.follow_files(ui);
        self.update_scene(ui);
        let played_secs = self.playback.tick(ui.input(|input| input.time), self.scene.effect());
        self.gallery.advance(played_secs);

        let named = self.project.as_ref().map_or(&[][..], |it| &it.project.colors.named);
        offer_swatches(ui, named, || self.document.effect.colors());
        self.show_side_panels(ui);
        self.show_dialog(ui);
        // The stage comes last, so that it shows this frame's edits.
        self.run_queued(ui);
        self.update_scene(ui);
        self.show_stage(ui);
        self.run_queued(ui);
        self.update_scene(ui);
        self.speaker.follow(&self.scene, self.document.folder(), &self.playback);

        if !self.is_in_gesture(ui) {
            self.document.end_gesture();
            self.keep_draft();
            self.keep_layout();
        }
        self.use_clipboard(ui.ctx());
        if let Some(refusal) = take_refusal(ui) {
            self.report(refusal);
        }
        if self.playback.is_playing || self.changed_color.is_some() {
            ui.ctx().request_repaint();
        }
    }

    /// Resets the editor's state for a document that has just been opened.
    fn present_document(&mut self) {
        // A moment starts with the game's unseen `screen`, which would tell a newcomer nothing.
        let (emitters, unseen) = (&self.document.effect.emitters, Curve::constant(0.0));
        let first_seen = emitters.iter().position(|it| it.opacity != unseen);
        self.selected = first_seen.or((!emitters.is_empty()).then_some(0));
        (self.selection, self.solo, self.glides) = Default::default();
        self.timeline = Timeline::default();
        self.export = ExportChoices::default();
        self.stage.camera = Camera::restored(&self.document.editor);
        self.scene.forget_images();
        self.playback.restart();
        self.document.path().into_iter().for_each(|path| self.files.recent.add(path));
        self.present_origin();
        self.enter_documents_project();
        if *self.document.saved_effect() != self.document.effect {
            let message =
                "The values from the command line are shown, but are saved only if you edit them.";
            self.notices.push(Severity::Warning, message.to_owned());
        }
    }

    /// Whether the user is in the middle of an edit that should be a single undo step.
    fn is_in_gesture(&self, ui: &Ui) -> bool {
        ui.ctx().dragged_id().is_some() || matches!(self.dialog, Some(Dialog::Scale(_)))
    }

    fn take_shortcuts(&mut self, ui: &Ui) {
        if self.dialog.is_none() && ui.ctx().dragged_id().is_none() {
            let is_typing = ui.ctx().text_edit_focused() || Popup::is_any_open(ui.ctx());
            self.follow_hold_key(ui, is_typing);
            let pressed = ui.input_mut(|input| Command::take_pressed(input, is_typing));
            self.queued.extend(pressed.into_iter().map(Request::Run));
            ui.input(|input| {
                let pasted = input.events.iter().filter_map(|event| match event {
                    Event::Paste(text) if !is_typing => Some(Request::Paste(text.clone())),
                    _ => None,
                });
                self.queued.extend(pasted);
            });
        } else {
            // A drag of a slider may go on while the effect is held and released.
            self.follow_hold_key(ui, self.dialog.is_some());
        }
        if !self.queued.is_empty() {
            ui.memory_mut(|memory| {
                // egui has already treated an arrow key as a move of the focus, so cancel that.
                memory.move_focus(FocusDirection::None);
                // End text input, so that the typed value is applied before the command runs.
                memory.stop_text_input();
            });
        }
    }

    fn follow_hold_key(&mut self, ui: &Ui, is_typing: bool) {
        for is_down in ui.input_mut(|input| Command::take_hold_key(input, is_typing)) {
            let was_down = std::mem::replace(&mut self.is_hold_key_down, is_down);
            if is_down && self.can_run(Command::Hold) {
                self.playback.hold();
            } else if was_down {
                self.playback.release();
            }
        }
    }

    fn run_queued(&mut self, ui: &Ui) {
        for request in std::mem::take(&mut self.queued) {
            // Opening the tracks is part of the edit that asked for it.
            if !matches!(request, Request::ShowTracks) {
                self.document.end_gesture();
            }
            match request {
                Request::Run(command) => self.run(command),
                Request::Open(document) => self.open(*document),
                Request::OpenFile(path) => self.open_file(&path),
                Request::Insert(other) => self.insert_emitters_of(&other),
                Request::Nest(other) => self.nest(&other),
                Request::Project(request) => self.run_project_request(request),
                Request::Paste(text) => self.paste(&text),
                Request::Select(index) => {
                    self.select(index..self.document.effect.emitters.len().min(index + 1));
                }
                Request::ShowTracks => {
                    let owner = self.selected_emitter().map(|it| it.name.clone());
                    self.timeline.show_tracks(owner);
                }
                Request::MoveEmitter { from, to } => self.move_emitters(from, to),
                Request::ChoosePicture(index) => self.choose_file(Purpose::Picture(index)),
                Request::ChooseSound(index) => self.choose_file(Purpose::Sound(Some(index))),
                Request::FireCue(name) => self.fire_cue(&name),
                Request::FireBurst(point) => self.fire_burst(point),
            }
            ui.ctx().request_repaint();
        }
    }

    /// Updates the edited scene to the current effect and playback time.
    fn update_scene(&mut self, ui: &Ui) {
        let effect = &self.document.effect;
        self.selected =
            self.selected.and_then(|it| Some(it.min(effect.emitters.len().checked_sub(1)?)));
        self.last_selected = self.selected.unwrap_or(self.last_selected);
        self.selection.follow(effect, self.selected);
        let mut shown = self.document.variant.apply(self.solo.apply(effect));
        self.glides.apply(&mut shown, self.playback.is_playing.then(|| ui.input(|it| it.time)));
        if let Some(screen) = self.stage.screen {
            screen.apply(shown.to_mut(), self.document.editor.widget);
        }
        self.scene.set_effect(ui.ctx(), &shown, self.document.folder());
        let (has_restarted, time_secs) = (self.playback.take_restart(), self.playback.time_secs());
        for player in self.stage.comparison.players_with(&mut self.scene) {
            player.set_release_secs(self.playback.release_secs(player.effect()));
            if has_restarted {
                player.clear_input();
                player.rehearse(&self.document.script);
            }
            player.seek(time_secs);
        }
    }

    /// The edited effect's player, and those that it is being compared with.
    pub fn players_in_step(&mut self) -> impl Iterator<Item = &mut spritz_core::Player> {
        self.stage.comparison.players_with(&mut self.scene)
    }
}
