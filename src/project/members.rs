//! The effects that a project's list comes to.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use spritz_core::files::{Disk, Files};
use spritz_core::preset::project_colors::PROJECT_FILE;
use spritz_core::problem::{KeyPath, suggest};
use spritz_core::sprite::load::{image_files, nested_files};
use spritz_core::{Preset, Problems};
use spritz_export::in_parallel;
use spritz_files::{file_name, file_stem, folded, has_extension};

use super::manifest::{EFFECTS_KEY, Project};

const MOST_MEMBERS: usize = 1024;
/// An editor's hidden copy of a file is no effect, and a list means the same on every system.
pub const MATCHING: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

/// One of a project's effects.
#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    /// What its exports are named after.
    pub stem: String,
    /// A built-in preset has none.
    pub file: Option<PathBuf>,
}

impl Member {
    pub fn load(&self) -> Result<Preset, Problems> {
        match &self.file {
            Some(file) => Preset::load(file),
            None => Ok(Preset::builtin(&self.stem).expect("only a built-in preset has no file")),
        }
    }

    /// Its own file and those that it nests, as far as they can be read.
    fn files(&self) -> Vec<PathBuf> {
        let (mut found, mut waiting) = (Vec::new(), Vec::from_iter(self.file.clone()));
        while let Some(file) = waiting.pop().map(|it| Disk.full_path(&it)) {
            if !found.contains(&file) {
                for Preset { effect, folder, .. } in Preset::load(&file).iter() {
                    waiting.extend(nested_files(effect, folder));
                }
                found.push(file);
            }
        }
        found
    }
}

/// All of a project's effects, as their files are now.
pub struct Loaded {
    /// Each has its nested effects in their places.
    pub effects: Vec<(Member, Result<Preset, Problems>)>,
    /// The files that they are made from. A watch has to notice when a broken one is mended, so those count too.
    pub sources: Vec<PathBuf>,
    /// Those of the list itself.
    pub problems: Problems,
}

pub fn has_wildcard(entry: &str) -> bool {
    entry.contains(['*', '?'])
}

/// The folder that all of an entry's files are in.
pub fn fixed_folder(entry: &str) -> &Path {
    let mut folders = Path::new(entry).ancestors().skip(1);
    folders.find(|it| !has_wildcard(&it.to_string_lossy())).unwrap_or(Path::new(""))
}

impl Project {
    pub fn load_effects(&self) -> Loaded {
        let (members, problems) = self.members();
        let presets = in_parallel(&members, |it| it.load()?.flattened());
        let effects = Vec::from_iter(members.into_iter().zip(presets));
        let sources = effects.iter().flat_map(|(member, preset)| match preset {
            Ok(it) => {
                it.sources.iter().cloned().chain(image_files(&it.effect, &it.folder)).collect()
            }
            Err(_) => member.files(),
        });
        Loaded { sources: sources.collect(), effects, problems }
    }

    /// In the order of its list, and by name within each entry. The problems may have errors.
    pub fn members(&self) -> (Vec<Member>, Problems) {
        let (mut members, mut problems) = (Vec::<Member>::new(), Problems::default());
        for (index, entry) in self.effects.iter().enumerate() {
            let path = KeyPath::default().key(EFFECTS_KEY).index(index);
            let found = match self.members_of(entry) {
                Ok(found) if found.is_empty() => {
                    problems.warn(path, format!("{entry:?} matches no preset"));
                    continue;
                }
                Ok(found) if members.len() + found.len() <= MOST_MEMBERS => found,
                other => {
                    problems.error(
                        path,
                        other.err().unwrap_or(format!(
                            "there are more than {MOST_MEMBERS} effects, the limit"
                        )),
                    );
                    continue;
                }
            };
            for member in found {
                match members.iter().find(|it| folded(&it.stem) == folded(&member.stem)) {
                    None => members.push(member),
                    Some(same) if *same == member => {}
                    Some(other) => {
                        let [one, other] = [&member, other].map(|it| {
                            it.file.as_ref().map_or("a built-in preset".into(), |it| self.short(it))
                        });
                        problems.error(
                            path.clone(),
                            format!(
                                "{one} and {other} would both be exported as {:?}; rename one",
                                member.stem
                            ),
                        );
                    }
                }
            }
        }
        (members, self.locate(problems))
    }

    fn members_of(&self, entry: &str) -> Result<Vec<Member>, String> {
        let of_file = |file: PathBuf| Member { stem: file_stem(&file), file: Some(file) };
        let (builtins, file) = (Vec::from_iter(Preset::builtin_names()), self.folder.join(entry));
        if let Some(name) = builtins.iter().find(|it| it.eq_ignore_ascii_case(entry)) {
            return Ok(vec![Member { stem: (*name).to_owned(), file: None }]);
        } else if !has_wildcard(entry) {
            return match file.is_file() {
                true if has_extension(&file, &["toml"]) => Ok(vec![of_file(file)]),
                true => Err(format!(
                    "{entry:?} is no preset; `spritz import` makes one of another tool's file"
                )),
                false if file.is_dir() => Err(format!(
                    "{entry:?} is a folder; write \"{}/*.toml\"",
                    entry.trim_end_matches('/')
                )),
                false if entry.contains(['.', '/']) => Err(format!("there is no file {entry:?}")),
                false => Err(format!(
                    "there is no built-in preset {entry:?}; {}",
                    suggest(entry, &builtins)
                )),
            };
        }
        if self.is_output(&self.folder.join(fixed_folder(entry))) {
            return Err(format!(
                "{entry:?} is inside an export's `output`; give that a folder of its own"
            ));
        }
        let pattern = format!("{}/{entry}", Pattern::escape(&self.folder.to_string_lossy()));
        let paths = glob::glob_with(&pattern, MATCHING)
            .map_err(|error| format!("{entry:?} is no pattern: {}", error.msg))?;
        let is_preset = |it: &PathBuf| {
            has_extension(it, &["toml"])
                && it.is_file()
                && folded(&file_name(it)) != PROJECT_FILE
                && !self.is_output(it)
        };
        let mut files = Vec::from_iter(paths.flatten().filter(is_preset).take(MOST_MEMBERS + 1));
        files.sort_by_cached_key(|it| folded(&self.short(it)));
        Ok(files.into_iter().map(of_file).collect())
    }
}
