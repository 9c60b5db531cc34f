//! What each [`Command`] does.

use glam::DVec2;
use spritz_core::effect::{Emitter, Kind};
use spritz_core::preset::editor_state::{BackdropKind, MockWidget};
use spritz_core::{Emit, limits};
use spritz_export::roblox::Host;

use super::{ClipboardUse, Studio};
use crate::app::command::Command;
use crate::app::desktop::project::Job;
use crate::app::document::{Document, starter};
use crate::app::editing::{cueing, placing};
use crate::app::panels::commands::ProjectRequest;
use crate::app::panels::dialogs::naming::Named;
use crate::app::panels::dialogs::presets::Use;
use crate::app::panels::dialogs::{Departure, Dialog, Purpose};
use crate::app::panels::stage::{Comparison, Filter, fresh_seed};
use crate::app::playback::{SPEEDS, STEP_SECS};
use crate::app::screen::Screen;

impl Studio {
    fn toggle_host(&mut self, host: Host) {
        self.scene.set_host(if self.scene.look.host == host { Host::Studio } else { host });
    }

    /// A widget needs a size, so this declares the parameter for one.
    fn toggle_widget(&mut self, widget: MockWidget, size_px: [f64; 2]) {
        let Document { effect, editor, .. } = &mut self.document;
        if editor.widget == widget && effect.host_size_px().is_some() {
            editor.widget = MockWidget::None;
        } else {
            editor.widget = widget;
            starter::declare_host(&mut effect.parameters, size_px);
        }
    }

