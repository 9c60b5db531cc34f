//! The sprite picker, and the picture with its flipbook's grid.

use egui::{Color32, Id, Rect, TextureHandle, Ui};
use lucide_icons::Icon;
use spritz_core::effect::measures::Source;
use spritz_core::effect::{Sprite, schema};
use spritz_core::limits;
use spritz_core::sprite::picture::Picture;

use super::form::{Entry, Form};
use crate::app::command::Command;
use crate::app::theme;
use crate::app::widgets::buttons::{dropdown, icon_button_at, list_row};
use crate::app::widgets::picture_texture;
use crate::app::widgets::row::{cut_right, row, strip};
use crate::app::widgets::sprites::{
    builtin_texture, builtin_tiles, last_part, sprite_menu, sprite_name,
};
use crate::app::widgets::text::text_field;

const PREVIEW_HEIGHT: f32 = 132.0;
const PREVIEW_SIDE_PX: u32 = 512;

pub fn picker(ui: &mut Ui, form: &mut Form, entry: &Entry, sprite: &mut Sprite) {
    match entry.property.role {
        schema::Role::ShapeImage => menu(ui, form, entry, sprite, Command::ShapeImage),
        schema::Role::Mask => menu(ui, form, entry, sprite, Command::MaskImage),
        _ if sprite.is_content() => menu(ui, form, entry, sprite, Command::Image),
        _ => {
            list(ui, form, entry, sprite);
            let rect = strip(ui, PREVIEW_HEIGHT);
            if let Some(first) = sprite.pictures().first().filter(|_| ui.is_rect_visible(rect)) {
                preview(ui, rect.with_min_x(entry.rect.left()), form, first);
            }
        }
    }
}

pub fn font(ui: &mut Ui, form: &mut Form, entry: &Entry, path: &str) {
    let label = if path.trim().is_empty() { "Built-in" } else { last_part(path) };
    if dropdown(ui, entry.rect, entry.id, entry.name, label).clicked() {
        form.commands.run(Command::Font);
    }
}

/// A row for each picture. The first has a button that adds one, and each other a button to remove it.
fn list(ui: &mut Ui, form: &mut Form, entry: &Entry, sprite: &mut Sprite) {
    let (count, mut clicked) = (sprite.pictures().len(), None);
    for (index, picture) in sprite.pictures_mut().iter_mut().enumerate() {
        let (mut rect, name, icon, action) = match index {
            0 => (entry.rect, entry.name.to_owned(), Icon::Plus, "Add a picture".to_owned()),
            _ => (
                row(ui).1,
                format!("Picture {}", index + 1),
                Icon::Minus,
                format!("Remove picture {}", index + 1),
            ),
        };
        let id = entry.id.with(("item", index));
        let button = icon_button_at(ui, cut_right(&mut rect), id.with("list"), icon, &action, None);
        clicked = clicked.or(button.on_hover_text(action).clicked().then_some(index));
        let command = if count == 1 { Command::Image } else { Command::AddImage };
        menu(ui, form, &Entry { rect, id, name: &name, ..*entry }, picture, command);
    }
    let Some(index) = clicked else { return };
    let mut pictures = sprite.pictures().to_vec();
    match index {
        0 if count < limits::KEYS => pictures.push(pictures[count - 1].clone()),
        0 => {}
        _ => _ = pictures.remove(index),
    }
    *sprite = Sprite::of_pictures(pictures);
}

