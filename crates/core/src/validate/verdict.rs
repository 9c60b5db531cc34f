//! Whether an effect has an error, with no word of which.
//!
//! The web player has to refuse a bundle that is past a limit, and the rest of this module, with its
//! messages and its tables of properties, would make it a third larger. A build with debug assertions
//! checks that the two agree on every effect that it validates.

use std::collections::BTreeMap;

use super::kinds::{fits_together, has_outermost_group};
use super::population::Cost;
use super::tracks::{ANY_NUMBER, is_name, sustain};
use crate::effect::schema::bounded::{Bounded, times_rise};
use crate::effect::sheet_layout::SheetLayout;
use crate::effect::values::parameter::HOST;
use crate::effect::{
    Binding, Effect, Emitter, Keyframes, Parameter, PictureMeasures, Sprite, Track, TrackValue,
    Trigger, Variant,
};
use crate::limits;

pub(crate) fn is_valid(effect: &Effect) -> bool {
    effect.emitters.len() <= limits::EMITTERS
        && effect.cues.len() <= limits::CUES
        && effect.is_within(&ANY_NUMBER)
        && effect.groups.keys().all(|name| has_outermost_group(effect, name))
        && effect.emitters.iter().all(has_plain_masks)
        && (0..effect.emitters.len()).all(|index| fits_together(effect, index).is_ok())
        && is_valid_as_played(&effect.played())
}

fn is_valid_as_played(effect: &Effect) -> bool {
    let Effect { emitters, parameters, variants, .. } = effect;
    let is_hold_valid = effect.held().is_none_or(|hold| {
        !effect.looping && hold.length_secs() >= limits::SHORTEST_HOLD_SECS - 1e-12
    });
    let names = Vec::from_iter(effect.parameter_names());
    names.len().max(variants.len()) <= limits::PARAMETERS
        && is_hold_valid
        && differ(emitters.len(), &|index| &emitters[index].name)
        && differ(names.len(), &|index| names[index])
        && super::content::is_valid(effect)
        && differ(variants.len(), &|index| &variants[index].name)
        && parameters.iter().all(|it| is_parameter_valid(effect, it))
        && effect.cues.iter().all(|it| super::cues::declaration(effect, it).is_ok())
        && variants.iter().all(|it| is_variant_valid(effect, it))
        && are_tracks_valid(effect, &effect.animate, &effect.bind)
        && (effect.groups.iter())
            .all(|(name, it)| !name.is_empty() && are_tracks_valid(effect, &it.animate, &it.bind))
        && (0..emitters.len()).all(|index| is_emitter_valid(effect, index))
        && is_affordable(effect)
}

fn differ<'a>(count: usize, name: &dyn Fn(usize) -> &'a str) -> bool {
    (0..count).all(|one| (0..one).all(|other| name(one) != name(other)))
}

fn is_parameter_valid(effect: &Effect, parameter: &Parameter) -> bool {
    let Parameter { default, min, max, .. } = *parameter;
    is_name(&parameter.name)
        && [min, max].is_within(&ANY_NUMBER)
        && parameter.glide.is_within(&[0.0, limits::GLIDE_SECS])
        && !(matches!(default, TrackValue::Color(_)) && min.or(max).is_some())
        && (parameter.name != HOST || matches!(default, TrackValue::Pair(_)))
        && min.zip(max).is_none_or(|(min, max)| min <= max)
        && effect.check_value(parameter, default).is_ok()
}

fn is_variant_valid(effect: &Effect, variant: &Variant) -> bool {
    is_name(&variant.name)
        && variant.values.iter().all(|(name, &value)| {
            parameter(effect, name).is_some_and(|it| effect.check_value(it, value).is_ok())
        })
}

fn parameter<'a>(effect: &'a Effect, name: &str) -> Option<&'a Parameter> {
    effect.parameters.iter().find(|it| it.name == name)
}

fn are_tracks_valid(
    effect: &Effect,
    animate: &BTreeMap<Track, Keyframes>,
    bind: &BTreeMap<Track, Binding>,
) -> bool {
    let suits = |track: Track, value: TrackValue| {
        track.takes(value) && value.numbers().iter().all(|it| it.is_within(&track.bounds()))
    };
    let are_keys_valid = |(&track, Keyframes { keys, .. }): (&Track, &Keyframes)| {
        times_rise(keys.iter().map(|key| key.time), ANY_NUMBER)
            && keys.iter().all(|key| suits(track, key.value) && key.easing.is_valid())
    };
    let is_bound_well = |(track, binding): (&Track, &Binding)| {
        parameter(effect, &binding.parameter).is_some_and(|it| match &binding.keys {
            Some(keys) => {
                !matches!(it.default, TrackValue::Color(_)) && are_keys_valid((track, keys))
            }
            None => track.takes(it.default),
        })
    };
    animate.iter().all(are_keys_valid) && bind.iter().all(is_bound_well)
}

fn is_emitter_valid(effect: &Effect, index: usize) -> bool {
    let emitter = &effect.emitters[index];
    let is_dealt = |count: u64| emitter.order.iter().all(|&it| u64::from(it) < count);
    effect.firing_count(emitter) <= limits::BURSTS as u64
        && emitter.bursts.iter().all(|it| super::cues::cued_burst(effect, emitter, it).is_ok())
        && (emitter.spacing == 0.0 || emitter.spacing >= limits::LEAST_SPACING_PX)
        && SheetLayout::new(emitter, &PictureMeasures::default()).is_within_limits()
        && super::looks::dealt_counts(emitter).into_iter().flatten().all(is_dealt)
        && are_tracks_valid(effect, &emitter.animate, &emitter.bind)
        && (emitter.sustain.is_none() || sustain(effect, index).is_ok())
        && (emitter.parent.is_none() || has_root(effect, index) && ends_in_time(emitter))
}

/// A shape's image and a mask are each one of the effect's own pictures.
fn has_plain_masks(emitter: &Emitter) -> bool {
    let (image, mask) =
        (emitter.shape.as_ref().map(|it| &it.image), emitter.scroll.as_ref().map(|it| &it.mask));
    image.into_iter().chain(mask).all(|it| !matches!(it, Sprite::List(_)) && !it.is_content())
}

fn has_root(effect: &Effect, index: usize) -> bool {
    let mut line = effect.ancestors_of(index).take(limits::SUB_EMITTER_DEPTH);
    line.any(|it| effect.emitters[it].parent.is_none())
}

fn ends_in_time(child: &Emitter) -> bool {
    let limit = limits::LIFETIME_SECS;
    child.is_on(Trigger::Flight)
        || (child.rate == 0.0 || child.stop.is_some_and(|stop| stop <= limit))
            && child.bursts.iter().all(|it| it.last_secs() <= limit)
}

fn is_affordable(effect: &Effect) -> bool {
    let costs = (0..effect.emitters.len()).filter_map(|index| Cost::of(effect, index));
    let (live, steps) = costs.fold((0_u64, 0_u64), |(live, steps), it| {
        (live.saturating_add(it.live), steps.saturating_add(it.steps))
    });
    live <= limits::LIVE_PARTICLES && steps <= limits::COLD_SEEK_STEPS
}
