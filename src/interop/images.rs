//! Writing an imported effect as a preset that has its images beside it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::Preset;
use crate::effect::Sprite;
use crate::files::{Names, Staged, safe_stem};
use crate::sprite::load::resolve;

/// Presets and their images, which all take their places in one folder or none does.
pub struct Bundle<'a> {
    folder: &'a Path,
    files: Vec<Staged>,
    /// The name of each image's copy. Effects that share an image share the copy.
    copies: HashMap<PathBuf, String>,
    names: Names,
}

impl<'a> Bundle<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, files: Vec::new(), copies: HashMap::new(), names: Names::default() }
    }

    /// Returns the path that the preset will have.
    pub fn add(&mut self, preset: &Preset, stem: &str) -> Result<PathBuf> {
        let mut effect = preset.effect.clone();
        for sprite in effect.sprites_mut() {
            let name = match &*sprite {
                Sprite::Builtin(_) => None,
                Sprite::Image(path) => self.copy(resolve(&preset.folder, path), stem)?,
                Sprite::Embedded(bytes) => Some(self.write(bytes, stem, "png")?),
            };
            name.into_iter().for_each(|name| *sprite = Sprite::Image(name));
        }
        let path = self.folder.join(format!("{stem}.toml"));
        self.files.push(Staged::of_bytes(&path, effect.to_toml().as_bytes())?);
        Ok(path)
    }

    pub fn commit(self) -> Result<()> {
        self.files.into_iter().try_for_each(|file| file.commit().map(drop))
    }

    /// The copy's name, or `None` for an image that is missing, which has been warned of.
    fn copy(&mut self, image: PathBuf, stem: &str) -> Result<Option<String>> {
        if let Some(name) = self.copies.get(&image) {
            return Ok(Some(name.clone()));
        }
        let Some(Ok(bytes)) = image.is_file().then(|| std::fs::read(&image)) else {
            return Ok(None);
        };
        let extension = safe_stem(&image.extension().unwrap_or("png".as_ref()).to_string_lossy());
        let name = self.write(&bytes, stem, &extension)?;
        Ok(Some(self.copies.entry(image).or_insert(name).clone()))
    }

    /// Returns the image's name.
    fn write(&mut self, bytes: &[u8], stem: &str, extension: &str) -> Result<String> {
        // After the preset, so that another file's images in this folder keep their own.
        let name = format!("{}.{extension}", self.names.claim(format!("{stem}-sprite"), "-"));
        self.files.push(Staged::of_bytes(&self.folder.join(&name), bytes)?);
        Ok(name)
    }
}
