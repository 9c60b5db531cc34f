//! `spritz export`, with its files read by programs that are not ours.

#![cfg(feature = "studio")]

mod support;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use support::{Run, command};
use tempfile::TempDir;

/// A second of a loop, on a stage with odd sides. A half-opaque orange square stays in its middle.
const EFFECT: &str = r##"
name = "Ember"
duration = 1
loop = true
stage = [67, 41]
background = "#fff"
[[emitter]]
rate = 6
lifetime = 2
position = [-22, 10]
speed = 10
size = 8
[[emitter]]
rate = 1
sprite = "builtin:square"
color = "#ff8000"
opacity = 0.5
"##;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = TempDir::with_prefix("mes effets é").unwrap();
        fs::write(folder.path().join("ember.toml"), EFFECT).unwrap();
        Self(folder)
    }

    fn with_egg() -> Self {
        let (folder, egg) =
            (Self::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/effects/egg-hatch"));
        for file in fs::read_dir(egg).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
        }
        folder
    }

    /// A `spritz` command that runs in this folder. `line` is split at spaces.
    fn command(&self, line: &str) -> Command {
        let mut command = command();
        command.current_dir(&self.0).args(line.split(' '));
        command
    }

    fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// Runs another program in this folder, and returns what it prints.
    fn ask(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(program).current_dir(&self.0).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }
}

#[test]
fn pictures_draw_a_nested_widgets_stand_in_and_spray_says_that_it_loses_it() {
    let folder = Folder::new();
    let outer =
        "duration = 1\n[[emitter]]\nkind = 'effect'\nfile = 'punch.toml'\nposition = [100, 0]";
    fs::write(folder.0.path().join("outer.toml"), outer).unwrap();
    fs::write(folder.0.path().join("punch.toml"), include_str!("effects/punch.toml")).unwrap();
    folder.run("export outer.toml --format apng --start 0.06 --end 0.1 -o a.png").succeeded();
    // Only the punch takes the button's end this far out.
    let picture = image::load_from_memory(&folder.read("a.png")).unwrap().into_rgba8();
    assert_eq!(picture.get_pixel(256 + 100 + 118, 256).0, [0x4c, 0x5b, 0x8f, 255]);

    let dump = folder.run("dump outer.toml --time 0.06").succeeded().stdout;
    let pose = json!({ "name": "host", "x": 0.0, "y": 0.0, "rotation": 0.0, "scale": [1.25, 1.25], "opacity": 1.0 });
    assert_eq!(support::json_lines(&dump)[0]["widgets"], json!([pose]));
    let warnings = folder.run("export outer.toml --format roblox -o a.rbxmx").succeeded().stderr;
    assert!(warnings.contains("this widget is left out"), "{warnings}");
    folder
        .run("export outer.toml --format roblox --bake -o b.rbxmx")
        .assert_says(0, &["cannot move a widget"]);
    let flipbook = image::load_from_memory(&folder.read("b-flipbook.png")).unwrap().into_rgba8();
    assert!(flipbook.pixels().all(|it| it.0 != [0x4c, 0x5b, 0x8f, 255]));
    assert!(
        !folder
            .command("export outer.toml --format bundle -o punch.toml")
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn a_change_and_a_firing_on_the_command_line_are_a_games() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("meter.toml"), include_str!("scenarios/effects/meter.toml"))
        .unwrap();
    let flags = "meter.toml --fire 1.75 full --change 0.25 level=8";
    let dump = folder.run(&format!("dump {flags} --time 2.1 --time 0.7")).succeeded().stdout;
    let lines = support::json_lines(&dump);
    let cues = [("tick", 0.5), ("full", 0.75), ("tick", 1.5), ("full", 1.75)];
    assert_eq!(
        lines[0]["cues"],
        json!(cues.map(|(name, time)| json!({ "name": name, "time": time })))
    );
    let counts = lines
        .iter()
        .map(|it| [&it["cues"], &it["particles"]].map(|it| it.as_array().unwrap().len()));
    assert_eq!(Vec::from_iter(counts), [[4, 3], [1, 0]]);

    folder
        .run(&format!("export {flags} --format frames -o out --fps 10 --end 3 --frames 21-21"))
        .succeeded();
    folder.run(&format!("render {flags} --time 2.1 -o one.png")).succeeded();
    folder.run("render meter.toml --time 2.1 -o none.png").succeeded();
    assert!(
        folder.read("out/meter_0021.png") == folder.read("one.png")
            && folder.read("one.png") != folder.read("none.png")
    );

    folder.run("dump meter.toml --time 1 --fire 1 ful").assert_says(1, &["meter.toml", "full"]);
    folder
        .run("dump meter.toml --time 1 --change level=1 2")
        .assert_says(1, &["--change", "for its time"]);
    folder
        .run(&format!("export {flags} --format bundle -o b.toml"))
        .assert_says(0, &["do nothing"]);
}

