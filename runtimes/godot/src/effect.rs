//! The resource that a preset loads as.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::{Duration, Instant, SystemTime};

use godot::classes::Os;
use godot::prelude::*;
use spritz::CompiledEffect;

use crate::drawing::AtlasTextures;
use crate::project_files::{compile, saved_at};

pub const CLASS_NAME: &str = "SpritzEffect";

/// How often an effect that a node has looks for a save of its files.
const POLL_PERIOD: Duration = Duration::from_millis(250);

/// One version of an effect, which its runs share.
pub struct Loaded {
    pub compiled: CompiledEffect,
    textures: OnceCell<AtlasTextures>,
    runs: Cell<u32>,
}

impl Loaded {
    /// They are uploaded as the effect is first drawn.
    pub fn textures(&self) -> &AtlasTextures {
        self.textures.get_or_init(|| AtlasTextures::of(self.compiled.atlas()))
    }

    /// The effect's own seed for its first run, and the next one for each later run.
    pub fn take_seed(&self) -> u32 {
        self.compiled.effect().seed.wrapping_add(self.runs.replace(self.runs.get().wrapping_add(1)))
    }
}

/// A particle effect that was made in Spritz. Any preset or bundle in the project loads as one.
///
/// A [Spritz2D] or a [SpritzControl] plays it.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct SpritzEffect {
    /// The path of its preset.
    #[var(set, usage_flags = [STORAGE])]
    file: GString,
    loaded: Option<Rc<Loaded>>,
    /// The files that it has asked for, and when each was saved. An exported game keeps none.
    watched: Vec<(String, Option<SystemTime>)>,
    polled_at: Option<Instant>,
    base: Base<Resource>,
}

#[godot_api]
impl SpritzEffect {
    #[func]
    pub fn set_file(&mut self, path: GString) {
        let (compiled, files) = compile(&path.to_string());
        self.file = path;
        if Os::singleton().has_feature("editor") {
            self.watched = files.into_iter().map(|it| (it.clone(), saved_at(&it))).collect();
        }
        match compiled {
            Ok(compiled) => {
                compiled.warnings().iter().for_each(|warning| godot_warn!("{warning}"));
                let (textures, runs) = Default::default();
                self.loaded = Some(Rc::new(Loaded { compiled, textures, runs }));
            }
            // A half-finished edit leaves the last good version playing.
            Err(problems) => godot_error!("{problems}"),
        }
    }

    /// Its latest version that has no errors.
    pub fn latest(&mut self) -> Option<Rc<Loaded>> {
        if !self.watched.is_empty() && self.polled_at.is_none_or(|it| it.elapsed() > POLL_PERIOD) {
            self.polled_at = Some(Instant::now());
            if self.watched.iter().any(|(file, time)| saved_at(file) != *time) {
                self.set_file(self.file.clone());
            }
        }
        self.loaded.clone()
    }
}
