//! The kernels against the plain formulas of the reference.

use std::cell::LazyCell;
use std::sync::LazyLock;

use glam::DVec2;
use proptest::prelude::*;

use crate::effect::{Effect, PictureMeasures};
use crate::sim::kernel::GLIMPSE_SECS;
use crate::sim::reference::{self, Source};
use crate::{Atlas, Player, Preset, Quad, arbitrary};

/// Two steps of an `f32`, at the longest lives of these effects.
const AGE_ROUNDING_SECS: f64 = 5e-7;

/// Compares every emitter's quads, and returns how many there were.
fn compare(effect: &Effect, measures: &PictureMeasures, secs: f64) -> Result<usize, TestCaseError> {
    let mut player = Player::with_measures(effect, measures).unwrap();
    player.seek(secs);
    let effect = &*effect.played();
    let all: Vec<_> = player.keys().into_iter().zip(player.particles().to_vec()).collect();
    for (index, emitter) in effect.emitters.iter().enumerate() {
        let mut found: Vec<_> = all.iter().filter(|it| it.1.emitter() == index).collect();
        let mut expected = Source { effect, measures, index }.quads(secs);
        let mut swapped = Vec::new();
        if emitter.parent.is_some() {
            // Rounding decides the order of children that are born at one time by different sums. A
            // ribbon then takes another way between those and their neighbours.
            if emitter.ribbon.is_some() {
                let pairs = found.windows(2).zip(expected.windows(2));
                let others = pairs.filter(|(a, b)| [a[0].0, a[1].0] != [b[0].key, b[1].key]);
                swapped.extend(others.flat_map(|(_, it)| [it[0].key, it[1].key]));
                prop_assert!(swapped.len() <= 6 + expected.len() / 100, "{swapped:?}");
            }
            found.sort_by_key(|it| it.0);
            expected.sort_by_key(|it| it.key);
        }
        let keys: [Vec<_>; 2] =
            [found.iter().map(|it| it.0).collect(), expected.iter().map(|it| it.key).collect()];
        prop_assert_eq!(&keys[0], &keys[1], "the keys of {}", emitter.name);

        let line =
            || [index].into_iter().chain(effect.ancestors_of(index)).map(|it| &effect.emitters[it]);
        // An inherited colour is rounded to a byte, which may go either way.
        let color_tolerance = 1.5e-3
            + line()
                .filter(|it| it.inherits_color())
                .map(|it| it.brightness.max(1.0) / 100.0)
                .sum::<f64>();
        let is_measured = emitter.faces_velocity() && !emitter.has_velocity_formula();
        let pairs = found.iter().zip(&expected).filter(|it| !is_measured || has_direction(it.1));
        let pairs = pairs.filter(|it| !swapped.contains(&it.1.key));
        // The kernels' ages are rounded, which decides the side of a curve's step that a particle is on.
        let around = LazyCell::new(|| {
            [-AGE_ROUNDING_SECS, AGE_ROUNDING_SECS]
                .map(|it| Source { effect, measures, index }.quads(secs + it))
        });
        let is_right = |&(key, ref found): &(u64, Quad), expected| {
            agree(found, expected, color_tolerance)
                || around
                    .iter()
                    .flatten()
                    .any(|it| it.key == key && agree(found, it, color_tolerance))
        };
        let wrong: Vec<_> = pairs.filter(|(found, it)| !is_right(found, it)).collect();
        let misses_px = wrong.iter().map(|(found, it)| {
            let apart = |found: [f32; 2], expected: DVec2| {
                DVec2::from(found.map(f64::from)).distance(expected)
            };
            apart(found.1.center(), it.center).max(apart(found.1.size(), it.size.abs()))
        });
        let verdict = crate::strays::judge(effect, index, expected.len(), misses_px);
        prop_assert!(verdict.is_ok(), "{}: {verdict:?}, such as {:?}", emitter.name, wrong[0]);
    }
    Ok(all.len())
}

/// Whether an `f32` can tell which way a particle moves in a glimpse. It cannot far off any stage, nor where
/// the move is less than one step of rounding, as in the last instant of an eased flight.
fn has_direction(quad: &reference::Quad) -> bool {
    let distance_px = quad.center.length();
    let move_px = quad.aligned_speed.unwrap_or(0.0) * f64::from(GLIMPSE_SECS);
    let is_rounded_away = move_px > 0.0 && move_px < distance_px * f64::from(f32::EPSILON);
    distance_px < 2048.0 && !is_rounded_away
}

