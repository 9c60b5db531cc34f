//! Sprites, widgets, nested effects and groups: adding them, and their handles on the stage.

use spritz_core::effect::{Binding, Keyframe, Keyframes, Kind, Range, Sprite, Track};

use super::files::Home;
use super::*;

impl User {
    /// With one sprite of 100 by 100 pixels, which is shown at its actual size.
    fn with_sprite(more: &str) -> Self {
        let text = format!("[[emitter]]\nname = 'card'\nkind = 'sprite'\nsize = 100\n{more}");
        let mut user = Self::paused(Document::new(Preset::parse(&text, "test").unwrap()), None);
        user.press(Modifiers::NONE, Key::Num1);
        user
    }

    fn on_screen(&mut self, point_px: [f64; 2]) -> Pos2 {
        self.studio().stage.shown_at.unwrap().1.to_screen(point_px)
    }
}

#[test]
fn a_picture_that_is_dropped_on_the_stage_is_a_sprite_there_in_one_step() {
    let home = Home::new();
    let mut user = home.user();
    home.paint("Egg.png", 48);
    let (before, point) = (user.effect(), user.on_screen([-70.0, 30.0]));
    user.drop_files_at([home.path("Egg.png")], point);
    let egg = user.emitter(1);
    assert_eq!(
        (&*egg.name, egg.kind, egg.sprite),
        ("Egg", Kind::Sprite, Sprite::Image("Egg.png".into()))
    );
    let quad = *user.quads().iter().find(|it| it.emitter() == 1).unwrap();
    assert_eq!((quad.center(), quad.size()), ([-70.0, 30.0], [48.0; 2]));
    assert!(user.studio().scene.problems.is_empty() && !user.sees("Go to Steering"));
    user.ctrl(Key::Z);
    assert_eq!(user.effect(), before);
}

#[test]
fn handles_change_a_sprites_properties_until_a_track_is_switched_on() {
    let mut user = User::with_sprite("");
    let inside = user.on_screen([25.0, 25.0]);
    user.drag_from(inside, vec2(30.0, -10.0));
    user.drag("Bottom right scale handle", vec2(50.0, 50.0));
    user.drag("Turn handle", vec2(126.0, 126.0));
    let card = user.emitter(0);
    assert_eq!(
        (card.position, card.size.highest(), card.rotation),
        ([30.0, -10.0], 200.0, Range::fixed(90.0))
    );
    assert!(card.animate.is_empty());

    user.click("Offset track keyframe");
    user.scrub(1.5);
    user.drag("Position handle", vec2(-40.0, 0.0));
    let keys = [Keyframe::new(0.5, [0.0, 0.0]), Keyframe::new(1.5, [-40.0, 0.0])];
    assert_eq!(
        (user.emitter(0).position, &user.emitter(0).animate[&Track::Offset].keys[..]),
        ([30.0, -10.0], &keys[..])
    );
}

#[test]
fn a_groups_handles_move_and_turn_all_of_it() {
    let mut user = User::with_sprite("[[emitter]]\nkind = 'sprite'\nposition = [80, 0]\nsize = 20");
    user.ctrl(Key::A);
    user.ctrl(Key::G);
    user.drag("Position handle", vec2(0.0, 20.0));
    assert_eq!([0, 1].map(|it| user.emitter(it).position), [[0.0, 20.0], [80.0, 20.0]]);
    let (knob, pivot) = (user.place_of("Turn handle"), user.on_screen([0.0, 20.0]));
    user.drag_from(knob, pivot - (knob - pivot).rot90() - knob);
    let [x, y] = user.quads()[1].center();
    assert!(x.abs() < 0.01 && (y - 100.0).abs() < 0.01, "{x}, {y}");

    let on_the_small_one = user.on_screen([3.0, 97.0]);
    user.rest();
    user.click_at(on_the_small_one, PointerButton::Primary);
    assert_eq!(user.studio().selected_indices(), [1]);
}

#[test]
fn an_anchor_follows_the_screen_that_is_tried_and_nothing_is_edited() {
    let mut user = User::with_sprite("anchor = [1, 0]\nposition = [-50, 50]");
    user.command("upright phone");
    assert_eq!(user.quads()[0].center(), [145.0, -372.0]);
    assert!(user.place_of("Position handle").distance(user.on_screen([145.0, -372.0])) < 1.0);
    assert!(!user.studio().document.is_unsaved());
}

