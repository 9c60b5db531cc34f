//! What each layer shows: a shape, whose fill can change its colour, or else an image.
//!
//! No tint of an image works in every player. So each tint is an image of its own, and a particle goes on in a new
//! layer whenever its colour has moved too far from its image's.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{UVec2, Vec2, Vec3};
use image::RgbaImage;
use image::imageops::{self, FilterType};
use spritz_core::Alpha;
use spritz_core::effect::{Builtin, Emitter, Filter};
use spritz_core::sprite::bleed::bleed;
use spritz_files::encode_png;

use super::outline::outlines;
use super::recording::Recording;
use super::schema::{Asset, Property, Shape};
use super::shelf::Picture;
use super::track::{Sample, Track};
use crate::{FrameSource, in_parallel};

/// A shape is this wide and high, so that its scale in per cent is its size in pixels.
pub const SHAPE_SIDE: f64 = 100.0;
const OUTLINE_ERROR_PX: f32 = 0.15;
/// How far an image's tint may be from its particle's colour, in any channel, where that is opaque.
const TINT_ERROR: f32 = 12.0 / 255.0;
/// An image has this many texels for each pixel of its largest particle, since phones have dense screens.
const TEXELS_PER_PX: f32 = 1.5;
/// All the images of one emitter share about this many texels, and one has at most a quarter of them.
const EMITTER_TEXELS: f32 = (1 << 20) as f32;
const UNSEEN_DIFFERENCE: u8 = 4;
const LEAST_SIDE_PX: f32 = 32.0;

pub struct Art<'a> {
    source: &'a FrameSource,
    /// One for each of the recording's pictures.
    kinds: Vec<Kind<'a>>,
}

struct Kind<'a> {
    picture: &'a Picture,
    /// The width and the height of its largest quads, in the animation's pixels.
    drawn_px: Vec2,
    /// The fewest texels that hold all of its detail.
    detail_px: Vec2,
    /// It has none if it is shown as images.
    shapes: Vec<Shape>,
    tints: Vec<Vec3>,
}

/// The part of a track that one layer shows.
pub struct Spell<'a> {
    pub name: &'a str,
    /// Its first frame, and the one after its last.
    pub frames: [u32; 2],
    /// It has one more than frames if the particle goes on, which says where its last frame leads.
    pub samples: &'a [Sample],
    pub course: Option<&'a [Vec2]>,
    picture: usize,
    tint: usize,
}

pub enum Drawing<'a> {
    Shapes(&'a [Shape]),
    /// An asset's id and size.
    Image(String, [u32; 2]),
}

impl<'a> Art<'a> {
    pub fn new(recording: &'a Recording, source: &'a FrameSource) -> Self {
        let mut sizes = vec![Vec2::ONE; recording.pictures.len()];
        for Sample { size, picture, .. } in recording.tracks.iter().flat_map(|it| &it.samples) {
            sizes[*picture] = sizes[*picture].max(size * source.look.scale);
        }
        let kind = |(picture, drawn_px): (&'a Picture, Vec2)| {
            let shapes = shapes_of(picture, &source.effect.emitters[picture.emitter], drawn_px);
            let detail_px = if shapes.is_empty() { detail_px(&picture.pixels) } else { Vec2::ONE };
            Kind { picture, drawn_px, detail_px, shapes, tints: Vec::new() }
        };
        Self { source, kinds: recording.pictures.iter().zip(sizes).map(kind).collect() }
    }

    /// Cuts a track into layers, and notes the images that those need.
    pub fn spells_of(&mut self, track: &'a Track) -> Vec<Spell<'a>> {
        let (mut spells, mut start) = (Vec::new(), 0);
        let name = &self.source.effect.emitters[track.emitter].name;
        let frames_left = (self.source.clip.frame_count - track.first_frame) as usize;
        while start < track.samples.len().min(frames_left) {
            let (rest, picture) = (&track.samples[start..], track.samples[start].picture);
            let same = &rest[..rest.iter().take_while(|it| it.picture == picture).count()];
            let kind = &mut self.kinds[picture];
            let (tint, count) =
                if kind.shapes.is_empty() { kind.tint_for(same) } else { (0, same.len()) };
            let (first_frame, count) =
                (track.first_frame + start as u32, count.min(frames_left - start));
            let samples = &rest[..rest.len().min(count + 1)];
            if samples.iter().any(Sample::is_visible) {
                spells.push(Spell {
                    name,
                    frames: [first_frame, first_frame + count as u32],
                    samples,
                    course: track.course.as_deref(),
                    picture,
                    tint,
                });
            }
            start += count;
        }
        spells
    }

    /// Ask only once every track has been cut.
    pub fn drawing_of(&self, &Spell { picture, tint, .. }: &Spell) -> Drawing<'_> {
        match &self.kinds[picture] {
            kind if kind.shapes.is_empty() => Drawing::Image(id(picture, tint), self.size_px(kind)),
            kind => Drawing::Shapes(&kind.shapes),
        }
    }

    pub fn assets(&self) -> Result<Vec<Asset>> {
        let kinds =
            Vec::from_iter(self.kinds.iter().enumerate().filter(|it| !it.1.tints.is_empty()));
        let assets = in_parallel(&kinds, |&(picture, kind)| {
            let [width, height] = self.size_px(kind);
            let is_blocky = kind.picture.filter == Filter::Nearest;
            let filter = if is_blocky { FilterType::Nearest } else { FilterType::Triangle };
            let mut plain = imageops::resize(&kind.picture.pixels, width, height, filter);
            plain.pixels_mut().for_each(|texel| texel.0 = Alpha::Straight.encode_bytes(texel.0));
            bleed(&mut plain);
            let asset = |(nth, tint): (usize, &Vec3)| {
                let (mut tinted, mut png) = (plain.clone(), Vec::new());
                for texel in tinted.pixels_mut() {
                    (0..3)
                        .for_each(|it| texel[it] = (f32::from(texel[it]) * tint[it]).round() as u8);
                }
                encode_png(&mut png, &tinted)?;
                let url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
                Ok(Asset { id: id(picture, nth), width, height, folder: "", url, is_embedded: 1 })
            };
            Vec::from_iter(kind.tints.iter().enumerate().map(asset))
        });
        assets.into_iter().flatten().collect()
    }

