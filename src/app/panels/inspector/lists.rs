//! Properties that are lists: bursts, a path's keys, a palette and an order.

use std::collections::BTreeSet;

use egui::{Id, Popup, Rect, Sense, Ui};
use lucide_icons::Icon;
use spritz_core::effect::schema::{List, Slot};
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Color, Cue, Path, PathKey};
use spritz_core::limits;

use super::form::{Entry, Form};
use crate::app::editing::{cueing, path_keys};
use crate::app::theme;
use crate::app::widgets::buttons::{dropdown, icon_button_at};
use crate::app::widgets::color::color_field;
use crate::app::widgets::field::Field;
use crate::app::widgets::fold::Fold;
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{columns, cut_right, row};
use crate::app::widgets::text::{refuse, text_field};

/// The indices of the properties that repeat a burst.
const REPEAT: std::ops::Range<usize> = 2..4;

/// A row for each burst with its time and its count, one more if it repeats, and one for its cue.
pub fn records(ui: &mut Ui, form: &mut Form, entry: &Entry, list: &mut dyn List) {
    let (noun, count) = (entry.name.trim_end_matches('s'), list.records().len());
    if header(ui, entry.rect, entry.id, noun, count) && count < limits::BURSTS {
        list.add();
    }
    let mut removed = None;
    for (index, record) in list.records().into_iter().enumerate() {
        let Some(mut item) = Item::new(ui, entry.id, noun, index, count) else { continue };
        removed = removed.or(item.is_removed(ui).then_some(index));
        let is_in_use = record.changed()[REPEAT].contains(&true);
        let (toggle, name) = (cut_right(&mut item.label), format!("Repeat {}", item.name));
        let fold = Fold::of(&name);
        let was_open = is_in_use || fold.is_open(ui, false);
        let toggle =
            icon_button_at(ui, toggle, item.id.with("more"), Icon::Repeat, &name, Some(was_open));
        let is_open = was_open ^ toggle.on_hover_text("Repeat it").clicked();
        if is_open != was_open {
            fold.choose(ui, is_open, false);
        }
        if is_in_use && !is_open {
            REPEAT.for_each(|index| record.reset(index));
        }
        let mut rects = Vec::from(columns::<2>(item.rect));
        if is_open {
            rects.extend(columns::<2>(row(ui).1.with_max_x(item.rect.right())));
        }
        for ((property, slot), rect) in record.fields().into_iter().zip(rects) {
            if property.key == "count" && form.has_pieces {
                paint_label(ui.painter(), rect, "All pieces", theme::small(), theme::FAINT);
                continue;
            }
            let (id, name) =
                (item.id.with(property.key), &format!("{} {}", item.name, property.key));
            form.slot(ui, &Entry { property, id, name, rect, ..*entry }, slot);
            ui.interact(rect, id.with("help"), Sense::hover()).on_hover_text(property.help);
        }
        // The row stays while a value in it is dragged through its default.
        if is_in_use && is_open && !record.changed()[REPEAT].contains(&true) {
            fold.set(ui, true);
        }
        if let [Slot::Number(secs), .., Slot::Text(cue)] = &mut record.slots()[..] {
            cue_row(ui, &item, &form.cues, (cue, secs));
        }
    }
    removed.into_iter().for_each(|index| list.remove(index));
}

/// A burst that joins a cue fires right at it, and one that leaves it stays where it is on the timeline.
fn cue_row(ui: &mut Ui, item: &Item, cues: &[Cue], (cue, secs): (&mut String, &mut f64)) {
    const NONE: &str = "On no cue";
    if cues.is_empty() && cue.is_empty() {
        return;
    }
    let (rect, name) = (row(ui).1.with_max_x(item.rect.right()), format!("{} cue", item.name));
    let shown = if cue.is_empty() { NONE.to_owned() } else { format!("After “{cue}”") };
    Popup::menu(&dropdown(ui, rect, item.id.with("cue"), &name, &shown)).width(rect.width()).show(
        |ui| {
            let start_secs = cueing::start_secs(cues, cue);
            if ui.selectable_value(cue, String::new(), NONE).changed() {
                *secs = tidy(*secs + start_secs.unwrap_or(0.0));
            }
            for option in BTreeSet::from_iter(cues.iter().map(|it| &it.name)) {
                if ui.selectable_value(cue, option.clone(), option).changed() {
                    *secs = 0.0;
                }
            }
        },
    );
}

