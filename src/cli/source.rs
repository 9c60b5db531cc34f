//! The `EFFECT` argument.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use spritz_core::problem::suggest;
use spritz_core::sprite::measuring;
use spritz_core::sprite::picture::InFolder;
use spritz_core::{Atlas, Player, Preset, Problems};
use spritz_export::check_pictures;
use spritz_files::{data_folder, safe_stem};
use spritz_import::{Import, Options, Textures, is_other_tools_file};

use super::messages::{report, say};
use crate::app::{Document, Opened};
use crate::options::Choice;
use crate::project::Project;

/// An effect, and the flags that go with one.
#[derive(clap::Args)]
pub struct Source {
    /// A built-in preset's name, a preset file, or a file that `import` reads
    #[arg(value_name = "EFFECT")]
    source: PathBuf,
    #[command(flatten)]
    choice: Choice,
}

impl Source {
    /// Loads the effect and prints its warnings.
    pub fn load(&self) -> Result<Preset> {
        load(&self.source, &self.choice)
    }
}

impl Choice {
    /// The indices of the effects in `import` that `--effect` picks, or of all without that flag.
    fn entries(&self, import: &Import) -> Result<std::ops::Range<usize>> {
        self.warn_if_unused(Some(import));
        let Some(wanted) = &self.effect else { return Ok(0..import.entries().len()) };
        let Some(index) = import.find(wanted) else {
            let names: Vec<_> = import.entries().iter().map(|it| it.name.as_str()).collect();
            let hint = if names.len() > 20 {
                "`spritz list` names them".to_owned()
            } else {
                suggest(wanted, &names)
            };
            bail!("{}: has no effect named {wanted:?}; {hint}", import.path().display())
        };
        Ok(index..index + 1)
    }

    fn convert(&self, import: &Import, index: usize) -> Result<Preset, Problems> {
        import.preset(index, &self.import_options()).and_then(|preset| self.apply(preset))
    }

    fn import_options(&self) -> Options {
        let (flips_y, keeps_size) = (self.flip_y, self.own_size);
        Options { textures: textures(), flips_y, keeps_size, image_folders: self.images.clone() }
    }

    fn warn_if_unused(&self, import: Option<&Import>) {
        for (flag, is_given, is_used, files) in [
            ("--flip-y", self.flip_y, import.is_some_and(Import::can_flip), "a .plist or a .pex"),
            (
                "--own-size",
                self.own_size,
                import.is_some_and(Import::can_enlarge),
                "a libGDX effect or a Unity prefab",
            ),
            ("--images", !self.images.is_empty(), import.is_some(), "another tool's file"),
        ] {
            if is_given && !is_used {
                say("warning", format_args!("{flag} does nothing but for {files}"));
            }
        }
    }

    /// The same, without the flags that change an effect's values.
    fn as_saved(&self) -> Self {
        Self { seed: None, variant: None, settings: Vec::new(), release: None, ..self.clone() }
    }

    /// The same without `--change` and `--fire`, for a command whose result has no place for them. It warns
    /// if there are any.
    pub fn without_script(&self, what: &str) -> Self {
        if !(self.changes.is_empty() && self.firings.is_empty()) {
            say("warning", format_args!("--change and --fire do nothing in {what}"));
        }
        Self { changes: Vec::new(), firings: Vec::new(), ..self.clone() }
    }
}

pub fn textures() -> Textures {
    Textures::new(data_folder().as_deref())
}

/// Opens `source` if it is another tool's file. A built-in preset wins over a file of the same
/// name; a leading `./` selects the file.
pub fn import(source: &Path) -> Result<Option<Import>, Problems> {
    let is_import =
        Preset::builtin(&source.to_string_lossy()).is_none() && is_other_tools_file(source);
    is_import.then(|| Import::open(source)).transpose()
}

/// Loads an effect and prints its warnings. If the file has several, it loads the one that
/// `--effect` picks, or else the first.
pub fn load(source: &Path, choice: &Choice) -> Result<Preset> {
    let Some(import) = import(source)? else { return load_flat(source, choice).map(reported) };
    let entries = choice.entries(&import)?;
    if entries.len() > 1 {
        let (file, count, first) = (source.display(), entries.len(), &import.entries()[0].name);
        say(
            "warning",
            format_args!(
                "{file}: has {count} effects; this is the first, {first}, and --effect picks another"
            ),
        );
    }
    Ok(reported(choice.convert(&import, entries.start)?))
}

/// Loads several effects, as one [pack](Choice::set_in_pack).
pub fn load_pack(sources: &[PathBuf], choice: &Choice) -> Result<Vec<Preset>> {
    let plain = Choice { variant: None, settings: Vec::new(), ..choice.clone() };
    let mut presets: Vec<_> = sources.iter().map(|it| load(it, &plain)).collect::<Result<_>>()?;
    choice.set_in_pack(&mut presets)?;
    Ok(presets)
}

fn reported(preset: Preset) -> Preset {
    report(&preset.warnings);
    preset
}

/// Effects, each with the file stem to save it under.
pub type Effects = Vec<(String, Result<Preset, Problems>)>;

