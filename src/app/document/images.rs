//! The paths by which an effect names its images.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::Effect;
use crate::effect::Sprite;
use crate::sprite::load::resolve;

pub fn files(effect: &Effect, folder: &Path) -> impl Iterator<Item = PathBuf> {
    let sprites =
        effect.emitters.iter().flat_map(|it| [&it.sprite].into_iter().chain(it.shape_image()));
    sprites.filter_map(move |sprite| match sprite {
        Sprite::Image(path) => Some(resolve(folder, path)),
        Sprite::Builtin(_) | Sprite::Embedded(_) => None,
    })
}

/// Has the effect name the same images from another folder.
pub fn rebase(effect: &mut Effect, from: &Path, to: &Path) {
    for sprite in effect.sprites_mut().filter(|_| from != to) {
        if let Sprite::Image(path) = sprite {
            *path = path_from(Some(to), &resolve(from, path));
        }
    }
}

/// The way from `folder` to `file`. Without a folder, or to another drive, it is the whole path.
pub fn path_from(folder: Option<&Path>, file: &Path) -> String {
    let file = match (file.parent(), file.file_name()) {
        (Some(parent), Some(name)) => real(parent).join(name),
        _ => file.to_owned(),
    };
    let relative = folder.map(real).and_then(|folder| {
        let shares_a_root = folder.components().next() == file.components().next();
        pathdiff::diff_paths(&file, folder).filter(|_| shares_a_root)
    });
    relative.unwrap_or(file).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Without links, since `..` leads out of the folder that a link points to.
fn real(folder: &Path) -> PathBuf {
    let folder = super::absolute(&Path::new(".").join(folder));
    dunce::canonicalize(&folder).unwrap_or(folder)
}
