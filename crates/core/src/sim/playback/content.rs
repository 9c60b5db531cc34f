//! How a host sets a playing effect's texts and pictures, and gives one burst values of its own.

use super::Playback;
use crate::Problems;
use crate::effect::label::one_line;
use crate::effect::parameters::about;
use crate::effect::{Content, Effect, Track, Value, Variant};
use crate::sim::emission::{BurstValues, Given, Steps};

/// A picture counts as this many records of the history, so that a run keeps only a few that it no longer shows.
const RECORDS_OF_A_PICTURE: usize = 256;

impl Playback {
    /// Returns whether that is a change.
    pub fn set_parameter(&mut self, name: &str, value: Value) -> Result<bool, Problems> {
        let index = self.emitters.effect.index_for(name, &value).map_err(about("parameters"))?;
        Ok(match given(value) {
            Ok(given) => self.change_content(index, given),
            Err(channels) => self.change_parameter(index, channels),
        })
    }

    pub(super) fn set_content_of(&mut self, effect: &Effect, variant: &Variant) {
        let parameters = effect.content_parameters.iter().enumerate();
        for (index, parameter) in parameters.filter(|it| effect.is_varied(&it.1.name)) {
            let given = match variant.content_of(parameter) {
                Content::Text(text) => Given::Text(one_line(text).into()),
                Content::Picture(sprite) => {
                    let own = effect.pictures_of(index).iter().position(|it| it == sprite);
                    Given::OwnPicture(own.unwrap_or_default())
                }
            };
            self.change_content(index, given);
        }
    }

    fn change_content(&mut self, index: usize, given: Given) -> bool {
        let (secs, count) = (self.time_secs, self.emitters.effect.content_parameters.len());
        self.input.content.steps.resize_with(count, Steps::default);
        let had_later = self.start_from_now();
        let steps = &mut self.input.content.steps[index];
        if self.previous_secs.is_none() {
            steps.place(given);
        } else if steps.change(secs, given.clone()) {
            self.note_in_history(&given);
        } else if !had_later {
            return false;
        }
        self.forget_births(had_later, true);
        self.update_end();
        true
    }

    /// Checks the values of one burst, and returns the number that it is to have.
    pub(super) fn add_burst_values(&mut self, values: &[(&str, Value)]) -> Result<u32, Problems> {
        if values.is_empty() {
            return Ok(0);
        }
        let mut own = BurstValues { secs: self.time_secs, ..BurstValues::default() };
        for (name, value) in values {
            let index = self.emitters.effect.index_for(name, value).map_err(about("parameters"))?;
            match given(value.clone()) {
                Ok(given) => own.contents.push((index, given)),
                Err(channels) if self.suits_a_burst(index) => own.channels.push((index, channels)),
                Err(_) => {
                    let cause = "is neither in a label nor bound to a track from `shape_size` to `count_up`, so \
                        one burst cannot have its own";
                    return Err(about("parameters")(format!("`{name}` {cause}")));
                }
            }
        }
        own.contents.iter().for_each(|it| self.note_in_history(&it.1));
        Ok(self.input.content.add(own))
    }

    fn suits_a_burst(&self, parameter: usize) -> bool {
        let is_kept = |track: Track| !track.is_live() && !track.decides_population();
        self.emitters.iter().any(|it| {
            it.tracks.driven_by(parameter).any(is_kept)
                || it.label().is_some_and(|it| it.shows_number(parameter))
        })
    }

    fn note_in_history(&mut self, given: &Given) {
        let records = if matches!(given, Given::Picture(_)) { RECORDS_OF_A_PICTURE } else { 1 };
        (0..records).for_each(|_| self.history.note(self.time_secs));
    }

    /// After an edit, gives each text and picture what the host had set the `earlier` one of its name to.
    pub(super) fn carry_content_over(&mut self, earlier: &Effect) {
        let (effect, log) = (&self.emitters.effect, &mut self.input.content);
        let mut steps = std::mem::take(&mut log.steps);
        for parameter in &effect.content_parameters {
            let own = earlier.content_index(&parameter.name).and_then(|it| steps.get_mut(it));
            log.steps.push(own.map(std::mem::take).unwrap_or_default());
        }
        if !earlier.parameter_names().eq(effect.parameter_names()) {
            log.forget_bursts();
        }
    }
}

/// A text or a picture as it is kept, or else the channels of any other value.
fn given(value: Value) -> Result<Given, [f64; 3]> {
    match value {
        Value::Track(value) => Err(value.channels()),
        Value::Text(text) => Ok(Given::Text(one_line(&text).into())),
        Value::Picture(picture) => Ok(Given::Picture(picture)),
    }
}
