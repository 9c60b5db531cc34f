//! What the studio needs of the system around it. Tests give it a folder of their own, and no
//! window.

pub mod dialog;
pub mod drafts;
pub mod files;
pub mod layout;
pub mod library;
pub mod project;
pub mod recent;
pub mod remembered;
pub mod task;
pub mod watch;

use std::path::PathBuf;
use std::sync::Arc;

use winit::window::Window;

/// Asks for a frame, from any thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

#[derive(Clone)]
pub struct Desktop {
    /// Holds the recent files, the layout, the drafts and the library. Without it, none is kept.
    pub data_folder: Option<PathBuf>,
    /// The parent of the system's file dialog. Without it, the studio's own browser is used.
    pub window: Option<Arc<Window>>,
    /// Whether sounds go to the system's device.
    pub plays_sounds: bool,
    pub wake: Waker,
}

impl Desktop {
    /// A desktop whose data folder is in the platform's usual place.
    pub fn of_user(wake: Waker) -> Self {
        Self { data_folder: spritz_files::data_folder(), window: None, plays_sounds: true, wake }
    }
}
