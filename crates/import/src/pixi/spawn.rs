//! Where particles are born, and how that turns their headings.

use glam::DVec2;
use spritz_core::effect::{Align, Curve, Emitter, Range, Shape, ShapeKind};

use super::config::{Config, Spawn};
use crate::art::sprites;
use crate::keys::short;
use crate::warnings::Warnings;

/// Sets the position and the shape of an emitter that has its heading.
pub fn convert(config: &Config, emitter: &mut Emitter, warnings: &mut Warnings) {
    let center = match &config.spawn {
        Spawn::Point => DVec2::ZERO,
        &Spawn::Rect { corner, size } => {
            emitter.shape = Some(Shape { size: size.map(f64::abs), ..Shape::default() });
            DVec2::from(corner) + DVec2::from(size) / 2.0
        }
        &Spawn::Torus { center, radii, turns_heading } => {
            if !radii.is_fixed() {
                warnings
                    .warn("radius", "births are spread evenly, and Pixi has more near the centre");
            }
            match (radii.max, turns_heading) {
                (0.0, true) => emitter.spread = 180.0,
                _ => ring(emitter, radii, turns_heading),
            }
            center.into()
        }
        Spawn::Chain(lines) => chain(emitter, lines, warnings),
        &Spawn::Burst { start, spacing, distance } => {
            fan(emitter, [start, spacing, distance], config.per_wave, warnings);
            DVec2::ZERO
        }
    };
    emitter.position = (DVec2::from(config.position) + center).to_array().map(short);
}

fn ring(emitter: &mut Emitter, radii: Range, is_radial: bool) {
    let (size, radial) = ([2.0 * radii.max; 2], (!is_radial).then_some(false));
    emitter.shape = Some(match radii.min {
        0.0 => Shape { kind: ShapeKind::Ellipse, size, radial, ..Shape::default() },
        inner => {
            let thickness = short(radii.max - inner);
            Shape { kind: ShapeKind::Ring, size, thickness, radial, ..Shape::default() }
        }
    });
    // A radial heading takes the place of the direction, whereas the library adds the two.
    if is_radial && emitter.direction % 360.0 != 0.0 {
        let degrees = std::mem::take(&mut emitter.direction);
        emitter.direction_over_life = Curve::constant(degrees);
        if emitter.align == Align::Launch {
            emitter.rotation = Range::fixed(emitter.rotation.min + degrees);
        }
    }
}

fn fan(
    emitter: &mut Emitter,
    [start, spacing, distance]: [f64; 3],
    count: f64,
    warnings: &mut Warnings,
) {
    if spacing == 0.0 {
        return match distance {
            0.0 => emitter.spread = 180.0,
            _ => ring(emitter, Range::fixed(distance.abs()), true),
        };
    }
    // Even spacing puts each particle in the middle of its share of the spread, or of the arc.
    let (middle, reach) = (start + (count - 1.0) * spacing / 2.0, count * spacing.abs() / 2.0);
    emitter.even = count > 1.0;
    let reach = if emitter.even { reach } else { 0.0 };
    if distance != 0.0 {
        ring(emitter, Range::fixed(distance.abs()), true);
        let angles = [middle - reach, middle + reach];
        emitter.shape = emitter.shape.take().map(|it| Shape { kind: ShapeKind::Arc, angles, ..it });
        return;
    }
    emitter.direction += middle;
    if emitter.even && std::mem::replace(&mut emitter.spread, reach) > 0.0 {
        warnings.warn("rotation", "its range is left out, so that a wave stays evenly spaced");
    }
}

/// Draws the lines into an image shape, and returns its centre.
fn chain(emitter: &mut Emitter, lines: &[[[f64; 2]; 2]], warnings: &mut Warnings) -> DVec2 {
    let lines = Vec::from_iter(lines.iter().map(|it| it.map(DVec2::from)));
    let (center, shape) = sprites::shape_of_lines(&lines, "polygonalChain", warnings);
    emitter.shape = Some(shape);
    center
}
