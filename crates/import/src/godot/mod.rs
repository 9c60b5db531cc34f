//! Imports the 2D particles of Godot's text scenes, from Godot 3 and 4.
//!
//! A scene becomes one effect, with an emitter for each node of particles. Godot's units are a preset's own.

mod animation;
mod context;
mod emission;
mod files;
mod looks;
mod motion;
mod placement;
mod process;
mod ramps;
mod reader;
mod scene;
mod spawn;
#[cfg(test)]
mod tests;
mod text;
mod textures;
mod value;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use spritz_core::effect::{Color, Emitter, Trigger, scale};
use spritz_core::problem::counted;
use spritz_core::{Effect, limits};
use spritz_files::Names;

use crate::art::Finder;
use crate::engines::timing::Timing;
use crate::engines::{self, Converted};
use crate::format::{Format, Source};
use crate::keys::between;
use crate::warnings::Warnings;
use crate::{Options, decode};
use animation::Switch;
use context::Context;
use emission::Pace;
use files::Files;
use motion::Inheritance;
use placement::Placement;
use process::Process;
use reader::Reader;
use scene::{Node, Scene};
use value::Value;

pub const FORMAT: Format = Format {
    name: "Godot scenes (.tscn)",
    extensions: &["tscn", "escn"],
    is_its_head: |head| head.starts_with("[gd_scene"),
    read: |path, bytes| Ok(Box::new(File::read(path, bytes)?)),
};

/// What Godot clears the screen with, unless the project says otherwise.
const USUAL_BACKGROUND: [f64; 3] = [0.3; 3];

struct File {
    scene: Scene,
    /// Its nodes of particles, in the order of drawing. There is at least one.
    particles: Vec<usize>,
    files: Files,
}

/// How a node's particles start those of another.
struct Link {
    /// Its index in [`File::particles`].
    parent: usize,
    trigger: Trigger,
    timing: Timing,
    inheritance: Inheritance,
}

impl File {
    fn read(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut files = Files::around(path);
        let sections = text::sections(
            &decode::with_line_feeds(&decode::text(bytes)?),
            &files.prefix_of(&files.project.own_folder),
        )?;
        let scene = Scene::of(&sections, &mut files)?;
        let mut particles =
            Vec::from_iter((0..scene.nodes.len()).filter(|&it| scene.nodes[it].is_particles()));
        if particles.is_empty() {
            let has_3d = scene.nodes.iter().any(Node::is_3d_particles);
            match scene.unread.first() {
                _ if has_3d => bail!("has only 3D particles, and Spritz reads those of 2D scenes"),
                Some(cause) => bail!("has no particles of its own, and {cause}"),
                None => bail!(
                    "has no particles: no node is a GPUParticles2D, a CPUParticles2D or a Particles2D"
                ),
            }
        }
        let (count, limit) = (particles.len(), limits::EMITTERS);
        ensure!(count <= limit, "has {count} nodes of particles, and the limit is {limit}");
        particles.sort_by_cached_key(|&it| {
            Placement::of(&scene, it, &Reader::new(&scene.nodes[it].layers)).depth
        });
        Ok(Self { scene, particles, files })
    }

    fn description(&self) -> String {
        format!("A Godot scene of {}", counted(self.particles.len(), "emitter"))
    }

    /// Calls `read` with the settings of the nth node of particles.
    fn with_process<T>(
        &self,
        nth: usize,
        context: &mut Context,
        read: impl FnOnce(&Process, Placement, &mut Context) -> T,
    ) -> T {
        let (index, node) = (self.particles[nth], &self.scene.nodes[self.particles[nth]]);
        let (own, is_on_gpu, is_old) = (Reader::new(&node.layers), node.is_on_gpu(), node.is_old);
        let material = is_on_gpu.then(|| process::material(&own, is_old, context));
        let (of_material, placement) =
            (material.as_ref().map(Reader::of), Placement::of(&self.scene, index, &own));
        let (it, transform) = (of_material.as_ref().unwrap_or(&own), placement.transform);
        read(&Process { node: &own, it, is_on_gpu, is_old, transform }, placement, context)
    }

