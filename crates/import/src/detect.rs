//! Matches a file to its importer.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use spritz_core::{Preset, limits};
use spritz_files::has_extension;

use crate::decode::text;
use crate::format::Format;
use crate::{designer, godot, json, libgdx, pixi, roblox, unity, unread};

/// The first that matches a file reads it.
pub const ALL: [&Format; 7] = [
    &godot::FORMAT,
    &unity::FORMAT,
    &roblox::FORMAT,
    &roblox::ROJO_FORMAT,
    &designer::FORMAT,
    &pixi::FORMAT,
    &libgdx::FORMAT,
];

/// This many bytes from the start of a file are enough to identify its format.
const HEAD_BYTES: usize = 64 << 10;

impl Format {
    /// The format of a file, or else an error that says what the file is.
    pub fn of(path: &Path, bytes: &[u8]) -> Result<&'static Self> {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        if let Some(format) = Self::by_content(head) {
            return Ok(format);
        }
        // A damaged effect may have lost the keys that identify it, and is best told where it breaks.
        if json::is_object(&lowercase(head)) && bytes.len() <= limits::IMPORTED_TEXT_BYTES {
            json::parse(&text(bytes)?)?;
        }
        if let Some(reason) = unread::by_content(head) {
            bail!(with_what_is_read(&reason));
        }
        match unread::by_name(path).filter(|_| !is_markup(head)) {
            Some(reason) => bail!(with_what_is_read(&reason)),
            // Its reader says what is wrong with it.
            None => Ok(Self::by_name(path).unwrap_or(&roblox::FORMAT)),
        }
    }

    fn by_content(head: &[u8]) -> Option<&'static Self> {
        let head = lowercase(head);
        ALL.into_iter().find(|it| (it.is_its_head)(&head))
    }

    fn by_name(path: &Path) -> Option<&'static Self> {
        ALL.into_iter().find(|it| has_extension(path, it.extensions))
    }
}

/// The extensions of the files that can be imported, in lower case.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    ALL.into_iter().flat_map(|it| it.extensions).copied()
}

/// Whether `path` should go to [`Import::open`](super::Import::open) instead of being read as a preset.
pub fn is_other_tools_file(path: &Path) -> bool {
    let mut head = Vec::new();
    // Only a regular file is inspected, since reading from a pipe would consume its data.
    if path.is_file() {
        let _ = File::open(path).and_then(|it| it.take(HEAD_BYTES as u64).read_to_end(&mut head));
    }
    // A preset may have any name.
    let is_named_so = || Format::by_name(path).is_some() || unread::by_name(path).is_some();
    Format::by_content(&head).is_some()
        || is_markup(&head)
        || unread::by_content(&head).is_some()
        || is_named_so() && (head.is_empty() || Preset::load(path).is_err())
}

fn lowercase(head: &[u8]) -> String {
    encoding_rs::UTF_8.decode(head).0.trim_start().to_lowercase()
}

fn is_markup(head: &[u8]) -> bool {
    lowercase(head).starts_with('<')
}

fn with_what_is_read(refusal: &str) -> String {
    format!("{refusal}. It reads its own .toml presets, and {}", ALL.map(|it| it.name).join(", "))
}
