//! A [`Record`] as rows. Labels, units, ranges and help all come from its table of properties.

use std::path::Path;
use std::sync::LazyLock;

use egui::{Align, Align2, Frame, Id, Margin, Rect, RichText, Role, Sense, Ui, vec2};
use lucide_icons::Icon;
use spritz_core::effect::schema::{self, Property, Record, Slot};
use spritz_core::effect::{Aspect, ContentParameter, Cue, Emitter, Kind, Track};
use spritz_core::problem::{KeyPath, Problem, Severity};

use super::tracks::Tracks;
use crate::app::panels::commands::Commands;
use crate::app::theme;
use crate::app::widgets::buttons::{capitalized, icon_button_at, pressable};
use crate::app::widgets::keys::{KeyTools, TimeAxis};
use crate::app::widgets::row::{cut_left, row, strip};
use crate::app::widgets::{area, paint_icon, paint_label};

/// An emitter's sections, by their titles.
pub const SECTIONS: [(&str, Icon); 12] = [
    ("Emitter", Icon::Locate),
    ("Emission", Icon::SprayCan),
    ("Motion", Icon::Wind),
    ("Steering", Icon::Magnet),
    ("Turning", Icon::RotateCw),
    ("Look", Icon::Palette),
    ("Strip", Icon::Spline),
    ("Sprite", Icon::Image),
    ("Pieces", Icon::Puzzle),
    ("Recipes", Icon::WandSparkles),
    ("Tracks", Icon::Diamond),
    ("Roblox", Icon::Box),
];

const OTHER_SECTIONS: [(&str, Icon); 6] = [
    ("Cues", Icon::Flag),
    ("Group", Icon::Folder),
    ("Effect", Icon::Clapperboard),
    ("Parameters", Icon::SlidersHorizontal),
    ("Variants", Icon::SwatchBook),
    ("Tracks of all emitters", Icon::Diamond),
];

/// What the rows need to know besides their own values.
pub struct Form<'a> {
    pub problems: &'a [Problem],
    pub key_tools: &'a mut KeyTools,
    pub commands: &'a mut Commands,
    pub axis: TimeAxis,
    pub duration_secs: f64,
    /// The playhead's time, if it stands still.
    pub paused_secs: Option<f64>,
    /// The key of the property that the user has reset in this frame.
    pub reset_key: Option<&'static str>,
    /// The emitter's flipbook.
    pub grid: Option<[u32; 2]>,
    pub folder: &'a Path,
    /// Changes when images have been read again.
    pub image_reads: u64,
    /// The emitter's font, if it has a text to set in it.
    pub font: Option<String>,
    /// The names of the emitters that could be this one's parent.
    pub parents: Vec<String>,
    /// The names of the groups that this one's group could be in.
    pub outer_groups: Vec<String>,
    /// The cues that its bursts could fire on.
    pub cues: Vec<Cue>,
    /// The width and height of its first picture.
    pub picture_px: [f64; 2],
    /// The parameters that are texts or pictures.
    pub contents: Vec<ContentParameter>,
    /// Whether tiles or letters decide how many particles its bursts have.
    pub has_pieces: bool,
    /// What a new label says.
    pub first_label: String,
    pub kind: Kind,
    /// The keys that the emitter does not take, which are left out.
    pub idle_keys: Vec<&'static str>,
    pub tracks: Tracks,
    /// The title of a section to open and scroll to.
    pub sought: Option<&'static str>,
    /// Whether to mark what Spray does not have.
    pub is_spray: bool,
    /// Whether rows that are out of sight can be skipped: nothing is being dragged or typed, and
    /// there are no problems to show.
    pub skips_hidden_rows: bool,
    /// Whether to stop at the first row below the panel, since the form's height is known already.
    pub stops_below: bool,
}

/// One property in the form.
pub struct Entry<'a> {
    pub property: &'static Property,
    pub path: &'a KeyPath,
    pub id: Id,
    /// Its label, prefixed with that of the table that holds it.
    pub name: &'a str,
    /// The part of the row in which the value is shown.
    pub rect: Rect,
}

