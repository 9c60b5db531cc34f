//! The subset, its halos and its cost.

use proptest::prelude::*;
use spritz_core::arbitrary::{EXTRAS, seeded};
use spritz_core::effect::values::spline::around;
use spritz_core::effect::{Curve, CurveKey};

use super::*;
use crate::roblox::spray::{Estimator, Halos, Subset};

#[test]
fn whatever_changes_the_particles_is_listed_by_its_key() {
    let others = [
        "start = 0.5",
        "stop = 0.7",
        "direction = 40",
        "flipbook = { grid = [2, 1], fps = 9 }",
        "shape = { kind = 'box', size = [9, 9], radial = true }",
        "bursts = [{ count = 1, times = 65, every = 0.01 }]",
    ];
    for line in EXTRAS.iter().chain(&others) {
        let effect = effect(&format!("[[emitter]]\nrate = 20\nspeed = 50\nspread = 30\n{line}"));
        let (subset, key) = (Subset::of(&effect), line.split(' ').next().unwrap());
        let look = |it: &Effect| {
            quads(it, 0.9)
                .iter()
                .map(|it| (it.center(), it.size().map(f32::round), it.color()))
                .collect::<Vec<_>>()
        };
        match key {
            "aspect" | "bursts" | "color_map" if subset.losses.is_empty() => {
                assert_eq!(look(&subset.effect), look(&effect))
            }
            _ => assert!(
                subset.losses.to_string().contains(&format!("emitter 1, {key}")),
                "{line}: {}",
                subset.losses
            ),
        }
    }
}

#[test]
fn a_stream_that_stops_keeps_its_count_and_its_timing() {
    let effect = effect("[[emitter]]\nrate = 500\nstart = 0.5\nstop = 1.5\nlifetime = 9");
    let shown = Subset::of(&effect).effect;
    assert_eq!([0.49, 5.0].map(|secs| quads(&shown, secs).len()), [0, 500]);
    assert!(quads(&shown, 1.0).len().abs_diff(250) < 8);
}

