//! Effects for Spritz's own Roblox runtime, which is in `runtimes/luau`.
//!
//! A [`Package`] holds the runtime's modules, one module of data for each effect, and the atlas that
//! they share. Whatever a user typed reaches a module only as a quoted string.

mod atlas;
mod atlas_module;
mod bake;
mod cost;
mod curves;
mod data;
mod detail;
mod directing;
mod layers;
mod layout;
mod light;
mod looks;
mod names;
mod package;
mod packing;
mod pages;
mod part;
mod pieces;
mod plays;
mod previews;
mod sheet;
#[cfg(test)]
mod tests;
mod text;

pub use atlas_module::AtlasModule;
pub use bake::{Bake, BakedFrame, MOST_FRAME_SIDE_PX};
pub use cost::{Cost, Estimator};
pub use layout::PageLayout;
pub use light::{Light, as_label, clear_darkness, fit_lights, light_share};
pub use package::{ATLAS, Extras, MOST_COMFORTABLE_PAGES, Module, Package, RUNTIME, check_size};
pub use pages::{Page, PaintedPages};
pub use part::Part;
pub use pieces::font_names;
pub use plays::Play;
pub use sheet::{Place, hash_of};
