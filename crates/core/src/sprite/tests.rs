//! The built-in sprites, and users' images on their way into the atlas.

use std::fs;
use std::path::Path;

use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use super::{Atlas, builtin};
use crate::effect::Builtin;
use crate::{Preset, Problems};

fn atlas(side_px: u32, sprite: &str, folder: &Path) -> Result<Atlas, Problems> {
    let preset = Preset::parse(&format!("[[emitter]]\nsprite = '{sprite}'"), "test").unwrap();
    Atlas::within(side_px, &preset.effect, folder)
}

fn first_texel(atlas: &Atlas) -> [u8; 4] {
    atlas.picture[atlas.sheets()[0].levels[0].origin.into()].0
}

#[test]
fn builtins_are_premultiplied_and_clear_at_their_edges() {
    for &sprite in Builtin::ALL.iter().filter(|&&it| it != Builtin::Square) {
        let picture = builtin::picture(sprite);
        let [columns, rows] = sprite.grid().unwrap_or([1, 1]);
        let (width, height) = (picture.width() / columns, picture.height() / rows);
        assert!(picture.pixels().any(|texel| texel[3] > 180), "{sprite:?} is too faint");
        for (x, y, Rgba([red, green, blue, alpha])) in picture.enumerate_pixels() {
            let is_edge = [(x, width), (y, height)].iter().any(|(it, side)| (it + 1) % side <= 1);
            assert!(red.max(green).max(blue) <= alpha, "{sprite:?} at {x}, {y}");
            assert!(!is_edge || *alpha == 0, "{sprite:?} at {x}, {y}");
        }
    }
}

#[test]
fn an_image_is_known_by_its_content_and_premultiplied() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("my art")).unwrap();
    let png = RgbaImage::from_pixel(5, 3, Rgba([200, 100, 0, 128]));
    png.save_with_format(folder.path().join("my art/é.JPG"), ImageFormat::Png).unwrap();
    RgbImage::from_pixel(8, 8, Rgb([90; 3])).save(folder.path().join("grey.jpeg")).unwrap();

    let texel = |sprite| first_texel(&atlas(8192, sprite, folder.path()).unwrap());
    assert_eq!(texel("my art\\é.JPG"), [100, 50, 0, 128]);
    assert_eq!(texel("grey.jpeg"), [90, 90, 90, 255]);
}

#[test]
fn a_missing_or_damaged_image_gets_a_warning_and_the_placeholder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cut.png");
    builtin::picture(Builtin::Glow).save(&path).unwrap();
    fs::write(&path, &fs::read(&path).unwrap()[..400]).unwrap();
    for name in ["cut.png", "gone.png", "."] {
        let atlas = atlas(8192, name, folder.path()).unwrap();
        assert!(atlas.warnings().len() == 1 && atlas.warnings().to_string().contains(name));
        assert_eq!(first_texel(&atlas), builtin::placeholder()[(0, 0)].0);
    }
}

#[test]
fn a_jpeg_that_is_cut_short_gets_a_warning_even_with_a_whole_thumbnail() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.jpg");
    RgbImage::from_fn(64, 64, |x, y| Rgb([(x * y) as u8; 3])).save(&path).unwrap();
    let thumbnail = [0xff, 0xd8, 0xff, 0xe9, 0, 6, 0xff, 0xd8, 0xff, 0xd9];
    let whole = [&thumbnail, &fs::read(&path).unwrap()[2..]].concat();
    let warnings = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        atlas(8192, "a.jpg", folder.path()).unwrap().warnings().to_string()
    };
    assert_eq!(warnings(&[&whole[..], b"what a camera adds"].concat()), "");
    for length in (20..whole.len()).step_by(97) {
        assert!(warnings(&whole[..length]).contains("cut short"), "{length}");
    }
}

#[test]
#[cfg(feature = "art")]
fn a_lossy_webp_frame_with_two_sizes_gets_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = |bytes: &[u8]| {
        fs::write(folder.path().join("a.webp"), bytes).unwrap();
        atlas(8192, "a.webp", folder.path()).unwrap().warnings().to_string()
    };
    let whole = include_bytes!("../../../../tests/faults/lossy-frames.webp");
    assert_eq!(warnings(whole), "");
    let starts: Vec<_> = (0..whole.len()).filter(|&at| whole[at..].starts_with(b"VP8 ")).collect();
    assert_eq!(starts.len(), 3);
    for side in starts.into_iter().flat_map(|at| [at + 14, at + 16]) {
        for wrong_px in [0, whole[side] - 1, whole[side] + 1] {
            let mut damaged = whole.to_vec();
            damaged[side] = wrong_px;
            assert!(warnings(&damaged).contains("differ in size"), "{wrong_px} at {side}");
        }
    }
}

#[test]
fn an_image_past_the_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    RgbaImage::new(8193, 1).save(folder.path().join("wide.png")).unwrap();
    let message = atlas(8192, "wide.png", folder.path()).unwrap_err().to_string();
    assert!(message.contains("8193 by 1") && message.contains("8192"), "{message}");
}

#[test]
fn a_sprite_that_overflows_the_atlas_is_scaled_down_with_a_warning() {
    let atlas = atlas(256, "builtin:ring", Path::new("")).unwrap();
    assert!(atlas.picture.width().max(atlas.picture.height()) <= 256);
    assert!(atlas.warnings().to_string().contains("scaled down to 128 by 128"));
}

#[test]
#[cfg(feature = "art")]
fn each_illustration_is_its_svg_as_that_stands() {
    use resvg::{tiny_skia, usvg};

    use super::picture::Picture;
    use crate::effect::values::choice::Choice;
    use crate::effect::{Illustration, Sprite};

    for &illustration in Illustration::ALL {
        let (name, sprite) = (illustration.name(), Sprite::Illustration(illustration));
        assert_eq!(Sprite::parse(&sprite.to_string()).as_ref(), Ok(&sprite));
        let picture = Picture::load(&sprite.into(), None, Path::new("")).unwrap();
        let svg = fs::read(format!("{}/art/{name}.svg", env!("PRESETS_FOLDER"))).unwrap();
        let tree = usvg::Tree::from_data(&svg, &Default::default(), &Default::default()).unwrap();
        let (width, height) = tree.size().to_int_size().dimensions();
        assert_eq!(picture.whole().dimensions(), (width, height), "{name}");
        let mut drawn = tiny_skia::Pixmap::new(width, height).unwrap();
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut drawn.as_mut());
        // Two renderers smooth an edge differently, and a palette rounds each colour a little.
        let errors = drawn.data().iter().zip(picture.whole().iter()).map(|(a, b)| a.abs_diff(*b));
        let errors = Vec::from_iter(errors);
        let mean = errors.iter().map(|&it| f64::from(it)).sum::<f64>() / errors.len() as f64;
        assert!(
            mean < 1.5 && errors.iter().all(|&it| it < 128),
            "{name} is off by {mean}: run make.sh"
        );
    }
}
