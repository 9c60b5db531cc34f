//! Regression tests: each small input in `tests/faults/` is checked against its right result.

#![cfg(feature = "studio")]

mod support;

use support::Folder;

#[test]
fn a_texels_alpha_counts_twice_under_source_alpha() {
    let picture = Folder::new().picture("render alpha-twice.plist --time 1");
    assert_eq!(picture[(picture.width() / 2, picture.height() / 2)].0, [64, 64, 64, 255]);
}

#[test]
fn a_starling_particle_fades_under_one_and_one() {
    let opacity = &Folder::new().particles("starling-fade.pex", 1.0)[0]["color"][3];
    assert!((opacity.as_f64().unwrap() - 0.5).abs() < 1e-3, "{opacity}");
}

#[test]
fn a_fountain_that_falls_far_is_framed_by_its_emitter_and_its_arc() {
    let folder = Folder::new();
    let half_px = f64::from(folder.picture("render far-fountain.plist --time 4").height()) / 2.0;
    let heights: Vec<_> = folder
        .particles("far-fountain.plist", 4.0)
        .iter()
        .map(|it| it["y"].as_f64().unwrap())
        .collect();
    let (top, emitter) = (heights.iter().copied().fold(0.0, f64::min), heights[heights.len() - 1]);
    assert!(top - 8.0 > -half_px && emitter < half_px, "{top} to {emitter} of {half_px}");
    assert!(emitter - top > 0.35 * half_px, "the arc is too small a part of {half_px}");
}

#[test]
fn a_ui_scale_is_followed_and_the_second_spread_angle_is_named() {
    let folder = Folder::new();
    assert_eq!(folder.particles("scaled-card.rbxmx", 1.0)[0]["width"], 20.0);
    folder.run("import scaled-card.rbxmx -o out").assert_says(0, &["SpreadAngle.Y", "(in shop)"]);
}

#[test]
fn another_tools_file_is_told_what_it_is() {
    for line in [
        "check godot-material.tres",
        "import godot-material.tres -o out",
        "list godot-material.tres",
    ] {
        let run = Folder::new().run(line);
        run.assert_says(
            1,
            &["godot-material.tres: is a Godot resource", ".rbxm", ".plist", ".tscn"],
        );
        assert!(!run.stderr.contains("TOML"), "{}", run.stderr);
    }
}

#[test]
fn two_surprises_keep_their_particles_and_are_warned_of() {
    let folder = Folder::new();
    folder.run("check same-bursts.toml").assert_says(0, &["max_particles", "firing 5", "firing 1"]);
    assert_eq!(folder.particles("same-bursts.toml", 1.0).len(), 8);
    folder.write("fewer.toml", folder.text("same-bursts.toml").replace("times = 8", "times = 4"));
    assert_eq!(folder.run("check fewer.toml").stderr, "");

    folder.run("check undrawn-parents.toml").assert_says(0, &["hidden still have children"]);
    assert_eq!(folder.particles("undrawn-parents.toml", 0.3).len(), 2 + 4);
}

#[test]
fn no_output_replaces_a_file_that_the_effect_is_made_from() {
    let (folder, image) = (Folder::new(), include_bytes!("faults/half.png"));
    let preset = |keys: &str| format!("name = 'a'\nduration = 0.1\n[[emitter]]\nrate = 9\n{keys}");
    folder.write("sprite.toml", preset("sprite = 'half.png'"));
    folder.write("shape.toml", preset("shape = { kind = 'image', image = 'half.png' }"));
    folder.write("atlas.json", preset(""));
    folder.write("frame.toml", preset("sprite = 'a_0001.png'"));
    folder.write("upload.toml", preset("[[emitter]]\nrate = 1\nsprite = 'm-glow.png'"));
    ["a_0001.png", "m-glow.png"].iter().for_each(|it| folder.write(it, image));
    for (line, input) in [
        ("export sprite.toml --format sheet -o half.png", "half.png"),
        ("export shape.toml --format apng -o ./half.png", "half.png"),
        ("export alpha-twice.plist --format flipbook -o half.png", "half.png"),
        ("render sprite.toml --time 0 -o half.png", "half.png"),
        ("export atlas.json --format sheet -o atlas.png", "atlas.json"),
        ("export frame.toml --format frames -o .", "a_0001.png"),
        ("export upload.toml --format roblox -o m.rbxmx", "m-glow.png"),
        ("export scaled-card.rbxmx --format roblox -o scaled-card.rbxmx", "scaled-card.rbxmx"),
    ] {
        let before = folder.read(input);
        folder.run(line).assert_says(1, &[input, "is one of the effect's own files"]);
        assert!(folder.read(input) == before, "{line}");
    }
    // An input is also not removed as a stale frame of an earlier export.
    folder.run("export sprite.toml --format frames --end 1 -o clip").succeeded();
    folder.write("late.toml", preset("sprite = 'clip/a_0020.png'"));
    folder.run("export late.toml --format frames -o clip").succeeded();
    assert!(folder.has("clip/a_0020.png") && !folder.has("clip/a_0021.png"));
}

