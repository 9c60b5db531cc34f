//! One decoded sound.

use std::io::{Cursor, ErrorKind};
use std::path::Path;

use spritz_core::files::Disk;
use spritz_core::limits;
use spritz_core::sprite::load::{self, LoadError};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

/// The extensions of the files that can be sounds.
pub const EXTENSIONS: &[&str] = &["wav", "ogg", "oga", "mp3"];
const MOST_FRAMES_A_SEC: u32 = 384_000;
/// A waveform has this many peaks for each second.
const PEAKS_A_SEC: f64 = 500.0;

/// Why a sound cannot be used. Each is the end of a sentence about its file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "a variant's message says what it is")]
pub enum SoundError {
    #[error("{0}")]
    File(#[from] LoadError),
    #[error("is no WAV, Ogg Vorbis or MP3 sound")]
    Format,
    #[error(
        "has a codec that Spritz does not read, such as Opus; save it as a WAV, Ogg Vorbis or MP3"
    )]
    Codec,
    #[error("is damaged: {0}")]
    Damaged(String),
    #[error("has no sound in it")]
    Empty,
    #[error("is longer than {} s, the limit", limits::SOUND_SECS)]
    TooLong,
}

impl From<Error> for SoundError {
    fn from(error: Error) -> Self {
        match error {
            Error::IoError(it) if it.kind() == ErrorKind::UnexpectedEof => {
                Self::Damaged("it has been cut short".into())
            }
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// A sound in memory.
#[derive(Debug)]
pub struct Sound {
    /// Left and right, from -1 to 1.
    frames: Vec<[f32; 2]>,
    frames_a_sec: f64,
    peaks: Vec<f32>,
}

impl Sound {
    /// Reads a file, whose content tells its format.
    pub fn load(path: &Path) -> Result<Self, SoundError> {
        Self::decode(load::read(&Disk, path, limits::SOUND_BYTES)?)
    }

    fn decode(bytes: Vec<u8>) -> Result<Self, SoundError> {
        // A program that writes a WAV to a pipe cannot go back to fill in its length.
        let is_of_unknown_length = bytes.starts_with(b"RIFF\xFF\xFF\xFF\xFF");
        let file = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let mut reader = symphonia::default::get_probe()
            .probe(&Default::default(), file, Default::default(), Default::default())
            .map_err(|it| {
                if matches!(it, Error::Unsupported(_)) { SoundError::Format } else { it.into() }
            })?;
        let track = reader.default_track(TrackType::Audio).ok_or(SoundError::Empty)?;
        let (id, codec) = (
            track.id,
            track.codec_params.as_ref().and_then(|it| it.audio()).ok_or(SoundError::Codec)?,
        );
        let rate = codec.sample_rate.filter(|it| (1..=MOST_FRAMES_A_SEC).contains(it));
        let rate = f64::from(
            rate.ok_or_else(|| SoundError::Damaged("it has no usable sample rate".into()))?,
        );
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &Default::default())
            .map_err(|it| {
                if matches!(it, Error::Unsupported(_)) { SoundError::Codec } else { it.into() }
            })?;

        let (mut frames, mut samples) = (Vec::new(), Vec::new());
        while let Some(packet) =
            reader.next_packet().or_else(|it| is_of_unknown_length.then_some(None).ok_or(it))?
        {
            if packet.track_id != id {
                continue;
            }
            let decoded = decoder.decode(&packet)?;
            samples.resize(decoded.samples_interleaved(), 0.0);
            decoded.copy_to_slice_interleaved(&mut samples);
            frames
                .extend(samples.chunks_exact(decoded.spec().channels().count().max(1)).map(stereo));
            if frames.len() as f64 > rate * limits::SOUND_SECS {
                return Err(SoundError::TooLong);
            }
        }
        if frames.is_empty() { Err(SoundError::Empty) } else { Ok(Self::new(frames, rate)) }
    }

    pub(crate) fn new(frames: Vec<[f32; 2]>, frames_a_sec: f64) -> Self {
        let loudest =
            |part: &[[f32; 2]]| part.as_flattened().iter().fold(0.0, |most, it| it.abs().max(most));
        let peaks =
            frames.chunks((frames_a_sec / PEAKS_A_SEC).ceil() as usize).map(loudest).collect();
        Self { frames, frames_a_sec, peaks }
    }

    /// How long it lasts.
    pub fn length_secs(&self) -> f64 {
        self.frames.len() as f64 / self.frames_a_sec
    }

    /// How loud it gets between two times, from 0 to 1.
    pub fn peak(&self, times_secs: [f64; 2]) -> f32 {
        let [first, last] =
            times_secs.map(|secs| (secs / self.length_secs() * self.peaks.len() as f64) as usize);
        self.peaks.iter().take(last.saturating_add(1)).skip(first).copied().fold(0.0, f32::max)
    }

    /// Left and right at a time. It is silent before its start and after its end.
    pub(crate) fn at(&self, secs: f64) -> [f32; 2] {
        let place = secs * self.frames_a_sec;
        let frame = |at: f64| {
            self.frames.get(at as usize).filter(|_| at >= 0.0).copied().unwrap_or_default()
        };
        let (from, to, share) =
            (frame(place.floor()), frame(place.floor() + 1.0), (place - place.floor()) as f32);
        [0, 1].map(|side| from[side] + (to[side] - from[side]) * share)
    }
}

/// Any channels past the first two go to both sides.
fn stereo(channels: &[f32]) -> [f32; 2] {
    let others = channels.iter().skip(2).sum::<f32>() / 2.0;
    let sides = [channels[0], channels[1.min(channels.len() - 1)]].map(|it| it + others);
    sides.map(|it| if it.is_finite() { it.clamp(-1.0, 1.0) } else { 0.0 })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wav(rate: u32, samples: &[i16]) -> Vec<u8> {
        let bytes = 2 * samples.len() as u32;
        let words = |words: &[u32]| Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes()));
        let format = words(&[16, 0x1_0001, rate, 2 * rate, 0x10_0002]);
        let data = Vec::from_iter(samples.iter().flat_map(|it| it.to_le_bytes()));
        [b"RIFF", &words(&[36 + bytes])[..], b"WAVEfmt ", &format, b"data", &words(&[bytes]), &data]
            .concat()
    }

