//! Many copies of many effects in one frame.

use glam::Vec2;
use proptest::prelude::*;

use super::{assert_near, effect};
use crate::{Batch, CompiledEffect, Emit, Instance, Placement, Player, arbitrary};

fn compiled(emitter: &str) -> CompiledEffect {
    CompiledEffect::new(&effect(&format!("[[emitter]]; {emitter}")), "").unwrap()
}

fn builtin(name: &str) -> CompiledEffect {
    CompiledEffect::builtin(name).unwrap()
}

fn play_out(batch: &mut Batch) {
    while !batch.is_empty() {
        batch.advance(1.0 / 60.0);
        batch.frame();
    }
}

proptest! {
    #![proptest_config(arbitrary::seeded(32))]

    #[test]
    fn each_copy_is_what_a_player_of_its_seed_and_clock_gives(mut effect in arbitrary::any_effect(), step in 0.01..0.6) {
        let (shared, mut batch) = (CompiledEffect::new(&effect, "").unwrap(), Batch::new());
        // The copies that count take over the memory of this one.
        let first = batch.spawn(&shared, Placement::default()).unwrap();
        batch.get_mut(first).unwrap().try_emit(Emit::new(9)).unwrap();
        batch.advance(0.1);
        batch.frame();
        batch.clear();

        let mut players = Vec::new();
        for _ in 0..3 {
            batch.spawn(&shared, Placement::default()).unwrap();
            effect.seed = effect.seed.wrapping_add(1);
            players.push(Player::new(&effect).unwrap());
            batch.advance(step);
            let mut expected = Vec::new();
            for player in &mut players {
                player.advance(step);
                expected.extend(player.frame().iter().map(|it| (it.center(), it.size(), it.color(), it.cell())));
            }
            let found = batch.frame().0.quads().iter().map(|it| (it.center(), it.size(), it.color(), it.cell()));
            prop_assert!(found.eq(expected));
        }
    }
}

#[test]
fn a_placement_moves_turns_scales_and_tints_a_copy_and_its_trail() {
    let dart = compiled(
        "bursts = [{ count = 1 }]; direction = 0; speed = 100; trail = { segments = 1, length = 0.5, fade = 0 }",
    );
    let (mut batch, placement) = (Batch::new(), Placement::at([10.0, 20.0]).angle(90.0).scale(2.0));
    batch.spawn(&dart, placement.tint([1.0, 0.0, 1.0, 0.4]).scale(f32::NAN)).unwrap();
    batch.advance(0.5);
    let [trail, quad] = batch.frame().0[..] else { panic!() };
    assert_near(quad.center().into(), [10.0, 120.0], 1e-3);
    assert_near(trail.center().into(), [10.0, 70.0], 1e-3);
    assert_near(Vec2::new(trail.size()[0], quad.size()[0]), [100.0, 32.0], 1e-3);
    for quad in [trail, quad] {
        assert_eq!((quad.angle_degrees(), quad.color()), (90.0, [1.0, 0.0, 1.0, 0.4]));
    }
}

#[test]
fn a_target_is_a_point_of_the_batchs_frame_and_its_last_arrivals_can_be_counted() {
    let coin =
        compiled("bursts = [{ count = 7 }]; speed = 300; spread = 180; target = { at = [0, 0] }");
    let mut batch = Batch::new();
    let handle = batch.spawn(&coin, Placement::at([50.0, 5.0]).angle(33.0).scale(0.5)).unwrap();
    batch.get_mut(handle).unwrap().set_target([-200.0, 80.0]);
    batch.advance(0.9999);
    assert_near(batch.frame().0[3].center().into(), [-200.0, 80.0], 0.01);
    batch.advance(0.1);
    assert_eq!(batch.get(handle).unwrap().arrivals(0.9999, 1.0999), 7);
    batch.advance(0.1);
    assert!(batch.get(handle).is_none());
}

#[test]
fn a_handle_never_names_a_later_copy_and_a_loop_plays_until_it_is_stopped() {
    let (mut batch, fire) = (Batch::new(), builtin("fire"));
    let [first, second] = [(); 2].map(|()| batch.spawn(&fire, Placement::default()).unwrap());
    assert!(batch.remove(first) && !batch.remove(first));
    let third = batch.spawn(&fire, Placement::default()).unwrap();
    (0..100).for_each(|_| batch.advance(1.0));
    assert_eq!([first, second, third].map(|it| batch.get(it).is_some()), [false, true, true]);
    batch.get_mut(second).unwrap().stop();
    (0..10).for_each(|_| batch.advance(1.0));
    assert_eq!((batch.len(), batch.get(third).is_some()), (1, true));
}

#[test]
fn a_warm_batch_allocates_nothing() {
    let (effects, mut batch) = (["hit", "fireworks", "coins"].map(builtin), Batch::new());
    let mut play = || {
        for (effect, seed) in effects.iter().flat_map(|it| [(it, 1); 20]) {
            let handle = batch.spawn(effect, Placement::at([1.0, 2.0])).unwrap();
            let copy = batch.get_mut(handle).unwrap();
            copy.set_seed(seed);
            copy.seek(0.5);
            copy.stop();
            copy.seek(0.0);
        }
        play_out(&mut batch);
    };
    play();
    assert_eq!(allocation_counter::measure(play).count_total, 0);
}

