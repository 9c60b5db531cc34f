//! The built-in sprites to pick from, and what a sprite is called.

use std::path::Path;

use egui::{
    Color32, Id, Key, Modifiers, Popup, PopupCloseBehavior, Rect, Response, Role, ScrollArea,
    StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2,
};
use lucide_icons::Icon;
use spritz_core::effect::Sprite;
use spritz_core::sprite::picture::Picture;

use super::buttons::{capitalized, pressable};
use super::text::{has_words, text_box};
use super::{elided, picture_texture};
use crate::app::theme;

const SEARCH: &str = "Search sprites";
const TILE: f32 = 60.0;
const TILES_ACROSS: usize = 9;
/// The tiles scroll past this share of the window's height, so that the rest of their menu shows.
const MOST_HEIGHT_SHARE: f32 = 0.58;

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

/// The menu of a field that holds a sprite. A click closes it, unless that is in its search box.
pub fn sprite_menu(field: &Response) -> Popup<'_> {
    let search_box = field.ctx.read_response(Id::unique(SEARCH));
    Popup::menu(field).close_behavior(match search_box.is_some_and(|it| it.contains_pointer()) {
        true => PopupCloseBehavior::IgnoreClicks,
        false => PopupCloseBehavior::CloseOnClick,
    })
}

/// The top of a [`sprite_menu`], which it makes as wide as itself. Returns the sprite that was picked.
pub fn builtin_tiles(ui: &mut Ui, current: &Sprite) -> Option<Sprite> {
    ui.set_width(TILES_ACROSS as f32 * (TILE + theme::GAP) - theme::GAP);
    // On a tile or a row that has the focus, Enter is a click.
    let is_entered = ui.memory(|it| it.has_focus(Id::unique(SEARCH)))
        && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    let words = search_box(ui);
    let sprites = Sprite::all_builtin().filter(|it| has_words(&sprite_name(it), &words));
    let mut sprites = Vec::from_iter(sprites);
    sprites.sort_by_key(|it| !sprite_name(it).eq_ignore_ascii_case(words.trim()));
    let mut picked = sprites.first().filter(|_| is_entered && !words.trim().is_empty());
    let height = MOST_HEIGHT_SHARE * ui.ctx().content_rect().height();
    // It keeps its size, so that the menu does not move while the user types.
    let area = ScrollArea::vertical().auto_shrink(false);
    area.max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for line in sprites.chunks(TILES_ACROSS) {
            ui.horizontal(|ui| {
                for sprite in line {
                    picked = picked.or(tile(ui, sprite, sprite == current).then_some(sprite));
                }
            });
        }
        if sprites.is_empty() {
            ui.weak("No sprite has these words.");
        }
    });
    picked.inspect(|_| ui.close()).cloned()
}

/// Returns its words. It is empty and has the focus each time that its menu opens.
fn search_box(ui: &mut Ui) -> String {
    let (id, pass) = (Id::unique(SEARCH), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|it| it.0 + 1 >= pass);
    let (is_new, mut words) = (kept.is_none(), kept.map(|it| it.1).unwrap_or_default());
    let field = ui.add(text_box(&mut words, Icon::Search, SEARCH).id(id)).accessible_name(SEARCH);
    if is_new || ui.memory(|it| it.focused().is_none()) {
        field.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, (pass, words.clone())));
    words
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, sprite: &Sprite, is_current: bool) -> bool {
    let (id, rect) = ui.allocate_space(vec2(TILE, TILE + 14.0));
    let name = sprite_name(sprite);
    let response =
        pressable(ui, rect, id, Role::Button, &format!("{name} sprite"), Some(is_current));
    // Decoding every picture at once would stall the menu as it first opens.
    if !ui.is_rect_visible(rect) {
        return response.clicked();
    }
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
    let caption = elided(painter, &name, theme::small(), theme::MUTED, TILE - 2.0);
    let corner = rect.center_bottom() - vec2(caption.size().x / 2.0, caption.size().y + 3.0);
    let response = if caption.elided { response.on_hover_text(name) } else { response };
    painter.galley(corner, caption, theme::MUTED);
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
