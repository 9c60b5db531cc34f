//! The field for a parameter that is a text, and the slot for one that is a picture.

use egui::{Id, Rect, Ui};
use lucide_icons::Icon;
use spritz_core::Effect;
use spritz_core::effect::Content;
use spritz_core::limits;

use super::commands::{Commands, Request};
use crate::app::variant::ShownVariant;
use crate::app::widgets::buttons::{dropdown, list_row};
use crate::app::widgets::sprites::{builtin_tiles, sprite_menu, sprite_name};
use crate::app::widgets::text::{refuse, text_field};

/// Edits the content parameter at `index`, in the variant that is shown.
pub fn content_field(
    ui: &mut Ui,
    (rect, name): (Rect, &str),
    (effect, index): (&mut Effect, usize),
    variant: &ShownVariant,
    commands: &mut Commands,
) {
    let id = Id::unique(name);
    let edited = match variant.content(effect, index) {
        Content::Text(text) => {
            text_field(ui, rect, id, name, text).and_then(|it| within_limit(ui, it))
        }
        Content::Picture(sprite) => {
            let slot = dropdown(ui, rect, id, name, &sprite_name(sprite));
            let (pass, place) = (ui.ctx().cumulative_pass_nr(), rect.intersect(ui.clip_rect()));
            with_slots(ui, |slots| {
                slots.retain(|it| it.pass == pass);
                slots.push(PictureSlot { pass, place, index });
            });
            let menu =
                sprite_menu(&slot.on_hover_text("Choose a picture, or drop one here")).show(|ui| {
                    let picked = builtin_tiles(ui, sprite);
                    if list_row(ui, Icon::Image, ["Your own image…", "", "Choose a picture"], false)
                        .clicked()
                    {
                        commands.request(Request::ChoosePicture(index));
                    }
                    picked
                });
            menu.and_then(|it| it.inner).map(Content::Picture)
        }
    };
    edited.into_iter().for_each(|content| variant.set_content(effect, index, content));
}

fn within_limit(ui: &Ui, text: String) -> Option<Content> {
    if text.chars().count() > limits::TEXT_CHARACTERS {
        refuse(ui, format!("A text can have at most {} characters.", limits::TEXT_CHARACTERS));
        return None;
    }
    Some(Content::Text(text))
}

/// Where the picture of the content parameter at `index` was shown in one of egui's passes.
#[derive(Clone)]
struct PictureSlot {
    pass: u64,
    place: Rect,
    index: usize,
}

fn with_slots<T>(ui: &Ui, work: impl FnOnce(&mut Vec<PictureSlot>) -> T) -> T {
    ui.data_mut(|data| work(data.get_temp_mut_or_default(Id::unique("picture slots"))))
}

/// The index of the content parameter whose slot is under the pointer.
pub fn hovered_picture_slot(ui: &Ui) -> Option<usize> {
    let (pointer, pass) = (ui.input(|it| it.pointer.hover_pos())?, ui.ctx().cumulative_pass_nr());
    with_slots(ui, |slots| {
        Some(slots.iter().find(|it| it.pass + 1 >= pass && it.place.contains(pointer))?.index)
    })
}
