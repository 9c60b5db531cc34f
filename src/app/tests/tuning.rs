//! The inspector and its editors.

use spritz_core::effect::{Builtin, Color, CurveKey, Range, Sprite};

use super::*;

#[test]
fn a_slider_changes_the_particles_in_flight_in_the_same_frame() {
    let mut user = User::new();
    let before = user.quads();
    user.grab(user.place_of("Acceleration y"), vec2(40.0, 0.0));
    let push = user.emitter(0).acceleration[1];
    assert!(push > 100.0);
    // The oldest particle is half a second old.
    let fall = user.quads()[0].center()[1] - before[0].center()[1];
    assert!((f64::from(fall) - push * 0.125).abs() < 1e-3);
}

#[test]
fn typing_may_pass_the_sliders_range_and_a_reset_goes_back() {
    let mut user = User::new();
    user.enter("Speed min", "5000");
    assert_eq!(user.emitter(0).speed, Range::fixed(5000.0));
    user.click("Reset Speed");
    assert_eq!(user.emitter(0).speed, Range::fixed(0.0));
}

#[test]
fn half_typed_cancelled_and_nonsense_values_change_nothing() {
    let mut user = User::new();
    user.click("Rate");
    user.type_text("7");
    assert_eq!(user.emitter(0).rate, 100.0);
    user.press(Modifiers::NONE, Key::Escape);
    user.enter("Rate", "1,5");
    assert_eq!(user.emitter(0).rate, 100.0);
    assert!(user.sees("Rate takes a number such as 1.5"));
}

#[test]
fn a_value_is_typed_into_the_emitter_that_was_selected() {
    let mut user = User::new();
    user.click("Drag");
    user.type_text("3");
    user.click("pop lane");
    assert_eq!([user.emitter(0).drag, user.emitter(1).drag], [3.0, 0.0]);
}

#[test]
fn a_value_past_a_limit_is_explained_and_the_last_good_effect_plays() {
    let mut user = User::new();
    let before = user.quads();
    user.enter("Lifetime max", "601");
    assert!(user.sees("Must be at most 600 s (the limit), not 601"));
    assert_eq!(user.quads(), before);
    user.enter("Lifetime max", "3");
    assert!(!user.sees("the limit"));
    assert_ne!(user.quads(), before);
}

#[test]
fn a_key_grabbed_off_centre_does_not_jump() {
    let mut user = User::new();
    let from = user.place_of("Size key 2 point");
    user.drag_from(from + vec2(4.0, 4.0), vec2(-30.0, 0.0));
    assert!((user.place_of("Size key 2 point") - from - vec2(-30.0, 0.0)).length() < 1.0);
    assert_eq!(user.emitter(0).size.keys[1].value, 30.0);
}

#[test]
fn keys_are_added_widened_typed_and_removed() {
    let mut user = User::new();
    let [first, second] = ["Size key 1 point", "Size key 2 point"].map(|name| user.place_of(name));
    user.double_click_at(first.lerp(second, 0.5));
    assert_eq!(user.emitter(0).size.keys[1], CurveKey::new(0.25, 20.0, 2.5));
    user.drag("Size key 2 upper edge", vec2(0.0, -18.0));
    assert!((user.emitter(0).size.keys[1].envelope - 12.5).abs() < 0.3);

    user.enter("Size key 2 envelope", "1");
    user.enter("Size key 2", "12.5");
    user.enter("Size key 2 time", "90");
    assert_eq!(
        user.emitter(0).size.keys[1],
        CurveKey::new(0.5, 12.5, 1.0),
        "held by its neighbour"
    );
    user.click_at(user.place_of("Size key 2 point"), PointerButton::Secondary);
    user.click("Remove Size key 1");
    assert_eq!(user.emitter(0).size.keys.len(), 2);
}