impl Form<'_> {
    /// `outer` is the name of the property that holds the record, if there is one.
    pub fn record(&mut self, ui: &mut Ui, record: &mut dyn Record, path: &KeyPath, outer: &str) {
        let (changed, fields) = (record.changed(), record.fields());
        let option = schema::option_among(fields.iter().map(|(_, slot)| slot));
        let (mut is_open, mut reset) = (true, None);
        for (index, (property, slot)) in fields.into_iter().enumerate() {
            if self.stops_below && ui.cursor().top() > ui.clip_rect().bottom() {
                break;
            }
            if let Some(title) = property.section {
                is_open = has_section(title, &changed, |key| !self.idle_keys.contains(&key))
                    && section(ui, title, index == 0, self.sought == Some(title));
            }
            // These have sections or panels of their own.
            let is_elsewhere = matches!(property.role, schema::Role::Emitters | schema::Role::Cues)
                || matches!(
                    slot,
                    Slot::Keyframes(_)
                        | Slot::Bindings(_)
                        | Slot::Groups(_)
                        | Slot::Parameters(..)
                        | Slot::Variants(_)
                );
            if is_open && property.section == Some("Tracks") {
                let others: &[Track] = match self.kind {
                    Kind::Particles => &[Track::BirthSize, Track::BirthColor, Track::Hue],
                    Kind::Sprite => &[Track::Hue],
                    Kind::Widget => &[],
                    Kind::Effect => &[Track::Opacity, Track::Color, Track::Hue],
                };
                let of_label =
                    if self.idle_keys.contains(&"outline") { &[][..] } else { &[Track::CountUp] };
                self.track_section(ui, path, &[&Track::TRANSFORMS[..], others, of_label].concat());
            }
            // A property that does not apply stays visible if it causes a warning, so that it can
            // be reset.
            let is_idle =
                !(property.applies_to(option) || property.warns_when_unused && changed[index]);
            let has_no_text =
                property.role == schema::Role::Font && self.font.is_none() && !changed[index];
            let is_taken = match outer {
                "" => !self.idle_keys.contains(&property.key),
                "Shape" => self.kind.takes_of_shape(property.key),
                _ => true,
            };
            let is_of_other_kinds = !is_taken && !changed[index];
            if !is_open || is_elsewhere || is_idle || has_no_text || is_of_other_kinds {
                continue;
            }
            let (label_rect, rect) = row(ui);
            if self.skips_hidden_rows && is_one_row(&slot) && !ui.is_rect_visible(rect) {
                property.track.into_iter().for_each(|track| self.tracks.rows(ui, track));
                continue;
            }
            let path = &path.key(property.key);
            let name = &match outer {
                "" => property.label.to_owned(),
                _ => format!("{outer} {}", property.label.to_lowercase()),
            };
            let entry = Entry { property, path, id: Id::unique(path), name, rect };
            let can_reset = changed[index]
                && !matches!(slot, Slot::Aspect(_, Some(Aspect::Sprite)))
                && (!matches!(slot, Slot::Text(_)) || property.role == schema::Role::Font);
            let is_off = self.is_spray && outer.is_empty() && !property.is_in_spray;
            let mut label_rect = if is_off { mark_off(ui, label_rect, &entry) } else { label_rect };
            let is_hovered = ui.rect_contains_pointer(label_rect.union(rect));
            if let Some(track) = property.track {
                self.tracks.buttons(ui, &mut label_rect, track, is_hovered);
            }
            if label(ui, label_rect, &entry, changed[index] && !is_off, can_reset && is_hovered) {
                (reset, self.reset_key) = (Some(index), Some(property.key));
            }
            let has_own_rows = matches!(slot, Slot::Table(_));
            // These come first, so that they stay next to the diamond above a tall curve.
            property.track.into_iter().for_each(|track| self.tracks.rows(ui, track));
            self.slot(ui, &entry, slot);
            self.explain(
                ui,
                |it| if has_own_rows { it == path } else { it.0.starts_with(&path.0) },
            );
        }
        if let Some(index) = reset {
            record.reset(index);
        }
    }

    /// The tracks in `listed`, and any others that are in use and have not been shown yet. `path`
    /// is that of their emitter, their group or their effect.
    pub fn track_section(&mut self, ui: &mut Ui, path: &KeyPath, listed: &[Track]) {
        self.tracks.moves(ui, self.duration_secs);
        self.tracks.section(ui, listed);
        let paths = ["animate", "bind"].map(|key| path.key(key));
        let is_here = |it: &&Problem| paths.iter().any(|path| it.path.0.starts_with(&path.0));
        for problem in self.problems.iter().filter(is_here).take(3) {
            explanation(ui, problem.severity(), &problem.without_file());
        }
    }

    /// The rows of a record inside another.
    pub fn nested(&mut self, ui: &mut Ui, record: &mut dyn Record, entry: &Entry) {
        let frame = Frame::new().inner_margin(Margin { left: 12, ..Margin::ZERO });
        let rect =
            frame.show(ui, |ui| self.record(ui, record, entry.path, entry.name)).response.rect;
        ui.painter().vline(rect.left() + 2.5, rect.y_range().shrink(2.0), theme::HAIRLINE);
    }

    /// Shows the first few problems with the paths that `is_here` picks.
    fn explain(&self, ui: &mut Ui, is_here: impl Fn(&KeyPath) -> bool) {
        for problem in self.problems.iter().filter(|problem| is_here(&problem.path)).take(3) {
            explanation(ui, problem.severity(), problem.message());
        }
    }
}

