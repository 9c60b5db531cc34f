//! From an [`Effect`] to the form that plays: made once, never changed, and shared by every copy.

mod content_look;
mod emitter;
mod loading;

use std::sync::Arc;

use crate::Problems;
use crate::effect::{Effect, PictureMeasures};
use crate::sim::emission::{Input, TimedCues};
use crate::sim::frame::Contents;
use crate::sprite::Atlas;
use crate::sprite::content::Style;
use crate::sprite::label_sheets::LabelSheets;
use crate::sprite::lettering::Wanted;

pub(crate) use content_look::ContentLook;
pub use emitter::{CompiledEmitter, ParentLink};

/// An effect that is ready to play, with its sprites and its image shapes.
///
/// It has no clock and is tied to no seed, so any number of [`Player`](crate::Player)s and
/// [`Batch`](crate::Batch)es can play it at once. A clone shares all of it.
///
/// ```
/// # use spritz_core as spritz;
/// use spritz::{CompiledEffect, Player};
///
/// let hit = CompiledEffect::builtin("hit").unwrap();
/// let mut player = Player::of(&hit);
/// player.seek(0.1);
/// assert!(!player.frame().is_empty());
/// ```
#[derive(Clone)]
pub struct CompiledEffect {
    pub(in crate::sim) emitters: Arc<CompiledEmitters>,
    pub(in crate::sim) atlas: Arc<Atlas>,
    /// Only the host's clones hold this, so a batch can tell when the last of them has been dropped.
    pub(in crate::sim) token: Arc<()>,
    warnings: Arc<Problems>,
}

impl CompiledEffect {
    /// `atlas` is that of `effect`, which has no errors.
    pub(crate) fn with_atlas(atlas: Atlas, effect: Effect) -> Self {
        let warnings = atlas.warnings().clone();
        let emitters = CompiledEmitters::new(effect, atlas.measures().clone()).into();
        Self { emitters, atlas: atlas.into(), token: Arc::default(), warnings: warnings.into() }
    }

    /// What `spritz check` warns of, such as an image that cannot be read.
    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    /// The effect that it was compiled from, with the emitters of any nested effects in their places.
    pub fn effect(&self) -> &Effect {
        &self.emitters.effect
    }

    /// Its sprites, for drawing the frames of a [`Player`](crate::Player). They have the texels that they
    /// need at up to four times the effect's size. For more than that, [`Atlas::new`] has them all. A frame that
    /// shows the game's own texts or pictures has [an atlas of its own](crate::Frame::atlas).
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// Paints one more cell of the sheets that its labels show with their default texts, so that the frame which
    /// first shows it need not. Returns whether there was one left.
    #[doc(hidden)]
    pub fn paint_label_ahead(&self) -> bool {
        let (input, sheets) = (Input::default(), &self.emitters.label_sheets);
        let mut drawn = self.emitters.iter().filter(|it| it.is_active && it.widget_name.is_none());
        drawn.any(|emitter| {
            let Some((label, (_, look))) = emitter.label().zip(emitter.pieces.as_ref()) else {
                return false;
            };
            let Style { height_px: line_px, outline, .. } = look.style;
            label.with_wording(emitter.tracks.at_secs(&input, 0.0), |wording| {
                wording.spans.iter().any(|span| {
                    let text = span.number_cell.is_none().then(|| wording.text_of(span));
                    sheets.paint_ahead(Wanted { face: &label.face, text, line_px, outline })
                })
            })
        })
    }
}

impl std::fmt::Debug for CompiledEffect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CompiledEffect").field("name", &self.effect().name).finish_non_exhaustive()
    }
}

/// The part of a compiled effect that the simulation needs. It derefs to its emitters.
pub struct CompiledEmitters {
    pub(crate) effect: Effect,
    pub(crate) measures: PictureMeasures,
    /// Whether any emitter has a target, at which its particles arrive.
    pub(crate) has_target: bool,
    /// Whether any emitter has a track that applies to every live particle.
    pub has_live_tracks: bool,
    /// Whether any emitter's quads have to be put in another order, or joined.
    pub has_arrangements: bool,
    /// Whether any emitter is cut, or is a widget.
    pub(crate) has_layers: bool,
    /// Whether any emitter has tiles, a label or a parameter's picture.
    pub(crate) has_pieces: bool,
    pub(crate) contents: Contents,
    pub(crate) timed_cues: TimedCues,
    pub(crate) label_sheets: LabelSheets,
    emitters: Vec<CompiledEmitter>,
}

impl CompiledEmitters {
    /// `effect` must have no errors.
    pub fn new(effect: Effect, measures: PictureMeasures) -> Self {
        let played = effect.played();
        let compile = |index| CompiledEmitter::new(&played, &measures, index);
        let emitters: Vec<_> = (0..played.emitters.len()).map(compile).collect();
        let contents = Contents {
            has_strips: played.emitters.iter().any(|it| it.enabled && it.strip().is_some()),
            has_blends: played.blended_emitters().next().is_some(),
        };
        Self {
            has_target: emitters.iter().any(|it| it.flight_secs.is_some()),
            has_live_tracks: emitters.iter().any(|it| it.tracks.has_live() || it.stay.is_some()),
            has_arrangements: emitters.iter().any(|it| it.kernel.arrangement.is_some()),
            has_layers: emitters.iter().any(|it| it.is_cut() || it.widget_name.is_some()),
            has_pieces: emitters.iter().any(|it| it.pieces.is_some()),
            contents,
            timed_cues: TimedCues::new(&effect),
            label_sheets: LabelSheets::default(),
            emitters,
            effect,
            measures,
        }
    }
}

impl std::ops::Deref for CompiledEmitters {
    type Target = [CompiledEmitter];

    fn deref(&self) -> &[CompiledEmitter] {
        &self.emitters
    }
}
