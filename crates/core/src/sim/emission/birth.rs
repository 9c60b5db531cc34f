//! One birth: the values that follow from when a particle is born, and in what turn.

use glam::Vec2;

use super::clock::Moment;
use crate::effect::Color;

/// One particle, before its random values are rolled.
#[derive(Clone, Copy, Debug)]
pub struct Birth {
    pub key: u64,
    /// How many came before it from its source. It decides what the particle is dealt.
    pub ordinal: u64,
    pub moment: Moment,
    /// Where the emitter was. For particles that follow it, this leaves the emitter's motion out.
    pub place: Vec2,
    /// The velocity of the emitter or of the parent.
    pub carrier_velocity: Vec2,
    /// Its place from 0 to 1 in an even spacing.
    pub share: f32,
    /// What it inherits of its parent's colour.
    pub tint: Color,
    pub cause: Cause,
    /// The number of the values that the host has given its burst, or its ancestor's, or 0.
    pub values: u32,
    /// The age at which a collision ends it. Only a list of births knows this and the next.
    pub collision_ticks: u32,
    /// How many of its touches of the floor start children.
    pub touch_count: u16,
}

impl Birth {
    pub const NO_COLLISION: u32 = u32::MAX;
}

/// What caused the birth of a particle or, for a child, of its first ancestor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The effect itself. These births recur in a loop.
    Preset,
    /// An `emit`, or a move of the origin.
    Host,
}

impl Cause {
    pub const ALL: [Self; 2] = [Self::Preset, Self::Host];
}
