//! Traces the outlines of a flat sprite, and simplifies lines.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, ivec2};
use image::RgbaImage;
use spritz_core::sprite::shapes::segment_distance;

/// Closed polygons along which a picture is half opaque, as shares of its size from its centre. A hole winds the
/// other way. They stray from the picture by up to `tolerance` of its size.
pub fn outlines(picture: &RgbaImage, tolerance: f32) -> Vec<Vec<Vec2>> {
    let size = ivec2(picture.width() as i32, picture.height() as i32);
    let excess = |at: IVec2| {
        let texel = picture.get_pixel_checked(at.x as u32, at.y as u32);
        f32::from(texel.map_or(0, |it| it[3])) - 127.5
    };
    // The outline crosses between each texel inside and its neighbour outside. The sum of their places names
    // that crossing. In each square of four texels, a crossing that leaves the inside leads to the next.
    let mut crossings = BTreeMap::new();
    for corner in (-1..size.y).flat_map(|y| (-1..size.x).map(move |x| ivec2(x, y))) {
        let square = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[x, y]| corner + ivec2(x, y));
        let side = |nth: usize| [square[nth % 4], square[(nth + 1) % 4]];
        let (is_inside, name) =
            (square.map(|it| excess(it) > 0.0), |[a, b]: [IVec2; 2]| (a + b).to_array());
        for leaving in (0..4).filter(|&it| is_inside[it] && !is_inside[(it + 1) % 4]) {
            let entering =
                (leaving + 1..leaving + 4).find(|it| is_inside[(it + 1) % 4]).unwrap_or(leaving);
            let [inner, outer] = side(leaving);
            let point = inner
                .as_vec2()
                .lerp(outer.as_vec2(), excess(inner) / (excess(inner) - excess(outer)));
            crossings.insert(
                name(side(leaving)),
                ((point + 0.5) / size.as_vec2() - 0.5, name(side(entering))),
            );
        }
    }
    let mut all = Vec::new();
    while let Some(first) = crossings.pop_first().map(|it| it.1) {
        let path = std::iter::successors(Some(first), |it| crossings.remove(&it.1));
        let points = Vec::from_iter(path.chain([first]).map(|it| it.0));
        let corners =
            Vec::from_iter(corners_of(&points, tolerance)[1..].iter().map(|it| points[*it]));
        all.extend((corners.len() > 2).then_some(corners));
    }
    all
}

/// The indices of the points that a line needs to stay within `tolerance` of them all, with the first and the last.
pub fn corners_of(points: &[Vec2], tolerance: f32) -> Vec<usize> {
    let (mut corners, mut ahead) = (vec![0], vec![points.len() - 1]);
    while let Some((&first, &last)) = corners.last().zip(ahead.last()) {
        let distance = |nth: usize| match points[first] == points[last] {
            true => points[nth].distance(points[first]),
            false => segment_distance(points[nth], points[first], points[last]),
        };
        match (first + 1..last).max_by(|a, b| distance(*a).total_cmp(&distance(*b))) {
            Some(furthest) if distance(furthest) > tolerance => ahead.push(furthest),
            _ => corners.extend(ahead.pop()),
        }
    }
    corners
}
