//! A frame depends on the effect and the time, and on nothing else.

use std::num::NonZeroUsize;

use proptest::prelude::*;

use super::{effect, quads_at};
use crate::sim::simd::levels;
use crate::{Effect, Emit, Player, Preset, Quad, arbitrary};

/// Equal floats may differ in the sign of zero, and the promise is of equal bits.
fn bits(quads: &[Quad]) -> Vec<u32> {
    bytemuck::cast_slice(quads).to_vec()
}

fn cold_bits(effect: &Effect, secs: f64) -> Vec<u32> {
    bits(&quads_at(&mut super::unpainted(effect), secs))
}

/// Mostly small steps forward, as in playback, with jumps to either side.
fn steps_secs() -> impl Strategy<Value = Vec<f64>> {
    prop::collection::vec(prop_oneof![8 => 0.0..0.25, 1 => -2.0..3.0], 1..40)
}

/// Sets one of the [parameters](arbitrary::PARAMETERS), if the effect has them.
fn direct(player: &mut Player, choice: u32, [x, y]: [f32; 2]) {
    if !player.effect().parameters.is_empty() {
        match choice % 6 {
            0 => player.set_parameter("host", [x.abs() / 100.0, y.abs() / 100.0]),
            1 => player.set_variant(if x > 0.0 { "weak" } else { "blue" }),
            _ => player.set_parameter("power", (x / 200.0).max(0.0)),
        }
        .unwrap();
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(150))]

    #[test]
    fn a_directed_run_can_be_sought_again_and_forgetting_its_input_changes_nothing(
        effect in arbitrary::directed_effect(),
        acts in prop::collection::vec((0.01..0.4, 0..40u32, [-300f32..300.0, -300f32..300.0]), 1..40),
        release_step in 0..50usize,
    ) {
        let [mut forgetful, mut remembering] = [(); 2].map(|()| Player::new(&effect).unwrap());
        forgetful.set_history_secs(0.0);
        let (mut seen, mut arrived) = (Vec::new(), 0);
        for (step, (step_secs, choice, point)) in acts.into_iter().enumerate() {
            let before_secs = forgetful.time_secs();
            for player in [&mut forgetful, &mut remembering] {
                player.advance(step_secs);
                direct(player, choice, point);
                player.set_origin(point);
                if step == release_step {
                    player.release();
                }
            }
            arrived += forgetful.arrivals(before_secs, forgetful.time_secs());
            seen.push((forgetful.time_secs(), bits(&forgetful.frame())));
            prop_assert!(!forgetful.is_finished() || forgetful.frame().is_empty());
        }
        prop_assert_eq!(remembering.arrivals(0.0, remembering.time_secs()), arrived);
        for (secs, frame) in seen.into_iter().rev() {
            prop_assert_eq!(bits(&quads_at(&mut remembering, secs)), frame, "at {}", secs);
        }
    }

    #[test]
    fn a_scaled_effect_is_the_same_picture_larger_and_later(effect in arbitrary::effect()) {
        let scaled = effect.scaled(4.0, 2.0);
        prop_assume!(effect.emitters.iter().all(|it| !(1e-4..2e-4).contains(&it.drag.abs())));
        // The shortest lifetime is a limit, and does not scale.
        prop_assume!(effect.emitters.iter().all(|it| it.lifetime.max > 0.0));
        let [small, large] = [(&effect, 0.777), (&scaled, 1.554)]
            .map(|(effect, secs)| quads_at(&mut Player::new(effect).unwrap(), secs));
        prop_assert_eq!(small.len(), large.len());
        for (small, large) in small.iter().zip(&large) {
            let numbers = |it: &Quad, gain: f32| {
                let ([x, y], [width, height]) = (it.center(), it.size());
                [x * gain, y * gain, width * gain, height * gain, it.angle_degrees(), it.cell() as f32]
            };
            for (small, large) in numbers(small, 4.0).into_iter().zip(numbers(large, 1.0)) {
                prop_assert!((small - large).abs() < 0.05, "{small} against {large}");
            }
        }
    }

    #[test]
    fn any_order_of_seeks_gives_the_quads_of_a_cold_one(
        effect in arbitrary::any_effect(),
        start_secs in prop_oneof![4 => Just(0.0), 1 => Just(36_000.0), 1 => Just(9e8)],
        steps_secs in steps_secs(),
    ) {
        let mut player = Player::new(&effect).unwrap();
        player.seek(start_secs);
        for step_secs in steps_secs {
            player.advance(step_secs);
            prop_assert_eq!(bits(&player.frame()), cold_bits(&effect, player.time_secs()));
        }
    }

    #[test]
    fn an_emptied_pool_changes_nothing_whatever_the_host_does(
        effect in arbitrary::any_effect(),
        steps_secs in steps_secs(),
        acts in prop::collection::vec((0..12, 0..40u32, [-300f32..300.0, -300f32..300.0]), 40),
    ) {
        let mut players = [(); 2].map(|()| Player::new(&effect).unwrap());
        for (step_secs, (act, count, point)) in steps_secs.into_iter().zip(acts) {
            for player in &mut players {
                player.set_history_secs(100.0);
                player.advance(step_secs);
                match act {
                    0 => player.try_emit(Emit::new(count).offset(point)).unwrap(),
                    1 | 2 => player.set_origin(point),
                    3 => {
                        player.frame();
                        player.emit(count);
                        player.set_origin(point);
                    }
                    4 => player.set_target(point),
                    5 | 6 => direct(player, count, point),
                    7 => {
                        player.frame();
                        direct(player, count, point);
                    }
                    8 if count < 8 => player.release(),
                    8 if count < 10 => player.stop(),
                    _ => {}
                }
            }
            let [warm, emptied] = &mut players;
            emptied.clear_pool();
            prop_assert_eq!(bits(&warm.frame()), bits(&emptied.frame()));
        }
    }

    #[test]
    fn a_loop_closes_exactly(mut effect in arbitrary::any_effect(), sixty_fourths in 0..200, laps in -3..999) {
        // Times that a float holds exactly, so that only the simulation can be at fault.
        effect.duration = (effect.duration * 64.0).ceil() / 64.0;
        (effect.looping, effect.hold) = (true, None);
        effect.emitters.iter_mut().for_each(|emitter| emitter.sustain = None);
        let secs = f64::from(sixty_fourths) / 64.0;
        let later_secs = secs + f64::from(laps) * effect.duration;
        prop_assert_eq!(cold_bits(&effect, secs), cold_bits(&effect, later_secs));
    }

    #[test]
    fn every_simd_level_gives_the_same_bits(effect in arbitrary::any_effect(), secs in 0.0..4.0) {
        let expected = cold_bits(&effect, secs + 0.1);
        for (name, level) in levels() {
            let mut player = Player::new(&effect).unwrap();
            player.machine.level = level;
            quads_at(&mut player, secs);
            prop_assert_eq!(&bits(&quads_at(&mut player, secs + 0.1)), &expected, "{}", name);
        }
    }
}

