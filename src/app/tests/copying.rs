//! Emitters on the clipboard.

use spritz_core::effect::Sprite;

use super::*;

impl User {
    /// What a copy or a cut puts on the clipboard.
    pub(super) fn copied(&mut self, event: Event) -> String {
        self.0.event(event);
        self.0.step();
        let text = self.0.output().platform_output.commands.iter().find_map(|it| match it {
            egui::OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        });
        self.wait();
        text.unwrap()
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.0.event(Event::Paste(text.to_owned()));
        self.wait();
    }
}

#[test]
fn a_cut_emitter_comes_back_as_it_was_and_a_second_copy_gets_its_own_name() {
    let mut user = User::new();
    let (before, text) = (user.emitter(0), user.copied(Event::Cut));
    assert_eq!(user.names(), ["pop"]);
    user.paste(&text);
    user.paste(&text);
    assert_eq!(user.names(), ["pop", "jet", "jet 2"]);
    assert!(user.emitter(1) == before && user.emitter(2).seed != before.seed);
}

#[test]
fn an_emitter_finds_its_image_from_another_window() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str, text: &str| {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        let path = folder.path().join(name).join("effect.toml");
        std::fs::write(&path, text).unwrap();
        User::paused(Document::open(&path).unwrap(), None)
    };
    let mut from = open("été", "[[emitter]]\nname = 'own'\nsprite = 'a b.png'");
    image::RgbaImage::new(4, 4).save(folder.path().join("été/a b.png")).unwrap();
    let mut to = open("other", JET);
    to.paste(&from.copied(Event::Copy));
    assert_eq!(to.emitter(1).sprite, Sprite::Image("../été/a b.png".to_owned()));
    assert!(to.studio().scene.problems.is_empty());
}

#[test]
fn other_text_is_refused_and_a_text_box_keeps_its_own_paste() {
    let mut user = User::new();
    user.paste("Dear all,");
    user.paste("[[emitter]]\nrat = 5");
    assert!(user.sees("no emitters on the clipboard") && user.sees("The clipboard:2"));
    user.click("Rate");
    user.paste("12");
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!((user.names().len(), user.emitter(0).rate), (2, 12.0));
}
