//! The wgpu renderer: one instance buffer, one upload and one draw for a whole effect or batch.
//! Only a change of `blend`, the end of a cut and a widget each take another draw.

pub mod pipeline;
mod report;
mod shading;

use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytemuck::{Pod, Zeroable};
use spritz_core::effect::Blend;
use spritz_core::render::View;
use spritz_core::sim::{Cut, Draw, Frame, Quad};
use spritz_core::sprite::Atlas;

use pipeline::{AtlasTextures, Pipeline};
use shading::Variant;

pub use report::{GpuError, GpuWork};
pub use shading::GpuTarget;

const QUAD_BYTES: u64 = size_of::<Quad>() as u64;

/// Draws the frames of one player or one batch into a render pass that the host owns.
///
/// Each frame, call [`Self::prepare`] and then [`Self::draw`]. Uploads run ahead of the passes in
/// a submission, so each frame in one submission needs a renderer of its own.
#[derive(Debug)]
pub struct GpuRenderer {
    pipeline: Pipeline,
    view_buffer: wgpu::Buffer,
    /// It starts with an empty quad, which is the neighbour of the frame's first.
    quad_buffer: wgpu::Buffer,
    /// The frame's cuts, each at a multiple of the device's alignment.
    cut_buffer: wgpu::Buffer,
    cut_bytes: Vec<u8>,
    /// For each draw: its pipeline, its quads, and where its cut is.
    runs: Vec<(Variant, Range<u32>, u32)>,
    #[doc(hidden)]
    pub draw_mode: DrawMode,
    // What the GPU holds, so that nothing is sent twice.
    view: ViewUniform,
    frame_id: Option<u64>,
    atlas: Option<(Arc<AtlasTextures>, wgpu::BindGroup)>,
    work: GpuWork,
    /// Kept outside `work` and atomic, since `draw` takes `&self`.
    draws: AtomicUsize,
}

/// The red, green and blue that each quad adds in [`DrawMode::Overdraw`]. Must match
/// `shaders/particles.wgsl`.
pub const OVERDRAW_HEAT: [f32; 3] = [1.0 / 32.0, 1.0 / 128.0, 1.0 / 8.0];

/// How quads are shaded. Only the editor uses the modes other than `Plain`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawMode {
    #[default]
    Plain,
    /// Nearest-neighbour sampling, which gives texels hard edges.
    Nearest,
    /// A heat map of how many quads cover each pixel.
    Overdraw,
}

// Must match `View` in `shaders/particles.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct ViewUniform {
    size_px: [f32; 2],
    center_px: [f32; 2],
    scale: f32,
    overdraw_step: f32,
    is_blocky: u32,
    padding: u32,
}

impl GpuRenderer {
    /// A renderer for passes that draw into `target`.
    pub fn new(device: &wgpu::Device, target: GpuTarget) -> Self {
        Self::with_pipeline(Pipeline::new(device, target))
    }

