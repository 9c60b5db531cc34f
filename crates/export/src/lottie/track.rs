//! What one quad does from frame to frame.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use spritz_core::Quad;
use spritz_core::sim::ClipBox;

/// How far a particle's centre may be from its place, and how far a wrong size or angle may move its edge.
pub const ERROR_PX: f64 = 0.5;

/// One particle, or a piece of its strip.
#[derive(Clone, Default)]
pub struct Track {
    pub emitter: usize,
    pub first_frame: u32,
    pub samples: Vec<Sample>,
    /// For a piece of a strip, its start and its end in each frame.
    pub ends: Vec<[Vec2; 2]>,
    /// For a stretch of a trail, the line that it runs along. Its samples are then only as wide as it is.
    pub course: Option<Arc<[Vec2]>>,
    /// Its samples have only the first.
    pub has_two_clips: bool,
}

/// A plain rectangle on the stage, which covers what is behind it.
#[derive(Clone, Copy)]
pub struct Sample {
    pub center: Vec2,
    pub size: Vec2,
    pub mirrored: [bool; 2],
    pub degrees: f32,
    /// Straight red, green and blue.
    pub color: Vec3,
    pub opacity: f32,
    /// Its index in the recording.
    pub picture: usize,
    pub clip: Option<ClipBox>,
    /// How far along its track's course it starts and ends, if that has one.
    pub along_px: [f32; 2],
}

impl Sample {
    pub fn new(quad: &Quad, picture: usize, clip: Option<ClipBox>) -> Self {
        let (center, size) = (quad.center().into(), quad.size().into());
        let (degrees, [red, green, blue, opacity]) = (quad.angle_degrees(), quad.color());
        let color = Vec3::new(red, green, blue);
        Self {
            center,
            size,
            mirrored: quad.mirrored(),
            degrees,
            color,
            opacity,
            picture,
            clip,
            along_px: [0.0; 2],
        }
    }

    pub fn is_visible(&self) -> bool {
        self.opacity > 0.5 / 255.0 && self.size.min_element() > 0.0
    }
}
