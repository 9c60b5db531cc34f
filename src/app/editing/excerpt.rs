//! Taking some emitters out of one effect and putting them into another, as copy and paste do.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use spritz_core::effect::values::choice::Choice;
use spritz_core::effect::values::parameter::HOST;
use spritz_core::effect::{Effect, Emitter, Kind, Track};
use spritz_core::limits;

use super::renaming::{self, unused_name};

/// An effect of the emitters at these indices, with the tracks, the cues and the parameters that they use.
pub fn excerpt(effect: &Effect, indices: &[usize]) -> Effect {
    let emitters = indices.iter().map(|&index| effect.emitters[index].clone()).collect();
    let mut excerpt = Effect { emitters, variants: Vec::new(), ..effect.clone() };
    let used = renaming::groups_in_use(&excerpt);
    excerpt.groups.retain(|name, _| used.contains(name));
    let Effect { cues, emitters, .. } = &mut excerpt;
    cues.retain(|cue| emitters.iter().flat_map(|it| &it.bursts).any(|it| it.cue == cue.name));
    let bindings = excerpt.bindings().flat_map(BTreeMap::values);
    let bound: Vec<_> = bindings
        .map(|it| &it.parameter)
        .chain(excerpt.cues.iter().map(|it| &it.parameter))
        .cloned()
        .collect();
    let shown = Vec::from_iter(effect.parameter_names().filter(|it| excerpt.shows_parameter(it)));
    excerpt.parameters.retain(|it| bound.contains(&it.name) || shown.contains(&&*it.name));
    excerpt.content_parameters.retain(|it| shown.contains(&&*it.name));
    excerpt
}

/// Puts the emitters of `other` in at `index`, with new names where theirs are taken. Returns
/// where they are now, and a sentence on each thing that could not be taken over.
///
/// # Errors
/// If there would be too many emitters. The effect is then unchanged.
pub fn insert_excerpt(
    effect: &mut Effect,
    index: usize,
    mut other: Effect,
) -> Result<(Range<usize>, Vec<String>), String> {
    if effect.emitters.len() + other.emitters.len() > limits::EMITTERS {
        return Err(format!("An effect can have at most {} emitters.", limits::EMITTERS));
    }
    let mut losses = Vec::new();
    if other.hold.is_some() && other.hold != effect.hold {
        losses.push(format!("The hold of “{}” was left out.", other.name));
    }
    if !other.variants.is_empty() {
        losses.push(format!("The variants of “{}” were left out.", other.name));
    }
    adopt_parameters(effect, &mut other);
    adopt_groups(effect, &mut other);
    // A cue whose name it has already is shared.
    other.cues.retain(|cue| effect.cues.iter().all(|it| it.name != cue.name));
    effect.cues.append(&mut other.cues);
    // An emitter's own transform has another centre, so it cannot stand in for the effect's.
    for track in Track::TRANSFORMS {
        let (keyframes, parameter) = (other.animate.remove(&track), other.bind.remove(&track));
        let is_lost = keyframes.is_some_and(|it| effect.animate.get(&track) != Some(&it))
            || parameter.is_some_and(|it| effect.bind.get(&track) != Some(&it));
        if is_lost {
            losses.push(format!(
                "The {} track of all of “{}” was left out.",
                track.name(),
                other.name
            ));
        }
    }

    let (places, mut names) = (index..index + other.emitters.len(), HashMap::new());
    for (place, mut emitter) in places.clone().zip(other.emitters) {
        let mut lost = hand_down(&other.animate, &effect.animate, &mut emitter.animate);
        lost.extend(hand_down(&other.bind, &effect.bind, &mut emitter.bind));
        losses.extend(lost.iter().map(|track| {
            format!(
                "“{}” keeps its own {} track, without its effect's.",
                emitter.name,
                track.name()
            )
        }));
        let old_name = emitter.name.clone();
        if has_name_or_seed_of(effect, &emitter) {
            emitter = renamed_copy(effect, &emitter);
            if emitter.kind == Kind::Widget {
                losses.push(format!(
                    "The widget “{old_name}” is “{}” here, and moves only if the game gives one of that name.",
                    emitter.name
                ));
            }
        }
        names.insert(old_name, emitter.name.clone());
        effect.emitters.insert(place, emitter);
    }
    for place in places.clone() {
        let Some(mut parent) = effect.emitters[place].parent.take() else { continue };
        parent.emitter = names.get(&parent.emitter).cloned().unwrap_or(parent.emitter);
        match effect.emitter_index(&parent.emitter) {
            Ok(_) => effect.emitters[place].parent = Some(parent),
            Err(_) => losses.push(format!(
                "“{}” is no sub-emitter here, since there is no “{}”.",
                effect.emitters[place].name, parent.emitter
            )),
        }
    }
    Ok((places, losses))
}

