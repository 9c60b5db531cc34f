//! The format's formulas, one particle at a time in `f64`, and the proof that the kernels agree.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use proptest::prelude::*;

use crate::Player;
use crate::effect::{
    Align, Curve, Effect, Emitter, FlipbookMode, Flow, Range, ShapeKind, arbitrary,
};

#[derive(Debug)]
struct Particle {
    key: u64,
    center: DVec2,
    size: DVec2,
    angle_degrees: f64,
    color: [f64; 4],
    cell: usize,
}

fn mix(x: u32) -> u32 {
    let x = x.wrapping_add(0x9E37_79B9);
    let x = (x ^ x >> 16).wrapping_mul(0x21F0_AAAD);
    let x = (x ^ x >> 15).wrapping_mul(0x735A_2D97);
    x ^ x >> 15
}

/// Every birth that could be alive, as (key, time), in draw order.
fn births(effect: &Effect, emitter: &Emitter, time: f64) -> Vec<(u64, f64)> {
    let (m, longest) = (u64::from(emitter.max_particles), emitter.lifetime.max.max(0.001));
    let period = effect.duration;
    let mut rate = emitter.rate.min(m as f64 / longest);
    if effect.looping && rate > 0.0 && emitter.start == 0.0 && emitter.stop.is_none() {
        rate = (rate * period).round().max(1.0) / period;
    }
    let end = if effect.looping { period - 1e-9 } else { time + 1.0 };
    let end = emitter.stop.unwrap_or(end).min(end);
    let stream =
        (0..).map(|i| (2 * i, emitter.start + i as f64 / rate)).take_while(|it| it.1 < end);
    let bursts = (0..).zip(emitter.bursts.iter().filter(|burst| burst.count > 0));
    let bursts = bursts.flat_map(|(b, burst)| {
        (0..m.min(burst.count.into())).map(move |j| (2 * (b * m + j) + 1, burst.time))
    });
    let recur = |births: Vec<(u64, f64)>| -> Vec<_> {
        if !effect.looping {
            return births;
        }
        let cycles = ((time - longest) / period).floor() as i64..=(time / period).floor() as i64;
        let inside = births.iter().filter(|it| (0.0..period).contains(&it.1));
        cycles
            .flat_map(|n| inside.clone().map(move |it| (it.0, it.1 + n as f64 * period)))
            .collect()
    };
    [recur(stream.collect()), recur(bursts.collect())].concat()
}

fn between_keys(keys: impl Iterator<Item = (f64, f64)>, p: f64) -> f64 {
    let keys: Vec<_> = keys.collect();
    match keys.iter().position(|key| p <= key.0) {
        Some(0) => keys[0].1,
        Some(i) => {
            let (from, to) = (keys[i - 1], keys[i]);
            from.1 + (to.1 - from.1) * (p - from.0) / (to.0 - from.0)
        }
        None => keys[keys.len() - 1].1,
    }
}

