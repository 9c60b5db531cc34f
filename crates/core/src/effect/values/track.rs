//! Tracks: the things about an emitter that keyframes and parameters can scale or shift.

use crate::effect::values::choice::{Choice, choice};
use crate::effect::{Color, TrackValue};
use crate::limits;

choice! {
    /// One thing about an emitter that keyframes and parameters can scale or shift.
    #[derive(PartialOrd, Ord)]
    pub enum Track {
        /// Multiplies the stream's rate.
        Rate = "rate",
        /// Multiplies a burst's count.
        Count = "count",
        /// Multiplies the lifetime of a particle that is born.
        Lifetime = "lifetime",
        /// Multiplies the shape's width and height.
        ShapeSize = "shape_size",
        /// Adds degrees to the emitter's angle.
        Angle = "angle",
        /// Multiplies the spread of a particle that is born.
        Spread = "spread",
        /// Multiplies the speed of a particle that is born.
        Speed = "speed",
        /// Multiplies the size of a particle that is born, for all its life.
        BirthSize = "birth_size",
        /// Tints a particle that is born, for all its life.
        BirthColor = "birth_color",
        /// Multiplies every number in the label of a particle that is born. A sprite's label follows it.
        CountUp = "count_up",
        /// Multiplies the size of every live particle.
        Size = "size",
        /// Multiplies the opacity of every live particle.
        Opacity = "opacity",
        /// Tints every live particle.
        Color = "color",
        /// Turns the hue of every live particle by this many degrees.
        Hue = "hue",
        /// The share of each picture that shows, from 0 to 1.
        Fill = "fill",
        /// Multiplies distances from the centre of the transform, and each quad's width and height.
        Scale = "scale",
        /// Then turns everything about that centre by this many degrees.
        Turn = "turn",
        /// Then moves everything by this many pixels: right, then down.
        Offset = "offset",
        /// Adds smooth noise of at most this many pixels to the offset.
        Shake = "shake",
        /// Adds smooth noise of at most this many degrees to the turn.
        Wobble = "wobble",
    }
}

#[doc(hidden)]
impl Track {
    /// Those that move an emitter, a group or the effect as a whole.
    pub const TRANSFORMS: [Self; 5] =
        [Self::Scale, Self::Turn, Self::Offset, Self::Shake, Self::Wobble];

    /// Whether it is one of [`Self::TRANSFORMS`].
    pub fn is_transform(self) -> bool {
        self >= Self::Scale
    }

    /// Whether its sources are added up. Otherwise they are multiplied.
    pub fn is_added(self) -> bool {
        matches!(self, Self::Angle | Self::Hue) || self >= Self::Turn
    }

    /// Whether it is measured in pixels.
    pub fn is_length(self) -> bool {
        matches!(self, Self::Offset | Self::Shake)
    }

    /// Whether it takes a pair as well as a number.
    pub fn takes_pairs_too(self) -> bool {
        matches!(self, Self::ShapeSize | Self::Scale)
    }

    /// Whether it applies to every live particle in each frame, and not as particles are born.
    pub fn is_live(self) -> bool {
        self >= Self::Size
    }

    /// Whether the number of live particles depends on it.
    pub fn decides_population(self) -> bool {
        self <= Self::Lifetime
    }

    /// The value that changes nothing.
    pub fn neutral(self) -> TrackValue {
        match self {
            Self::Color | Self::BirthColor => TrackValue::Color(Color::WHITE),
            Self::Offset => TrackValue::Pair([0.0; 2]),
            _ => TrackValue::Number(if self.is_added() { 0.0 } else { 1.0 }),
        }
    }

    /// Whether a keyframe or a parameter of this kind suits it.
    pub fn takes(self, value: TrackValue) -> bool {
        value.kind() == self.neutral().kind()
            || self.takes_pairs_too() && matches!(value, TrackValue::Pair(_))
    }

    /// The least and the most that its value can be, whatever its sources say.
    pub fn bounds(self) -> [f64; 2] {
        match self {
            Self::Shake | Self::Wobble => [0.0, limits::MAGNITUDE],
            _ if self.is_added() => [-limits::MAGNITUDE, limits::MAGNITUDE],
            Self::ShapeSize => [0.0, limits::SHAPE_GAIN],
            Self::Fill => [0.0, 1.0],
            _ => [0.0, limits::GAIN],
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|track| track.name() == name)
    }
}
