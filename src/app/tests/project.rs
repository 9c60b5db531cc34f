//! A project in the window.

use std::fs;

use spritz_core::effect::Color;
use tempfile::TempDir;

use super::*;
use crate::app::Opened;
use crate::app::panels::dialogs::Departure;

const MANIFEST: &str = "effects = ['fx/*.toml']\n[colors]\ngold = '#ffcc00' # The brand's.\nsky = '#0088ff'\n\
    [budget]\nlabels = 10\n[[export]]\nformat = 'luau'\noutput = 'out'\n";
const SPARK: &str = "[[emitter]]\nname = 'named'\nrate = 5\ncolor = '$gold'\n\n[[emitter]]\nname = 'typed'\nrate = 50\ncolor = '#ffcc00'\n";
const GOLD: Color = Color([255, 204, 0]);
const RED: Color = Color([255, 0, 0]);

struct Game(TempDir);

impl Game {
    /// The window shows `fx/spark.toml`.
    fn open() -> (Self, User) {
        let game = Self(TempDir::new().unwrap());
        fs::create_dir(game.0.path().join("fx")).unwrap();
        game.write("spritz.toml", MANIFEST);
        game.write("fx/spark.toml", SPARK);
        game.write("fx/whole.toml", "[[emitter]]\nkind = 'effect'\nfile = 'spark.toml' # Ours.\n");
        let mut user = User::new();
        user.studio().take_opened(Opened::project(game.0.path()).unwrap());
        user.scrub(0.5);
        (game, user)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }
}

impl User {
    fn first_colors(&mut self) -> Vec<Color> {
        self.effect().emitters.iter().map(|it| it.color.keys[0].color).collect()
    }

    fn finish_build(&mut self) {
        self.wait_until(|user| !user.studio().project.as_ref().unwrap().build.is_running());
        self.wait();
    }

    fn answer_name(&mut self, name: &str) {
        self.ctrl(Key::A);
        self.type_text(name);
        self.press(Modifiers::NONE, Key::Enter);
    }
}

#[test]
fn a_colour_is_edited_once_and_is_no_edit_of_the_effect() {
    let (game, mut user) = Game::open();
    user.click("$gold");
    user.enter("$gold hex", "f00");
    user.press(Modifiers::NONE, Key::Escape);
    user.finish_build();
    assert_eq!(game.text("spritz.toml"), MANIFEST.replace("'#ffcc00'", "\"#ff0000\""));
    assert_eq!(
        (user.first_colors(), user.studio().document.is_unsaved()),
        (vec![RED, GOLD], false)
    );

    user.enter("Rate", "7");
    game.write("spritz.toml", MANIFEST);
    user.wait_until(|user| user.first_colors() == [GOLD; 2]);
    user.ctrl(Key::Z);
    assert_eq!((user.first_colors(), user.studio().document.is_unsaved()), (vec![GOLD; 2], false));
}

#[test]
fn a_save_keeps_the_names_and_builds() {
    let (game, mut user) = Game::open();
    user.enter("Rate", "7");
    user.ctrl(Key::S);
    user.finish_build();
    assert_eq!(game.text("fx/spark.toml"), SPARK.replace("rate = 5\n", "rate = 7\n"));
    assert!(game.text("out/spark.luau").contains("rate = 7") && user.sees("Roblox lacks 1 page"));

    user.studio().document.effect.emitters[1].color.keys[0].color = Color([0, 136, 255]);
    user.ctrl(Key::S);
    assert!(game.text("fx/spark.toml").contains("$sky"));

    let elsewhere = Game(TempDir::new().unwrap());
    user.studio().write(&elsewhere.0.path().join("copy.toml"), None);
    assert!(!elsewhere.text("copy.toml").contains('$') && user.first_colors()[0] == GOLD);
}

#[test]
fn a_save_loses_no_name_while_the_project_is_broken() {
    let (game, mut user) = Game::open();
    game.write("spritz.toml", "[colors");
    let document = &mut user.studio().document;
    assert!(
        document
            .save(&game.0.path().join("fx/spark.toml"), None)
            .unwrap_err()
            .to_string()
            .contains("spritz.toml:1")
    );
    assert_eq!(game.text("fx/spark.toml"), SPARK);
}

#[test]
fn effects_are_made_duplicated_renamed_and_nested() {
    let (game, mut user) = Game::open();
    user.right_click("spark of the project");
    user.click("Rename…");
    user.answer_name("Whole");
    assert!(user.sees("is taken"));
    user.answer_name("flash");
    assert!(
        game.text("fx/whole.toml").contains("\"flash.toml\" # Ours.")
            && game.text("fx/flash.toml") == SPARK
    );
    assert!(user.studio().document.path().unwrap().ends_with("flash.toml"));

    user.right_click("flash of the project");
    user.click("Duplicate");
    assert_eq!(game.text("fx/flash-2.toml"), SPARK);

    user.click("Gallery: New effect in the project…");
    user.answer_name("intro");
    user.right_click("flash of the project");
    user.click("Nest it in the open effect");
    user.ctrl(Key::S);
    user.finish_build();
    assert!(game.text("fx/intro.toml").contains("file = \"flash.toml\""));
    assert!(
        game.text("out/intro.luau").contains("typed") && game.text("out/spark.luau").is_empty()
    );

    user.click("Gallery: New colour in the project…");
    user.answer_name("$ruby");
    assert!(game.text("spritz.toml").contains("ruby = \"#ffffff\"") && user.sees("$ruby"));
}

#[test]
fn the_projects_other_effects_can_be_inserted_with_what_they_nest() {
    let (_game, mut user) = Game::open();
    user.ctrl(Key::I);
    assert!(!user.sees("Insert spark.toml"), "that is the open effect");
    user.click("Insert whole.toml");
    assert_eq!(user.names(), ["named", "emitter 1/named", "emitter 1/typed", "typed"]);
    assert_eq!(user.first_colors(), [GOLD; 4]);
}

#[test]
fn a_build_shows_each_effect_against_the_budget() {
    let (game, mut user) = Game::open();
    game.write("fx/calm.toml", "[[emitter]]\nrate = 2\n");
    user.wait_for("calm of the project");
    user.ctrl(Key::B);
    user.finish_build();
    for text in [
        "Built 3 effects",
        "calm is within the budget",
        "spark is over the budget",
        "Upload to Roblox",
    ] {
        assert!(user.sees(text), "{text}");
    }
    user.click("Close");
    game.write("fx/calm.toml", "[[emitter]]\ncolor = '$glod'\n");
    user.ctrl(Key::B);
    user.finish_build();
    assert!(user.sees("The build failed") && user.sees("calm.toml:2:1"));
}

#[test]
fn the_last_save_before_quitting_is_built() {
    let (game, mut user) = Game::open();
    user.studio().document.effect.emitters[0].rate = 77.0;
    let path = game.0.path().join("fx/spark.toml");
    user.studio().write(&path, Some(Departure::Quit));
    assert!(user.studio().has_quit && game.text("out/spark.luau").contains("77"));
}
