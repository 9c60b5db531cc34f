//! The control for each type of property.

use egui::{Id, Popup, Rect, ScrollArea, Ui};
use lucide_icons::Icon;
use spritz_core::effect::schema::{Role, Slot};
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Aspect, Curve, Gradient, Range, Target};
use spritz_export::roblox::luau::font_names;

use super::form::{Entry, Form};
use super::{lists, sprite};
use crate::app::command::Command;
use crate::app::document::starter;
use crate::app::theme;
use crate::app::widgets::buttons::{choice, dropdown, icon_button_at, switch};
use crate::app::widgets::color::color_field;
use crate::app::widgets::curve::CurveEditor;
use crate::app::widgets::field::Field;
use crate::app::widgets::gradient::GradientEditor;
use crate::app::widgets::keys::TimeAxis;
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{columns, cut_left, cut_right, row};
use crate::app::widgets::text::{refuse, text_field};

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
                let (secs, unset) = match property.role {
                    Role::Age => (0.5, "The whole life"),
                    Role::LetterGap => (0.05, "One particle"),
                    Role::Share => (0.5, "It does not wait"),
                    Role::Release => (tidy(self.duration_secs / 2.0), "When the game says"),
                    _ => (tidy(self.duration_secs / 2.0), "Never"),
                };
                option_switch(ui, &mut rect, id, &format!("{name} at a time"), number, || secs);
                match number {
                    Some(number) => _ = field.number(ui, rect, id, number),
                    None => {
                        paint_label(ui.painter(), rect, unset, theme::body(), theme::FAINT);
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
            Slot::NumberOrRange(number, other) => {
                let mut range = other.unwrap_or(Range::fixed(*number));
                range_fields(ui, entry, &mut range);
                match range.is_fixed() {
                    true => (*number, *other) = (range.min, None),
                    false => (*number, *other) = (Target::default().delay, Some(range)),
                }
            }
            Slot::Aspect(number, other) => self.aspect(ui, entry, number, other),
            Slot::MaybeColor(color) => {
                let use_it = format!("Use {}", name.to_lowercase());
                option_switch(ui, &mut rect, id, &use_it, color, || lists::fresh_color(5));
                color.iter_mut().for_each(|color| color_field(ui, rect, id, name, color));
            }
            Slot::Curve(curve) => {
                let axis = match property.role {
                    Role::OverDuration => TimeAxis::new(self.key_tools, self.duration_secs),
                    _ => self.axis,
                };
                CurveEditor { id, name, property, axis, tools: self.key_tools }
                    .show(ui, rect, curve);
            }
            Slot::Gradient(gradient) => {
                let is_over_life = property.role != Role::OverBrightness;
                let axis = if is_over_life { self.axis } else { TimeAxis::SHARES };
                GradientEditor { id, name, axis, tools: self.key_tools }.show(ui, rect, gradient);
            }
            Slot::MaybeGradient(gradient) => {
                let name = format!("Use {}", name.to_lowercase());
                let first = || Gradient::constant(lists::fresh_color(0));
                option_switch(ui, &mut rect, id, &name, gradient, first);
                if let Some(gradient) = gradient {
                    self.slot(ui, &Entry { rect, ..*entry }, Slot::Gradient(gradient));
                }
            }
            Slot::Colors(colors) => lists::palette(ui, entry, colors),
            Slot::Wholes(order) => lists::order(ui, entry, order),
            Slot::Path(path) => lists::path(ui, self, entry, path),
            Slot::Color(color) => color_field(ui, rect, id, name, color),
            Slot::Text(parent) if property.role == Role::ParentName => {
                Popup::menu(&dropdown(ui, rect, id, name, parent)).width(rect.width()).show(|ui| {
                    for option in &self.parents {
                        ui.selectable_value(parent, option.clone(), option);
                    }
                });
            }
            Slot::Text(font) if property.role == Role::Font => sprite::font(ui, self, entry, font),
            Slot::Text(font) if property.role == Role::RobloxFont => {
                let shown = if font.is_empty() { "The usual" } else { font.as_str() };
                Popup::menu(&dropdown(ui, rect, id, name, shown)).width(rect.width()).show(|ui| {
                    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                        ui.selectable_value(font, String::new(), "The usual");
                        for option in font_names() {
                            ui.selectable_value(font, option.to_owned(), option);
                        }
                    });
                });
            }
            Slot::Text(group) if property.role == Role::GroupName => {
                let shown = if group.is_empty() { "None" } else { group.as_str() };
                Popup::menu(&dropdown(ui, rect, id, name, shown)).width(rect.width()).show(|ui| {
                    ui.selectable_value(group, String::new(), "None");
                    for option in &self.outer_groups {
                        ui.selectable_value(group, option.clone(), option);
                    }
                });
            }
            Slot::Text(text) => {
                let command = match property.role {
                    Role::TextureId if !text.trim().is_empty() => Some(Command::Texture),
                    Role::EffectFile => Some(Command::EffectFile),
                    _ => None,
                };
                if let Some(command) = command {
                    let button = cut_right(&mut rect);
                    let assign = icon_button_at(
                        ui,
                        button,
                        id.with("assign"),
                        command.icon(),
                        command.label(),
                        None,
                    );
                    if assign.on_hover_text(command.label()).clicked() {
                        self.commands.run(command);
                    }
                }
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
                    true if property.role == Role::Parent && is_on && self.parents.is_empty() => {
                        refuse(
                            ui,
                            "A sub-emitter needs another emitter to sit on. Add one first."
                                .to_owned(),
                        );
                    }
                    true if is_on => _ = table.create(),
                    true => table.remove(),
                    false => {}
                }
                if let Some(record) = table.record() {
                    self.nested(ui, record, entry);
                }
            }
            Slot::MaybePair(pair) => {
                let (first, unset) = match property.role {
                    Role::Anchor => ([0.5; 2], "None"),
                    Role::HostSize => (starter::BUTTON_PX, "The host's"),
                    _ => (starter::hold(self.duration_secs), "None"),
                };
                let name = format!("Use {}", with_article(&name.to_lowercase()));
                option_switch(ui, &mut rect, id, &name, pair, || first);
                match pair {
                    Some(pair) => self.slot(ui, &Entry { rect, ..*entry }, Slot::Pair(pair)),
                    None => _ = paint_label(ui.painter(), rect, unset, theme::body(), theme::FAINT),
                }
            }
            Slot::MaybeBorders(borders) => {
                let first = || self.picture_px.map(|it| (it / 3.0).round());
                option_switch(ui, &mut rect, id, "Use a slice", borders, || {
                    let [across, down] = first();
                    [across, down, across, down]
                });
                let Some(borders) = borders else {
                    paint_label(ui.painter(), rect, "None", theme::body(), theme::FAINT);
                    return;
                };
                let rects = [rect, row(ui).1.with_min_x(rect.left())].map(columns::<2>);
                let sides = ["left", "top", "right", "bottom"].into_iter().zip(borders);
                for ((side, px), &rect) in sides.zip(rects.as_flattened()) {
                    let name = format!("{name} {side}");
                    Field::new(&name, property.slider, "").tag(side).number(
                        ui,
                        rect,
                        id.with(side),
                        px,
                    );
                }
            }
            // These have sections of their own.
            Slot::Keyframes(_)
            | Slot::Bindings(_)
            | Slot::Groups(_)
            | Slot::Parameters(..)
            | Slot::Variants(_) => {}
            Slot::List(list) => lists::records(ui, self, entry, list),
        }
    }

    /// A curve's editor, which shows a constant as a number, beside a switch for the sprite's own.
    fn aspect(&mut self, ui: &mut Ui, entry: &Entry, number: &mut f64, other: &mut Option<Aspect>) {
        let (mut rect, is_own) = (entry.rect, *other == Some(Aspect::Sprite));
        let (place, id, name) =
            (cut_left(&mut rect, theme::ROW), entry.id.with("own"), "Aspect of the sprite");
        let button = icon_button_at(ui, place, id, Icon::Proportions, name, Some(is_own));
        if button.on_hover_text("Use the picture's own proportions").clicked() {
            *other = (!is_own).then_some(Aspect::Sprite);
        }
        let before = match other {
            None => Curve::constant(*number),
            Some(Aspect::Curve(curve)) => curve.clone(),
            Some(Aspect::Sprite) => {
                paint_label(ui.painter(), rect, "The picture's own", theme::body(), theme::FAINT);
                return;
            }
        };
        let mut curve = before.clone();
        self.slot(ui, &Entry { rect, ..*entry }, Slot::Curve(&mut curve));
        match curve.keys[..] {
            _ if curve == before => {}
            [key] if key.envelope == 0.0 => (*number, *other) = (key.value, None),
            _ => (*number, *other) = (1.0, Some(Aspect::Curve(curve))),
        }
    }
}

/// Lays out two fields side by side, and calls `show` for each.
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

/// Shows a switch at the left of `rect`, and shrinks `rect`. Switching on sets `value` from
/// `first`, and switching off clears it.
fn option_switch<T>(
    ui: &mut Ui,
    rect: &mut Rect,
    id: Id,
    name: &str,
    value: &mut Option<T>,
    first: impl FnOnce() -> T,
) {
    let mut is_set = value.is_some();
    if switch(ui, cut_left(rect, 32.0), id.with("set"), name, &mut is_set).changed() {
        *value = is_set.then(first);
    }
}

fn with_article(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" })
}
