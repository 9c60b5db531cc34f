//! Sprites, widgets, clips, fills and slices as the tables of the runtime's `Data.luau`.

use serde_json::{Value, json};
use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::{Effect, Emitter, Fill, PictureMeasures, PlacedClip, Track};
use spritz_core::sim::compile::CompiledEmitter;
use spritz_core::sprite::drawn_size::Slices;

use super::directing::{anchor, transforms};

/// The part of an emitter's table that has those.
pub fn layers(
    effect: &Effect,
    (emitter, compiled): (&Emitter, &CompiledEmitter),
    measures: &PictureMeasures,
) -> Value {
    let clip = |it: &PlacedClip| {
        json!({
            "size": it.clip.size,
            "x": it.clip.at[0],
            "y": it.clip.at[1],
            "anchor": anchor(it.anchor),
            "cornerRadius": it.clip.corner_radius,
            "transforms": transforms(effect, emitter, &it.transforms),
        })
    };
    // The outermost comes first.
    let clips: Vec<_> = effect.clips_of(emitter).iter().rev().map(clip).collect();
    // A clockwise fill takes a label for each half, and the game's picture cannot be halved.
    let is_filled = effect.has_track(emitter, Track::Fill)
        && emitter.sprite.label().is_none()
        && !(emitter.sprite.is_content() && emitter.fill == Fill::Clockwise);
    json!({
        "anchor": anchor(effect.anchor_of(emitter)),
        "stay": compiled.stay.map(|it| json!({
            "isWidget": it.is_widget.then_some(true),
            "from": it.from_secs,
            "to": it.to_secs,
            "outlastsHold": it.outlasts_hold,
            "awaitsRelease": it.awaits_release,
            "turnsThroughHold": it.turns_through_hold,
        })),
        "box": emitter.box_size(),
        "clips": (!clips.is_empty()).then_some(clips),
        "fill": is_filled.then(|| emitter.fill.name()),
        "slices": Slices::of(emitter, measures).map(|it| json!({ "size": it.size_px, "borders": it.borders })),
    })
}

/// Marks each emitter whose clips are those of the one before it, so that the two can share a canvas.
pub fn mark_shared_clips(emitters: &mut [Value]) {
    for index in 1..emitters.len() {
        let clips = &emitters[index]["clips"];
        if !clips.is_null() && *clips == emitters[index - 1]["clips"] {
            emitters[index]["sharesClips"] = true.into();
        }
    }
}
