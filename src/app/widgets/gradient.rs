//! The gradient editor: a bar with stops to drag, and each stop's exact values under it.

use egui::{Id, Painter, Popup, Rect, Role, Sense, Shape, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::DVec3;
use lucide_icons::Icon;
use spritz_core::effect::{Color, Gradient, GradientKey};

use super::buttons::{icon_button_at, menu_item, pressable};
use super::color::color_field;
use super::field::Field;
use super::fold::Fold;
use super::keys::{
    KeyTools, TimeAxis, flip_in_time, insert_key, is_delete_pressed, listed_keys, move_key,
};
use super::row::{columns, cut_right, strip};
use super::{Handle, area, is_pressed};
use crate::app::theme;

const BAR_HEIGHT: f32 = 22.0;
const STOP_SIZE: egui::Vec2 = vec2(11.0, 11.0);
/// The envelope that a colour gets when it is first varied, large enough to be seen at once.
const FIRST_ENVELOPE: Color = Color([48; 3]);

pub struct GradientEditor<'a> {
    pub id: Id,
    pub name: &'a str,
    pub axis: TimeAxis,
    pub tools: &'a mut KeyTools,
}

impl GradientEditor<'_> {
    /// Shows the editor. `header` is the value area of the property's own row.
    pub fn show(self, ui: &mut Ui, mut header: Rect, gradient: &mut Gradient) {
        let Self { id, name, .. } = self;
        let (menu, toggle) = (cut_right(&mut header), cut_right(&mut header));
        let (fold, count) = (Fold::of(name), gradient.keys.len());
        let was_open = fold.is_open(ui, count > 1);
        let mut is_open = was_open;
        if let [only] = &mut gradient.keys[..] {
            color_field(ui, header, id.with("only"), name, &mut only.color);
        } else if !is_open {
            paint_bar(ui.painter(), header, gradient);
            is_open = pressable(ui, header, id.with("preview"), Role::Button, name, None).clicked();
        }
        let toggle = icon_button_at(
            ui,
            toggle,
            id.with("open"),
            Icon::Blend,
            &format!("{name} gradient"),
            Some(is_open),
        );
        is_open ^= toggle.on_hover_text("Show the gradient over a particle's life").clicked();
        // The envelope fields stay visible while one of them is dragged through zero.
        let was_varied = ui.data(|data| data.get_temp(id.with("varied"))).unwrap_or(false);
        let mut is_varied =
            gradient.has_envelope() || (was_varied && ui.ctx().dragged_id().is_some());
        let menu = icon_button_at(
            ui,
            menu,
            id.with("menu"),
            Icon::Ellipsis,
            &format!("{name} menu"),
            None,
        );
        Popup::menu(&menu).show(|ui| {
            if let Some(picked) = self.tools.library.submenu(ui, gradient, paint_colors) {
                (is_open, is_varied) = (true, picked.has_envelope());
                *gradient = picked;
            }
            ui.separator();
            if menu_item(ui, Icon::ArrowLeftRight, "Flip in time", "", false).clicked() {
                flip_in_time(&mut gradient.keys);
            }
            if menu_item(ui, Icon::Palette, "Vary the colour", "", is_varied).clicked() {
                is_varied ^= true;
                is_open |= is_varied;
                let envelope = if is_varied { FIRST_ENVELOPE } else { Color::BLACK };
                gradient.keys.iter_mut().for_each(|key| key.envelope = envelope);
            }
            super::keys::options(ui, &mut gradient.smooth, &mut gradient.independent);
            KeyTools::copy_and_paste(ui, &mut self.tools.copied_gradient, gradient);
            self.tools.switches(ui);
        });
        ui.data_mut(|data| data.insert_temp(id.with("varied"), is_varied));
        if is_open {
            let selected = self.bar(ui, gradient);
            match &mut gradient.keys[..] {
                [only] if is_varied => envelope_row(ui, id, name, &mut only.envelope),
                [_] => {}
                _ => self.stop_rows(ui, gradient, selected, is_varied),
            }
            ui.add_space(theme::GAP);
        }
        // The bar stays open even if all but one of its stops are removed.
        if is_open != was_open || gradient.keys.len() != count {
            fold.choose(ui, is_open, gradient.keys.len() > 1);
        }
    }

    /// Returns the index of the stop that was last touched.
    fn bar(&self, ui: &mut Ui, gradient: &mut Gradient) -> usize {
        let (id, rect) = (self.id.with("bar"), strip(ui, BAR_HEIGHT + STOP_SIZE.y + 5.0));
        let bar = rect.with_max_y(rect.top() + BAR_HEIGHT).shrink2(vec2(STOP_SIZE.x / 2.0, 0.0));
        let time_at =
            |ui: &Ui, x: f32| self.tools.settle_time(ui, ((x - bar.left()) / bar.width()).into());
        let center = |key: &GradientKey| {
            pos2(bar.left() + bar.width() * key.time as f32, rect.bottom() - STOP_SIZE.y / 2.0)
        };
        let mut selected = ui.data(|data| data.get_temp::<usize>(id)).unwrap_or(0);

        let background =
            area(ui, rect, id, Sense::CLICK, Role::Canvas, &format!("{} bar", self.name));
        if let Some(pointer) =
            background.interact_pointer_pos().filter(|_| background.double_clicked())
        {
            let key = key_at(gradient, time_at(ui, pointer.x));
            selected = insert_key(&mut gradient.keys, key).unwrap_or(selected);
        }
        let wants_removal = background.contains_pointer() && is_delete_pressed(ui);
        background.on_hover_text("Double-click to add a stop, and right-click one to remove it.");

        let (mut removed, mut lit) =
            ((wants_removal && selected < gradient.keys.len()).then_some(selected), None);
        for index in 0..gradient.keys.len() {
            let name = format!("{} stop {} point", self.name, index + 1);
            let handle = Handle::new(
                ui,
                id.with(("item", index)),
                center(&gradient.keys[index]),
                vec2(13.0, 18.0),
                &name,
            );
            if let Some(point) = handle.dragged_to {
                move_key(&mut gradient.keys, index, time_at(ui, point.x));
            }
            if is_pressed(&handle.response) {
                selected = index;
            }
            lit = lit.or(handle.is_lit().then_some(index));
            removed = removed.or(handle.response.secondary_clicked().then_some(index));
        }
        if let Some(index) = removed.filter(|_| gradient.keys.len() > 1) {
            gradient.keys.remove(index);
        }

        paint_bar(ui.painter(), bar, gradient);
        for (index, key) in gradient.keys.iter().enumerate() {
            let outline = if lit == Some(index) { theme::TEXT } else { theme::FAINT };
            let stop = Rect::from_center_size(center(key), STOP_SIZE);
            let tip =
                [vec2(-4.0, 0.0), vec2(0.0, -5.0), vec2(4.0, 0.0)].map(|it| stop.center_top() + it);
            ui.painter().add(Shape::convex_polygon(tip.into(), outline, Stroke::NONE));
            ui.painter().rect(
                stop,
                2.0,
                theme::color32(key.color),
                (1.0, outline),
                StrokeKind::Inside,
            );
        }
        ui.data_mut(|data| data.insert_temp(id, selected));
        selected
    }

    fn stop_rows(&self, ui: &mut Ui, gradient: &mut Gradient, selected: usize, is_varied: bool) {
        let mut removed = None;
        for index in listed_keys(gradient.keys.len(), selected) {
            let (id, name) =
                (self.id.with(("row", index)), format!("{} stop {}", self.name, index + 1));
            let mut rect = strip(ui, theme::ROW);
            let remove = cut_right(&mut rect);
            let [time, swatch, hex] = columns(rect);
            self.axis.key_field(ui, time, id, &name, &mut gradient.keys, index);
            color_field(ui, swatch.union(hex), id, &name, &mut gradient.keys[index].color);
            let remove = icon_button_at(
                ui,
                remove,
                id.with("remove"),
                Icon::Minus,
                &format!("Remove {name}"),
                None,
            );
            if remove.on_hover_text("Remove this stop").clicked() {
                removed = Some(index);
            }
            if is_varied {
                envelope_row(ui, id, &name, &mut gradient.keys[index].envelope);
            }
        }
        removed.map(|index| gradient.keys.remove(index));
    }
}

