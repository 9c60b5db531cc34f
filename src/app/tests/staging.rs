//! The stage: its camera, its handles, and the comparisons.

use spritz::gpu::DrawMode;
use spritz_core::View;

use super::*;

impl User {
    fn view(&mut self) -> View {
        self.studio().scene.viewport.unwrap().view
    }

    pub(super) fn at_actual_size() -> Self {
        let mut user = Self::new();
        user.press(Modifiers::NONE, Key::Num1);
        user
    }
}

#[test]
fn the_view_pans_zooms_about_the_pointer_and_fits_again() {
    let mut user = User::new();
    let (fitted, background) = (user.view(), user.place_of("Stage view") + vec2(90.0, 200.0));
    user.drag_from(background, vec2(40.0, -20.0));
    assert_eq!(Vec2::from(user.view().center_px) - fitted.center_px.into(), vec2(40.0, -20.0));

    let emitter = user.place_of("Position handle");
    user.move_to(emitter);
    user.0.event(Event::Zoom(2.0));
    user.wait();
    assert_eq!(user.view().scale, 2.0 * fitted.scale);
    assert!((user.place_of("Position handle") - emitter).length() < 0.01);

    user.press(Modifiers::NONE, Key::F);
    assert_eq!(user.view(), fitted);
    assert!(!user.studio().document.is_unsaved());
}

#[test]
fn handles_move_aim_spread_and_size_the_emitter() {
    let mut user = User::at_actual_size();
    user.drag_from(user.place_of("Position handle") + vec2(3.0, 3.0), vec2(-40.0, 25.0));
    assert_eq!(user.emitter(0).position, [-40.0, 25.0]);

    let center = user.place_of("Position handle");
    for (name, to) in
        [("Direction handle", vec2(90.0, 0.0)), ("Left spread handle", vec2(60.0, -60.0))]
    {
        user.drag(name, center + to - user.place_of(name));
    }
    assert_eq!((user.emitter(0).direction, user.emitter(0).spread), (0.0, 45.0));

    user.click("Shape");
    user.drag("Shape width handle", vec2(40.0, 9.0));
    assert_eq!(user.emitter(0).shape.unwrap().size, [200.0, 120.0]);
}

#[test]
fn the_emitter_follows_the_pointer_without_being_edited() {
    let mut user = User::at_actual_size();
    let before = user.quads();
    user.click("Follow the pointer");
    user.press(Modifiers::NONE, Key::Space);
    user.move_to(user.place_of("Stage view") + vec2(-200.0, 300.0));
    user.wait();
    let newest = user.quads().into_iter().rfind(|quad| quad.emitter() == 0).unwrap();
    assert!((Vec2::from(newest.center()) - vec2(-200.0, 300.0)).length() < 2.0);
    assert!(!user.studio().document.is_unsaved());

    user.click("Follow the pointer");
    user.studio().scene.player.seek(0.5);
    assert_eq!(user.quads(), before);
}

#[test]
fn the_pixel_art_view_draws_one_texel_for_each_block() {
    let mut user = User::new();
    user.click("Pixel-art view");
    user.click("Block size");
    user.click("8 px");
    assert!((user.view().scale - 1.0 / 8.0).abs() < 1e-6);
    user.click("Overdraw view");
    assert_eq!(user.studio().scene.viewport.unwrap().draw_mode, DrawMode::Overdraw);
}

#[test]
fn a_seed_picked_from_the_grid_gives_the_particles_that_its_cell_showed() {
    let mut user = User::new();
    user.click("Compare nine seeds");
    let cells = user.studio().stage.comparison.scenes().iter_mut();
    let cells: Vec<_> = cells.map(|it| (it.effect().seed, it.player.frame().to_vec())).collect();
    assert_eq!((cells.len(), &cells[0].1), (9, &user.quads()));
    assert!(cells[1..].iter().all(|cell| cell.1 != cells[0].1));
    user.click(&format!("Seed {}", cells[5].0));
    assert_eq!(user.quads(), cells[5].1);
    assert!(user.sees("Stage view"));
}

#[test]
fn a_pinned_copy_plays_in_step_and_keeps_its_values() {
    let mut user = User::new();
    user.click("Pin a copy to compare");
    user.click("Step forward");
    let before = user.quads();
    user.enter("Rate", "10");
    user.quads();
    assert_eq!(user.studio().stage.comparison.scenes()[0].player.frame().to_vec(), before);
    user.wait();
    assert!(user.sees("Pinned:  59 live") && user.sees("Edited:  13 live"));
}

#[test]
fn in_a_small_window_the_overlay_starts_folded() {
    let document = || Document::new(Preset::parse(JET, "jet").unwrap());
    assert!(User::with(document(), None, vec2(1440.0, 900.0)).sees("Draw calls"));
    let mut user = User::with(document(), None, vec2(1024.0, 640.0));
    assert!(!user.sees("Draw calls"));
    user.click("Overlay details");
    assert!(user.sees("Draw calls"));
}

#[test]
fn no_two_tools_above_the_stage_overlap_in_the_smallest_window() {
    let user =
        User::with(Document::new(Preset::parse(JET, "jet").unwrap()), None, vec2(960.0, 540.0));
    let row_y = user.place_of("Zoom").y;
    let buttons =
        user.0.query_all_by_role(egui::accesskit::Role::Button).map(|it| it.rect().shrink(1.0));
    let tools = Vec::from_iter(buttons.filter(|it| it.y_range().contains(row_y)));
    assert!(tools.len() > 3);
    for (index, tool) in tools.iter().enumerate() {
        assert!(tools[..index].iter().all(|it| !it.intersects(*tool)), "{tool:?}");
    }
}
