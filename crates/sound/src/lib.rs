//! Reads and mixes the sounds of an effect's cues, for the window and for videos. A game plays its own.

mod mixer;
mod sound;
mod sounds;

pub use mixer::Mixer;
pub use sound::{EXTENSIONS, Sound, SoundError};
pub use sounds::Sounds;
