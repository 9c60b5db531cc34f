//! Quads as plain textured triangles, for a host that has its own renderer.

mod cutting;
mod outline;
mod plain;
#[cfg(test)]
mod tests;
mod texture;
mod vertex;

use std::ops::Range;

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use self::cutting::Scissors;
use self::outline::Outline;
use self::texture::Texture;
use crate::effect::Blend;
use crate::sim::simd::{MOST_LANES, Machine};
use crate::sim::{Cut, Draw, Frame, Quad};
use crate::sprite::{Atlas, Sheet};

pub use vertex::Vertex;

/// The two triangles of a quad's four vertices.
const QUAD_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// A frame as textured triangles. Keep it from frame to frame, and it allocates only as it grows.
///
/// Draw it with the [atlas's pixels](Atlas::pixels) as a linearly filtered texture, and multiply each
/// texel by the colour. Each of its [runs](Self::runs) takes one draw, with these blend factors:
///
/// | [`Blend`] | source | destination |
/// | --- | --- | --- |
/// | `Normal` | one | one minus source alpha |
/// | `Multiply` | destination colour | one minus source alpha |
/// | `Screen` | one | one minus source colour |
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// Four for each quad. It is longer than the frame, so that whole vectors can be written.
    corners: Vec<[Vertex; 4]>,
    quad_count: usize,
    /// Enough for the most quads so far.
    indices: Vec<[u32; 6]>,
    runs: Vec<(Blend, Range<usize>)>,
    /// For each of the frame's widgets, the indices that are behind it.
    widget_places: Vec<usize>,
    scissors: Scissors,
    /// The ids of the frame and of the atlas that it holds, and their scale.
    source: Option<([u64; 2], f32)>,
}

impl Mesh {
    /// Replaces its contents with `frame`. `scale` is the screen's pixels per pixel of the frame, which
    /// decides only how large a copy of each sprite to use. If nothing has changed, it does no work.
    pub fn fill(&mut self, frame: Frame, atlas: &Atlas, scale: f32) {
        let atlas = frame.atlas(atlas);
        let source = Some(([frame.id, atlas.id()], scale));
        if std::mem::replace(&mut self.source, source) == source {
            return;
        }
        self.quad_count = 0;
        self.runs.clear();
        self.widget_places.clear();
        let (level, texture) = (Machine::detect().level, Texture::new(atlas, scale));
        for Draw { quads, blend, cut } in frame.draws() {
            let (start, is_after_widget) =
                (6 * self.quad_count, self.place_widgets(frame, quads.start));
            let uncut = cut.map_or(quads.len(), |it| it.clips[0].uncut_quads as usize);
            let (whole, rest) = frame.quads[quads].split_at(uncut);
            for (quads, cut) in [(whole, None), (rest, cut.as_ref())] {
                quads
                    .chunk_by(Quad::is_like)
                    .for_each(|alike| self.add(level, (alike, cut), texture));
            }
            match self.runs.last_mut().filter(|it| it.0 == blend && !is_after_widget) {
                Some((_, indices)) => indices.end = 6 * self.quad_count,
                None => self.runs.push((blend, start..6 * self.quad_count)),
            }
        }
        self.place_widgets(frame, frame.len());
        let missing = self.indices.len() as u32..self.quad_count as u32;
        self.indices.extend(missing.map(|quad| QUAD_INDICES.map(|it| 4 * quad + it)));
    }

    /// Four for each quad, in draw order, clockwise from the top left corner of its picture. A quad
    /// that is fading from one cell into the next has four for each cell, and one that is [cut](Cut) has four
    /// for each of its parts.
    pub fn vertices(&self) -> &[Vertex] {
        self.corners[..self.quad_count].as_flattened()
    }

    /// Six for each quad. They depend only on the number of vertices, so a host need upload them again
    /// only when there are more than before.
    pub fn indices(&self) -> &[u32] {
        self.indices[..self.quad_count].as_flattened()
    }

    /// The stretches of [`Self::indices`] that share a blend and have no widget in them, in draw order.
    pub fn runs(&self) -> &[(Blend, Range<usize>)] {
        &self.runs
    }

    /// For each of the frame's [widgets](Frame::widgets), how many of the indices are behind it.
    pub fn widget_places(&self) -> &[usize] {
        &self.widget_places
    }

    /// Notes the places of the widgets that are behind the quad at `index`. Returns whether any is new.
    fn place_widgets(&mut self, frame: Frame, index: usize) -> bool {
        let (known, count) = (
            self.widget_places.len(),
            frame.widgets.partition_point(|it| it.quads_behind <= index),
        );
        self.widget_places.resize(count, 6 * self.quad_count);
        count > known
    }

    /// Adds quads that are [alike](Quad::is_like).
    fn add(&mut self, level: Level, (quads, cut): (&[Quad], Option<&Cut>), texture: Texture) {
        let Some(sheet) = texture.sheets.get(quads[0].emitter()) else { return };
        // The particle at the head of a trail stands alone, and would waste most of a vector.
        if quads[0].is_plain() && quads.len() > 1 && cut.is_none() {
            let room = self.room(quads.len());
            dispatch!(level, simd => plain::write(simd, quads, (texture, sheet), room));
            self.quad_count += quads.len();
        } else {
            for (index, quad) in quads.iter().enumerate() {
                self.add_one((quad, cut), &Outline::new(quads, index), (texture, sheet));
            }
        }
    }

    fn add_one(
        &mut self,
        (quad, cut): (&Quad, Option<&Cut>),
        outline: &Outline,
        (texture, sheet): (Texture, &Sheet),
    ) {
        let (cell, fade, coverage) = (quad.cell(), quad.cell_fade(), 1.0 - quad.additive());
        let mut add_cell = |cell, share| {
            let vertices = outline.vertices(texture.rect(sheet, quad, cell), coverage, share);
            let Some(cut) = cut else { return self.push(vertices) };
            let mut scissors = std::mem::take(&mut self.scissors);
            scissors.cut(quad, vertices, cut, &mut |part| self.push(part));
            self.scissors = scissors;
        };
        if fade == 0.0 {
            return add_cell(cell, 1.0);
        }
        // The second cell is drawn over the first and dims it where both are opaque, so the first
        // one's opacity is raised to make up for that.
        add_cell(cell, (1.0 - fade) / (1.0 - quad.color()[3] * fade * coverage));
        add_cell(sheet.cell_after(cell), fade);
    }

    #[inline]
    fn push(&mut self, vertices: [Vertex; 4]) {
        self.room(1)[0] = vertices;
        self.quad_count += 1;
    }

    /// The places after those in use, with room for `count` quads and for the rest of their last vector.
    fn room(&mut self, count: usize) -> &mut [[Vertex; 4]] {
        let end = self.quad_count + count + MOST_LANES;
        if self.corners.len() < end {
            self.corners.resize(end, Zeroable::zeroed());
        }
        &mut self.corners[self.quad_count..]
    }
}