/// Declares the parameters of `other`. One that it has declared alike is shared, and so is `host`. Any other of
/// a name that is taken gets a new one, so that it keeps its own value.
fn adopt_parameters(effect: &mut Effect, other: &mut Effect) {
    let names = |effect: &Effect| Vec::from_iter(effect.parameter_names().map(str::to_owned));
    for name in names(other) {
        let declared = |it: &Effect| {
            let number = it.parameters.iter().find(|it| it.name == name).cloned();
            (number, it.content_parameters.iter().find(|it| it.name == name).cloned())
        };
        let is_shared = match name == HOST {
            true => effect.parameter_kind(&name) == other.parameter_kind(&name),
            false => declared(effect) == declared(other),
        };
        if effect.parameter_kind(&name).is_some() && !is_shared {
            let taken = [names(effect), names(other)].concat();
            renaming::rename_parameter(other, &name, &unused_name(&name, taken.iter()));
        }
    }
    effect.share_parameters(other);
}

/// Takes over the groups of `other`. One whose name is taken by a different group gets a new name.
fn adopt_groups(effect: &mut Effect, other: &mut Effect) {
    // Whether two groups are the same depends on the name of the group around them.
    let mut old_names: Vec<_> = other.groups.keys().cloned().collect();
    old_names.sort_by_key(|name| other.groups_from(name).count());
    for old_name in old_names {
        let Some(group) = other.groups.remove(&old_name) else { continue };
        if effect.groups.get(&old_name) == Some(&group) {
            continue;
        }
        let taken = effect.groups.keys().chain(effect.emitters.iter().map(|it| &it.group));
        let others = other.emitters.iter().map(|it| &it.group).chain(other.groups.keys());
        let name = unused_name(&old_name, taken.chain(others.filter(|it| **it != old_name)));
        let of_emitters = other.emitters.iter_mut().map(|it| &mut it.group);
        let members = of_emitters.chain(other.groups.values_mut().map(|it| &mut it.group));
        members.filter(|it| **it == old_name).for_each(|it| it.clone_from(&name));
        effect.groups.insert(name, group);
    }
}

/// A copy of `original` with a name and a seed that none of its emitters has.
pub fn renamed_copy(effect: &Effect, original: &Emitter) -> Emitter {
    let numbered = original.name.rsplit_once(' ').filter(|it| it.1.parse::<u32>().is_ok());
    let Emitter { name, seed, .. } =
        unique_emitter(effect, numbered.map_or(&original.name, |it| it.0), 2);
    Emitter { name, seed, ..original.clone() }
}

/// An emitter at its defaults, with a name and a seed that none of its emitters has.
pub fn unique_emitter(effect: &Effect, stem: &str, first_number: usize) -> Emitter {
    let mut all = (first_number..).map(|number| Emitter::new(format!("{stem} {number}")));
    all.find(|it| !has_name_or_seed_of(effect, it)).expect("there are more numbers than emitters")
}

fn has_name_or_seed_of(effect: &Effect, other: &Emitter) -> bool {
    effect.emitters.iter().any(|it| it.name == other.name || it.seed == other.seed)
}

