//! The options of one export.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use spritz_core::{Effect, Problems, limits};
use spritz_export::baking::Freedom;
use spritz_export::roblox::Host;
use spritz_export::settings::{BLUR_SAMPLES, FPS, MARGIN_PX};
use spritz_export::{Destination, Format, Packing, Setting, Settings, variant_paths};

use super::choice::Choice;
use super::look::LookFlags;
use super::numbers::{parse_secs, within};
use super::roblox::RobloxFlags;
use crate::web_player;

#[derive(clap::Args)]
pub struct ExportOptions {
    #[command(flatten)]
    pub choice: Choice,
    /// What to make
    #[arg(long, value_enum, ignore_case = true)]
    pub format: Format,
    /// The file to write, or the folder for frames or for Rojo. That file is replaced if it exists,
    /// and any other only if an export wrote it
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// Export each variant, with its name added to the file's: loot.png gives loot-rare.png
    #[arg(long, conflicts_with = "variant")]
    pub all_variants: bool,

    /// Frames a second [default: 30]
    #[arg(long, value_name = "N", value_parser = within(FPS), help_heading = "Time")]
    fps: Option<f64>,
    /// The time of the first frame, in seconds
    #[arg(long, alias = "time", value_name = "T", default_value_t = 0.0, help_heading = "Time")]
    #[arg(allow_negative_numbers = true, value_parser = parse_secs)]
    start: f64,
    /// The time at which the last frame ends [default: the effect's duration, or the death of its
    /// last particle if that is later]
    #[arg(long, value_name = "T", help_heading = "Time")]
    #[arg(allow_negative_numbers = true, value_parser = parse_secs)]
    end: Option<f64>,
    /// With the format `frames`, write only these, counted from 0, such as 0-29 or 7
    #[arg(long, value_name = "A-B", value_parser = parse_frames, help_heading = "Time")]
    frames: Option<RangeInclusive<u32>>,
    /// The share of each frame's time to blur over, such as 0.5
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, help_heading = "Time")]
    #[arg(value_parser = within(0.0..=1.0))]
    motion_blur: f64,
    /// The number of samples in time that make up a blurred frame [default: 16]
    #[arg(long, value_name = "N", value_parser = within(BLUR_SAMPLES), help_heading = "Time")]
    blur_samples: Option<u32>,

    #[command(flatten)]
    look: LookFlags,
    /// Show just what the particles cover, in place of the stage
    #[arg(long, help_heading = "Picture")]
    fit: bool,

    #[command(flatten)]
    sheet: SheetFlags,

    #[command(flatten)]
    pub roblox: RobloxFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Sheets and flipbooks")]
struct SheetFlags {
    /// Trim each frame and pack them, in place of a grid
    #[arg(long, conflicts_with = "columns")]
    pack: bool,
    /// The grid's columns [default: as square a sheet as can be]
    #[arg(long, value_name = "N", value_parser = within(1..=limits::EXPORTED_FRAMES))]
    columns: Option<u32>,
    /// Clear pixels between frames, or around flipbook cells [default: 0; 2 if packed; 4 in a
    /// flipbook]
    #[arg(long, value_name = "PX", value_parser = within(MARGIN_PX))]
    padding: Option<u32>,
    /// Repeat each frame's edge this far around it
    #[arg(long, value_name = "PX", value_parser = within(MARGIN_PX))]
    extrude: Option<u32>,
    /// Make each side of the sheet a power of two
    #[arg(long)]
    power_of_two: bool,
    /// Refuse a sheet with a longer side than this [default: 16384]
    #[arg(long, value_name = "PX", value_parser = within(1..=limits::SHEET_SIDE_PX))]
    max_side: Option<u32>,
    /// A flipbook's cells: 2x2, 4x4 or 8x8 [default: 8x8]
    #[arg(long, value_name = "NxN", value_parser = parse_grid)]
    grid: Option<u32>,
}

