//! The values in Godot's text files.

use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Value {
    Null,
    /// Also `true` and `false`, as 1 and 0.
    Number(f64),
    /// Also a name or a node's path.
    Text(String),
    /// A vector, a colour, a rectangle, or a packed array of numbers or of those.
    Numbers(Vec<f64>),
    List(Vec<Value>),
    /// A dictionary, which has no class, or a resource in the same file.
    Object(Arc<Object>),
    /// A resource in another file, by its path from the project's root.
    External(String),
}

/// A resource, or what a file says of a node.
#[derive(Clone, Debug, Default)]
pub struct Object {
    pub class: String,
    pub properties: BTreeMap<String, Value>,
}

impl Value {
    pub fn number(&self) -> Option<f64> {
        if let Self::Number(number) = *self { Some(number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn numbers(&self) -> Option<&[f64]> {
        if let Self::Numbers(numbers) = self { Some(numbers) } else { None }
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn object(&self) -> Option<&Arc<Object>> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }
}

impl Object {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.properties.get(key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.text()
    }
}
