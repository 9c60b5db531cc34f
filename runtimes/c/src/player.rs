//! Plays one effect.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::num::NonZeroUsize;
use std::ptr::null;

use spritz::{CompiledEffect, Player, Run};

use crate::arguments::given;
use crate::content::{SpritzPicture, SpritzValue};
use crate::effect::SpritzEffect;
use crate::error::{Result, attempt, guard};
use crate::frame::{SpritzFrame, Triangles};
use crate::quads::{Instances, SpritzQuads};
use crate::run::{self, SpritzEvent, SpritzPlacement};
use crate::widgets::{SpritzWidget, Widgets};

/// Plays one effect. Its clock goes anywhere, in any order.
pub struct SpritzPlayer {
    player: Player,
    effect: CompiledEffect,
    triangles: Triangles,
    instances: Instances,
    widgets: Widgets,
    /// The name and the sound of the last cue that it has told of.
    cue_texts: [CString; 2],
}

fn find(player: Option<&mut SpritzPlayer>) -> Result<&mut Run> {
    Ok(&mut given(player, "player")?.player)
}

/// A player at time 0. It keeps its effect alive, whichever is freed first.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_new(
    effect: Option<&SpritzEffect>,
    seed: u32,
) -> Option<Box<SpritzPlayer>> {
    guard(|| {
        let effect = given(effect, "effect")?.compiled.clone();
        let mut player = Player::of(&effect);
        player.set_seed(seed);
        let (triangles, instances, widgets, cue_texts) = Default::default();
        Ok(Some(Box::new(SpritzPlayer {
            player,
            effect,
            triangles,
            instances,
            widgets,
            cue_texts,
        })))
    })
}

/// Frees a player, or does nothing for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_free(player: Option<Box<SpritzPlayer>>) {
    drop(player);
}

/// Moves the clock on by `seconds` times its speed.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_advance(player: Option<&mut SpritzPlayer>, seconds: f64) -> bool {
    attempt(|| find(player).and_then(|it| run::with_secs(it, Run::advance, seconds)))
}

/// Takes its oldest event into `out`. It returns false if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_next_event(
    player: Option<&mut SpritzPlayer>,
    out: Option<&mut MaybeUninit<SpritzEvent>>,
) -> bool {
    guard(|| {
        let SpritzPlayer { player, cue_texts, .. } = given(player, "player")?;
        run::next_event(player.events().map(|event| (0, event)), cue_texts, out)
    })
}

/// Fills `out` with the triangles at the clock's time. `scale` is the screen's pixels for each of the
/// frame's, which decides only how large a copy of each sprite to use.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_frame(
    player: Option<&mut SpritzPlayer>,
    scale: f32,
    out: Option<&mut MaybeUninit<SpritzFrame>>,
) -> bool {
    attempt(|| {
        let SpritzPlayer { player, effect, triangles, .. } = given(player, "player")?;
        let frame = player.frame();
        given(out, "output")?.write(triangles.fill(frame, frame.atlas(effect.atlas()), scale));
        Ok(())
    })
}

/// Like `spritz_player_frame`, but it gives the quads as they are, for a host that can draw instances.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_quads(
    player: Option<&mut SpritzPlayer>,
    out: Option<&mut MaybeUninit<SpritzQuads>>,
) -> bool {
    attempt(|| {
        let SpritzPlayer { player, effect, instances, .. } = given(player, "player")?;
        let frame = player.frame();
        given(out, "output")?.write(instances.fill(frame, frame.atlas(effect.atlas())));
        Ok(())
    })
}

/// The game's widgets that its effect moves, back to front, and their number. Call it right after you have
/// taken a frame. That frame's pointers stay valid, and the widgets are for as long. Put each widget back at
/// rest once the run has finished.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_widgets(
    player: Option<&mut SpritzPlayer>,
    count: Option<&mut MaybeUninit<usize>>,
) -> *const SpritzWidget {
    let first = guard(|| {
        let SpritzPlayer { player, triangles, widgets, .. } = given(player, "player")?;
        widgets.fill((player.frame(), triangles.widget_places()), count)
    });
    first.unwrap_or_default()
}

/// The most threads that a frame may use. It starts as one for each core, and changes no output.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_threads(
    player: Option<&mut SpritzPlayer>,
    threads: usize,
) -> bool {
    let threads = NonZeroUsize::new(threads).unwrap_or(NonZeroUsize::MIN);
    attempt(|| given(player, "player").map(|it| it.player.set_threads(threads)))
}