impl ExportOptions {
    pub fn settings(&self) -> Settings {
        let (usual, sheet) = (Settings::new(self.format), &self.sheet);
        Settings {
            web_player: web_player::BUILT,
            format: self.format,
            look: self.look.look(),
            fps: self.fps.unwrap_or(usual.fps),
            start_secs: self.start,
            end_secs: self.end,
            script: usual.script,
            motion_blur: self.motion_blur,
            blur_samples: self.blur_samples.unwrap_or(usual.blur_samples),
            fits: self.fit,
            only_frames: self.frames.clone(),
            packing: Packing {
                is_trimmed: sheet.pack,
                columns: sheet.columns,
                extrusion_px: sheet.extrude.unwrap_or(usual.packing.extrusion_px),
                is_power_of_two: sheet.power_of_two,
                most_side_px: sheet.max_side.unwrap_or(usual.packing.most_side_px),
            },
            padding_px: sheet.padding,
            bakes: self.roblox.bake,
            baked_emitters: self.roblox.bake_emitter.clone(),
            grid: sheet.grid.unwrap_or(usual.grid),
        }
    }

    /// The flags that have been given, and mean nothing for its format, without their dashes.
    pub fn unused_flags(&self) -> Vec<&'static str> {
        let (Self { look, sheet, roblox, .. }, settings) = (self, self.settings());
        let flags = [
            ("fps", self.fps.is_some(), Setting::Fps),
            // A bundle and a page hold their variants, but can still be written once for each.
            (
                "all-variants",
                self.all_variants && self.format == Format::Luau,
                Setting::AllVariants,
            ),
            ("frames", self.frames.is_some(), Setting::OnlyFrames),
            ("start", self.start != 0.0, Setting::Picture),
            ("end", self.end.is_some(), Setting::Picture),
            ("motion-blur", self.motion_blur > 0.0, Setting::Pixels),
            ("background", settings.look.background.is_some(), Setting::Picture),
            ("supersample", settings.look.supersampling > 1, Setting::Pixels),
            ("as-roblox", settings.look.host == Host::Luau, Setting::Pixels),
            ("as-spray", settings.look.host == Host::Spray, Setting::Pixels),
            ("fit", self.fit, Setting::Picture),
            ("bake", roblox.bake, Setting::Bake),
            ("bake-emitter", !roblox.bake_emitter.is_empty(), Setting::BakeEmitters),
            ("max-labels", roblox.max_labels.is_some(), Setting::BakeEmitters),
            ("scale", look.scale.is_some(), Setting::Scale),
            ("alpha", look.alpha.is_some(), Setting::Alpha),
            ("pack", sheet.pack, Setting::Packing),
            ("columns", sheet.columns.is_some(), Setting::Packing),
            ("padding", sheet.padding.is_some(), Setting::Padding),
            ("extrude", sheet.extrude.is_some(), Setting::Packing),
            ("power-of-two", sheet.power_of_two, Setting::Packing),
            ("max-side", sheet.max_side.is_some(), Setting::Packing),
            ("grid", sheet.grid.is_some(), Setting::Grid),
            ("stories", roblox.stories, Setting::BakeEmitters),
            ("self-test", roblox.self_test, Setting::BakeEmitters),
        ];
        flags.into_iter().filter(|it| it.1 && !settings.has(it.2)).map(|it| it.0).collect()
    }

    /// What `--max-labels` may lower.
    pub fn freedom(&self) -> Freedom {
        Freedom { has_fps: self.fps.is_none(), has_scale: self.look.scale.is_none() }
    }

    /// Each effect to export to `path`, with its own destination.
    pub fn jobs(
        &self,
        effect: &Effect,
        path: &Path,
    ) -> Result<Vec<(Effect, Destination)>, Problems> {
        if !self.all_variants || effect.variants.is_empty() {
            return Ok(vec![(effect.clone(), Destination::Named(path.to_owned()))]);
        }
        let job = |(name, path)| {
            let mut effect = effect.clone();
            self.choice.set_parameters(&mut effect, Some(name))?;
            Ok((effect, Destination::OfVariant(path)))
        };
        variant_paths(effect, self.format, path).into_iter().map(job).collect()
    }
}

fn parse_frames(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give the first and the last frame, such as 0-29, or one frame"),
    }
}

fn parse_grid(text: &str) -> Result<u32, &'static str> {
    let text = text.trim().to_lowercase();
    let is_named = |side: &u32| text == side.to_string() || text == format!("{side}x{side}");
    [2, 4, 8].into_iter().find(is_named).ok_or("give 2x2, 4x4 or 8x8")
}
