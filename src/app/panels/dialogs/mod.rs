//! Modal dialogs, which block the rest of the window until they are answered. Only one is open at a
//! time.
//!
//! A dialog only shows itself and returns an [`Outcome`]. The studio acts on that.

mod browser;
pub mod build;
mod chooser;
pub mod export;
mod frame;
pub mod import;
pub mod naming;
mod palette;
pub mod presets;
mod question;
mod scale;
mod search;

pub use chooser::{Chooser, Purpose};
pub use frame::Outcome;
pub use question::{Departure, Question, Reply};

pub enum Dialog {
    Question(Question),
    File(Chooser, Purpose),
    Export(Box<export::ExportDialog>),
    Reading(import::Reading),
    Picker(import::Picker),
    Palette(palette::Palette),
    Presets(presets::Presets),
    Scale(scale::Scale),
    Naming(naming::Naming),
    /// It shows the open project's build.
    Build,
}
