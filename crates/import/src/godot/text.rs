//! Parses the text format of Godot's scenes, resources and settings.
//!
//! A file is a list of sections. Each has a heading in square brackets, and then lines of `key = value`.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_STANDARD, Engine};

use super::value::{Object, Value};
use crate::warnings::quoted;

/// How deep values may lie in each other, with those of the resources that they name.
const MOST_DEPTH: usize = 64;

pub struct Section {
    /// Its class is the heading's first word, such as `node`.
    pub heading: Object,
    /// Its class is the heading's `type`.
    pub body: Arc<Object>,
}

/// The sections of a file in the project's `folder`, which is empty or ends in a slash. The first has whatever
/// comes before any heading.
pub fn sections(text: &str, folder: &str) -> Result<Vec<Section>> {
    let mut parser = Parser { text, rest: text, resources: HashMap::new(), deepest: 0 };
    let (mut sections, mut heading) = (Vec::new(), Object::default());
    loop {
        // The type of a file's own resource is in the file's heading.
        let first =
            sections.get(1).filter(|_| heading.class == "resource").map(|it: &Section| &it.heading);
        let class = first.unwrap_or(&heading).text("type").unwrap_or_default().to_owned();
        let body = Arc::new(Object { class, ..parser.body()? });
        let resource = match (heading.class.as_str(), heading.text("path")) {
            ("sub_resource", _) => Some(("SubResource", Value::Object(body.clone()))),
            ("ext_resource", Some(path)) => {
                let path = path
                    .strip_prefix("res://")
                    .map_or_else(|| format!("{folder}{path}"), str::to_owned);
                Some(("ExtResource", Value::External(path)))
            }
            _ => None,
        };
        if let Some(((kind, value), id)) = resource.zip(heading.get("id")) {
            parser.resources.insert((kind, key_of(id)), (value, parser.deepest));
        }
        sections.push(Section { heading, body });
        if parser.peek().is_none() {
            return Ok(sections);
        }
        heading = parser.heading()?;
    }
}

