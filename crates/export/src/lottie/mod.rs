//! An effect as a Lottie animation, for the players on iOS, Android, Flutter and React Native.
//!
//! Lottie has no particles. So the effect is [recorded](recording), and each particle becomes a [layer](layers)
//! with its own [keyframes]. It uses only what every player has: no blend modes, no effects and no expressions.

mod art;
mod keyframes;
mod layers;
mod losses;
mod outline;
mod recording;
mod schema;
mod shelf;
#[cfg(test)]
mod tests;
mod track;
mod trails;

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;
use spritz_core::limits;
use spritz_core::problem::counted;
use spritz_files::{Staged, has_extension};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::art::Art;
use self::schema::{Animation, Marker, Number};
use crate::{FrameSource, Progress, in_parallel};

pub use recording::Recording;

/// The version of the format, which older players check.
const VERSION: &str = "5.7.0";

/// An animation that is ready to be written.
pub struct Lottie {
    pub summary: String,
    json: Vec<u8>,
}

impl Lottie {
    pub fn new(
        recording: &Recording,
        source: &FrameSource,
        progress: &Progress,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let FrameSource { effect, clip, view, look, .. } = source;
        let mut art = Art::new(recording, source);
        let mut spells = Vec::new();
        for track in &recording.tracks {
            spells.extend(art.spells_of(track));
            ensure!(
                spells.len() <= limits::LOTTIE_LAYERS,
                "it takes more than {} layers, the limit in Lottie; export a shorter range, or use fewer \
                 particles. A picture takes a new layer each time that its colour or its frame changes, \
                 whereas a flat built-in sprite takes one in all",
                limits::LOTTIE_LAYERS
            );
        }
        let made =
            in_parallel(&spells, |it| progress.check().map(|()| layers::of_spell(it, &art, view)));
        // Lottie lists its layers from the front.
        let mut layers: Vec<_> =
            made.into_iter().rev().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        layers.extend(look.background.map(|it| layers::background(it, view, clip.frame_count)));
        (1..).zip(&mut layers).for_each(|(index, layer)| layer.index = index);

        let marker = |(name, secs): &(String, f64)| Marker {
            name: name.clone(),
            frame: Number::rounded((secs - clip.start_secs) * clip.fps, 3),
            frame_count: 0,
        };
        let ([width, height], assets) = (view.size_px, art.assets()?);
        let summary = format!(
            "{} and {}, with at most {} at once, in {width} × {height}",
            counted(layers.len(), "layer"),
            counted(assets.len(), "picture"),
            counted(recording.most_at_once, "particle"),
        );
        let animation = Animation {
            version: VERSION,
            name: &effect.name,
            fps: Number(clip.fps),
            first_frame: 0,
            end_frame: clip.frame_count,
            width,
            height,
            assets,
            layers,
            markers: recording.cues.iter().map(marker).collect(),
        };
        warnings.extend(losses::of(source, recording));
        Ok(Self { summary, json: serde_json::to_vec(&animation)? })
    }

    /// As a dotLottie archive, unless `path` is named as JSON.
    pub fn stage(&self, path: &Path, is_loop: bool) -> Result<Staged> {
        if has_extension(path, &["json"]) {
            return Staged::of_bytes(path, &self.json);
        }
        // This is version 1 of dotLottie, which the players of version 2 read too.
        let manifest = json!({
            "version": "1.0",
            "generator": "Spritz",
            "animations": [{ "id": "effect", "loop": is_loop }],
        });
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let options =
            SimpleFileOptions::DEFAULT.system(zip::System::Unix).compression_level(Some(9));
        for (name, bytes) in [
            ("manifest.json", &serde_json::to_vec(&manifest)?),
            ("animations/effect.json", &self.json),
        ] {
            archive.start_file(name, options)?;
            archive.write_all(bytes)?;
        }
        Staged::of_bytes(path, archive.finish()?.get_ref())
    }
}
