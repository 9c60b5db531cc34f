//! Finding an effect's parameters and variants, and checking the values that a game gives them.

use std::fmt;

use super::schema::bounded::Bounded;
use super::values::parameter::HOST;
use super::values::track_value::digits;
use super::{Content, ContentParameter, Parameter, Sprite, Value, Variant};
use crate::effect::{Effect, TrackValue};
use crate::problem::{KeyPath, Problem, suggest};
use crate::{Problems, limits};

impl Effect {
    /// The index of the number, the colour or the pair with this name. The error lists the parameters that
    /// there are.
    #[doc(hidden)]
    pub fn parameter_index(&self, name: &str) -> Result<usize, String> {
        let index = find(name, self.parameter_names(), "parameter")?;
        match index.checked_sub(self.parameters.len()) {
            None => Ok(index),
            Some(index) => {
                let kind = self.content_parameters[index].default.kind();
                Err(format!("`{name}` is a {kind}, which only a sprite can show"))
            }
        }
    }

    /// The names of all its parameters, with those of texts and pictures last.
    #[doc(hidden)]
    pub fn parameter_names(&self) -> impl Iterator<Item = &str> + Clone {
        let of_contents = self.content_parameters.iter().map(|it| it.name.as_str());
        self.parameters.iter().map(|it| it.name.as_str()).chain(of_contents)
    }

