//! Sprites, widgets, anchors, clips, and parameters that glide or go through keys.

use glam::Vec2;

use super::{assert_near, centers_at, effect, quads_at};
use crate::{Batch, CompiledEffect, Motion, Placement, Player};

const SPRITE: &str = "[[emitter]]; kind = 'sprite'; size = 10";

fn player(text: &str) -> Player {
    Player::new(&effect(text)).unwrap()
}

fn counts<const N: usize>(player: &mut Player, times: [f64; N]) -> [usize; N] {
    times.map(|secs| quads_at(player, secs).len())
}

#[test]
fn a_sprite_is_there_from_its_start_until_its_stop_or_the_end() {
    let mut stopped = player(&format!("duration = 2; {SPRITE}; start = 0.5; stop = 1"));
    assert_eq!(counts(&mut stopped, [0.49, 0.5, 0.99, 1.0]), [0, 1, 1, 0]);
    assert_eq!(
        counts(&mut player(&format!("duration = 2; {SPRITE}")), [0.0, 1.99, 2.0]),
        [1, 1, 0]
    );
    let mut looping = player(&format!("duration = 2; loop = true; {SPRITE}"));
    assert_eq!(counts(&mut looping, [0.0, 1.999_999, 2.0, 7200.0]), [1; 4]);
}

#[test]
fn a_sprite_stays_through_a_hold_and_the_run_ends_with_it() {
    let mut player = player(&format!("duration = 2; hold = [0.5, 1]; {SPRITE}; start = 0.7"));
    assert_eq!(counts(&mut player, [0.6, 0.7, 1.1, 99.0]), [0, 1, 1, 1]);
    player.release();
    player.advance(0.9);
    assert!(player.frame().len() == 1 && !player.is_finished());
    player.advance(0.2);
    assert!(player.frame().is_empty() && player.is_finished());
}

#[test]
fn a_box_fits_the_host_and_an_anchor_follows_its_corner() {
    let mut player = player(&format!(
        "parameters.host.default = [200, 60]; {SPRITE}; shape = {{ kind = 'box', size = [1, 0.5] }}; \
         bind.shape_size = 'host'; {SPRITE}; anchor = [1, 0]; position = [-5, 5]"
    ));
    player.set_host_size([300.0, 100.0]);
    let quads = quads_at(&mut player, 0.5);
    assert_eq!((quads[0].size(), quads[1].center()), ([300.0, 50.0], [145.0, -45.0]));

    let mut on_stage = self::player(&format!("stage = [400, 100]; {SPRITE}; anchor = [0, 1]"));
    assert_eq!(centers_at(&mut on_stage, 0.0), [Vec2::new(-200.0, 50.0)]);
}

#[test]
fn a_parameter_glides_and_is_read_through_keys() {
    let mut player = player(&format!(
        "loop = true; parameters.xp = {{ default = 0, glide = 0.4 }}; {SPRITE}; \
         bind.offset = {{ parameter = 'xp', keys = [[0, [-100, 0]], [2, [100, 0]]] }}"
    ));
    player.seek(1.0);
    player.set_parameter("xp", 1.0).unwrap();
    for (secs, x) in [(1.0, -100.0), (1.2, -12.5), (1.4, 0.0), (9.0, 0.0)] {
        assert_near(centers_at(&mut player, secs)[0], [x, 0.0], 1e-3);
    }
    // A new value sets off from wherever the last glide has got to, and the keys are level past their ends.
    player.set_parameter("xp", 9.0).unwrap();
    player.seek(9.2);
    player.set_parameter("xp", 0.0).unwrap();
    assert_near(centers_at(&mut player, 9.2)[0], [100.0, 0.0], 1e-3);
    assert_near(centers_at(&mut player, 9.4)[0], [0.0, 0.0], 1e-3);
}

#[test]
fn keys_are_read_at_the_smaller_number_of_a_pair() {
    let mut player = player(&format!(
        "parameters.host.default = [300, 200]; {SPRITE}; \
         bind.offset = {{ parameter = 'host', keys = [[0, [0, 0]], [200, [100, 0]]] }}"
    ));
    assert_near(centers_at(&mut player, 0.0)[0], [100.0, 0.0], 1e-3);
    for host in [[500.0, 60.0], [60.0, 500.0]] {
        player.set_parameter("host", host).unwrap();
        assert_near(centers_at(&mut player, 0.0)[0], [30.0, 0.0], 1e-3);
    }
}

