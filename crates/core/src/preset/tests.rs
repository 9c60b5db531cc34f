//! Reading and writing presets, and the messages for invalid ones.

use std::fs;

use proptest::prelude::*;

use super::Preset;
use crate::arbitrary;
use crate::effect::schema::Record;
use crate::effect::*;
use crate::problem::Problems;

fn emitter(keys: &str) -> Result<Preset, Problems> {
    Preset::parse(&format!("[[emitter]]\n{keys}"), "test.toml")
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn an_effect_survives_writing_and_reading(mut effect in prop_oneof![arbitrary::any_effect(), arbitrary::choreographed_effect(), arbitrary::effect_with_pieces()]) {
        // A lone key's time means nothing, and the short form has no place for it.
        for emitter in &mut effect.emitters {
            for curve in [&mut emitter.size, &mut emitter.squash, &mut emitter.opacity] {
                if let [key] = &mut curve.keys[..] {
                    key.time = 0.0;
                }
            }
            if let [key] = &mut emitter.color.keys[..] {
                key.time = 0.0;
            }
        }
        prop_assert_eq!(Preset::parse(&effect.to_toml(), "other").unwrap().effect, effect);
    }

    #[test]
    fn a_damaged_preset_never_panics(start in 0..1500usize, cut in 0..30usize, patch in "[-\\[\\]{}=,.#\"0-9a-zé\n]{0,6}") {
        let text = include_str!("../../../../presets/fire.toml");
        let damaged = format!("{}{patch}{}", &text[..start], &text[start + cut..]);
        match Preset::parse(&damaged, "fire.toml") {
            Ok(preset) => prop_assert!(!preset.effect.problems().has_errors()),
            Err(problems) => prop_assert!(problems.to_string().starts_with("fire.toml:")),
        }
    }
}

#[test]
fn an_empty_emitter_has_the_formats_defaults() {
    let effect = emitter("[[emitter]]\nname = 'a'").unwrap().effect;
    assert_eq!((effect.duration, effect.stage, effect.looping), (2.0, [512, 512], false));
    let [first, second] = &effect.emitters[..] else { panic!("two emitters were given") };
    assert_eq!((first.name.as_str(), first.direction), ("emitter 1", -90.0));
    assert_eq!(second.seed, 0xe40c_292c, "FNV-1a of \"a\"");
}

#[test]
fn short_forms_mean_what_the_format_says() {
    let effect = emitter("size = [10, 30]\ncolor = '#F80'\nspeed = 3").unwrap().effect;
    let emitter = &effect.emitters[0];
    assert_eq!(emitter.size.keys, [CurveKey::new(0.0, 20.0, 10.0)]);
    assert_eq!(emitter.color, Gradient::constant(Color::rgb(0xff, 0x88, 0)));
    assert_eq!(emitter.speed, Range::fixed(3.0));
}

#[test]
fn an_error_names_the_line_the_key_and_the_remedy() {
    let many_keys = format!("size = [{}]", "[0, 1],".repeat(257));
    let many_bursts = format!("bursts = [{}]", "{count=1},".repeat(10_001));
    for (keys, expected) in [
        ("lifetme = 2", "did you mean `lifetime`?"),
        ("lifetime = 601", "lifetime: must be at most 600 s"),
        ("speed = [5, 1]", "write [1, 5]"),
        ("drag = nan", "drag: must be a finite number"),
        ("size = [[0, inf]]", "size: must be a finite number"),
        ("size = [[0.5, 1], [0.2, 1]]", "times must rise"),
        ("sprite = 'builtin:glo'", "did you mean `glow`?"),
        ("shape = { kind = 'elipse' }", "not one of \"box\", \"ellipse\""),
        ("color = 'orange'", "#rrggbb"),
        ("animate.size = [[0, 1, 'bak-out'], [1, 2]]", "did you mean `back-out`?"),
        ("animate.size = [[0, 1, [2, 0, 1, 1]], [1, 2]]", "x1 and x2 must be from 0 to 1"),
        ("animate.offset = [[0, 5]]", "this track takes a pair"),
        ("animate.shake = -1", "must be at least 0"),
        ("path = [[1, 0, 0], [0.5, 9, 9]]", "times must rise"),
        ("parent = { emitter = 'emiter 1' }", "did you mean `emitter 1`?"),
        (
            "parent = { emitter = 'b' }\n[[emitter]]\nname = 'b'\nparent = { emitter = 'emitter 1' }",
            "cycle",
        ),
        (
            "bursts = [{ count = 9999 }]\nparent = { emitter = 'b' }\n[[emitter]]\nname = 'b'\nrate = 1000",
            "the limit is 8000000",
        ),
        ("rate = 1000\nlifetime = 600\nfloor = { y = 0 }", "the limit is 200000000"),
        ("rate = 1e6\ntrail = { segments = 8 }", "the limit is 8000000"),
        ("order = [0, 2]\npalette = ['#f00', '#00f']", "go from 0 to 1"),
        ("rate = 9e6\nmax_particles = 9000000", "the limit is 8000000"),
        (&many_keys, "the limit is 256"),
        (&many_bursts, "the limit is 10000"),
    ] {
        let message = emitter(keys).unwrap_err().to_string();
        let is_it = |line: &str| line.starts_with("test.toml:2:") && line.contains(expected);
        assert!(message.lines().any(is_it), "{message}");
    }
}

