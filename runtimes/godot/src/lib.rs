//! Spritz as an extension of Godot 4.
//!
//! A preset in the project loads as a `SpritzEffect`, and a `Spritz2D` or a `SpritzControl` plays it. Those
//! only pass Godot's calls on to a [`spritz::Player`], and its frames on to Godot's renderer. The `godot`
//! crate catches a panic at the boundary, and prints it in Godot's console.

// Godot finds an extension through an unsafe trait, and the macro that implements it takes no attributes.
#![allow(unsafe_code)]

mod choices;
mod drawing;
mod effect;
mod export;
mod loader;
mod nodes;
mod playback;
mod project_files;
mod settings;
mod stage;
mod values;
mod widgets;

use godot::prelude::*;

struct Extension;

// SAFETY: No script can make this library break Rust's rules, since it has no other unsafe code.
#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            loader::register();
        }
    }

    /// What refers to Godot's objects has to go while those can still be freed.
    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            stage::close();
            loader::unregister();
            drawing::free_shared();
        }
    }
}
