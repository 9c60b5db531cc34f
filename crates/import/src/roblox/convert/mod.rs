//! From emitters in a file to effects.
//!
//! A ParticleEmitter in a GUI is read as Spray reads it ([`gui`]), and any other as the 3D engine
//! shows it from the front ([`world`]). The GUI libraries [`spark2d`] and [`emitter2d`] keep their
//! emitters in attributes. [`emitter`] has what they all share.

mod attributes;
mod context;
mod emitter;
mod emitter2d;
mod gui;
mod hosts;
mod launch;
mod library;
mod spark2d;
mod world;

use std::collections::HashMap;

use anyhow::{Result, ensure};
use glam::DVec3;
use rbx_dom_weak::WeakDom;
use rbx_dom_weak::types::Ref;
use spritz_core::problem::counted;
use spritz_core::{Effect, limits};

use super::read::wanted::{EMITTER, LIGHTING, OTHER_EFFECTS};
use super::read::{self, Node};
use super::vocabulary;
use crate::art::Finder;
use crate::format::{Format, Source};
use crate::warnings::Warnings;
use crate::{Options, decode, json};
use context::ImportContext;
use library::Library;

pub const FORMAT: Format = Format {
    name: "Roblox models and places (.rbxm, .rbxmx, .rbxl, .rbxlx)",
    extensions: &["rbxm", "rbxmx", "rbxl", "rbxlx"],
    is_its_head: |head| head.starts_with('<') && head.contains("<roblox"),
    read: |_, bytes| Ok(Box::new(Model::new(read::tree(bytes)?)?)),
};

pub const ROJO_FORMAT: Format = Format {
    name: "Rojo models (.model.json)",
    extensions: &[],
    is_its_head: |head| json::has_key(head, "classname"),
    read: |_, bytes| Ok(Box::new(Model::new(read::rojo::tree(&decode::text(bytes)?)?)?)),
};

/// Default and generic names from Studio and Spray, which make poor titles for an effect.
const PLAIN_NAMES: &[&str] = &[
    "Effects",
    "Effect",
    "HitBox",
    "Attachment",
    "Part",
    "MeshPart",
    "Handle",
    "Model",
    "Folder",
    "Workspace",
    "Frame",
    "ScreenGui",
    "SprayExport",
    "OriginVFX",
    "ParticleEmitter",
];
const USUAL_AMBIENT: DVec3 = DVec3::splat(0.5);

/// A model or a place, with at least one emitter.
struct Model {
    tree: WeakDom,
    groups: Vec<Group>,
    ambient: DVec3,
}

/// The emitters of one effect, in the file's order.
struct Group {
    /// The emitters' GUI, or else their parent. Emitters at the top level of the file have neither.
    owner: Ref,
    is_gui: bool,
    emitters: Vec<Ref>,
}

impl Model {
    fn new(tree: WeakDom) -> Result<Self> {
        let (mut groups, mut latest) = (Vec::<Group>::new(), HashMap::new());
        let (mut ambient, mut other) = (USUAL_AMBIENT, None);
        let mut pending = tree.root().children().iter().rev().copied().collect::<Vec<_>>();
        while let Some(node) = pending.pop().and_then(|it| Node::new(&tree, it)) {
            pending.extend(node.instance.children().iter().rev());
            let is_of_library = Library::of(node).is_some();
            match node.class() {
                class if class == EMITTER || is_of_library => {
                    let gui = hosts::host_of(node).and_then(hosts::gui_of);
                    let owner = gui.map_or(node.instance.parent(), |it| it.instance.referent());
                    let key = (owner, gui.is_some() || is_of_library);
                    let has_room = |&index: &usize| groups[index].emitters.len() < limits::EMITTERS;
                    let index = latest.get(&key).copied().filter(has_room).unwrap_or_else(|| {
                        groups.push(Group { owner, is_gui: key.1, emitters: Vec::new() });
                        groups.len() - 1
                    });
                    latest.insert(key, index);
                    groups[index].emitters.push(node.instance.referent());
                }
                LIGHTING => {
                    ambient = node
                        .get("Ambient")
                        .and_then(read::vector)
                        .filter(|it| it.is_finite())
                        .unwrap_or(ambient)
                }
                class if OTHER_EFFECTS.contains(&class) => other = Some(class),
                _ => {}
            }
        }
        let hint =
            other.map(|class| format!("; it has a {class}, which is another kind of effect"));
        ensure!(!groups.is_empty(), "has no ParticleEmitter{}", hint.unwrap_or_default());
        Ok(Self { tree, groups, ambient })
    }

    fn emitters(&self, index: usize) -> impl Iterator<Item = Node<'_>> {
        self.groups[index].emitters.iter().filter_map(|&it| Node::new(&self.tree, it))
    }

    fn description(&self, group: &Group) -> String {
        let emitters = counted(group.emitters.len(), "emitter");
        match Node::new(&self.tree, group.owner) {
            Some(owner) => format!("{emitters} in {}", owner.path(8).join(".")),
            None => emitters,
        }
    }
}

impl Source for Model {
    fn titles(&self, usual: &str) -> Vec<(String, String)> {
        let title = |group: &Group| {
            let owner = Node::new(&self.tree, group.owner);
            let given = owner
                .and_then(Node::attributes)
                .and_then(|it| read::text(it.get(vocabulary::NAME)?));
            let mut names = owner.into_iter().flat_map(Node::lineage).map(Node::name);
            let telling = names.find(|it| !it.trim().is_empty() && !PLAIN_NAMES.contains(it));
            format!("{:.100}", given.as_deref().or(telling).unwrap_or(usual))
        };
        self.groups.iter().map(|group| (title(group), self.description(group))).collect()
    }

    fn names_its_effects(&self) -> bool {
        true
    }

    fn is_for_spray(&self, index: usize) -> bool {
        self.groups[index].is_gui && self.emitters(index).all(|it| it.class() == EMITTER)
    }

    fn effect(
        &self,
        index: usize,
        options: &Options,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Effect {
        let around = ImportContext { finder, textures: &options.textures, ambient: self.ambient };
        let (group, nodes) = (&self.groups[index], Vec::from_iter(self.emitters(index)));
        let owner = Node::new(&self.tree, group.owner);
        let effect = match group.is_gui {
            true => gui::effect(owner, &nodes, &around, warnings),
            false => world::effect(&nodes, &around, warnings),
        };
        for sibling in owner
            .into_iter()
            .flat_map(Node::children)
            .filter(|it| OTHER_EFFECTS.contains(&it.class()))
            .take(8)
        {
            warnings.enter(sibling.path(2));
            warnings.warn(
                "",
                format_args!("is a {}, and no ParticleEmitter, so it is left out", sibling.class()),
            );
        }
        Effect { description: self.description(group), ..effect }
    }
}
