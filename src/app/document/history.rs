//! Undo and redo, as snapshots of the effect. The camera and the clock stay outside them.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::sync::Arc;

use spritz_core::Effect;
use spritz_core::effect::schema::{Record, Slot};
use spritz_core::preset::project_colors::ProjectColors;

use super::own_values::OwnValues;
use crate::app::editing::revise;

/// The oldest steps are forgotten once all of them take more memory than this.
const MOST_BYTES: usize = 64 << 20;

pub struct History {
    /// Oldest first, and never empty.
    steps: VecDeque<Step>,
    /// The index of the step that matched the effect when the last gesture ended.
    current: usize,
}

struct Step {
    effect: Effect,
    /// What saving writes in place of some of the effect's values, if it shows those of flags.
    own_values: Option<OwnValues>,
    /// The text that saving revises. An earlier one may have comments that a later one has lost.
    text: Arc<str>,
    /// The values that the effect has for the names in that text.
    colors: Arc<ProjectColors>,
    /// That of the effect or, if that is more, of a text that was saved at this step.
    bytes: usize,
}

impl Step {
    fn new(effect: &Effect, saved: &Effect, text: Arc<str>, colors: Arc<ProjectColors>) -> Self {
        let own_values = Some(OwnValues::of(saved)).filter(|it| *it != OwnValues::of(effect));
        let mut effect = effect.clone();
        Self {
            bytes: size_of::<Self>() + heap_bytes(&mut effect),
            effect,
            own_values,
            text,
            colors,
        }
    }
}

impl History {
    pub fn new(effect: &Effect, text: Arc<str>, colors: Arc<ProjectColors>) -> Self {
        Self { steps: [Step::new(effect, effect, text, colors)].into(), current: 0 }
    }

    /// Has the current step show `effect`, and be saved as before.
    pub fn show_unsaved(&mut self, effect: &Effect) {
        let step = &mut self.steps[self.current];
        *step = Step::new(effect, &step.effect, step.text.clone(), step.colors.clone());
    }

    /// What to save for an `effect` that comes of the current step.
    pub fn as_saved<'a>(&self, effect: &'a Effect) -> Cow<'a, Effect> {
        let own_values = self.steps[self.current].own_values.as_ref();
        own_values
            .map_or(Cow::Borrowed(effect), |it| Cow::Owned(it.restored(self.settled(), effect)))
    }

    pub fn text(&self) -> &str {
        &self.steps[self.current].text
    }

    /// Notes the text that the current step has been saved as, and the colours of the project that this is in.
    pub fn set_text(&mut self, text: Arc<str>, colors: Arc<ProjectColors>) {
        let step = &mut self.steps[self.current];
        (step.bytes, step.text, step.colors) = (step.bytes.max(text.len()), text, colors);
    }

    /// Gives the current step the project's colours as they are now. Any other gets them when it is returned to.
    pub fn recolor(&mut self, colors: &Arc<ProjectColors>) {
        let step = &mut self.steps[self.current];
        if step.colors != *colors {
            if let Some(effect) =
                revise::recolored(&step.text, &step.effect, [&step.colors, colors])
            {
                step.effect = effect;
            }
            step.colors = colors.clone();
        }
    }

    /// Notes a text that another program has written, whose comments no step may take back.
    pub fn set_every_text(&mut self, text: Arc<str>) {
        self.steps.iter_mut().for_each(|step| step.text = text.clone());
    }

    pub fn settled(&self) -> &Effect {
        &self.steps[self.current].effect
    }

    /// Adds a step, if the effect has changed.
    pub fn settle(&mut self, effect: &Effect) {
        if effect == self.settled() {
            return;
        }
        let Step { text, colors, .. } = &self.steps[self.current];
        let step = Step::new(effect, &self.as_saved(effect), text.clone(), colors.clone());
        self.steps.truncate(self.current + 1);
        self.steps.push_back(step);
        let mut bytes: usize = self.steps.iter().map(|step| step.bytes).sum();
        // However large the effect is, the last edit can be undone.
        while bytes > MOST_BYTES && self.steps.len() > 2 {
            bytes -= self.steps.pop_front().map_or(0, |step| step.bytes);
        }
        self.current = self.steps.len() - 1;
    }

    /// Like [`Self::settle`], for an effect whose values are all the file's own.
    pub fn settle_as_saved(&mut self, effect: &Effect) {
        self.settle(effect);
        self.steps[self.current].own_values = None;
    }

    pub fn can_undo(&self) -> bool {
        self.current > 0
    }

    pub fn can_redo(&self) -> bool {
        self.current + 1 < self.steps.len()
    }

    pub fn undo(&mut self, effect: &mut Effect) {
        self.settle(effect);
        self.current -= usize::from(self.can_undo());
        *effect = self.settled().clone();
    }

    pub fn redo(&mut self, effect: &mut Effect) {
        self.settle(effect);
        self.current += usize::from(self.can_redo());
        *effect = self.settled().clone();
    }

    pub fn effects_mut(&mut self) -> impl Iterator<Item = &mut Effect> {
        self.steps.iter_mut().map(|step| &mut step.effect)
    }
}

/// About how much memory a record's lists and texts take. Embedded pictures are shared between the
/// steps, so they do not count.
fn heap_bytes(record: &mut dyn Record) -> usize {
    let bytes = |slot| match slot {
        Slot::Curve(curve) => size_of_val(&curve.keys[..]),
        Slot::Gradient(gradient) | Slot::MaybeGradient(Some(gradient)) => {
            size_of_val(&gradient.keys[..])
        }
        Slot::Colors(colors) => size_of_val(&colors[..]),
        Slot::Wholes(wholes) => size_of_val(&wholes[..]),
        Slot::Path(path) => size_of_val(&path.keys[..]),
        Slot::Text(text) => text.len(),
        Slot::Keyframes(tracks) => tracks.values().map(|it| size_of_val(&it.keys[..])).sum(),
        Slot::Groups(groups) => {
            groups.values_mut().map(|it| size_of_val(it) + heap_bytes(it)).sum()
        }
        Slot::Parameters(parameters, contents) => {
            size_of_val(&parameters[..]) + size_of_val(&contents[..])
        }
        Slot::Variants(variants) => {
            let values = variants.iter().flat_map(|it| &it.values);
            values.map(|(name, value)| size_of_val(name) + name.len() + size_of_val(value)).sum()
        }
        Slot::Table(table) => table.record().map_or(0, heap_bytes),
        Slot::List(list) => {
            list.records().into_iter().map(|it| size_of_val(it) + heap_bytes(it)).sum()
        }
        _ => 0,
    };
    record.slots().into_iter().map(bytes).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 100 edits can be undone, and the seed that is left then.
    fn undone(description_bytes: usize) -> (u32, u32) {
        let mut effect = Effect { description: "a".repeat(description_bytes), ..Effect::default() };
        let (mut history, mut steps) = (History::new(&effect, "".into(), Arc::default()), 0);
        for seed in 1..=100 {
            effect.seed = seed;
            history.settle(&effect);
        }
        while history.can_undo() {
            history.undo(&mut effect);
            steps += 1;
        }
        (steps, effect.seed)
    }

    #[test]
    fn the_oldest_steps_are_forgotten_past_the_memory_cap() {
        assert_eq!(undone(10), (100, 0));
        assert_eq!(undone(MOST_BYTES / 32), (30, 70));
    }
}
