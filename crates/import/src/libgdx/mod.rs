//! Imports libGDX's 2D particle effects, which its editors save as `.p` files.
//!
//! In these files y points up, angles grow anticlockwise, and times are in milliseconds.

mod blocks;
mod clock;
mod emission;
mod looks;
mod motion;
mod settings;
mod spawn;
#[cfg(test)]
mod tests;
mod value;

use framing::Coverage;
use spritz_core::Effect;
use spritz_core::effect::Emitter;
use spritz_core::effect::values::rounding::rounded;
use spritz_core::problem::counted;
use spritz_files::Names;

use super::art::Finder;
use super::format::{Format, Source};
use super::warnings::Warnings;
use super::{Options, fit, framing};
use crate::decode;
use clock::Timeline;
use settings::Settings;

pub const FORMAT: Format = Format {
    name: "libGDX effects (.p)",
    extensions: &["p"],
    is_its_head: |head| head.split(['\r', '\n']).take(3).any(blocks::starts_emitter),
    read: |_, bytes| {
        // libGDX also takes a carriage return alone as the end of a line.
        let text = decode::with_line_feeds(&decode::text(bytes)?);
        let emitters = blocks::emitters(&text)?.into_iter().map(Settings::read);
        Ok(Box::new(File(emitters.collect::<Result<_, _>>()?)))
    },
};

/// An effect or particles that are smaller than these were made in a game's own units, such as metres.
const SMALLEST_PX: f32 = 32.0;
const SMALLEST_PARTICLE_PX: f32 = 2.0;
/// About the size that such an effect is given.
const ENLARGED_PX: f32 = 400.0;

/// At least one emitter, in the order of drawing.
struct File(Vec<Settings>);

impl File {
    fn description(&self) -> String {
        format!("A libGDX effect of {}", counted(self.0.len(), "emitter"))
    }
}

impl Source for File {
    fn titles(&self, stem: &str) -> Vec<(String, String)> {
        vec![(stem.to_owned(), self.description())]
    }

    fn effect(
        &self,
        _: usize,
        options: &Options,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Effect {
        let (timeline, mut names) = (Timeline::of(&self.0), Names::default());
        let convert = |settings: &Settings| {
            let name = if settings.name.is_empty() { "particles" } else { &settings.name };
            let mut emitter = Emitter::new(names.claim(name.to_owned(), " "));
            warnings.enter([emitter.name.as_str()]);
            let clock = timeline.clock(settings, warnings);
            emission::convert(settings, &clock, &mut emitter, warnings);
            motion::convert(settings, &mut emitter, warnings);
            spawn::convert(settings, &clock, &mut emitter, warnings);
            looks::convert(settings, &mut emitter, finder, warnings);
            warnings.left_out("settings", &settings.unread);
            emitter
        };
        let (emitters, hold) = (self.0.iter().map(convert).collect(), timeline.hold);
        let mut effect =
            Effect { description: self.description(), emitters, hold, ..Effect::default() };
        fit::set_duration(&mut effect, warnings);
        if !options.keeps_size {
            enlarge_if_tiny(&mut effect, warnings);
        }
        framing::set_stage(&mut effect, warnings);
        effect
    }

    fn can_enlarge(&self) -> bool {
        true
    }
}

fn enlarge_if_tiny(effect: &mut Effect, warnings: &mut Warnings) {
    let reach = Coverage::of(effect, &mut Warnings::default());
    let is_tiny = |it: &Coverage| {
        it.size().max_element() < SMALLEST_PX || it.largest_px < SMALLEST_PARTICLE_PX
    };
    let size = reach.filter(is_tiny).map(|it| it.size().max_element());
    if let Some(size) = size.filter(|it| (1e-3..ENLARGED_PX / 2.0).contains(it)) {
        let factor = rounded((ENLARGED_PX / size).into(), 1);
        *effect = Effect { stage: effect.stage, ..effect.scaled(factor, 1.0) };
        fit::within_limits(effect, warnings);
        warnings.warn(
            "",
            format_args!("is only {size:.1} units across, so a unit is made {factor} px, unless you import it at its own size (--own-size)"),
        );
    }
}
