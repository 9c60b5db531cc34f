//! Converts between Godot's values and those of parameters.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::Texture2D;
use godot::classes::image::Format;
use godot::prelude::*;
use spritz::effect::{Color as Rgb, TrackValue};
use spritz::{GamePicture, Value};

thread_local! {
    /// Reading a texture back waits for the GPU, so each is read once.
    static PICTURES: RefCell<HashMap<InstanceId, GamePicture>> = RefCell::default();
}

/// What the parameter `name` takes for `variant`.
pub fn value_of(name: &str, variant: &Variant) -> Result<Value, String> {
    let refusal = |cause: String| format!("the parameter {name:?} {cause}");
    Ok(match variant.get_type() {
        VariantType::INT => (variant.to::<i64>() as f64).into(),
        VariantType::FLOAT => variant.to::<f64>().into(),
        VariantType::VECTOR2 => variant.to::<Vector2>().to_array().map(f64::from).into(),
        VariantType::VECTOR2I => variant.to::<Vector2i>().to_array().map(f64::from).into(),
        VariantType::COLOR => {
            let Color { r, g, b, .. } = variant.to();
            Rgb::from_unit([r, g, b].map(f64::from)).into()
        }
        VariantType::STRING | VariantType::STRING_NAME => variant.to_string().into(),
        _ => match variant.try_to() {
            Ok(texture) => Value::Picture(picture_of(&texture).map_err(refusal)?),
            Err(_) => {
                return Err(refusal(format!(
                    "takes a number, a Color, a Vector2, a String or a Texture2D, and not {variant}"
                )));
            }
        },
    })
}

/// Godot's form of a number, a colour or a pair.
pub fn variant_of(value: TrackValue) -> Variant {
    let [first, second, third] = value.channels();
    match value {
        TrackValue::Color(_) => {
            Color::from_rgb(first as f32, second as f32, third as f32).to_variant()
        }
        TrackValue::Pair(_) => Vector2::new(first as f32, second as f32).to_variant(),
        _ => first.to_variant(),
    }
}

/// An error completes a sentence about the parameter.
fn picture_of(texture: &Gd<Texture2D>) -> Result<GamePicture, String> {
    if let Some(picture) = PICTURES.with_borrow(|it| it.get(&texture.instance_id()).cloned()) {
        return Ok(picture);
    }
    // The image may be the texture's own, which must stay as it is.
    let image = texture.get_image().filter(|it| !it.is_empty());
    let mut image = image.ok_or("is given a texture that has no pixels")?.duplicate_resource();
    image.decompress();
    image.clear_mipmaps();
    image.convert(Format::RGBA8);
    let size_px = [image.get_width(), image.get_height()].map(|side| side as u32);
    let picture = GamePicture::from_rgba(size_px, image.get_data().to_vec())
        .map_err(|problems| format!("cannot show its texture: {problems}"))?;
    PICTURES.with_borrow_mut(|pictures| {
        pictures.retain(|id, _| id.lookup_validity());
        pictures.insert(texture.instance_id(), picture.clone());
    });
    Ok(picture)
}