#[test]
fn a_copy_of_hit_holds_under_16_kb() {
    const COPIES: u64 = 128;
    let (hit, mut batch) = (builtin("hit"), Batch::new());
    batch.spawn(&hit, Placement::default()).unwrap();
    // The atlas is filled for the first frame, and belongs to no one copy.
    batch.frame();
    let memory = allocation_counter::measure(|| {
        (1..COPIES).for_each(|_| _ = batch.spawn(&hit, Placement::default()));
        play_out(&mut batch);
    });
    assert!(memory.bytes_max < 16_000 * COPIES, "{} B each", memory.bytes_max / COPIES);
}

#[test]
fn an_image_shape_comes_with_the_compiled_effect() {
    let ring = compiled(
        "bursts = [{ count = 99 }]; shape = { kind = 'image', image = 'builtin:ring', size = [200, 200] }",
    );
    assert!(Player::of(&ring).frame().iter().all(|it| Vec2::from(it.center()).length() > 50.0));
}

#[test]
fn a_copy_starts_at_its_placement_and_a_kept_one_waits_for_bursts() {
    let (waiting, mut batch) = (compiled("lifetime = 1"), Batch::new());
    let handle = batch.spawn(&waiting, Placement::at([5.0, 5.0])).unwrap();
    batch.get_mut(handle).unwrap().set_kept(true);
    batch.get_mut(handle).unwrap().try_emit(Emit::new(1)).unwrap();
    batch.advance(0.1);
    batch.get_mut(handle).unwrap().set_origin([90.0, 0.0]);
    assert_eq!(batch.frame().0[0].center(), [5.0, 5.0]);

    let id = batch.frame().0.id;
    batch.advance(0.0);
    assert_eq!(batch.frame().0.id, id);
    (0..3).for_each(|_| batch.advance(9.0));
    assert_eq!(batch.len(), 1);
}

#[test]
fn an_hour_of_spawns_changes_and_releases_takes_no_more_memory_than_five_minutes() {
    const FRAMES_A_SECOND: u32 = 20;
    let (effects, mut batch) = (["purchase", "charge-up", "coins"].map(builtin), Batch::new());
    batch.set_threads(std::num::NonZeroUsize::MIN);
    let idle = batch.spawn(&effects[0], Placement::default()).unwrap();
    let (mut held, mut quads) = (std::collections::VecDeque::new(), 0);
    let mut play = |minutes: u32| {
        allocation_counter::measure(|| {
            for frame in 0..minutes * 60 * FRAMES_A_SECOND {
                if frame % FRAMES_A_SECOND == 0 {
                    let effect = &effects[(frame / FRAMES_A_SECOND) as usize % effects.len()];
                    held.push_back(batch.spawn(effect, Placement::default()).unwrap());
                }
                if held.len() > 4 {
                    held.pop_front().and_then(|it| batch.get_mut(it)).map(Instance::release);
                }
                let host = [200.0 + f64::from(frame % 50), 60.0];
                batch.get_mut(idle).unwrap().set_parameter("host", host).unwrap();
                batch.advance(1.0 / f64::from(FRAMES_A_SECOND));
                quads += batch.frame().0.len();
            }
        })
    };
    play(5);
    // Sixteen bytes for each spawn would be 53 KB.
    let growth = play(55).bytes_current;
    assert!(growth < 40_000 && quads > 10_000_000 && batch.len() < 9, "{growth} bytes, {quads}");
}

#[test]
fn a_culled_copy_costs_nothing_and_its_clock_goes_on() {
    let (dots, mut batch) = (compiled("bursts = [{ count = 5 }]"), Batch::new());
    let [first, second] = [(); 2].map(|()| batch.spawn(&dots, Placement::default()).unwrap());
    for (is_culled, ranges) in [(true, [0..0, 0..5]), (false, [0..5, 5..10])] {
        batch.advance(0.25);
        batch.frame();
        batch.get_mut(first).unwrap().set_culled(is_culled);
        batch.frame();
        assert_eq!(batch.stats().evaluations, ranges[1].end);
        assert!(batch.quads_of_copies().eq([first, second].into_iter().zip(ranges)));
    }
    assert_eq!(batch.get(first).unwrap().time_secs(), 0.5);
}

#[test]
fn the_copies_of_a_laid_out_atlas_make_the_same_picture() {
    let (effects, mut batches) =
        (["hit", "coins", "fire"].map(builtin), [Batch::new(), Batch::with_laid_out_atlas()]);
    let (mut texture, mut copied) = (Vec::new(), Vec::new());
    for effect in &effects {
        batches.iter_mut().for_each(|it| _ = it.spawn(effect, Placement::default()).unwrap());
        let [whole, laid_out] = &mut batches;
        let (wanted, atlas) = (whole.frame().1, laid_out.frame().1);
        assert!(atlas.pixels().is_empty() && atlas.sprite_table() == wanted.sprite_table());
        if texture.len() != wanted.pixels().len() {
            texture = vec![0; wanted.pixels().len()];
        }
        for copy in laid_out.level_copies() {
            let [left, top, width, height] = copy.rect.map(|it| it as usize);
            for y in 0..height {
                let at = 4 * ((top + y) * wanted.size_px()[0] as usize + left);
                if !copied.contains(&copy.number) {
                    texture[at..][..4 * width].copy_from_slice(
                        &copy.texels[4 * y * copy.row_texels as usize..][..4 * width],
                    );
                }
                assert!(texture[at..][..4 * width] == wanted.pixels()[at..][..4 * width]);
            }
            copied.push(copy.number);
        }
    }
}
