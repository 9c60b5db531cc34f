//! Lists the files among which an effect's images may be. Each path starts from the effect's folder.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

/// Where to look first, from the effect's own folder.
const NEAR: [&str; 3] = ["", "images/", "../images/"];
/// What the top folder of a web project has. The first that any folder above the effect has counts.
const PROJECT_MARKS: [&str; 3] = ["package.json", ".git", "index.html"];
/// A project's top is at most this many folders above the effect.
const MOST_STEPS_UP: usize = 8;
/// These hold other people's files, or copies that the next build removes.
const SKIPPED: [&str; 6] = ["node_modules", "bower_components", "dist", "build", "out", "target"];
/// A search through a tree of folders stops after this many files and folders.
const MOST_ENTRIES: usize = 50_000;

/// The files in the folders that the user has given, at any depth, and then those near the effect.
pub fn near(own: &Path, given: &[PathBuf]) -> Vec<String> {
    let own = &Path::new(".").join(own);
    let mut files = within(own, given);
    let near: Vec<_> = NEAR.into_iter().flat_map(|folder| list(own, folder).0).collect();
    let known: HashSet<_> = files.iter().cloned().collect();
    files.extend(near.into_iter().filter(|it| !known.contains(it)));
    files
}

/// The files in some folders, at any depth.
pub fn within(own: &Path, folders: &[PathBuf]) -> Vec<String> {
    folders.iter().flat_map(|folder| tree(&Path::new(".").join(own), folder)).collect()
}

/// The files of the project that the effect belongs to, the least deep first.
pub fn of_project(own: &Path) -> Vec<String> {
    let own = &dunce::canonicalize(Path::new(".").join(own)).unwrap_or_default();
    // People keep their settings under Git, which does not make all that they own a project.
    let home = std::env::home_dir();
    let above =
        || own.ancestors().take(MOST_STEPS_UP + 1).take_while(|it| Some(*it) != home.as_deref());
    let top = PROJECT_MARKS.into_iter().find_map(|mark| above().find(|it| it.join(mark).exists()));
    top.map_or_else(Vec::new, |top| tree(own, top))
}

fn tree(own: &Path, top: &Path) -> Vec<String> {
    let [Ok(own), Ok(top)] = [own, top].map(dunce::canonicalize) else { return Vec::new() };
    let way = pathdiff::diff_paths(&top, &own).unwrap_or(top).to_string_lossy().replace('\\', "/");
    let mut waiting = VecDeque::from([if way.is_empty() { way } else { way + "/" }]);
    let (mut files, mut seen) = (Vec::new(), 0);
    while let Some(folder) = waiting.pop_front().filter(|_| seen < MOST_ENTRIES) {
        let (found, folders) = list(&own, &folder);
        seen += found.len() + folders.len();
        files.extend(found);
        let is_searched =
            |name: &String| !name.starts_with('.') && !SKIPPED.contains(&name.as_str());
        waiting
            .extend(folders.into_iter().filter(is_searched).map(|name| format!("{folder}{name}/")));
    }
    files
}

/// The paths of a folder's files, and the names of its folders, in order. A link to a folder is not
/// followed, since it could lead round in a ring.
fn list(own: &Path, folder: &str) -> (Vec<String>, Vec<String>) {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(own.join(folder)).into_iter().flatten().flatten() {
        match entry.file_name().into_string() {
            Ok(name) if entry.file_type().is_ok_and(|it| it.is_dir()) => folders.push(name),
            Ok(name) if entry.path().is_file() => files.push(format!("{folder}{name}")),
            _ => {}
        }
    }
    files.sort();
    folders.sort();
    (files, folders)
}
