//! The state that the parts of the inspector share.

use spritz_core::problem::Problem;

use crate::app::document::Document;
use crate::app::panels::commands::Commands;
use crate::app::playback::Playback;
use crate::app::scene::Scene;
use crate::app::widgets::keys::KeyTools;

/// What the inspector shows and edits.
pub struct InspectorView<'a> {
    pub document: &'a mut Document,
    pub selected: &'a mut Option<usize>,
    /// How many emitters an edit applies to.
    pub selected_count: usize,
    /// The emitter to select again when the user leaves the Effect tab.
    pub last_selected: usize,
    pub key_tools: &'a mut KeyTools,
    pub scene: &'a Scene,
    /// Those of the cues' sounds.
    pub sound_problems: &'a [Problem],
    pub playback: &'a mut Playback,
    pub commands: &'a mut Commands,
}
