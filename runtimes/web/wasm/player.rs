//! `player.wasm`, which plays bundles. `src/player.ts` declares its functions' twins.
//!
//! Numbers cross as arguments and results, and a boxed value as its address. Texts and bytes cross
//! through [`exchange`]. Only that TypeScript calls these, so nothing here checks an address.

mod batch;
mod effect;
mod exchange;
#[cfg(target_family = "wasm")]
mod heaps;
mod json;
mod run;
mod sample;
#[cfg(target_family = "wasm")]
mod typeface;
mod value;

/// Makes an error's cause the reply. The name of the function that failed says enough about the place.
fn or_reply<T>(result: Result<T, spritz::Problems>) -> Option<T> {
    result.map_err(|problems| exchange::reply(problems[0].message().into())).ok()
}
