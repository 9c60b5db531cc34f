//! A dry run of an export, on another thread. It gives the plan, preview pictures, and then the
//! file size.

use std::sync::Arc;

use anyhow::Result;
use image::{RgbaImage, imageops};
use spritz_core::sprite::alpha::premultiply;
use spritz_core::{Alpha, Atlas};
use spritz_export::baking::BakeOptions;
use spritz_export::{Export, Layout, Progress, Setting};
use spritz_files::{Inputs, total_bytes};

use super::job::ExportJob;
use crate::app::widgets::shrunk;

const PICTURE_SIDE_PX: u32 = 480;
const SHEET_SIDE_PX: u32 = 960;
/// This keeps the preview's pictures to about 130 MB. A longer clip skips some frames.
const MOST_PICTURES: u32 = 150;
/// For a clip with more pixels than this, the file size is estimated from a sample of its frames.
const MOST_WEIGHED_PIXELS: u64 = 60_000_000;

/// What a dry run reports, in this order. Pictures are premultiplied.
pub enum Update {
    BakeOptions(BakeOptions),
    /// Where the export ends unless the user says.
    End {
        secs: f64,
    },
    Planned(Arc<Export>),
    Frame(u32, RgbaImage),
    Sheet(RgbaImage),
    Size {
        bytes: u64,
        is_exact: bool,
    },
    Failed(anyhow::Error),
}

pub fn dry_run(job: &ExportJob, progress: &Progress, send: &dyn Fn(Update)) -> Result<()> {
    if job.settings.has(Setting::BakeEmitters) {
        let atlas = Arc::new(Atlas::new(&job.effect, &job.folder)?);
        send(Update::BakeOptions(BakeOptions::new(&job.effect, &atlas, &job.settings, progress)?));
    }
    let export = Arc::new(job.plan(progress)?);
    send(Update::End { secs: export.usual_end_secs(progress)? });
    send(Update::Planned(export.clone()));

    let (clip, layout) = (export.clip(), export.layout());
    let (frames, mut sheet) = (clip.spread(MOST_PICTURES), layout.map(SheetPreview::new));
    let mut ends = frames.iter().copied().skip(1);
    export.preview(&frames, progress, |frame, mut picture| {
        if export.alpha() == Alpha::Straight {
            premultiply(&mut picture);
        }
        if let Some(sheet) = &mut sheet {
            // This picture also fills the cells of the skipped frames that follow it.
            (frame..ends.next().unwrap_or(clip.frame_count))
                .for_each(|it| sheet.paste(it, &picture));
        }
        send(Update::Frame(frame, shrunk(&picture, PICTURE_SIDE_PX)));
    })?;
    sheet.into_iter().for_each(|sheet| send(Update::Sheet(sheet.picture)));
    send(measure_size(job, &export, progress)?);
    Ok(())
}

/// Measures the file size by writing the export to a temporary folder, since nothing else tells how
/// well it will compress.
fn measure_size(job: &ExportJob, export: &Export, progress: &Progress) -> Result<Update> {
    let (clip, frame_pixels) =
        (export.clip(), export.view().size_px.map(u64::from).iter().product::<u64>());
    let share = (MOST_WEIGHED_PIXELS / frame_pixels).max(2) as f64 / f64::from(clip.frame_count);
    let mut thinned = job.clone();
    thinned.settings.fps = (clip.fps * share).max(*spritz_export::settings::FPS.start());
    let can_thin = job.settings.has(Setting::Pixels) && job.settings.has(Setting::Fps);
    let thinned = (share < 1.0 && can_thin).then(|| thinned.plan(progress)).transpose()?;
    let sample = thinned.as_ref().unwrap_or(export);

    let folder = tempfile::tempdir()?;
    let bytes =
        total_bytes(&sample.write(&folder.path().join("trial"), &Inputs::default(), progress)?);
    let bytes = bytes * u64::from(clip.frame_count) / u64::from(sample.clip().frame_count);
    Ok(Update::Size { bytes, is_exact: thinned.is_none() })
}

/// A sheet, small enough to show.
struct SheetPreview<'a> {
    layout: &'a Layout,
    picture: RgbaImage,
    scale: f32,
}

impl<'a> SheetPreview<'a> {
    fn new(layout: &'a Layout) -> Self {
        let [width, height] = layout.size_px.map(|side| side as f32);
        let scale = (SHEET_SIDE_PX as f32 / width.max(height)).min(1.0);
        let [width, height] = [width, height].map(|side| (side * scale).ceil() as u32);
        Self { layout, picture: RgbaImage::new(width, height), scale }
    }

    fn paste(&mut self, frame: u32, picture: &RgbaImage) {
        let slot = self.layout.slots[frame as usize];
        let part = imageops::crop_imm(
            picture,
            slot.part.x,
            slot.part.y,
            slot.part.width,
            slot.part.height,
        );
        let scaled = |px: u32| (px as f32 * self.scale) as u32;
        let small = imageops::thumbnail(
            &*part,
            scaled(slot.part.width).max(1),
            scaled(slot.part.height).max(1),
        );
        let [x, y] = slot.corner.map(|px| scaled(px).into());
        imageops::replace(&mut self.picture, &small, x, y);
    }
}
