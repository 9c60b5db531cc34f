//! A colour: a swatch that opens a picker, beside its hex code.

use egui::{
    Color32, Id, Mesh, Popup, PopupCloseBehavior, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui,
    Vec2, vec2,
};
use lucide_icons::Icon;
use spritz_core::effect::Color;

use super::buttons::{icon_button_at, pressable};
use super::eyedropper;
use super::row::{columns, cut_left};
use super::text::{refuse, text_field};
use crate::app::theme;

const PICKER_WIDTH: f32 = 204.0;
const SWATCH_ROWS: usize = 4;

#[derive(Clone, Default)]
struct Swatches(Vec<(String, Color)>);

pub fn color_field(ui: &mut Ui, mut rect: Rect, id: Id, name: &str, color: &mut Color) {
    let width = (rect.width() - theme::GAP) / 2.0;
    // Where there is no room for the hex code beside the swatch, it moves into the picker.
    let is_narrow = width < 60.0;
    let swatch = if is_narrow { rect } else { cut_left(&mut rect, width) };
    let response = pressable(ui, swatch, id, Role::ColorWell, name, None);
    let outline = Stroke::new(1.0, if response.hovered() { theme::TEXT } else { theme::FILL });
    ui.painter().rect(swatch, theme::RADIUS, theme::color32(*color), outline, StrokeKind::Inside);
    Popup::from_toggle_button_response(&response)
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            picker(ui, id.with("picker"), color);
            if is_narrow {
                let rect = ui.allocate_space(vec2(PICKER_WIDTH, theme::ROW)).1;
                hex_field(ui, rect, id, name, color);
            }
            swatches(ui, id, color);
        });
    *color = eyedropper::take(ui.ctx(), id).unwrap_or(*color);
    if !is_narrow {
        hex_field(ui, rect, id, name, color);
    }
}

fn hex_field(ui: &mut Ui, rect: Rect, id: Id, name: &str, color: &mut Color) {
    let name = format!("{name} hex");
    if let Some(text) = text_field(ui, rect, id.with("hex"), &name, &color.to_string()) {
        match format!("#{}", text.trim().trim_start_matches('#')).parse() {
            Ok(typed) => *color = typed,
            Err(error) => refuse(ui, error.to_string()),
        }
    }
}

/// Gives the pickers the project's colours, and then the effect's. They are gathered as a popup opens, so
/// that they keep their places while a colour is changed.
pub fn offer_swatches(ui: &Ui, named: &[(String, Color)], others: impl FnOnce() -> Vec<Color>) {
    let colors = || {
        let others = others().into_iter().filter(|color| named.iter().all(|it| it.1 != *color));
        let named = named.iter().map(|(name, color)| (format!("${name}"), *color));
        named.chain(others.map(|it| (it.to_string(), it))).collect()
    };
    let is_wanted = Popup::is_any_open(ui.ctx());
    ui.data_mut(|data| match is_wanted {
        true => _ = data.get_temp_mut_or_insert_with(Id::NULL, || Swatches(colors())),
        false => data.remove::<Swatches>(Id::NULL),
    });
}

/// The eyedropper for the field with this id, and then the colours on offer.
fn swatches(ui: &mut Ui, field: Id, color: &mut Color) {
    let colors = ui.data(|data| data.get_temp::<Swatches>(Id::NULL)).unwrap_or_default().0;
    let places = (0..SWATCH_ROWS).flat_map(|_| {
        let row = ui.allocate_space(vec2(PICKER_WIDTH, theme::ROW)).1;
        columns::<8>(row)
    });
    let places: Vec<_> = places.take(colors.len() + 1).collect();
    // A dialog covers the stage, so there would be nothing to pick from.
    if ui.memory(|memory| memory.top_modal_layer().is_none()) {
        let button =
            icon_button_at(ui, places[0], field.with("pick"), Icon::Pipette, "Eyedropper", None);
        if button.on_hover_text("Pick a colour from the stage or the screenshot").clicked() {
            eyedropper::start(ui.ctx(), field);
            ui.close();
        }
    }
    for (&place, (label, swatch)) in places[1..].iter().zip(colors) {
        let (name, is_current) = (format!("Swatch {label}"), swatch == *color);
        let response =
            pressable(ui, place, field.with(&label), Role::Button, &name, Some(is_current));
        let outline = if is_current || response.hovered() { theme::TEXT } else { theme::FILL };
        ui.painter().rect(
            place,
            theme::RADIUS,
            theme::color32(swatch),
            (1.0, outline),
            StrokeKind::Inside,
        );
        if label.starts_with('$') {
            ui.painter().circle(
                place.center(),
                2.5,
                Color32::WHITE,
                (1.0, Color32::from_black_alpha(160)),
            );
        }
        if response.on_hover_text(label).clicked() {
            *color = swatch;
        }
    }
}

