//! Converts pictures between straight and premultiplied alpha.

use image::RgbaImage;

/// The picture with its colours multiplied by its alpha.
pub fn premultiplied(mut image: RgbaImage) -> RgbaImage {
    premultiply(&mut image);
    image
}

/// Multiplies the colour of each texel by its alpha.
pub fn premultiply(texels: &mut [u8]) {
    for texel in texels.as_chunks_mut::<4>().0.iter_mut().filter(|it| **it != [0; 4]) {
        let alpha = u32::from(texel[3]);
        for channel in &mut texel[..3] {
            *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
}

/// The image that [`premultiplied`] turns back into this very one.
pub fn unpremultiplied(mut image: RgbaImage) -> RgbaImage {
    for texel in image.pixels_mut() {
        let alpha = u32::from(texel[3]).max(1);
        for channel in &mut texel.0[..3] {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
    image
}

/// Sets a premultiplied image's alpha to its brightest channel. It looks the same on black.
pub fn make_black_clear(image: &mut RgbaImage) {
    for texel in image.pixels_mut() {
        texel[3] = texel[0].max(texel[1]).max(texel[2]);
    }
}
