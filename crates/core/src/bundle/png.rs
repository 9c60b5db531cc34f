//! The pictures in a bundle: PNGs of 8-bit RGBA or with a palette, not interlaced, in which every frame is whole.
//!
//! The `png` crate writes them. They are read here, since its decoder would add a fifth to the web player.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use image::{Delay, RgbaImage};
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use png::{BitDepth, ColorType, Encoder, EncodingError, Filter};

use crate::limits;
use crate::sprite::alpha::{premultiplied, unpremultiplied};
use crate::sprite::animation::AnimatedImage;
use crate::sprite::picture::Picture;
use crate::sprite::png_chunks::chunks;

/// Why a picture cannot be decoded.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Unreadable,
    PastALimit,
}

/// A PNG that loads as the very same picture.
pub fn encode(picture: &Picture) -> Arc<[u8]> {
    let mut png = Vec::new();
    write(picture, &mut png).expect("a picture that has been loaded is a valid one");
    png.into()
}

fn write(picture: &Picture, png: &mut Vec<u8>) -> Result<(), EncodingError> {
    let frames: Vec<(&RgbaImage, Option<Delay>)> = match picture {
        Picture::Animated(reel) => reel.frames().map(|(it, delay)| (it, Some(delay))).collect(),
        _ => vec![(picture.whole(), None)],
    };
    let mut encoder = Encoder::new(png, picture.whole().width(), picture.whole().height());
    encoder.set_depth(BitDepth::Eight);
    if let [(only, None)] = frames[..]
        && let Some((palette, indices)) = indexed(only)
    {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(Vec::from_iter(palette.pixels().flat_map(|it| [it[0], it[1], it[2]])));
        encoder.set_trns(Vec::from_iter(palette.pixels().map(|it| it[3])));
        // Neighbouring indices predict nothing about each other.
        encoder.set_filter(Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&indices)?;
        return writer.finish();
    }
    encoder.set_color(ColorType::Rgba);
    if frames.len() > 1 {
        encoder.set_animated(frames.len() as u32, 0)?;
    }
    let mut writer = encoder.write_header()?;
    for (frame, delay) in frames {
        if let Some([numerator, denominator]) = delay.map(fraction_of_secs) {
            writer.set_frame_delay(numerator, denominator)?;
        }
        writer.write_image_data(&unpremultiplied(frame.clone()))?;
    }
    writer.finish()
}

