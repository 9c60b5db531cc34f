//! Imports the particle systems of Unity's text prefabs and scenes, as a camera sees them from the front.
//!
//! Unity's simulation is closed, so this follows its manual and the published source of its editor. In these
//! files y points up, and lengths are in units that have no size in pixels.

mod assets;
mod emission;
mod looks;
mod material;
mod module;
mod motion;
mod prefab;
mod shape;
mod system;
#[cfg(test)]
mod tests;
mod values;
mod yaml;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail};
use spritz_core::Effect;
use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::{Emitter, Parent, Trigger, scale};
use spritz_core::problem::counted;
use spritz_files::Names;

use crate::art::Finder;
use crate::engines::{self, Converted, Family};
use crate::format::{Format, Source};
use crate::framing::Coverage;
use crate::warnings::Warnings;
use crate::{Options, decode};
use assets::Assets;
use module::Module;
use prefab::{Prefab, SYSTEM};
use system::System;

pub const FORMAT: Format = Format {
    name: "Unity prefabs (.prefab)",
    extensions: &["prefab", "unity"],
    is_its_head: yaml::is_unitys,
    read: |path, bytes| Ok(Box::new(File::read(path, bytes)?)),
};

/// The pixels of a sprite that Unity takes for a unit by default.
const USUAL_UNIT_PX: f64 = 100.0;
/// An effect whose size at that scale lies outside these is brought to about their middle.
const PLEASING_PX: [f32; 2] = [200.0, 800.0];

struct File {
    prefab: Prefab,
    assets: Assets,
}

/// How one system's particles start those of another.
struct Link {
    parent: Parent,
    /// The share of the parents that do.
    chance: f64,
}

impl File {
    fn read(path: &Path, bytes: &[u8]) -> Result<Self> {
        let own = yaml::objects(
            &decode::with_line_feeds(&encoding_rs::UTF_8.decode(bytes).0),
            prefab::is_wanted,
        )?;
        let mut assets = Assets::around(path);
        let file = Self { prefab: Prefab::of(own, &mut assets)?, assets };
        match (file.systems().len(), file.prefab.unread.first()) {
            (0, Some(cause)) => bail!(
                "has no ParticleSystem of its own, and a prefab in it cannot be read: {cause}"
            ),
            (0, None) => bail!("has no particles: no object is a ParticleSystem"),
            _ => Ok(file),
        }
    }

    /// Each system with its id, in the order of drawing.
    fn systems(&self) -> Vec<(i64, System<'_>)> {
        let objects = self.prefab.objects.iter().filter(|it| it.1.class == SYSTEM);
        let present = objects.filter(|(_, it)| !System::is_removed(&it.fields, &self.prefab));
        let mut systems =
            Vec::from_iter(present.map(|(&id, it)| (id, System::of(&it.fields, &self.prefab))));
        let depth = |System { renderer, placement, .. }: &System| {
            let [layer, order, fudge] = ["m_SortingLayer", "m_SortingOrder", "m_SortingFudge"]
                .map(|it| renderer.number(it, 0.0));
            [layer, order, -(placement.world.translation.z + fudge)]
        };
        systems.sort_by(|a, b| {
            depth(&a.1).partial_cmp(&depth(&b.1)).unwrap_or(std::cmp::Ordering::Equal)
        });
        systems
    }

    fn description(&self) -> String {
        format!("A Unity prefab of {}", counted(self.systems().len(), "particle system"))
    }

