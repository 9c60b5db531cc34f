//! Finds the images that an imported effect names, and makes sprites of them.
//!
//! Another tool's file names folders on its author's machine, so an image is found by its base name
//! alone, in any letter case: as a file near the effect or in its project, or in an atlas there.

mod atlas;
mod base_name;
mod folders;
mod found;
mod listing;
pub mod sprites;
mod stand_in;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use image::ImageFormat;
use spritz_core::effect::{Builtin, Sprite};
use spritz_core::files::{Disk, Files};
use spritz_core::limits;
use spritz_core::sprite::alpha::unpremultiplied;
use spritz_core::sprite::{draw_svg, load, picture};
use spritz_files::{file_stem, folded, has_extension, is_our_picture};

use super::warnings::{Warnings, quoted};
use listing::{Listing, Place, distance, is_image};

pub use base_name::base;
pub use found::Picture;
pub use stand_in::stand_in;

/// Looks for the images of one effect.
pub struct Finder {
    folder: PathBuf,
    /// The stem of the effect's file.
    pub stem: String,
    /// The folders that the user has given.
    given: Vec<PathBuf>,
    /// The files in those.
    only_given: OnceCell<Listing>,
    /// The files in those and near the effect.
    near: OnceCell<Listing>,
    /// Whether to look through the effect's project for what is not among those.
    pub searches_project: bool,
    project: OnceCell<Listing>,
    /// What has been decoded, by its path, and what has been cut from that, by its region's name too.
    pictures: HashMap<[String; 2], Rc<Picture>>,
    /// The other files that the effect has been made from.
    pub other_files: Vec<PathBuf>,
    pixels_left: u64,
    /// Why something stands in for an image that the effect names, if anything does.
    pub lack: Option<String>,
}

impl Finder {
    pub fn new(effect: &Path, image_folders: &[PathBuf]) -> Self {
        Self {
            folder: effect.parent().unwrap_or(effect).to_owned(),
            stem: file_stem(effect),
            given: image_folders.to_vec(),
            only_given: OnceCell::new(),
            near: OnceCell::new(),
            searches_project: false,
            project: OnceCell::new(),
            pictures: HashMap::new(),
            other_files: Vec::new(),
            pixels_left: limits::ANIMATION_PIXELS,
            lack: None,
        }
    }

    pub fn into_files_read(self) -> impl Iterator<Item = PathBuf> {
        self.pictures
            .into_keys()
            .map(move |[path, _]| self.folder.join(path))
            .chain(self.other_files)
    }

    /// The path of an image file with this stem that may be a sprite, for an effect that names none.
    pub fn guess(&self, stem: &str) -> Option<&str> {
        self.listings().flat_map(|it| it.images_like(stem)).find(|it| self.may_be_sprite(it))
    }

    /// The path of the one image beside the effect that may be a sprite, if there is just one.
    pub fn only_image(&self) -> Option<&str> {
        let beside = self.near().files.iter().filter(|it| !it.contains('/') && is_image(it));
        let mut sprites = beside.filter(|it| self.may_be_sprite(it));
        sprites.next().filter(|_| sprites.next().is_none()).map(String::as_str)
    }

    /// People name a render or a clip after its effect, and put it beside that.
    fn may_be_sprite(&self, file: &str) -> bool {
        let path = &self.folder.join(file);
        !is_our_picture(path)
            && !matches!(picture::Picture::of_file(path), Ok(picture::Picture::Animated(_)))
    }

    /// The path of the file with this very base name, in any letter case, beside the effect or in a
    /// folder that the user has given. It is for a format whose engine looks nowhere else.
    pub fn file_beside(&self, name: &str) -> Option<&str> {
        let is_it = |path: &&String| {
            folded(base(path)) == folded(base(name.trim()))
                && (!self.given.is_empty() || !path.contains('/'))
        };
        self.near()
            .files
            .iter()
            .filter(is_it)
            .min_by_key(|it| distance(base(it), name))
            .map(String::as_str)
    }

