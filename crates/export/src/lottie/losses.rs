//! What Lottie cannot hold of an effect.

use spritz_core::effect::{Blend, Emitter, Kind, Track};
use spritz_core::problem::listed;

use super::recording::Recording;
use crate::FrameSource;

/// Past this many layers at once, a player on a phone may drop frames.
const COMFORTABLE_PARTICLES: usize = 400;

/// Whether the emitter at an index has it, and what to say of it.
type Loss<'a> = (&'a dyn Fn(usize, &Emitter) -> bool, &'a str);

/// A warning for each kind of loss, which names the emitters that have it.
pub fn of(FrameSource { effect, look, .. }: &FrameSource, recording: &Recording) -> Vec<String> {
    let played = effect.played();
    let has_track = |index, is_so: fn(&super::track::Track) -> bool| {
        recording.tracks.iter().any(|it| it.emitter == index && is_so(it))
    };
    let light = format!(
        "Lottie has no blending that every player knows, so light is drawn as a colour that looks right on {}",
        look.background.unwrap_or(effect.background)
    );
    let losses: [Loss; 7] = [
        (&|_, it| it.additive > 0.0 || it.blend != Blend::Normal, &light),
        (
            &|index, _| has_track(index, |it| !it.ends.is_empty()),
            "the pieces of a strip cannot be joined, so they overlap a little",
        ),
        (
            &|_, it| {
                it.flipbook.as_ref().is_some_and(|it| it.crossfade)
                    || it.dissolve.is_some()
                    || it.scroll.is_some()
            },
            "its frames follow each other with no crossfade",
        ),
        (
            &|_, it| it.slice.is_some(),
            "its `slice` is left out, so all of its picture is stretched",
        ),
        (
            &|_, it| played.has_track(it, Track::Fill),
            "its `fill` is left out, so all of its picture shows",
        ),
        (
            &|index, _| has_track(index, |it| it.has_two_clips),
            "only one of the boxes that clip it is kept",
        ),
        (
            &|_, it| it.kind == Kind::Widget,
            "Lottie cannot move the app's own widget, so its stand-in is drawn",
        ),
    ];
    let warning = |(has_it, loss): Loss| {
        let emitters = played
            .emitters
            .iter()
            .enumerate()
            .filter(|(index, it)| it.enabled && has_it(*index, it));
        let names = Vec::from_iter(emitters.map(|it| format!("{:?}", it.1.name)));
        (!names.is_empty()).then(|| format!("{}: {loss}", listed(&names)))
    };
    let mut warnings = Vec::from_iter(losses.into_iter().filter_map(warning));
    if effect.cues.iter().any(|it| !it.sound.trim().is_empty()) {
        warnings.push("the cues' sounds are left out; play each at its cue's marker".to_owned());
    }
    if !effect.parameters.is_empty() || !effect.content_parameters.is_empty() {
        warnings
            .push("an app cannot change its parameters; choose their values with --set".to_owned());
    }
    if recording.most_at_once > COMFORTABLE_PARTICLES {
        let count = recording.most_at_once;
        warnings.push(format!("{count} layers show at once, which may be slow on a phone"));
    }
    warnings
}
