//! Reads other tools' particle effects.
//!
//! Each tool has a folder, which declares a `Format` for the list in `detect.rs` and implements
//! `Source`. They share `art` to find images, [`warnings`] to warn, and [`fit`] and `framing` to choose a
//! timeline and a stage. Those of game engines' scenes also share `engines`.
//!
//! An importer refuses only a file that it cannot read. An invalid value is corrected, and each
//! correction gives a warning that says where the value is, as a preset's own warnings do.

mod art;
mod decode;
mod designer;
mod detect;
mod engines;
pub mod fit;
mod format;
mod framing;
mod godot;
mod json;
mod keys;
mod libgdx;
mod options;
mod pixi;
mod pool;
pub mod preset_writer;
pub mod roblox;
#[cfg(test)]
mod testing;
mod textures;
mod unity;
mod unread;
pub mod warnings;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use spritz_core::problem::{KeyPath, Problem};
use spritz_core::{Preset, Problems, limits};
use spritz_files::{file_stem, safe_stem};

use art::Finder;
use format::{Format, Source};
use warnings::Warnings;

pub use detect::{extensions, is_other_tools_file};
pub use options::Options;
pub use textures::{Textures, texture_uri};

/// Another tool's file, read but not yet converted. It has at least one effect.
pub struct Import {
    path: PathBuf,
    entries: Vec<Entry>,
    source: Box<dyn Source>,
}

/// One effect in a file.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What its author called it.
    pub title: String,
    /// The title, made safe to use as a file stem. It is unique within the file.
    pub name: String,
    /// Where it is in the file, and what it holds.
    pub description: String,
}

impl Import {
    /// Reads a file, whatever its format.
    pub fn open(path: &Path) -> Result<Self, Problems> {
        let open = || -> Result<Self> {
            let bytes = read_bounded(path)?;
            let source = (Format::of(path, &bytes)?.read)(path, &bytes)?;
            let stem = file_stem(path);
            // Rojo's extension has two parts.
            let entries = named(source.titles(stem.strip_suffix(".model").unwrap_or(&stem)));
            Ok(Self { path: path.to_owned(), entries, source })
        };
        open().map_err(|error| {
            Problems::from(Problem::error(KeyPath::default(), format!("{error:#}")))
                .in_file(path.display())
        })
    }

    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its effects, in the file's order.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The index of the entry with this name, or else with this title, in any letter case.
    pub fn find(&self, wanted: &str) -> Option<usize> {
        let (name, entries) = (safe_stem(wanted), || self.entries.iter());
        let exact = entries()
            .position(|it| it.name == wanted)
            .or_else(|| entries().position(|it| it.title == wanted));
        exact.or_else(|| entries().position(|it| it.name == name))
    }

    /// Whether an entry was made for Spray, and so looks right only when drawn as Spray draws it.
    pub fn is_for_spray(&self, index: usize) -> bool {
        self.source.is_for_spray(index)
    }

    /// Whether the format leaves the direction of y ambiguous, so that the user may need to flip
    /// it.
    pub fn can_flip(&self) -> bool {
        self.source.can_flip()
    }

    /// Whether the format has no unit of length, so that a tiny effect is enlarged.
    pub fn can_enlarge(&self) -> bool {
        self.source.can_enlarge()
    }

    /// Converts one entry. The preset's warnings say what was corrected or left out.
    pub fn preset(&self, index: usize, options: &Options) -> Result<Preset, Problems> {
        let (mut finder, mut warnings) =
            (Finder::new(&self.path, &options.image_folders), Warnings::default());
        let mut effect = self.source.effect(index, options, &mut finder, &mut warnings);
        let Entry { title, name, .. } = &self.entries[index];
        effect.name.clone_from(title);
        let entry = self.source.names_its_effects().then_some(name.as_str());
        let mut preset = Preset::imported(effect, &self.path, entry, warnings.into_problems())?;
        preset.lack = finder.lack.take();
        preset.sources.extend(finder.into_files_read());
        Ok(preset)
    }
}

fn read_bounded(path: &Path) -> Result<Vec<u8>> {
    let (limit, mut bytes) = (limits::IMPORTED_BYTES, Vec::new());
    let read = File::open(path).and_then(|file| match file.metadata()?.len() {
        size if size > limit => Ok(size),
        _ => Ok(file.take(limit + 1).read_to_end(&mut bytes)? as u64),
    });
    match read {
        Ok(size) => ensure!(size <= limit, "is larger than {} MiB, the limit", limit >> 20),
        Err(error) => bail!("cannot be read: {error}"),
    }
    ensure!(!bytes.is_empty(), "is empty");
    Ok(bytes)
}

/// Makes an entry with a unique name from each pair of a title and a description.
fn named(titles: Vec<(String, String)>) -> Vec<Entry> {
    let mut names = spritz_files::Names::default();
    let entry = |(title, description): (String, String)| Entry {
        name: names.claim(safe_stem(&title), "-"),
        title,
        description,
    };
    titles.into_iter().map(entry).collect()
}
