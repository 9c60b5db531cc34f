//! The built-in sprites to pick from, and what a sprite is called.

use std::path::Path;

use egui::{Color32, Id, Rect, Role, ScrollArea, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2};
use spritz_core::effect::Sprite;
use spritz_core::sprite::picture::Picture;

use super::buttons::{capitalized, pressable};
use super::picture_texture;
use crate::app::theme;

const TILE: f32 = 60.0;
const TILES_ACROSS: usize = 9;
/// The tiles scroll past this share of the window's height, so that the rest of their menu shows.
const MOST_HEIGHT_SHARE: f32 = 0.62;

pub fn sprite_name(sprite: &Sprite) -> String {
    if let Some(name) = sprite.builtin_name() {
        return capitalized(&name.replace('-', " "));
    }
    match sprite {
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
pub fn builtin_tiles(ui: &mut Ui, current: &Sprite) -> Option<Sprite> {
    let (sprites, mut picked) = (Vec::from_iter(Sprite::all_builtin()), None);
    let height = MOST_HEIGHT_SHARE * ui.ctx().content_rect().height();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for line in sprites.chunks(TILES_ACROSS) {
            ui.horizontal(|ui| {
                for sprite in line {
                    picked = picked.or(tile(ui, sprite, sprite == current).then_some(sprite));
                }
            });
        }
    });
    ui.set_max_width(TILES_ACROSS as f32 * (TILE + theme::GAP) - theme::GAP);
    picked.cloned()
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, sprite: &Sprite, is_current: bool) -> bool {
    let (id, rect) = ui.allocate_space(vec2(TILE, TILE + 14.0));
    let name = sprite_name(sprite);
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
    let [columns, rows] = sprite.own_grid().unwrap_or([1, 1]);
    let first_cell =
        Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0 / columns as f32, 1.0 / rows as f32));
    let texture = builtin_texture(ui, sprite);
    let cell_size = texture.resolution_vec2() * first_cell.size();
    let room = Rect::from_min_size(rect.min, Vec2::splat(TILE)).shrink(7.0);
    let picture =
        Rect::from_center_size(room.center(), cell_size * room.width() / cell_size.max_elem());
    painter.image(texture.id(), picture, first_cell, Color32::WHITE);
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
pub fn builtin_texture(ui: &Ui, sprite: &Sprite) -> TextureHandle {
    let id = Id::unique(sprite);
    ui.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let most_px = if sprite.own_grid().is_some() { 512 } else { 160 };
        let picture = Picture::load(&sprite.clone().into(), None, Path::new(""))
            .unwrap_or_else(|_| Picture::placeholder());
        let texture = picture_texture(ui.ctx(), picture.whole(), most_px);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
