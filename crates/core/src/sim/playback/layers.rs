//! What a frame has besides its quads: how they are cut, and where the game's widgets go among them.

use std::ops::Range;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::{Playback, Presentation};
use crate::effect::Track;
use crate::limits;
use crate::sim::cut::{ClipBox, Cut};
use crate::sim::emission::{ClipTracks, Reading};
use crate::sim::kernel::{Placement, Transform};
use crate::sim::simd::direction;
use crate::sim::widget::{Pose, Widget};

/// The parts of a [`Frame`](crate::Frame) that have these names.
#[derive(Default)]
pub struct Layers {
    pub cuts: Vec<(Range<usize>, Cut)>,
    pub widgets: Vec<Widget>,
}

impl Layers {
    #[inline]
    pub fn clear(&mut self) {
        self.cuts.clear();
        self.widgets.clear();
    }

    /// Neighbours that are cut alike, as by their group's clip, share a draw.
    fn cut(&mut self, quads: Range<usize>, cut: Cut) {
        match self.cuts.last_mut() {
            _ if cut == Cut::NONE => {}
            Some((last, same)) if last.end == quads.start && *same == cut => last.end = quads.end,
            _ => self.cuts.push((quads, cut)),
        }
    }
}

impl Playback {
    /// Adds those of the last plan, whose quads have their indices from `start` on. `counts` has the number of
    /// each emitter's, if they have been [shown](Self::show).
    #[inline(never)]
    pub fn add_layers(
        &self,
        (mut start, counts): (usize, Option<&[usize]>),
        presentation: Presentation,
        layers: &mut Layers,
    ) {
        let (placement, first_quad) = (presentation.placement.copied().unwrap_or_default(), start);
        for (index, (pool, emitter)) in self.pools.iter().zip(self.emitters.iter()).enumerate() {
            if let Some((name, pose)) = self.widget(index, placement) {
                let (name, handle) = (name.clone(), presentation.handle);
                layers.widgets.push(Widget { name, handle, pose, quads_behind: start, first_quad });
            }
            let end =
                start + counts.map_or(pool.drawn() * emitter.kernel.quads_each(), |it| it[index]);
            if emitter.is_cut() && start < end {
                layers.cut(start..end, self.cut(index, placement));
            }
            start = end;
        }
    }

    /// The name and the pose of the emitter at `index`, if it is a widget.
    pub fn widget(&self, index: usize, placement: Placement) -> Option<(&Arc<str>, Pose)> {
        let emitter = &self.emitters[index];
        let name = emitter.widget_name.as_ref()?;
        let tracks = emitter.tracks.at_secs(&self.input, self.time_secs);
        let transform =
            Transform::new(tracks, tracks.transforms(), self.seed).unwrap_or(Transform::NONE);
        let at_rest = emitter.position + tracks.anchor_offset().as_vec2();
        let pose = Pose {
            offset: placement.to_frame(transform.moved(at_rest) - at_rest).into(),
            angle_degrees: transform.degrees,
            scale: transform.size_gains.map(|gain| gain * tracks.get(Track::Size) as f32),
            opacity: tracks.get(Track::Opacity).min(1.0) as f32,
        };
        Some((name, pose))
    }

    fn cut(&self, index: usize, placement: Placement) -> Cut {
        let (emitter, mut cut) = (&self.emitters[index], Cut::NONE);
        let tracks = emitter.tracks.at_secs(&self.input, self.time_secs);
        for (place, clip) in cut.clips.iter_mut().zip(emitter.tracks.clips()) {
            *place = self.clip_box(clip, tracks, placement);
        }
        if let Some(slices) = emitter.slices {
            let gains = self.states[index].live.transform.unwrap_or(Transform::NONE).size_gains;
            let size = DVec2::from(slices.size_px).as_vec2() * Vec2::from(gains) * placement.scale;
            (cut.borders, cut.picture_size) = (slices.borders.map(|it| it as f32), size.into());
        }
        // A widget is only ever moved and faded, and a label has no one picture to fill.
        match tracks.get(Track::Fill) as f32 {
            share @ ..1.0 if emitter.widget_name.is_none() && emitter.label().is_none() => {
                cut.filled(emitter.fill, share)
            }
            _ => cut,
        }
    }

    /// A clip is moved as a quad is.
    fn clip_box(&self, it: &ClipTracks, tracks: Reading, placement: Placement) -> ClipBox {
        let transform =
            Transform::new(tracks, &it.transforms, self.seed).unwrap_or(Transform::NONE);
        let (host_size, gains) =
            (tracks.host_size(), Vec2::from(transform.size_gains) * placement.scale);
        let center = DVec2::from(it.clip.at) + it.anchor * host_size;
        let size = it.clip.size.map_or(host_size, DVec2::from).as_vec2() * gains;
        let half_size = (size / 2.0).clamp(Vec2::ZERO, Vec2::splat(limits::MAGNITUDE as f32));
        let radius = it.clip.corner_radius as f32 * gains.min_element();
        let degrees = transform.degrees + placement.degrees;
        ClipBox {
            center: (placement.point + placement.to_frame(transform.moved(center.as_vec2())))
                .into(),
            axis: if degrees == 0.0 { Vec2::X } else { direction(degrees.into()) }.into(),
            half_size: half_size.into(),
            corner_radius: radius.min(half_size.min_element()),
            uncut_quads: 0.0,
        }
    }
}
