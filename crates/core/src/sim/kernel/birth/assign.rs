//! The values that follow from a particle's own birth and its turn, and not from its hash.
//!
//! They are worked out for one particle at a time. Most emitters need none of them.

use std::sync::Arc;

use glam::{DVec2, Vec2};

use crate::effect::sheet_layout::{Proportions, SheetLayout};
use crate::effect::{Color, Effect, Emitter, Layout as PlacesLayout, Places, Range, Track};
use crate::limits;
use crate::sim::emission::{Birth, Cause, Pieces, Reading};
use crate::sim::kernel::layout::{BirthValue, Layout, picture_values};
use crate::sim::kernel::waves::cycles_per_sec;
use crate::sim::random::Channel;
use crate::sim::random::shuffle::Dealer;
use crate::sim::simd::direction;
use crate::sim::slots::{Field, Slots};

/// Writes births into slots.
#[derive(Debug)]
pub struct Assigner {
    values: Vec<Assignment>,
    /// The order to deal in, if it is not shuffled.
    order: Vec<u32>,
    /// Each track that is read at birth, with its first field.
    tracks: Vec<(Track, Field)>,
    pieces: Option<PieceFields>,
    /// Each field that holds the wait, with the seconds after which it starts again from 0.
    waits: Vec<(Field, f64)>,
    full_life_end: Option<[Field; 1]>,
}

/// One value, with its fields and the settings that it is worked out from.
#[derive(Debug)]
enum Assignment {
    Share([Field; 1]),
    /// How far round the outline the sweep has got. With the laps at time 0, the laps a second, and whether
    /// spacing is even.
    Sweep([Field; 1], f64, f64, bool),
    InheritedVelocity([Field; 2], f32),
    Card([Field; 1], u32),
    Tint([Field; 1], Vec<Color>),
    Picture([Field; 3], Vec<Proportions>),
    Place([Field; 2], Places),
    PlaceDegrees([Field; 1], Option<Places>),
    /// With the cycles a second.
    TurbulencePhase([Field; 1], f64),
}

/// The latest shuffles of a deck, a palette and a list of pictures. They are only a cache.
#[derive(Default)]
pub struct Dealers {
    deck: Dealer,
    palette: Dealer,
    pictures: Dealer,
}

impl Assigner {
    /// For the values that `layout` has been asked for.
    pub fn new(
        effect: &Effect,
        emitter: &Emitter,
        (sheet, pieces): (&SheetLayout, Option<Arc<Pieces>>),
        layout: &Layout,
    ) -> Self {
        let places = || emitter.target.as_ref()?.places.clone();
        let cycles = emitter.turbulence.as_ref().map(|it| cycles_per_sec(it, effect.period_secs()));
        let inherited = emitter.inherit_velocity as f32;
        let values = [
            layout.find(BirthValue::Share).map(|field| match &emitter.shape {
                Some(shape) if shape.is_swept() => {
                    Assignment::Sweep(field, shape.sweep_offset, shape.sweep, emitter.even)
                }
                _ => Assignment::Share(field),
            }),
            layout
                .find(BirthValue::InheritedVelocity)
                .map(|it| Assignment::InheritedVelocity(it, inherited)),
            layout
                .find(BirthValue::Card)
                .zip(emitter.deck_size())
                .map(|it| Assignment::Card(it.0, it.1 as u32)),
            layout.find(BirthValue::Tint).map(|it| Assignment::Tint(it, emitter.palette.clone())),
            layout
                .find(BirthValue::Picture)
                .map(|it| Assignment::Picture(it, sheet.proportions.clone())),
            layout.find(BirthValue::Place).zip(places()).map(|it| Assignment::Place(it.0, it.1)),
            layout.find(BirthValue::PlaceDegrees).map(|it| Assignment::PlaceDegrees(it, places())),
            layout
                .find(BirthValue::TurbulencePhase)
                .zip(cycles)
                .map(|it| Assignment::TurbulencePhase(it.0, it.1)),
        ];
        let first_field =
            |&track: &Track| Some((track, layout.find::<1>(BirthValue::Track(track))?[0]));
        Self {
            values: values.into_iter().flatten().collect(),
            order: emitter.order.clone(),
            tracks: Track::ALL.iter().filter_map(first_field).collect(),
            pieces: (pieces.zip(layout.find(BirthValue::Piece))).map(|(pieces, own)| PieceFields {
                pieces,
                own,
                offset: layout.find(BirthValue::PieceOffset),
            }),
            waits: wait_fields(emitter, layout),
            full_life_end: layout.find(BirthValue::FullLifeEnd),
        }
    }

