//! The settings of an export.

use std::ops::RangeInclusive;

use spritz_core::effect::Script;
use spritz_core::effect::{Color, Effect};
use spritz_core::{Alpha, limits};

use super::OpenGpu;
use crate::roblox::Host;
use crate::web::Template;

/// The frame rates that an export may have.
pub const FPS: RangeInclusive<f64> = 0.1..=1000.0;
/// How many samples a pixel may have along each side.
pub const SUPERSAMPLING: RangeInclusive<u32> = 1..=4;
/// How many pictures a blurred frame may be the mean of.
pub const BLUR_SAMPLES: RangeInclusive<u32> = 2..=64;
/// The range of padding and extrusion. Even the most, on both sides, leaves room in a flipbook's
/// smallest cell.
pub const MARGIN_PX: RangeInclusive<u32> = 0..=32;

/// What an export writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One PNG and a JSON atlas, for Pixi, Phaser, Godot or Unity
    Sheet,
    /// One PNG of 1024 by 1024, as a Roblox ParticleEmitter takes it
    Flipbook,
    /// The way into Roblox: a model or a Rojo folder with Spritz's own runtime, and one picture to upload
    Luau,
    /// For a Roblox game that uses the Spray library, which plays only some keys. Otherwise use `luau`
    Roblox,
    /// One preset with its pictures inside, to play on a web page or in an engine
    Bundle,
    /// One web page that plays it, with its variants and parameters, to send to someone
    Html,
    /// A Lottie animation with a layer for each particle, for iOS, Android, Flutter and React Native
    Lottie,
    /// A folder of numbered PNGs
    Frames,
    /// A looping GIF, which plays anywhere
    Gif,
    /// A looping PNG, with every colour and soft transparency
    Apng,
    /// A looping WebP, with every colour and soft transparency, for the web
    Webp,
    /// An H.264 video, made by your ffmpeg
    Mp4,
    /// A VP9 video with transparency, made by your ffmpeg
    Webm,
}

/// A setting that only some formats have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "a variant is named after its setting")]
pub enum Setting {
    /// The time range, the framing and the background.
    Picture,
    /// Motion blur, supersampling, and who draws the frames.
    Pixels,
    Fps,
    Scale,
    Alpha,
    OnlyFrames,
    Packing,
    Padding,
    Grid,
    Bake,
    BakeEmitters,
    /// A file for each variant. A format without it keeps the variants for the game to choose from.
    AllVariants,
}

impl Format {
    /// What the dialog calls it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Sheet => "Sheet",
            Self::Flipbook => "Flipbook",
            Self::Luau => "Roblox",
            Self::Roblox => "Spray",
            Self::Bundle => "Bundle",
            Self::Html => "HTML",
            Self::Lottie => "Lottie",
            Self::Frames => "Frames",
            Self::Gif => "GIF",
            Self::Apng => "APNG",
            Self::Webp => "WebP",
            Self::Mp4 => "MP4",
            Self::Webm => "WebM",
        }
    }

    /// The format's file extensions, the usual one first. `Frames` writes a folder, so it has none.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Frames => &[],
            Self::Sheet | Self::Flipbook => &["png"],
            Self::Luau | Self::Roblox => &["rbxmx", "rbxm"],
            Self::Bundle => &["toml"],
            Self::Html => &["html", "htm"],
            Self::Lottie => &["lottie", "json"],
            Self::Gif => &["gif"],
            Self::Apng => &["png", "apng"],
            Self::Webp => &["webp"],
            Self::Mp4 => &["mp4"],
            Self::Webm => &["webm"],
        }
    }

    /// Whether whoever plays it chooses its variant and releases it.
    pub fn is_directed(self) -> bool {
        matches!(self, Self::Luau | Self::Bundle | Self::Html)
    }

    /// Whether a pixel can be partly clear.
    pub fn has_soft_alpha(self) -> bool {
        !matches!(self, Self::Gif | Self::Mp4)
    }
}

/// How each picture is drawn. `spritz render` uses these settings too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The picture's pixels per pixel of the stage.
    pub scale: f32,
    /// The number of samples along each side of a pixel.
    pub supersampling: u32,
    /// Without one, the picture is transparent.
    pub background: Option<Color>,
    /// How its colours relate to its alpha.
    pub alpha: Alpha,
    /// Without one, the canvas draws.
    pub gpu: Option<OpenGpu>,
    /// Whose picture it shows.
    pub host: Host,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            scale: 1.0,
            supersampling: 1,
            background: None,
            alpha: Alpha::Straight,
            gpu: None,
            host: Host::Studio,
        }
    }
}

