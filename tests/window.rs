//! The real binary in a real window, on a virtual display of its own.

#![cfg(all(feature = "studio", target_os = "linux"))]

mod support;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// A process that ends with the test, however that ends.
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
        for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(variable, self.home.path());
        }
        let process = Running(command.spawn().unwrap());
        // The effect's name joins the title once a frame has been drawn.
        let search = || self.xdotool("search --name .+Spritz");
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
        assert!(started.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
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
