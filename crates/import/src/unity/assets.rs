//! Finds a project's assets by their guids.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use spritz_files::{file_name, has_extension};

use super::yaml::{self, Object};
use crate::engines::project::{Allowance, Project};
use crate::warnings::quoted;

/// The search for `.meta` files stops after this many files and folders.
const MOST_ENTRIES: usize = 500_000;
/// A `.meta` file gives its guid within this many bytes.
const META_HEAD_BYTES: u64 = 256;
/// Unity makes these folders of a project itself.
const GENERATED: [&str; 5] = ["Library", "Temp", "Logs", "obj", "Build"];
/// The assets that an effect has no use for. They are most of a project.
const UNWANTED: [&str; 9] =
    ["cs", "wav", "ogg", "mp3", "anim", "controller", "asset", "unity", "asmdef"];

/// It lists the project once, and reads each file once.
#[derive(Clone)]
pub struct Assets {
    pub project: Project,
    /// The path of each asset, by its guid.
    paths: Option<HashMap<String, PathBuf>>,
    parsed: HashMap<PathBuf, Result<Arc<BTreeMap<i64, Object>>, String>>,
    allowance: Allowance,
}

/// Whether a guid is that of the assets that come with Unity.
pub fn is_built_in(guid: &str) -> bool {
    guid.starts_with("0000000000000000")
}

impl Assets {
    /// Those of the project, or else of the package, that `file` is in.
    pub fn around(file: &Path) -> Self {
        let project = Project::around(file, |folder| {
            let is_root = |it: &&Path| {
                it.join("ProjectSettings").is_dir() || it.join("package.json").is_file()
            };
            let is_top = matches!(file_name(folder).as_str(), "Assets" | "Packages" | "Samples~");
            is_top.then(|| folder.parent().filter(is_root).unwrap_or(folder))
        });
        Self { project, paths: None, parsed: HashMap::new(), allowance: Allowance::default() }
    }

    pub fn paths_read(&self) -> impl Iterator<Item = PathBuf> {
        self.parsed.keys().cloned()
    }

    /// Also looks in a folder that the user has given, for what the project lacks.
    pub fn add_folder(&mut self, folder: &Path) {
        let more = dunce::canonicalize(folder).map(|it| guids_under(&it)).unwrap_or_default();
        more.into_iter().for_each(|(guid, path)| _ = self.paths().entry(guid).or_insert(path));
    }

    fn paths(&mut self) -> &mut HashMap<String, PathBuf> {
        self.paths.get_or_insert_with(|| guids_under(&self.project.root))
    }

    /// The file of an asset. An error is a clause that names the cause.
    pub fn find(&mut self, guid: &str) -> Result<PathBuf> {
        let missing = || format!("no file of the project has the guid {}", quoted(guid));
        let path = self.paths().get(&guid.to_ascii_lowercase()).with_context(missing)?;
        // A link may lead out of the project.
        let is_plain_file = fs::symlink_metadata(path).map(|it| it.is_file());
        ensure!(is_plain_file.is_ok(), "{} is missing", quoted(&file_name(path)));
        ensure!(
            is_plain_file.is_ok_and(|it| it),
            "{} is a link or a folder",
            quoted(&file_name(path))
        );
        Ok(path.clone())
    }

    pub fn text(&mut self, file: &Path) -> Result<String> {
        self.allowance.read(file)
    }

    /// The wanted objects in an asset.
    pub fn objects(
        &mut self,
        guid: &str,
        is_wanted: yaml::Filter,
    ) -> Result<Arc<BTreeMap<i64, Object>>> {
        let file = self.find(guid)?;
        if !self.parsed.contains_key(&file) {
            let objects = self.text(&file).and_then(|it| yaml::objects(&it, is_wanted));
            self.parsed.insert(file.clone(), objects.map(Arc::new).map_err(|it| it.to_string()));
        }
        self.parsed[&file]
            .clone()
            .map_err(|cause| anyhow!("{}: {cause}", quoted(&file_name(&file))))
    }
}

/// It follows no link.
fn guids_under(root: &Path) -> HashMap<String, PathBuf> {
    let (mut paths, mut waiting, mut seen) = (HashMap::new(), VecDeque::from([root.to_owned()]), 0);
    while let Some(folder) = waiting.pop_front() {
        let entries =
            fs::read_dir(&folder).into_iter().flatten().flatten().take(MOST_ENTRIES - seen);
        let entries =
            BTreeMap::from_iter(entries.filter_map(|it| Some((it.path(), it.file_type().ok()?))));
        seen += entries.len();
        for (path, kind) in entries {
            let (name, asset) = (file_name(&path), path.with_extension(""));
            if kind.is_dir()
                && !name.starts_with('.')
                && !(folder == root && GENERATED.contains(&name.as_str()))
            {
                waiting.push_back(path);
            } else if kind.is_file()
                && has_extension(&path, &["meta"])
                && !has_extension(&asset, &UNWANTED)
            {
                guid_in(&path)
                    .into_iter()
                    .for_each(|guid| _ = paths.entry(guid).or_insert(asset.clone()));
            }
        }
    }
    paths
}

fn guid_in(meta: &Path) -> Option<String> {
    let mut head = Vec::new();
    File::open(meta).ok()?.take(META_HEAD_BYTES).read_to_end(&mut head).ok()?;
    let head = encoding_rs::UTF_8.decode(&head).0;
    Some(
        head.split(['\r', '\n'])
            .find_map(|it| it.strip_prefix("guid:"))?
            .trim()
            .to_ascii_lowercase(),
    )
}
