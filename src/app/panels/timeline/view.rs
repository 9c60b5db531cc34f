//! The state that the parts of the timeline share.

use std::collections::HashSet;
use std::ops::Range;

use egui::{Pos2, Rangef, Rect, Response};
use spritz_core::Effect;

use super::population::Population;
use super::scale::Scale;
use crate::app::editing::owner::Owner;
use crate::app::editing::picked_keys::{PickedKeys, TrackId};
use crate::app::panels::commands::Commands;
use crate::app::playback::Playback;
use crate::app::scene::Scene;
use crate::app::selection::Selection;
use crate::app::solo::Solo;
use crate::app::sound::Speaker;
use crate::app::widgets::is_pressed;
use crate::app::widgets::keys::KeyTools;

pub const NAMES_WIDTH: f32 = 216.0;
pub const LANE_HEIGHT: f32 = 24.0;
/// How far the header of a row inside a group, or of a track, is set in.
pub const INDENT: f32 = 12.0;

/// What the timeline keeps from frame to frame.
#[derive(Default)]
pub struct Timeline {
    pub(super) population: Population,
    /// The emitter whose lane was last scrolled to.
    pub(super) revealed: Option<usize>,
    /// Whether to start editing the selected emitter's name.
    pub wants_rename: bool,
    /// The names of the emitters whose tracks are shown. `None` stands for the effect.
    pub(super) with_open_tracks: HashSet<Option<String>>,
    /// The track whose curve is shown large.
    pub(super) large_track: Option<TrackId>,
    pub picked: PickedKeys,
    /// The keys that have been shown in this frame.
    pub(super) key_places: Vec<KeyPlace>,
    /// What has been done to the keys in this frame. It is carried out once all lanes have been shown.
    pub(super) gesture: Option<Gesture>,
    /// The effect and the picked keys as they were before the gesture that is going on.
    pub(super) drag_start: Option<(Effect, PickedKeys)>,
    /// The key that the menu for all picked keys belongs to, in this frame.
    pub(super) menu_of: Option<Response>,
    pub(super) folded_groups: HashSet<String>,
    /// Where each emitter's rows lay in the last frame. One in a folded group has the group's row.
    pub(super) y_ranges: Vec<Rangef>,
    /// Where the lanes lay in the last frame, and the times along them.
    pub(super) shown_at: Option<(Rect, Scale)>,
}

/// Where a key is shown.
pub struct KeyPlace {
    pub track: TrackId,
    pub secs: f64,
    pub center: Pos2,
}

/// A drag among the keys.
#[derive(Clone, Copy)]
pub enum Gesture {
    Box(Rect),
    /// Moves the picked keys as far as the pointer has gone.
    Move,
    /// Takes the first picked key, or the last, to `x`, and the others along in proportion.
    Stretch {
        end: usize,
        x: f32,
    },
}

impl Timeline {
    /// The time at a point of the window, if that is on the lanes.
    pub fn secs_at(&self, point: Pos2) -> Option<f64> {
        self.shown_at.filter(|it| it.0.contains(point)).map(|it| it.1.settle(point.x))
    }

    /// Opens the tracks of the emitter with this name, or else of the effect.
    pub fn show_tracks(&mut self, emitter: Option<String>) {
        self.with_open_tracks.insert(emitter);
    }

    /// Picks keys, and opens their tracks.
    pub fn pick(&mut self, keys: PickedKeys) {
        self.with_open_tracks.extend(keys.owners().filter_map(|owner| match owner {
            Owner::Effect => Some(None),
            Owner::Emitter(name) => Some(Some(name.clone())),
            Owner::Group(_) => None,
        }));
        self.picked = keys;
    }
}

/// What the timeline shows and edits.
pub struct TimelineView<'a> {
    pub timeline: &'a mut Timeline,
    pub effect: &'a mut Effect,
    pub selected: &'a mut Option<usize>,
    pub selection: &'a mut Selection,
    pub solo: &'a mut Solo,
    pub playback: &'a mut Playback,
    pub scene: &'a Scene,
    pub speaker: &'a Speaker,
    pub key_tools: &'a mut KeyTools,
    pub commands: &'a mut Commands,
}

impl TimelineView<'_> {
    pub(super) fn selected_indices(&self) -> Vec<usize> {
        self.selection.indices(self.effect, *self.selected)
    }

    /// The emitters that an action on the lane at `index` applies to.
    pub(super) fn selected_with(&self, index: usize) -> Vec<usize> {
        self.selection.indices(self.effect, Some(index))
    }

    /// Selects the emitters of a row that is pressed. Ctrl adds or removes them, and Shift selects
    /// all from the current one to them.
    pub(super) fn select_on_press(&mut self, response: &Response, row: Range<usize>) {
        if !is_pressed(response) {
            return;
        }
        self.timeline.picked.clear();
        let (modifiers, mut indices) =
            (response.ctx.input(|it| it.modifiers), self.selected_indices());
        let (current, is_selected) =
            (self.selected.unwrap_or(row.start), row.clone().all(|it| indices.contains(&it)));
        if modifiers.shift {
            indices = (current.min(row.start)..row.end.max(current + 1)).collect();
        } else if modifiers.command {
            if !response.clicked() {
                return;
            }
            indices.retain(|it| !row.contains(it));
            indices.extend(row.clone().filter(|_| !is_selected));
        } else if !is_selected || response.clicked() {
            // A press alone keeps the others selected, so that a drag can move them all.
            indices = row.collect();
        }
        if let Some(&first) = indices.first() {
            *self.selected = Some(if indices.contains(&current) { current } else { first });
            self.selection.set(self.effect, indices);
        }
    }
}
