//! The add-on in the real Godot. The script `check` beside this folder runs these tests.

#[path = "../../../tests/scenarios/trace.rs"]
mod trace;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use image::RgbImage;
use spritz::Preset;
use tempfile::TempDir;

/// Godot's two kinds of renderer.
const DRIVERS: [&str; 2] = ["opengl3", "vulkan"];

/// An effect, a time, and the game's texts and pictures.
type Scene = (&'static str, f64, &'static [[&'static str; 2]]);

/// Between them they have strips, flipbooks, text, added light, every blend and every cut.
const SCENES: [Scene; 7] = [
    ("presets/confetti.toml", 0.6, &[]),
    ("presets/explosion.toml", 0.3, &[]),
    ("presets/lightning.toml", 0.45, &[]),
    ("presets/damage-number.toml", 0.3, &[]),
    ("blends.toml", 0.5, &[]),
    ("cuts.toml", 0.5, &[]),
    ("egg-hatch/egg-hatch.toml", 1.5, &[["pet", "egg-hatch/cat.png"], ["pet_name", "Señor Hops"]]),
];

/// A copy of `tests/project` with the add-on and some effects, which Godot's editor has opened once.
struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::with_prefix("mon jeu é").unwrap());
        for (source, name) in [
            ("tests/project/.", "."),
            ("../../presets", "presets"),
            ("../../tests/effects/.", "."),
            ("../../tests/scenarios/effects", "scenarios"),
            ("../c/tests/blends.toml", "blends.toml"),
            ("Cargo.toml", "not-a-preset.toml"),
        ] {
            run(Command::new("cp").args(["-r", source]).arg(project.file(name)));
        }
        run(Command::new("./install").arg(project.0.path()));
        assert_no_errors(&run(project.godot(None).arg("--import")));
        project
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn godot(&self, driver: Option<&str>) -> Command {
        let mut command = godot(driver);
        command.arg("--path").arg(self.0.path());
        command
    }

    /// Has `godot` draw the scenes, and compares each with what the studio renders.
    fn assert_draws_as_the_studio(&self, mut godot: Command, scenes: &[Scene]) {
        let effect = |file| Preset::load(self.file(file)).unwrap().effect;
        let requests = scenes.iter().enumerate().map(|(nth, &(file, secs, values))| {
            let values = Vec::from_iter(values.iter().map(|[name, it]| format!("{name:?}: {it:?}")));
            format!(
                r#"{{"effect": "res://{file}", "time": {secs}, "stage": {:?}, "background": "{}", "values": {{{}}}, "picture": {:?}}}"#,
                effect(file).stage,
                effect(file).background,
                values.join(","),
                self.file(&format!("{nth}.png")),
            )
        });
        let requests = format!("[{}]", Vec::from_iter(requests).join(","));
        assert_no_errors(&run(godot.args(["--script", "res://draw.gd", "--", &requests])));

        for (nth, &(file, secs, values)) in scenes.iter().enumerate() {
            // Godot draws no stand-in for a widget.
            let (mut effect, shown) = (effect(file), format!("{file}.shown.toml"));
            effect.emitters.retain(|it| it.kind != spritz::effect::Kind::Widget);
            fs::write(self.file(&shown), effect.to_toml()).unwrap();
            let mut render =
                Command::new(env::var_os("SPRITZ").expect("SPRITZ names the studio's binary"));
            render.current_dir(self.0.path()).args(["render", &shown, "-o", "render.png"]);
            render.args([format!("--time={secs}"), format!("--background={}", effect.background)]);
            run(render.args(values.iter().map(|[name, value]| format!("--set={name}={value}"))));

            let [drawn, rendered] = [&format!("{nth}.png"), "render.png"]
                .map(|it| image::open(self.file(it)).unwrap().into_rgb8());
            let empty = RgbImage::from_pixel(
                rendered.width(),
                rendered.height(),
                effect.background.0.into(),
            );
            let (error, whole) = (distance(&drawn, &rendered), distance(&empty, &rendered));
            println!("{file}: {:.1}% of the effect differs", 100.0 * error / whole);
            assert!(whole > 1e4 && error < 0.1 * whole, "{file}: {error} of {whole}");
        }
    }
}

/// Godot under a display with this driver, or else with neither.
fn godot(driver: Option<&str>) -> Command {
    let program = env::var_os("GODOT").expect("GODOT names Godot's binary");
    let mut command = Command::new("timeout");
    command.arg("200");
    match driver {
        Some(driver) => {
            command.args(["xvfb-run", "-a"]).arg(program).args(["--rendering-driver", driver])
        }
        None => command.arg(program).arg("--headless"),
    };
    command.args(["--no-header", "--audio-driver", "Dummy", "--fixed-fps", "50"]);
    command
}

/// What a command prints: its output, and then its errors.
#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}: {}\n{printed}", output.status);
    printed
}

