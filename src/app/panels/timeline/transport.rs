//! The buttons that play, step and slow the effect.

use egui::{Align, Popup, Rect, Ui, vec2};
use lucide_icons::Icon;

use crate::app::command::Command;
use crate::app::panels::{command_button, queue_on_click, toolbar};
use crate::app::playback::SPEEDS;
use crate::app::studio::Studio;
use crate::app::theme;
use crate::app::widgets::buttons::{dropdown, icon_button};
use crate::app::widgets::field::Field;
use crate::app::widgets::{paint_label, short};

pub fn show(ui: &mut Ui, rect: Rect, studio: &mut Studio) {
    let rect = rect.shrink2(vec2(6.0, 0.0));
    let bar = &mut toolbar(ui, rect, Align::Min);
    command_button(bar, studio, Command::Restart);
    command_button(bar, studio, Command::StepBack);
    let icon = if studio.playback.is_playing { Icon::Pause } else { Icon::Play };
    let play = icon_button(bar, icon, Command::Play.label(), Some(studio.playback.is_playing));
    queue_on_click(play, studio, Command::Play);
    command_button(bar, studio, Command::StepForward);
    command_button(bar, studio, Command::Reverse);
    bar.add_space(theme::PADDING);

    let (id, place) = bar.allocate_space(vec2(60.0, theme::ROW));
    let speed = dropdown(bar, place, id, "Playback speed", &format!("{}×", studio.playback.speed));
    Popup::menu(&speed.on_hover_text("Playback speed")).show(|ui| {
        for speed in SPEEDS {
            ui.selectable_value(&mut studio.playback.speed, speed, format!("{speed}×"));
        }
    });
    bar.add_space(theme::GAP);
    let place = bar.allocate_space(vec2(120.0, theme::ROW)).1;
    let effect = studio.scene.effect();
    let time = format!("{:.2} s", studio.playback.phase_secs(effect));
    let (elapsed, total) = place.split_left_right_at_x(place.left() + 8.0 * time.len() as f32);
    paint_label(
        bar.painter(),
        elapsed.with_min_x(elapsed.left() + 6.0),
        &time,
        theme::strong(),
        theme::TEXT,
    );
    paint_label(
        bar.painter(),
        total,
        &format!("of {} s", short(effect.duration)),
        theme::body(),
        theme::FAINT,
    );

    let bar = &mut toolbar(ui, rect, Align::Max);
    command_button(bar, studio, Command::NewSeed);
    let (id, place) = bar.allocate_space(vec2(88.0, theme::ROW));
    Field::new("Effect seed", [0.0, 9999.0], "").tag("seed").whole(
        bar,
        place,
        id,
        &mut studio.document.effect.seed,
    );
    bar.add_space(theme::GAP);
    command_button(bar, studio, Command::Burst);
}
