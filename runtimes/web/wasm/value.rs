//! The value of a parameter, made for another function to take.

use spritz::effect::Color;
use spritz::{GamePicture, Value};

use crate::exchange::Bytes;
use crate::or_reply;

#[unsafe(no_mangle)]
extern "C" fn value_number(number: f64) -> Box<Value> {
    Box::new(number.into())
}

#[unsafe(no_mangle)]
extern "C" fn value_pair(width: f64, height: f64) -> Box<Value> {
    Box::new([width, height].into())
}

#[unsafe(no_mangle)]
extern "C" fn value_color(red: u8, green: u8, blue: u8) -> Box<Value> {
    Box::new(Color::rgb(red, green, blue).into())
}

#[unsafe(no_mangle)]
extern "C" fn value_text(text: Box<Bytes>) -> Box<Value> {
    Box::new(text.text().into())
}

#[unsafe(no_mangle)]
extern "C" fn value_picture(picture: &GamePicture) -> Box<Value> {
    Box::new(picture.into())
}

/// A picture whose pixels are still on their way.
#[unsafe(no_mangle)]
extern "C" fn picture_new() -> Box<GamePicture> {
    GamePicture::awaited().into()
}

/// Gives it its straight pixels, or says that they will never come. Returns whether it has them now.
#[unsafe(no_mangle)]
extern "C" fn picture_arrive(
    picture: &GamePicture,
    pixels: Option<Box<Bytes>>,
    width: u32,
    height: u32,
) -> bool {
    let arrival =
        pixels.and_then(|it| or_reply(GamePicture::from_rgba([width, height], it.values)));
    let has_pixels = arrival.is_some();
    picture.arrive(arrival);
    has_pixels
}

#[unsafe(no_mangle)]
extern "C" fn picture_is_missed(picture: &GamePicture) -> bool {
    picture.is_missed()
}

#[unsafe(no_mangle)]
extern "C" fn picture_free(_: Box<GamePicture>) {}