/// Like [`load`], for every effect unless one is picked. A shared warning is printed only once.
pub fn load_all(source: &Path, choice: &Choice) -> Result<Effects> {
    let Some(import) = import(source)? else {
        let preset = reported(load_flat(source, choice)?);
        return Ok(vec![(safe_stem(&preset.effect.name), Ok(preset))]);
    };
    let effect =
        |index: usize| (import.entries()[index].name.clone(), choice.convert(&import, index));
    let effects: Effects = choice.entries(&import)?.map(effect).collect();
    let warnings = effects.iter().flat_map(|it| &it.1).flat_map(|it| it.warnings.iter().cloned());
    report(&Problems::folded(warnings));
    Ok(effects)
}

/// Loads the document that the window shows at start. The flags change what it shows, and never what
/// it saves.
pub fn opened(source: &Path, choice: &Choice) -> Result<Opened> {
    if Project::is_named_by(source) {
        return Opened::project(source);
    }
    let (preset, mut document, choices) = match import(source)?.map(Arc::new) {
        Some(import) => {
            let entries = choice.entries(&import)?;
            let preset = reported(choice.as_saved().convert(&import, entries.start)?);
            let options = choice.import_options();
            let document =
                Document::imported(preset.clone(), import.clone(), entries.start, options);
            (preset, document, (entries.len() > 1).then_some(import))
        }
        None => {
            let preset = reported(load_preset(source, choice)?);
            let document = match Preset::builtin(&source.to_string_lossy()) {
                Some(_) => Document::new(preset.clone()),
                None => Document::of_file(preset.clone(), source),
            };
            (preset, document, None)
        }
    };
    choice
        .variant
        .iter()
        .try_for_each(|name| preset.effect.clone().apply_variant(name))
        .map_err(|it| preset.locate(it))?;
    // A variant alone is picked as it is in the window. With `--set`, that has to come after it.
    let mut flags = choice.clone();
    document.variant.0 = flags.variant.take_if(|_| choice.settings.is_empty());
    // A script may name the cues and the parameters of nested effects.
    let (changes, firings) =
        (std::mem::take(&mut flags.changes), std::mem::take(&mut flags.firings));
    if !(changes.is_empty() && firings.is_empty()) {
        let flat = preset.clone().flattened()?;
        document.script = choice.script(&flat.effect).map_err(|it| flat.locate(it))?;
    }
    document.show_unsaved(flags.apply(preset)?.effect);
    Ok(Opened { document: Some(document), choices, project: None })
}

/// The preset with its nested effects in their places, and then with the flags.
fn load_flat(source: &Path, choice: &Choice) -> Result<Preset> {
    Ok(choice.apply(load_preset(source, choice)?.flattened()?)?)
}

/// The preset as it is saved.
fn load_preset(source: &Path, choice: &Choice) -> Result<Preset> {
    choice.warn_if_unused(None);
    let name = source.to_string_lossy();
    let preset = match Preset::builtin(&name) {
        Some(preset) => preset,
        None if !source.exists() && !name.contains(['.', '/', '\\']) => {
            let hint = suggest(&name, &Preset::builtin_names().collect::<Vec<_>>());
            bail!("{name}: there is no such file or built-in preset; {hint}")
        }
        None => Preset::load(source)?,
    };
    if let Some(wanted) = &choice.effect {
        let found = &preset.effect.name;
        let is_there = wanted.to_lowercase() == found.to_lowercase();
        ensure!(is_there, "{name}: has no effect named {wanted:?}, only {found:?}");
    }
    Ok(preset)
}

/// Loads a preset's sprites and prints their warnings.
pub fn atlas(preset: &Preset) -> Result<Atlas> {
    let atlas = Atlas::new(&preset.effect, &preset.folder).map_err(|it| preset.locate(it))?;
    report(&preset.locate(atlas.warnings().clone()));
    Ok(atlas)
}

/// Like [`atlas`], but a picture that cannot be read is an error.
pub fn atlas_to_export(preset: &Preset) -> Result<Atlas> {
    if let (Some(lack), Some(file)) = (&preset.lack, preset.sources.first()) {
        bail!(
            "{}: {lack}; an export needs all of its pictures. Give --images DIR or, to go on with \
             the stand-in, export what `spritz import` writes",
            file.display()
        );
    }
    let atlas = Atlas::new(&preset.effect, &preset.folder).map_err(|it| preset.locate(it))?;
    check_pictures(&preset.effect, &atlas).map_err(|it| preset.locate(it))?;
    report(&preset.locate(atlas.warnings().clone()));
    Ok(atlas)
}

/// A player for a command that draws nothing. It measures the sprites, and paints none.
pub fn player(preset: &Preset) -> Result<Player> {
    let (pictures, mut problems) = (InFolder::on_disk(&preset.folder), Problems::default());
    let measures = measuring::measure(&preset.effect, &pictures, &mut problems);
    report(&preset.locate(problems).into_result()?);
    let mut player = Player::with_measures(&preset.effect, &measures)?;
    player.rehearse(&preset.script);
    Ok(player)
}