    pub fn run(&mut self, command: Command) {
        if !self.can_run(command) {
            return;
        }
        let (index, indices) = (self.selected.unwrap_or(0), self.selected_indices());
        let Self { document: Document { effect, editor, .. }, playback, stage, .. } = self;
        match command {
            Command::New => self.open(Document::new(starter::preset())),
            Command::Open => self.choose_file(Purpose::Open),
            Command::OtherEffects => {
                let import = self.document.origin.as_ref().map(|it| it.import.clone());
                import.into_iter().for_each(|import| self.offer_import(import));
            }
            Command::FlipImport => self.reopen_import(|it| it.flips_y ^= true),
            Command::OwnSize => self.reopen_import(|it| it.keeps_size ^= true),
            Command::Save => self.save(None),
            Command::SaveAs => self.choose_file(Purpose::SaveAs(None)),
            Command::Export => self.dialog = Some(Dialog::Export(Default::default())),
            Command::AddToProject => {
                self.run_project_request(ProjectRequest::Name(Named::NewEffect))
            }
            Command::AddColor => self.run_project_request(ProjectRequest::Name(Named::NewColor)),
            Command::Build => self.build_project(Job::Build),
            Command::Quit => self.ask_to_leave(Departure::Quit),

            Command::Undo => self.step_history(Document::undo),
            Command::Redo => self.step_history(Document::redo),
            Command::Copy | Command::Cut if !self.timeline.picked.is_empty() => {
                self.clipboard_use = Some(ClipboardUse::Write(self.timeline.picked.text(effect)));
                if command == Command::Cut {
                    self.timeline.picked.delete(effect);
                }
            }
            Command::Cut => {
                self.copy_emitters();
                self.delete_emitters();
            }
            Command::Copy => self.copy_emitters(),
            Command::Paste => self.clipboard_use = Some(ClipboardUse::Read),
            Command::SelectAll => self.select(0..self.document.effect.emitters.len()),
            Command::Palette => self.dialog = Some(Dialog::Palette(Default::default())),

            Command::NewSeed if stage.comparison.is_seeds() => {
                stage.comparison = Comparison::seeds(effect.seed)
            }
            Command::NewSeed => effect.seed = fresh_seed(effect.seed),
            Command::Seeds if stage.comparison.is_seeds() => stage.comparison = Comparison::None,
            Command::Seeds => stage.comparison = Comparison::seeds(effect.seed),
            Command::Variants if stage.comparison.is_variants() => {
                stage.comparison = Comparison::None;
            }
            Command::Variants => stage.comparison = Comparison::Variants(Vec::new()),
            Command::Pin if stage.comparison.is_pinned() => stage.comparison = Comparison::None,
            Command::Pin => stage.comparison = Comparison::pinned(&self.scene),
            Command::HoldRange if effect.hold.is_some() => effect.hold = None,
            Command::HoldRange => {
                (effect.hold, effect.looping) = (Some(starter::hold(effect.duration)), false);
            }
            Command::AddSound => self.choose_file(Purpose::Sound(None)),
            Command::AddCue => cueing::add(effect, playback.phase_secs(self.scene.effect())),
            Command::Scale => self.dialog = Some(Dialog::Scale(Default::default())),

            Command::Add => self.insert_emitter(starter::emitter(&self.document.effect)),
            Command::AddSprite => self.insert_emitter(starter::sprite(&self.document.effect)),
            Command::AddWidget => {
                let widget = starter::widget(effect);
                self.insert_emitter(widget);
            }
            Command::AddEffect => self.choose_other_effect(Use::Nest),
            Command::InsertPreset => self.choose_other_effect(Use::Insert),
            Command::EffectFile => self.choose_file(Purpose::NestedEffect),
            Command::Duplicate => self.duplicate_emitters(),
            Command::Rename => self.timeline.wants_rename = true,
            Command::Delete => self.delete_emitters(),
            Command::Group => self.group_emitters(),
            Command::Ungroup => self.change_selected(|emitter| emitter.group.clear()),
            Command::Mute => {
                let enabled = !effect.emitters[index].enabled;
                self.change_selected(|emitter| emitter.enabled = enabled);
            }
            Command::Solo => self.solo.set(effect, &indices, !self.solo.is_on(index)),
            Command::Image => self.choose_file(Purpose::Sprite),
            Command::AddImage => self.choose_file(Purpose::AnotherSprite),
            Command::MaskImage => self.choose_file(Purpose::Mask),
            Command::Font => self.choose_file(Purpose::Font),
            Command::ShapeImage => self.choose_file(Purpose::Shape),
            Command::Texture => self.choose_file(Purpose::Texture),
            Command::MoveUp => self.move_emitters(index, indices[0] - 1),
            Command::MoveDown => self.move_emitters(index, indices[indices.len() - 1] + 1),
            Command::Previous => self.select(index - 1..index),
            Command::Next if indices.is_empty() => self.select(0..1),
            Command::Next => self.select(index + 1..index + 2),

            Command::Play => playback.is_playing ^= true,
            Command::Restart => playback.restart(),
            Command::StepBack => playback.step(-1.0, self.scene.effect()),
            Command::StepForward => playback.step(1.0, self.scene.effect()),
            Command::Reverse => playback.is_reversed ^= true,
            Command::MuteSound => self.speaker.is_muted ^= true,
            Command::Slower => {
                playback.speed =
                    SPEEDS.into_iter().rfind(|&it| it < playback.speed).unwrap_or(playback.speed);
            }
            Command::Faster => {
                playback.speed =
                    SPEEDS.into_iter().find(|&it| it > playback.speed).unwrap_or(playback.speed);
            }
            Command::Burst => self.fire_burst(None),
            Command::Hold if playback.is_holding() => playback.release(),
            Command::Hold => playback.hold(),

            Command::Fit => stage.camera = Default::default(),
            Command::ActualSize => stage.camera.set_zoom(1.0),
            Command::ZoomIn => stage.camera.step_zoom(1.0),
            Command::ZoomOut => stage.camera.step_zoom(-1.0),
            Command::Handles => stage.shows_handles ^= true,
            Command::Paths => stage.shows_paths ^= true,
            Command::Follow => {
                stage.follows_pointer ^= true;
                self.players_in_step().for_each(spritz_core::Player::clear_input);
            }
            Command::OnColor => editor.backdrop = BackdropKind::Color,
            Command::OnChecker => editor.backdrop = BackdropKind::Checker,
            Command::OnScreenshot
                if editor.backdrop != BackdropKind::Screenshot && !editor.screenshot.is_empty() =>
            {
                editor.backdrop = BackdropKind::Screenshot;
            }
            Command::OnScreenshot => self.choose_file(Purpose::Screenshot),
            Command::OnButton => self.toggle_widget(MockWidget::Button, starter::BUTTON_PX),
            Command::OnCard => self.toggle_widget(MockWidget::Card, starter::CARD_PX),
            Command::Phone | Command::UprightPhone | Command::Tablet | Command::Desktop => {
                stage.screen = Screen::of(command).filter(|&it| stage.screen != Some(it));
                stage.camera = Default::default();
            }
            Command::RobloxView => self.toggle_host(Host::Luau),
            Command::SprayView => self.toggle_host(Host::Spray),
            Command::PixelArt => stage.toggle_filter(Filter::PixelArt),
            Command::Overdraw => stage.toggle_filter(Filter::Overdraw),
            Command::Overlay => stage.shows_overlay ^= true,
            Command::Gallery => self.gallery.is_open ^= true,
            Command::Welcome => stage.shows_welcome ^= true,
        }
    }

    /// Whether a command has anything to act on.
    pub fn can_run(&self, command: Command) -> bool {
        use Command::*;
        let (effect, count) = (&self.document.effect, self.document.effect.emitters.len());
        match command {
            Undo => self.document.can_undo(),
            Redo => self.document.can_redo(),
            Cut | Copy if !self.timeline.picked.is_empty() => true,
            Cut | Copy | Duplicate | Rename | Delete | Group | Mute | Solo | Image | AddImage
            | ShapeImage | MaskImage | Font => self.selected_emitter().is_some(),
            SelectAll => count > 0,
            AddToProject | Build => self.project.is_some(),
            AddColor => self
                .project
                .as_ref()
                .is_some_and(|it| it.project.colors.named.len() < limits::PROJECT_COLORS),
            AddCue | AddSound => effect.cues.len() < limits::CUES,
            Ungroup => self.selected_emitter().is_some_and(|it| !it.group.is_empty()),
            Variants => !effect.variants.is_empty(),
            Hold => effect.waits_for_release() || self.playback.is_holding(),
            OtherEffects => {
                self.document.origin.as_ref().is_some_and(|it| it.import.entries().len() > 1)
            }
            FlipImport => self.document.origin.as_ref().is_some_and(|it| it.import.can_flip()),
            OwnSize => self.document.origin.as_ref().is_some_and(|it| it.import.can_enlarge()),
            Texture => {
                self.selected_emitter().is_some_and(|it| !it.roblox_texture.trim().is_empty())
            }
            Previous => self.selected.is_some_and(|it| (1..count).contains(&it)),
            MoveUp => self.selected_indices().first().is_some_and(|&it| it > 0),
            MoveDown => self.selected_indices().last().is_some_and(|it| it + 1 < count),
            Next => self.selected.map_or(0, |it| it + 1) < count,
            _ => true,
        }
    }

