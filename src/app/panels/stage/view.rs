//! The state that the parts of the stage share.

use egui::{Painter, Rect, StrokeKind};
use spritz::gpu::DrawMode;
use spritz_core::Effect;
use spritz_core::preset::editor_state::EditorState;

use super::backdrop::Backdrop;
use super::comparison::Comparison;
use super::{camera, luau_estimate, mock_widget, paths, spray_estimate};
use crate::app::panels::commands::Commands;
use crate::app::playback::Playback;
use crate::app::scene::{Placement, Scene};
use crate::app::screen::Screen;
use crate::app::theme;
use crate::app::variant::ShownVariant;

/// What the stage shows and edits.
pub struct StageView<'a> {
    pub stage: &'a mut Stage,
    pub effect: &'a mut Effect,
    pub editor: &'a mut EditorState,
    pub variant: &'a mut ShownVariant,
    pub selected: Option<usize>,
    /// That emitter, and those that are selected with it.
    pub all_selected: &'a [usize],
    /// The group that is selected as such.
    pub group: Option<&'a str>,
    pub scene: &'a mut Scene,
    pub playback: &'a mut Playback,
    pub commands: &'a mut Commands,
}

/// What the stage keeps from frame to frame.
pub struct Stage {
    pub camera: camera::Camera,
    pub backdrop: Backdrop,
    pub comparison: Comparison,
    pub filter: Option<Filter>,
    pub screen: Option<Screen>,
    /// The part of the window that showed the edited effect in the last frame, and where its stage lay.
    pub shown_at: Option<(Rect, Placement)>,
    /// The side of one block of the pixel-art view, in the stage's pixels.
    pub block_px: u32,
    pub shows_overlay: bool,
    pub shows_welcome: bool,
    pub shows_handles: bool,
    pub shows_paths: bool,
    pub follows_pointer: bool,
    pub(super) paths: paths::Paths,
    pub(super) spray_estimate: spray_estimate::SprayEstimate,
    pub(super) luau_estimate: luau_estimate::LuauEstimate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filter {
    PixelArt,
    Overdraw,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            camera: Default::default(),
            backdrop: Default::default(),
            comparison: Comparison::None,
            filter: None,
            screen: None,
            shown_at: None,
            block_px: 4,
            shows_overlay: true,
            shows_welcome: false,
            shows_handles: true,
            shows_paths: false,
            follows_pointer: false,
            paths: Default::default(),
            spray_estimate: Default::default(),
            luau_estimate: Default::default(),
        }
    }
}

impl Stage {
    pub fn toggle_filter(&mut self, filter: Filter) {
        self.filter = (self.filter != Some(filter)).then_some(filter);
    }

    /// Paints a scene on its backdrop, all over the painter's clip rectangle.
    pub(super) fn paint(
        &self,
        painter: &Painter,
        placement: Placement,
        scene: &mut Scene,
        editor: &EditorState,
    ) {
        let (rect, effect) = (painter.clip_rect(), scene.effect());
        match self.filter {
            Some(Filter::Overdraw) => _ = painter.rect_filled(rect, 0.0, egui::Color32::BLACK),
            _ => {
                self.backdrop.paint(painter, placement, effect.background, editor);
                mock_widget::paint(painter, placement, effect, editor.widget);
            }
        }
        let edge = (1.0, theme::STAGE_EDGE);
        painter.rect_stroke(placement.stage_rect(effect), 0.0, edge, StrokeKind::Outside);
        match self.filter {
            None => scene.paint(painter, rect, placement, DrawMode::Plain),
            Some(Filter::Overdraw) => scene.paint(painter, rect, placement, DrawMode::Overdraw),
            Some(Filter::PixelArt) => scene.paint_blocks(painter, rect, placement, self.block_px),
        }
    }
}
