//! The effect's parameters and its variants.

use egui::{Id, Popup, Rect, Ui};
use lucide_icons::Icon;
use spritz_core::effect::values::parameter::HOST;
use spritz_core::effect::{Color, Parameter, TrackValue, Variant};
use spritz_core::problem::{KeyPath, Problem};
use spritz_core::{Effect, limits};

use super::form::{explanation, section};
use crate::app::command::Command;
use crate::app::document::starter;
use crate::app::editing::renaming::{self, unused_name};
use crate::app::panels::commands::Commands;
use crate::app::panels::content_field::content_field;
use crate::app::theme;
use crate::app::variant::ShownVariant;
use crate::app::widgets::buttons::{icon_button_at, menu_item};
use crate::app::widgets::field::Field;
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{columns, cut_left, cut_right, row, strip};
use crate::app::widgets::text::{refuse, text_field};
use crate::app::widgets::value::parameter_field;

pub struct Parameters<'a> {
    pub effect: &'a mut Effect,
    pub variant: &'a mut ShownVariant,
    pub problems: &'a [Problem],
    pub commands: &'a mut Commands,
}

impl Parameters<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        if section(ui, "Parameters", false, false) {
            self.parameters(ui);
            self.explain(ui, "parameters");
        }
        if section(ui, "Variants", false, false) {
            self.variants(ui);
            self.explain(ui, "variant");
        }
    }

    fn explain(&self, ui: &mut Ui, key: &str) {
        let path = KeyPath::default().key(key);
        for problem in self.problems.iter().filter(|it| it.path.0.starts_with(&path.0)).take(3) {
            explanation(ui, problem.severity(), &problem.without_file());
        }
    }

    fn parameters(&mut self, ui: &mut Ui) {
        let note = match self.variant.index(self.effect) {
            Some(index) => format!("With the values of “{}”", self.effect.variants[index].name),
            None => "What a game can set as the effect plays".to_owned(),
        };
        let mut rect = strip(ui, theme::ROW);
        let add = add_button(ui, &mut rect, "Add a parameter");
        paint_label(ui.painter(), rect, &note, theme::small(), theme::FAINT);
        let is_full = self.effect.parameter_names().count() >= limits::PARAMETERS;
        Popup::menu(&add).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let all = &mut self.effect.parameters;
            if is_full {
                ui.disable();
            }
            for (icon, label, stem, default) in [
                (Icon::Hash, "A number", "power", TrackValue::Number(1.0)),
                (Icon::Palette, "A colour", "tint", Color::WHITE.into()),
                (Icon::Ruler, "A width and a height", "scale", [1.0; 2].into()),
            ] {
                if menu_item(ui, icon, label, "", false).clicked() {
                    all.push(starter::parameter(
                        stem,
                        default,
                        all,
                        &self.effect.content_parameters,
                    ));
                }
            }
            if menu_item(ui, Icon::Scan, "The widget's size", HOST, false).clicked() {
                starter::declare_host(all, starter::BUTTON_PX);
            }
            for (icon, label, stem) in
                [(Icon::Type, "A text", "text"), (Icon::Image, "A picture", "picture")]
            {
                if menu_item(ui, icon, label, "", false).clicked() {
                    starter::add_content(self.effect, stem, stem == "picture");
                }
            }
        });
        let count = self.effect.parameters.len();
        if let Some(index) = (0..count).filter(|&index| self.parameter(ui, index)).min() {
            renaming::remove_parameter(self.effect, &self.effect.parameters[index].name.clone());
        }
        let count = self.effect.content_parameters.len();
        if let Some(index) = (0..count).filter(|&index| self.content(ui, index)).min() {
            renaming::remove_parameter(
                self.effect,
                &self.effect.content_parameters[index].name.clone(),
            );
        }
    }

    /// Shows a parameter's name, for the user to change. Returns its title, and the rest of its row.
    fn name(&mut self, ui: &mut Ui, id: Id, name: &str) -> (String, Rect) {
        let ((label, rect), title) = (row(ui), format!("Parameter {name}"));
        let place = label.with_max_x(label.right() - theme::GAP);
        if let Some(typed) =
            name_field(ui, (place, id), &title, name, self.effect.parameter_names())
        {
            renaming::rename_parameter(self.effect, name, &typed);
        }
        (title, rect)
    }

    /// Returns whether to remove it.
    fn content(&mut self, ui: &mut Ui, index: usize) -> bool {
        let (id, name) =
            (Id::unique(("content", index)), self.effect.content_parameters[index].name.clone());
        let ((title, mut rect), Self { effect, variant, commands, .. }) =
            (self.name(ui, id, &name), self);
        let last = cut_right(&mut rect);
        content_field(ui, (rect, &title), (effect, index), variant, commands);
        let Some(shown) = variant.index(effect) else { return remove_button(ui, last, id, &title) };
        let own = &mut effect.variants[shown].contents;
        if own.contains_key(&name) && reset_button(ui, last, id, &title) {
            own.remove(&name);
        }
        false
    }

    /// Returns whether to remove it.
    fn parameter(&mut self, ui: &mut Ui, index: usize) -> bool {
        let (id, name) =
            (Id::unique(("parameter", index)), self.effect.parameters[index].name.clone());
        let ((title, mut rect), Self { effect, variant, .. }) = (self.name(ui, id, &name), self);
        let last = cut_right(&mut rect);
        parameter_field(ui, rect, &title, (effect, index), variant);
        if let Some(shown) = variant.index(effect) {
            if variant.overrides(effect, index) && reset_button(ui, last, id, &title) {
                effect.variants[shown].values.remove(&name);
            }
            return false;
        }
        let parameter = &mut effect.parameters[index];
        if parameter.default.color().is_none() && name != HOST {
            range_row(ui, id, &title, parameter);
        }
        let (rect, name) = (sub_row(ui, "Glide"), format!("{title} glide"));
        if Field::new(&name, [0.0, 2.0], "s").number(
            ui,
            rect,
            id.with("glide"),
            &mut parameter.glide,
        ) {
            parameter.glide = parameter.glide.clamp(0.0, limits::GLIDE_SECS);
        }
        remove_button(ui, last, id, &title)
    }

    fn variants(&mut self, ui: &mut Ui) {
        let Self { effect, variant, commands, .. } = self;
        let mut rect = strip(ui, theme::ROW);
        let is_added = add_button(ui, &mut rect, "Add a variant").clicked();
        if !effect.variants.is_empty() {
            let (command, place) = (Command::Variants, cut_right(&mut rect));
            let (id, is_on) = (Id::unique("compare variants"), commands.state(command).is_on);
            let button =
                icon_button_at(ui, place, id, command.icon(), "Variants side by side", is_on);
            commands.run_on_click(button, command);
        }
        paint_label(
            ui.painter(),
            rect,
            "Named sets of values for the parameters",
            theme::small(),
            theme::FAINT,
        );
        let shown = variant.index(effect);
        if is_added && effect.variants.len() < limits::PARAMETERS {
            // It starts from what is on the stage.
            let from = shown.map(|it| effect.variants[it].clone()).unwrap_or_default();
            let name = unused_name("variant", effect.variants.iter().map(|it| &it.name));
            variant.0 = Some(effect.variants.push_mut(Variant { name, ..from }).name.clone());
        }

        let mut removed = None;
        for index in 0..effect.variants.len() {
            let (id, name) = (Id::unique(("variant", index)), effect.variants[index].name.clone());
            let (mut rect, is_shown) = (strip(ui, theme::ROW), shown == Some(index));
            let (place, title) = (cut_left(&mut rect, theme::ROW), format!("Variant {name}"));
            let icon = if is_shown { Icon::CircleDot } else { Icon::Circle };
            let button = icon_button_at(
                ui,
                place,
                id.with("show"),
                icon,
                &format!("Show {name}"),
                Some(is_shown),
            );
            if button
                .on_hover_text("Show it, and edit its values. Click again for the defaults")
                .clicked()
            {
                variant.0 = (!is_shown).then(|| name.clone());
            }
            removed =
                removed.or(remove_button(ui, cut_right(&mut rect), id, &title).then_some(index));
            let others = effect.variants.iter().map(|it| it.name.as_str());
            if let Some(typed) = name_field(ui, (rect, id), &title, &name, others) {
                variant.0 = if is_shown { Some(typed.clone()) } else { variant.0.take() };
                effect.variants[index].name = typed;
            }
        }
        removed.map(|index| effect.variants.remove(index));
    }
}

