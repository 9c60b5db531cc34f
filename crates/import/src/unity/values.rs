//! Unity's values that may be random, or change over time.

use glam::{DVec3, DVec4};
use spritz_core::effect::values::spline::{self, Knot};

use super::yaml::Node;
use crate::engines::hermite::{self, Key, USUAL_WEIGHT};
use crate::engines::varied::{Varied, bounded};

/// A MinMaxCurve, or the bare number that an old file has in its place.
pub fn varied(node: &Node) -> Option<Varied> {
    if let Some(number) = node.as_number() {
        return Some(Varied::fixed(number));
    }
    let scalar = bounded(node.number("scalar")?);
    let [min, max] = ["minCurve.m_Curve", "maxCurve.m_Curve"]
        .map(|it| Vec::from_iter(node.items(it).iter().filter_map(key)));
    let curves = |curves: [&[Key]; 2], time| curves.map(|it| scalar * hermite::at(it, time));
    Some(match node.number("minMaxState").unwrap_or(0.0) as u8 {
        1 => Varied::over_life(|time| curves([&max, &max], time)),
        2 => Varied::over_life(|time| curves([&min, &max], time)),
        // An old file keeps the two constants as the first keys of the curves.
        3 => Varied::between(
            node.number("minScalar")
                .map_or_else(|| curves([&min, &max], f64::MIN), |it| [it, scalar]),
        ),
        _ => Varied::fixed(scalar),
    })
}

fn key(node: &Node) -> Option<Key> {
    let weighted = node.number("weightedMode").unwrap_or(0.0) as u8;
    let weight = |key, bit: u8| {
        node.number(key)
            .filter(|_| weighted & bit != 0)
            .map_or(USUAL_WEIGHT, |it| bounded(it).clamp(0.0, 1.0))
    };
    Some(Key {
        time: bounded(node.number("time")?),
        value: bounded(node.number("value")?),
        slopes: ["inSlope", "outSlope"].map(|it| node.number(it).unwrap_or(0.0)),
        weights: [weight("inWeight", 1), weight("outWeight", 2)],
    })
}

pub fn vector(node: &Node) -> Option<DVec3> {
    Some(
        DVec3::new(node.number("x")?, node.number("y")?, node.number("z").unwrap_or(0.0))
            .map(bounded),
    )
}

/// Four numbers, or in an old file four bytes.
pub fn color(node: &Node) -> Option<DVec4> {
    if let Some(packed) = node.number("rgba") {
        return Some(DVec4::from_array((packed as u32).to_le_bytes().map(f64::from)) / 255.0);
    }
    Some(
        DVec4::new(node.number("r")?, node.number("g")?, node.number("b")?, node.number("a")?)
            .map(bounded),
    )
}

/// A MinMaxGradient.
pub struct Colors {
    ends: [Gradient; 2],
    /// Whether a particle's roll picks a place along the gradient, and not a blend of two.
    is_rolled_along: bool,
}

impl Colors {
    pub fn white() -> Self {
        Self { ends: [(); 2].map(|()| Gradient::of_color(DVec4::ONE)), is_rolled_along: false }
    }

    pub fn of(node: &Node) -> Option<Self> {
        let state = node.number("minMaxState").unwrap_or(0.0) as u8;
        let end = |side: &str| match state {
            0 | 2 => color(node.get(&format!("{side}Color"))?).map(Gradient::of_color),
            _ => Gradient::of(node.get(&format!("{side}Gradient"))?),
        };
        let first = if matches!(state, 2 | 3) { "min" } else { "max" };
        Some(Self { ends: [end(first)?, end("max")?], is_rolled_along: state == 4 })
    }

    pub fn at(&self, time: f64, roll: f64) -> DVec4 {
        let [from, to] =
            self.ends.each_ref().map(|it| it.at(if self.is_rolled_along { roll } else { time }));
        from.lerp(to, roll)
    }

    pub fn is_perceptual(&self) -> bool {
        self.ends.iter().any(|it| it.mode == PERCEPTUAL)
    }

    pub fn changes_over_time(&self) -> bool {
        let changes = |it: &Gradient| (1..=8).any(|nth| it.at(f64::from(nth) / 8.0) != it.at(0.0));
        !self.is_rolled_along && self.ends.iter().any(changes)
    }
}

/// A gradient's `m_Mode`.
const STEPPED: f64 = 1.0;
const PERCEPTUAL: f64 = 2.0;

struct Gradient {
    colors: Vec<Knot<3>>,
    alphas: Vec<Knot<1>>,
    mode: f64,
}

impl Gradient {
    fn of_color(color: DVec4) -> Self {
        Self {
            colors: vec![(0.0, color.truncate().into())],
            alphas: vec![(0.0, [color.w])],
            mode: 0.0,
        }
    }

    /// Each of its eight keys has a colour at one time, and an alpha at another.
    fn of(node: &Node) -> Option<Self> {
        let keys = |count: &str, time: &str| -> Option<Vec<(f64, DVec4)>> {
            let key = |nth| {
                Some((
                    bounded(node.number(&format!("{time}{nth}"))?) / 65_535.0,
                    color(node.get(&format!("key{nth}"))?)?,
                ))
            };
            let mut keys: Vec<_> =
                (0..(node.number(count)? as u8).clamp(1, 8)).map(key).collect::<Option<_>>()?;
            keys.sort_by(|a, b| a.0.total_cmp(&b.0));
            Some(keys)
        };
        Some(Self {
            colors: keys("m_NumColorKeys", "ctime")?
                .iter()
                .map(|it| (it.0, it.1.truncate().into()))
                .collect(),
            alphas: keys("m_NumAlphaKeys", "atime")?.iter().map(|it| (it.0, [it.1.w])).collect(),
            mode: node.number("m_Mode").unwrap_or(0.0),
        })
    }

    fn at(&self, time: f64) -> DVec4 {
        DVec3::from(self.read(&self.colors, time)).extend(self.read(&self.alphas, time)[0])
    }

    /// A step has the value of the key that ends it.
    fn read<const N: usize>(&self, knots: &[Knot<N>], time: f64) -> [f64; N] {
        match knots.iter().find(|it| self.mode == STEPPED && it.0 >= time) {
            Some(knot) => knot.1,
            None => spline::at(knots, time, 0.0),
        }
    }
}
