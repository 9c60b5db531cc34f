//! The parameter of a track: the menu that picks it, and the keys that it is read through.

use egui::{Id, Popup, Response, Ui};
use lucide_icons::Icon;
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::values::parameter::HOST;
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Binding, Keyframes, Parameter, Track, TrackValue};
use spritz_core::limits;

use super::tracks::Tracks;
use crate::app::document::starter;
use crate::app::editing::keying;
use crate::app::theme;
use crate::app::widgets::buttons::{icon_button_at, menu_item};
use crate::app::widgets::easing;
use crate::app::widgets::field::Field;
use crate::app::widgets::row::{cut_right, row};
use crate::app::widgets::track::{is_set, numbers};
use crate::app::widgets::value::value_field;

impl Tracks {
    pub(super) fn bind_menu(&mut self, button: &Response, track: Track) {
        Popup::menu(button).id(button.id.with("popup")).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if let Some(parameter) = self.pick_parameter(ui, track) {
                // Keys for a number would be far off for a widget's size.
                let is_alike = |old: &Binding| {
                    let mut all = self.parameters.iter();
                    all.any(|it| {
                        it.name == old.parameter && it.default.kind() == parameter.default.kind()
                    })
                };
                let keys = self.bind.remove(&track).filter(is_alike).and_then(|it| it.keys);
                let keys = keys.or_else(|| {
                    starts_with_keys(track, &parameter)
                        .then(|| starter::binding_keys(track, &parameter))
                });
                self.bind.insert(track, Binding { parameter: parameter.name, keys });
            }
            let Some(binding) = self.bind.get_mut(&track) else { return };
            ui.separator();
            let parameter = self.parameters.iter().find(|it| it.name == binding.parameter);
            if let Some(parameter) =
                parameter.filter(|it| can_read_keys(it) && track.takes(it.default))
            {
                let item = menu_item(ui, Icon::Spline, "Through keys", "", binding.keys.is_some());
                if item
                    .on_hover_text("Say what the track is at each value of the parameter")
                    .clicked()
                {
                    binding.keys =
                        binding.keys.is_none().then(|| starter::binding_keys(track, parameter));
                }
            }
            if menu_item(ui, Icon::Unlink, "Unbind", "", false).clicked() {
                self.bind.remove(&track);
            }
        });
    }

    /// Any number or pair can drive any track, through keys.
    fn pick_parameter(&mut self, ui: &mut Ui, track: Track) -> Option<Parameter> {
        let mut picked = None;
        for parameter in
            self.parameters.iter().filter(|it| track.takes(it.default) || can_read_keys(it))
        {
            let is_on = self.bind.get(&track).is_some_and(|it| it.parameter == parameter.name);
            let note = if starts_with_keys(track, parameter) { "through keys" } else { "" };
            if menu_item(ui, Icon::Link2, &parameter.name, note, is_on).clicked() {
                picked = Some(parameter.clone());
            }
        }
        if self.parameters.len() + self.contents.len() >= limits::PARAMETERS {
            return picked;
        }
        let can_fit = track == Track::ShapeSize && self.parameters.iter().all(|it| it.name != HOST);
        if can_fit && menu_item(ui, Icon::Scan, "Fit the widget", HOST, false).clicked() {
            starter::declare_host(&mut self.parameters, starter::BUTTON_PX);
            picked = self.parameters.last().cloned();
        }
        if menu_item(ui, Icon::Plus, "New parameter", "", false).clicked() {
            let mut parameter =
                starter::parameter(track.name(), track.neutral(), &self.parameters, &self.contents);
            if track.is_transform() || track == Track::Fill {
                [parameter.min, parameter.max] = numbers(track).slider.map(Some);
            }
            picked = Some(self.parameters.push_mut(parameter).clone());
        }
        picked
    }

    /// A row for each key that the track's parameter is read through. `name` is the binding's.
    pub(super) fn binding_keys(&mut self, ui: &mut Ui, track: Track, name: &str) {
        let Some(Binding { parameter, keys: Some(keyframes) }) = self.bind.get_mut(&track) else {
            return;
        };
        let parameter = self.parameters.iter().find(|it| it.name == *parameter);
        let slider = parameter.map_or([0.0, 1.0], Parameter::slider);
        let mut clicked = None;
        for index in 0..keyframes.keys.len() {
            let name = &format!("{name} key {}", index + 1);
            clicked =
                clicked.or(key_row(ui, name, (track, keyframes), index, slider).then_some(index));
        }
        match (clicked, &keyframes.keys[..]) {
            (Some(0), [first, rest @ ..]) => {
                let at =
                    tidy(rest.first().map_or(first.time + 1.0, |it| first.time.midpoint(it.time)));
                is_set(ui, keying::add_key(keyframes, track, at));
            }
            (Some(index), _) => _ = keyframes.keys.remove(index),
            (None, _) => {}
        }
    }
}

/// A widget's size could be a scale as it is, but would be one of hundreds.
fn starts_with_keys(track: Track, parameter: &Parameter) -> bool {
    !track.takes(parameter.default) || track == Track::Scale && parameter.name == HOST
}

fn can_read_keys(parameter: &Parameter) -> bool {
    !matches!(parameter.default, TrackValue::Color(_))
}

/// Returns whether its button was clicked. That of the first row adds a key, and any other removes its own.
fn key_row(
    ui: &mut Ui,
    name: &str,
    (track, keyframes): (Track, &mut Keyframes),
    index: usize,
    slider: [f64; 2],
) -> bool {
    let (id, (label, mut rect), mut key) = (Id::unique(name), row(ui), keyframes.keys[index]);
    let mut label = label.with_min_x(label.left() + 12.0).with_max_x(label.right() - theme::GAP);
    let (ease, button) = (cut_right(&mut label), cut_right(&mut rect));
    if Field::new(&format!("{name} at"), slider, "").tag("at").number(
        ui,
        label,
        id.with("at"),
        &mut key.time,
    ) {
        keying::move_key(keyframes, index, key.time);
    }
    let edited = value_field(
        ui,
        (rect, id.with("value")),
        &format!("{name} value"),
        numbers(track),
        key.value,
    );
    keyframes.keys[index].value = edited.unwrap_or(key.value);
    if index + 1 < keyframes.keys.len() {
        easing::button(ui, ease, &format!("{name} ease"), &mut keyframes.keys[index].easing);
    }
    let (icon, verb) = if index == 0 { (Icon::Plus, "Add after") } else { (Icon::Minus, "Remove") };
    let button =
        icon_button_at(ui, button, id.with("button"), icon, &format!("{verb} {name}"), None);
    button.on_hover_text(format!("{verb} this key")).clicked()
}
