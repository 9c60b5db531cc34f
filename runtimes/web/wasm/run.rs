//! Passes calls on to a run, whether that is a batch's or a player's.

use std::cell::{Cell, RefCell};

use spritz::{Emit, Event, Fit, Motion, Placement, Player, Pose, Run, Value};

use crate::exchange::{Bytes, reply};
use crate::json::{self, Each, Json, Object};
use crate::or_reply;

/// A reference to any run is two words, so the TypeScript passes the address of one.
type Lent<'a> = &'a mut &'a mut Run;

/// Gives that address, which stands for `run` until another is lent.
pub fn lend(run: &mut Run) -> *mut *mut Run {
    thread_local! {
        static LENT: Cell<*mut Run> = const { Cell::new(std::ptr::null_mut::<Player>()) };
    }
    LENT.set(run);
    LENT.with(Cell::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn run_advance(run: Lent, secs: f64) {
    run.advance(secs);
}

#[unsafe(no_mangle)]
extern "C" fn run_seek(run: Lent, secs: f64) {
    run.seek(secs);
}

#[unsafe(no_mangle)]
extern "C" fn run_time(run: Lent) -> f64 {
    run.time_secs()
}

/// Returns the number of arrivals, -1 for the end, or 0 if it has no event. For a cue, it returns -2, and
/// replies with its name, its time and its sound.
#[unsafe(no_mangle)]
extern "C" fn run_next_event(run: Lent) -> f64 {
    match run.events().next() {
        Some(Event::Arrived(count)) => count as f64,
        Some(Event::Finished) => -1.0,
        Some(Event::Cue(cue)) => {
            reply(json::to_string(&Object(&[
                ("name", &&*cue.name),
                ("time", &cue.time_secs),
                ("sound", &cue.sound.as_deref()),
            ])));
            -2.0
        }
        _ => 0.0,
    }
}

#[unsafe(no_mangle)]
extern "C" fn run_is_idle(run: Lent) -> bool {
    run.is_idle()
}

#[unsafe(no_mangle)]
extern "C" fn run_will_finish(run: Lent) -> bool {
    run.will_finish()
}

#[unsafe(no_mangle)]
extern "C" fn run_is_paused(run: Lent) -> bool {
    run.is_paused()
}

#[unsafe(no_mangle)]
extern "C" fn run_is_kept(run: Lent) -> bool {
    run.is_kept()
}

#[unsafe(no_mangle)]
extern "C" fn run_speed(run: Lent) -> f64 {
    run.speed()
}

#[unsafe(no_mangle)]
extern "C" fn run_set_speed(run: Lent, speed: f64) {
    run.set_speed(speed);
}

#[unsafe(no_mangle)]
extern "C" fn run_set_paused(run: Lent, is_paused: bool) {
    run.set_paused(is_paused);
}

#[unsafe(no_mangle)]
extern "C" fn run_set_kept(run: Lent, is_kept: bool) {
    run.set_kept(is_kept);
}

#[unsafe(no_mangle)]
extern "C" fn run_set_seed(run: Lent, seed: u32) {
    run.set_seed(seed);
}

#[unsafe(no_mangle)]
extern "C" fn run_set_release(run: Lent, secs: f64) {
    run.set_release_secs(Some(secs));
}

#[unsafe(no_mangle)]
extern "C" fn run_set_history(run: Lent, secs: f64) {
    run.set_history_secs(secs);
}

#[unsafe(no_mangle)]
extern "C" fn run_place(
    run: Lent,
    x: f32,
    y: f32,
    degrees: f32,
    scale: f32,
    red: f32,
    green: f32,
    blue: f32,
    opacity: f32,
) {
    run.set_placement(
        Placement::at([x, y]).angle(degrees).scale(scale).tint([red, green, blue, opacity]),
    );
}

/// The twin of its list is `FITS` in `src/options.ts`.
#[unsafe(no_mangle)]
extern "C" fn run_set_fit(run: Lent, index: usize) {
    run.set_fit([Fit::Screen, Fit::Pixels, Fit::Host][index]);
}

/// The twin of its list is `MOTIONS` in `src/options.ts`.
#[unsafe(no_mangle)]
extern "C" fn run_set_motion(run: Lent, index: usize) {
    run.set_motion([Motion::Full, Motion::Steady, Motion::Reduced][index]);
}

/// Replies with the `widgets` that `spritz dump` lists.
#[unsafe(no_mangle)]
extern "C" fn run_widgets(run: Lent) {
    let write = |(name, pose): &(&str, Pose), out: &mut String| {
        Object(&[
            ("name", name),
            ("x", &pose.offset[0]),
            ("y", &pose.offset[1]),
            ("rotation", &pose.angle_degrees),
            ("scale", &pose.scale),
            ("opacity", &pose.opacity),
        ])
        .write(out);
    };
    reply(json::to_string(&Each(&Vec::from_iter(run.widgets()), &write)));
}

#[unsafe(no_mangle)]
extern "C" fn run_set_screen_size(run: Lent, width: f32, height: f32) {
    run.set_screen_size([width, height]);
}

#[unsafe(no_mangle)]
extern "C" fn run_set_host_size(run: Lent, width: f32, height: f32) {
    run.set_host_size([width, height]);
}

#[unsafe(no_mangle)]
extern "C" fn run_set_variant(run: Lent, name: Box<Bytes>) -> bool {
    or_reply(run.set_variant(name.text())).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn run_set(run: Lent, name: Box<Bytes>, value: Box<Value>) -> bool {
    or_reply(run.set_parameter(name.text(), *value)).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn run_set_origin(run: Lent, x: f32, y: f32) {
    run.set_origin([x, y]);
}

#[unsafe(no_mangle)]
extern "C" fn run_set_target(run: Lent, x: f32, y: f32) {
    run.set_target([x, y]);
}

thread_local! {
    /// The values of the next burst, each with its parameter's name.
    static BURST_VALUES: RefCell<Vec<(Bytes, Value)>> = RefCell::default();
}

#[unsafe(no_mangle)]
extern "C" fn burst_clear() {
    BURST_VALUES.take();
}

#[unsafe(no_mangle)]
extern "C" fn burst_set(name: Box<Bytes>, value: Box<Value>) {
    BURST_VALUES.with_borrow_mut(|it| it.push((*name, *value)));
}

#[unsafe(no_mangle)]
extern "C" fn run_show_arrived_pictures(run: Lent) {
    run.show_arrived_pictures();
}

#[unsafe(no_mangle)]
extern "C" fn run_emit(run: Lent, count: u32, emitter: Option<Box<Bytes>>, x: f32, y: f32) -> bool {
    let emit = Emit::new(count).offset([x, y]);
    let index = emitter.map(|name| run.effect().emitter_index(name.text())).transpose();
    let given = BURST_VALUES.take();
    let values = Vec::from_iter(given.iter().map(|(name, value)| (name.text(), value.clone())));
    or_reply(
        index.and_then(|it| run.emit_with_values(it.map_or(emit, |it| emit.emitter(it)), &values)),
    )
    .is_some()
}

#[unsafe(no_mangle)]
extern "C" fn run_release(run: Lent) {
    run.release();
}

#[unsafe(no_mangle)]
extern "C" fn run_stop(run: Lent) {
    run.stop();
}

#[unsafe(no_mangle)]
extern "C" fn run_skip(run: Lent) {
    run.skip();
}

#[unsafe(no_mangle)]
extern "C" fn run_cancel(run: Lent) {
    run.cancel();
}

#[unsafe(no_mangle)]
extern "C" fn run_fire(run: Lent, name: Box<Bytes>) -> bool {
    or_reply(run.fire(name.text())).is_some()
}
