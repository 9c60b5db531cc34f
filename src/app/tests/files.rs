//! Opening and saving, and every way in which work could be lost.

use std::fs;
use std::path::PathBuf;

use spritz_core::effect::Sprite;
use tempfile::TempDir;

use super::*;
use crate::app::command::Command;

/// A folder that holds [`JET`], and the studio's own data.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(TempDir::new().unwrap());
        home.replace("jet.toml", format!("# Mine.{JET}"));
        home
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Saves as editors do, by a rename.
    pub fn replace(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path("swap"), bytes).unwrap();
        fs::rename(self.path("swap"), self.path(name)).unwrap();
    }

    pub fn paint(&self, name: &str, side: u32) {
        image::RgbaImage::from_pixel(side, side, [255; 4].into()).save(self.path(name)).unwrap();
    }

    pub fn user(&self) -> User {
        User::paused(Document::open(&self.path("jet.toml")).unwrap(), Some(&self.path("data")))
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl User {
    pub(super) fn drop_file(&mut self, path: PathBuf) {
        self.drop_files([path]);
    }

    /// Drops them on the inspector.
    pub(super) fn drop_files(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.drop_files_at(paths, self.place_of("Effect tab"));
    }

    /// As on a desktop, the window hears of the pointer only after the drop.
    pub(super) fn drop_files_at(&mut self, paths: impl IntoIterator<Item = PathBuf>, point: Pos2) {
        self.0.event(Event::PointerGone);
        self.0.step();
        for path in paths {
            self.0.input_mut().dropped_files.push(Arc::new(Dropped(path)));
        }
        self.0.step();
        self.move_to(point);
        self.wait();
    }

    fn type_path(&mut self, path: &str) {
        self.type_text(path);
        self.press(Modifiers::NONE, Key::Enter);
    }
}

#[test]
fn saving_takes_what_is_being_typed_and_keeps_the_rest_of_the_text() {
    let home = Home::new();
    let (mut user, before) = (home.user(), home.text("jet.toml"));
    user.click("Rate");
    user.type_text("55");
    user.ctrl(Key::S);
    assert_eq!(home.text("jet.toml"), before.replace("rate = 100", "rate = 55"));
    assert_eq!(user.studio().title(), "Jet – Spritz");
    user.ctrl(Key::Z);
    assert_eq!(user.studio().title(), "*Jet – Spritz");
}

#[test]
fn a_new_effect_is_saved_and_opened_without_a_system_dialog() {
    let home = Home::new();
    fs::create_dir(home.path("my fx")).unwrap();
    let mut user = home.user();
    user.ctrl(Key::N);
    assert!(!user.quads().is_empty());
    user.ctrl(Key::S);
    user.type_path("nowhere/a");
    assert!(user.studio().dialog.is_some(), "the folder is missing");
    user.click("my fx");
    user.click("File name");
    user.ctrl(Key::A);
    user.type_path("Étoile v1.2");
    let saved = Preset::load(home.path("my fx/Étoile v1.2.toml")).unwrap().effect;
    assert_eq!((&saved, saved.name.as_str()), (&user.effect(), "Étoile v1.2"));

    user.ctrl(Key::O);
    user.click("Parent folder");
    user.click("jet.toml");
    user.click("Open");
    assert_eq!(user.effect().name, "Jet");
    drop(user);

    let mut user = home.user();
    user.click("Recent: Étoile v1.2.toml");
    assert_eq!(user.effect(), saved);
}

#[test]
fn leaving_unsaved_work_asks_first() {
    let home = Home::new();
    let mut user = home.user();
    user.enter("Rate", "55");
    user.click("Search presets");
    user.type_text("fire");
    for leave in ["Fire preset", "Gallery: New effect", "Recent: jet.toml"] {
        user.click(leave);
        user.click("Cancel");
        assert_eq!(user.emitter(0).rate, 55.0);
    }
    user.click("Recent: jet.toml");
    user.click("Discard changes");
    assert_eq!(user.emitter(0).rate, 100.0);

    user.enter("Rate", "66");
    user.ctrl(Key::Q);
    assert!(!user.studio().has_quit);
    user.click("Save changes");
    assert!(user.studio().has_quit && home.text("jet.toml").contains("rate = 66"));
}

#[test]
fn a_save_that_fails_says_why_and_does_not_quit() {
    let home = Home::new();
    let (mut user, before) = (home.user(), home.text("jet.toml"));
    user.enter("Lifetime max", "601");
    user.ctrl(Key::Q);
    user.click("Save changes");
    assert!(user.sees("Not saved") && !user.studio().has_quit);
    assert_eq!(home.text("jet.toml"), before);
}

#[test]
fn another_file_is_replaced_only_when_the_user_agrees() {
    let home = Home::new();
    home.replace("other.toml", "# precious");
    let mut user = home.user();
    for button in ["Cancel", "Replace"] {
        user.studio().queue(Command::SaveAs);
        user.wait();
        user.type_path("other");
        user.click(button);
        assert_eq!(home.text("other.toml") == "# precious", button == "Cancel");
    }
}

#[test]
fn a_changed_file_reloads_and_a_broken_one_keeps_playing() {
    let home = Home::new();
    let mut user = home.user();
    home.replace("jet.toml", JET.replace("rate = 100", "rate = 10"));
    user.wait_until(|user| user.emitter(0).rate == 10.0);
    assert!(!user.studio().document.is_unsaved());

    let playing = user.quads();
    home.replace("jet.toml", JET.replace("rate", "rat"));
    user.wait_until(|user| user.sees("jet.toml:6:1: emitter 1, rat: unknown key"));
    assert_eq!(user.quads(), playing);
    user.ctrl(Key::S);
    user.click("Cancel");
    assert!(home.text("jet.toml").contains("rat ="));

    fs::write(home.path("jet.toml"), JET).unwrap();
    user.wait_until(|user| user.emitter(0).rate == 100.0);
    assert!(!user.sees("unknown key"));
}

#[test]
fn a_file_that_changes_under_unsaved_edits_asks() {
    let home = Home::new();
    let mut user = home.user();
    user.enter("Rate", "55");
    for (comment, button, rate) in [("# One", "Keep my edits", 55.0), ("# Two", "Reload", 100.0)] {
        home.replace("jet.toml", format!("{comment}{JET}"));
        user.wait_until(|user| user.sees("has changed on disk"));
        user.click(button);
        assert_eq!(user.emitter(0).rate, rate);
    }
    user.ctrl(Key::Z);
    user.ctrl(Key::S);
    assert_eq!(home.text("jet.toml"), format!("# Two{JET}").replace("rate = 100", "rate = 55"));
}

#[test]
fn a_deleted_file_counts_as_unsaved() {
    let home = Home::new();
    let mut user = home.user();
    fs::remove_file(home.path("jet.toml")).unwrap();
    user.wait_until(|user| user.studio().document.is_unsaved());
    user.ctrl(Key::S);
    assert!(home.text("jet.toml").starts_with("# Mine."));
}

#[test]
fn dropped_files_open_or_become_the_sprite_and_images_reload() {
    let home = Home::new();
    let mut user = home.user();
    home.paint("Dot.PNG", 8);
    user.drop_file(home.path("Dot.PNG"));
    assert_eq!(user.emitter(0).sprite, Sprite::Image("Dot.PNG".into()));
    home.paint("Dot.PNG", 32);
    user.wait_until(|user| {
        let sheet = &user.studio().scene.atlas.sheets()[0];
        sheet.size_of(&sheet.levels[0]) == [32, 32]
    });

    home.replace("bad.toml", "duration = 'long'");
    user.drop_file(home.path("bad.toml"));
    assert!(user.sees("bad.toml:1:1: duration") && user.studio().dialog.is_none());
    home.replace("good.toml", "");
    user.drop_file(home.path("good.toml"));
    user.drop_file(home.path("Dot.PNG"));
    assert!(user.sees("Dot.PNG was not opened"));
    user.click("Discard changes");
    assert_eq!(user.effect().name, "good");
}

#[test]
fn work_is_offered_back_after_a_crash_until_it_is_saved_or_discarded() {
    let home = Home::new();
    let mut user = home.user();
    // The draft keeps even a value that could not be saved.
    user.enter("Lifetime max", "601");
    let work = user.effect();
    user.wait_until(|_| home.path("data/drafts").exists());
    assert!(!home.user().sees("Restore"), "its window is still open");
    drop(user);

    home.user().click("Ask next time");
    for _ in 0..2 {
        let mut user = home.user();
        user.click("Restore");
        assert_eq!(user.effect(), work);
    }
    home.user().click("Discard");

    let mut user = home.user();
    user.enter("Rate", "5");
    user.ctrl(Key::Q);
    user.click("Discard changes");
    drop(user);
    assert_eq!(fs::read_dir(home.path("data/drafts")).unwrap().count(), 0);
}

#[test]
fn a_restored_draft_asks_before_it_replaces_what_has_changed_since() {
    // A draft of the first release lacks the text that it was made from, so it always asks.
    for (is_old_draft, is_changed) in [(false, false), (false, true), (true, true), (true, false)] {
        let home = Home::new();
        home.user().enter("Rate", "55");
        let folder = fs::read_dir(home.path("data/drafts")).unwrap().next().unwrap().unwrap();
        if is_old_draft {
            let file = folder.path().join("draft.json");
            let mut json: serde_json::Value =
                serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
            json.as_object_mut().unwrap().remove("file_text").unwrap();
            fs::write(file, json.to_string()).unwrap();
        }
        if is_changed {
            home.replace("jet.toml", JET.replace("spread = 20", "spread = 77"));
        }
        let (mut user, asks) = (home.user(), is_changed || is_old_draft);
        user.click("Restore");
        assert_eq!((user.emitter(0).rate, user.sees("has changed on disk")), (55.0, asks));
        user.press(Modifiers::NONE, Key::Escape);
        user.ctrl(Key::S);
        let kept = if is_changed { "spread = 77" } else { "spread = 20" };
        assert!(home.text("jet.toml").contains(kept) && user.sees("Replace jet.toml?") == asks);
    }
}

#[test]
fn a_draft_that_cannot_be_read_is_named_and_kept() {
    let home = Home::new();
    fs::create_dir_all(home.path("data/drafts/window-a")).unwrap();
    home.replace("data/drafts/window-a/draft.json", "{ \"toml\": ");
    assert!(home.user().sees("draft.json: EOF while parsing"));
    assert!(home.path("data/drafts/window-a/draft.json").exists());
}

#[test]
fn the_export_dialog_suggests_a_free_name_and_spares_the_sprite() {
    let home = Home::new();
    home.paint("jet.png", 8);
    let (mut user, sprite) = (home.user(), fs::read(home.path("jet.png")).unwrap());
    user.drop_file(home.path("jet.png"));
    user.command("export");
    user.enter("Export scale", "0.1");
    user.click("Export");
    user.wait_for("Wrote jet-2.png and jet-2.json");
    user.enter("Export path", "jet.png");
    assert!(user.sees("The effect is made from jet.png") && !user.sees("Replace"));
    assert!(fs::read(home.path("jet.png")).unwrap() == sprite);
}

#[test]
fn the_screenshot_its_place_and_the_view_are_saved_with_the_work() {
    let home = Home::new();
    home.paint("game.png", 64);
    let mut user = home.user();
    user.command("screenshot");
    user.type_path(&format!("\"{}\"", home.path("game.png").display()));
    assert!(user.studio().document.is_unsaved());
    user.press(Modifiers::NONE, Key::Num1);
    let background = user.place_of("Stage view") + vec2(0.0, 300.0);
    user.drag_from(background, vec2(-30.0, 0.0));
    user.holding(Modifiers::ALT, |user| user.drag_from(background, vec2(12.0, -8.0)));

    fs::create_dir(home.path("deeper")).unwrap();
    let (path, handle) = (home.path("deeper/jet.toml"), user.place_of("Position handle"));
    user.studio().write(&path, None);
    let mut user = User::paused(Document::open(&path).unwrap(), None);
    let editor = user.studio().document.editor.clone();
    assert_eq!((&*editor.screenshot, editor.screenshot_at), ("../game.png", [12.0, -8.0]));
    assert_eq!(user.studio().is_on(Command::OnScreenshot), Some(true));
    assert_eq!(user.place_of("Position handle"), handle);
    assert!(!user.studio().document.is_unsaved());

    fs::remove_file(home.path("game.png")).unwrap();
    assert!(User::paused(Document::open(&path).unwrap(), None).sees("The screenshot ../game.png"));
}
