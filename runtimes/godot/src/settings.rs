//! The properties of a node that its run follows from frame to frame.

use godot::classes::window::ContentScaleMode;
use godot::classes::{CanvasItem, Control};
use godot::prelude::*;
use spritz::{Fit, Motion, Player};

#[derive(Clone, Copy, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum FitChoice {
    Auto,
    Screen,
    Pixels,
    Host,
}

#[derive(Clone, Copy, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum MotionChoice {
    Full,
    Steady,
    Reduced,
}

/// Each is described where `nodes.rs` declares it.
pub struct Settings {
    pub is_paused: bool,
    pub speed_scale: f64,
    pub is_kept: bool,
    pub seed: Option<u32>,
    pub fit: FitChoice,
    pub motion: MotionChoice,
    pub has_local_coords: bool,
    pub target: NodePath,
}

impl Settings {
    /// `is_on_ui` says whether the node is a Control, or plays on one.
    pub fn apply(&self, player: &mut Player, node: &Gd<CanvasItem>, is_on_ui: bool) {
        player.set_paused(self.is_paused);
        player.set_speed(self.speed_scale);
        if let Some(seed) = self.seed.filter(|it| *it != player.seed()) {
            player.set_seed(seed);
        }
        player.set_motion(match self.motion {
            MotionChoice::Full => Motion::Full,
            MotionChoice::Steady => Motion::Steady,
            MotionChoice::Reduced => Motion::Reduced,
        });
        player.set_fit(match self.fit {
            FitChoice::Auto if is_on_ui && !is_scaled_for_the_screen(node) => Fit::Screen,
            FitChoice::Auto | FitChoice::Pixels => Fit::Pixels,
            FitChoice::Screen => Fit::Screen,
            FitChoice::Host => Fit::Host,
        });
    }
}

/// The editor's own window says nothing of the game's.
fn is_scaled_for_the_screen(node: &Gd<CanvasItem>) -> bool {
    is_in_editor()
        || node
            .get_window()
            .is_some_and(|it| it.get_content_scale_mode() != ContentScaleMode::DISABLED)
}

/// Whether this is Godot's editor, and not a game that it has started.
pub fn is_in_editor() -> bool {
    godot::classes::Engine::singleton().is_editor_hint()
}

/// The size of a Control, and `None` for any other item.
pub fn size_of(item: &Gd<CanvasItem>) -> Option<Vector2> {
    item.clone().try_cast::<Control>().ok().map(|it| it.get_size())
}
