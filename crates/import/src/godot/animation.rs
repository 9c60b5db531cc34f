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

/// What an animation does to the particles, and to the nodes above them.
#[derive(Default)]
struct Tracks {
    switches: HashMap<usize, Switch>,
    /// The paths of the tracks that are left out.
    others: BTreeSet<String>,
}

/// The switch of each node that has one, counted from the first that turns on. Of each player, the animation that
/// counts is the one that plays by itself, or else the first that turns any particles on.
pub fn switches(
    scene: &Scene,
    particles: &[usize],
    context: &mut Context,
) -> HashMap<usize, Switch> {
    let concerned = HashSet::from_iter(particles.iter().flat_map(|&it| scene.lineage(it)));
    let mut switches = HashMap::new();
    for (index, player) in
        scene.nodes.iter().enumerate().filter(|it| it.1.class == "AnimationPlayer")
    {
        let Some(root) =
            scene.find(index, player.get("root_node").and_then(Value::text).unwrap_or(".."))
        else {
            continue;
        };
        let autoplay = player.get("autoplay").and_then(Value::text);
        let all = animations(&player.layers, context).into_iter().filter(|it| it.0 != "RESET");
        let all =
            all.map(|(name, animation)| (Tracks::of(&animation, scene, root, &concerned), name));
        let rank = |(tracks, name): &(Tracks, String)| {
            (tracks.switches.is_empty(), Some(name.as_str()) != autoplay)
        };
        let best = all.min_by_key(rank).filter(|it| rank(it) != (true, true));
        if let Some((tracks, name)) = best {
            context.warnings.enter([player.name.as_str()]);
            context
                .warnings
                .left_out(&format!("tracks of {}", quoted(&name)), &Vec::from_iter(tracks.others));
            switches.extend(tracks.switches);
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

/// A player's animations with their names. Godot 3 lists them on the player, and Godot 4 in libraries.
fn animations(layers: &[Arc<Object>], context: &mut Context) -> Vec<(String, Arc<Object>)> {
    let mut named = Vec::new();
    let entries = |value: Option<&Value>| {
        value.and_then(Value::object).map(|it| it.properties.clone()).unwrap_or_default()
    };
    for (key, value) in layers.iter().flat_map(|it| &it.properties) {
        let libraries = match key.split_once('/') {
            Some(("anims", name)) => {
                named.push((name.to_owned(), value.clone()));
                continue;
            }
            Some(("libraries", _)) => vec![value.clone()],
            None if key == "libraries" => entries(Some(value)).into_values().collect(),
            _ => continue,
        };
        for library in libraries.iter().filter_map(|it| context.files.resource(it).ok()) {
            named.extend(entries(library.get("_data")));
        }
    }
    named
        .into_iter()
        .filter_map(|(name, it)| Some((name, context.files.resource(&it).ok()?)))
        .collect()
}

impl Tracks {
    fn of(animation: &Arc<Object>, scene: &Scene, root: usize, concerned: &HashSet<usize>) -> Self {
        let (mut tracks, it) = (Self::default(), Reader::of(animation));
        let paths =
            (0..).map_while(|nth| Some((nth, animation.text(&format!("tracks/{nth}/path"))?)));
        for (nth, path) in paths.filter(|(nth, _)| it.flag(&format!("tracks/{nth}/enabled"), true))
        {
            let Some((node, property)) = path.split_once(':') else { continue };
            let Some(node) = scene.find(root, node).filter(|it| concerned.contains(it)) else {
                continue;
            };
            let keys = animation
                .get(&format!("tracks/{nth}/keys"))
                .and_then(Value::object)
                .filter(|_| property == "emitting");
            let Some((times, values)) =
                keys.and_then(|it| it.get("times")?.numbers().zip(it.get("values")?.list()))
            else {
                tracks.others.insert(path.to_owned());
                continue;
            };
            let mut keys = times
                .iter()
                .zip(values)
                .map(|(secs, it)| (bounded(*secs).clamp(0.0, 600.0), it.number() == Some(1.0)));
            if let Some((on_secs, _)) = keys.find(|it| it.1) {
                let off_secs = keys.find(|it| !it.1 && it.0 > on_secs).map(|it| it.0);
                tracks.switches.insert(node, Switch { on_secs, off_secs });
                tracks
                    .others
                    .extend(keys.any(|it| it.1).then(|| format!("{path} after its first run")));
            }
        }
        tracks
    }
}
