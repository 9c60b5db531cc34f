//! A game's calls, written down in advance, for where there is no game.

use super::parameters::about;
use super::{Effect, Value};
use crate::Problems;

/// Changes of parameters and firings of cues, each at its time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(pub(crate) Vec<(f64, String, Option<Value>)>);

impl Script {
    /// Whether it makes no call.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a change of a parameter.
    pub fn change(&mut self, secs: f64, name: &str, value: Value) {
        self.0.push((secs, name.to_owned(), Some(value)));
    }

    /// Adds a firing of a cue.
    ///
    /// # Errors
    /// If `effect` has no such cue.
    pub fn fire(&mut self, effect: &Effect, secs: f64, name: &str) -> Result<(), Problems> {
        effect.cue_index(name).map_err(about("cue"))?;
        self.0.push((secs, name.to_owned(), None));
        Ok(())
    }
}
