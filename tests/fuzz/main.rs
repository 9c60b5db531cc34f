//! Damages the repository's files in ways that keep their syntax, quickly enough for every test run.
//!
//! `SPRITZ_FUZZ_SECS=600 cargo test --test fuzz` searches for ten minutes each, from fresh seeds.

mod readers;
#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::panic::{RefUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use proptest::prelude::Rng;
use proptest::test_runner::TestRng;
use spritz_core::arbitrary::rng;

use readers::{import, preset, sound};

const QUICK_CASES: u64 = 300;
const NUMBERS: &str = "0 -0 1 -1 2 3 0.5 1e-30 1e-9 0.0001 0.001 0.1 0.99 7 64 180 255 360 600 601 770 1000 \
    -1000 8192 1e5 1e6 -1e6 1e9 -1e9 4294967295 1e38 1e308 -1e308 nan inf -inf";

const PROJECT: &str = "effects = ['a.toml']\n[colors]\ngold = '#ffcc00'\n[roblox]\nuser = 7\n\
    [budget]\nlabels = 300\nwrites = 2000\n[[export]]\nformat = 'luau'\noutput = 'out'\nseed = 3\nmax_labels = 90\n";

fn pick<'a, T>(rng: &mut TestRng, items: &'a [T]) -> &'a T {
    &items[rng.next_u32() as usize % items.len()]
}

/// Makes one random change, which usually leaves the syntax valid.
fn mutate(rng: &mut TestRng, text: &mut String, corpus: &[String]) {
    let start = text.floor_char_boundary(rng.next_u32() as usize % (text.len() + 1));
    let line_start = text[..start].rfind('\n').map_or(0, |it| it + 1);
    let line_end = text[start..].find('\n').map_or(text.len(), |it| start + it + 1);
    match rng.next_u32() % 16 {
        0 => text.replace_range(line_start..line_end, ""),
        1 => {
            let letter = char::from((rng.next_u32() % 128) as u8).to_string();
            text.replace_range(start..text.ceil_char_boundary(start + 1), &letter);
        }
        2..5 => {
            let lines: Vec<_> = pick(rng, corpus).split_inclusive('\n').collect();
            text.insert_str(line_start, pick::<&str>(rng, &lines));
        }
        _ => {
            let is_numeral = |it: char| it.is_ascii_digit() || ".-".contains(it);
            let starts = text[start..].match_indices(is_numeral).map(|it| start + it.0);
            let Some(from) =
                starts.into_iter().find(|&it| text[..it].ends_with([' ', '[', '(', '>', '"']))
            else {
                return;
            };
            let to = text[from..].find(|it| !is_numeral(it)).map_or(text.len(), |it| from + it);
            text.replace_range(
                from..to,
                pick::<&str>(rng, &NUMBERS.split_whitespace().collect::<Vec<_>>()),
            );
        }
    }
}

fn fuzz(corpus: &[String], load: fn(&Path) -> bool) {
    fuzz_cases(QUICK_CASES, load, |rng| damaged(rng, corpus));
}

fn damaged(rng: &mut TestRng, corpus: &[String]) -> Vec<u8> {
    let mut text = pick(rng, corpus).clone();
    (0..=rng.next_u32() % 6).for_each(|_| mutate(rng, &mut text, corpus));
    text.into()
}

fn fuzz_cases(
    quick_cases: u64,
    load: impl Fn(&Path) -> bool + RefUnwindSafe,
    make: impl Fn(&mut TestRng) -> Vec<u8>,
) {
    let secs = std::env::var("SPRITZ_FUZZ_SECS").ok().map(|it| it.parse::<u64>().unwrap());
    let first = secs.map_or(0, |_| SystemTime::UNIX_EPOCH.elapsed().unwrap().as_micros() as u64);
    let (folder, started) = (tempfile::tempdir().unwrap(), Instant::now());
    let (path, mut loaded, mut faults) = (folder.path().join("case"), 0, Vec::new());
    let goes_on =
        |case: &u64| secs.map_or(*case < quick_cases, |secs| started.elapsed().as_secs() < secs);
    let mut count = 0;
    for case in (0..).take_while(goes_on) {
        let bytes = make(&mut rng(first + case));
        fs::write(&path, &bytes).unwrap();
        match catch_unwind(|| load(&path)) {
            Ok(has_loaded) => loaded += u64::from(has_loaded),
            Err(_) => {
                let kept = std::env::temp_dir().join(format!("spritz-fuzz-{}", first + case));
                faults.push(fs::write(&kept, bytes).map(|()| kept));
            }
        }
        count += 1;
    }
    println!("{loaded} of {count} cases loaded");
    assert!(
        faults.is_empty() && loaded > count / 20,
        "{loaded} of {count} loaded; faults: {faults:?}"
    );
}

