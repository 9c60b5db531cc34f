//! A track at the playhead: its value, and the diamond that sets a key there. The inspector and
//! the timeline both show these.

use std::collections::BTreeMap;

use egui::{Color32, Id, Rect, Response, Role, Ui};
use spritz_core::effect::{Keyframes, Track};
use spritz_core::limits;

use super::buttons::pressable;
use super::keys::snapped;
use super::paint_diamond;
use super::text::refuse;
use super::value::{Numbers, SIZE, value_field};
use crate::app::editing::keying;
use crate::app::theme;

pub fn label(track: Track) -> &'static str {
    match track {
        Track::Rate => "Rate",
        Track::Count => "Burst count",
        Track::Lifetime => "Lifetime",
        Track::ShapeSize => "Shape size",
        Track::Angle => "Angle",
        Track::Spread => "Spread",
        Track::Speed => "Speed",
        Track::BirthSize => "Birth size",
        Track::BirthColor => "Birth colour",
        Track::CountUp => "Count up",
        Track::Size => "Size",
        Track::Opacity => "Opacity",
        Track::Color => "Colour",
        Track::Hue => "Hue",
        Track::Fill => "Fill",
        Track::Scale => "Scale",
        Track::Turn => "Turn",
        Track::Offset => "Offset",
        Track::Shake => "Shake",
        Track::Wobble => "Wobble",
    }
}

pub fn numbers(track: Track) -> Numbers {
    let (slider, unit) = match track {
        Track::Angle | Track::Hue | Track::Turn => ([-180.0, 180.0], "°"),
        Track::Offset => ([-400.0, 400.0], "px"),
        Track::Shake => ([0.0, 60.0], "px"),
        Track::Wobble => ([0.0, 45.0], "°"),
        Track::Opacity | Track::Fill => ([0.0, 1.0], "×"),
        _ => ([0.0, 4.0], "×"),
    };
    let sides = if track == Track::Offset { ["x", "y"] } else { SIZE };
    Numbers { slider, bounds: track.bounds(), unit, sides }
}

/// One track of an emitter or of the effect.
pub struct TrackAt<'a> {
    pub animate: &'a mut BTreeMap<Track, Keyframes>,
    pub track: Track,
    /// Where the playhead is.
    pub secs: f64,
    pub id: Id,
    /// What screen readers call the track.
    pub name: &'a str,
}

impl TrackAt<'_> {
    /// The value. Changing it sets a key. Returns whether it was changed.
    pub fn field(&mut self, ui: &mut Ui, rect: Rect) -> bool {
        let Some(keyframes) = self.animate.get_mut(&self.track) else { return false };
        let Some(value) = keying::value_at(keyframes, self.secs) else { return false };
        // Between two keys, a finer share of a pixel would only crowd the field.
        let is_rounded = self.track.is_length() && keying::key_at(keyframes, self.secs).is_none();
        let value = if is_rounded { value.map(|px| snapped(px, 0.1)) } else { value };
        let (place, name) = ((rect, self.id.with("value")), format!("{} value", self.name));
        let edited = value_field(ui, place, &name, numbers(self.track), value);
        edited.is_some_and(|value| is_set(ui, keying::set_key(keyframes, self.secs, value)))
    }

    /// A click sets a key, or removes the one that is there.
    pub fn diamond(&mut self, ui: &Ui, rect: Rect) -> Response {
        let keyframes = self.animate.get(&self.track);
        let key = keyframes.and_then(|it| keying::key_at(it, self.secs));
        let (id, name) = (self.id.with("diamond"), format!("{} keyframe", self.name));
        let response = pressable(ui, rect, id, Role::Button, &name, Some(key.is_some()));
        let outline = match response.hovered() || response.has_focus() {
            true => theme::TEXT,
            false if keyframes.is_some() => theme::KEY,
            false => theme::FAINT.gamma_multiply(0.7),
        };
        let fill = if key.is_some() { theme::KEY } else { Color32::TRANSPARENT };
        if ui.is_rect_visible(rect) {
            paint_diamond(ui.painter(), rect.center(), 4.0, fill, outline);
        }
        match key {
            _ if !response.clicked() => {}
            Some(index) => remove_key(self.animate, self.track, index),
            None => {
                is_set(
                    ui,
                    keying::add_key(
                        self.animate.entry(self.track).or_default(),
                        self.track,
                        self.secs,
                    ),
                );
            }
        }
        response.on_hover_text(match key {
            Some(_) => "Remove the key at the playhead",
            None => "Set a key at the playhead",
        })
    }
}

/// The track goes with its last key.
pub fn remove_key(animate: &mut BTreeMap<Track, Keyframes>, track: Track, index: usize) {
    if let Some(keyframes) = animate.get_mut(&track).filter(|it| index < it.keys.len()) {
        keyframes.keys.remove(index);
    }
    animate.retain(|_, keyframes| !keyframes.keys.is_empty());
}

/// Tells the user if there was no room for a key.
pub fn is_set(ui: &Ui, index: Option<usize>) -> bool {
    if index.is_none() {
        refuse(ui, format!("A track can have at most {} keys.", limits::KEYS));
    }
    index.is_some()
}