#[test]
fn each_frame_is_what_render_gives_at_its_time() {
    let folder = Folder::new();
    for flags in
        ["--seed 3", "--scale 1.5 --supersample 2 --alpha premultiplied", "--background #123"]
    {
        folder
            .run(&format!("export sparks --format frames -o out --fps 7 --frames 4-5 {flags}"))
            .succeeded();
        folder.run(&format!("render sparks --time {} -o one.png {flags}", 5.0 / 7.0)).succeeded();
        assert!(folder.read("out/sparks_0005.png") == folder.read("one.png"), "{flags}");
    }
}

#[test]
fn mistakes_are_named_and_write_nothing() {
    let folder = Folder::new();
    for (flags, code, words) in [
        ("--format sheet -o a.png --scale 100", 1, &["16384", "a scale of 49 would fit"][..]),
        ("--format gif -o a.png", 1, &["a.png", ".gif"]),
        ("--format gif -o gone/a.gif", 1, &["a.gif: cannot be written"]),
        ("--format frames -o ember.toml", 1, &["one of the effect's own files"]),
        ("--format apng -o a.png --start 2", 1, &["after the start"]),
        ("--format apng -o a.png --fps 0", 2, &["0.1 to 1000"]),
        ("--format flipbook -o a.png --grid 3x3", 2, &["4x4"]),
    ] {
        folder.run(&format!("export ember.toml {flags}")).assert_says(code, words);
    }
    let without_ffmpeg =
        folder.command("export ember.toml --format mp4 -o a.mp4").env("PATH", "").output();
    Run::from(without_ffmpeg.unwrap()).assert_says(1, &["needs ffmpeg"]);
    assert_eq!(folder.file_count(), 1);
}

#[test]
fn a_flipbook_comes_with_its_settings_and_idle_flags_are_pointed_out() {
    let run = Folder::new().run("export ember.toml --format flipbook --grid 4x4 --fps 9 -o a.png");
    run.assert_says(0, &["--fps does nothing"]);
    assert!(run.stdout.contains("Grid4x4") && run.stdout.contains("OneShot"), "{}", run.stdout);
}

#[test]
fn a_flipbooks_settings_keep_its_loop_in_step_and_within_robloxs_limit() {
    let folder = Folder::new();
    let run = folder.run("export ember.toml --format flipbook --grid 2 --end 19 -o a.png");
    let rate = run.stdout.lines().find_map(|it| it.trim().strip_prefix("Rate")).unwrap();
    assert!((rate.trim().parse::<f64>().unwrap() * 19.0 - 1.0).abs() < 1e-6, "{rate}");
    assert!(!run.stderr.contains("Lifetime"));
    let run = folder.run("export ember.toml --format flipbook --grid 2 --end 21 -o a.png");
    run.assert_says(0, &["Lifetime to 20 s"]);
}

