//! Writes values as Luau source.

use std::fmt::Write;

use serde_json::Value;

/// JSON has no infinity. This stands for it, and is beyond every time and count.
pub const FOREVER: f64 = 1e300;

/// A module that returns `value`. A field that is null is left out.
pub fn module(comment: &str, value: &Value) -> String {
    format!("--!strict\n-- {comment}\n\nreturn {}\n", self::value(value))
}

/// An expression for `value`.
pub fn value(value: &Value) -> String {
    let mut text = String::new();
    write_value(&mut text, value, 0);
    text
}

fn write_value(text: &mut String, value: &Value, depth: usize) {
    let items: Vec<(Option<&String>, &Value)> = match value {
        Value::Array(items) => items.iter().map(|it| (None, it)).collect(),
        Value::Object(fields) => {
            fields.iter().filter(|it| !it.1.is_null()).map(|it| (Some(it.0), it.1)).collect()
        }
        Value::String(string) => return write_quoted(text, string),
        Value::Null => return text.push_str("nil"),
        Value::Bool(_) | Value::Number(_) => {
            return text.push_str(value.to_string().trim_end_matches(".0"));
        }
    };
    // The effect and its emitters get a line for each field, and so does the atlas.
    let is_tall = depth == 0 || depth <= 2 && items.iter().any(|it| it.1.is_object());
    let gap = |depth| if is_tall { format!("\n{}", "\t".repeat(depth)) } else { " ".to_owned() };
    text.push('{');
    for (index, (key, item)) in items.into_iter().enumerate() {
        text.push_str(if index > 0 { "," } else { "" });
        text.push_str(&gap(depth + 1));
        key.into_iter().for_each(|key| _ = write!(text, "{key} = "));
        write_value(text, item, depth + 1);
    }
    text.push_str(&gap(depth));
    text.push('}');
}

/// Every byte that could mean something to Luau or to XML is written as its number.
fn write_quoted(text: &mut String, string: &str) {
    text.push('"');
    for byte in string.bytes() {
        match byte {
            _ if byte.is_ascii_alphanumeric() || b" -_.:/".contains(&byte) => {
                text.push(byte.into())
            }
            _ => _ = write!(text, "\\{byte:03}"),
        }
    }
    text.push('"');
}

/// Undoes [`write_quoted`] for the text between the quotes.
pub fn unquoted(text: &str) -> String {
    let mut parts = text.split('\\');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let escape = part.split_at_checked(3).and_then(|it| Some((it.0.parse::<u8>().ok()?, it.1)));
        bytes.extend(escape.map(|it| it.0));
        bytes.extend(escape.map_or(part, |it| it.1).bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
