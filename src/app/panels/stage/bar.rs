//! The tools above the stage.

use egui::{Align, Popup, Rect, Ui, vec2};
use lucide_icons::Icon;

use super::Filter;
use crate::app::command::Command;
use crate::app::panels::{command_button, command_menu, divider, toolbar};
use crate::app::studio::Studio;
use crate::app::theme;
use crate::app::widgets::buttons::{dropdown, icon_button};

const BLOCKS_PX: [u32; 6] = [1, 2, 3, 4, 6, 8];

pub fn show(ui: &mut Ui, rect: Rect, studio: &mut Studio) {
    use Command::*;
    ui.painter().rect_filled(rect, 0.0, theme::PANEL);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, theme::HAIRLINE);
    let rect = rect.shrink2(vec2(6.0, 0.0));
    let group = |bar: &mut Ui, studio: &mut Studio, commands: &[Command]| {
        commands.iter().for_each(|&command| command_button(bar, studio, command));
    };

    let bar = &mut toolbar(ui, rect, Align::Min);
    group(bar, studio, &[Gallery]);
    divider(bar);
    let (id, place) = bar.allocate_space(vec2(70.0, theme::ROW));
    let zoom =
        dropdown(bar, place, id, "Zoom", &format!("{:.0}%", studio.stage.camera.zoom() * 100.0));
    Popup::menu(&zoom.on_hover_text("Scroll to zoom, and drag to pan"))
        .show(|ui| command_menu(ui, studio, &[&[Fit, ActualSize, ZoomIn, ZoomOut]]));
    group(bar, studio, &[Fit]);
    divider(bar);
    group(bar, studio, &[Handles, Paths, Follow]);

    let bar = &mut toolbar(ui, rect, Align::Max);
    group(bar, studio, &[Overlay]);
    divider(bar);
    group(bar, studio, &[Pin, Seeds]);
    divider(bar);
    let backdrop = icon_button(bar, Icon::Wallpaper, "Backdrop", None);
    Popup::menu(&backdrop.on_hover_text("What is behind the effect")).show(|ui| {
        command_menu(ui, studio, &[&[OnColor, OnChecker, OnScreenshot]]);
        ui.separator();
        ui.weak("Alt and a drag move the screenshot.");
    });
    group(bar, studio, &[RobloxView, Overdraw, PixelArt]);
    if studio.stage.filter == Some(Filter::PixelArt) {
        let (id, place) = bar.allocate_space(vec2(60.0, theme::ROW));
        let block =
            dropdown(bar, place, id, "Block size", &format!("{} px", studio.stage.block_px));
        Popup::menu(&block.on_hover_text("The size of one block")).show(|ui| {
            for block_px in BLOCKS_PX {
                ui.selectable_value(&mut studio.stage.block_px, block_px, format!("{block_px} px"));
            }
        });
    }
}