#[test]
fn an_export_names_its_losses_and_offers_to_bake() {
    let text = r#"
        loop = true
        emitter = [
            { name = "shell", rate = 2, speed = 300, trail = {} },
            { name = "stars", parent = { emitter = "shell" }, bursts = [{ count = 9 }] },
        ]
    "#;
    let (folder, effect) = (TempDir::new().unwrap(), Preset::parse(text, "shells").unwrap().effect);
    let warnings = export(&effect, folder.path(), &folder.path().join("a"), false).1.join("\n");
    for words in ["loop: ", "\", parent: ", "\", trail: ", "bake"] {
        assert!(warnings.contains(words), "{words} is not in {warnings}");
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    /// With 21 or 22 keys, every way of dropping some can be tried.
    #[test]
    fn a_curve_is_reduced_with_the_least_error(values in proptest::collection::vec(0.0..100.0f64, 21..=22)) {
        let last = values.len() - 1;
        let knots: Vec<_> = values.iter().enumerate().map(|(index, &it)| (index as f64 / last as f64, [it, 0.0])).collect();
        let error = |kept: &[_]| knots.iter().map(|it| (around(kept, it.0)[0][0] - it.1[0]).abs()).fold(0.0, f64::max);
        let without = |(a, b)| (0..=last).filter(|&it| it != a && it != b).map(|it| knots[it]).collect::<Vec<_>>();
        let choices = (1..last).flat_map(|a| (1..last).map(move |b| (a, b))).map(without).filter(|it| it.len() <= 20);
        let least = choices.map(|it| error(&it)).fold(f64::MAX, f64::min);

        let emitters = vec![Emitter { size: Curve::through(knots.clone()), ..Emitter::new("a") }];
        let kept = Subset::of(&Effect { emitters, ..Effect::default() }).effect.emitters[0].size.straightened();
        prop_assert!(kept.len() <= 20 && error(&kept) <= least + 1e-9);
    }
}

#[test]
fn a_long_curve_keeps_its_spike_and_its_step() {
    let value = |index| {
        if index == 100 {
            90.0
        } else if index > 200 {
            40.0
        } else {
            f64::from(index % 2)
        }
    };
    let keys: Vec<_> = (1..=256)
        .map(|it| {
            CurveKey::new(f64::from(if it == 201 { 200 } else { it }) / 300.0, value(it), 0.0)
        })
        .collect();
    for smooth in [false, true] {
        let emitters = vec![Emitter {
            size: Curve { smooth, ..Curve::new(keys.clone()) },
            ..Emitter::new("a")
        }];
        let subset = Subset::of(&Effect { emitters, ..Effect::default() });
        let kept = subset.effect.emitters[0].size.straightened();
        assert!(kept.len() <= 20 && (kept[0].0, kept[kept.len() - 1].0) == (0.0, 1.0));
        assert_eq!(
            (around(&kept, 100.0 / 300.0)[0][0], around(&kept, 200.0 / 300.0)[1][0]),
            (90.0, 40.0)
        );
        assert!(subset.losses.to_string().contains("size"));
    }
}

#[test]
fn a_glow_is_halos_behind_a_particle_that_covers() {
    let glowing = effect(
        "[[emitter]]\nbursts = [{ count = 1 }]\nsize = 100\nopacity = 0.8\nadditive = 0.5\nhalos = 2",
    );
    let (mut player, mut halos) =
        (Player::new(&Subset::of(&glowing).effect).unwrap(), Halos::default());
    let found: Vec<_> = halos
        .frame(&mut player)
        .iter()
        .map(|it| (it.size()[0].round(), (it.color()[3] * 1000.0).round(), it.additive()))
        .collect();
    assert_eq!(found, [(190.0, 81.0, 0.0), (145.0, 180.0, 0.0), (100.0, 800.0, 0.0)]);
}

#[test]
fn only_what_changes_is_written_and_each_saving_is_real() {
    let estimator = |lines: &str| {
        let text =
            format!("[[emitter]]\nname = 'a'\nbursts = [{{ time = 0.71, count = 100 }}]\n{lines}");
        Estimator::new(&Subset::of(&effect(&text)).effect).unwrap()
    };
    let writes = |lines, secs| estimator(lines).at(secs).writes();
    assert_eq!(
        [writes("", 0.71), writes("", 1.0), writes("speed = 9\nadditive = 1", 1.0)],
        [500, 0, 200]
    );
    assert_eq!(
        [1.2, 1.22].map(|secs| writes("flipbook = { grid = [2, 2], fps = 2 }", secs)),
        [200, 200]
    );

    let peak = estimator("additive = 1\nhalos = 3").peak();
    let (edit, saved_ms) = peak.savings().remove(0);
    assert_eq!((peak.time_secs, peak.labels(), edit.as_str()), (0.71, 400, "No halos in a"));
    assert!((peak.millis() - saved_ms - estimator("").peak().millis()).abs() < 1e-9);
}

#[test]
fn the_subset_of_an_effect_at_the_limits_is_within_them() {
    let text =
        "[[emitter]]\nbursts = [{ time = 1e9, count = 1, times = 2 }]\nsize = 1e9\naspect = 4";
    let Subset { effect, losses } = Subset::of(&effect(text));
    let emitter = &effect.emitters[0];
    assert_eq!([emitter.bursts[1].time, emitter.size.keys[0].value], [1e9; 2]);
    assert_eq!((losses.len(), effect.problems().len()), (2, 0));
}

#[test]
fn a_parameter_keeps_the_value_that_it_has() {
    let emitter = "[[emitter]]\nrate = 20\nbursts = [{ count = 3 }]\nspeed = 50\nspread = 30\nopacity = 0.4\n\
                   shape = { kind = 'box', size = [40, 20] }";
    let parameters =
        "[parameters]\nn = { default = 2 }\nc = { default = '#ff8000' }\np = { default = [3, 5] }";
    let look = |it: &Effect| {
        let quads = quads(it, 1.2);
        Vec::from_iter(quads.iter().map(|it| (it.center().map(f32::round), it.size(), it.color())))
    };
    let numbers =
        ["rate", "lifetime", "spread", "speed", "birth_size", "size", "opacity", "shape_size"];
    let others =
        ["count = 'n', lifetime = 'n'", "shape_size = 'p'", "color = 'c'", "birth_color = 'c'"];
    for binding in
        numbers.map(|it| format!("{it} = 'n'")).into_iter().chain(others.map(String::from))
    {
        let bound = effect(&format!("{parameters}\n{emitter}\nbind = {{ {binding} }}"));
        let subset = Subset::of(&bound);
        assert_eq!(look(&subset.effect), look(&bound), "{binding}");
        assert_ne!(look(&bound), look(&effect(emitter)), "{binding}");
        assert!(!subset.losses.to_string().contains("bind"), "{}", subset.losses);
    }
}