#[test]
fn an_import_keeps_a_preset_that_it_replaces_and_that_presets_image() {
    let folder = Folder::new();
    let import = |file: &str| folder.run(&format!("import {file} -o out")).succeeded().stderr;
    assert_eq!([import("alpha-twice.plist"), import("alpha-twice.plist")], ["", ""]);
    let fresh = folder.text("out/alpha-twice.toml");
    let tuned = format!("# An afternoon's work.\n{fresh}");
    folder.write("out/alpha-twice.toml", &tuned);
    let before = folder.picture("render out/alpha-twice.toml --time 1");

    folder.write("other/alpha-twice.plist", folder.read("alpha-twice.plist"));
    folder.write("other/half.png", include_bytes!("imports/drop.png"));
    let warning = import("other/alpha-twice.plist").replace('\\', "/");
    assert!(warning.contains("kept as out/alpha-twice.old.toml"));
    assert!(folder.picture("render out/alpha-twice.toml --time 1") != before);
    assert!(import("alpha-twice.plist").contains("alpha-twice.old-2.toml"));

    assert_eq!(
        ["out/alpha-twice.old.toml", "out/alpha-twice.toml"].map(|it| folder.text(it)),
        [tuned, fresh]
    );
    assert!(folder.picture("render out/alpha-twice.old.toml --time 1") == before);
}

#[test]
fn a_warning_names_its_effect_and_its_emitter_and_repeats_are_folded() {
    let part = |number| {
        format!(
            "<Item class='Part'><Properties><string name='Name'>Lamp {number}</string></Properties>\
             <Item class='ParticleEmitter'><Properties><string name='Name'>Dust</string>\
             <NumberSequence name='Size'>0 0 0 1 0 0</NumberSequence></Properties></Item></Item>"
        )
    };
    let folder = Folder::new();
    folder.write(
        "town.rbxlx",
        format!("<roblox version='4'>{}</roblox>", (1..=20).map(part).collect::<String>()),
    );
    let run = folder.run("import town.rbxlx -o out");
    run.assert_says(
        0,
        &["Dust: no particle can be seen", "(in lamp-1)", "Dust in lamp-2,", "7 more"],
    );
    assert_eq!(run.stderr.matches("no particle can be seen").count(), 1);
}

#[test]
fn a_trail_is_drawn_on_the_cpu() {
    let picture = Folder::new().picture("render trail.toml --time 0.3");
    // The particle has flown up by 60 px, and its trail reaches back by 50.
    assert!(picture[(256, 256 - 35)][0] > 20 && picture[(256, 256 + 35)][0] == 0);
}