fn picker(ui: &mut Ui, id: Id, color: &mut Color) {
    // The HSV value is remembered, because grey and black have no hue to recover from RGB.
    let remembered = ui.data(|data| data.get_temp::<[f32; 3]>(id));
    let [mut hue, mut saturation, mut value] =
        remembered.filter(|&hsv| from_hsv(hsv) == *color).unwrap_or_else(|| to_hsv(*color));
    let shade = |at: Vec2| [hue, at.x, 1.0 - at.y];
    let size = vec2(PICKER_WIDTH, 140.0);
    if let Some(at) = plane(ui, "Saturation and value", size, vec2(saturation, 1.0 - value), shade)
    {
        (saturation, value) = (at.x, 1.0 - at.y);
    }
    let size = vec2(PICKER_WIDTH, 14.0);
    if let Some(at) = plane(ui, "Hue", size, vec2(hue, 0.5), |at| [at.x, 1.0, 1.0]) {
        hue = at.x;
    }
    *color = from_hsv([hue, saturation, value]);
    ui.data_mut(|data| data.insert_temp(id, [hue, saturation, value]));
}

/// A rectangle of colours with a marker. Places in it run from 0 to 1 on both axes.
fn plane(
    ui: &mut Ui,
    name: &str,
    size: Vec2,
    marker: Vec2,
    shade: impl Fn(Vec2) -> [f32; 3],
) -> Option<Vec2> {
    const CELLS: u32 = 12;
    let (id, rect) = ui.allocate_space(size);
    let response = super::area(ui, rect, id, Sense::CLICK | Sense::DRAG, Role::Slider, name);
    let mut mesh = Mesh::default();
    for corner in 0..(CELLS + 1).pow(2) {
        let (column, row) = (corner % (CELLS + 1), corner / (CELLS + 1));
        let at = vec2(column as f32, row as f32) / CELLS as f32;
        mesh.colored_vertex(rect.lerp_inside(at), theme::color32(from_hsv(shade(at))));
        if column < CELLS && row < CELLS {
            mesh.add_triangle(corner, corner + 1, corner + CELLS + 1);
            mesh.add_triangle(corner + 1, corner + CELLS + 1, corner + CELLS + 2);
        }
    }
    ui.painter().add(mesh);
    ui.painter().circle_stroke(rect.lerp_inside(marker), 6.0, (1.0, Color32::BLACK));
    ui.painter().circle_stroke(rect.lerp_inside(marker), 4.5, (1.5, Color32::WHITE));
    response.interact_pointer_pos().map(|pointer: Pos2| (rect.clamp(pointer) - rect.min) / size)
}

// HSV is computed from the stored (gamma) values, as in paint programs. egui's own conversions go
// through linear light.
fn from_hsv([h, s, v]: [f32; 3]) -> Color {
    Color(egui::ecolor::rgb_from_hsv((h, s, v)).map(|channel| (channel * 255.0).round() as u8))
}

fn to_hsv(color: Color) -> [f32; 3] {
    egui::ecolor::hsv_from_rgb(color.to_unit().map(|channel| channel as f32)).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(spritz_core::arbitrary::seeded(256))]

        #[test]
        fn opening_the_picker_changes_no_colour(channels: [u8; 3]) {
            assert_eq!(from_hsv(to_hsv(Color(channels))), Color(channels));
        }
    }
}
