//! One writer for each kind of file. Each returns staged files, which the caller then commits.

mod animation;
mod atlas;
mod frames;
pub mod luau;
mod palette;
pub mod roblox;
mod sheet;
mod soundtrack;
mod video;
mod webp;

pub use animation::{apng, gif};
pub use atlas::atlas_path;
pub use frames::frames;
pub use palette::Palette;
pub use sheet::{sheet, sheet_with_atlas};
pub use video::video;
pub use webp::webp;