#[test]
fn a_group_is_checked_at_its_own_place() {
    let read = |text: &str| Preset::parse(&format!("[group.a]\n{text}\n[[emitter]]"), "test.toml");
    for (keys, expected) in
        [("pivit = [1, 2]", "`pivot`?"), ("bind.turn = 'x'", "no parameter is named")]
    {
        let message = read(keys).unwrap_err().to_string();
        assert!(message.contains("test.toml:2:") && message.contains(expected), "{message}");
    }
    assert!(read("").unwrap().warnings.to_string().contains("no emitter has `group = \"a\"`"));
}

#[test]
fn a_group_that_is_spelled_in_two_ways_is_warned_of() {
    let warnings = |name: &str| {
        let text = format!("group = 'prize'\n[[emitter]]\ngroup = '{name}'\n[group.prize]");
        emitter(&text).unwrap().warnings.to_string()
    };
    assert!(warnings("Prize ").contains("spelled differently from the group \"prize\""));
    assert_eq!(warnings("prize 2"), "");
}

#[test]
fn every_track_and_ease_is_documented() {
    use values::choice::Choice;
    let manual = include_str!("../../../../docs/format.md");
    for name in Track::Rate.names().iter().chain(EasingCurve::Sine.names()) {
        assert!(manual.contains(&format!("`{name}`")), "{name} is not in docs/format.md");
    }
}

#[test]
fn a_newer_version_is_refused_for_that_alone() {
    let problems = Preset::parse("version = 2\nsomething_new = 1", "test.toml").unwrap_err();
    assert!(problems.len() == 1 && problems[0].message().contains("newer"), "{problems}");
}

#[test]
fn an_empty_file_is_warned_of() {
    let warnings = Preset::parse("", "test.toml").unwrap().warnings.to_string();
    assert!(warnings.starts_with("test.toml") && warnings.contains("no emitters"), "{warnings}");
}

#[test]
fn a_path_that_will_not_play_as_it_reads_is_warned_of() {
    for (keys, expected) in [
        ("path = [[0, 0, 0], [0.1, 400, 0]]\nspacing = 10\nmax_particles = 100", "slows to 100"),
        ("path = { keys = [[0, 0, 0], [3, 300, 0]], closed = true }", "closes with a jump"),
        ("path = [[0, 0, 0], [1, 0, -9]]\nfollow = true\nfloor = { y = 9 }", "off the floor"),
    ] {
        let warnings = emitter(keys).unwrap().warnings.to_string();
        assert!(warnings.contains(expected), "{keys}: {warnings}");
    }
}

#[test]
fn thinning_by_max_particles_warns() {
    assert!(emitter("rate = 100\nmax_particles = 100").unwrap().warnings.is_empty());
    let warnings = emitter("rate = 100\nmax_particles = 40").unwrap().warnings.to_string();
    assert!(warnings.contains("slows to 40.0 a second"), "{warnings}");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "name = 'Été'\n[[emitter]]\nrate = 3\n";
    let utf_16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_bom = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let folder = tempfile::tempdir().unwrap();
    let load = |bytes: Vec<u8>| {
        fs::write(folder.path().join("a b.TOML"), bytes).unwrap();
        Preset::load(folder.path().join("a b.TOML"))
            .map(|it| it.effect)
            .map_err(|it| it.to_string())
    };
    let clean = load(text.into()).unwrap();
    assert_eq!([load(with_bom).unwrap(), load(utf_16).unwrap()], [clean.clone(), clean]);
    assert!(load(b"name = '\xC9t\xE9'".into()).unwrap_err().contains(":1:9: is not UTF-8"));
    assert!(load(vec![b' '; (4 << 20) + 1]).unwrap_err().contains("4 MiB"));
}

