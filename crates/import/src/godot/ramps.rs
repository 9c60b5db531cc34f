//! Godot's curves and gradients, bare or in a texture.

use std::sync::Arc;

use glam::{DVec2, DVec4};

use super::context::Context;
use super::reader::Reader;
use super::value::{Object, Value};
use crate::engines::hermite::{self, Key, USUAL_WEIGHT};
use crate::engines::varied::bounded;

/// A curve for each of x, y and z.
pub struct Curves([Arc<[Key]>; 3]);

impl Curves {
    /// Those that a property names. A single curve counts for all three.
    pub fn of(it: &Reader, key: &str, context: &mut Context) -> Option<Self> {
        let resource = context.resource(it, key)?;
        let mut inner = |key| {
            context.resource(&Reader::of(&resource), key).map_or_else(Arc::default, |it| keys(&it))
        };
        let single = match resource.class.as_str() {
            "Curve" => keys(&resource),
            "CurveTexture" => inner("curve"),
            "CurveXYZTexture" => return Some(Self(["curve_x", "curve_y", "curve_z"].map(inner))),
            class => {
                context
                    .warnings
                    .warn(key, format_args!("is left out, since it is a {class} and no curve"));
                return None;
            }
        };
        Some(Self([single.clone(), single.clone(), single]))
    }

    pub fn at(&self, axis: usize, share: f64) -> f64 {
        hermite::at(&self.0[axis], share)
    }
}

fn keys(curve: &Object) -> Arc<[Key]> {
    let key = |[point, left, right, ..]: &[Value; 5]| {
        let [time, value] = <[f64; 2]>::try_from(point.numbers()?).ok()?.map(bounded);
        Some(Key {
            time,
            value,
            slopes: [left.number()?, right.number()?],
            weights: [USUAL_WEIGHT; 2],
        })
    };
    let data = curve.get("_data").and_then(Value::list).unwrap_or_default();
    data.as_chunks().0.iter().filter_map(key).collect()
}

/// A gradient, and how a texture lays it out.
pub struct Gradient {
    /// In order. There is at least one.
    stops: Vec<(f64, DVec4)>,
    is_stepped: bool,
    fill: u32,
    repeat: u32,
    ends: [DVec2; 2],
}

impl Gradient {
    /// The one that a property names.
    pub fn of(it: &Reader, key: &str, context: &mut Context) -> Option<Self> {
        let resource = context.resource(it, key)?;
        let gradient = Self::of_resource(&resource, key, context);
        if gradient.is_none() {
            context.warnings.warn(
                key,
                format_args!("is left out, since it is a {} and no gradient", resource.class),
            );
        }
        gradient
    }

    /// `None` if the resource is of another class. `key` is the property that names it.
    pub fn of_resource(resource: &Arc<Object>, key: &str, context: &mut Context) -> Option<Self> {
        let texture = Reader::of(resource);
        let gradient = match resource.class.as_str() {
            "Gradient" => resource.clone(),
            class if class.starts_with("GradientTexture") => {
                context.resource(&texture, "gradient").unwrap_or_default()
            }
            _ => return None,
        };
        let it = Reader::of(&gradient);
        let offsets = it.take("offsets", Value::numbers).unwrap_or(&[0.0, 1.0]);
        let colors =
            it.take("colors", Value::numbers).unwrap_or(&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0]);
        let stop = |(&offset, &color)| (bounded(offset), DVec4::from_array(color).map(bounded));
        let mut stops = Vec::from_iter(offsets.iter().zip(colors.as_chunks().0).map(stop));
        stops.sort_by(|a, b| a.0.total_cmp(&b.0));
        if stops.is_empty() {
            stops.push((0.0, DVec4::W));
        }
        let mode = it.number("interpolation_mode", 0.0);
        if mode > 1.0 || mode == 0.0 && it.flag("interpolation_color_space", false) {
            context.warnings.warn(
                key,
                "is blended in straight lines between its sRGB colours, unlike in Godot",
            );
        }
        let [fill, repeat] = ["fill", "repeat"].map(|it| texture.choice(it, 3).unwrap_or(0));
        let ends = [texture.pair("fill_from", DVec2::ZERO), texture.pair("fill_to", DVec2::X)];
        Some(Self { stops, is_stepped: mode == 1.0, fill, repeat, ends })
    }

    /// The colour at a share of a life. A shader reads a texture along its diagonal.
    pub fn at(&self, share: f64) -> DVec4 {
        self.at_point(DVec2::splat(share))
    }

    /// The colour at a point of its texture, from 0 to 1.
    pub fn at_point(&self, point: DVec2) -> DVec4 {
        let (way, span) = (point - self.ends[0], self.ends[1] - self.ends[0]);
        let offset = bounded(match self.fill {
            0 => way.dot(span) / span.length_squared(),
            1 => way.length() / span.length(),
            _ => way.abs().max_element() / span.abs().max_element(),
        });
        let offset = match self.repeat {
            0 => offset.clamp(0.0, 1.0),
            1 => offset.rem_euclid(1.0),
            _ => 1.0 - (1.0 - offset.rem_euclid(2.0)).abs(),
        };
        let next = self.stops.partition_point(|it| it.0 <= offset);
        match (self.stops[..next].last(), self.stops.get(next)) {
            (Some(from), Some(to)) if !self.is_stepped => {
                from.1.lerp(to.1, (offset - from.0) / (to.0 - from.0))
            }
            (before, _) => before.unwrap_or(&self.stops[0]).1,
        }
    }
}
