//! Turns another effect into emitters that play in this one as they would if it were nested.
//!
//! Much of an effect is timed by its own duration and its own loop, so a plain copy of its emitters
//! looks different. Nesting already moves all that onto another clock. So this nests the effect, flattens
//! it, and takes back the names that flattening has changed.

use std::collections::BTreeSet;
use std::path::Path;

use spritz_core::Problems;
use spritz_core::effect::{Burst, Effect, Emitter, Kind};

use super::renaming::unused_name;
use super::{cueing, keying};

/// The name of the emitter that is flattened. It starts the name of all that takes its place.
const NEST: &str = "unpacked";
/// What flattening calls the group with the nested effect's own tracks, after [`NEST`] and a slash.
const OWN_TRACKS: &str = "/";

/// Where and when an effect is to be unpacked.
pub struct Destination<'a> {
    pub effect: &'a Effect,
    /// The folder that its paths start from.
    pub folder: &'a Path,
    pub start_secs: f64,
    /// The name for the group of the new emitters.
    pub group: &'a str,
}

/// An excerpt to insert, with all of `source`. `file` is how the destination would name that.
pub fn unpack(source: &Effect, file: String, into: &Destination) -> Result<Effect, Problems> {
    let Effect { duration, looping, hold, seed, .. } = *into.effect;
    let nest = Emitter {
        kind: Kind::Effect,
        file,
        start: into.start_secs,
        // This cancels the destination's seed, so the particles are those that the source shows alone.
        seed: seed.wrapping_neg(),
        ..Emitter::new(NEST)
    };
    let outer = Effect { duration, looping, hold, emitters: vec![nest], ..Effect::default() };
    let mut excerpt = outer.flattened(into.folder)?.effect;
    remove_prefixes(&mut excerpt);
    gather(&mut excerpt, into.group);
    if !source.looping {
        put_bursts_back_on_cues(&mut excerpt, source, into.start_secs);
    }
    rename_taken_cues(&mut excerpt, into.effect);
    // A delay of nothing rounds off the noise that adding the start has left in the times.
    let all = Vec::from_iter(0..excerpt.emitters.len());
    keying::delay(&mut excerpt, &all, 0.0);
    // Inserting the excerpt tells the user that these are left out.
    let Effect { name, hold, variants, .. } = source.clone();
    Ok(Effect { name, hold, variants, ..excerpt })
}

fn remove_prefixes(effect: &mut Effect) {
    let prefix = format!("{NEST}/");
    let plain = |name: &str| name.strip_prefix(&prefix).unwrap_or(name).to_owned();
    for Emitter { name, group, parent, .. } in &mut effect.emitters {
        (*name, *group) = (plain(name), plain(group));
        parent.iter_mut().for_each(|it| it.emitter = plain(&it.emitter));
    }
    for (name, mut group) in std::mem::take(&mut effect.groups) {
        group.group = plain(&group.group);
        effect.groups.insert(plain(&name), group);
    }
}

/// Puts the emitters that are in no group into one, which has the tracks of the effect that they came from.
fn gather(effect: &mut Effect, name: &str) {
    let name = unused_name(name, effect.groups.keys());
    let tracks = effect.groups.remove(OWN_TRACKS);
    let is_alone = effect.emitters.len() == 1;
    effect.groups.extend(tracks.map(|it| (name.clone(), it)));
    let of_emitters = effect.emitters.iter_mut().map(|it| &mut it.group);
    let of_emitters = of_emitters.filter(|it| *it == OWN_TRACKS || it.is_empty() && !is_alone);
    let of_groups = effect.groups.values_mut().map(|it| &mut it.group);
    of_emitters.chain(of_groups.filter(|it| *it == OWN_TRACKS)).for_each(|it| it.clone_from(&name));
}

/// Flattening gives a burst the times of its cue. A user who drags the cue expects the burst to go along.
fn put_bursts_back_on_cues(excerpt: &mut Effect, source: &Effect, start_secs: f64) {
    let later = |burst: &Burst| match burst.cue.is_empty() {
        true => Burst { time: burst.time + start_secs, ..burst.clone() },
        false => burst.clone(),
    };
    for old in source.emitters.iter().filter(|it| it.bursts.iter().any(|it| !it.cue.is_empty())) {
        if let Some(new) = excerpt.emitters.iter_mut().find(|it| it.name == old.name) {
            new.bursts = old.bursts.iter().map(later).collect();
        }
    }
}

/// A cue of the same name would fire the new bursts at its own time.
fn rename_taken_cues(excerpt: &mut Effect, effect: &Effect) {
    let timed = excerpt.cues.iter().filter(|it| it.time.is_some());
    for old in BTreeSet::from_iter(timed.map(|it| it.name.clone())) {
        let others = excerpt.cues.iter().filter(|it| it.name != old);
        let name = unused_name(&old, effect.cues.iter().chain(others).map(|it| &it.name));
        for index in 0..excerpt.cues.len() {
            if excerpt.cues[index].name == old {
                cueing::rename(excerpt, index, &name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use spritz_core::Preset;

    use super::*;
    use crate::app::editing::excerpt::insert_excerpt;

    #[test]
    fn every_preset_is_unpacked_twice_with_no_error_and_can_be_saved() {
        for (name, looping) in Preset::builtin_names().flat_map(|it| [(it, false), (it, true)]) {
            let source = Preset::builtin(name).unwrap().effect;
            let mut effect =
                Effect { name: "a".to_owned(), duration: 3.0, looping, ..Effect::default() };
            for start_secs in [0.0, 0.7] {
                let into =
                    Destination { effect: &effect, folder: "".as_ref(), start_secs, group: "new" };
                let excerpt = unpack(&source, name.to_owned(), &into).unwrap();
                assert!(!excerpt.to_toml().contains(NEST), "{name}");
                insert_excerpt(&mut effect, 0, excerpt).unwrap();
                assert_eq!(Preset::parse(&effect.to_toml(), name).unwrap().effect, effect);
            }
        }
    }
}
