//! Adding another effect to the open one: as one layer, or as emitters to edit.

use anyhow::{Result, anyhow};
use spritz_core::Effect;
use spritz_core::effect::Emitter;
use spritz_core::effect::time::TIE_SECS;
use spritz_core::problem::Severity;
use spritz_files::has_extension;

use super::Studio;
use super::files::PRESET_EXTENSION;
use crate::app::document::starter;
use crate::app::editing::unpacking::{Destination, unpack};
use crate::app::other_effect::OtherEffect;
use crate::app::panels::dialogs::Dialog;
use crate::app::panels::dialogs::presets::{OwnFiles, Presets, Use};
use crate::app::widgets::short;

impl Studio {
    /// Asks which effect to add: one of the user's own, or a preset.
    pub(super) fn choose_other_effect(&mut self, usage: Use) {
        let members = self.project.iter().flat_map(|it| it.project.members().0);
        let mut own = OwnFiles {
            of_project: members.filter_map(|it| it.file).collect(),
            recent: self.files.recent.paths().to_vec(),
        };
        own.recent.retain(|it| !own.of_project.contains(it));
        for paths in [&mut own.of_project, &mut own.recent] {
            paths.retain(|it| {
                let is_open = self.document.path() == Some(it);
                !is_open && has_extension(it, &[PRESET_EXTENSION]) && it.is_file()
            });
        }
        self.dialog = Some(Dialog::Presets(Presets::new(usage, own, self.playhead_secs())));
    }

    pub(super) fn nest(&mut self, other: &OtherEffect) {
        // One that cannot be read is nested all the same, and its layer then shows the error.
        let start = other.load().map_or(0.0, |it| self.start_secs(&it.effect));
        let layer = starter::nested(&self.document.effect, other.file_from(&self.document));
        self.insert_emitter(Emitter { start, ..layer });
    }

    /// Adds its emitters, as a group of its name.
    pub(super) fn insert_emitters_of(&mut self, other: &OtherEffect) {
        if let Err(error) = self.try_inserting(other) {
            self.report(error);
        }
    }

    fn try_inserting(&mut self, other: &OtherEffect) -> Result<()> {
        let (source, effect) = (other.load()?.effect, &self.document.effect);
        let (start_secs, group) = (self.start_secs(&source), &self.unused_group_name(&source.name));
        let into = Destination { effect, folder: self.document.folder(), start_secs, group };
        let excerpt = unpack(&source, other.file_from(&self.document), &into).map_err(|it| {
            let reasons = Vec::from_iter(it.iter().map(|it| it.message()));
            anyhow!("“{}” was not inserted: {}", source.name, reasons.join("\n"))
        })?;
        let end_secs = start_secs + source.duration;
        let overrun = (!source.looping && end_secs > effect.duration + TIE_SECS).then(|| {
            let [end, own_end] = [end_secs, effect.duration].map(short);
            format!("“{}” runs until {end} s, but this effect ends at {own_end} s.", source.name)
        });
        if self.insert_excerpt(excerpt) {
            overrun.into_iter().for_each(|it| self.notices.push(Severity::Warning, it));
        }
        Ok(())
    }

    /// A loop in a loop plays all the time, since a later start would leave a gap in every pass.
    fn start_secs(&self, other: &Effect) -> f64 {
        let is_endless = other.looping && self.document.effect.looping;
        self.playhead_secs().filter(|_| !is_endless).unwrap_or(0.0)
    }

    /// The time of a paused playhead, if the effect has any time left after it.
    fn playhead_secs(&self) -> Option<f64> {
        let secs = self.playback.paused_secs(self.scene.effect());
        secs.filter(|&it| it < self.document.effect.duration)
    }
}