    /// The folders that the user has given.
    pub fn given_folders(&self) -> &[PathBuf] {
        &self.given
    }

    /// The path of the image with this base name in a folder that the user has given.
    pub fn given_image(&self, name: &str) -> Option<&str> {
        let list = || Listing::new(self.folder.clone(), folders::within(&self.folder, &self.given));
        self.only_given.get_or_init(list).images_like(name).first().copied()
    }

    /// Has a built-in sprite take the place of an image, and warns of that. `cause` names the image.
    pub fn stand_in_for(
        &mut self,
        property: &str,
        cause: String,
        sprite: Builtin,
        warnings: &mut Warnings,
    ) -> Sprite {
        let sprite = Sprite::Builtin(sprite);
        warnings.warn(property, format_args!("{cause}, so {sprite} stands in for it"));
        self.lack.get_or_insert(cause);
        sprite
    }

    /// The text of each nearby file with one of `extensions`.
    pub fn texts(&self, extensions: &[&str]) -> impl Iterator<Item = String> {
        self.near().texts(extensions).map(|it| it.1)
    }

    /// The image with this name. An error completes a sentence that starts with the name.
    pub fn picture(&mut self, name: &str) -> Result<Rc<Picture>> {
        if name.starts_with("data:") {
            return self.embedded(name);
        }
        // A render or a clip may have been named after the image, and so comes last.
        let is_no_output = |file: &str| {
            let is_clip =
                has_extension(file.as_ref(), &["gif", "webp"]) && distance(file, name) > 2;
            !is_clip && !is_our_picture(&self.folder.join(file))
        };
        let found = (self.listings().find_map(|it| it.find(name, is_no_output)))
            .or_else(|| self.listings().find_map(|it| it.find(name, |_| true)));
        let (region, page) = match found {
            Some(Place::File(file)) => return self.decoded(&file),
            Some(Place::Region(region, page)) => (region, page),
            None if self.searches_project => {
                bail!("is not beside the effect, nor in its project or an --images folder")
            }
            None => bail!("is not beside the effect, nor in an atlas there or an --images folder"),
        };
        let place = format!("is in the atlas {}, which", quoted(&region.page));
        let page = page.with_context(|| format!("{place} is missing"))?;
        let id = [page, region.name.clone()];
        if !self.pictures.contains_key(&id) {
            let page = self.decoded(&id[0]).map_err(|error| anyhow!("{place} {error}"))?;
            self.spend(region.whole_px)?;
            let pixels =
                region.cut(&page.pixels).with_context(|| format!("{place} is too small"))?;
            let picture = Picture { density: region.density, ..Picture::of_pixels(pixels) };
            self.pictures.insert(id.clone(), Rc::new(picture));
        }
        Ok(self.pictures[&id].clone())
    }

    /// The images with these names, or `None` if `stand_in` has to take the place of them all. If
    /// only some are missing, another takes their place. It warns of each, as a fault of `property`.
    pub fn pictures(
        &mut self,
        (property, names): (&str, &[&str]),
        stand_in: Builtin,
        warnings: &mut Warnings,
    ) -> Option<Vec<Rc<Picture>>> {
        let mut found = HashMap::new();
        let mut distinct = names.to_vec();
        distinct.retain(|&name| {
            !found.contains_key(name) && found.insert(name, self.picture(name)).is_none()
        });
        let first = distinct.iter().find_map(|it| Some((*it, found[it].as_ref().ok()?)));
        let builtin = Sprite::Builtin(stand_in);
        let instead = first.map_or(builtin.to_string(), |it| quoted(base(it.0)));
        if names.is_empty() {
            warnings.warn(property, format_args!("names no image, so {instead} stands in for it"));
        }
        for (name, error) in distinct.iter().filter_map(|it| Some((it, found[it].as_ref().err()?)))
        {
            let name = quoted(base(name));
            warnings.warn(property, format_args!("{name} {error}, so {instead} stands in for it"));
            self.lack.get_or_insert(format!("{name} {error}"));
        }
        let files = distinct.iter().filter_map(|it| found[it].as_ref().ok()?.file.as_ref());
        for file in files.filter(|it| is_our_picture(&self.folder.join(it))) {
            let cause = "is taken, though it is a picture that Spritz has made";
            warnings.warn(property, format_args!("{} {cause}", quoted(file)));
        }
        let (_, first) = first?;
        Some(names.iter().map(|it| found[it].as_ref().unwrap_or(first).clone()).collect())
    }

