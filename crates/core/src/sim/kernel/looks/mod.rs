//! The stages that size, colour and turn a sprite. Each file lists its own, and this puts the lists in order.

mod color;
mod flipbook;
mod flutter;
mod piece;
mod sheet_cell;
mod size;
mod sprite;
mod tracks;
mod turning;

use super::age::Age;
use super::layout::Layout;
use super::stage::Stages;
use crate::effect::Emitter;
use crate::effect::sheet_layout::SheetLayout;
use crate::sim::emission::Tracks;

/// What follows from a particle's age alone. Its trail and its children share this look.
pub fn by_age(
    emitter: &Emitter,
    sheet: &SheetLayout,
    age: Age,
    tracks: &Tracks,
    layout: &mut Layout,
) -> Stages {
    let age_and_size = (age, size::Size::new(emitter, layout));
    let opacity_and_color = (color::Opacity::new(emitter, layout), color::BaseColor::new(emitter));
    let stages = Stages::default().always((age_and_size, opacity_and_color));
    let stages = color::tints(size::by_age(stages, emitter, layout), emitter, layout);
    tracks::stages(stages, tracks, layout)
        .then(color::Overbright::new(emitter))
        .then(piece::Piece::new(emitter, layout))
        .then(flipbook::Cell::new(emitter, sheet, layout))
        .then(sheet_cell::SheetCell::new(emitter, sheet, layout))
}

/// What applies to a particle's own quad, once its motion is known.
pub fn by_motion(
    emitter: &Emitter,
    sheet: &SheetLayout,
    tracks: &Tracks,
    layout: &mut Layout,
) -> Stages {
    let stages = size::of_own_quad(Stages::default(), emitter, sheet, layout);
    let stages = turning::stages(stages, emitter, layout)
        .then(size::SpeedStretch::new(emitter, layout))
        .then(turning::Rest::new(emitter, layout))
        .then(flutter::Flutter::new(emitter, layout));
    sprite::stages(stages, emitter, sheet, layout)
        .then(tracks.has_transform().then_some(tracks::Transformed))
}
