//! What the Spray library can play, how it draws that, and what it costs.

mod cost;
mod halos;
mod keys;
mod settling;
mod subset;

pub use cost::{Cost, Estimator};
pub use halos::Halos;
pub(crate) use halos::{halo_count, light_emission};
pub use subset::{Subset, host_px};
