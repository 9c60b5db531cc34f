//! When a scene's AnimationPlayers turn its particles on and off.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::context::Context;
use super::reader::Reader;
use super::scene::Scene;
use super::value::{Object, Value};
use crate::engines::varied::bounded;
use crate::warnings::quoted;

#[derive(Clone, Copy, Default)]
pub struct Switch {
    pub on_secs: f64,
    pub off_secs: Option<f64>,
}

/// How many animations and tracks are looked at in one scene.
const MOST_STEPS: usize = 200_000;

/// What an animation does to the particles, and to the nodes above them.
#[derive(Default)]
struct Tracks {
    switches: HashMap<usize, Switch>,
    /// What is left out of it.
    others: BTreeSet<String>,
}

struct Search<'a> {
    scene: &'a Scene,
    /// The nodes of particles, and those above them.
    concerned: HashSet<usize>,
    steps_left: usize,
}

/// The switch of each node that has one, counted from the first that turns on. Of each player, the animation that
/// counts is the one that plays by itself, or else the first that switches any particles.
pub fn switches(
    scene: &Scene,
    particles: &[usize],
    context: &mut Context,
) -> HashMap<usize, Switch> {
    let concerned = particles.iter().flat_map(|&it| scene.lineage(it)).collect();
    let (mut search, mut switches) =
        (Search { scene, concerned, steps_left: MOST_STEPS }, HashMap::new());
    for (index, player) in
        scene.nodes.iter().enumerate().filter(|it| it.1.class == "AnimationPlayer")
    {
        let it = Reader::new(&player.layers);
        let Some(root) = scene.find(index, it.take("root_node", Value::text).unwrap_or(".."))
        else {
            continue;
        };
        let (autoplay, speed) = (
            it.take("autoplay", Value::text),
            it.number("speed_scale", it.number("playback_speed", 1.0)),
        );
        let all =
            search.animations(&player.layers, context).into_iter().filter(|it| it.0 != "RESET");
        let all =
            all.map(|(name, animation)| (search.tracks(&animation, root, speed.max(0.01)), name));
        let rank = |(tracks, name): &(Tracks, String)| {
            (tracks.switches.is_empty(), Some(name.as_str()) != autoplay)
        };
        context.warnings.enter([player.name.as_str()]);
        if let Some((tracks, name)) = all.min_by_key(rank).filter(|it| rank(it) != (true, true)) {
            context
                .warnings
                .left_out(&format!("parts of {}", quoted(&name)), &Vec::from_iter(tracks.others));
            switches.extend(tracks.switches);
        }
        if search.steps_left == 0 {
            context.warnings.warn("", format_args!("the scene has more than {MOST_STEPS} animations and tracks, and the rest are left out"));
            break;
        }
    }
    let first_secs = switches.values().map(|it| it.on_secs).fold(f64::MAX, f64::min);
    for switch in switches.values_mut() {
        *switch = Switch {
            on_secs: switch.on_secs - first_secs,
            off_secs: switch.off_secs.map(|it| it - first_secs),
        };
    }
    switches
}

impl Search<'_> {
    /// Returns whether it may go on.
    fn step(&mut self) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.steps_left > 0
    }

    /// A player's animations with their names. Godot 3 lists them on the player, and Godot 4 in libraries.
    fn animations(
        &mut self,
        layers: &[Arc<Object>],
        context: &mut Context,
    ) -> Vec<(String, Arc<Object>)> {
        fn entries(dictionary: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
            dictionary.and_then(Value::object).into_iter().flat_map(|it| &it.properties)
        }
        let (mut named, mut libraries) = (Vec::new(), Vec::new());
        for (key, value) in layers.iter().flat_map(|it| &it.properties).take_while(|_| self.step())
        {
            match key.split_once('/') {
                Some(("anims", name)) => {
                    named.extend(context.files.resource(value).map(|it| (name.to_owned(), it)))
                }
                Some(("libraries", _)) => libraries.push(value),
                None if key == "libraries" => libraries.extend(entries(Some(value)).map(|it| it.1)),
                _ => {}
            }
        }
        for library in libraries {
            let Some(library) = self.step().then(|| context.files.resource(library).ok()).flatten()
            else {
                continue;
            };
            for (name, value) in entries(library.get("_data")).take_while(|_| self.step()) {
                named.extend(context.files.resource(value).map(|it| (name.clone(), it)));
            }
        }
        named
    }

    fn tracks(&mut self, animation: &Arc<Object>, root: usize, speed: f64) -> Tracks {
        let (mut tracks, it) = (Tracks::default(), Reader::of(animation));
        for nth in 0.. {
            let Some(path) = animation.text(&format!("tracks/{nth}/path")).filter(|_| self.step())
            else {
                break;
            };
            let (node, property) = path.split_once(':').unwrap_or((path, ""));
            let node = self
                .scene
                .find(root, node)
                .filter(|_| it.flag(&format!("tracks/{nth}/enabled"), true));
            // A track without a property calls methods, and only those of particles matter.
            let matters = |it: &usize| {
                self.concerned.contains(it)
                    && (!property.is_empty() || self.scene.nodes[*it].is_particles())
            };
            let Some(node) = node.filter(matters) else { continue };
            let keys = animation.get(&format!("tracks/{nth}/keys")).and_then(Value::object);
            let keys = keys
                .filter(|_| matches!(property, "emitting" | ""))
                .and_then(|it| states(it, speed));
            let Some(keys) = keys else {
                tracks.others.insert(path.to_owned());
                continue;
            };
            let on_secs = keys.iter().find(|it| it.1).map(|it| it.0);
            let off_secs =
                keys.iter().find(|it| !it.1 && it.0 > on_secs.unwrap_or(0.0)).map(|it| it.0);
            if on_secs.or(off_secs).is_some() {
                tracks.switches.insert(node, Switch { on_secs: on_secs.unwrap_or(0.0), off_secs });
            }
            tracks.others.extend(
                (keys.iter().filter(|it| it.1).count() > 1)
                    .then(|| format!("{path} after its first run")),
            );
        }
        if !tracks.switches.is_empty() && (it.flag("loop_mode", false) || it.flag("loop", false)) {
            tracks.others.insert("its loop".into());
        }
        tracks
    }
}

/// The time of each of a track's first keys, and whether it turns particles on. `None` if one does anything else.
fn states(keys: &Object, speed: f64) -> Option<Vec<(f64, bool)>> {
    let state = |(&secs, value): (&f64, &Value)| {
        let is_restart =
            || value.object()?.text("method").filter(|it| *it == "restart").map(|_| true);
        Some((
            (bounded(secs) / speed).clamp(0.0, 600.0),
            value.number().map(|it| it != 0.0).or_else(is_restart)?,
        ))
    };
    keys.get("times")?
        .numbers()?
        .iter()
        .zip(keys.get("values")?.list()?)
        .take(16)
        .map(state)
        .collect()
}
