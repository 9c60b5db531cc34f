//! `spritz init` and `spritz build`, as a game's team uses them.

mod game;
mod open_cloud;
#[path = "../support/mod.rs"]
mod support;
mod upload;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use game::{EFFECTS, effect};

const MORE_EXPORTS: &str = "\n[[export]]\nformat = 'bundle'\noutput = 'public/fx'\n\n[[export]]\nformat = 'gif'\noutput = 'gifs'\nscale = 0.1\nfps = 5\n\n[[export]]\nformat = 'lottie'\noutput = 'app'\nfps = 5\n";

#[test]
fn init_sets_the_export_up_for_the_game_that_it_finds() {
    let roblox_ts = r#"{ "devDependencies": { "roblox-ts": "3" } }"#;
    for (files, advice, written) in [
        (
            &[("default.project.json", game::ROJO)][..],
            "require(game.ReplicatedStorage.Shared.Effects.reward)",
            "src/shared/Effects/reward.luau",
        ),
        (
            &[("default.project.json", game::ROJO), ("package.json", roblox_ts)],
            "import reward",
            "src/shared/Effects/reward.d.ts",
        ),
        (
            &[("package.json", "\u{feff}{}\r\n")],
            "load(\"/fx/reward.toml\")",
            "public/fx/reward.toml",
        ),
    ] {
        let game = game::empty();
        files.iter().for_each(|(name, text)| game.write(name, text));
        let stdout = game.run("init").succeeded().stdout;
        assert!(stdout.contains(advice), "{stdout}");
        game.run("build").succeeded();
        assert!(game.has(written), "{written}");
        game.run("init").assert_says(1, &["spritz.toml: is there already"]);
    }
}

#[test]
fn a_build_is_the_same_anywhere_and_a_check_finds_what_is_stale() {
    let [one, other] = [game::rojo(), game::rojo()].map(|game| {
        game.write("spritz.toml", game.text("spritz.toml") + MORE_EXPORTS);
        game.replace("spritz.toml", "\"fx/*.toml\"", "\"fx/*.toml\", \"hit\"");
        game
    });
    other.write(
        "fx/reward.toml",
        format!("\u{feff}{}", other.text("fx/reward.toml").replace('\n', "\r\n")),
    );
    let untouched = one.files("");
    one.run("build --check").assert_says(1, &["stale"]);
    assert!(one.files("") == untouched && !one.has("public"));
    one.run("build").succeeded();
    other.run("build fx").succeeded();
    for folder in ["src", "public", "gifs", "spritz.lock"] {
        assert!(one.files(folder) == other.files(folder), "{folder}");
    }
    assert!(one.text("public/fx/reward.toml").contains("#ffc83d") && one.has("gifs/hit.gif"));
    assert!(one.run("build --check").succeeded().stdout.contains("up to date"));

    one.replace("spritz.toml", "#ffc83d", "#00ff00");
    one.run("build --check").assert_says(1, &["stale", "reward.luau"]);
    other.replace("spritz.toml", ", \"hit\"", "");
    other.write("public/fx/mine.toml", "");
    other.run("build --check").assert_says(1, &["stale"]);
    other.run("build").succeeded();
    let gone = [&format!("{EFFECTS}/hit.luau"), "public/fx/hit.toml", "gifs/hit.gif"];
    assert!(!gone.iter().any(|it| other.has(it)) && other.has("public/fx/mine.toml"));
}

#[test]
fn a_build_replaces_no_file_that_it_has_not_written() {
    let game = game::rojo();
    game.write(&format!("{EFFECTS}/reward.luau"), "return 'mine'");
    game.run("build").assert_says(1, &["reward.luau"]);
    assert_eq!(game.text(&format!("{EFFECTS}/reward.luau")), "return 'mine'");
}

#[test]
fn every_command_finds_the_projects_colours() {
    let game = game::rojo();
    game.write("fx/deep/a.toml", effect("builtin:square", "$gold"));
    game.write("b.toml", effect("builtin:square", "#ffc83d"));
    assert_eq!(game.particles("fx/deep/a.toml", 0.1), game.particles("b.toml", 0.1));
    game.run("export fx/deep/a.toml --format bundle -o c.toml").succeeded();
    assert!(game.text("c.toml").contains("#ffc83d") && !game.text("c.toml").contains("$gold"));
    game.replace("fx/deep/a.toml", "$gold", "$glod");
    game.run("check fx/deep/a.toml").assert_says(1, &["a.toml:4:1", "did you mean `gold`"]);
}

#[test]
fn a_mistake_in_a_project_is_named_with_its_place() {
    let export = "effects = []\n[[export]]\nformat = 'bundle'\n";
    for (text, words) in [
        ("effects = ['confeti']".to_owned(), ["spritz.toml:1:", "confetti"]),
        ("effects = ['fx']".to_owned(), ["spritz.toml:1:", "fx/*.toml"]),
        ("effects = []\n[roblox]\nurl = 'http://a'".to_owned(), ["spritz.toml:3:1", "unknown key"]),
        ("effects = []\n[budget]\nlabels = 0".to_owned(), ["spritz.toml:3:1", "above 0"]),
        (
            format!("{export}output = 'fx'").replace("[]", "['fx/*.toml']"),
            ["spritz.toml:1:", "inside an export's"],
        ),
        (export.to_owned(), ["spritz.toml:2:", "`output`"]),
        (format!("{export}output = 'a'\nfsp = 3"), ["spritz.toml:5:1", "`fps`"]),
        (format!("{export}output = 'a'\nscale = 'big'"), ["spritz.toml:5:1", "big"]),
        (format!("{export}output = 'a.toml'"), ["spritz.toml:4:1", "must be a folder"]),
    ] {
        let game = game::rojo();
        game.write("spritz.toml", text);
        game.run("build").assert_says(1, &words);
    }
    let game = game::rojo();
    game.write("spritz.lock", "version = 1\n<<<<<<< HEAD\n");
    game.run("build").assert_says(1, &["spritz.lock:2:", "after a conflict"]);
    game::empty().run("build").assert_says(1, &["`spritz init`"]);
}

