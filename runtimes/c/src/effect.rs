//! Loads effects, and tells what is in them.

use std::ffi::{CString, c_char, c_void};
use std::io;
use std::path::Path;

use spritz::{CompiledEffect, Preset};

use crate::arguments::{array, given, optional_text, text, utf8};
use crate::error::{attempt, guard, to_c};

/// An effect that is ready to play, with its sprites. It never changes.
pub struct SpritzEffect {
    pub(crate) compiled: CompiledEffect,
    name: CString,
    warnings: CString,
    emitters: Names,
    parameters: Names,
    variants: Names,
}

/// What is in an effect. Its texts are valid until the effect is freed, and each list ends in NULL.
#[repr(C)]
pub struct SpritzEffectInfo {
    pub name: *const c_char,
    /// What `spritz check` warns of, such as an image that cannot be read, a line each. Log it if it is
    /// not empty.
    pub warnings: *const c_char,
    pub emitters: *const *const c_char,
    pub parameters: *const *const c_char,
    pub variants: *const *const c_char,
    /// The seconds that the studio's timeline shows.
    pub duration: f64,
    /// The width and height that it was made to fill.
    pub stage: [u32; 2],
    /// The seed that it was tuned with.
    pub seed: u32,
    /// The red, green and blue that it was tuned on.
    pub background: [u8; 3],
    pub loops: bool,
}

/// A list of texts as C takes it.
struct Names {
    pointers: Vec<*const c_char>,
    _texts: Vec<CString>,
}

impl Names {
    fn new<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let texts: Vec<_> = names.map(to_c).collect();
        let pointers = texts.iter().map(|it| it.as_ptr()).chain([std::ptr::null()]).collect();
        Self { pointers, _texts: texts }
    }
}

fn describe(compiled: CompiledEffect) -> Option<Box<SpritzEffect>> {
    let effect = compiled.effect();
    let lines = compiled.warnings().iter().map(|it| format!("{it}\n"));
    Some(Box::new(SpritzEffect {
        name: to_c(&effect.name),
        warnings: to_c(&lines.collect::<String>()),
        emitters: Names::new(effect.emitters.iter().map(|it| &*it.name)),
        parameters: Names::new(effect.parameter_names()),
        variants: Names::new(effect.variants.iter().map(|it| &*it.name)),
        compiled,
    }))
}

/// Loads a built-in preset by its name, or else a preset file. An error is that of `spritz check`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_effect_load(
    path_or_name: *const c_char,
) -> Option<Box<SpritzEffect>> {
    guard(|| {
        // SAFETY: the caller passes a text or null.
        let source = unsafe { text(path_or_name, "path")? };
        Ok(describe(Preset::builtin(source).map_or_else(|| Preset::load(source), Ok)?.compile()?))
    })
}

/// Loads a preset from `length` bytes in memory, which need not end in a zero. `path` is what messages
/// call it, and its images are looked for beside that. It may be NULL. A bundle needs no other file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_effect_parse(
    bytes: *const c_char,
    length: usize,
    path: *const c_char,
) -> Option<Box<SpritzEffect>> {
    guard(|| {
        // SAFETY: the caller passes `length` bytes and a text, or null.
        let (bytes, path) =
            unsafe { (array(bytes.cast(), length, "preset")?, optional_text(path, "path")?) };
        let path = path.unwrap_or("preset");
        let text = utf8(bytes, "preset").map_err(|cause| format!("{path}: {cause}"))?;
        Ok(describe(Preset::parse_file(text, Path::new(path))?.compile()?))
    })
}

/// Gives the bytes of the file at `path` and writes their number to `length`, or gives NULL if it cannot. The
/// bytes must stay valid until it is next called, or until the load returns.
pub type SpritzReadFile = Option<
    unsafe extern "C" fn(
        user: *mut c_void,
        path: *const c_char,
        length: *mut usize,
    ) -> *const c_void,
>;

/// Loads a preset from your own archive. `read` is called with `user`, once for the preset at `path` and once
/// for each file that it names. Those paths start from the preset's folder, and have forward slashes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_effect_load_from(
    path: *const c_char,
    read: SpritzReadFile,
    user: *mut c_void,
) -> Option<Box<SpritzEffect>> {
    guard(|| {
        // SAFETY: the caller passes a text or null.
        let (path, read) = (unsafe { text(path, "path")? }, given(read, "reader")?);
        let read = |path: &str| {
            let (path, mut length) = (CString::new(path)?, 0);
            // SAFETY: the caller's function takes these, and gives null or `length` bytes.
            let bytes = unsafe { array(read(user, path.as_ptr(), &mut length).cast(), length, "") };
            bytes.map(Vec::from).map_err(|_| io::ErrorKind::NotFound.into())
        };
        Ok(describe(CompiledEffect::load_from(path, read)?))
    })
}

/// Fills `out` with what is in the effect.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_effect_info(
    effect: Option<&SpritzEffect>,
    out: Option<&mut std::mem::MaybeUninit<SpritzEffectInfo>>,
) -> bool {
    attempt(|| {
        let SpritzEffect { compiled, name, warnings, emitters, parameters, variants } =
            given(effect, "effect")?;
        let effect = compiled.effect();
        given(out, "output")?.write(SpritzEffectInfo {
            name: name.as_ptr(),
            warnings: warnings.as_ptr(),
            emitters: emitters.pointers.as_ptr(),
            parameters: parameters.pointers.as_ptr(),
            variants: variants.pointers.as_ptr(),
            duration: effect.duration,
            stage: effect.stage,
            seed: effect.seed,
            background: effect.background.0,
            loops: effect.looping,
        });
        Ok(())
    })
}

/// Frees an effect, or does nothing for NULL. Players and batches that use it play on.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_effect_free(effect: Option<Box<SpritzEffect>>) {
    drop(effect);
}
