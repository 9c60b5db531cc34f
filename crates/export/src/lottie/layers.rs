//! The layers that show a part of a particle's life.

use glam::Vec2;
use spritz_core::View;
use spritz_core::effect::Color;
use spritz_core::sim::ClipBox;

use super::art::{Art, Drawing, SHAPE_SIDE, Spell, rectangle};
use super::keyframes::{Wanted, property, value_at};
use super::schema::{Layer, Position, Property, Shape, Transform};
use super::track::{ERROR_PX, Sample};

/// For a thin particle, that would be much of its width.
const MOST_SIZE_ERROR: f64 = 0.1;
const OPACITY_ERROR_PERCENT: f64 = 2.0;
/// The eye tells the colour of a large area far better than that of a speck. These are for a particle of
/// [`SPECK_PX`], and for one without end.
const COLOR_ERRORS: [f64; 2] = [0.06, 0.015];
const SPECK_PX: f64 = 16.0;

/// Its own layer, after any that clips it.
pub fn of_spell<'a>(spell: &Spell<'a>, art: &Art, view: &View) -> Vec<Layer<'a>> {
    if let Some(course) = spell.course {
        return vec![stroke(spell, course, view)];
    }
    let drawing = art.drawing_of(spell);
    let (own_px, anchor) = match drawing {
        Drawing::Image(_, size_px) => {
            (size_px.map(f64::from), size_px.map(|it| f64::from(it) / 2.0))
        }
        Drawing::Shapes(_) => ([SHAPE_SIDE; 2], [0.0; 2]),
    };
    let size_px = |it: &Sample| it.size.to_array().map(|side| f64::from(side * view.scale));
    let largest_px =
        [0, 1].map(|axis| spell.samples.iter().map(|it| size_px(it)[axis]).fold(1e-3, f64::max));
    let percent = |px: [f64; 2]| [0, 1].map(|axis| 100.0 * px[axis] / own_px[axis]);
    let scale = |it: &Sample| {
        let (percent, mirrored) = (percent(size_px(it)), it.mirrored);
        [0, 1].map(|axis| if mirrored[axis] { -percent[axis] } else { percent[axis] })
    };
    let size_errors_px = largest_px.map(|side| (side * MOST_SIZE_ERROR).min(2.0 * ERROR_PX));
    let radius_px = |it: &Sample| size_px(it)[0].hypot(size_px(it)[1]) / 2.0;
    let transform = Transform {
        anchor: Property::fixed(&anchor),
        position: position(spell, view, |it| it.center.into()),
        scale_percent: keyed(spell, percent(size_errors_px), scale),
        degrees: angle(spell, |it| (it.degrees, radius_px(it))),
        opacity_percent: opacity(spell),
    };
    let mut own = layer(spell.name, spell.frames, transform, Vec::new());
    match drawing {
        Drawing::Image(id, _) => (own.kind, own.asset) = (Layer::IMAGE, Some(id)),
        Drawing::Shapes(shapes) => {
            let color = color(spell, (largest_px[0] * largest_px[1]).sqrt());
            own.shapes = shapes.iter().cloned().chain([fill(color)]).collect();
        }
    }
    let matte =
        spell.samples[0].clip.map(|first| matte(spell, view, |it| it.clip.unwrap_or(first)));
    own.has_matte = matte.as_ref().map(|_| 1);
    matte.into_iter().chain([own]).collect()
}

pub fn background(color: Color, view: &View, frame_count: u32) -> Layer<'static> {
    let [x, y] = view.size_px.map(|side| Property::fixed(&[f64::from(side) / 2.0]));
    let whole = rectangle(Property::fixed(&view.size_px.map(f64::from)), Property::fixed(&[0.0]));
    // Some players cut a channel off to a byte, and do not round it.
    let color = color.to_unit().map(|it| ((it * 1e4).ceil() / 1e4).min(1.0));
    let transform = placed(Position { is_split: true, x, y }, Property::fixed(&[0.0]));
    layer("background", [0, frame_count], transform, vec![whole, fill(Property::fixed(&color))])
}

fn stroke<'a>(spell: &Spell<'a>, course: &[Vec2], view: &View) -> Layer<'a> {
    let length: f32 = course.windows(2).map(|it| it[0].distance(it[1])).sum();
    let error_percent = 100.0 * ERROR_PX / f64::from(length * view.scale);
    let [start_percent, end_percent] = [0, 1].map(|end| {
        keyed(spell, [error_percent], |it| [f64::from(100.0 * it.along_px[end] / length)])
    });
    let width_px = |it: &Sample| f64::from(it.size.y * view.scale);
    let widest_px = spell.samples.iter().map(width_px).fold(1e-3, f64::max);
    let width = keyed(spell, [(widest_px * MOST_SIZE_ERROR).min(ERROR_PX)], |it| [width_px(it)]);
    let [zero, whole] = [0.0, 100.0].map(|it| Property::fixed(&[it]));
    let shapes = vec![
        Shape::polyline(
            course.iter().map(|it| it * view.scale + Vec2::from(view.center_px)),
            1,
            false,
        ),
        Shape::Trim { start_percent, end_percent, offset_degrees: zero.clone(), mode: 1 },
        Shape::Stroke {
            color: color(spell, widest_px),
            opacity_percent: whole,
            width,
            cap: 1,
            join: 2,
        },
    ];
    let at_corner = placed(Position { is_split: true, x: zero.clone(), y: zero.clone() }, zero);
    layer(
        spell.name,
        spell.frames,
        Transform { opacity_percent: opacity(spell), ..at_corner },
        shapes,
    )
}

