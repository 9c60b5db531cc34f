//! `spritz render`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ValueEnum;

use super::parse_secs;
use super::source::{self, Source};
use crate::effect::{Color, limits};
use crate::files::{check_png_name, write_png};
use crate::render::gpu::{device::Gpu, target};
use crate::{Alpha, Canvas, Player, View};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The time in seconds
    #[arg(long = "time", value_name = "T")]
    #[arg(allow_negative_numbers = true, value_parser = parse_secs)]
    time_secs: f64,
    /// The PNG to write. One that exists is replaced
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// A colour such as "#101018" to draw on. Without one, the picture is transparent
    #[arg(long, value_name = "COLOR")]
    background: Option<Color>,
    /// What draws the picture
    #[arg(long, value_enum, ignore_case = true, default_value_t = Renderer::Cpu)]
    renderer: Renderer,
    /// The picture's pixels to one of the stage's
    #[arg(long, value_name = "S", default_value_t = 1.0, value_parser = parse_scale)]
    scale: f32,
    /// How the colours relate to alpha
    #[arg(long, value_enum, ignore_case = true, default_value_t = AlphaName::Straight)]
    alpha: AlphaName,
}

#[derive(Clone, Copy, ValueEnum)]
enum Renderer {
    Cpu,
    Gpu,
}

#[derive(Clone, Copy, ValueEnum)]
enum AlphaName {
    Straight,
    Premultiplied,
}

fn parse_scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.trim().parse().ok().filter(|scale: &f32| scale.is_finite() && *scale > 0.0);
    scale.ok_or("give a number above 0, such as 2 or 0.5")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let output = &arguments.output;
    check_png_name(output)?;

    let preset = arguments.source.load()?;
    let view = View::of_stage(&preset.effect, arguments.scale);
    let view = View { background: arguments.background, ..view };
    let ([width, height], limit) = (view.size_px, limits::SIDE_PX);
    let longest_side = preset.effect.stage.into_iter().fold(1, u32::max);
    ensure!(
        width.max(height) <= limit,
        "the picture would be {width} by {height} pixels, and the limit is {limit} a side; \
         use a --scale of at most {}",
        f64::from(limit * 100 / longest_side) / 100.0,
    );
    let alpha = match arguments.alpha {
        AlphaName::Straight => Alpha::Straight,
        AlphaName::Premultiplied => Alpha::Premultiplied,
    };

    let atlas = source::atlas(&preset)?;
    let mut player = Player::new(&preset.effect)?;
    player.set_stencils(atlas.stencils());
    player.seek(arguments.time_secs);
    let write = |rgba: &[u8]| write_png(output, view.size_px, rgba);
    match arguments.renderer {
        Renderer::Cpu => write(Canvas::new().draw(&player.frame(), &atlas, &view, alpha)),
        Renderer::Gpu => {
            write(&target::picture(&Gpu::headless()?, player.frame(), &atlas, &view, alpha)?)
        }
    }
}
