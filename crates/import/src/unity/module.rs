//! Reads the settings of a particle system or of one of its modules, and remembers which have been used.

use std::cell::RefCell;
use std::collections::HashSet;

use glam::DVec3;

use super::values::{self, Colors};
use super::yaml::Node;
use crate::engines::varied::{Varied, bounded};

/// Unity saves every setting. Most are 0 by default, and these are the others that a conversion may leave unused.
const DEFAULTS: &[(&str, f64)] = &[
    ("playOnAwake", 1.0),
    ("autoRandomSeed", 1.0),
    ("useRigidbodyForVelocity", 1.0),
    ("emitterVelocityMode", 1.0),
    ("octaves", 1.0),
    ("ratio", 1.0),
    ("ribbonCount", 1.0),
    ("dieWithParticles", 1.0),
    ("inheritParticleColor", 1.0),
    ("uvChannelMask", -1.0),
    ("radiusScale", 1.0),
    ("maxKillSpeed", 10_000.0),
    ("m_MaxParticleSize", 0.5),
    ("m_NormalDirection", 1.0),
    ("m_AllowRoll", 1.0),
    ("m_RotateWithStretchDirection", 1.0),
];

#[derive(Default)]
pub struct Module<'a> {
    /// `None` if it is off, or the file has none. Every setting then has its default.
    node: Option<&'a Node>,
    used: RefCell<HashSet<&'a str>>,
}

impl<'a> Module<'a> {
    pub fn of(node: Option<&'a Node>) -> Self {
        Self { node: node.filter(|it| it.number("enabled") != Some(0.0)), ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.node.is_some()
    }

    pub fn take<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Option<T>) -> Option<T> {
        let (key, value) = self.node?.entries().iter().find(|it| it.0 == key)?;
        read(value).inspect(|_| _ = self.used.borrow_mut().insert(key))
    }

    /// Counts as used the settings that change nothing that is seen, or do nothing as the others are set.
    pub fn ignore(&self, prefixes: &[&str]) {
        let keys = self.node.iter().flat_map(|it| it.entries()).map(|it| it.0.as_str());
        self.used
            .borrow_mut()
            .extend(keys.filter(|key| prefixes.iter().any(|it| key.starts_with(it))));
    }

    pub fn number(&self, key: &str, default: f64) -> f64 {
        self.take(key, Node::as_number).map_or(default, bounded)
    }

    /// A number from 0 to 1.
    pub fn share(&self, key: &str, default: f64) -> f64 {
        self.number(key, default).clamp(0.0, 1.0)
    }

    pub fn flag(&self, key: &str) -> bool {
        self.number(key, 0.0) != 0.0
    }

    pub fn vector(&self, key: &str, default: DVec3) -> DVec3 {
        self.take(key, values::vector).unwrap_or(default)
    }

    pub fn varied(&self, key: &str, default: f64) -> Varied {
        self.take(key, values::varied).unwrap_or(Varied::fixed(default))
    }

    pub fn colors(&self, key: &str) -> Colors {
        self.take(key, Colors::of).unwrap_or_else(Colors::white)
    }

    pub fn items(&self, key: &str) -> &'a [Node] {
        self.take(key, |it| if let Node::List(items) = it { Some(&items[..]) } else { None })
            .unwrap_or_default()
    }

    /// The settings that differ from their defaults, and that nothing has used. A module that is on counts as one.
    pub fn unused(&self) -> impl Iterator<Item = &'a str> {
        self.ignore(&["serializedVersion", "enabled"]);
        let is_set = |(key, value): &&(String, Node)| {
            !self.used.borrow().contains(key.as_str())
                && !is_always(value, DEFAULTS.iter().find(|it| it.0 == key).map_or(0.0, |it| it.1))
        };
        self.node.iter().flat_map(|it| it.entries()).filter(is_set).map(|it| it.0.as_str())
    }
}

fn is_always(node: &Node, default: f64) -> bool {
    match (values::varied(node), node) {
        (Some(value), _) => value.is_always(default),
        _ if node.get("enabled").is_some() => node.number("enabled") == Some(0.0),
        _ if node.get("fileID").is_some() => node.as_reference().is_none(),
        (_, Node::Scalar(text)) => matches!(text.as_str(), "" | "~"),
        (_, Node::List(items)) => items.iter().all(|it| is_always(it, default)),
        (_, Node::Map(entries)) => entries.iter().all(|it| is_always(&it.1, default)),
    }
}
