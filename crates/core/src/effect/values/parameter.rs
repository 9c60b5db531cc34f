//! Parameters, which a game sets while an effect plays, and variants, which are named sets of them.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::effect::{Color, Content, ContentParameter, TrackValue};

/// The name of the widget that an effect plays on, and of the parameter that a runtime sets to its size.
pub const HOST: &str = "host";

/// A value that a game sets while the effect plays. A `bind` ties it to a [`Track`](crate::effect::Track).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Parameter {
    /// What the game calls it.
    pub name: String,
    /// Its value until the game sets it. Every other value must be of the same kind.
    pub default: TrackValue,
    /// The least that a number, or each number of a pair, may be.
    pub min: Option<f64>,
    /// The most that a number, or each number of a pair, may be.
    pub max: Option<f64>,
    /// The seconds that it takes to reach each new value. At 0 it is there at once.
    pub glide: f64,
}

impl Parameter {
    /// A parameter with no least, no most and no glide.
    pub fn new(name: impl Into<String>, default: impl Into<TrackValue>) -> Self {
        Self { name: name.into(), default: default.into(), min: None, max: None, glide: 0.0 }
    }

    /// The values that its slider covers.
    #[doc(hidden)]
    pub fn slider(&self) -> [f64; 2] {
        let usual_max = if self.name == HOST { 800.0 } else { 3.0 };
        let min = self.min.unwrap_or(self.max.map_or(0.0, |max| (max - 1.0).min(0.0)));
        [min, self.max.unwrap_or(min.max(0.0) + usual_max).max(min + 1e-9)]
    }

    /// Reads a value of its kind from the text that [`TrackValue`] prints as.
    pub(crate) fn parse(&self, text: &str) -> Option<TrackValue> {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        match self.default {
            TrackValue::Number(_) => number(text).map(TrackValue::Number),
            // A shell takes `#` for the start of a comment, so people leave it out.
            TrackValue::Color(_) => {
                let digits = text.trim().trim_start_matches('#');
                Color::from_str(&format!("#{digits}")).ok().map(TrackValue::Color)
            }
            TrackValue::Pair(_) => {
                let (width, height) = text.split_once(',')?;
                Some(TrackValue::Pair([number(width)?, number(height)?]))
            }
        }
    }
}

/// A named set of values for some of an effect's parameters. The others keep their defaults.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Variant {
    /// What the game calls it.
    pub name: String,
    /// Each value, by its parameter's name.
    pub values: BTreeMap<String, TrackValue>,
    /// Each text and each picture, by its parameter's name.
    pub contents: BTreeMap<String, Content>,
}

impl Variant {
    /// A variant that changes nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The value that `parameter` has in this variant.
    #[doc(hidden)]
    pub fn value_of(&self, parameter: &Parameter) -> TrackValue {
        self.values.get(&parameter.name).copied().unwrap_or(parameter.default)
    }

    /// The text or the picture that `parameter` has in this variant.
    #[doc(hidden)]
    pub fn content_of<'a>(&'a self, parameter: &'a ContentParameter) -> &'a Content {
        self.contents.get(&parameter.name).unwrap_or(&parameter.default)
    }
}
