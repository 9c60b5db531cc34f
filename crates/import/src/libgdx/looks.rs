//! Size, colour and images.

use std::collections::HashMap;
use std::rc::Rc;

use glam::DVec2;
use spritz_core::effect::values::spline;
use spritz_core::effect::{Curve, Emitter, Flipbook, FlipbookMode, Gradient, Sprite};
use spritz_core::limits;
use spritz_core::sprite::alpha::unpremultiplied;

use super::settings::{Settings, SpriteMode};
use super::value::Scaled;
use crate::art::{Finder, Picture, base, sprites, stand_in};
use crate::keys::{self, short};
use crate::warnings::Warnings;

const IMAGES: &str = "Image Path";

pub fn convert(
    settings: &Settings,
    emitter: &mut Emitter,
    finder: &mut Finder,
    warnings: &mut Warnings,
) {
    emitter.opacity = settings.transparency.curve("Transparency", warnings);
    emitter.color = Gradient::through(keys::or_constant(settings.tint.iter().copied()));
    emitter.additive = settings.options.is_additive.into();
    let (canvas, width) =
        (images(settings, emitter, finder, warnings), side(&settings.width, "X Scale", warnings));
    match &settings.height {
        Some(height) => {
            emitter.size = side(height, "Y Scale", warnings);
            aspect(&width, emitter, warnings);
        }
        None => {
            (emitter.size, emitter.aspect) = (width, short(canvas.x / canvas.y));
            emitter.size.multiply(canvas.y / canvas.x);
        }
    }
}

fn side(scale: &Scaled, name: &str, warnings: &mut Warnings) -> Curve {
    let curve = scale.curve(name, warnings);
    if curve.keys.iter().all(|it| it.value >= 0.0) {
        return curve;
    }
    warnings.warn(name, "is below 0, which is played without turning the image over");
    keys::magnitudes(&curve.straightened())
}

/// Sets the aspect that gives a particle of the mean height this `width`.
fn aspect(width: &Curve, emitter: &mut Emitter, warnings: &mut Warnings) {
    if emitter.size.has_envelope() {
        warnings.warn("Y Scale", "its range changes the width too, which it does not in libGDX");
    }
    let (widths, heights) = (width.straightened(), emitter.size.straightened());
    let aspect = |share: f64| {
        // At the very ends both sides may be 0, and their ratio is then that of a moment away.
        let share = share.clamp(1e-4, 1.0 - 1e-4);
        let height = spline::at(&heights, share, 0.0)[0].max(1e-9);
        spline::at(&widths, share, 0.0).map(|it| (it / height).clamp(0.0, limits::GAIN))
    };
    keys::set_aspect(keys::sampled(0.005, aspect), emitter);
}

/// Sets the sprite, and returns its proportions.
fn images(
    settings: &Settings,
    emitter: &mut Emitter,
    finder: &mut Finder,
    warnings: &mut Warnings,
) -> DVec2 {
    let mode = settings.options.sprite_mode;
    let count = if mode == SpriteMode::Single { 1 } else { usize::MAX };
    let names: Vec<_> = settings.image_paths.iter().take(count).map(String::as_str).collect();
    let builtin = stand_in(emitter, names.iter().map(|it| base(it)));
    let Some(mut pictures) = finder.pictures((IMAGES, &names), builtin, warnings) else {
        emitter.sprite = Sprite::Builtin(builtin);
        return DVec2::ONE;
    };
    // With additive blending this looks the same, and it keeps black squares out of an export.
    emitter.alpha_from_brightness = settings.options.is_additive && pictures[0].is_opaque();
    // The library scales each image to the same width, and to the same height if it has a Y Scale.
    let drawn = |picture: Rc<Picture>| {
        let (picture, size) = sprites::at_own_size(picture);
        let size = if settings.height.is_some() { DVec2::ONE } else { size / size.x };
        (picture, size)
    };
    if settings.options.is_premultiplied {
        let mut straightened = HashMap::new();
        for picture in &mut pictures {
            let straighten =
                || Rc::new(Picture::of_pixels(unpremultiplied(picture.pixels.clone())));
            *picture = straightened.entry(Rc::as_ptr(picture)).or_insert_with(straighten).clone();
        }
    }
    let images: Vec<_> = pictures.into_iter().map(drawn).collect();
    if mode == SpriteMode::Animated && images.len() > 1 {
        let flipbook =
            Flipbook { mode: FlipbookMode::Once, ..Flipbook::of_frames(images.len() as u32, 1.0) };
        emitter.sprite = sprites::sheets(&images, &flipbook, IMAGES, warnings);
        emitter.flipbook = Some(flipbook);
    } else {
        emitter.sprite = sprites::list(&images, IMAGES, warnings);
    }
    sprites::canvas(&images)
}