    fn embedded(&mut self, uri: &str) -> Result<Rc<Picture>> {
        let Sprite::Embedded(png) =
            Sprite::parse(uri).map_err(|cause| anyhow!("is no PNG: {cause}"))?
        else {
            bail!("is no PNG");
        };
        let reader = || load::reader(Cursor::new(&png[..]), None, &[ImageFormat::Png]);
        self.spend(reader().and_then(load::upright_size).map_err(plain)?)?;
        Ok(Rc::new(Picture::of_pixels(reader().and_then(load::upright).map_err(plain)?)))
    }

    /// The image in the file at this path from the effect's folder.
    pub fn decoded(&mut self, file: &str) -> Result<Rc<Picture>> {
        let (id, path) = ([file.to_owned(), String::new()], self.folder.join(file));
        if !self.pictures.contains_key(&id) {
            ensure!(
                !has_extension(&path, &["svg"]),
                "is an SVG, which has no size in pixels to go by"
            );
            // Particle Designer's own format for an image is TIFF, which no preset can name.
            let formats = [load::SPRITE_FORMATS, &[ImageFormat::Tiff]].concat();
            let reader = || load::reader(Disk.open(&path)?, Some(&path), &formats);
            self.spend(reader().and_then(load::upright_size).map_err(plain)?)?;
            let reader = reader().map_err(plain)?;
            let file = (reader.format() != Some(ImageFormat::Tiff)).then(|| file.to_owned());
            let picture = Picture::of_pixels(load::upright(reader).map_err(plain)?);
            self.pictures.insert(id.clone(), Rc::new(Picture { file, ..picture }));
        }
        Ok(self.pictures[&id].clone())
    }

    /// Like [`Self::decoded`], for an engine that draws an SVG at the size that the file states.
    pub fn decoded_or_drawn(&mut self, file: &str) -> Result<Rc<Picture>> {
        let (id, path) = ([file.to_owned(), String::new()], self.folder.join(file));
        if !has_extension(&path, &["svg"]) {
            return self.decoded(file);
        }
        if !self.pictures.contains_key(&id) {
            let (pixels, density) = draw_svg(&Disk, &path).map_err(plain)?;
            self.spend(pixels.dimensions().into())?;
            let (pixels, file) = (unpremultiplied(pixels), Some(file.to_owned()));
            self.pictures.insert(id.clone(), Rc::new(Picture { pixels, file, density }));
        }
        Ok(self.pictures[&id].clone())
    }

    /// Takes the pixels of one more picture from the effect's allowance.
    pub fn spend(&mut self, [width, height]: [u32; 2]) -> Result<()> {
        let pixels = u64::from(width) * u64::from(height);
        ensure!(pixels <= self.pixels_left, "takes the effect's images past 2²⁷ pixels, the limit");
        self.pixels_left -= pixels;
        Ok(())
    }

    fn near(&self) -> &Listing {
        let list = || Listing::new(self.folder.clone(), folders::near(&self.folder, &self.given));
        self.near.get_or_init(list)
    }

    /// The project is listed only once something is missing nearby.
    fn listings(&self) -> impl Iterator<Item = &Listing> {
        let list = || Listing::new(self.folder.clone(), folders::of_project(&self.folder));
        let project = self.searches_project.then_some(&self.project);
        [self.near()].into_iter().chain(project.into_iter().map(move |it| it.get_or_init(list)))
    }
}

/// The error without its source, which its message already has.
fn plain(error: load::LoadError) -> anyhow::Error {
    anyhow!("{error}")
}