/// The texts of the repository's files in `folders` that have one of `extensions`.
fn corpus(folders: &[&str], extensions: &[&str]) -> Vec<String> {
    let listings =
        folders.iter().map(|it| fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(it)));
    let mut paths: Vec<PathBuf> =
        listings.flat_map(Result::unwrap).map(|it| it.unwrap().path()).collect();
    paths.retain(|path| spritz_files::has_extension(path, extensions));
    paths.sort();
    paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn presets() {
    let mut corpus = corpus(&["presets", "tests/golden", "tests/effects/egg-hatch"], &["toml"]);
    // Give this preset extra weight, since it has keys that no other has.
    corpus.extend(std::iter::repeat_n(include_str!("../../tests/frozen/v1.toml").to_owned(), 20));
    corpus.extend(std::iter::repeat_n(include_str!("../luau/content.toml").to_owned(), 10));
    fuzz(&corpus, preset);
}

#[test]
fn roblox_models() {
    let in_guis = corpus(&["tests/golden"], &["rbxmx"]);
    let size = "<Vector3 name='size'><X>4</X><Y>1</Y><Z>2</Z></Vector3><UDim2 name='Unused'>";
    let in_parts = in_guis
        .iter()
        .map(|it| it.replace("\"Frame\"", "\"Part\"").replace("<UDim2 name=\"Size\">", size));
    fuzz(&in_parts.chain(in_guis.clone()).collect::<Vec<_>>(), import);
}

#[test]
fn particle_designer_files() {
    fuzz(&corpus(&["tests/imports"], &["plist", "pex"]), import);
}

#[test]
fn pixi_emitters() {
    fuzz(&corpus(&["tests/imports/pixi"], &["json"]), import);
}

#[test]
fn libgdx_effects() {
    fuzz(&corpus(&["tests/imports"], &["p"]), import);
}

#[test]
fn godot_scenes() {
    let corpus = corpus(&["tests/imports/godot"], &["tscn"]);
    fuzz_cases(QUICK_CASES / 3, import, |rng| damaged(rng, &corpus));
}

/// Each case is a prefab, or else the material of a sound one.
#[test]
fn unity_prefabs_and_materials() {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/imports/unity/Assets");
    let load = |case: &Path| {
        for file in fs::read_dir(&assets).unwrap().map(|it| it.unwrap()) {
            fs::copy(file.path(), case.with_file_name(file.file_name())).unwrap();
        }
        if !fs::read_to_string(case).unwrap().contains("m_SavedProperties") {
            return import(case);
        }
        fs::copy(case, case.with_file_name("Spark.mat")).unwrap();
        import(&case.with_file_name("Firework.prefab"))
    };
    let corpus = corpus(&["tests/imports/unity/Assets"], &["prefab", "mat"]);
    fuzz_cases(QUICK_CASES / 3, load, |rng| damaged(rng, &corpus));
}

/// They include emitters of Spark2D and Emitter2D.
#[test]
fn rojo_models() {
    fuzz(&corpus(&["tests/imports"], &["json"]), import);
}

#[test]
fn sounds() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/effects");
    let corpus = ["tick.wav", "tick.mp3", "egg-hatch/crack.ogg"]
        .map(|it| fs::read(folder.join(it)).unwrap());
    fuzz_cases(QUICK_CASES, sound, |rng| {
        let mut bytes = pick(rng, &corpus).clone();
        for _ in 0..=rng.next_u32() % 3 {
            // Most of what can go wrong is in a file's header.
            let (reach, any) = (*pick(rng, &[64, bytes.len()]), rng.next_u32() as u8);
            bytes[rng.next_u32() as usize % reach] = *pick(rng, &[0, 1, 0x7F, 0xFF, any]);
        }
        bytes
    });
}

/// Only the program reads these, so each case takes a run of it.
#[test]
fn projects_and_their_locks() {
    let game = support::Folder::new();
    game.write(
        "a.toml",
        "[[emitter]]\nbursts = [{ count = 1 }]\nsprite = 'builtin:star'\ncolor = '$gold'\n",
    );
    game.write("spritz.toml", PROJECT);
    game.run("build").succeeded();
    for name in ["spritz.toml", "spritz.lock"] {
        let (whole, folder) = ([game.text(name)], game.0.path());
        let check = |case: &Path| {
            fs::copy(case, folder.join(name)).unwrap();
            let ran = support::command().args(["build", "--check"]).arg(folder).output().unwrap();
            let said = String::from_utf8_lossy(&ran.stderr);
            assert!(matches!(ran.status.code(), Some(0 | 1)), "{said}");
            ran.status.success() || said.contains("stale")
        };
        fuzz_cases(QUICK_CASES / 10, check, |rng| damaged(rng, &whole));
        game.write(name, &whole[0]);
    }
}
