//! Every built-in preset, drawn and exported. A compiler's fault can live in one build alone, so these
//! tests are for the release build.

#![cfg(feature = "studio")]

mod support;

use spritz::Preset;
use support::{Folder, command};

#[test]
#[ignore = "takes too long unless SPRITZ names the release build"]
fn every_preset_is_drawn_the_same_at_every_simd_level() {
    let folder = Folder::new();
    for name in Preset::builtin_names() {
        let secs = (0.22 * Preset::builtin(name).unwrap().effect.duration).to_string();
        let render = |level: &str, host: &[&str]| {
            let mut render = command();
            render.current_dir(&folder.0).env("SPRITZ_SIMD", level).args(host);
            let output = render.args(["--time", &secs, "-o", "a.png"]).output().unwrap();
            support::Run::from(output).succeeded();
            folder.read("a.png")
        };
        let best = render("", &["render", name]);
        let has_ink = |png: &[u8]| {
            image::load_from_memory(png).unwrap().into_rgba8().iter().any(|&it| it > 99)
        };
        assert!(has_ink(&best) && has_ink(&render("", &["render", name, "--as-roblox"])), "{name}");
        for level in ["scalar", "sse2", "sse4.2", "avx2"] {
            assert!(render(level, &["render", name]) == best, "{name} at {level}");
        }
    }
}

#[test]
#[ignore = "takes too long unless SPRITZ names the release build"]
fn every_preset_is_exported() {
    let folder = Folder::new();
    for name in Preset::builtin_names() {
        for (flags, file) in [
            ("sheet --fps 3 --scale 0.5", "png"),
            ("gif --fps 3 --scale 0.5", "gif"),
            ("luau", "rbxm"),
            ("roblox", "rbxmx"),
            ("bundle", "toml"),
        ] {
            let file = format!("{name}.{file}");
            folder.run(&format!("export {name} --format {flags} -o {file}")).succeeded();
            assert!(folder.read(&file).len() > 300, "{file}");
        }
    }
}

#[test]
#[ignore = "takes too long unless SPRITZ names the release build"]
fn a_budget_of_labels_takes_few_pages() {
    let export = |names: &str| {
        let folder = Folder::new();
        std::fs::write(folder.0.path().join("specks.toml"), include_str!("effects/specks.toml"))
            .unwrap();
        folder.run(&format!("export {names} --format luau --max-labels 300 -o E.rbxm"))
    };
    for name in ["galaxy", "specks.toml"] {
        let run = export(name).succeeded();
        assert!(run.stdout.matches("  upload").count() <= 8, "{}", run.stdout);
        assert!(run.stderr.contains("a scale of"), "{}", run.stderr);
    }
    export("galaxy specks.toml").assert_says(1, &["allow more labels"]);
}
