//! The properties of the effect, or of one of its emitters.

mod aspect;
mod binding;
mod cues;
mod form;
mod lists;
mod parameters;
mod properties;
mod slots;
mod sprite;
mod tracks;
mod view;

use egui::{Id, Margin, Panel, Popup, Rect, Role, ScrollArea, Ui, vec2};
use lucide_icons::Icon;
use spritz_core::effect::Emitter;
use spritz_core::effect::schema::Record;
use spritz_core::problem::Problem;

use crate::app::desktop::layout::PanelSizes;
use crate::app::theme;
use crate::app::widgets::buttons::{icon_button_at, pressable};
use crate::app::widgets::resizable::Resizable;
use crate::app::widgets::row::{columns, cut_left, strip};
use crate::app::widgets::{paint_icon, paint_label};
use form::SECTIONS;

pub use view::InspectorView;

pub fn show(ui: &mut Ui, view: &mut InspectorView, sizes: &mut PanelSizes) {
    let panel = Resizable {
        panel: Panel::right("inspector"),
        axis: 0,
        range: (320.0..=520.0).into(),
        default: 344.0,
        kept: &mut sizes.inspector_width,
    };
    panel.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let header = strip(ui, theme::BAR);
        ui.painter().hline(header.x_range(), header.bottom() - 0.5, theme::HAIRLINE);
        let sought = view.selected.and_then(|it| index(ui, view.document.effect.emitters.get(it)?));
        let list = ScrollArea::vertical().id_salt(view.selected.is_some()).auto_shrink(false);
        list.content_margin(Margin::symmetric(theme::PADDING as i8, 0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = theme::GAP;
            properties::show(ui, view, sought);
            if let Some(origin) = view.document.origin.as_ref().filter(|_| view.selected.is_none())
            {
                import_warnings(ui, &origin.warnings);
            }
            ui.add_space(theme::PADDING);
        });
        // The tabs come after the form, so that text being typed is applied before the selection
        // changes.
        tabs(ui, header.shrink2(vec2(theme::GAP, 0.0)), view);
    });
}

/// A button for each of an emitter's sections, which are too long to see at once. Returns the title
/// of the one that was clicked.
fn index(ui: &mut Ui, emitter: &Emitter) -> Option<&'static str> {
    let rect = strip(ui, theme::ROW + 2.0 * theme::GAP);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, theme::HAIRLINE);
    let places = columns::<{ SECTIONS.len() }>(rect.shrink2(vec2(theme::PADDING, theme::GAP)));
    let changed = emitter.changed();
    let sections = SECTIONS
        .into_iter()
        .filter(|it| form::has_section(it.0, &changed, |key| emitter.takes(key)));
    let clicked = sections.zip(places).filter(|&((title, icon), place)| {
        let name = format!("Go to {title}");
        icon_button_at(ui, place, Id::unique(&name), icon, &name, None)
            .on_hover_text(title)
            .clicked()
    });
    clicked.map(|((title, _), _)| title).min()
}

fn import_warnings(ui: &mut Ui, warnings: &[Problem]) {
    /// Enough for any real effect, and few enough to lay out each frame.
    const MOST: usize = 200;
    if !warnings.is_empty() && form::section(ui, "From the import", false, false) {
        for warning in warnings.iter().take(MOST) {
            form::explanation(ui, warning.severity(), &warning.without_file());
        }
    }
}

fn tabs(ui: &mut Ui, mut rect: Rect, view: &mut InspectorView) {
    let is_effect = view.selected.is_none();
    if tab(ui, cut_left(&mut rect, 84.0), Icon::Clapperboard, "Effect", "Effect tab", is_effect)
        .clicked()
    {
        *view.selected = None;
    }
    let emitters = &view.document.effect.emitters;
    let Some(last) = emitters.len().checked_sub(1) else { return };
    let index = view.selected.unwrap_or(view.last_selected).min(last);
    let title = match view.selected_count {
        ..=1 => emitters[index].name.clone(),
        count => format!("{} and {} more", emitters[index].name, count - 1),
    };
    let response =
        tab(ui, rect, theme::icon_of_kind(emitters[index].kind), &title, "Emitter tab", !is_effect);
    if is_effect {
        *view.selected = response.clicked().then_some(index);
        return;
    }
    paint_icon(
        ui.painter(),
        rect.right_center() - vec2(14.0, 0.0),
        Icon::ChevronDown,
        theme::FAINT,
    );
    Popup::menu(&response).width(rect.width()).show(|ui| {
        ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
            for (index, emitter) in view.document.effect.emitters.iter().enumerate() {
                ui.selectable_value(view.selected, Some(index), &emitter.name);
            }
        });
    });
}

fn tab(
    ui: &Ui,
    rect: Rect,
    icon: Icon,
    text: &str,
    name: &str,
    is_current: bool,
) -> egui::Response {
    let response =
        pressable(ui, rect, ui.make_persistent_id(name), Role::Tab, name, Some(is_current));
    let color = if is_current || response.hovered() { theme::TEXT } else { theme::MUTED };
    let painter = ui.painter();
    paint_icon(
        painter,
        rect.left_center() + vec2(14.0, 0.0),
        icon,
        if is_current { theme::ACCENT } else { color },
    );
    let room = Rect::from_min_max(
        rect.min + vec2(28.0, 0.0),
        rect.max - vec2(if rect.width() > 100.0 { 26.0 } else { 0.0 }, 0.0),
    );
    let label = paint_label(painter, room, text, theme::strong(), color);
    if is_current {
        painter.hline(
            rect.left() + 6.0..=label.right() + 2.0,
            rect.bottom() - 1.0,
            (2.0, theme::ACCENT),
        );
    }
    response
}
