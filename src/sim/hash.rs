//! Every random value: a hash of (seed, particle, channel).

use fearless_simd::{Fallback, prelude::*};

use super::lanes::{Floats, Words, to_floats};

/// What a random value is for. A channel's number never changes, or saved effects would.
///
/// That of a curve or a colour is also the first of a family, with one channel for each key.
#[derive(Clone, Copy)]
pub enum Channel {
    Lifetime = 1,
    Speed = 2,
    Spread = 3,
    Rotation = 4,
    Spin = 5,
    Size = 6,
    Opacity = 7,
    Squash = 8,
    ShapeU = 9,
    ShapeV = 10,
    Flow = 11,
    FlipbookStart = 12,
    FlipbookRate = 13,
    /// The first of a family: every 32nd number from here on is taken.
    FlipbookCell = 14,
    /// The first of a family, one for each draw of a shuffle. A round takes the place of a key.
    DeckShuffle = 15,
    /// Likewise.
    PaletteShuffle = 16,
    RadialAcceleration = 17,
    TangentialAcceleration = 18,
    SpeedOverLife = 19,
    OrbitSpeed = 20,
    OrbitRadius = 21,
    Turbulence = 22,
    RotationOverLife = 23,
    FlutterSpeed = 24,
    FlutterPhase = 25,
    OtherColor = 26,
    Mirror = 27,
    ShapeW = 28,
    Red = 29,
    Green = 30,
    Blue = 31,
}

const KEY_FACTOR: u32 = 0x9E37_79B1;
const CHANNEL_FACTOR: u32 = 0x85EB_CA77;

/// The (seed, particle) half of the hash, mixed once and rolled for each channel.
#[derive(Clone, Copy)]
pub struct Dice<S: Simd>(pub Words<S>);

impl<S: Simd> Dice<S> {
    #[inline(always)]
    pub fn new(seed: u32, keys: Words<S>) -> Self {
        Self(mix::<S>(((keys + 1) * KEY_FACTOR) ^ seed))
    }

    #[inline(always)]
    pub fn bits(self, channel: Channel) -> Words<S> {
        mix::<S>(self.0 ^ (channel as u32 + 1).wrapping_mul(CHANNEL_FACTOR))
    }

    /// The bits of each lane's own `nth` channel in the family that starts at `first`.
    #[inline(always)]
    pub fn nth_bits(self, first: Channel, nth: Words<S>) -> Words<S> {
        mix::<S>(self.0 ^ (((nth << 5) + (first as u32 + 1)) * CHANNEL_FACTOR))
    }

    /// From 0 up to, but never at, 1.
    #[inline(always)]
    pub fn unit(self, channel: Channel) -> Floats<S> {
        to_unit::<S>(self.bits(channel))
    }

    /// From -1 to 1.
    #[inline(always)]
    pub fn signed(self, channel: Channel) -> Floats<S> {
        self.unit(channel) * 2.0 - 1.0
    }

    /// Likewise, for the `nth` channel in the family that starts at `first`.
    #[inline(always)]
    pub fn nth_signed(self, first: Channel, nth: u32) -> Floats<S> {
        to_unit::<S>(self.nth_bits(first, S::u32s::splat(self.0.token(), nth))) * 2.0 - 1.0
    }
}

impl Dice<Fallback> {
    /// One particle's dice, in every lane.
    pub fn of_one(seed: u32, key: u64) -> Self {
        Self::new(seed, (key as u32).simd_into(Fallback::new()))
    }
}

/// floor(bits / 2^32 * count), exactly, for a count of at most 2^16.
#[inline(always)]
pub fn pick<S: Simd>(bits: Words<S>, count: u32) -> Words<S> {
    ((bits >> 16) * count + (((bits & 0xFFFF) * count) >> 16)) >> 16
}

#[inline(always)]
fn to_unit<S: Simd>(bits: Words<S>) -> Floats<S> {
    to_floats::<S>(bits >> 8) * (1.0 / (1 << 24) as f32)
}

#[inline(always)]
fn mix<S: Simd>(x: Words<S>) -> Words<S> {
    let x = x + 0x9E37_79B9;
    let x = (x ^ (x >> 16)) * 0x21F0_AAAD;
    let x = (x ^ (x >> 15)) * 0x735A_2D97;
    x ^ (x >> 15)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_stages_match_sprays_vectors() {
        let text = include_str!("../../tests/golden/hash-vectors.json");
        let vectors: Vec<serde_json::Value> = serde_json::from_str(text).unwrap();
        assert!(!vectors.is_empty());
        for vector in vectors {
            let field = |name: &str| vector[name].as_u64().unwrap() as u32;
            let dice = Dice::of_one(field("seed"), field("key").into());
            let channel = (field("channel") + 1).wrapping_mul(CHANNEL_FACTOR);
            let stages = [dice.0[0], mix::<Fallback>(dice.0 ^ channel)[0]];
            assert_eq!(stages, [field("stream"), field("mixed")]);
        }
    }

    /// A table of 8 by 8 for two rolls is flat only if each is uniform and neither tells of the other.
    #[test]
    fn channels_are_uniform_and_uncorrelated_with_each_other_and_the_next_particles() {
        const PARTICLES: usize = 16_000;
        let eighths = |channel: u32| -> Vec<_> {
            let roll = |index: u64| {
                mix::<Fallback>(
                    Dice::of_one(5, 2 * index).0 ^ (channel + 1).wrapping_mul(CHANNEL_FACTOR),
                )
            };
            (0..=PARTICLES as u64).map(|index| (roll(index)[0] >> 29) as usize).collect()
        };
        let channels: Vec<_> = (1..=2 * Channel::Blue as u32 + 1).map(eighths).collect();
        for (index, ours) in channels.iter().enumerate() {
            for theirs in channels[..index].iter().map(|it| &it[..]).chain([&ours[1..]]) {
                let mut counts = [0.0; 64];
                ours.iter().zip(theirs).take(PARTICLES).for_each(|(a, b)| counts[a * 8 + b] += 1.0);
                let expected = PARTICLES as f64 / 64.0;
                let chi_square: f64 =
                    counts.iter().map(|it| (it - expected).powi(2) / expected).sum();
                // With 63 degrees of freedom, chance passes this about once in a million tables.
                assert!(chi_square < 132.0, "{chi_square} for channel {}", index + 1);
            }
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::effect::arbitrary::seeded(256))]

        #[test]
        fn a_pick_is_the_high_half_of_the_product(bits: u32, count in 1u32..=1 << 16) {
            let found = pick::<Fallback>(bits.simd_into(Fallback::new()), count)[0];
            assert_eq!(u64::from(found), (u64::from(bits) * u64::from(count)) >> 32);
        }
    }
}
