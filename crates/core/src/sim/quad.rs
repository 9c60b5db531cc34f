//! What the simulation hands to a renderer.

use bytemuck::{Pod, Zeroable};

use crate::effect::Blend;

/// One particle or one piece of a strip, ready to draw.
///
/// Its 32 bytes can be uploaded as they are, as one instance. The manual's page on drawing has their
/// layout, and the shader that reads them.
// Its twins are in `shaders/`, in `runtimes/c/src/quads.rs` and in `quad_lanes.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Quad {
    center: [f32; 2],
    /// A particle is mirrored along a negative side. For a piece of a strip, a negative length says
    /// that it has a [span](Self::span), and a negative width that it is not joined to others.
    size: [f32; 2],
    angle_degrees: f32,
    /// A piece with a span keeps that in the low [`Self::SPAN_BITS`] of the four channels.
    color: [u16; 4],
    /// Its top two bits are [`Self::TRAIL`] and [`Self::FADED`].
    cell: u16,
    /// How additive it is, in 255ths, unless it is [`Self::MULTIPLY`] or [`Self::SCREEN`].
    blend: u8,
    emitter: u8,
}

const _: () = assert!(size_of::<Quad>() == 32 && cfg!(target_endian = "little"));

impl Quad {
    pub(super) const TRAIL: u32 = 1 << 15;
    /// Marks a cell that is counted in steps of 1 / [`Self::FADE_STEPS`].
    pub(super) const FADED: u32 = 1 << 14;
    pub(super) const FADE_STEPS: u32 = 64;
    // No eye can tell these two amounts of added light from their neighbours.
    const MULTIPLY: u8 = 1;
    const SCREEN: u8 = 2;
    pub(super) const SPAN_BITS: u16 = 6;
    pub(super) const SPAN_MASK: u16 = (1 << Self::SPAN_BITS) - 1;
    /// The right edge of a picture, as a span stores it.
    pub(super) const WHOLE_SPAN: f32 = ((1 << (2 * Self::SPAN_BITS)) - 1) as f32;

    /// Its centre, in pixels from the stage's centre: right, then down.
    pub fn center(&self) -> [f32; 2] {
        self.center
    }

    /// Its width and height in pixels, before it is turned.
    pub fn size(&self) -> [f32; 2] {
        self.size.map(f32::abs)
    }

    /// Whether its picture is flipped left for right, and top for bottom.
    pub fn mirrored(&self) -> [bool; 2] {
        self.size.map(|side| side.is_sign_negative() && !self.is_trail())
    }

    /// How far it is turned, clockwise.
    pub fn angle_degrees(&self) -> f32 {
        self.angle_degrees
    }

    /// Straight red, green and blue, then opacity, each from 0 to 1.
    pub fn color(&self) -> [f32; 4] {
        let unused = self.unused_color_bits();
        self.color.map(|channel| f32::from(channel >> unused) / f32::from(u16::MAX >> unused))
    }

    /// From 0, which covers what is behind, to 1, which only adds light.
    pub fn additive(&self) -> f32 {
        if self.blend() == Blend::Normal { f32::from(self.blend) / f32::from(u8::MAX) } else { 0.0 }
    }

    /// How it is combined with what is behind it.
    pub fn blend(&self) -> Blend {
        match self.blend {
            Self::MULTIPLY => Blend::Multiply,
            Self::SCREEN => Blend::Screen,
            _ => Blend::Normal,
        }
    }

    /// The cell of its sprite's sheet. For a plain flipbook, that counts across and then down.
    pub fn cell(&self) -> usize {
        (self.cell_in_steps() / Self::FADE_STEPS) as usize
    }

    /// How far its cell has faded into the next one, from 0 up to 1. A flipbook's first
    /// frame follows its last.
    pub fn cell_fade(&self) -> f32 {
        (self.cell_in_steps() % Self::FADE_STEPS) as f32 / Self::FADE_STEPS as f32
    }

    /// Whether it is a piece of a strip: of a trail, a ribbon or a beam. Its width is its length along
    /// the strip. Without a [span](Self::span), it shows its picture's middle column all along that.
    pub fn is_trail(&self) -> bool {
        u32::from(self.cell) & Self::TRAIL != 0
    }

