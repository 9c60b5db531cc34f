//! Keeps an export from shipping a placeholder.

use spritz_core::effect::measures::Source;
use spritz_core::problem::KeyPath;
use spritz_core::sprite::picture::{InFolder, Pictures, Unusable};
use spritz_core::{Atlas, Effect, Problems};

/// Fails if a picture cannot be read, unless its emitter is muted and nothing needs it.
pub fn check_pictures(effect: &Effect, atlas: &Atlas) -> Result<(), Problems> {
    // The atlas has tried them all, and has a warning for each that failed.
    if atlas.warnings().is_empty() {
        return Ok(());
    }
    let (pictures, mut problems) = (InFolder::on_disk(&atlas.folder), Problems::default());
    let (effect, mut tried) = (&*effect.played(), Vec::new());
    for (index, emitter) in effect.emitters.iter().enumerate().filter(|it| effect.is_needed(it.0)) {
        let path = KeyPath::emitter(index);
        let own = emitter.sprite.pictures().iter().map(|it| (it, path.key("sprite")));
        let mask = emitter.scroll.iter().map(|it| (&it.mask, path.key("scroll").key("mask")));
        let shape = emitter.shape_image().map(|it| (it, path.key("shape").key("image")));
        if emitter.sprite.label().is_some()
            && let Err(Unusable { cause, .. }) = pictures.typeface(emitter.font.trim())
        {
            problems.error(
                path.key("font"),
                format!("the label {cause}; an export needs all of its fonts"),
            );
        }
        for (sprite, path) in own.chain(mask).chain(shape) {
            let source = Source::new(sprite, emitter);
            if tried.contains(&source) {
                continue;
            }
            if let Err(Unusable { cause, .. }) = pictures.load(tried.push_mut(source), None) {
                let name = pictures.describe(sprite);
                problems
                    .error(path, format!("{name} {cause}; an export needs all of its pictures"));
            }
        }
    }
    problems.into_result().map(drop)
}
