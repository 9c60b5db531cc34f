//! The commands, run as a user runs them.

#![cfg(feature = "studio")]

mod support;

use std::fs;
use std::path::PathBuf;
use std::process::Stdio;

use support::{Run, command, json_lines, spritz};
use tempfile::TempDir;

/// A preset of one emitter, in a folder whose name has a space and an accent.
fn preset(emitter: &str) -> (TempDir, PathBuf) {
    let folder = TempDir::with_prefix("mes effets é").unwrap();
    let path = folder.path().join("effect.toml");
    fs::write(&path, format!("stage = [67, 40]\n[[emitter]]\n{emitter}\n")).unwrap();
    (folder, path)
}

const HALF_OPAQUE_SQUARE: &str =
    "bursts = [{ count = 1 }]\nopacity = 0.5\nsprite = 'builtin:square'";

#[test]
fn every_listed_preset_checks_without_a_warning() {
    let list = spritz(&[&"list"]).succeeded().stdout;
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert!(names.len() >= 24 && names.contains(&"stress"));
    let check = Run::from(command().arg("check").args(&names).output().unwrap()).succeeded();
    assert_eq!((check.stderr.as_str(), check.stdout.lines().count()), ("", names.len()));
}

#[test]
fn check_reports_every_problem_of_every_file() {
    let (_folder, path) = preset("lifetme = 2\nrate = -1");
    let run = spritz(&[&"check", &path, &"sparcs", &"fire"]);
    run.assert_says(1, &["effect.toml:3:1", "`lifetime`", "effect.toml:4:1", "`sparks`", "2 of 3"]);
    assert_eq!(run.stdout, "fire: ok\n");
}