    /// What messages call the kind of the parameter with this name, if there is one.
    #[doc(hidden)]
    pub fn parameter_kind(&self, name: &str) -> Option<&'static str> {
        let content = self.content_index(name).map(|it| self.content_parameters[it].default.kind());
        content.or_else(|| Some(self.parameters.iter().find(|it| it.name == name)?.default.kind()))
    }

    /// Declares those of `other` whose names it does not have yet.
    #[doc(hidden)]
    pub fn share_parameters(&mut self, other: &Self) {
        let is_new = |name: &str| self.parameter_kind(name).is_none();
        let parameters =
            Vec::from_iter(other.parameters.iter().filter(|it| is_new(&it.name)).cloned());
        let contents =
            Vec::from_iter(other.content_parameters.iter().filter(|it| is_new(&it.name)).cloned());
        self.parameters.extend(parameters);
        self.content_parameters.extend(contents);
    }

    /// The index of the text or the picture with this name, if there is one.
    #[doc(hidden)]
    pub fn content_index(&self, name: &str) -> Option<usize> {
        self.content_parameters.iter().position(|it| it.name == name)
    }

    /// The different pictures that it gives the content parameter at `index`, with the default first.
    #[doc(hidden)]
    pub fn pictures_of(&self, index: usize) -> Vec<Sprite> {
        let (parameter, mut pictures) = (&self.content_parameters[index], Vec::new());
        let varied = self.variants.iter().map(|it| it.content_of(parameter));
        for picture in [&parameter.default].into_iter().chain(varied).filter_map(Content::picture) {
            if !pictures.contains(picture) {
                pictures.push(picture.clone());
            }
        }
        pictures
    }

    /// The variant with this name. The error lists the variants that there are.
    #[doc(hidden)]
    pub fn variant(&self, name: &str) -> Result<&Variant, String> {
        let names = self.variants.iter().map(|it| it.name.as_str());
        find(name, names, "variant").map(|index| &self.variants[index])
    }

    /// Whether any variant gives the parameter of this name a value. Choosing a variant leaves the others alone.
    #[doc(hidden)]
    pub fn is_varied(&self, name: &str) -> bool {
        self.variants
            .iter()
            .any(|it| it.values.contains_key(name) || it.contents.contains_key(name))
    }

    /// The least and the most that a parameter's numbers may be.
    #[doc(hidden)]
    pub fn range_of(&self, parameter: &Parameter) -> [f64; 2] {
        // A game's coins outgrow what a track can take.
        let is_bound = || self.bindings().flatten().any(|it| it.1.parameter == parameter.name);
        let is_only_shown = self.shows_parameter(&parameter.name) && !is_bound();
        let most = if is_only_shown { limits::LABEL_NUMBER } else { limits::MAGNITUDE };
        let implied_max = || match self.decides_population(&parameter.name) {
            true => limits::UNSTATED_GAIN * parameter.default.channels()[0].max(1.0),
            false => most,
        };
        [parameter.min.unwrap_or(-most), parameter.max.unwrap_or_else(implied_max)]
    }

    /// Fails if `parameter` cannot take `value`. The message says what it can take.
    pub(crate) fn check_value(
        &self,
        parameter: &Parameter,
        value: TrackValue,
    ) -> Result<(), String> {
        let [min, max] = self.range_of(parameter);
        let is_in_range = value.numbers().iter().all(|it| (min..=max).contains(it));
        match value.kind() == parameter.default.kind() && is_in_range {
            true => Ok(()),
            false => Err(self.refusal(parameter, value)),
        }
    }

    fn refusal(&self, parameter: &Parameter, found: impl fmt::Display) -> String {
        let [min, max] = self.range_of(parameter);
        let is_bounded = [min, max].map(|it| it.abs() < limits::MAGNITUDE);
        let widest = if max > limits::MAGNITUDE { " within ±1e15" } else { " within ±1e9" };
        let [min, max] = [min, max].map(digits);
        let range = match is_bounded {
            [true, true] => format!(" from {min} to {max}"),
            [true, false] => format!(" of at least {min}"),
            [false, true] => format!(" of at most {max}"),
            [false, false] => widest.to_owned(),
        };
        let wanted = match parameter.default {
            TrackValue::Number(_) => format!("a number{range}"),
            TrackValue::Color(color) => format!("a colour, such as {color}"),
            pair => format!("two numbers{range}, such as {pair}"),
        };
        let is_implied = parameter.max.is_none() && is_bounded[1];
        let advice = if is_implied { "; for more, give it a `max`" } else { "" };
        format!("`{}` takes {wanted}, not {found}{advice}", parameter.name)
    }

    /// Makes a variant's values the parameters' defaults.
    ///
    /// # Errors
    /// If there is no such variant. The message lists those that there are.
    pub fn apply_variant(&mut self, name: &str) -> Result<(), Problems> {
        let variant = self.variant(name).map_err(about("variant"))?;
        let values: Vec<_> = self.parameters.iter().map(|it| variant.value_of(it)).collect();
        let contents = self.content_parameters.iter().map(|it| variant.content_of(it).clone());
        for (index, content) in Vec::from_iter(contents).into_iter().enumerate() {
            self.set_default_content(index, content);
        }
        values.into_iter().enumerate().for_each(|(index, value)| self.set_default(index, value));
        Ok(())
    }

    /// Makes the value that `text` spells a parameter's default. A picture's path starts from the working folder.
    #[doc(hidden)]
    pub fn apply_setting(&mut self, name: &str, text: &str) -> Result<(), Problems> {
        if let Some(index) = self.content_index(name) {
            let content = self.content_parameters[index].parse(text)?;
            self.set_default_content(index, content);
            return Ok(());
        }
        let (index, value) = self.parse_setting(name, text)?;
        self.set_default(index, value);
        Ok(())
    }

    /// The index of the parameter with this name, and the value that a text gives it.
    pub(crate) fn parse_setting(
        &self,
        name: &str,
        text: &str,
    ) -> Result<(usize, TrackValue), Problems> {
        let index = self.parameter_index(name).map_err(about("parameters"))?;
        let parameter = &self.parameters[index];
        let value =
            parameter.parse(text).ok_or_else(|| self.refusal(parameter, format!("{text:.40?}")));
        let value = value.and_then(|value| self.check_value(parameter, value).map(|()| value));
        Ok((index, value.map_err(about("parameters"))?))
    }

    /// Changes a default, and nothing else that a game could see.
    fn set_default(&mut self, index: usize, value: TrackValue) {
        let (old, [_, max]) =
            (self.parameters[index].default, self.range_of(&self.parameters[index]));
        let is_varied = self.is_varied(&self.parameters[index].name);
        let parameter = &mut self.parameters[index];
        if value != old {
            // An unstated maximum follows from the default, and so does what a variant leaves out.
            (parameter.default, parameter.max) = (value, (max < limits::MAGNITUDE).then_some(max));
            for variant in self.variants.iter_mut().filter(|_| is_varied) {
                variant.values.entry(parameter.name.clone()).or_insert(old);
            }
        }
    }

    fn set_default_content(&mut self, index: usize, content: Content) {
        let is_varied = self.is_varied(&self.content_parameters[index].name);
        let parameter = &mut self.content_parameters[index];
        let old = std::mem::replace(&mut parameter.default, content);
        for variant in self.variants.iter_mut().filter(|_| is_varied && old != parameter.default) {
            variant.contents.entry(parameter.name.clone()).or_insert_with(|| old.clone());
        }
    }

    /// Fails if the parameter of this name cannot take `value`, and else gives its index among its like.
    pub(crate) fn index_for(&self, name: &str, value: &Value) -> Result<usize, String> {
        let (index, kind) = match (self.content_index(name), value) {
            (Some(index), _) => (index, self.content_parameters[index].default.kind()),
            (None, Value::Track(value)) => {
                let index = self.parameter_index(name)?;
                return self.check_value(&self.parameters[index], *value).map(|()| index);
            }
            (None, _) => (0, self.parameters[self.parameter_index(name)?].default.kind()),
        };
        match value {
            _ if value.kind() != kind => {
                Err(format!("`{name}` takes a {kind}, not a {}", value.kind()))
            }
            Value::Text(text) => {
                check_length(text).map(|()| index).map_err(|it| format!("`{name}` {it}"))
            }
            _ => Ok(index),
        }
    }

    /// The size of the widget that it plays on, if it has a parameter for that.
    #[doc(hidden)]
    pub fn host_size_px(&self) -> Option<[f64; 2]> {
        match self.parameters.iter().find(|it| it.name == HOST)?.default {
            TrackValue::Pair(size_px) => Some(size_px),
            _ => None,
        }
    }
}