/// Godot 3's ids are numbers, and Godot 4's are texts.
fn key_of(value: &Value) -> String {
    value.number().map_or_else(|| value.text().unwrap_or_default().to_owned(), |it| it.to_string())
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    /// Those that have been declared so far, each with how deep its values lie.
    resources: HashMap<(&'static str, String), (Value, usize)>,
    /// How deep the values of the latest section lie.
    deepest: usize,
}

impl<'a> Parser<'a> {
    fn error(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        let line = 1 + self.text[..self.text.len() - self.rest.len()].matches('\n').count();
        anyhow!("line {line}: {cause}")
    }

    fn unexpected(&self, wanted: &str) -> anyhow::Error {
        match self.rest.lines().next() {
            Some(found) => self.error(format_args!(
                "expected {wanted}, and found {}",
                quoted(&format!("{found:.30}"))
            )),
            None => self.error(format_args!("expected {wanted}, but the file ends")),
        }
    }

    /// The next character that is neither a space nor in a comment.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with([';', '#']) {
            self.rest = self.rest.split_once('\n').map_or("", |it| it.1).trim_start();
        }
        self.rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        self.rest = &self.rest[is_there.into()..];
        is_there
    }

    fn expect(&mut self, wanted: char) -> Result<()> {
        if self.eat(wanted) { Ok(()) } else { Err(self.unexpected(&format!("`{wanted}`"))) }
    }

    fn word(&mut self) -> &'a str {
        self.peek();
        let end = self.rest.find(|it: char| it.is_whitespace() || "=,:()[]{}\";".contains(it));
        let (word, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        word
    }

    fn heading(&mut self) -> Result<Object> {
        self.expect('[')?;
        let mut heading = Object { class: self.word().to_owned(), ..Object::default() };
        while !self.eat(']') {
            let key = self.word().to_owned();
            self.expect('=')?;
            heading.properties.insert(key, self.value(0)?);
        }
        Ok(heading)
    }

    fn body(&mut self) -> Result<Object> {
        let mut body = Object::default();
        self.deepest = 0;
        while let Some(first) = self.peek().filter(|it| *it != '[') {
            let key = match self.rest.find(['=', '\n']) {
                _ if first == '"' => self.string()?,
                Some(end) if self.rest[end..].starts_with('=') => {
                    let key = self.rest[..end].trim_end().to_owned();
                    self.rest = &self.rest[end..];
                    key
                }
                _ => return Err(self.unexpected("a line of `key = value`")),
            };
            self.expect('=')?;
            body.properties.insert(key, self.value(0)?);
        }
        Ok(body)
    }

    fn reach(&mut self, depth: usize) -> Result<()> {
        self.deepest = self.deepest.max(depth);
        match depth > MOST_DEPTH {
            true => {
                Err(self.error(format_args!("values lie more than {MOST_DEPTH} deep, the limit")))
            }
            false => Ok(()),
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        self.reach(depth)?;
        // These mark a name or a node's path.
        let _ = self.eat('&') || self.eat('^') || self.eat('@');
        if self.peek() == Some('"') {
            return self.string().map(Value::Text);
        } else if self.eat('[') {
            return self.items(']', depth).map(Value::List);
        } else if self.eat('{') {
            let mut items = self.items('}', depth)?.into_iter();
            let properties =
                std::iter::from_fn(|| Some((key_of(&items.next()?), items.next()?))).collect();
            return Ok(Value::Object(Arc::new(Object { properties, ..Object::default() })));
        }
        let (start, word) = (self.rest, self.word());
        // The types of a typed array or dictionary follow its name at once.
        if self.rest.starts_with('[') && matches!(word, "Array" | "Dictionary") {
            self.rest = self.rest.split_once("](").map_or("", |it| it.1);
            return Ok(self.items(')', depth)?.pop().unwrap_or(Value::Null));
        }
        Ok(match (word, word.parse()) {
            (_, Ok(number)) => Value::Number(number),
            ("true" | "false", _) => Value::Number((word == "true").into()),
            ("inf_neg", _) => Value::Number(f64::NEG_INFINITY),
            ("null" | "nil", _) => Value::Null,
            _ if !word.is_empty() && self.eat('(') => self.call(word, depth)?,
            _ => {
                self.rest = start;
                return Err(self.unexpected("a value"));
            }
        })
    }

    /// The values up to `closer`. A dictionary's keys and values come in turn.
    fn items(&mut self, closer: char, depth: usize) -> Result<Vec<Value>> {
        let mut items = Vec::new();
        self.each_item(closer, depth, |it| items.push(it))?;
        Ok(items)
    }

    fn each_item(&mut self, closer: char, depth: usize, mut take: impl FnMut(Value)) -> Result<()> {
        while !self.eat(closer) {
            take(self.value(depth + 1)?);
            if !self.eat(',') && !self.eat(':') && self.peek() != Some(closer) {
                return Err(self.unexpected(&format!("`,` or `{closer}`")));
            }
        }
        Ok(())
    }

    fn call(&mut self, name: &str, depth: usize) -> Result<Value> {
        if name == "Object" {
            self.word();
            self.eat(',');
        }
        let (mut numbers, mut other) = (Vec::new(), None);
        self.each_item(')', depth, |it| match it {
            Value::Number(number) => numbers.push(number),
            it => other = Some(it),
        })?;
        let Some(kind) = ["SubResource", "ExtResource"].into_iter().find(|it| *it == name) else {
            return Ok(match (name, other) {
                (_, None) => Value::Numbers(numbers),
                ("NodePath" | "StringName", Some(text)) => text,
                ("PackedByteArray", Some(Value::Text(text))) => {
                    let bytes = BASE64_STANDARD.decode(text).map_err(|cause| self.error(cause))?;
                    Value::Numbers(bytes.into_iter().map(f64::from).collect())
                }
                _ => Value::Null,
            });
        };
        let id = key_of(&other.or(numbers.pop().map(Value::Number)).unwrap_or(Value::Null));
        let unknown = || self.error(format_args!("no {kind} has the id {}", quoted(&id)));
        let (value, its_depth) =
            self.resources.get(&(kind, id.clone())).ok_or_else(unknown)?.clone();
        self.reach(depth + 1 + its_depth).map(|()| value)
    }

    fn string(&mut self) -> Result<String> {
        let (mut text, mut characters) = (String::new(), self.rest[1..].chars());
        loop {
            match characters.next() {
                Some('"') => break,
                Some('\\') => match characters.next() {
                    Some('n') => text.push('\n'),
                    Some('t') => text.push('\t'),
                    Some('u') => {
                        let code = u32::from_str_radix(
                            &String::from_iter(characters.by_ref().take(4)),
                            16,
                        );
                        text.extend(code.ok().and_then(char::from_u32));
                    }
                    escaped => text.extend(escaped),
                },
                Some(character) => text.push(character),
                None => return Err(self.error("a text has no closing quote")),
            }
        }
        self.rest = characters.as_str();
        Ok(text)
    }
}