/// The straight colours of a premultiplied picture, and each pixel's index among them, if there are at most 256.
fn indexed(picture: &RgbaImage) -> Option<(RgbaImage, Vec<u8>)> {
    let (mut colors, mut known, mut indices) = (Vec::new(), HashMap::new(), Vec::new());
    for run in picture.as_chunks::<4>().0.chunk_by(|a, b| a == b) {
        let index = *known.entry(run[0]).or_insert_with(|| {
            colors.push(run[0]);
            colors.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    let palette = RgbaImage::from_raw(colors.len() as u32, 1, colors.into_flattened())?;
    Some((unpremultiplied(palette), indices))
}

/// A delay as an APNG stores it. Only one of over a minute may have to be rounded.
fn fraction_of_secs(delay: Delay) -> [u16; 2] {
    let (numerator, denominator) = delay.numer_denom_ms();
    let fraction = [u64::from(numerator), 1000 * u64::from(denominator)];
    let [mut divisor, mut rest] = fraction;
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    let divisor = divisor.max(fraction[0].max(fraction[1]).div_ceil(u16::MAX.into()));
    [fraction[0] / divisor, (fraction[1] / divisor).max(1)].map(|it| it as u16)
}

/// The size that the header gives, if there is only one frame and that is within the limits.
pub fn size_of_still(png: &[u8]) -> Option<[u32; 2]> {
    let mut chunks = chunks(png);
    let ((first, header), (second, _)) = (chunks.next()?, chunks.next()?);
    let &[width, height, ..] = header.as_chunks().0 else { return None };
    let size_px = [width, height].map(u32::from_be_bytes);
    let is_allowed = size_px.iter().all(|side| (1..=limits::SIDE_PX).contains(side));
    (matches!([&first, &second], [b"IHDR", b"IDAT" | b"PLTE"])
        && is_allowed
        && AnimatedImage::default().has_room_for(size_px))
    .then_some(size_px)
}

/// Reads only what [`encode`] writes.
pub fn decode(png: &[u8]) -> Result<Picture, Fault> {
    let (mut reel, mut size_px, mut delay) = (AnimatedImage::default(), [0; 2], None);
    let mut palette: Vec<[u8; 4]> = Vec::new();
    for (kind, data) in chunks(png) {
        let field = |range| {
            let bytes: &[u8] = data.get(range).ok_or(Fault::Unreadable)?;
            Ok(bytes.iter().fold(0, |sum, &it| sum << 8 | u32::from(it)))
        };
        match &kind {
            b"IHDR" if size_px == [0; 2] => size_px = [field(0..4)?, field(4..8)?],
            b"PLTE" => {
                let opaque = |&[red, green, blue]: &[u8; 3]| [red, green, blue, u8::MAX];
                palette = data.as_chunks().0.iter().map(opaque).collect();
            }
            b"tRNS" => palette.iter_mut().zip(data).for_each(|(color, &alpha)| color[3] = alpha),
            b"fcTL" => {
                delay =
                    Some(Delay::from_numer_denom_ms(1000 * field(20..22)?, field(22..24)?.max(1)));
            }
            b"IDAT" | b"fdAT" => {
                if size_px[0].max(size_px[1]) > limits::SIDE_PX || !reel.has_room_for(size_px) {
                    return Err(Fault::PastALimit);
                }
                // The data of a later frame starts with its number.
                let data = data.get(if &kind == b"fdAT" { 4 } else { 0 }..).unwrap_or_default();
                let frame = frame(data, size_px, &palette)
                    .filter(|it| !it.is_empty())
                    .ok_or(Fault::Unreadable)?;
                match delay {
                    Some(delay) => reel.push(delay, frame),
                    None => return Ok(Picture::Still(Cow::Owned(premultiplied(frame)))),
                }
            }
            _ => {}
        }
    }
    if reel.is_empty() { Err(Fault::Unreadable) } else { Ok(Picture::Animated(reel)) }
}

/// Inflates a frame, and undoes each row's filter. With a palette, no row has one.
fn frame(data: &[u8], [width, height]: [u32; 2], palette: &[[u8; 4]]) -> Option<RgbaImage> {
    let pitch = if palette.is_empty() { 4 } else { 1 } * width as usize;
    let rows = decompress_to_vec_zlib_with_limit(data, (1 + pitch) * height as usize).ok()?;
    if !palette.is_empty() {
        let mut bytes = Vec::with_capacity(4 * rows.len());
        for row in rows.chunks_exact(1 + pitch) {
            for &index in row.strip_prefix(&[0])? {
                bytes.extend(palette.get(usize::from(index))?);
            }
        }
        return RgbaImage::from_raw(width, height, bytes);
    }
    let mut bytes: Vec<u8> = Vec::with_capacity(rows.len());
    for (y, row) in rows.chunks_exact(1 + pitch).enumerate() {
        for (x, byte) in row[1..].iter().enumerate() {
            let back = |is_there, by| if is_there { i16::from(bytes[bytes.len() - by]) } else { 0 };
            let (left, above, corner) =
                (back(x >= 4, 4), back(y > 0, pitch), back(x >= 4 && y > 0, pitch + 4));
            let prediction = match row[0] {
                0 => 0,
                1 => left,
                2 => above,
                3 => (left + above) / 2,
                _ => [left, above, corner]
                    .into_iter()
                    .min_by_key(|it| (left + above - corner - it).abs())?,
            };
            bytes.push(byte.wrapping_add(prediction as u8));
        }
    }
    RgbaImage::from_raw(width, height, bytes)
}
