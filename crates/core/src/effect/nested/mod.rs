//! Puts the emitters of one effect into another, in place of an emitter of the kind `effect`.

mod timing;

use std::collections::BTreeMap;

use self::timing::Timing;
use super::{Burst, Clip, Cue, Effect, Emitter, Group, Kind, Track};
use crate::limits;

impl Effect {
    /// Appends what `inner` has, placed and started as `nest` says. `inner` has no nested effects of its
    /// own. `is_taken` says whether the effect has an emitter of some name, or is yet to get one.
    ///
    /// Returns the index and the name of each widget whose name was taken, for [`Self::merge_widget`].
    ///
    /// # Errors
    /// If the two effects cannot be one. The effect is then half changed.
    pub(crate) fn append_nested(
        &mut self,
        nest: &Emitter,
        mut inner: Self,
        is_taken: impl Fn(&str) -> bool,
    ) -> Result<Vec<(usize, String)>, String> {
        let mut namesakes = Vec::new();
        let timing = Timing::new(self, nest, &inner)?;
        self.adopt_parameters(&inner)?;
        self.adopt_cues(&mut inner, &timing);
        let around = self.adopt_groups(nest, &mut inner, &timing);
        let prefixed = |name: &str| format!("{}/{name}", nest.name);
        let has_table = |name: &str| inner.groups.contains_key(name);
        for mut emitter in inner.emitters {
            // The game gives a widget by its name.
            let keeps_name = emitter.kind == Kind::Widget
                && !is_taken(&emitter.name)
                && self.emitters.iter().all(|it| it.name != emitter.name);
            if !keeps_name {
                let is_moved = emitter.kind == Kind::Widget && emitter.enabled;
                namesakes.extend(is_moved.then(|| (self.emitters.len(), emitter.name.clone())));
                emitter.name = prefixed(&emitter.name);
            }
            emitter.parent = emitter.parent.filter(|_| emitter.kind == Kind::Particles);
            emitter.parent.iter_mut().for_each(|it| it.emitter = prefixed(&it.emitter));
            emitter.group =
                if has_table(&emitter.group) { prefixed(&emitter.group) } else { around.clone() };
            emitter.seed = emitter.seed.wrapping_add(inner.seed).wrapping_add(nest.seed);
            emitter.sustain = emitter.sustain.filter(|_| self.hold.is_some());
            emitter.shift(nest.position);
            for mut emitter in timing.emitters(emitter) {
                if let Some(opacity) = timing.cutoff(&emitter) {
                    let group =
                        Group { animate: [(Track::Opacity, opacity)].into(), ..Group::default() };
                    self.wrap(format!("{}/stop", emitter.name), group, &mut emitter.group);
                }
                self.emitters.push(emitter);
            }
        }
        Ok(namesakes)
    }

    /// The game has one widget of a name. So the nested one at `index` hands its moves on to the one that has
    /// the `name`, as groups around that. `outer` is the effect before anything was appended.
    pub(crate) fn merge_widget(&mut self, index: usize, name: &str, outer: &Self) {
        let is_it = |it: &Emitter| it.kind == Kind::Widget && it.name == name;
        let Some(kept) = self.emitters.iter().position(is_it) else { return };
        self.emitters[index].enabled = false;
        let (nested, Emitter { position, mut group, .. }) =
            (self.emitters[index].clone(), self.emitters[kept].clone());
        let anchor = Some(self.anchor_of(&self.emitters[kept]).map(|it| it + 0.5));
        let own = Group {
            pivot: nested.position,
            animate: nested.animate,
            bind: nested.bind,
            ..Group::default()
        };
        let around =
            self.groups_from(&nested.group).take_while(|it| !outer.groups.contains_key(it.0));
        let owners: Vec<_> = [own].into_iter().chain(around.map(|it| it.1.clone())).collect();
        for (nth, mut owner) in owners.into_iter().enumerate().rev() {
            owner.shift([0, 1].map(|axis| position[axis] - nested.position[axis]));
            self.wrap(
                format!("{}/{nth}", nested.name),
                Group { anchor, clip: None, ..owner },
                &mut group,
            );
        }
        self.emitters[kept].group = group;
    }

    /// Adds a group inside the one that `inside` names, and has that name the new one.
    fn wrap(&mut self, name: String, group: Group, inside: &mut String) {
        let outer = std::mem::replace(inside, name.clone());
        self.groups.insert(name, Group { group: outer, ..group });
    }

