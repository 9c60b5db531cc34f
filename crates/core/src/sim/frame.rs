//! The quads of one moment, and how to draw them.

use std::ops::{Deref, Range};

use super::cut::Cut;
use super::quad::Quad;
use super::widget::Widget;
use crate::effect::Blend;
use crate::{Atlas, limits};

/// The quads of one moment, back to front. It derefs to a slice of them.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// In the order of drawing.
    pub quads: &'a [Quad],
    /// Differs between any two evaluations, by any player, so that a renderer can tell whether
    /// it has these quads already.
    #[doc(hidden)]
    pub id: u64,
    /// What kinds of quad there may be among them.
    #[doc(hidden)]
    pub contents: Contents,
    /// The stretches of quads that are cut, in order.
    #[doc(hidden)]
    pub cuts: &'a [(Range<usize>, Cut)],
    /// In the order of drawing.
    #[doc(hidden)]
    pub widgets: &'a [Widget],
    /// Its own atlas, if it has one, with the index of the emitter that shows each sprite of that.
    #[doc(hidden)]
    pub own_atlas: Option<(&'a Atlas, &'a [u8; limits::SPRITES])>,
}

/// What a frame's quads may include. A renderer does less work for a frame that has neither.
#[derive(Clone, Copy, Debug, Default)]
pub struct Contents {
    pub has_strips: bool,
    /// Whether any quad may multiply or screen.
    pub has_blends: bool,
}

/// Quads that take one draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw {
    /// Their indices in the frame.
    pub quads: Range<usize>,
    /// How they are combined with what is behind them.
    pub blend: Blend,
    /// How the last of them are cut, if they are. It says itself how many it leaves alone.
    pub cut: Option<Cut>,
}

impl<'a> Frame<'a> {
    /// The quads, for as long as the player is left alone.
    pub fn quads(&self) -> &'a [Quad] {
        self.quads
    }

    /// The atlas to draw it with. That is its effect's, unless a [`Player`](crate::Player) shows the game's own
    /// texts or pictures. A canvas, a mesh and the GPU's renderer ask this themselves.
    pub fn atlas(&self, of_effect: &'a Atlas) -> &'a Atlas {
        self.own_atlas.map_or(of_effect, |it| it.0)
    }

    /// The index of the emitter of one of a player's quads.
    #[doc(hidden)]
    pub fn emitter_of(&self, quad: &Quad) -> usize {
        self.own_atlas.map_or(quad.emitter(), |it| it.1[quad.emitter()].into())
    }

    /// Whether any quad may be a piece of a strip. Only those need their neighbours to be drawn.
    pub fn has_strips(&self) -> bool {
        self.contents.has_strips
    }

    /// The game's widgets that its effects move, back to front.
    pub fn widgets(&self) -> &'a [Widget] {
        self.widgets
    }

    /// Its quads, split where their [blend](Quad::blend) changes, where a [cut](Cut) ends, and at each widget.
    pub fn draws(&self) -> impl Iterator<Item = Draw> + use<'a> {
        let (Self { quads, contents, mut cuts, mut widgets, .. }, mut start) = (*self, 0);
        std::iter::from_fn(move || {
            let blend = quads.get(start)?.blend();
            cuts = &cuts[cuts.partition_point(|it| it.0.end <= start)..];
            widgets = &widgets[widgets.partition_point(|it| it.quads_behind <= start)..];
            let mut end = cuts.first().map_or(quads.len(), |it| it.0.end);
            end = widgets.first().map_or(end, |it| it.quads_behind.min(end));
            if contents.has_blends {
                end = (start..end).find(|&it| quads[it].blend() != blend).unwrap_or(end);
            }
            let cut = cuts.first().filter(|it| it.0.start < end);
            let cut = cut.map(|(range, cut)| cut.after(range.start.saturating_sub(start)));
            Some(Draw { quads: std::mem::replace(&mut start, end)..end, blend, cut })
        })
    }

    /// The quads of each of its [draws](Self::draws).
    pub fn runs(&self) -> impl Iterator<Item = &'a [Quad]> + use<'a> {
        let quads = self.quads;
        self.draws().map(move |draw| &quads[draw.quads])
    }

    /// How the quad at `index` is cut, if it is.
    #[doc(hidden)]
    #[inline]
    pub fn cut_of(&self, index: usize) -> Option<&'a Cut> {
        let next = self.cuts.get(self.cuts.partition_point(|it| it.0.end <= index));
        next.filter(|it| it.0.start <= index).map(|it| &it.1)
    }
}

impl Deref for Frame<'_> {
    type Target = [Quad];

    fn deref(&self) -> &[Quad] {
        self.quads
    }
}

/// What a [`Canvas`](crate::Canvas) draws: a [`Frame`], or quads that nothing cuts.
pub trait Drawable {
    /// It as a frame.
    #[doc(hidden)]
    fn as_frame(&self) -> Frame<'_>;
}

impl Drawable for Frame<'_> {
    fn as_frame(&self) -> Frame<'_> {
        *self
    }
}

impl<Quads: AsRef<[Quad]> + ?Sized> Drawable for Quads {
    fn as_frame(&self) -> Frame<'_> {
        let contents = Contents { has_strips: true, has_blends: true };
        Frame {
            quads: self.as_ref(),
            id: u64::MAX,
            contents,
            cuts: &[],
            widgets: &[],
            own_atlas: None,
        }
    }
}
