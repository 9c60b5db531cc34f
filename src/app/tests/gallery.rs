//! The gallery's headings and thumbnails.

use spritz_core::effect::values::choice::Choice;
use spritz_core::preset::builtin::{BUILTIN, Category};

use super::*;
use crate::app::widgets::buttons::capitalized;

#[test]
fn the_gallery_lists_each_preset_under_the_heading_of_its_category() {
    let document = Document::new(Preset::parse(JET, "jet").unwrap());
    let user = User::with(document, None, vec2(1440.0, 200.0 * BUILTIN.len() as f32));
    let heading = |it: &Category| user.place_of(&format!("{} heading", capitalized(it.name()))).y;
    let tops = Vec::from_iter(Category::ALL.iter().map(heading));
    assert!(tops.is_sorted());
    for builtin in BUILTIN {
        let name = Preset::builtin(builtin.name).unwrap().effect.name;
        let y = user.place_of(&format!("{name} preset")).y;
        assert_eq!(tops.partition_point(|&top| top < y), builtin.category.index() + 1, "{name}");
    }
}

#[test]
fn a_heading_stays_in_sight_while_its_presets_scroll() {
    let mut user =
        User::with(Document::new(Preset::parse(JET, "jet").unwrap()), None, vec2(1440.0, 900.0));
    let [first, last] = [Category::ALL[0], Category::ALL[Category::ALL.len() - 1]]
        .map(|it| format!("{} heading", capitalized(it.name())));
    let before = (user.place_of(&first), user.place_of(&last));
    user.move_to(before.0 + vec2(0.0, 100.0));
    user.0.event(Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, -150.0),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    });
    (0..20).for_each(|_| user.wait());
    assert!(user.place_of(&last).y < before.1.y - 100.0);
    assert!(user.place_of(&first).distance(before.0) < 8.0);
}

#[test]
fn thumbnails_are_made_one_a_frame_and_only_for_cards_in_sight() {
    let document = Document::new(Preset::parse(JET, "jet").unwrap());
    let mut user = User::with(document, None, vec2(960.0, 540.0));
    let (ctx, mut count) = (user.0.ctx.clone(), 0);
    while user.studio().gallery.make_thumbnail(&ctx) {
        count += 1;
        user.0.step();
        let shown = user.studio().gallery.scenes().filter(|it| it.viewport.is_some());
        assert_eq!(shown.count(), count);
    }
    assert!((4..=8).contains(&count), "{count}");
}
