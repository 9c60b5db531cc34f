//! `spritz dump`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};

use super::parse_secs;
use super::source::Source;
use crate::{Effect, Player, Quad};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// A time in seconds. Repeat it for more lines
    #[arg(long = "time", value_name = "T", required = true)]
    #[arg(allow_negative_numbers = true, value_parser = parse_secs)]
    times_secs: Vec<f64>,
}

#[derive(Serialize)]
struct Line<'a> {
    time: f64,
    particles: Particles<'a>,
}

/// Written one by one, so that millions take no memory.
struct Particles<'a> {
    effect: &'a Effect,
    quads: &'a [Quad],
    keys: &'a [u64],
}

#[derive(Serialize)]
struct Particle<'a> {
    emitter: &'a str,
    key: u64,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    rotation: f32,
    color: [f32; 4],
    frame: usize,
}

impl Serialize for Particles<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.quads.iter().zip(self.keys).map(|(quad, &key)| {
            let ([x, y], [width, height]) = (quad.center(), quad.size());
            let emitter = &self.effect.emitters[quad.emitter()].name;
            let (rotation, color, frame) = (quad.angle_degrees(), quad.color(), quad.cell());
            Particle { emitter, key, x, y, width, height, rotation, color, frame }
        }))
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let effect = &arguments.source.load()?.effect;
    let mut player = Player::new(effect)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for &time in &arguments.times_secs {
        player.seek(time);
        let keys = &player.keys();
        let particles = Particles { effect, quads: player.frame().quads(), keys };
        serde_json::to_writer(&mut out, &Line { time, particles }).map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
