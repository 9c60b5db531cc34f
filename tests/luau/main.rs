//! `spritz export --format luau`, and the runtime playing in a stand-in for Roblox.

mod moments;
mod picture;
mod studio;
#[path = "../scenarios/trace.rs"]
mod trace;

use std::fs;

use mlua::{Function, Lua, Table};
use spritz::Preset;
use spritz::effect::{Emitter, Kind};
use studio::{Export, in_repository, spritz};

#[test]
fn the_runtimes_own_tests_pass() {
    let effects = "paper plain darts chalk button walled hit confetti fire fireworks benchmark benchmark-square";
    assert_all_pass("play", effects);
}

#[test]
fn it_keeps_to_the_rules_of_roblox() {
    assert_all_pass("host", "paper darts hit fire coins payout prize destroy");
}

#[test]
fn it_moves_the_games_widgets_and_cuts_its_labels() {
    assert_all_pass("widgets", "widgets cuts fire");
}

#[test]
fn it_shows_the_games_texts_and_pictures() {
    assert_all_pass("content", "content egg-hatch/egg-hatch");
}

#[test]
fn luau_replays_the_scenarios() {
    let folder = in_repository("tests/scenarios");
    let effects = fs::read_dir(folder.join("effects")).unwrap().map(|it| it.unwrap().path());
    let effects = Vec::from_iter(effects);
    let export = Export::new(&Vec::from_iter(effects.iter().map(|it| it.to_str().unwrap())));
    let source = fs::read_to_string(in_repository("runtimes/luau/tests/replay.luau")).unwrap();
    trace::assert_all_replay(&folder, |calls| {
        let lua = Lua::new();
        export.run::<Function>(&lua, "replay", &source).unwrap().call(calls).unwrap()
    });
}