    /// Whether a command that toggles is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        let (stage, Document { effect, editor, .. }) = (&self.stage, &self.document);
        let shows = |widget| editor.widget == widget && effect.host_size_px().is_some();
        Some(match command {
            Command::FlipImport => self.document.origin.as_ref()?.options.flips_y,
            Command::OwnSize => self.document.origin.as_ref()?.options.keeps_size,
            Command::Seeds => stage.comparison.is_seeds(),
            Command::Variants => stage.comparison.is_variants(),
            Command::Pin => stage.comparison.is_pinned(),
            Command::HoldRange => effect.hold.is_some(),
            Command::Hold => self.playback.is_holding(),
            Command::OnButton => shows(MockWidget::Button),
            Command::OnCard => shows(MockWidget::Card),
            Command::Mute => !self.selected_emitter()?.enabled,
            Command::Solo => self.solo.is_on(self.selected?),
            Command::Reverse => self.playback.is_reversed,
            Command::MuteSound => self.speaker.is_muted,
            Command::Handles => stage.shows_handles,
            Command::Paths => stage.shows_paths,
            Command::Follow => stage.follows_pointer,
            Command::OnColor => editor.backdrop == BackdropKind::Color,
            Command::OnChecker => editor.backdrop == BackdropKind::Checker,
            Command::OnScreenshot => editor.backdrop == BackdropKind::Screenshot,
            Command::RobloxView => self.scene.look.host == Host::Luau,
            Command::SprayView => self.scene.is_spray(),
            Command::PixelArt => stage.filter == Some(Filter::PixelArt),
            Command::Overdraw => stage.filter == Some(Filter::Overdraw),
            Command::Overlay => stage.shows_overlay,
            Command::Gallery => self.gallery.is_open,
            Command::Welcome => stage.shows_welcome,
            _ => stage.screen == Some(Screen::of(command)?),
        })
    }

    /// The effect does not start again until the cue's bursts have played out.
    pub fn fire_cue(&mut self, name: &str) {
        // A pinned copy may not have it.
        self.players_in_step().for_each(|player| _ = player.fire(name));
        let (effect, secs) = (self.scene.effect(), self.scene.player.time_secs());
        let fired = self.scene.player.cues_within([secs - STEP_SECS, secs]);
        fired
            .iter()
            .rfind(|it| *it.name == *name)
            .into_iter()
            .for_each(|it| self.speaker.start(it, 0.0));
        let ends = effect.emitters.iter().enumerate().flat_map(|(index, emitter)| {
            let bursts = emitter.bursts.iter().filter(|it| it.cue == name);
            bursts.map(move |it| it.last_secs() + effect.reach_secs(index))
        });
        self.playback.postpone_restart(ends.fold(0.0, f64::max));
    }

    /// Fires one burst from every emitter except sub-emitters: at `point` on the stage, or else at
    /// the emitter's position.
    pub fn fire_burst(&mut self, point: Option<[f64; 2]>) {
        let mut longest_secs = 0f64;
        for player in self.players_in_step() {
            let (effect, mut bursts) = (player.effect(), Vec::new());
            for (index, emitter) in effect
                .emitters
                .iter()
                .enumerate()
                .filter(|it| it.1.parent.is_none() && it.1.kind == Kind::Particles)
            {
                let from = placing::position_px(effect, emitter);
                let offset = point.map_or([0.0; 2], |to| (DVec2::from(to) - from).as_vec2().into());
                bursts.push(Emit::new(burst_size(emitter)).emitter(index).offset(offset));
                longest_secs = longest_secs.max(effect.reach_secs(index));
            }
            // A muted emitter refuses its burst.
            bursts.into_iter().for_each(|burst| _ = player.try_emit(burst));
        }
        self.playback.postpone_restart(longest_secs);
    }
}

/// The size of a manually fired burst: the emitter's first burst, or else half a second of its
/// stream.
fn burst_size(emitter: &Emitter) -> u32 {
    let listed = emitter.bursts.iter().map(|burst| burst.count).find(|&count| count > 0);
    listed.unwrap_or(if emitter.rate > 0.0 { (emitter.rate / 2.0).ceil() as u32 } else { 20 })
}
