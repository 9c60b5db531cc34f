//! `spritz render`

use std::path::PathBuf;

use anyhow::Result;

use super::look::LookFlags;
use super::parse_secs;
use super::source::{self, Source};
use crate::export::{Camera, Progress, stage_view};
use crate::files::{check_extension, write_png};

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
    #[command(flatten)]
    look: LookFlags,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    check_extension(&arguments.output, &["png"])?;
    let (preset, look) = (arguments.source.load()?, arguments.look.look());
    let view = stage_view(&preset.effect, look.scale)?;
    let atlas = source::atlas(&preset)?;
    let mut camera = Camera::new(&preset.effect, &atlas, look)?;
    write_png(&arguments.output, &camera.shoot(view, &[arguments.time_secs], &Progress::default())?)
}
