//! The rules of the hot path, by counting work.

use std::num::NonZeroUsize;

use super::{effect, player, quads_at};
use crate::sim::simd::MOST_LANES;
use crate::{Player, Preset, Stats};

fn stats_at(player: &mut Player, secs: f64) -> Stats {
    player.seek(secs);
    player.frame();
    player.stats()
}

#[test]
fn a_particle_is_derived_once() {
    let mut player = player("rate = 600; lifetime = [1, 2]; bursts = [{ time = 1, count = 500 }]");
    let frames = (0..=240).map(|frame| stats_at(&mut player, f64::from(frame) / 60.0));
    let work = frames.fold([0; 2], |sum, it| [sum[0] + it.derivations, sum[1] + it.lifetime_rolls]);
    // A stream fills its last vector with the particles that come next.
    assert!(
        work[0] == work[1] && (0..MOST_LANES).contains(&(work[0] - (4 * 600 + 1 + 500))),
        "{work:?}"
    );
}

#[test]
fn a_dead_particle_costs_one_roll_and_no_slot() {
    let mut player = player("bursts = [{ count = 100000 }]; lifetime = [0, 1]");
    let cold = stats_at(&mut player, 0.99);
    assert!((800..1200).contains(&cold.live), "{cold:?}");
    assert_eq!((cold.lifetime_rolls, cold.derivations), (100_000, cold.live));
    assert!(cold.slots <= 2048, "{cold:?}");
    let warm = stats_at(&mut player, 0.995);
    assert_eq!((warm.lifetime_rolls, warm.derivations), (0, 0));
}

#[test]
fn a_cold_seek_looks_only_at_the_last_lifetime() {
    for secs in [3.0, 36_000.0] {
        let rolls = stats_at(&mut player("rate = 1000; lifetime = [1, 2]"), secs).lifetime_rolls;
        assert!((2000..=2000 + MOST_LANES).contains(&rolls), "{rolls} rolls at {secs} s");
    }
}

#[test]
fn a_capped_emitter_stops_looking_at_its_cap() {
    let text = "loop = true; duration = 0.001; [[emitter]]; bursts = [{ count = 100 }]; \
        lifetime = 600; max_particles = 1000";
    let stats = stats_at(&mut Player::new(&effect(text)).unwrap(), 0.0);
    assert!(stats.live == 1000 && stats.lifetime_rolls < 1300, "{stats:?}");
}

#[test]
fn emit_only_makes_a_note() {
    let mut player = player("lifetime = 1");
    let before = stats_at(&mut player, 0.5);
    let allocations = allocation_counter::measure(|| player.emit(1_000_000));
    assert!(allocations.bytes_total < 256, "{allocations:?}");
    assert_eq!(player.stats(), before);
}

#[test]
fn an_unchanged_frame_is_not_evaluated() {
    let mut player = player("rate = 100");
    player.set_origin([5.0, 5.0]);
    assert_eq!(stats_at(&mut player, 2.0).evaluations, 100);
    let id = player.frame().id;
    player.set_origin([5.0, 5.0]);
    player.set_effect(&player.effect().clone()).unwrap();
    let again = stats_at(&mut player, 2.0);
    assert_eq!((again.live, again.evaluations, player.frame().id), (100, 0, id));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for name in Preset::builtin_names() {
        let effect = Preset::builtin(name).unwrap().effect;
        let mut player = super::unpainted(&effect);
        player.set_threads(NonZeroUsize::MIN);
        let mut play_through = || {
            for frame in 0..(effect.duration * 30.0) as u32 {
                player.seek(f64::from(frame) / 30.0);
                player.frame();
            }
        };
        play_through();
        assert_eq!(allocation_counter::measure(play_through).count_total, 0, "{name}");
    }
}

#[test]
fn a_particle_takes_at_most_96_bytes_and_memory_returns() {
    let mut effect = Preset::builtin("stress").unwrap().effect;
    let mut player = Player::new(&effect).unwrap();
    (0..90).for_each(|frame| drop(quads_at(&mut player, f64::from(frame) / 30.0)));
    let Stats { live, bytes, .. } = player.stats();
    assert!((99_000..101_000).contains(&live) && bytes <= 96 * live, "{bytes} B for {live}");

    effect.emitters.truncate(1);
    player.set_effect(&effect).unwrap();
    assert!(stats_at(&mut player, 3.0).bytes < bytes / 8);
}

#[test]
fn widely_spread_lifetimes_leave_no_empty_pages_behind() {
    let mut player = player("rate = 100000; lifetime = [0, 2]; rotation = [0, 9]; spin = [0, 9]");
    let last = (0..120).map(|frame| stats_at(&mut player, f64::from(frame) / 30.0)).last().unwrap();
    assert!(last.bytes <= 88 * last.live, "{last:?}");
}

#[test]
fn the_largest_effect_plays_and_its_memory_returns_as_it_dies() {
    let mut player = player("bursts = [{ count = 8000000 }]; max_particles = 8000000");
    let full = stats_at(&mut player, 0.5);
    assert!(full.live == 8_000_000 && full.bytes <= 96 * full.live, "{full:?}");
    assert_eq!(stats_at(&mut player, 1.0).bytes, 0);
}

#[test]
fn memory_stays_flat_through_an_hour_of_input_in_every_frame() {
    const FRAMES_A_MINUTE: u32 = 60 * 60;
    let text = "[[emitter]]; lifetime = [0.1, 0.3]; spacing = 20; target = { at = [0, 0] }; \
        [[emitter]]; parent = { emitter = 'emitter 1' }; bursts = [{ count = 1 }]; lifetime = 0.1";
    let mut player = Player::new(&effect(text)).unwrap();
    player.set_threads(NonZeroUsize::MIN);
    let mut play = |minutes: u32| {
        allocation_counter::measure(|| {
            for frame in 0..minutes * FRAMES_A_MINUTE {
                player.advance(1.0 / 60.0);
                player.set_origin([(frame % 60) as f32, 0.0]);
                player.set_target([0.0, (frame % 7) as f32]);
                player.emit(2);
                assert!(!player.frame().is_empty());
            }
        })
    };
    play(1);
    // Sixteen bytes a frame would be 3 MB.
    let growth = play(59).bytes_max;
    assert!(growth < 32_000, "{growth} bytes");
}

#[test]
fn arrivals_frame_by_frame_look_at_each_birth_once() {
    let mut player = player("rate = 600; lifetime = [1, 5]; target = { at = [0, 0] }");
    let mut total = 0;
    player.set_history_secs(10.0);
    for frame in 0..600 {
        let [from, to] = [frame, frame + 1].map(|it| f64::from(it) / 60.0);
        player.seek(to);
        player.set_origin([to as f32, 0.0]);
        total += player.arrivals(from, to);
        assert!(player.playback.births_looked_at() <= 13);
        player.emit(2);
    }
    assert!(total > 4000 && total == player.arrivals(0.0, 10.0), "{total}");
}

#[test]
fn a_key_adds_only_its_own_stage() {
    let stages = |keys: &str| player(keys).playback.emitters()[0].kernel.stage_count();
    for keys in [
        "aspect = 1.01",
        "pivot = [0, 0]",
        "mirror = 'x'",
        "palette = ['#f00']",
        "rotation_over_life = 3",
    ] {
        assert_eq!(stages(keys), stages("") + 1, "{keys}");
    }
}
