//! Draws one finished picture of an effect. `spritz render` and every export draw through this.

use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use image::RgbaImage;
use spritz_core::effect::Script;
use spritz_core::render::fill::pixels_to_fill;
use spritz_core::sprite::bleed::bleed;
use spritz_core::{Alpha, Atlas, Canvas, Effect, Frame, Player, View};

use super::{DrawOnGpu, Look, Progress};
use crate::roblox::spray::Subset;
use crate::roblox::{Host, HostLook};

/// A player, and what draws its frames.
pub struct Camera<'a> {
    player: Player,
    host_look: HostLook,
    atlas: &'a Atlas,
    look: Look,
    canvas: Canvas,
    /// Opened for the first picture that needs it.
    gpu: Option<DrawOnGpu>,
    /// The premultiplied mean of a picture's samples. Bytes would lose a faint streak's colour.
    mean: Vec<[f32; 4]>,
}

impl<'a> Camera<'a> {
    /// `atlas` is that of `effect`, as `look.host` shows it.
    pub fn new(effect: &Effect, atlas: &'a Arc<Atlas>, look: Look) -> Result<Self> {
        let subset = (look.host == Host::Spray).then(|| Subset::of(effect).effect);
        let mut player =
            Player::with_measures(subset.as_ref().unwrap_or(effect), atlas.measures())?;
        player.set_stand_ins(true);
        player.set_atlas(atlas);
        let host_look = HostLook::new(look.host);
        Ok(Self {
            player,
            host_look,
            atlas,
            look,
            canvas: Canvas::new(),
            gpu: None,
            mean: Vec::new(),
        })
    }

    /// Has its pictures show what comes of a game's calls.
    pub fn rehearse(&mut self, script: &Script) {
        self.player.rehearse(script);
    }

    pub(super) fn set_threads(&mut self, threads: NonZeroUsize) {
        self.player.set_threads(threads);
        self.canvas.set_threads(threads);
    }

    pub(super) fn quads_at(&mut self, secs: f64) -> Frame<'_> {
        self.player.seek(secs);
        self.host_look.frame(&mut self.player, self.atlas)
    }

    /// A warning, if [`Self::picture`] would take minutes. It draws nothing.
    pub fn slowness_warning(&mut self, view: &View, times_secs: &[f64]) -> Option<String> {
        /// Roughly what one core of the canvas fills in a minute.
        const PIXELS_A_MINUTE: f64 = 2e10;
        let samples = f64::from(self.look.supersampling.pow(2)) * times_secs.len() as f64;
        let frame = self.quads_at(*times_secs.get(times_secs.len() / 2)?);
        let (count, pixels) = (frame.len(), pixels_to_fill(&frame, view) * samples);
        (pixels > PIXELS_A_MINUTE).then(|| {
            format!(
                "a frame's {count} particles cover about {:.0} billion pixels, which will take \
                 minutes or more to draw; lower the scale, a size or a rate to make it quicker",
                pixels / 1e9
            )
        })
    }

    /// Draws `view` at each of `times_secs`, and returns the mean of those pictures.
    pub fn picture(
        &mut self,
        view: View,
        times_secs: &[f64],
        progress: &Progress,
    ) -> Result<RgbaImage> {
        let Look { background, alpha, supersampling, gpu, .. } = self.look;
        let view = View { background, ..view };
        let rgba = match (times_secs, supersampling) {
            (&[secs], 1) => self.draw(&view, secs)?,
            _ => {
                ensure!(gpu.is_none(), "supersampling and motion blur need the cpu renderer");
                self.mean_of_samples(&view, times_secs, progress)?
            }
        };
        let [width, height] = view.size_px;
        let mut picture =
            RgbaImage::from_raw(width, height, rgba).context("a picture is cut short")?;
        if alpha == Alpha::Straight && background.is_none() {
            bleed(&mut picture);
        }
        Ok(picture)
    }

    fn draw(&mut self, view: &View, secs: f64) -> Result<Vec<u8>> {
        self.player.seek(secs);
        let (frame, alpha) = (self.host_look.frame(&mut self.player, self.atlas), self.look.alpha);
        let Some(open) = self.look.gpu else {
            return Ok(self.canvas.draw(&frame, self.atlas, view, alpha).to_vec());
        };
        let draw = self.gpu.take().map_or_else(open.0, Ok)?;
        self.gpu.insert(draw)(frame, self.atlas, view, alpha)
    }

    fn mean_of_samples(
        &mut self,
        view: &View,
        times_secs: &[f64],
        progress: &Progress,
    ) -> Result<Vec<u8>> {
        self.mean.clear();
        self.mean.resize(view.size_px.iter().map(|&side| side as usize).product(), [0.0; 4]);
        let (fineness, weight) = (self.look.supersampling, (times_secs.len() as f32).recip());
        for &secs in times_secs {
            progress.check()?;
            self.player.seek(secs);
            let frame = self.host_look.frame(&mut self.player, self.atlas);
            self.canvas.add(&frame, self.atlas, view, fineness, weight, &mut self.mean);
        }
        Ok(self.mean.iter().flat_map(|&color| self.look.alpha.encode_one(color)).collect())
    }
}