fn agree(found: &Quad, expected: &reference::Quad, color_tolerance: f64) -> bool {
    let tolerance_px = 0.02 + 1e-4 * expected.center.length().max(expected.size.length());
    let is_near = |found: [f32; 2], expected| {
        DVec2::from(found.map(f64::from)).distance(expected) < tolerance_px
    };
    let turn = (f64::from(found.angle_degrees()) - expected.angle_degrees).abs();
    // The shorter a piece of a trail is, or the slower a particle, the less certain is its direction.
    let length = if expected.is_trail { Some(expected.size.x) } else { expected.aligned_speed };
    let turn_tolerance = 0.05 + length.map_or(0.0, |it| (tolerance_px / it).to_degrees());
    let mut channels = found.color().into_iter().zip(expected.color);
    let cell = found.cell() as f64 + f64::from(found.cell_fade());
    let mut spans = found.span().into_iter().flatten().zip(expected.span.into_iter().flatten());
    is_near(found.center(), expected.center)
        && is_near(found.size(), expected.size.abs())
        && found.mirrored() == expected.size.to_array().map(f64::is_sign_negative)
        && (turn % 360.0).min(360.0 - turn % 360.0) < turn_tolerance
        && channels
            .all(|(found, it)| (f64::from(found) - it.clamp(0.0, 1.0)).abs() < color_tolerance)
        && (cell - expected.cell).abs() <= 1.0 / 64.0
        && found.is_trail() == expected.is_trail
        && found.span().is_some() == expected.span.is_some()
        && spans.all(|(found, it)| (f64::from(found) - it).abs() < 1e-3)
}

/// Those of the shapes in [`arbitrary::EXTRAS`], and of a label.
static MEASURES: LazyLock<PictureMeasures> = LazyLock::new(|| {
    let effect = super::effect(
        "[[emitter]]; shape = { kind = 'image', image = 'builtin:cards' }; sprite = 'label:0'",
    );
    Atlas::new(&effect, "").unwrap().measures().clone()
});

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 200, ..arbitrary::seeded(600) })]

    #[test]
    fn the_kernels_agree_with_the_reference(effect in arbitrary::any_effect(), secs in -1.0..8.0) {
        compare(&effect, &MEASURES, secs)?;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..arbitrary::seeded(150) })]

    #[test]
    fn they_agree_on_transforms_anchors_and_sprites(effect in arbitrary::choreographed_effect(), secs in -1.0..8.0) {
        compare(&effect, &MEASURES, secs)?;
    }

    #[test]
    fn they_agree_on_tiles_labels_and_assembling(effect in arbitrary::effect_with_pieces(), secs in -1.0..8.0) {
        compare(&effect, &MEASURES, secs)?;
    }
}

#[test]
fn a_ribbon_through_waiting_particles_keeps_their_order() {
    let effect = super::effect(
        "duration = 4; hold = [0.4, 2.4]; [[emitter]]; lifetime = 0.2; sustain = 0.2; ribbon = {}
         bursts = [{ count = 1, times = 66, every = 0.0005 }]; speed = 90; spread = 180",
    );
    assert_eq!(compare(&effect, &MEASURES, 3.01).unwrap(), 66);
}

#[test]
fn what_waits_for_ten_hours_still_turns_precisely() {
    let effect = super::effect(
        "duration = 4; hold = [1, 2]; [[emitter]]; bursts = [{ count = 3 }]; sustain = 0.2
         spin = -420; orbit = { speed = 50, radius = 200 }",
    );
    assert_eq!(compare(&effect, &MEASURES, 36_000.123).unwrap(), 3);
}

#[test]
fn what_waits_on_its_way_to_a_resting_place_does_not_jump_after_a_minute() {
    let effect = super::effect(
        "duration = 4; hold = [1, 2]; [[emitter]]; bursts = [{ count = 3 }]; sustain = 0.4
         spin = 90; target = { at = [100, 0], flight = 0.8 }",
    );
    assert_eq!(compare(&effect, &MEASURES, 70.123).unwrap(), 3);
}

#[test]
fn they_agree_on_the_built_in_presets_and_on_every_key_of_the_format() {
    let frozen =
        Preset::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/v1.toml")).unwrap();
    let builtins = Preset::builtin_names().filter(|&it| it != "stress").filter_map(Preset::builtin);
    for Preset { effect, folder, .. } in builtins.chain([frozen]) {
        let atlas = Atlas::new(&effect, folder).unwrap();
        let counts = [0.0713, 0.3137, 0.7717].map(|share| {
            compare(&effect, atlas.measures(), effect.duration * share)
                .unwrap_or_else(|it| panic!("{}: {it}", effect.name))
        });
        assert!(counts.iter().any(|&it| it > 0), "{}", effect.name);
    }
}
