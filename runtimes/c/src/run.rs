//! What a player and a copy in a batch share: each is one run. This checks their calls, and passes them on.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::ptr::null;

use spritz::{Emit, Event, Fit, Motion, Placement, Run};

use crate::arguments::{amounts, array, finite, given, optional_text, text, value};
use crate::content::{SpritzPicture, SpritzValue};
use crate::error::{Result, to_c};

/// Names one copy in a batch. It is never 0 and never names another, so it is safe to keep.
pub type SpritzHandle = u64;

/// How the whole of a run is shown, with its particles in flight.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct SpritzPlacement {
    /// Where the centre of its stage is.
    pub x: f32,
    pub y: f32,
    pub angle: f32,
    pub scale: f32,
    /// Multiplies red, green, blue and opacity, each by a number from 0 to 1.
    pub tint: [f32; 4],
}

impl SpritzPlacement {
    pub(crate) fn checked(self) -> Result<Placement> {
        let Self { x, y, angle, scale, tint } = self;
        finite([x, y, angle, scale], "placement")?;
        Ok(Placement::at([x, y]).angle(angle).scale(scale).tint(finite(tint, "tint")?))
    }
}

/// A placement at a point, with no turn, no scaling and no tint.
#[unsafe(no_mangle)]
pub extern "C" fn spritz_placement_at(x: f32, y: f32) -> SpritzPlacement {
    SpritzPlacement { x, y, angle: 0.0, scale: 1.0, tint: [1.0; 4] }
}

/// What decides a run's size, before its placement's scale. Until you have given the size that a fit needs,
/// a pixel of the stage is one of the frame.
#[repr(C)]
pub enum SpritzFit {
    /// The default. The effect has its own size while the screen's shorter side is from 720 to 1080
    /// pixels, and shrinks or grows in proportion beyond those.
    Screen,
    /// A pixel of the stage is one of the frame.
    Pixels,
    /// The stage covers the host.
    Host,
}

/// How much motion the player wants to see.
#[repr(C)]
pub enum SpritzMotion {
    /// The default: all of it.
    Full,
    /// Nothing shakes or wobbles.
    Steady,
    /// Nothing shakes or wobbles, and only sprites are drawn.
    Reduced,
}

/// Later versions may add kinds, so pass over any that you do not know.
#[repr(C)]
pub enum SpritzEventKind {
    /// Some particles have reached their target, or were still to as the run was stopped or ended. Those
    /// of an effect's listed bursts are all reported, however it ends.
    Arrived,
    /// The run has finished. It comes after all of its cues and arrivals.
    Finished,
    /// A cue has fired, or was still to as the run was skipped. Each comes once, in order.
    Cue,
}

/// Something that a run tells the game.
#[repr(C)]
pub struct SpritzEvent {
    pub kind: SpritzEventKind,
    /// The copy that it is about, or 0 for a player.
    pub handle: SpritzHandle,
    /// How many particles have arrived.
    pub count: u64,
    /// A cue's name, or else NULL. It lasts until you next ask the same player or batch for an event.
    pub name: *const c_char,
    /// When a cue has fired, on the run's clock.
    pub time: f64,
    /// A cue's `sound`, for you to play, or else NULL. It lasts as long as the name.
    pub sound: *const c_char,
}

/// Writes the first of `events` to `out`, and returns whether there was one. `cue_texts` holds what that
/// points to.
pub fn next_event(
    mut events: impl Iterator<Item = (SpritzHandle, Event)>,
    cue_texts: &mut [CString; 2],
    out: Option<&mut MaybeUninit<SpritzEvent>>,
) -> Result<bool> {
    let out = given(out, "output")?;
    let event = events.find_map(|(handle, event)| {
        let of =
            |kind| SpritzEvent { kind, handle, count: 0, name: null(), time: 0.0, sound: null() };
        match event {
            Event::Arrived(count) => Some(SpritzEvent { count, ..of(SpritzEventKind::Arrived) }),
            Event::Finished => Some(of(SpritzEventKind::Finished)),
            Event::Cue(cue) => {
                *cue_texts = [&*cue.name, cue.sound.as_deref().unwrap_or_default()].map(to_c);
                let [name, sound] = cue_texts.each_ref().map(|it| it.as_ptr());
                let (time, sound) =
                    (cue.time_secs, if cue.sound.is_some() { sound } else { null() });
                Some(SpritzEvent { name, time, sound, ..of(SpritzEventKind::Cue) })
            }
            _ => None,
        }
    });
    Ok(event.map(|it| out.write(it)).is_some())
}

/// `fit` is a number, since C may pass any.
pub fn set_fit(run: &mut Run, fit: u32) -> Result<()> {
    let fits = [
        (SpritzFit::Screen as u32, Fit::Screen),
        (SpritzFit::Pixels as u32, Fit::Pixels),
        (SpritzFit::Host as u32, Fit::Host),
    ];
    let (_, fit) = fits.into_iter().find(|it| it.0 == fit).ok_or("the fit is no SpritzFit")?;
    run.set_fit(fit);
    Ok(())
}

