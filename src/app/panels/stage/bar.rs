//! The tools above the stage.

use egui::{Align, Popup, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::view::{Filter, Stage};
use crate::app::command::Command;
use crate::app::panels::commands::Commands;
use crate::app::theme;
use crate::app::widgets::buttons::{dropdown, icon_button};
use crate::app::widgets::toolbar::{divider, toolbar};

const BLOCKS_PX: [u32; 6] = [1, 2, 3, 4, 6, 8];
/// A narrower bar has room for only the main tools. The menus have the others.
const FULL_WIDTH: f32 = 600.0;

pub fn show(ui: &mut Ui, rect: Rect, stage: &mut Stage, commands: &mut Commands) {
    use Command::*;
    ui.painter().rect_filled(rect, 0.0, theme::PANEL);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, theme::HAIRLINE);
    let (is_full, rect) = (rect.width() >= FULL_WIDTH, rect.shrink2(vec2(6.0, 0.0)));
    let group = |bar: &mut Ui, commands: &mut Commands, group: &[Command]| {
        group.iter().for_each(|&command| commands.button(bar, command));
    };

    let bar = &mut toolbar(ui, rect, Align::Min);
    group(bar, commands, &[Gallery]);
    divider(bar);
    let (id, place) = bar.allocate_space(vec2(70.0, theme::ROW));
    let zoom = dropdown(bar, place, id, "Zoom", &format!("{:.0}%", stage.camera.zoom() * 100.0));
    Popup::menu(&zoom.on_hover_text("Scroll to zoom, and drag to pan"))
        .show(|ui| commands.menu(ui, &[&[Fit, ActualSize, ZoomIn, ZoomOut]]));
    if is_full {
        group(bar, commands, &[Fit]);
        let screens =
            icon_button(bar, Icon::TabletSmartphone, "Screen size", stage.screen.map(|_| true));
        Popup::menu(&screens.on_hover_text("Try another screen's size"))
            .show(|ui| commands.menu(ui, &[&[Phone, UprightPhone, Tablet, Desktop]]));
        divider(bar);
        group(bar, commands, &[Handles, Paths, Follow]);
    }

    let bar = &mut toolbar(ui, rect, Align::Max);
    group(bar, commands, &[Overlay]);
    divider(bar);
    if is_full {
        group(bar, commands, &[Pin, Seeds]);
        if commands.state(Variants).can_run {
            group(bar, commands, &[Variants]);
        }
        divider(bar);
    }
    let backdrop = icon_button(bar, Icon::Wallpaper, "Backdrop", None);
    Popup::menu(&backdrop.on_hover_text("What is behind the effect")).show(|ui| {
        commands.menu(ui, &[&[OnColor, OnChecker, OnScreenshot], &[OnButton, OnCard]]);
        ui.separator();
        ui.weak("Alt and a drag move the screenshot.");
    });
    group(bar, commands, if is_full { &[RobloxView, Overdraw, PixelArt] } else { &[RobloxView] });
    if stage.filter == Some(Filter::PixelArt) {
        let (id, place) = bar.allocate_space(vec2(60.0, theme::ROW));
        let block = dropdown(bar, place, id, "Block size", &format!("{} px", stage.block_px));
        Popup::menu(&block.on_hover_text("The size of one block")).show(|ui| {
            for block_px in BLOCKS_PX {
                ui.selectable_value(&mut stage.block_px, block_px, format!("{block_px} px"));
            }
        });
    }
}
