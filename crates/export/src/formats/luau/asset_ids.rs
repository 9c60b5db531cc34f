//! The asset ids of an export's pages: those that were typed into the export that it replaces, and
//! those that `spritz texture` has remembered.

use std::path::Path;

use image::RgbaImage;
use spritz_core::files::Disk;
use spritz_core::limits;
use spritz_core::problem::listed;
use spritz_core::sprite::load;
use spritz_files::{file_name, has_extension};
use spritz_import::Textures;
use spritz_import::roblox::module_source;

use super::paths::atlas_module_path;
use super::{MODEL_EXTENSIONS, page_path};
use crate::roblox::luau::{ATLAS, AtlasModule, Package, RUNTIME};

/// The id of each page that has been uploaded.
pub struct AssetIds {
    /// The module that holds them.
    pub module: AtlasModule,
    /// Whether an earlier export's module was there.
    pub has_read_earlier: bool,
    /// The earlier ids whose pages have changed, and which are remembered nowhere else.
    dropped: Vec<String>,
}

impl AssetIds {
    /// For an export of `package` to `path`.
    pub fn new(package: &Package, path: &Path, textures: &Textures) -> Self {
        let earlier = earlier_module(path);
        let has_read_earlier = earlier.is_some();
        let AtlasModule { ids: mut typed, export, .. } = earlier.unwrap_or_default();
        // An id that is remembered is found again by its picture, unless a newer one has taken its place.
        typed.iter_mut().filter(|id| textures.image(id).is_some()).for_each(String::clear);
        let id = |(page, picture): (usize, &RgbaImage)| {
            let is_same = || {
                export == package.fingerprint
                    || load::file(&page_path(path, page)).is_ok_and(|it| it == *picture)
            };
            let kept = typed.get_mut(page).filter(|it| !it.trim().is_empty() && is_same());
            let remembered = || textures.id_of(picture).map(|it| it.to_string());
            kept.map(std::mem::take).or_else(remembered).unwrap_or_default()
        };
        let ids = package.pages.iter().map(|it| &it.picture).enumerate().map(id).collect();
        typed.retain(|it| !it.trim().is_empty());
        Self { dropped: typed, ..Self::known(package, path, ids, has_read_earlier) }
    }

    /// For an export whose ids are kept elsewhere. Each is empty until its page has been uploaded.
    pub fn known(package: &Package, path: &Path, ids: Vec<String>, has_read_earlier: bool) -> Self {
        let files = (0..package.pages.len()).map(|it| file_name(&page_path(path, it))).collect();
        let module = AtlasModule { ids, files, export: package.fingerprint.clone() };
        Self { module, has_read_earlier, dropped: Vec::new() }
    }

    /// It names the ids that no longer apply, so that they are not lost.
    pub fn warning(&self) -> Option<String> {
        (!self.dropped.is_empty()).then(|| {
            let ids = Vec::from_iter(self.dropped.iter().map(|it| format!("{it:.80?}")));
            format!(
                "the atlas has changed, so Spritz.Atlas no longer has {}; upload it again",
                listed(&ids)
            )
        })
    }
}

/// What the module `Spritz.Atlas` of the export at `path` says now, if it can be read.
pub fn earlier_module(path: &Path) -> Option<AtlasModule> {
    let source = match has_extension(path, &MODEL_EXTENSIONS) {
        true => {
            module_source(&load::read(&Disk, path, limits::IMPORTED_BYTES).ok()?, [RUNTIME, ATLAS])?
        }
        false => {
            let bytes =
                load::read(&Disk, &atlas_module_path(path), limits::PRESET_BYTES as u64).ok()?;
            encoding_rs::UTF_8.decode(&bytes).0.into_owned()
        }
    };
    AtlasModule::parse(&source)
}
