//! `spritz bench`

use std::fmt::Display;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{ValueEnum, value_parser};
use spritz_core::{CompiledEffect, limits};

use super::messages::progress_bar;
use super::source;
use crate::bench::playing::{self, FRAME_SECS, Subject};
use crate::bench::{Group, Suite};
use crate::options::Choice;
use crate::options::numbers::parse_secs;

const MOST_FRAMES: u32 = 10_000_000;
const MOST_INSTANCES: u32 = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Time this effect in place of the suite: a built-in preset's name, or a preset file
    #[arg(value_name = "EFFECT")]
    source: Option<PathBuf>,
    #[command(flatten)]
    choice: Choice,
    /// The time of the effect's first frame, in seconds
    #[arg(long = "time", value_name = "T", requires = "source", default_value_t = 0.0)]
    #[arg(allow_negative_numbers = true, value_parser = parse_secs)]
    time_secs: f64,
    /// How many of its frames to fill, 1/60 s apart [default: its duration, up to a minute]
    #[arg(long, value_name = "N", requires = "source")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_FRAMES)))]
    frames: Option<u32>,
    /// Play this many copies with different seeds, in one batch
    #[arg(long, value_name = "N", requires = "source")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_INSTANCES)))]
    instances: Option<u32>,
    /// The most threads that it may use [default: one for each core]
    #[arg(long, value_name = "N", requires = "source")]
    threads: Option<NonZeroUsize>,

    /// Run these parts of the suite [default: all but the peers]
    #[arg(long, value_name = "PARTS", conflicts_with = "source")]
    #[arg(value_enum, value_delimiter = ',', ignore_case = true)]
    only: Vec<Group>,
    /// Add LÖVE and Godot 3 to the suite
    #[arg(long, conflicts_with = "source")]
    peers: bool,
    /// How often to repeat each measurement of the suite
    #[arg(long, value_name = "N", conflicts_with = "source", default_value_t = 7)]
    #[arg(value_parser = value_parser!(u16).range(1..))]
    rounds: u16,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Some(source) = &arguments.source else { return suite(arguments) };
    let preset = source::load(source, &arguments.choice.without_script("a benchmark"))?;
    let effect = &preset.effect;
    let mut subject = match arguments.instances {
        None => Subject::Player(source::player(&preset)?.into()),
        Some(count) => {
            let most = effect.most_live_particles() * u64::from(count);
            ensure!(
                most <= limits::LIVE_PARTICLES,
                "{}: {count} copies may have {most} particles alive, and the limit is {}",
                source.display(),
                limits::LIVE_PARTICLES,
            );
            let compiled =
                CompiledEffect::new(effect, &preset.folder).map_err(|it| preset.locate(it))?;
            Subject::copies(&compiled, count)?
        }
    };
    arguments.threads.inspect(|&threads| subject.machine().threads = threads);
    let frames = arguments
        .frames
        .unwrap_or((effect.duration.min(60.0) / FRAME_SECS).round().max(1.0) as u32);
    let bar = progress_bar(frames as usize)?;
    let run = playing::run(&mut subject, arguments.time_secs, frames, || bar.inc(1));
    bar.finish_and_clear();

    let each = run.ns_per_particle.map_or("none".to_owned(), |ns| format!("{ns:.2}"));
    let text = format_args!(
        "frames           {frames}\nthreads          {}\nlive             {:.1}\n\
         ns_per_particle  {each}\nms_per_frame     {:.4}\n",
        run.threads, run.live, run.ms_per_frame,
    );
    print(arguments, &run, text)
}

fn suite(arguments: &Arguments) -> Result<()> {
    let mut groups = arguments.only.clone();
    if groups.is_empty() {
        groups.extend(Group::value_variants().iter().filter(|&&group| group != Group::Peers));
    }
    groups.extend(arguments.peers.then_some(Group::Peers));
    let suite = Suite::new(&groups);
    let bar = progress_bar(suite.len())?;
    let report = suite.run(arguments.rounds.into(), |name| {
        bar.set_message(name.to_owned());
        bar.inc(1);
    });
    bar.finish_and_clear();
    print(arguments, &report, &report)
}

fn print(arguments: &Arguments, json: &impl serde::Serialize, text: impl Display) -> Result<()> {
    match arguments.json {
        true => writeln!(io::stdout(), "{}", serde_json::to_string(json)?)?,
        false => write!(io::stdout(), "{text}")?,
    }
    Ok(())
}
