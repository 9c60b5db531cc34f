//! The list of files that exports have written into a folder without the user naming them.
//!
//! It is a hidden file in that folder, so it goes with the files into a teammate's checkout. A mark
//! inside each file was turned down: every format would need its own, and a renamed copy would keep it.
//!
//! Several jobs may export into one folder at once, so the record is rewritten in place, under a lock.
//! A line that a crash or a merge has damaged is skipped, and the worst that follows is a refusal.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::{Component, Path};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{cannot_write, folded};

const FILE_NAME: &str = ".spritz-exports";
const HEADER: &str =
    "# The files that Spritz has exported here, and so may replace. Keep it with them.\n";

/// One file, as an export wrote it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Entry {
    /// Its path from the record's folder, with forward slashes.
    pub file: String,
    /// See [`crate::hash`].
    pub hash: String,
    /// Which export wrote it, among those that share the folder.
    pub export: String,
}

pub type Entries = BTreeSet<Entry>;

/// The record of `folder`. It is empty if there is none that can be read.
pub fn read(folder: &Path) -> Entries {
    let path = folder.join(FILE_NAME);
    // Opening a pipe would wait for ever.
    let file = path.is_file().then(|| File::open(path).ok()).flatten();
    file.map_or_else(Entries::new, |file| {
        let _ = file.lock_shared();
        parse(BufReader::new(file))
    })
}

/// Changes the record of `folder`. If the disk is full, it stays as it was. An empty one is removed.
pub fn edit(folder: &Path, change: impl FnOnce(&mut Entries)) -> Result<()> {
    let path = folder.join(FILE_NAME);
    let edit = || -> Result<()> {
        // A link could lead to a file of the user's.
        anyhow::ensure!(
            path.symlink_metadata().map_or(true, |it| it.is_file()),
            "it is not a file"
        );
        let mut file =
            File::options().read(true).write(true).create(true).truncate(false).open(&path)?;
        // Some network drives have no locks, and a single job needs none.
        let _ = file.lock();
        let mut old = Vec::new();
        file.read_to_end(&mut old)?;
        let mut entries = parse(&old[..]);
        change(&mut entries);
        let written = overwrite(&mut file, &text_of(&entries)?);
        if written.is_err() {
            overwrite(&mut file, &old)?;
        }
        if file.metadata()?.len() == 0 {
            drop(file);
            fs::remove_file(&path)?;
        }
        Ok(written?)
    };
    edit().with_context(|| cannot_write(&path))
}

/// Whether the record beside `file` lists it, whatever the file holds now.
pub fn lists(file: &Path) -> bool {
    let name = folded(&super::file_name(file));
    file.parent().is_some_and(|folder| read(folder).iter().any(|it| folded(&it.file) == name))
}

/// Whether the record of `folder` says that an export wrote `file`, just as it is now.
pub fn is_as_exported(folder: &Path, file: &Path) -> bool {
    let is_listed =
        |hash| read(folder).iter().any(|it| it.hash == hash && folder.join(&it.file) == file);
    super::hash::of_file(file).is_ok_and(is_listed)
}

fn parse(text: impl BufRead) -> Entries {
    let lines = text.split(b'\n').map_while(Result::ok);
    let entries = lines.filter_map(|line| serde_json::from_slice::<Entry>(&line).ok());
    // A record may come from anyone, and must not point out of its folder.
    let is_inside = |entry: &Entry| {
        Path::new(&entry.file).components().all(|it| matches!(it, Component::Normal(_)))
    };
    entries.filter(is_inside).collect()
}

fn text_of(entries: &Entries) -> Result<Vec<u8>> {
    let mut text = Vec::from(if entries.is_empty() { "" } else { HEADER });
    for entry in entries {
        serde_json::to_writer(&mut text, entry)?;
        text.push(b'\n');
    }
    Ok(text)
}

fn overwrite(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}