#[test]
fn the_peak_of_labels_is_found_however_late_it_comes_and_in_whichever_variant() {
    let folder = Folder::new();
    folder.write("held.toml", "hold = [0, 0.5]\n[[emitter]]\nrate = 100\nlifetime = 8");
    for (effect, format, labels) in [
        ("steady-labels.toml", "luau", 1000),
        ("late-labels.toml", "luau", 6000),
        ("held.toml", "luau", 800),
        ("loot", "luau", 76),
        ("steady-labels.toml", "roblox", 1000),
    ] {
        let stdout =
            folder.run(&format!("export {effect} --format {format} -o E.rbxm")).succeeded().stdout;
        let found: i32 =
            stdout.split(" labels").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        assert!((found - labels).abs() <= 2, "{effect}: {stdout}");
    }
    let baked =
        folder.run("export late-labels.toml --format luau --max-labels 300 -o E.rbxm").succeeded();
    assert!(baked.stdout.contains("baked"), "{}", baked.stdout);
}

#[test]
fn a_clip_lasts_until_its_last_particle_has_died() {
    let (folder, count) =
        (Folder::new(), |folder: &Folder, secs| folder.particles("outlasts.toml", secs).len());
    let stdout =
        folder.run("export outlasts.toml --format webp --scale 0.1 -o a.webp").succeeded().stdout;
    let frames: f64 = stdout.split(' ').nth(1).unwrap().parse().unwrap();
    assert!(
        count(&folder, (frames - 1.0) / 30.0) > 0 && count(&folder, frames / 30.0) == 0,
        "{stdout}"
    );
    assert!(frames > 60.0);
    folder.write("mixed.toml", folder.text("outlasts.toml") + "[[emitter]]\nrate = 3");
    let mixed = folder.run("export mixed.toml --format webp --scale 0.1 -o a.webp").succeeded();
    assert!(mixed.stdout.contains(&format!(" {frames} frames")), "{}", mixed.stdout);
}

#[test]
fn what_an_export_could_not_hold_is_refused_by_name() {
    let folder = Folder::new();
    folder
        .run("export control-character.toml --format roblox -o E.rbxmx")
        .assert_says(1, &["roblox_texture"]);
    folder.write("lost.toml", "[[emitter]]\nrate = 5\nsprite = 'gone.png'");
    for output in [
        "sheet -o a.png",
        "gif -o a.gif",
        "frames -o a",
        "luau -o a.rbxm",
        "roblox -o a.rbxmx",
        "bundle -o a.toml",
    ] {
        folder
            .run(&format!("export lost.toml --format {output}"))
            .assert_says(1, &["lost.toml:3", "gone.png"]);
    }
    let emitter =
        "[[emitter]]\nbursts = [{ count = 1, times = 10000, every = 0.5 }]\nlifetime = 0.1\n";
    folder.write("many.toml", emitter.repeat(6));
    folder
        .run("export many.toml --format luau -o a.rbxm")
        .assert_says(1, &["many.toml", "60000 times", "50000"]);
    assert!(!folder.has("a.rbxm") && !folder.has("E.rbxmx") && !folder.has("a"));
}

#[test]
fn a_bundle_leaves_out_the_muted_emitters_that_nothing_needs() {
    let folder = Folder::new();
    let text = "[[emitter]]\nname = 'secret'\nenabled = false\nsprite = 'half.png'\n\
        [[emitter]]\nname = 'shell'\nenabled = false\nrate = 9\nlifetime = 0.2\n\
        [[emitter]]\nparent = { emitter = 'shell' }\nbursts = [{ count = 3 }]\nspeed = 99\nspread = 180";
    folder.write("a.toml", text);
    folder.run("export a.toml --format bundle -o b.toml").succeeded();
    assert!(!folder.text("b.toml").contains("secret") && !folder.text("b.toml").contains("data:"));
    assert!(
        folder.particles("a.toml", 0.7).len() > 9
            && folder.particles("a.toml", 0.7) == folder.particles("b.toml", 0.7)
    );
}

#[test]
fn each_effect_of_a_pack_takes_the_settings_that_it_has() {
    let folder = Folder::new();
    folder.run("export hit loot --format luau --variant epic --set power=2.25 -o rojo").succeeded();
    assert!(folder.text("rojo/loot.luau").contains("default = { 2.25"));
    folder.run("export hit loot --format luau --set powr=2 -o rojo").assert_says(1, &["`powr`"]);
    folder
        .run("export hit loot --format luau --set power=99 -o rojo")
        .assert_says(1, &["from 0 to 3"]);
}

