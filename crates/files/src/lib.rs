//! Writes files so that a failure leaves the old ones intact.

mod export_files;
mod hash;
mod inputs;
mod names;
mod new_folders;
mod portable;
mod record;
mod scratch;

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use image::RgbaImage;

pub use export_files::{ExportFiles, Output};
pub use inputs::Inputs;
pub use names::{
    Names, absolute, check_extension, data_folder, file_name, file_stem, first_name_that, folded,
    has_extension, safe_stem, starting_folder, typed_path,
};
pub use new_folders::{NewFolders, with_folder};
pub use portable::{is_device, is_forbidden};
pub use record::{is_as_exported, lists as is_on_record};
use scratch::Scratch;

/// The text in each PNG that says which program has written it.
const SOFTWARE: [&str; 2] = ["Software", "Spritz"];

/// A finished file that waits in a hidden folder, beside the file that it will replace. If it is
/// never committed, it is removed with that folder.
#[must_use]
pub struct Staged {
    path: PathBuf,
    /// `None` for a device or a pipe, which is written directly.
    swap: Option<Swap>,
}

struct Swap {
    /// It is the target itself if that is to stay as it is.
    hidden: PathBuf,
    /// The file's real place, with links followed.
    target: PathBuf,
    _scratch: Option<Arc<Scratch>>,
}

impl Staged {
    /// Stages a file for `path`, whose contents `fill` writes. A link is followed, and permissions
    /// are kept.
    pub fn write(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Self> {
        Self::create(path, |file, _| {
            let mut writer = BufWriter::new(file);
            fill(&mut writer)?;
            Ok(writer.flush()?)
        })
    }

    /// Like [`Self::write`], but `fill` gets a path, which it can pass to another program.
    pub fn write_by_name(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        Self::create(path, |_, hidden| fill(hidden))
    }

    /// Stages a file with these bytes.
    pub fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self> {
        Self::write(path, |writer| Ok(writer.write_all(bytes)?))
    }

    /// Like [`Self::of_bytes`], but a file that has these bytes already is not touched. Carriage returns, which
    /// Git adds to text on Windows, do not count.
    pub fn unless_same(path: &Path, bytes: &[u8]) -> Result<Self> {
        let is_same = path.is_file() && hash::of_file(path).ok() == hash::of_bytes(bytes).ok();
        if is_same { Self::as_it_is(path) } else { Self::of_bytes(path, bytes) }
    }

    /// Counts a file that is there among an export's, without touching it.
    pub fn as_it_is(path: &Path) -> Result<Self> {
        let target = dunce::canonicalize(path).with_context(|| cannot_write(path))?;
        Ok(Self {
            path: path.to_owned(),
            swap: Some(Swap { hidden: target.clone(), target, _scratch: None }),
        })
    }

    fn is_change(&self) -> bool {
        self.swap.as_ref().is_none_or(|it| it.hidden != it.target)
    }

    /// Stages a PNG.
    pub fn of_picture(path: &Path, picture: &RgbaImage) -> Result<Self> {
        Self::write(path, |writer| encode_png(writer, picture))
    }

    fn create(path: &Path, fill: impl FnOnce(&File, &Path) -> Result<()>) -> Result<Self> {
        let create = || -> Result<_> {
            portable::check(path, cfg!(windows))?;
            let existing = fs::metadata(path).ok();
            // Write a device or a pipe directly. For a folder, this gives the right error.
            if existing.as_ref().is_some_and(|it| !it.is_file())
                || cfg!(windows) && portable::is_null(path)
            {
                return fill(&File::options().write(true).open(path)?, path).map(|()| None);
            }
            // On Unix a rename checks only the folder's permissions, so check the file's here.
            ensure!(
                existing.as_ref().is_none_or(|it| !it.permissions().readonly()),
                "it is read-only"
            );
            let target = dunce::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = target.parent().unwrap_or(&target);
            ensure!(folder.try_exists()?, "its folder does not exist");
            let scratch = Scratch::within(folder)?;
            let hidden = scratch.new_path();
            let file = File::create_new(&hidden)?;
            fill(&file, &hidden)?;
            if let Some(existing) = existing {
                file.set_permissions(existing.permissions())?;
            }
            file.sync_all()?;
            Ok(Some(Swap { hidden, target, _scratch: Some(scratch) }))
        };
        Ok(Self { swap: create().with_context(|| cannot_write(path))?, path: path.to_owned() })
    }

    /// Moves the file to its destination atomically, and returns that path.
    pub fn commit(self) -> Result<PathBuf> {
        if let Some(swap) = self.swap.as_ref().filter(|_| self.is_change()) {
            retry_while_held(|| fs::rename(&swap.hidden, &swap.target))
                .context(cannot_write(&self.path))?;
        }
        Ok(self.path)
    }
}

/// Windows cannot replace a file while another program has it open, as virus scanners, indexers and
/// sync tools do for a moment after each write. So this tries again, for about two seconds.
fn retry_while_held(replace: impl Fn() -> io::Result<()>) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_held = |error: &io::Error| {
        cfg!(windows) && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
    };
    for pause_ms in [10, 20, 40, 80, 150, 300, 600, 800] {
        match replace() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause_ms)),
            outcome => return outcome,
        }
    }
    replace().map_err(|error| match is_held(&error) {
        true => io::Error::other(format!("another program may have it open: {error}")),
        false => error,
    })
}

