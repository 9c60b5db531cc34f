//! Reading a file on another thread, so that a slow one never holds up the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use spritz_import::{Import, Options};

use super::desktop::Waker;
use super::desktop::task::Task;
use super::document::{Document, starter};
use crate::project::Project;

/// What a file turned out to hold.
pub struct Opened {
    /// The effect to show.
    pub document: Option<Document>,
    /// A file of several effects, among which the user has yet to pick.
    pub choices: Option<Arc<Import>>,
    /// The folder of a project.
    pub project: Option<PathBuf>,
}

impl Opened {
    /// Reads another tool's file, and converts its effect if it has only one.
    pub fn import(path: &Path, options: &Options) -> Result<Self> {
        let import = Arc::new(Import::open(path)?);
        if import.entries().len() > 1 {
            return Ok(Self { document: None, choices: Some(import), project: None });
        }
        let document = Document::imported(import.preset(0, options)?, import, 0, options.clone());
        Ok(Self { document: Some(document), choices: None, project: None })
    }

    /// The project that `path` is in, with the first of its own effects that opens.
    pub fn project(path: &Path) -> Result<Self> {
        let project = Project::around(path)?;
        let first =
            project.members().0.iter().find_map(|it| Document::open(it.file.as_ref()?).ok());
        let document = first.unwrap_or_else(|| Document::new(starter::preset()));
        Ok(Self { document: Some(document), choices: None, project: Some(project.folder) })
    }
}

/// A file that is being read.
pub struct Opening {
    pub path: PathBuf,
    pub task: Task<Result<Opened>>,
}

impl Opening {
    pub fn start(
        path: &Path,
        wake: &Waker,
        read: impl FnOnce() -> Result<Opened> + Send + 'static,
    ) -> Self {
        // Reading cannot be cancelled and writes nothing, so there is no need to wait for it on
        // drop.
        Self { path: path.to_owned(), task: Task::spawn(wake, |_, send| send(read())).detached() }
    }
}
