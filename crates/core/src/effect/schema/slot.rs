//! A property's value by its type, so that one piece of code can walk any record.

use std::collections::BTreeMap;

use crate::effect::{
    Aspect, Binding, Color, ContentParameter, Curve, Gradient, Group, Keyframes, Parameter, Path,
    Range, Sprite, Track, Variant,
};

use super::property::Property;
use crate::effect::values::choice::{Choice, Options};

/// A property's value, by its type.
#[expect(missing_docs, reason = "a variant is named after its type")]
pub enum Slot<'a> {
    Flag(&'a mut bool),
    /// A flag whose default depends on another property.
    MaybeFlag(&'a mut Option<bool>),
    Whole(&'a mut u32),
    WholePair(&'a mut [u32; 2]),
    Number(&'a mut f64),
    /// A time that may be "never".
    MaybeNumber(&'a mut Option<f64>),
    Pair(&'a mut [f64; 2]),
    MaybePair(&'a mut Option<[f64; 2]>),
    /// Left, top, right and bottom.
    MaybeBorders(&'a mut Option<[f64; 4]>),
    Range(&'a mut Range),
    /// A number, and a range that takes its place if there is one.
    NumberOrRange(&'a mut f64, &'a mut Option<Range>),
    /// A number, and whatever takes its place.
    Aspect(&'a mut f64, &'a mut Option<Aspect>),
    Curve(&'a mut Curve),
    Color(&'a mut Color),
    MaybeColor(&'a mut Option<Color>),
    Gradient(&'a mut Gradient),
    MaybeGradient(&'a mut Option<Gradient>),
    Colors(&'a mut Vec<Color>),
    Wholes(&'a mut Vec<u32>),
    Path(&'a mut Path),
    Text(&'a mut String),
    Sprite(&'a mut Sprite),
    Keyframes(&'a mut BTreeMap<Track, Keyframes>),
    Bindings(&'a mut BTreeMap<Track, Binding>),
    Groups(&'a mut BTreeMap<String, Group>),
    Parameters(&'a mut Vec<Parameter>, &'a mut Vec<ContentParameter>),
    Variants(&'a mut Vec<Variant>),
    Choice(&'a mut dyn Choice),
    Table(&'a mut dyn Table),
    List(&'a mut dyn List),
}

impl<'a> Slot<'a> {
    /// The `f64` values in it that are measured in its property's unit.
    pub fn into_numbers(self) -> Vec<&'a mut f64> {
        match self {
            Self::Number(number) | Self::MaybeNumber(Some(number)) => vec![number],
            Self::Pair([x, y]) | Self::MaybePair(Some([x, y])) => vec![x, y],
            Self::Range(range) => vec![&mut range.min, &mut range.max],
            Self::Curve(curve) => {
                curve.keys.iter_mut().flat_map(|it| [&mut it.value, &mut it.envelope]).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// A type that a property can have.
pub trait AsSlot {
    /// Its value, by its type.
    fn as_slot(&mut self) -> Slot<'_>;
}

macro_rules! slot_types {
    ($($variant:ident: $type:ty,)*) => {$(
        impl AsSlot for $type {
            fn as_slot(&mut self) -> Slot<'_> {
                Slot::$variant(self)
            }
        }
    )*};
}

slot_types! {
    Flag: bool,
    MaybeFlag: Option<bool>,
    Whole: u32,
    WholePair: [u32; 2],
    Number: f64,
    MaybeNumber: Option<f64>,
    Pair: [f64; 2],
    MaybePair: Option<[f64; 2]>,
    MaybeBorders: Option<[f64; 4]>,
    Range: Range,
    Curve: Curve,
    Color: Color,
    MaybeColor: Option<Color>,
    Gradient: Gradient,
    MaybeGradient: Option<Gradient>,
    Colors: Vec<Color>,
    Wholes: Vec<u32>,
    Path: Path,
    Text: String,
    Sprite: Sprite,
    Keyframes: BTreeMap<Track, Keyframes>,
    Bindings: BTreeMap<Track, Binding>,
    Groups: BTreeMap<String, Group>,
    Variants: Vec<Variant>,
}

impl<C: Options> AsSlot for C {
    fn as_slot(&mut self) -> Slot<'_> {
        Slot::Choice(self)
    }
}

/// A further form of a key's value. Programs depend on the type of the key's own field, so the form has a
/// field of its own beside it.
pub trait OtherForm<Field = f64> {
    /// The value of the key, together with that of the `field` that it may replace or add to.
    fn as_slot_with<'a>(&'a mut self, field: &'a mut Field) -> Slot<'a>;
}

impl OtherForm<Vec<Parameter>> for Vec<ContentParameter> {
    fn as_slot_with<'a>(&'a mut self, parameters: &'a mut Vec<Parameter>) -> Slot<'a> {
        Slot::Parameters(parameters, self)
    }
}

impl OtherForm for Option<Range> {
    fn as_slot_with<'a>(&'a mut self, number: &'a mut f64) -> Slot<'a> {
        Slot::NumberOrRange(number, self)
    }
}

impl OtherForm for Option<Aspect> {
    fn as_slot_with<'a>(&'a mut self, number: &'a mut f64) -> Slot<'a> {
        Slot::Aspect(number, self)
    }
}

/// A struct of properties. Declared with `record!`.
pub trait Record {
    /// Its properties, in the order in which they are written and shown.
    fn properties(&self) -> &'static [Property];
    /// Their values, in the same order.
    fn slots(&mut self) -> Vec<Slot<'_>>;
    /// For each property, whether it differs from its default.
    fn changed(&self) -> Vec<bool>;
    /// Resets the property at `index` to its default.
    fn reset(&mut self, index: usize);

    /// Each property beside its value.
    fn fields(&mut self) -> Vec<(&'static Property, Slot<'_>)> {
        self.properties().iter().zip(self.slots()).collect()
    }

    /// The selected option of its first choice field, such as a shape's `kind`. Empty if it has no
    /// such field.
    fn option(&mut self) -> &'static str {
        option_among(&self.slots())
    }
}

/// [`Record::option`], for a caller that has the record's slots already.
pub fn option_among<'a, 'b: 'a>(slots: impl IntoIterator<Item = &'a Slot<'b>>) -> &'static str {
    let name =
        |slot: &Slot| if let Slot::Choice(choice) = slot { Some(choice.name()) } else { None };
    slots.into_iter().find_map(name).unwrap_or_default()
}

/// A record that may be absent.
pub trait Table {
    /// The record, if it is there.
    fn record(&mut self) -> Option<&mut dyn Record>;
    /// Replaces it with a record of defaults.
    fn create(&mut self) -> &mut dyn Record;
    /// Leaves it absent.
    fn remove(&mut self);
}

impl<R: Record + Default> Table for Option<R> {
    fn record(&mut self) -> Option<&mut dyn Record> {
        self.as_mut().map(|record| record as _)
    }

    fn create(&mut self) -> &mut dyn Record {
        self.insert(R::default())
    }

    fn remove(&mut self) {
        *self = None;
    }
}

impl<R: Record + Default> AsSlot for Option<R> {
    fn as_slot(&mut self) -> Slot<'_> {
        Slot::Table(self)
    }
}

/// Any number of records.
pub trait List {
    /// The records, in order.
    fn records(&mut self) -> Vec<&mut dyn Record>;
    /// Appends a record of defaults.
    fn add(&mut self) -> &mut dyn Record;
    /// Removes the record at `index`.
    fn remove(&mut self, index: usize);
}

impl<R: Record + Default> List for Vec<R> {
    fn records(&mut self) -> Vec<&mut dyn Record> {
        self.iter_mut().map(|record| record as _).collect()
    }

    fn add(&mut self) -> &mut dyn Record {
        self.push_mut(R::default())
    }

    fn remove(&mut self, index: usize) {
        Vec::remove(self, index);
    }
}

impl<R: Record + Default> AsSlot for Vec<R> {
    fn as_slot(&mut self) -> Slot<'_> {
        Slot::List(self)
    }
}
