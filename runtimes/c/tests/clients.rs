//! The header, and real programs that use the library through it.

#[path = "../../../tests/scenarios/trace.rs"]
mod trace;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use image::RgbImage;
use tempfile::TempDir;

/// Between them they have strips, flipbooks, text, added light, every blend and every cut.
const SCENES: [(&str, &str); 6] = [
    ("confetti", "0.6"),
    ("explosion", "0.3"),
    ("lightning", "0.45"),
    ("../../tests/effects/texts.toml", "0.3"),
    ("tests/blends.toml", "0.5"),
    ("../../tests/effects/cuts.toml", "0.5"),
];

/// The folder of the library under test: the one that `SPRITZ_LIBRARY` names, or else the one that Cargo
/// has built the tests in.
fn library_folder() -> PathBuf {
    let with_tests = || env::current_exe().unwrap().parent().unwrap().to_owned();
    env::var_os("SPRITZ_LIBRARY").map_or_else(with_tests, PathBuf::from)
}

#[track_caller]
fn run(command: &mut Command) -> String {
    let output = command.env("LD_LIBRARY_PATH", library_folder()).output().unwrap();
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(output.status.success(), "{command:?}: {}\n{stdout}{stderr}", output.status);
    stdout.into()
}

fn compile(source: &str, flags: &str, folder: &TempDir) -> PathBuf {
    let (program, mut cc) = (folder.path().join("program"), Command::new("cc"));
    cc.args([
        "-std=c99",
        "-g",
        "-Wall",
        "-Wextra",
        "-Wconversion",
        "-pedantic",
        "-Werror",
        "-Iinclude",
    ]);
    cc.args([source, "-lspritz_c", "-L"]).arg(library_folder()).args(flags.split_whitespace());
    run(cc.arg("-o").arg(&program));
    program
}

fn under_xvfb(program: impl AsRef<Path>) -> Command {
    let mut command = Command::new("xvfb-run");
    command
        .args(["--auto-servernum", "--server-args=-screen 0 1280x1024x24"])
        .arg(program.as_ref());
    command
}

/// `client` takes an effect, a time and a path, and saves that frame.
fn assert_draws_as_the_studio(client: impl Fn() -> Command, extension: &str) {
    for scene in SCENES {
        assert_draws(client(), extension, scene, &[]);
    }
}

/// Each of `contents` is the client's flag for a parameter, its name and its value. Returns what the client prints.
fn assert_draws(
    mut client: Command,
    extension: &str,
    (effect, secs): (&str, &str),
    contents: &[[&str; 3]],
) -> String {
    let folder = TempDir::new().unwrap();
    let [drawn, rendered] =
        [extension, "render.png"].map(|it| folder.path().join("a").with_extension(it));
    let preset =
        spritz::Preset::builtin(effect).unwrap_or_else(|| spritz::Preset::load(effect).unwrap());
    let background = preset.effect.background;
    let printed = run(client.args([effect, secs]).arg(&drawn).args(contents.concat()));
    let mut render = Command::new(env::var_os("SPRITZ").expect("SPRITZ names the studio's binary"));
    render.args(["render", effect, "--time", secs, "--background", &background.to_string()]);
    render.args(contents.iter().map(|[_, name, value]| format!("--set={name}={value}")));
    run(render.arg("-o").arg(&rendered));

    let [drawn, rendered] = [&drawn, &rendered].map(|it| image::open(it).unwrap().into_rgb8());
    let empty = RgbImage::from_pixel(rendered.width(), rendered.height(), background.0.into());
    let (error, whole) = (distance(&drawn, &rendered), distance(&empty, &rendered));
    println!("{effect}: {:.1}% of the effect differs", 100.0 * error / whole);
    assert!(whole > 1e4 && error < 0.1 * whole, "{effect}: {error} of {whole}");
    printed
}

fn distance(a: &RgbImage, b: &RgbImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum()
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write("include/spritz.h", &header).unwrap();
    }
    assert!(fs::read("include/spritz.h").unwrap() == header, "run this test with UPDATE_HEADER=1");
}

