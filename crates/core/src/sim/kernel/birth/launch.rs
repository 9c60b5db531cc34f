//! Rolls what a particle keeps for life: its start, its velocity, and whatever the stages asked for.

use fearless_simd::prelude::*;
use glam::Vec2;

use super::shape::{Area, Extent};
use crate::effect::{Emitter, Flow, PictureMeasures, Shape, Track};
use crate::sim::emission::Tracks;
use crate::sim::kernel::layout::{BirthValue, FlatRange, Layout, Roll};
use crate::sim::random::{Channel, Randoms};
use crate::sim::simd::{
    Floats, Pair, angle_degrees, bounded, direction, no_longer_than, splat_pair, turned,
    unit_vector,
};
use crate::sim::slots::{At, Field, Slots, vectors};

/// An emitter's own `angle`.
#[derive(Clone, Copy, Debug)]
pub struct EmitterAngle {
    pub turns: f32,
    /// The unit vector at that angle.
    pub axis: Vec2,
}

impl EmitterAngle {
    pub const ZERO: Self = Self { turns: 0.0, axis: Vec2::X };

    /// `None` if it is zero.
    pub fn of(emitter: &Emitter) -> Option<Self> {
        (emitter.angle != 0.0)
            .then(|| Self { turns: to_turns(emitter.angle), axis: direction(emitter.angle) })
    }
}

fn to_turns(degrees: f64) -> f32 {
    (degrees / 360.0 % 1.0) as f32
}

#[derive(Debug)]
pub struct Launch {
    area: Option<Area>,
    angle: Option<EmitterAngle>,
    flow: Flow,
    /// Whether particles head the way that their pieces lie from the centre.
    has_tiles: bool,
    direction_turns: f32,
    spread_turns: f32,
    speed: FlatRange,
    max_speed: Option<f32>,

    // The fields that it reads, if the emitter has them.
    share: Option<[Field; 1]>,
    piece_offset: Option<[Field; 2]>,
    inherited_velocity: Option<[Field; 2]>,
    shape_gain: Option<[Field; 2]>,
    own_turns: Option<[Field; 1]>,
    spread_gain: Option<[Field; 1]>,
    speed_gain: Option<[Field; 1]>,

    // The fields that it writes, if a stage has asked for them.
    center: Option<[Field; 2]>,
    heading: Option<[Field; 2]>,
    launch_degrees: Option<[Field; 1]>,
    pixel_color: Option<[Field; 1]>,
    rolls: Vec<(Field, Roll)>,
}

impl Launch {
    /// The stages must have asked `layout` for their fields already.
    pub fn new(
        emitter: &Emitter,
        measures: &PictureMeasures,
        tracks: &Tracks,
        layout: &mut Layout,
    ) -> Self {
        let is_swept = emitter.birth_shape().is_some_and(Shape::is_swept);
        Self {
            area: emitter
                .birth_shape()
                .and_then(|shape| Area::new(shape, measures.of_shape(emitter))),
            angle: EmitterAngle::of(emitter),
            flow: emitter.birth_shape().map_or(Flow::Out, |shape| shape.flow),
            has_tiles: emitter.tile_count() > 1,
            direction_turns: to_turns(emitter.direction + emitter.angle),
            spread_turns: (emitter.spread / 360.0) as f32,
            speed: FlatRange::new(emitter.speed),
            max_speed: emitter.speed_limit().map(|it| it as f32),
            share: (emitter.even || is_swept).then(|| layout.given(BirthValue::Share)),
            piece_offset: emitter.has_pieces().then(|| layout.given(BirthValue::PieceOffset)),
            inherited_velocity: emitter
                .inherits_velocity()
                .then(|| layout.given(BirthValue::InheritedVelocity)),
            shape_gain: emitter.birth_shape().and_then(|_| layout.track(tracks, Track::ShapeSize)),
            own_turns: layout.track(tracks, Track::Angle),
            spread_gain: layout.track(tracks, Track::Spread),
            speed_gain: layout.track(tracks, Track::Speed),
            pixel_color: layout.find(BirthValue::PixelColor),
            center: layout.find(BirthValue::Center),
            heading: layout.find(BirthValue::Heading),
            launch_degrees: layout.find(BirthValue::LaunchDegrees),
            rolls: layout.rolls().to_vec(),
        }
    }

