//! The parts of the window.
//!
//! A panel is given only the state that it shows. It edits that state itself, and asks for anything
//! else through [`commands`].

pub mod commands;
pub mod content_field;
pub mod dialogs;
pub mod gallery;
pub mod inspector;
pub mod menu;
pub mod notices;
pub mod stage;
pub mod timeline;