#[test]
fn a_libgdx_file_is_read_as_the_library_reads_it() {
    let folder = Folder::new();
    let numbers = |file: &str, key: &str| {
        Vec::from_iter(folder.particles(file, 0.5).iter().map(|it| it[key].as_f64().unwrap()))
    };
    assert_eq!(numbers("short-burst.p", "x").len(), 30);
    let xs = numbers("offset-range.p", "x");
    assert!(
        xs.iter().any(|&x| x < -80.0)
            && xs.iter().any(|&x| x > 80.0)
            && xs.iter().all(|x| x.abs() <= 101.0)
    );
    assert_eq!(numbers("aligned.p", "rotation"), [0.0]);
}

#[test]
fn a_pixi_emitter_finds_its_image_in_its_project_and_may_be_a_script() {
    let (folder, render) = (Folder::new(), |folder: &Folder, line: &str| {
        folder.picture(&format!("render {line} --time 0.5"))
    });
    let json = folder.text("embers.json");
    folder.write("beside/embers.json", &json);
    folder.write("game/package.json", "{}");
    for path in ["beside/ember.png", "game/static/img/ember.png"] {
        folder.write(path, folder.read("half.png"));
    }
    let called = json.replace("\"ember.png\"", "PIXI.Texture.from('ember.png')");
    let expected = render(&folder, "beside/embers.json");
    for (name, text) in [
        ("a.json", json.clone()),
        ("a.js", format!("\u{feff}// It's {{ fire.\r\nexport default {json};")),
        ("a.cjs", format!("'use strict';\nrequire('fs').rmSync('a');\nmodule.exports = {called}")),
        (
            "a.mjs",
            "import url from './ember.png';\nexport default ".to_owned()
                + &json.replace("\"ember.png\"", "Texture.from(url)"),
        ),
        (
            "a.ts",
            format!(
                "import {{ Config }} from 'x';\nconst size = {{ w: 1 }};\nexport const fire: Config = {json} as const;"
            ),
        ),
    ] {
        folder.write(&format!("game/src/fx/{name}"), text);
        assert!(render(&folder, &format!("game/src/fx/{name}")) == expected, "{name}");
    }
    assert!(render(&folder, "embers.json") != expected);
    assert!(render(&folder, "embers.json --images game/static") == expected);
    folder
        .run("export embers.json --format bundle -o a.toml")
        .assert_says(1, &["ember.png", "--images"]);
    for output in ["sheet -o game/src/fx/ember.png", "gif -o game/src/fx/ember.gif"] {
        folder.run(&format!("export game/src/fx/a.json --end 0.1 --format {output}")).succeeded();
        assert!(render(&folder, "game/src/fx/a.json") == expected, "{output}");
    }

    folder.write(
        "two.js",
        format!("export const fire = {json}, size = 2;\nexport const ice = {json}"),
    );
    assert!(folder.run("list two.js").stdout.contains("\nice"));
    folder.write("spread.js", format!("const base = {json};\nexport default {{ ...base, a: 1 }}"));
    folder.run("check spread.js").assert_says(1, &["...base", "never run"]);
    folder.write("sum.js", format!("\nexport default {}", json.replace("0.05", "1 / 20")));
    folder.run("check sum.js").assert_says(1, &["sum.js", "never run", "line 7"]);
}

#[test]
fn a_picture_of_ours_is_not_taken_for_the_sprite_of_an_old_pixi_emitter() {
    let folder = Folder::new();
    folder.write("old/fire.json", folder.read("old-fire.json"));
    folder.write("old/dot.png", folder.read("half.png"));
    let render = || {
        folder
            .run("render old/fire.json --time 1 -o old/fire.png")
            .assert_says(0, &["\"dot.png\" is taken"]);
        folder.read("old/fire.png")
    };
    let first = render();
    folder
        .run("export old/fire.json --format gif --end 0.5 --scale 0.3 -o old/fire.gif")
        .succeeded();
    assert!(render() == first);
}
