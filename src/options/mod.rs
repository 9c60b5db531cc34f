//! What can be said of an export, by the flags of a command and by the keys of a project alike.

mod choice;
mod export;
mod look;
pub mod numbers;
mod roblox;

pub use choice::Choice;
pub use export::ExportOptions;
pub use look::LookFlags;
pub use roblox::Baking;
