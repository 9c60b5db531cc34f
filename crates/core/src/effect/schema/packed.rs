//! An effect's values as bytes, which a program can read without a TOML parser.
//!
//! Only a build with the same [`Pack::LAYOUT`] can read them. With them a page downloads the player alone,
//! and without them also the reader of presets, which is nearly three times its size. A serde format was turned
//! down: its traits would join the public types, it would not bound what unpacking allocates, and the bundles
//! that people have exported hold these bytes.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::effect::values::choice::Options;
use crate::effect::{
    Aspect, Binding, Builtin, Color, Content, ContentParameter, Curve, CurveKey, Easing,
    EasingCurve, Gradient, GradientKey, Keyframe, Keyframes, Parameter, Path, PathKey, Range,
    Sprite, TrackValue, Variant,
};
use crate::limits;

/// A value that can be written as bytes, and read back.
pub trait Pack: Sized {
    /// A hash of the names and types of all that it holds, which changes whenever they do.
    const LAYOUT: u64;

    /// Appends its bytes.
    fn pack(&self, out: &mut Packer);

    /// Bytes that [`Self::pack`] did not write give some other value, within bounded time and memory.
    fn unpack(from: &mut Unpacker) -> Self;
}

/// The bytes that have been packed so far.
pub struct Packer<'a> {
    /// What has been packed.
    pub bytes: Vec<u8>,
    /// The same effect as a preset. An embedded picture is packed as its place in this.
    pub text: &'a str,
}

/// Reads what a [`Packer`] wrote, within a bound on memory.
pub struct Unpacker<'a> {
    /// What is left to read.
    pub bytes: &'a [u8],
    text: &'a str,
    /// The memory that its values may still take. It is `None` once they have asked for more.
    room_bytes: Option<usize>,
    is_in_list_of_sprites: bool,
}

impl<'a> Unpacker<'a> {
    /// `text` is the preset that the bytes were packed beside.
    pub fn new(bytes: &'a [u8], text: &'a str) -> Self {
        /// The values of the largest preset take less.
        const ROOM_BYTES: usize = 32 * limits::PRESET_BYTES;
        Self { bytes, text, room_bytes: Some(ROOM_BYTES), is_in_list_of_sprites: false }
    }

    /// Whether it has read all of its bytes, and had room for their values.
    pub fn is_done(&self) -> bool {
        self.bytes.is_empty() && self.room_bytes.is_some()
    }

    fn has_room_for(&mut self, bytes: usize) -> bool {
        self.room_bytes = self.room_bytes.and_then(|it| it.checked_sub(bytes));
        self.room_bytes.is_some()
    }
}

/// FNV-1a of 64 bits, carried on from the hash of what came before.
pub const fn hash(before: u64, mut bytes: &[u8]) -> u64 {
    let mut hash = before ^ 0xcbf2_9ce4_8422_2325;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x100_0000_01b3), rest);
    }
    hash
}

/// Implements [`Pack`] for a struct, given all its fields.
#[doc(hidden)]
#[macro_export]
macro_rules! packed_fields {
    ($name:ident { $($field:tt: $type:ty),* $(,)? }) => {
        const _: () = {
            use $crate::effect::schema::packed::{Pack, Packer, Unpacker, hash};

            impl Pack for $name {
                const LAYOUT: u64 = {
                    let mut layout = 0;
                    $(layout = hash(layout ^ <$type>::LAYOUT, stringify!($field).as_bytes());)*
                    layout
                };

                fn pack(&self, out: &mut Packer) {
                    $(self.$field.pack(out);)*
                }

                fn unpack(from: &mut Unpacker) -> Self {
                    Self { $($field: Pack::unpack(from),)* }
                }
            }
        };
    };
}

packed_fields!(Color { 0: [u8; 3] });
packed_fields!(Range { min: f64, max: f64 });
packed_fields!(Curve { keys: Vec<CurveKey>, smooth: bool, independent: bool });
packed_fields!(CurveKey { time: f64, value: f64, envelope: f64 });
packed_fields!(Gradient { keys: Vec<GradientKey>, smooth: bool, independent: bool });
packed_fields!(GradientKey { time: f64, color: Color, envelope: Color });
packed_fields!(Path { keys: Vec<PathKey>, smooth: bool, closed: bool });
packed_fields!(PathKey { time: f64, offset: [f64; 2] });
packed_fields!(Keyframes { keys: Vec<Keyframe>, smooth: bool });
packed_fields!(Keyframe { time: f64, value: TrackValue, easing: Easing });
packed_fields!(Parameter { name: String, default: TrackValue, min: Option<f64>, max: Option<f64>, glide: f64 });
packed_fields!(Binding { parameter: String, keys: Option<Keyframes> });
packed_fields!(Variant { name: String, values: BTreeMap<String, TrackValue>, contents: BTreeMap<String, Content> });
packed_fields!(ContentParameter { name: String, default: Content });

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Pack for $type {
            const LAYOUT: u64 = hash(0, stringify!($type).as_bytes());

            fn pack(&self, out: &mut Packer) {
                out.bytes.extend(self.to_le_bytes());
            }

            #[inline(never)]
            fn unpack(from: &mut Unpacker) -> Self {
                let bytes = from.bytes.split_off(..size_of::<Self>()).and_then(|it| it.try_into().ok());
                Self::from_le_bytes(bytes.unwrap_or_default())
            }
        }
    )*};
}