/// Sets the clock, forward or back. The arrivals that it passes over are not reported.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_seek(player: Option<&mut SpritzPlayer>, seconds: f64) -> bool {
    attempt(|| find(player).and_then(|it| run::with_secs(it, Run::seek, seconds)))
}

/// The clock, in seconds. It starts at 0.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_time(player: Option<&mut SpritzPlayer>) -> f64 {
    guard(|| find(player).map(|it| it.time_secs()))
}

/// Multiplies the steps of the clock by a number of at least 0.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_speed(player: Option<&mut SpritzPlayer>, speed: f64) -> bool {
    attempt(|| find(player).and_then(|it| run::set_speed(it, speed)))
}

/// While it is paused, only a seek moves its clock, and it does not finish.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_paused(
    player: Option<&mut SpritzPlayer>,
    is_paused: bool,
) -> bool {
    attempt(|| find(player).map(|it| it.set_paused(is_paused)))
}

/// While it is kept, it does not finish when its particles have died, and its clock then waits. That suits
/// one that waits for bursts. A stop lets it go.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_kept(player: Option<&mut SpritzPlayer>, is_kept: bool) -> bool {
    attempt(|| find(player).map(|it| it.set_kept(is_kept)))
}

/// Plays the effect with another seed.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_seed(player: Option<&mut SpritzPlayer>, seed: u32) -> bool {
    attempt(|| find(player).map(|it| it.set_seed(seed)))
}

/// Moves, turns, scales or tints all of it. Origins, targets and sizes are in the pixels of the frame, and a
/// later placement moves them along with the rest.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_placement(
    player: Option<&mut SpritzPlayer>,
    placement: SpritzPlacement,
) -> bool {
    attempt(|| {
        find(player).and_then(|it| placement.checked().map(|placement| it.set_placement(placement)))
    })
}

/// Chooses what decides its size. `fit` is a `SpritzFit`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_fit(player: Option<&mut SpritzPlayer>, fit: u32) -> bool {
    attempt(|| find(player).and_then(|it| run::set_fit(it, fit)))
}

/// Says how much motion the player wants to see. `motion` is a `SpritzMotion`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_motion(player: Option<&mut SpritzPlayer>, motion: u32) -> bool {
    attempt(|| find(player).and_then(|it| run::set_motion(it, motion)))
}

/// Gives it the screen's size, for `SPRITZ_FIT_SCREEN`.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_screen_size(
    player: Option<&mut SpritzPlayer>,
    width: f32,
    height: f32,
) -> bool {
    attempt(|| {
        find(player).and_then(|it| run::with_size(it, Run::set_screen_size, [width, height]))
    })
}

/// Gives it the size of the widget that it plays on, for `SPRITZ_FIT_HOST`. The effect's parameter `host`
/// follows that, until you set it yourself.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_host_size(
    player: Option<&mut SpritzPlayer>,
    width: f32,
    height: f32,
) -> bool {
    attempt(|| find(player).and_then(|it| run::with_size(it, Run::set_host_size, [width, height])))
}

/// Fires a burst now, from the emitter of this name, or from all for NULL. It is moved by `x` and `y`, which
/// are in the effect's own pixels.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_emit(
    player: Option<&mut SpritzPlayer>,
    emitter: *const c_char,
    count: u32,
    x: f32,
    y: f32,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| {
        find(player).and_then(|it| unsafe { run::emit(it, (emitter, count, [x, y]), null(), 0) })
    })
}

/// Like `spritz_player_emit`, with values for just this burst and its children, such as the number that its label
/// shows. They count for a label, for a picture, and for the tracks from `shape_size` to `count_up`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_emit_with_values(
    player: Option<&mut SpritzPlayer>,
    emitter: *const c_char,
    count: u32,
    x: f32,
    y: f32,
    values: *const SpritzValue,
    value_count: usize,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| {
        find(player)
            .and_then(|it| unsafe { run::emit(it, (emitter, count, [x, y]), values, value_count) })
    })
}

/// Moves where particles are born, and leaves those in flight behind. Call it after moving the clock:
/// the origin glides there over that step, so a trail is even at any frame rate.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_origin(
    player: Option<&mut SpritzPlayer>,
    x: f32,
    y: f32,
) -> bool {
    attempt(|| find(player).and_then(|it| run::with_point(it, Run::set_origin, [x, y])))
}

