//! The built-in sprites to pick from, and what a sprite is called.

use egui::{Color32, Id, Rect, Role, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2};
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::{Builtin, Sprite};
use spritz_core::sprite::picture::Picture;

use super::buttons::{capitalized, pressable};
use super::picture_texture;
use crate::app::theme;

const TILE: f32 = 60.0;
const TILES_ACROSS: usize = 7;

pub fn sprite_name(sprite: &Sprite) -> String {
    match sprite {
        Sprite::Builtin(builtin) => capitalized(builtin.name()),
        Sprite::Image(path) => last_part(path).to_owned(),
        Sprite::Text(_) => "Text".to_owned(),
        Sprite::Label(_) => "Label".to_owned(),
        Sprite::Parameter(name) => format!("The game's “{name}”"),
        _ => capitalized(&sprite.to_string()),
    }
}

/// The name of the file at a preset's path.
pub fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The top of a menu, which it makes as wide as itself. Returns the sprite that was clicked.
pub fn builtin_tiles(ui: &mut Ui, current: Option<Builtin>) -> Option<Builtin> {
    let mut picked = None;
    for line in Builtin::ALL.chunks(TILES_ACROSS) {
        ui.horizontal(|ui| {
            for &builtin in line {
                picked = picked.or(tile(ui, builtin, current == Some(builtin)).then_some(builtin));
            }
        });
    }
    ui.set_max_width(TILES_ACROSS as f32 * (TILE + theme::GAP) - theme::GAP);
    picked
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, builtin: Builtin, is_current: bool) -> bool {
    let (id, rect) = ui.allocate_space(vec2(TILE, TILE + 14.0));
    let name = capitalized(builtin.name());
    let response =
        pressable(ui, rect, id, Role::Button, &format!("{name} sprite"), Some(is_current));
    let painter = ui.painter();
    painter.rect_filled(
        rect,
        theme::RADIUS,
        if response.hovered() { theme::HOVERED } else { theme::WELL },
    );
    if is_current {
        painter.rect_stroke(rect, theme::RADIUS, (1.0, theme::ACCENT), StrokeKind::Inside);
    }
    let [columns, rows] = builtin.grid().unwrap_or([1, 1]).map(|count| count as f32);
    let first_cell = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0 / columns, 1.0 / rows));
    let picture = Rect::from_min_size(rect.min, Vec2::splat(TILE)).shrink(7.0);
    let picture = picture.scale_from_center2(vec2(builtin.aspect() as f32, 1.0));
    painter.image(builtin_texture(ui, builtin).id(), picture, first_cell, Color32::WHITE);
    painter.text(
        rect.center_bottom() - vec2(0.0, 3.0),
        egui::Align2::CENTER_BOTTOM,
        name,
        theme::small(),
        theme::MUTED,
    );
    response.clicked()
}

/// It is kept once it has been made.
pub fn builtin_texture(ui: &Ui, builtin: Builtin) -> TextureHandle {
    let id = Id::unique(builtin);
    ui.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let most_px = if builtin.grid().is_some() { 512 } else { 128 };
        let texture =
            picture_texture(ui.ctx(), Picture::of_builtin(builtin, None).whole(), most_px);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
