//! Has Godot load a preset as a resource.
//!
//! An import plug-in would claim every TOML file, and keep the others out of an exported game. A loader can
//! leave those alone.

use std::cell::Cell;

use godot::classes::{IResourceFormatLoader, ResourceLoader};
use godot::prelude::*;

use crate::effect::{CLASS_NAME, SpritzEffect};
use crate::project_files::is_preset;

thread_local! {
    static LOADER: Cell<Option<Gd<SpritzLoader>>> = const { Cell::new(None) };
}

pub fn register() {
    let loader = SpritzLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    LOADER.set(Some(loader));
}

pub fn unregister() {
    if let Some(loader) = LOADER.take() {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
struct SpritzLoader;

#[godot_api]
impl IResourceFormatLoader for SpritzLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        ["toml".into()].into()
    }

    fn handles_type(&self, class_name: StringName) -> bool {
        class_name == CLASS_NAME || class_name == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        if is_preset(&path.to_string()) { CLASS_NAME.into() } else { GString::new() }
    }

    /// A preset with errors still gives a resource, so that its scene opens, and plays it once it is mended.
    fn load(&self, path: GString, _: GString, _: bool, _: i32) -> Variant {
        let mut effect = SpritzEffect::new_gd();
        effect.bind_mut().set_file(path);
        effect.to_variant()
    }
}
