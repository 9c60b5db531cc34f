//! Notices each change to a file that a project is made from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};
use spritz_files::file_name;

use super::manifest::Project;
use super::members::{fixed_folder, has_wildcard};

/// It watches folders, since an editor may save by a rename, and a new file may join the project. A build
/// that finds nothing to do writes nothing, so it does no harm to hear of too much.
pub struct Watcher {
    watcher: RecommendedWatcher,
    /// Each with whether the folders inside it count too.
    folders: BTreeMap<PathBuf, bool>,
    /// Each path that has been removed or renamed.
    gone: Receiver<PathBuf>,
}

impl Watcher {
    /// `on_change` is called on another thread.
    pub fn new(folder: &Path, on_change: impl Fn() + Send + 'static) -> Result<Self> {
        let (sender, gone) = channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(Event { kind, paths, .. }) = event else { return };
            if matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
                paths.iter().for_each(|path| _ = sender.send(path.clone()));
            }
            // A build's own temporary files are hidden.
            let is_seen = |it: &PathBuf| !file_name(it).starts_with('.');
            if !kind.is_access() && paths.iter().any(is_seen) {
                on_change();
            }
        })?;
        let mut made = Self { watcher, folders: BTreeMap::new(), gone };
        made.add(folder, false).map(|()| made)
    }

    /// Also watches wherever the project's effects may be, and the folders of `sources`.
    pub fn follow(&mut self, project: &Project, sources: &[PathBuf]) -> Result<()> {
        // One that has been removed and made again is no longer being watched.
        for path in self.gone.try_iter() {
            for (folder, _) in self.folders.extract_if(.., |folder, _| folder.starts_with(&path)) {
                _ = self.watcher.unwatch(&folder);
            }
        }
        self.add(&project.folder, false)?;
        for entry in &project.effects {
            let is_deep =
                Path::new(entry).parent().is_some_and(|it| has_wildcard(&it.to_string_lossy()));
            self.add(&project.folder.join(fixed_folder(entry)), is_deep)?;
        }
        let targets = Vec::from_iter(sources.iter().filter_map(|it| dunce::canonicalize(it).ok()));
        sources
            .iter()
            .chain(&targets)
            .filter_map(|it| it.parent())
            .try_for_each(|folder| self.add(folder, false))
    }

    /// For a folder that is yet to be made, it watches the nearest one around that.
    fn add(&mut self, folder: &Path, is_deep: bool) -> Result<()> {
        let Some(there) = folder.ancestors().find(|it| it.is_dir()) else { return Ok(()) };
        let is_deep = is_deep && there == folder;
        if self.folders.get(there).is_none_or(|&was_deep| is_deep && !was_deep) {
            let mode = if is_deep { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
            self.watcher
                .watch(there, mode)
                .with_context(|| format!("{}: cannot be watched", there.display()))?;
            self.folders.insert(there.to_owned(), is_deep);
        }
        Ok(())
    }
}
