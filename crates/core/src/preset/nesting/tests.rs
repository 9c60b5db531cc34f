use std::fs;

use tempfile::TempDir;

use crate::{Effect, Player, Preset, Problems};

const NEST: &str = "[[emitter]]; kind = 'effect'";

/// Saves presets, with `; ` for a new line, and flattens the first.
fn flattened(files: &[(&str, &str)]) -> Result<Effect, Problems> {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text.replace("; ", "\n")).unwrap();
    }
    Ok(Preset::load(folder.path().join(files[0].0))?.flattened()?.effect)
}

#[track_caller]
fn assert_fails(files: &[(&str, &str)], words: &[&str]) {
    let message = flattened(files).unwrap_err().to_string();
    assert!(words.iter().all(|it| message.contains(it)), "{message}");
}

#[test]
fn any_preset_that_ends_gives_its_own_particles_elsewhere_and_later() {
    use crate::effect::Track;

    let presets = Preset::builtin_names().map(|name| (name, Preset::builtin(name).unwrap().effect));
    // Turbulence, a shake and a wobble follow the stage and the clock, so they are others there and then.
    let is_calm = |effect: &Effect| {
        let shakes =
            |it| [Track::Shake, Track::Wobble].iter().any(|&track| effect.has_track(it, track));
        effect.emitters.iter().all(|it| it.turbulence.is_none() && !shakes(it))
    };
    for (name, inner) in
        presets.filter(|(_, it)| !it.looping && !it.waits_for_release() && is_calm(it))
    {
        let text = format!(
            "duration = 9; {NEST}; file = '{name}'; seed = 0; position = [30, -20]; start = 0.5"
        );
        let outer = flattened(&[("a.toml", &text)]).unwrap();
        let [mut alone, mut nested] = [&inner, &outer].map(crate::sim::tests::unpainted);
        let secs = 0.213 * inner.duration;
        alone.seek(secs);
        nested.seek(secs + 0.5);
        assert!(!alone.frame().is_empty() && alone.frame().len() == nested.frame().len(), "{name}");
        for (own, moved) in alone.frame().iter().zip(nested.frame().iter()) {
            let ([x, y], [moved_x, moved_y]) = (own.center(), moved.center());
            let distance = (moved_x - x - 30.0).hypot(moved_y - y + 20.0);
            assert!(
                distance < 0.05 && (own.size()[1] - moved.size()[1]).abs() < 0.05,
                "{name}: {own:?}, {moved:?}"
            );
        }
    }
}

#[test]
fn a_nested_loop_runs_from_its_start_to_its_stop_under_the_tracks_of_its_emitter() {
    let outer =
        format!("duration = 9; {NEST}; file = 'b.toml'; start = 1; stop = 4; animate.scale = 2");
    let inner = "duration = 1; loop = true; [[emitter]]; bursts = [{ time = 0.5, count = 1 }]; lifetime = 0.2; size = 5";
    let mut player =
        Player::new(&flattened(&[("a.toml", &outer), ("b.toml", inner)]).unwrap()).unwrap();
    let widths = [0.6, 1.6, 2.0, 3.6, 4.6].map(|secs| {
        player.seek(secs);
        player.frame().first().map(|it| it.size()[0])
    });
    assert_eq!(widths, [None, Some(10.0), None, Some(10.0), None]);
}

#[test]
fn paths_count_from_the_file_that_has_them() {
    let files = [
        ("a.toml", &*format!("{NEST}; name = 'x'; file = 'parts\\b.toml'")),
        (
            "parts/b.toml",
            &format!(
                "{NEST}; name = 'y'; file = '../c.toml'; [[emitter]]; name = 'z'; sprite = 'b.png'"
            ),
        ),
        ("c.toml", "[[emitter]]; name = 'z'; sprite = 'c.png'"),
    ];
    let effect = flattened(&files).unwrap();
    let found: Vec<_> =
        effect.emitters.iter().map(|it| (&*it.name, it.sprite.path().unwrap())).collect();
    assert_eq!(found, [("x/y/z", "c.png"), ("x/z", "parts/b.png")]);
}

#[test]
fn a_cycle_a_missing_file_and_a_mistake_inside_are_errors_with_their_places() {
    let [of_a, of_b] = ["a", "b"].map(|it| format!("{NEST}; file = '{it}.toml'"));
    assert_fails(&[("a.toml", &of_b), ("b.toml", &of_a)], &["a.toml:3:", "b.toml:3:", "cycle"]);
    assert_fails(&[("a.toml", &of_a)], &["a.toml:3:", "cycle"]);
    assert_fails(&[("a.toml", &of_b)], &["a.toml:3:", "b.toml"]);
    let bad = "[[emitter]]; animate.size = [[0, 1, 'bak-out'], [1, 2]]";
    assert_fails(&[("a.toml", &of_b), ("b.toml", bad)], &["a.toml:3:", "b.toml:2:", "back-out"]);
    assert_fails(&[("a.toml", &format!("{NEST}; file = 'sparkel'"))], &["a.toml:3:", "sparkle"]);
}

#[test]
fn effects_that_multiply_are_refused_before_they_are_all_read() {
    let texts: Vec<_> = (0..7)
        .map(|it| (format!("{it}.toml"), format!("{NEST}; file = '{}.toml'; ", it + 1).repeat(40)))
        .collect();
    for last in ["[[emitter]]; rate = 1", ""] {
        let files: Vec<_> =
            texts.iter().map(|it| (&*it.0, &*it.1)).chain([("7.toml", last)]).collect();
        assert_fails(&files, &["0.toml:3:", "the limit"]);
    }
}

