//! An effect that can be added to the open one.

use std::path::PathBuf;

use spritz_core::preset::builtin::BuiltinPreset;
use spritz_core::{Preset, Problems};

use super::document::Document;

#[derive(Clone)]
pub enum OtherEffect {
    Builtin(&'static BuiltinPreset),
    File(PathBuf),
}

impl OtherEffect {
    pub fn load(&self) -> Result<Preset, Problems> {
        match self {
            Self::Builtin(builtin) => Preset::parse(builtin.text, builtin.name),
            Self::File(path) => Preset::load(path),
        }
    }

    /// The `file` of an emitter that nests it in `document`.
    pub fn file_from(&self, document: &Document) -> String {
        match self {
            Self::Builtin(builtin) => builtin.name.to_owned(),
            Self::File(path) => document.image_path(path),
        }
    }
}
