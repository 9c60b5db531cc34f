//! Edits of names, which also change whatever refers to the name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use spritz_core::effect::{Effect, Kind, Variant};

/// Renames a parameter, in its bindings, its sprites, its cues and its variants too.
pub fn rename_parameter(effect: &mut Effect, old: &str, name: &str) {
    let of_contents = effect.content_parameters.iter_mut().map(|it| &mut it.name);
    let mut names = effect.parameters.iter_mut().map(|it| &mut it.name).chain(of_contents);
    names.find(|it| *it == old).into_iter().for_each(|it| name.clone_into(it));
    effect.rename_shown_parameter(old, name);
    let bound = effect.bindings_mut().flat_map(BTreeMap::values_mut);
    bound.filter(|it| it.parameter == old).for_each(|it| name.clone_into(&mut it.parameter));
    let cues = effect.cues.iter_mut().filter(|it| it.parameter == old);
    cues.for_each(|it| name.clone_into(&mut it.parameter));
    for Variant { values, contents, .. } in &mut effect.variants {
        values.remove(old).map(|it| values.insert(name.to_owned(), it));
        contents.remove(old).map(|it| contents.insert(name.to_owned(), it));
    }
}

/// Removes a parameter, from its bindings, its cues and its variants too. A sprite keeps what it has shown.
pub fn remove_parameter(effect: &mut Effect, name: &str) {
    effect.fix_shown_parameter(name);
    effect.parameters.retain(|it| it.name != name);
    effect.content_parameters.retain(|it| it.name != name);
    effect.bindings_mut().for_each(|bindings| bindings.retain(|_, it| it.parameter != name));
    let cues = effect.cues.iter_mut().filter(|it| it.parameter == name);
    cues.for_each(|it| (it.parameter, it.reaches) = Default::default());
    for variant in &mut effect.variants {
        variant.values.remove(name);
        variant.contents.remove(name);
    }
}

/// Renames an emitter, and updates its sub-emitters to refer to the new name.
pub fn rename_emitter(effect: &mut Effect, index: usize, name: String) {
    let old = std::mem::replace(&mut effect.emitters[index].name, name.clone());
    // If another emitter also has the old name, which is an error, the children stay with it.
    if effect.emitters.iter().all(|it| it.name != old) {
        reparent_children(effect, &old, Some(&name));
    }
}

/// Gives the group of some emitters another name. Its tracks go along, unless that name has its own.
pub fn rename_group(effect: &mut Effect, members: Range<usize>, name: &str) {
    let old = effect.emitters[members.start].group.clone();
    if let Some(group) = effect.groups.get(&old).cloned().filter(|_| !name.is_empty()) {
        effect.groups.entry(name.to_owned()).or_insert(group);
    }
    regrouping(effect, |effect| {
        effect.emitters[members].iter_mut().for_each(|it| name.clone_into(&mut it.group));
        let inside = effect.groups.iter_mut().filter(|it| it.1.group == old && it.0 != name);
        inside.for_each(|it| name.clone_into(&mut it.1.group));
    });
}

/// Makes an edit, and then removes the tracks of each group that it has left without emitters.
pub fn regrouping<T>(effect: &mut Effect, edit: impl FnOnce(&mut Effect) -> T) -> T {
    let before = groups_in_use(effect);
    let result = edit(effect);
    for name in before.difference(&groups_in_use(effect)) {
        effect.groups.remove(name);
    }
    result
}

/// The names of the groups that have a table, and an emitter in them or in a group inside them.
pub fn groups_in_use(effect: &Effect) -> BTreeSet<String> {
    let groups = effect.emitters.iter().flat_map(|it| effect.groups_from(&it.group));
    groups.map(|it| it.0.clone()).collect()
}

/// Whether `group` is the one named `outer`, or is inside that at any depth.
pub fn is_within(effect: &Effect, group: &str, outer: &str) -> bool {
    group == outer || effect.groups_from(group).any(|it| it.1.group == outer)
}

/// The groups that the one with this name could be in without making a cycle.
pub fn possible_outer_groups(effect: &Effect, name: &str) -> Vec<String> {
    if name.is_empty() {
        return Vec::new();
    }
    let all: BTreeSet<_> =
        effect.emitters.iter().map(|it| &it.group).chain(effect.groups.keys()).collect();
    all.into_iter().filter(|it| !it.is_empty() && !is_within(effect, it, name)).cloned().collect()
}

/// The emitters that could be the parent of the one at `index` without making a cycle.
pub fn possible_parents(effect: &Effect, index: usize) -> impl Iterator<Item = usize> {
    (0..effect.emitters.len())
        .filter(|&it| effect.emitters[it].kind == Kind::Particles)
        .filter(move |&it| it != index && effect.ancestors_of(it).all(|it| it != index))
}

/// Points the sub-emitters whose parent is named `old` at the name `new`. If that is `None`,
/// they become ordinary emitters.
pub fn reparent_children(effect: &mut Effect, old: &str, new: Option<&str>) {
    for emitter in &mut effect.emitters {
        match (emitter.parent.as_mut().filter(|it| it.emitter == old), new) {
            (Some(parent), Some(new)) => parent.emitter = new.to_owned(),
            (Some(_), None) => emitter.parent = None,
            (None, _) => {}
        }
    }
}

/// The first of `stem`, `stem2`, `stem3` and so on that is not among `taken`. It has no space, so
/// that a game's code can use it as a field's name.
pub fn unused_name<'a>(stem: &str, taken: impl Iterator<Item = &'a String> + Clone) -> String {
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    let mut names = [stem.to_owned()].into_iter().chain(numbered);
    names.find(|name| taken.clone().all(|it| it != name)).expect("the numbers never run out")
}
