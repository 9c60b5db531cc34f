//! Writing files so that a failure leaves the old one whole.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

/// Replaces `path` with `bytes` in one step. A link is followed, and permissions are kept.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> std::io::Result<()> {
        let existing = fs::metadata(path).ok();
        // A device or a pipe cannot be replaced, and a folder gives the right error this way.
        if existing.as_ref().is_some_and(|it| !it.is_file()) {
            return fs::write(path, bytes);
        }
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        // Opened by hand, since a temporary file would otherwise be readable by its owner only.
        let mut file = tempfile::Builder::new()
            .make_in(target.parent().unwrap_or(&target), |path| fs::File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(target)?;
        Ok(())
    };
    write().with_context(|| format!("{}: cannot be written", path.display()))
}

/// Fails if `path` is named as another kind of file.
pub fn check_png_name(path: &Path) -> Result<()> {
    let is_png = path.extension().is_none_or(|it| it.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{}: this writes a PNG, so end the name with .png", path.display());
    Ok(())
}

pub fn write_png(path: &Path, [width, height]: [u32; 2], rgba: &[u8]) -> Result<()> {
    check_png_name(path)?;
    let mut png = Vec::new();
    PngEncoder::new(&mut png).write_image(rgba, width, height, ExtendedColorType::Rgba8)?;
    write_atomically(path, &png)
}
