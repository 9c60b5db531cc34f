//! The project that the window has open. It follows the project's files, and builds it on another thread.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use spritz_core::files::{Disk, Files};
use spritz_core::{Preset, Problems};
use spritz_export::Progress;

use super::Waker;
use super::task::Task;
use super::watch::Changes;
use crate::project::{Builder, EffectCost, Loaded, Mode, Project, Watcher, build_and_upload};

pub struct OpenProject {
    /// As its file was when that was last valid.
    pub project: Project,
    pub build: Build,
    pub changes: Changes,
    /// The files that its effects are made from.
    sources: Vec<PathBuf>,
    watcher: Watcher,
    wake: Waker,
}

/// An effect that has a file of its own, with its nested effects in their places.
pub type OwnEffect = (PathBuf, Result<Preset, Problems>);

#[derive(Default)]
pub struct Build {
    builder: Arc<Mutex<Builder>>,
    task: Option<Task<Update>>,
    /// What is to be done once the task has ended.
    next: Option<Job>,
    /// What an upload has said so far.
    pub log: Vec<String>,
    pub outcome: Option<Result<Built>>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Job {
    Build,
    Upload,
}

pub struct Built {
    pub effect_count: usize,
    pub changed_count: usize,
    /// How many pages of the atlas have no id.
    pub missing_count: usize,
    pub costs: Vec<EffectCost>,
    pub warnings: Vec<String>,
}

enum Update {
    Said(String),
    Ended(Result<Built>),
}

impl OpenProject {
    pub fn new(folder: &Path, wake: &Waker) -> Result<Self> {
        let changes = Changes::default();
        let watcher = Watcher::new(folder, changes.reporter(wake))?;
        let (project, build) = (Project::open(folder)?, Build::default());
        Ok(Self { project, build, changes, sources: Vec::new(), watcher, wake: wake.clone() })
    }

    /// Reads its file and its effects again.
    pub fn reload(&mut self) -> Result<Vec<OwnEffect>> {
        self.project = Project::open(&self.project.folder)?;
        let Loaded { effects, sources, .. } = self.project.load_effects();
        self.sources = sources;
        self.watcher.follow(&self.project, &self.sources)?;
        Ok(effects
            .into_iter()
            .filter_map(|(member, preset)| Some((member.file?, preset)))
            .collect())
    }

    /// Has it built, if a file that has just been saved may be part of it.
    pub fn note_save(&mut self, path: &Path) {
        let path = Disk.full_path(path);
        let is_inside = Project::folder_around(&path).is_ok_and(|it| it == self.project.folder);
        if is_inside || self.sources.iter().any(|it| Disk.full_path(it) == path) {
            self.build.request(Job::Build);
        }
    }

    /// Stops any upload, and builds what has been saved, so that the last save before quitting reaches the game.
    pub fn finish(&mut self) -> Result<()> {
        if self.build.is_running() {
            (self.build.next, self.build.task) = (None, None);
            let mut builder = self.build.builder.lock().unwrap_or_else(PoisonError::into_inner);
            builder.build(
                &Project::open(&self.project.folder)?,
                Mode::Write,
                &Progress::default(),
            )?;
        }
        Ok(())
    }

    /// Starts the job that is waiting, and returns whether the last one has just ended.
    pub fn follow_build(&mut self) -> bool {
        let Build { builder, task, next, log, outcome } = &mut self.build;
        while let Some(update) = task.as_mut().and_then(Task::take_update) {
            match update {
                Update::Said(line) => log.push(line),
                Update::Ended(result) => *outcome = Some(result),
            }
        }
        let has_ended = task.take_if(|it| it.is_over()).is_some();
        if let Some(job) = next.take_if(|_| task.is_none()) {
            (*log, *outcome) =
                (Vec::new(), Some(Err(anyhow!("The build stopped on a fault in Spritz."))));
            let (builder, folder) = (builder.clone(), self.project.folder.clone());
            *task = Some(Task::spawn(&self.wake, move |progress, send| {
                let builder = &mut builder.lock().unwrap_or_else(PoisonError::into_inner);
                send(Update::Ended(run(job, &folder, builder, progress, &|line| {
                    send(Update::Said(line))
                })));
            }));
        }
        has_ended && task.is_none()
    }
}

impl Build {
    pub fn request(&mut self, job: Job) {
        self.next = self.next.max(Some(job));
    }

    pub fn is_running(&self) -> bool {
        self.task.is_some() || self.next.is_some()
    }

    pub fn cancel(&mut self) {
        self.next = None;
        self.task.iter().for_each(|it| it.progress.cancel());
    }
}

fn run(
    job: Job,
    folder: &Path,
    builder: &mut Builder,
    progress: &Progress,
    tell: &dyn Fn(String),
) -> Result<Built> {
    let project = Project::open(folder)?;
    let report = match job {
        Job::Build => builder.build(&project, Mode::Write, progress)?,
        Job::Upload => build_and_upload((&project, builder), Mode::Write, progress, tell)?,
    };
    Ok(Built {
        effect_count: report.effect_count,
        changed_count: report.changed.len(),
        missing_count: report.missing.len(),
        costs: report.costs()?,
        warnings: report.warnings,
    })
}
