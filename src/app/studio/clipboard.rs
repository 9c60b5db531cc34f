//! Copying and pasting emitters and keys. On the clipboard they are a preset's text, so they also go to
//! another window, or to a text editor and back.

use std::path::Path;

use egui::{Context, ViewportCommand};
use spritz_core::problem::Severity;
use spritz_core::sprite::load::resolve;
use spritz_core::{Effect, Preset};

use super::{ClipboardUse, Studio};
use crate::app::document::full_image_path;
use crate::app::editing::excerpt;
use crate::app::editing::owner::Owner;
use crate::app::editing::picked_keys::PickedKeys;

impl Studio {
    pub(super) fn copy_emitters(&mut self) {
        let mut excerpt = excerpt::excerpt(&self.document.effect, &self.selected_indices());
        // Full paths find the images from any other effect's folder.
        change_image_paths(&mut excerpt, |path| {
            Some(full_image_path(&resolve(self.document.folder(), path)))
        });
        self.clipboard_use = Some(ClipboardUse::Write(excerpt.to_toml()));
    }

    pub(super) fn paste(&mut self, text: &str) {
        let secs = self.playback.phase_secs(self.scene.effect());
        let onto = match (self.selection.group(), self.selected_emitter()) {
            (Some(name), _) => Owner::Group(name.to_owned()),
            (None, emitter) => emitter.map_or(Owner::Effect, |it| Owner::Emitter(it.name.clone())),
        };
        match PickedKeys::paste(text, &mut self.document.effect, &onto, secs) {
            Some(Ok(pasted)) => self.timeline.pick(pasted),
            Some(Err(error)) => self.report(error),
            None => self.paste_emitters(text),
        }
    }

    fn paste_emitters(&mut self, text: &str) {
        const NONE: &str = "There are no emitters on the clipboard.";
        match Preset::parse_excerpt(text, "The clipboard") {
            Ok(mut excerpt) if !excerpt.emitters.is_empty() => {
                change_image_paths(&mut excerpt, |path| {
                    let path = Path::new(path);
                    path.is_absolute().then(|| self.document.image_path(path))
                });
                self.insert_excerpt(excerpt);
            }
            Err(problems) if text.contains("emitter") => self.report(problems),
            _ => self.report(NONE),
        }
    }

    /// Adds emitters below the selected ones, and selects them. Returns whether there was room for them.
    pub(super) fn insert_excerpt(&mut self, mut excerpt: Effect) -> bool {
        let emitters = &self.document.effect.emitters;
        let mut index = self.selected_indices().last().map_or(emitters.len(), |last| last + 1);
        // Emitters of a group of their own go after the group that they would split.
        if let Some(group) = self.group_around(index).map(str::to_owned) {
            if excerpt.emitters.iter().all(|it| it.group.is_empty() || it.group == group) {
                excerpt.emitters.iter_mut().for_each(|it| it.group.clone_from(&group));
            } else {
                index += emitters[index..].iter().take_while(|it| it.group == group).count();
            }
        }
        match excerpt::insert_excerpt(&mut self.document.effect, index, excerpt) {
            Ok((places, losses)) => {
                self.select(places);
                if !losses.is_empty() {
                    self.notices.push(Severity::Warning, losses.join("\n"));
                }
                true
            }
            Err(error) => {
                self.report(error);
                false
            }
        }
    }

    pub(super) fn use_clipboard(&mut self, ctx: &Context) {
        match self.clipboard_use.take() {
            Some(ClipboardUse::Write(text)) => ctx.copy_text(text),
            Some(ClipboardUse::Read) => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            None => {}
        }
    }
}

/// `change` gives the new path, if there is to be one.
fn change_image_paths(effect: &mut Effect, change: impl Fn(&str) -> Option<String>) {
    for path in effect.paths_mut() {
        if let Some(changed) = change(path) {
            *path = changed;
        }
    }
}