    /// Whether a particle needs nothing of its birth but the place.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && !self.is_directed()
    }

    /// Whether [`Self::assign_directed`] has to follow [`Self::assign`].
    #[inline]
    pub fn is_directed(&self) -> bool {
        !self.tracks.is_empty() || self.pieces.is_some() || self.needs_life()
    }

    /// Whether [`Self::assign_directed`] uses its wait or its last tick.
    #[inline]
    pub fn needs_life(&self) -> bool {
        !self.waits.is_empty() || self.full_life_end.is_some()
    }

    /// Writes the tracks' values at a particle's birth, its piece, how long it has waited for the release, and
    /// the tick at which its lifetime is over.
    #[inline]
    pub fn assign_directed(
        &self,
        (tracks, ordinal): (Reading, u64),
        waited_secs: f64,
        end_ticks: u32,
        slots: &mut Slots,
        nth: usize,
    ) {
        for &(track, Field(first)) in &self.tracks {
            let mut channels = tracks.channels(track);
            let count = match track {
                Track::BirthColor => 3,
                Track::ShapeSize => 2,
                _ => 1,
            };
            if track == Track::Angle {
                channels[0] = (channels[0] / 360.0).fract();
            }
            for (field, value) in (first..first + count).zip(channels) {
                slots.set_float(Field(field), nth, value as f32);
            }
        }
        if let Some(PieceFields { pieces, own: [cell, wider, higher], offset }) = &self.pieces {
            let piece = pieces.piece(tracks, ordinal);
            slots.set_word(*cell, nth, piece.cell);
            set_pair(slots, [*wider, *higher], nth, piece.gains);
            offset.iter().for_each(|&fields| set_pair(slots, fields, nth, piece.offset));
        }
        for &(field, period_secs) in &self.waits {
            slots.set_float(field, nth, (waited_secs % period_secs) as f32);
        }
        if let Some([field]) = self.full_life_end {
            slots.set_word(field, nth, end_ticks);
        }
    }

    /// Writes `birth` into the `nth` of `slots`.
    #[inline]
    pub fn assign(
        &self,
        birth: &Birth,
        seed: u32,
        dealers: &mut Dealers,
        slots: &mut Slots,
        nth: usize,
    ) {
        set_pair(slots, Field::START, nth, birth.place);
        for value in &self.values {
            match *value {
                Assignment::Share([field]) => slots.set_float(field, nth, birth.share),
                Assignment::Sweep([field], offset_laps, laps_per_sec, is_even) => {
                    let share = if is_even { f64::from(birth.share) } else { 0.0 };
                    let laps = birth.moment.phase_secs * laps_per_sec + share + offset_laps;
                    slots.set_float(field, nth, (laps - laps.floor()) as f32);
                }
                Assignment::InheritedVelocity(fields, share) => {
                    let limit = Vec2::splat(limits::MAGNITUDE as f32);
                    set_pair(
                        slots,
                        fields,
                        nth,
                        (birth.carrier_velocity * share).clamp(-limit, limit),
                    );
                }
                Assignment::Card([field], count) => {
                    let cell =
                        self.deal(&mut dealers.deck, seed, Channel::DeckShuffle, count, birth);
                    slots.set_float(field, nth, cell as f32);
                }
                Assignment::Tint([field], ref palette) => {
                    let mut tint = birth.tint;
                    if let count @ 1.. = palette.len() as u32 {
                        let item = self.deal(
                            &mut dealers.palette,
                            seed,
                            Channel::PaletteShuffle,
                            count,
                            birth,
                        );
                        tint = multiplied(tint, palette[item as usize]);
                    }
                    let [red, green, blue] = tint.0;
                    slots.set_word(field, nth, u32::from_le_bytes([red, green, blue, 0]));
                }
                Assignment::Picture(fields, ref all) => {
                    let (dealer, count) = (&mut dealers.pictures, all.len() as u32);
                    let index = self.deal(dealer, seed, Channel::SpriteShuffle, count, birth);
                    for (field, value) in
                        fields.into_iter().zip(picture_values(index, all[index as usize]))
                    {
                        slots.set_float(field, nth, value);
                    }
                }
                Assignment::Place(fields, ref places) => {
                    set_pair(slots, fields, nth, target_place(places, birth.ordinal).0);
                }
                Assignment::PlaceDegrees([field], ref places) => {
                    let degrees =
                        places.as_ref().map_or(0.0, |it| target_place(it, birth.ordinal).1);
                    slots.set_float(field, nth, degrees);
                }
                Assignment::TurbulencePhase([field], cycles_per_sec) => {
                    slots.set_float(
                        field,
                        nth,
                        (birth.moment.phase_secs * cycles_per_sec).fract() as f32,
                    );
                }
            }
        }
    }

    #[inline]
    fn deal(
        &self,
        dealer: &mut Dealer,
        seed: u32,
        channel: Channel,
        count: u32,
        birth: &Birth,
    ) -> u32 {
        // The host's first round must not be a copy of the preset's.
        let seed = if birth.cause == Cause::Host { !seed } else { seed };
        match self.order.len() as u64 {
            0 => dealer.deal(seed, channel, count, birth.ordinal),
            length => self.order[(birth.ordinal % length) as usize],
        }
    }
}

