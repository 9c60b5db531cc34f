//! Fixes an export's frames, its size and its layout, and refuses one that is too large.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;
use image::math::Rect;
use spritz_core::effect::Kind;
use spritz_core::{Atlas, Effect};
use spritz_import::roblox::vocabulary::LONGEST_LIFETIME_SECS;
use spritz_sound::Sounds;

use super::bounds::Bounds;
use super::framing::{Framing, Oversize, at_scale};
use super::live::Live;
use super::{
    Camera, Clip, Export, Format, FrameSource, Layout, Progress, Setting, Settings, blending,
    check_pictures, end_secs, formats, layout,
};
use crate::Look;
use crate::formats::roblox;
use crate::lottie::{Lottie, Recording};
use crate::roblox::Host;

impl Export {
    /// Works out what would be written, and refuses what is past a limit. It writes nothing.
    pub fn plan(
        effect: &Effect,
        atlas: Arc<Atlas>,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<Self> {
        check_pictures(effect, &atlas)?;
        if matches!(settings.format, Format::Mp4 | Format::Webm) {
            Sounds::of(effect, &atlas.folder).problems(effect, true).into_result()?;
        }
        if !settings.has(Setting::Picture) {
            return Self::plan_live(effect, atlas, settings, progress);
        }
        let (mut warnings, look) = (Vec::new(), settings.look(effect));
        let is_for_spray = settings.format == Format::Roblox;
        let effect = &*if is_for_spray {
            without_widgets(effect, &mut warnings)
        } else {
            Cow::Borrowed(effect)
        };
        let is_lottie = settings.format == Format::Lottie;
        if look.background.is_none() && look.host == Host::Studio && !is_lottie {
            warnings.extend(blending::lost_in_transparency(effect));
        }
        let end_secs = match settings.end_secs {
            Some(secs) => secs,
            None => end_secs(effect, (atlas.measures(), &settings.script), progress)?,
        };
        let timed = Settings { end_secs: Some(end_secs), ..settings.clone() };
        let clip = Clip::new(effect, &timed, &mut warnings)?;
        let source = FrameSource::new(effect, look.host.atlas(effect, atlas)?, look, clip);
        let source = FrameSource { script: settings.script.clone(), ..source };
        let recording = is_lottie.then(|| Recording::new(&source, progress)).transpose()?;
        let mut export =
            Self { settings: settings.clone(), source, layout: None, live: None, warnings };

        // Without fitting, the size is known already, so refuse it before measuring any frame.
        if !settings.fits {
            export.frame(Framing::Stage(effect))?;
            export.warn_if_slow(progress)?;
        }
        // Fit to the whole clip even if only some frames are wanted, so that jobs that share a clip
        // give matching pictures.
        let (wanted, all) = (export.wanted_frames()?, export.source.all_frames());
        let surveyed = if settings.fits { all } else { wanted };
        let bounds = Bounds::of_particles(&export.source, &surveyed, progress)?;
        if settings.fits {
            export.frame(bounds.map_or(Framing::Stage(effect), Framing::Fitted))?;
            export.warn_if_slow(progress)?;
        }
        if settings.format == Format::Sheet && settings.packing.is_trimmed {
            export.layout = Some(export.pack(progress)?);
        }

        if let Some(recording) = recording {
            let lottie = Lottie::new(&recording, &export.source, progress, &mut export.warnings)?;
            export.live = Some(Live::of_lottie(lottie));
        }

        export.warnings.extend(progress.take_warning());
        export.warnings.extend(match bounds {
            Some(bounds) => bounds.cut_off(&export.source.view),
            None => Some("no particle can be seen in these frames".to_owned()),
        });
        if settings.format == Format::Gif && look.background.is_none() {
            let warning = "a GIF's pixels are either clear or solid, so soft edges turn grainy; \
                           give it a background, or use WebP or APNG";
            export.warnings.push(warning.to_owned());
        }
        let span_secs = export.clip().span_secs;
        if settings.format == Format::Flipbook && span_secs > LONGEST_LIFETIME_SECS {
            export.warnings.push(format!(
                "Roblox holds a Lifetime to {LONGEST_LIFETIME_SECS} s, so these {span_secs} s would \
                 play too fast there; export a shorter range"
            ));
        }
        if settings.format == Format::Roblox {
            formats::roblox::baked_effect(&export.source, "flipbook.png".to_owned())?;
        }
        Ok(export)
    }

    /// Warns early if a frame will take minutes, since the rest of planning may draw every frame.
    fn warn_if_slow(&self, progress: &Progress) -> Result<()> {
        const SAMPLED_FRAMES: u32 = 8;
        let FrameSource { effect, atlas, look, clip, view, .. } = &self.source;
        let mut camera = Camera::new(effect, atlas, *look)?;
        let mut frames = clip.spread(SAMPLED_FRAMES).into_iter();
        let warning = frames.find_map(|it| camera.slowness_warning(view, &clip.times_secs(it)));
        warning.into_iter().for_each(|warning| progress.warn(warning));
        Ok(())
    }

    /// Sets the view, and also the layout if that does not depend on the pixels.
    fn frame(&mut self, framing: Framing) -> Result<()> {
        let (settings, count) = (&self.settings, self.clip().frame_count);
        (self.source.view, self.layout) = at_scale(settings.look.scale, |scale| {
            let mut view = framing.view(scale);
            let layout = match settings.format {
                _ if settings.is_flipbook() => {
                    view = framing.view_in_square(Layout::flipbook_frame_px(settings));
                    Some(Layout::flipbook(settings))
                }
                Format::Sheet if !settings.packing.is_trimmed => {
                    Some(Layout::grid(view.size_px, count, settings)?)
                }
                // H.264 stores one chroma sample per 2 by 2 pixels, so both sides must be even.
                Format::Mp4 => {
                    view.size_px = view.size_px.map(|side| side.saturating_add(side % 2));
                    None
                }
                _ => None,
            };
            Ok((Oversize::check_view(view)?, layout))
        })?;
        Ok(())
    }

    /// Trims and packs the frames. Each is drawn here only to be measured, since keeping them all
    /// would take unbounded memory.
    fn pack(&self, progress: &Progress) -> Result<Layout> {
        let (source, mut parts) = (&self.source, Vec::new());
        let trim = |_, picture| Ok(layout::trimmed(&picture, source.look.alpha));
        source.draw_frames("Trimming", &source.all_frames(), progress, trim, |_, part| {
            parts.push(part);
            Ok(())
        })?;
        at_scale(source.look.scale, |scale| {
            let share = scale / source.look.scale;
            // Allow a margin: at a smaller scale, edges may fall on other pixels, and come from a
            // blurrier mip level.
            let side =
                |px: u32| if share < 1.0 { (px as f32 * share * 1.02) as u32 + 4 } else { px };
            let scaled =
                |part: &Rect| Rect { width: side(part.width), height: side(part.height), ..*part };
            Layout::packed(&parts.iter().map(scaled).collect::<Vec<_>>(), &self.settings)
        })
    }

    fn plan_live(
        effect: &Effect,
        mut atlas: Arc<Atlas>,
        chosen: &Settings,
        progress: &Progress,
    ) -> Result<Self> {
        let mut warnings = Vec::new();
        let (host, live) = match chosen.format {
            Format::Luau => {
                (Host::Luau, Live::of_luau(effect, &atlas, chosen, progress, &mut warnings)?)
            }
            Format::Roblox => {
                atlas = Host::Spray.atlas(effect, atlas)?;
                warnings = roblox::losses(effect, &atlas)?;
                (Host::Spray, Live::of_spray(effect)?)
            }
            _ => (Host::Studio, Live::of_web(effect, &atlas, chosen, progress, &mut warnings)?),
        };
        let look = Look { background: Some(effect.background), host, ..Look::default() };
        let end_secs = Some(effect.end_secs().min(LONGEST_PREVIEW_SECS));
        let settings = Settings { look, end_secs, ..Settings::new(chosen.format) };
        let source =
            FrameSource::new(effect, atlas, look, Clip::new(effect, &settings, &mut Vec::new())?);
        Ok(Self { settings, source, layout: None, live: Some(live), warnings })
    }
}

const LONGEST_PREVIEW_SECS: f64 = 60.0;

/// A bake plays over the game's own widgets, which their stand-ins would cover.
fn without_widgets<'a>(effect: &'a Effect, warnings: &mut Vec<String>) -> Cow<'a, Effect> {
    let mut shown = Cow::Borrowed(effect);
    for (index, it) in effect.emitters.iter().enumerate() {
        if it.enabled && it.kind == Kind::Widget {
            warnings.push(format!("{:?}: Spray cannot move a widget, so it is left out", it.name));
            shown.to_mut().emitters[index].enabled = false;
        }
    }
    shown
}
