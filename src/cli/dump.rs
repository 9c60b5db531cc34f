//! `spritz dump`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::{Serialize, Serializer};
use spritz_core::{Effect, Pose, Quad};

use super::source::{self, Source};
use crate::options::numbers::parse_secs;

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
    widgets: Vec<Widget<'a>>,
    cues: Vec<Cue<'a>>,
}

/// One that has fired by then.
#[derive(Serialize)]
struct Cue<'a> {
    name: &'a str,
    time: f64,
}

/// How one of the game's widgets differs from what it is at rest.
#[derive(Serialize)]
struct Widget<'a> {
    name: &'a str,
    x: f32,
    y: f32,
    rotation: f32,
    scale: [f32; 2],
    opacity: f32,
}

impl<'a> Widget<'a> {
    fn new(widget: &'a spritz_core::Widget) -> Self {
        let Pose { offset: [x, y], angle_degrees: rotation, scale, opacity, .. } = widget.pose;
        Self { name: &widget.name, x, y, rotation, scale, opacity }
    }
}

/// Serializes the particles one by one, so that millions of them need no extra memory.
struct Particles<'a> {
    effect: &'a Effect,
    quads: &'a [Quad],
    keys: &'a [u64],
    /// Each label's, by the index of its quad.
    texts: &'a [(usize, String)],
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
    #[serde(skip_serializing_if = "Option::is_none")]
    frame_fade: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mirrored: Option<[bool; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    trail: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    span: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'a str>,
}

impl Serialize for Particles<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.quads.iter().zip(self.keys).enumerate().map(
            |(index, (quad, &key))| {
                let ([x, y], [width, height]) = (quad.center(), quad.size());
                let emitter = &self.effect.emitters[quad.emitter()].name;
                let (rotation, color, frame) = (quad.angle_degrees(), quad.color(), quad.cell());
                let frame_fade = Some(quad.cell_fade()).filter(|&fade| fade > 0.0);
                let (mirrored, trail) =
                    (Some(quad.mirrored()).filter(|it| it.contains(&true)), quad.is_trail());
                Particle {
                    emitter,
                    key,
                    x,
                    y,
                    width,
                    height,
                    rotation,
                    color,
                    frame,
                    frame_fade,
                    mirrored,
                    trail,
                    span: quad.span(),
                    text: self
                        .texts
                        .binary_search_by_key(&index, |it| it.0)
                        .ok()
                        .map(|at| &*self.texts[at].1),
                }
            },
        ))
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let preset = arguments.source.load()?;
    let (effect, mut player) = (&preset.effect, source::player(&preset)?);
    let mut out = BufWriter::new(io::stdout().lock());
    for &time in &arguments.times_secs {
        player.seek(time);
        let (fired, keys, texts) = (player.cues(), &player.keys(), &player.texts());
        let cues = fired.iter().map(|it| Cue { name: &it.name, time: it.time_secs }).collect();
        let widgets = player.frame().widgets().to_vec();
        let widgets = widgets.iter().map(Widget::new).collect();
        let particles = Particles { effect, quads: player.particles(), keys, texts };
        serde_json::to_writer(&mut out, &Line { time, particles, widgets, cues })
            .map_err(io::Error::from)?;
        writeln!(out)?;
    }
    Ok(out.flush()?)
}
