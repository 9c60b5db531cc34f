//! Notices when files change on disk.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Waker;

/// A text editor may empty a file before it writes it, so a change counts only after this long with
/// no further change.
pub const DEBOUNCE: Duration = Duration::from_millis(120);

/// When a watcher's thread last saw a change that has not been taken.
#[derive(Clone, Default)]
pub struct Changes(Arc<Mutex<Option<Instant>>>);

impl Changes {
    /// What a watcher calls at each change.
    pub fn reporter(&self, wake: &Waker) -> impl Fn() + Send + use<> {
        let (changes, wake) = (self.clone(), wake.clone());
        move || {
            *changes.latest() = Some(Instant::now());
            wake();
        }
    }

    /// Whether a file has changed and then been left alone for [`DEBOUNCE`]. It is true once for each
    /// series of changes.
    pub fn take(&self) -> bool {
        self.latest().take_if(|at| at.elapsed() >= DEBOUNCE).is_some()
    }

    /// Whether a change has been seen, but not yet taken.
    pub fn is_waiting(&self) -> bool {
        self.latest().is_some()
    }

    fn latest(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
pub struct Watch {
    pub changes: Changes,
    files: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
}

impl Watch {
    /// Watches these files from now on. It costs nothing if they are the same.
    pub fn set_files(&mut self, files: Vec<PathBuf>, wake: &Waker) -> notify::Result<()> {
        if files == self.files {
            return Ok(());
        }
        (self.files, self.watcher) = (files, None);
        let targets = self.files.iter().filter_map(|file| file.canonicalize().ok());
        let files: Vec<PathBuf> = self.files.iter().cloned().chain(targets).collect();
        let names: BTreeSet<OsString> =
            files.iter().filter_map(|it| Some(it.file_name()?.to_owned())).collect();

        let report = self.changes.reporter(wake);
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let is_ours = |path: &PathBuf| path.file_name().is_some_and(|it| names.contains(it));
            if event.is_ok_and(|it| !it.kind.is_access() && it.paths.iter().any(is_ours)) {
                report();
            }
        })?;
        // Watch the folders, since saving by a rename replaces the file that was being watched.
        let folders: BTreeSet<&Path> = files.iter().filter_map(|it| it.parent()).collect();
        let mut outcome = Ok(());
        for folder in folders.into_iter().filter(|it| it.is_dir()) {
            outcome = outcome.and(watcher.watch(folder, RecursiveMode::NonRecursive));
        }
        self.watcher = Some(watcher);
        outcome
    }
}
