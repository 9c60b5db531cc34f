//! The effect's cues, and what fires each.

use egui::{Id, Popup, Rect, Ui};
use spritz_core::Effect;
use spritz_core::effect::{Cue, Parameter, TrackValue};
use spritz_core::problem::KeyPath;

use super::form::{Form, explanation};
use super::parameters::{add_button, remove_button, sub_row};
use crate::app::command::Command;
use crate::app::editing::{cueing, keying};
use crate::app::panels::commands::Request;
use crate::app::theme;
use crate::app::widgets::buttons::dropdown;
use crate::app::widgets::field::Field;
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{cut_right, row, strip};
use crate::app::widgets::sprites::last_part;
use crate::app::widgets::text::text_field;

pub fn show(ui: &mut Ui, effect: &mut Effect, form: &mut Form) {
    let mut rect = strip(ui, theme::ROW);
    if add_button(ui, &mut rect, "Add a cue").clicked() {
        form.commands.run(Command::AddCue);
    }
    paint_label(
        ui.painter(),
        rect,
        "What the game is told of as the effect plays",
        theme::small(),
        theme::FAINT,
    );
    let mut removed = None;
    for index in 0..effect.cues.len() {
        let (id, title) = (Id::unique(("cue row", index)), format!("Cue {}", index + 1));
        let ((label, mut rect), name) = (row(ui), effect.cues[index].name.clone());
        let place = label.with_max_x(label.right() - theme::GAP);
        let typed = text_field(ui, place, id.with("name"), &format!("{title} name"), &name);
        if let Some(typed) = typed.as_deref().map(str::trim).filter(|it| !it.is_empty()) {
            cueing::rename(effect, index, typed);
        }
        removed = removed.or(remove_button(ui, cut_right(&mut rect), id, &title).then_some(index));
        let (cue, parameters) = (&mut effect.cues[index], &effect.parameters);
        cause(ui, (rect, id), &title, (cue, parameters), form.tracks.secs);
        if let Some(secs) = &mut cue.time {
            let (rect, name) = (sub_row(ui, "Time"), format!("{title} time"));
            Field::new(&name, [0.0, effect.duration], "s").number(ui, rect, id.with("time"), secs);
        }
        if let Some(value) = &mut cue.reaches {
            let slider =
                parameters.iter().find(|it| it.name == cue.parameter).map(Parameter::slider);
            let (rect, name) = (sub_row(ui, "Reaches"), format!("{title} reaches"));
            Field::new(&name, slider.unwrap_or([0.0, 1.0]), "").number(
                ui,
                rect,
                id.with("reaches"),
                value,
            );
        }
        let (mut rect, name) = (sub_row(ui, "Sound"), format!("{title} sound"));
        if !cue.sound.is_empty() && remove_button(ui, cut_right(&mut rect), id.with("sound"), &name)
        {
            cue.sound.clear();
        }
        let shown = if cue.sound.is_empty() { "None" } else { last_part(&cue.sound) };
        if dropdown(ui, rect, id.with("sound"), &name, shown).clicked() {
            form.commands.request(Request::ChooseSound(index));
        }
        let path = KeyPath::default().key("cue").index(index);
        for problem in form.problems.iter().filter(|it| it.path.0.starts_with(&path.0)) {
            explanation(ui, problem.severity(), problem.message());
        }
    }
    removed.into_iter().for_each(|index| cueing::remove(effect, index));
}

/// Picks what fires a cue. `secs` is where the playhead is.
fn cause(
    ui: &Ui,
    (rect, id): (Rect, Id),
    title: &str,
    (cue, parameters): (&mut Cue, &[Parameter]),
    secs: f64,
) {
    let shown = cause_of(cue);
    let button = dropdown(ui, rect, id.with("cause"), &format!("{title} cause"), &shown);
    Popup::menu(&button).width(rect.width()).show(|ui| {
        let plain = Cue { sound: cue.sound.clone(), ..Cue::new(&cue.name) };
        let timed = Cue { time: cue.time.or(Some(keying::key_time(secs))), ..plain.clone() };
        let numbers = parameters.iter().filter(|it| matches!(it.default, TrackValue::Number(_)));
        let of_numbers = numbers.flat_map(|it| {
            let (parameter, reaches) = (&it.name, Some(it.slider()[1]));
            [&plain, &timed].map(|it| Cue { parameter: parameter.clone(), reaches, ..it.clone() })
        });
        for option in [timed.clone(), plain.clone()].into_iter().chain(of_numbers) {
            let label = cause_of(&option);
            if ui.selectable_label(label == shown, &label).clicked() && label != shown {
                *cue = option;
            }
        }
    });
}

fn cause_of(cue: &Cue) -> String {
    match (cue.time, cue.parameter.as_str()) {
        (Some(_), "") => "At a time".to_owned(),
        (None, "") => "When the game fires it".to_owned(),
        (Some(_), name) => format!("At a time, if “{name}” is high"),
        (None, name) => format!("As “{name}” rises"),
    }
}
