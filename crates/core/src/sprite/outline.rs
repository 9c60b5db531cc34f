//! The outline of a label's letters.
//!
//! It is painted while a game runs, so its time grows only with the texels and with the length of the edges.

use glam::{Vec2, vec2};
use image::RgbaImage;

use crate::sort;

/// This many rows share one search for the points that can reach them.
const BAND_ROWS: usize = 16;

/// A white band along the letters' edges, which reaches `width_px` out and half as far in. So letters that
/// fade do not darken, and yet no gap shows between the two.
pub fn outlined(letters: &RgbaImage, width_px: f32) -> RgbaImage {
    let (width, reaches_px) = (letters.width() as usize, [width_px, (width_px / 2.0).max(1.0)]);
    let (texels, farthest_px) = (letters.as_chunks().0, reaches_px[0].max(reaches_px[1]) + 0.5);
    let mut points = Vec::new();
    (0..letters.height() as usize).for_each(|y| add_edge_points(texels, width, y, &mut points));
    sort::stable(&mut points, |a, b| a.x.total_cmp(&b.x));

    let mut band = RgbaImage::new(letters.width(), letters.height());
    let (mut near, mut spans) = (Vec::new(), Vec::new());
    let rows = band.as_chunks_mut().0.chunks_exact_mut(width).zip(texels.chunks_exact(width));
    for (y, (row, letters)) in rows.enumerate() {
        if y % BAND_ROWS == 0 {
            let heights = y as f32 - farthest_px..(y + BAND_ROWS) as f32 + farthest_px;
            near.clear();
            near.extend(points.iter().filter(|it| heights.contains(&it.y)));
        }
        find_spans(&near, y as f32, farthest_px, &mut spans);
        paint_row(row, letters, &spans, reaches_px);
    }
    band
}

fn is_inside(texel: [u8; 4]) -> bool {
    texel[3] >= 128
}

/// Adds the points at which the letters are half opaque, from each texel of a row to the next and to the one below.
#[inline(never)]
fn add_edge_points(texels: &[[u8; 4]], width: usize, y: usize, points: &mut Vec<Vec2>) {
    let row = &texels[y * width..][..width];
    let below = texels.get((y + 1) * width..).unwrap_or_default();
    for (others, way) in [(&row[1..], Vec2::X), (below, Vec2::Y)] {
        for (x, (&own, &other)) in row.iter().zip(others).enumerate() {
            if is_inside(own) != is_inside(other) {
                let [own, other] = [own[3], other[3]].map(f32::from);
                points.push(vec2(x as f32, y as f32) + way * ((own - 127.5) / (own - other)));
            }
        }
    }
}

/// The part of a row to which one point of the edges is the nearest. It ends where the next starts.
#[derive(Clone, Copy)]
struct Span {
    start_x: f32,
    point_x: f32,
    /// The square of the point's distance from the row.
    off_row: f32,
}

/// Along a row, the square of the distance to a point is a parabola. This finds the lowest of those
/// everywhere, as in the distance transform of Felzenszwalb and Huttenlocher. `points` go from left to right.
#[inline(never)]
fn find_spans(points: &[Vec2], y: f32, farthest_px: f32, spans: &mut Vec<Span>) {
    spans.clear();
    for point in points.iter().filter(|it| (it.y - y).abs() < farthest_px) {
        let (point_x, off_row) = (point.x, (point.y - y) * (point.y - y));
        let start_x = loop {
            let Some(last) = spans.last() else { break f32::NEG_INFINITY };
            // For two points in one column this is infinite or no number, and the nearer one stays.
            let crossing_x =
                (point_x + last.point_x + (off_row - last.off_row) / (point_x - last.point_x))
                    / 2.0;
            if crossing_x > last.start_x {
                break crossing_x;
            }
            spans.pop();
        };
        if start_x.is_finite() || spans.is_empty() {
            spans.push(Span { start_x, point_x, off_row });
        }
    }
}

/// `reaches_px` are those out of the letters and into them.
#[inline(never)]
fn paint_row(row: &mut [[u8; 4]], letters: &[[u8; 4]], spans: &[Span], reaches_px: [f32; 2]) {
    let (farthest_px, mut end) = (reaches_px[0].max(reaches_px[1]) + 0.5, row.len());
    for span in spans.iter().rev() {
        let start = (span.start_x.max(span.point_x - farthest_px).ceil() as usize).min(end);
        for x in start..end.min((span.point_x + farthest_px) as usize + 1) {
            let along_px = x as f32 - span.point_x;
            let distance_px = (along_px * along_px + span.off_row).sqrt();
            let coverage = reaches_px[usize::from(is_inside(letters[x]))] + 0.5 - distance_px;
            // The cast stops at 0 and at 255.
            row[x] = [(coverage * 255.0 + 0.5) as u8; 4];
        }
        end = end.min(span.start_x.ceil() as usize);
    }
}

#[cfg(test)]
mod tests {
    use image::Rgba;
    use proptest::prelude::*;

    use super::*;

    /// Checks the outline of the shape that lies within 0 of `beyond`, which is the distance past its edge.
    fn assert_outlines(beyond: impl Fn(Vec2) -> f32, width_px: f32) {
        let at = |x: u32, y: u32| beyond(vec2(x as f32, y as f32));
        let shape =
            RgbaImage::from_fn(110, 90, |x, y| Rgba([((0.5 - at(x, y)) * 255.0).round() as u8; 4]));
        for (x, y, texel) in outlined(&shape, width_px).enumerate_pixels() {
            let depth_px = (width_px - at(x, y)).min(width_px / 2.0 + at(x, y));
            let error = f32::from(texel[3]) / 255.0 - (depth_px + 0.5).clamp(0.0, 1.0);
            // A point is up to 0.09 px off its edge. Points are up to √2 px apart, which from half the
            // width away makes the edge seem up to 0.5 / `width_px` farther.
            assert!(error.abs() < 0.1 + 0.5 / width_px, "{error} at {x}, {y}");
        }
    }

    proptest! {
        #![proptest_config(crate::arbitrary::seeded(40))]

        #[test]
        fn an_outline_is_as_wide_on_every_side_and_leaves_the_middle_clear(
            shift in [0f32..1.0, 0f32..1.0], radius in 14f32..20.0, width_px in 2f32..24.0,
        ) {
            let centers = [vec2(24.0, 30.0), vec2(80.0, 55.0)].map(|it| it + Vec2::from(shift));
            assert_outlines(|at| at.distance(centers[0]).min(at.distance(centers[1])) - radius, width_px);
        }
    }

    #[test]
    fn it_rounds_the_corners_of_upright_edges() {
        let beyond = |at: Vec2| {
            let past = (at - vec2(50.2, 44.5)).abs() - vec2(20.0, 14.0);
            past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - 6.0
        };
        assert_outlines(beyond, 9.0);
    }
}