/// Gives an emitter the tracks that its `old` effect applied to it and its `new` one does not.
/// Returns those that it cannot take, since it has its own.
fn hand_down<T: Clone + PartialEq>(
    old: &BTreeMap<Track, T>,
    new: &BTreeMap<Track, T>,
    own: &mut BTreeMap<Track, T>,
) -> Vec<Track> {
    let missing = old.iter().filter(|&(track, source)| new.get(track) != Some(source));
    let (lost, taken): (Vec<_>, Vec<_>) = missing.partition(|it| own.contains_key(it.0));
    own.extend(taken.into_iter().map(|(&track, source)| (track, source.clone())));
    lost.into_iter().map(|it| *it.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use spritz_core::Preset;

    #[test]
    fn any_preset_can_be_inserted_into_itself_and_into_an_empty_effect() {
        for preset in Preset::builtin_names().filter_map(Preset::builtin) {
            let (source, count) = (&preset.effect, preset.effect.emitters.len());
            for mut effect in [source.clone(), Effect::default()] {
                let (places, _) = insert_excerpt(&mut effect, 0, source.clone()).unwrap();
                assert_eq!(places, 0..count);
                assert!(!effect.problems().has_errors(), "{}", source.name);
                assert!(places.clone().all(|it| effect.parent_of(it) == source.parent_of(it)));
            }
        }
    }

    #[test]
    fn a_parameter_is_shared_only_if_it_is_declared_alike_or_is_the_host() {
        let read = |keys: &str| {
            let text = format!("parameters = {{ same.default = 1, {keys} }}");
            Preset::parse(&text, "test").unwrap().effect
        };
        let mut effect = read("count.default = 12, host.default = [9, 9]");
        insert_excerpt(&mut effect, 0, read("count.default = 18, host.default = [5, 5]")).unwrap();
        assert_eq!(effect, read("count.default = 12, host.default = [9, 9], count2.default = 18"));
    }

    #[test]
    fn a_widget_that_gets_another_name_is_named() {
        let source = Preset::parse("[[emitter]]\nname = 'screen'\nkind = 'widget'", "test");
        let (source, mut effect) = (source.unwrap().effect, Effect::default());
        assert!(insert_excerpt(&mut effect, 0, source.clone()).unwrap().1.is_empty());
        let (_, losses) = insert_excerpt(&mut effect, 0, source).unwrap();
        assert!(losses.len() == 1 && losses[0].contains("“screen 2”"), "{losses:?}");
    }

    #[test]
    fn a_group_comes_along_and_moves_no_other_emitter() {
        let read = |text: &str| Preset::parse(text, "test").unwrap().effect;
        let source = read("group.g.animate.turn = 9\nanimate.shake = 2\n[[emitter]]\ngroup = 'g'");
        let mut effect = read("[[emitter]]\nname = 'own'\ngroup = 'g'");
        let (_, losses) = insert_excerpt(&mut effect, 1, excerpt(&source, &[0])).unwrap();
        let expected = "group.g2.animate.turn = 9\n[[emitter]]\nname = 'own'\ngroup = 'g'\n\
            [[emitter]]\nname = 'emitter 1'\ngroup = 'g2'";
        assert_eq!(effect, read(expected));
        assert_eq!(losses, ["The shake track of all of “test” was left out."]);
    }

    #[test]
    fn what_an_emitter_depends_on_comes_along_or_is_named() {
        let read = |text: &str| Preset::parse(text, "test").unwrap().effect;
        let source = read(
            "animate = { hue = 90 }\nparameters = { a = { default = 2 }, b = { default = 1 } }\n\
             [[emitter]]\nname = 'p'\n\
             [[emitter]]\nname = 'c'\nparent = { emitter = 'p' }\nbind = { size = 'a' }",
        );
        let mut effect = read("parameters = { a = { default = '#fff' } }");
        let (_, losses) = insert_excerpt(&mut effect, 0, excerpt(&source, &[1])).unwrap();
        let expected = read(
            "parameters = { a = { default = '#fff' }, a2 = { default = 2 } }\n\
             [[emitter]]\nname = 'c'\nanimate = { hue = 90 }\nbind = { size = 'a2' }",
        );
        assert_eq!(effect, expected);
        assert_eq!(losses, ["“c” is no sub-emitter here, since there is no “p”."]);
    }
}