const PUNCH: &str = "duration = 1; [[emitter]]; bursts = [{ count = 3 }]; \
    [[emitter]]; name = 'host'; kind = 'widget'; position = [50, 0]; \
    animate = { scale = [[0, [2, 3]]], turn = 30, offset = [4, 0], opacity = 0.5 }; \
    [[emitter]]; bursts = [{ count = 2 }]";

#[test]
fn a_widget_has_a_pose_and_a_place_among_the_quads_but_is_not_one() {
    let (effect, mut batch) = (CompiledEffect::new(&effect(PUNCH), "").unwrap(), Batch::new());
    batch.spawn(&effect, Placement::default()).unwrap();
    let handle = batch.spawn(&effect, Placement::at([9.0, 9.0]).scale(2.0).angle(90.0)).unwrap();
    batch.advance(0.5);
    let frame = batch.frame().0;
    let draws: Vec<_> = frame.draws().map(|it| it.quads).collect();
    assert_eq!(draws, [0..3, 3..8, 8..10]);
    let widget = frame.widgets()[1].clone();
    assert_eq!((widget.handle, widget.first_quad, widget.quads_behind), (Some(handle), 5, 8));
    assert_eq!(
        (widget.pose.scale, widget.pose.angle_degrees, widget.pose.opacity),
        ([2.0, 3.0], 30.0, 0.5)
    );
    assert_near(widget.pose.offset.into(), [0.0, 8.0], 1e-4);

    batch.advance(0.6);
    batch.advance(0.0);
    assert!(batch.frame().0.widgets().is_empty() && batch.is_empty());
}

#[test]
fn with_reduced_motion_a_widget_does_not_shake_and_a_sprite_stays() {
    let text = format!(
        "[[emitter]]; kind = 'widget'; animate = {{ shake = 9, wobble = 9, scale = 2 }}; {SPRITE}; \
         [[emitter]]; bursts = [{{ count = 5 }}]"
    );
    for (motion, shakes, count) in
        [(Motion::Full, true, 6), (Motion::Steady, false, 6), (Motion::Reduced, false, 1)]
    {
        let mut player = player(&text);
        player.set_motion(motion);
        assert_eq!(quads_at(&mut player, 0.3).len(), count);
        let pose = player.widgets().next().unwrap().1;
        assert_eq!(
            (pose.offset != [0.0; 2], pose.angle_degrees != 0.0, pose.scale),
            (shakes, shakes, [2.0; 2])
        );
    }
}

#[test]
fn a_clip_takes_at_most_one_more_draw() {
    let draws = |clips: [&str; 4]| {
        let emitters =
            clips.map(|it| format!("[[emitter]]; bursts = [{{ count = 2 }}]; {it}")).join("; ");
        player(&format!("group.g.clip.size = [9, 9]; {emitters}")).frame().draws().count()
    };
    let (own, grouped) = ("clip.size = [5, 5]", "group = 'g'");
    assert_eq!(draws(["", "", "", ""]), 1);
    assert_eq!(draws(["", own, "", ""]), 2);
    assert_eq!(draws(["", grouped, grouped, ""]), 2);
    assert_eq!(draws(["", own, "", grouped]), 2);
}

#[test]
fn a_budget_never_thins_a_sprite() {
    let (thinned, share) =
        effect(&format!("{SPRITE}; [[emitter]]; bursts = [{{ count = 9000 }}]")).thinned(9);
    let quads = quads_at(&mut Player::new(&thinned).unwrap(), 0.1);
    assert!(share < 0.01 && quads[0].emitter() == 0 && quads.len() <= 11);
}

#[test]
fn a_key_that_a_kind_has_no_use_for_is_warned_of() {
    for (kind, keys, key) in [
        ("sprite", "rate = 9", "rate"),
        ("sprite", "shape = { kind = 'box', size = [9, 9], corner_radius = 3 }", "corner_radius"),
        ("widget", "start = 1", "start"),
        ("particles", "file = 'a.toml'", "file"),
    ] {
        let problems =
            effect(&format!("[[emitter]]; kind = '{kind}'; {keys}")).problems().to_string();
        assert!(problems.contains(&format!("{key}: does nothing")), "{problems}");
    }
}

#[test]
fn a_clip_follows_the_hosts_stand_in() {
    let text = format!(
        "[[emitter]]; name = 'host'; kind = 'widget'; animate.offset = [40, 0]; {SPRITE}; clip = 'host'"
    );
    let mut player = Player::new(&effect(&text).with_stand_ins()).unwrap();
    let frame = player.frame();
    assert_eq!((frame.len(), frame.widgets().len()), (2, 0));
    assert_eq!(frame.cut_of(1).unwrap().uniform()[0][..2], frame[0].center());
}
