//! The studio, driven by the names of its controls, without a window or a GPU.

mod colors;
mod content;
mod copying;
mod cues;
mod directing;
mod dope_sheet;
mod emitters;
mod exporting;
mod failed_saves;
mod files;
mod gallery;
mod importing;
mod inserting;
mod inspecting;
mod keying;
mod layers;
mod layout;
mod looks;
mod monkey;
mod playing;
mod project;
mod roblox;
mod selecting;
mod staging;
mod steering;
mod tuning;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use spritz_core::effect::Emitter;
use spritz_core::{Effect, Preset, Quad};

use super::desktop::Desktop;
use super::document::Document;
use super::studio::Studio;
use super::theme;
use super::widgets::type_ahead::TypeAhead;

const JET: &str = r##"
name = "Jet"

[[emitter]]
name = "jet"
rate = 100
speed = [80, 120]
spread = 20
size = [[0, 10], [0.5, 30, 5], [1, 0]]
color = [[0, "#ff0000"], [1, "#0000ff"]]

[[emitter]]
name = "pop"
position = [100, 0]
bursts = [{ time = 0.25, count = 7 }]
"##;

/// A simulated user, who drives the studio through a test harness.
struct User(Harness<'static, Studio>);

impl User {
    /// Paused, half a second into [`JET`], in a window so tall that nothing scrolls.
    fn new() -> Self {
        Self::paused(Document::new(Preset::parse(JET, "jet").unwrap()), None)
    }

    fn of_builtin(name: &str) -> Self {
        Self::paused(Document::new(Preset::builtin(name).unwrap()), None)
    }

    fn paused(document: Document, data_folder: Option<&Path>) -> Self {
        let mut user = Self::with(document, data_folder, vec2(1440.0, 3100.0));
        user.scrub(0.5);
        user
    }

    fn with(document: Document, data_folder: Option<&Path>, size: Vec2) -> Self {
        let data_folder = data_folder.map(Path::to_owned);
        let mut studio = Studio::new(
            document,
            Desktop { data_folder, window: None, plays_sounds: false, wake: Arc::new(|| {}) },
        );
        studio.offer_orphan();
        let show = |ui: &mut egui::Ui, studio: &mut Studio| match ui.ctx().cumulative_pass_nr() {
            0 => {
                theme::install(ui.ctx());
                ui.ctx().add_plugin(TypeAhead::default());
            }
            _ => studio.show(ui),
        };
        let mut user = Self(
            Harness::builder()
                .with_size(size)
                .with_step_dt(1.0 / 60.0)
                .build_ui_state(show, studio),
        );
        user.wait();
        user
    }

    fn studio(&mut self) -> &mut Studio {
        self.0.state_mut()
    }

    fn effect(&mut self) -> Effect {
        self.studio().document.effect.clone()
    }

    fn emitter(&mut self, index: usize) -> Emitter {
        self.studio().document.effect.emitters[index].clone()
    }

    fn quads(&mut self) -> Vec<Quad> {
        self.studio().scene.player.frame().to_vec()
    }

    fn wait(&mut self) {
        self.0.run_steps(3);
    }

    /// Waits for another thread's work. Machines differ in speed, so it gives up only on a hang.
    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&mut Self) -> bool) {
        const HANG: Duration = Duration::from_secs(600);
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < HANG, "gave up waiting");
            std::thread::sleep(Duration::from_millis(5));
            self.0.step();
        }
        self.wait();
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(|user| user.sees(text));
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn place_of(&self, name: &str) -> Pos2 {
        self.0.get_by_label(name).rect().center()
    }

    fn move_to(&mut self, point: Pos2) {
        self.0.event(Event::PointerMoved(point));
        self.0.step();
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.0.ctx.input(|input| input.modifiers);
        self.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        self.0.step();
    }

    fn click_at(&mut self, point: Pos2, button: PointerButton) {
        self.move_to(point);
        self.button(point, button, true);
        self.button(point, button, false);
        self.wait();
    }

    /// Waits long enough that the next click and the one before do not form a double click.
    fn rest(&mut self) {
        self.0.input_mut().time = Some(self.0.ctx.time() + 1.0);
        self.0.step();
        self.0.input_mut().time = None;
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        self.rest();
        self.click_at(self.place_of(name), PointerButton::Primary);
    }

    #[track_caller]
    fn right_click(&mut self, name: &str) {
        self.click_at(self.place_of(name), PointerButton::Secondary);
    }

    /// Does something with modifier keys down.
    fn holding(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        self.0.event(Event::ModifiersChanged(modifiers));
        self.0.step();
        act(self);
        self.0.event(Event::ModifiersChanged(Modifiers::NONE));
        self.wait();
    }

    fn scrub(&mut self, secs: f64) {
        let Studio { playback, scene, .. } = self.studio();
        playback.is_playing = false;
        playback.scrub(secs, scene.effect());
        self.wait();
    }

    fn names(&mut self) -> Vec<String> {
        self.effect().emitters.into_iter().map(|it| it.name).collect()
    }

    /// Presses and lets go within one frame.
    #[track_caller]
    fn tap(&mut self, name: &str) {
        let (pos, button, modifiers) =
            (self.place_of(name), PointerButton::Primary, Modifiers::NONE);
        self.move_to(pos);
        let events =
            [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers });
        self.0.input_mut().events.extend(events);
        self.wait();
    }

    fn double_click_at(&mut self, point: Pos2) {
        self.rest();
        (0..2).for_each(|_| self.click_at(point, PointerButton::Primary));
    }

    /// Presses at `from`, and moves by `by` in a few steps.
    fn grab(&mut self, from: Pos2, by: Vec2) {
        self.move_to(from);
        self.button(from, PointerButton::Primary, true);
        (1..=4).for_each(|quarter| self.move_to(from + by * quarter as f32 / 4.0));
    }

    fn drag_from(&mut self, from: Pos2, by: Vec2) {
        self.grab(from, by);
        self.button(from + by, PointerButton::Primary, false);
        self.wait();
    }

    #[track_caller]
    fn drag(&mut self, name: &str, by: Vec2) {
        self.drag_from(self.place_of(name), by);
    }

    /// Runs a command from the palette.
    fn command(&mut self, words: &str) {
        self.ctrl(Key::K);
        self.type_text(words);
        self.press(Modifiers::NONE, Key::Enter);
    }

    fn ctrl(&mut self, key: Key) {
        self.press(Modifiers::COMMAND, key);
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.wait();
    }

    fn type_text(&mut self, text: &str) {
        self.0.event(Event::Text(text.to_owned()));
        self.wait();
    }

    #[track_caller]
    fn enter(&mut self, name: &str, text: &str) {
        self.click(name);
        self.type_text(text);
        self.press(Modifiers::NONE, Key::Enter);
    }
}
