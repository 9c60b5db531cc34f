//! A Roblox model, with the pictures to upload beside it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::{RgbaImage, imageops};
use spritz_core::effect::sheet_layout::SheetLayout;
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::{Burst, Curve, Emitter, Flipbook, FlipbookMode, Range, Sprite};
use spritz_core::problem::{KeyPath, Problem};
use spritz_core::sprite::bleed::bleed;
use spritz_core::sprite::load::resolve;
use spritz_core::{Alpha, Atlas, Effect, Problems, limits};
use spritz_files::{Names, Staged, file_stem, has_extension, safe_stem};
use spritz_import::roblox::vocabulary::TEXTURE_SIDE_PX;

use super::sheet;
use crate::frame_source::FrameSource;
use crate::roblox::spray::Subset;
use crate::roblox::write::{self, MOST_ATTRIBUTE_BYTES, Upload, is_not_for_xml, square_flipbook};
use crate::{Clip, Layout, Progress};

const BAKED_STEM: &str = "flipbook";
const BAKE: &str = "bake the effect into a flipbook on one particle (--bake)";

/// Warnings about what Spray will play differently from the editor. It fails if Spray can play none
/// of the emitters.
pub fn losses(effect: &Effect, atlas: &Atlas) -> Result<Vec<String>> {
    let subset = Subset::of(effect);
    ensure!(
        subset.effect.emitters.iter().any(|it| it.enabled),
        "Spray can play none of the emitters; {BAKE}"
    );
    check_textures(effect)?;
    let mut losses: Vec<_> = subset.losses.iter().map(|it| it.naming_emitters_of(effect)).collect();
    if !losses.is_empty() {
        losses.push(format!("to keep all of that, {BAKE}"));
    }
    for (index, emitter) in subset.effect.emitters.iter().enumerate().filter(|it| it.1.enabled) {
        let (layout, name) = (SheetLayout::new(emitter, atlas.measures()), &emitter.name);
        if layout.flipbook != emitter.flipbook {
            losses.push(format!("{name:?}: Spray shows only the first frame of an animated image; give it a square flipbook"));
        }
        if layout.proportions[0].aspect != emitter.aspect {
            losses.push(format!(
                "{name:?}: Spray squeezes a text into a square; widen it with `squash`"
            ));
        }
        let upload = Upload {
            file_name: Some(emitter.sprite.to_string()),
            side_px: Part::of(emitter, index, atlas).side_px,
        };
        if write::attribute_bytes(emitter, &upload)? > MOST_ATTRIBUTE_BYTES {
            losses.push(format!("{name:?}: its bursts take over {MOST_ATTRIBUTE_BYTES} bytes of attributes, which may fail to replicate"));
        }
    }
    Ok(losses)
}

/// Fails if an asset id has a character that XML cannot hold, and that no real one has.
fn check_textures(effect: &Effect) -> Result<()> {
    for (index, emitter) in effect.emitters.iter().enumerate().filter(|it| it.1.enabled) {
        if let Some(found) = emitter.roblox_texture.trim().chars().find(|&it| is_not_for_xml(it)) {
            let message = format!("has the control character {found:?}; give an asset id");
            let path = KeyPath::emitter(index).key("roblox_texture");
            return Err(Problems::from(Problem::error(path, message)).into());
        }
    }
    Ok(())
}

/// Writes a model of the effect's own emitters, as far as Spray can play them.
pub fn emitters(source: &FrameSource, path: &Path) -> Result<Vec<Staged>> {
    let (subset, mut names) = (Subset::of(&source.effect), Names::default());
    let (mut uploads, mut files, mut written) =
        (Vec::new(), Vec::new(), Vec::<(Part, String)>::new());
    for (index, emitter) in subset.effect.emitters.iter().enumerate() {
        let part = Part::of(emitter, index, &source.atlas);
        let is_needed = emitter.enabled && emitter.roblox_texture.trim().is_empty();
        if is_needed && written.iter().all(|it| it.0 != part) {
            let name = picture_name(path, &names.claim(sprite_stem(&emitter.sprite), "-"));
            files.push(Staged::of_picture(
                &path.with_file_name(&name),
                &part.picture(&source.atlas),
            )?);
            written.push((part, name));
        }
        let file_name = written.iter().find(|it| is_needed && it.0 == part).map(|it| it.1.clone());
        let given_px = Some(emitter.roblox_sheet_size).filter(|&px| px > 0 && !is_needed);
        uploads.push(Upload { file_name, side_px: given_px.unwrap_or(part.side_px) });
    }
    with_model(&subset, &uploads, path, files)
}

/// Writes a model with one particle, which shows the whole effect as a flipbook.
pub fn baked(
    source: &FrameSource,
    layout: &Layout,
    path: &Path,
    progress: &Progress,
) -> Result<Vec<Staged>> {
    let name = picture_name(path, BAKED_STEM);
    let sheet = sheet(source, layout, &path.with_file_name(&name), progress)?;
    let upload = Upload { file_name: Some(name.clone()), side_px: layout.size_px[0] };
    with_model(&Subset::of(&baked_effect(source, name)?), &[upload], path, vec![sheet])
}

