//! The files that an export will write, and whether it may.

use std::path::{Path, PathBuf};

use anyhow::Result;
use spritz_core::Effect;
use spritz_files::{Inputs, check_extension};

use super::formats::{self, luau};
use super::settings::{Format, Settings};
use super::web;

/// The file or the folder that an export goes to.
pub enum Destination {
    /// The user has given this path, and so has agreed to replace a file there.
    Named(PathBuf),
    /// This path was made from the user's, by adding a variant's name.
    OfVariant(PathBuf),
}

impl Destination {
    /// Where the export goes.
    pub fn path(&self) -> &Path {
        let (Self::Named(path) | Self::OfVariant(path)) = self;
        path
    }
}

impl Format {
    /// Fails if `path` has an extension that does not belong to this format.
    pub fn check_name(self, path: &Path) -> Result<()> {
        if self == Self::Frames { Ok(()) } else { check_extension(path, self.extensions()) }
    }
}

impl Settings {
    /// The files or the folder that an export of `effect` to `path` writes.
    pub fn outputs(&self, effect: &Effect, path: &Path) -> Vec<PathBuf> {
        let others = match self.format {
            Format::Sheet => vec![formats::atlas_path(path)],
            Format::Roblox => formats::roblox::picture_paths(effect, path, self.bakes),
            Format::Luau => vec![luau::page_path(path, 0)],
            Format::Bundle => {
                Vec::from_iter(web::declarations(effect).map(|_| web::declarations_path(path)))
            }
            _ => Vec::new(),
        };
        [path.to_owned()].into_iter().chain(others).collect()
    }

    /// Fails if `path` has the wrong extension, or if an output would replace one of `inputs`.
    pub fn check_outputs(&self, effect: &Effect, path: &Path, inputs: &Inputs) -> Result<()> {
        self.format.check_name(path)?;
        self.outputs(effect, path).iter().try_for_each(|output| inputs.check(output))
    }
}
