//! An emitter in its playing form: flattened, narrowed to `f32`, with every choice made once.

use fearless_simd::prelude::*;

use super::clock::Clock;
use super::hash::{Channel, Dice};
use super::lanes::{Floats, Words, to_words};
use super::page::{Field, Layout};
use super::ramps::{FlatCurve, Ramps};
use super::schedule::{Shot, Shots};
use crate::effect::census::{Stream, volleys};
use crate::effect::{Align, Effect, Emitter, FlipbookMode, Flow, Range, Shape, ShapeKind, limits};

/// Below this drag, the format asks for the plain parabola.
const LEAST_DRAG: f64 = 1e-4;
/// Birth, death and the clock are each rounded to a tick. Taking this off every lifetime makes a
/// particle whose age is exactly its lifetime dead, as the format says.
const ROUNDING_TICKS: u32 = 2;

/// All that the kernels need to know of one emitter.
#[derive(Clone, Debug)]
pub struct Program {
    pub seed: u32,
    pub clock: Clock,
    pub stream: Option<Stream>,
    pub bursts: Shots,
    /// The listed bursts that are not empty. A host's bursts are numbered on from here.
    pub burst_count: u64,
    /// Zero if the emitter is disabled.
    pub max_particles: u32,
    pub shortest_life_ticks: u32,
    pub life_span_ticks: f32,
    pub layout: Layout,

    pub position: [f32; 2],
    pub area: Option<Area>,
    pub flow: Flow,
    pub direction_turns: f32,
    pub spread_turns: f32,
    pub speed: FlatRange,
    pub acceleration: [f32; 2],
    pub drag: Option<f32>,
    pub rotation: FlatRange,
    pub spin: FlatRange,
    pub is_aligned: bool,

    pub size: FlatCurve,
    pub squash: FlatCurve,
    pub opacity: FlatCurve,
    pub color: Ramps<3>,
    /// Whether brightness can take a channel past 1.
    pub may_burn: bool,
    pub animation: Option<Animation>,
    /// The part of [`Quad`](super::Quad)'s last word that all its particles share.
    pub quad_tag: u32,
}

/// A shape that is more than a point.
#[derive(Clone, Debug)]
pub struct Area {
    pub kind: ShapeKind,
    pub half_size: [f32; 2],
    pub is_edge: bool,
    pub stretch: f32,
    /// If radial: what to scale an offset's x and y by, to point along the outline's normal.
    pub normal_scale: Option<[f32; 2]>,
}

/// A flipbook of more than one cell.
#[derive(Clone, Debug)]
pub struct Animation {
    pub cells: u32,
    pub mode: FlipbookMode,
    pub fps: FlatRange,
}

/// A [`Range`], ready to be rolled.
#[derive(Clone, Copy, Debug)]
pub struct FlatRange {
    pub min: f32,
    span: f32,
}

impl FlatRange {
    fn new(range: Range) -> Self {
        Self { min: range.min as f32, span: (range.max - range.min) as f32 }
    }

    #[inline(always)]
    pub fn roll<S: Simd>(self, dice: Dice<S>, channel: Channel) -> Floats<S> {
        if self.span == 0.0 {
            return S::f32s::splat(dice.0.token(), self.min);
        }
        dice.unit(channel) * self.span + self.min
    }
}