fn opacity(spell: &Spell) -> Property {
    keyed(spell, [OPACITY_ERROR_PERCENT], |it| [100.0 * f64::from(it.opacity)])
}

fn color(spell: &Spell, side_px: f64) -> Property {
    let [of_speck, least] = COLOR_ERRORS;
    let error = (of_speck * SPECK_PX / side_px).clamp(least, of_speck);
    wanted(spell, |it| {
        let (value, opacity) = (it.color.to_array().map(f64::from), f64::from(it.opacity));
        Wanted { value, tolerances: [error / opacity.max(0.25); 3] }
    })
}

fn matte<'a>(spell: &Spell<'a>, view: &View, clip: impl Fn(&Sample) -> ClipBox) -> Layer<'a> {
    let in_px = |length: f32| f64::from(length * view.scale);
    let size = keyed(spell, [ERROR_PX; 2], |it| clip(it).half_size.map(|half| 2.0 * in_px(half)));
    let corner_radius = keyed(spell, [ERROR_PX], |it| [in_px(clip(it).corner_radius)]);
    let degrees = angle(spell, |it| {
        let ClipBox { axis, half_size, .. } = clip(it);
        (Vec2::from(axis).to_angle().to_degrees(), in_px(Vec2::from(half_size).length()))
    });
    let transform = placed(position(spell, view, |it| clip(it).center), degrees);
    let shapes = vec![rectangle(size, corner_radius), fill(Property::fixed(&[1.0; 3]))];
    Layer { is_matte: Some(1), ..layer("clip", spell.frames, transform, shapes) }
}

fn layer(
    name: &str,
    [first_frame, end_frame]: [u32; 2],
    transform: Transform,
    shapes: Vec<Shape>,
) -> Layer<'_> {
    let (kind, is_matte, has_matte, asset) = (Layer::SHAPES, None, None, None);
    Layer {
        kind,
        index: 0,
        name,
        first_frame,
        end_frame,
        start_frame: 0,
        transform,
        is_matte,
        has_matte,
        asset,
        shapes,
    }
}

fn placed(position: Position, degrees: Property) -> Transform {
    let [anchor, scale_percent] = [0.0, 100.0].map(|it| Property::fixed(&[it; 2]));
    Transform {
        anchor,
        position,
        scale_percent,
        degrees,
        opacity_percent: Property::fixed(&[100.0]),
    }
}

fn fill(color: Property) -> Shape {
    Shape::Fill { color, opacity_percent: Property::fixed(&[100.0]), rule: 1 }
}

fn wanted<const N: usize>(spell: &Spell, at: impl FnMut(&Sample) -> Wanted<N>) -> Property {
    property(spell.frames[0], &Vec::from_iter(spell.samples.iter().map(at)))
}

fn keyed<const N: usize>(
    spell: &Spell,
    tolerances: [f64; N],
    value: impl Fn(&Sample) -> [f64; N],
) -> Property {
    wanted(spell, |it| Wanted { value: value(it), tolerances })
}

fn position(spell: &Spell, view: &View, on_stage: impl Fn(&Sample) -> [f32; 2]) -> Position {
    let px = |it: &Sample, axis: usize| {
        f64::from(on_stage(it)[axis] * view.scale + view.center_px[axis])
    };
    let x = keyed(spell, [0.85 * ERROR_PX], |it| [px(it, 0)]);
    // The second axis may be as far off as the first has left room for.
    let mut frames = spell.frames[0]..;
    let y = wanted(spell, |it| {
        let across_px = frames.next().map_or(0.0, |frame| value_at(&x, frame) - px(it, 0));
        Wanted { value: [px(it, 1)], tolerances: [(ERROR_PX.powi(2) - across_px.powi(2)).sqrt()] }
    });
    Position { is_split: true, x, y }
}

/// `turn` gives the degrees, and how far the corners are from the centre.
fn angle(spell: &Spell, turn: impl Fn(&Sample) -> (f32, f64)) -> Property {
    let mut last = 0.0;
    wanted(spell, |it| {
        let (degrees, radius_px) = turn(it);
        // A player would turn the long way round between 359 and 0.
        last += (f64::from(degrees) - last + 180.0).rem_euclid(360.0) - 180.0;
        Wanted { value: [last], tolerances: [(ERROR_PX / radius_px.max(1.0)).to_degrees()] }
    })
}
