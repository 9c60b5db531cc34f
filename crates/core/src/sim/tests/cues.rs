//! Cues, and the bursts that fire on them. The scenarios have the examples of a run's events.

use proptest::prelude::*;

use super::{effect, quads_at};
use crate::effect::Script;
use crate::{Event, Player, Preset, arbitrary, limits};

fn heard(player: &mut Player) -> Vec<String> {
    let name = |event| if let Event::Cue(cue) = event { Some(cue.name.to_string()) } else { None };
    player.events().filter_map(name).collect()
}

proptest! {
    #![proptest_config(arbitrary::seeded(300))]

    #[test]
    fn with_any_frames_and_a_skip_at_any_time_each_cue_comes_once_and_in_order(
        mut tenths in prop::collection::vec(0..30u32, 1..8),
        steps in prop::collection::vec(0..12u32, 0..12),
        history_secs in prop::option::of(Just(0.0)),
    ) {
        tenths.sort_unstable();
        let cue = |(nth, tenths): (usize, &u32)| format!("[[cue]]; name = '{nth}'; time = {}; ", f64::from(*tenths) / 10.0);
        let mut player = Player::new(&effect(&tenths.iter().enumerate().map(cue).collect::<String>())).unwrap();
        history_secs.into_iter().for_each(|it| player.set_history_secs(it));
        let mut names = Vec::new();
        for step in steps {
            player.advance(f64::from(step) / 20.0);
            names.extend(heard(&mut player));
        }
        player.skip();
        player.skip();
        names.extend(heard(&mut player));
        prop_assert_eq!(names, Vec::from_iter((0..tenths.len()).map(|it| it.to_string())));
    }

    #[test]
    fn a_run_with_cues_from_the_game_has_the_frames_of_its_script(
        calls in prop::collection::vec((1..9u32, prop::option::of(0..10u32)), 1..12),
    ) {
        let effect = effect(
            "loop = true; parameters.p = { default = 0, glide = 0.3 }; \
             cue = [{ name = 'a' }, { name = 'b', parameter = 'p', reaches = 5 }]; \
             [[emitter]]; name = 'e'; speed = 90; spread = 90; lifetime = 0.45; \
             bursts = [{ cue = 'a', time = 0.33, count = 2 }, { cue = 'b', count = 3, times = 2, every = 0.07 }]; \
             [[emitter]]; parent.emitter = 'e'; bursts = [{ count = 1 }]; lifetime = 0.25",
        );
        let [mut live, mut scripted] = [0; 2].map(|_| Player::new(&effect).unwrap());
        let (mut script, mut frames, mut names) = (Script::default(), Vec::new(), Vec::new());
        live.set_history_secs(0.0);
        for (tenths, value) in calls {
            live.advance(f64::from(tenths) / 10.0);
            let secs = live.time_secs();
            match value {
                Some(it) => {
                    script.change(secs, "p", effect.parse_value("p", &it.to_string()).unwrap());
                    live.set_parameter("p", f64::from(it))
                }
                None => script.fire(&effect, secs, "a").and(live.fire("a")),
            }.unwrap();
            frames.push((secs, live.frame().to_vec()));
            names.extend(heard(&mut live));
        }
        scripted.rehearse(&script);
        for (secs, quads) in frames.iter().rev().chain(frames.last()) {
            prop_assert_eq!(&quads_at(&mut scripted, *secs), quads);
        }
        prop_assert_eq!(Vec::from_iter(scripted.cues().iter().map(|it| it.name.to_string())), names);
    }
}

#[test]
fn a_burst_follows_each_cue_of_its_name_and_wraps_round_a_loop() {
    let text = "duration = 1; loop = true; cue = [{ name = 'a', time = 0.2 }, { name = 'a', time = 0.9 }]; \
        [[emitter]]; bursts = [{ cue = 'a', time = 0.2, count = 3 }]; lifetime = 0.1";
    let mut player = Player::new(&effect(text)).unwrap();
    assert_eq!(
        [0.15, 0.25, 0.45, 0.95, 7.15].map(|it| quads_at(&mut player, it).len()),
        [3, 0, 3, 0, 3]
    );
}

#[test]
fn a_game_that_never_reads_its_cues_leaves_only_so_many() {
    let text = "duration = 0.001; loop = true; cue = [{ name = 'a', time = 0 }]";
    let mut player = Player::new(&effect(text)).unwrap();
    (0..3).for_each(|_| player.advance(1e8));
    assert_eq!(heard(&mut player).len(), limits::UNREAD_CUES);
}

#[test]
fn a_cue_that_its_number_holds_back_takes_no_search_through_every_pass() {
    let text = "duration = 0.001; loop = true; parameters.p.default = 0; \
        cue = [{ name = 'a', time = 0, parameter = 'p', reaches = 1 }]";
    let mut player = Player::new(&effect(text)).unwrap();
    player.advance(1e8);
    assert_eq!(heard(&mut player), [""; 0]);
}

#[test]
fn a_cue_that_cannot_work_is_named_with_its_place() {
    let number = "parameters.power.default = 1";
    for (text, words) in [
        ("cue = [{ time = 1 }]", "name"),
        ("cue = [{ name = \"a\\u0000\" }]", "cue 1, name: must be one line"),
        ("cue = [{ name = 'a', reaches = 1 }]", "reaches: needs a `parameter`"),
        (&format!("{number}; cue = [{{ name = 'a', parameter = 'power' }}]"), "needs `reaches`"),
        (&format!("{number}; cue = [{{ name = 'a', parameter = 'powr', reaches = 2 }}]"), "power"),
        (
            "cue = [{ name = 'crack' }]; [[emitter]]; bursts = [{ cue = 'Crack', count = 1 }]",
            "crack",
        ),
        (
            "cue = [{ name = 'a' }]; [[emitter]]; bursts = [{ cue = 'a', count = 1, time = -1 }]",
            "counts from the cue",
        ),
        (&"[[cue]]; name = 'a'; ".repeat(257), "257 cues, and the limit is 256"),
        (
            &("[[cue]]; name = 'a'; time = 1; ".repeat(2)
                + "[[emitter]]; bursts = [{ cue = 'a', count = 1, times = 6000, every = 0 }]"),
            "12000 bursts",
        ),
    ] {
        let message = Preset::parse(&text.replace("; ", "\n"), "test").unwrap_err().to_string();
        assert!(message.starts_with("test:") && message.contains(words), "{message}");
    }
}
