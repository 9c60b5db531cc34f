//! Adding another effect to the open one: its emitters, or all of it as one layer.

use std::fs;

use spritz_core::Player;
use spritz_core::effect::Sprite;

use super::files::Home;
use super::*;

/// Everything in it depends on its own duration or on its own seed.
const FLASH: &str = "name = 'Flash'\nduration = 0.4\nseed = 7\n\
    animate = { size = [[0, 1], [0.4, 3]] }\n\
    [[cue]]\nname = 'bang'\ntime = 0.1\n\
    [[emitter]]\nname = 'dust'\nrate = 90\nrate_over_time = [[0, 1], [1, 0]]\nspeed = [10, 90]\n\
    spread = 180\nbursts = [{ time = 0.05, count = 2 }, { cue = 'bang', count = 3 }]\n\
    [[emitter]]\nname = 'flare'\nkind = 'sprite'\nsize = [[0, 10], [1, 90]]";

const PULSE: &str = "name = 'Pulse'\nduration = 0.5\nloop = true\n\
    [[emitter]]\nname = 'mist'\nrate = 20\nlifetime = 0.5\n\
    [[emitter]]\nname = 'beat'\nlifetime = 0.2\nbursts = [{ time = 0.1, count = 5 }]";

/// A user who has lately had `text` open as `fx/own.toml`, and now edits an effect of no emitters.
fn with_recent(text: &str, outer: &str) -> (Home, User) {
    let home = Home::new();
    fs::create_dir(home.path("fx")).unwrap();
    home.replace("fx/own.toml", text);
    home.replace("jet.toml", outer);
    let own = Document::open(&home.path("fx/own.toml")).unwrap();
    drop(User::paused(own, Some(&home.path("data"))));
    let user = home.user();
    (home, user)
}

/// The centre and the size of each quad, to a tenth of a pixel.
fn picture(effect: &Effect, secs: f64) -> Vec<[i32; 4]> {
    let mut player = Player::new(effect).unwrap();
    player.seek(secs);
    let tenths = |it: &Quad| {
        let ([x, y], [width, height]) = (it.center(), it.size());
        [x, y, width, height].map(|px| (px * 10.0).round() as i32)
    };
    player.frame().iter().map(tenths).collect()
}

#[test]
fn a_presets_emitters_are_inserted_as_a_group_with_their_parameters() {
    let (mut user, loot) = (User::new(), Preset::builtin("loot").unwrap().effect);
    user.ctrl(Key::I);
    user.type_text("loot");
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(user.effect().parameters, loot.parameters);
    assert_eq!(user.studio().selected_indices(), Vec::from_iter(1..=loot.emitters.len()));
    assert!(user.sees("Loot group header") && user.sees("The variants of “Loot” were left out"));
    user.ctrl(Key::Z);
    assert!(!user.studio().document.is_unsaved());
}

#[test]
fn a_preset_starts_at_a_paused_playhead_and_else_at_the_start() {
    let first_secs = |user: &mut User| {
        let index = user.studio().selected.unwrap();
        user.emitter(index).bursts[0].time
    };
    let own_secs = Preset::builtin("confetti").unwrap().effect.emitters[0].bursts[0].time;
    let mut user = User::new();
    for (is_playing, secs) in [(false, 0.5), (true, 0.0)] {
        user.studio().playback.is_playing = is_playing;
        user.ctrl(Key::I);
        user.type_text("confetti");
        user.click("Insert Confetti");
        assert_eq!(first_secs(&mut user), own_secs + secs);
    }
}

#[test]
fn a_nested_preset_starts_at_the_playhead_too() {
    let mut user = User::new();
    user.command("add a preset as one layer");
    user.type_text("confetti");
    user.click("Insert Confetti");
    assert_eq!(user.emitter(1).start, 0.5);
}

#[test]
fn a_recent_effect_plays_as_it_does_alone_only_later() {
    let (_home, mut user) = with_recent(FLASH, "duration = 3\nseed = 2");
    user.ctrl(Key::I);
    assert!(!user.sees("Insert jet.toml"), "that is the open effect");
    user.click("Insert own.toml");
    assert_eq!(user.names(), ["dust", "flare"]);
    let (alone, effect) = (Preset::parse(FLASH, "flash").unwrap().effect, user.effect());
    for secs in [0.125, 0.375] {
        assert!(picture(&alone, secs).len() > 10);
        assert_eq!(picture(&effect, 0.5 + secs), picture(&alone, secs), "at {secs} s");
    }
    assert!(picture(&effect, 0.49).is_empty());
}

#[test]
fn each_copy_keeps_its_bursts_on_a_cue_of_its_own() {
    let (_home, mut user) = with_recent(FLASH, "duration = 3");
    for secs in [0.2, 1.0] {
        user.scrub(secs);
        user.ctrl(Key::I);
        user.click("Insert own.toml");
    }
    let cues = Vec::from_iter(user.effect().cues.into_iter().map(|it| (it.name, it.time)));
    assert_eq!(cues, [("bang".to_owned(), Some(0.3)), ("bang2".to_owned(), Some(1.1))]);
    assert_eq!([0, 2].map(|it| user.emitter(it).bursts[1].cue.clone()), ["bang", "bang2"]);
    assert_eq!([0, 2].map(|it| user.emitter(it).bursts[0].time), [0.25, 1.05]);
}

#[test]
fn a_loop_is_full_at_once_repeats_and_ends_with_the_effect() {
    let (_home, mut user) = with_recent(PULSE, "duration = 2");
    user.scrub(0.0);
    user.ctrl(Key::I);
    user.click("Insert own.toml");
    let counts = [0.01, 0.21, 1.71, 2.6].map(|secs| picture(&user.effect(), secs).len());
    assert_eq!(counts, [10, 15, 15, 0]);
}

#[test]
fn a_loop_in_a_loop_leaves_no_gap_before_the_playhead() {
    let (_home, mut user) = with_recent(PULSE, "duration = 2\nloop = true");
    user.ctrl(Key::I);
    user.click("Insert own.toml");
    assert_eq!([0.21, 0.41].map(|secs| picture(&user.effect(), secs).len()), [15, 10]);
}

#[test]
fn an_effect_that_runs_past_the_end_says_so() {
    let (_home, mut user) = with_recent(FLASH, "duration = 0.75");
    user.ctrl(Key::I);
    user.click("Insert own.toml");
    assert!(user.sees("“Flash” runs until 0.9 s, but this effect ends at 0.75 s"));
}

#[test]
fn an_inserted_effect_finds_its_images_and_a_broken_one_changes_nothing() {
    let (home, mut user) = with_recent("[[emitter]]\nrate = 5\nsprite = 'dot.png'", "");
    home.paint("fx/dot.png", 4);
    user.ctrl(Key::I);
    user.click("Insert own.toml");
    assert_eq!(user.emitter(0).sprite, Sprite::Image("fx/dot.png".to_owned()));

    home.replace("fx/own.toml", "[[emitter]]\nrat = 5");
    user.ctrl(Key::I);
    user.click("Insert own.toml");
    assert!(user.sees("own.toml:2"));
    assert_eq!(user.names().len(), 1);
}
