//! What follows when an emitter starts or stops showing its picture's own proportions.

use egui::{Id, Ui};
use spritz_core::effect::sheet_layout::SheetLayout;
use spritz_core::effect::values::rounding::rounded;
use spritz_core::effect::{Aspect, Emitter, PictureMeasures};

/// `is_reset` says that the user has reset the aspect. That goes back to the picture's own proportions,
/// since the format's default of 1 would squeeze a picture that is not square.
pub fn follow_edit(
    ui: &Ui,
    (before, emitter): (&Emitter, &mut Emitter),
    measures: &PictureMeasures,
    is_reset: bool,
) {
    if is_reset && own_as_number(emitter, measures) != 1.0 {
        emitter.varied_aspect = Some(Aspect::Sprite);
    }
    let is_own = |it: &Emitter| it.varied_aspect == Some(Aspect::Sprite);
    if is_own(before) == is_own(emitter) || before.sprite != emitter.sprite {
        return;
    }
    // The effect has no room for both, so the window keeps the user's aspect while they try the other.
    let id = Id::unique(("earlier aspect", &emitter.name, &emitter.sprite));
    if is_own(emitter) {
        ui.data_mut(|data| data.insert_temp(id, (before.aspect, before.varied_aspect.clone())));
        emitter.aspect = 1.0;
    } else {
        let earlier = ui.data_mut(|data| data.remove_temp(id));
        (emitter.aspect, emitter.varied_aspect) =
            earlier.unwrap_or_else(|| (own_as_number(emitter, measures), None));
    }
}

/// The `aspect` that shows its first picture in that picture's own proportions.
fn own_as_number(emitter: &Emitter, measures: &PictureMeasures) -> f64 {
    let [own, plain] = [Some(Aspect::Sprite), None].map(|varied_aspect| {
        let emitter = Emitter { aspect: 1.0, varied_aspect, ..emitter.clone() };
        SheetLayout::new(&emitter, measures).proportions.first().map_or(1.0, |it| it.aspect)
    });
    Some(rounded(own / plain, 4)).filter(|it| it.is_finite()).unwrap_or(1.0)
}
