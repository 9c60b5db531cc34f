//! Times a [`Player`] or a [`Batch`], from setting its clock until its quads are filled.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;
use spritz_core::sim::simd::Machine;
use spritz_core::{Batch, CompiledEffect, Effect, Handle, Mesh, Placement, Player, Stats};

use super::timing::{Trial, repeating};

pub const FRAME_SECS: f64 = 1.0 / 60.0;
/// By this time, every case has reached its full number of particles.
const FULL_SECS: f64 = 12.0;

/// What `spritz bench EFFECT` prints.
#[derive(Debug, Serialize)]
pub struct Run {
    pub frames: u32,
    pub threads: usize,
    /// The mean number of live particles over the frames. Trail segments are not counted.
    pub live: f64,
    /// `None` if no particle was alive.
    pub ns_per_particle: Option<f64>,
    pub ms_per_frame: f64,
}

/// What `spritz bench EFFECT` times.
pub enum Subject {
    Player(Box<Player>),
    Batch(Box<Batch>, Vec<Handle>),
}

impl Subject {
    /// `count` copies with different seeds in one batch, each at a place of its own.
    pub fn copies(effect: &CompiledEffect, count: u32) -> Result<Self> {
        let mut batch = Batch::new();
        let spawn = |nth: u32| batch.spawn(effect, place_of(nth));
        let handles = (0..count).map(spawn).collect::<Result<_, _>>()?;
        Ok(Self::Batch(batch.into(), handles))
    }

    pub fn machine(&mut self) -> &mut Machine {
        match self {
            Self::Player(player) => &mut player.machine,
            Self::Batch(batch, _) => &mut batch.machine,
        }
    }

    /// Fills the frame at `secs`.
    fn fill(&mut self, secs: f64) {
        match self {
            Self::Player(player) => {
                player.seek(secs);
                black_box(player.frame());
            }
            Self::Batch(batch, handles) => {
                handles
                    .iter()
                    .for_each(|&it| batch.get_mut(it).into_iter().for_each(|it| it.seek(secs)));
                black_box(batch.frame());
            }
        }
    }

    fn stats(&self) -> Stats {
        match self {
            Self::Player(player) => player.stats(),
            Self::Batch(batch, _) => batch.stats(),
        }
    }
}

/// Times `frames` frames from `from_secs` on, after one untimed frame that fills the pool.
pub fn run(subject: &mut Subject, from_secs: f64, frames: u32, mut progress: impl FnMut()) -> Run {
    subject.fill(from_secs - FRAME_SECS);
    let (mut secs, mut particles) = (0.0, 0);
    for frame in 0..frames {
        let started = Instant::now();
        subject.fill(from_secs + f64::from(frame) * FRAME_SECS);
        secs += started.elapsed().as_secs_f64();
        particles += subject.stats().live;
        progress();
    }
    Run {
        frames,
        threads: subject.machine().threads.get(),
        live: particles as f64 / f64::from(frames),
        ns_per_particle: (particles > 0).then(|| secs * 1e9 / particles as f64),
        ms_per_frame: secs * 1e3 / f64::from(frames),
    }
}

/// One frame after another of `count` copies in a batch, on one thread. The unit is a quad.
pub(super) fn batch<'a>(effect: &Effect, count: u32) -> Result<Trial<'a>> {
    let (effect, mut batch) = (CompiledEffect::new(effect, "")?, Batch::new());
    batch.set_threads(NonZeroUsize::MIN);
    // The copies start at different times, as in a game, so their births fall on different frames.
    for nth in 0..count {
        batch.spawn(&effect, place_of(nth))?;
        batch.advance(0.37 * FRAME_SECS);
    }
    let mut frame = move || -> Result<usize> {
        batch.advance(FRAME_SECS);
        Ok(black_box(batch.frame().0).len())
    };
    (0..240).try_for_each(|_| frame().map(drop))?;
    Ok(repeating(frame))
}

fn place_of(nth: u32) -> Placement {
    Placement::at([nth % 32, nth / 32].map(|it| 1.0 + 16.0 * it as f32))
}

/// A player that has played long enough for its pool to reach a steady state.
pub(super) fn warm(effect: &Effect, threads: usize) -> Result<Player> {
    let mut player = Player::new(effect)?;
    player.set_threads(NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN));
    // Play for a while: pages that a seek has just filled are fuller than they are after deaths.
    for eighth in -16..=0 {
        player.seek(FULL_SECS + f64::from(eighth) / 8.0);
        player.frame();
    }
    Ok(player)
}

/// One frame after another. The unit is a quad.
pub(super) fn steady<'a>(mut player: Player) -> Trial<'a> {
    repeating(move || {
        player.advance(FRAME_SECS);
        Ok(black_box(player.frame()).len())
    })
}

/// Like [`steady`], with each frame's vertices too.
pub(super) fn with_vertices<'a>(effect: &Effect) -> Result<Trial<'a>> {
    let (compiled, mut mesh) = (CompiledEffect::new(effect, "")?, Mesh::default());
    let mut player = warm(effect, 1)?;
    Ok(repeating(move || {
        player.advance(FRAME_SECS);
        mesh.fill(player.frame(), compiled.atlas(), 1.0);
        Ok(black_box(mesh.vertices()).len() / 4)
    }))
}

/// The frame at `secs`, from an empty pool.
pub(super) fn cold<'a>(mut player: Player, secs: f64) -> Trial<'a> {
    player.seek(secs);
    repeating(move || {
        player.clear_pool();
        Ok(black_box(player.frame()).len())
    })
}

/// A cold seek to the moment of a preset that takes the most work. The unit is a seek.
pub(super) fn slowest_cold_seek<'a>(name: &str) -> Result<Trial<'a>> {
    let effect = CompiledEffect::builtin(name).context("there is no such preset")?;
    let (mut player, duration_secs) = (Player::of(&effect), effect.effect().duration);
    player.set_threads(NonZeroUsize::MIN);
    let mut seek = move |fortieths: u32| {
        player.seek(duration_secs * f64::from(fortieths) / 40.0);
        player.clear_pool();
        black_box(player.frame());
        player.stats().quads + player.stats().steps
    };
    let slowest = (0..40).max_by_key(|&it| seek(it)).unwrap_or(0);
    Ok(repeating(move || {
        seek(slowest);
        Ok(1)
    }))
}

/// `emit(count)` and its first frame, each time after the last burst has died.
pub(super) fn bursts<'a>(mut player: Player, count: u32) -> Trial<'a> {
    repeating(move || {
        player.advance(2.0);
        player.emit(count);
        Ok(black_box(player.frame()).len())
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_preset_with_texts_and_pictures_can_be_timed() {
        assert!(super::slowest_cold_seek("ping").is_ok());
    }
}
