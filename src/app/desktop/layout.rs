//! How the user has arranged the window.
//!
//! The window's position is left to the desktop, so a monitor that has gone cannot take the window with it.

use serde::{Deserialize, Serialize};

/// Sizes are in points. Whoever uses one checks it, and takes its own default for one that is out of range.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub window: WindowLayout,
    pub panels: PanelLayout,
    /// It is set at the first start, and stays until the user dismisses the card.
    pub shows_welcome: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct WindowLayout {
    /// Its width and height when it was last not maximized.
    pub size: Option<[u32; 2]>,
    pub is_maximized: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelLayout {
    pub shows_gallery: bool,
    pub shows_overlay: bool,
    pub sizes: PanelSizes,
}

/// Each is `None` until its panel is resized.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PanelSizes {
    pub inspector_width: Option<f32>,
    pub timeline_height: Option<f32>,
    /// The timeline's height while it shows a large curve.
    pub curve_height: Option<f32>,
}

impl Default for PanelLayout {
    fn default() -> Self {
        Self { shows_gallery: true, shows_overlay: true, sizes: PanelSizes::default() }
    }
}
