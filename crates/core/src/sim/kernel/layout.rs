//! Which fields an emitter's slots have.
//!
//! Each stage asks for the values that it reads as it is compiled. So a slot holds only what differs
//! between that emitter's particles, and no list says which feature needs which field.

use fearless_simd::prelude::*;

use crate::effect::sheet_layout::{Proportions, SheetLayout};
use crate::effect::{Emitter, Range, Track};
use crate::sim::emission::Tracks;
use crate::sim::random::{Channel, Randoms, pick};
use crate::sim::simd::{Floats, Words, to_floats};
use crate::sim::slots::{At, Column, Field, Slots};

/// A random value that a particle gets once, at its birth.
#[derive(Clone, Copy, Debug)]
pub enum Roll {
    Range(Channel, FlatRange),
    /// A whole number below this one, as a float.
    Below(Channel, u32),
    Bits(Channel),
    /// The particle's own hash, for a stage that rolls a different value as it ages.
    Hash,
    /// The same word for every particle, as the start of a value that a stage keeps up to date.
    Word(u32),
}

impl Roll {
    #[inline(always)]
    pub fn words<S: Simd>(self, randoms: Randoms<S>) -> Words<S> {
        match self {
            Self::Range(channel, range) => range.roll(randoms, channel).bitcast(),
            Self::Below(channel, count) => {
                to_floats::<S>(pick::<S>(randoms.bits(channel), count)).bitcast()
            }
            Self::Bits(channel) => randoms.bits(channel),
            Self::Hash => randoms.0,
            Self::Word(word) => S::u32s::splat(randoms.0.token(), word),
        }
    }
}

/// A [`Range`], ready to be rolled.
#[derive(Clone, Copy, Debug)]
pub struct FlatRange {
    min: f32,
    span: f32,
}

impl FlatRange {
    pub const UNIT: Self = Self { min: 0.0, span: 1.0 };
    pub const SIGNED: Self = Self { min: -1.0, span: 2.0 };
    /// From 1 down to -1.
    pub const NEGATED: Self = Self { min: 1.0, span: -2.0 };

    pub fn new(range: Range) -> Self {
        Self { min: range.min as f32, span: (range.max - range.min) as f32 }
    }

    #[inline(always)]
    pub fn roll<S: Simd>(self, randoms: Randoms<S>, channel: Channel) -> Floats<S> {
        if self.span == 0.0 {
            return S::f32s::splat(randoms.0.token(), self.min);
        }
        randoms.unit(channel) * self.span + self.min
    }
}

/// A number that each particle keeps for life. It takes a field only if particles differ in it.
#[derive(Clone, Copy, Debug)]
pub enum Value<F = Field> {
    Shared(f32),
    Own(F),
}

impl Value {
    /// Finds its column, so that a loop over a block need not.
    #[inline(always)]
    pub fn within<'a>(self, slots: &'a Slots) -> Value<&'a Column> {
        match self {
            Self::Shared(value) => Value::Shared(value),
            Self::Own(field) => Value::Own(slots.column(field)),
        }
    }
}

impl Value<&Column> {
    #[inline(always)]
    pub fn get<S: Simd>(self, at: At<S>) -> Floats<S> {
        match self {
            Self::Shared(value) => at.splat(value),
            Self::Own(column) => column.get(at),
        }
    }
}

/// A value that follows from a particle's launch, or from its own [`Birth`].
///
/// [`Birth`]: crate::sim::emission::Birth
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BirthValue {
    /// Where the emitter was, as an x and a y.
    Center,
    /// The unit vector along which the particle set off, as an x and a y.
    Heading,
    /// The angle at which it set off.
    LaunchDegrees,
    /// Its place from 0 to 1 in an even spacing.
    Share,
    /// The velocity that it inherits, as an x and a y.
    InheritedVelocity,
    /// Its palette colour times its parent's colour: red, green and blue, a byte each.
    Tint,
    /// The cell that it is dealt from a deck.
    Card,
    /// Its own place around the target, as an x and a y.
    Place,
    PlaceDegrees,
    /// How far through its cycle the turbulence was.
    TurbulencePhase,
    /// The colour of the pixel that it was born on, like [`Self::Tint`].
    PixelColor,
    /// The seconds for which it has waited for the release.
    Waited,
    /// The same, less the time of some whole turns of its spin.
    WaitedInSpin,
    /// The same, less the time of some whole turns of its orbit.
    WaitedInOrbit,
    /// The tick at which its lifetime is over, where a collision may end it sooner.
    FullLifeEnd,
    /// The picture that it is dealt from a list: its index, its aspect, and its glow's gain in width.
    Picture,
    /// Its piece's cell as a whole number, and what multiplies its width and its height.
    Piece,
    /// From its emitter to the place of its tile or its letter, as an x and a y.
    PieceOffset,
    /// A track's value at its birth: three numbers for a colour, two for a size, and turns for an angle.
    Track(Track),
}