#[test]
fn a_widgets_size_drives_a_track_through_keys_of_its_own() {
    let mut user = User::with_sprite("[parameters]\nxp.default = 0\nhost.default = [300, 80]");
    user.bind("Offset track keyframe", "Offset", "xp");
    user.bind("Offset track keyframe", "Offset", "host");
    assert_eq!(user.emitter(0).bind[&Track::Offset], Binding::from("host"));
    user.bind("Scale track keyframe", "Scale", "host");
    let keys = Keyframes::new([Keyframe::new(0.0, 0.0), Keyframe::new(80.0, 1.0)]);
    assert_eq!(user.emitter(0).bind[&Track::Scale], Binding::through("host", keys));
}

#[test]
fn a_number_drives_an_offset_through_keys_and_is_seen_to_glide() {
    let mut user = User::with_sprite("[parameters]\nxp = { default = 0, min = 0, max = 1 }");
    user.bind("Offset track keyframe", "Offset", "xp");
    user.enter("Offset track parameter key 2 value x", "60");
    let keys = Keyframes::new([Keyframe::new(0.0, [-100.0, 0.0]), Keyframe::new(1.0, [60.0, 0.0])]);
    assert_eq!(user.emitter(0).bind[&Track::Offset], Binding::through("xp", keys));

    user.click("Effect tab");
    user.enter("Parameter xp glide", "0.5");
    user.press(Modifiers::NONE, Key::Space);
    user.studio().document.effect.parameters[0].default = 1.0.into();
    user.wait();
    assert!((-99.0..30.0).contains(&user.quads()[0].center()[0]));
    user.0.run_steps(30);
    assert_eq!(user.quads()[0].center(), [60.0, 0.0]);
}

#[test]
fn each_kind_is_added_and_changed_into_each_other_without_a_problem() {
    let mut user = User::new();
    user.command("add a sprite");
    user.command("add a widget");
    user.command("preset as one layer");
    user.type_text("sparkle");
    user.click("Insert Sparkle");
    assert_eq!(user.names(), ["jet", "sprite", "host", "sparkle", "pop"]);
    assert!(user.studio().scene.problems.is_empty());
    for (index, kind) in (0..5).flat_map(|index| Kind::ALL.iter().map(move |&kind| (index, kind))) {
        let (mut effect, before) = (user.effect(), user.emitter(index));
        effect.emitters[index].kind = kind;
        crate::app::editing::consequences::fill_in_defaults(&before, &mut effect.emitters[index]);
        assert!(effect.problems().is_empty(), "{} as {kind:?}: {}", before.name, effect.problems());
    }
}

#[test]
fn a_nested_file_is_watched_and_its_mistakes_are_shown_on_its_own_lane() {
    let home = Home::new();
    let mut user = home.user();
    home.replace("part.toml", "[[emitter]]\nkind = 'sprite'\n[[emitter]]\nkind = 'sprite'");
    let before = user.quads().len();
    user.studio().use_file(
        home.path("part.toml"),
        crate::app::panels::dialogs::Purpose::NestedEffect,
        false,
    );
    user.wait();
    assert_eq!((user.emitter(1).file, user.quads().len()), ("part.toml".to_owned(), before + 2));
    assert!(user.studio().document.inputs().contains(&home.path("part.toml")));
    home.replace("part.toml", "[[emitter]]\nsprite = 'gone.png'\nrate = 1");
    user.wait_until(|user| !user.studio().scene.problems.is_empty());
    let problem = user.studio().scene.problems.iter().next().unwrap().to_string();
    assert!(problem.contains("emitter 2, file") && problem.contains("gone.png"), "{problem}");
}

#[test]
fn a_drag_changes_each_selected_emitter_from_its_own_values() {
    let mut user =
        User::with_sprite("animate.offset = [[0, [0, 0]]]\n[[emitter]]\nkind = 'sprite'\nsize = 8");
    user.ctrl(Key::A);
    user.drag("Bottom right scale handle", vec2(50.0, 50.0));
    user.drag("Position handle", vec2(30.0, 0.0));
    let other = user.emitter(1);
    assert_eq!((other.size.highest(), other.position, other.animate.len()), (16.0, [30.0, 0.0], 0));
    assert!(user.quads().iter().all(|it| it.center() == [30.0, 0.0]));
}

#[test]
fn a_deleted_sprite_that_an_error_keeps_on_the_stage_cannot_be_picked() {
    let mut user = User::with_sprite("[[emitter]]\nkind = 'sprite'\nposition = [150, 0]");
    let emitters = &mut user.studio().document.effect.emitters;
    emitters[0].kind = Kind::Effect;
    emitters.pop();
    user.wait();
    let point = user.on_screen([150.0, 0.0]);
    user.click_at(point, PointerButton::Primary);
    assert_eq!((user.quads().len(), user.studio().selected), (2, Some(0)));
}
