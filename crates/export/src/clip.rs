//! When each frame is taken, and how long it shows.

use anyhow::{Result, ensure};
use spritz_core::effect::Effect;
use spritz_core::limits;

use super::{Format, Setting, Settings};

/// Browsers show a GIF's frame for a tenth of a second if it asks for less than two hundredths.
const MOST_GIF_FPS: f64 = 50.0;
/// Browsers slow down a frame of 10 ms or less.
const MOST_WEBP_FPS: f64 = 90.0;
/// A frame count within this distance of a whole number counts as that number.
const TIE_FRAMES: f64 = 1e-6;

/// The span of an effect that an export shows, cut into frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clip {
    /// The time of its first frame.
    pub start_secs: f64,
    /// How long all of its frames show.
    pub span_secs: f64,
    /// Its frames a second.
    pub fps: f64,
    /// How many frames it has.
    pub frame_count: u32,
    /// Whether its end joins its start.
    pub is_loop: bool,
    shutter_secs: f64,
    sample_count: u32,
}

impl Clip {
    /// The clip that `settings` ask for. It warns of what it has had to change.
    pub fn new(effect: &Effect, settings: &Settings, warnings: &mut Vec<String>) -> Result<Self> {
        let (start_secs, end_secs) =
            (settings.start_secs, settings.end_secs.unwrap_or(effect.end_secs()));
        let span_secs = end_secs - start_secs;
        ensure!(
            span_secs > 0.0,
            "the end, {end_secs} s, has to be after the start, {start_secs} s"
        );
        let cycles = span_secs / effect.duration;
        let is_loop = effect.looping
            && settings.look.host != crate::roblox::Host::Spray
            && cycles > 0.5
            && (cycles - cycles.round()).abs() < 1e-9;

        let most_fps = match settings.format {
            Format::Gif => MOST_GIF_FPS,
            Format::Webp => MOST_WEBP_FPS,
            _ => f64::INFINITY,
        };
        let mut fps = settings.fps.min(most_fps);
        if fps < settings.fps {
            warnings.push(format!(
                "a {} plays at most {most_fps} frames a second, so it has those",
                settings.format.label()
            ));
        }
        let frames = span_secs * fps;
        let mut count = (frames - TIE_FRAMES).ceil().max(1.0);
        if settings.is_flipbook() {
            count = settings.grid.pow(2).into();
            fps = count / span_secs;
        } else if is_loop && (frames - count).abs() > TIE_FRAMES {
            count = frames.round().min((span_secs * most_fps).floor()).max(1.0);
            let asked = std::mem::replace(&mut fps, count / span_secs);
            warnings.push(format!(
                "{span_secs} s is no whole number of frames at {asked} fps; so that the loop has \
                 no jump, it has {count} frames at {fps:.2} fps"
            ));
        }
        let limit = limits::EXPORTED_FRAMES;
        ensure!(count <= limit.into(), "that is {count} frames, and the limit is {limit}");

        let is_blurred = settings.motion_blur > 0.0 && settings.has(Setting::Pixels);
        Ok(Self {
            start_secs,
            span_secs,
            fps,
            frame_count: count as u32,
            is_loop,
            shutter_secs: settings.motion_blur / fps,
            sample_count: if is_blurred { settings.blur_samples } else { 1 },
        })
    }

    /// The times that are averaged for a frame's motion blur, spread evenly around its own time.
    pub fn times_secs(&self, frame: u32) -> Vec<f64> {
        let middle_secs = self.start_secs + f64::from(frame) / self.fps;
        let share = |sample| (f64::from(sample) + 0.5) / f64::from(self.sample_count) - 0.5;
        (0..self.sample_count).map(|it| middle_secs + self.shutter_secs * share(it)).collect()
    }

    /// How long a frame shows, in whole ticks. Its start and end times are rounded, not its length,
    /// so rounding errors never add up.
    pub fn ticks(&self, frame: u32, ticks_per_sec: f64) -> u32 {
        let start =
            |frame| ((f64::from(frame) / self.fps).min(self.span_secs) * ticks_per_sec).round();
        (start(frame + 1) - start(frame)).max(1.0) as u32
    }

    /// At most `most` of its frames, evenly spread.
    pub fn spread(&self, most: u32) -> Vec<u32> {
        let (count, most) = (u64::from(self.frame_count), most.clamp(1, self.frame_count));
        (0..most).map(|it| (u64::from(it) * count / u64::from(most)) as u32).collect()
    }
}
