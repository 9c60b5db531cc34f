//! Whether the rows under a property are unfolded.

use egui::{Id, Ui};

/// The user's choice for one property. It holds for all emitters, as that for a section does. An emitter's
/// index would be no key for it: a copy would take over the folds of whichever emitter had its place,
/// and the inspector's rows would jump.
#[derive(Clone, Copy)]
pub struct Fold(Id);

impl Fold {
    pub fn of(property_name: &str) -> Self {
        Self(Id::unique(("fold", property_name)))
    }

    /// Until the user has chosen, it is `by_default`.
    pub fn is_open(self, ui: &Ui, by_default: bool) -> bool {
        ui.data(|data| data.get_temp(self.0)).unwrap_or(by_default)
    }

    pub fn set(self, ui: &Ui, is_open: bool) {
        ui.data_mut(|data| data.insert_temp(self.0, is_open));
    }

    /// Goes back to the default, under which each emitter unfolds only what has more to show.
    pub fn forget(self, ui: &Ui) {
        ui.data_mut(|data| data.remove::<bool>(self.0));
    }

    /// Notes that the user has folded or unfolded it. Going back to the default is no lasting choice.
    pub fn choose(self, ui: &Ui, is_open: bool, by_default: bool) {
        if is_open == by_default { self.forget(ui) } else { self.set(ui, is_open) }
    }
}
