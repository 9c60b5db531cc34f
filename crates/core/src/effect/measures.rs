//! What the simulation needs to know of an effect's pictures.

use std::ops::Range;
use std::sync::Arc;

use super::typeface::Face;
use super::{Emitter, Sprite};

/// What the simulation needs to know of an effect's pictures: the opaque pixels of those that are
/// shapes, the proportions and the frames of those that are sprites, and the fonts of its labels. An
/// [`Atlas`](crate::Atlas) has them.
#[derive(Clone, Debug, Default)]
pub struct PictureMeasures {
    pub(crate) shapes: Vec<(Source, Arc<OpaquePixels>)>,
    pub(crate) sprites: Vec<(Source, Measures)>,
    /// Each by the path of its font, or by nothing for the host's usual one.
    pub(crate) faces: Vec<(String, Arc<Face>)>,
}

/// All that decides one picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// The picture as the preset names it.
    pub sprite: Sprite,
    /// For a text: the path of its font, or nothing for the built-in face.
    pub font: String,
}

impl Source {
    /// `sprite` is one of the pictures of `emitter`.
    pub fn new(sprite: &Sprite, emitter: &Emitter) -> Self {
        let font = if matches!(sprite, Sprite::Text(_)) { emitter.font.trim() } else { "" };
        Self { sprite: sprite.clone(), font: font.to_owned() }
    }
}

impl From<Sprite> for Source {
    fn from(sprite: Sprite) -> Self {
        Self { sprite, font: String::new() }
    }
}

/// A picture's size, and how it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measures {
    /// For an animation, that of one frame.
    pub size_px: [u32; 2],
    /// It is `None` for a still picture.
    pub animation: Option<Animation>,
}

/// An animated image, as frames that each last equally long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Animation {
    /// How many frames it has.
    pub frames: u32,
    /// How many of them play in a second.
    pub fps: f64,
}

impl PictureMeasures {
    /// The picture in which the emitter's particles are born.
    pub fn of_shape(&self, emitter: &Emitter) -> Option<&Arc<OpaquePixels>> {
        let source = Source::new(emitter.shape_image()?, emitter);
        self.shapes.iter().find(|it| it.0 == source).map(|it| &it.1)
    }

    /// `picture` is one of the emitter's.
    pub fn of_sprite(&self, picture: &Sprite, emitter: &Emitter) -> Option<Measures> {
        self.of_source(&Source::new(picture, emitter))
    }

    pub(crate) fn of_source(&self, source: &Source) -> Option<Measures> {
        self.sprites.iter().find(|it| it.0 == *source).map(|it| it.1)
    }

    /// What the emitter's label is set in.
    pub(crate) fn face_of(&self, emitter: &Emitter) -> Option<&Arc<Face>> {
        self.faces.iter().find(|it| it.0 == emitter.font.trim()).map(|it| &it.1)
    }

    /// Whether both say the same. For shapes it compares pointers, not pixels.
    pub(crate) fn is(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|it| it.shapes.iter().map(|it| Arc::as_ptr(&it.1)));
        let [our_faces, their_faces] = [self, other].map(|it| it.faces.iter().map(|it| it.1.id));
        ours.eq(theirs) && our_faces.eq(their_faces) && self.sprites == other.sprites
    }
}

/// The opaque pixels of one picture, as runs along its rows.
#[derive(Debug)]
pub struct OpaquePixels {
    /// The picture's width and height.
    pub size_px: [u32; 2],
    /// For each run: how many opaque pixels precede it, and its first pixel's row-major index.
    pub runs: Vec<[u32; 2]>,
    /// How many pixels are opaque.
    pub count: u32,
    /// The size of `colors`, which is the picture's own unless that is large.
    pub color_size_px: [u32; 2],
    /// Row by row, the mean colour of the opaque pixels that each of its texels covers.
    pub colors: Vec<[u8; 3]>,
}

/// The longest side of a shape's colours, which an export for Roblox has to spell out.
const MOST_COLOR_SIDE_PX: u32 = 256;

impl OpaquePixels {
    /// `colors` gives the pixels row by row, with `None` for one that is not opaque. Returns `None` if
    /// no pixel is opaque.
    pub fn new(size_px: [u32; 2], colors: impl Iterator<Item = Option<[u8; 3]>>) -> Option<Self> {
        let color_size_px = size_px.map(|side| side.min(MOST_COLOR_SIDE_PX));
        let mut it =
            Self { size_px, runs: Vec::new(), count: 0, color_size_px, colors: Vec::new() };
        let mut sums = vec![([0; 3], 0); (color_size_px[0] * color_size_px[1]) as usize];
        let mut was_opaque = false;
        for (pixel, color) in (0..).zip(colors) {
            if let Some(color) = color {
                it.runs.extend((!was_opaque).then_some([it.count, pixel]));
                it.count += 1;
                let (sum, count) =
                    &mut sums[it.color_index([pixel % size_px[0], pixel / size_px[0]])];
                (*sum, *count) = ([0, 1, 2].map(|at| sum[at] + u32::from(color[at])), *count + 1);
            }
            was_opaque = color.is_some();
        }
        let mean = |(sum, count): ([u32; 3], u32)| sum.map(|it| (it / count.max(1)) as u8);
        it.colors = sums.into_iter().map(mean).collect();
        (it.count > 0).then_some(it)
    }

    /// The colour at the opaque pixel in this column and row.
    pub fn color(&self, pixel: [u32; 2]) -> [u8; 3] {
        self.colors[self.color_index(pixel)]
    }

    fn color_index(&self, pixel: [u32; 2]) -> usize {
        let [x, y] = [0, 1].map(|axis| pixel[axis] * self.color_size_px[axis] / self.size_px[axis]);
        (y * self.color_size_px[0] + x) as usize
    }

    /// The column and the row of the opaque pixel that lies `share` of the way through them all.
    pub fn pixel(&self, share: f32) -> [u32; 2] {
        self.pixel_among(0..self.count, share)
    }

    /// Picks a row as [`Self::pixel`] does, then the opaque pixel that lies `across` of the way
    /// along that row. Even spacing needs this, since equal steps through all the pixels would line
    /// up with the picture's width and form a pattern.
    pub fn pixel_in_row(&self, share: f32, across: f32) -> [u32; 2] {
        let row = self.pixel(share)[1];
        let [start, end] = [row, row + 1].map(|row| self.opaque_before(row * self.size_px[0]));
        self.pixel_among(start..end, across)
    }

    fn opaque_before(&self, pixel: u32) -> u32 {
        let next = self.runs.partition_point(|run| run[1] <= pixel);
        let most = self.runs.get(next).map_or(self.count, |run| run[0]);
        self.runs[..next].last().map_or(0, |[before, first]| most.min(before + (pixel - first)))
    }

    fn pixel_among(&self, Range { start, end }: Range<u32>, share: f32) -> [u32; 2] {
        let nth = (start + (f64::from(share) * f64::from(end - start)) as u32).min(end - 1);
        let [before, first] = self.runs[self.runs.partition_point(|run| run[0] <= nth) - 1];
        let pixel = first + (nth - before);
        [pixel % self.size_px[0], pixel / self.size_px[0]]
    }
}
