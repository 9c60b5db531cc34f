//! Draws a solid trail as a stroke, in place of a layer for each of its pieces.
//!
//! A trail lies where its particle has been. So all of its frames are stretches of one line, and only where
//! each starts and ends needs keyframes. That is a tenth of the data, and has no seams.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use spritz_core::effect::Strip;

use super::outline::corners_of;
use super::shelf::Picture;
use super::track::{ERROR_PX, Sample, Track};
use crate::FrameSource;

/// Pieces share a stroke only if no channel of theirs differs by more than this.
const COLOR_ERROR: f32 = 0.04;
/// The line is longer than the straight pieces that follow it, by up to this share.
const MOST_DETOUR: f32 = 0.03;

pub fn as_strokes(mut tracks: &[Track], pictures: &[Picture], source: &FrameSource) -> Vec<Track> {
    let mut all = Vec::new();
    while let Some(first) = tracks.first() {
        let trail = match source.effect.emitters[first.emitter].strip() {
            Some(Strip::Trail(trail)) if !first.ends.is_empty() => Some(trail),
            _ => None,
        };
        let count = trail.map_or(1, |it| it.segments as usize).min(tracks.len());
        let (own, rest) = tracks.split_at(count);
        let frames_a_piece = trail.map(|it| it.length * source.clip.fps / f64::from(it.segments));
        let strokes = frames_a_piece.and_then(|it| strokes(own, it, pictures, source.look.scale));
        all.extend(strokes.unwrap_or_else(|| own.to_vec()));
        tracks = rest;
    }
    all
}

/// `pieces` are those of one trail, from its tail to its head.
fn strokes(
    pieces: &[Track],
    frames_a_piece: f64,
    pictures: &[Picture],
    scale: f32,
) -> Option<Vec<Track>> {
    let (first, error_px) = (pieces.first()?, ERROR_PX as f32 / scale);
    let (frame_count, picture) = (first.samples.len(), first.samples.first()?.picture);
    let solid_share = pictures[picture].solid_share()?;
    let is_alike = |it: &Track| {
        let has_same_life = it.first_frame == first.first_frame && it.ends.len() == frame_count;
        has_same_life && it.samples.iter().all(|it| it.picture == picture && it.clip.is_none())
    };
    pieces.iter().all(is_alike).then_some(())?;
    let Course { corners, along_px } = course(pieces, frames_a_piece, error_px)?;

    let (mut strokes, mut start) = (Vec::new(), 0);
    while start < pieces.len() {
        let is_like_first = |it: &&Track| {
            it.samples.iter().zip(&pieces[start].samples).all(|(a, b)| {
                (a.size.y - b.size.y).abs() <= 2.0 * error_px
                    && a.color.abs_diff_eq(b.color, COLOR_ERROR)
                    && (a.opacity - b.opacity).abs() <= COLOR_ERROR
            })
        };
        let end = start + pieces[start..].iter().take_while(is_like_first).count().max(1);
        let sample = |frame: usize| {
            let (own, count) =
                (pieces[start..end].iter().map(|it| it.samples[frame]), (end - start) as f32);
            let along_px = [start, end].map(|joint| along_px[frame][joint]);
            let width = own.clone().map(|it| it.size.y).sum::<f32>() / count * solid_share;
            let (size, color) = (
                Vec2::new(along_px[1] - along_px[0], width),
                own.clone().map(|it| it.color).sum::<Vec3>() / count,
            );
            let opacity = own.map(|it| it.opacity).sum::<f32>() / count;
            Sample { size, color, opacity, along_px, ..first.samples[frame] }
        };
        let samples = (0..frame_count).map(sample).collect();
        strokes.push(Track { samples, ends: Vec::new(), course: Some(corners.clone()), ..*first });
        start = end;
    }
    Some(strokes)
}

/// The line that a trail runs along.
struct Course {
    corners: Arc<[Vec2]>,
    /// How far along it each joint is, in each frame.
    along_px: Vec<Vec<f32>>,
}

/// There is none if the trail moves as a whole.
fn course(pieces: &[Track], frames_a_piece: f64, error_px: f32) -> Option<Course> {
    let (frame_count, joint_count) = (pieces[0].ends.len(), pieces.len() + 1);
    let point = |(frame, joint): (usize, usize)| match pieces.get(joint) {
        Some(piece) => piece.ends[frame][0],
        None => pieces[joint - 1].ends[frame][1],
    };
    let time = |&(frame, joint): &(usize, usize)| frame as f64 + joint as f64 * frames_a_piece;
    let mut joints = Vec::from_iter(
        (0..frame_count).flat_map(|frame| (0..joint_count).map(move |it| (frame, it))),
    );
    joints.sort_by(|a, b| time(a).total_cmp(&time(b)));
    let points = Vec::from_iter(joints.iter().map(|it| point(*it)));
    let corners = corners_of(&points, error_px / 2.0);

    let (mut along_px, mut so_far_px) = (vec![vec![0.0; joint_count]; frame_count], 0.0);
    for side in corners.windows(2) {
        let (from, to) = (points[side[0]], points[side[1]]);
        for nth in side[0]..=side[1] {
            let (frame, joint) = joints[nth];
            along_px[frame][joint] = so_far_px + points[nth].distance(from).min(from.distance(to));
        }
        so_far_px += from.distance(to);
    }
    let is_on_course = |(frame, along_px): (usize, &Vec<f32>)| {
        let own_px: f32 =
            pieces.iter().map(|it| it.ends[frame][0].distance(it.ends[frame][1])).sum();
        (along_px[joint_count - 1] - along_px[0] - own_px).abs()
            <= MOST_DETOUR * own_px + 2.0 * error_px
    };
    let is_usable = so_far_px > 0.0 && along_px.iter().enumerate().all(is_on_course);
    is_usable.then(|| Course { corners: corners.iter().map(|it| points[*it]).collect(), along_px })
}
