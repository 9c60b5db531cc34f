//! Writes an effect as files: sheets, flipbooks, animations and videos, and packages for Roblox, the web and Lottie.
//!
//! An [`Export`] is planned first, which fixes its frames and its size and refuses what is too
//! large. Writing it then streams the frames to a hidden file, which replaces the old one only when
//! it is complete. The command line and the dialog both do just these two steps.

pub mod baking;
pub mod blending;
mod bounds;
mod camera;
mod clip;
mod declarations;
mod ending;
mod formats;
mod frame_source;
mod framing;
mod gpu;
mod layout;
mod live;
mod lottie;
mod outputs;
mod parallel;
mod pictures;
mod plan;
mod progress;
pub mod roblox;
pub mod settings;
#[cfg(test)]
mod tests;
mod variants;
mod web;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use image::RgbaImage;
use spritz_core::effect::values::rounding::rounded;
use spritz_core::problem::counted;
use spritz_core::{Alpha, Effect, View};
use spritz_files::{ExportFiles, Inputs, Output, Staged};

use ending::end_secs;
use frame_source::FrameSource;
use framing::{Oversize, at_scale};
use live::Live;

pub use camera::Camera;
pub use clip::Clip;
pub use formats::luau;
pub use gpu::{DrawOnGpu, OpenGpu};
pub use layout::Layout;
pub use outputs::Destination;
pub use parallel::in_parallel;
pub use pictures::check_pictures;
pub use progress::{Cancelled, Pass, Progress};
pub use settings::{Format, Look, Packing, Setting, Settings};
pub use variants::variant_paths;
pub use web::{PagePart, Template};

/// A view of the whole stage at `scale`. It fails if the picture would be too large.
pub fn stage_view(effect: &Effect, scale: f32) -> Result<View> {
    at_scale(scale, |scale| Oversize::check_view(View::of_stage(effect, scale)))
}

/// An export that is ready to be written.
pub struct Export {
    settings: Settings,
    source: FrameSource,
    /// Where the frames lie, if the format is a sheet or a flipbook.
    layout: Option<Layout>,
    /// What it holds in place of frames, if something else will draw the effect.
    live: Option<Live>,
    /// Where the result will differ from what the user may expect.
    pub warnings: Vec<String>,
}

impl Export {
    /// When its frames are taken.
    pub fn clip(&self) -> &Clip {
        &self.source.clip
    }

    /// Where it would end if no end had been given.
    pub fn usual_end_secs(&self, progress: &Progress) -> Result<f64> {
        end_secs(&self.source.effect, (self.source.atlas.measures(), &self.source.script), progress)
    }

    /// What each frame shows.
    pub fn view(&self) -> &View {
        &self.source.view
    }

    /// How its colours relate to its alpha.
    pub fn alpha(&self) -> Alpha {
        self.source.look.alpha
    }

    /// Where its frames lie, if it is a sheet or a flipbook.
    pub fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    /// A one-line summary of its frames and its size.
    pub fn summary(&self) -> String {
        if let Some(live) = &self.live {
            return live.summary.clone();
        }
        let (Clip { frame_count, fps, .. }, [width, height]) = (*self.clip(), self.view().size_px);
        let frames = counted(frame_count as usize, "frame");
        let frames = format!("{frames} of {width} × {height} at {} fps", to_thousandths(fps));
        match (self.layout().map(|it| it.size_px), self.settings.only_frames.as_ref()) {
            (Some([width, height]), _) => format!("{frames}, on a sheet of {width} × {height}"),
            (_, Some(only)) if self.settings.has(Setting::OnlyFrames) => {
                format!("{} to {} of {frames}", only.start(), only.end())
            }
            _ => frames,
        }
    }

