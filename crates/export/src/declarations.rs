//! The types of one effect for TypeScript and for roblox-ts, which name what a game can say to it.

use spritz_core::Effect;
use spritz_core::effect::{Content, Kind, TrackValue};

/// An object type with the effect's parameters, variants, widgets and cues. `types` has the host's for a
/// colour, a pair and a picture.
pub fn names(effect: &Effect, [color, pair, picture]: [&str; 3]) -> String {
    let parameters = effect.parameters.iter().map(|it| match it.default {
        TrackValue::Number(_) => "number",
        TrackValue::Color(_) => color,
        TrackValue::Pair(_) => pair,
    });
    let contents = effect.content_parameters.iter().map(|it| match it.default {
        Content::Text(_) => "string",
        Content::Picture(_) => picture,
    });
    let fields = effect.parameter_names().zip(parameters.chain(contents));
    let widgets = effect.emitters.iter().filter(|it| it.kind == Kind::Widget);
    format!(
        "{{\n\tparameters: {{{} }};\n\tvariant: {};\n\twidget: {};\n\tcue: {};\n}}",
        String::from_iter(fields.map(|(name, kind)| format!(" {}: {kind};", quoted(name)))),
        one_of(effect.variants.iter().map(|it| it.name.as_str())),
        one_of(widgets.map(|it| it.name.as_str())),
        one_of(effect.cue_names().into_iter()),
    )
}

fn one_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names
        .map(quoted)
        .reduce(|all, it| format!("{all} | {it}"))
        .unwrap_or_else(|| "never".to_owned())
}

/// A string of JSON is one of TypeScript too.
fn quoted(name: &str) -> String {
    serde_json::Value::from(name).to_string()
}
