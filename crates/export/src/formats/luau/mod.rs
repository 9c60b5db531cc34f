//! Effects with Spritz's own Roblox runtime, as a model or as a folder for Rojo.

mod asset_ids;
mod paths;

use std::path::Path;

use anyhow::Result;
use spritz_files::{NewFolders, Output, Staged, file_stem, has_extension};

use crate::parallel::in_parallel;
use crate::roblox::luau::{Module, Package};

pub use asset_ids::{AssetIds, earlier_module};
pub use paths::{MODEL_EXTENSIONS, atlas_module_path, page_path};

/// Stages a model if `path` is named as one, and otherwise a folder.
pub fn output(
    package: &Package,
    ids: &AssetIds,
    path: &Path,
    folders: &mut NewFolders,
) -> Result<Output> {
    let pages = package.pages.iter().enumerate();
    let pages = Vec::from_iter(pages.map(|(index, page)| (page_path(path, index), page)));
    let pngs = in_parallel(&pages, |(path, page)| page.png(path).map(<[u8]>::to_vec));
    // They are staged only once their folder is there.
    let pictures = pages.iter().zip(pngs).map(|((path, _), png)| Staged::unless_same(path, &png?));
    if has_extension(path, &MODEL_EXTENSIONS) {
        let mut model = Vec::new();
        package.write_model(
            &file_stem(path),
            &ids.module,
            has_extension(path, &["rbxm"]),
            &mut model,
        )?;
        let model = Staged::unless_same(path, &model);
        let files = [model].into_iter().chain(pictures).collect::<Result<_>>()?;
        return Ok(Output::beside(path, files));
    }
    let (runtime, mut files) = (Package::runtime(&ids.module), Vec::new());
    // Only the runtime has children, and so a folder of its own.
    folders.create(&path.join(&runtime.name))?;
    [&runtime]
        .into_iter()
        .chain(&package.modules)
        .try_for_each(|it| stage(it, path, &mut files))?;
    files.extend(pictures.collect::<Result<Vec<_>>>()?);
    let mut output = Output::inside(path, "Rojo folder".to_owned(), files);
    output.carried_over = ids.has_read_earlier.then(|| atlas_module_path(path));
    Ok(output)
}

/// Rojo takes a folder with an `init` file for a module that has children.
fn stage(module: &Module, parent: &Path, files: &mut Vec<Staged>) -> Result<()> {
    let Module { name, source, declarations, children } = module;
    let (mut folder, mut stems) = (parent.to_owned(), [name.as_str(); 2]);
    if !children.is_empty() {
        (folder, stems) = (parent.join(name), ["init", "index"]);
    }
    files.push(Staged::unless_same(&folder.join(format!("{}.luau", stems[0])), source.as_bytes())?);
    if let Some(declarations) = declarations {
        files.push(Staged::unless_same(
            &folder.join(format!("{}.d.ts", stems[1])),
            declarations.as_bytes(),
        )?);
    }
    children.iter().try_for_each(|child| stage(child, &folder, files))
}
