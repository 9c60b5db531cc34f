//! Paths, targets, floors and sub-emitters, from their switches to their handles.

use spritz_core::effect::Curve;

use super::*;

#[test]
fn each_switch_changes_the_picture_at_once_and_undoes_in_one_step() {
    let mut user = User::new();
    let before = (user.effect(), user.quads());
    for name in [
        "Orbit",
        "Turbulence",
        "Target",
        "Floor",
        "Flutter",
        "Trail",
        "Even spacing",
        "Prewarm",
        "Add palette colour",
        "Use other colour",
    ] {
        user.click(name);
        assert!(user.studio().scene.problems.is_empty(), "{name}");
        assert_ne!(user.quads(), before.1, "{name}");
        user.ctrl(Key::Z);
        assert_eq!((user.effect(), user.quads()), before, "{name}");
    }
}

#[test]
fn handles_move_the_path_the_orbit_the_target_and_the_floor() {
    let mut user = User::at_actual_size();
    for (switch, handle) in
        [("Orbit", "Orbit handle"), ("Target", "Target handle"), ("Floor", "Floor handle")]
    {
        user.click(switch);
        user.drag(handle, if switch == "Orbit" { vec2(30.0, 0.0) } else { vec2(30.0, -20.0) });
    }
    // The position's knob lies in the middle of a new key's ring.
    user.click("Add path key");
    user.drag_from(user.place_of("Path key 1 handle") + vec2(0.0, 11.0), vec2(30.0, -20.0));
    let emitter = user.emitter(0);
    assert_eq!((emitter.position, emitter.path.keys[0].offset), ([0.0; 2], [30.0, -20.0]));
    assert_eq!(emitter.orbit.unwrap().radius, Curve::constant(90.0));
    assert_eq!((emitter.target.unwrap().at, emitter.floor.unwrap().y), ([190.0, -180.0], 140.0));
}

#[test]
fn a_sub_emitter_stays_with_its_parent_through_a_rename() {
    let mut user = User::new();
    user.click("pop header");
    user.click("Parent");
    assert_eq!(user.emitter(1).parent.unwrap().emitter, "jet");
    user.studio().scene.player.seek(1.5);
    let before = user.quads();
    assert!(before.iter().filter(|quad| quad.emitter() == 1).count() > 100);

    user.click("jet header");
    user.enter("Name", "fountain");
    assert_eq!(user.emitter(1).parent.unwrap().emitter, "fountain");
    user.studio().scene.player.seek(1.5);
    assert_eq!(user.quads(), before);
}

#[test]
fn closing_a_path_leaves_it_time_to_return() {
    let mut user = User::new();
    user.scrub(0.0);
    user.click("Add path key");
    user.click("Add path key");
    user.click("Closed path");
    assert_eq!(user.emitter(0).path.keys.iter().map(|it| it.time).collect::<Vec<_>>(), [0.0, 1.0]);
}
