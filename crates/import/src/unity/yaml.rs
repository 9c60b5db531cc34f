//! Reads the objects in one of Unity's YAML files.
//!
//! Each is a document of its own, whose heading gives its class and its id. The headings are not quite YAML, and
//! most objects are of no interest, so the file is split at them and only the wanted documents are parsed.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow, bail, ensure};
use yaml_rust2::parser::{Event, Parser};

const MOST_DEPTH: usize = 64;

/// Unity gives a scalar no type, and old files repeat a mapping's keys.
#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<(String, Node)>),
}

#[derive(Clone)]
pub struct Object {
    pub class: u32,
    /// Whether it only stands for an object of a nested prefab.
    pub is_stripped: bool,
    pub fields: Node,
}

/// An object in the same file, or with a `guid` in another. Its id is never 0, which is null.
#[derive(Clone, Copy, PartialEq)]
pub struct Reference<'a> {
    pub id: i64,
    pub guid: Option<&'a str>,
}

impl Node {
    /// The value at a path of keys with dots between them.
    pub fn get(&self, path: &str) -> Option<&Self> {
        path.split('.').try_fold(self, |node, key| {
            node.entries().iter().find(|it| it.0 == key).map(|it| &it.1)
        })
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let Self::Map(entries) = self { entries } else { &[] }
    }

    pub fn items(&self, path: &str) -> &[Self] {
        if let Some(Self::List(items)) = self.get(path) { items } else { &[] }
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        if let Self::Scalar(text) = self.get(path)? { Some(text) } else { None }
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Scalar(text) = self { text.parse().ok() } else { None }
    }

    pub fn number(&self, path: &str) -> Option<f64> {
        self.get(path)?.as_number()
    }

    pub fn as_reference(&self) -> Option<Reference<'_>> {
        Some(Reference {
            id: self.text("fileID")?.parse().ok().filter(|it| *it != 0)?,
            guid: self.text("guid"),
        })
    }

    pub fn reference(&self, path: &str) -> Option<Reference<'_>> {
        self.get(path)?.as_reference()
    }

    /// The id of an object in the same file.
    pub fn local(&self, path: &str) -> Option<i64> {
        self.reference(path).filter(|it| it.guid.is_none()).map(|it| it.id)
    }
}

/// Whether a file starts as Unity's text files do.
pub fn is_unitys(head: &str) -> bool {
    head.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("%yaml"))
        && head.lines().take(3).any(|it| it.contains("unity3d.com"))
}

/// Whether to parse an object, by its class and its text.
pub type Filter = fn(u32, &str) -> bool;

/// The wanted objects, by their ids.
pub fn objects(text: &str, is_wanted: Filter) -> Result<BTreeMap<i64, Object>> {
    ensure!(
        is_unitys(text.trim_start()) || !text.contains('\0'),
        "is in Unity's binary format. Set Asset Serialization to Force Text in the project's Editor settings, and save it again"
    );
    let (mut objects, mut line) = (BTreeMap::new(), 1);
    for (nth, document) in text.split("\n--- ").enumerate() {
        let (heading, body) = document.split_once('\n').unwrap_or((document, ""));
        let mut words = heading.split_whitespace();
        let class = words.next().and_then(|it| it.strip_prefix("!u!")?.parse().ok());
        match class.zip(words.next().and_then(|it| it.strip_prefix('&')?.parse().ok())) {
            Some((class, id)) if is_wanted(class, body) => {
                let fields = match parse(body, line)? {
                    Node::Map(mut entries) if !entries.is_empty() => entries.swap_remove(0).1,
                    _ => bail!("line {line}: the object has no fields"),
                };
                objects.insert(
                    id,
                    Object { class, is_stripped: words.next() == Some("stripped"), fields },
                );
            }
            None if nth > 0 => {
                bail!("line {line}: expected an object's class and id, as in `--- !u!1 &100`")
            }
            _ => {}
        }
        line += 1 + document.matches('\n').count();
    }
    Ok(objects)
}

/// One document, which follows this many lines. An alias counts as empty, so nothing can multiply.
pub fn parse(text: &str, lines_before: usize) -> Result<Node> {
    let text = as_strict_yaml(text);
    let (mut parser, mut open) = (Parser::new_from_str(&text), Vec::<Vec<Node>>::new());
    loop {
        let (event, place) = parser
            .next_token()
            .map_err(|it| anyhow!("line {}: {}", lines_before + it.marker().line(), it.info()))?;
        let node = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) => {
                let line = lines_before + place.line();
                ensure!(
                    open.len() < MOST_DEPTH,
                    "line {line}: values lie more than {MOST_DEPTH} deep, the limit"
                );
                open.push(Vec::new());
                continue;
            }
            Event::SequenceEnd => Node::List(open.pop().unwrap_or_default()),
            Event::MappingEnd => {
                let mut items = open.pop().unwrap_or_default().into_iter();
                let key = |it| if let Node::Scalar(key) = it { key } else { String::new() };
                Node::Map(
                    std::iter::from_fn(|| Some((key(items.next()?), items.next()?))).collect(),
                )
            }
            Event::Scalar(text, ..) => Node::Scalar(text),
            Event::Alias(_) | Event::StreamEnd => Node::Scalar(String::new()),
            _ => continue,
        };
        match open.last_mut() {
            Some(items) => items.push(node),
            None => return Ok(node),
        }
    }
}

/// Unity closes a text that ends in a line break in the first column, and spells an emoji as two UTF-16 halves.
fn as_strict_yaml(text: &str) -> String {
    let indented = text.replace("\n'", &format!("\n{:MOST_DEPTH$}'", ""));
    let mut parts = indented.split("\\uD");
    let mut strict = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_at_checked(3).filter(|it| it.0 >= "800") {
            Some((_, rest)) => strict.extend(["\\uFFFD", rest]),
            None => strict.extend(["\\uD", part]),
        }
    }
    strict
}
