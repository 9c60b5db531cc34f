//! Spritz's C interface. `include/spritz.h` is made from these sources, and opens with the rules that
//! every function follows.
//!
//! A pointer to one object arrives as an `Option` of a reference or of a `Box`, so only texts and arrays
//! need `unsafe`. A function that takes one is unsafe to call, and asks what C does: that the pointer is
//! null or points to what its comment describes.

mod arguments;
mod batch;
mod content;
mod effect;
mod error;
mod frame;
mod instance;
mod player;
mod quads;
mod run;
mod widgets;

/// The version of the interface that this header describes. It goes up whenever a program that was built
/// with an earlier header could go wrong with the library. New functions and new kinds of event leave it as it is.
pub const SPRITZ_INTERFACE_VERSION: u32 = 1;

/// The `SPRITZ_INTERFACE_VERSION` of the library. If you load that at run time, check that the two are equal.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_interface_version() -> u32 {
    SPRITZ_INTERFACE_VERSION
}