/// A row under that of a parameter or a cue. Returns the place for its fields.
pub(super) fn sub_row(ui: &mut Ui, text: &str) -> Rect {
    let (label, mut rect) = row(ui);
    cut_right(&mut rect);
    paint_label(
        ui.painter(),
        label.with_min_x(label.left() + 12.0),
        text,
        theme::small(),
        theme::FAINT,
    );
    rect
}

/// The least and the most that a game may set.
fn range_row(ui: &mut Ui, id: Id, title: &str, parameter: &mut Parameter) {
    let rect = sub_row(ui, "Range");
    let (shown, bounds) = (parameter.slider(), [&mut parameter.min, &mut parameter.max]);
    for (((tag, rect), bound), mut number) in
        ["min", "max"].into_iter().zip(columns::<2>(rect)).zip(bounds).zip(shown)
    {
        let name = format!("{title} {tag}");
        if Field::new(&name, [0.0, 10.0], "").tag(tag).number(ui, rect, id.with(tag), &mut number) {
            *bound = Some(number);
        }
    }
}

/// Returns a name that was typed, unless it is among `taken`.
fn name_field<'a>(
    ui: &mut Ui,
    (rect, id): (Rect, Id),
    title: &str,
    name: &str,
    mut taken: impl Iterator<Item = &'a str>,
) -> Option<String> {
    let typed = text_field(ui, rect, id.with("name"), &format!("{title} name"), name)?;
    let typed = Some(typed.trim()).filter(|it| *it != name && !it.is_empty())?;
    if taken.any(|it| it == typed) {
        refuse(ui, format!("The name “{typed}” is taken."));
        return None;
    }
    Some(typed.to_owned())
}

pub(super) fn add_button(ui: &Ui, rect: &mut Rect, name: &str) -> egui::Response {
    icon_button_at(ui, cut_right(rect), Id::unique(name), Icon::Plus, name, None)
        .on_hover_text(name)
}

fn reset_button(ui: &Ui, rect: Rect, id: Id, title: &str) -> bool {
    let button = icon_button_at(
        ui,
        rect,
        id.with("reset"),
        Icon::RotateCcw,
        &format!("Reset {title}"),
        None,
    );
    button.on_hover_text("Use the default in this variant").clicked()
}

pub(super) fn remove_button(ui: &Ui, rect: Rect, id: Id, title: &str) -> bool {
    let button =
        icon_button_at(ui, rect, id.with("remove"), Icon::Minus, &format!("Remove {title}"), None);
    button.on_hover_text("Remove it").clicked()
}
