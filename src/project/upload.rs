//! Gives the pages of a project's atlases their ids.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::HumanBytes;
use spritz_core::problem::listed;
use spritz_core::sprite::load;
use spritz_export::Progress;
use spritz_export::roblox::luau::hash_of;
use spritz_import::texture_uri;

use super::build::{Builder, Mode};
use super::lock::{Lock, Upload};
use super::manifest::{Creator, Project};
use super::open_cloud::{OpenCloud, Outcome};
use super::report::{MissingPage, Report};

/// Builds, sends each page that has no id to Roblox, and builds again with the ids. `tell` hears of each step.
pub fn build_and_upload(
    (project, builder): (&Project, &mut Builder),
    mode: Mode,
    progress: &Progress,
    tell: &dyn Fn(String),
) -> Result<Report> {
    let _turn = project.take_turn();
    let first = builder.build_in_turn(project, mode, progress)?;
    if first.missing.is_empty() {
        return Ok(first);
    }
    let outcome = upload_all(project, &first.missing, progress, tell);
    // The ids that have come are put to use, whatever has become of the others.
    let mut report = builder.build_in_turn(project, Mode::Write, &Progress::default())?;
    report.changed.extend(first.changed);
    report.changed.sort();
    report.changed.dedup();
    outcome.map(|()| report)
}

fn upload_all(
    project: &Project,
    pages: &[MissingPage],
    progress: &Progress,
    tell: &dyn Fn(String),
) -> Result<()> {
    let creator = project.creator.with_context(|| {
        format!("{}: an upload needs an owner; under a line `[roblox]`, write `user = ID` or `group = ID`", project.file().display())
    })?;
    let (cloud, mut lock, mut rejected) =
        (OpenCloud::new(progress, tell)?, Lock::read(project)?, Vec::new());
    for missing in pages {
        let name = project.short(&missing.path);
        let mut note = |upload: Option<Upload>| {
            lock.uploads.remove(&missing.picture);
            lock.uploads.extend(upload.map(|it| (missing.picture.clone(), it)));
            lock.write(project)
        };
        let is_accepted = upload((&cloud, creator), (missing, &name), &mut note, tell)
            .with_context(|| name.clone())?;
        rejected.extend((!is_accepted).then_some(name));
    }
    ensure!(
        rejected.is_empty(),
        "{}: Roblox's moderation has rejected the picture, so it is not sent again. Change the sprites on it or, after \
         an appeal, give its id to `spritz texture`",
        listed(&rejected)
    );
    Ok(())
}

/// Returns whether moderation has let it pass. Each step is noted as it happens, so that no interruption has a
/// picture sent twice.
fn upload(
    (cloud, creator): (&OpenCloud, Creator),
    (missing, name): (&MissingPage, &str),
    note: &mut dyn FnMut(Option<Upload>) -> Result<()>,
    tell: &dyn Fn(String),
) -> Result<bool> {
    let operation = match &missing.upload {
        Some(Upload::Rejected) => return Ok(false),
        Some(Upload::Pending(operation)) => {
            tell(format!("{name} has been sent before, so this waits for its id"));
            operation.clone()
        }
        _ => {
            let png = missing.page.png(&missing.path)?;
            let (Creator::User(id) | Creator::Group(id)) = creator;
            let kind = if matches!(creator, Creator::User(_)) { "user" } else { "group" };
            tell(format!(
                "uploading {name}, {}, for the {kind} {id}",
                HumanBytes(png.len() as u64)
            ));
            let operation = cloud.create(creator, "Spritz atlas", png)?;
            note(Some(Upload::Pending(operation.clone())))?;
            operation
        }
    };
    match cloud.outcome(&operation)? {
        Outcome::Asset { id, is_in_review } => {
            note(Some(Upload::Done(id.clone())))?;
            let review =
                if is_in_review { ", and will show once moderation has passed it" } else { "" };
            tell(format!("  it is the asset {id}{review}"));
            Ok(true)
        }
        Outcome::Rejected => note(Some(Upload::Rejected)).map(|()| false),
        Outcome::Failed(reason) => {
            note(None)?;
            bail!("Roblox has made no asset of it: {reason}. The next upload sends it anew")
        }
    }
}

/// Notes in the lock that a picture has this id or, without one, that none has. Returns whether it is about a
/// page of the project's at all.
pub fn assign_id(project: &Project, id: &str, picture: Option<&Path>) -> Result<bool> {
    let (_turn, mut lock) = (project.take_turn(), Lock::read(project)?);
    let earlier = lock.clone();
    let Some(path) = picture else {
        lock.uploads.retain(|_, it| !matches!(it, Upload::Done(own) if texture_uri(own) == id));
        return (lock != earlier).then(|| lock.write(project)).transpose().map(|it| it.is_some());
    };
    let hash = hash_of([&load::file(path).map_err(|error| anyhow!("{} {error}", path.display()))?]);
    if !lock.pages.values().flatten().any(|it| it.picture == hash) {
        let is_exported = project.is_output(&spritz_files::absolute(path));
        ensure!(
            !is_exported,
            "{}: is not the page that spritz.lock has; run `spritz build`, and upload that",
            path.display()
        );
        return Ok(false);
    }
    lock.uploads.insert(hash, Upload::Done(id.trim_start_matches("rbxassetid://").to_owned()));
    lock.write(project).map(|()| true)
}
