//! The real binary in a real window, on a virtual display of its own.

#![cfg(all(feature = "studio", target_os = "linux"))]

mod support;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A child process that is killed when the test ends, even by a panic.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    display: String,
    home: TempDir,
    _server: Running,
}

struct Window<'a> {
    desktop: &'a Desktop,
    process: Running,
    id: String,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"])
            .stdout(Stdio::piped());
        let mut server = Running(server.spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            display: format!(":{}", number.trim()),
            home: TempDir::new().unwrap(),
            _server: server,
        }
    }

    fn run(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output();
        output.unwrap_or_else(|error| panic!("{program}: {error}")).stdout
    }

    fn xdotool(&self, words: &str) -> String {
        let output = self.run("xdotool", &words.split(' ').collect::<Vec<_>>());
        String::from_utf8(output).unwrap().trim().to_owned()
    }

    fn open(&self, effect: impl AsRef<std::ffi::OsStr>) -> Window<'_> {
        let mut command = support::command();
        command.arg(effect).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        // Without this file, there is no sound device.
        command.env("ALSA_CONFIG_PATH", self.home.path().join("alsa.conf"));
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.home.path());
        }
        let process = Running(command.spawn().unwrap());
        // The effect's name joins the title once a frame has been drawn.
        let search = || self.xdotool("search --onlyvisible --name .+Spritz");
        eventually("the window opens", || !search().is_empty());
        let id = search();
        self.xdotool(&format!("windowfocus --sync {id}"));
        Window { desktop: self, process, id }
    }
}

impl Window<'_> {
    fn send(&self, action: &str, rest: &str) {
        self.desktop.xdotool(format!("{action} {} {rest}", self.id).trim());
    }

    fn pixels(&self) -> Vec<u8> {
        self.desktop.run("xwd", &["-silent", "-id", &self.id])
    }

    /// The position of the highest key in the inspector's first plot. It looks for an orange pixel
    /// just below the plot's black background.
    fn highest_key(&self) -> Option<[usize; 2]> {
        let dump = self.pixels();
        let header = |word: usize| u32::from_be_bytes(dump.as_chunks().0[word]) as usize;
        let (width, height, pixel_bytes, row_bytes) =
            (header(4), header(5), header(11) / 8, header(12));
        let rows = &dump[dump.len() - height * row_bytes..];
        let red = |x: usize, y: usize| rows[y * row_bytes + x * pixel_bytes + 2];
        let mut places = (3..height).flat_map(|y| (width - 300..width).map(move |x| [x, y]));
        places.find(|&[x, y]| red(x, y) > 220 && red(x, y - 3) < 20).map(|[x, y]| [x, y + 4])
    }

    /// Does each step with xdotool, and gives it a frame of its own.
    fn act(&self, steps: &[&str]) {
        for step in steps {
            self.desktop.xdotool(step);
            self.wait_until_asleep();
        }
    }

    fn is_unsaved(&self) -> bool {
        self.desktop.xdotool(&format!("getwindowname {}", self.id)).starts_with('*')
    }

    /// The CPU time that it has used, in the kernel's ticks.
    fn cpu_ticks(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    fn wait_until_asleep(&self) {
        eventually("it uses no CPU", || {
            let before = self.cpu_ticks();
            sleep(Duration::from_millis(700));
            self.cpu_ticks() == before
        });
    }

    fn wait_for_motion(&self) {
        let mut last = self.pixels();
        for _ in 0..3 {
            eventually("the picture moves", || std::mem::replace(&mut last, self.pixels()) != last);
        }
    }
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < support::HANG, "gave up waiting until {what}");
        sleep(Duration::from_millis(100));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and a graphics adapter"]