/// Runs each test of a file in `runtimes/luau/tests`, with an export of `effects`.
fn assert_all_pass(file: &str, effects: &str) {
    let export = Export::new(&Vec::from_iter(effects.split(' ')));
    let path = in_repository(&format!("runtimes/luau/tests/{file}.luau"));
    let source = fs::read_to_string(path).unwrap();
    let load = |lua: &Lua| export.run::<Table>(lua, file, &source).unwrap();
    let names: Vec<String> =
        load(&Lua::new()).pairs::<_, Function>().map(|it| it.unwrap().0).collect();
    let failure = |name: &String| {
        let lua = Lua::new();
        let error = load(&lua).get::<Function>(name.as_str()).unwrap().call::<()>(()).err()?;
        Some(format!("{name}: {error}"))
    };
    let failures: Vec<_> = names.iter().filter_map(failure).collect();
    assert!(names.len() > 10 && failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn an_hour_of_spawns_changes_and_releases_leaves_the_memory_flat() {
    let (export, lua) = (Export::new(&["button"]), Lua::new());
    let source = fs::read_to_string(in_repository("runtimes/luau/tests/hour.luau")).unwrap();
    let play: Function = export.run(&lua, "hour", &source).unwrap();
    // After twenty minutes, its history of changes is full.
    let [warm, later] = [20, 40].map(|minutes| {
        let (labels, created): (u32, u32) = play.call(minutes).unwrap();
        lua.gc_collect().unwrap();
        // `used_memory` counts whole pages, whose number depends on where the objects happen to lie.
        let kib: u32 = lua.load("gcinfo()").eval().unwrap();
        println!("{labels} labels, {created} instances made, {kib} KiB");
        assert!(labels > 0);
        kib
    });
    // Sixteen bytes for each change would be 75 KiB.
    assert!(later < warm + 16, "{warm} KiB, and then {later}");
}

#[test]
fn the_labels_give_the_picture_of_the_roblox_view() {
    // The stand-in draws no text, slice or widget. `moments.rs` plays the presets that have those.
    let is_drawn = |name: &&str| {
        let emitters = Preset::builtin(name).unwrap().effect.emitters;
        let is_plain = |it: &Emitter| it.kind != Kind::Widget && it.slice.is_none();
        *name != "stress" && emitters.iter().all(|it| is_plain(it) && it.sprite.label().is_none())
    };
    let names: Vec<_> = Preset::builtin_names().filter(is_drawn).collect();
    let export = Export::new(&names);
    let with_recipes = Export::new(&["slash", "coins", "hit", "level-up", "confetti"]);
    assert!(!with_recipes.folder.path().join("Effects-atlas-2.png").exists(), "they fit on a page");
    for name in names {
        let effect = Preset::builtin(name).unwrap().effect;
        let frames = (effect.duration * 0.22 * 60.0).round();
        // The bright core of a raindrop is a pixel wide. One sample a pixel hits or misses it by the
        // size of the mipmap, which differs between the two atlases, whereas three samples find it.
        let samples = if name == "rain" { 3 } else { 2 };
        let share = export.distance_from_render(name, &effect, frames, ("--as-roblox", samples));
        println!("{name}: {share:.3} of what the effect adds to its background");
        assert!(share < 0.07, "{name}: {share}");
    }
}

#[test]
fn a_bake_gives_the_studios_own_picture_at_its_own_size() {
    for (name, flags, pages) in
        [("hit", "--bake", 2..=2), ("fire", "--bake", 9..=16), ("hit", "--bake --scale=2", 7..=16)]
    {
        let (export, effect) =
            (Export::with_flags(&[name], flags), Preset::builtin(name).unwrap().effect);
        assert!(pages.contains(&export.stdout.matches("  upload").count()), "{}", export.stdout);
        // The last is in a later cycle of a loop.
        for frames in [6.0, 12.0, if effect.looping { 60.0 * effect.duration + 20.0 } else { 8.0 }]
        {
            let share = export.distance_from_render(name, &effect, frames, ("", 1));
            assert!(share < 0.1, "{name} {flags} at frame {frames}: {share}");
        }
    }
}

#[test]
fn a_baked_emitter_takes_one_label_among_the_live_ones() {
    let export =
        Export::with_flags(&["fireworks", "coins"], "--bake-emitter=shell --bake-emitter=coins");
    let source = fs::read_to_string(in_repository("runtimes/luau/tests/bakes.luau")).unwrap();
    export.run::<()>(&Lua::new(), "bakes", &source).unwrap();
}

#[test]
fn a_budget_of_labels_is_met_by_baking_only_what_it_takes() {
    let labels_and_bakes = |flags| {
        let stdout = Export::with_flags(&["loot-reveal"], flags).stdout;
        let labels = stdout.split("at its peak ").nth(1).unwrap().split(' ').next().unwrap();
        (labels.parse::<u32>().unwrap(), stdout.matches("baked ").count())
    };
    let (live, _) = labels_and_bakes("");
    assert_eq!(labels_and_bakes("--max-labels=100000"), (live, 0));
    assert_eq!(labels_and_bakes("--max-labels=1 --scale=0.2"), (1, 1));
    let (labels, bakes) = labels_and_bakes("--max-labels=30 --scale=0.2");
    assert!(live > 30 && (4..=30).contains(&labels) && bakes > 0, "{live}, {labels}, {bakes}");
}

#[test]
fn the_estimate_counts_the_writes_that_the_runtime_makes() {
    for name in ["benchmark", "confetti", "coins", "fireworks", "hit", "lightning", "flourish"] {
        let export = Export::new(&[name]);
        let estimated: f64 = export
            .stdout
            .split(" labels and ")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        let script = format!(
            "local roblox, Effects = ...
            -- The estimate leaves out the rectangles that are set again, once, when the atlas has loaded.
            roblox.defaults.IsLoaded = false
            local Spritz, effect = require(Effects.Spritz), require(Effects['{name}'])
            roblox.writes = 0
            Spritz.play(effect, roblox.new('Frame', {{ Parent = roblox.new('ScreenGui') }}), {{ fit = 'pixels' }})
            local dearest, writes = 0, 0
            for frame = 0, effect.duration * 60 do
                local cost = 0.96 * roblox.writes + #Spritz.sample(effect, frame / 60)
                if cost > dearest then dearest, writes = cost, roblox.writes end
                roblox.writes = 0
                roblox.frames(1)
            end
            return writes"
        );
        let made: f64 = export.run(&Lua::new(), name, &script).unwrap();
        assert!((estimated - made).abs() <= 1.0, "{name}: {estimated} for {made}");
    }
}

#[test]
fn a_folder_for_rojo_has_the_same_modules_and_remembers_the_asset_id() {
    let export = Export::new(&["hit", "darts"]);
    let folder = export.folder.path();
    let run = |arguments: &str| spritz(folder).args(arguments.split(' ')).output().unwrap();
    assert!(
        export.stdout.contains("upload Effects-atlas.png")
            && run("texture 4242 Effects-atlas.png").status.success()
    );
    fs::copy(in_repository("tests/luau/darts.toml"), folder.join("init.toml")).unwrap();
    let atlas_module = |effects: &str| {
        assert!(run(&format!("export {effects} --format luau -o rojo")).status.success());
        fs::read_to_string(folder.join("rojo/Spritz/Atlas.luau")).unwrap()
    };
    assert!(atlas_module("hit init.toml").contains("\"4242\""));
    for file in ["hit.luau", "hit.d.ts", "init_effect.luau", "atlas.png"] {
        assert!(folder.join("rojo").join(file).is_file(), "{file}");
    }
    assert!(!atlas_module("fire").contains("4242"), "other sprites need another upload");
    for file in fs::read_dir(in_repository("runtimes/luau/Spritz")).unwrap().map(Result::unwrap) {
        let exported = fs::read(folder.join("rojo/Spritz").join(file.file_name())).unwrap();
        assert!(file.file_name() == "Atlas.luau" || exported == fs::read(file.path()).unwrap());
    }

    for (arguments, code, words) in [
        ("hit hit --format luau -o a.rbxm", 1, "both be the module"),
        ("hit --format luau --bake-emitter spraks -o a.rbxm", 1, "sparks"),
        ("snow --format luau --bake --fps 200 --scale 2 -o a.rbxm", 1, "the limit is 256"),
        ("hit fire --format gif -o a.gif", 2, "only the format `luau`"),
    ] {
        let output = run(&format!("export {arguments}"));
        assert!(
            output.status.code() == Some(code)
                && String::from_utf8_lossy(&output.stderr).contains(words)
        );
    }
}

#[test]
fn a_story_plays_over_and_over_and_leaves_nothing_behind() {
    let export = Export::with_flags(&["hit", "egg-hatch/egg-hatch", "fire"], "--stories");
    let script = "local roblox, Effects = ...
        for _, name in { 'hit', 'egg-hatch', 'fire' } do
            local target = roblox.new('Frame', { Parent = roblox.new('ScreenGui'), Size = UDim2.fromOffset(800, 600) })
            local close, Labels, busy = require(Effects[`{name}.story`])(target), require(Effects.Spritz.Labels), 0
            roblox.frames(600)
            for _ = 1, 600 do
                roblox.frames(1)
                busy += math.sign(Labels.inUse)
            end
            close()
            assert(busy > 200 and Labels.inUse == 0 and #target:GetChildren() == 0, `{name}: {busy}, {Labels.inUse}`)
        end";
    export.run::<()>(&Lua::new(), "stories", script).unwrap();
}

#[test]
fn the_self_test_reports_on_every_claim() {
    let export = Export::with_flags(&["hit", "confetti", "egg-hatch/egg-hatch"], "--self-test");
    let script = "local roblox, Effects = ...
        local report
        task.spawn(function() report = require(Effects.SelfTest)() end)
        roblox.frames(600)
        return report";
    let report: String = export.run(&Lua::new(), "self-test", script).unwrap();
    let count = |start: &str| report.lines().filter(|it| it.starts_with(start)).count();
    // The stand-in has no style sheets.
    assert_eq!(
        ["ok: ", "ERROR: a style sheet", "time: confetti"].map(count),
        [14, 1, 1],
        "{report}"
    );
}