    /// A renderer for another effect on the same kind of target. It compiles no shader, and an
    /// atlas that several siblings draw with is uploaded once.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self::with_pipeline(self.pipeline.clone())
    }

    fn with_pipeline(pipeline: Pipeline) -> Self {
        Self {
            view_buffer: pipeline.buffer(wgpu::BufferUsages::UNIFORM, size_of::<ViewUniform>()),
            quad_buffer: pipeline.buffer(wgpu::BufferUsages::VERTEX, 0),
            cut_buffer: pipeline.buffer(wgpu::BufferUsages::UNIFORM, size_of::<Cut>()),
            cut_bytes: Vec::new(),
            runs: Vec::new(),
            pipeline,
            draw_mode: DrawMode::Plain,
            view: ViewUniform::zeroed(),
            frame_id: None,
            atlas: None,
            work: GpuWork::default(),
            draws: AtomicUsize::new(0),
        }
    }

    /// Uploads whichever of the frame, the atlas and the view have changed. It does not draw the
    /// view's background, so the host should clear to that colour.
    ///
    /// # Errors
    /// If the frame or the atlas is past the device's limits. [`Self::draw`] then draws nothing.
    pub fn prepare(
        &mut self,
        queue: &wgpu::Queue,
        frame: Frame,
        atlas: &Atlas,
        view: &View,
    ) -> Result<(), GpuError> {
        (self.work, self.draws) = Default::default();
        self.runs.clear();
        let atlas = frame.atlas(atlas);
        if self.atlas.as_ref().is_none_or(|(textures, _)| textures.id() != atlas.id()) {
            let textures = self.pipeline.upload(queue, atlas, &mut self.work)?;
            let bindings = self.pipeline.bind([&self.view_buffer, &self.cut_buffer], &textures);
            self.atlas = Some((textures, bindings));
        }
        let view = ViewUniform {
            size_px: view.size_px.map(|side| side as f32),
            center_px: view.center_px,
            scale: view.scale,
            overdraw_step: if self.draw_mode == DrawMode::Overdraw {
                OVERDRAW_HEAT[0]
            } else {
                0.0
            },
            is_blocky: (self.draw_mode == DrawMode::Nearest).into(),
            padding: 0,
        };
        if self.view != view {
            queue.write_buffer(&self.view_buffer, 0, bytemuck::bytes_of(&view));
            self.work.count(size_of::<ViewUniform>());
            self.view = view;
        }
        let is_new = self.frame_id != Some(frame.id) && !frame.is_empty();
        if is_new {
            self.make_room(frame.len())?;
            self.upload(queue, frame);
            self.frame_id = Some(frame.id);
        }
        self.plan_draws(frame);
        if is_new && !self.cut_bytes.is_empty() {
            self.upload_cuts(queue);
        }
        Ok(())
    }

    /// Draws the prepared frame over whatever the pass has drawn.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.draw_part(pass, ..);
    }

    /// Draws only the quads with these indices, such as those behind a [`Widget`](crate::Widget).
    pub fn draw_part(&self, pass: &mut wgpu::RenderPass, quads: impl RangeBounds<usize>) {
        let (Some((_, bindings)), Some((first, ..))) = (&self.atlas, self.runs.first()) else {
            return;
        };
        let index = |bound: Bound<&usize>, [if_in, if_out]: [usize; 2], otherwise| match bound {
            Bound::Included(it) => u32::try_from(it.saturating_add(if_in)).unwrap_or(u32::MAX),
            Bound::Excluded(it) => u32::try_from(it.saturating_add(if_out)).unwrap_or(u32::MAX),
            Bound::Unbounded => otherwise,
        };
        let (start, end) =
            (index(quads.start_bound(), [0, 1], 0), index(quads.end_bound(), [1, 0], u32::MAX));
        // A piece of a strip reads the quads before and after its own from the same buffer.
        for (slot, first) in (0..).zip([1, 0, 2]).take(if first.has_strips { 3 } else { 1 }) {
            pass.set_vertex_buffer(slot, self.quad_buffer.slice(first * QUAD_BYTES..));
        }
        for (variant, quads, cut_offset) in &self.runs {
            let quads = quads.start.max(start)..quads.end.min(end);
            if !quads.is_empty() {
                pass.set_bind_group(0, bindings, &[*cut_offset]);
                pass.set_pipeline(self.pipeline.variant(*variant));
                pass.draw(0..4, quads);
                self.draws.fetch_add(1, Ordering::Relaxed);
            }
        }
    }

    /// The uploads and draws of the latest frame.
    #[doc(hidden)]
    pub fn work(&self) -> GpuWork {
        GpuWork { draws: self.draws.load(Ordering::Relaxed), ..self.work }
    }

    fn plan_draws(&mut self, frame: Frame) {
        self.cut_bytes.clear();
        for Draw { quads, blend, cut, .. } in frame.draws() {
            let blend = if self.draw_mode == DrawMode::Overdraw { Blend::Normal } else { blend };
            let variant = Variant { blend, has_strips: frame.has_strips(), is_cut: cut.is_some() };
            let offset = cut.map_or(0, |cut| {
                let alignment = self.pipeline.device.limits().min_uniform_buffer_offset_alignment;
                let (offset, mut uniform) =
                    (self.cut_bytes.len().next_multiple_of(alignment as usize), *cut.uniform());
                // Here an instance counts from the start of the frame, and not from that of its draw.
                uniform[1][3] += quads.start as f32;
                self.cut_bytes.resize(offset, 0);
                self.cut_bytes.extend(bytemuck::bytes_of(&uniform));
                offset as u32
            });
            self.runs.push((variant, quads.start as u32..quads.end as u32, offset));
        }
    }

    fn upload_cuts(&mut self, queue: &wgpu::Queue) {
        if self.cut_buffer.size() < self.cut_bytes.len() as u64 {
            let bytes = self.cut_bytes.len().next_power_of_two();
            self.cut_buffer = self.pipeline.buffer(wgpu::BufferUsages::UNIFORM, bytes);
            if let Some((textures, bindings)) = &mut self.atlas {
                *bindings = self.pipeline.bind([&self.view_buffer, &self.cut_buffer], textures);
            }
        }
        queue.write_buffer(&self.cut_buffer, 0, &self.cut_bytes);
        self.work.count(self.cut_bytes.len());
    }

    /// One write puts the quads in place, and an empty one after them.
    fn upload(&mut self, queue: &wgpu::Queue, frame: Frame) {
        let bytes: &[u8] = bytemuck::cast_slice(frame.quads);
        let size = wgpu::BufferSize::new(bytes.len() as u64 + QUAD_BYTES);
        if let Some(mut room) =
            size.and_then(|it| queue.write_buffer_with(&self.quad_buffer, QUAD_BYTES, it))
        {
            room.slice(..bytes.len()).copy_from_slice(bytes);
            room.slice(bytes.len()..).copy_from_slice(&[0; QUAD_BYTES as usize]);
        }
        self.work.count(bytes.len());
    }

    fn make_room(&mut self, count: usize) -> Result<(), GpuError> {
        // The empty quads at both ends take room too.
        let limit = (self.pipeline.device.limits().max_buffer_size / QUAD_BYTES) as usize - 2;
        if count > limit {
            return Err(GpuError::TooManyQuads { count, limit });
        }
        let capacity = ((self.quad_buffer.size() / QUAD_BYTES) as usize).saturating_sub(2);
        // A small buffer is never shrunk, so that bursts do not keep reallocating it.
        if count > capacity || capacity > (count * 8).max(1 << 18) {
            let bytes = (count.next_power_of_two().clamp(256, limit) + 2) * size_of::<Quad>();
            self.quad_buffer = self.pipeline.buffer(wgpu::BufferUsages::VERTEX, bytes);
        }
        Ok(())
    }
}

impl GpuWork {
    fn count(&mut self, bytes: usize) {
        self.uploads += 1;
        self.uploaded_bytes += bytes;
    }
}
