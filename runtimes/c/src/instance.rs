//! Controls one copy in a batch.

use std::ffi::c_char;
use std::ptr::null;

use spritz::{Handle, Run};

use crate::arguments::given;
use crate::batch::SpritzBatch;
use crate::content::{SpritzPicture, SpritzValue};
use crate::error::{Result, attempt, guard};
use crate::run::{self, SpritzHandle, SpritzPlacement};

fn find(batch: Option<&mut SpritzBatch>, handle: SpritzHandle) -> Result<&mut Run> {
    let instance = given(batch, "batch")?.batch.get_mut(Handle::from_bits(handle));
    Ok(instance.ok_or("that copy has finished, or was never in this batch")?)
}

/// See `spritz_player_seek`.
///
/// Each `spritz_instance_` function fails harmlessly once its copy has been freed.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_seek(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    seconds: f64,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::with_secs(it, Run::seek, seconds)))
}

/// See `spritz_player_time`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_time(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> f64 {
    guard(|| find(batch, handle).map(|it| it.time_secs()))
}

/// See `spritz_player_set_speed`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_speed(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    speed: f64,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::set_speed(it, speed)))
}

/// See `spritz_player_set_paused`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_paused(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    is_paused: bool,
) -> bool {
    attempt(|| find(batch, handle).map(|it| it.set_paused(is_paused)))
}

/// See `spritz_player_set_kept`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_kept(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    is_kept: bool,
) -> bool {
    attempt(|| find(batch, handle).map(|it| it.set_kept(is_kept)))
}

/// See `spritz_player_set_seed`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_seed(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    seed: u32,
) -> bool {
    attempt(|| find(batch, handle).map(|it| it.set_seed(seed)))
}

/// See `spritz_player_set_placement`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_placement(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    placement: SpritzPlacement,
) -> bool {
    attempt(|| {
        find(batch, handle)
            .and_then(|it| placement.checked().map(|placement| it.set_placement(placement)))
    })
}

/// See `spritz_player_set_fit`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_fit(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    fit: u32,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::set_fit(it, fit)))
}

/// See `spritz_player_set_motion`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_motion(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    motion: u32,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::set_motion(it, motion)))
}

/// See `spritz_player_set_screen_size`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_screen_size(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    width: f32,
    height: f32,
) -> bool {
    attempt(|| {
        find(batch, handle).and_then(|it| run::with_size(it, Run::set_screen_size, [width, height]))
    })
}

/// See `spritz_player_set_host_size`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_host_size(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    width: f32,
    height: f32,
) -> bool {
    attempt(|| {
        find(batch, handle).and_then(|it| run::with_size(it, Run::set_host_size, [width, height]))
    })
}

/// See `spritz_player_emit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_emit(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    emitter: *const c_char,
    count: u32,
    x: f32,
    y: f32,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| {
        find(batch, handle)
            .and_then(|it| unsafe { run::emit(it, (emitter, count, [x, y]), null(), 0) })
    })
}

/// See `spritz_player_emit_with_values`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_emit_with_values(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    emitter: *const c_char,
    count: u32,
    x: f32,
    y: f32,
    values: *const SpritzValue,
    value_count: usize,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| {
        find(batch, handle)
            .and_then(|it| unsafe { run::emit(it, (emitter, count, [x, y]), values, value_count) })
    })
}

/// See `spritz_player_set_origin`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_origin(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    x: f32,
    y: f32,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::with_point(it, Run::set_origin, [x, y])))
}

/// See `spritz_player_jump_origin`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_jump_origin(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    x: f32,
    y: f32,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::with_point(it, Run::jump_origin, [x, y])))
}

/// See `spritz_player_set_target`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_target(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    x: f32,
    y: f32,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::with_point(it, Run::set_target, [x, y])))
}

/// See `spritz_player_set_parameter`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_set_parameter(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    name: *const c_char,
    numbers: *const f64,
    count: usize,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| {
        find(batch, handle).and_then(|it| unsafe { run::set_parameter(it, name, numbers, count) })
    })
}

/// See `spritz_player_set_text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_set_text(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    name: *const c_char,
    text: *const c_char,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(batch, handle).and_then(|it| unsafe { run::set_text(it, name, text) }))
}

/// See `spritz_player_set_picture`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_set_picture(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    name: *const c_char,
    picture: Option<&SpritzPicture>,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(batch, handle).and_then(|it| unsafe { run::set_picture(it, name, picture) }))
}

/// See `spritz_player_set_variant`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_set_variant(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    name: *const c_char,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(batch, handle).and_then(|it| unsafe { run::set_variant(it, name) }))
}

/// See `spritz_player_fire`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_fire(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    name: *const c_char,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(batch, handle).and_then(|it| unsafe { run::fire(it, name) }))
}

/// See `spritz_player_set_order`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_instance_set_order(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    emitter: *const c_char,
    order: *const u32,
    count: usize,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| {
        find(batch, handle).and_then(|it| unsafe { run::set_order(it, emitter, order, count) })
    })
}

/// See `spritz_player_release`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_release(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    attempt(|| find(batch, handle).map(Run::release))
}

/// See `spritz_player_stop`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_stop(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    attempt(|| find(batch, handle).map(Run::stop))
}

/// See `spritz_player_skip`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_skip(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    attempt(|| find(batch, handle).map(Run::skip))
}

/// See `spritz_player_is_finished`. A copy that has been freed has finished.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_is_finished(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    guard(|| {
        Ok(given(batch, "batch")?
            .batch
            .get(Handle::from_bits(handle))
            .is_none_or(|it| it.is_finished()))
    })
}

/// See `spritz_player_is_idle`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_is_idle(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    guard(|| find(batch, handle).map(|it| it.is_idle()))
}

/// See `spritz_player_arrivals`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_arrivals(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    from_seconds: f64,
    to_seconds: f64,
) -> u64 {
    guard(|| find(batch, handle).map(|it| it.arrivals(from_seconds, to_seconds)))
}

/// See `spritz_player_set_history`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_set_history(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
    seconds: f64,
) -> bool {
    attempt(|| find(batch, handle).and_then(|it| run::set_history(it, seconds)))
}

/// See `spritz_player_clear_input`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_instance_clear_input(
    batch: Option<&mut SpritzBatch>,
    handle: SpritzHandle,
) -> bool {
    attempt(|| find(batch, handle).map(Run::clear_input))
}