/// Like `spritz_player_set_origin`, but it is there at once, and leaves no particles on the way.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_jump_origin(
    player: Option<&mut SpritzPlayer>,
    x: f32,
    y: f32,
) -> bool {
    attempt(|| find(player).and_then(|it| run::with_point(it, Run::jump_origin, [x, y])))
}

/// Moves the target. Particles in flight bend toward it, and still arrive on time.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_target(
    player: Option<&mut SpritzPlayer>,
    x: f32,
    y: f32,
) -> bool {
    attempt(|| find(player).and_then(|it| run::with_point(it, Run::set_target, [x, y])))
}

/// Sets a parameter from now on, or from the start if the clock has not moved. Its value is one number, a
/// width and a height, or red, green and blue from 0 to 1. An error says what the parameter takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_set_parameter(
    player: Option<&mut SpritzPlayer>,
    name: *const c_char,
    numbers: *const f64,
    count: usize,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(player).and_then(|it| unsafe { run::set_parameter(it, name, numbers, count) }))
}

/// Like `spritz_player_set_parameter`, for a text of at most 256 characters. No markup in it is obeyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_set_text(
    player: Option<&mut SpritzPlayer>,
    name: *const c_char,
    text: *const c_char,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(player).and_then(|it| unsafe { run::set_text(it, name, text) }))
}

/// Like `spritz_player_set_parameter`, for a picture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_set_picture(
    player: Option<&mut SpritzPlayer>,
    name: *const c_char,
    picture: Option<&SpritzPicture>,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(player).and_then(|it| unsafe { run::set_picture(it, name, picture) }))
}

/// Sets the parameters to a variant's values.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_set_variant(
    player: Option<&mut SpritzPlayer>,
    name: *const c_char,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(player).and_then(|it| unsafe { run::set_variant(it, name) }))
}

/// Fires a cue now, with its bursts. It then comes as an event, like any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_fire(
    player: Option<&mut SpritzPlayer>,
    name: *const c_char,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(player).and_then(|it| unsafe { run::fire(it, name) }))
}

/// Has an emitter deal its deck and its palette in this order, such as one that a server has shuffled.
/// With a `count` of 0, it shuffles again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spritz_player_set_order(
    player: Option<&mut SpritzPlayer>,
    emitter: *const c_char,
    order: *const u32,
    count: usize,
) -> bool {
    // SAFETY: the caller passes what the comment describes, or null.
    attempt(|| find(player).and_then(|it| unsafe { run::set_order(it, emitter, order, count) }))
}

/// Ends the effect's hold, and plays its outro.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_release(player: Option<&mut SpritzPlayer>) -> bool {
    attempt(|| find(player).map(Run::release))
}

/// Ends the births, lets the particles live out, and lets it finish even if it was kept.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_stop(player: Option<&mut SpritzPlayer>) -> bool {
    attempt(|| find(player).map(Run::stop))
}

/// Finishes it at once, with no more particles. It first reports the cues and the arrivals that were still to
/// come, so that a player can tap through it and lose nothing.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_skip(player: Option<&mut SpritzPlayer>) -> bool {
    attempt(|| find(player).map(Run::skip))
}

/// Whether it has been skipped, or else is over and neither kept nor paused. It is over when the last particle
/// has died, and no more are due: a loop only after a stop, and a hold after that or a release.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_is_finished(player: Option<&mut SpritzPlayer>) -> bool {
    guard(|| find(player).map(|it| it.is_finished()))
}

/// Whether time alone would change nothing: it is over, skipped or paused, or its speed is 0.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_is_idle(player: Option<&mut SpritzPlayer>) -> bool {
    guard(|| find(player).map(|it| it.is_idle()))
}

/// How many particles reach their targets after the first time, up to and including the second. A span counts
/// for at most 24 hours past its start, or past 0 if that is later. To follow a run, its events are simpler.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_arrivals(
    player: Option<&mut SpritzPlayer>,
    from_seconds: f64,
    to_seconds: f64,
) -> u64 {
    guard(|| find(player).map(|it| it.arrivals(from_seconds, to_seconds)))
}

/// How far back you may seek and still find your bursts, origins, targets and parameters. By default you find
/// the latest 2048 of those.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_set_history(
    player: Option<&mut SpritzPlayer>,
    seconds: f64,
) -> bool {
    attempt(|| find(player).and_then(|it| run::set_history(it, seconds)))
}

/// Forgets every burst, stop, skip and release, and puts the origin, the target and the parameters back.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_player_clear_input(player: Option<&mut SpritzPlayer>) -> bool {
    attempt(|| find(player).map(Run::clear_input))
}
