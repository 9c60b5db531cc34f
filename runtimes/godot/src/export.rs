//! Puts the files of each effect into an exported game.
//!
//! Godot exports a picture or a font only in its imported form, which an effect cannot read.

use std::collections::HashSet;

use godot::classes::{EditorExportPlugin, EditorPlugin, IEditorExportPlugin, IEditorPlugin};
use godot::prelude::*;

use crate::effect::CLASS_NAME;
use crate::project_files;

/// Godot's editor makes this by itself.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct SpritzEditorPlugin {
    #[init(val = SpritzExport::new_gd())]
    export: Gd<SpritzExport>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for SpritzEditorPlugin {
    fn enter_tree(&mut self) {
        let export = self.export.clone();
        self.base_mut().add_export_plugin(&export);
    }

    fn exit_tree(&mut self) {
        let export = self.export.clone();
        self.base_mut().remove_export_plugin(&export);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
struct SpritzExport {
    /// Effects share files, and a pack takes each once.
    added: HashSet<String>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for SpritzExport {
    fn get_name(&self) -> GString {
        "Spritz".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _: bool, _: GString, _: u32) {
        self.added.clear();
    }

    fn export_file(&mut self, path: GString, class_name: GString, _: PackedStringArray) {
        if class_name != CLASS_NAME {
            return;
        }
        let (compiled, files) = project_files::compile(&path.to_string());
        if let Err(problems) = compiled {
            godot_error!("{problems}");
        }
        for file in files {
            if self.added.insert(file.clone())
                && let Ok(bytes) = project_files::read(&file)
            {
                self.base_mut().add_file(&file, &bytes.into(), false);
            }
        }
        self.base_mut().skip();
    }

    // Godot requires these three, and calls them only for a plug-in that customises resources.
    fn customize_resource(&mut self, _: Gd<Resource>, _: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
