//! Other tools' files on the command line.

#![cfg(feature = "studio")]

mod support;

use std::fs;
use std::path::{Path, PathBuf};

use support::{Run, command, spritz};
use tempfile::TempDir;

/// Two parts of one name, whose emitters share a texture.
const MODEL: &str = "<roblox version='4'><Item class='Part'><Properties><string name='Name'>Big Fire</string>\
    </Properties><Item class='ParticleEmitter'><Properties><float name='Rate'>RATE</float>\
    <Content name='Texture'><url>rbxassetid://42</url></Content></Properties></Item></Item></roblox>";

#[test]
fn a_model_is_listed_picked_from_and_written_as_presets() {
    let folder = TempDir::with_prefix("mes effets é").unwrap();
    let model = MODEL.replace("RATE", "1").replace("</roblox>", &MODEL.replace("RATE", "3")[20..]);
    fs::write(folder.path().join("town.RBXM"), model).unwrap();
    let run = |line: &str| {
        let mut command = command();
        command.current_dir(&folder).env("SPRITZ_DATA", "data");
        Run::from(command.args(line.split(' ')).output().unwrap())
    };
    let list = run("list town.RBXM").succeeded().stdout;
    assert_eq!(
        list.lines().map(|it| it.split(' ').next().unwrap()).collect::<Vec<_>>(),
        ["big-fire", "big-fire-2"]
    );
    run("dump town.RBXM --time 1")
        .assert_says(0, &["has 2 effects", "town.RBXM: Big Fire.ParticleEmitter.Texture"]);
    run("dump town.RBXM --time 1 --effect big-fire3").assert_says(1, &["did you mean"]);

    run("render sparks --time 0.2 -o mine.png").succeeded();
    run("texture 42 mine.png").succeeded();
    assert_eq!(run("check town.RBXM").stdout, "town.RBXM: ok\n");
    assert_eq!(run("import town.RBXM -o out/new").succeeded().stdout.lines().count(), 2);
    run("texture 42 --forget").succeeded();
    assert_eq!(fs::read_dir(folder.path().join("out/new")).unwrap().count(), 3);
    let preset = run("dump out/new/big-fire-2.toml --time 1").succeeded().stdout;
    assert_eq!(preset, run("dump town.RBXM --effect big-fire-2 --time 1").stdout);
    assert_eq!(run("check out/new/big-fire.toml").stderr, "");
    run("import out/new/big-fire.toml -o out/new").assert_says(1, &["needs no import"]);
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs other people's effect files, in the folder that SPRITZ_SAMPLES names"]
fn every_sample_opens_and_shows_something() {
    let (samples, out) = (std::env::var_os("SPRITZ_SAMPLES").unwrap(), TempDir::new().unwrap());
    let is_effect = |path: &PathBuf| {
        let extensions = ["plist", "pex", "rbxm", "rbxmx", "rbxl", "rbxlx", "p", "tscn", "prefab"];
        // Pixi's atlases and its editor's index are JSON too.
        let is_emitter = || fs::read_to_string(path).unwrap().contains("\"lifetime\"");
        path.extension().is_some_and(|found| {
            extensions.iter().any(|it| found.eq_ignore_ascii_case(it))
                || found == "json" && is_emitter()
        })
    };
    let files: Vec<_> = files_under(samples.as_ref()).into_iter().filter(is_effect).collect();
    assert!(!files.is_empty());
    for file in files {
        for preset in spritz(&[&"import", &file, &"-o", &out.path()]).succeeded().stdout.lines() {
            let sheet = out.path().join("sheet.png");
            spritz(&[&"export", &preset, &"--format", &"flipbook", &"--grid", &"4", &"-o", &sheet])
                .succeeded();
            let shown =
                image::open(&sheet).unwrap().into_rgba8().pixels().filter(|it| it[3] > 4).count();
            // The least are a few small bubbles, which cocos2d-x also draws faintly.
            // A Godot node without a texture draws single pixels, and may leave all of them in one place.
            let least = if file.extension() == Some("tscn".as_ref()) { 0 } else { 400 };
            assert!(shown > least, "{file:?}, {preset}: {shown} pixels");
        }
    }
}

#[test]
fn a_particle_designer_file_is_flipped_and_written_with_its_image() {
    let (folder, out) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/imports"), TempDir::new().unwrap());
    for name in ["fountain.plist", "vortex.pex"] {
        let file = folder.join(name);
        let run = spritz(&[&"import", &file, &"--flip-y", &"-o", &out.path()]).succeeded();
        assert_eq!(run.stderr, "");
        let preset = run.stdout.trim();
        assert!(Path::new(&preset.replace(".toml", "-sprite.png")).is_file());
        let [saved, flipped, upright] = [
            spritz(&[&"dump", &preset, &"--time=1"]),
            spritz(&[&"dump", &file, &"--time=1", &"--flip-y"]),
            spritz(&[&"dump", &file, &"--time=1"]),
        ]
        .map(|it| it.succeeded().stdout);
        assert!(saved == flipped && flipped != upright);
    }
}

#[test]
fn an_engines_scene_is_written_with_its_images_and_plays_the_same() {
    let (folder, out) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/imports"), TempDir::new().unwrap());
    for name in ["godot/campfire.tscn", "unity/Assets/Firework.prefab"] {
        let file = folder.join(name);
        let preset = spritz(&[&"import", &file, &"-o", &out.path()]).succeeded().stdout;
        assert_eq!(spritz(&[&"check", &preset.trim()]).succeeded().stderr, "");
        let [saved, direct] = [Path::new(preset.trim()), &file]
            .map(|it| spritz(&[&"dump", &it, &"--time=1.3"]).succeeded().stdout);
        assert!(saved == direct && saved.matches('{').count() > 20, "{saved}");
    }
}
