//! A batch, and its frames.
//!
//! A copy is named by its handle's number. The TypeScript frees each copy itself, once it has told its
//! listeners that it has finished, so it never names one that is gone.

use std::ops::Range;

use spritz::effect::Blend;
use spritz::{Batch, CompiledEffect, Cut, Handle, Mesh, Placement, Run};

use crate::exchange::Span;
use crate::or_reply;
use crate::run::lend;

#[derive(Default)]
pub struct Scene {
    batch: Batch,
    mesh: Mesh,
    draws: Vec<Draw>,
    /// For each run: its handle, its first quad, its first in front of its host, and the end of its quads.
    stretches: Vec<[usize; 4]>,
    drawing: Drawing,
    /// For each level of a sprite: the fields of a `LevelCopy` in `src/frame.ts`.
    copies: Vec<[usize; 8]>,
    /// The answer of the last function that lists something.
    listed: Span,
}

/// One draw. Its twin is in `src/frame.ts`.
#[repr(C)]
struct Draw {
    blend: u32,
    /// These two count indices, or quads.
    first: usize,
    count: usize,
    is_cut: u32,
    cut: [[f32; 4]; 6],
}

/// What a renderer needs. Its twin is `src/frame.ts`.
#[derive(Default)]
#[repr(C)]
pub struct Drawing {
    quads: Span,
    vertices: Span,
    indices: Span,
    draws: Span,
    atlas_pixels: Span,
    sprite_table: Span,
    atlas_size_px: [u32; 2],
    atlas_id: u32,
    has_strips: u32,
    stretches: Span,
}

#[unsafe(no_mangle)]
extern "C" fn batch_new(has_pixels: bool) -> Box<Scene> {
    let mut scene = Box::<Scene>::default();
    if !has_pixels {
        scene.batch = Batch::with_laid_out_atlas();
    }
    scene.batch.set_screen_scale(1.0);
    scene
}

#[unsafe(no_mangle)]
extern "C" fn batch_free(_: Box<Scene>) {}

/// Returns the copy's handle, or 0.
#[unsafe(no_mangle)]
extern "C" fn batch_spawn(scene: &mut Scene, effect: &CompiledEffect) -> f64 {
    or_reply(scene.batch.spawn(effect, Placement::default())).map_or(0.0, |it| it.to_bits() as f64)
}

/// Simulates, and returns the number of quads.
#[unsafe(no_mangle)]
extern "C" fn batch_count(scene: &mut Scene) -> usize {
    scene.batch.frame().0.len()
}

/// Simulates. Its draws count indices if it is to have vertices, and quads if not.
#[unsafe(no_mangle)]
extern "C" fn batch_draw(scene: &mut Scene, scale: f32, has_vertices: bool) -> &Drawing {
    let Scene { batch, mesh, draws, stretches, drawing, .. } = scene;
    batch.set_screen_scale(scale);
    let (frame, atlas) = batch.frame();
    draws.clear();
    let mut add_draw = |blend, range: Range<usize>, cut: Option<Cut>| {
        let blend = match blend {
            Blend::Multiply => 1,
            Blend::Screen => 2,
            _ => 0,
        };
        let (is_cut, cut) = (cut.is_some().into(), cut.map(|it| *it.uniform()).unwrap_or_default());
        draws.push(Draw { blend, first: range.start, count: range.len(), is_cut, cut });
    };
    if has_vertices {
        mesh.fill(frame, atlas, scale);
        mesh.runs().iter().for_each(|(blend, indices)| add_draw(*blend, indices.clone(), None));
    } else {
        frame.draws().for_each(|it| add_draw(it.blend, it.quads, it.cut));
    }
    let hosts = frame.widgets().iter().filter(|it| &*it.name == "host");
    let hosts = Vec::from_iter(hosts.map(|it| (it.handle, it.quads_behind)));
    *drawing = Drawing {
        quads: Span::of(frame.quads()),
        vertices: Span::of(mesh.vertices()),
        indices: Span::of(mesh.indices()),
        draws: Span::of(draws),
        atlas_pixels: Span::of(atlas.pixels()),
        sprite_table: Span::of(atlas.sprite_table()),
        atlas_size_px: atlas.size_px(),
        atlas_id: atlas.id() as u32,
        has_strips: frame.has_strips().into(),
        stretches: Span::default(),
    };
    stretches.clear();
    let mut hosts = hosts.into_iter().peekable();
    for (handle, quads) in batch.quads_of_copies() {
        let own = std::iter::from_fn(|| hosts.next_if(|it| it.0 == Some(handle))).last();
        stretches.push([
            handle.to_bits() as usize,
            quads.start,
            own.map_or(quads.start, |it| it.1),
            quads.end,
        ]);
    }
    drawing.stretches = Span::of(stretches);
    drawing
}

/// The rectangles of the last frame's atlas that have changed since it had `id`, if it can tell.
#[unsafe(no_mangle)]
extern "C" fn batch_atlas_changes(scene: &mut Scene, id: u32) -> Option<&Span> {
    scene.listed = Span::of(scene.batch.frame().1.changes_since(id.into())?);
    Some(&scene.listed)
}

/// What makes up the last frame's atlas.
#[unsafe(no_mangle)]
extern "C" fn batch_level_copies(scene: &mut Scene) -> &Span {
    let copies = scene.batch.level_copies().into_iter().map(|it| {
        let ([left, top, width, height], address) =
            (it.rect.map(|it| it as usize), it.texels.as_ptr().expose_provenance());
        [it.number as usize, it.sprite, left, top, width, height, address, it.row_texels as usize]
    });
    scene.copies = copies.collect();
    scene.listed = Span::of(&scene.copies);
    &scene.listed
}

/// Lends a copy's run, until the batch next gains or loses a copy.
#[unsafe(no_mangle)]
extern "C" fn batch_run(scene: &mut Scene, handle: f64) -> *mut *mut Run {
    lend(scene.batch.get_mut(Handle::from_bits(handle as u64)).expect("it has not been removed"))
}

#[unsafe(no_mangle)]
extern "C" fn batch_remove(scene: &mut Scene, handle: f64) {
    scene.batch.remove(Handle::from_bits(handle as u64));
}

#[unsafe(no_mangle)]
extern "C" fn batch_cull(scene: &mut Scene, handle: f64, is_culled: bool) {
    scene
        .batch
        .get_mut(Handle::from_bits(handle as u64))
        .into_iter()
        .for_each(|it| it.set_culled(is_culled));
}
