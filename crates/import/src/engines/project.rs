//! The folder of a game's project. Nothing that a scene names is read from outside it.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use spritz_core::limits;
use spritz_files::folded;

use crate::decode::with_line_feeds;

#[derive(Clone)]
pub struct Project {
    /// With its links followed.
    pub root: PathBuf,
    /// The folder of the file that is being imported, likewise.
    pub own_folder: PathBuf,
}

impl Project {
    /// The project of `file`: the first folder that `root_at` gives for any above it, or else the file's own.
    pub fn around(file: &Path, root_at: impl Fn(&Path) -> Option<&Path>) -> Self {
        let folder = Path::new(".").join(file.parent().unwrap_or(Path::new("")));
        let own_folder = dunce::canonicalize(&folder).unwrap_or(folder);
        Self {
            root: own_folder.ancestors().find_map(root_at).unwrap_or(&own_folder).to_owned(),
            own_folder,
        }
    }

    /// The file at a path from the root, in any letter case. An error completes a sentence about the file.
    pub fn file(&self, path: &Path) -> Result<PathBuf> {
        let outside = || anyhow!("is outside the project");
        let mut found = self.root.clone();
        for step in path.components() {
            match step {
                Component::Normal(name) if found.join(name).exists() => found.push(name),
                Component::Normal(name) => {
                    let wanted = folded(&name.to_string_lossy());
                    let names = fs::read_dir(&found)
                        .into_iter()
                        .flatten()
                        .flatten()
                        .map(|it| it.file_name());
                    found.push(
                        names
                            .filter(|it| folded(&it.to_string_lossy()) == wanted)
                            .min()
                            .unwrap_or(name.into()),
                    );
                }
                Component::CurDir => {}
                Component::ParentDir if found != self.root => _ = found.pop(),
                _ => return Err(outside()),
            }
        }
        ensure!(found.is_file(), "is missing");
        // A link may lead anywhere.
        dunce::canonicalize(found).ok().filter(|it| it.starts_with(&self.root)).ok_or_else(outside)
    }

    /// A file's path from the imported file's folder, as a preset would name it.
    pub fn name_of(&self, file: &Path) -> String {
        let path = pathdiff::diff_paths(file, &self.own_folder).unwrap_or(file.to_owned());
        path.to_string_lossy().replace('\\', "/")
    }
}

/// How many more bytes may be read for one import, in all of its files together.
#[derive(Clone)]
pub struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(limits::IMPORTED_BYTES)
    }
}

impl Allowance {
    /// A file's text. An error completes a sentence about the file.
    pub fn read(&mut self, file: &Path) -> Result<String> {
        let size = fs::metadata(file).map_or(0, |it| it.len());
        ensure!(
            size <= self.0,
            "takes the import's files past {} MiB, the limit",
            limits::IMPORTED_BYTES >> 20
        );
        self.0 -= size;
        let bytes = fs::read(file).map_err(|cause| anyhow!("cannot be read: {cause}"))?;
        Ok(with_line_feeds(&encoding_rs::UTF_8.decode(&bytes).0))
    }
}
