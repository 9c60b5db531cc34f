//! The files that were last opened or saved, and the folders that art was last chosen from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::remembered::Remembered;

const MOST_FILES: usize = 10;

pub struct Recent {
    paths: Remembered<Vec<PathBuf>>,
    folders: Remembered<BTreeMap<ArtKind, PathBuf>>,
}

/// A kind of file that people tend to keep in a folder of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ArtKind {
    Picture,
    Screenshot,
    Font,
    Sound,
}

impl Recent {
    pub fn new(data_folder: Option<&Path>) -> Self {
        Self {
            paths: Remembered::new(data_folder, "recent.json"),
            folders: Remembered::new(data_folder, "folders.json"),
        }
    }

    /// Newest first.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    pub fn add(&mut self, path: &Path) {
        self.paths.change(|paths| {
            paths.retain(|it| it != path);
            paths.insert(0, path.to_owned());
            paths.truncate(MOST_FILES);
        });
    }

    /// The folder that such a file was last chosen from, if that is still there.
    pub fn folder_of(&self, kind: ArtKind) -> Option<PathBuf> {
        self.folders.get(&kind).filter(|it| it.is_dir()).cloned()
    }

    pub fn note_choice(&mut self, kind: ArtKind, file: &Path) {
        self.folders
            .change(|folders| folders.extend(file.parent().map(|it| (kind, it.to_owned()))));
    }
}
