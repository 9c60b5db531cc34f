//! Restores the panels as the user left them, and keeps up with their changes.

use super::Studio;
use crate::app::desktop::layout::PanelLayout;

impl Studio {
    pub(super) fn restore_layout(&mut self) {
        let PanelLayout { shows_gallery, shows_overlay, sizes } = self.files.layout.panels;
        (self.gallery.is_open, self.stage.shows_overlay) = (shows_gallery, shows_overlay);
        (self.panel_sizes, self.stage.shows_welcome) = (sizes, self.files.layout.shows_welcome);
        self.kept_layout = self.shown_layout();
    }

    /// It writes only when this window has changed something, so that two windows do not undo each other's
    /// changes in turn. The panels are kept as a whole, as the window that last changed one has them.
    pub(super) fn keep_layout(&mut self) {
        let (panels, shows_welcome) = self.shown_layout();
        let kept = std::mem::replace(&mut self.kept_layout, (panels, shows_welcome));
        if panels != kept.0 {
            self.files.layout.change(|it| it.panels = panels);
        }
        if shows_welcome != kept.1 {
            self.files.layout.change(|it| it.shows_welcome = shows_welcome);
        }
    }

    fn shown_layout(&self) -> (PanelLayout, bool) {
        let (shows_gallery, shows_overlay) = (self.gallery.is_open, self.stage.shows_overlay);
        (
            PanelLayout { shows_gallery, shows_overlay, sizes: self.panel_sizes },
            self.stage.shows_welcome,
        )
    }
}
