//! What the real Godot has drawn for each case, and the test that records that anew.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use glam::DVec2;
use image::{Rgba, RgbaImage};

use super::cases::{CLOUDS, SINGLES, TIMES_SECS, is_old, scene};
use crate::testing::Folder;

const RECORDED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/godot/tests/recorded.txt");
pub const SIDE_PX: u32 = 640;
/// Godot is stepped this often in a second, so that only a node's own `fixed_fps` makes it overshoot.
const FPS: f64 = 600.0;

/// Where one channel of a picture is.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// How many full pixels it adds up to.
    pub amount: f64,
    pub middle: DVec2,
    /// Its standard deviation along each axis.
    pub spread: DVec2,
}

/// The red, the green and the blue of a picture on black.
pub fn inks(picture: &RgbaImage) -> [Ink; 3] {
    [0, 1, 2].map(|channel| {
        let (mut amount, mut sum, mut squares) = (1e-9, DVec2::ZERO, DVec2::ZERO);
        for (x, y, texel) in picture.enumerate_pixels().filter(|it| it.2[channel] > 0) {
            let (weight, point) =
                (f64::from(texel[channel]) / 255.0, DVec2::new(x.into(), y.into()));
            (amount, sum, squares) =
                (amount + weight, sum + point * weight, squares + point * point * weight);
        }
        let middle = sum / amount;
        Ink {
            amount,
            middle,
            spread: (squares / amount - middle * middle).map(|it| it.max(0.0).sqrt()),
        }
    })
}

/// A project with a scene for each case. Its marker has a red, a green and a blue spot in three of its quarters,
/// which together tell a particle's place, size, angle and colour.
pub fn project() -> Folder {
    let folder = Folder::new();
    folder.write("project.godot", "");
    let spots = |x: u32, y: u32| {
        let spot = |[at_x, at_y]: [f64; 2]| {
            (400.0 - 60.0 * (f64::from(x) - at_x).hypot(f64::from(y) - at_y)) as u8
        };
        let [red, green, blue] = [[7.5, 7.5], [23.5, 7.5], [7.5, 23.5]].map(spot);
        Rgba([red, green, blue, 255])
    };
    RgbaImage::from_fn(32, 32, spots).save(folder.path().join("marker.png")).unwrap();
    RgbaImage::from_pixel(2, 2, Rgba([8, 8, 8, 255])).save(folder.path().join("dot.png")).unwrap();
    for (cases, is_single) in [(SINGLES, true), (CLOUDS, false)] {
        cases.iter().for_each(|(name, case)| {
            _ = folder.write(&format!("{name}.tscn"), scene(case, is_single))
        });
    }
    folder
}

/// What Godot drew for a case at the nth time.
pub fn recorded(name: &str, nth: usize) -> [Ink; 3] {
    let lines = include_str!("recorded.txt")
        .lines()
        .filter_map(|it| it.strip_prefix(name)?.strip_prefix(' '));
    let line = lines.into_iter().nth(nth).unwrap_or_else(|| panic!("{name} has not been recorded"));
    let numbers = Vec::from_iter(line.split(' ').skip(1).map(|it| it.parse::<f64>().unwrap()));
    let ink = |[amount, x, y, width, height]: [f64; 5]| Ink {
        amount,
        middle: DVec2::new(x, y),
        spread: DVec2::new(width, height),
    };
    [0, 1, 2].map(|it| ink(numbers.as_chunks().0[it]))
}

/// It plays each scene in a view of its own, and saves those at the given frames.
const SCRIPT: &str = r#"extends SceneTree
func _initialize():
	# Godot otherwise bends its steps to keep in time with its physics.
	Engine.physics_jitter_fix = 0
	for frame in 20:
		await process_frame
	var views = {}
	for name in NAMES:
		var view = SubViewport.new()
		view.size = Vector2(SIDE, SIDE)
		view.render_target_update_mode = view.UPDATE_ALWAYS
		root.add_child(view)
		view.canvas_transform = Transform2D(0, Vector2(SIDE, SIDE) / 2)
		view.add_child(load("res://%s.tscn" % name).instantiate())
		views[name] = view
	RenderingServer.set_default_clear_color(Color(0, 0, 0))
	for frame in range(1, FRAMES.max() + 1):
		await RenderingServer.frame_post_draw
		for name in views if frame in FRAMES else []:
			views[name].get_texture().get_image().save_png("res://%s-%d.png" % [name, frame])
	quit()
"#;

const FOR_GODOT_3: [[&str; 2]; 8] = [
    ["await process_frame", "yield(self, \"idle_frame\")"],
    ["await RenderingServer.frame_post_draw", "yield(VisualServer, \"frame_post_draw\")"],
    ["RenderingServer", "VisualServer"],
    [
        "SubViewport.new()",
        "Viewport.new()\n\t\tview.usage = 0\n\t\tview.render_target_v_flip = true",
    ],
    ["instantiate", "instance"],
    ["get_image", "get_data"],
    [
        "for name in views if frame in FRAMES else []",
        "for name in (views if frame in FRAMES else [])",
    ],
    ["view.UPDATE_ALWAYS", "3"],
];

#[test]
#[ignore = "records anew, with the Godot 4 and the Godot 3 that GODOT and GODOT3 name, and Xvfb"]
fn record_what_godot_draws() {
    let frames = TIMES_SECS.map(|secs| (secs * FPS).round() as u32);
    let mut text = "# A case and a time, and then for red, green and blue: its amount, its middle and its spread.\n".to_owned();
    for (variable, is_for_old) in [("GODOT", false), ("GODOT3", true)] {
        let names = Vec::from_iter(
            [SINGLES, CLOUDS]
                .concat()
                .into_iter()
                .filter(|it| is_old(it.1) == is_for_old)
                .map(|it| it.0),
        );
        let script = FOR_GODOT_3
            .iter()
            .filter(|_| is_for_old)
            .fold(SCRIPT.to_owned(), |it, [new, old]| it.replace(new, old));
        let script = script
            .replace("NAMES", &format!("{names:?}"))
            .replace("FRAMES", &format!("{frames:?}"));
        let folder = project();
        folder.write("record.gd", script.replace("SIDE", &SIDE_PX.to_string()));
        let run = |arguments: &[&str]| {
            let mut godot = Command::new("xvfb-run");
            godot.arg("-a").arg(env::var_os(variable).expect(variable)).args([
                "--audio-driver",
                "Dummy",
                "--path",
                ".",
            ]);
            godot.current_dir(folder.path()).args(arguments).status().unwrap()
        };
        // Godot 3 imports the pictures as its editor opens.
        run(if is_for_old { &["--editor", "--quit"] } else { &["--headless", "--import"] });
        assert!(run(&["--fixed-fps", &FPS.to_string(), "-s", "record.gd"]).success());
        for (name, (secs, frame)) in
            names.iter().flat_map(|name| TIMES_SECS.iter().zip(frames).map(move |it| (name, it)))
        {
            let picture = image::open(folder.path().join(format!("{name}-{frame}.png")))
                .unwrap()
                .into_rgba8();
            let numbers = inks(&picture)
                .map(|it| [it.amount, it.middle.x, it.middle.y, it.spread.x, it.spread.y]);
            text += &format!(
                "{name} {secs}{}\n",
                String::from_iter(numbers.as_flattened().iter().map(|it| format!(" {it:.1}")))
            );
        }
    }
    fs::write(Path::new(RECORDED), text).unwrap();
}
