//! A project: a game's effects, its colours and its exports, as `spritz.toml` lists them.
//!
//! The command line and the window both build one through a [`Builder`].

mod build;
mod edit;
mod export_keys;
mod init;
mod lock;
mod manifest;
mod members;
mod open_cloud;
mod report;
mod roblox;
mod upload;
mod watch;

pub use build::{Builder, Mode};
pub use init::init;
pub use manifest::{Budget, Creator, Project};
pub use members::Loaded;
pub use report::{EffectCost, Report};
pub use upload::{assign_id, build_and_upload};
pub use watch::Watcher;
