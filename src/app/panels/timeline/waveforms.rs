//! The waveform of each cue's sound, in a lane below the cues.

use egui::{Id, Mesh, Rect, Role, Sense, Ui, pos2};
use lucide_icons::Icon;

use super::scale::Scale;
use super::view::{NAMES_WIDTH, TimelineView};
use crate::app::command::Command;
use crate::app::theme;
use crate::app::widgets::buttons::icon_button_at;
use crate::app::widgets::row::{cut_left, cut_right, strip};
use crate::app::widgets::{area, paint_icon, paint_label};

const HEIGHT: f32 = 30.0;

/// It shows nothing unless a cue with a time has a sound.
pub fn show(ui: &mut Ui, scale: Scale, view: &mut TimelineView) {
    let cues = view.scene.effect().cues.iter();
    let sounds =
        Vec::from_iter(cues.filter_map(|it| Some((it.time?, view.speaker.sounds.get(&it.sound)?))));
    if sounds.is_empty() {
        return;
    }
    let whole = strip(ui, HEIGHT);
    let (header, rect) = whole.split_left_right_at_x(whole.left() + NAMES_WIDTH);
    let mut header = header
        .with_min_x(header.left() + 22.0)
        .shrink2(egui::vec2(0.0, (HEIGHT - theme::ROW) / 2.0));
    paint_icon(ui.painter(), cut_left(&mut header, 14.0).center(), Icon::AudioLines, theme::MUTED);
    header.max.x -= theme::GAP;
    let (is_muted, command) = (view.speaker.is_muted, Command::MuteSound);
    let icon = if is_muted { Icon::VolumeX } else { Icon::Volume2 };
    let mute = icon_button_at(
        ui,
        cut_right(&mut header),
        Id::unique("mute sounds"),
        icon,
        command.label(),
        Some(is_muted),
    );
    view.commands.run_on_click(mute, command);
    paint_label(ui.painter(), header, "Sounds", theme::body(), theme::MUTED);
    ui.painter().hline(whole.x_range(), whole.bottom() - 0.5, theme::HAIRLINE);
    area(ui, rect, Id::unique("waveforms"), Sense::hover(), Role::Canvas, "Waveforms");

    let (mut mesh, color) =
        (Mesh::default(), if is_muted { theme::FAINT } else { theme::GAME.gamma_multiply(0.8) });
    let secs_a_point = scale.duration_secs / f64::from(scale.x_range.span());
    for (start_secs, sound) in sounds {
        let left = scale.x(start_secs).round();
        let count =
            (sound.length_secs() / secs_a_point).min(f64::from(rect.right() - left)).ceil() as u32;
        for nth in 0..count {
            let peak = sound.peak([nth, nth + 1].map(|it| f64::from(it) * secs_a_point));
            // A root keeps a quiet tail in sight.
            let (x, reach) = (left + nth as f32, 0.5 + peak.sqrt() * (HEIGHT / 2.0 - 3.0));
            let corners =
                [pos2(x, rect.center().y - reach), pos2(x + 1.0, rect.center().y + reach)];
            mesh.add_colored_rect(Rect::from_min_max(corners[0], corners[1]), color);
        }
    }
    ui.painter().add(mesh);
}
