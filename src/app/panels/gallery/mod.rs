//! The project's effects and the built-in presets, as thumbnails that play, above the user's own files.

mod card;
mod heading;
mod project;

use std::path::{Path, PathBuf};

use egui::{Context, Frame, Id, Margin, Panel, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use spritz_core::Preset;
use spritz_core::effect::values::choice::Choice;
use spritz_core::preset::builtin::{BUILTIN, Category};
use spritz_files::file_name;

use super::commands::{Commands, Request};
use crate::app::command::Command;
use crate::app::desktop::project::{OpenProject, OwnEffect};
use crate::app::document::Document;
use crate::app::scene::Scene;
use crate::app::theme;
use crate::app::widgets::buttons::{choice, icon_button_at, list_row};
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{columns, cut_right, strip};
use crate::app::widgets::text::text_box;
use card::{CAPTION_HEIGHT, Card, Source};

const WIDTH: f32 = 224.0;
const SEARCH: &str = "Search presets";
const RECENT_FILES: usize = 4;
const THUMBNAIL_FPS: f64 = 30.0;

pub struct Gallery {
    pub is_open: bool,
    search: String,
    /// The one category that is shown, if not all are.
    category: Option<Category>,
    /// Whether the thumbnails are on white, in place of each effect's own background.
    is_light: bool,
    /// Those of the built-in presets, by category.
    cards: Vec<Card>,
    /// Those of the project's own effects.
    own_cards: Vec<Card>,
    time_secs: f64,
    /// The time that each column of thumbnails shows.
    column_secs: [f64; 2],
}

impl Default for Gallery {
    fn default() -> Self {
        let cards = BUILTIN
            .iter()
            .filter_map(|it| Some(Card::new(Preset::builtin(it.name)?, Source::Builtin(it))));
        let mut cards = Vec::from_iter(cards);
        cards.sort_by_key(|it| it.category().map(|it| it.index()));
        Self {
            is_open: true,
            search: String::new(),
            category: None,
            is_light: false,
            cards,
            own_cards: Vec::new(),
            time_secs: 0.4,
            column_secs: [0.4; 2],
        }
    }
}

impl Gallery {
    pub fn advance(&mut self, secs: f64) {
        self.time_secs += secs;
        // Only the column that lags more moves on, so that a frame draws half of the thumbnails.
        let [left, right] = &mut self.column_secs;
        let lagging = if left <= right { left } else { right };
        if self.time_secs - *lagging >= 0.9 / THUMBNAIL_FPS {
            *lagging = self.time_secs;
        }
    }

    /// Makes the thumbnail of one card that the last frame showed without, and returns whether there was any.
    /// Drawing the pictures of a whole screenful at once would hold up the window.
    pub fn make_thumbnail(&mut self, ctx: &Context) -> bool {
        let cards = self.own_cards.iter_mut().chain(&mut self.cards);
        let mut waiting =
            Vec::from_iter(cards.filter_map(|it| std::mem::take(&mut it.is_waiting).then_some(it)));
        waiting.first_mut().map(|card| card.make_scene(ctx)).is_some()
    }

    pub fn scenes(&mut self) -> impl Iterator<Item = &mut Scene> {
        self.own_cards.iter_mut().chain(&mut self.cards).filter_map(|card| card.scene.as_mut())
    }

    /// An effect that has not changed keeps its thumbnail.
    pub fn set_own_effects(&mut self, effects: Vec<OwnEffect>) {
        let mut earlier = std::mem::take(&mut self.own_cards);
        let cards = effects.into_iter().map(Card::of_file).map(|card| {
            earlier
                .iter()
                .position(|it| it.looks_like(&card))
                .map_or(card, |index| earlier.swap_remove(index))
        });
        self.own_cards = cards.collect();
    }
}

pub fn show(
    ui: &mut Ui,
    gallery: &mut Gallery,
    document: &Document,
    project: Option<&OpenProject>,
    recent: &[PathBuf],
    commands: &mut Commands,
) {
    if !gallery.is_open {
        return;
    }
    let panel = Panel::left("gallery").exact_size(WIDTH).resizable(false).frame(theme::panel());
    panel.show(ui, |ui| {
        let footer = Panel::bottom("files").resizable(false).frame(theme::panel().inner_margin(6));
        footer.show(ui, |ui| files(ui, document.path(), recent, commands));
        let Gallery { search, category, is_light, cards, own_cards, column_secs, .. } = gallery;
        Frame::new().inner_margin(Margin { bottom: 0, ..Margin::from(theme::PADDING) }).show(
            ui,
            |ui| {
                ui.add(text_box(search, Icon::Search, SEARCH)).accessible_name(SEARCH);
                filters(ui, category, is_light);
            },
        );
        let grid = |ui: &mut Ui, found: &mut [&mut Card], commands: &mut Commands| {
            for pair in found.chunks_mut(2) {
                let height = ui.available_width() / 2.0 + CAPTION_HEIGHT - theme::GAP;
                let row = strip(ui, height);
                // Only the Tab key can reach a card that is out of sight.
                if !ui.is_rect_visible(row) && ui.memory(|it| it.focused().is_none()) {
                    continue;
                }
                let places = columns::<2>(row).into_iter().zip(*column_secs);
                for (card, (rect, secs)) in pair.iter_mut().zip(places) {
                    card.show(ui, rect, secs, [card.is_of(document), *is_light], commands);
                }
            }
        };
        let [mut own, mut presets] = [own_cards, cards].map(|cards| {
            Vec::from_iter(cards.iter_mut().filter(|card| card.matches(search, *category)))
        });
        if !search.is_empty() {
            named_first(&mut presets, search);
        }
        let list = ScrollArea::vertical().auto_shrink(false);
        list.content_margin(Margin::symmetric(theme::PADDING as i8, 4)).show(ui, |ui| {
            if let Some(open) = project.filter(|_| category.is_none()) {
                project::heading(ui, open, commands);
                grid(ui, &mut own, commands);
                project::colors(ui, &open.project, commands);
            }
            for found in presets.chunk_by_mut(|a, b| a.category() == b.category()) {
                let top = strip(ui, heading::HEIGHT - theme::GAP);
                ui.add_space(theme::GAP / 2.0);
                grid(ui, found, commands);
                if let Some(category) = found[0].category() {
                    heading::show(ui, top.with_max_y(ui.cursor().top()), category, found.len());
                }
            }
            if presets.is_empty() {
                ui.weak(if category.is_some() {
                    "No preset here has these words."
                } else {
                    "No preset has these words."
                });
            }
        });
    });
}

/// Puts the presets that have the words in their names before those that only mention them. Each category stays together.
fn named_first(cards: &mut [&mut Card], words: &str) {
    let named =
        Vec::from_iter(cards.iter().filter(|it| it.is_named(words)).map(|it| it.category()));
    cards.sort_by_cached_key(|it| {
        (!named.contains(&it.category()), it.category().map(|it| it.index()), !it.is_named(words))
    });
}

fn filters(ui: &mut Ui, category: &mut Option<Category>, is_light: &mut bool) {
    let (mut rect, name) = (strip(ui, theme::ROW), "Light thumbnails");
    let light = icon_button_at(
        ui,
        cut_right(&mut rect),
        Id::unique(name),
        Icon::Sun,
        name,
        Some(*is_light),
    );
    *is_light ^= light.on_hover_text("Show the presets on white").clicked();
    let names = [&["all presets"], Category::Rewards.names()].concat();
    let current = category.map_or(0, |it| it.index() + 1);
    if let Some(picked) = choice(ui, rect, Id::unique("category"), "Category", &names, current) {
        *category = picked.checked_sub(1).map(|it| Category::ALL[it]);
    }
}

/// New and Open, then the latest files.
fn files(ui: &mut Ui, current: Option<&Path>, recent: &[PathBuf], commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for command in [Command::New, Command::Open] {
        let (label, shortcut) = (command.label(), command.shortcut_text(ui.ctx()));
        if list_row(ui, command.icon(), [label, &shortcut, &format!("Gallery: {label}")], false)
            .clicked()
        {
            commands.run(command);
        }
    }
    if !recent.is_empty() {
        let rect = strip(ui, 26.0).shrink2(vec2(7.0, 0.0)).translate(vec2(0.0, 3.0));
        paint_label(ui.painter(), rect, "Recent", theme::small(), theme::FAINT);
    }
    for path in recent.iter().take(RECENT_FILES) {
        let (name, is_current) = (file_name(path), current == Some(path));
        let row = list_row(ui, Icon::File, [&name, "", &format!("Recent: {name}")], is_current);
        if row.on_hover_text(path.display().to_string()).clicked() {
            commands.request(Request::OpenFile(path.clone()));
        }
    }
}
