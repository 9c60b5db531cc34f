//! `spritz shuffle`, run as a user runs it.

#![cfg(feature = "studio")]

mod support;

use support::{Run, command, json_lines, spritz};

fn shuffle(words: &str) -> Run {
    command().arg("shuffle").args(words.split(' ')).output().unwrap().into()
}

#[test]
fn it_prints_the_orders_that_a_deck_with_that_seed_is_dealt() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("deck.toml");
    let deck = "seed = 4\n[[emitter]]\nseed = 3\nbursts = [{ count = 104 }]\n\
        flipbook = { grid = [13, 4], mode = 'deck' }";
    std::fs::write(&path, deck).unwrap();
    let dump = json_lines(&spritz(&[&"dump", &path, &"--time", &"0"]).succeeded().stdout);
    let particles = dump[0]["particles"].as_array().unwrap();
    let cells: Vec<_> = particles.iter().map(|it| it["frame"].to_string()).collect();
    let printed = shuffle("--cards 52 --seed 7 --rounds 2").succeeded().stdout;
    assert_eq!(printed, format!("{}\n{}\n", cells[..52].join(" "), cells[52..].join(" ")));
}

#[test]
fn an_audit_gives_its_figures_and_draws_its_counts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("counts.png");
    let run = spritz(&[&"shuffle", &"--cards=10", &"--seed=1", &"--audit", &"--histogram", &path]);
    let report = run.succeeded().stdout;
    for words in ["100000 of 10 cards", "81 degrees of freedom", "p-value", "fair"] {
        assert!(report.contains(words), "{report}");
    }
    assert_eq!(image::image_dimensions(path).unwrap(), (640, 640));
}

#[test]
fn a_secure_order_is_repeated_from_its_secret_and_from_no_other() {
    let [first, second] = [(); 2].map(|()| shuffle("--cards 52 --secure").succeeded().stdout);
    let [commitment, secret, order] = first.lines().collect::<Vec<_>>()[..] else {
        panic!("{first}")
    };
    let check = |secret: &str| shuffle(&format!("--cards 52 --{commitment} --{secret}"));
    assert_eq!(check(secret).succeeded().stdout.trim(), order);
    check(second.lines().nth(1).unwrap()).assert_says(1, &["does not match"]);
    check("secret 12").assert_says(2, &["64 hexadecimal digits"]);
}
