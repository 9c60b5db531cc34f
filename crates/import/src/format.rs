//! What an importer provides.

use std::path::Path;

use anyhow::Result;
use spritz_core::Effect;

use super::Options;
use super::art::Finder;
use super::warnings::Warnings;

/// A kind of file that can be imported.
pub struct Format {
    /// What messages call its files.
    pub name: &'static str,
    /// In lower case. They count only for a file whose content is not recognised.
    pub extensions: &'static [&'static str],
    /// Whether a file that starts with this text, in lower case, has this format. No preset may match.
    pub is_its_head: fn(&str) -> bool,
    pub read: Read,
}

/// Reads the bytes of the file at a path.
type Read = fn(&Path, &[u8]) -> Result<Box<dyn Source>>;

/// A file that has been read. It has at least one effect.
pub trait Source: Send + Sync {
    /// Each effect's title and description. One with no title of its own is called `stem`.
    fn titles(&self, stem: &str) -> Vec<(String, String)>;

    /// Converts one effect, which must be valid whatever the file holds.
    fn effect(&self, index: usize, _: &Options, _: &mut Finder, _: &mut Warnings) -> Effect;

    /// Whether such a file can hold several effects, so that a warning has to say which it is about.
    fn names_its_effects(&self) -> bool {
        false
    }

    /// See [`Import::is_for_spray`](super::Import::is_for_spray).
    fn is_for_spray(&self, _index: usize) -> bool {
        false
    }

    /// See [`Import::can_flip`](super::Import::can_flip).
    fn can_flip(&self) -> bool {
        false
    }

    /// See [`Import::can_enlarge`](super::Import::can_enlarge).
    fn can_enlarge(&self) -> bool {
        false
    }
}