numbers!(u8, u32, f64);

impl Pack for bool {
    const LAYOUT: u64 = hash(0, b"bool");

    fn pack(&self, out: &mut Packer) {
        u8::from(*self).pack(out);
    }

    fn unpack(from: &mut Unpacker) -> Self {
        u8::unpack(from) != 0
    }
}

impl<C: Options> Pack for C {
    const LAYOUT: u64 = hash(0, C::JOINED_NAMES.as_bytes());

    fn pack(&self, out: &mut Packer) {
        (self.index() as u8).pack(out);
    }

    fn unpack(from: &mut Unpacker) -> Self {
        Self::OPTIONS[usize::from(u8::unpack(from)) % Self::OPTIONS.len()]
    }
}

impl<T: Pack, const N: usize> Pack for [T; N] {
    const LAYOUT: u64 = hash(T::LAYOUT, &[N as u8]);

    fn pack(&self, out: &mut Packer) {
        self.iter().for_each(|it| it.pack(out));
    }

    fn unpack(from: &mut Unpacker) -> Self {
        std::array::from_fn(|_| T::unpack(from))
    }
}

impl<T: Pack> Pack for Option<T> {
    const LAYOUT: u64 = hash(T::LAYOUT, b"Option");

    fn pack(&self, out: &mut Packer) {
        self.is_some().pack(out);
        self.iter().for_each(|it| it.pack(out));
    }

    fn unpack(from: &mut Unpacker) -> Self {
        bool::unpack(from).then(|| T::unpack(from))
    }
}

impl<T: Pack> Pack for Vec<T> {
    const LAYOUT: u64 = hash(T::LAYOUT, b"Vec");

    fn pack(&self, out: &mut Packer) {
        for item in self {
            true.pack(out);
            item.pack(out);
        }
        false.pack(out);
    }

    fn unpack(from: &mut Unpacker) -> Self {
        let mut items = Vec::new();
        while bool::unpack(from) && from.has_room_for(size_of::<T>()) {
            items.push(T::unpack(from));
        }
        items
    }
}

impl<K: Pack + Ord, V: Pack> Pack for BTreeMap<K, V> {
    const LAYOUT: u64 = hash(K::LAYOUT, &V::LAYOUT.to_le_bytes());

    fn pack(&self, out: &mut Packer) {
        for (key, value) in self {
            true.pack(out);
            key.pack(out);
            value.pack(out);
        }
        false.pack(out);
    }

    fn unpack(from: &mut Unpacker) -> Self {
        let mut map = Self::new();
        while bool::unpack(from) && from.has_room_for(size_of::<(K, V)>()) {
            map.insert(K::unpack(from), V::unpack(from));
        }
        map
    }
}

impl Pack for String {
    const LAYOUT: u64 = hash(0, b"String");

    fn pack(&self, out: &mut Packer) {
        self.clone().into_bytes().pack(out);
    }

    fn unpack(from: &mut Unpacker) -> Self {
        Self::from_utf8(Pack::unpack(from)).unwrap_or_default()
    }
}

/// The bytes of an embedded picture.
impl Pack for Arc<[u8]> {
    const LAYOUT: u64 = hash(0, b"base64");

    fn pack(&self, out: &mut Packer) {
        let encoded = BASE64_STANDARD.encode(self);
        let start = out.text.find(&encoded).expect("a preset spells out each of its pictures");
        [start, start + encoded.len()].map(|it| it as u32).pack(out);
    }

    fn unpack(from: &mut Unpacker) -> Self {
        let [start, end] = <[u32; 2]>::unpack(from).map(|it| it as usize);
        let encoded =
            from.text.get(start..end).filter(|it| from.has_room_for(it.len())).unwrap_or_default();
        BASE64_STANDARD.decode(encoded).unwrap_or_default().into()
    }
}

