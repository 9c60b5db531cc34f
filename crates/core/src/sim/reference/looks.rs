//! A particle's size, angle, colour and cell.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::random::BANK;
use super::tracks::with_hue_turned;
use super::values::UNBOUNDED;
use super::{Particle, Quad, degrees_of, unit};
use crate::effect::{Align, Flipbook, FlipbookMode, Mirror, Sprite, Strip, Track};

impl Particle<'_> {
    /// At age `t`: the pieces of its beam, or else those of its trail and then its own quad.
    pub(super) fn quads(&self, t: f64) -> Vec<Quad> {
        let (plain, follow_offset) = (self.plain(t), self.follow_offset(t));
        let mut quads = match self.source.emitter().strip() {
            Some(Strip::Beam(beam)) => return self.beam(beam, &plain, t),
            Some(Strip::Trail(trail)) => self.trail(trail, &plain, t),
            Some(Strip::Ribbon(_)) | None => Vec::new(),
        };
        quads.push(self.own_quad(plain, t, follow_offset));
        quads
    }

    pub(super) fn follow_offset(&self, t: f64) -> DVec2 {
        let now = self.born_secs + self.waited_secs + t;
        if self.source.emitter().follow { self.source.on_path(now).0 } else { DVec2::ZERO }
    }

    /// The looks that depend on its age alone, which its own quad and its strip share.
    pub(super) fn plain(&self, t: f64) -> Quad {
        let (emitter, p) = (self.source.emitter(), t / self.lifetime());
        let now = self.born_secs + self.waited_secs + t;
        let side = self.curve(&emitter.size, 6, [0.0, f64::INFINITY], p).max(0.0)
            * self.at_birth(Track::BirthSize)[0]
            * self.source.track(Track::Size, now)[0];
        let squash = self.curve(&emitter.squash, 8, UNBOUNDED, p);
        let f = (1.0 + squash.abs()).powf(squash.signum());
        let ([red, green, blue], opacity) =
            (self.color(p, Some(now)), self.curve(&emitter.opacity, 7, [0.0, 1.0], p));
        let opacity = opacity.clamp(0.0, 1.0) * self.source.track(Track::Opacity, now)[0];
        Quad {
            key: self.key,
            center: DVec2::ZERO,
            size: dvec2(side / f, side * f) * self.piece().gains,
            angle_degrees: 0.0,
            color: [red, green, blue, opacity.clamp(0.0, 1.0)],
            cell: self.cell(t),
            is_trail: false,
            span: None,
            aligned_speed: None,
        }
    }

    fn own_quad(&self, mut quad: Quad, t: f64, follow_offset: DVec2) -> Quad {
        let (emitter, p, pose) =
            (self.source.emitter(), t / self.lifetime(), self.pose(t, follow_offset));
        let proportions = self.source.sheet().proportions[self.picture()];
        let aspect = emitter.aspect_curve().map(|it| self.curve(it, BANK + 1, UNBOUNDED, p));
        quad.size *= self.source.box_size(self.tracks_secs);
        quad.size.x *= proportions.aspect * aspect.unwrap_or(1.0).max(0.0);
        quad.angle_degrees = self.range(emitter.rotation, 4)
            + self.range(emitter.spin, 5) * (pose.aloft_secs + self.turned_in_wait_secs())
            + self.curve(&emitter.rotation_over_life, 23, UNBOUNDED, p);

        if emitter.align == Align::Velocity || emitter.speed_stretch > 0.0 {
            let (velocity, gain) = match emitter.has_velocity_formula() {
                true => (pose.velocity, self.curve(&emitter.speed_over_life, 19, UNBOUNDED, p)),
                false => (self.measured_velocity(t, follow_offset), 1.0),
            };
            quad.angle_degrees += degrees_of(velocity);
            quad.aligned_speed = Some(velocity.length());
            quad.size.x += velocity.length() * gain.max(0.0) * emitter.speed_stretch;
        } else if emitter.align == Align::Launch {
            quad.angle_degrees +=
                degrees_of(self.launch().1 * self.range(emitter.speed, 2).signum());
        }

        // A particle that rests at its target lies flat there, at its place's angle.
        let resting = emitter.target.as_ref().filter(|it| it.flight.is_some());
        let (rest, rest_degrees) = resting.map_or((0.0, 0.0), |it| (pose.pull, self.place(it).1));
        quad.angle_degrees += (rest_degrees - quad.angle_degrees) * rest;
        if let Some(flutter) = &emitter.flutter {
            let phase = if emitter.starts_flat() { 0.0 } else { self.u(25) };
            let turns =
                (phase + self.range(flutter.speed, 24) * pose.aloft_secs / 360.0) * (1.0 - rest);
            let (facing, nod) = ((TAU * turns).cos().abs(), (TAU * 0.61 * turns).cos());
            quad.size *= dvec2(0.08 + 0.92 * facing, 0.85 + 0.15 * nod);
            quad.color[..3].iter_mut().for_each(|it| *it *= 1.0 - flutter.shade * (1.0 - facing));
        }

        for (axis, mirror) in [Mirror::X, Mirror::Y].into_iter().enumerate() {
            if [mirror, Mirror::Both].contains(&emitter.mirror)
                && self.bits(27) >> (31 - axis) & 1 == 1
            {
                quad.size[axis] *= -1.0;
            }
        }
        quad.center = pose.point
            + unit(quad.angle_degrees).rotate(quad.size * (0.5 - DVec2::from(emitter.pivot)));
        quad.size *= DVec2::from(proportions.glow_gains);
        quad
    }

    /// Red, green and blue, at the share `p` of its life. The live tracks count only with a time.
    pub(super) fn color(&self, p: f64, now: Option<f64>) -> [f64; 3] {
        let emitter = self.source.emitter();
        let own = self.gradient(&emitter.color, p);
        let other = emitter.other_color.as_ref().map_or(own, |it| self.gradient(it, p));
        let dealt = match emitter.palette.len() {
            0 => [1.0; 3],
            count => emitter.palette[self.dealt(count, 16)].to_unit(),
        };
        let (pixel, at_birth) = (self.pixel_color(), self.at_birth(Track::BirthColor));
        let live = now.map_or([1.0; 3], |now| self.source.track(Track::Color, now));
        let c = [0, 1, 2].map(|it| {
            let tint = (self.inherited_tint[it] * dealt[it] * 255.0).round() / 255.0;
            let tint = tint * pixel[it] * at_birth[it] * live[it];
            (own[it] + (other[it] - own[it]) * self.u(26)) * tint * emitter.brightness
        });
        let c = now.map_or(c, |now| with_hue_turned(c, self.source.track(Track::Hue, now)[0]));
        let m = if emitter.brightness > 1.0 { c.into_iter().fold(1.0, f64::max) } else { 1.0 };
        c.map(|c| 1.0 - (1.0 - (c / m).max(0.0)) / m)
    }

    /// Which of the sprite's pictures it is dealt.
    fn picture(&self) -> usize {
        match &self.source.emitter().sprite {
            Sprite::List(pictures) if pictures.len() > 1 => self.dealt(pictures.len(), BANK),
            _ => 0,
        }
    }

    fn cell(&self, t: f64) -> f64 {
        let (sheet, dissolve) = (self.source.sheet(), &self.source.emitter().dissolve);
        let frame =
            sheet.playing_flipbook().map_or(self.piece().tile as f64, |it| self.frame(it, t));
        let scrolled = sheet.scroll.map_or(0.0, |it| {
            ((t + self.waited_secs) * it.steps_per_sec + 1e-8).floor() % f64::from(it.steps)
        });
        let dissolved = dissolve.as_ref().map_or(0.0, |it| {
            let amount = self.curve(&it.amount, BANK + 2, UNBOUNDED, t / self.lifetime());
            (amount.clamp(0.0, 1.0) * f64::from(it.steps - 1)).round()
        });
        let [frames, scrolls, dissolves, _] = sheet.counts().map(|it| it as f64);
        frame + frames * (scrolled + scrolls * (dissolved + dissolves * self.picture() as f64))
    }

    fn frame(&self, flipbook: &Flipbook, t: f64) -> f64 {
        let (n, played) =
            (flipbook.cell_count() as f64, (t + self.waited_secs) * self.range(flipbook.fps, 13));
        let first = if flipbook.random_start { (self.u(12) * n).floor() } else { 0.0 };
        let floor = |x: f64| {
            if flipbook.crossfade { (x * 64.0 + 1e-6).floor() / 64.0 } else { (x + 1e-8).floor() }
        };
        match (flipbook.mode, (first + floor(played)) % (2.0 * n - 2.0)) {
            (FlipbookMode::Loop, _) => (first + floor(played)) % n,
            (FlipbookMode::Once, _) => {
                (first + floor(t / self.lifetime() * (n - first))).min(n - 1.0)
            }
            (FlipbookMode::PingPong, c) => c.min(2.0 * n - 2.0 - c),
            (FlipbookMode::Random, _) => (self.u(14 + 32 * (played + 1e-8) as u32) * n).floor(),
            (FlipbookMode::Deck, _) => self.dealt(n as usize, 15) as f64,
        }
    }
}
