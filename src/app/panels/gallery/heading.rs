//! The heading of a category of presets.

use egui::{Align2, Id, Rect, Role, Sense, Ui, vec2};
use spritz_core::effect::values::choice::Choice;
use spritz_core::preset::builtin::Category;

use crate::app::theme;
use crate::app::widgets::buttons::capitalized;
use crate::app::widgets::{area, paint_label};

pub const HEIGHT: f32 = 26.0;

/// `section` is the room of the heading and of the `count` cards under it, which have been painted. The heading
/// stays at the top of the list for as long as any of them is in sight.
pub fn show(ui: &Ui, section: Rect, category: Category, count: usize) {
    let top = section.top().max(ui.clip_rect().top()).min(section.bottom() - HEIGHT);
    let rect = Rect::from_x_y_ranges(section.x_range(), top..=top + HEIGHT);
    let title = capitalized(category.name());
    // It takes the clicks that would reach a card under it.
    area(ui, rect, Id::unique(category), Sense::CLICK, Role::Heading, &format!("{title} heading"));
    let (painter, text) = (ui.painter(), rect.shrink2(vec2(3.0, 0.0)));
    painter.rect_filled(rect.expand2(vec2(1.0, 0.0)), 0.0, theme::PANEL);
    let title = paint_label(painter, text, &title, theme::strong(), theme::TEXT);
    let end = text.right_center();
    let count = painter.text(end, Align2::RIGHT_CENTER, count, theme::small(), theme::FAINT);
    painter.hline(title.right() + 8.0..=count.left() - 8.0, end.y.round() + 0.5, theme::HAIRLINE);
}
