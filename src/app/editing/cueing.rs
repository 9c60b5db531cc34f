//! Edits of cues, which also change the bursts that fire on them.

use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{Burst, Cue, Effect};

use super::keying::key_time;
use super::renaming::unused_name;

pub fn add(effect: &mut Effect, secs: f64) {
    let name = unused_name("cue", effect.cues.iter().map(|it| &it.name));
    effect.cues.push(Cue { time: Some(key_time(secs)), ..Cue::new(name) });
}

/// Adds a cue that is named after its sound's file.
pub fn add_sound(effect: &mut Effect, secs: f64, stem: &str, sound: String) {
    let stem = stem.replace(|it: char| it == '=' || it.is_control(), " ");
    let stem = Some(stem.trim()).filter(|it| !it.is_empty()).unwrap_or("cue");
    let name = unused_name(stem, effect.cues.iter().map(|it| &it.name));
    effect.cues.push(Cue { time: Some(key_time(secs)), sound, ..Cue::new(name) });
}

/// Its bursts go along, unless another cue has the old name too.
pub fn rename(effect: &mut Effect, index: usize, name: &str) {
    let old = std::mem::replace(&mut effect.cues[index].name, name.to_owned());
    orphans(effect, &old).for_each(|burst| name.clone_into(&mut burst.cue));
}

/// Bursts that are left without a cue stay where they are on the timeline.
pub fn remove(effect: &mut Effect, index: usize) {
    let Cue { name, time, .. } = effect.cues.remove(index);
    for burst in orphans(effect, &name) {
        (burst.cue, burst.time) = (String::new(), tidy(burst.time + time.unwrap_or(0.0)));
    }
}

/// The bursts on a name, if no cue has that.
fn orphans<'a>(effect: &'a mut Effect, name: &'a str) -> impl Iterator<Item = &'a mut Burst> {
    let is_gone = !name.is_empty() && effect.cues.iter().all(|it| it.name != name);
    effect
        .emitters
        .iter_mut()
        .flat_map(|it| &mut it.bursts)
        .filter(move |it| is_gone && it.cue == name)
}

/// The time on the timeline that a burst on this cue counts from, unless only the game or a parameter fires it.
pub fn start_secs(cues: &[Cue], cue: &str) -> Option<f64> {
    match cue.is_empty() {
        true => Some(0.0),
        false => cues.iter().filter(|it| it.name == cue).find_map(|it| it.time),
    }
}

/// Moves a burst along the timeline. It joins a cue that it lands on, and leaves one that it gets ahead of.
pub fn move_burst(cues: &[Cue], burst: &mut Burst, secs: f64) {
    // With a name that several cues have, it would fire at the others too.
    let is_single = |cue: &Cue| cues.iter().filter(|it| it.name == cue.name).count() == 1;
    let delay_secs =
        start_secs(cues, &burst.cue).map(|start| key_time(secs - start)).filter(|it| *it >= 0.0);
    match (cues.iter().find(|it| it.time == Some(secs) && is_single(it)), delay_secs) {
        (Some(cue), _) => (burst.cue, burst.time) = (cue.name.clone(), 0.0),
        (None, Some(delay_secs)) if !burst.cue.is_empty() => burst.time = delay_secs,
        (None, _) => (burst.cue, burst.time) = (String::new(), secs),
    }
}