    /// For a piece of a strip that has its picture along it: where in that picture the piece starts
    /// and ends, from 0 at the left to 1 at the right.
    pub fn span(&self) -> Option<[f32; 2]> {
        let [a, b, c, d] = self.color.map(|channel| channel & Self::SPAN_MASK);
        let share =
            |[high, low]: [u16; 2]| f32::from(high << Self::SPAN_BITS | low) / Self::WHOLE_SPAN;
        (self.unused_color_bits() > 0).then(|| [[a, b], [c, d]].map(share))
    }

    /// Whether it is a piece of a strip that is drawn joined to its neighbours.
    pub(crate) fn is_joinable(&self) -> bool {
        self.is_trail() && self.size[1].is_sign_positive()
    }

    /// A copy with its size and its opacity multiplied.
    #[doc(hidden)]
    pub fn scaled(self, size: f32, opacity: f32) -> Self {
        let [red, green, blue, own] = self.color();
        let resized = Self { size: self.size.map(|side| side * size), ..self };
        resized.with_color([red, green, blue, own * opacity])
    }

    /// A copy with this colour and opacity, which only covers what is behind it.
    #[doc(hidden)]
    pub fn covering(self, color: [f32; 4]) -> Self {
        Self { blend: 0, ..self.with_color(color) }
    }

    /// A copy of a piece with this length, which is drawn as a plain rectangle.
    #[doc(hidden)]
    pub fn unjoined(self, length: f32) -> Self {
        Self { size: [length.copysign(self.size[0]), -self.size[1].abs()], ..self }
    }

    /// A copy that shows another row of the sprite table.
    pub(super) fn of_sprite(self, row: u8) -> Self {
        Self { emitter: row, ..self }
    }

    /// A quad of its angle and colour, at an offset from it.
    pub(super) fn part(self, [right, down]: [f32; 2], size: [f32; 2], cell: u16) -> Self {
        Self { center: [self.center[0] + right, self.center[1] + down], size, cell, ..self }
    }

    /// A copy of a particle whose sides are longer by this much, unless they are shorter than that.
    pub(super) fn grown(self, px: f32) -> Self {
        let px = if self.is_trail() { 0.0 } else { px };
        Self { size: self.size.map(|side| side + side.clamp(-px, px)), ..self }
    }

    /// Whether it is a particle that shows one cell.
    pub(crate) fn is_plain(&self) -> bool {
        u32::from(self.cell) & (Self::TRAIL | Self::FADED) == 0
    }

    /// Whether two quads have the same sprite and blend, and are plain, or are not, in the same way.
    #[inline(always)]
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let last_word = |quad| bytemuck::cast_ref::<Self, [u32; 8]>(quad)[7];
        last_word(self) ^ last_word(other) < Self::FADED
    }

    #[inline]
    fn with_color(mut self, color: [f32; 4]) -> Self {
        let unused = self.unused_color_bits();
        for (channel, value) in self.color.iter_mut().zip(color) {
            let rounded = (value.clamp(0.0, 1.0) * f32::from(u16::MAX >> unused) + 0.5) as u16;
            *channel = rounded << unused | *channel & !(u16::MAX << unused);
        }
        self
    }

    /// How many of each channel's low bits are no part of the colour.
    #[inline]
    fn unused_color_bits(&self) -> u16 {
        if self.is_trail() && self.size[0].is_sign_negative() { Self::SPAN_BITS } else { 0 }
    }

    fn cell_in_steps(&self) -> u32 {
        let bits = u32::from(self.cell);
        bits % Self::FADED * if bits & Self::FADED == 0 { Self::FADE_STEPS } else { 1 }
    }

    /// The index of its emitter in the effect, which also names its sprite. In the frame of a
    /// [`Batch`](crate::Batch), and for the game's own text or picture, it is only the index of its sprite in the
    /// atlas. Each of [`Player::particles`](crate::Player::particles) has its emitter's.
    pub fn emitter(&self) -> usize {
        self.emitter.into()
    }

    /// The byte that says how a quad blends.
    pub(super) fn blend_byte(blend: Blend, additive: f64) -> u8 {
        match (blend, (additive * 255.0).round() as u8) {
            (Blend::Multiply, _) => Self::MULTIPLY,
            (Blend::Screen, _) => Self::SCREEN,
            (Blend::Normal, Self::MULTIPLY) => 0,
            (Blend::Normal, Self::SCREEN) => Self::SCREEN + 1,
            (Blend::Normal, byte) => byte,
        }
    }

    /// The last word of a quad at cell 0.
    pub(super) fn tag(emitter: u8, blend_byte: u8) -> u32 {
        u32::from_le_bytes([0, 0, blend_byte, emitter])
    }
}
