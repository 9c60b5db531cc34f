//! All the sprites of an effect in one picture, so that one draw covers every emitter.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use glam::Vec2;
use image::RgbaImage;

use super::compose;
use super::design::Design;
use super::drawn_size::largest_drawn_px;
use super::pack::pack;
use super::picture::{InFolder, Picture, Pictures, Unusable};
use super::sheet::{Sheet, TableRow};
use crate::effect::measures::Source;
use crate::effect::sheet_layout::SheetLayout;
use crate::effect::{Effect, Emitter, Kind, PictureMeasures};
use crate::preset::nesting::Flattened;
use crate::problem::{KeyPath, Problem};
use crate::{Problems, limits};

/// The most earlier ids whose changes an atlas can tell.
const REMEMBERED_IDS: usize = 64;

/// The sprites of one [`Effect`], or of a whole [`Batch`](crate::Batch), ready for a renderer.
#[derive(Debug)]
pub struct Atlas {
    /// Premultiplied. Its last rows are spare, so that filtering may read past any texel in use.
    #[doc(hidden)]
    pub picture: RgbaImage,
    /// That of its picture, unless it is [only laid out](super::shared::SharedAtlas::laid_out).
    size_px: [u32; 2],
    /// The folder that its images were read from.
    #[doc(hidden)]
    pub folder: PathBuf,
    /// One for each emitter or, in a batch, one for each different sprite.
    sheets: Vec<Sheet>,
    table: Vec<TableRow>,
    uses: Vec<Use>,
    /// For each emitter, the largest size at which it shows its picture on the stage.
    pub(super) drawn_px: Vec<[f32; 2]>,
    /// Whether it lacks levels that only larger quads would show.
    is_trimmed: bool,
    /// The longest side that it was allowed, which texts that are added to it keep in proportion to.
    pub(super) most_side_px: u32,
    measures: PictureMeasures,
    warnings: Problems,
    id: u64,
    /// The latest rectangles that have been painted anew.
    changes: Vec<[u32; 4]>,
    /// The ids that it has had, each with the first of those changes that came after it.
    earlier_ids: Vec<(u64, usize)>,
}

/// What one emitter needs: its sheet, the picture in which its particles are born, and its label with its font.
#[derive(Debug, PartialEq)]
struct Use {
    design: Design,
    shape: Option<Source>,
    label: Option<[String; 2]>,
}

/// A [`Design`] that is being placed and painted into the atlas.
struct Entry<'a> {
    design: &'a Design,
    /// The first emitter that has it, for messages.
    path: KeyPath,
    sheet: Sheet,
    full_level_count: usize,
}

impl Use {
    fn of(emitter: &Emitter, measures: &PictureMeasures) -> Self {
        let shape = emitter.shape_image().map(|it| Source::new(it, emitter));
        let label = emitter.sprite.label().map(|it| [it.to_owned(), emitter.font.clone()]);
        Self { design: Design::new(emitter, measures), shape, label }
    }
}

impl Atlas {
    /// Loads the effect's sprites at their full size. Image paths start from `folder`. An image that
    /// cannot be read gets a placeholder and a warning.
    ///
    /// # Errors
    /// If the effect has errors, or an image is past the size limit.
    pub fn new(effect: &Effect, folder: impl AsRef<Path>) -> Result<Self, Problems> {
        Self::within(limits::SIDE_PX, effect, folder.as_ref())
    }

    /// Like [`Self::new`], for a GPU whose textures have at most `side_px` a side.
    #[doc(hidden)]
    pub fn within(side_px: u32, effect: &Effect, folder: &Path) -> Result<Self, Problems> {
        effect.problems().into_result()?;
        let Flattened { effect, origins, .. } = effect.flattened(folder)?;
        let atlas = Self::of_pictures((side_px, None), &effect, &InFolder::on_disk(folder), None);
        let atlas = atlas.map_err(|problems| origins.locate(problems))?;
        Ok(Self { folder: folder.to_owned(), warnings: origins.locate(atlas.warnings), ..atlas })
    }

    /// An atlas for a game, whose sprites have the texels that they need at up to [`limits::SHARP_SCALE`].
    /// `effect` must have no errors. It is not painted again if it is given the `pixels` of the same atlas.
    pub(crate) fn trimmed(
        effect: &Effect,
        pictures: &dyn Pictures,
        pixels: Option<Vec<u8>>,
    ) -> Result<Self, Problems> {
        Self::of_pictures((limits::SIDE_PX, Some(limits::SHARP_SCALE)), effect, pictures, pixels)
    }

