//! The part of Lottie's JSON that is written.
//!
//! The order of the keys matters. Some players read a shape as a stream, and drop all that comes before its `ty`.

use glam::Vec2;
use serde::{Serialize, Serializer};

/// A whole one is written without a fraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number(pub f64);

impl Number {
    pub fn rounded(value: f64, decimals: i32) -> Self {
        Self((value * 10f64.powi(decimals)).round() / 10f64.powi(decimals))
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 as i64 {
            whole if whole as f64 == self.0 => serializer.serialize_i64(whole),
            _ => serializer.serialize_f64(self.0),
        }
    }
}

#[derive(Serialize)]
pub struct Animation<'a> {
    #[serde(rename = "v")]
    pub version: &'a str,
    #[serde(rename = "nm")]
    pub name: &'a str,
    #[serde(rename = "fr")]
    pub fps: Number,
    #[serde(rename = "ip")]
    pub first_frame: u32,
    #[serde(rename = "op")]
    pub end_frame: u32,
    #[serde(rename = "w")]
    pub width: u32,
    #[serde(rename = "h")]
    pub height: u32,
    pub assets: Vec<Asset>,
    pub layers: Vec<Layer<'a>>,
    pub markers: Vec<Marker>,
}

#[derive(Serialize)]
pub struct Marker {
    #[serde(rename = "cm")]
    pub name: String,
    #[serde(rename = "tm")]
    pub frame: Number,
    #[serde(rename = "dr")]
    pub frame_count: u32,
}

#[derive(Serialize)]
pub struct Asset {
    pub id: String,
    #[serde(rename = "w")]
    pub width: u32,
    #[serde(rename = "h")]
    pub height: u32,
    #[serde(rename = "u")]
    pub folder: &'static str,
    #[serde(rename = "p")]
    pub url: String,
    #[serde(rename = "e")]
    pub is_embedded: u8,
}

#[derive(Serialize)]
pub struct Layer<'a> {
    #[serde(rename = "ty")]
    pub kind: u8,
    #[serde(rename = "ind")]
    pub index: usize,
    /// That of its emitter, by which an app can find it.
    #[serde(rename = "nm")]
    pub name: &'a str,
    #[serde(rename = "ip")]
    pub first_frame: u32,
    #[serde(rename = "op")]
    pub end_frame: u32,
    #[serde(rename = "st")]
    pub start_frame: u32,
    #[serde(rename = "ks")]
    pub transform: Transform,
    /// With 1, it is not drawn, but clips the next layer.
    #[serde(rename = "td", skip_serializing_if = "Option::is_none")]
    pub is_matte: Option<u8>,
    /// With 1, the layer before clips it.
    #[serde(rename = "tt", skip_serializing_if = "Option::is_none")]
    pub has_matte: Option<u8>,
    #[serde(rename = "refId", skip_serializing_if = "Option::is_none")]
    pub asset: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Shape>,
}

impl Layer<'_> {
    pub const IMAGE: u8 = 2;
    pub const SHAPES: u8 = 4;
}

#[derive(Serialize)]
pub struct Transform {
    #[serde(rename = "a")]
    pub anchor: Property,
    #[serde(rename = "p")]
    pub position: Position,
    #[serde(rename = "s")]
    pub scale_percent: Property,
    #[serde(rename = "r")]
    pub degrees: Property,
    #[serde(rename = "o")]
    pub opacity_percent: Property,
}

/// Each axis has keyframes of its own. Together they would be a path, along which players move by its length.
#[derive(Serialize)]
pub struct Position {
    #[serde(rename = "s")]
    pub is_split: bool,
    pub x: Property,
    pub y: Property,
}

#[derive(Clone, Serialize)]
#[serde(tag = "ty")]
pub enum Shape {
    #[serde(rename = "rc")]
    Rectangle {
        #[serde(rename = "p")]
        center: Property,
        #[serde(rename = "s")]
        size: Property,
        #[serde(rename = "r")]
        corner_radius: Property,
    },
    #[serde(rename = "el")]
    Ellipse {
        #[serde(rename = "p")]
        center: Property,
        #[serde(rename = "s")]
        size: Property,
    },
    #[serde(rename = "sh")]
    Path {
        #[serde(rename = "ks")]
        path: Property,
    },
    #[serde(rename = "fl")]
    Fill {
        #[serde(rename = "c")]
        color: Property,
        #[serde(rename = "o")]
        opacity_percent: Property,
        /// With 1, an outline that winds the other way is a hole.
        #[serde(rename = "r")]
        rule: u8,
    },
    /// Only this stretch of the paths before it is drawn.
    #[serde(rename = "tm")]
    Trim {
        #[serde(rename = "s")]
        start_percent: Property,
        #[serde(rename = "e")]
        end_percent: Property,
        #[serde(rename = "o")]
        offset_degrees: Property,
        /// With 1, each path is trimmed by itself.
        #[serde(rename = "m")]
        mode: u8,
    },
    #[serde(rename = "st")]
    Stroke {
        #[serde(rename = "c")]
        color: Property,
        #[serde(rename = "o")]
        opacity_percent: Property,
        #[serde(rename = "w")]
        width: Property,
        /// With 1, its ends are cut off square.
        #[serde(rename = "lc")]
        cap: u8,
        /// With 2, its bends are round.
        #[serde(rename = "lj")]
        join: u8,
    },
}

impl Shape {
    pub fn polyline(corners: impl Iterator<Item = Vec2>, decimals: i32, is_closed: bool) -> Self {
        let corners = Vec::from_iter(
            corners.map(|it| it.to_array().map(|it| Number::rounded(it.into(), decimals))),
        );
        let [in_tangents, out_tangents] = [(); 2].map(|()| vec![[0; 2]; corners.len()]);
        Self::Path {
            path: Value::Polyline { is_closed, corners, in_tangents, out_tangents }.into(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Property {
    #[serde(rename = "a")]
    is_animated: u8,
    #[serde(rename = "k")]
    pub value: Value,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Value {
    Scalar(Number),
    Vector(Vec<Number>),
    Polyline {
        #[serde(rename = "c")]
        is_closed: bool,
        #[serde(rename = "v")]
        corners: Vec<[Number; 2]>,
        #[serde(rename = "i")]
        in_tangents: Vec<[u8; 2]>,
        #[serde(rename = "o")]
        out_tangents: Vec<[u8; 2]>,
    },
    Keyframes(Vec<Keyframe>),
}

impl From<Value> for Property {
    fn from(value: Value) -> Self {
        Self { is_animated: matches!(value, Value::Keyframes(_)).into(), value }
    }
}

impl Property {
    pub fn fixed(values: &[f64]) -> Self {
        match values {
            [scalar] => Value::Scalar(Number(*scalar)).into(),
            _ => Value::Vector(values.iter().copied().map(Number).collect()).into(),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Keyframe {
    #[serde(rename = "t")]
    pub frame: u32,
    #[serde(rename = "s")]
    pub value: Vec<Number>,
    /// The last has none.
    #[serde(flatten)]
    pub easing: Option<Easing>,
}

/// The handles of a Bézier curve from (0, 0) to (1, 1), which gives the progress at each share of the time.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Easing {
    #[serde(rename = "o")]
    pub leaving: Handle,
    #[serde(rename = "i")]
    pub arriving: Handle,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Handle {
    pub x: Number,
    pub y: Number,
}