#[test]
fn dump_visits_its_times_in_order_and_obeys_the_seed() {
    let dump = |seed: &str| {
        let times = ["--time", "0.5", "--time", "-1", "--time", "0.5"];
        let output = command().args(["dump", "sparks", "--seed", seed]).args(times).output();
        json_lines(&Run::from(output.unwrap()).succeeded().stdout)
    };
    let lines = dump("1");
    assert_eq!(
        lines[1],
        serde_json::json!({ "time": -1.0, "particles": [], "widgets": [], "cues": [] })
    );
    assert_eq!(lines[0], lines[2]);
    assert_ne!(lines[0], dump("2")[0]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut dump = command();
    dump.args(["dump", "stress", "--time", "1"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = dump.spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Run::from(child.wait_with_output().unwrap()).succeeded().stderr, "");
}

#[test]
fn render_obeys_its_flags_and_replaces_its_output() {
    let (folder, path) = preset(HALF_OPAQUE_SQUARE);
    let output = folder.path().join("frame.png");
    let render = |flags: &[&str]| {
        let mut render = command();
        render.arg("render").arg(&path).args(["--time", "0", "-o"]).arg(&output).args(flags);
        Run::from(render.output().unwrap()).succeeded();
        let picture = image::open(&output).unwrap().into_rgba8();
        let (width, height) = picture.dimensions();
        ([width, height], picture[(0, 0)].0, picture[(width / 2, height / 2)].0)
    };
    assert_eq!(render(&[]), ([67, 40], [0; 4], [255, 255, 255, 128]));
    assert_eq!(
        render(&["--alpha", "premultiplied", "--scale", "2"]),
        ([134, 80], [0; 4], [128; 4])
    );
    assert_eq!(
        render(&["--background", "#00F"]),
        ([67, 40], [0, 0, 255, 255], [128, 128, 255, 255])
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2, "a temporary file was left");
}

#[test]
fn a_refused_render_leaves_the_old_file() {
    let (folder, path) = preset(HALF_OPAQUE_SQUARE);
    let output = folder.path().join("frame.png");
    fs::write(&output, "old").unwrap();
    let run = spritz(&[&"render", &path, &"--time=0", &"--scale=500", &"-o", &output]);
    run.assert_says(1, &["8192", "a scale of 120 would fit"]);
    assert_eq!(fs::read(output).unwrap(), b"old");
}

#[test]
fn a_missing_image_warns_with_its_line() {
    let (_folder, path) = preset("rate = 5\nsprite = 'art/gone.png'");
    spritz(&[&"check", &path]).assert_says(0, &["warning", "effect.toml:4:1", "gone.png"]);
}

#[test]
fn bad_usage_exits_with_2() {
    spritz(&[&"dump", &"sparks"]).assert_says(2, &["--time"]);
    spritz(&[&"dump", &"sparks", &"--time", &"nan"]).assert_says(2, &["give seconds"]);
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_or_an_adapter_it_says_what_to_do() {
    let bare = || {
        let mut bare = command();
        bare.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        // A back end that Linux never has.
        bare.env("WGPU_BACKEND", "metal");
        bare
    };
    Run::from(bare().output().unwrap()).assert_says(1, &["no display", "xvfb", "spritz render"]);

    let (folder, path) = preset(HALF_OPAQUE_SQUARE);
    let render = |renderer| {
        let mut render = bare();
        render.arg("render").arg(&path).args(["--time=0", "--renderer", renderer, "-o"]);
        Run::from(render.arg(folder.path().join("frame.png")).output().unwrap())
    };
    render("gpu").assert_says(1, &["no graphics adapter", "mesa-vulkan-drivers"]);
    render("cpu").succeeded();
}

#[test]
fn bench_fills_the_frames_that_it_is_asked_for() {
    let (_folder, path) = preset("[[emitter]]\nrate = 600\nlifetime = 100");
    let flags = ["--time", "1", "--frames", "61", "--threads", "1", "--json"];
    let run = Run::from(command().arg("bench").arg(&path).args(flags).output().unwrap());
    let result = &json_lines(&run.succeeded().stdout)[0];
    // From 601 particles to 1201.
    assert_eq!(result["live"], 901.0);
    assert!(result["ns_per_particle"].as_f64().unwrap() > 0.0);
}

#[test]
fn bench_counts_the_particles_of_every_instance_and_not_their_trails() {
    let (_folder, path) =
        preset("[[emitter]]\nbursts = [{ count = 40 }]\ntrail = { segments = 12 }");
    let bench = |flags: &str| {
        Run::from(command().arg("bench").arg(&path).args(flags.split(' ')).output().unwrap())
    };
    let live = |flags| json_lines(&bench(flags).succeeded().stdout)[0]["live"].as_f64();
    assert_eq!(live("--frames 9 --json"), Some(40.0));
    assert_eq!(live("--frames 9 --json --instances 25"), Some(1000.0));
    bench("--instances 100000").assert_says(1, &["100000 copies", "the limit is 8000000"]);
}

#[test]
fn the_suite_reports_each_comparison_with_its_spread() {
    let run = spritz(&[&"bench", &"--only=spray,threads", &"--rounds=1", &"--json"]).succeeded();
    let rows = json_lines(&run.stdout)[0]["rows"].as_array().unwrap().clone();
    let compared = rows.iter().filter(|row| row["against"]["ratio"]["min"].is_f64());
    assert_eq!((rows.len(), compared.count()), (10, 4));
}

#[test]
fn it_says_its_version_shows_examples_and_completes_its_commands() {
    assert_eq!(
        spritz(&[&"--version"]).succeeded().stdout,
        concat!("spritz ", env!("CARGO_PKG_VERSION"), "\n")
    );
    assert!(
        spritz(&[&"help", &"export"]).succeeded().stdout.contains("Examples:\n  spritz export")
    );
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            spritz(&[&"completions", &shell]).succeeded().stdout.contains("motion-blur"),
            "{shell}"
        );
    }
}

#[test]
fn a_variant_settings_and_a_release_choose_the_particles() {
    let count = |effect: &str, flags: &str, emitter: &str| {
        let output = command().args(["dump", effect]).args(flags.split(' ')).output().unwrap();
        let frame = json_lines(&Run::from(output).succeeded().stdout).remove(0);
        frame["particles"].as_array().unwrap().iter().filter(|it| it["emitter"] == emitter).count()
    };
    assert_eq!(count("loot", "--time 0.4", "shards"), 14);
    assert_eq!(count("loot", "--time 0.4 --variant legendary", "shards"), 42);
    assert_eq!(count("loot", "--time 0.4 --set power=0.5 --variant legendary", "shards"), 7);
    assert_eq!(count("purchase", "--time 9.1", "spikes"), 0);
    assert_eq!(count("purchase", "--time 9.1 --release 9 --set host=300,80", "spikes"), 14);
}

#[test]
fn an_unknown_name_or_a_value_out_of_range_lists_what_is_allowed() {
    for (flag, value, words) in [
        ("--variant", "epik", ["`epic`", "`legendary`"]),
        ("--set", "glow=1", ["`tint`", "`waves`"]),
        ("--set", "power=9", ["from 0 to 3", "not 9"]),
        ("--set", "tint=red", ["a colour", "red"]),
    ] {
        spritz(&[&"dump", &"loot", &"--time", &"1", &flag, &value]).assert_says(1, &words);
    }
}

#[test]
fn one_export_writes_each_variant_as_its_own_export_would() {
    let folder = TempDir::new().unwrap();
    let export = |effect: &str, flags: &str, name: &str| {
        let mut command = command();
        command.args(["export", effect, "--format", "gif", "--scale", "0.1", "--fps", "5"]);
        Run::from(
            command
                .args(flags.split(' '))
                .arg("-o")
                .arg(folder.path().join(name))
                .output()
                .unwrap(),
        )
    };
    export("loot", "--all-variants --set reach=1", "all.gif").succeeded();
    export("loot", "--variant epic --set reach=1", "one.gif").succeeded();
    let read = |name: &str| fs::read(folder.path().join(name)).unwrap();
    assert!(read("all-epic.gif") == read("one.gif") && read("all-rare.gif") != read("one.gif"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 6, "five clips, and the record");
    let own = support::Folder::new();
    let bundles = own.run("export loot --format bundle --all-variants -o b.toml").succeeded();
    assert!(bundles.stderr.is_empty() && !own.read("b-rare.toml").is_empty());
    export("fire", "--all-variants", "a.gif").assert_says(1, &["has no variants"]);
    export("purchase", "--seed 1", "a.gif").assert_says(0, &["never released", "--release 2.4"]);
}