/// Replaces `path` with `bytes` in one step.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    Staged::of_bytes(path, bytes)?.commit().map(drop)
}

/// Writes a PNG in one step.
pub fn write_png(path: &Path, picture: &RgbaImage) -> Result<()> {
    check_extension(path, &["png"])?;
    Staged::of_picture(path, picture)?.commit().map(drop)
}

/// Writes a picture as a PNG.
pub fn encode_png(writer: impl Write, picture: &RgbaImage) -> Result<()> {
    let mut png = png_encoder(writer, picture.dimensions().into()).write_header()?;
    png.write_image_data(picture)?;
    Ok(png.finish()?)
}

/// The size of these files together.
pub fn total_bytes(files: &[PathBuf]) -> u64 {
    files.iter().filter_map(|file| fs::metadata(file).ok()).map(|it| it.len()).sum()
}

/// A PNG encoder for 8-bit RGBA rows.
pub fn png_encoder<W: Write>(writer: W, [width, height]: [u32; 2]) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(writer, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let [keyword, text] = SOFTWARE.map(str::to_owned);
    encoder.add_text_chunk(keyword, text).expect("the keyword is one of PNG's own");
    encoder
}

/// Whether a file is a PNG of [`png_encoder`]'s, such as a render or a sheet.
pub fn is_our_picture(path: &Path) -> bool {
    let reader =
        File::open(path).ok().and_then(|it| png::Decoder::new(BufReader::new(it)).read_info().ok());
    reader.is_some_and(|it| {
        it.info().uncompressed_latin1_text.iter().any(|it| [&it.keyword, &it.text] == SOFTWARE)
    })
}

fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", path.display())
}

#[cfg(all(test, windows))]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    #[test]
    fn a_save_outlasts_a_scanner_and_gives_up_on_a_program_that_keeps_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let [path, new] = ["a.toml", "new"].map(|it| folder.path().join(it));
        fs::write(&path, "old").and_then(|()| fs::write(&new, "new")).unwrap();
        let holder = RefCell::new(File::options().read(true).share_mode(1).open(&path).ok());

        let error = format!("{:#}", write_atomically(&path, b"lost").unwrap_err());
        assert!(error.contains("a.toml: cannot be written: another program"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"old");

        let tries = Cell::new(0);
        let replace = || {
            tries.update(|it| it + 1);
            holder.borrow_mut().take_if(|_| tries.get() == 3);
            fs::rename(&new, &path)
        };
        retry_while_held(replace).unwrap();
        assert_eq!((tries.get(), fs::read(&path).unwrap()), (3, b"new".to_vec()));
    }
}
