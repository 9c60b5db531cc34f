//! Plays the sounds of the edited effect's cues, in time with the stage.

#[cfg_attr(not(any(windows, target_os = "macos")), path = "alsa.rs")]
#[cfg_attr(any(windows, target_os = "macos"), path = "cpal.rs")]
mod device;

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use spritz_core::{FiredCue, Problems, limits};
use spritz_sound::{Mixer, Sounds};

use super::playback::Playback;
use super::scene::Scene;

#[derive(Default)]
pub struct Speaker {
    pub sounds: Sounds,
    /// Those of the files that cannot be played.
    pub problems: Problems,
    pub is_muted: bool,
    mixer: Arc<Mutex<Mixer>>,
    output: Output,
    /// The time up to which cues have been played, while the effect plays forward.
    heard_secs: Option<f64>,
    /// The scene's count, when the sounds were last read.
    image_reads: u64,
}

/// The device is open only while a sound plays, so a silent window sleeps.
#[derive(Default)]
enum Output {
    /// There is none, or it has failed.
    #[default]
    Missing,
    Closed,
    /// The thread returns whether the device has worked.
    Open(JoinHandle<bool>),
}

impl Speaker {
    pub fn new(may_use_device: bool) -> Self {
        Self {
            output: if may_use_device { Output::Closed } else { Output::Missing },
            ..Self::default()
        }
    }

    /// Reads the sounds that are new, and starts those whose cues the clock has passed.
    pub fn follow(&mut self, scene: &Scene, folder: &Path, playback: &Playback) {
        if std::mem::replace(&mut self.image_reads, scene.image_reads) != scene.image_reads {
            self.sounds = Sounds::default();
        }
        self.sounds.follow(scene.effect(), folder);
        self.problems = self.sounds.problems(scene.effect(), false);

        let (secs, is_heard) =
            (playback.time_secs(), playback.is_playing && !playback.is_reversed && !self.is_muted);
        match std::mem::replace(&mut self.heard_secs, is_heard.then_some(secs)) {
            Some(_) if !is_heard => self.mixer().silence(),
            None if !is_heard => {}
            Some(heard_secs) if heard_secs <= secs => {
                scene
                    .player
                    .cues_within([heard_secs, secs])
                    .iter()
                    .for_each(|it| self.start(it, 0.0));
            }
            // After a pause or a restart, a sound that is under way is taken up where it has got to.
            _ => {
                let cues = scene.player.cues_within([secs - limits::SOUND_SECS, secs]);
                cues.iter().for_each(|it| self.start(it, secs - it.time_secs));
            }
        }
        self.keep_output_open();
    }

    /// Plays a cue's sound from `secs` into it.
    pub fn start(&self, cue: &FiredCue, secs: f64) {
        if let Some(sound) =
            cue.sound.as_ref().and_then(|it| self.sounds.get(it)).filter(|_| !self.is_muted)
        {
            self.mixer().play(sound.clone(), secs);
        }
    }

    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }

    fn keep_output_open(&mut self) {
        self.output = match std::mem::take(&mut self.output) {
            Output::Open(thread) if thread.is_finished() => {
                if thread.join().unwrap_or(false) {
                    Output::Closed
                } else {
                    Output::Missing
                }
            }
            output => output,
        };
        if matches!(self.output, Output::Closed) && !self.mixer().is_silent() {
            let mixer = self.mixer.clone();
            let next = move |frames: &mut [[f32; 2]], frames_a_sec| {
                let mut mixer = lock(&mixer);
                mixer.fill(frames, frames_a_sec);
                !mixer.is_silent()
            };
            self.output = Output::Open(std::thread::spawn(|| device::play(next).is_some()));
        }
    }
}

fn lock(mixer: &Mutex<Mixer>) -> MutexGuard<'_, Mixer> {
    mixer.lock().unwrap_or_else(PoisonError::into_inner)
}
