//! The keyframes, read as a player reads them. `runtimes/web/tests/lottie.test.js` has the real players.

use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use proptest::prelude::*;
use serde_json::Value;
use spritz_core::effect::Builtin;
use spritz_core::{Atlas, Effect, Player, Preset, arbitrary};
use spritz_files::Inputs;

use super::keyframes::{Wanted, progress_at, property};
use super::outline::outlines;
use super::track::ERROR_PX;
use crate::{Export, Format, Progress, Settings};

fn parse(text: &str) -> Effect {
    Preset::parse(text, "test").unwrap().effect
}

fn plan(effect: &Effect) -> anyhow::Result<Export> {
    let atlas = Arc::new(Atlas::new(effect, "").unwrap());
    Export::plan(effect, atlas, &Settings::new(Format::Lottie), &Progress::default())
}

fn bytes(export: &Export, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    export.write(&folder.path().join(name), &Inputs::default(), &Progress::default()).unwrap();
    std::fs::read(folder.path().join(Path::new(name))).unwrap()
}

fn animation(effect: &Effect) -> Value {
    serde_json::from_slice(&bytes(&plan(effect).unwrap(), "a.json")).unwrap()
}

fn value_at(property: &Value, axis: usize, frame: f64) -> f64 {
    let (keys, number) = (&property["k"], |it: &Value| it.as_f64().unwrap());
    if property["a"] == 0 {
        return number(keys.get(axis).unwrap_or(keys));
    }
    let keys = keys.as_array().unwrap();
    let next = keys.iter().position(|it| number(&it["t"]) > frame).unwrap_or(keys.len() - 1);
    let (from, to) = (&keys[next - 1], &keys[next]);
    let share = ((frame - number(&from["t"])) / (number(&to["t"]) - number(&from["t"]))).min(1.0);
    let progress = progress_at(share, ["o", "i"].map(|it| number(&from[it]["y"])));
    number(&from["s"][axis]) * (1.0 - progress) + number(&to["s"][axis]) * progress
}

/// From back to front, the centre of each layer that shows at a frame.
fn centers_at(animation: &Value, frame: u64) -> Vec<DVec2> {
    let layers = animation["layers"].as_array().unwrap().iter().rev();
    let shown = layers.filter(|it| (it["ip"].as_u64()..it["op"].as_u64()).contains(&Some(frame)));
    shown
        .map(|it| ["x", "y"].map(|axis| value_at(&it["ks"]["p"][axis], 0, frame as f64)).into())
        .collect()
}

proptest! {
    #![proptest_config(arbitrary::seeded(64))]

    #[test]
    fn keyframes_stay_within_their_tolerance(
        steps in prop::collection::vec((-1.0..1.0f64, 0..40), 1..120),
        tolerance in 0.01..3.0f64,
    ) {
        // Smooth, with a jump now and then.
        let (mut place, mut speed) = (0.0, 0.0);
        let series = Vec::from_iter(steps.iter().map(|&(push, luck)| {
            speed += push;
            place += if luck == 0 { 300.0 * push } else { speed };
            Wanted { value: [place, place.abs()], tolerances: [tolerance, (2.0 + push) * tolerance] }
        }));
        let property = serde_json::to_value(property(7, &series)).unwrap();
        for (frame, Wanted { value, tolerances }) in (7..).zip(&series) {
            for (axis, wanted) in value.iter().enumerate() {
                let error = (value_at(&property, axis, f64::from(frame)) - wanted).abs();
                prop_assert!(error <= tolerances[axis] + 1e-9, "{error} at frame {frame}");
            }
        }
    }
}

#[test]
fn a_throw_takes_two_keyframes_and_a_rest_takes_none() {
    let thrown = "bursts = [{ count = 1 }]\ndirection = -30\nspeed = 200\nacceleration = [0, 500]";
    let animation = animation(&parse(&format!("[[emitter]]\nsprite = 'builtin:square'\n{thrown}")));
    let transform = &animation["layers"][0]["ks"];
    assert_eq!(["x", "y"].map(|it| transform["p"][it]["k"].as_array().unwrap().len()), [2, 2]);
    assert!(["s", "r", "o"].iter().all(|it| transform[it]["a"] == 0), "{transform}");
}