fn particle(seed: u32, emitter: &Emitter, key: u64, t: f64) -> Option<Particle> {
    let stream = mix(seed ^ (key as u32 + 1).wrapping_mul(0x9E37_79B1));
    let u = |channel: u32| {
        f64::from(mix(stream ^ (channel + 1).wrapping_mul(0x85EB_CA77))) / 2f64.powi(32)
    };
    let s = |channel| 2.0 * u(channel) - 1.0;
    let roll = |range: Range, channel| range.min + (range.max - range.min) * u(channel);
    let p = t / roll(emitter.lifetime, 1).max(0.001);
    if !(0.0..1.0).contains(&p) {
        return None;
    }

    let mut heading = DVec2::from_angle(emitter.direction.to_radians());
    let mut start = DVec2::from(emitter.position);
    if let Some(shape) = &emitter.shape {
        let [a, b] = shape.size.map(|side| side / 2.0);
        let (d, side) = (2.0 * u(9) * (a + b), if u(10) < 0.5 { -1.0 } else { 1.0 });
        let on_ellipse = DVec2::from_angle(TAU * u(9)) * dvec2(a, b);
        let offset = match (shape.kind, shape.edge) {
            (ShapeKind::Box, false) => dvec2(s(9) * a, s(10) * b),
            (ShapeKind::Box, true) if d < 2.0 * a => dvec2(d - a, side * b),
            (ShapeKind::Box, true) => dvec2(side * a, d - 2.0 * a - b),
            (ShapeKind::Ellipse, false) => on_ellipse * u(10).sqrt(),
            (ShapeKind::Ellipse, true) => on_ellipse,
            _ => unreachable!("Spray has no other shape"),
        };
        if shape.is_radial() {
            let term = |x: f64, half: f64| if half > 0.0 { x / (half * half) } else { 0.0 };
            heading = dvec2(term(offset.x, a), term(offset.y, b)).normalize_or(heading);
        }
        if shape.flow == Flow::In || shape.flow == Flow::Both && u(11) < 0.5 {
            heading = -heading;
        }
        start += offset * dvec2(shape.stretch, 1.0);
    }
    let turn = DVec2::from_angle((s(3) * emitter.spread).to_radians());
    let v0 = turn.rotate(heading) * roll(emitter.speed, 2);

    let (k, push) = (emitter.drag, DVec2::from(emitter.acceleration));
    let (travel, velocity) = if k.abs() < 1e-4 {
        (v0 * t + push * t * t / 2.0, v0 + push * t)
    } else {
        let decay = (-k * t).clamp(-60.0, 60.0).exp();
        let f = (1.0 - decay) / k;
        (v0 * f + push * (t - f) / k, v0 * decay + push * f)
    };
    let is_aligned = emitter.align == Align::Velocity && velocity != DVec2::ZERO;
    let lean = if is_aligned { velocity.to_angle().to_degrees() } else { 0.0 };

    let curve = |curve: &Curve, s: f64| {
        between_keys(curve.keys.iter().map(|key| (key.time, key.value + key.envelope * s)), p)
    };
    let (side, squash) = (curve(&emitter.size, s(6)).max(0.0), curve(&emitter.squash, s(8)));
    let f = (1.0 + squash.abs()).powf(squash.signum());

    let mut c = [0, 1, 2].map(|channel| {
        let keys = emitter.color.keys.iter().map(|key| (key.time, key.color.to_unit()[channel]));
        between_keys(keys, p) * emitter.brightness
    });
    let m = c.into_iter().fold(1.0, f64::max);
    c = c.map(|c| c / m + (1.0 - c / m) * (1.0 - 1.0 / m));

    let cell = emitter.flipbook.as_ref().filter(|it| it.cell_count() > 1).map_or(0.0, |flipbook| {
        let n = flipbook.cell_count() as f64;
        let first = if flipbook.random_start { (u(12) * n).floor() } else { 0.0 };
        let step = (t * roll(flipbook.fps, 13)).floor();
        match (flipbook.mode, (first + step) % (2.0 * n - 2.0)) {
            (FlipbookMode::Loop, _) => (first + step) % n,
            (FlipbookMode::Once, _) => (first + (p * (n - first)).floor()).min(n - 1.0),
            (FlipbookMode::PingPong, c) if c < n => c,
            (FlipbookMode::PingPong, c) => 2.0 * n - 2.0 - c,
            (FlipbookMode::Random, _) => (u(14 + 32 * step as u32) * n).floor(),
            (FlipbookMode::Deck, _) => unreachable!("Spray has no deck"),
        }
    });

    Some(Particle {
        key,
        center: start + travel,
        size: dvec2(side / f, side * f),
        angle_degrees: roll(emitter.rotation, 4) + roll(emitter.spin, 5) * t + lean,
        color: [c[0], c[1], c[2], curve(&emitter.opacity, -s(7)).clamp(0.0, 1.0)],
        cell: cell as usize,
    })
}

fn particles(effect: &Effect, time: f64) -> impl Iterator<Item = Particle> {
    effect.emitters.iter().filter(|emitter| emitter.enabled).flat_map(move |emitter| {
        let seed = effect.seed.wrapping_add(emitter.seed);
        let births = births(effect, emitter, time).into_iter();
        let alive = births.filter_map(move |(key, born)| particle(seed, emitter, key, time - born));
        alive.take(emitter.max_particles as usize)
    })
}

proptest! {
    #![proptest_config(arbitrary::seeded(400))]

    #[test]
    fn the_kernels_agree_with_the_reference(effect in arbitrary::effect(), time in -1.0..8.0) {
        let mut player = Player::new(&effect).unwrap();
        player.seek(time);
        let expected: Vec<_> = particles(&effect, time).collect();
        prop_assert_eq!(player.keys(), expected.iter().map(|it| it.key).collect::<Vec<_>>());
        prop_assert_eq!(player.frame().len(), expected.len());

        let is_near = |found: [f32; 2], expected: DVec2| {
            DVec2::from(found.map(f64::from)).distance(expected) < 0.02 + 1e-4 * expected.length()
        };
        for (found, expected) in player.frame().iter().zip(expected) {
            let turn = (f64::from(found.angle_degrees()) - expected.angle_degrees).abs();
            let mut channels = found.color().into_iter().zip(expected.color);
            prop_assert!(
                is_near(found.center(), expected.center)
                    && is_near(found.size(), expected.size)
                    && (turn + 0.05) % 360.0 < 0.1
                    && channels.all(|(found, expected)| (f64::from(found) - expected).abs() < 1e-3)
                    && found.cell() == expected.cell,
                "{found:?}\nis not\n{expected:?}",
            );
        }
    }
}