    /// One that it has already is shared, and keeps its own default and bounds.
    fn adopt_parameters(&mut self, inner: &Self) -> Result<(), String> {
        for name in inner.parameter_names() {
            if let (Some(own), Some(kind)) = (self.parameter_kind(name), inner.parameter_kind(name))
                && own != kind
            {
                return Err(format!("has `{name}` as a {kind}, but here it is a {own}"));
            }
        }
        self.share_parameters(inner);
        Ok(())
    }

    /// The game hears them under their own names. A burst on a cue that has times gets those times, since
    /// it must not fire for another copy of `inner`.
    fn adopt_cues(&mut self, inner: &mut Self, timing: &Timing) {
        let listed = |burst: &Burst| match inner.starts_of(burst).next() {
            Some(_) if !burst.cue.is_empty() => {
                inner.firings_of(burst).map(|it| Burst::new(it, burst.count)).collect()
            }
            _ => vec![burst.clone()],
        };
        let bursts = Vec::from_iter(
            inner.emitters.iter().map(|it| Vec::from_iter(it.bursts.iter().flat_map(listed))),
        );
        inner.emitters.iter_mut().zip(bursts).for_each(|(it, bursts)| it.bursts = bursts);
        for cue in inner.cues.iter().map(|it| inner.played_cue(it)) {
            let times: Vec<_> = match cue.time {
                Some(secs) => timing.cue_times(secs).map(Some).collect(),
                None => vec![None],
            };
            for cue in times.into_iter().map(|time| Cue { time, ..cue.clone() }) {
                // Past the limit, the effect is refused.
                if self.cues.len() <= limits::CUES && !self.cues.contains(&cue) {
                    self.cues.push(cue);
                }
            }
        }
    }

    /// The tracks of `nest` and those of `inner` itself become two groups around the groups of `inner`.
    /// Returns the name of the innermost group that is around them all.
    fn adopt_groups(&mut self, nest: &Emitter, inner: &mut Self, timing: &Timing) -> String {
        let Emitter { position: pivot, anchor, clip, animate, bind, .. } = nest.clone();
        let of_nest = Group { anchor, clip, animate, bind, ..Group::default() };
        let (animate, bind) = (timing.tracks(&inner.animate), inner.bind.clone());
        let of_inner = Group { animate, bind, ..Group::default() };
        let mut around = nest.group.clone();
        for (name, group) in [("/", of_nest), ("//", of_inner)] {
            if group != Group::default() {
                self.wrap(format!("{}{name}", nest.name), Group { pivot, ..group }, &mut around);
            }
        }
        let renamed = |name: &str| format!("{}/{name}", nest.name);
        let adopted = inner.groups.iter().map(|(name, group)| {
            let mut group = Group { animate: timing.tracks(&group.animate), ..group.clone() };
            let is_inside = inner.groups.contains_key(&group.group);
            group.group = if is_inside { renamed(&group.group) } else { around.clone() };
            group.shift(pivot);
            (renamed(name), group)
        });
        self.groups.append(&mut BTreeMap::from_iter(adopted));
        around
    }
}

impl Emitter {
    /// Moves all that counts from the centre of the stage. A transform would move the game's target too.
    #[doc(hidden)]
    pub fn shift(&mut self, by: [f64; 2]) {
        if self.parent.is_none() {
            shift(&mut self.position, by);
        }
        self.target.iter_mut().for_each(|it| shift(&mut it.at, by));
        self.bounds.iter_mut().for_each(|it| shift(&mut it.at, by));
        self.beam.iter_mut().for_each(|it| shift(&mut it.to, by));
        self.floor.iter_mut().for_each(|it| it.y += by[1]);
        shift_clip(&mut self.clip, by);
    }
}

impl Group {
    /// Moves its pivot and its clip, but not its emitters.
    #[doc(hidden)]
    pub fn shift(&mut self, by: [f64; 2]) {
        shift(&mut self.pivot, by);
        shift_clip(&mut self.clip, by);
    }
}

/// The host's box stays where the host is.
fn shift_clip(clip: &mut Option<Clip>, by: [f64; 2]) {
    clip.iter_mut().filter(|it| it.size.is_some()).for_each(|it| shift(&mut it.at, by));
}

fn shift(point: &mut [f64; 2], [right, down]: [f64; 2]) {
    *point = [point[0] + right, point[1] + down];
}
