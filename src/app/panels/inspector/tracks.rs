//! Tracks in the inspector: the diamond and the link beside a property, and the rows of a track
//! that is in use.

use std::collections::BTreeMap;

use egui::{Align2, FontId, Id, Popup, Rect, Role, Ui, vec2};
use lucide_icons::Icon;
use spritz_core::effect::{Binding, ContentParameter, Keyframes, Parameter, Track};

use crate::app::editing::moves::Move;
use crate::app::theme;
use crate::app::widgets::buttons::{dropdown, icon_button_at, pressable, text_button_at};
use crate::app::widgets::paint_label;
use crate::app::widgets::row::{columns, cut_right, row, strip};
use crate::app::widgets::track::{TrackAt, is_set, label};

const BUTTON_WIDTH: f32 = 16.0;

/// Copies of the tracks of the emitter, the group or the effect that the form shows. The form holds the
/// record itself, so these are edited apart and then put back.
pub struct Tracks {
    pub animate: BTreeMap<Track, Keyframes>,
    pub bind: BTreeMap<Track, Binding>,
    pub parameters: Vec<Parameter>,
    /// No track can be bound to these, but their names are taken.
    pub contents: Vec<ContentParameter>,
    /// Where the playhead is.
    pub secs: f64,
    /// The tracks that have been shown under their properties.
    pub shown: Vec<Track>,
    /// What the names of the controls start with. It tells a group's from those of its emitter.
    pub prefix: &'static str,
}

impl Tracks {
    fn name_of(&self, track: Track) -> String {
        format!("{}{} track", self.prefix, label(track))
    }

    fn at<'a>(&'a mut self, track: Track, name: &'a str) -> TrackAt<'a> {
        TrackAt { animate: &mut self.animate, track, secs: self.secs, id: Id::unique(name), name }
    }

    /// Shows a diamond and a link at the right of a label's `rect`, and shrinks that.
    pub fn buttons(&mut self, ui: &Ui, rect: &mut Rect, track: Track, is_hovered: bool) {
        let mut cut = || {
            rect.max.x -= BUTTON_WIDTH;
            Rect::from_min_size(
                rect.right_top() - vec2(2.0, 0.0),
                vec2(BUTTON_WIDTH, rect.height()),
            )
        };
        self.at(track, &self.name_of(track)).diamond(ui, cut());

        let (id, is_bound) =
            (Id::unique(("bind", self.prefix, track)), self.bind.contains_key(&track));
        if !(is_hovered || is_bound || Popup::is_id_open(ui.ctx(), id.with("popup"))) {
            return;
        }
        let (place, name) = (cut(), format!("{}Bind {}", self.prefix, label(track)));
        let link = pressable(ui, place, id, Role::Button, &name, Some(is_bound));
        let color = match link.hovered() || link.has_focus() {
            true => theme::TEXT,
            false if is_bound => theme::GAME,
            false => theme::FAINT,
        };
        let font = FontId { size: 12.0, ..theme::icons() };
        ui.painter().text(
            place.center(),
            Align2::CENTER_CENTER,
            char::from(Icon::Link2),
            font,
            color,
        );
        self.bind_menu(&link.on_hover_text("Bind it to a parameter, which a game can set"), track);
    }

    /// A row for the track's keyframes and one for its parameter, if it has them.
    pub fn rows(&mut self, ui: &mut Ui, track: Track) {
        self.shown.push(track);
        let sign = if track.is_added() { "+" } else { "×" };
        let mut sub_row = |text: &str, color| {
            let (place, rect) = row(ui);
            paint_label(
                ui.painter(),
                place.with_min_x(place.left() + 12.0),
                text,
                theme::small(),
                color,
            );
            rect
        };
        let keys = self
            .animate
            .contains_key(&track)
            .then(|| sub_row(&format!("{sign} at {:.2} s", self.secs), theme::KEY));
        let bound = self
            .bind
            .get(&track)
            .map(|it| (it.parameter.clone(), sub_row(&format!("{sign} parameter"), theme::GAME)));

        let name = &self.name_of(track);
        if let Some(mut rect) = keys {
            let (place, remove) = (cut_right(&mut rect), format!("Remove {name}"));
            self.at(track, name).field(ui, rect);
            let button = icon_button_at(ui, place, Id::unique(&remove), Icon::Minus, &remove, None);
            if button.on_hover_text("Remove all its keys").clicked() {
                self.animate.remove(&track);
            }
        }
        if let Some((parameter, rect)) = bound {
            let name = &format!("{name} parameter");
            self.bind_menu(&dropdown(ui, rect, Id::unique(name), name, &parameter), track);
            self.binding_keys(ui, track, name);
        }
    }

    /// A button for each common move, which adds its keys.
    pub fn moves(&mut self, ui: &mut Ui, duration_secs: f64) {
        for moves in Move::ALL.chunks(3) {
            for (&it, rect) in moves.iter().zip(columns::<3>(strip(ui, theme::ROW))) {
                let name = format!("{}Add {}", self.prefix, it.label().to_lowercase());
                let help = if it.repeats() {
                    "Through the whole duration"
                } else {
                    "From the playhead on"
                };
                if text_button_at(ui, rect, it.label(), &name).on_hover_text(help).clicked() {
                    is_set(ui, it.add_to(&mut self.animate, self.secs, duration_secs).then_some(0));
                }
            }
        }
    }

    /// The section for the tracks that have no property to sit under: those in `listed`, and any
    /// others that are in use.
    pub fn section(&mut self, ui: &mut Ui, listed: &[Track]) {
        let [transforms, others] = [true, false]
            .map(|wanted| Track::ALL.iter().filter(move |it| it.is_transform() == wanted));
        for &track in transforms.chain(others) {
            let is_in_use = self.animate.contains_key(&track) || self.bind.contains_key(&track);
            if self.shown.contains(&track) || !(is_in_use || listed.contains(&track)) {
                continue;
            }
            let (mut place, rect) = row(ui);
            let is_hovered = ui.rect_contains_pointer(place.union(rect));
            let color = if is_in_use { theme::TEXT } else { theme::MUTED };
            self.buttons(ui, &mut place, track, is_hovered);
            paint_label(ui.painter(), place, label(track), theme::body(), color);
            let when = match track {
                _ if track.is_transform() => "Of the whole, as one",
                _ if track.is_live() => "Of every live particle",
                _ => "As particles are born",
            };
            paint_label(ui.painter(), rect, when, theme::small(), theme::FAINT);
            self.rows(ui, track);
        }
    }
}