/// Whether an emitter that `takes` some keys has anything to show under a title. `changed` says which of its
/// properties are not at their defaults.
pub fn has_section(title: &str, changed: &[bool], takes: impl Fn(&str) -> bool) -> bool {
    static PROPERTIES: LazyLock<&[Property]> = LazyLock::new(|| Emitter::default().properties());
    let mut current = "";
    title == "Effect"
        || PROPERTIES.iter().zip(changed).any(|(property, &is_changed)| {
            current = property.section.unwrap_or(current);
            current == title && (is_changed || takes(property.key))
        })
}

pub fn explanation(ui: &mut Ui, severity: Severity, text: &str) {
    let color = theme::of_severity(severity);
    let frame = Frame::new().fill(color.gamma_multiply(0.08)).corner_radius(theme::RADIUS);
    frame.inner_margin(Margin::symmetric(7, 5)).show(ui, |ui| {
        ui.take_available_width();
        ui.label(RichText::new(capitalized(text)).font(theme::small()).color(color));
    });
}

fn is_one_row(slot: &Slot) -> bool {
    use Slot::*;
    matches!(slot, Flag(_) | Whole(_) | Number(_) | Pair(_) | Range(_) | Choice(_) | Text(_))
}

/// Whether the section with this title is unfolded.
pub fn is_open(ui: &Ui, title: &str) -> bool {
    ui.data(|data| data.get_temp(Id::unique(("section", title)))).unwrap_or(true)
}

/// A heading that folds the rows under it. Returns whether they are shown.
pub fn section(ui: &mut Ui, title: &str, is_first: bool, is_sought: bool) -> bool {
    ui.add_space(if is_first { theme::GAP } else { 2.0 });
    let (id, rect) = (Id::unique(("section", title)), strip(ui, 28.0));
    let mut is_open = is_open(ui, title);
    let response = pressable(ui, rect, id, Role::Button, &format!("{title} section"), None);
    if is_sought {
        ui.scroll_to_rect(rect, Some(Align::Min));
    }
    if response.clicked() || is_sought {
        is_open = is_sought || !is_open;
        ui.data_mut(|data| data.insert_temp(id, is_open));
    }
    let painter = ui.painter();
    if !is_first {
        painter.hline(ui.clip_rect().x_range(), rect.top() + 0.5, theme::HAIRLINE);
    }
    let rect = rect.translate(vec2(0.0, 2.0));
    let mut room = rect;
    if let Some(&(_, icon)) = SECTIONS.iter().chain(&OTHER_SECTIONS).find(|it| it.0 == title) {
        paint_icon(painter, cut_left(&mut room, 16.0).center(), icon, theme::MUTED);
    }
    paint_label(painter, room, title, theme::strong(), theme::TEXT);
    let icon = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    let color = if response.hovered() { theme::TEXT } else { theme::FAINT };
    paint_icon(painter, rect.right_center() - vec2(theme::ROW / 2.0, 0.0), icon, color);
    is_open
}

/// Marks a property as having no effect in Roblox. Returns the room that is left for its label.
fn mark_off(ui: &Ui, mut rect: Rect, entry: &Entry) -> Rect {
    let (mark, name) = (cut_left(&mut rect, 10.0), format!("{} is off in Roblox", entry.name));
    let font = egui::FontId { size: 10.0, ..theme::icons() };
    ui.painter().text(
        mark.center(),
        Align2::CENTER_CENTER,
        char::from(Icon::Ban),
        font,
        theme::FAINT,
    );
    area(ui, mark, entry.id.with("off"), Sense::hover(), Role::Label, &name)
        .on_hover_text("Spray does not have this");
    rect
}

/// Shows a property's label, which is brighter if the value is not the default. Returns whether to
/// reset it.
fn label(ui: &mut Ui, mut rect: Rect, entry: &Entry, is_changed: bool, can_reset: bool) -> bool {
    let mut wants_reset = false;
    ui.interact(rect, entry.id.with("label"), Sense::hover()).on_hover_text(entry.property.help);
    if can_reset {
        let button = rect.with_min_x(rect.right() - 18.0).translate(vec2(-2.0, 0.0));
        let name = format!("Reset {}", entry.name);
        let response =
            icon_button_at(ui, button, entry.id.with("reset"), Icon::RotateCcw, &name, None);
        wants_reset = response.on_hover_text("Reset to the default").clicked();
        rect.max.x = button.left();
    }
    let color = if is_changed { theme::TEXT } else { theme::MUTED };
    paint_label(ui.painter(), rect, entry.property.label, theme::body(), color);
    wants_reset
}
