//! An instance's values, as clean numbers. A missing one is at its default.

use glam::{DMat3, DVec2, DVec3};
use rbx_dom_weak::types::{Attributes, Ref, Variant};
use rbx_dom_weak::{Instance, WeakDom, ustr};

use crate::effect::spline::Knot;
use crate::effect::{Curve, Range, limits};
use crate::interop::notes::Notes;

/// All that an import reads of an emitter, besides what it reads of any instance.
pub const EMITTER_PROPERTIES: &[&str] = &[
    "Acceleration",
    "Brightness",
    "Color",
    "Drag",
    "EmissionDirection",
    "Enabled",
    "FlipbookBlendFrames",
    "FlipbookFramerate",
    "FlipbookLayout",
    "FlipbookMode",
    "FlipbookSizeX",
    "FlipbookSizeY",
    "FlipbookStartRandom",
    "Lifetime",
    "LightEmission",
    "LightInfluence",
    "Orientation",
    "Rate",
    "RotSpeed",
    "Shape",
    "ShapeInOut",
    "ShapePartial",
    "ShapeStyle",
    "Speed",
    "SpreadAngle",
    "Squash",
    "Texture",
    "TextureContent",
    "TimeScale",
    "Transparency",
    "ZOffset",
];

/// The number that was typed to give `value`: 0.1, and not 0.10000000149.
pub fn widen(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a WeakDom,
    pub instance: &'a Instance,
}

impl<'a> Node<'a> {
    pub fn new(tree: &'a WeakDom, referent: Ref) -> Option<Self> {
        let instance = tree.get_by_ref(referent).filter(|_| referent != tree.root_ref())?;
        Some(Self { tree, instance })
    }

    pub fn name(self) -> &'a str {
        &self.instance.name[..self.instance.name.floor_char_boundary(100)]
    }

    pub fn class(self) -> &'static str {
        self.instance.class.as_str()
    }

    pub fn parent(self) -> Option<Self> {
        Self::new(self.tree, self.instance.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.instance.children().iter().filter_map(move |&it| Self::new(self.tree, it))
    }

    /// Itself, its parent, and so on. No real file is deeper than this goes.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |it| it.parent()).take(200)
    }

    /// The last few names on the way to it.
    pub fn path(self, most: usize) -> Vec<&'a str> {
        let mut names: Vec<_> = self.lineage().take(most).map(Self::name).collect();
        names.reverse();
        names
    }

    pub fn get(self, property: &str) -> Option<&'a Variant> {
        self.instance.properties.get(&ustr(property))
    }

    /// `None` if they cannot be read.
    pub fn attributes(self) -> Option<Attributes> {
        match self.get("AttributesSerialize") {
            Some(Variant::BinaryString(bytes)) => {
                Attributes::from_reader(bytes.as_ref() as &[u8]).ok()
            }
            _ => Some(Attributes::new()),
        }
    }

    /// How its own axes lie in its parent's.
    pub fn turn(self) -> DMat3 {
        let Some(Variant::CFrame(frame)) = self.get("CFrame").or(self.get("CoordinateFrame"))
        else {
            return DMat3::IDENTITY;
        };
        let rows = [frame.orientation.x, frame.orientation.y, frame.orientation.z];
        let turn =
            DMat3::from_cols_array_2d(&rows.map(|it| [it.x, it.y, it.z].map(widen))).transpose();
        if (turn * turn.transpose()).abs_diff_eq(DMat3::IDENTITY, 0.1) {
            turn
        } else {
            DMat3::IDENTITY
        }
    }
}

/// Reads an emitter, and notes what it has to mend.
pub struct Properties<'a, 'n> {
    pub node: Node<'a>,
    pub notes: &'n mut Notes,
    /// Those that have not been read.
    pub attributes: Attributes,
    /// The size of any number that has no bounds of its own.
    pub magnitude: f64,
}

impl<'a, 'n> Properties<'a, 'n> {
    pub fn new(node: Node<'a>, magnitude: f64, notes: &'n mut Notes) -> Self {
        notes.enter(node.path(2));
        let attributes = node.attributes().unwrap_or_else(|| {
            notes.warn("", "its attributes cannot be read, and are left out");
            Attributes::new()
        });
        Self { node, notes, attributes, magnitude }
    }

    pub fn anything(&self) -> [f64; 2] {
        [-self.magnitude, self.magnitude]
    }

    fn read<T>(&mut self, name: &str, convert: impl FnOnce(&Variant) -> Option<T>) -> Option<T> {
        debug_assert!(super::is_wanted(super::EMITTER, name), "{name} is sieved out");
        let found = self.node.get(name)?;
        convert(found).or_else(|| {
            self.notes.warn(name, format_args!("is a {:?}, so its default is used", found.ty()));
            None
        })
    }

    pub fn flag(&mut self, name: &str, usual: bool) -> bool {
        self.read(name, |it| if let Variant::Bool(flag) = it { Some(*flag) } else { None })
            .unwrap_or(usual)
    }

    pub fn number(&mut self, name: &str, usual: f64, bounds: [f64; 2]) -> f64 {
        let value = self.read(name, number).unwrap_or(usual);
        self.notes.mend(name, value, bounds, usual)
    }

    /// The number of an enum's item, of which there are `count`.
    pub fn item(&mut self, name: &str, usual: usize, count: usize) -> usize {
        let value = self.number(name, usual as f64, [f64::MIN, f64::MAX]);
        if (0.0..count as f64).contains(&value) {
            return value as usize;
        }
        self.notes
            .warn(name, format_args!("is {value}, which is not known, so its default is used"));
        usual
    }