    /// For a flipbook, the properties and values for a Roblox `ParticleEmitter` that plays it.
    pub fn roblox_properties(&self) -> Vec<(&'static str, String)> {
        if self.settings.format != Format::Flipbook {
            return Vec::new();
        }
        let (Clip { span_secs, is_loop, .. }, grid) = (*self.clip(), self.settings.grid);
        let cell_px = self.view().size_px[0] + 2 * self.settings.padding_px();
        let size_px = (f64::from(cell_px) / f64::from(self.view().scale)).round();
        // Roblox keeps seven digits. With fewer, Rate and Lifetime would drift apart in a loop.
        let exactly = |value: f64| rounded(value, 7).to_string();
        vec![
            ("FlipbookLayout", format!("Grid{grid}x{grid}")),
            // OneShot spans the lifetime exactly, whereas Loop is capped at 30 frames a second.
            ("FlipbookMode", "OneShot".to_owned()),
            ("Lifetime", exactly(span_secs)),
            (
                "Rate",
                if is_loop { exactly(span_secs.recip()) } else { "0, and call Emit(1)".to_owned() },
            ),
            ("Speed", "0".to_owned()),
            ("Size", format!("{size_px} px is the size it has on the stage")),
        ]
    }

    /// Draws `frames` as they will look in the file, and passes each to `take`.
    pub fn preview(
        &self,
        frames: &[u32],
        progress: &Progress,
        mut take: impl FnMut(u32, RgbaImage),
    ) -> Result<()> {
        let is_gif = self.settings.format == Format::Gif;
        let palette = is_gif.then(|| formats::Palette::of(&self.source, progress)).transpose()?;
        let as_shown = |_, picture| match &palette {
            Some(palette) => Ok(palette.reduce(picture)),
            None => Ok(picture),
        };
        self.source.draw_frames("Drawing", frames, progress, as_shown, |frame, picture| {
            take(frame, picture);
            Ok(())
        })
    }

    /// Stages and commits it, and returns its files.
    pub fn write(&self, path: &Path, inputs: &Inputs, progress: &Progress) -> Result<Vec<PathBuf>> {
        let mut files = ExportFiles::default();
        self.stage(&Destination::Named(path.to_owned()), inputs, &mut files, progress)?;
        files.commit(inputs)
    }

    /// Adds its files to `files`, so that several exports can be committed together. It returns the
    /// paths that they will have. Until the commit, no file has changed.
    pub fn stage(
        &self,
        destination: &Destination,
        inputs: &Inputs,
        files: &mut ExportFiles,
        progress: &Progress,
    ) -> Result<Vec<PathBuf>> {
        let path = destination.path();
        self.settings.check_outputs(&self.source.effect, path, inputs)?;
        let output = self.output(path, files, progress);
        // Ctrl+C also stops ffmpeg. Report the cancellation, not ffmpeg's error.
        let mut output =
            output.or_else(|error| progress.check().map_err(Into::into).and(Err(error)))?;
        output.named.take_if(|_| matches!(destination, Destination::OfVariant(_)));
        let paths = output.paths();
        files.add(output);
        Ok(paths)
    }

    fn output(&self, path: &Path, files: &mut ExportFiles, progress: &Progress) -> Result<Output> {
        progress.check()?;
        match &self.live {
            Some(live) => live.output(&self.source, path, files),
            None if self.settings.format == Format::Frames => {
                files.new_folders.create(path)?;
                formats::frames(&self.source, &self.wanted_frames()?, path, progress)
            }
            None => Ok(Output::beside(path, self.pictures(path, progress)?)),
        }
    }

    fn pictures(&self, path: &Path, progress: &Progress) -> Result<Vec<Staged>> {
        let (source, format) = (&self.source, self.settings.format);
        match (format, &self.layout) {
            (Format::Sheet, Some(layout)) => {
                formats::sheet_with_atlas(source, layout, path, progress)
            }
            (Format::Roblox, Some(layout)) => {
                formats::roblox::baked(source, layout, path, progress)
            }
            (_, Some(layout)) => Ok(vec![formats::sheet(source, layout, path, progress)?]),
            (Format::Gif, _) => formats::gif(source, path, progress),
            (Format::Apng, _) => formats::apng(source, path, progress),
            (Format::Webp, _) => formats::webp(source, path, progress),
            _ => formats::video(source, format, path, progress),
        }
    }

    fn wanted_frames(&self) -> Result<Vec<u32>> {
        let only = self.settings.only_frames.clone();
        let Some(only) = only.filter(|_| self.settings.has(Setting::OnlyFrames)) else {
            return Ok(self.source.all_frames());
        };
        let (asked, last) = (*only.end(), self.clip().frame_count - 1);
        ensure!(asked <= last, "there is no frame {asked}: the clip's are 0 to {last}");
        Ok(only.collect())
    }
}

fn to_thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}
