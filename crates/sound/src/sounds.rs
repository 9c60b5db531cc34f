//! The sounds of one effect.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use spritz_core::problem::KeyPath;
use spritz_core::sprite::load::{LoadError, resolve};
use spritz_core::{Effect, Problems};

use crate::{Sound, SoundError};

/// What has come of reading each file that an effect's cues name.
#[derive(Debug, Default)]
pub struct Sounds(HashMap<String, Result<Arc<Sound>, Failure>>);

#[derive(Debug)]
struct Failure {
    message: String,
    /// A game may well name a sound of its own, which is no file here.
    is_missing: bool,
}

impl Sounds {
    /// Reads those of `effect`, whose paths start from `folder`.
    pub fn of(effect: &Effect, folder: &Path) -> Self {
        let mut sounds = Self::default();
        sounds.follow(effect, folder);
        sounds
    }

    /// Reads those that are new in an edited effect, and drops those that it no longer names.
    pub fn follow(&mut self, effect: &Effect, folder: &Path) {
        let names = || effect.cues.iter().map(|it| it.sound.trim()).filter(|it| !it.is_empty());
        self.0.retain(|name, _| names().any(|it| it == name));
        for name in names() {
            if !self.0.contains_key(name) {
                let path = resolve(folder, name);
                let failure = |error: SoundError| Failure {
                    message: format!("{} {error}", path.display()),
                    is_missing: matches!(&error, SoundError::File(LoadError::Io(it)) if it.kind() == ErrorKind::NotFound),
                };
                self.0.insert(name.to_owned(), Sound::load(&path).map(Arc::new).map_err(failure));
            }
        }
    }

    /// The sound that a cue names, if it could be read.
    pub fn get(&self, name: &str) -> Option<&Arc<Sound>> {
        self.0.get(name.trim())?.as_ref().ok()
    }

    /// An error for each cue whose sound cannot be used. One that is only missing is a warning, unless it
    /// `is_needed`.
    pub fn problems(&self, effect: &Effect, is_needed: bool) -> Problems {
        let mut problems = Problems::default();
        for (index, cue) in effect.cues.iter().enumerate() {
            let path = KeyPath::default().key("cue").index(index).key("sound");
            match self.0.get(cue.sound.trim()) {
                Some(Err(it)) if it.is_missing && !is_needed => {
                    problems.warn(path, format!("{}; only its name is passed on", it.message))
                }
                Some(Err(it)) => problems.error(path, &it.message),
                _ => {}
            }
        }
        problems
    }
}
