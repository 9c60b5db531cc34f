//! Finds and reads `spritz.toml`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use spritz_core::Problems;
use spritz_core::files::{Disk, Files, plain};
use spritz_core::preset::project_colors::{COLORS_KEY, PROJECT_FILE, ProjectColors};
use spritz_core::preset::text::{locate, parse_toml, read_text};
use spritz_core::problem::{KeyPath, suggest};
use spritz_files::{file_name, folded};
use toml_edit::{Item, TableLike};

use super::export_keys::ProjectExport;

pub const EFFECTS_KEY: &str = "effects";
const MOST_EXPORTS: usize = 32;

pub struct Project {
    /// Its full path.
    pub folder: PathBuf,
    /// Built-in presets' names, and paths from its folder, which may have wildcards.
    pub effects: Vec<String>,
    pub colors: ProjectColors,
    pub exports: Vec<ProjectExport>,
    pub creator: Option<Creator>,
    pub budget: Budget,
    pub warnings: Problems,
    text: String,
}

/// Who owns the pages that are uploaded to Roblox.
#[derive(Clone, Copy)]
pub enum Creator {
    User(i64),
    Group(i64),
}

/// The most that an effect should cost in any frame, in Roblox.
#[derive(Clone, Copy)]
pub struct Budget {
    pub labels: usize,
    pub writes: usize,
}

impl Default for Budget {
    /// The preset `confetti` just keeps within it.
    fn default() -> Self {
        Self { labels: 300, writes: 2000 }
    }
}

impl Project {
    /// Whether a path stands for a project, and not for one effect.
    pub fn is_named_by(path: &Path) -> bool {
        let is_builtin = spritz_core::Preset::builtin_names().any(|it| path == Path::new(it));
        path.is_dir() && !is_builtin || folded(&file_name(path)) == PROJECT_FILE
    }

    /// The folder of the nearest project that `path` is in.
    pub fn folder_around(path: &Path) -> Result<PathBuf> {
        let full = Disk.full_path(path);
        ensure!(full.exists(), "{}: there is no such folder", path.display());
        let folder = full.ancestors().find(|it| it.join(PROJECT_FILE).is_file());
        folder.map(|it| dunce::simplified(it).to_owned()).with_context(|| {
            format!("{}: has no {PROJECT_FILE}, and nor has any folder above it; `spritz init` starts a project", full.display())
        })
    }

    /// Reads that project.
    pub fn around(path: &Path) -> Result<Self> {
        Ok(Self::open(&Self::folder_around(path)?)?)
    }

    /// `folder` is a full path.
    pub fn open(folder: &Path) -> Result<Self, Problems> {
        let (file, mut problems) = (folder.join(PROJECT_FILE), Problems::default());
        let (text, label) = (read_text(&file)?, file.display().to_string());
        let (document, top) = (parse_toml(&text, &label)?, KeyPath::default());
        let root = document.as_table();
        check_keys(
            root,
            &top,
            &[EFFECTS_KEY, COLORS_KEY, "export", "roblox", "budget"],
            &mut problems,
        );
        let [user, group] = numbers(root, "roblox", ["user", "group"], &mut problems);
        if user.and(group).is_some() {
            problems.error(top.key("roblox"), "takes a `user` or a `group`, but not both");
        }
        let [labels, writes] = numbers(root, "budget", ["labels", "writes"], &mut problems)
            .map(|it| it.map(|it| it as usize));
        let usual = Budget::default();
        let (effects, exports) =
            (effects(root, &mut problems), exports(root, folder, &mut problems));
        let colors = ProjectColors::read(root, file, &mut problems);
        Ok(Self {
            folder: folder.to_owned(),
            effects,
            colors,
            exports,
            creator: user.map(Creator::User).or(group.map(Creator::Group)),
            budget: Budget {
                labels: labels.unwrap_or(usual.labels),
                writes: writes.unwrap_or(usual.writes),
            },
            warnings: locate(problems, &document, &label).into_result()?,
            text: text.clone(),
        })
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join(PROJECT_FILE)
    }

    /// Adds the file and the line to problems that were found later.
    pub fn locate(&self, problems: Problems) -> Problems {
        let label = self.file().display().to_string();
        parse_toml(&self.text, &label)
            .map_or_else(|it| it, |document| locate(problems, &document, &label))
    }

    /// How it would write a path.
    pub fn short(&self, path: &Path) -> String {
        plain(path.strip_prefix(&self.folder).unwrap_or(path))
    }

    /// Whether one of its exports writes the file at `path`.
    pub fn is_output(&self, path: &Path) -> bool {
        self.exports.iter().any(|it| path.starts_with(&it.options.output))
    }
}

fn check_keys(table: &dyn TableLike, path: &KeyPath, known: &[&str], problems: &mut Problems) {
    for (key, _) in table.iter().filter(|it| !known.contains(&it.0)) {
        problems.error(path.key(key), format!("unknown key; {}", suggest(key, known)));
    }
}

/// The values of a table that has only whole numbers above 0.
fn numbers(
    root: &dyn TableLike,
    name: &str,
    keys: [&str; 2],
    problems: &mut Problems,
) -> [Option<i64>; 2] {
    let (path, Some(item)) = (KeyPath::default().key(name), root.get(name)) else {
        return [None; 2];
    };
    let Some(table) = item.as_table_like() else {
        problems.error(path, format!("must be a table, with `{}` or `{}`", keys[0], keys[1]));
        return [None; 2];
    };
    check_keys(table, &path, &keys, problems);
    keys.map(|key| {
        // Roblox's own documents write an id in quotes.
        let item = table.get(key)?;
        let number =
            item.as_integer().or_else(|| item.as_str()?.trim().parse().ok()).filter(|&it| it > 0);
        number.or_else(|| {
            problems.error(path.key(key), "must be a whole number above 0");
            None
        })
    })
}

fn effects(root: &dyn TableLike, problems: &mut Problems) -> Vec<String> {
    let entries = root.get(EFFECTS_KEY).and_then(Item::as_array);
    let texts = entries
        .and_then(|it| it.iter().map(|it| Some(it.as_str()?.trim().replace('\\', "/"))).collect());
    texts.unwrap_or_else(|| {
        let message =
            "must list the effects, above the first table: effects = [\"fx/*.toml\", \"confetti\"]";
        problems.error(KeyPath::default().key(EFFECTS_KEY), message);
        Vec::new()
    })
}

fn exports(root: &dyn TableLike, folder: &Path, problems: &mut Problems) -> Vec<ProjectExport> {
    let (path, mut exports) = (KeyPath::default().key("export"), Vec::<ProjectExport>::new());
    let tables = match root.get("export").map(|it| it.clone().into_array_of_tables().ok()) {
        None => return exports,
        Some(Some(tables)) if tables.len() <= MOST_EXPORTS => tables,
        Some(_) => {
            problems.error(
                path,
                format!("must be at most {MOST_EXPORTS} tables, each under an `[[export]]` line"),
            );
            return exports;
        }
    };
    for (index, table) in tables.iter().enumerate() {
        let Some(export) = ProjectExport::read(table, folder, &path.index(index), problems) else {
            continue;
        };
        if exports.iter().any(|it| folded(&it.name) == folded(&export.name)) {
            problems.error(
                path.index(index).key("output"),
                "is that of an earlier export too; give each its own",
            );
        }
        exports.push(export);
    }
    exports
}
