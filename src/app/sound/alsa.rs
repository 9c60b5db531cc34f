//! The sound device on Linux. ALSA is loaded as it is needed, so the studio builds and starts without it.
//! PipeWire and PulseAudio are behind its default device.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};

use libloading::Library;

const FRAMES_A_SEC: c_uint = 48_000;
const FRAMES_A_BLOCK: usize = 480;
const LATENCY_MICROS: c_uint = 40_000;
// These three are from `alsa/pcm.h`.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type Write = unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type End = unsafe extern "C" fn(Pcm) -> c_int;

/// Plays what `next` fills in, at the rate that it is given, until it returns false. Fails if there is no device.
#[expect(unsafe_code, reason = "a library that is loaded at run time has no safe binding")]
pub fn play(mut next: impl FnMut(&mut [[f32; 2]], f64) -> bool) -> Option<()> {
    // SAFETY: each function has the type that `alsa/pcm.h` gives it. The library is never unloaded, since its
    // plug-ins may leave threads behind. `pcm` is used only between its opening and its closing, and a write is
    // given as many frames of two 16-bit samples as it is told of.
    unsafe {
        let alsa: &Library = Box::leak(Library::new("libasound.so.2").ok()?.into());
        let (open, set_params) = (
            alsa.get::<Open>(b"snd_pcm_open").ok()?,
            alsa.get::<SetParams>(b"snd_pcm_set_params").ok()?,
        );
        let (write, recover) = (
            alsa.get::<Write>(b"snd_pcm_writei").ok()?,
            alsa.get::<Recover>(b"snd_pcm_recover").ok()?,
        );
        let (drain, close) =
            (alsa.get::<End>(b"snd_pcm_drain").ok()?, alsa.get::<End>(b"snd_pcm_close").ok()?);

        let mut pcm = std::ptr::null_mut();
        (open(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) >= 0).then_some(())?;
        let mut works = set_params(
            pcm,
            FORMAT_S16_LE,
            ACCESS_RW_INTERLEAVED,
            2,
            FRAMES_A_SEC,
            1,
            LATENCY_MICROS,
        ) >= 0;
        let (mut frames, mut goes_on) = ([[0.0; 2]; FRAMES_A_BLOCK], true);
        while works && goes_on {
            goes_on = next(&mut frames, FRAMES_A_SEC.into());
            let samples = frames.map(|frame| frame.map(|it| (it * f32::from(i16::MAX)) as i16));
            let written = write(pcm, samples.as_ptr().cast(), samples.len() as c_ulong);
            works = written >= 0 || recover(pcm, written as c_int, 1) >= 0;
        }
        drain(pcm);
        close(pcm);
        works.then_some(())
    }
}