#[derive(Debug)]
struct PieceFields {
    pieces: Arc<Pieces>,
    /// For a piece's cell and its two gains.
    own: [Field; 3],
    offset: Option<[Field; 2]>,
}

/// An `f32` is too coarse for a wait of hours, and what turns would judder. So where all particles turn at one
/// speed, the wait leaves out whole turns, about a minute's worth at a time.
fn wait_fields(emitter: &Emitter, layout: &Layout) -> Vec<(Field, f64)> {
    let period_secs = |Range { min, max }: Range| {
        let turn_secs = 360.0 / min.abs();
        if min == max { turn_secs * (60.0 / turn_secs).ceil().max(1.0) } else { f64::INFINITY }
    };
    let orbit_speed = emitter.orbit.as_ref().map_or(Range::fixed(0.0), |it| it.speed);
    // On the way to a resting place, only a share of the angle shows, and so would that of a whole turn.
    let is_blended = emitter.target.as_ref().is_some_and(|it| it.flight.is_some());
    let periods = [
        (BirthValue::Waited, f64::INFINITY),
        (
            BirthValue::WaitedInSpin,
            if is_blended { f64::INFINITY } else { period_secs(emitter.spin) },
        ),
        (BirthValue::WaitedInOrbit, period_secs(orbit_speed)),
    ];
    let found = |(wait, period_secs)| layout.find(wait).map(|[field]| (field, period_secs));
    periods.into_iter().filter_map(found).collect()
}

#[inline]
fn set_pair(slots: &mut Slots, [x, y]: [Field; 2], nth: usize, pair: Vec2) {
    slots.set_float(x, nth, pair.x);
    slots.set_float(y, nth, pair.y);
}

fn multiplied(a: Color, b: Color) -> Color {
    Color([0, 1, 2].map(|it| ((u32::from(a.0[it]) * u32::from(b.0[it]) + 127) / 255) as u8))
}

/// The offset from the target, and the angle in degrees, of the place that a particle takes.
pub fn target_place(places: &Places, ordinal: u64) -> (Vec2, f32) {
    let Places { layout, count, columns, spacing, angle } = *places;
    let (nth, spacing) = ((ordinal % u64::from(count)) as u32, DVec2::from(spacing));
    let from_middle = |nth: u32, count: u32| f64::from(nth) - f64::from(count - 1) / 2.0;
    let (offset, degrees) = match layout {
        PlacesLayout::Row => (spacing * from_middle(nth, count), 0.0),
        PlacesLayout::Grid => {
            let (column, row) = (
                from_middle(nth % columns, columns.min(count)),
                from_middle(nth / columns, count.div_ceil(columns)),
            );
            (spacing * DVec2::new(column, row), 0.0)
        }
        PlacesLayout::Fan => {
            let step_degrees = angle / f64::from(count.max(2) - 1);
            let (degrees, radius) =
                (step_degrees * from_middle(nth, count), spacing.x / step_degrees.to_radians());
            let [cos, sin] = direction(degrees).as_dvec2().into();
            let arc = DVec2::new(sin * radius, (1.0 - cos) * radius.abs());
            (arc + DVec2::Y * spacing.y * from_middle(nth, count), degrees * spacing.x.signum())
        }
    };
    (offset.as_vec2(), degrees as f32)
}
