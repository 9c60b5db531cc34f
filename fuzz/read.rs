//! Writes each input to the file that `SPRITZ_FUZZ_FILE` names, and reads it as its extension says.

#![no_main]

#[path = "../tests/fuzz/readers.rs"]
mod readers;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

static FILE: LazyLock<PathBuf> =
    LazyLock::new(|| env::var_os("SPRITZ_FUZZ_FILE").expect("`fuzz/run` sets it").into());

/// Reads a picture or a font by way of a preset that uses it.
fn use_in_preset(file: &Path, keys: &str) -> bool {
    let preset = file.with_extension("toml");
    let keys = keys.replace("FILE", &file.file_name().unwrap().to_string_lossy());
    fs::write(&preset, format!("[[emitter]]\nrate = 9\n{keys}")).unwrap();
    readers::preset(&preset)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fs::write(&*FILE, bytes).unwrap();
    match FILE.extension().and_then(|it| it.to_str()) {
        Some("toml") => {
            spritz_core::CompiledEffect::from_bundle(&String::from_utf8_lossy(bytes));
            readers::preset(&FILE)
        }
        // Every other kind of picture, and each kind of sound, is told by its content.
        Some("tga" | "svg") => use_in_preset(&FILE, "sprite = 'FILE'\naspect = 'sprite'"),
        Some("ttf") => use_in_preset(&FILE, "sprite = 'text:Ag 9'\nfont = 'FILE'"),
        Some("wav") => readers::sound(&FILE),
        _ => readers::import(&FILE),
    };
});