/// `motion` is a number, since C may pass any.
pub fn set_motion(run: &mut Run, motion: u32) -> Result<()> {
    let motions = [
        (SpritzMotion::Full as u32, Motion::Full),
        (SpritzMotion::Steady as u32, Motion::Steady),
        (SpritzMotion::Reduced as u32, Motion::Reduced),
    ];
    let found = motions.into_iter().find(|it| it.0 == motion);
    run.set_motion(found.ok_or("the motion is no SpritzMotion")?.1);
    Ok(())
}

/// Makes a call that takes a time.
pub fn with_secs(run: &mut Run, call: fn(&mut Run, f64), seconds: f64) -> Result<()> {
    finite([seconds], "time").map(|[secs]| call(run, secs))
}

/// Makes a call that takes a point.
pub fn with_point(run: &mut Run, call: fn(&mut Run, [f32; 2]), point: [f32; 2]) -> Result<()> {
    finite(point, "point").map(|point| call(run, point))
}

/// Makes a call that takes a width and a height.
pub fn with_size(run: &mut Run, call: fn(&mut Run, [f32; 2]), size: [f32; 2]) -> Result<()> {
    amounts(size, "size").map(|size| call(run, size))
}

pub fn set_speed(run: &mut Run, speed: f64) -> Result<()> {
    amounts([speed], "speed").map(|[speed]| run.set_speed(speed))
}

/// Infinity keeps everything.
pub fn set_history(run: &mut Run, seconds: f64) -> Result<()> {
    amounts([seconds.clamp(-1.0, 1e9)], "history").map(|[secs]| run.set_history_secs(secs))
}

/// # Safety
/// `emitter` is null or a text, and `values` is null or points to `value_count` of them.
pub unsafe fn emit(
    run: &mut Run,
    (emitter, count, at): (*const c_char, u32, [f32; 2]),
    values: *const SpritzValue,
    value_count: usize,
) -> Result<()> {
    // SAFETY: the caller promises the same.
    let (name, values) = unsafe {
        let values =
            if value_count > 0 { array(values, value_count, "list of values")? } else { &[] };
        (
            optional_text(emitter, "emitter")?,
            values.iter().map(|it| it.read()).collect::<Result<Vec<_>>>()?,
        )
    };
    let (index, burst) =
        (name.map(|it| run.effect().emitter_index(it)).transpose()?, Emit::new(count).offset(at));
    Ok(run.emit_with_values(index.map_or(burst, |it| burst.emitter(it)), &values)?)
}

/// # Safety
/// `name` and `words` are each null, or a text.
pub unsafe fn set_text(run: &mut Run, name: *const c_char, words: *const c_char) -> Result<()> {
    // SAFETY: the caller promises the same.
    let (name, words) = unsafe { (text(name, "name")?, text(words, "text")?) };
    Ok(run.set_parameter(name, words)?)
}

/// # Safety
/// `name` is null, or a text.
pub unsafe fn set_picture(
    run: &mut Run,
    name: *const c_char,
    picture: Option<&SpritzPicture>,
) -> Result<()> {
    // SAFETY: the caller promises the same.
    Ok(run.set_parameter(unsafe { text(name, "name")? }, &given(picture, "picture")?.0)?)
}

/// # Safety
/// `name` is null or a text, and `numbers` is null or points to `count` of them.
pub unsafe fn set_parameter(
    run: &mut Run,
    name: *const c_char,
    numbers: *const f64,
    count: usize,
) -> Result<()> {
    // SAFETY: the caller promises the same.
    let (name, numbers) = unsafe { (text(name, "name")?, array(numbers, count, "value")?) };
    Ok(run.set_parameter(name, value(numbers)?)?)
}

/// # Safety
/// `name` is null, or a text.
pub unsafe fn set_variant(run: &mut Run, name: *const c_char) -> Result<()> {
    // SAFETY: the caller promises the same.
    Ok(run.set_variant(unsafe { text(name, "name")? })?)
}

/// # Safety
/// `name` is null, or a text.
pub unsafe fn fire(run: &mut Run, name: *const c_char) -> Result<()> {
    // SAFETY: the caller promises the same.
    Ok(run.fire(unsafe { text(name, "name")? })?)
}

/// # Safety
/// `emitter` is null or a text, and `order` is null or points to `count` numbers.
pub unsafe fn set_order(
    run: &mut Run,
    emitter: *const c_char,
    order: *const u32,
    count: usize,
) -> Result<()> {
    // SAFETY: the caller promises the same.
    let (emitter, order) = unsafe { (text(emitter, "emitter")?, array(order, count, "order")?) };
    Ok(run.set_order(run.effect().emitter_index(emitter)?, order)?)
}
