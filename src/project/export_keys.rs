//! An `[[export]]`, whose keys are the flags of `spritz export`. The flags' own parser reads them, so the two
//! can never differ.

use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ContextValue};
use clap::{Args, Command, FromArgMatches};
use spritz_core::Problems;
use spritz_core::files::plain;
use spritz_core::problem::{KeyPath, suggest};
use spritz_export::{Format, luau};
use spritz_files::has_extension;
use toml_edit::{Table, Value};

use crate::options::ExportOptions;

/// The first four are for other tools' files, which a project does not have. A GPU gives other bytes on
/// another machine.
const LEFT_OUT: [&str; 5] = ["effect", "flip_y", "own_size", "images", "renderer"];

pub struct ProjectExport {
    /// Its output is a full path.
    pub options: ExportOptions,
    /// Its output from the project's folder, which tells it from the others.
    pub name: String,
    /// All that it says, which tells whether it has changed.
    pub words: Vec<String>,
}

impl ProjectExport {
    pub fn read(
        table: &Table,
        folder: &Path,
        path: &KeyPath,
        problems: &mut Problems,
    ) -> Option<Self> {
        let command = ExportOptions::augment_args(
            Command::new("export").no_binary_name(true).disable_help_flag(true),
        );
        let known =
            Vec::from_iter(command.get_arguments().filter_map(|it| Some(key_of(it.get_long()?))));
        let known =
            Vec::from_iter(known.iter().map(String::as_str).filter(|it| !LEFT_OUT.contains(it)));
        let (mut words, earlier) = (Vec::new(), problems.len());
        for key in ["format", "output"].into_iter().filter(|it| !table.contains_key(it)) {
            problems.error(path.clone(), format!("needs the key `{key}`"));
        }
        for (key, item) in table {
            let flag = format!("--{}", key.replace('_', "-"));
            match item.clone().into_value().ok().and_then(|it| words_of(&flag, &it)) {
                _ if !known.contains(&&*key_of(key)) => {
                    problems.error(path.key(key), format!("unknown key; {}", suggest(key, &known)))
                }
                Some(own) => words.extend(own),
                None => problems.error(
                    path.key(key),
                    "must be a text, a number, true or false, or a list or a table of those",
                ),
            }
        }
        if problems.len() > earlier {
            return None;
        }
        let options = command
            .try_get_matches_from(&words)
            .and_then(|it| ExportOptions::from_arg_matches(&it));
        let mut options = options
            .map_err(|error| problems.error(place_of(&error, path), cause_of(&error)))
            .ok()?;
        for flag in options.unused_flags() {
            problems.warn(
                path.key(&key_of(flag)),
                format!("does nothing in the format {}", options.format.label()),
            );
        }
        let name = plain(&options.output);
        if let Err(message) = check_output(options.format, &name) {
            problems.error(path.key("output"), message);
        }
        options.output = PathBuf::from(plain(&folder.join(&name)));
        Some(Self { options, name, words })
    }

    /// The folder whose record lists its files.
    pub fn folder(&self) -> &Path {
        let (format, output) = (self.options.format, &self.options.output);
        let is_file = format == Format::Html
            || format == Format::Luau && has_extension(output, &luau::MODEL_EXTENSIONS);
        output.parent().filter(|_| is_file).unwrap_or(output)
    }
}

fn key_of(flag: &str) -> String {
    flag.trim_start_matches('-').replace('-', "_")
}

fn check_output(format: Format, output: &str) -> Result<(), String> {
    let is_file = has_extension(Path::new(output), format.extensions());
    match format {
        _ if output.is_empty() => {
            Err("must be a folder or a file of its own, not the project's".to_owned())
        }
        Format::Html if !is_file => {
            Err("must be the page's file, such as \"effects.html\"".to_owned())
        }
        Format::Html | Format::Luau => Ok(()),
        _ if is_file => {
            Err("must be a folder, since each effect gets a file of its own".to_owned())
        }
        _ => Ok(()),
    }
}

/// The words of a command line that say what a key does.
fn words_of(flag: &str, value: &Value) -> Option<Vec<String>> {
    let with = |text: String| format!("{flag}={text}");
    match value {
        Value::Boolean(is_on) => Some(Vec::from_iter(is_on.value().then(|| flag.to_owned()))),
        Value::InlineTable(table) => {
            table.iter().map(|(name, it)| Some(with(format!("{name}={}", text_of(it)?)))).collect()
        }
        Value::Array(items) => {
            let of_item = |item: &Value| match item.as_array() {
                Some(pair) => {
                    [Some(flag.to_owned())].into_iter().chain(pair.iter().map(text_of)).collect()
                }
                None => Some(vec![with(text_of(item)?)]),
            };
            Some(items.iter().map(of_item).collect::<Option<Vec<_>>>()?.concat())
        }
        other => Some(vec![with(text_of(other)?)]),
    }
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        Value::Float(number) => Some(number.value().to_string()),
        Value::Array(items) => {
            Some(items.iter().map(text_of).collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => None,
    }
}

fn place_of(error: &clap::Error, path: &KeyPath) -> KeyPath {
    match error.get(ContextKind::InvalidArg) {
        Some(ContextValue::String(flag)) => {
            path.key(&key_of(flag.split(' ').next().unwrap_or_default()))
        }
        _ => path.clone(),
    }
}

/// The parser's message, without its advice on the command line.
fn cause_of(error: &clap::Error) -> String {
    let message = error.render().to_string();
    let first = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    Vec::from_iter(first.split_whitespace()).join(" ")
}
