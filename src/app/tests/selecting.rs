//! Several emitters at once, and groups.

use super::*;

impl User {
    /// [`JET`] and a third emitter, with the first and the third selected.
    fn with_two_of_three() -> Self {
        let mut user = Self::at_actual_size();
        user.click("pop header");
        user.ctrl(Key::E);
        user.click("jet header");
        user.holding(Modifiers::COMMAND, |user| user.click("emitter 3 header"));
        assert_eq!(user.studio().selected_indices(), [0, 2]);
        user
    }

    fn each<T>(&mut self, of: impl Fn(Emitter) -> T) -> Vec<T> {
        self.effect().emitters.into_iter().map(of).collect()
    }
}

#[test]
fn selected_emitters_are_edited_moved_retimed_muted_and_deleted_together() {
    let mut user = User::with_two_of_three();
    user.enter("Drag", "2");
    assert_eq!(user.each(|it| (it.drag, it.rate)), [(2.0, 100.0), (0.0, 0.0), (2.0, 30.0)]);
    user.ctrl(Key::Z);
    assert_eq!(user.each(|it| it.drag), [0.0; 3]);

    user.drag("Position handle", vec2(10.0, 20.0));
    assert_eq!(user.each(|it| it.position), [[10.0, 20.0], [100.0, 0.0], [10.0, 20.0]]);

    let duration = user.place_of("jet stream stop") - user.place_of("jet stream start");
    user.drag("emitter 3 stream", duration / 4.0);
    assert_eq!(user.each(|it| it.start), [0.5, 0.0, 0.5]);

    user.press(Modifiers::NONE, Key::M);
    assert_eq!(user.each(|it| it.enabled), [false, true, false]);
    user.ctrl(Key::Backspace);
    assert_eq!(user.names(), ["pop"]);
}

#[test]
fn shift_selects_a_run_and_a_plain_click_one() {
    let mut user = User::with_two_of_three();
    user.holding(Modifiers::SHIFT, |user| user.click("pop header"));
    assert_eq!(user.studio().selected_indices(), [0, 1]);
    user.ctrl(Key::A);
    assert_eq!(user.studio().selected_indices(), [0, 1, 2]);
    user.click("pop header");
    assert_eq!(user.studio().selected_indices(), [1]);
}

#[test]
fn a_group_is_made_named_folded_and_moved() {
    let mut user = User::with_two_of_three();
    user.ctrl(Key::G);
    user.double_click_at(user.place_of("Group group header"));
    user.type_text("Jets");
    user.press(Modifiers::NONE, Key::Enter);
    assert_eq!(user.names(), ["jet", "emitter 3", "pop"]);
    assert_eq!(user.each(|it| it.group), ["Jets", "Jets", ""]);

    user.click("Fold Jets");
    assert!(!user.sees("jet header"));
    user.drag(
        "Jets group header",
        user.place_of("pop header") - user.place_of("Jets group header"),
    );
    assert_eq!(user.names(), ["pop", "jet", "emitter 3"]);

    user.click("Fold Jets");
    user.click("pop header");
    user.press(Modifiers::ALT, Key::ArrowDown);
    assert_eq!(
        user.each(|it| it.group),
        ["Jets"; 3],
        "an emitter joins the group that it lands in"
    );
    user.click("Jets group header");
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    assert_eq!(user.each(|it| it.group), [""; 3]);
}

#[test]
fn an_effect_opens_with_its_first_emitter_that_can_be_seen_selected() {
    for (name, index) in [("confetti", 0), ("egg-hatch", 1)] {
        assert_eq!(User::of_builtin(name).studio().selected, Some(index), "{name}");
    }
}