#[test]
fn every_preset_gives_the_same_bits_however_it_is_played() {
    for name in Preset::builtin_names() {
        let effect = Preset::builtin(name).unwrap().effect;
        let secs = effect.duration * 0.45;
        let expected = cold_bits(&effect, secs);
        assert!(!expected.is_empty(), "{name}");
        let ways = [(7, 1), (30, 2), (144, 5)].into_iter().cycle();
        for ((level_name, level), (fps, threads)) in levels().chain(levels().take(1)).zip(ways) {
            let mut player = super::unpainted(&effect);
            player.machine.level = level;
            player.set_threads(NonZeroUsize::new(threads).unwrap());
            let frames = (0..20).rev().map(|frame| secs - f64::from(frame) / f64::from(fps));
            for secs in [9.0, 0.01, secs + 0.1].into_iter().chain(frames) {
                player.seek(secs);
                player.frame();
            }
            let way = format!("{level_name} at {fps} fps on {threads} threads");
            assert!(bits(&player.frame()) == expected, "{name}: {way}");
        }
    }
}

#[test]
fn counting_alone_agrees_with_the_frames() {
    let effect = Preset::builtin("fireworks").unwrap().effect;
    let [mut counted, mut drawn] = [(); 2].map(|()| Player::new(&effect).unwrap());
    for tenth in 0..100 {
        counted.seek(f64::from(tenth) / 10.0);
        drawn.seek(counted.time_secs());
        drawn.frame();
        assert_eq!(counted.count(), drawn.stats().live);
    }
    assert_eq!(bits(&counted.frame()), bits(&drawn.frame()));
}

