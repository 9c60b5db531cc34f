//! The curve editor: a plot to drag keys on, and each key's exact numbers under it.

mod editor;
mod plot;
pub mod reshape;

use egui::{Id, Popup, Rect, Ui};
use lucide_icons::Icon;
use spritz_core::effect::schema::Property;
use spritz_core::effect::{Curve, CurveKey};

use super::buttons::{icon_button_at, menu_item};
use super::field::Field;
use super::fold::Fold;
use super::keys::listed_keys;
use super::row::{columns, cut_right, strip};
use crate::app::theme;
use reshape::Ease;

pub use editor::CurveEditor;

const PLOT_HEIGHT: f32 = 104.0;

impl CurveEditor<'_> {
    /// Shows the editor. `header` is the value area of the property's own row.
    pub fn show(mut self, ui: &mut Ui, mut header: Rect, curve: &mut Curve) {
        let Self { id, name, .. } = self;
        let (menu, toggle) = (cut_right(&mut header), cut_right(&mut header));
        let (fold, has_keys) = (Fold::of(name), curve.keys.len() > 1);
        let mut is_open = fold.is_open(ui, has_keys);
        match &mut curve.keys[..] {
            [only] => self.value_fields(ui, columns(header), name, id.with("only"), only),
            _ => self.peak_field(ui, header, curve),
        }
        let toggle = icon_button_at(
            ui,
            toggle,
            id.with("open"),
            Icon::Spline,
            &format!("{name} curve"),
            Some(is_open),
        );
        if toggle.on_hover_text("Show the curve over a particle's life").clicked() {
            is_open = !is_open;
            fold.choose(ui, is_open, has_keys);
        }
        let menu = icon_button_at(
            ui,
            menu,
            id.with("menu"),
            Icon::Ellipsis,
            &format!("{name} menu"),
            None,
        );
        Popup::menu(&menu).show(|ui| self.menu(ui, curve));
        if is_open {
            let count = curve.keys.len();
            let rect = strip(ui, PLOT_HEIGHT);
            let selected = plot::show(ui, rect, &self, curve);
            if curve.keys.len() > 1 {
                self.key_rows(ui, curve, selected);
            }
            // The plot stays open even if all but one of its keys are removed.
            if curve.keys.len() != count {
                fold.choose(ui, true, curve.keys.len() > 1);
            }
            ui.add_space(theme::GAP);
        }
    }

    fn value_fields(
        &self,
        ui: &mut Ui,
        [left, right]: [Rect; 2],
        name: &str,
        id: Id,
        key: &mut CurveKey,
    ) {
        let Property { slider, unit, .. } = *self.property;
        Field::new(name, slider, unit).number(ui, left, id.with("value"), &mut key.value);
        Field::new(&format!("{name} envelope"), [0.0, (slider[1] - slider[0]) / 2.0], unit)
            .tag("±")
            .number(ui, right, id.with("envelope"), &mut key.envelope);
    }

    /// Rescales the whole curve.
    fn peak_field(&self, ui: &mut Ui, rect: Rect, curve: &mut Curve) {
        let id = self.id.with("peak");
        // A drag scales the curve that it began with, so that passing through zero loses nothing.
        if !ui.ctx().is_being_dragged(id) {
            ui.data_mut(|data| data.insert_temp(id.with("base"), curve.clone()));
        }
        let (name, mut peak) = (format!("{} peak", self.name), reshape::peak(curve));
        if Field::of(&name, self.property).tag("peak").number(ui, rect, id, &mut peak) {
            let base = ui.data(|data| data.get_temp::<Curve>(id.with("base")));
            *curve = reshape::with_peak(base.as_ref().unwrap_or(curve), peak);
        }
    }

    fn key_rows(&self, ui: &mut Ui, curve: &mut Curve, selected: usize) {
        let mut removed = None;
        for index in listed_keys(curve.keys.len(), selected) {
            let (id, name) =
                (self.id.with(("row", index)), format!("{} key {}", self.name, index + 1));
            let mut rect = strip(ui, theme::ROW);
            let remove = cut_right(&mut rect);
            let [time, value, envelope] = columns(rect);
            self.axis.key_field(ui, time, id, &name, &mut curve.keys, index);
            self.value_fields(ui, [value, envelope], &name, id, &mut curve.keys[index]);
            let remove = icon_button_at(
                ui,
                remove,
                id.with("remove"),
                Icon::Minus,
                &format!("Remove {name}"),
                None,
            );
            if remove.on_hover_text("Remove this key").clicked() {
                removed = Some(index);
            }
        }
        removed.map(|index| curve.keys.remove(index));
    }

    fn menu(&mut self, ui: &mut Ui, curve: &mut Curve) {
        // A shape is taken at the curve's own level, since it may come from another property.
        let level = Some(reshape::level(curve)).filter(|&level| level != 0.0).unwrap_or(1.0);
        let mut picked = None;
        for ease in Ease::ALL {
            let item = menu_item(ui, Icon::Spline, ease.label(), "", false);
            let preview =
                item.rect.with_min_x(item.rect.right() - 44.0).shrink2(egui::vec2(6.0, 6.0));
            plot::paint_thumbnail(ui.painter(), preview, &ease.curve(1.0));
            picked = picked.or(item.clicked().then(|| ease.curve(level)));
        }
        let stored = self.tools.library.submenu(ui, curve, |painter, rect, curve| {
            plot::paint_thumbnail(painter, rect, &reshape::with_peak(curve, 1.0));
        });
        let stored = stored.map(|it| reshape::with_level(&it, level, self.property.bounds));
        if let Some(picked) = picked.or(stored) {
            *curve = picked;
            Fold::of(self.name).forget(ui);
        }
        ui.separator();
        if menu_item(ui, Icon::ArrowLeftRight, "Flip in time", "", false).clicked() {
            super::keys::flip_in_time(&mut curve.keys);
        }
        if menu_item(ui, Icon::ArrowUpDown, "Flip upside down", "", false).clicked() {
            reshape::flip_values(curve);
        }
        super::keys::options(ui, &mut curve.smooth, &mut curve.independent);
        super::keys::KeyTools::copy_and_paste(ui, &mut self.tools.copied_curve, curve);
        self.tools.switches(ui);
    }
}
