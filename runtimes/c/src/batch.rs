//! Plays many copies of many effects.

use std::collections::VecDeque;
use std::ffi::CString;
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;

use spritz::{Batch, Event, Handle};

use crate::arguments::{finite, given};
use crate::effect::SpritzEffect;
use crate::error::{attempt, guard};
use crate::frame::{SpritzFrame, SpritzRect, Triangles};
use crate::quads::{Instances, SpritzQuads};
use crate::run::{self, SpritzEvent, SpritzHandle, SpritzPlacement};
use crate::widgets::{SpritzWidget, Widgets};

/// Plays any number of copies of any number of effects, with one atlas and one frame.
#[derive(Default)]
pub struct SpritzBatch {
    pub(crate) batch: Batch,
    triangles: Triangles,
    instances: Instances,
    widgets: Widgets,
    /// They are taken from the batch all at once, since that visits every copy.
    events: VecDeque<(SpritzHandle, Event)>,
    /// The name and the sound of the last cue that it has told of.
    cue_texts: [CString; 2],
}

fn with<T: Default>(batch: Option<&mut SpritzBatch>, work: impl FnOnce(&mut Batch) -> T) -> T {
    guard(|| Ok(work(&mut given(batch, "batch")?.batch)))
}

/// An empty batch.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_new() -> Option<Box<SpritzBatch>> {
    guard(|| Ok(Some(Box::default())))
}

/// Frees a batch with all its copies, or does nothing for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_free(batch: Option<Box<SpritzBatch>>) {
    drop(batch);
}

/// Starts a copy of an effect, which keeps the effect alive and frees itself when it has finished. The
/// first copy has the effect's own seed, and each further copy has the next. It fails if the effect and
/// those that are playing have more than 256 different sprites.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_spawn(
    batch: Option<&mut SpritzBatch>,
    effect: Option<&SpritzEffect>,
    placement: SpritzPlacement,
) -> SpritzHandle {
    guard(|| {
        let (batch, effect) = (&mut given(batch, "batch")?.batch, given(effect, "effect")?);
        Ok(batch.spawn(&effect.compiled, placement.checked()?)?.to_bits())
    })
}

/// Frees the copies that have finished, and moves every other's clock on. So a copy outlasts its last
/// step, and can still be asked about it.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_advance(batch: Option<&mut SpritzBatch>, seconds: f64) -> bool {
    attempt(|| {
        let batch = &mut given(batch, "batch")?.batch;
        finite([seconds], "time").map(|[secs]| batch.advance(secs))
    })
}

/// Takes an event of one of its copies into `out`. It returns false if there is none. Each copy's come in
/// order. Take them all in each frame: of the copies that have been freed, only the latest 1024 wait longer.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_next_event(
    batch: Option<&mut SpritzBatch>,
    out: Option<&mut MaybeUninit<SpritzEvent>>,
) -> bool {
    guard(|| {
        let SpritzBatch { batch, events, cue_texts, .. } = given(batch, "batch")?;
        if events.is_empty() {
            events.extend(batch.events().map(|(handle, event)| (handle.to_bits(), event)));
        }
        run::next_event(std::iter::from_fn(|| events.pop_front()), cue_texts, out)
    })
}

/// Fills `out` with the triangles of every copy, in the order in which they were spawned. `scale` is as
/// in `spritz_player_frame`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_frame(
    batch: Option<&mut SpritzBatch>,
    scale: f32,
    out: Option<&mut MaybeUninit<SpritzFrame>>,
) -> bool {
    attempt(|| {
        let SpritzBatch { batch, triangles, .. } = given(batch, "batch")?;
        batch.set_screen_scale(scale);
        let (frame, atlas) = batch.frame();
        given(out, "output")?.write(triangles.fill(frame, atlas, scale));
        Ok(())
    })
}

/// Like `spritz_batch_frame`, but it gives the quads as they are, for a host that can draw instances. That
/// is several times as quick, and less to upload.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_quads(
    batch: Option<&mut SpritzBatch>,
    scale: f32,
    out: Option<&mut MaybeUninit<SpritzQuads>>,
) -> bool {
    attempt(|| {
        let SpritzBatch { batch, instances, .. } = given(batch, "batch")?;
        batch.set_screen_scale(scale);
        let (frame, atlas) = batch.frame();
        given(out, "output")?.write(instances.fill(frame, atlas));
        Ok(())
    })
}

/// The rectangles of the atlas that have changed since it had the id `since`, and their number. It gives
/// NULL if it cannot tell; upload all of the atlas then, in a texture of its size. Call it right after you
/// have taken a frame. That frame's pointers stay valid, and the rectangles are for as long.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_atlas_changes(
    batch: Option<&mut SpritzBatch>,
    since: u64,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const SpritzRect {
    let first = guard(|| {
        let changes = given(batch, "batch")?.batch.frame().1.changes_since(since);
        given(count, "count")?.write(changes.map_or(0, <[_]>::len));
        Ok(changes.map(<[_]>::as_ptr))
    });
    first.unwrap_or_default().cast()
}

/// Like `spritz_player_widgets`, for every copy. A widget that is no longer listed is at rest.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_widgets(
    batch: Option<&mut SpritzBatch>,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const SpritzWidget {
    let first = guard(|| {
        let SpritzBatch { batch, triangles, widgets, .. } = given(batch, "batch")?;
        widgets.fill((batch.frame().0, triangles.widget_places()), count)
    });
    first.unwrap_or_default()
}

/// How many copies are playing.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_count(batch: Option<&mut SpritzBatch>) -> usize {
    with(batch, |it| it.len())
}

/// Whether a copy is still in the batch.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_contains(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    with(batch, |it| it.get(Handle::from_bits(handle)).is_some())
}

/// Ends a copy without the cues still to come, and frees it. Returns whether it was there.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_remove(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    with(batch, |it| it.remove(Handle::from_bits(handle)))
}

/// Ends every copy without the cues still to come, and frees them.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_clear(batch: Option<&mut SpritzBatch>) {
    with(batch, |it| it.clear());
}

/// The most threads that a frame may use. It starts as one for each core, and changes no output.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_batch_set_threads(batch: Option<&mut SpritzBatch>, threads: usize) {
    with(batch, |it| it.set_threads(NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN)));
}
