//! The bar along the top: the menus, and the name of the effect.

use egui::{Align, Align2, Button, Panel, Popup, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::{command_button, command_item, toolbar};
use crate::app::command::{Command, MENUS};
use crate::app::studio::Studio;
use crate::app::theme;
use crate::app::widgets::{elided, paint_icon};

pub fn show(ui: &mut Ui, studio: &mut Studio) {
    Panel::top("menu").exact_size(theme::BAR).resizable(false).frame(theme::panel()).show(
        ui,
        |ui| {
            let rect = ui.max_rect().shrink2(vec2(theme::PADDING, 0.0));
            let mut bar = toolbar(ui, rect, Align::Min);
            let logo = bar.allocate_space(vec2(18.0, theme::ROW)).1;
            paint_icon(bar.painter(), logo.center(), Icon::Sparkles, theme::ACCENT);
            bar.label(RichText::new("Spritz").font(theme::strong()));
            bar.add_space(theme::PADDING);
            menus(&mut bar, studio);

            let room = 2.0 * (rect.center().x - bar.min_rect().right() - theme::PADDING);
            let name =
                elided(ui.painter(), &studio.effect.name, theme::strong(), theme::TEXT, room);
            let place = Align2::CENTER_CENTER.anchor_size(rect.center(), name.size());
            ui.painter().galley(place.min, name, theme::TEXT);

            let mut bar = toolbar(ui, rect, Align::Max);
            for command in [Command::Overlay, Command::Gallery] {
                command_button(&mut bar, studio, command);
            }
        },
    );
}

fn menus(ui: &mut Ui, studio: &mut Studio) {
    let titles: Vec<_> = MENUS
        .iter()
        .map(|(title, _)| {
            ui.add(Button::new(*title).frame_when_inactive(false))
                .accessible_name(format!("{title} menu"))
        })
        .collect();
    // While one menu is open, pointing at another's title opens that.
    let is_open = |title| Popup::is_id_open(ui.ctx(), Popup::default_response_id(title));
    if titles.iter().any(is_open)
        && let Some(title) = titles.iter().find(|it| it.hovered() && !is_open(it))
    {
        Popup::open_id(ui.ctx(), Popup::default_response_id(title));
    }
    for (title, (_, groups)) in titles.iter().zip(MENUS) {
        Popup::menu(title).gap(theme::GAP).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, group) in groups.iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                group.iter().for_each(|&command| command_item(ui, studio, command));
            }
        });
    }
}
