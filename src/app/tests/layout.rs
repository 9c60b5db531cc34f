//! What the window remembers between starts, and what it shows at the first.

use std::fs;

use egui::Rect;
use egui::accesskit::Role;

use super::files::Home;
use super::*;

const WELCOME: &str = "Welcome to Spritz";

impl Home {
    /// A start with no file to open.
    fn start(&self, size: Vec2) -> User {
        let document = Document::new(Preset::parse(JET, "jet").unwrap());
        User::with(document, Some(&self.path("data")), size)
    }

    fn start_as_usual(&self) -> User {
        self.start(vec2(1440.0, 900.0))
    }

    fn set_layout(&self, text: &str) {
        fs::create_dir_all(self.path("data")).unwrap();
        self.replace("data/layout.json", text);
    }
}

impl User {
    /// The inspector's edge, and then the timeline's.
    fn edges(&self) -> Vec<Rect> {
        let mut edges =
            Vec::from_iter(self.0.query_all_by_role(Role::Splitter).map(|it| it.rect()));
        edges.sort_by(|a, b| a.width().total_cmp(&b.width()));
        edges
    }
}

#[test]
fn the_panels_come_back_as_they_were_left() {
    let home = Home::new();
    let mut user = home.start_as_usual();
    let first = user.edges();
    // The stage takes a drag that starts on its side of an edge.
    let inside = Vec2::splat(2.0);
    user.drag_from(first[0].center() + inside, vec2(-90.0, 0.0));
    user.drag_from(user.edges()[1].center() + inside, vec2(0.0, -70.0));
    user.press(Modifiers::NONE, Key::G);
    user.press(Modifiers::NONE, Key::F3);
    let left = user.edges();
    let moved = vec2(left[0].left() - first[0].left(), left[1].top() - first[1].top());
    assert!(moved.x < -80.0 && moved.y < -60.0, "from {first:?} to {left:?}");

    let user = home.start_as_usual();
    assert_eq!(user.edges(), left);
    assert!(!user.sees("Search presets") && !user.sees("Simulation"));
}

#[test]
fn a_layout_that_notepad_has_saved_is_read() {
    let home = Home::new();
    home.set_layout("\u{feff}{\r\n\"panels\": {\"shows_gallery\": false}\r\n}");
    assert!(!home.start_as_usual().sees("Search presets"));
}

#[test]
fn a_broken_or_impossible_layout_gives_the_usual_one() {
    let usual = Home::new().start_as_usual().edges();
    for text in [
        "",
        "{\"panels\": {\"shows_gal",
        "[1, 2, 3]",
        r#"{"panels": {"shows_gallery": 7}}"#,
        r#"{"panels": {"sizes": {"inspector_width": -5, "timeline_height": 1e300}}}"#,
        r#"{"panels": {"sizes": {"inspector_width": 9000, "timeline_height": 0}}}"#,
    ] {
        let home = Home::new();
        home.set_layout(text);
        let user = home.start_as_usual();
        assert_eq!(user.edges(), usual, "{text}");
        assert!(user.sees("Search presets") && !user.sees(WELCOME), "{text}");
    }
}

#[test]
fn a_timeline_from_a_larger_window_leaves_room_for_the_stage() {
    let home = Home::new();
    home.set_layout(r#"{"panels": {"sizes": {"timeline_height": 480}}}"#);
    assert!(home.start(vec2(960.0, 540.0)).edges()[1].top() > 200.0);
}

#[test]
fn the_browser_starts_where_the_last_file_of_its_kind_was_chosen() {
    let home = Home::new();
    fs::create_dir(home.path("art")).unwrap();
    home.paint("art/dot.png", 4);
    let mut user = home.user();
    user.command("use an image as the sprite");
    for name in ["art", "dot.png", "Open"] {
        user.click(name);
    }
    user.ctrl(Key::Z);
    drop(user);

    let lists = |command: &str, name: &str| {
        let mut user = home.user();
        user.command(command);
        user.0.query_by_label(name).is_some()
    };
    assert!(lists("use an image as the sprite", "dot.png"));
    assert!(lists("use an image as the shape", "dot.png"));
    assert!(lists("use a font", "art"), "fonts have a folder of their own");
    fs::remove_dir_all(home.path("art")).unwrap();
    assert!(lists("use an image as the sprite", "data"), "it is back in the effect's folder");
}

#[test]
fn a_newcomer_is_welcomed_until_they_dismiss_the_card() {
    let home = Home::new();
    let mut user = home.user();
    user.click("Try: See it as Roblox will");
    assert_eq!(user.studio().is_on(crate::app::command::Command::RobloxView), Some(true));
    let mut other = home.user();
    user.click("Dismiss the welcome");
    assert!(!user.sees(WELCOME) && other.sees(WELCOME));
    // What another window changes later does not bring it back.
    other.press(Modifiers::NONE, Key::G);

    let mut user = home.user();
    assert!(!user.sees(WELCOME));
    user.command("welcome");
    assert!(user.sees(WELCOME));
}

#[test]
fn the_welcome_leaves_the_parameters_in_reach() {
    let home = Home::new();
    let names = (1..=6).map(|it| {
        format!("p{it} = {{ default = 1 }}\nt{it} = {{ kind = 'text', default = 'a' }}\n")
    });
    let text = format!("[parameters]\n{}", String::from_iter(names));
    let document = Document::new(Preset::parse(&text, "test").unwrap());
    let user = User::with(document, Some(&home.path("data")), vec2(1280.0, 720.0));
    let [card, last] = [WELCOME, "Live t6"].map(|it| user.0.get_by_label(it).rect());
    assert!(!card.intersects(last));
}

#[test]
fn someone_with_recent_files_is_no_newcomer() {
    let home = Home::new();
    drop(home.user());
    fs::remove_file(home.path("data/layout.json")).unwrap();
    assert!(!home.start_as_usual().sees(WELCOME));
}