#[test]
fn the_gallery_is_described_and_a_good_part_of_it_keeps_to_sprays_model() {
    const SPRAYS_KEYS: &str = "name seed enabled position rate start stop bursts max_particles \
        lifetime shape direction spread speed acceleration drag rotation spin align size squash \
        opacity color brightness additive sprite flipbook";
    let is_sprays = |it: &Emitter| {
        let mut keys = it.properties().iter().zip(it.changed()).filter(|(_, is_set)| *is_set);
        keys.all(|(property, _)| SPRAYS_KEYS.split(' ').any(|key| key == property.key))
            && it.shape.iter().all(|it| matches!(it.kind, ShapeKind::Box | ShapeKind::Ellipse))
            && it.flipbook.iter().all(|it| it.mode != FlipbookMode::Deck && !it.crossfade)
            && it.bursts.iter().all(|it| it.times == 1)
            && !(it.size.smooth || it.squash.smooth || it.opacity.smooth || it.color.smooth)
    };
    let effects: Vec<_> =
        Preset::builtin_names().map(|name| Preset::builtin(name).unwrap().effect).collect();
    assert!(effects.len() >= 24 && effects.iter().all(|it| it.description.lines().count() == 1));
    assert!(effects.iter().filter(|it| it.emitters.iter().all(is_sprays)).count() >= 5);
}

/// Each key of `record` and of those inside it, and each option as it is written.
fn vocabulary(record: &mut dyn schema::Record) -> Vec<String> {
    use schema::Slot;
    let words = |(property, slot): (&schema::Property, Slot)| {
        let inner = match slot {
            Slot::Table(table) => vocabulary(table.create()),
            Slot::List(list) => vocabulary(list.add()),
            Slot::Groups(_) => vocabulary(&mut Group::default()),
            Slot::Choice(choice) => choice.names().iter().map(|it| format!("\"{it}\"")).collect(),
            _ => Vec::new(),
        };
        inner.into_iter().chain([property.key.to_owned()])
    };
    record.fields().into_iter().flat_map(words).collect()
}

#[test]
fn every_key_and_option_is_documented_and_tested() {
    let manual = include_str!("../../../../docs/format.md");
    let tested = include_str!("../../../../tests/frozen/v1.toml").to_owned()
        + include_str!("../../../../tests/effects/cuts.toml")
        + include_str!("../../../../tests/effects/widgets.toml")
        + include_str!("../../../../tests/effects/egg-hatch/egg-hatch.toml")
        + include_str!("../../../../tests/scenarios/effects/meter.toml")
        + &[&arbitrary::EXTRAS[..], arbitrary::DIRECTIONS, arbitrary::SPRITES, arbitrary::PIECES, &[arbitrary::PARAMETERS]].concat().join("\n").replace('\'', "\"")
        // The random effects set the first three themselves. Nesting has tests of its own for the next
        // two. Then come defaults, and the last two change no particle.
        + r#" sustain "touch" group "effect" file "particles" "right" "bounce" "normal" "oldest-behind" "linear" roblox_sheet_size font"#;
    let has = |text: &str, word: &str| {
        let is_apart = |it: Option<char>| it.is_none_or(|it| !it.is_alphanumeric() && it != '_');
        text.match_indices(word).any(|(at, _)| {
            is_apart(text[..at].chars().last()) && is_apart(text[at + word.len()..].chars().next())
        })
    };
    let words = vocabulary(&mut Effect::default());
    assert!(words.len() > 100);
    for word in words {
        assert!(has(manual, &word), "{word} is not in docs/format.md");
        assert!(has(&tested, &word), "{word} is not in EXTRAS");
    }
}

#[test]
fn a_preset_for_a_ui_starts_on_its_host() {
    use super::builtin::{BUILTIN, Category};
    // These cover their hosts, which are a screen and a table.
    let is_placed = |name: &str| !["flourish", "card-deal"].contains(&name);
    let is_small = |it: Category| ![Category::Moments, Category::Scenery].contains(&it);
    for it in BUILTIN.iter().filter(|it| is_small(it.category) && is_placed(it.name)) {
        let effect = Preset::builtin(it.name).unwrap().effect;
        let roots = Vec::from_iter(effect.emitters.iter().filter(|it| it.parent.is_none()));
        let on_host = roots.iter().filter(|it| it.position[0].hypot(it.position[1]) <= 20.0);
        // One that has the host among its emitters is laid out around that.
        let host = roots.iter().find(|it| it.name == "host").map(|it| it.position);
        assert!(host == Some([0.0; 2]) || 2 * on_host.count() >= roots.len(), "{}", it.name);
    }
}

#[test]
fn too_many_parameters_are_one_error() {
    let parameters = String::from_iter((0..65).map(|it| format!("p{it} = {{ default = 1 }}\n")));
    let text = format!("[parameters]\n{parameters}[[emitter]]\nbind = {{ size = 'p0' }}");
    let message = Preset::parse(&text, "test").unwrap_err().to_string();
    assert!(message.contains("65 parameters") && message.lines().count() == 1, "{message}");
}