impl ContentParameter {
    /// The value that a command line gives it. A picture's path starts from the working folder.
    pub(crate) fn parse(&self, text: &str) -> Result<Content, Problems> {
        let refusal = |cause: String| about("parameters")(format!("`{}` {cause}", self.name));
        let mut content = self.default.parse(text).map_err(refusal)?;
        content.check().map_err(|cause| refusal(cause.to_owned()))?;
        if let Some(path) = content.picture_mut().and_then(Sprite::path_mut) {
            let whole = std::path::absolute(&path).map_err(|it| refusal(it.to_string()))?;
            *path = whole.to_string_lossy().into_owned();
        }
        Ok(content)
    }
}

impl Content {
    /// Fails, with the end of a sentence about it, if no parameter can have it.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        match self {
            Self::Text(text) => check_length(text),
            Self::Picture(Sprite::List(_)) => Err("must be one picture, not a list"),
            Self::Picture(it) if it.is_content() => {
                Err("must be a picture of its own, not a label or another parameter")
            }
            Self::Picture(it) if !it.is_within(&[0.0; 2]) => {
                Err("must be an image's path, a name such as \"builtin:star\", or a short `text:`")
            }
            Self::Picture(_) => Ok(()),
        }
    }
}

fn check_length(text: &str) -> Result<(), &'static str> {
    const _: () = assert!(limits::TEXT_CHARACTERS == 256, "the message has this number");
    match text.chars().nth(limits::TEXT_CHARACTERS) {
        None => Ok(()),
        Some(_) => Err("has more than 256 characters, the limit"),
    }
}

/// Turns a message into an error about one of the effect's own keys.
pub(crate) fn about(key: &'static str) -> impl Fn(String) -> Problems {
    move |message| Problem::error(KeyPath::default().key(key), message).into()
}

pub(super) fn find<'a>(
    name: &str,
    mut names: impl Iterator<Item = &'a str> + Clone,
    noun: &str,
) -> Result<usize, String> {
    let all = names.clone();
    names.position(|it| it == name).ok_or_else(|| {
        let all: Vec<_> = all.collect();
        let hint = match suggest(name, &all) {
            _ if all.is_empty() => "the effect has none".to_owned(),
            hint if all.len() > 1 && hint.ends_with('?') => {
                format!("{hint} There are `{}`", all.join("`, `"))
            }
            hint => hint,
        };
        format!("no {noun} is named `{name:.40}`; {hint}")
    })
}
