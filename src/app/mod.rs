//! The window: a [`studio`] of egui panels inside a winit and wgpu [`shell`].
//!
//! The studio never touches the GPU. It says which [`scene`]s it wants to see and where, and the
//! shell simulates and draws those once the UI has run. So an edit shows in the frame that made it,
//! and the whole UI can be tested without an adapter.

mod command;
mod desktop;
mod document;
mod editing;
mod glide;
mod meter;
mod opening;
mod other_effect;
mod panels;
mod playback;
mod scene;
mod screen;
mod selection;
mod shell;
mod solo;
mod sound;
mod studio;
#[cfg(test)]
mod tests;
mod theme;
mod variant;
mod widgets;

pub use document::Document;
pub use opening::Opened;
pub use shell::{Offscreen, run};