    /// For each node of particles that is a sub-emitter, what starts it.
    fn links(&self, names: &[String], context: &mut Context) -> HashMap<usize, Link> {
        let (mut links, mut family) = (HashMap::new(), engines::Family::of(names.len()));
        for (parent, &index) in self.particles.iter().enumerate() {
            let Some(path) = self.scene.nodes[index].get("sub_emitter").and_then(Value::text)
            else {
                continue;
            };
            let child =
                self.particles.iter().position(|&it| Some(it) == self.scene.find(index, path));
            let quiet = &mut Context {
                files: context.files.clone(),
                finder: context.finder,
                warnings: &mut Warnings::default(),
            };
            let link = self.with_process(parent, quiet, |process, _, quiet| {
                let keeps_velocity = process.it.flag("sub_emitter_keep_velocity", false);
                let inheritance =
                    if keeps_velocity { Inheritance::PlaceAndVelocity } else { Inheritance::Place };
                let (trigger, timing) = emission::of_children(process, quiet.warnings)?;
                Some(Link { parent, trigger, timing, inheritance })
            });
            let Some(link) = link else { continue };
            match child
                .ok_or("names no node of particles".into())
                .and_then(|it| family.adopt(parent, it).map(|()| it))
            {
                Ok(child) => _ = links.insert(child, link),
                Err(cause) => {
                    context.warnings.enter([names[parent].as_str()]);
                    context
                        .warnings
                        .warn("sub_emitter", format_args!("is left out, since it {cause}"));
                }
            }
        }
        links
    }

    /// The emitters, in the scene's own coordinates.
    fn convert(&self, context: &mut Context) -> Effect {
        let mut taken = Names::default();
        let name = |&index: &usize| {
            Some(self.scene.nodes[index].name.trim())
                .filter(|it| !it.is_empty())
                .unwrap_or("particles")
        };
        let names =
            Vec::from_iter(self.particles.iter().map(|it| taken.claim(name(it).to_owned(), " ")));
        self.scene.unread.iter().for_each(|it| {
            context.warnings.warn("", format_args!("{it}, so that scene is left out"))
        });
        let in_3d = self.scene.nodes.iter().filter(|it| it.is_3d_particles());
        context.warnings.left_out("3D particles", &Vec::from_iter(in_3d.map(|it| &it.name)));
        let (switches, links) = (
            animation::switches(&self.scene, &self.particles, context),
            self.links(&names, context),
        );
        let convert = |(nth, name): (usize, &String)| {
            context.warnings.enter([name.as_str()]);
            let (link, switch) = (links.get(&nth), switches.get(&self.particles[nth]).copied());
            let mut converted = self.with_process(nth, context, |process, placement, context| {
                self.emitter(Emitter::new(name), process, &placement, (link, switch), context)
            });
            converted.emitter.parent =
                link.map(|it| engines::parent(&names[it.parent], it.trigger));
            converted
        };
        let all = names.iter().enumerate().map(convert).collect();
        engines::assemble(all, context.warnings)
    }

    fn emitter(
        &self,
        mut emitter: Emitter,
        process: &Process,
        placement: &Placement,
        (link, switch): (Option<&Link>, Option<Switch>),
        context: &mut Context,
    ) -> Converted {
        let (Process { node, it, .. }, pace) = (*process, Pace::of(process, context.warnings));
        emitter.lifetime = between(
            pace.lifetime_secs * (1.0 - it.share("lifetime_randomness", 0.0)),
            pace.lifetime_secs,
        );
        motion::convert(process, link.map(|it| it.inheritance), &mut emitter, context);
        node.resource("material");
        let drawn_with = Reader::new(&self.scene.nodes[placement.material_of].layers);
        looks::convert(process, placement, &drawn_with, &mut emitter, context);
        scale::scale(&mut emitter, 1.0, pace.speed.recip());

        let timing = match link {
            Some(link) => {
                node.ignore(&["emitting", "one_shot", "preprocess", "explosiveness", "randomness"]);
                emitter.max_particles = (pace.amount as u32).max(1);
                link.timing.clone()
            }
            None => pace.timing(process, switch, &mut emitter, context.warnings),
        };
        if node.take("sub_emitter", Value::text).is_some() {
            emission::of_children(process, context.warnings);
        }
        it.ignore(&["sub_emitter_"]);
        if placement.is_anchored {
            context.warnings.warn(
                "position",
                "counts from a Control with anchors, which is placed by its offsets alone",
            );
        }
        if !placement.is_visible {
            context.warnings.warn(
                "visible",
                "is off here or on a node above, so it is taken that a script shows it",
            );
        }
        let of_material = if process.is_on_gpu { it.unused() } else { Vec::new() };
        context.warnings.left_out("settings", &[node.unused(), of_material].concat());
        Converted { emitter, timing }
    }
}

impl Source for File {
    fn titles(&self, stem: &str) -> Vec<(String, String)> {
        vec![(stem.to_owned(), self.description())]
    }

    fn effect(
        &self,
        _: usize,
        _: &Options,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Effect {
        let mut context = Context { files: self.files.clone(), finder, warnings };
        let effect = self.convert(&mut context);
        let keys = ["environment/defaults/default_clear_color", "environment/default_clear_color"];
        let clear = keys
            .into_iter()
            .find_map(|it| context.files.rendering_setting(it)?.numbers()?.first_chunk().copied());
        context.finder.other_files.extend(context.files.paths_read());
        let background = Color::from_unit(clear.unwrap_or(USUAL_BACKGROUND));
        engines::framed(Effect { background, ..effect }, self.description(), warnings)
    }
}