/// The choice of one picture. `own_image` is the command that chooses a file for it.
fn menu(ui: &mut Ui, form: &mut Form, entry: &Entry, sprite: &mut Sprite, own_image: Command) {
    sprite_menu(&dropdown(ui, entry.rect, entry.id, entry.name, &sprite_name(sprite))).show(|ui| {
        if let Some(picked) = builtin_tiles(ui, sprite) {
            *sprite = picked;
        }
        let is_text = matches!(sprite, Sprite::Text(_));
        if list_row(ui, Icon::Type, ["Text", "", "Text sprite"], is_text).clicked() && !is_text {
            *sprite = Sprite::Text("+100".to_owned());
        }
        if own_image == Command::Image {
            game_rows(ui, form, sprite);
        }
        let label = if own_image == Command::AddImage {
            "Add your own image…"
        } else {
            "Your own image…"
        };
        if list_row(ui, Icon::Image, [label, "", own_image.label()], false).clicked() {
            form.commands.run(own_image);
        }
    });
    if let Sprite::Text(text) | Sprite::Label(text) = sprite {
        let (rect, name) = (row(ui).1, format!("{} text", entry.name));
        if let Some(typed) = text_field(ui, rect, entry.id.with("text"), &name, text) {
            *text = typed;
        }
    }
}

/// The choices of a sprite that the game decides.
fn game_rows(ui: &mut Ui, form: &Form, sprite: &mut Sprite) {
    let is_label = sprite.label().is_some();
    let texts = ["Label", "with parameters in braces", "Label sprite"];
    if list_row(ui, Icon::Braces, texts, is_label).clicked() && !is_label {
        *sprite = Sprite::Label(form.first_label.clone());
    }
    // A picture is declared as it is first shown.
    let pictures = form.contents.iter().filter(|it| it.default.picture().is_some());
    let names = Vec::from_iter(pictures.map(|it| it.name.as_str()));
    for &name in if names.is_empty() { &["picture"] } else { &names[..] } {
        let own = Sprite::Parameter(name.to_owned());
        if list_row(
            ui,
            Icon::ImagePlay,
            [&sprite_name(&own), "", &format!("Picture {name}")],
            *sprite == own,
        )
        .clicked()
        {
            *sprite = own;
        }
    }
}

fn preview(ui: &Ui, rect: Rect, form: &Form, sprite: &Sprite) {
    let (painter, texture) = (ui.painter(), texture(ui, form, sprite));
    painter.rect_filled(rect, theme::RADIUS, theme::WELL);
    let scale = (rect.shrink(8.0).size() / texture.resolution_vec2()).min_elem();
    let picture = Rect::from_center_size(rect.center(), texture.resolution_vec2() * scale);
    egui::Image::new(&texture).tint(Color32::from_gray(220)).paint_at(ui, picture);

    let Some([columns, rows]) = form.grid else { return };
    let stroke = (1.0, theme::ACCENT.gamma_multiply(0.7));
    // Lines closer than a few points would only hide the picture.
    let shares = |count: u32| {
        let lines = (1..=32).contains(&count).then_some(0..=count).into_iter().flatten();
        lines.map(move |it| it as f32 / count as f32)
    };
    for share in shares(columns) {
        painter.vline(picture.left() + picture.width() * share, picture.y_range(), stroke);
    }
    for share in shares(rows) {
        painter.hline(picture.x_range(), picture.top() + picture.height() * share, stroke);
    }
}

/// A sprite's texture for the UI. The cache holds only the latest image.
fn texture(ui: &Ui, form: &Form, sprite: &Sprite) -> TextureHandle {
    let font = form.font.clone().unwrap_or_default();
    let (id, version) = match sprite {
        Sprite::Builtin(_) | Sprite::Illustration(_) => return builtin_texture(ui, sprite),
        Sprite::Embedded(bytes) | Sprite::DrawnText(bytes) => {
            (Id::unique("image preview"), Id::unique((bytes.as_ptr(), form.image_reads)))
        }
        _ => (Id::unique("image preview"), Id::unique((sprite, &font, form.image_reads))),
    };
    let kept = ui.data(|data| data.get_temp::<(Id, TextureHandle)>(id));
    if let Some((_, texture)) = kept.filter(|(kept, _)| *kept == version) {
        return texture;
    }
    let picture = Picture::load(&Source { sprite: sprite.clone(), font }, None, form.folder)
        .unwrap_or_else(|_| Picture::placeholder());
    let texture = picture_texture(ui.ctx(), picture.whole(), PREVIEW_SIDE_PX);
    ui.data_mut(|data| data.insert_temp(id, (version, texture.clone())));
    texture
}