fn it_plays_survives_resizing_and_hiding_and_sleeps_when_paused() {
    let desktop = Desktop::new();
    let window = desktop.open("fire");
    window.wait_for_motion();
    for size in ["1 1", "300 200", "1201 677"] {
        window.send("windowsize", size);
        sleep(Duration::from_millis(500));
    }
    window.send("windowunmap --sync", "");
    window.send("windowmap --sync", "");
    window.send("windowfocus --sync", "");
    window.wait_for_motion();

    desktop.xdotool("key space");
    window.wait_until_asleep();
    let is_flame = |bgr: &&[u8]| bgr[2] > 240 && bgr[1] > 180 && bgr[0] < 90;
    assert!(window.pixels().windows(3).filter(is_flame).count() > 500, "the fire is drawn");
    desktop.xdotool("key space");
    window.wait_for_motion();
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and a graphics adapter"]
fn a_dragged_key_is_undone_redone_saved_and_there_when_reopened() {
    const TEXT: &str =
        "[[emitter]] # mine\nrate = 9\nrate_over_time = [[0, 1], [0.5, 2], [1, 1]]\n";
    let desktop = Desktop::new();
    let path = desktop.home.path().join("my effect.toml");
    std::fs::write(&path, TEXT).unwrap();

    let window = desktop.open(&path);
    window.act(&["key space"]);
    let [x, y] = window.highest_key().expect("the curve is plotted");
    let [start, halfway, end] =
        [0, 20, 40].map(|by| format!("mousemove --window {} {} {y}", window.id, x + by));
    window.act(&[&start, "mousedown 1", &halfway, &end, "mouseup 1", "mousemove 600 20"]);
    let dragged = window.highest_key().unwrap();
    assert!(dragged[0].abs_diff(x + 40) <= 3 && window.is_unsaved(), "{dragged:?} from {x}");

    window.act(&["key ctrl+z"]);
    assert_eq!((window.highest_key(), window.is_unsaved()), (Some([x, y]), false));
    window.act(&["key ctrl+shift+z", "key ctrl+s"]);
    eventually("it is saved", || !window.is_unsaved());
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.starts_with("[[emitter]] # mine\nrate = 9\n") && saved != TEXT, "{saved}");

    drop(window);
    let window = desktop.open(&path);
    window.act(&["key space"]);
    assert_eq!(window.highest_key(), Some(dragged));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and a graphics adapter"]
fn the_window_opens_while_its_file_is_still_being_read() {
    let desktop = Desktop::new();
    // Reading a pipe takes until something writes to it.
    let path = desktop.home.path().join("slow.toml");
    desktop.run("mkfifo", &[path.to_str().unwrap()]);
    let window = desktop.open(&path);
    std::fs::write(&path, "name = 'Arrived'\n[[emitter]]").unwrap();
    let title = || desktop.xdotool(&format!("getwindowname {}", window.id));
    eventually("it shows the file", || title().starts_with("Arrived"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan adapter"]
fn an_emitter_is_copied_from_one_window_to_another() {
    let desktop = Desktop::new();
    let path = desktop.home.path().join("empty.toml");
    std::fs::write(&path, "name = 'Other'").unwrap();
    let first = desktop.open("fire");
    first.act(&["key space", "key ctrl+c"]);
    first.send("windowunmap --sync", "");

    let second = desktop.open(&path);
    second.act(&["key space", "key ctrl+v"]);
    eventually("it has been pasted", || second.is_unsaved());
    second.act(&["key ctrl+s"]);
    assert!(std::fs::read_to_string(path).unwrap().contains("[[emitter]]"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd and a graphics adapter"]
fn an_effect_with_trails_is_shown_as_in_roblox_and_exported_from_the_dialog() {
    let desktop = Desktop::new();
    let path = desktop.home.path().join("darts.toml");
    std::fs::write(
        &path,
        include_str!("faults/trail.toml")
            .replace("[[emitter]]", "loop = true\n[[emitter]]\nrate = 9"),
    )
    .unwrap();
    let window = desktop.open(&path);
    window.act(&["key space", "key F3"]);
    let plain = window.pixels();
    window.act(&["key v"]);
    assert!(window.pixels() != plain);
    // The dialog's preview plays, so the window does not fall asleep.
    desktop.xdotool("key ctrl+shift+e");
    window.wait_for_motion();
    desktop.xdotool("key Return");
    eventually("it has been exported", || desktop.home.path().join("darts.png").exists());
}

#[test]
#[ignore = "needs Xvfb, xdotool, xwd, ALSA and a graphics adapter"]
fn a_cues_sound_reaches_the_device() {
    let desktop = Desktop::new();
    let played = desktop.home.path().join("played.raw");
    let device = format!(
        "pcm.!default {{ type file; slave.pcm {{ type null }}; file {played:?}; format raw }}"
    );
    std::fs::write(desktop.home.path().join("alsa.conf"), device).unwrap();
    let _window = desktop
        .open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/effects/egg-hatch/egg-hatch.toml"));
    eventually("the crack is heard", || {
        let bytes = std::fs::read(&played).unwrap_or_default();
        bytes.as_chunks().0.iter().any(|&it| i16::from_le_bytes(it) > 3000)
    });
}
