//! Imports Particle Designer's `.plist` and `.pex` files, as cocos2d-x, 71squared's emitter and
//! Starling play them.
//!
//! Both formats are a flat list of settings for one emitter. [`read`] stores the settings of either
//! under the plist's key names, and the [`Engine`] decides how they are interpreted.

mod blending;
mod emission;
mod looks;
mod motion;
mod read;
mod settings;
#[cfg(test)]
mod tests;
mod texture;

use anyhow::{Result, bail};
use spritz_core::Effect;
use spritz_core::effect::Emitter;

use super::art::Finder;
use super::format::{Format, Source};
use super::warnings::Warnings;
use super::{Options, fit, framing};
use settings::{Engine, Reader, Settings};

/// A parsed Particle Designer file, which describes one emitter.
struct Design {
    settings: Settings,
    engine: Engine,
}

pub const FORMAT: Format = Format {
    name: "Particle Designer files (.plist, .pex)",
    extensions: &["plist", "pex"],
    is_its_head: |head| {
        let is_marked = ["<plist", "<particleemitterconfig"].iter().any(|it| head.contains(it));
        head.starts_with('<') && is_marked || head.as_bytes().starts_with(read::BINARY)
    },
    read: |_, bytes| Ok(Box::new(Design::read(bytes)?)),
};

impl Design {
    fn read(bytes: &[u8]) -> Result<Self> {
        let (settings, is_pex) = read::settings(bytes)?;
        match settings.has("maxParticles") {
            true => {}
            false if settings.has("frames") => bail!("is a sprite atlas, and no particle effect"),
            false => bail!("is not a particle effect: it has no maxParticles"),
        }
        let engine = match settings.has("yCoordFlipped") || settings.has(settings::IMAGE) {
            _ if !is_pex => Engine::Cocos,
            true => Engine::SeventyOneSquared,
            false => Engine::Starling,
        };
        Ok(Self { settings, engine })
    }

    fn description(&self) -> String {
        let engine = match self.engine {
            Engine::Cocos => "cocos2d-x",
            Engine::SeventyOneSquared => "71squared's emitter",
            Engine::Starling => "Starling",
        };
        format!("A Particle Designer effect, as {engine} plays it")
    }
}

impl Source for Design {
    fn titles(&self, stem: &str) -> Vec<(String, String)> {
        vec![(stem.to_owned(), self.description())]
    }

    fn can_flip(&self) -> bool {
        true
    }

    fn effect(
        &self,
        _: usize,
        options: &Options,
        finder: &mut Finder,
        warnings: &mut Warnings,
    ) -> Effect {
        let (mut it, mut emitter) =
            (Reader::new(&self.settings, self.engine, warnings), Emitter::new("particles"));
        let opening = emission::convert(&mut it, &mut emitter);
        let is_radial = motion::convert(&mut it, &mut emitter, options.flips_y);
        looks::convert(&mut it, &mut emitter, is_radial);
        let texel_alpha = blending::convert(&mut it, &mut emitter);
        texture::convert(&mut it, &mut emitter, finder, texel_alpha);
        it.warn_of_the_rest();

        let mut effect = Effect {
            description: self.description(),
            emitters: vec![emitter],
            ..Effect::default()
        };
        fit::within_limits(&mut effect, warnings);
        effect.duration = fit::duration_secs(&effect);
        effect.emitters[0].rate_over_time = opening.curve(effect.duration);
        fit::within_limits(&mut effect, warnings);
        framing::set_stage(&mut effect, warnings);
        effect
    }
}