    #[test]
    fn a_mono_sound_plays_on_both_sides_at_its_own_rate() {
        let sound = Sound::decode(wav(1000, &[0, 16384, -16384, 0])).unwrap();
        assert_eq!((sound.length_secs(), sound.peak([0.0, 0.001])), (0.004, 0.5));
        assert_eq!(
            [-1.0, 0.0005, 0.002, 1.0].map(|secs| sound.at(secs)),
            [[0.0; 2], [0.25; 2], [-0.5; 2], [0.0; 2]]
        );
    }

    #[test]
    fn a_wav_of_unknown_length_is_read_to_its_end() {
        let mut bytes = wav(8000, &[1; 2400]);
        [4, 40].into_iter().for_each(|at| bytes[at..at + 4].fill(0xFF));
        assert_eq!(Sound::decode(bytes).unwrap().length_secs(), 0.3);
    }

    #[test]
    fn a_bad_file_is_refused_with_its_cause() {
        assert!(Sound::decode(wav(100, &[1; 6000])).is_ok());
        for (bytes, cause) in [
            (wav(100, &[1; 6001]), "longer than 60 s"),
            (wav(8000, &[]), "no sound in it"),
            (wav(8000, &[1; 9000])[..5000].to_vec(), "cut short"),
            (wav(0, &[1; 9]), "damaged"),
            (b"[[emitter]]".repeat(9), "no WAV"),
        ] {
            let error = Sound::decode(bytes).unwrap_err().to_string();
            assert!(error.contains(cause), "{cause}: {error}");
        }
    }
}