    fn of_pictures(
        (side_px, sharp_scale): (u32, Option<f32>),
        effect: &Effect,
        pictures: &dyn Pictures,
        pixels: Option<Vec<u8>>,
    ) -> Result<Self, Problems> {
        let (effect, mut problems) = (&*effect.played(), Problems::default());
        let measures = super::measuring::measure(effect, pictures, &mut problems);
        // Only now is it known how many frames an animated image has.
        for (index, emitter) in effect.emitters.iter().enumerate() {
            SheetLayout::new(emitter, &measures).check(&KeyPath::emitter(index), &mut problems);
        }
        let mut warnings = problems.into_result()?;

        let uses: Vec<Use> = effect.emitters.iter().map(|it| Use::of(it, &measures)).collect();
        let drawn_px =
            Vec::from_iter(effect.emitters.iter().map(|it| needed_px(effect, it, &measures)));
        let mut entries: Vec<Entry> = Vec::new();
        for (index, Use { design, .. }) in uses.iter().enumerate() {
            if entries.iter().all(|entry| entry.design != design) {
                let (mut sheet, path) = (design.sheet(&measures), KeyPath::emitter(index));
                if let Some(scale) = sharp_scale {
                    let users = uses.iter().zip(&drawn_px).filter(|it| it.0.design == *design);
                    let largest_px = users.fold(Vec2::ZERO, |most, it| most.max(Vec2::from(*it.1)));
                    sheet.trim((largest_px * scale).into());
                }
                entries.push(Entry { design, path, full_level_count: sheet.levels.len(), sheet });
            }
        }
        let mut sheets: Vec<_> = entries.iter_mut().map(|entry| &mut entry.sheet).collect();
        let [width, height] = pack(&mut sheets, side_px.min(limits::SIDE_PX)).ok_or_else(|| {
            let message = "the flipbooks have too many cells to fit in one texture";
            Problem::error(KeyPath::default().key("emitter"), message)
        })?;
        let pixels =
            pixels.filter(|it| it.len() as u64 == 4 * u64::from(width) * u64::from(height));
        let painted = pixels.and_then(|it| RgbaImage::from_raw(width, height, it));
        let picture = painted.unwrap_or_else(|| {
            let mut picture = RgbaImage::new(width, height);
            for entry in &entries {
                entry.paint(pictures, &mut picture, &mut warnings);
                entry.warn_if_shrunk(&mut warnings);
            }
            picture
        });
        let sheet_of = |usage: &Use| {
            entries.iter().find(|it| *it.design == usage.design).map(|it| it.sheet.clone())
        };
        let sheets = uses.iter().filter_map(sheet_of).collect();
        let (atlas, is_trimmed) =
            (Self::of_sheets([width, height], picture, sheets), sharp_scale.is_some());
        Ok(Self { uses, drawn_px, is_trimmed, most_side_px: side_px, measures, warnings, ..atlas })
    }

    /// An atlas that belongs to no one effect.
    pub(super) fn of_sheets(size_px: [u32; 2], picture: RgbaImage, sheets: Vec<Sheet>) -> Self {
        Self {
            table: table(&sheets, size_px),
            size_px,
            picture,
            folder: PathBuf::new(),
            sheets,
            uses: Vec::new(),
            drawn_px: Vec::new(),
            is_trimmed: false,
            most_side_px: limits::SIDE_PX,
            measures: PictureMeasures::default(),
            warnings: Problems::default(),
            id: next_id(),
            changes: Vec::new(),
            earlier_ids: Vec::new(),
        }
    }

    /// Takes new sheets and a new id, after these rectangles of its picture have been painted anew.
    pub(super) fn amend(&mut self, sheets: Vec<Sheet>, painted: &[[u32; 4]]) {
        if self.earlier_ids.len() == REMEMBERED_IDS {
            self.earlier_ids.clear();
            self.changes.clear();
        }
        self.earlier_ids.push((std::mem::replace(&mut self.id, next_id()), self.changes.len()));
        self.changes.extend(painted);
        (self.table, self.sheets) = (table(&sheets, self.size_px), sheets);
    }

    /// Its width and height.
    pub fn size_px(&self) -> [u32; 2] {
        self.size_px
    }

    /// Its premultiplied red, green, blue and alpha bytes, row by row from the top. It holds
    /// smaller copies of each sprite already, so a texture of it needs linear filtering and no
    /// mipmaps.
    pub fn pixels(&self) -> &[u8] {
        &self.picture
    }

