//! The sound device on Windows and macOS.

use std::sync::mpsc::sync_channel;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

/// The device gets this long to play what it has been given, before it is closed.
const TAIL: Duration = Duration::from_millis(100);

/// Plays what `next` fills in, at the rate that it is given, until it returns false. Fails if there is no device.
pub fn play(mut next: impl FnMut(&mut [[f32; 2]], f64) -> bool + Send + 'static) -> Option<()> {
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let (channels, frames_a_sec) = (usize::from(config.channels), f64::from(config.sample_rate));
    let ((end, ended), mut frames, mut goes_on) = (sync_channel(1), Vec::new(), true);
    let on_error = end.clone();
    let fill = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.fill(0.0);
        if goes_on {
            frames.resize(samples.len() / channels, [0.0; 2]);
            goes_on = next(&mut frames, frames_a_sec);
            for (samples, frame) in samples.chunks_exact_mut(channels).zip(&frames) {
                samples.iter_mut().zip(frame).for_each(|(sample, side)| *sample = *side);
            }
        } else {
            _ = end.try_send(());
        }
    };
    let stream =
        device.build_output_stream(config, fill, move |_| _ = on_error.try_send(()), None).ok()?;
    stream.play().ok()?;
    ended.recv().ok()?;
    std::thread::sleep(TAIL);
    Some(())
}
