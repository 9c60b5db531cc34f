//! Reading the pictures in which particles are born.

use std::path::Path;

use super::load::{self, LoadError};
use crate::effect::problem::KeyPath;
use crate::effect::stencil::Stencil;
use crate::effect::{Effect, Problems, Stencils};

const BOX: &str = "particles are born all over the shape's box instead";

pub fn load(effect: &Effect, folder: &Path, problems: &mut Problems) -> Stencils {
    let (mut stencils, mut seen) = (Stencils::default(), Vec::new());
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let Some(image) = emitter.shape_image().filter(|it| !seen.contains(it)) else { continue };
        seen.push(image);
        let path = KeyPath::emitter(index).key("shape").key("image");
        match load::picture(image, None, folder) {
            Ok(picture) => {
                let is_opaque = picture.pixels().map(|texel| texel[3] >= 128);
                match Stencil::new(picture.dimensions().into(), is_opaque) {
                    Some(stencil) => stencils.0.push((image.clone(), stencil.into())),
                    None => problems.warn(path, format!("\"{image}\" has no opaque pixel; {BOX}")),
                }
            }
            Err(error @ LoadError::TooLarge(..)) => {
                problems.error(path, format!("\"{image}\" {error}"))
            }
            Err(error) => problems.warn(path, format!("\"{image}\" {error}; {BOX}")),
        }
    }
    stencils
}
