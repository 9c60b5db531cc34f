//! Works out what a label says at a moment, and where each part of that lies.
//!
//! Its twin is `runtimes/luau/Spritz/Wording.luau`. Lengths here are in heights of a line.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Vec2, vec2};

use super::content::Given;
use super::tracks::{BoundParameter, Reading};
use crate::effect::direction::{
    Direction, END_OF_ISOLATE, FIRST_STRONG_ISOLATE, has_right_to_left, is_direction_mark,
    is_joined, reverse_opposed,
};
use crate::effect::label::{LabelPart, one_line};
use crate::effect::typeface::Face;
use crate::effect::values::number_format::{NUMBER_CHARACTERS, NumberFormat};
use crate::effect::{Effect, Emitter, PictureMeasures, Track};

#[derive(Debug)]
pub struct Label {
    /// It differs between any two labels, and is never 0.
    id: u64,
    parts: Vec<Part>,
    pub face: Arc<Face>,
    /// The way that its lines run, which the preset's own words decide.
    direction: Direction,
    /// The time from one letter's birth to the next, if each is a particle.
    pub gap_secs: Option<f64>,
    most_width: f32,
}

#[derive(Debug)]
enum Part {
    Words(String),
    LineBreak,
    /// The index of its parameter, and the default.
    Text(usize, Arc<str>),
    Number(BoundParameter, NumberFormat),
}

/// What a parameter gives a label at one moment.
#[derive(PartialEq)]
enum Filling {
    Text(Arc<str>),
    Number(f64),
}

/// The wording that a thread has set last, with all that decided it. Every letter of a line asks for the same.
#[derive(Default)]
struct Latest {
    wording: Wording,
    label_id: u64,
    typeface_version: u32,
    fillings: Vec<Filling>,
}

/// What a label says at one moment, ready to draw.
#[derive(Default)]
pub struct Wording {
    /// It may have marks that steer the direction.
    text: String,
    /// In the order of reading, without those that are blank.
    pub spans: Vec<Span>,
    /// The width and the height of it all.
    pub size: Vec2,
    /// What `max_width` multiplies that by.
    pub shrink: f32,
}

/// What one quad shows: a character of a number, a letter, or all that lies between two numbers.
pub struct Span {
    bytes: Range<usize>,
    /// For a character of a number, its index in [`NUMBER_CHARACTERS`].
    pub number_cell: Option<u32>,
    direction: Option<Direction>,
    pub width: f32,
    /// From the centre of the label.
    pub center: Vec2,
}

impl Label {
    pub fn new(effect: &Effect, emitter: &Emitter, measures: &PictureMeasures) -> Self {
        static LABELS: AtomicU64 = AtomicU64::new(1);
        let (mut parts, mut direction) = (Vec::new(), None);
        for part in effect.label_of(emitter) {
            match part {
                LabelPart::Words(words) => {
                    direction = direction.or(Direction::of_text(&words));
                    for line in words.split('\n') {
                        parts.extend([
                            Part::Words(one_line(line.trim_end_matches('\r'))),
                            Part::LineBreak,
                        ]);
                    }
                    parts.pop();
                }
                LabelPart::Text(index) => {
                    let default = effect.content_parameters[index].default.text();
                    parts.push(Part::Text(index, one_line(default).into()));
                }
                LabelPart::Number(index, format) => {
                    parts.push(Part::Number(BoundParameter::at(effect, index, None), format));
                }
            }
        }
        Self {
            id: LABELS.fetch_add(1, Ordering::Relaxed),
            parts,
            face: measures.face_of(emitter).cloned().unwrap_or_else(|| Face::unloaded().into()),
            direction: direction.unwrap_or(Direction::LeftToRight),
            gap_secs: emitter.letter_gap_secs(),
            most_width: emitter.most_width() as f32,
        }
    }

    /// Whether it shows the number at this index among the effect's parameters.
    pub fn shows_number(&self, index: usize) -> bool {
        self.parts.iter().any(|it| matches!(it, Part::Number(it, _) if it.index == index))
    }

    /// Lends what it says to `work`.
    pub fn with_wording<T>(&self, reading: Reading, work: impl FnOnce(&Wording) -> T) -> T {
        thread_local!(static LATEST: Cell<Latest> = Cell::default());
        let mut latest = LATEST.take();
        self.bring_up_to_date(reading, &mut latest);
        let result = work(&latest.wording);
        LATEST.set(latest);
        result
    }

    #[inline(never)]
    fn bring_up_to_date(&self, reading: Reading, latest: &mut Latest) {
        let version = self.face.typeface.version();
        let fillings = || {
            self.parts.iter().filter_map(|part| match part {
                Part::Text(index, default) => {
                    Some(Filling::Text(text_at(reading, *index, default)))
                }
                Part::Number(parameter, _) => Some(Filling::Number(number_at(reading, parameter))),
                Part::Words(_) | Part::LineBreak => None,
            })
        };
        if (latest.label_id, latest.typeface_version) != (self.id, version)
            || fillings().zip(&latest.fillings).any(|(now, then)| now != *then)
        {
            (latest.label_id, latest.typeface_version) = (self.id, version);
            latest.fillings.clear();
            latest.fillings.extend(fillings());
            self.set(reading, &mut latest.wording);
        }
    }

