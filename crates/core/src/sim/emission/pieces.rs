//! What a tile, a letter, a label or a parameter's picture is given at its birth.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::content::Given;
use super::label::Label;
use super::tracks::Reading;
use crate::effect::sheet_layout::SheetLayout;
use crate::effect::{Aspect, Effect, Emitter, PictureMeasures, Track};
use crate::limits;

/// Lays out the particles of an emitter that [needs that](Emitter::is_laid_out).
#[derive(Debug)]
pub struct Pieces {
    pub shown: Shown,
    /// The particles that each burst has room for, if it has one for each piece.
    pub burst_size: Option<u32>,
    pub tiles: [u32; 2],
    /// That of a quad of each of the effect's own pictures.
    aspects: Vec<f32>,
    /// What multiplies the width of the game's picture, or of a label. A sprite with a box has no use for it.
    stretch: Option<f32>,
    layout_size_px: f32,
    /// In heights of the picture.
    most_width: f32,
}

/// What an emitter's particles show.
#[derive(Debug)]
pub enum Shown {
    /// The effect's own picture.
    Sprite,
    /// The picture of the content parameter at this index.
    Parameter(usize),
    Label(Arc<Label>),
}

/// One particle's part of that.
pub struct Piece {
    pub cell: u32,
    /// They multiply its width and its height.
    pub gains: Vec2,
    /// From its emitter to where it starts.
    pub offset: Vec2,
}

impl Pieces {
    /// `emitter` is one of a played effect.
    pub fn new(effect: &Effect, emitter: &Emitter, measures: &PictureMeasures) -> Option<Self> {
        if !emitter.is_laid_out() {
            return None;
        }
        let parameter = emitter.sprite.parameter().and_then(|it| effect.content_index(it));
        let shown = match emitter.sprite.label() {
            Some(_) => Shown::Label(Label::new(effect, emitter, measures).into()),
            None => parameter.map_or(Shown::Sprite, Shown::Parameter),
        };
        let proportions = SheetLayout::new(emitter, measures).proportions;
        let stretch = match emitter.varied_aspect {
            Some(Aspect::Sprite | Aspect::Curve(_)) => 1.0,
            None => emitter.aspect as f32,
        };
        Some(Self {
            shown,
            burst_size: effect.burst_size(emitter),
            tiles: emitter.tile_grid(),
            aspects: proportions.iter().map(|it| it.aspect as f32).collect(),
            stretch: emitter.box_size().is_none().then_some(stretch),
            layout_size_px: emitter.layout_size_px() as f32,
            most_width: emitter.most_width() as f32,
        })
    }

    pub fn label(&self) -> Option<&Arc<Label>> {
        if let Shown::Label(label) = &self.shown { Some(label) } else { None }
    }

    /// Which of its label's letters the particle with this [ordinal](super::Birth::ordinal) is, if it is one.
    pub fn letter(&self, ordinal: u64) -> Option<usize> {
        self.label()?.gap_secs.map(|_| self.nth(ordinal) as usize)
    }

    /// When a particle reads what it shows. All letters of a burst do so as that fires.
    pub fn reading<'a>(&self, at_birth: Reading<'a>, ordinal: u64) -> Reading<'a> {
        match self.label().and_then(|it| it.gap_secs) {
            Some(gap_secs) => at_birth.earlier(gap_secs * f64::from(self.nth(ordinal))),
            None => at_birth,
        }
    }

    pub fn piece(&self, at_birth: Reading, ordinal: u64) -> Piece {
        let reading = self.reading(at_birth, ordinal);
        let mut piece = match &self.shown {
            Shown::Sprite => self.tile(None, ordinal),
            Shown::Parameter(index) => self.tile(reading.content(*index), ordinal),
            Shown::Label(label) => label.with_wording(reading, |wording| {
                let letter = self.letter(ordinal).and_then(|nth| wording.spans.get(nth));
                let (size, offset) = letter
                    .map_or((wording.size, Vec2::ZERO), |it| (vec2(it.width, 1.0), it.center));
                let gains = vec2(self.stretch.unwrap_or(1.0), 1.0) * wording.shrink;
                Piece { cell: 0, gains: size * gains, offset: offset * gains }
            }),
        };
        let limit = Vec2::splat(limits::MAGNITUDE as f32);
        piece.offset *= self.layout_size_px * reading.get(Track::BirthSize) as f32;
        Piece { offset: piece.offset.clamp(-limit, limit), ..piece }
    }

    fn nth(&self, ordinal: u64) -> u32 {
        (ordinal % u64::from(self.burst_size.unwrap_or(1))) as u32
    }

    /// A picture without `tiles` is its only tile. The offset is in heights of the picture.
    fn tile(&self, given: Option<Given>, ordinal: u64) -> Piece {
        let (nth, [columns, rows]) = (self.nth(ordinal), self.tiles);
        let grid = vec2(columns as f32, rows as f32);
        let (picture, aspect) = match given.as_ref() {
            Some(&Given::OwnPicture(index)) if index < self.aspects.len() => {
                (index, self.aspects[index])
            }
            Some(Given::Picture(it))
                if let Some((pixels, stretch)) = it.pixels().zip(self.stretch) =>
            {
                (0, pixels.width() as f32 / pixels.height() as f32 * stretch * (grid.y / grid.x))
            }
            _ => (0, self.aspects[0]),
        };
        let shrink = (self.most_width / (aspect * grid.x / grid.y)).min(1.0);
        let (gains, place) = (
            vec2(aspect, 1.0) / grid.y * shrink,
            vec2((nth % columns) as f32, (nth / columns) as f32),
        );
        Piece {
            cell: picture as u32 * columns * rows + nth,
            gains,
            offset: (place - (grid - 1.0) / 2.0) * gains,
        }
    }
}