/// How frames lie on a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packing {
    /// Whether frames are trimmed and packed, or whole and in a grid.
    pub is_trimmed: bool,
    /// The number of columns in a grid. If `None`, the sheet is as square as can be.
    pub columns: Option<u32>,
    /// How far each frame's edge is repeated around it.
    pub extrusion_px: u32,
    /// Whether each side is rounded up to a power of two.
    pub is_power_of_two: bool,
    /// The longest side that the sheet may have.
    pub most_side_px: u32,
}

/// Every choice about an export. A format ignores those that it does not [have](Self::has).
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// What is written.
    pub format: Format,
    /// How each picture is drawn.
    pub look: Look,
    /// The frames a second.
    pub fps: f64,
    /// The time of the first frame.
    pub start_secs: f64,
    /// If `None`, the export ends when the effect does.
    pub end_secs: Option<f64>,
    /// What a game would do as the pictures play.
    pub script: Script,
    /// The share of a frame's time for which the shutter is open, from 0 to 1.
    pub motion_blur: f64,
    /// How many pictures a blurred frame is the mean of.
    pub blur_samples: u32,
    /// Whether the picture is fitted to the area that the particles cover, not to the stage.
    pub fits: bool,
    /// Which of the clip's frames to write, from 0.
    pub only_frames: Option<RangeInclusive<u32>>,
    /// How the frames lie on a sheet.
    pub packing: Packing,
    /// If `None`, [`Self::padding_px`] picks a default.
    pub padding_px: Option<u32>,
    /// The number of cells along each side of a flipbook: 2, 4 or 8.
    pub grid: u32,
    /// Whether a Roblox model has one particle that shows a flipbook, in place of the emitters.
    pub bakes: bool,
    /// The names of the emitters that Spritz's own Roblox runtime plays as pictures.
    pub baked_emitters: Vec<String>,
    /// What an `html` export fills in.
    pub web_player: Template<'static>,
}

impl Settings {
    /// The defaults for `format`.
    pub fn new(format: Format) -> Self {
        Self {
            format,
            look: Look::default(),
            fps: 30.0,
            start_secs: 0.0,
            end_secs: None,
            script: Script::default(),
            motion_blur: 0.0,
            blur_samples: 16,
            fits: false,
            only_frames: None,
            packing: Packing {
                is_trimmed: false,
                columns: None,
                extrusion_px: 0,
                is_power_of_two: false,
                most_side_px: limits::SHEET_SIDE_PX,
            },
            padding_px: None,
            grid: 8,
            bakes: false,
            baked_emitters: Vec::new(),
            web_player: Template::default(),
        }
    }

    /// Whether the setting changes this export.
    pub fn has(&self, setting: Setting) -> bool {
        let format = self.format;
        match setting {
            Setting::BakeEmitters => format == Format::Luau,
            Setting::AllVariants => !format.is_directed(),
            Setting::Bake => matches!(format, Format::Luau | Format::Roblox),
            Setting::Fps | Setting::Scale if format == Format::Luau => true,
            _ if format.is_directed() => false,
            Setting::Pixels | Setting::Alpha if format == Format::Lottie => false,
            Setting::Picture | Setting::Pixels => format != Format::Roblox || self.bakes,
            Setting::Fps | Setting::Scale => !matches!(format, Format::Flipbook | Format::Roblox),
            Setting::Alpha => format.has_soft_alpha() && format != Format::Roblox,
            Setting::OnlyFrames => format == Format::Frames,
            Setting::Packing => format == Format::Sheet,
            Setting::Padding => format == Format::Sheet || self.is_flipbook(),
            Setting::Grid => self.is_flipbook(),
        }
    }

    /// Whether its frames go on a flipbook, alone or in a model.
    pub fn is_flipbook(&self) -> bool {
        self.format == Format::Flipbook || (self.format == Format::Roblox && self.bakes)
    }

    /// The indices of those of `effect`'s emitters that are to be baked.
    pub fn baked_indices(&self, effect: &Effect) -> Vec<usize> {
        self.baked_emitters.iter().filter_map(|name| effect.emitter_index(name).ok()).collect()
    }

    /// The clear pixels between a sheet's frames, or around each cell of a flipbook.
    pub fn padding_px(&self) -> u32 {
        self.padding_px.unwrap_or(match self.format {
            _ if self.is_flipbook() => 4,
            _ if self.packing.is_trimmed => 2,
            // Engines that slice a grid by columns and rows expect no padding.
            _ => 0,
        })
    }

    /// The look, adjusted to what the format supports.
    pub(super) fn look(&self, effect: &Effect) -> Look {
        // MP4 has no alpha, so it shows what the effect was tuned on.
        let own = (self.format == Format::Mp4).then_some(effect.background);
        let alpha = if self.has(Setting::Alpha) { self.look.alpha } else { Alpha::Straight };
        let drawing = if self.has(Setting::Pixels) { self.look } else { Look::default() };
        Look { background: self.look.background.or(own), alpha, scale: self.look.scale, ..drawing }
    }
}
