//! `tiles` and `assemble`.

use super::{assert_near, centers_at, effect, player};
use crate::{Alpha, Canvas, CompiledEffect, Player, Preset, View};

#[test]
fn each_burst_has_one_particle_for_each_tile_which_heads_away_from_the_centre() {
    let mut player = player(
        "tiles = [3, 2]; size = 60; speed = 100; bursts = [{}]; lifetime = 9; animate.count = 5",
    );
    let (start, later) = (centers_at(&mut player, 0.0), centers_at(&mut player, 1.0));
    assert_eq!((start.len(), player.particles()[4].cell()), (6, 4));
    assert_eq!(player.particles()[0].size(), [20.0, 30.0]);
    for (nth, (start, later)) in start.into_iter().zip(later).enumerate() {
        assert_near(start, [20.0 * (nth % 3) as f32 - 20.0, 30.0 * (nth / 3) as f32 - 15.0], 1e-4);
        assert_near(later, (start + 100.0 * start.normalize()).into(), 1e-2);
    }
    player.emit(1);
    assert_eq!(player.particles().len(), 12);
}

#[test]
fn only_tiles_and_letters_can_do_without_a_count() {
    let error = Preset::parse("[[emitter]]\nbursts = [{ time = 1 }]", "test").unwrap_err();
    assert!(error.to_string().contains("needs the key `count`"), "{error}");
}

#[test]
fn an_assembling_particle_flies_its_flight_backward_and_then_stays() {
    let keys = "tiles = [2, 2]; bursts = [{}]; speed = [50, 300]; acceleration = [0, 200]; spin = [-90, 90]; \
        radial_acceleration = 40; flutter = {}; lifetime = 2";
    let (mut forward, mut backward) =
        (player(keys), player(&format!("{keys}; assemble = true; assemble_time = 1.5")));
    for secs in [0.0, 0.4, 1.5, 1.9] {
        let flown = centers_at(&mut forward, (1.5_f64 - secs).max(0.0));
        centers_at(&mut backward, secs)
            .into_iter()
            .zip(flown)
            .for_each(|(a, b)| assert_near(a, b.into(), 1e-2));
        for (a, b) in backward.particles().iter().zip(forward.particles()) {
            assert!(
                (a.angle_degrees() - b.angle_degrees()).abs() + (a.size()[0] - b.size()[0]).abs()
                    < 1e-2
            );
        }
    }
    assert!(
        backward
            .particles()
            .iter()
            .all(|it| it.angle_degrees() == 0.0 && (it.size()[0] - it.size()[1]).abs() < 1e-4)
    );
}

#[test]
fn tiles_in_their_places_look_like_the_whole_picture_with_no_seam() {
    let picture = |keys: &str| {
        let text = format!(
            "stage = [96, 96]; [[emitter]]; sprite = 'builtin:heart'; size = 77.3; angle = 40; {keys}"
        );
        let compiled = CompiledEffect::new(&effect(&text), "").unwrap();
        let view = View::of_stage(compiled.effect(), 1.0);
        Canvas::new()
            .draw(&Player::of(&compiled).frame(), compiled.atlas(), &view, Alpha::Premultiplied)
            .to_vec()
    };
    let (whole, tiled) =
        (picture("bursts = [{ count = 1 }]"), picture("tiles = [5, 3]; bursts = [{}]"));
    let alpha = |pixels: &[u8], at: usize| pixels[4 * at + 3];
    let inside = (97..96 * 95 - 1).filter(|&at| {
        [at - 96, at - 1, at + 1, at + 96].iter().all(|&it| alpha(&whole, it) == 255)
    });
    assert!(inside.clone().count() > 1500 && inside.into_iter().all(|at| alpha(&tiled, at) > 245));
    let apart: u32 = whole.iter().zip(&tiled).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
    assert!(apart < 2 * whole.len() as u32, "{apart}");
}
