//! `label:` sprites, whose text is put together from parameters as the effect plays.

use super::values::number_format::NumberFormat;
use super::{Content, Effect, Emitter, Sprite, TrackValue};
use crate::limits;

/// No number has more characters.
const MOST_NUMBER_CHARACTERS: usize = 26;

/// One part of a label.
#[derive(Clone, Debug, PartialEq)]
pub enum LabelPart {
    /// What the preset itself says.
    Words(String),
    /// The index of one of the effect's content parameters.
    Text(usize),
    /// The index of one of its other parameters.
    Number(usize, NumberFormat),
}

#[doc(hidden)]
impl Effect {
    /// The parts of a label. The error says what is wrong with it.
    pub fn label_parts(&self, mut label: &str) -> Result<Vec<LabelPart>, String> {
        let (mut parts, mut words) = (Vec::new(), String::new());
        while let Some(at) = label.bytes().position(|it| matches!(it, b'{' | b'}')) {
            let (brace, rest) = (&label[at..=at], &label[at + 1..]);
            words += &label[..at];
            if let Some(rest) = rest.strip_prefix(brace) {
                (words, label) = (words + brace, rest);
                continue;
            }
            let (field, rest) = rest
                .split_once('}')
                .filter(|_| brace == "{")
                .ok_or("has a brace with no partner; write two for one that is shown")?;
            parts.push(LabelPart::Words(std::mem::take(&mut words)));
            parts.push(self.field(field)?);
            label = rest;
        }
        if parts.len() > 2 * limits::LABEL_FIELDS {
            const _: () = assert!(limits::LABEL_FIELDS == 8, "the message has this number");
            return Err("shows more than 8 parameters, the limit".into());
        }
        parts.push(LabelPart::Words(words + label));
        parts.retain(|it| !matches!(it, LabelPart::Words(words) if words.is_empty()));
        Ok(parts)
    }

    fn field(&self, field: &str) -> Result<LabelPart, String> {
        let (name, format) = field.split_once(':').unwrap_or((field, ""));
        let (name, format) = (name.trim(), format.trim());
        let cause = match self.content_index(name) {
            Some(index) => match self.content_parameters[index].default {
                Content::Text(_) if format.is_empty() => return Ok(LabelPart::Text(index)),
                Content::Text(_) => "is a text, which takes no format",
                Content::Picture(_) => "is a picture, and a label shows texts and numbers",
            },
            None => {
                let index = self.parameter_index(name)?;
                match (self.parameters[index].default, NumberFormat::parse(format)) {
                    (TrackValue::Number(_), Some(it)) => return Ok(LabelPart::Number(index, it)),
                    (TrackValue::Number(_), None) => {
                        "has an unknown format; use `,`, `.1` to `.3`, both as `,.2`, or `short`"
                    }
                    _ => "is neither a text nor a number",
                }
            }
        };
        Err(format!("`{name}` {cause}"))
    }

    /// Those of an emitter's label. There are none if it has no label, or one with an error.
    pub fn label_of(&self, emitter: &Emitter) -> Vec<LabelPart> {
        emitter.sprite.label().and_then(|it| self.label_parts(it).ok()).unwrap_or_default()
    }

    /// What an emitter's label says while the parameters have their defaults.
    pub fn default_text_of(&self, emitter: &Emitter) -> String {
        let mut text = String::new();
        for part in self.label_of(emitter) {
            match part {
                LabelPart::Words(words) => text += &words,
                LabelPart::Text(index) => {
                    text += &one_line(self.content_parameters[index].default.text())
                }
                LabelPart::Number(index, format) => {
                    format.write(self.parameters[index].default.channels()[0], &mut text)
                }
            }
        }
        text
    }

    /// No text that the game sets gives an emitter's label more letters.
    pub(crate) fn most_letters(&self, emitter: &Emitter) -> u32 {
        let most = |part: LabelPart| match part {
            LabelPart::Words(words) => words.chars().count(),
            LabelPart::Text(_) => limits::TEXT_CHARACTERS,
            LabelPart::Number(..) => MOST_NUMBER_CHARACTERS,
        };
        self.label_of(emitter).into_iter().map(most).sum::<usize>().max(1) as u32
    }

    /// Whether a sprite shows the parameter of this name.
    pub fn shows_parameter(&self, name: &str) -> bool {
        self.emitters.iter().any(|it| {
            let mut fields = it.sprite.label().into_iter().flat_map(|it| it.split('{').skip(1));
            it.sprite.parameter() == Some(name)
                || fields.any(|it| it.split_once('}').is_some_and(|it| name_of(it.0) == name))
        })
    }

    /// Has every sprite that shows the parameter `old` show `new`.
    pub fn rename_shown_parameter(&mut self, old: &str, new: &str) {
        let field = |field: &str| format!("{{{}}}", field.replacen(old, new, 1));
        self.replace_shown_parameter(old, Some(Sprite::Parameter(new.to_owned())), &field);
    }

    /// Has every sprite that shows the parameter of this name always show its default.
    pub fn fix_shown_parameter(&mut self, name: &str) {
        let (effect, index) = (self.clone(), self.content_index(name));
        let field = |field: &str| {
            let only =
                Emitter { sprite: Sprite::Label(format!("{{{field}}}")), ..Emitter::default() };
            effect.default_text_of(&only).replace('{', "{{").replace('}', "}}")
        };
        self.replace_shown_parameter(
            name,
            index.and_then(|it| effect.pictures_of(it).into_iter().next()),
            &field,
        );
    }

    /// `field` is given what is between the braces, and returns what takes the place of it and of them.
    fn replace_shown_parameter(
        &mut self,
        name: &str,
        picture: Option<Sprite>,
        field: &dyn Fn(&str) -> String,
    ) {
        let after_brace = |rest: &str| match rest.split_once('}') {
            Some((own, rest)) if name_of(own) == name => field(own) + rest,
            _ => format!("{{{rest}"),
        };
        let replaced = |text: &str| {
            let mut parts = text.split('{');
            String::from_iter(
                parts.next().map(str::to_owned).into_iter().chain(parts.map(after_brace)),
            )
        };
        for emitter in &mut self.emitters {
            match (&mut emitter.sprite, &picture) {
                (Sprite::Label(label), _) => {
                    *label = Vec::from_iter(label.split("{{").map(replaced)).join("{{")
                }
                (sprite, Some(picture)) if sprite.parameter() == Some(name) => {
                    sprite.clone_from(picture)
                }
                _ => {}
            }
        }
    }
}

/// `field` is what lies between two braces.
fn name_of(field: &str) -> &str {
    field.split_once(':').map_or(field, |it| it.0).trim()
}

/// A player's text as a label shows it. It cannot add a line, or turn the rest of the label round.
// Its twin is in `runtimes/luau/Spritz/Wording.luau`.
pub fn one_line(text: &str) -> String {
    let shown = |character: char| match character {
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => None,
        '\0'..='\u{1F}' | '\u{7F}'..='\u{9F}' | '\u{2028}' | '\u{2029}' => Some(' '),
        other => Some(other),
    };
    text.chars().filter_map(shown).collect()
}