#[test]
fn a_frame_that_would_take_minutes_is_warned_of_before_it_is_drawn() {
    let folder = Folder::new();
    let flood = "[[emitter]]\nbursts = [{ count = 900000 }]\nsize = 4000";
    fs::write(folder.0.path().join("flood.toml"), flood).unwrap();
    for line in ["render flood.toml --time 0", "export flood.toml --format sheet --pack"] {
        let mut command = folder.command(&format!("{line} -o a.png"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        let warning = BufReader::new(child.stderr.take().unwrap()).lines().next();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(warning.unwrap().unwrap().contains("will take minutes"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("a.png"), "old").unwrap();
    let mut export =
        folder.command("export ember.toml --format apng -o a.png --end 3000 --scale 9");
    let mut child = export.stderr(Stdio::piped()).spawn().unwrap();
    while folder.file_count() == 2 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    folder.ask("sh", &["-c", &format!("kill -INT {}", child.id())]);
    Run::from(child.wait_with_output().unwrap()).assert_says(1, &["cancelled"]);
    assert_eq!((folder.file_count(), folder.read("a.png")), (2, b"old".to_vec()));
}

/// A write past the limit on a file's size kills the process or, if it ignores the signal, fails as
/// on a full disk.
#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_leaves_the_old_file() {
    for (format, name) in [
        ("sheet", "a.png"),
        ("flipbook", "a.png"),
        ("apng", "a.png"),
        ("gif", "a.gif"),
        ("webp", "a.webp"),
        ("roblox", "a.rbxmx"),
    ] {
        for (trap, code) in [("", None), ("trap '' XFSZ;", Some(1))] {
            let (folder, mut export) =
                (Folder::new(), support::after_shell(&format!("{trap} ulimit -c 0; ulimit -f 1")));
            fs::write(folder.0.path().join(name), "old").unwrap();
            export.current_dir(&folder.0).args([
                "export",
                "ember.toml",
                "--format",
                format,
                "-o",
                name,
            ]);
            let run = Run::from(export.output().unwrap());
            assert_eq!(
                (run.code, folder.read(name)),
                (code, b"old".to_vec()),
                "{format}: {}",
                run.stderr
            );
            assert!(
                code.is_none()
                    || (run.stderr.contains("cannot be written") && folder.file_count() == 2),
                "{}",
                run.stderr
            );
            // The next write clears away what the killed one left.
            folder.run("render ember.toml --time 0 -o b.png").succeeded();
            assert_eq!(folder.file_count(), 3);
        }
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn a_video_whose_last_write_fails_leaves_the_old_file() {
    for name in ["a.mp4", "a.webm"] {
        let (folder, format) = (Folder::new(), &name[2..]);
        let line = format!("export ember.toml --scale 4 --format {format} -o {name}");
        folder.run(&line).succeeded();
        let whole = folder.read(name);
        // The limit counts blocks of 512 bytes.
        let script = format!("trap '' XFSZ; ulimit -f {}", (whole.len() - 1) / 512);
        let run =
            support::after_shell(&script).current_dir(&folder.0).args(line.split(' ')).output();
        Run::from(run.unwrap()).assert_says(1, &["cannot be written", "ffmpeg"]);
        assert!(folder.read(name) == whole && folder.file_count() == 2, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn an_ffmpeg_that_fails_is_quoted_and_spoils_nothing() {
    let folder = Folder::new();
    // `mv` stands in for ffmpeg: it fails at once, with an error about its first flag.
    let failing = folder.ask("sh", &["-c", "command -v mv"]);
    let failing = String::from_utf8(failing).unwrap();
    std::os::unix::fs::symlink(failing.trim(), folder.0.path().join("ffmpeg")).unwrap();
    fs::write(folder.0.path().join("a.mp4"), "old").unwrap();
    let mut export = folder.command("export ember.toml --format mp4 -o a.mp4 --scale 4");
    Run::from(export.env("PATH", folder.0.path()).output().unwrap())
        .assert_says(1, &["ffmpeg failed", "option"]);
    assert_eq!((folder.file_count(), folder.read("a.mp4")), (3, b"old".to_vec()));
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_reads_the_videos_back() {
    let folder = Folder::new();
    for (format, decoder, size, middle) in [
        ("mp4", "h264", [68, 42], [255, 192, 128, 255]),
        ("webm", "libvpx-vp9", [67, 41], [255, 128, 0, 128]),
    ] {
        // A name that ffmpeg would take for a protocol and a pattern.
        let name = format!("pipe:%d.{format}");
        let export = || {
            folder.run(&format!("export ember.toml --format {format} -o {name}")).succeeded();
            folder.read(&name)
        };
        assert!(export() == export(), "{format}");

        let ask = |program, line: String| folder.ask(program, &line.split(' ').collect::<Vec<_>>());
        let probe =
            ask("ffprobe", format!("-of json -show_format -show_streams -count_frames ./{name}"));
        let probe: Value = serde_json::from_slice(&probe).unwrap();
        let tags = ["color_space", "color_primaries", "color_transfer", "color_range"];
        let tags = tags.map(|it| probe["streams"][0][it].as_str());
        assert_eq!(tags, ["bt709", "bt709", "iec61966-2-1", "tv"].map(Some), "{format}");
        let found = ["width", "height", "nb_read_frames", "r_frame_rate"]
            .map(|it| &probe["streams"][0][it]);
        assert_eq!(
            json!([found, probe["format"]["duration"]]),
            json!([[size[0], size[1], "30", "30/1"], "1.000000"])
        );

        let rgba = ask(
            "ffmpeg",
            format!("-c:v {decoder} -i ./{name} -frames:v 1 -pix_fmt rgba -f rawvideo -"),
        );
        let pixel = &rgba[(20 * size[0] + 33) * 4..][..4];
        assert!(
            pixel.iter().zip(middle).all(|(found, it): (_, u8)| found.abs_diff(it) <= 4),
            "{pixel:?}"
        );
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_cracks_on_the_frame_of_its_cue() {
    let (folder, egg) =
        (Folder::with_egg(), "export egg-hatch.toml --scale 0.25 --end 1.6 --background #000");
    let ask = |line: String| folder.ask("ffmpeg", &line.split(' ').collect::<Vec<_>>());
    let onset_secs = |file: &str| {
        let bytes = ask(format!("-i {file} -ac 1 -ar 48000 -f s16le -"));
        let samples = bytes.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it));
        samples.into_iter().position(|it| it.unsigned_abs() > 3000).unwrap() as f64 / 48_000.0
    };
    for (file, flags, secs) in
        [("a.mp4", "mp4", 1.2), ("a.webm", "webm", 1.2), ("b.mp4", "mp4 --fire 0.5 crack", 0.5)]
    {
        folder.run(&format!("{egg} -o {file} --format {flags}")).succeeded();
        let late_secs = onset_secs(file) - onset_secs("crack.ogg") - secs;
        assert!(late_secs.abs() < 0.004, "{file}: {late_secs}");
    }
    // Its tiles lie in their places on the frame of the cue, and are apart on the next.
    let frames = ask("-i a.mp4 -pix_fmt gray -f rawvideo -".to_owned());
    let top_row = |frame: &[u8]| frame.iter().position(|&it| it > 100).unwrap() / 128;
    let tops = Vec::from_iter(frames.chunks(128 * 128).map(top_row));
    assert_eq!(tops.iter().position(|&it| it + 1 < tops[0]), Some(37), "{tops:?}");
}

#[test]
fn a_sound_that_cannot_be_played_is_named_and_a_bundle_does_without() {
    let folder = Folder::with_egg();
    let sound = folder.0.path().join("crack.ogg");
    fs::write(&sound, &folder.read("crack.ogg")[..900]).unwrap();
    for line in ["check egg-hatch.toml", "export egg-hatch.toml --format html -o a.html"] {
        let run = folder.run(line);
        assert!(
            run.code != Some(0)
                && run.stderr.contains("12:1: cue 1, sound")
                && run.stderr.contains("crack.ogg is"),
            "{}",
            run.stderr
        );
    }
    fs::remove_file(sound).unwrap();
    assert!(
        folder
            .run("check egg-hatch.toml")
            .succeeded()
            .stderr
            .contains("only its name is passed on")
    );
    folder.run("export egg-hatch.toml --format bundle -o egg.toml").succeeded();
    assert!(String::from_utf8(folder.read("egg.d.ts")).unwrap().contains("cue: \"crack\""));
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_of_ink_shows_it_on_the_effects_background() {
    let folder = Folder::new();
    fs::write(folder.0.path().join("ink.toml"), include_str!("faults/ink.toml")).unwrap();
    folder.run("export ink.toml --format mp4 -o a.mp4").succeeded();
    let arguments = "-ss 0.4 -i a.mp4 -frames:v 1 -pix_fmt rgb24 -f rawvideo -";
    let rgb = folder.ask("ffmpeg", &Vec::from_iter(arguments.split(' ')));
    let is_red = |it: &[u8]| it[0] > 90 && it[1] < it[0] / 2;
    assert!(rgb[..3].iter().all(|&it| it > 250) && rgb.chunks(3).any(is_red));
}

#[test]
#[ignore = "needs Python with Pillow; PYTHON names the interpreter"]
fn pillow_reads_the_pictures_back() {
    const READER: &str = "
import json, sys
from PIL import Image, ImageSequence
image = Image.open(sys.argv[1])
frames = [(it.convert('RGBA'), it.info.get('duration', 0)) for it in ImageSequence.Iterator(image)]
same = [it.tobytes() == Image.open(f'out/ember_{n:04}.png').tobytes() for n, (it, _) in enumerate(frames)]
print(json.dumps([image.size, len(frames), round(sum(ms for _, ms in frames)), image.info.get('loop'),
                  frames[-1][0].getpixel((33, 20)), all(same)]))
";
    let (folder, python) = (Folder::new(), std::env::var("PYTHON").unwrap_or("python3".to_owned()));
    folder.run("export ember.toml --format frames -o out").succeeded();
    for (flags, expected) in [
        ("apng", json!([[67, 41], 30, 1000, 0, [255, 128, 0, 128], true])),
        ("webp", json!([[67, 41], 30, 1000, 0, [255, 128, 0, 128], false])),
        ("gif --background #000", json!([[67, 41], 30, 1000, 0, [128, 64, 0, 255], false])),
        ("sheet", json!([[268, 328], 1, 0, null, [255, 128, 0, 128], false])),
    ] {
        folder.run(&format!("export ember.toml -o picture --format {flags}")).succeeded();
        let found: Value =
            serde_json::from_slice(&folder.ask(&python, &["-c", READER, "picture"])).unwrap();
        assert_eq!(found, expected, "{flags}");
    }
}