/// The values of [`BirthValue::Picture`], for the picture at `index`.
pub fn picture_values(index: u32, proportions: Proportions) -> [f32; 3] {
    [index as f32, proportions.aspect as f32, proportions.glow_gains[0] as f32]
}

fn waits(emitter: &Emitter) -> bool {
    emitter.sustain.is_some() || emitter.kind.is_single()
}

/// The fields that have been asked for so far.
#[derive(Clone, Debug)]
pub struct Layout {
    field_count: usize,
    rolls: Vec<(Field, Roll)>,
    /// Each with its first field.
    given: Vec<(BirthValue, Field)>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { field_count: Field::ALWAYS, rolls: Vec::new(), given: Vec::new() }
    }
}

impl Layout {
    pub fn field_count(&self) -> usize {
        self.field_count
    }

    pub fn rolls(&self) -> &[(Field, Roll)] {
        &self.rolls
    }

    /// A field that a stage keeps up to date itself.
    pub fn field(&mut self) -> Field {
        self.field_count += 1;
        Field(self.field_count as u8 - 1)
    }

    pub fn roll(&mut self, roll: Roll) -> Field {
        let field = self.field();
        self.rolls.push((field, roll));
        field
    }

    /// The field of [`Roll::Hash`], which all stages share.
    pub fn hash(&mut self) -> Field {
        let known = self.rolls.iter().find(|it| matches!(it.1, Roll::Hash)).map(|it| it.0);
        known.unwrap_or_else(|| self.roll(Roll::Hash))
    }

    pub fn range(&mut self, range: Range, channel: Channel) -> Value {
        match FlatRange::new(range) {
            FlatRange { min, span: 0.0 } => Value::Shared(min),
            range => Value::Own(self.roll(Roll::Range(channel, range))),
        }
    }

    /// The fields of a value that has `N` numbers. Stages that ask for the same one share them.
    pub fn given<const N: usize>(&mut self, given: BirthValue) -> [Field; N] {
        self.find(given).unwrap_or_else(|| {
            let fields = [(); N].map(|()| self.field());
            self.given.push((given, fields[0]));
            fields
        })
    }

    /// The fields of a track that is read at birth, if the emitter has that track.
    pub fn track<const N: usize>(&mut self, tracks: &Tracks, track: Track) -> Option<[Field; N]> {
        tracks.has(track).then(|| self.given(BirthValue::Track(track)))
    }

    /// The field of [`BirthValue::Waited`], if the emitter's particles wait.
    pub fn waited(&mut self, emitter: &Emitter) -> Option<Field> {
        waits(emitter).then(|| self.given::<1>(BirthValue::Waited)[0])
    }

    /// That of a wait in which they go on turning. Those that assemble have to stay in their places.
    pub fn waited_in_flight(&mut self, emitter: &Emitter, wait: BirthValue) -> Option<Field> {
        (waits(emitter) && !emitter.assemble).then(|| self.given::<1>(wait)[0])
    }

    /// The values of [`BirthValue::Picture`]. They take fields only if there are several pictures.
    pub fn picture(&mut self, sheet: &SheetLayout) -> [Value; 3] {
        match sheet.proportions[..] {
            [only] => picture_values(0, only).map(Value::Shared),
            _ => self.given(BirthValue::Picture).map(Value::Own),
        }
    }

    /// The fields of a value, if any stage has asked for it.
    pub fn find<const N: usize>(&self, given: BirthValue) -> Option<[Field; N]> {
        let (_, first) = self.given.iter().find(|it| it.0 == given)?;
        Some(std::array::from_fn(|index| Field(first.0 + index as u8)))
    }
}
