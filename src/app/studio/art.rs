//! Giving the user's own images and fonts to the selected emitters, or else to the first, and pictures and
//! sounds to parameters and cues.

use std::path::{Path, PathBuf};

use glam::DVec2;
use spritz_core::effect::measures::Measures;
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{
    Aspect, Content, Curve, Emitter, Flipbook, Kind, Shape, ShapeKind, Sprite,
};
use spritz_core::limits;
use spritz_core::problem::Severity;
use spritz_core::sprite::load;
use spritz_core::sprite::picture::Picture;
use spritz_files::{file_name, file_stem, has_extension};
use spritz_sound::Sound;

use super::Studio;
use crate::app::document::{Document, numbered_frames, starter};
use crate::app::editing::{consequences, cueing, placing};
use crate::app::other_effect::OtherEffect;

pub const FONT_EXTENSIONS: &[&str] = &["ttf", "otf", "ttc"];

/// Whether a file is named as an image, even as one that can only be refused with advice.
pub fn is_image(path: &Path) -> bool {
    has_extension(path, load::EXTENSIONS)
        || has_extension(path, &["psd"])
        || image::ImageFormat::from_path(path).is_ok()
}

impl Studio {
    /// A run of numbered files becomes a flipbook, and any other files become a list.
    pub(super) fn use_images(&mut self, files: Vec<PathBuf>) {
        let Some(frames) = numbered_frames::in_order(&files) else {
            return self.use_sprites(&files);
        };
        match numbered_frames::write_sheet(&frames) {
            Ok((sheet, flipbook)) => {
                let message =
                    format!("The {} frames are now the sheet {}.", frames.len(), file_name(&sheet));
                self.use_sprites(&[sheet]);
                self.change_selected(|emitter| emitter.flipbook = Some(flipbook.clone()));
                self.notices.push(Severity::Warning, message);
            }
            Err(error) => self.report(error),
        }
    }

    /// Adds a sprite that shows the images at their own size, or as large as fits the stage.
    pub(super) fn place_images(&mut self, files: Vec<PathBuf>, at_px: [f64; 2]) {
        let Some((_, Measures { size_px, .. })) = self.image(&files[0]) else { return };
        let (effect, [width, height]) = (&self.document.effect, size_px.map(f64::from));
        let [most_width, most_height] = effect.stage.map(f64::from);
        let fitted = (height * (most_width / width).min(1.0)).min(most_height);
        let count = effect.emitters.len();
        self.insert_emitter(Emitter {
            kind: Kind::Sprite,
            size: Curve::constant(tidy(fitted).round().max(1.0)),
            ..starter::named(effect, &file_stem(&files[0]))
        });
        if self.document.effect.emitters.len() > count {
            self.use_images(files);
            let (effect, index) = (&mut self.document.effect, self.selected.unwrap_or(count));
            let anchor = placing::position_px(effect, &effect.emitters[index]);
            effect.emitters[index].position = (DVec2::from(at_px) - anchor).round().into();
        }
    }

    pub(super) fn use_nested_effect(&mut self, file: &Path) {
        let path = self.document.image_path(file);
        match self.selected_emitter().is_some_and(|it| it.kind == Kind::Effect) {
            true => self.change_selected(|it| {
                if it.kind == Kind::Effect {
                    it.file.clone_from(&path);
                }
            }),
            false => self.nest(&OtherEffect::File(file.to_owned())),
        }
    }

    pub(super) fn use_sprites(&mut self, files: &[PathBuf]) {
        let Some(images) = files.iter().map(|it| self.image(it)).collect::<Option<Vec<_>>>() else {
            return;
        };
        let (pictures, measures): (Vec<_>, Vec<_>) = images.into_iter().unzip();
        self.change_selected_or_first(|emitter| {
            emitter.sprite = Sprite::of_pictures(pictures.clone())
        });
        self.change_selected(|emitter| match_pictures(emitter, &measures));
    }