pub fn path(ui: &mut Ui, form: &Form, entry: &Entry, path: &mut Path) {
    let Form { duration_secs, paused_secs, .. } = *form;
    let (mut rect, count) = (entry.rect, path.keys.len());
    let (add, was_closed) = (cut_right(&mut rect), path.closed);
    for (flag, icon, name, help) in [
        (
            &mut path.closed,
            Icon::IterationCw,
            "Closed path",
            "Return to the first point, one duration after leaving it",
        ),
        (&mut path.smooth, Icon::Waves, "Smooth path", "Round the corners"),
    ] {
        if count > 0 || *flag {
            let button = icon_button_at(
                ui,
                cut_right(&mut rect),
                entry.id.with(name),
                icon,
                name,
                Some(*flag),
            );
            *flag ^= button.on_hover_text(help).clicked();
        }
    }
    if path.closed && !was_closed {
        path_keys::leave_time_to_return(path, duration_secs);
    }
    if header(ui, rect.union(add), entry.id, "Path key", count) && count < limits::KEYS {
        path_keys::add(path, paused_secs, duration_secs);
    }
    let (mut removed, count) = (None, path.keys.len());
    for index in 0..count {
        let Some(mut item) = Item::new(ui, entry.id, "Key", index, count) else { continue };
        item.name = format!("Path key {}", index + 1);
        removed = removed.or(item.is_removed(ui).then_some(index));
        let earliest = index.checked_sub(1).map_or(f64::MIN, |it| path.keys[it].time);
        let latest = path.keys.get(index + 1).map_or(f64::MAX, |next| next.time);
        let (PathKey { time, offset: [x, y] }, [first, second, third]) =
            (&mut path.keys[index], columns(item.rect));
        let name = format!("{} time", item.name);
        if Field::new(&name, [0.0, duration_secs], "s").number(
            ui,
            first,
            item.id.with("time"),
            time,
        ) {
            *time = time.max(earliest).min(latest);
        }
        for (tag, rect, px) in [("x", second, x), ("y", third, y)] {
            let name = format!("{} {tag}", item.name);
            Field::new(&name, entry.property.slider, "").tag(tag).number(
                ui,
                rect,
                item.id.with(tag),
                px,
            );
        }
    }
    if let Some(index) = removed {
        path.keys.remove(index);
    }
}

pub fn palette(ui: &mut Ui, entry: &Entry, colors: &mut Vec<Color>) {
    let count = colors.len();
    if header(ui, entry.rect, entry.id, "Palette colour", count) && count < limits::KEYS {
        colors.push(fresh_color(count));
    }
    let mut removed = None;
    for (index, color) in colors.iter_mut().enumerate() {
        let Some(mut item) = Item::new(ui, entry.id, "Colour", index, count) else { continue };
        item.name = format!("Palette colour {}", index + 1);
        removed = removed.or(item.is_removed(ui).then_some(index));
        color_field(ui, item.rect, item.id.with("color"), &item.name, color);
    }
    if let Some(index) = removed {
        colors.remove(index);
    }
}

/// Bright colours that go well together.
pub fn fresh_color(nth: usize) -> Color {
    const COLORS: [[u8; 3]; 6] = [
        [255, 77, 109],
        [255, 201, 60],
        [56, 189, 248],
        [74, 222, 128],
        [167, 139, 250],
        [255, 140, 66],
    ];
    Color(COLORS[nth % COLORS.len()])
}

pub fn order(ui: &mut Ui, entry: &Entry, order: &mut Vec<u32>) {
    const SHUFFLED: &str = "Shuffled";
    let items: Vec<_> = order.iter().map(u32::to_string).collect();
    let text = if items.is_empty() { SHUFFLED.to_owned() } else { items.join(" ") };
    let Some(typed) = text_field(ui, entry.rect, entry.id, entry.name, &text) else { return };
    let words = typed.split([' ', ',', '[', ']']).filter(|it| !it.is_empty() && *it != SHUFFLED);
    match words.map(str::parse).collect() {
        Ok(typed) => *order = typed,
        Err(_) => refuse(ui, format!("Order takes whole numbers, such as 2 0 1, not {typed:?}")),
    }
}

/// The count, and a button at the right of `rect`. Returns whether to add one.
fn header(ui: &Ui, mut rect: Rect, id: Id, noun: &str, count: usize) -> bool {
    let name = format!("Add {}", noun.to_lowercase());
    let add = icon_button_at(ui, cut_right(&mut rect), id, Icon::Plus, &name, None);
    let summary = if count == 0 { "None".to_owned() } else { count.to_string() };
    paint_label(ui.painter(), rect, &summary, theme::body(), theme::FAINT);
    add.on_hover_text("Add one").clicked()
}

/// The row of one item.
struct Item {
    id: Id,
    name: String,
    label: Rect,
    rect: Rect,
}

impl Item {
    /// Returns `None` for a row that is out of sight in a long list, which may have thousands of
    /// rows.
    fn new(ui: &mut Ui, list: Id, noun: &str, index: usize, count: usize) -> Option<Self> {
        let (label, rect) = row(ui);
        if count > 32 && !ui.is_rect_visible(rect) {
            return None;
        }
        let (name, label) =
            (format!("{noun} {}", index + 1), label.with_min_x(label.left() + 12.0));
        paint_label(ui.painter(), label, &name, theme::body(), theme::MUTED);
        Some(Self {
            id: list.with(("item", index)),
            name,
            label: label.with_max_x(label.right() - 2.0),
            rect,
        })
    }

    /// Shows the remove button at the right of the row, and returns whether it was clicked.
    fn is_removed(&mut self, ui: &Ui) -> bool {
        let (place, name) = (cut_right(&mut self.rect), format!("Remove {}", self.name));
        let button = icon_button_at(ui, place, self.id.with("remove"), Icon::Minus, &name, None);
        button.on_hover_text("Remove this one").clicked()
    }
}
