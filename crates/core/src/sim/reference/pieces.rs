//! Tiles, labels and letters, and flights that run backward.
//!
//! Parameters are at their defaults, and a label here is one line that runs from left to right.

use glam::{DVec2, dvec2};

use super::{Particle, Source};
use crate::effect::Track;
use crate::effect::label::LabelPart;
use crate::effect::values::number_format::NUMBER_CHARACTERS;

/// A particle's part of its picture or of its label.
pub struct Piece {
    pub tile: u64,
    /// They multiply its width and its height.
    pub gains: DVec2,
    pub offset: DVec2,
}

impl Source<'_> {
    /// The width of each span of its label at a time, and whether that can be seen.
    fn label_spans(self, secs: f64) -> Vec<(f64, bool)> {
        let (face, mut spans, mut words) =
            (self.measures.face_of(self.emitter()).unwrap(), Vec::new(), String::new());
        let end_words = |words: &mut String, spans: &mut Vec<_>| {
            let parts = match self.emitter().letters {
                Some(_) => words.drain(..).map(String::from).collect(),
                None => vec![std::mem::take(words)],
            };
            spans.extend(parts.iter().map(|it| (f64::from(face.width(it)), !it.trim().is_empty())));
        };
        for part in self.effect.label_of(self.emitter()) {
            match part {
                LabelPart::Words(own) => words += &own,
                LabelPart::Text(index) => {
                    words += &self.effect.content_parameters[index].default.spelled_out()
                }
                LabelPart::Number(index, format) => {
                    end_words(&mut words, &mut spans);
                    let own = self.effect.parameters[index].default.channels()[0];
                    format.write(own * self.track(Track::CountUp, secs)[0], &mut words);
                    let width = |it| face.number_widths()[NUMBER_CHARACTERS.find(it).unwrap()];
                    spans.extend(words.drain(..).map(|it| (f64::from(width(it)), true)));
                }
            }
        }
        end_words(&mut words, &mut spans);
        spans
    }

    /// How many particles a burst gives at a time, if it has one for each piece.
    pub(super) fn piece_count(self, secs: f64) -> Option<u32> {
        match self.emitter().letter_gap_secs() {
            Some(_) => Some(self.label_spans(secs).iter().filter(|it| it.1).count() as u32),
            None => self.effect.burst_size(self.emitter()),
        }
    }
}

impl Particle<'_> {
    pub(super) fn piece(&self) -> Piece {
        let (source, emitter) = (self.source, self.source.emitter());
        let nth = self.turn % u64::from(source.effect.burst_size(emitter).unwrap_or(1));
        let burst_secs = self.tracks_secs - nth as f64 * emitter.letter_gap_secs().unwrap_or(0.0);
        let size = emitter.layout_size_px() * source.track(Track::BirthSize, burst_secs)[0];
        let stretch = dvec2(source.sheet().proportions[0].aspect, 1.0);
        let most = if emitter.max_width > 0.0 { emitter.max_width } else { f64::INFINITY };
        let shrink_of = |width: f64| (most / (width * emitter.layout_size_px())).min(1.0);
        if emitter.sprite.label().is_none() {
            let [columns, rows] = emitter.tile_grid().map(f64::from);
            let place = dvec2(nth as f64 % columns, (nth as f64 / columns).floor()) + 0.5;
            let aspect = if emitter.varied_aspect.is_some() { 1.0 } else { emitter.aspect };
            let gain = shrink_of(stretch.x / aspect * columns / rows) / rows;
            let offset = (place - dvec2(columns, rows) / 2.0) * stretch * size * gain;
            return Piece { tile: nth, gains: DVec2::splat(gain), offset };
        }
        let spans = source.label_spans(burst_secs);
        let whole: f64 = spans.iter().map(|it| it.0).sum();
        let shrink = shrink_of(whole);
        let (mut width, mut x) = (whole, 0.0);
        if emitter.letter_gap_secs().is_some() {
            let index = (0..spans.len()).filter(|&it| spans[it].1).nth(nth as usize).unwrap();
            width = spans[index].0;
            x = spans[..index].iter().map(|it| it.0).sum::<f64>() + (width - whole) / 2.0;
        }
        Piece {
            tile: 0,
            gains: dvec2(width, 1.0) * shrink,
            offset: dvec2(x, 0.0) * stretch * shrink * size,
        }
    }

    /// How far into its flight it is at the age `t`.
    pub(super) fn flight_age(&self, t: f64) -> f64 {
        let emitter = self.source.emitter();
        let flight = emitter.assemble_time.unwrap_or(f64::INFINITY).min(self.lifetime());
        if emitter.assemble { (flight - t).max(0.0) } else { t }
    }

    /// The part of its wait for the release in which it has gone on turning.
    pub(super) fn turned_in_wait_secs(&self) -> f64 {
        if self.source.emitter().assemble { 0.0 } else { self.waited_secs }
    }
}