/// The stop that could be added at `time` and change nothing.
pub fn key_at(gradient: &Gradient, time: f64) -> GradientKey {
    let (from, to, share) = super::keys::around(&gradient.keys, time, |key| key.time);
    let mix = |from: Color, to: Color| {
        let (from, to) = (DVec3::from(from.to_unit()), DVec3::from(to.to_unit()));
        Color::from_unit(from.lerp(to, share).into())
    };
    let envelope = mix(from.envelope, to.envelope);
    GradientKey { envelope, ..GradientKey::new(time, mix(from.color, to.color)) }
}

fn envelope_row(ui: &mut Ui, id: Id, name: &str, envelope: &mut Color) {
    let mut rect = strip(ui, theme::ROW);
    cut_right(&mut rect);
    let channels = [("red", "R ±"), ("green", "G ±"), ("blue", "B ±")];
    for (((word, tag), rect), channel) in
        channels.into_iter().zip(columns::<3>(rect)).zip(&mut envelope.0)
    {
        let (name, mut value) = (format!("{name} {word} envelope"), u32::from(*channel));
        Field::new(&name, [0.0, 255.0], "").tag(tag).whole(ui, rect, id.with(word), &mut value);
        *channel = value.min(255) as u8;
    }
}

fn paint_bar(painter: &Painter, rect: Rect, gradient: &Gradient) {
    paint_colors(painter, rect, gradient);
    // A ring in the panel's colour rounds the mesh's corners.
    painter.rect_stroke(rect, theme::RADIUS, (2.0, theme::PANEL), StrokeKind::Outside);
}

fn paint_colors(painter: &Painter, rect: Rect, gradient: &Gradient) {
    let stop = |(time, channels): (f64, [f64; 3])| {
        GradientKey::new(time, Color(channels.map(|it| (it * 255.0).round() as u8)))
    };
    let keys =
        [key_at(gradient, 0.0)].into_iter().chain(gradient.straightened().into_iter().map(stop));
    let last = gradient.keys.last().map(|key| GradientKey::new(1.0, key.color));
    let columns = keys.chain(last).map(|key| {
        let x = rect.left() + rect.width() * key.time as f32;
        ([pos2(x, rect.top()), pos2(x, rect.bottom())], theme::color32(key.color))
    });
    painter.add(super::triangle_strip(columns));
}