#[test]
fn confetti_is_small_and_each_piece_is_within_half_a_pixel_and_in_its_order() {
    let mut effect = Preset::builtin("confetti").unwrap().effect;
    let size = bytes(&plan(&effect).unwrap(), "a.lottie").len();
    assert!(size < 80_000, "{size}");

    // A trail has pieces that are never seen, which get no layers.
    effect.emitters[0].trail = None;
    let (animation, mut player) = (animation(&effect), Player::new(&effect).unwrap());
    for frame in 0..90 {
        player.seek(frame as f64 / 30.0);
        let (quads, centers) = (player.frame(), centers_at(&animation, frame));
        let on_stage = |center: &DVec2| (center - 320.0).as_vec2();
        let distances =
            quads.iter().zip(&centers).map(|it| on_stage(it.1).distance(it.0.center().into()));
        assert!(
            centers.len() == quads.len() && distances.fold(0.0, f32::max) <= ERROR_PX as f32,
            "{frame}"
        );
    }
}

#[test]
fn a_loop_closes_and_its_cues_are_markers() {
    let text = "loop = true\nduration = 1\n[[cue]]\nname = 'go'\ntime = 0\n[[cue]]\nname = 'é\"'\ntime = 0.25\n\
        [[emitter]]\nrate = 7\nlifetime = 2.3\nspeed = 60\nspread = 180\nsprite = 'builtin:disc'";
    let animation = animation(&parse(text));
    let (first, last) = (centers_at(&animation, 0), centers_at(&animation, 29));
    let go_on =
        last.iter().filter(|it| first.iter().any(|next| it.distance(*next) < 2.0 + 2.0 * ERROR_PX));
    assert!(animation["op"] == 30 && last.len() > 14 && go_on.count() >= last.len() - 1);
    let markers =
        serde_json::json!([{ "cm": "go", "tm": 0, "dr": 0 }, { "cm": "é\"", "tm": 7.5, "dr": 0 }]);
    assert_eq!(animation["markers"], markers);
}

#[test]
fn flat_sprites_are_shapes_and_the_rest_are_images() {
    for (sprite, shape) in
        [("square", Some("rc")), ("disc", Some("el")), ("heart", Some("sh")), ("glow", None)]
    {
        let keys = format!(
            "bursts = [{{ count = 1 }}]\ncolor = [[0, '#f00'], [1, '#00f']]\nsprite = 'builtin:{sprite}'"
        );
        let animation = animation(&parse(&format!("[[emitter]]\n{keys}")));
        let [layers, assets] = ["layers", "assets"].map(|it| animation[it].as_array().unwrap());
        assert_eq!(layers[0]["shapes"][0]["ty"].as_str(), shape);
        assert!(if shape.is_some() {
            layers.len() == 1 && assets.is_empty()
        } else {
            layers.len() == assets.len() && assets.len() > 8
        });
    }
}

#[test]
fn an_outline_has_the_area_of_its_sprite() {
    for builtin in
        [Builtin::Ring, Builtin::Star, Builtin::Snowflake, Builtin::Shock, Builtin::Shine]
    {
        let picture = spritz_core::sprite::builtin::picture(builtin);
        let ink = picture.pixels().map(|it| f32::from(it[3]) / 255.0).sum::<f32>()
            / picture.pixels().len() as f32;
        let area_of = |it: &Vec<Vec2>| {
            it.iter().zip(it.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum::<f32>()
        };
        let area = outlines(picture, 0.001).iter().map(area_of).sum::<f32>().abs();
        assert!((area / ink - 1.0).abs() < 0.02, "{builtin:?}: {area} for {ink}");
    }
}

#[test]
fn too_many_particles_are_refused_with_advice_and_losses_are_named() {
    let burst = |count: usize| {
        parse(&format!(
            "[[emitter]]\nname = 'dust'\nlifetime = 0.05\nadditive = 1\nbursts = [{{ count = {count} }}]"
        ))
    };
    let error = plan(&burst(1001)).err().unwrap().to_string();
    assert!(error.contains("\"dust\" has 1001 of them: lower its rate"), "{error}");
    let warnings = plan(&burst(1000)).unwrap().warnings.join("\n");
    assert!(
        warnings.contains("\"dust\": Lottie has no blending") && warnings.contains("1000 layers"),
        "{warnings}"
    );
}
