//! Draws some of an effect's emitters ahead of time, for the Roblox runtime.

mod budget;
mod thrift;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Vec2;
use indicatif::HumanBytes;
use spritz_core::effect::Kind;
use spritz_core::schedule::Schedule;
use spritz_core::{Alpha, Atlas, Effect, View, limits};

use super::bounds::Bounds;
use super::frame_source::FrameSource;
use super::framing::Framing;
use super::{Camera, Clip, Format, Look, Progress, Settings};
use crate::roblox::luau::{Bake, BakedFrame, MOST_FRAME_SIDE_PX};

pub use budget::BakeOptions;
pub use thrift::{Freedom, within_pages};

/// Bakes the emitters at these indices.
pub fn bake(
    effect: &Effect,
    atlas: &Arc<Atlas>,
    (baked, settings): (&[usize], &Settings),
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<Vec<Bake>> {
    let effect = &as_baked(effect);
    let plans = plans(effect, atlas, (baked, settings), progress)?;
    let bytes: u64 = plans.iter().map(Plan::texture_bytes).sum();
    ensure!(
        bytes <= limits::BAKED_BYTES,
        "the bakes would take {} of textures, and the limit is {}; \
         lower their scale or their frame rate, or bake fewer emitters",
        HumanBytes(bytes),
        HumanBytes(limits::BAKED_BYTES),
    );
    for &index in plans.iter().flat_map(|it| &it.emitters) {
        let name = &effect.emitters[index].name;
        warnings.extend(loss(effect, index).map(|loss| format!("{name:?} is baked, so {loss}")));
    }
    let named = effect
        .emitters
        .iter()
        .enumerate()
        .filter(|it| settings.baked_emitters.contains(&it.1.name));
    for (_, it) in named.filter(|it| !can_be_baked(effect, it.0)) {
        warnings.push(format!("{:?} stays live, since a sprite, a widget, a label or the game's picture cannot be baked", it.name));
    }
    plans.iter().map(|plan| plan.draw(progress)).collect()
}

/// The memory that the pictures of [`bake`] would take.
pub fn texture_bytes(
    effect: &Effect,
    atlas: &Arc<Atlas>,
    (baked, settings): (&[usize], &Settings),
    progress: &Progress,
) -> Result<u64> {
    Ok(plans(&as_baked(effect), atlas, (baked, settings), progress)?
        .iter()
        .map(Plan::texture_bytes)
        .sum())
}

/// A sprite takes one label as it is, and a widget none. What the game decides cannot be drawn ahead of time.
fn can_be_baked(effect: &Effect, index: usize) -> bool {
    effect.emitters[index].kind == Kind::Particles && !effect.emitters[index].sprite.is_content()
}

/// The runtime picks a picture by the effect's clock, so the clock must not jump in a bake.
fn as_baked(effect: &Effect) -> Effect {
    Effect { release: None, ..effect.clone() }.self_releasing()
}

/// Neighbours share one bake, which saves labels and memory.
fn plans(
    effect: &Effect,
    atlas: &Arc<Atlas>,
    (baked, settings): (&[usize], &Settings),
    progress: &Progress,
) -> Result<Vec<Plan>> {
    let shown: Vec<_> =
        (0..effect.emitters.len()).filter(|&it| effect.emitters[it].enabled).collect();
    let groups = shown
        .split(|&it| !baked.contains(&it) || !can_be_baked(effect, it))
        .filter(|it| !it.is_empty());
    groups.map(|it| Plan::new(effect, atlas, it, settings, progress)).collect()
}

/// What a baked emitter no longer does, besides taking a seed.
fn loss(effect: &Effect, index: usize) -> Option<&'static str> {
    let (emitter, root) = (&effect.emitters[index], effect.root_of(index));
    let owners = [effect.owners_of(emitter), effect.transforms_of(emitter)].concat();
    let follows_host = effect.host_size_px().is_some()
        && (effect.anchor_of(emitter) != [0.0; 2]
            || effect.clips_of(emitter).iter().any(|it| it.clip.size.is_none()));
    if emitter.target.is_some() {
        Some("its particles fly to the effect's own target, and not to the game's")
    } else if effect.emitters[root].spacing > 0.0 {
        Some("it leaves no particles behind as the game moves its origin")
    } else if effect.has_untimed_bursts(&effect.emitters[root]) {
        Some("it has no bursts on the cues that the game or a parameter fires")
    } else if owners.iter().any(|it| !it.bind.is_empty()) || follows_host {
        Some("it keeps the parameters' defaults, whatever the game sets")
    } else if effect.emitters[root].sustain.is_some() {
        Some("its particles do not wait for the release")
    } else if effect.hold.is_some() {
        Some("its particles jump with the clock at the end of the hold")
    } else if !effect.looping && end_secs(effect, index).is_infinite() {
        Some("its endless stream vanishes at the end of the duration; loop the effect")
    } else {
        None
    }
}