#[test]
fn an_effect_over_the_budget_is_named() {
    let game = game::rojo();
    game.replace("spritz.toml", "labels = 300", "labels = 24");
    game.run("build").assert_says(0, &["reward: takes 25 labels", "the budget is 24"]);
}

#[test]
fn a_page_with_an_id_stays_as_it_is() {
    let (game, page) = (game::rojo(), &format!("{EFFECTS}/atlas.png"));
    game.run("build").assert_says(0, &["1 page without an id"]);
    game.run(&format!("texture 4242 {page}")).succeeded();
    let first = game.read(page);
    assert!(
        game.ids() == ["4242"] && game.text("spritz.lock").contains("4242") && !game.has("data")
    );

    game.write("fx/aaa.toml", effect("builtin:heart", "$gold"));
    game.run("build").succeeded();
    assert!(game.read(page) == first && game.ids() == ["4242", ""]);
    game.replace("fx/reward.toml", "builtin:ring", "builtin:disc");
    game.run("build").succeeded();
    assert_eq!(game.ids(), ["4242", ""]);

    game.replace("spritz.toml", EFFECTS, "moved");
    game.run("build").assert_says(0, &["src/shared/Effects is no longer built"]);
    assert!(game.text("moved/Spritz/Atlas.luau").contains(r#"{ "4242", "" }"#));
    game.replace("spritz.toml", "moved", EFFECTS);
    game.run("build").succeeded();

    // A teammate has the lock, and none of the exports.
    let built = game.files("src");
    fs::remove_dir_all(game.path("src")).unwrap();
    game.run("build").succeeded();
    assert_eq!(game.ids(), ["4242", ""]);
    assert!(game.files("src") == built);

    game.run("build --repack").succeeded();
    assert_eq!(game.ids(), [""]);
}

#[test]
fn an_id_that_is_typed_into_the_export_moves_to_the_lock() {
    let game = game::rojo();
    game.run("build").succeeded();
    game.replace(&format!("{EFFECTS}/Spritz/Atlas.luau"), "{ \"\" }", "{ \"31337\" }");
    game.run("build").succeeded();
    assert!(game.ids() == ["31337"] && game.text("spritz.lock").contains("31337"));

    // A teammate's correction comes with the lock, while the export is the old one.
    game.replace("spritz.lock", "31337", "555");
    game.run("build").succeeded();
    assert_eq!(game.ids(), ["555"]);
}

#[test]
fn the_last_effect_takes_its_export_along() {
    let game = game::empty();
    game.write("package.json", "{}");
    game.write("fx/.gitkeep", "");
    game.run("init").succeeded();
    game.run("build").succeeded();
    fs::remove_file(game.path("fx/reward.toml")).unwrap();
    game.run("build --check").assert_says(1, &["public/fx/reward.toml"]);
    game.run("build").assert_says(0, &["matches no preset"]);
    assert!(!game.has("public/fx/reward.toml"));
}

#[test]
fn a_watch_builds_each_save_and_keeps_the_last_good_export() {
    struct Watch(std::process::Child);
    impl Drop for Watch {
        fn drop(&mut self) {
            _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
    let (game, (reader, writer)) = (game::rojo(), std::io::pipe().unwrap());
    let mut build = game.build_command();
    let _watch = Watch(
        build
            .arg("--watch")
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap(),
    );
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
    });
    let wait_for =
        |words: &str| while !lines.recv_timeout(support::HANG).unwrap().contains(words) {};
    // An editor that saves by a rename never shows half a file.
    let save = |name: &str, text: String| {
        game.write(".saving", text);
        fs::rename(game.path(".saving"), game.path(name)).unwrap();
    };
    let module = || game.text(&format!("{EFFECTS}/reward.luau"));

    wait_for("watching");
    let first = module();
    save("spritz.toml", game.text("spritz.toml").replace("#ffc83d", "#00ff00"));
    wait_for("watching");
    let good = game.files("src");
    assert_ne!(module(), first);
    save("fx/new.toml", effect("builtin:star", "$glod"));
    wait_for("new.toml:4:1");
    assert!(game.files("src") == good);
    save("fx/new.toml", effect("builtin:star", "$gold"));
    wait_for("2 effects");

    // A switch of branches replaces a folder, and an effect may nest one from anywhere.
    game.write("next/new.toml", "[[emitter]]\nkind = 'effect'\nfile = '../parts/part.toml'");
    game.write("parts/part.toml", "rate =");
    fs::remove_dir_all(game.path("fx"))
        .and_then(|()| fs::rename(game.path("next"), game.path("fx")))
        .unwrap();
    wait_for("part.toml:1");
    save("parts/part.toml", effect("builtin:star", "$gold"));
    wait_for("1 effect");
    save("fx/reward.toml", effect("builtin:star", "$gold"));
    wait_for("2 effects");
    game.run("build --check").succeeded();
}
