//! Adds sounds up.

use std::sync::Arc;

use crate::Sound;

/// The sounds that are playing, or are due to.
#[derive(Debug, Default)]
pub struct Mixer {
    /// Each with how far it has got. Below 0, it has yet to start.
    voices: Vec<(Arc<Sound>, f64)>,
}

impl Mixer {
    /// More than this at once would only be noise, so the oldest gives way.
    const MOST_VOICES: usize = 64;

    /// Starts a sound `secs` into it or, below 0, that much later.
    pub fn play(&mut self, sound: Arc<Sound>, secs: f64) {
        if secs < sound.length_secs() {
            self.voices.push((sound, secs));
            self.voices.drain(..self.voices.len().saturating_sub(Self::MOST_VOICES));
        }
    }

    /// Stops every sound.
    pub fn silence(&mut self) {
        self.voices.clear();
    }

    /// Whether no sound is playing or due.
    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Fills `frames` with what comes next, as left and right from -1 to 1.
    pub fn fill(&mut self, frames: &mut [[f32; 2]], frames_a_sec: f64) {
        frames.fill([0.0; 2]);
        self.voices.retain_mut(|(sound, secs)| {
            for (nth, frame) in frames.iter_mut().enumerate() {
                let own = sound.at(*secs + nth as f64 / frames_a_sec);
                *frame = [frame[0] + own[0], frame[1] + own[1]];
            }
            *secs += frames.len() as f64 / frames_a_sec;
            *secs < sound.length_secs()
        });
        frames.as_flattened_mut().iter_mut().for_each(|it| *it = it.clamp(-1.0, 1.0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sounds_start_at_their_times_add_up_and_end() {
        let (mut mixer, mut frames) = (Mixer::default(), [[9.0; 2]; 3]);
        let sound = Arc::new(Sound::new(vec![[0.75, -0.25]; 2], 4.0));
        [-0.25, -0.5, 0.5].into_iter().for_each(|secs| mixer.play(sound.clone(), secs));
        mixer.fill(&mut frames, 4.0);
        assert_eq!(frames, [[0.0; 2], [0.75, -0.25], [1.0, -0.5]]);
        mixer.fill(&mut frames, 4.0);
        assert_eq!((frames, mixer.is_silent()), ([[0.75, -0.25], [0.0; 2], [0.0; 2]], true));
    }
}