/// The effect that plays `source`'s flipbook in the place and at the size that it has on the stage.
pub fn baked_effect(source: &FrameSource, image: String) -> Result<Effect> {
    let (Clip { span_secs, is_loop, frame_count, .. }, view) = (source.clip, source.view);
    let limit = limits::LIFETIME_SECS;
    ensure!(span_secs <= limit, "a particle lives at most {limit} s, so bake a shorter range");
    let (grid, to_stage) = (frame_count.isqrt(), |px: f32| rounded((px / view.scale).into(), 6));
    let emitter = Emitter {
        position: [0, 1]
            .map(|axis| to_stage(view.size_px[axis] as f32 / 2.0 - view.center_px[axis])),
        rate: if is_loop { span_secs.recip() } else { 0.0 },
        bursts: if is_loop { Vec::new() } else { vec![Burst::new(0.0, 1)] },
        max_particles: 400,
        lifetime: Range::fixed(span_secs),
        size: Curve::constant(to_stage((TEXTURE_SIDE_PX / grid) as f32)),
        sprite: Sprite::Image(image),
        flipbook: Some(Flipbook {
            grid: [grid; 2],
            mode: FlipbookMode::Once,
            ..Flipbook::default()
        }),
        ..Emitter::new("flipbook")
    };
    let effect = Effect {
        duration: span_secs.max(0.001),
        looping: false,
        emitters: vec![emitter],
        ..source.effect.clone()
    };
    effect.problems().into_result()?;
    Ok(effect)
}

fn with_model(
    subset: &Subset,
    uploads: &[Upload],
    path: &Path,
    pictures: Vec<Staged>,
) -> Result<Vec<Staged>> {
    let model = Staged::write(path, |writer| {
        write::model(subset, uploads, has_extension(path, &["rbxm"]), writer)
    })?;
    Ok([model].into_iter().chain(pictures).collect())
}

/// The paths of the pictures that are written beside the model at `path`. It leaves out the
/// numbered names that are used when two sprites have the same name.
pub fn picture_paths(effect: &Effect, path: &Path, bakes: bool) -> Vec<PathBuf> {
    let uploaded =
        effect.emitters.iter().filter(|it| it.enabled && it.roblox_texture.trim().is_empty());
    let stems: BTreeSet<_> = if bakes {
        [BAKED_STEM.to_owned()].into()
    } else {
        uploaded.map(|it| sprite_stem(&it.sprite)).collect()
    };
    stems.iter().map(|stem| path.with_file_name(picture_name(path, stem))).collect()
}

fn sprite_stem(sprite: &Sprite) -> String {
    match sprite {
        Sprite::Builtin(builtin) => builtin.name().to_owned(),
        Sprite::Illustration(illustration) => illustration.name().to_owned(),
        Sprite::Embedded(_) | Sprite::Parameter(_) | Sprite::PlayedParameter(..) => {
            "sprite".to_owned()
        }
        Sprite::Text(_) | Sprite::DrawnText(_) | Sprite::Label(_) => "text".to_owned(),
        Sprite::List(all) => all.first().map(sprite_stem).unwrap_or_default(),
        Sprite::Image(file) => safe_stem(&file_stem(&resolve(Path::new(""), file))),
    }
}

fn picture_name(model: &Path, what: &str) -> String {
    format!("{}-{what}.png", safe_stem(&file_stem(model)))
}

/// The part of the atlas that is an emitter's texture.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    origin: [u32; 2],
    cell_px: [u32; 2],
    cells_a_side: u32,
    /// The side of the square image to upload. A cell can be stretched to a square, since its quad
    /// stretches it anyway.
    side_px: u32,
}

impl Part {
    fn of(emitter: &Emitter, index: usize, atlas: &Atlas) -> Self {
        let level = atlas.sheets()[index].levels[0];
        let cells_a_side = square_flipbook(emitter).map_or(1, |it| it.grid[0]);
        let cell_side_px =
            level.cell_size[0].max(level.cell_size[1]).min(TEXTURE_SIDE_PX / cells_a_side);
        Self {
            origin: level.origin,
            cell_px: level.cell_size,
            cells_a_side,
            side_px: cell_side_px * cells_a_side,
        }
    }

    fn picture(&self, atlas: &Atlas) -> RgbaImage {
        let ([left, top], [width, height]) =
            (self.origin, self.cell_px.map(|px| px * self.cells_a_side));
        let part = imageops::crop_imm(&atlas.picture, left, top, width, height).to_image();
        let mut picture =
            imageops::resize(&part, self.side_px, self.side_px, imageops::FilterType::Triangle);
        for pixel in picture.pixels_mut() {
            pixel.0 = Alpha::Straight.encode_bytes(pixel.0);
        }
        bleed(&mut picture);
        picture
    }
}
