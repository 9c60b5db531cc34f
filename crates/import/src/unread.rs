//! Recognises file formats that Spritz does not read, so that the error can name the format.

use std::path::Path;

use spritz_files::has_extension;

use super::json;

/// A file format, and how to recognise it.
struct Kind {
    name: &'static str,
    /// Whether a file that starts with this text has this format. No preset may match.
    is_its_head: fn(&str) -> bool,
    extensions: &'static [&'static str],
}

const fn kind(
    name: &'static str,
    is_its_head: fn(&str) -> bool,
    extensions: &'static [&'static str],
) -> Kind {
    Kind { name, is_its_head, extensions }
}

/// The first match wins, so the more specific formats come first.
const KINDS: &[Kind] = &[
    kind(
        "a binary Godot scene or resource (save it as .tscn)",
        |it| (it.starts_with("RSRC") || it.starts_with("RSCC")) && it.contains('\0'),
        &["scn", "res"],
    ),
    kind(
        "a Godot resource (open the scene that uses it)",
        |it| it.starts_with("[gd_resource "),
        &["tres"],
    ),
    kind(
        "a Unity package or asset other than a prefab",
        |_| false,
        &["asset", "vfx", "unitypackage"],
    ),
    kind("an Unreal asset", |_| false, &["uasset"]),
    kind(
        "an Effekseer effect",
        |it| it.starts_with("EFKE\0") || it.starts_with("SKFE") || is_xml(it, "<EffekseerProject"),
        &["efk", "efkefc", "efkproj", "efkpkg"],
    ),
    kind(
        "a Lottie animation",
        |it| is_json(it, &["\"fr\"", "\"ip\"", "\"op\""]) || is_json(it, &["\"layers\"", "\"v\""]),
        &["lottie", "tgs"],
    ),
    kind("a sprite atlas", |it| is_json(it, &["\"frames\"", "\"frame\""]), &["atlas"]),
    kind("a JSON file of some other kind", json::is_object, &["json"]),
    kind("an SVG image", |it| is_xml(it, "<svg"), &["svg"]),
    kind("an archive", |it| it.starts_with("PK\x03\x04"), &["zip", "7z", "rar", "gz"]),
    kind("a video", |_| false, &["mp4", "webm", "mov"]),
];

const IMAGE: &str = "is an image, and no effect. To draw particles with it, name it as an \
    emitter's `sprite` in a preset, or pick it in the window";

/// Why a file that starts with `head` cannot be opened, if it is of a known kind.
pub fn by_content(head: &[u8]) -> Option<String> {
    let text = encoding_rs::UTF_8.decode(head).0;
    let known = KINDS.iter().find(|kind| (kind.is_its_head)(text.trim_start())).map(refusal);
    // Some image signatures are only two letters, which could also start a preset's first key. So
    // an image must contain a zero byte too.
    let is_image = head.contains(&0) && image::guess_format(head).is_ok();
    known.or_else(|| is_image.then(|| IMAGE.to_owned()))
}

/// Like [`by_content`], but goes by the extension.
pub fn by_name(path: &Path) -> Option<String> {
    let known = KINDS.iter().find(|kind| has_extension(path, kind.extensions)).map(refusal);
    let is_image = image::ImageFormat::from_path(path).is_ok() || has_extension(path, &["psd"]);
    let reason = known.or_else(|| is_image.then(|| IMAGE.to_owned()));
    reason.filter(|_| path.is_file())
}

fn refusal(kind: &Kind) -> String {
    format!("is {}, which Spritz does not read as an effect", kind.name)
}

fn is_json(head: &str, keys: &[&str]) -> bool {
    head.starts_with('{') && keys.iter().all(|key| head.contains(key))
}

fn is_xml(head: &str, root: &str) -> bool {
    let mut tags = head.match_indices('<').map(|(at, _)| &head[at..]);
    let first = tags.find(|tag| !tag.starts_with("<?") && !tag.starts_with("<!"));
    head.starts_with('<') && first.is_some_and(|tag| tag.starts_with(root))
}

#[cfg(test)]
mod tests {
    use crate::{Import, is_other_tools_file};

    #[test]
    fn other_tools_files_are_named_and_a_preset_may_have_any_name() {
        let folder = tempfile::tempdir().unwrap();
        let saved = |name: &str, bytes: &[u8]| {
            let path = folder.path().join(name);
            std::fs::write(&path, bytes).map(|()| path).unwrap()
        };
        for (name, bytes, kind) in [
            ("a", &b"\xef\xbb\xbf[gd_resource format=3]\r\n"[..], "a Godot resource"),
            ("a.TRES", b"?", "a Godot resource"),
            ("a.tscn", b"RSRC\0\0\0\0", "a binary Godot scene"),
            ("a", b"EFKE\0\0\0\0INFO", "an Effekseer effect"),
            ("a.xml", b"<?xml version='1.0'?>\n<EffekseerProject>", "an Effekseer effect"),
            ("a.json", br#"{"v":"5.7.4","fr":30,"ip":0,"op":60}"#, "a Lottie animation"),
            ("a.json", b"[1, 2]", "a JSON file"),
            ("a.json", br#"{"frames":{"a":{"frame":{}}}}"#, "a sprite atlas"),
            ("a.pex", include_bytes!("../../../tests/imports/drop.png"), "an image"),
            ("a.tga", b"\0\0\x02", "an image"),
        ] {
            let path = saved(name, bytes);
            let error = Import::open(&path).err().unwrap().to_string();
            assert!(
                is_other_tools_file(&path) && error.contains(kind) && error.contains(".pex"),
                "{error}"
            );
        }
        for name in ["a.json", "a.p"] {
            assert!(!is_other_tools_file(&saved(name, b"[[emitter]]\nrate = 1")));
        }
        assert!(!is_other_tools_file(&saved("a.toml", b"BMX = 1\n[[emitter]")));
    }
}
