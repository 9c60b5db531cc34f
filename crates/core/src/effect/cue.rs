//! Cues, which tell the game that something has happened, and the bursts that fire on them.

use super::parameters::find;
use super::schema::{Property, Role, record};
use super::time::{TIE_SECS, split_cycles};
use super::{Burst, Effect, Emitter};

record! {
    /// A moment that the game hears of. With no `time` and no `parameter`, only the game fires it.
    pub struct Cue {
        /// What the game hears. Several cues may share a name.
        name: String = String::new() => Property::new("Name").required(),
        /// It fires at this time on the effect's clock, so in each pass of a loop or a hold.
        time: Option<f64> = None => Property::new("Time").slider(0.0, 5.0, "s").at_least(0.0),
        /// Without a time, it fires whenever the parameter of this name rises to a value. With one, it fires
        /// only if the parameter has reached that value by then.
        parameter: String = String::new() => Property::new("Parameter"),
        /// That value.
        reaches: Option<f64> = None => Property::new("Reaches"),
        /// A WAV, Ogg or MP3 file, which the window and videos play. A game is told its name.
        sound: String = String::new() => Property::new("Sound").role(Role::Sound),
    }
}

impl Cue {
    /// A cue that only the game fires.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

#[doc(hidden)]
impl Effect {
    /// The index of the first cue with this name. The error lists the cues that there are.
    pub fn cue_index(&self, name: &str) -> Result<usize, String> {
        find(name, self.cue_names().into_iter(), "cue")?;
        Ok(self.cues.iter().position(|it| it.name == name).unwrap_or_default())
    }

    /// The names of its cues, each once.
    pub fn cue_names(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for cue in &self.cues {
            if !names.contains(&cue.name.as_str()) {
                names.push(&cue.name);
            }
        }
        names
    }

    /// The time of a cue, if it has one that its clock reaches.
    pub fn time_of(&self, cue: &Cue) -> Option<f64> {
        cue.time.filter(|secs| !self.looping || secs + TIE_SECS < self.duration)
    }

    /// A cue as it plays. One whose time its clock never reaches is left to the game, whatever its number does.
    pub fn played_cue(&self, cue: &Cue) -> Cue {
        match self.time_of(cue) == cue.time {
            true => cue.clone(),
            false => Cue { sound: cue.sound.clone(), ..Cue::new(&cue.name) },
        }
    }

    /// The times that a burst's own count from: 0, or else those of its cue.
    pub fn starts_of<'a>(&'a self, burst: &'a Burst) -> impl Iterator<Item = f64> + 'a {
        let cues = self.cues.iter().filter(|it| it.name == burst.cue);
        burst
            .cue
            .is_empty()
            .then_some(0.0)
            .into_iter()
            .chain(cues.filter_map(|it| self.time_of(it)))
    }

    /// The times on its clock at which a burst fires. What follows a cue wraps round a loop.
    pub fn firings_of<'a>(&'a self, burst: &'a Burst) -> impl Iterator<Item = f64> + 'a {
        let period_secs = self.period_secs().filter(|_| !burst.cue.is_empty());
        let times =
            self.starts_of(burst).flat_map(|start| burst.times_secs().map(move |it| start + it));
        times.map(move |secs| period_secs.map_or(secs, |period| split_cycles(secs, period).1))
    }

    /// How often an emitter's bursts fire on its clock. One that is left to the game counts once.
    pub fn firing_count(&self, emitter: &Emitter) -> u64 {
        let count = |it: &Burst| u64::from(it.times) * self.starts_of(it).count().max(1) as u64;
        emitter.bursts.iter().map(count).sum()
    }

    /// Whether the game, or a parameter, decides when any of an emitter's bursts fire.
    pub fn has_untimed_bursts(&self, emitter: &Emitter) -> bool {
        let mut untimed = self.cues.iter().filter(|it| it.time.is_none());
        untimed.any(|cue| emitter.bursts.iter().any(|it| it.cue == cue.name))
    }
}
