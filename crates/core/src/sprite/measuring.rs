//! Reading what the simulation needs to know of an effect's pictures.

use std::fmt::Display;
use std::path::Path;

use super::picture::{InFolder, Pictures, Unusable};
use crate::Problems;
use crate::effect::measures::{OpaquePixels, Source};
use crate::effect::typeface::Face;
use crate::effect::{Effect, Kind, PictureMeasures};
use crate::files::NoFiles;
use crate::problem::{KeyPath, Severity};

const BOX: &str = "particles are born all over the shape's box instead";

/// Measures every picture of `effect`, and finds the opaque pixels of its shapes.
pub fn measure(
    effect: &Effect,
    pictures: &dyn Pictures,
    problems: &mut Problems,
) -> PictureMeasures {
    let effect = &*effect.played();
    let (mut measures, [mut sprites, mut masks, mut shapes]) =
        (PictureMeasures::default(), <[Vec<_>; 3]>::default());
    let is_new = |seen: &mut Vec<Source>, source: &Source| {
        let is_new = !seen.contains(source);
        seen.extend(is_new.then(|| source.clone()));
        is_new
    };
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let (path, source) = (KeyPath::emitter(index), |it| Source::new(it, emitter));
        let own = emitter.sprite.pictures().iter().filter(|it| it.builtin().is_none());
        for source in own.map(source).filter(|it| is_new(&mut sprites, it)) {
            match pictures.measure(&source) {
                Ok(found) => measures.sprites.push((source, found)),
                Err(Unusable { cause, is_past_a_limit: true }) => {
                    problems.error(path.key("sprite"), format!("\"{}\" {cause}", source.sprite));
                }
                // Painting will meet the same error later, and report it.
                Err(_) => {}
            }
        }
        let mask = emitter.scroll.as_ref().map(|it| &it.mask).filter(|it| it.builtin().is_none());
        if let Some(source) = mask.map(source).filter(|it| is_new(&mut masks, it))
            && let Err(Unusable { cause, is_past_a_limit: true }) = pictures.measure(&source)
        {
            problems
                .error(path.key("scroll").key("mask"), format!("\"{}\" {cause}", source.sprite));
        }
        if let Some(source) = emitter.shape_image().map(source).filter(|it| is_new(&mut shapes, it))
        {
            let opaque = pictures.known_shape(&source).or_else(|| {
                opaque_pixels(&source, pictures, path.key("shape").key("image"), problems)
                    .map(Into::into)
            });
            measures.shapes.extend(opaque.map(|it| (source, it)));
        }
        if emitter.sprite.label().is_some() {
            if measures.face_of(emitter).is_none() {
                let face = face(emitter.font.trim(), pictures, path.key("font"), problems);
                measures.faces.push((emitter.font.trim().to_owned(), face.into()));
            }
            let text = effect.default_text_of(emitter);
            if let Some(lack) = measures.face_of(emitter).and_then(|it| it.typeface.lack(&text)) {
                problems.warn(path.key("sprite"), format!("the label {lack}"));
            }
        }
    }
    measures
}

fn face(font: &str, pictures: &dyn Pictures, path: KeyPath, problems: &mut Problems) -> Face {
    let typeface = pictures.typeface(font).or_else(|Unusable { cause, is_past_a_limit }| {
        match is_past_a_limit {
            true => problems.error(path, format!("the label {cause}")),
            false => {
                problems.warn(path, format!("the label {cause}; it has the built-in face instead"))
            }
        }
        pictures.typeface("")
    });
    typeface.map_or_else(|_| Face::unloaded(), Face::new)
}

fn opaque_pixels(
    source: &Source,
    pictures: &dyn Pictures,
    path: KeyPath,
    problems: &mut Problems,
) -> Option<OpaquePixels> {
    let image = &source.sprite;
    match pictures.load(source, None) {
        Ok(picture) => {
            let colors = picture.whole().pixels().map(|texel| opaque_color(texel.0));
            let opaque = OpaquePixels::new(picture.whole().dimensions().into(), colors);
            if opaque.is_none() {
                problems.warn(path, format!("\"{image}\" has no opaque pixel; {BOX}"));
            }
            return opaque;
        }
        Err(Unusable { cause, is_past_a_limit: true }) => {
            problems.error(path, format!("\"{image}\" {cause}"))
        }
        Err(Unusable { cause, .. }) => problems.warn(path, format!("\"{image}\" {cause}; {BOX}")),
    }
    None
}

/// The straight colour of a premultiplied texel, if it is at least half opaque.
fn opaque_color([red, green, blue, alpha]: [u8; 4]) -> Option<[u8; 3]> {
    let straight = |channel: u8| (u32::from(channel) * 255 / u32::from(alpha)).min(255) as u8;
    (alpha >= 128).then(|| [red, green, blue].map(straight))
}

/// Like [`measure`], where no file can be read. `known` has those that were measured earlier.
pub(crate) fn measure_without_files(
    effect: &Effect,
    known: &PictureMeasures,
) -> Result<PictureMeasures, Problems> {
    let mut problems = Problems::default();
    let mut measures = PictureMeasures::default();
    let pictures = InFolder { files: &NoFiles, folder: Path::new("") };
    let (found, effect) = (measure(effect, &pictures, &mut problems), &*effect.played());
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let path = KeyPath::emitter(index);
        if emitter.kind == Kind::Effect {
            problems.error(path.key("file"), unmeasured(&emitter.file));
        }
        for picture in emitter.sprite.pictures().iter().filter(|it| it.builtin().is_none()) {
            let source = Source::new(picture, emitter);
            match found.of_source(&source).or(known.of_source(&source)) {
                Some(found) => measures.sprites.push((source, found)),
                None => problems.error(path.key("sprite"), unmeasured(picture)),
            }
        }
        if emitter.sprite.label().is_some() {
            let face = known.face_of(emitter).or(found.face_of(emitter));
            measures.faces.extend(face.map(|it| (emitter.font.trim().to_owned(), it.clone())));
        }
        if let Some(picture) = emitter.shape_image() {
            match found.of_shape(emitter).or(known.of_shape(emitter)) {
                Some(found) => measures.shapes.push((Source::new(picture, emitter), found.clone())),
                None => problems.error(path.key("shape").key("image"), unmeasured(picture)),
            }
        }
    }
    problems.0.retain(|it| it.severity == Severity::Error);
    problems.into_result().map(|_| measures)
}

pub(crate) fn unmeasured(file: &impl Display) -> String {
    format!("\"{file}\" has not been loaded; make a `CompiledEffect`, and play that")
}
