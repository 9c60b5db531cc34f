//! Controls that must change only what they were asked to: the aspect, the library's curves, a path's keys, and
//! the inspector's own place.

use spritz_core::effect::{Aspect, Curve, PathKey};

use super::files::Home;
use super::*;

const OWN_ASPECT: &str = "Aspect of the sprite";

impl User {
    fn of_text(text: &str) -> Self {
        Self::paused(Document::new(Preset::parse(text, "test").unwrap()), None)
    }

    /// The width of the first quad over its height.
    fn shown_aspect(&mut self) -> f32 {
        let [width, height] = self.quads()[0].size();
        (width / height * 100.0).round() / 100.0
    }

    fn pick_from_library(&mut self, menu: &str, name: &str) {
        self.click(menu);
        self.click("Library");
        self.click(&format!("Library: {name}"));
    }
}

/// The jet shows a picture that is twice as wide as it is high.
fn with_wide_picture() -> (Home, User) {
    let home = Home::new();
    image::RgbaImage::from_pixel(8, 4, [255; 4].into()).save(home.path("wide.png")).unwrap();
    let mut user = home.user();
    user.drop_file(home.path("wide.png"));
    (home, user)
}

#[test]
fn an_aspect_starts_from_the_pictures_own_and_is_reset_to_that() {
    let (_home, mut user) = with_wide_picture();
    user.click(OWN_ASPECT);
    assert_eq!((user.emitter(0).aspect, user.shown_aspect()), (2.0, 2.0));
    user.enter("Aspect", "3");
    user.move_to(user.place_of("Aspect"));
    user.click("Reset Aspect");
    assert_eq!((user.emitter(0).varied_aspect, user.shown_aspect()), (Some(Aspect::Sprite), 2.0));
}

#[test]
fn trying_the_pictures_own_aspect_loses_nothing_and_can_be_saved() {
    for aspect in ["1.6", "[[0, 1], [1, 4]]"] {
        let home = Home::new();
        home.replace("jet.toml", format!("[[emitter]]\nrate = 9\naspect = {aspect}"));
        let mut user = home.user();
        let before = user.emitter(0);
        user.click(OWN_ASPECT);
        user.ctrl(Key::S);
        assert!(home.text("jet.toml").contains("aspect = \"sprite\""), "{aspect}");
        user.click(OWN_ASPECT);
        assert_eq!(user.emitter(0), before);
    }
}

#[test]
fn a_picture_that_joins_a_list_keeps_its_proportions() {
    let (home, mut user) = with_wide_picture();
    user.ctrl(Key::Z);
    user.command("add an image to the sprites");
    user.type_text(&home.path("wide.png").to_string_lossy());
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(user.emitter(0).varied_aspect, Some(Aspect::Sprite));
}

#[test]
fn cards_have_their_own_proportions_and_another_sprite_keeps_a_typed_aspect() {
    for keys in ["rate = 9", "kind = 'sprite'", "rate = 9\naspect = [[0, 3], [1, 4]]"] {
        let mut user = User::of_text(&format!("[[emitter]]\n{keys}"));
        user.click("Sprite");
        user.click("Cards sprite");
        assert_eq!(user.shown_aspect(), 0.72, "{keys}");
    }
    for (typed, expected) in [(0.72, 1.0), (3.0, 3.0)] {
        let text = format!("[[emitter]]\nrate = 9\nsprite = 'builtin:cards'\naspect = {typed}");
        let mut user = User::of_text(&text);
        user.click("Sprite");
        user.click("Star sprite");
        assert_eq!(user.shown_aspect(), expected);
    }
}

#[test]
fn a_spring_overshoots_the_value_and_settles_on_it_however_often_it_is_picked() {
    let mut user = User::of_text("[[emitter]]\nrate = 9\nsize = 100");
    let values = |curve: Curve| Vec::from_iter(curve.keys.iter().map(|it| it.value));
    for _ in 0..2 {
        user.pick_from_library("Size menu", "Spring");
        let values = values(user.emitter(0).size);
        assert!(values.last() == Some(&100.0) && values.iter().any(|&it| it > 120.0), "{values:?}");
    }
    user.pick_from_library("Size menu", "Swell");
    assert_eq!(values(user.emitter(0).size), [0.0, 100.0, 0.0]);
}

#[test]
fn a_new_path_key_moves_no_particle() {
    for (path, added) in [
        ("[]", PathKey::new(0.5, [0.0; 2])),
        ("[[0, 0, 0], [2, 80, -40]]", PathKey::new(0.5, [20.0, -10.0])),
        ("[[0, 0, 0], [0.25, 80, -40]]", PathKey::new(0.5, [80.0, -40.0])),
        ("{ keys = [[0, 0, 0], [0.25, 70, 0]], closed = true }", PathKey::new(0.5, [60.0, 0.0])),
        // The playhead is on a key already.
        ("[[0, 0, 0], [0.5, 10, 0], [1.5, 30, 8]]", PathKey::new(1.0, [20.0, 4.0])),
        ("[[0.5, 5, 5]]", PathKey::new(2.0, [5.0, 5.0])),
    ] {
        let mut user = User::of_text(&format!("[[emitter]]\nrate = 20\npath = {path}"));
        let centers = |user: &mut User| {
            Vec::from_iter(user.quads().iter().map(|it| it.center().map(|px| (px * 8.0).round())))
        };
        let (count, before) = (user.emitter(0).path.keys.len(), centers(&mut user));
        user.click("Add path key");
        let keys = user.emitter(0).path.keys;
        assert!(keys.len() == count + 1 && keys.contains(&added), "{path}: {keys:?}");
        assert_eq!(centers(&mut user), before, "{path}");
    }
}

#[test]
fn the_inspector_stays_where_it_is_when_an_emitter_is_duplicated() {
    let document = Document::new(Preset::parse(JET, "jet").unwrap());
    let mut user = User::with(document, None, vec2(1440.0, 900.0));
    let settle = |user: &mut User| (0..20).for_each(|_| user.wait());
    // The copy takes the place of this emitter, whose curves and gradients are all folded.
    user.click("pop header");
    user.click("Go to Look");
    settle(&mut user);
    user.click("jet header");
    user.click("Go to Emission");
    settle(&mut user);
    user.click("Rate over time curve");
    user.click("Add burst");
    user.click("Repeat Burst 1");
    user.click("Go to Sprite");
    settle(&mut user);
    let before = user.place_of("Sprite section");
    user.ctrl(Key::D);
    settle(&mut user);
    assert_eq!(user.names(), ["jet", "jet 2", "pop"]);
    assert_eq!(user.place_of("Sprite section"), before);
}
