//! Compiles a preset from the files of a Godot project, or from those of an exported game's pack.

use std::io;
use std::time::SystemTime;

use godot::classes::file_access::ModeFlags;
use godot::classes::{FileAccess, ProjectSettings};
use godot::obj::Singleton;
use spritz::{CompiledEffect, Problems};
use spritz_core::limits;

/// Compiles the preset at one of Godot's paths. It also returns the path of each file that was asked for,
/// whether or not that could be read.
pub fn compile(path: &str) -> (Result<CompiledEffect, Problems>, Vec<String>) {
    let (scheme, inner_path) = path.split_at(path.find("://").map_or(0, |at| at + "://".len()));
    let mut asked = Vec::new();
    let compiled = CompiledEffect::load_from(inner_path, |file| {
        // Such a file would be there in the editor, and missing from the exported game.
        if !scheme.is_empty()
            && (file.starts_with(['/', '\\']) || file.starts_with("../") || file.contains(':'))
        {
            return Err(io::Error::other("it is outside the Godot project"));
        }
        read(asked.push_mut(format!("{scheme}{file}")))
    });
    (compiled, asked)
}

/// A file's bytes.
pub fn read(path: &str) -> io::Result<Vec<u8>> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        io::Error::new(io::ErrorKind::NotFound, format!("{path} cannot be opened"))
    })?;
    match file.get_length() {
        length if length > limits::IMPORTED_BYTES => Err(io::ErrorKind::FileTooLarge.into()),
        length => Ok(file.get_buffer(length as i64).to_vec()),
    }
}

/// When a file was last saved. Godot's own function counts whole seconds, and so would miss a quick second save.
pub fn saved_at(path: &str) -> Option<SystemTime> {
    let path = ProjectSettings::singleton().globalize_path(path).to_string();
    std::fs::metadata(path).and_then(|it| it.modified()).ok()
}

/// Whether a TOML file is a preset. A project may have others, which are none of our business.
pub fn is_preset(path: &str) -> bool {
    let starts_emitters = |line: &str| {
        let line = line.trim_start_matches(['\u{feff}', '[', ' ', '\t']);
        line.strip_prefix("emitter").is_some_and(|rest| rest.trim_start().starts_with([']', '=']))
    };
    path.to_lowercase().ends_with(".toml")
        && read(path)
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).lines().any(starts_emitters))
}
