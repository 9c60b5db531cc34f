//! Writes JSON. `serde_json` has tables for floats that would add 10 KB to the download.

use std::fmt::Write;

use spritz::effect::{Color, TrackValue};

pub trait Json {
    fn write(&self, out: &mut String);
}

/// An object's keys and values. A value that writes nothing, as `None` does, is left out.
pub struct Object<'a>(pub &'a [(&'a str, &'a dyn Json)]);

/// Writes an array of whatever `write` writes for each item.
pub struct Each<'a, T>(pub &'a [T], pub &'a dyn Fn(&T, &mut String));

pub fn to_string(value: &dyn Json) -> String {
    let mut out = String::new();
    value.write(&mut out);
    out
}

impl Json for Object<'_> {
    fn write(&self, out: &mut String) {
        let mut separator = "";
        out.push('{');
        for (key, value) in self.0 {
            let start = out.len();
            out.extend([separator, "\"", key, "\":"]);
            let before_value = out.len();
            value.write(out);
            if out.len() == before_value { out.truncate(start) } else { separator = "," }
        }
        out.push('}');
    }
}

impl<T> Json for Each<'_, T> {
    fn write(&self, out: &mut String) {
        out.push('[');
        for (index, item) in self.0.iter().enumerate() {
            out.push_str(if index > 0 { "," } else { "" });
            self.1(item, out);
        }
        out.push(']');
    }
}

impl<T: Json, const N: usize> Json for [T; N] {
    fn write(&self, out: &mut String) {
        Each(self, &T::write).write(out);
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, out: &mut String) {
        self.iter().for_each(|it| it.write(out));
    }
}

impl Json for String {
    fn write(&self, out: &mut String) {
        self.as_str().write(out);
    }
}

impl Json for &str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for character in self.chars() {
            match character {
                '"' | '\\' | ..' ' => _ = write!(out, "\\u{:04x}", u32::from(character)),
                _ => out.push(character),
            }
        }
        out.push('"');
    }
}

/// With the very digits of `spritz dump`, which the standard library rounds differently in a tie.
impl Json for f32 {
    fn write(&self, out: &mut String) {
        out.push_str(ryu::Buffer::new().format(*self));
    }
}

impl Json for f64 {
    fn write(&self, out: &mut String) {
        out.push_str(ryu::Buffer::new().format(*self));
    }
}

impl Json for Color {
    fn write(&self, out: &mut String) {
        self.to_string().write(out);
    }
}

impl Json for TrackValue {
    fn write(&self, out: &mut String) {
        match self {
            Self::Number(number) => number.write(out),
            Self::Color(color) => color.write(out),
            Self::Pair(pair) => pair.write(out),
            _ => {}
        }
    }
}

macro_rules! as_displayed {
    ($($type:ty),*) => {$(
        impl Json for $type {
            fn write(&self, out: &mut String) {
                _ = write!(out, "{self}");
            }
        }
    )*};
}

as_displayed!(bool, u32, u64, usize);
