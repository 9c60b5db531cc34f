//! An emitter in its playing form: flattened, narrowed to `f32`, with every choice made once.

use std::sync::Arc;

use fearless_simd::prelude::*;
use glam::{DVec2, Vec2};

use super::birth::Cause;
use super::clock::Clock;
use super::course::Course;
use super::dress::Dress;
use super::hash::{Channel, Dice};
use super::lanes::{Floats, Words, direction, to_words};
use super::page::{Field, Layout};
use super::ramps::{FlatCurve, Ramps};
use super::schedule::{Shot, Shots, Source};
use super::track::Track;
use crate::effect::census::Schedule;
use crate::effect::stencil::Stencil;
use crate::effect::stream::Stream;
use crate::effect::{
    Align, Color, Effect, Emitter, FlipbookMode, Flow, Range, Shape, ShapeKind, Stencils, limits,
};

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
    /// The host's move that gives a particle, or zero.
    pub spacing_px: f64,
    pub is_enabled: bool,
    /// If so, the stream and the bursts are those on each parent particle.
    pub is_sub_emitter: bool,
    pub max_particles: u32,
    pub shortest_life_ticks: u32,
    pub life_span_ticks: f32,
    pub layout: Layout,

    /// Whether its particles owe more to their births than one place.
    pub needs_births: bool,
    pub position: Vec2,
    /// For a sub-emitter, that of its first ancestor.
    pub path: Track,
    pub follows: bool,
    pub inherit_velocity: f32,
    pub deck_size: Option<u32>,
    pub palette: Vec<Color>,
    pub order: Vec<u32>,

    /// The emitter's own angle, unless that is zero: in turns, and as a unit vector.
    pub angle: Option<(f32, Vec2)>,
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
    pub faces_launch: bool,

    pub size: FlatCurve,
    pub squash: FlatCurve,
    pub opacity: FlatCurve,
    pub color: Ramps<3>,
    /// Whether brightness can take a channel past 1.
    pub may_burn: bool,
    pub animation: Option<Animation>,
    /// The part of [`Quad`](super::Quad)'s last word that all its particles share.
    pub quad_tag: u32,

    pub course: Course,
    pub dress: Dress,
    /// Whether it needs the kernel that knows of those two.
    pub is_dressed: bool,
}

/// A shape that is more than a point.
#[derive(Clone, Debug)]
pub struct Area {
    pub kind: ShapeKind,
    pub half_size: [f32; 2],
    pub is_edge: bool,
    pub stretch: f32,
    /// The square of a band's inner radius, as a share of the outer one's.
    pub hollow: f32,
    /// Where an arc starts, and how far it goes.
    pub arc_turns: [f32; 2],
    pub stencil: Option<Arc<Stencil>>,
    /// If radial: what to scale an offset's x and y by, to point along the outline's normal.
    pub normal_scale: Option<[f32; 2]>,
}

/// A flipbook of more than one cell.
#[derive(Clone, Debug)]
pub struct Animation {
    pub cells: u32,
    pub mode: FlipbookMode,
    pub fps: FlatRange,
    pub is_crossfaded: bool,
}

/// A [`Range`], ready to be rolled.
#[derive(Clone, Copy, Debug)]
pub struct FlatRange {
    pub min: f32,
    span: f32,
}