    /// Fills in the first `count` of `slots`, which so far hold their emitter's place and their hash.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, slots: &mut Slots, count: usize) {
        for &(field, roll) in &self.rolls {
            for at in vectors(simd, count) {
                let words = roll.words(Randoms::<S>(slots.column(Field::PENDING_RANDOM).words(at)));
                slots.column_mut(field).set_words(at, words);
            }
        }
        for at in vectors(simd, count) {
            self.launch(at, slots);
        }
    }

    #[inline(always)]
    fn launch<S: Simd>(&self, at: At<S>, slots: &mut Slots) {
        let randoms = Randoms::<S>(slots.column(Field::PENDING_RANDOM).words(at));
        let center = at.pair(slots.pair(Field::START));
        let (mut share, mut normal) = (None, None);
        if let Some([field]) = self.share {
            share = Some(slots.column(field).get(at));
        }
        let mut pixel_color = S::u32s::splat(at.simd, 0xFF_FFFF);
        if let Some(area) = &self.area {
            let extent = match self.shape_gain {
                Some(fields) => Extent::scaled(area, at.pair(slots.pair(fields))),
                None => Extent::of(area, at),
            };
            let spot = area.spot(&extent, randoms, share.take());
            (normal, pixel_color) = (spot.normal, spot.color.unwrap_or(pixel_color));
            let mut offset = [spot.offset[0] * area.stretch, spot.offset[1]];
            if let Some([field]) = self.own_turns {
                offset = turned::<S>(offset, unit_vector::<S>(slots.column(field).get(at)));
            }
            if let Some(angle) = self.angle {
                offset = turned::<S>(offset, splat_pair(at.simd, angle.axis));
            }
            set_pair(slots, Field::START, at, [center[0] + offset[0], center[1] + offset[1]]);
        } else if let Some(fields) = self.piece_offset {
            let offset = at.pair(slots.pair(fields));
            normal = self.has_tiles.then_some(offset);
            set_pair(slots, Field::START, at, [center[0] + offset[0], center[1] + offset[1]]);
        }

        let ([right, down], length) = self.heading((at, slots), randoms, normal, share);
        let mut speed = self.speed.roll(randoms, Channel::Speed);
        if let Some([field]) = self.speed_gain {
            speed = bounded::<S>(speed * slots.column(field).get(at));
        }
        speed /= length;
        let mut velocity = [right * speed, down * speed];
        if let Some(fields) = self.inherited_velocity {
            let inherited = at.pair(slots.pair(fields));
            velocity = [velocity[0] + inherited[0], velocity[1] + inherited[1]];
        }
        if let Some(most) = self.max_speed {
            velocity = no_longer_than::<S>(velocity, most);
        }
        set_pair(slots, Field::VELOCITY, at, velocity);

        if let Some([field]) = self.pixel_color {
            slots.column_mut(field).set_words(at, pixel_color);
        }
        if let Some(fields) = self.center {
            set_pair(slots, fields, at, center);
        }
        if let Some(fields) = self.heading {
            set_pair(slots, fields, at, [right / length, down / length]);
        }
        if let Some([field]) = self.launch_degrees {
            // By the speed's sign alone, so that a particle at rest faces its heading.
            let way = at.splat(1.0).copysign(speed);
            slots.column_mut(field).set(at, angle_degrees::<S>([right * way, down * way]));
        }
    }

    /// A vector along the heading at birth, and what to divide it by for a unit vector. `normal`, of
    /// any length, replaces the emitter's direction, and `share` replaces the roll for the spread.
    #[inline(always)]
    fn heading<S: Simd>(
        &self,
        (at, slots): (At<S>, &Slots),
        randoms: Randoms<S>,
        normal: Option<Pair<S>>,
        share: Option<Floats<S>>,
    ) -> (Pair<S>, Floats<S>) {
        let one = at.splat(1.0);
        let sign = match self.flow {
            Flow::Out => one,
            Flow::In => -one,
            Flow::Both => randoms.unit(Channel::Flow).simd_lt(0.5).select(-one, one),
        };
        let share = match share {
            Some(share) => share,
            None => randoms.unit(Channel::Spread),
        };
        let mut turns = (share * 2.0 - 1.0) * self.spread_turns;
        if let Some([field]) = self.spread_gain {
            turns *= slots.column(field).get(at);
        }
        if let Some([field]) = self.own_turns {
            turns += slots.column(field).get(at);
        }
        let aimed = turns + self.direction_turns;
        let Some([x, y]) = normal else { return (unit_vector::<S>(aimed), sign) };
        if let Some(angle) = self.angle {
            turns += angle.turns;
        }
        // The very centre has no normal, so it keeps the emitter's direction.
        let length = (x * x + y * y).sqrt();
        let has_normal = length.simd_gt(0.0);
        let turn = unit_vector::<S>(has_normal.select(turns, aimed));
        (turned::<S>([has_normal.select(x, one), y], turn), has_normal.select(length, one) * sign)
    }
}

#[inline(always)]
fn set_pair<S: Simd>(slots: &mut Slots, fields: [Field; 2], at: At<S>, [x, y]: Pair<S>) {
    slots.column_mut(fields[0]).set(at, x);
    slots.column_mut(fields[1]).set(at, y);
}
