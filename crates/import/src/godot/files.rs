//! The other text files of a scene's project.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use spritz_files::has_extension;

use super::text::{self, Section};
use super::value::{Object, Value};
use crate::engines::project::{Allowance, Project};
use crate::warnings::quoted;

const SETTINGS: &str = "project.godot";

/// It reads each file once.
#[derive(Clone)]
pub struct Files {
    pub project: Project,
    /// Without its settings, the root is only the scene's own folder.
    has_root: bool,
    parsed: HashMap<PathBuf, Result<Arc<[Section]>, String>>,
    allowance: Allowance,
}

impl Files {
    pub fn around(scene: &Path) -> Self {
        let project = Project::around(scene, |it| it.join(SETTINGS).is_file().then_some(it));
        let has_root = project.root.join(SETTINGS).is_file();
        Self { project, has_root, parsed: HashMap::new(), allowance: Allowance::default() }
    }

    pub fn paths_read(&self) -> impl Iterator<Item = PathBuf> {
        self.parsed.keys().cloned()
    }

    /// What [`text::sections`] takes for a file in this folder.
    pub fn prefix_of(&self, folder: &Path) -> String {
        let inner = folder.strip_prefix(&self.project.root).unwrap_or(Path::new(""));
        inner.iter().map(|it| format!("{}/", it.to_string_lossy())).collect()
    }

    /// The file at a path from the root. An error completes a sentence about it.
    pub fn find(&self, path: &str) -> Result<PathBuf> {
        // A scene that has been taken out of its project may have brought its files along.
        let shorter =
            path.match_indices('/').map(|it| &path[it.0 + 1..]).filter(|_| !self.has_root);
        self.project.file(path.as_ref()).or_else(|error| {
            shorter.take(32).find_map(|it| self.project.file(it.as_ref()).ok()).ok_or_else(|| {
                match self.has_root {
                    true => error,
                    false => anyhow!("{error}, and no folder above the scene has a {SETTINGS}"),
                }
            })
        })
    }

    /// The sections of a text file. An error names the file.
    pub fn sections(&mut self, path: &str) -> Result<Arc<[Section]>> {
        let named =
            |cause: &dyn std::fmt::Display| anyhow!("{} {cause}", quoted(&format!("res://{path}")));
        if has_extension(path.as_ref(), &["scn", "res", "material"]) {
            return Err(named(&"is a binary file, which Spritz does not read"));
        }
        let file = self.find(path).map_err(|cause| named(&cause))?;
        if !self.parsed.contains_key(&file) {
            let folder = self.prefix_of(file.parent().unwrap_or(&file));
            let text = self.allowance.read(&file);
            let parsed = text.and_then(|it| {
                text::sections(&it, &folder).map_err(|cause| anyhow!("is damaged at {cause}"))
            });
            self.parsed.insert(file.clone(), parsed.map(Arc::from).map_err(|it| it.to_string()));
        }
        self.parsed[&file].clone().map_err(|cause| named(&cause))
    }

    /// The resource that a value names, in its own file or in another.
    pub fn resource(&mut self, value: &Value) -> Result<Arc<Object>> {
        let path = match value {
            Value::Object(object) => return Ok(object.clone()),
            Value::External(path) => path,
            _ => bail!("it names no resource"),
        };
        let sections = self.sections(path)?;
        let Some(resource) = sections.last().filter(|it| it.heading.class == "resource") else {
            bail!("{} holds no resource", quoted(path));
        };
        Ok(resource.body.clone())
    }

    /// A value in a file of settings, such as a picture's `.import`.
    pub fn setting(&mut self, path: &str, section: &str, key: &str) -> Option<Value> {
        self.sections(path)
            .ok()?
            .iter()
            .find(|it| it.heading.class == section)?
            .body
            .get(key)
            .cloned()
    }

    /// One of the project's settings for rendering.
    pub fn rendering_setting(&mut self, key: &str) -> Option<Value> {
        self.setting(SETTINGS, "rendering", key)
    }
}