#[test]
fn an_edit_shows_at_once_on_particles_in_flight() {
    let mut effect = effect("[[emitter]]; rate = 50; speed = 100; spread = 90");
    let mut player = Player::new(&effect).unwrap();
    let before = bits(&quads_at(&mut player, 2.0));
    effect.emitters[0].speed.max = 300.0;
    player.set_effect(&effect).unwrap();
    let after = bits(&player.frame());
    assert!(after != before && after == cold_bits(&effect, 2.0));

    effect.emitters[0].rate = f64::NAN;
    assert!(player.set_effect(&effect).is_err());
    assert_eq!(bits(&player.frame()), after, "a refused edit changes nothing");
}

/// A change here means that saved effects no longer give the same bits, or that this platform does
/// not. The effect takes every path through the kernels.
#[test]
fn the_bits_are_those_on_record() {
    let emitters = [
        "shape = { kind = 'ellipse', size = [90, 40], flow = 'both' }; drag = 1.3; align = 'velocity'",
        "shape = { kind = 'box', size = [90, 40], edge = true }; drag = -0.01; brightness = 2.5",
        "shape = { kind = 'box', size = [9, 4] }; flipbook = { grid = [3, 2], mode = 'random', fps = [5, 9] }",
        "squash = [[0, -2, 1], [0.5, 1], [0.5, 3]]; flipbook = { grid = [4, 4], mode = 'ping-pong', fps = 31 }",
    ];
    let shared = "[[emitter]]; rate = 20000; bursts = [{ time = 35999.9, count = 999 }]; \
        lifetime = [0.3, 0.9]; spread = 70; speed = [10, 300]; acceleration = [30, 200]; \
        rotation = [0, 360]; spin = [-90, 90]; size = [[0, 2], [0.01, 9, 3], [1, 0]]; \
        opacity = [[0.2, 1, 0.3], [1, 0]]; color = [[0, '#fa3'], [1, '#25c']]";
    let effect = super::effect(&emitters.map(|keys| format!("{shared}; {keys}")).join("; "));
    assert_digest(&effect, 0x11de_2b5b_8f7f_6d55);
}

#[test]
fn the_bits_of_every_key_of_version_1_are_those_on_record() {
    let text = include_str!("../../../../../tests/frozen/v1.toml");
    assert_digest(&crate::Preset::parse(text, "v1").unwrap().effect, 0xa45d_3771_b796_800f);
}

#[track_caller]
fn assert_digest(effect: &Effect, expected: u64) {
    for ((name, level), threads) in levels().zip([1, 3, 2].into_iter().cycle()) {
        let mut player = Player::with_measures(effect, &Default::default()).unwrap();
        player.machine.level = level;
        player.set_threads(NonZeroUsize::new(threads).unwrap());
        let words =
            [0.25, 35_999.95, 36_000.0].map(|secs| bits(&quads_at(&mut player, secs))).concat();
        // FNV-1a, a word at a time.
        let mix = |hash: u64, word| (hash ^ u64::from(word)).wrapping_mul(0x0100_0000_01b3);
        let digest = words.into_iter().fold(0xcbf2_9ce4_8422_2325, mix);
        assert!(digest == expected, "{digest:#x} with {name} on {threads} threads");
    }
}