#[track_caller]
fn assert_no_errors(printed: &str) {
    assert!(!printed.contains("ERROR") && !printed.contains("leaked"), "{printed}");
}

fn distance(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum()
}

#[test]
#[ignore = "needs Godot"]
fn godot_replays_the_scenarios() {
    let project = Project::new();
    trace::assert_all_replay(Path::new("../../tests/scenarios"), |calls| {
        fs::write(project.file("calls.txt"), calls).unwrap();
        run(project.godot(None).args(["--script", "replay.gd", "--", "res://calls.txt"]))
    });
}

#[test]
#[ignore = "needs Godot, Xvfb and the studio"]
fn godot_draws_as_the_studio() {
    let project = Project::new();
    for driver in DRIVERS {
        project.assert_draws_as_the_studio(project.godot(Some(driver)), &SCENES);
    }
}

#[test]
#[ignore = "needs Godot, Xvfb and the studio"]
fn a_bundle_is_an_effect_too() {
    let project = Project::new();
    let mut export = Command::new(env::var_os("SPRITZ").expect("SPRITZ names the studio's binary"));
    run(export
        .args(["export", "damage-number", "--format", "bundle", "-o"])
        .arg(project.file("bundle.toml")));
    project
        .assert_draws_as_the_studio(project.godot(Some(DRIVERS[0])), &[("bundle.toml", 0.3, &[])]);
}

#[test]
#[ignore = "needs Godot and Xvfb"]
fn the_demo_plays() {
    let project = Project(TempDir::new().unwrap());
    run(Command::new("cp").args(["-r", "demo/."]).arg(project.0.path()));
    run(Command::new("./install").arg(project.0.path()));
    assert_no_errors(&run(project.godot(Some(DRIVERS[0])).args(["--quit-after", "50"])));
}

#[test]
#[ignore = "needs Godot and Xvfb"]
fn the_nodes_behave_as_godots_own() {
    let project = Project::new();
    for driver in DRIVERS {
        let printed = run(project.godot(Some(driver)).args(["--script", "behave.gd"]));
        assert_no_errors(&printed);
        assert!(printed.lines().any(|it| it == "47 checks"), "{printed}");
    }
}

#[test]
#[ignore = "needs Godot and Xvfb"]
fn a_games_mistakes_are_errors_in_the_console() {
    let printed = run(Project::new().godot(Some(DRIVERS[0])).args(["--script", "misuse.gd"]));
    for part in [
        "broken.toml:2",
        "outside the Godot project",
        "`golden`",
        "`pets`",
        "takes a number, a Color",
        "has no pixels",
        "takes a CanvasItem",
        "cannot emit -1",
        "`yolk`",
        "`boil`",
        "still here",
    ] {
        assert!(printed.contains(part), "{part:?} is not in: {printed}");
    }
    assert!(!printed.contains("panic"), "{printed}");
}

#[test]
#[ignore = "needs Godot, Xvfb and the studio"]
fn an_exported_game_has_its_effects_with_their_pictures() {
    let (project, game) = (Project::new(), TempDir::new().unwrap());
    let pack = game.path().join("game.pck");
    assert_no_errors(&run(project.godot(None).args(["--export-pack", "Linux"]).arg(&pack)));
    // A whole export would put the library there, but it needs Godot's export templates.
    run(Command::new("cp").arg("-r").arg(project.file("addons")).arg(game.path()));
    let mut godot = godot(Some(DRIVERS[0]));
    godot.current_dir(game.path()).arg("--main-pack").arg(&pack);
    project.assert_draws_as_the_studio(godot, &SCENES[5..]);
}
