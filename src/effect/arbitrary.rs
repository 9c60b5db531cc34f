//! Random valid effects, for property tests.

use std::ops::Range as Span;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proptest::{option, sample::select};

use super::*;

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Zero has a path of its own nearly everywhere.
fn or_zero(span: Span<f64>) -> impl Strategy<Value = f64> + Clone {
    prop_oneof![1 => Just(0.0), 3 => span]
}

fn range(span: Span<f64>) -> impl Strategy<Value = Range> {
    let width = or_zero(0.0..span.end - span.start);
    (or_zero(span), width).prop_map(|(min, width)| Range::new(min, min + width))
}

/// Keys on a coarse grid, so that some share a time.
fn keys<T: Strategy>(value: T) -> impl Strategy<Value = Vec<(f64, T::Value)>> {
    vec((0..=8, value), 1..6).prop_map(|mut keys| {
        keys.sort_by_key(|key| key.0);
        keys.into_iter().map(|(eighths, value)| (f64::from(eighths) / 8.0, value)).collect()
    })
}

fn curve(span: Span<f64>) -> impl Strategy<Value = Curve> {
    let envelope = prop_oneof![2 => Just(0.0), 1 => 0.0..span.end];
    keys((or_zero(span), envelope)).prop_map(|keys| Curve {
        keys: keys.into_iter().map(|(time, it)| CurveKey::new(time, it.0, it.1)).collect(),
    })
}

fn gradient() -> impl Strategy<Value = Gradient> {
    keys(any::<[u8; 3]>()).prop_map(|keys| Gradient {
        keys: keys.into_iter().map(|(time, rgb)| GradientKey::new(time, Color(rgb))).collect(),
    })
}

prop_compose! {
    fn shape()(
        kind in select(ShapeKind::ALL),
        size in [or_zero(1.0..300.0), or_zero(1.0..300.0)],
        edge: bool,
        radial: Option<bool>,
        flow in select(Flow::ALL),
        stretch in 0.2..3.0,
    ) -> Shape {
        Shape { kind, size, edge, radial, flow, stretch }
    }
}

prop_compose! {
    fn flipbook()(
        grid in [1..6u32, 1..4u32],
        mode in select(FlipbookMode::ALL),
        fps in range(0.0..20.0),
        random_start: bool,
    ) -> Flipbook {
        Flipbook { grid, mode, fps, random_start }
    }
}

prop_compose! {
    fn emitter()(
        (seed, enabled, position) in (any::<u32>(), prop::bool::weighted(0.9), [-99.0..99.0, -99.0..99.0]),
        (rate, start, stop) in (
            prop_oneof![6 => or_zero(0.1..80.0), 1 => 500.0..1500.0],
            prop_oneof![Just(0.0), -1.0..1.0],
            option::weighted(0.3, 0.0..5.0),
        ),
        bursts in vec((or_zero(-0.5..4.0), 0..50u32), 0..5),
        max_particles in prop_oneof![3 => Just(1_000_000), 1 => 1..80u32],
        (lifetime, shape) in (range(0.05..2.0), option::of(shape())),
        (direction, spread, speed) in (-400.0..400.0, or_zero(0.0..200.0), range(-100.0..300.0)),
        acceleration in [or_zero(-400.0..400.0), or_zero(-400.0..400.0)],
        drag in prop_oneof![or_zero(-1.0..8.0), -1e-3..1e-3, 20.0..90.0],
        (rotation, spin, align) in (range(-180.0..180.0), range(-300.0..300.0), select(Align::ALL)),
        (size, squash, opacity) in (curve(-5.0..40.0), curve(-2.0..2.0), curve(-0.2..1.2)),
        (color, brightness, additive) in (gradient(), prop_oneof![Just(1.0), 0.0..4.0], or_zero(0.0..1.0)),
        (sprite, flipbook) in (select(Builtin::ALL), option::of(flipbook())),
    ) -> Emitter {
        Emitter {
            name: String::new(),
            bursts: bursts.into_iter().map(|(time, count)| Burst { time, count }).collect(),
            sprite: Sprite::Builtin(sprite),
            seed, enabled, position, rate, start, stop, max_particles, lifetime, shape, direction,
            spread, speed, acceleration, drag, rotation, spin, align, size, squash, opacity, color,
            brightness, additive, flipbook,
        }
    }
}

prop_compose! {
    pub fn effect()(
        seed: u32,
        duration in 0.3..3.0,
        looping in prop::bool::weighted(0.3),
        mut emitters in vec(emitter(), 1..4),
    ) -> Effect {
        for (number, emitter) in (1..).zip(&mut emitters) {
            emitter.name = format!("\"é\\ {number}");
        }
        Effect { name: "Random".to_owned(), seed, duration, looping, emitters, ..Effect::default() }
    }
}