/// When the last of an emitter's particles may die, if the effect does not loop.
fn end_secs(effect: &Effect, index: usize) -> f64 {
    let root = effect.root_of(index);
    let life_secs = match root == index {
        true => effect.longest_lifetime_secs(&effect.emitters[index]),
        false => effect.reach_secs(root),
    };
    let waits_until_secs = effect.release.filter(|_| effect.emitters[root].sustain.is_some());
    Schedule::new(effect, root).last_birth_secs().max(waits_until_secs.unwrap_or(0.0)) + life_secs
}

/// A bake whose frames have been measured, but not drawn.
struct Plan {
    emitters: Vec<usize>,
    source: FrameSource,
    /// For each frame, the view of just what can be seen.
    views: Vec<Option<View>>,
}

impl Plan {
    fn new(
        effect: &Effect,
        atlas: &Arc<Atlas>,
        emitters: &[usize],
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Self> {
        let ends = emitters.iter().map(|&it| end_secs(effect, it));
        let end_secs =
            Some(ends.fold(0.0, f64::max)).filter(|it| it.is_finite() && !effect.looping);
        let timing = Settings { fps: settings.fps, end_secs, ..Settings::new(Format::Luau) };
        let source = FrameSource::new(
            &effect.showing(|it| emitters.contains(&it)),
            atlas.clone(),
            Look { alpha: Alpha::Premultiplied, ..Look::default() },
            Clip::new(effect, &timing, &mut Vec::new())?,
        );
        let view = |bounds: Bounds| {
            // Fitting adds up to two pixels on each side.
            let most = (MOST_FRAME_SIDE_PX - 4) as f32 / (bounds.max - bounds.min).max_element();
            Framing::Fitted(bounds).view(settings.look.scale.min(most))
        };
        let measure = |camera: &mut Camera, frame| Ok(Bounds::of_frame(camera, &source, frame));
        let mut views = Vec::new();
        source.for_each_frame(
            "Measuring",
            &source.all_frames(),
            progress,
            measure,
            |_, bounds| {
                views.push(bounds.map(view));
                Ok(())
            },
        )?;
        Ok(Self { emitters: emitters.to_vec(), source, views })
    }

    /// The memory of its pictures, without the gaps between them on a page.
    fn texture_bytes(&self) -> u64 {
        self.views.iter().flatten().map(|it| 4 * u64::from(it.size_px[0] * it.size_px[1])).sum()
    }

    fn draw(&self, progress: &Progress) -> Result<Bake> {
        let (source, mut frames) = (&self.source, Vec::new());
        let draw = |camera: &mut Camera, frame: u32| {
            let Some(view) = self.views[frame as usize] else { return Ok(None) };
            let picture = camera.picture(view, &source.clip.times_secs(frame), progress)?;
            let size = Vec2::from(view.size_px.map(|side| side as f32)) / view.scale;
            let center = size / 2.0 - Vec2::from(view.center_px) / view.scale;
            Ok(Some(BakedFrame::new(picture, center, size, source.effect.background)))
        };
        source.for_each_frame("Baking", &source.all_frames(), progress, draw, |_, frame| {
            frames.push(frame);
            Ok(())
        })?;
        Ok(Bake { emitters: self.emitters.clone(), fps: source.clip.fps, frames })
    }
}