    /// A number that differs between any two atlases. Upload the pixels again when it changes.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The only rectangles whose pixels differ from those that it had under an earlier `id`, each as left,
    /// top, width and height. If it gives `None`, upload all of it, in a texture of its size.
    pub fn changes_since(&self, id: u64) -> Option<&[[u32; 4]]> {
        let first = self.earlier_ids.iter().find(|it| it.0 == id).map(|it| it.1);
        Some(&self.changes[first.or((id == self.id).then_some(self.changes.len()))?..])
    }

    /// Where each sprite lies, for a shader that draws quads as instances. It is a picture of 32-bit floats
    /// with four channels, 16 texels wide, with a row for each sprite. It changes with the [id](Self::id).
    pub fn sprite_table(&self) -> &[[[f32; 4]; 16]] {
        &self.table
    }

    /// Images that were missing, damaged or scaled down.
    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    /// What the simulation needs to know of the effect's pictures.
    #[doc(hidden)]
    pub fn measures(&self) -> &PictureMeasures {
        &self.measures
    }

    /// Whether it has the right sprites for `effect`, so that an edit needs no new atlas.
    pub fn suits(&self, effect: &Effect) -> bool {
        let effect = &*effect.played();
        let (emitters, measures) = (effect.emitters.iter(), &self.measures);
        let is_no_larger = |(emitter, &most_px)| {
            Vec2::from(needed_px(effect, emitter, measures)).cmple(Vec2::from(most_px)).all()
        };
        Vec::from_iter(emitters.clone().map(|it| Use::of(it, measures))) == self.uses
            && (!self.is_trimmed || emitters.zip(&self.drawn_px).all(is_no_larger))
    }

    /// The sprites, by the index that a quad carries.
    #[doc(hidden)]
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }
}

/// A game draws its own widgets, so it has no use for their stand-ins.
fn needed_px(effect: &Effect, emitter: &Emitter, measures: &PictureMeasures) -> [f32; 2] {
    match emitter.kind {
        Kind::Widget => [f32::MIN_POSITIVE; 2],
        _ => largest_drawn_px(effect, emitter, measures),
    }
}

fn next_id() -> u64 {
    static ATLASES: AtomicU64 = AtomicU64::new(0);
    ATLASES.fetch_add(1, Ordering::Relaxed)
}

fn table(sheets: &[Sheet], size_px: [u32; 2]) -> Vec<TableRow> {
    sheets.iter().map(|sheet| sheet.table_row(size_px)).collect()
}

impl Entry<'_> {
    /// Only one of its pictures is in memory at a time.
    fn paint(&self, pictures: &dyn Pictures, atlas: &mut RgbaImage, warnings: &mut Problems) {
        let (design, path) = (self.design, &self.path);
        let mask = (design.scroll.as_ref())
            .map(|it| picture(&it.1, None, pictures, (path.key("scroll").key("mask"), warnings)));
        for (index, source) in design.pictures.iter().enumerate() {
            let grid @ [columns, rows] = design.grid_of(source);
            let picture = picture(source, Some(grid), pictures, (path.key("sprite"), warnings));
            if let (None, Picture::Still(image)) = (source.sprite.builtin(), &picture)
                && !source.sprite.is_text()
                && let (width, height) = image.dimensions()
                && (width % columns != 0 || height % rows != 0)
            {
                let message = format!(
                    "{columns} by {rows} does not divide \"{}\", which is {width} by {height} \
                     pixels, so its cells may wobble",
                    source.sprite
                );
                warnings.warn(path.key("flipbook").key("grid"), message);
            }
            compose::paint((design, &self.sheet), (index, &picture), mask.as_ref(), atlas);
        }
    }

    fn warn_if_shrunk(&self, warnings: &mut Problems) {
        if self.sheet.levels.len() < self.full_level_count {
            let [width, height] = self.sheet.size_of(&self.sheet.levels[0]);
            let message = format!(
                "\"{}\" is scaled down to {width} by {height} pixels, so that all sprites fit in \
                 one texture",
                self.design.pictures[0].sprite
            );
            warnings.warn(self.path.key("sprite"), message);
        }
    }
}

/// Loads a picture, or else the placeholder. Any warning is about the key at `path`.
fn picture(
    source: &Source,
    grid: Option<[u32; 2]>,
    pictures: &dyn Pictures,
    (path, warnings): (KeyPath, &mut Problems),
) -> Picture {
    let (name, picture) = (pictures.describe(&source.sprite), pictures.load(source, grid));
    match &picture {
        Err(Unusable { cause, .. }) => {
            warnings.warn(path, format!("{name} {cause}; a placeholder is drawn instead"))
        }
        Ok(Picture::Drawn(_, Some(warning))) => warnings.warn(path, format!("{name} {warning}")),
        Ok(_) => {}
    }
    picture.unwrap_or_else(|_| Picture::placeholder())
}