#[test]
fn a_whole_curve_is_rescaled_flipped_copied_and_eased() {
    let mut user = User::new();
    user.enter("Size peak", "60");
    assert_eq!(user.emitter(0).size.keys[1], CurveKey::new(0.5, 60.0, 10.0));
    for (menu, item) in
        [("Size", "Flip in time"), ("Size", "Copy"), ("Squash", "Paste"), ("Opacity", "Fall")]
    {
        user.click(&format!("{menu} menu"));
        user.click(item);
    }
    let emitter = user.emitter(0);
    assert_eq!(emitter.size.keys[2], CurveKey::new(1.0, 20.0, 0.0));
    assert_eq!(emitter.squash, emitter.size);
    assert_eq!(emitter.opacity.keys, [CurveKey::new(0.0, 1.0, 0.0), CurveKey::new(1.0, 0.0, 0.0)]);
}

#[test]
fn keys_snap_and_their_times_can_be_seconds() {
    let mut user = User::new();
    user.enter("Lifetime min", "4");
    for item in ["Snap to the grid", "Show seconds"] {
        user.click("Size menu");
        user.click(item);
    }
    user.drag("Size key 2 point", vec2(31.0, 11.0));
    assert_eq!(user.emitter(0).size.keys[1], CurveKey::new(0.6, 25.0, 5.0));
    user.enter("Size key 2 time", "1 s");
    assert_eq!(user.emitter(0).size.keys[1].time, 0.25);
}

#[test]
fn gradient_stops_are_added_dragged_and_typed() {
    let mut user = User::new();
    user.double_click_at(user.place_of("Colour bar"));
    assert_eq!(user.emitter(0).color.keys[1].color, Color::rgb(128, 0, 128));
    user.drag("Colour stop 2 point", vec2(60.0, 0.0));
    user.enter("Colour stop 2 hex", "0F8");
    let stop = user.emitter(0).color.keys[1];
    assert!(stop.time > 0.6 && stop.color == Color::rgb(0, 255, 136));

    user.click("Colour stop 2");
    user.drag("Saturation and value", vec2(-300.0, -300.0));
    assert_eq!(user.emitter(0).color.keys[1].color, Color::WHITE);
}

#[test]
fn a_sprite_is_picked_by_its_picture() {
    let mut user = User::new();
    user.click("Sprite");
    user.click("Heart sprite");
    assert_eq!(user.emitter(0).sprite, Sprite::Builtin(Builtin::Heart));
    let scene = &user.studio().scene;
    assert!(scene.atlas.suits(scene.effect()));
}

#[test]
fn a_sprite_is_found_by_typing_its_name() {
    let mut user = User::new();
    user.click("Sprite");
    user.type_text("GOLD");
    user.click("Search sprites");
    assert!(user.sees("Gold star sprite") && !user.sees("Heart sprite"));
    user.click("Gold star sprite");
    assert_eq!(user.emitter(0).sprite.to_string(), "builtin:gold-star");

    // The whole name comes before "Shell rim" and the like, and its pieces are dealt.
    user.click("Sprite");
    user.type_text("shell");
    user.press(Modifiers::NONE, Key::Enter);
    let emitter = user.emitter(0);
    assert_eq!(emitter.sprite.to_string(), "builtin:shell");
    assert_eq!(emitter.flipbook.map(|it| it.mode), Some(spritz_core::effect::FlipbookMode::Deck));
    assert!(!user.sees("Search sprites"));
}

#[test]
fn enter_picks_the_sprite_that_has_the_focus() {
    let mut user = User::new();
    user.click("Sprite");
    for key in [Key::Tab, Key::Tab, Key::Tab, Key::Enter] {
        user.press(Modifiers::NONE, key);
    }
    assert_eq!(user.emitter(0).sprite, Sprite::Builtin(Builtin::Ring));
}

#[test]
fn an_illustration_comes_with_its_proportions_and_its_cells() {
    let mut user = User::new();
    let mut pick = |name: &str| {
        user.click("Sprite");
        user.type_text(name);
        user.click(&format!("{name} sprite"));
        let [width, height] = user.quads()[0].size();
        (user.emitter(0).flipbook.map(|it| it.grid), (100.0 * width / height).round())
    };
    assert_eq!(pick("Runes"), (Some([6, 1]), 100.0));
    assert_eq!(pick("Banner"), (None, 400.0));
}

#[test]
fn streams_and_bursts_are_dragged_along_the_timeline() {
    let mut user = User::new();
    let second = (user.place_of("jet stream stop") - user.place_of("jet stream start")) / 2.0;
    user.drag("jet stream stop", -second);
    user.drag("jet stream", second / 2.0);
    user.drag("pop burst 1", second);
    let jet = user.emitter(0);
    assert_eq!((jet.start, jet.stop, user.emitter(1).bursts[0].time), (0.5, Some(1.5), 1.25));
    assert_eq!(user.studio().selected, Some(1));
}

