//! Puts an export's files in place: all of them or none, and never over a file of the user's.
//!
//! One rule holds for every format. A file that the user did not name is replaced or removed only if
//! the folder's [record] shows that an export wrote it, and it has not changed since.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use spritz_core::problem::listed;

use super::new_folders::NewFolders;
use super::record::{self, Entries, Entry};
use super::{Inputs, Staged, file_name, folded, hash};

/// The staged files of one or more exports. If they are never committed, nothing is left of them.
#[derive(Default)]
pub struct ExportFiles {
    /// This field comes first so that it is dropped first, which leaves the new folders empty.
    outputs: Vec<Output>,
    /// The folders that were made for the files.
    pub new_folders: NewFolders,
    /// What the user should know of the files that these will replace.
    pub warnings: Vec<String>,
}

/// The staged files of one export.
pub struct Output {
    files: Vec<Staged>,
    /// The folder whose record lists them.
    folder: PathBuf,
    /// What tells this export from others into the same folder.
    name: String,
    /// The file that the user named. It is replaced whatever it holds, and needs no record.
    pub named: Option<PathBuf>,
    /// A file that the user may have edited, and whose edits the new one has taken over.
    pub carried_over: Option<PathBuf>,
    /// Whether to remove the files that the last export of this name wrote, and this one does not.
    pub removes_stale: bool,
}

/// What committing an [`Output`] will change in its record.
struct Change {
    folder: PathBuf,
    added: Entries,
    /// The entries of files that are replaced or removed.
    dropped: Entries,
    stale_files: Vec<PathBuf>,
}

impl Output {
    /// The file at `path`, which the user named, and others beside it.
    pub fn beside(path: &Path, files: Vec<Staged>) -> Self {
        let folder = path.parent().unwrap_or(path);
        Self { named: Some(path.to_owned()), ..Self::inside(folder, file_name(path), files) }
    }

    /// Files in a folder that the user named.
    pub fn inside(folder: &Path, name: String, files: Vec<Staged>) -> Self {
        Self {
            files,
            folder: folder.to_owned(),
            name,
            named: None,
            carried_over: None,
            removes_stale: true,
        }
    }

    /// The paths that its files will have.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files.iter().map(|file| file.path.clone()).collect()
    }

    /// Adds to `in_the_way` each file that it would replace or remove, but may not. None of `targets` is stale.
    fn change(
        &self,
        inputs: &Inputs,
        targets: &HashSet<&PathBuf>,
        in_the_way: &mut Vec<PathBuf>,
    ) -> Result<Option<Change>> {
        let unnamed = self.files.iter().filter(|it| Some(&it.path) != self.named.as_ref());
        let unnamed: Vec<_> =
            unnamed.filter_map(|it| Some((&it.path, it.swap.as_ref()?))).collect();
        if unnamed.is_empty() && !self.files.is_empty() {
            return Ok(None);
        }
        let recorded = record::read(&self.folder);
        let known: HashSet<_> = recorded.iter().map(|it| (folded(&it.file), &it.hash)).collect();
        let mut added = Entries::new();
        for &(path, swap) in &unnamed {
            let inside = path.strip_prefix(&self.folder)?.iter().map(|it| it.to_string_lossy());
            let file = inside.collect::<Vec<_>>().join("/");
            let hash = hash::of_file(&swap.hidden)?;
            // Nothing is lost by replacing a file with the same bytes.
            let is_ours = |old: String| old == hash || known.contains(&(folded(&file), &old));
            if path.symlink_metadata().is_ok()
                && Some(path) != self.carried_over.as_ref()
                && !hash::of_file(path).is_ok_and(is_ours)
            {
                in_the_way.push(path.clone());
            }
            added.insert(Entry { file, hash, export: self.name.clone() });
        }

        let written: HashSet<_> = added.iter().map(|it| &it.file).collect();
        let (mut dropped, mut stale_files) = (Entries::new(), Vec::new());
        for entry in recorded.difference(&added) {
            let is_stale = self.removes_stale && entry.export == self.name;
            if !is_stale && !written.contains(&entry.file) {
                continue;
            }
            dropped.insert(entry.clone());
            let path = self.folder.join(&entry.file);
            if path.is_file()
                && dunce::canonicalize(&path).is_ok_and(|it| !targets.contains(&it))
                && !inputs.contains(&path)
            {
                let is_ours = |hash: String| known.contains(&(folded(&entry.file), &hash));
                match hash::of_file(&path).is_ok_and(is_ours) {
                    true => stale_files.push(path),
                    false => in_the_way.push(path),
                }
            }
        }
        // After a crash, a file may be on record twice.
        stale_files.dedup();
        let added = &added - &recorded;
        Ok(Some(Change { folder: self.folder.clone(), added, dropped, stale_files }))
    }
}

