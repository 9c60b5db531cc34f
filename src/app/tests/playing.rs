//! The gallery, the transport and the overlay.

use std::time::Duration;

use super::*;
use crate::app::meter::FrameCost;

#[test]
fn space_plays_and_a_paused_studio_asks_for_no_frames() {
    let mut user = User::new();
    let ctx = user.0.ctx.clone();
    user.studio().gallery.make_thumbnail(&ctx);
    user.press(Modifiers::NONE, Key::Space);
    assert!(user.studio().scene.player.time_secs() > 0.5);
    assert!(user.0.ctx.has_requested_repaint());

    user.press(Modifiers::NONE, Key::Space);
    user.0.run_steps(30);
    let times = |user: &mut User| {
        user.studio().scenes().map(|it| it.player.time_secs()).collect::<Vec<_>>()
    };
    let before = times(&mut user);
    user.wait();
    assert!(before.len() > 1, "the thumbnails stop too");
    assert_eq!(times(&mut user), before);
    assert!(!user.0.ctx.has_requested_repaint());
}

#[test]
fn stepping_and_scrubbing_come_back_to_the_same_frame() {
    let mut user = User::new();
    let before = user.quads();
    user.click("Step forward");
    assert_ne!(user.quads(), before);
    user.press(Modifiers::NONE, Key::ArrowLeft);
    assert_eq!(user.quads(), before);

    user.drag("Time", vec2(2000.0, 0.0));
    assert_eq!(user.studio().scene.player.time_secs(), 2.0);
}

#[test]
fn speed_and_reverse_scale_the_clock() {
    let mut user = User::new();
    user.click("Playback speed");
    user.click("0.25×");
    user.click("Play in reverse");
    user.click("Play or pause");
    let before = user.studio().playback.time_secs();
    user.0.run_steps(24);
    assert!((user.studio().playback.time_secs() - before + 0.1).abs() < 1e-4);
}

#[test]
fn a_new_seed_gives_other_particles_at_the_same_time() {
    let mut user = User::new();
    let before = user.quads();
    user.click("New seed");
    assert_eq!(user.quads().len(), before.len());
    assert_ne!(user.quads(), before);
}

#[test]
fn a_click_on_the_stage_fires_a_burst_there() {
    let mut user = User::new();
    let before = user.quads();
    user.click_at(user.place_of("Stage view") + vec2(-60.0, 90.0), PointerButton::Primary);
    let new: Vec<Quad> = user.quads().into_iter().filter(|quad| !before.contains(quad)).collect();
    assert_eq!(new.len(), 50 + 7);
    let view = user.studio().scene.viewport.unwrap().view;
    for quad in new {
        assert!((Vec2::from(quad.center()) * view.scale - vec2(-60.0, 90.0)).length() < 1.0);
    }
}

#[test]
fn every_preset_opens_from_the_gallery_in_the_smallest_window() {
    let mut user =
        User::with(Document::new(Preset::builtin("fire").unwrap()), None, vec2(1280.0, 720.0));
    for name in Preset::builtin_names() {
        let effect = Preset::builtin(name).unwrap().effect;
        user.click("Search presets");
        user.press(Modifiers::COMMAND, Key::A);
        user.type_text(&effect.description.to_uppercase());
        assert_eq!(
            user.0.query_all_by_label_contains(" preset").count(),
            2,
            "the box and one card"
        );
        user.click(&format!("{} preset", effect.name));
        assert_eq!(*user.studio().scene.effect(), effect);
    }
}

#[test]
fn a_search_of_the_gallery_puts_a_name_before_a_description() {
    let mut user = User::new();
    user.click("Search presets");
    user.type_text("confetti");
    let top = |name| user.0.get_by_label(name).rect().top();
    assert!(top("Confetti preset") < top("Victory preset"));
}

#[test]
fn the_timeline_shows_the_peak_count() {
    assert!(User::new().sees("Peak 107"));
}

#[test]
fn the_overlay_shows_the_last_frames_cost() {
    let mut user = User::new();
    user.quads();
    let (stats, millis) = (user.studio().scene.player.stats(), Duration::from_millis);
    let cost = FrameCost { simulation: millis(2), wait: millis(14), stats, ..FrameCost::default() };
    user.studio().meter.record(cost);
    user.wait();
    for text in ["median 16.0 ms", "Simulation: 2.00 ms", "GPU: not timed", "Live particles: 58"] {
        assert!(user.sees(text), "{text}");
    }
    user.press(Modifiers::NONE, Key::F3);
    assert!(!user.sees("Simulation"));
}
