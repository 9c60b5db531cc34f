//! What the simulation hands to a renderer.

use std::ops::Deref;

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use super::lanes::{Floats, MOST_LANES, Words, clamp_to_unit, lane_count, to_words};

/// One particle, ready to draw. Its layout may change between releases.
// Its twin is `Quad` in `shaders/particles.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Quad {
    center: [f32; 2],
    /// A negative side is mirrored.
    size: [f32; 2],
    angle_degrees: f32,
    color: [u16; 4],
    /// Under [`Self::TRAIL`] and [`Self::FADED`].
    cell: u16,
    additive: u8,
    emitter: u8,
}

const _: () = assert!(size_of::<Quad>() == 32 && cfg!(target_endian = "little"));

impl Quad {
    pub(super) const TRAIL: u32 = 1 << 15;
    /// Marks a cell that is counted in steps of 1 / [`Self::FADE_STEPS`].
    pub(super) const FADED: u32 = 1 << 14;
    pub(super) const FADE_STEPS: u32 = 64;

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
        self.size.map(f32::is_sign_negative)
    }

    /// How far it is turned, clockwise.
    pub fn angle_degrees(&self) -> f32 {
        self.angle_degrees
    }

    /// Straight red, green and blue, then opacity, each from 0 to 1.
    pub fn color(&self) -> [f32; 4] {
        self.color.map(|channel| f32::from(channel) / f32::from(u16::MAX))
    }

    /// From 0, which covers what is behind, to 1, which only adds light.
    pub fn additive(&self) -> f32 {
        f32::from(self.additive) / f32::from(u8::MAX)
    }

    /// The flipbook cell, counted from left to right and then down.
    pub fn cell(&self) -> usize {
        (self.cell_in_steps() / Self::FADE_STEPS) as usize
    }

    /// How far its cell has faded into the next one, from 0 up to 1. The first follows the last.
    pub fn cell_fade(&self) -> f32 {
        (self.cell_in_steps() % Self::FADE_STEPS) as f32 / Self::FADE_STEPS as f32
    }

    /// Whether it is a piece of a trail, which shows its picture's middle column all along its width.
    pub fn is_trail(&self) -> bool {
        u32::from(self.cell) & Self::TRAIL != 0
    }

    /// A copy with its size and its opacity multiplied.
    pub(crate) fn scaled(mut self, size: f32, opacity: f32) -> Self {
        self.size = self.size.map(|side| side * size);
        self.color[3] = (f32::from(self.color[3]) * opacity).round() as u16;
        self
    }

    fn cell_in_steps(&self) -> u32 {
        let bits = u32::from(self.cell);
        bits % Self::FADED * if bits & Self::FADED == 0 { Self::FADE_STEPS } else { 1 }
    }

    /// The index of its emitter in the effect, which also names its sprite.
    pub fn emitter(&self) -> usize {
        self.emitter.into()
    }

    /// The last word of a quad at cell 0.
    pub(super) fn tag(emitter: usize, additive: f64) -> u32 {
        u32::from_le_bytes([0, 0, (additive * 255.0).round() as u8, emitter as u8])
    }

    /// A colour channel or an opacity as a quad stores it.
    #[inline(always)]
    pub(super) fn pack_unit<S: Simd>(value: Floats<S>) -> Words<S> {
        to_words::<S>(clamp_to_unit::<S>(value) * f32::from(u16::MAX) + 0.5)
    }
}

/// A vector of quads, field by field.
pub(super) struct QuadLanes<S: Simd> {
    pub center: [Floats<S>; 2],
    pub size: [Floats<S>; 2],
    pub angle_degrees: Floats<S>,
    pub color: [Words<S>; 3],
    pub opacity: Words<S>,
    pub cell_and_tag: Words<S>,
}

impl<S: Simd> QuadLanes<S> {
    /// Writes as many of the lanes as `quads` has room for.
    #[inline(always)]
    pub fn store(self, quads: &mut [Quad]) {
        let [red, green, blue] = self.color;
        let fields: [Words<S>; 8] = [
            self.center[0].bitcast(),
            self.center[1].bitcast(),
            self.size[0].bitcast(),
            self.size[1].bitcast(),
            self.angle_degrees.bitcast(),
            red | (green << 16),
            blue | (self.opacity << 16),
            self.cell_and_tag,
        ];
        // Three perfect shuffles of eight vectors transpose them.
        let rows = riffle::<S>(riffle::<S>(riffle::<S>(fields)));
        if quads.len() == lane_count::<S>() {
            store_rows::<S>(rows, quads);
        } else {
            let mut whole = [Quad::zeroed(); MOST_LANES];
            store_rows::<S>(rows, &mut whole);
            quads.copy_from_slice(&whole[..quads.len()]);
        }
    }

    /// Writes each lane to the `nth` place of a group of `stride` quads.
    #[inline(always)]
    pub fn store_every(self, stride: usize, nth: usize, quads: &mut [Quad]) {
        if stride == 1 {
            return self.store(quads);
        }
        let mut whole = [Quad::zeroed(); MOST_LANES];
        self.store(&mut whole[..lane_count::<S>()]);
        for (group, quad) in quads.chunks_exact_mut(stride).zip(whole) {
            group[nth] = quad;
        }
    }
}

#[inline(always)]
fn riffle<S: Simd>([a, b, c, d, e, f, g, h]: [Words<S>; 8]) -> [Words<S>; 8] {
    let (ae, bf, cg, dh) = (a.interleave(e), b.interleave(f), c.interleave(g), d.interleave(h));
    [ae.0, ae.1, bf.0, bf.1, cg.0, cg.1, dh.0, dh.1]
}

#[inline(always)]
fn store_rows<S: Simd>(rows: [Words<S>; 8], quads: &mut [Quad]) {
    let words: &mut [u32] = bytemuck::cast_slice_mut(quads);
    // A length that the compiler knows keeps the rows in their registers.
    let words = &mut words[..rows.len() * lane_count::<S>()];
    for (index, row) in rows.iter().enumerate() {
        row.store_slice(&mut words[index * lane_count::<S>()..][..lane_count::<S>()]);
    }
}

/// The quads of one moment, back to front. It derefs to a slice of them.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    pub(crate) quads: &'a [Quad],
    /// Differs between any two evaluations, by any player, so that a renderer can tell whether
    /// it has these quads already.
    pub(crate) id: u64,
}

impl<'a> Frame<'a> {
    /// The quads, for as long as the player is left alone.
    pub fn quads(&self) -> &'a [Quad] {
        self.quads
    }
}

impl Deref for Frame<'_> {
    type Target = [Quad];

    fn deref(&self) -> &[Quad] {
        self.quads
    }
}
