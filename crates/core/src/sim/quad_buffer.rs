//! The quads of a frame, filled by one copy of an effect after another.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use bytemuck::Zeroable;

use super::playback::{Layers, Playback, Presentation, Showing};
use crate::sim::frame::{Contents, Frame};
use crate::sim::kernel::Scratch;
use crate::sim::pool::Stats;
use crate::sim::quad::Quad;
use crate::sim::simd::{MOST_LANES, Machine};
use crate::sim::slots::ALWAYS_KEPT_PARTICLES;
use crate::sprite::content::ContentSprites;

/// Below this many particles for each, waking a thread costs more than it saves.
const PARTICLES_PER_THREAD: usize = 16_000;
/// Beyond this many particles, reading ahead saves more than it costs.
const CACHED_PARTICLES: usize = 50_000;

#[derive(Default)]
pub struct QuadBuffer {
    /// Longer than the frame, so that a kernel can write whole vectors.
    quads: Vec<Quad>,
    /// The id of the frame in `quads`, until something changes.
    id: Option<u64>,
    contents: Contents,
    layers: Layers,
    /// Once a copy has been [shown](Playback::show), it has that copy's quads as the kernels wrote them.
    showing: Showing,
    stats: Stats,
}

impl QuadBuffer {
    /// Notes that the next frame will differ from the last.
    #[inline]
    pub fn invalidate(&mut self) {
        self.id = None;
    }

    /// Has `fill` append every copy's quads, unless nothing has changed since the last frame.
    #[inline]
    pub fn frame(&mut self, fill: impl FnOnce(&mut Self)) -> Frame<'_> {
        static FRAMES: AtomicU64 = AtomicU64::new(0);
        let Stats { live, quads, left_out, .. } = std::mem::take(&mut self.stats);
        if self.id.is_some() {
            (self.stats.live, self.stats.quads, self.stats.left_out) = (live, quads, left_out);
        } else {
            self.contents = Contents::default();
            self.layers.clear();
            fill(self);
            self.stats.evaluations = self.stats.quads;
        }
        let id = *self.id.get_or_insert_with(|| FRAMES.fetch_add(1, Ordering::Relaxed));
        let Layers { cuts, widgets } = &self.layers;
        Frame {
            quads: &self.quads[..self.stats.quads],
            id,
            contents: self.contents,
            cuts,
            widgets,
            own_atlas: None,
        }
    }

    /// Appends the quads of one copy.
    #[inline]
    pub fn append(
        &mut self,
        machine: Machine,
        playback: &mut Playback,
        (presentation, sprites): (Presentation, Option<&mut ContentSprites>),
    ) {
        let start = self.stats.quads;
        self.evaluate(machine, playback, presentation);
        playback.arrange(machine.level, &mut self.quads[start..self.stats.quads]);
        let has_pieces = playback.emitters().has_pieces;
        if has_pieces {
            let particles = &self.quads[start..self.stats.quads];
            playback.show((machine.level, presentation), particles, sprites, &mut self.showing);
            self.swap_in_shown(start);
        }
        if playback.emitters().has_layers {
            let counts = has_pieces.then_some(&self.showing.counts[..]);
            playback.add_layers((start, counts), presentation, &mut self.layers);
        }
        let Contents { has_strips, has_blends } = playback.emitters().contents;
        self.contents.has_strips |= has_strips;
        self.contents.has_blends |= has_blends;
    }

    /// The quads of the last copy, one for each particle or piece of a strip, if it has been shown.
    pub fn particles_of_last(&self) -> &[Quad] {
        &self.showing.quads
    }

    /// Swaps the quads from `start` on with those that show them.
    #[inline(never)]
    fn swap_in_shown(&mut self, start: usize) {
        let (shown, own_count) = (&mut self.showing.quads, self.stats.quads - start);
        let (shown_count, count) = (shown.len(), shown.len().max(own_count));
        shown.resize(count, Quad::zeroed());
        self.quads.resize(self.quads.len().max(start + count), Quad::zeroed());
        self.quads[start..start + count].swap_with_slice(shown);
        shown.truncate(own_count);
        self.stats.quads = start + shown_count;
        self.stats.left_out += self.showing.left_out;
    }

    /// Appends what the kernels write. Only a large copy is shared between threads.
    #[inline]
    fn evaluate(&mut self, machine: Machine, playback: &mut Playback, presentation: Presentation) {
        let (level, start) = (machine.level, self.stats.quads);
        playback.plan(level, &mut self.stats);
        let end = self.stats.quads;
        if self.quads.len() < end + MOST_LANES {
            // With room to spare, since the count of a steady effect still wanders.
            self.resize(start, end + end / 16 + 4 * MOST_LANES);
        }
        let (mut rest, threads) = (&mut self.quads[start..], (end - start) / PARTICLES_PER_THREAD);
        let is_large = end - start > CACHED_PARTICLES;
        if cfg!(target_family = "wasm") || threads.min(machine.threads.get()) <= 1 {
            let mut first = 0;
            return Scratch::with(|scratch| {
                playback.for_each_job(
                    presentation,
                    #[inline(always)]
                    |job| {
                        let quads = &mut rest[first..];
                        first += job.quad_count();
                        self.stats.steps += job.fill(level, scratch, quads, is_large);
                    },
                );
            });
        }
        let (mut jobs, steps) = (Vec::new(), AtomicUsize::new(0));
        playback.for_each_job(presentation, |job| {
            jobs.push((rest.split_off_mut(..job.quad_count()).unwrap_or_default(), job));
        });
        machine.share(threads, jobs.into_iter(), |(quads, job)| {
            steps.fetch_add(
                Scratch::with(|scratch| job.fill(level, scratch, quads, is_large)),
                Ordering::Relaxed,
            );
        });
        self.stats.steps += steps.into_inner();
    }

    /// Frees most of its memory if the frame needs little of it. Returns whether it did.
    #[inline]
    pub fn shrink(&mut self) -> bool {
        let count = self.stats.quads;
        let is_too_large = self.quads.len() > ALWAYS_KEPT_PARTICLES.max(4 * count);
        if is_too_large {
            self.resize(count, count);
        }
        is_too_large
    }

    /// What the last frame held and took. Only the quads count toward its memory.
    pub fn stats(&self) -> Stats {
        Stats { bytes: self.quads.capacity() * size_of::<Quad>(), ..self.stats }
    }

    /// Keeps the first `kept` quads. The rest are freed first, which halves the peak of memory.
    #[cold]
    fn resize(&mut self, kept: usize, len: usize) {
        self.quads.truncate(kept);
        self.quads.shrink_to_fit();
        self.quads.reserve_exact(len - kept);
        self.quads.resize(len, Quad::zeroed());
    }
}
