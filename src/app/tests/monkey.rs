//! Random edits, undos, seeks and saves. `SPRITZ_MONKEYS=100` runs more random sessions.

use egui::Role;
use egui_kittest::kittest::NodeT;
use proptest::prelude::Rng;
use proptest::test_runner::TestRng;
use spritz_core::arbitrary::rng;
use spritz_core::preset::builtin::BUILTIN;

use super::*;
use crate::app::command::Command;
use crate::app::panels::dialogs::Dialog;

const ACTS: usize = 150;
/// Between them they show the controls of every key.
const FIRST_PRESETS: [&str; 4] = [
    include_str!("../../../tests/frozen/v1-directed.toml"),
    include_str!("../../../presets/loot.toml"),
    include_str!("../../../tests/frozen/v1.toml"),
    include_str!("../../../presets/purchase.toml"),
];
/// Every other monkey works in a project.
const PROJECT: &str = "effects = ['a.toml']\n[colors]\ngold = '#ffcc00'\n[[export]]\nformat = 'bundle'\noutput = 'out'\n";
const TYPED: [&str; 10] = ["0", "1", "-3", "0.001", "2,5", "250", "1e9", "nan", "#0f8", "é\"\\"];

fn pick<T: Copy>(rng: &mut TestRng, items: &[T]) -> T {
    items[rng.next_u32() as usize % items.len()]
}

impl User {
    /// The position of a random control below the menu bar. The menus' commands are run directly
    /// instead.
    fn any_place(&self, rng: &mut TestRng) -> Pos2 {
        let is_control = |role| {
            !matches!(role, Role::Label | Role::TextRun | Role::GenericContainer | Role::Window)
        };
        let nodes = self.0.root().children_recursive();
        let controls = nodes.filter(|it| {
            is_control(it.accesskit_node().role()) && it.accesskit_node().has_bounds()
        });
        let places: Vec<_> =
            controls.map(|it| it.rect().center()).filter(|it| it.y > theme::BAR).collect();
        pick(rng, &places)
    }

    fn act(&mut self, rng: &mut TestRng) {
        let place = self.any_place(rng);
        match rng.next_u32() % 16 {
            0..4 => self.click_at(place, PointerButton::Primary),
            4 => self.click_at(place, PointerButton::Secondary),
            5 => self.double_click_at(place),
            6..9 => {
                self.drag_from(place, [(); 2].map(|()| (rng.next_u32() % 161) as f32 - 80.0).into())
            }
            9..11 => {
                self.click_at(place, PointerButton::Primary);
                self.type_text(pick(rng, &TYPED));
                self.press(Modifiers::NONE, Key::Enter);
            }
            11 => self.ctrl(pick(rng, &[Key::Z, Key::Z, Key::Y])),
            12 => self.ctrl(Key::S),
            13 => self.scrub(f64::from(rng.next_u32() % 400) / 100.0),
            _ => {
                let command = pick(rng, Command::ALL);
                // Skip the commands that lead to another effect, which would have its own undo
                // history.
                if !matches!(command, Command::New | Command::Quit | Command::Gallery) {
                    self.studio().queue(command);
                }
            }
        }
        self.wait();
        self.studio().gallery.is_open = false;
        // These would read and write files outside the test's folder.
        if matches!(self.studio().dialog, Some(Dialog::File(..)))
            || self.studio().dialog.is_some() && rng.next_u32().is_multiple_of(8)
        {
            self.press(Modifiers::NONE, Key::Escape);
        }
    }
}

#[test]
fn undoing_all_that_a_monkey_did_gives_back_the_first_effect() {
    let monkeys = std::env::var("SPRITZ_MONKEYS").map_or(6, |it| it.parse().unwrap());
    for seed in 0..monkeys {
        let (folder, rng) = (tempfile::tempdir().unwrap(), &mut rng(seed));
        let path = folder.path().join("a.toml");
        let text = match FIRST_PRESETS.get(seed as usize % 8) {
            Some(text) => text,
            None => {
                pick(
                    rng,
                    BUILTIN.iter().filter(|it| it.name != "stress").collect::<Vec<_>>().as_slice(),
                )
                .text
            }
        };
        std::fs::write(&path, text).unwrap();
        if seed % 2 == 1 {
            std::fs::write(folder.path().join("spritz.toml"), PROJECT).unwrap();
        }
        let mut user = User::paused(Document::open(&path).unwrap(), None);
        let first = user.effect();
        user.studio().gallery.is_open = false;
        user.wait();
        for act in 0..ACTS {
            user.act(rng);
            let saved = Preset::load(&path).unwrap().effect;
            assert!(
                user.studio().document.is_unsaved() || saved == user.effect(),
                "monkey {seed}, act {act}"
            );
            let is_finite =
                |it: &Quad| [it.center(), it.size()].as_flattened().iter().all(|it| it.is_finite());
            assert!(
                user.studio().scene.player.frame().iter().all(is_finite),
                "monkey {seed}, act {act}"
            );
        }
        user.press(Modifiers::NONE, Key::Escape);
        let (last, mut steps) = (user.effect(), 0);
        while user.studio().document.can_undo() {
            user.ctrl(Key::Z);
            steps += 1;
            assert!(steps < 3 * ACTS, "monkey {seed}: undoing does not end");
        }
        assert!(steps > 5 && user.effect() == first, "monkey {seed}, after {steps} steps");
        (0..steps).for_each(|_| user.ctrl(Key::Y));
        assert!(user.effect() == last, "monkey {seed}");
    }
}
