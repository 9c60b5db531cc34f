//! The card that tells a newcomer what to try. It lies in a corner of the stage, so all that it names can be
//! tried while it is up.

use egui::{Align2, Id, Rect, Role, Sense, Ui, UiBuilder, Vec2, vec2};
use lucide_icons::Icon;

use crate::app::command::Command;
use crate::app::panels::commands::Commands;
use crate::app::theme;
use crate::app::widgets::buttons::icon_button_at;
use crate::app::widgets::row::{cut_left, cut_right, strip};
use crate::app::widgets::{area, paint_icon, paint_label};

const WIDTH: f32 = 284.0;
const MARGIN: f32 = 12.0;
const TITLE_HEIGHT: f32 = 32.0;
const TIP_HEIGHT: f32 = 40.0;
const TILE: f32 = 28.0;

struct Tip {
    icon: Icon,
    title: &'static str,
    hint: &'static str,
    /// What a click on it runs.
    command: Option<Command>,
}

const TIPS: [Tip; 5] = [
    Tip {
        icon: Icon::LayoutGrid,
        title: "Pick a moment",
        hint: "Click one in the gallery, on the left.",
        command: None,
    },
    Tip {
        icon: Icon::SlidersHorizontal,
        title: "Change a parameter",
        hint: "They are on the card at the top right.",
        command: None,
    },
    Tip {
        icon: Icon::MoveHorizontal,
        title: "Scrub through it",
        hint: "Drag along the timeline's ruler.",
        command: None,
    },
    Tip {
        icon: Icon::Box,
        title: "See it as Roblox will",
        hint: "With what it costs a frame there.",
        command: Some(Command::RobloxView),
    },
    Tip {
        icon: Icon::Share,
        title: "Export it",
        hint: "To your game, a page or a video.",
        command: Some(Command::Export),
    },
];

/// It takes the other corner where it would cover the card of `parameters`.
pub fn show(ui: &mut Ui, stage: Rect, parameters: Option<Rect>, commands: &mut Commands) {
    let height = TITLE_HEIGHT + TIPS.len() as f32 * TIP_HEIGHT + 2.0 * MARGIN - theme::GAP;
    let room = stage.shrink(theme::PADDING);
    let is_crowded = parameters.is_some_and(|it| it.bottom() + theme::GAP > room.bottom() - height);
    let corner = if is_crowded { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    let card = corner.align_size_within_rect(vec2(WIDTH, height), room);
    // On a low stage the foot is cut off, and not the button that dismisses it.
    let card = card.translate(vec2(0.0, (room.top() - card.top()).max(0.0)));
    let ui = &mut ui.new_child(UiBuilder::new().id_salt("welcome").max_rect(card.shrink(MARGIN)));
    ui.set_clip_rect(stage);
    ui.spacing_mut().item_spacing.y = 0.0;
    // This keeps a click on the card from firing a burst.
    area(
        ui,
        card,
        Id::unique("welcome"),
        Sense::CLICK | Sense::DRAG,
        Role::Group,
        "Welcome to Spritz",
    );
    ui.painter().add(egui::Frame::popup(ui.style()).inner_margin(0).paint(card));

    let mut title = strip(ui, TITLE_HEIGHT);
    title.set_height(theme::ROW);
    let close = cut_right(&mut title);
    paint_label(ui.painter(), title, "Welcome to Spritz", theme::heading(), theme::TEXT);
    let close =
        icon_button_at(ui, close, Id::unique("dismiss"), Icon::X, "Dismiss the welcome", None);
    if close.on_hover_text("Dismiss it. The View menu brings it back.").clicked() {
        commands.run(Command::Welcome);
    }
    TIPS.iter().for_each(|tip| tip.show(ui, commands));
}

impl Tip {
    fn show(&self, ui: &mut Ui, commands: &mut Commands) {
        let (mut rect, id) = (strip(ui, TIP_HEIGHT), Id::unique(("tip", self.title)));
        let (sense, role) = match self.command {
            Some(_) => (Sense::click(), Role::Button),
            None => (Sense::hover(), Role::Label),
        };
        let whole = rect.expand2(vec2(6.0, 0.0));
        let response = area(ui, whole, id, sense, role, &format!("Try: {}", self.title));
        let painter = ui.painter();
        if self.command.is_some() && (response.hovered() || response.has_focus()) {
            painter.rect_filled(whole, theme::RADIUS, theme::HOVERED);
        }
        let tile = Rect::from_center_size(cut_left(&mut rect, TILE).center(), Vec2::splat(TILE));
        painter.rect_filled(tile, theme::CARD_RADIUS, theme::SELECTED);
        paint_icon(painter, tile.center(), self.icon, theme::ACCENT);
        let text = rect.with_min_x(rect.left() + 6.0).shrink2(vec2(0.0, theme::GAP));
        let (title, hint) = text.split_top_bottom_at_fraction(0.5);
        paint_label(painter, title, self.title, theme::strong(), theme::TEXT);
        paint_label(painter, hint, self.hint, theme::small(), theme::MUTED);
        if let Some(command) = self.command {
            let keys = command.shortcut_text(ui.ctx());
            let galley = painter.layout_no_wrap(keys, theme::small(), theme::MUTED);
            let place = Align2::RIGHT_CENTER
                .align_size_within_rect(galley.size(), title.shrink2(vec2(5.0, 0.0)));
            painter.rect_filled(place.expand2(vec2(5.0, 1.0)), theme::RADIUS, theme::WELL);
            painter.galley(place.min, galley, theme::MUTED);
            if response.clicked() {
                commands.run(command);
            }
        }
    }
}
