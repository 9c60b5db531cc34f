//! Where the files of a `luau` export go.

use std::path::{Path, PathBuf};

use spritz_files::{file_stem, has_extension};

use crate::roblox::luau::{ATLAS, RUNTIME};

/// An export to a path with one of these is a model, and any other is a folder.
pub const MODEL_EXTENSIONS: [&str; 2] = ["rbxmx", "rbxm"];

/// Where a folder for Rojo has the module `Spritz.Atlas`.
pub fn atlas_module_path(folder: &Path) -> PathBuf {
    folder.join(RUNTIME).join(format!("{ATLAS}.luau"))
}

/// Where a page of the atlas goes, counted from 0: beside a model, or in a folder.
pub fn page_path(path: &Path, page: usize) -> PathBuf {
    let name = if page == 0 { "atlas.png".to_owned() } else { format!("atlas-{}.png", page + 1) };
    match has_extension(path, &MODEL_EXTENSIONS) {
        true => path.with_file_name(format!("{}-{name}", file_stem(path))),
        false => path.join(name),
    }
}