impl FlatRange {
    pub fn new(range: Range) -> Self {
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
    pub fn new(effect: &Effect, stencils: &Stencils, index: usize) -> Self {
        let emitter = &effect.emitters[index];
        let clock = Clock::new(emitter.longest_lifetime_secs(), effect.period_secs());
        let shortest_ticks = emitter.lifetime.min * clock.ticks_per_sec();
        let Schedule { stream, volleys, listed_count, .. } = Schedule::new(effect, index);
        let bursts = volleys.into_iter().scan(0, |total, it| {
            let earlier = std::mem::replace(total, *total + u64::from(it.count));
            Some(Shot {
                number: it.number,
                earlier,
                time_secs: it.time_secs,
                count: it.count,
                offset: [0.0; 2],
            })
        });
        let mut path = Track::default();
        let root = &effect.emitters[effect.root_of(index)];
        for (secs, point) in root.path.knots(effect.duration) {
            path.push(secs, DVec2::from(point).as_vec2());
        }
        let turns = |degrees: f64| (degrees / 360.0 % 1.0) as f32;
        let mut program = Self {
            seed: effect.seed.wrapping_add(emitter.seed),
            clock,
            stream,
            bursts: bursts.collect(),
            burst_count: listed_count,
            spacing_px: emitter.spacing,
            is_enabled: emitter.enabled,
            is_sub_emitter: emitter.parent.is_some(),
            max_particles: emitter.max_particles,
            shortest_life_ticks: shortest_ticks as u32,
            life_span_ticks: (emitter.lifetime.max * clock.ticks_per_sec() - shortest_ticks) as f32,
            layout: Layout::default(),

            needs_births: false,
            position: DVec2::from(emitter.position).as_vec2(),
            path,
            follows: emitter.follow,
            inherit_velocity: emitter.inherit_velocity as f32,
            deck_size: emitter.deck_size().map(|cells| cells as u32),
            palette: emitter.palette.clone(),
            order: emitter.order.clone(),

            angle: (emitter.angle != 0.0).then(|| (turns(emitter.angle), direction(emitter.angle))),
            area: emitter.shape.as_ref().and_then(|shape| Area::new(shape, stencils)),
            flow: emitter.shape.as_ref().map_or(Flow::Out, |shape| shape.flow),
            direction_turns: turns(emitter.direction + emitter.angle),
            spread_turns: (emitter.spread / 360.0) as f32,
            speed: FlatRange::new(emitter.speed),
            acceleration: emitter.acceleration.map(|it| it as f32),
            drag: (emitter.drag.abs() >= LEAST_DRAG).then_some(emitter.drag as f32),
            rotation: FlatRange::new(emitter.rotation),
            spin: FlatRange::new(emitter.spin),
            is_aligned: emitter.align == Align::Velocity || emitter.speed_stretch > 0.0,
            faces_launch: emitter.align == Align::Launch && emitter.speed_stretch == 0.0,

            size: FlatCurve::within(&emitter.size, [0.0, f64::INFINITY]),
            squash: FlatCurve::new(&emitter.squash),
            opacity: FlatCurve::within(&emitter.opacity, [0.0, 1.0]),
            color: Ramps::of_gradient(&emitter.color, emitter.brightness),
            may_burn: emitter.brightness > 1.0,
            animation: Animation::new(emitter),
            quad_tag: super::Quad::tag(index, emitter.additive),

            course: Course::new(effect, emitter),
            dress: Dress::new(emitter),
            is_dressed: false,
        };
        let is_crossfaded = program.animation.as_ref().is_some_and(|it| it.is_crossfaded);
        program.is_dressed = program.follows
            || is_crossfaded
            || [&program.size, &program.squash, &program.opacity]
                .iter()
                .any(|it| it.is_independent())
            || !program.course.is_free()
            || !program.dress.is_plain();
        program.layout = program.layout_for(emitter);
        program.needs_births = program.follows
            || !root.path.keys.is_empty()
            || program.deck_size.is_some()
            || [Field::PushX, Field::Share, Field::Tint, Field::PlaceX, Field::Phase]
                .into_iter()
                .any(|field| program.layout.has(field));
        program
    }

    /// The same particles, each as one quad that is centred on it and has its true colour.
    pub fn undressed(mut self) -> Self {
        (self.dress.ribbon, self.dress.pivot, self.dress.tumble) = (None, None, None);
        self
    }

    #[inline(always)]
    pub fn clock_for(&self, cause: Cause) -> Clock {
        if cause == Cause::Preset { self.clock } else { self.clock.without_loop() }
    }

    /// Its stream and its listed bursts, each if it has any.
    #[inline(always)]
    pub fn sources(&self) -> [Option<Source<'_>>; 2] {
        let bursts = Source::Bursts {
            shots: &self.bursts,
            earlier_bursts: 0,
            max_particles: self.max_particles,
        };
        [self.stream.as_ref().map(Source::Stream), (!self.bursts.is_empty()).then_some(bursts)]
    }

    pub fn inherits_velocity(&self) -> bool {
        self.inherit_velocity != 0.0
    }

    /// A particle's own quad, and those of its trail.
    pub fn quads_each(&self) -> usize {
        1 + self.dress.ribbon.as_ref().map_or(0, |ribbon| ribbon.segments)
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
        let Course { swirl, currents, pull, stepper, .. } = &self.course;
        use Field::*;
        Layout::new(&[
            (&[Rotation], !emitter.rotation.is_fixed() || self.faces_launch),
            (&[Spin], !emitter.spin.is_fixed()),
            (&[SizeRoll], self.size.is_rolled()),
            (&[SquashRoll], self.squash.is_rolled()),
            (&[OpacityRoll], self.opacity.is_rolled()),
            (&[FirstCell], flipbook.is_some_and(|it| it.random_start) || self.deck_size.is_some()),
            (&[CellRate], flipbook.is_some_and(|it| !it.fps.is_fixed())),
            (&[Share], emitter.even),
            (&[PushX, PushY], self.inherits_velocity()),
            (&[Tint], self.dress.is_tinted),
            (&[CenterX, CenterY], swirl.is_some() || emitter.has_forces()),
            (&[HeadingX, HeadingY], swirl.is_some()),
            (&[PlaceX, PlaceY, PlaceAngle], pull.is_some()),
            (&[Phase], currents.is_some()),
            (&[Steps, StepX, StepY, StepVelocityX, StepVelocityY, StepAloft], stepper.is_some()),
            (&[Dice], is_random || self.is_dressed),
        ])
    }
}

impl Area {
    fn new(shape: &Shape, stencils: &Stencils) -> Option<Self> {
        let stencil = stencils.of(&shape.image).filter(|_| shape.kind == ShapeKind::Image).cloned();
        let size = match &stencil {
            Some(stencil) if shape.size == [0.0; 2] => stencil.size_px.map(f64::from),
            _ => shape.size,
        };
        let half_size = size.map(|side| (side / 2.0) as f32);
        // The normal is along (x / a², y / b²). Scaled by the shorter side, it stays near 1.
        let shortest = half_size.into_iter().filter(|&half| half > 0.0).reduce(f32::min)?;
        let normal_scale =
            half_size.map(|half| if half > 0.0 { shortest / half / half } else { 0.0 });
        let inner = (1.0 - shape.thickness as f32 / shortest).max(0.0);
        let [from, to] = if shape.kind == ShapeKind::Arc { shape.angles } else { [0.0, 360.0] };
        Some(Self {
            kind: shape.kind,
            half_size,
            is_edge: shape.edge,
            stretch: shape.stretch as f32,
            hollow: inner * inner,
            arc_turns: [from, to - from].map(|degrees| (degrees / 360.0) as f32),
            stencil,
            normal_scale: shape.is_radial().then_some(normal_scale.map(|it| it.min(f32::MAX))),
        })
    }
}

impl Animation {
    fn new(emitter: &Emitter) -> Option<Self> {
        let flipbook = emitter.flipbook.as_ref().filter(|it| it.cell_count() > 1)?;
        let has_neighbours = !matches!(flipbook.mode, FlipbookMode::Random | FlipbookMode::Deck);
        Some(Self {
            cells: flipbook.cell_count() as u32,
            mode: flipbook.mode,
            fps: FlatRange::new(flipbook.fps),
            is_crossfaded: flipbook.crossfade && has_neighbours,
        })
    }
}