    fn set(&self, reading: Reading, wording: &mut Wording) {
        let text_of = |index: usize, default: &Arc<str>| text_at(reading, index, default);
        // Only a typeface that is given whole words has any use for marks.
        let is_marked = self.gap_secs.is_none()
            && self.parts.iter().any(|part| match part {
                Part::Words(words) => has_right_to_left(words),
                Part::Text(index, default) => has_right_to_left(&text_of(*index, default)),
                _ => false,
            });
        wording.text.clear();
        wording.spans.clear();
        wording.size = Vec2::ZERO;
        let (mut words_start, mut line_start) = (0, 0);
        for part in &self.parts {
            let text = &mut wording.text;
            match part {
                Part::Words(_) | Part::Text(..) if is_marked && text.len() == words_start => {
                    text.push(self.direction.mark())
                }
                _ => {}
            }
            match part {
                Part::Words(words) => *text += words,
                Part::Text(index, default) if self.gap_secs.is_some() => {
                    self.add_words(words_start, wording);
                    self.add_isolated(&text_of(*index, default), wording);
                    words_start = wording.text.len();
                }
                Part::Text(index, default) => {
                    text.extend(is_marked.then_some(FIRST_STRONG_ISOLATE));
                    *text += &text_of(*index, default);
                    text.extend(is_marked.then_some(END_OF_ISOLATE));
                }
                Part::Number(parameter, format) => {
                    self.add_words(words_start, wording);
                    self.add_number(number_at(reading, parameter), *format, wording);
                    words_start = wording.text.len();
                }
                Part::LineBreak => {
                    self.add_words(words_start, wording);
                    wording.end_line(line_start, self.direction);
                    wording.text.push('\n');
                    (words_start, line_start) = (wording.text.len(), wording.spans.len());
                }
            }
        }
        self.add_words(words_start, wording);
        wording.end_line(line_start, self.direction);
        let Wording { text, spans, size, shrink } = wording;
        spans.retain(|it| it.width > 0.0 && !text[it.bytes.clone()].chars().all(is_blank));
        spans.iter_mut().for_each(|it| it.center.y -= size.y / 2.0);
        *shrink = (self.most_width / size.x).min(1.0);
    }

    /// Adds the spans of its text from `start` on.
    fn add_words(&self, mut start: usize, Wording { text, spans, .. }: &mut Wording) {
        while start < text.len() {
            let rest = &text[start..];
            let words =
                &rest[..if self.gap_secs.is_some() { self.letter_bytes(rest) } else { rest.len() }];
            let direction = match self.gap_secs {
                Some(_) => words.chars().find_map(Direction::of),
                // The typeface orders these itself, so they only part the numbers on either side of them.
                None => has_right_to_left(words).then_some(self.direction),
            };
            let (bytes, width) = (start..start + words.len(), self.face.width(words));
            start = bytes.end;
            spans.push(Span { bytes, number_cell: None, direction, width, center: Vec2::ZERO });
        }
    }

    /// Adds a text's letters between two empty spans of the line's own direction, so that they change places
    /// with nothing around them.
    fn add_isolated(&self, text: &str, wording: &mut Wording) {
        let (start, direction) = (wording.text.len(), Some(self.direction));
        let fence =
            || Span { bytes: 0..0, number_cell: None, direction, width: 0.0, center: Vec2::ZERO };
        wording.spans.push(fence());
        wording.text += text;
        self.add_words(start, wording);
        wording.spans.push(fence());
    }

    /// Letters that are joined count as one.
    fn letter_bytes(&self, text: &str) -> usize {
        match text.find(|it| !is_joined(it)).unwrap_or(text.len()) {
            0 => text.ceil_char_boundary(self.face.typeface.first_letter_bytes(text).max(1)),
            joined => joined,
        }
    }

    fn add_number(
        &self,
        number: f64,
        format: NumberFormat,
        Wording { text, spans, .. }: &mut Wording,
    ) {
        let (start, widths) = (text.len(), self.face.number_widths());
        format.write(number, text);
        for (at, byte) in text.bytes().enumerate().skip(start) {
            let cell = NUMBER_CHARACTERS.bytes().position(|it| it == byte).unwrap_or_default();
            spans.push(Span {
                bytes: at..at + 1,
                number_cell: Some(cell as u32),
                direction: Some(Direction::LeftToRight),
                width: widths[cell],
                center: Vec2::ZERO,
            });
        }
    }
}

impl Wording {
    /// What a span says, for a typeface.
    pub fn text_of(&self, span: &Span) -> &str {
        &self.text[span.bytes.clone()]
    }

    /// What it says, or one of its letters does, for a reader.
    pub fn plain_text(&self, letter: Option<usize>) -> String {
        let text =
            letter.map_or(&*self.text, |nth| self.spans.get(nth).map_or("", |it| self.text_of(it)));
        text.chars().filter(|&it| !is_direction_mark(it)).collect()
    }

    /// Centres the spans from `first` on, below the earlier lines.
    fn end_line(&mut self, first: usize, direction: Direction) {
        let line = &mut self.spans[first..];
        let width: f32 = line.iter().map(|it| it.width).sum();
        let (mut passed, way) =
            (-width / 2.0, if direction == Direction::LeftToRight { 1.0 } else { -1.0 });
        reverse_opposed(line, direction, |it| it.direction);
        for span in line.iter_mut() {
            span.center = vec2(way * (passed + span.width / 2.0), self.size.y + 0.5);
            passed += span.width;
        }
        reverse_opposed(line, direction, |it| it.direction);
        self.size = vec2(self.size.x.max(width), self.size.y + 1.0);
    }
}

fn text_at(reading: Reading, index: usize, default: &Arc<str>) -> Arc<str> {
    match reading.content(index) {
        Some(Given::Text(text)) => text,
        _ => default.clone(),
    }
}

fn number_at(reading: Reading, parameter: &BoundParameter) -> f64 {
    reading.parameter(parameter)[0] * reading.get(Track::CountUp)
}

fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_direction_mark(character)
}
