//! Reads the properties of a node or a resource, and remembers which have been used.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4};

use super::value::{Object, Value};
use crate::engines::varied::bounded;

/// Godot saves a property only if it differs from its default. One of the wrong type counts as unused.
pub struct Reader<'a> {
    /// A later one overrides the earlier ones.
    layers: &'a [Arc<Object>],
    used: RefCell<HashSet<String>>,
}

impl<'a> Reader<'a> {
    pub fn new(layers: &'a [Arc<Object>]) -> Self {
        Self { layers, used: RefCell::default() }
    }

    pub fn of(object: &'a Arc<Object>) -> Self {
        Self::new(std::slice::from_ref(object))
    }

    pub fn take<T>(&self, key: &str, read: impl FnOnce(&'a Value) -> Option<T>) -> Option<T> {
        let value = self.layers.iter().rev().find_map(|it| it.get(key))?;
        let found = read(value);
        if found.is_some() || matches!(value, Value::Null) {
            self.used.borrow_mut().insert(key.to_owned());
        }
        found
    }

    /// Counts as used the properties that do nothing in Godot either, as the others are set.
    pub fn ignore(&self, prefixes: &[&str]) {
        let keys = self.layers.iter().flat_map(|it| it.properties.keys());
        self.used
            .borrow_mut()
            .extend(keys.filter(|key| prefixes.iter().any(|it| key.starts_with(it))).cloned());
    }

    /// A value that names a resource.
    pub fn resource(&self, key: &str) -> Option<&'a Value> {
        self.take(key, |it| matches!(it, Value::Object(_) | Value::External(_)).then_some(it))
    }

    pub fn maybe_number(&self, key: &str) -> Option<f64> {
        self.take(key, |it| it.number().filter(|it| it.is_finite())).map(bounded)
    }

    pub fn number(&self, key: &str, default: f64) -> f64 {
        self.maybe_number(key).unwrap_or(default)
    }

    /// A number from 0 to 1.
    pub fn share(&self, key: &str, default: f64) -> f64 {
        self.number(key, default).clamp(0.0, 1.0)
    }

    pub fn flag(&self, key: &str, default: bool) -> bool {
        self.number(key, default.into()) != 0.0
    }

    /// The index of one of `count` choices.
    pub fn choice(&self, key: &str, count: u32) -> Option<u32> {
        self.take(key, |it| it.number().filter(|it| (0.0..f64::from(count)).contains(it)))
            .map(|it| it as u32)
    }

    /// A vector of two or three numbers.
    pub fn vector(&self, key: &str, default: DVec3) -> DVec3 {
        let read = |value: &Value| match *value.numbers()? {
            [x, y] => Some(DVec3::new(x, y, 0.0)),
            [x, y, z] => Some(DVec3::new(x, y, z)),
            _ => None,
        };
        self.take(key, read).map_or(default, |it| it.map(bounded))
    }

    pub fn pair(&self, key: &str, default: DVec2) -> DVec2 {
        self.vector(key, default.extend(0.0)).truncate()
    }

    /// A colour, which is white by default.
    pub fn color(&self, key: &str) -> DVec4 {
        self.take(key, |it| it.numbers()?.try_into().ok())
            .map_or(DVec4::ONE, |it| DVec4::from_array(it).map(bounded))
    }

    /// The keys that nothing has used, but for the editor's own.
    pub fn unused(&self) -> Vec<&'a str> {
        self.ignore(&[
            "metadata/",
            "__meta__",
            "resource_",
            "editor_description",
            "unique_name_in_owner",
        ]);
        let keys = self.layers.iter().flat_map(|it| it.properties.keys()).map(String::as_str);
        BTreeSet::from_iter(keys.filter(|it| !self.used.borrow().contains(*it)))
            .into_iter()
            .collect()
    }
}
