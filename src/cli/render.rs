//! `spritz render`

use std::path::PathBuf;

use anyhow::Result;
use spritz_export::roblox::Host;
use spritz_export::{Camera, Progress, blending, stage_view};
use spritz_files::{Inputs, check_extension, write_png};

use super::messages::say;
use super::source::{self, Source};
use crate::options::LookFlags;
use crate::options::numbers::parse_secs;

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
    Inputs::of([&preset]).check(&arguments.output)?;
    let view = stage_view(&preset.effect, look.scale)?;
    let atlas = look.host.atlas(&preset.effect, source::atlas(&preset)?.into())?;
    if look.background.is_none() && look.host == Host::Studio {
        blending::lost_in_transparency(&preset.effect).for_each(|it| say("warning", it));
    }
    let mut camera = Camera::new(&preset.effect, &atlas, look)?;
    camera.rehearse(&preset.script);
    let times_secs = [arguments.time_secs];
    camera.slowness_warning(&view, &times_secs).into_iter().for_each(|it| say("warning", it));
    write_png(&arguments.output, &camera.picture(view, &times_secs, &Progress::default())?)
}
