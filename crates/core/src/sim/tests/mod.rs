//! The simulation against its reference, its promises of purity, and its rules of work.

mod agreement;
#[cfg(feature = "art")]
mod art;
mod atlas;
mod batch;
mod choreography;
mod collisions;
#[cfg(feature = "art")]
mod content;
mod cues;
mod dealing;
mod directing;
mod emission;
mod host;
mod kinds;
mod life;
mod loading;
mod looks;
#[cfg(feature = "art")]
mod moments;
mod outlines;
mod pieces;
mod purity;
mod steering;
mod sub_emitters;
mod work;

use std::path::Path;

use glam::Vec2;

use crate::sprite::measuring::measure;
use crate::sprite::picture::InFolder;
use crate::{Effect, Player, Preset, Problems, Quad};

/// An effect from a preset's text, with `; ` for a new line.
fn effect(text: &str) -> Effect {
    Preset::parse(&text.replace("; ", "\n"), "test").unwrap().effect
}

/// A player for one emitter with these keys.
fn player(emitter: &str) -> Player {
    Player::new(&effect(&format!("[[emitter]]; {emitter}"))).unwrap()
}

/// A player that paints nothing, for an effect that may have labels and the game's pictures.
pub(crate) fn unpainted(effect: &Effect) -> Player {
    let pictures = InFolder::on_disk(Path::new(""));
    Player::with_measures(effect, &measure(effect, &pictures, &mut Problems::default())).unwrap()
}

fn quads_at(player: &mut Player, secs: f64) -> Vec<Quad> {
    player.seek(secs);
    player.frame().to_vec()
}

fn centers_at(player: &mut Player, secs: f64) -> Vec<Vec2> {
    quads_at(player, secs).iter().map(|quad| quad.center().into()).collect()
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2], tolerance_px: f32) {
    assert!(found.distance(expected.into()) <= tolerance_px, "{found} is not {expected:?}");
}

fn keys_at(player: &mut Player, secs: f64) -> Vec<u64> {
    player.seek(secs);
    player.keys()
}

#[test]
fn a_particle_is_alive_at_its_birth_and_not_at_its_death() {
    let mut player = player("rate = 10; lifetime = 0.3");
    for hours in [0, 10] {
        for tenth in 3..40u64 {
            let tenth = tenth + hours * 36_000;
            let keys = keys_at(&mut player, tenth as f64 / 10.0);
            assert_eq!(keys, [tenth - 2, tenth - 1, tenth].map(|index| 2 * index));
        }
    }
}

#[test]
fn bursts_are_numbered_as_listed_and_drawn_after_the_stream() {
    let bursts = "[{ time = 0.2, count = 2 }, { count = 0 }, { time = 0.1, count = 1 }]";
    let mut player = player(&format!("rate = 1; max_particles = 10; bursts = {bursts}"));
    assert_eq!(keys_at(&mut player, 0.1), [0, 21]);
    assert_eq!(keys_at(&mut player, 0.2), [0, 1, 3, 21]);
}

#[test]
fn a_loop_starts_full_and_lists_the_older_copy_first() {
    let text = "duration = 1; loop = true; [[emitter]]; bursts = [{ count = 1 }]; lifetime = 2.5; \
        direction = 0; speed = 100";
    let mut player = Player::new(&effect(text)).unwrap();
    let xs: Vec<_> = quads_at(&mut player, 0.0).iter().map(|it| it.center()[0].round()).collect();
    assert_eq!((xs, player.keys()), (vec![200.0, 100.0, 0.0], vec![1; 3]));
}

#[test]
fn at_a_steps_very_time_the_earlier_key_holds() {
    let mut player = player("bursts = [{ count = 1 }]; size = [[0.3, 4], [0.3, 9]]");
    let sizes = [0.3, 0.30001].map(|secs| quads_at(&mut player, secs)[0].size()[0]);
    assert_eq!(sizes, [4.0, 9.0]);
}

#[test]
fn the_wildest_values_still_give_finite_quads() {
    let wild = "rate = 0.1; lifetime = 600; speed = 1e9; acceleration = [-1e9, 1e9]; drag = -1e9; \
        spin = 1e9; size = 1e9; squash = 1e9; brightness = 1e9; ";
    let thin = "shape = { kind = 'ellipse', size = [1e-30, 1e9] }";
    for extra in crate::arbitrary::EXTRAS.iter().chain([&thin]) {
        let align = if extra.starts_with("align") { "" } else { "; align = 'velocity'" };
        let quads = quads_at(&mut player(&format!("{wild}{extra}{align}")), 1e9);
        let ends_at_once = extra.starts_with("bounds") || extra.contains("'die'");
        assert!(quads.len() >= 18 || ends_at_once, "{extra}");
        for quad in quads {
            let numbers = [quad.center(), quad.size(), [quad.angle_degrees(); 2]];
            assert!(numbers.as_flattened().iter().all(|it| it.is_finite()), "{extra}: {quad:?}");
        }
    }
}