    /// The emitters in the prefab's own coordinates, with this many pixels to a unit.
    fn convert(
        &self,
        unit_px: f64,
        assets: &mut Assets,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Effect {
        let (systems, mut taken) = (self.systems(), Names::default());
        let names = Vec::from_iter(systems.iter().map(|it| taken.claim(it.1.name.to_owned(), " ")));
        self.prefab
            .unread
            .iter()
            .for_each(|it| warnings.warn("", format_args!("a prefab in it is left out: {it}")));
        let others = prefab::OTHERS
            .iter()
            .filter(|other| self.prefab.objects.values().any(|it| it.class == other.0));
        warnings.left_out("components", &Vec::from_iter(others.map(|it| it.1)));
        let mut links = links(&systems, &names, warnings);
        let convert = |(nth, (_, system)): (usize, &(i64, System))| {
            warnings.enter([names[nth].as_str()]);
            let (parent, chance) = links.remove(&nth).map(|it| (it.parent, it.chance)).unzip();
            let mut emitter = Emitter {
                parent,
                lifetime: system.lifetime(warnings),
                ..Emitter::new(&names[nth])
            };
            looks::convert(
                system,
                unit_px * motion::length_px(system.bases()[1]),
                &mut emitter,
                (assets, finder),
                warnings,
            );
            motion::convert(system, &self.prefab, unit_px, &mut emitter, warnings);
            scale::scale(&mut emitter, 1.0, system.speed().recip());
            let timing =
                emission::convert(system, chance.unwrap_or(1.0), unit_px, &mut emitter, warnings);
            if !system.is_active {
                warnings.warn(
                    "m_IsActive",
                    "is off here or on an object above, so it is taken that a script turns it on",
                );
            }
            warnings.left_out("settings", &system.unused());
            Converted { emitter, timing }
        };
        let mut all: Vec<Converted> = systems.iter().enumerate().map(convert).collect();
        // A collision with anything but a floor is left out, and the end of a life comes closest to it.
        let grounded = Vec::from_iter(
            all.iter().filter(|it| it.emitter.floor.is_some()).map(|it| it.emitter.name.clone()),
        );
        let parents = all.iter_mut().filter_map(|it| it.emitter.parent.as_mut());
        parents
            .filter(|it| it.on == Trigger::Touch && !grounded.contains(&it.emitter))
            .for_each(|it| it.on = Trigger::Death);
        engines::assemble(all, warnings)
    }

    /// The pixels that a unit is given, and whether that is the prefab's own choice or the usual one.
    fn unit_px(&self, options: &Options, assets: &mut Assets, finder: &mut Finder) -> (f64, bool) {
        let on_canvas = self.systems().iter().find_map(|it| it.1.placement.canvas_scale);
        let mut unit_px = on_canvas.unwrap_or(USUAL_UNIT_PX);
        if options.keeps_size || on_canvas.is_some() {
            return (unit_px, true);
        }
        let quiet = &mut Warnings::default();
        let effect = self.convert(unit_px, assets, finder, quiet);
        let size_px = Coverage::of_interest(&effect)
            .map(|it| it.size().max_element())
            .filter(|it| it.is_normal());
        let [least, most] = PLEASING_PX;
        if let Some(size_px) = size_px.filter(|it| !(least..=most).contains(it)) {
            unit_px =
                rounded(unit_px * f64::from(least.midpoint(most) / size_px), 1).clamp(1e-3, 1e5);
        }
        (unit_px, unit_px == USUAL_UNIT_PX)
    }
}

/// For each system that is a sub-emitter, what starts it.
fn links(
    systems: &[(i64, System)],
    names: &[String],
    warnings: &mut Warnings,
) -> HashMap<usize, Link> {
    let (mut links, mut family) = (HashMap::new(), Family::of(systems.len()));
    for (parent, (_, system)) in systems.iter().enumerate() {
        warnings.enter([names[parent].as_str()]);
        let it = system.module("Sub");
        let listed = it.items("subEmitters").iter().map(|node| {
            let entry = Module::of(Some(node));
            (
                node.local("emitter"),
                entry.number("type", 0.0),
                entry.number("properties", 0.0) as u32,
                entry.share("emitProbability", 1.0),
            )
        });
        // An old file has two fields for each trigger.
        let old = [("Birth", 0.0), ("Collision", 1.0), ("Death", 2.0)].into_iter().flat_map(
            |(name, kind)| {
                ["", "1"].map(|nth| {
                    (
                        it.take(&format!("subEmitter{name}{nth}"), |it| it.as_reference())
                            .map(|it| it.id),
                        kind,
                        0,
                        1.0,
                    )
                })
            },
        );
        for (id, kind, inherited, chance) in listed.chain(old).filter(|it| it.0.is_some()) {
            let child = systems
                .iter()
                .position(|it| Some(it.0) == id)
                .ok_or("names no system of this prefab".to_owned());
            let child = match child.and_then(|it| family.adopt(parent, it).map(|()| it)) {
                Ok(child) => child,
                Err(cause) => {
                    warnings
                        .warn("SubModule", format_args!("an entry is left out, since it {cause}"));
                    continue;
                }
            };
            let on = [Trigger::Flight, Trigger::Touch]
                .get(kind as usize)
                .copied()
                .unwrap_or(Trigger::Death);
            for (is_so, change) in [
                (
                    kind > 2.0,
                    "waits for a trigger or a script, so here the end of a life takes its place",
                ),
                (inherited > 1, "passes on more than a colour, and that is left out"),
                (
                    chance < 1.0,
                    "fires by chance, whereas here it always fires, with as many fewer particles",
                ),
            ] {
                is_so.then(|| warnings.warn("SubModule", change));
            }
            let parent =
                Parent { inherit_color: inherited & 1 != 0, ..engines::parent(&names[parent], on) };
            links.insert(child, Link { parent, chance });
        }
    }
    links
}

impl Source for File {
    fn titles(&self, stem: &str) -> Vec<(String, String)> {
        vec![(stem.to_owned(), self.description())]
    }

    fn effect(
        &self,
        _: usize,
        options: &Options,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Effect {
        let mut assets = self.assets.clone();
        finder.given_folders().iter().for_each(|it| assets.add_folder(it));
        let (unit_px, is_own) = self.unit_px(options, &mut assets, finder);
        if !is_own {
            warnings.warn("", format_args!("a unit is made {unit_px} px, and not {USUAL_UNIT_PX}, unless you import it at its own size (--own-size)"));
        }
        let effect = self.convert(unit_px, &mut assets, finder, warnings);
        finder.other_files.extend(assets.paths_read());
        engines::framed(effect, self.description(), warnings)
    }

    fn can_enlarge(&self) -> bool {
        true
    }
}
