//! The flags that `render` and `export` share.

use clap::ValueEnum;
use spritz_core::Alpha;
use spritz_core::effect::Color;
use spritz_export::roblox::Host;
use spritz_export::settings::SUPERSAMPLING;
use spritz_export::{Look, OpenGpu};

use super::numbers::within;
use crate::graphics::target;

#[derive(clap::Args)]
#[command(next_help_heading = "Picture")]
pub struct LookFlags {
    /// A colour such as "#101018" to draw on. Without one, the picture is transparent
    #[arg(long, value_name = "COLOR")]
    background: Option<Color>,
    /// The picture's pixels per pixel of the stage [default: 1]
    #[arg(long, value_name = "S", value_parser = parse_scale)]
    pub scale: Option<f32>,
    /// Draw N by N samples for each pixel, up to 4
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(SUPERSAMPLING))]
    supersample: u32,
    /// Whether the colours are premultiplied by alpha [default: straight]
    #[arg(long, value_enum, ignore_case = true)]
    pub alpha: Option<AlphaName>,
    /// What draws the picture
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    renderer: Renderer,
    /// Draw it as the Spray library would in a Roblox GUI
    #[arg(long)]
    as_spray: bool,
    /// Draw it as Spritz's own runtime would in a Roblox GUI
    #[arg(long, conflicts_with = "as_spray")]
    as_roblox: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AlphaName {
    Straight,
    Premultiplied,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Renderer {
    #[default]
    Cpu,
    Gpu,
}

impl LookFlags {
    pub fn look(&self) -> Look {
        Look {
            scale: self.scale.unwrap_or(1.0),
            supersampling: self.supersample,
            background: self.background,
            alpha: match self.alpha {
                None | Some(AlphaName::Straight) => Alpha::Straight,
                Some(AlphaName::Premultiplied) => Alpha::Premultiplied,
            },
            gpu: (self.renderer == Renderer::Gpu).then_some(OpenGpu(target::open_for_pictures)),
            host: match (self.as_spray, self.as_roblox) {
                (true, _) => Host::Spray,
                (_, true) => Host::Luau,
                _ => Host::Studio,
            },
        }
    }
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.trim().parse().ok().filter(|scale: &f32| scale.is_finite() && *scale > 0.0);
    scale.ok_or("give a number above 0, such as 2 or 0.5")
}
