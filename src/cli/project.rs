//! `spritz init` and `spritz build`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use spritz_core::problem::{counted, listed};
use spritz_export::{Cancelled, Progress};

use super::messages::{say, say_error};
use crate::project::{self, Builder, Creator, Mode, Project, Report, Watcher};

/// An editor may empty a file before it writes it, so a build waits for this long after the last change.
const DEBOUNCE: Duration = Duration::from_millis(50);
/// How often a watch looks whether Ctrl+C has been pressed.
const PATIENCE: Duration = Duration::from_millis(200);

#[derive(clap::Args)]
pub struct InitArguments {
    /// The game's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// The id of the Roblox user who is to own the uploads
    #[arg(long, value_name = "ID", value_parser = clap::value_parser!(i64).range(1..))]
    user: Option<i64>,
    /// The id of the Roblox group that is to own them
    #[arg(long, value_name = "ID", conflicts_with = "user", value_parser = clap::value_parser!(i64).range(1..))]
    group: Option<i64>,
}

#[derive(clap::Args)]
pub struct BuildArguments {
    /// The project's folder, or any folder inside it
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Build again at each save, until Ctrl+C
    #[arg(long)]
    watch: bool,
    /// Also send new pages of the atlas to Roblox, with the key in ROBLOX_API_KEY
    #[arg(long)]
    upload: bool,
    /// Write nothing, and fail if any export is stale
    #[arg(long, conflicts_with_all = ["watch", "upload", "repack"])]
    check: bool,
    /// Lay the atlas out anew, on as few pages as will hold it. Those then have to be uploaded
    #[arg(long, conflicts_with = "watch")]
    repack: bool,
}

pub fn init(arguments: &InitArguments) -> Result<()> {
    let creator = arguments.user.map(Creator::User).or(arguments.group.map(Creator::Group));
    Ok(writeln!(io::stdout(), "{}", project::init(&arguments.folder, creator)?)?)
}

pub fn build(arguments: &BuildArguments) -> Result<()> {
    let (mut builder, progress) = (Builder::default(), Arc::new(Progress::default()));
    let interrupted = progress.clone();
    // To exit at once would leave temporary files behind, and could lose an upload's id.
    ctrlc::set_handler(move || interrupted.cancel())?;
    if arguments.watch {
        return watch(arguments, &mut builder, &progress);
    }
    let project = Project::around(&arguments.folder)?;
    let report = build_once(arguments, (&project, &mut builder), &progress)?;
    let changed = Vec::from_iter(report.changed.iter().map(|it| project.short(it)));
    if arguments.check && !changed.is_empty() {
        bail!("the exports are stale, so run `spritz build`; it would change {}", listed(&changed));
    }
    let (mut stdout, effects) = (io::stdout(), counted(report.effect_count, "effect"));
    writeln!(
        stdout,
        "{effects}, {}",
        if changed.is_empty() { "up to date".to_owned() } else { written(&report) }
    )?;
    let costs = report.costs()?;
    costs.iter().try_for_each(|it| writeln!(stdout, "  {}: {}", it.name, it.peak.summary()))?;
    report.advice(&project, &costs).for_each(|it| say("warning", it));
    Ok(())
}

fn written(report: &Report) -> String {
    format!("{} changed", counted(report.changed.len(), "file"))
}

fn build_once(
    arguments: &BuildArguments,
    (project, builder): (&Project, &mut Builder),
    progress: &Progress,
) -> Result<Report> {
    let mode = match arguments {
        BuildArguments { check: true, .. } => Mode::Check,
        BuildArguments { repack: true, .. } => Mode::Repack,
        _ => Mode::Write,
    };
    let tell = |line: String| _ = writeln!(io::stdout(), "{line}");
    match arguments.upload {
        true => project::build_and_upload((project, builder), mode, progress, &tell),
        false => builder.build(project, mode, progress),
    }
}

fn watch(arguments: &BuildArguments, builder: &mut Builder, progress: &Progress) -> Result<()> {
    let (folder, (sender, changes)) = (Project::folder_around(&arguments.folder)?, channel());
    let mut watcher = Watcher::new(&folder, move || _ = sender.send(()))?;
    let (mut last_advice, mut last_error) = (None, None);
    loop {
        let started = Instant::now();
        let mut attempt = || {
            let project = Project::open(&folder)?;
            // Before the build too, so that no save is missed while that runs.
            watcher.follow(&project, &builder.sources())?;
            let report = build_once(arguments, (&project, builder), progress);
            watcher.follow(&project, &builder.sources())?;
            let report = report?;
            if !report.changed.is_empty() || last_advice.is_none() || last_error.is_some() {
                let (effects, millis) =
                    (counted(report.effect_count, "effect"), started.elapsed().as_millis());
                writeln!(io::stdout(), "{effects}, {} in {millis} ms; watching", written(&report))?;
            }
            anyhow::Ok(Vec::from_iter(report.advice(&project, &report.costs()?)))
        };
        match attempt() {
            Ok(advice) => {
                let earlier: Vec<_> = last_advice.replace(advice.clone()).unwrap_or_default();
                advice.iter().filter(|it| !earlier.contains(it)).for_each(|it| say("warning", it));
                last_error = None;
            }
            Err(error) if error.is::<Cancelled>() => return Ok(()),
            Err(error) if last_error.replace(format!("{error:#}")) != last_error => {
                say_error(&error)
            }
            Err(_) => {}
        }
        while changes.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            if progress.check().is_err() {
                return Ok(());
            }
        }
        while changes.recv_timeout(DEBOUNCE).is_ok() {}
    }
}

/// Gives a page of a project's atlas its id or, without a picture, takes an id away. Returns whether that is
/// about a project at all.
pub fn texture(id: &str, picture: Option<&Path>) -> Result<bool> {
    let places = picture.and_then(Path::parent).into_iter().chain([Path::new(".")]);
    let Some(folder) = places.into_iter().find_map(|it| Project::folder_around(it).ok()) else {
        return Ok(false);
    };
    let project = Project::open(&folder)?;
    if !project::assign_id(&project, id, picture)? {
        return Ok(false);
    }
    let report = Builder::default().build(&project, Mode::Reassign, &Progress::default())?;
    let change = if picture.is_some() { "noted in" } else { "removed from" };
    writeln!(io::stdout(), "{id}: {change} spritz.lock, and {}", written(&report))?;
    Ok(true)
}