#[test]
fn a_warning_inside_is_one_of_the_emitter_that_names_the_file() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("a.toml"), "[[emitter]]\nkind = 'effect'\nfile = 'b.toml'")
        .unwrap();
    fs::write(folder.path().join("b.toml"), "[[emitter]]\nkind = 'widget'\nname = 'Host'").unwrap();
    let warnings = Preset::load(folder.path().join("a.toml"))
        .unwrap()
        .flattened()
        .unwrap()
        .warnings
        .to_string();
    assert!(
        ["a.toml:3:", "b.toml:3:", "\"host\""].iter().all(|it| warnings.contains(it)),
        "{warnings}"
    );
}

#[test]
fn sprites_and_children_are_the_same_nested_as_alone_until_the_stop() {
    let sprite = "[[emitter]]; kind = 'sprite'";
    for inner in [
        format!("loop = true; {sprite}; name = 's'; speed = 100; {sprite}; name = 's 2'; spin = 70"),
        format!("loop = true; {sprite}; size = [[0, 0], [1, 100]]"),
        format!("{sprite}; size = [[0, 0], [1, 100]]; start = 1; stop = 5"),
        "[[emitter]]; name = 'p'; position = [9, 0]; bursts = [{ count = 1 }]; lifetime = 2; speed = 20; \
         [[emitter]]; parent.emitter = 'p'; bursts = [{ count = 1 }]; lifetime = 0.55; animate.scale = 2".to_owned(),
    ] {
        let outer = format!("duration = 9; {NEST}; file = 'b.toml'; position = [100, 0]; stop = 2.6");
        let effects = [flattened(&[("b.toml", &inner)]), flattened(&[("a.toml", &outer), ("b.toml", &inner)])];
        let [mut alone, mut nested] = effects.map(|it| Player::new(&it.unwrap()).unwrap());
        let shown = |player: &mut Player, secs: f64, right: f32| {
            player.seek(secs);
            let quads = player.frame().quads().iter().filter(|it| it.color()[3] > 0.0);
            Vec::from_iter(quads.map(|it| [it.center()[0] + right, it.center()[1], it.size()[0], it.angle_degrees()].map(f32::round)))
        };
        let expected = shown(&mut alone, 2.4, 100.0);
        assert!(!expected.is_empty() && shown(&mut nested, 2.4, 0.0) == expected, "{inner}");
        assert!(shown(&mut nested, 2.7, 0.0).is_empty(), "{inner}");
    }
}

#[test]
fn the_moves_of_widgets_of_one_name_add_up() {
    let host = "[[emitter]]; name = 'host'; kind = 'widget'";
    let outer = format!(
        "{NEST}; file = 'b.toml'; position = [70, 0]; {host}; animate.turn = 5; {NEST}; file = 'b.toml'; start = 1"
    );
    let inner = format!("animate.turn = 10; {host}; animate.scale = [[0, 1], [1, 3]]");
    let mut player =
        Player::new(&flattened(&[("a.toml", &outer), ("b.toml", &inner)]).unwrap()).unwrap();
    player.seek(1.5);
    let poses: Vec<_> =
        player.widgets().map(|(name, it)| (name, it.offset, it.angle_degrees, it.scale)).collect();
    assert_eq!(poses, [("host", [0.0; 2], 25.0, [6.0; 2])]);
}

#[test]
fn what_nesting_would_change_or_overfill_is_refused_with_advice() {
    let outer = format!("duration = 200; {NEST}; file = 'b.toml'; [[emitter]]; anchor = [1, 0]");
    let fails = |inner: &str, advice| {
        assert_fails(&[("a.toml", &outer), ("b.toml", inner)], &["a.toml:4:", advice])
    };
    fails("parameters.host.default = [9, 9]", "declare `host`");
    fails(
        "loop = true; animate.size = [[0, 1], [1, 2], [2, 1]]",
        "100 times, which gives a track 300 keys",
    );
}

#[test]
fn two_copies_of_an_effect_each_have_their_own_timed_cues_and_share_the_games() {
    let inner = "cue = [{ name = 'a', time = 0.25 }, { name = 'tap' }]; [[emitter]]; lifetime = 0.1; \
        bursts = [{ cue = 'a', count = 1 }, { cue = 'tap', count = 5 }]";
    let outer = format!("{NEST}; file = 'b.toml'; {NEST}; file = 'b.toml'; start = 1");
    let mut player =
        Player::new(&flattened(&[("a.toml", &outer), ("b.toml", inner)]).unwrap()).unwrap();
    player.seek(1.3);
    assert_eq!(Vec::from_iter(player.cues().iter().map(|it| it.time_secs)), [0.25, 1.25]);
    assert_eq!(player.frame().len(), 1);
    player.fire("tap").unwrap();
    assert_eq!(player.frame().len(), 11);
}

#[test]
fn a_cue_past_the_end_of_a_nested_loop_is_not_fired_by_its_number() {
    let inner = "loop = true; duration = 1; parameters.p.default = 0; \
        cue = [{ name = 'a', time = 5, parameter = 'p', reaches = 1 }]";
    let outer = "[[emitter]]; kind = 'effect'; file = 'inner.toml'";
    let effect = flattened(&[("outer.toml", outer), ("inner.toml", inner)]).unwrap();
    assert_eq!(effect.cues, [crate::effect::Cue::new("a")]);
}
