//! Changes to an effect and to its text that only the editor makes. They draw no UI.

pub mod consequences;
pub mod cueing;
pub mod excerpt;
pub mod follow_edit;
pub mod keying;
pub mod library;
pub mod moves;
pub mod owner;
pub mod path_keys;
pub mod picked_keys;
pub mod placing;
pub mod renaming;
pub mod revise;
pub mod unpacking;
