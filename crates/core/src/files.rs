//! Where a preset's pictures and fonts are read from: the disk, or whatever a game keeps them in.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Seek};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

/// The content of an open file.
pub trait Bytes: BufRead + Seek {}

impl<T: BufRead + Seek> Bytes for T {}

/// A source of bytes by path.
pub trait Files {
    /// Opens the file at `path`. The same file may be opened several times.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Bytes>>;

    /// The form of a folder's path that has all the folders around it.
    fn full_path(&self, folder: &Path) -> PathBuf {
        plain(folder).into()
    }
}

/// The file system.
pub struct Disk;

impl Files for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Bytes>> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        Ok(Box::new(BufReader::new(File::open(path)?)))
    }

    fn full_path(&self, folder: &Path) -> PathBuf {
        let full =
            std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.into());
        // After a link, only the system knows where `..` leads.
        let has_parent_step = full.components().any(|it| it == Component::ParentDir);
        has_parent_step.then(|| full.canonicalize().ok()).flatten().unwrap_or(full)
    }
}

/// A game's function that reads a file whole.
pub(crate) type ReadFile<'a> = dyn FnMut(&str) -> io::Result<Vec<u8>> + 'a;

/// The files that a game's function reads. It is asked for each of them once.
pub(crate) struct GameFiles<'a> {
    read: RefCell<&'a mut ReadFile<'a>>,
    contents: RefCell<BTreeMap<String, Content>>,
}

/// A file's bytes, or why it cannot be read.
type Content = Result<Rc<[u8]>, String>;

impl<'a> GameFiles<'a> {
    pub fn new(read: &'a mut ReadFile<'a>) -> Self {
        Self { read: read.into(), contents: RefCell::default() }
    }
}

impl Files for GameFiles<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Bytes>> {
        let read = |path: &String| {
            self.read.borrow_mut()(path).map(Rc::from).map_err(|error| error.to_string())
        };
        let content =
            self.contents.borrow_mut().entry(plain(path)).or_insert_with_key(read).clone();
        Ok(Box::new(Cursor::new(content.map_err(io::Error::other)?)))
    }
}

/// Resolves a path from a preset in `folder`. It accepts either kind of slash.
pub fn resolve(folder: &Path, path: &str) -> PathBuf {
    folder.join(path.replace('\\', "/"))
}

/// The path as an archive would list it: with forward slashes, and with `.` and `..` worked out.
pub fn plain(path: &Path) -> String {
    let (path, mut steps) = (path.to_string_lossy(), Vec::new());
    for step in path.split(['/', '\\']).filter(|it| *it != ".") {
        match (step, steps.last()) {
            ("..", Some(&last)) if !matches!(last, ".." | "") => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

/// A place that has no files at all.
pub(crate) struct NoFiles;

impl Files for NoFiles {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Bytes>> {
        Err(io::ErrorKind::NotFound.into())
    }
}