    pub(super) fn add_sprite(&mut self, file: &Path) {
        let Some((image, measures)) = self.image(file) else { return };
        self.change_selected_or_first(|emitter| {
            let mut pictures = emitter.sprite.pictures().to_vec();
            pictures.retain(|_| !emitter.sprite.is_content());
            // A row that has just been added repeats the one before it, and is there to be replaced.
            pictures.pop_if(|_| matches!(emitter.sprite.pictures(), [.., a, b] if a == b));
            pictures.push(image.clone());
            emitter.sprite = Sprite::of_pictures(pictures);
        });
        self.change_selected(|emitter| keep_proportions(emitter, &[measures]));
    }

    pub(super) fn use_shape(&mut self, file: &Path) {
        let Some((image, _)) = self.image(file) else { return };
        let shape = Shape { kind: ShapeKind::Image, image, ..Shape::default() };
        self.change_selected_or_first(|emitter| emitter.shape = Some(shape.clone()));
    }

    pub(super) fn use_mask(&mut self, file: &Path) {
        let Some((image, _)) = self.image(file) else { return };
        self.change_selected_or_first(|emitter| {
            emitter.scroll.get_or_insert_default().mask = image.clone()
        });
    }

    pub(super) fn use_font(&mut self, file: &Path) {
        let path = self.document.image_path(file);
        self.change_selected_or_first(|emitter| emitter.font.clone_from(&path));
    }

    pub(super) fn use_picture(&mut self, file: &Path, index: usize) {
        let Some((image, _)) = self.image(file) else { return };
        let Document { effect, variant, .. } = &mut self.document;
        if index < effect.content_parameters.len() {
            variant.set_content(effect, index, Content::Picture(image));
        }
    }

    /// Gives the cue at `index` a sound. Without one, it adds a cue at `secs`.
    pub(super) fn use_sound(&mut self, file: &Path, index: Option<usize>, secs: f64) {
        if let Err(error) = Sound::load(file) {
            return self.report(format!("{} {error}", file.display()));
        }
        let (path, effect) = (self.document.image_path(file), &mut self.document.effect);
        match index.filter(|&it| it < effect.cues.len()) {
            Some(index) => effect.cues[index].sound = path,
            None if effect.cues.len() < limits::CUES => {
                cueing::add_sound(effect, secs, &file_stem(file), path)
            }
            None => self.report(format!("An effect can have at most {} cues.", limits::CUES)),
        }
    }

    /// It reports a file that cannot be a sprite.
    fn image(&mut self, file: &Path) -> Option<(Sprite, Measures)> {
        let picture =
            Picture::of_file(file).map_err(|it| self.report(format!("{} {it}", file.display())));
        Some((Sprite::Image(self.document.image_path(file)), picture.ok()?.measures()))
    }

    fn change_selected_or_first(&mut self, change: impl Fn(&mut Emitter)) {
        if self.document.effect.emitters.is_empty() {
            self.insert_emitter(starter::emitter(&self.document.effect));
        }
        self.selected.get_or_insert(0);
        self.change_selected(|emitter| {
            let before = emitter.clone();
            change(emitter);
            consequences::fill_in_defaults(&before, emitter);
        });
    }
}

/// Has an emitter show its new pictures in their own shape, and at their own frame rate.
fn match_pictures(emitter: &mut Emitter, pictures: &[Measures]) {
    keep_proportions(emitter, pictures);
    // A flipbook would cut up the still pictures of a list, which plays well enough without one.
    if let [Measures { animation: Some(it), .. }] = pictures {
        emitter.flipbook = Some(Flipbook::of_frames(it.frames, tidy(it.fps)));
    }
}

/// Particles are square unless they are told otherwise. An aspect that the user has set stays.
fn keep_proportions(emitter: &mut Emitter, pictures: &[Measures]) {
    if emitter.kind == Kind::Particles
        && emitter.aspect == 1.0
        && pictures.iter().any(|it| it.size_px[0] != it.size_px[1])
    {
        emitter.varied_aspect.get_or_insert(Aspect::Sprite);
    }
}
