//! Hands each panel the state that it shows.

use egui::Ui;
use spritz_core::effect::Kind;

use super::Studio;
use crate::app::document::Document;
use crate::app::editing::follow_edit;
use crate::app::panels::commands::{CommandState, Commands};
use crate::app::panels::inspector::{self, InspectorView};
use crate::app::panels::stage::{self, StageView};
use crate::app::panels::timeline::{self, TimelineView};
use crate::app::panels::{gallery, menu};

impl Studio {
    /// Shows every panel except the stage.
    pub(super) fn show_side_panels(&mut self, ui: &mut Ui) {
        let commands = &mut self.commands();
        menu::show(ui, &self.document, self.files.recent.paths(), commands);
        self.edit_together(|studio| studio.show_inspector(ui, commands));
        let project = self.project.as_ref();
        gallery::show(
            ui,
            &mut self.gallery,
            &self.document,
            project,
            self.files.recent.paths(),
            commands,
        );
        self.show_timeline(ui, commands);
        self.queued.append(&mut commands.requests);
    }

    fn show_inspector(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (last_selected, selected_count) = (self.last_selected, self.selected_indices().len());
        let Self { document, selected, scene, playback, key_tools, speaker, .. } = self;
        let view = &mut InspectorView {
            document,
            selected,
            selected_count,
            last_selected,
            key_tools,
            scene,
            playback,
            sound_problems: &speaker.problems,
            commands,
        };
        inspector::show(ui, view, &mut self.panel_sizes);
    }

    fn show_timeline(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let Self { document, selected, selection, scene, playback, timeline, solo, .. } = self;
        let view = &mut TimelineView {
            timeline,
            effect: &mut document.effect,
            selected,
            selection,
            solo,
            playback,
            scene,
            key_tools: &mut self.key_tools,
            speaker: &self.speaker,
            commands,
        };
        timeline::show(ui, view, &mut self.panel_sizes);
    }

    pub(super) fn show_stage(&mut self, ui: &mut Ui) {
        let commands = &mut self.commands();
        let (group, all_selected) =
            (self.selection.group().map(str::to_owned), &self.selected_indices());
        let has_box =
            group.is_some() || self.selected_emitter().is_some_and(|it| it.kind != Kind::Particles);
        let mut show =
            |Self { stage, document, scene, playback, meter, notices, selected, .. }: &mut Self| {
                let Document { effect, editor, variant, file_problems, .. } = document;
                let (selected, group) = (*selected, group.as_deref());
                let view = &mut StageView {
                    stage,
                    effect,
                    editor,
                    variant,
                    selected,
                    all_selected,
                    group,
                    scene,
                    playback,
                    commands,
                };
                stage::show(ui, view, meter, notices, file_problems);
            };
        // The handles of a box change all that is selected themselves.
        if has_box {
            show(self)
        } else {
            self.edit_together(show)
        }
        self.queued.append(&mut commands.requests);
    }

    /// Shows a panel that edits the current emitter, and repeats its edits on the others that are
    /// selected.
    fn edit_together(&mut self, show: impl FnOnce(&mut Self)) {
        let indices = self.selected_indices();
        let Some(current) = self.selected.filter(|_| indices.len() > 1) else { return show(self) };
        let before = self.document.effect.emitters[current].clone();
        show(self);
        let emitters = &mut self.document.effect.emitters;
        if emitters[current] != before {
            let after = emitters[current].clone();
            for index in indices.into_iter().filter(|&it| it != current) {
                follow_edit::follow_edit(&mut emitters[index], &before, &after);
            }
        }
    }

    pub(super) fn commands(&self) -> Commands {
        Commands::new(|command| CommandState {
            can_run: self.can_run(command),
            is_on: self.is_on(command),
        })
    }
}
