//! The control for each type of property.

use egui::Ui;
use lucide_icons::Icon;

use super::form::{Entry, Form};
use super::sprite;
use crate::app::theme;
use crate::app::widgets::buttons::{choice, icon_button_at, switch};
use crate::app::widgets::color::color_field;
use crate::app::widgets::curve::CurveEditor;
use crate::app::widgets::field::Field;
use crate::app::widgets::gradient::GradientEditor;
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{columns, cut_left, cut_right, row};
use crate::app::widgets::text::text_field;
use crate::effect::scale::tidy;
use crate::effect::schema::{List, Slot};
use crate::effect::{Range, limits};

impl Form<'_> {
    pub fn slot(&mut self, ui: &mut Ui, entry: &Entry, slot: Slot) {
        let Entry { property, id, name, mut rect, .. } = *entry;
        let field = Field::of(name, property);
        match slot {
            Slot::Flag(flag) => _ = switch(ui, rect, id, name, flag),
            Slot::MaybeFlag(flag) => {
                const STATES: [Option<bool>; 3] = [None, Some(true), Some(false)];
                let current = STATES.iter().position(|state| state == flag).unwrap_or(0);
                if let Some(picked) = choice(ui, rect, id, name, &["auto", "on", "off"], current) {
                    *flag = STATES[picked];
                }
            }
            Slot::Whole(whole) => field.whole(ui, rect, id, whole),
            Slot::Number(number) => _ = field.number(ui, rect, id, number),
            Slot::MaybeNumber(number) => {
                let mut is_set = number.is_some();
                if switch(
                    ui,
                    cut_left(&mut rect, 32.0),
                    id.with("set"),
                    &format!("{name} at a time"),
                    &mut is_set,
                )
                .changed()
                {
                    *number = is_set.then_some(tidy(self.duration_secs / 2.0));
                }
                match number {
                    Some(number) => _ = field.number(ui, rect, id, number),
                    None => {
                        _ = paint_label(ui.painter(), rect, "Never", theme::body(), theme::FAINT)
                    }
                }
            }
            Slot::WholePair(pair) => {
                halves(entry, property.tags, pair, |field, rect, id, whole| {
                    field.whole(ui, rect, id, whole);
                })
            }
            Slot::Pair(pair) => halves(entry, property.tags, pair, |field, rect, id, number| {
                field.number(ui, rect, id, number);
            }),
            Slot::Range(range) => range_fields(ui, entry, range),
            Slot::Curve(curve) => {
                CurveEditor { id, name, property, axis: self.axis, tools: self.key_tools }
                    .show(ui, rect, curve);
            }
            Slot::Gradient(gradient) => {
                GradientEditor { id, name, axis: self.axis, tools: self.key_tools }
                    .show(ui, rect, gradient);
            }
            Slot::Color(color) => color_field(ui, rect, id, name, color),
            Slot::Text(text) => {
                if let Some(typed) = text_field(ui, rect, id, name, text) {
                    *text = typed;
                }
            }
            Slot::Sprite(sprite) => sprite::picker(ui, self, entry, sprite),
            Slot::Choice(value) => {
                if let Some(picked) = choice(ui, rect, id, name, value.names(), value.index()) {
                    value.select(picked);
                }
            }
            Slot::Table(table) => {
                let mut is_on = table.record().is_some();
                match switch(ui, rect, id, name, &mut is_on).changed() {
                    true if is_on => _ = table.create(),
                    true => table.remove(),
                    false => {}
                }
                if let Some(record) = table.record() {
                    self.nested(ui, record, entry);
                }
            }
            Slot::List(list) => self.list(ui, entry, list),
        }
    }

    /// A row for each record, with its two numbers side by side.
    fn list(&mut self, ui: &mut Ui, entry: &Entry, list: &mut dyn List) {
        let Entry { id, name, mut rect, .. } = *entry;
        let noun = name.trim_end_matches('s');
        let add = icon_button_at(
            ui,
            cut_right(&mut rect),
            id,
            Icon::Plus,
            &format!("Add {}", noun.to_lowercase()),
            None,
        );
        let count = list.records().len();
        let summary = if count == 0 { "None".to_owned() } else { count.to_string() };
        paint_label(ui.painter(), rect, &summary, theme::body(), theme::FAINT);
        if add.on_hover_text("Add one").clicked() && count < limits::BURSTS {
            list.add();
        }
        let mut removed = None;
        for (index, record) in list.records().into_iter().enumerate() {
            let (label, mut rect) = row(ui);
            // A list may be thousands long.
            if count > 32 && !ui.is_rect_visible(rect) {
                continue;
            }
            let (id, name) = (id.with(("item", index)), format!("{noun} {}", index + 1));
            paint_label(
                ui.painter(),
                label.with_min_x(label.left() + 12.0),
                &name,
                theme::body(),
                theme::MUTED,
            );
            let remove = cut_right(&mut rect);
            for ((property, slot), rect) in record.fields().into_iter().zip(columns::<2>(rect)) {
                let name = &format!("{name} {}", property.key);
                self.slot(
                    ui,
                    &Entry { property, id: id.with(property.key), name, rect, ..*entry },
                    slot,
                );
                let hint = ui.interact(rect, id.with((property.key, "help")), egui::Sense::hover());
                hint.on_hover_text(property.help);
            }
            let remove =
                icon_button_at(ui, remove, id, Icon::Minus, &format!("Remove {name}"), None);
            removed =
                removed.or(remove.on_hover_text("Remove this one").clicked().then_some(index));
        }
        if let Some(index) = removed {
            list.remove(index);
        }
    }
}

/// Has `show` show two fields side by side.
fn halves<T>(
    entry: &Entry,
    tags: [&str; 2],
    pair: &mut [T; 2],
    mut show: impl FnMut(Field, egui::Rect, egui::Id, &mut T),
) {
    for ((tag, rect), value) in tags.into_iter().zip(columns::<2>(entry.rect)).zip(pair) {
        let name = format!("{} {tag}", entry.name);
        show(Field::of(&name, entry.property).tag(tag), rect, entry.id.with(tag), value);
    }
}

/// Either end pushes the other along, so that a range is never the wrong way round.
fn range_fields(ui: &mut Ui, entry: &Entry, range: &mut Range) {
    let mut ends = [range.min, range.max];
    halves(entry, ["min", "max"], &mut ends, |field, rect, id, end| {
        _ = field.number(ui, rect, id, end)
    });
    let [min, max] = ends;
    if min != range.min {
        *range = Range::new(min, max.max(min));
    } else if max != range.max {
        *range = Range::new(min.min(max), max);
    }
}