impl ExportFiles {
    /// Adds one export's files to those that will be committed.
    pub fn add(&mut self, output: Output) {
        self.outputs.push(output);
    }

    /// Makes all that have been added one export into `folder`, so that the files of any that it no longer has
    /// are removed. None then counts as named by the user.
    pub fn join(&mut self, folder: &Path, name: String) {
        let carried_over = self.outputs.iter().find_map(|it| it.carried_over.clone());
        let files = self.outputs.drain(..).flat_map(|it| it.files).collect();
        self.add(Output { carried_over, ..Output::inside(folder, name, files) });
    }

    /// Leaves each file untouched that has its new bytes already. Returns the paths of the others, and of
    /// those that a commit would remove.
    pub fn keep_only_changes(&mut self, inputs: &Inputs) -> Result<Vec<PathBuf>> {
        for file in self.outputs.iter_mut().flat_map(|it| &mut it.files).filter(|it| it.is_change())
        {
            let hash = |path: &Path| path.is_file().then(|| hash::of_file(path).ok()).flatten();
            if file.swap.as_ref().is_some_and(|it| hash(&it.target) == hash(&it.hidden)) {
                *file = Staged::as_it_is(&file.path)?;
            }
        }
        let files = self.outputs.iter().flat_map(|it| &it.files);
        let (changes, in_the_way) = self.changes(inputs)?;
        let mut paths = Vec::from_iter(files.filter(|it| it.is_change()).map(|it| it.path.clone()));
        paths.extend(changes.into_iter().flat_map(|it| it.stale_files).chain(in_the_way));
        paths.sort();
        paths.dedup();
        Ok(paths)
    }

    /// What a commit would change in each record, and the files that are in its way.
    fn changes(&self, inputs: &Inputs) -> Result<(Vec<Change>, Vec<PathBuf>)> {
        let (mut changes, mut in_the_way) = (Vec::new(), Vec::new());
        // These are canonical, since a stale name may differ from a new one in letter case alone.
        let files = self.outputs.iter().flat_map(|it| &it.files);
        let targets = files.filter_map(|it| Some(&it.swap.as_ref()?.target)).collect();
        for output in &self.outputs {
            output.files.iter().try_for_each(|file| inputs.check(&file.path))?;
            changes.extend(output.change(inputs, &targets, &mut in_the_way)?);
        }
        Ok((changes, in_the_way))
    }

    /// Moves every file to its destination, and returns their paths. If one would replace a file of
    /// the user's or one of `inputs`, or if the disk is full, none moves.
    pub fn commit(mut self, inputs: &Inputs) -> Result<Vec<PathBuf>> {
        let (mut changes, in_the_way) = self.changes(inputs)?;
        refuse(&in_the_way)?;
        changes.retain(|it| !(it.added.is_empty() && it.dropped.is_empty()));
        // Both the old and the new files are on record while they are swapped, in case of a crash.
        add_to_records(&changes)?;
        let files = self.outputs.drain(..).flat_map(|it| it.files);
        let paths = files.map(Staged::commit).collect::<Result<_>>()?;
        for Change { folder, dropped, stale_files, .. } in changes {
            for path in stale_files {
                fs::remove_file(&path).with_context(|| {
                    format!(
                        "{}: is left from an earlier export, and cannot be removed",
                        path.display()
                    )
                })?;
            }
            record::edit(&folder, |entries| entries.retain(|it| !dropped.contains(it)))?;
        }
        Ok(paths)
    }
}

fn refuse(in_the_way: &[PathBuf]) -> Result<()> {
    let paths: Vec<_> = in_the_way.iter().map(|it| it.display()).collect();
    match &paths[..] {
        [] => Ok(()),
        [path] => bail!(
            "{path}: is in the way, and is not known to be an earlier export's, or has changed \
             since; nothing was written. Move or delete it, or choose another name"
        ),
        _ => bail!(
            "{}: are in the way, and are not known to be an earlier export's, or have changed \
             since; nothing was written. Move or delete them, or choose another name",
            listed(&paths)
        ),
    }
}

/// If one record cannot be written, the others are put back as they were.
fn add_to_records(changes: &[Change]) -> Result<()> {
    for (index, Change { folder, added, .. }) in changes.iter().enumerate() {
        record::edit(folder, |entries| entries.extend(added.iter().cloned())).inspect_err(
            |_| {
                for Change { folder, added, .. } in &changes[..index] {
                    let _ =
                        record::edit(folder, |entries| entries.retain(|it| !added.contains(it)));
                }
            },
        )?;
    }
    Ok(())
}
