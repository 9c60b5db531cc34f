//! All that the window shows, and one frame of it.

mod actions;

use std::fmt::Display;
use std::path::PathBuf;

use egui::{FocusDirection, Ui};

use super::command::Command;
use super::meter::Meter;
use super::panels::gallery::Gallery;
use super::panels::notices::Notices;
use super::panels::stage::Stage;
use super::panels::timeline::Timeline;
use super::panels::{gallery, inspector, menu, stage, timeline};
use super::playback::Playback;
use super::scene::Scene;
use super::widgets::keys::KeyTools;
use super::widgets::text::take_refusal;
use crate::effect::Severity;
use crate::{Effect, Preset};

#[derive(Default)]
pub struct Studio {
    pub effect: Effect,
    pub folder: PathBuf,
    /// The emitter in the inspector, or `None` for the effect's own properties.
    pub selected: Option<usize>,
    pub scene: Scene,
    pub playback: Playback,
    pub meter: Meter,
    pub notices: Notices,

    pub gallery: Gallery,
    pub stage: Stage,
    pub timeline: Timeline,
    pub key_tools: KeyTools,
    /// Asked for during this frame, and carried out once the panels are done with the state.
    pub queued: Vec<Command>,
}

impl Studio {
    pub fn new(preset: Preset) -> Self {
        let mut studio = Self::default();
        studio.open(preset);
        studio
    }

    pub fn title(&self) -> String {
        format!("{} – Spritz", self.effect.name)
    }

    /// Every scene that may have been shown, the edited one first.
    pub fn scenes(&mut self) -> impl Iterator<Item = &mut Scene> {
        std::iter::once(&mut self.scene).chain(self.gallery.scenes())
    }

    /// Tells the user of a failure.
    pub fn report(&mut self, error: impl Display) {
        self.notices.push(Severity::Error, format!("{error:#}"));
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.take_shortcuts(ui);
        self.update_scene(ui);
        let played_secs = self.playback.tick(ui.input(|input| input.time), self.scene.effect());
        self.gallery.advance(played_secs);

        menu::show(ui, self);
        inspector::show(ui, self);
        gallery::show(ui, self);
        timeline::show(ui, self);
        // The stage comes last, so that it shows this frame's edits.
        self.run_queued(ui);
        self.update_scene(ui);
        stage::show(ui, self);
        self.run_queued(ui);
        self.update_scene(ui);

        if let Some(refusal) = take_refusal(ui) {
            self.report(refusal);
        }
        if self.playback.is_playing {
            ui.ctx().request_repaint();
        }
    }

    fn take_shortcuts(&mut self, ui: &Ui) {
        let is_typing = ui.ctx().text_edit_focused();
        let pressed = ui.input_mut(|input| Command::take_pressed(input, is_typing));
        if !pressed.is_empty() {
            // egui has already read an arrow key as a move of the focus.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        self.queued.extend(pressed);
    }

    fn run_queued(&mut self, ui: &Ui) {
        for command in std::mem::take(&mut self.queued) {
            self.run(command);
            ui.ctx().request_repaint();
        }
    }

    /// Brings the edited scene to the effect and the clock.
    fn update_scene(&mut self, ui: &Ui) {
        self.scene.set_effect(ui.ctx(), &self.effect, &self.folder);
        let player = &mut self.scene.player;
        if self.playback.take_restart() {
            player.clear_input();
        }
        // The timeline can be scrubbed back over all that was clicked on it.
        player.set_history_secs(player.effect().duration);
        player.seek(self.playback.time_secs());
    }
}
