//! The ways to get a [`CompiledEffect`]. Each loads all of it, and keeps its warnings.

use std::io;
use std::path::Path;

use super::CompiledEffect;
use crate::files::{Disk, Files, GameFiles};
use crate::preset::text::text_of;
use crate::sprite::picture::InFolder;
use crate::{Atlas, Effect, Preset, Problems};

impl CompiledEffect {
    /// Reads and compiles a preset file, with the pictures, fonts and other presets that it names. A picture
    /// that cannot be read gets a placeholder, so log the effect's [warnings](Self::warnings).
    ///
    /// # Errors
    /// Those of [`Preset::load`] and of [`Self::new`], each with its place in the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Problems> {
        Preset::load(path)?.compile()
    }

    /// Like [`Self::load`], from an archive or from an engine's resources. `read` is asked once for the
    /// preset at `path`, and once for each file that it names. Those paths start from the preset's
    /// folder, have forward slashes, and have their `.` and `..` worked out. If the preset names a project's colours, it is also
    /// asked for `spritz.toml` in that folder and in each above it, until it has one.
    ///
    /// ```
    /// # use spritz_core as spritz;
    /// use std::io::ErrorKind;
    ///
    /// let effect = spritz::CompiledEffect::load_from("fx/dust.toml", |path| match path {
    ///     "fx/dust.toml" => Ok(b"[[emitter]]\nsprite = '../art/dust.png'".to_vec()),
    ///     _ => Err(ErrorKind::NotFound.into()),
    /// })?;
    /// assert!(effect.warnings().to_string().starts_with("fx/dust.toml:2"));
    /// # Ok::<(), spritz::Problems>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Self::load`].
    pub fn load_from(
        path: &str,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Problems> {
        let (files, path) = (GameFiles::new(&mut read), Path::new(path));
        Preset::parse_file_from(&text_of(files.open(path), path)?, path, &files)?
            .compile_from(&files)
    }

    /// The built-in preset with this name, if there is one.
    pub fn builtin(name: &str) -> Option<Self> {
        Preset::builtin(name)?.compile().ok()
    }

    /// Compiles `effect` and loads its images, whose paths start from `folder`. An image that cannot
    /// be read gets a placeholder and a [warning](Self::warnings).
    ///
    /// # Errors
    /// If the effect has errors, a nested effect cannot be read, or an image is past the size limit.
    pub fn new(effect: &Effect, folder: impl AsRef<Path>) -> Result<Self, Problems> {
        let mut warnings = effect.problems().into_result()?;
        let flat = effect.flattened(folder.as_ref())?;
        let compiled = Self::of_valid(&flat.effect, InFolder::on_disk(folder.as_ref()));
        let compiled = compiled.map_err(|problems| flat.origins.locate(problems))?;
        warnings.0.extend(flat.warnings.0);
        warnings.0.extend(flat.origins.locate(compiled.warnings().clone()).0);
        Ok(Self { warnings: warnings.into(), ..compiled })
    }

    /// `effect` has no errors and no nested effects.
    fn of_valid(effect: &Effect, pictures: InFolder) -> Result<Self, Problems> {
        let mut atlas = Atlas::trimmed(effect, &pictures, None)?;
        atlas.folder = pictures.folder.to_owned();
        Ok(Self::with_atlas(atlas, effect.clone()))
    }
}

impl Preset {
    /// Compiles its effect as that is now, with the pictures and fonts in its folder. The result has
    /// the preset's warnings and those of the pictures, each with its place in the file.
    ///
    /// # Errors
    /// Those of [`CompiledEffect::new`], likewise.
    pub fn compile(&self) -> Result<CompiledEffect, Problems> {
        self.compile_from(&Disk)
    }

    fn compile_from(&self, files: &dyn Files) -> Result<CompiledEffect, Problems> {
        self.effect.problems().into_result().map_err(|problems| self.locate(problems))?;
        let flat = self.clone().flattened_from(files)?;
        let compiled =
            CompiledEffect::of_valid(&flat.effect, InFolder { files, folder: &self.folder });
        let mut compiled = compiled.map_err(|problems| flat.locate(problems))?;
        let of_pictures = flat.locate(compiled.warnings().clone());
        compiled.warnings = Problems([&flat.warnings[..], &of_pictures].concat()).into();
        Ok(compiled)
    }
}