impl Program {
    /// Compiles the emitter at `index` of an effect that has no errors.
    pub fn new(effect: &Effect, index: usize) -> Self {
        let emitter = &effect.emitters[index];
        let period_secs = effect.period_secs();
        let clock = Clock::new(emitter.longest_lifetime_secs(), period_secs);
        let shortest_ticks = emitter.lifetime.min * clock.ticks_per_sec();
        let bursts = volleys(emitter, period_secs).map(|it| Shot {
            number: it.number,
            time_secs: it.time_secs,
            count: it.count,
            offset: [0.0; 2],
        });
        let mut program = Self {
            seed: effect.seed.wrapping_add(emitter.seed),
            clock,
            stream: Stream::new(emitter, period_secs),
            bursts: bursts.collect(),
            burst_count: emitter.bursts.iter().filter(|burst| burst.count > 0).count() as u64,
            max_particles: if emitter.enabled { emitter.max_particles } else { 0 },
            shortest_life_ticks: shortest_ticks as u32,
            life_span_ticks: (emitter.lifetime.max * clock.ticks_per_sec() - shortest_ticks) as f32,
            layout: Layout::default(),

            position: emitter.position.map(|px| px as f32),
            area: emitter.shape.as_ref().and_then(Area::new),
            flow: emitter.shape.as_ref().map_or(Flow::Out, |shape| shape.flow),
            direction_turns: (emitter.direction / 360.0 % 1.0) as f32,
            spread_turns: (emitter.spread / 360.0) as f32,
            speed: FlatRange::new(emitter.speed),
            acceleration: emitter.acceleration.map(|it| it as f32),
            drag: (emitter.drag.abs() >= LEAST_DRAG).then_some(emitter.drag as f32),
            rotation: FlatRange::new(emitter.rotation),
            spin: FlatRange::new(emitter.spin),
            is_aligned: emitter.align == Align::Velocity,

            size: FlatCurve::new(&emitter.size),
            squash: FlatCurve::new(&emitter.squash),
            opacity: FlatCurve::new(&emitter.opacity),
            color: Ramps::of_gradient(&emitter.color, emitter.brightness),
            may_burn: emitter.brightness > 1.0,
            animation: Animation::new(emitter),
            quad_tag: super::Quad::tag(index, emitter.additive),
        };
        program.layout = program.layout_for(emitter);
        program
    }

    /// The lifetimes of the particles that these dice belong to.
    #[inline(always)]
    pub fn life_ticks<S: Simd>(&self, dice: Dice<S>) -> Words<S> {
        let mut ticks = S::u32s::splat(dice.0.token(), self.shortest_life_ticks);
        if self.life_span_ticks != 0.0 {
            ticks += to_words::<S>(dice.unit(Channel::Lifetime) * self.life_span_ticks);
        }
        let least = (limits::SHORTEST_LIFETIME_SECS * self.clock.ticks_per_sec()) as u32;
        ticks.max(least) - ROUNDING_TICKS
    }

    /// A slot holds only what differs between particles.
    fn layout_for(&self, emitter: &Emitter) -> Layout {
        let flipbook = emitter.flipbook.as_ref().filter(|_| self.animation.is_some());
        let is_random = flipbook.is_some_and(|it| it.mode == FlipbookMode::Random);
        Layout::new(&[
            (Field::Rotation, !emitter.rotation.is_fixed()),
            (Field::Spin, !emitter.spin.is_fixed()),
            (Field::SizeRoll, self.size.is_rolled()),
            (Field::SquashRoll, self.squash.is_rolled()),
            (Field::OpacityRoll, self.opacity.is_rolled()),
            (Field::FirstCell, flipbook.is_some_and(|it| it.random_start)),
            (Field::CellRate, flipbook.is_some_and(|it| !it.fps.is_fixed())),
            (Field::Dice, is_random),
        ])
    }
}

impl Area {
    fn new(shape: &Shape) -> Option<Self> {
        let half_size = shape.size.map(|side| (side / 2.0) as f32);
        // The normal is along (x / a², y / b²). Scaled by the shorter side, it stays near 1.
        let shortest = half_size.into_iter().filter(|&half| half > 0.0).reduce(f32::min)?;
        let normal_scale =
            half_size.map(|half| if half > 0.0 { shortest / half / half } else { 0.0 });
        Some(Self {
            kind: shape.kind,
            half_size,
            is_edge: shape.edge,
            stretch: shape.stretch as f32,
            normal_scale: shape.is_radial().then_some(normal_scale.map(|it| it.min(f32::MAX))),
        })
    }
}

impl Animation {
    fn new(emitter: &Emitter) -> Option<Self> {
        let flipbook = emitter.flipbook.as_ref().filter(|it| it.cell_count() > 1)?;
        let cells = flipbook.cell_count() as u32;
        Some(Self { cells, mode: flipbook.mode, fps: FlatRange::new(flipbook.fps) })
    }
}
