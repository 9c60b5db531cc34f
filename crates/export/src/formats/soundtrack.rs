//! The sounds of a video's cues, as raw samples for ffmpeg.

use std::io::{BufWriter, Write};

use anyhow::Result;
use spritz_core::{Player, limits};
use spritz_sound::{Mixer, Sounds};
use tempfile::NamedTempFile;

use crate::Progress;
use crate::frame_source::FrameSource;

/// How ffmpeg is to read the file.
pub const INPUT_FLAGS: &str = "-f s16le -ar 48000 -ac 2";
const FRAMES_A_SEC: f64 = 48_000.0;
const FRAMES_A_BLOCK: usize = 4800;

/// It is as long as the video, or `None` if no cue has a sound.
pub fn soundtrack(source: &FrameSource, progress: &Progress) -> Result<Option<NamedTempFile>> {
    let FrameSource { effect, atlas, clip, script, .. } = source;
    if effect.cues.iter().all(|it| it.sound.trim().is_empty()) {
        return Ok(None);
    }
    let (sounds, mut player) =
        (Sounds::of(effect, &atlas.folder), Player::with_measures(effect, atlas.measures())?);
    player.rehearse(script);
    // A loop starts with what rings on from its earlier passes.
    let passes = if clip.is_loop && script.is_empty() {
        (limits::SOUND_SECS / effect.duration).ceil()
    } else {
        0.0
    };
    let start_secs = clip.start_secs + passes * effect.duration;

    let (file, mut mixer) = (NamedTempFile::new()?, Mixer::default());
    let (mut out, mut block) = (BufWriter::new(file.as_file()), [[0.0; 2]; FRAMES_A_BLOCK]);
    let count = (f64::from(clip.frame_count) / clip.fps * FRAMES_A_SEC).round() as usize;
    let mut heard_secs = start_secs - limits::SOUND_SECS;
    for first in (0..count).step_by(FRAMES_A_BLOCK) {
        progress.check()?;
        let block = &mut block[..FRAMES_A_BLOCK.min(count - first)];
        let [from_secs, to_secs] =
            [first, first + block.len()].map(|it| start_secs + it as f64 / FRAMES_A_SEC);
        for cue in player.cues_within([std::mem::replace(&mut heard_secs, to_secs), to_secs]) {
            if let Some(sound) = cue.sound.and_then(|it| sounds.get(&it)) {
                mixer.play(sound.clone(), from_secs - cue.time_secs);
            }
        }
        mixer.fill(block, FRAMES_A_SEC);
        for sample in block.as_flattened() {
            out.write_all(&((sample * f32::from(i16::MAX)) as i16).to_le_bytes())?;
        }
    }
    out.flush()?;
    drop(out);
    Ok(Some(file))
}
