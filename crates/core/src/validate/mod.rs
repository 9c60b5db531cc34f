//! Checks an [`Effect`]'s values: each against its own bounds, then against each other.

pub mod bounds;
mod content;
mod cues;
mod kinds;
mod looks;
mod population;
mod relations;
mod tracks;
mod verdict;

use self::verdict::is_valid;
use super::Problems;
use super::problem::KeyPath;
use crate::effect::Effect;
use bounds::record;

/// Everything that is wrong with `effect`.
pub fn problems(effect: &Effect) -> Problems {
    let mut problems = Problems::default();
    record(&mut effect.clone(), &KeyPath::default(), &mut problems);
    kinds::check(effect, &mut problems);
    // The keys that a kind does not take have had their warning, and can do no harm.
    let played = &*effect.played();
    relations::check(played, &mut problems);
    content::check(played, &mut problems);
    cues::check(played, &mut problems);
    looks::check(played, &mut problems);
    tracks::check(played, &mut problems);
    // Counting particles needs numbers that are in bounds, and no cycle.
    if !problems.has_errors() {
        population::check(played, &mut problems);
    }
    debug_assert_eq!(is_valid(effect), !problems.has_errors(), "{problems:?}");
    problems
}

impl Effect {
    /// Every error and warning about these values. An effect with no error can be played.
    pub fn problems(&self) -> Problems {
        problems(self)
    }

    /// Whether [`Self::problems`] has no errors. It takes far less code to tell.
    pub(crate) fn is_valid(&self) -> bool {
        is_valid(self)
    }
}
