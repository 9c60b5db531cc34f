//! A scene's tree of nodes, with those of the scenes that it instances.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::files::Files;
use super::text::Section;
use super::value::{Object, Value};
use crate::warnings::quoted;

const MOST_NODES: usize = 100_000;
/// How deep scenes may be instanced in each other. A scene that instances itself ends here too.
const MOST_DEPTH: usize = 16;

pub struct Node {
    pub name: String,
    pub class: String,
    pub parent: Option<usize>,
    /// What each file says of it, from the one that declares it to the outermost.
    pub layers: Vec<Arc<Object>>,
    /// Whether Godot 3 saved it.
    pub is_old: bool,
}

impl Node {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.layers.iter().rev().find_map(|it| it.get(key))
    }

    pub fn is_on_gpu(&self) -> bool {
        matches!(self.class.as_str(), "GPUParticles2D" | "Particles2D")
    }

    pub fn is_3d_particles(&self) -> bool {
        matches!(
            self.class.as_str(),
            "GPUParticles3D" | "CPUParticles3D" | "Particles" | "CPUParticles"
        )
    }

    pub fn is_particles(&self) -> bool {
        self.is_on_gpu() || self.class == "CPUParticles2D"
    }
}

/// A parent comes before its children.
#[derive(Default)]
pub struct Scene {
    pub nodes: Vec<Node>,
    /// Each node, by its parent and its name.
    children: HashMap<(usize, String), usize>,
    /// The nodes that a path may name with a `%`.
    unique: HashMap<String, usize>,
    /// How often a file has declared or changed a node.
    sections_read: usize,
    /// Why each instanced scene that is left out could not be read.
    pub unread: Vec<String>,
}

impl Scene {
    pub fn of(sections: &[Section], files: &mut Files) -> Result<Self> {
        let mut scene = Self::default();
        scene.add_file(sections, None, files, 0)?;
        scene.unread.dedup();
        Ok(scene)
    }

    /// A node, its parent, and so on.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(index), |&it| self.nodes[it].parent)
    }

    /// The node that a path leads to from another.
    pub fn find(&self, from: usize, path: &str) -> Option<usize> {
        path.split('/').try_fold(from, |at, step| match step {
            "." | "" => Some(at),
            ".." => self.nodes[at].parent,
            _ => match step.strip_prefix('%') {
                Some(name) => self.unique.get(name).copied(),
                None => self.children.get(&(at, step.to_owned())).copied(),
            },
        })
    }

    /// Adds a file's nodes, and returns its root. `place` is the parent and the name that the root is given.
    fn add_file(
        &mut self,
        sections: &[Section],
        place: Option<(Option<usize>, &str)>,
        files: &mut Files,
        depth: usize,
    ) -> Result<Option<usize>> {
        ensure!(
            depth <= MOST_DEPTH,
            "has scenes that are instanced in each other more than {MOST_DEPTH} deep, the limit"
        );
        let format = sections.iter().find_map(|it| it.heading.get("format")?.number());
        let mut root = None;
        for Section { heading, body } in sections.iter().filter(|it| it.heading.class == "node") {
            let name = heading.text("name").unwrap_or_default();
            let (parent, name) = match root {
                None => place.unwrap_or((None, name)),
                // Its parent may be in a scene that could not be read.
                Some(root) => {
                    (heading.text("parent").and_then(|it| self.find(root, it)).or(Some(root)), name)
                }
            };
            let known = match heading.get("instance") {
                Some(Value::External(path)) => match files.sections(path) {
                    Ok(inner) => self.add_file(&inner, Some((parent, name)), files, depth + 1)?,
                    Err(cause) => {
                        self.unread.push(cause.to_string());
                        None
                    }
                },
                _ => parent
                    .filter(|_| body.class.is_empty())
                    .and_then(|it| self.children.get(&(it, name.to_owned())).copied()),
            };
            let index = known.unwrap_or_else(|| {
                self.children.extend(parent.map(|it| ((it, name.to_owned()), self.nodes.len())));
                let (name, class, is_old) =
                    (name.to_owned(), body.class.clone(), format.is_some_and(|it| it < 3.0));
                self.nodes.push(Node { name, class, parent, layers: Vec::new(), is_old });
                self.nodes.len() - 1
            });
            self.nodes[index].layers.push(body.clone());
            if body.get("unique_name_in_owner").is_some() {
                self.unique.insert(name.to_owned(), index);
            }
            if let Some(path) = heading.text("instance_placeholder") {
                self.unread.push(format!("{} is only a placeholder", quoted(path)));
            }
            self.sections_read += 1;
            ensure!(
                self.sections_read <= MOST_NODES,
                "has more than {MOST_NODES} nodes, the limit"
            );
            root.get_or_insert(index);
        }
        Ok(root)
    }
}
