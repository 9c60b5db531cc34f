//! The card on the stage with which to try the effect's variants, parameters and cues, as a game would.

use egui::{Id, Rect, Sense, Ui, UiBuilder, vec2};

use super::view::StageView;
use crate::app::panels::commands::Request;
use crate::app::panels::content_field::content_field;
use crate::app::theme;
use crate::app::widgets::buttons::{choice, text_button_at};
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{columns, cut_left};
use crate::app::widgets::value::parameter_field;

/// The card's width without the column of names, which is as wide as its longest, within these.
const WIDTH: f32 = 154.0;
const NAME_WIDTHS: [f32; 2] = [62.0, 110.0];
/// It shows this many numbers, colours and pairs, and as many texts and pictures. The Effect tab has all of them.
const MOST_PARAMETERS: usize = 6;
const MOST_CUES: usize = 12;
/// On a narrower stage, the card would lie over the overlay.
const LEAST_STAGE_WIDTH: f32 = 520.0;

/// Returns where the card lies, if there is one.
pub fn show(ui: &mut Ui, stage: Rect, view: &mut StageView) -> Option<Rect> {
    let StageView { effect, variant, scene, commands, .. } = view;
    let cues: Vec<_> = scene.effect().cue_names().into_iter().take(MOST_CUES).collect();
    let counts = [effect.parameters.len(), effect.content_parameters.len()]
        .map(|it| it.min(MOST_PARAMETERS));
    let (count, has_variants) = (counts[0] + counts[1], !effect.variants.is_empty());
    if count + cues.len() == 0 || stage.width() < LEAST_STAGE_WIDTH {
        return None;
    }
    let (pitch, margin) = (theme::ROW + theme::GAP, 8.0);
    let height = (count + usize::from(has_variants) + cues.len().div_ceil(2)) as f32 * pitch
        - theme::GAP
        + 2.0 * margin;
    let names = (effect.parameters[..counts[0]].iter().map(|it| &it.name))
        .chain(effect.content_parameters[..counts[1]].iter().map(|it| &it.name));
    let width_of = |name: &String| {
        ui.painter().layout_no_wrap(name.clone(), theme::body(), theme::MUTED).size().x + theme::GAP
    };
    let name_width = names.map(width_of).fold(NAME_WIDTHS[0], f32::max).min(NAME_WIDTHS[1]).ceil();
    let size = vec2(WIDTH + name_width, height);
    let corner = stage.right_top() + vec2(-size.x - theme::PADDING, theme::PADDING);
    let card = Rect::from_min_size(corner, size);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("parameters").max_rect(card));
    ui.shrink_clip_rect(stage);
    // This keeps a click between the fields from firing a burst.
    ui.interact(card, Id::unique("parameters card"), Sense::CLICK | Sense::DRAG);
    ui.painter().add(theme::card().inner_margin(0).paint(card));

    let mut top = card.top() + margin;
    let mut row = |ui: &Ui, label: &str| {
        let mut rect = Rect::from_x_y_ranges(card.x_range().shrink(margin), top..=top + theme::ROW);
        top += pitch;
        paint_label(
            ui.painter(),
            cut_left(&mut rect, name_width),
            label,
            theme::body(),
            theme::MUTED,
        );
        rect
    };
    if has_variants {
        let names: Vec<_> =
            ["default"].into_iter().chain(effect.variants.iter().map(|it| &*it.name)).collect();
        let (rect, current) = (row(ui, "Variant"), variant.index(effect).map_or(0, |it| it + 1));
        if let Some(picked) =
            choice(ui, rect, Id::unique("shown variant"), "Shown variant", &names, current)
        {
            variant.0 = (picked > 0).then(|| names[picked].to_owned());
        }
    }
    for index in 0..counts[0] {
        let name = effect.parameters[index].name.clone();
        let rect = row(ui, &name);
        parameter_field(ui, rect, &format!("Live {name}"), (effect, index), variant);
    }
    for index in 0..counts[1] {
        let name = effect.content_parameters[index].name.clone();
        let rect = row(ui, &name);
        content_field(ui, (rect, &format!("Live {name}")), (effect, index), variant, commands);
    }
    for (nth, pair) in cues.chunks(2).enumerate() {
        let top = top + nth as f32 * pitch;
        let rect = Rect::from_x_y_ranges(card.x_range().shrink(margin), top..=top + theme::ROW);
        for (&name, rect) in pair.iter().zip(columns::<2>(rect)) {
            let button = text_button_at(ui, rect, name, &format!("Fire {name}"));
            if button.on_hover_text("Fire this cue, as a game would").clicked() {
                commands.request(Request::FireCue(name.to_owned()));
            }
        }
    }
    Some(card)
}