#[test]
fn delete_removes_the_key_that_was_last_touched_and_no_emitter() {
    let mut user = User::new();
    user.click("Size key 2 point");
    user.press(Modifiers::NONE, Key::Delete);
    assert_eq!(user.emitter(0).size.keys.iter().map(|it| it.time).collect::<Vec<_>>(), [0.0, 1.0]);
}

#[test]
fn the_index_brings_every_section_into_sight() {
    use spritz_core::effect::schema::Record;
    let document = Document::new(Preset::parse(JET, "jet").unwrap());
    let mut user = User::with(document, None, vec2(1280.0, 720.0));
    for title in Emitter::default().properties().iter().rev().filter_map(|it| it.section) {
        user.click(&format!("Go to {title}"));
        user.0.run_steps(30);
        assert!((100.0..700.0).contains(&user.place_of(&format!("{title} section")).y), "{title}");
    }
}

#[test]
fn text_that_is_scrolled_out_of_sight_is_still_taken() {
    let document = Document::new(Preset::parse(JET, "jet").unwrap());
    let mut user = User::with(document, None, vec2(1280.0, 720.0));
    user.click("Rate");
    user.type_text("12");
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    let (delta, modifiers) = (vec2(0.0, -900.0), Modifiers::NONE);
    user.0.event(Event::MouseWheel {
        unit,
        delta,
        phase,
        modifiers,
        source: egui::MouseWheelSource::Trackpad,
    });
    user.0.run_steps(30);
    assert!(user.place_of("Motion section").y < 0.0);
    user.ctrl(Key::D);
    assert_eq!(user.emitter(0).rate, 12.0);
}

#[test]
fn a_tap_within_one_frame_counts_as_a_click() {
    let mut user = User::new();
    user.tap("Time");
    assert!((user.studio().playback.time_secs() - 1.0).abs() < 0.02);

    user.tap("Size key 2 point");
    user.press(Modifiers::NONE, Key::Delete);
    assert_eq!(
        user.emitter(0).size.keys.iter().map(|key| key.time).collect::<Vec<_>>(),
        [0.0, 1.0]
    );

    user.click("Colour stop 1");
    user.tap("Hue");
    assert_eq!(user.emitter(0).color.keys[0].color, Color::rgb(0, 255, 255));
    user.press(Modifiers::NONE, Key::Escape);

    user.tap("pop burst 1");
    assert_eq!(user.studio().selected, Some(1));
}

#[test]
fn keys_that_come_within_one_frame_go_to_their_own_fields() {
    let mut user = User::new();
    user.click("Speed min");
    let modifiers = Modifiers::NONE;
    let key = |key| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        })
    };
    let text = |text: &str| text.chars().map(|it| Event::Text(it.into())).collect::<Vec<_>>();
    let events = [text("13"), key(Key::Tab).into(), text("120"), key(Key::Enter).into()];
    user.0.input_mut().events.extend(events.concat());
    user.0.run_steps(10);
    assert_eq!(user.emitter(0).speed, spritz_core::effect::Range::new(13.0, 120.0));
}

#[test]
fn the_emitter_tab_goes_back_to_the_emitter_that_was_selected() {
    let mut user = User::new();
    user.click("pop header");
    user.click("Effect tab");
    user.click("Emitter tab");
    assert_eq!(user.studio().selected, Some(1));
}

#[test]
fn scaling_reaches_an_image_shape_at_its_pictures_own_size() {
    let text =
        "[[emitter]]\nbursts = [{ count = 9 }]\nshape = { kind = 'image', image = 'builtin:star' }";
    let mut user = User::paused(Document::new(Preset::parse(text, "star").unwrap()), None);
    let doubled: Vec<_> = user.quads().iter().map(|it| it.center().map(|px| 2.0 * px)).collect();
    user.command("scale");
    user.enter("Size factor", "2");
    user.click("Apply");
    assert!(user.quads().iter().map(Quad::center).eq(doubled));
}