#[test]
#[ignore = "needs a C and a C++ compiler, and valgrind"]
fn misuse_neither_crashes_nor_leaks() {
    run(Command::new("c++").args([
        "-fsyntax-only",
        "-Wall",
        "-Werror",
        "-xc++",
        "include/spritz.h",
    ]));
    let folder = TempDir::new().unwrap();
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--error-exitcode=1", "--leak-check=full", "--errors-for-leak-kinds=definite"]);
    valgrind.arg("--suppressions=tests/valgrind.supp");
    run(valgrind.arg(compile("tests/boundary.c", "-pthread -lm", &folder)));
}

#[test]
#[ignore = "needs a C compiler, and glibc"]
fn an_hour_of_play_leaves_the_heap_flat() {
    let folder = TempDir::new().unwrap();
    print!("{}", run(&mut Command::new(compile("tests/hour.c", "", &folder))));
}

#[test]
#[ignore = "needs a C compiler"]
fn every_preset_gives_triangles() {
    let folder = TempDir::new().unwrap();
    run(Command::new(compile("tests/presets.c", "", &folder)).args(spritz::Preset::builtin_names()));
}

#[test]
#[ignore = "needs a C compiler"]
fn c_replays_the_scenarios() {
    let (folder, scenarios) = (TempDir::new().unwrap(), Path::new("../../tests/scenarios"));
    let program = compile("tests/replay.c", "-lm", &folder);
    trace::assert_all_replay(scenarios, |calls| {
        run(Command::new(&program).arg(scenarios.join("effects")).arg(calls))
    });
}

#[test]
#[ignore = "needs SDL2, Xvfb and the studio"]
fn the_examples_draw_as_the_studio() {
    let (folder, flags) =
        (TempDir::new().unwrap(), run(Command::new("sdl2-config").args(["--cflags", "--libs"])));
    for example in ["examples/sdl2.c", "examples/opengl.c"] {
        let program = compile(example, &format!("{flags} -lGL"), &folder);
        assert_draws_as_the_studio(|| under_xvfb(&program), "bmp");
    }
}

#[test]
#[ignore = "needs SDL2, Xvfb and the studio"]
fn the_egg_hatches_two_pets_in_sdl2() {
    let (folder, flags) =
        (TempDir::new().unwrap(), run(Command::new("sdl2-config").args(["--cflags", "--libs"])));
    let program = compile("examples/sdl2.c", &flags, &folder);
    let [egg, cat, rabbit] = ["egg-hatch.toml", "cat.png", "rabbit.png"]
        .map(|it| format!("../../tests/effects/egg-hatch/{it}"));
    for (secs, pet, name) in [("1.5", cat, "Whiskers"), ("2.5", rabbit, "Señor Hops")] {
        let contents = [["--picture", "pet", &pet], ["--text", "pet_name", name]];
        assert_eq!(
            assert_draws(under_xvfb(&program), "bmp", (&egg, secs), &contents),
            "crack crack.ogg\n"
        );
    }
}

#[test]
#[ignore = "needs LÖVE, Xvfb and the studio"]
fn love_draws_as_the_studio() {
    let game = TempDir::new().unwrap();
    for (source, name) in [
        ("include/spritz.h", "spritz.h"),
        ("love/spritz.lua", "spritz.lua"),
        ("tests/love.lua", "main.lua"),
    ] {
        fs::copy(source, game.path().join(name)).unwrap();
    }
    fs::create_dir(game.path().join("tests")).unwrap();
    fs::copy("tests/blends.toml", game.path().join("tests/blends.toml")).unwrap();
    fs::copy("../../tests/effects/widgets.toml", game.path().join("tests/widgets.toml")).unwrap();
    fs::copy("../../tests/scenarios/effects/egg.toml", game.path().join("tests/egg.toml")).unwrap();
    fs::copy("../../tests/luau/content.toml", game.path().join("tests/content.toml")).unwrap();
    let love = || {
        let mut love = under_xvfb("love");
        love.arg(game.path());
        love
    };
    assert_draws_as_the_studio(love, "png");
    let with_own_shader = || {
        let mut love = love();
        love.env("OWN_SHADER", "1");
        love
    };
    assert_draws_as_the_studio(with_own_shader, "png");
}