/// Packs the number of an enum's variant, and its value.
fn variant(out: &mut Packer, number: u8, value: &impl Pack) {
    number.pack(out);
    value.pack(out);
}

impl Pack for TrackValue {
    const LAYOUT: u64 = hash(Color::LAYOUT, b"Number, Color, Pair");

    fn pack(&self, out: &mut Packer) {
        match self {
            Self::Number(number) => variant(out, 0, number),
            Self::Color(color) => variant(out, 1, color),
            Self::Pair(pair) => variant(out, 2, pair),
        }
    }

    fn unpack(from: &mut Unpacker) -> Self {
        match u8::unpack(from) {
            0 => Self::Number(Pack::unpack(from)),
            1 => Self::Color(Pack::unpack(from)),
            _ => Self::Pair(Pack::unpack(from)),
        }
    }
}

impl Pack for Content {
    const LAYOUT: u64 = hash(Sprite::LAYOUT, b"Text, Picture");

    fn pack(&self, out: &mut Packer) {
        match self {
            Self::Text(text) => variant(out, 0, text),
            Self::Picture(sprite) => variant(out, 1, sprite),
        }
    }

    fn unpack(from: &mut Unpacker) -> Self {
        match u8::unpack(from) {
            0 => Self::Text(Pack::unpack(from)),
            _ => Self::Picture(Pack::unpack(from)),
        }
    }
}

impl Pack for Easing {
    const LAYOUT: u64 = hash(EasingCurve::LAYOUT, b"Linear, Step, In, Out, InOut, Bezier");

    fn pack(&self, out: &mut Packer) {
        match self {
            Self::Linear => 0_u8.pack(out),
            Self::Step => 1_u8.pack(out),
            Self::In(curve) => variant(out, 2, curve),
            Self::Out(curve) => variant(out, 3, curve),
            Self::InOut(curve) => variant(out, 4, curve),
            Self::Bezier(points) => variant(out, 5, points),
        }
    }

    fn unpack(from: &mut Unpacker) -> Self {
        match u8::unpack(from) {
            0 => Self::Linear,
            1 => Self::Step,
            2 => Self::In(Pack::unpack(from)),
            3 => Self::Out(Pack::unpack(from)),
            4 => Self::InOut(Pack::unpack(from)),
            _ => Self::Bezier(Pack::unpack(from)),
        }
    }
}

impl Pack for Aspect {
    const LAYOUT: u64 = hash(Curve::LAYOUT, b"Sprite, Curve");

    fn pack(&self, out: &mut Packer) {
        match self {
            Self::Sprite => None::<Curve>.pack(out),
            Self::Curve(curve) => Some(curve.clone()).pack(out),
        }
    }

    fn unpack(from: &mut Unpacker) -> Self {
        Option::unpack(from).map_or(Self::Sprite, Self::Curve)
    }
}

impl Pack for Sprite {
    const LAYOUT: u64 =
        hash(Builtin::LAYOUT, b"Builtin, Image, Embedded, Text, DrawnText, Label, Parameter, List");

    fn pack(&self, out: &mut Packer) {
        match self {
            Self::Builtin(builtin) => variant(out, 0, builtin),
            Self::Image(path) => variant(out, 1, path),
            Self::Embedded(png) => variant(out, 2, png),
            Self::Text(text) => variant(out, 3, text),
            Self::DrawnText(png) => variant(out, 4, png),
            Self::Label(label) => variant(out, 5, label),
            Self::Parameter(name) | Self::PlayedParameter(name, _) => variant(out, 6, name),
            Self::List(sprites) => variant(out, 7, sprites),
            // A bundle has its PNG in its place, so a new illustration leaves the layout as it is.
            Self::Illustration(illustration) => variant(out, 2, &Arc::from(illustration.png())),
        }
    }

    fn unpack(from: &mut Unpacker) -> Self {
        match u8::unpack(from) {
            0 => Self::Builtin(Pack::unpack(from)),
            1 => Self::Image(Pack::unpack(from)),
            2 => Self::Embedded(Pack::unpack(from)),
            3 => Self::Text(Pack::unpack(from)),
            4 => Self::DrawnText(Pack::unpack(from)),
            5 => Self::Label(Pack::unpack(from)),
            6 => Self::Parameter(Pack::unpack(from)),
            // A list in a list is an error, and lists without end would overflow the stack.
            _ if from.is_in_list_of_sprites => Self::List(Vec::new()),
            _ => {
                from.is_in_list_of_sprites = true;
                let sprites = Pack::unpack(from);
                from.is_in_list_of_sprites = false;
                Self::List(sprites)
            }
        }
    }
}