    fn size_px(&self, Kind { picture, drawn_px, detail_px, .. }: &Kind) -> [u32; 2] {
        let siblings = self.kinds.iter().filter(|it| it.picture.emitter == picture.emitter);
        let count = siblings.map(|it| it.tints.len()).sum::<usize>().max(4);
        let wanted = drawn_px * TEXELS_PER_PX;
        // Players blur an image as they enlarge it, so pixel art is enlarged here.
        let size = if picture.filter == Filter::Nearest { wanted } else { wanted.min(*detail_px) };
        let texels = (EMITTER_TEXELS / count as f32).max(LEAST_SIDE_PX.powi(2));
        let size = size * (texels / size.element_product()).sqrt().min(1.0);
        // Some players draw nothing of an image that is one texel wide.
        size.round().clamp(Vec2::splat(4.0), Vec2::splat(4096.0)).as_uvec2().into()
    }
}

impl Kind<'_> {
    /// The index of the tint that suits the most of these samples from the first on, and how many it suits.
    fn tint_for(&mut self, samples: &[Sample]) -> (usize, usize) {
        let suits = |tint: Vec3, it: &Sample| {
            (it.color - tint).abs().max_element() * it.opacity <= TINT_ERROR
        };
        let reach = |tint: Vec3| samples.iter().take_while(|it| suits(tint, it)).count();
        let known = self.tints.iter().map(|it| reach(*it)).enumerate().max_by_key(|it| it.1);
        // A colour from a little later suits those before it and after it.
        let ahead = samples.iter().take_while(|it| suits(samples[0].color, it)).count();
        let candidates = [0, ahead / 2, ahead - 1].map(|nth| samples[nth].color);
        let new = candidates.into_iter().max_by_key(|it| reach(*it)).unwrap_or_default();
        known.filter(|it| 3 * it.1 >= reach(new)).unwrap_or_else(|| {
            self.tints.push(new);
            (self.tints.len() - 1, reach(new))
        })
    }
}

/// A soft picture, such as a glow, is halved for as long as enlarging it again gives the same.
fn detail_px(pixels: &RgbaImage) -> Vec2 {
    let (width, height) = pixels.dimensions();
    let is_enough = |size: &UVec2| {
        let small = imageops::thumbnail(pixels, size.x, size.y);
        let again = imageops::resize(&small, width, height, FilterType::Triangle);
        again.iter().zip(pixels.iter()).all(|(a, b)| a.abs_diff(*b) <= UNSEEN_DIFFERENCE)
    };
    let halvings = (1..=3).map(|it| (UVec2::new(width, height) >> it as u32).max(UVec2::ONE));
    halvings.take_while(is_enough).last().unwrap_or((width, height).into()).as_vec2()
}

fn id(picture: usize, tint: usize) -> String {
    format!("{picture}-{tint}")
}

pub fn rectangle(size: Property, corner_radius: Property) -> Shape {
    Shape::Rectangle { center: Property::fixed(&[0.0; 2]), size, corner_radius }
}

/// It has none unless it is white, and has a hard edge.
fn shapes_of(picture: &Picture, emitter: &Emitter, drawn_px: Vec2) -> Vec<Shape> {
    use Builtin::{Disc, Heart, Plus, Ring, Shine, Shock, Snowflake, Square, Star};
    if let Some(share) = picture.solid_share() {
        let size = Property::fixed(&[SHAPE_SIDE, (f64::from(share) * SHAPE_SIDE).round()]);
        return vec![rectangle(size, Property::fixed(&[0.0]))];
    }
    let pixels = &picture.pixels;
    let is_flat = |it: Option<Builtin>| {
        matches!(it, Some(Disc | Heart | Plus | Ring | Shine | Shock | Snowflake | Square | Star))
    };
    let has_recipe = emitter.glow.is_some()
        || emitter.dissolve.is_some()
        || emitter.scroll.is_some()
        || emitter.color_map.is_some();
    if has_recipe || !emitter.sprite.pictures().iter().all(|it| is_flat(it.builtin())) {
        return Vec::new();
    }
    let is_whole = emitter.tile_grid() == [1, 1]
        && emitter.flipbook.is_none()
        && pixels.width() == pixels.height();
    if emitter.sprite.builtin() == Some(Disc) && is_whole {
        // The sprite leaves a little room around its circle.
        let [center, size] = [0.0, 0.97 * SHAPE_SIDE].map(|it| Property::fixed(&[it; 2]));
        return vec![Shape::Ellipse { center, size }];
    }
    let path = |corners: Vec<Vec2>| {
        Shape::polyline(corners.iter().map(|it| it * SHAPE_SIDE as f32), 2, true)
    };
    // A strip's column is too narrow to trace.
    let is_wide = pixels.width() >= pixels.height() / 4;
    let tolerance = (OUTLINE_ERROR_PX / drawn_px.max_element()).max(0.25 / pixels.height() as f32);
    is_wide.then(|| outlines(pixels, tolerance)).into_iter().flatten().map(path).collect()
}
