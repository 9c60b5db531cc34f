//! The pieces of trails, ribbons and beams.

use std::cmp::Reverse;

use glam::{DVec2, dvec2};

use super::random::{BANK, of_stream};
use super::{Particle, Quad, degrees_of, unit};
use crate::effect::{Beam, Ribbon, Trail};

/// `width` multiplies the height of `plain`. `span` is the piece's place, and how many there are.
fn piece(plain: &Quad, [from, to]: [DVec2; 2], width: f64, span: Option<[u32; 2]>) -> Quad {
    Quad {
        center: from.midpoint(to),
        size: dvec2(from.distance(to), plain.size.y * width),
        angle_degrees: degrees_of(to - from),
        is_trail: true,
        span: span.map(|[nth, count]| [nth, nth + 1].map(|it| f64::from(it) / f64::from(count))),
        ..*plain
    }
}

/// The share of the way along `count` pieces at which the `nth` has its middle.
fn middle(nth: u32, count: u32) -> f64 {
    (f64::from(nth) + 0.5) / f64::from(count)
}

/// One piece for each particle, which is given with its age.
pub(super) fn ribbon(ribbon: &Ribbon, mut particles: Vec<(&Particle, f64)>) -> Vec<Quad> {
    // Particles that wait for the release have one age, which rounding must not tell apart.
    particles.sort_by_key(|it| Reverse((it.1 * 1e9).round() as i64));
    let count = particles.len().max(2) as u32 - 1;
    let leading_to = |n: usize| {
        let ends = [n.saturating_sub(1), n].map(|it| particles[it]);
        let [older, mut plain] = ends.map(|(it, t)| it.plain(t));
        let behind = if n == 0 { 1.0 } else { 1.0 - middle(n as u32 - 1, count) };
        plain.size = plain.size.midpoint(older.size);
        plain.color = [0, 1, 2, 3].map(|it| plain.color[it].midpoint(older.color[it]));
        plain.color[3] *= 1.0 - ribbon.fade * behind;
        let width = ribbon.width * (1.0 - ribbon.taper * behind);
        let span = [n.max(1) - 1, n].map(|it| it as f64 / f64::from(count));
        let points = ends.map(|(it, t)| it.point(t, t));
        let gain = ends[0].0.source.sheet().height_gain();
        Quad { span: ribbon.along.then_some(span), ..piece(&plain, points, width * gain, None) }
    };
    (0..particles.len()).map(leading_to).collect()
}

impl Particle<'_> {
    /// Where it was at the age `then`, as that is drawn at the age `t`.
    fn point(&self, then: f64, t: f64) -> DVec2 {
        self.pose(then.max(0.0), self.follow_offset(t)).point
    }

    /// From the far end on.
    pub(super) fn trail(&self, trail: &Trail, plain: &Quad, t: f64) -> Vec<Quad> {
        let (count, gain) = (trail.segments, self.source.sheet().height_gain());
        let point = |n| self.point(t - trail.length * (1.0 - f64::from(n) / f64::from(count)), t);
        let nth = |n: u32| {
            let behind = 1.0 - middle(n, count);
            let width = trail.width * gain * (1.0 - trail.taper * behind);
            let span = trail.along.then_some([n, count]);
            let mut quad = piece(plain, [n, n + 1].map(point), width, span);
            quad.color[3] *= 1.0 - trail.fade * behind;
            quad
        };
        (0..count).map(nth).collect()
    }

    /// From the particle to the far end, and then each branch from its root.
    pub(super) fn beam(&self, beam: &Beam, plain: &Quad, t: f64) -> Vec<Quad> {
        let number = ((t + self.waited_secs) * beam.frequency + 1e-8) as u32;
        let course = self.bits(BANK + 4 + 32 * number);
        let u =
            |channel, n: u32| f64::from(of_stream(course, BANK + channel + 32 * n)) / 2f64.powi(32);
        let s = |channel, n| 2.0 * u(channel, n) - 1.0;
        let (from, n) = (self.point(t, t), beam.segments);
        let along = DVec2::from(beam.to) - from;
        let side = along.perp() / along.length().max(1e-6);

        let corner = |k: u32| {
            let w = f64::from(k) / f64::from(n);
            let [before, after] = [0, 1].map(|it| s(5, (4.0 * w) as u32 + it));
            let sway = before + (after - before) * (4.0 * w).fract();
            let stray = (0.6 * sway + 0.4 * s(6, k)) * (4.0 * w.min(1.0 - w)).min(1.0);
            from + along * w + side * stray * beam.jitter
        };
        let width = beam.width * self.source.sheet().height_gain();
        let strip = |corners: &[DVec2], width: f64, taper: f64| -> Vec<Quad> {
            let count = corners.len() as u32 - 1;
            let nth = |(k, &ends)| {
                let width = width * (1.0 - taper * middle(k, count));
                piece(plain, ends, width, beam.along.then_some([k, count]))
            };
            (0..).zip(corners.array_windows()).map(nth).collect()
        };

        let mut quads = strip(&Vec::from_iter((0..=n).map(corner)), width, beam.taper);
        for b in 0..beam.branches {
            let root = corner(1 + (u(7, 3 * b) * f64::from(n.max(2) - 1)) as u32);
            let (lean, reach) = (s(7, 3 * b + 1), 0.25 + 0.1 * s(7, 3 * b + 2));
            let (turn, count) = (unit(20f64.copysign(lean) + 25.0 * lean), n.div_ceil(3));
            let corner = |k: u32| {
                let stray = if k == 0 { 0.0 } else { 0.4 * s(6, n + b * count + k) * beam.jitter };
                root + turn.rotate(along * reach * f64::from(k) / f64::from(count) + side * stray)
            };
            quads.extend(strip(&Vec::from_iter((0..=count).map(corner)), 0.6 * width, 1.0));
        }
        quads
    }
}