    pub fn range(&mut self, name: &str, usual: [f64; 2], bounds: [f64; 2]) -> Range {
        let ends = |it: &Variant| {
            if let Variant::NumberRange(it) = it { Some([it.min, it.max].map(widen)) } else { None }
        };
        let found = self.read(name, ends).unwrap_or(usual);
        let [min, max] = [0, 1].map(|end| self.notes.mend(name, found[end], bounds, usual[end]));
        if min > max {
            self.notes
                .warn(name, format_args!("runs from {min} down to {max}, so its ends are swapped"));
        }
        Range::new(min.min(max), min.max(max))
    }

    pub fn vector(&mut self, name: &str) -> DVec3 {
        let found = self.read(name, vector).unwrap_or_default();
        found.to_array().map(|it| self.notes.mend(name, it, self.anything(), 0.0)).into()
    }

    pub fn curve(&mut self, name: &str, usual: f64) -> Curve {
        let knots = self.read(name, |it| {
            let Variant::NumberSequence(it) = it else { return None };
            Some(
                it.keypoints
                    .iter()
                    .map(|it| (widen(it.time), [it.value, it.envelope].map(widen)))
                    .collect(),
            )
        });
        Curve::through(self.tidy(name, knots, [usual, 0.0], self.anything()))
    }

    /// Channels from 0 to 1.
    pub fn colors(&mut self, name: &str) -> Vec<Knot<3>> {
        let knots = self.read(name, |it| {
            let Variant::ColorSequence(it) = it else { return None };
            Some(
                it.keypoints
                    .iter()
                    .map(|it| (widen(it.time), [it.color.r, it.color.g, it.color.b].map(widen)))
                    .collect(),
            )
        });
        self.tidy(name, knots, [1.0; 3], [0.0, 1.0])
    }

    /// Keys that a preset may have: at least one, in order, and a single one if all are the same.
    fn tidy<const N: usize>(
        &mut self,
        name: &str,
        knots: Option<Vec<Knot<N>>>,
        usual: [f64; N],
        [min, max]: [f64; 2],
    ) -> Vec<Knot<N>> {
        let found = knots.unwrap_or_default();
        let usable =
            found.iter().filter(|it| it.0.is_finite() && it.1[0].is_finite()).take(limits::KEYS);
        let within = |it: f64| if it.is_finite() { it.clamp(min, max) } else { 0.0 };
        let mut knots: Vec<_> = usable.map(|it| (it.0.clamp(0.0, 1.0), it.1.map(within))).collect();
        knots.sort_by(|a, b| a.0.total_cmp(&b.0));
        if knots != found {
            self.notes.warn(
                name,
                "has keys that are no numbers, out of range or out of order; they are mended",
            );
        }
        let first = knots.first().map_or(usual, |it| it.1);
        if knots.iter().all(|it| it.1 == first) { vec![(0.0, first)] } else { knots }
    }

    /// The texture's address. It is `None` if the file does not say.
    pub fn texture(&mut self) -> Option<String> {
        let addresses = ["TextureContent", "Texture"].map(|name| self.read(name, text));
        addresses.into_iter().flatten().max_by_key(|it| !it.trim().is_empty())
    }

    /// An attribute, if it is of the type that `convert` takes.
    pub fn attribute<T>(
        &mut self,
        name: &str,
        convert: impl FnOnce(&Variant) -> Option<T>,
    ) -> Option<T> {
        let found = self.attributes.remove(name)?;
        convert(&found).or_else(|| {
            let kind = text(&found).map_or_else(
                || format!("a {:?}", found.ty()),
                |it| format!("the text {:?}", format!("{it:.40}")),
            );
            self.notes.warn(name, format_args!("is {kind}, which is ignored"));
            None
        })
    }

    pub fn number_attribute(&mut self, name: &str, usual: f64, bounds: [f64; 2]) -> f64 {
        let value = self.attribute(name, number).unwrap_or(usual);
        self.notes.mend(name, value, bounds, usual)
    }

    pub fn text_attribute(&mut self, name: &str) -> Option<String> {
        self.attribute(name, text)
    }

    pub fn pair_attribute(&mut self, name: &str) -> DVec2 {
        let found = self.attribute(name, vector).unwrap_or_default().truncate();
        found.abs().to_array().map(|it| self.notes.mend(name, it, self.anything(), 0.0)).into()
    }
}

pub fn number(value: &Variant) -> Option<f64> {
    Some(match *value {
        Variant::Float32(it) => widen(it),
        Variant::Float64(it) => it,
        Variant::Int32(it) => it.into(),
        Variant::Int64(it) => it as f64,
        Variant::Enum(it) => it.to_u32().into(),
        _ => return None,
    })
}

pub fn vector(value: &Variant) -> Option<DVec3> {
    let components = match *value {
        Variant::Vector2(it) => [it.x, it.y, 0.0],
        Variant::Vector3(it) => [it.x, it.y, it.z],
        Variant::Color3(it) => [it.r, it.g, it.b],
        _ => return None,
    };
    Some(components.map(widen).into())
}

pub fn text(value: &Variant) -> Option<String> {
    Some(match value {
        Variant::String(it) => it.clone(),
        Variant::BinaryString(it) => String::from_utf8_lossy(it.as_ref()).into_owned(),
        Variant::ContentId(it) => it.as_str().to_owned(),
        Variant::Content(it) => it.as_uri().unwrap_or_default().to_owned(),
        _ => return None,
    })
}
