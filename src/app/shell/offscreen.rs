//! The whole studio without a window or any input, so that the benchmark can time its frames.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::{Pos2, RawInput, Rect, Vec2};
use spritz_core::Preset;

use super::painter::Painter;
use crate::app::desktop::Desktop;
use crate::app::document::Document;
use crate::app::meter::FrameCost;
use crate::app::studio::Studio;
use crate::app::theme;
use crate::graphics::device::Gpu;
use crate::graphics::target::{FORMAT, Target};

/// A studio that plays a preset, and draws itself into a texture.
pub struct Offscreen {
    gpu: Gpu,
    studio: Studio,
    ctx: egui::Context,
    painter: Painter,
    target: Target,
    time_secs: f64,
}

impl Offscreen {
    pub fn new(gpu: &Gpu, preset: Preset, size_px: [u32; 2]) -> Result<Self> {
        let desktop =
            Desktop { data_folder: None, window: None, plays_sounds: false, wake: Arc::new(|| ()) };
        let ctx = egui::Context::default();
        theme::install(&ctx);
        let mut offscreen = Self {
            gpu: gpu.clone(),
            studio: Studio::new(Document::new(preset), desktop),
            ctx,
            painter: Painter::new(gpu, FORMAT),
            target: Target::new(gpu, size_px)?,
            time_secs: 0.0,
        };
        // The frames that are timed have all of the gallery's thumbnails.
        offscreen.frame(0.0)?;
        while offscreen.studio.gallery.make_thumbnail(&offscreen.ctx) {
            offscreen.frame(0.0)?;
        }
        Ok(offscreen)
    }

    /// Draws the frame that is `step_secs` after the last. Returns what the overlay calls its UI time.
    pub fn frame(&mut self, step_secs: f64) -> Result<Duration> {
        let Self { gpu, studio, ctx, painter, target, time_secs } = self;
        *time_secs += step_secs;
        let size = Vec2::from(target.size_px.map(|side| side as f32));
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
        let input = RawInput { screen_rect, time: Some(*time_secs), ..RawInput::default() };

        let (started, mut cost) = (Instant::now(), FrameCost::default());
        let output = ctx.run_ui(input, |ui| studio.show(ui));
        let commands = painter.paint(ctx, output, studio, target.texture.texture(), &mut cost);
        cost.ui = started.elapsed().saturating_sub(cost.total());

        let submitted = Instant::now();
        gpu.queue.submit(commands);
        gpu.wait()?;
        (cost.gpu, cost.wait) = (painter.after_submit(), submitted.elapsed());
        studio.meter.record(cost);
        Ok(cost.ui)
    }
}
