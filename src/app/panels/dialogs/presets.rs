//! Picks an effect to add to the open one: one of the user's own, or a built-in preset.

use std::path::PathBuf;

use egui::{RichText, Ui};
use lucide_icons::Icon;
use spritz_core::effect::values::choice::Choice;
use spritz_core::preset::builtin::BUILTIN;
use spritz_core::{Effect, Preset};
use spritz_files::file_name;

use super::frame::{Outcome, Place, modal};
use super::search::{Row, Search};
use crate::app::other_effect::OtherEffect;
use crate::app::theme;
use crate::app::widgets::buttons::capitalized;
use crate::app::widgets::short;
use crate::app::widgets::text::has_words;

/// What is done with the effect that is picked.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    /// Its emitters are copied, to be edited.
    Insert,
    /// One emitter of the kind `effect` names it.
    Nest,
}

/// The user's own effects, which are listed before the presets.
pub struct OwnFiles {
    pub of_project: Vec<PathBuf>,
    pub recent: Vec<PathBuf>,
}

pub struct Presets {
    pub usage: Use,
    search: Search,
    entries: Vec<Entry>,
    /// The time of a paused playhead, at which the effect will start.
    playhead_secs: Option<f64>,
}

struct Entry {
    effect: OtherEffect,
    icon: Icon,
    name: String,
    /// Where it comes from, or a preset's category.
    note: String,
    description: String,
}

impl Presets {
    pub fn new(usage: Use, own: OwnFiles, playhead_secs: Option<f64>) -> Self {
        let files = |paths: Vec<PathBuf>, icon, note: &'static str| {
            paths.into_iter().map(move |path| Entry {
                name: file_name(&path),
                effect: OtherEffect::File(path),
                icon,
                note: note.to_owned(),
                description: String::new(),
            })
        };
        let mut builtin = Vec::from_iter(BUILTIN);
        builtin.sort_by_key(|it| it.category.index());
        let presets = builtin.into_iter().filter_map(|it| {
            let Effect { name, description, .. } = Preset::builtin(it.name)?.effect;
            let (effect, note) = (OtherEffect::Builtin(it), capitalized(it.category.name()));
            Some(Entry { effect, icon: Icon::Sparkles, name, note, description })
        });
        let entries = files(own.of_project, Icon::File, "Project")
            .chain(files(own.recent, Icon::History, "Recent"))
            .chain(presets);
        Self { usage, search: Search::default(), entries: entries.collect(), playhead_secs }
    }

    pub fn show(&mut self, ui: &Ui) -> Outcome<OtherEffect> {
        let Self { usage, search, entries, playhead_secs } = self;
        let (picked, is_dismissed) = modal(ui, "presets", Place::Center, 420.0, |ui| {
            search.field(
                ui,
                match usage {
                    Use::Insert => "Insert the emitters of an effect",
                    Use::Nest => "Add an effect as one layer",
                },
            );
            let matches = |Entry { name, note, description, .. }: &&Entry| {
                has_words(&format!("{name} {note} {description}"), &search.words)
            };
            let mut found: Vec<_> = entries.iter().filter(matches).collect();
            found.sort_by_key(|Entry { name, .. }| {
                (!name.eq_ignore_ascii_case(search.words.trim()), !has_words(name, &search.words))
            });
            let picked = search.list(ui, found.len(), "No effect has these words.", |index| {
                let Entry { icon, name, note, .. } = found[index];
                let (label, note) = (name.clone(), note.clone());
                Row { icon: *icon, label, note, name: format!("Insert {name}") }
            });
            let start = match playhead_secs {
                Some(secs) => format!(
                    "It starts at the playhead, at {} s. A loop in a loop plays throughout.",
                    short(*secs)
                ),
                None => "It starts at 0 s. Pause first to start it at the playhead.".to_owned(),
            };
            ui.add_space(theme::PADDING);
            ui.label(RichText::new(start).font(theme::small()).color(theme::MUTED));
            picked.map(|index| found[index].effect.clone())
        });
        Outcome::of(picked, is_dismissed)
    }
}
