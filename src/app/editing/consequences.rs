//! What else changes in an emitter when the user edits one of its keys, so that the edit shows at once and
//! leaves nothing to warn of.

use spritz_core::effect::schema::Record;
use spritz_core::effect::values::parameter::HOST;
use spritz_core::effect::values::rounding::tidy;
use spritz_core::effect::{
    Aspect, Blend, Builtin, Burst, Color, Curve, Emitter, Flipbook, FlipbookMode, Gradient,
    GradientKey, Kind, Layout, Range, Shape, ShapeKind, Sprite, Track, Trigger,
};

/// A widget's size multiplies a shape's. So a shape that has just been bound to it becomes 1 by 1,
/// and one that has just been unbound gets its pixels back.
pub fn fit_shape_to_host(before: &Emitter, emitter: &mut Emitter, host_px: [f64; 2]) {
    let is_bound =
        |it: &Emitter| it.bind.get(&Track::ShapeSize).is_some_and(|it| *it == HOST.into());
    match (is_bound(before), is_bound(emitter), &mut emitter.shape) {
        (false, true, Some(shape)) => shape.size = [1.0; 2],
        (true, false, Some(shape)) => {
            shape.size = [0, 1].map(|axis| tidy(shape.size[axis] * host_px[axis]));
        }
        _ => {}
    }
}

/// Gives starting values to a feature that an edit has just switched on, so that it shows at once.
pub fn fill_in_defaults(before: &Emitter, emitter: &mut Emitter) {
    let own_grid = |emitter: &Emitter| emitter.sprite.own_grid();
    let mode = if emitter.sprite.is_deck() { FlipbookMode::Deck } else { FlipbookMode::Loop };
    let flipbook = |grid| Flipbook { grid, mode, fps: Range::fixed(20.0), ..Flipbook::default() };
    if before.shape.is_none() && emitter.shape == Some(Shape::default()) {
        let kind = if emitter.kind.is_single() { ShapeKind::Box } else { ShapeKind::Ellipse };
        emitter.shape = Some(Shape { kind, size: [120.0; 2], ..Shape::default() });
    }
    if before.flipbook.is_none() && emitter.flipbook.is_some() {
        emitter.flipbook = Some(flipbook(own_grid(emitter).unwrap_or([2, 2])));
    }
    // A new sprite resets the flipbook's grid. The exception is an image that replaces another
    // image or the placeholder puff, since it often has the same layout.
    let is_builtin = |emitter: &Emitter| emitter.sprite.builtin_name().is_some();
    let was_stand_in = before.sprite == Sprite::Builtin(Builtin::Puff);
    let is_list = |emitter: &Emitter| emitter.sprite.pictures().len() > 1;
    if before.sprite != emitter.sprite
        && !(is_list(before) || is_list(emitter) && emitter.sprite.pictures()[0] == before.sprite)
        && (is_builtin(emitter) || (is_builtin(before) && !was_stand_in))
    {
        emitter.flipbook = own_grid(emitter).map(flipbook);
        follow_up_aspect(before, emitter);
    }
    // Clear the asset id, or Roblox would go on showing the old picture.
    if before.sprite != emitter.sprite {
        (emitter.roblox_texture, emitter.roblox_sheet_size) = (String::new(), 0);
    }
    follow_up_kind(before, emitter);
    follow_up_looks(before, emitter);
    follow_up_motion(before, emitter);
}

/// A built-in picture that may not be square is shown in its own proportions. An aspect that only suited the
/// earlier picture goes back to 1, and any other is the user's, and stays.
fn follow_up_aspect(before: &Emitter, emitter: &mut Emitter) {
    let own = |it: &Emitter| it.sprite.builtin().map_or(1.0, Builtin::aspect);
    // The other kinds show every picture in its own proportions.
    let is_illustrated =
        emitter.kind == Kind::Particles && matches!(emitter.sprite, Sprite::Illustration(_));
    if own(emitter) != 1.0 || is_illustrated {
        (emitter.aspect, emitter.varied_aspect) = (1.0, Some(Aspect::Sprite));
    } else if emitter.aspect == own(before) {
        emitter.aspect = 1.0;
    }
}

/// A new kind drops the keys that it has no use for, which would only be warned of.
fn follow_up_kind(before: &Emitter, emitter: &mut Emitter) {
    if before.kind == emitter.kind {
        return;
    }
    for (index, property) in emitter.properties().iter().enumerate() {
        if !emitter.kind.takes(property.key) {
            emitter.reset(index);
        }
    }
    match emitter.kind {
        Kind::Particles if emitter.bursts.is_empty() && emitter.rate == 0.0 => emitter.rate = 30.0,
        Kind::Particles => {}
        Kind::Effect if emitter.file.is_empty() => emitter.file = "sparkle".to_owned(),
        _ if before.kind == Kind::Particles => {
            emitter.shape = emitter.shape.take().filter(|it| it.kind == ShapeKind::Box);
            (emitter.speed, emitter.acceleration) = (Range::fixed(0.0), [0.0; 2]);
        }
        _ => {}
    }
}

fn follow_up_looks(before: &Emitter, emitter: &mut Emitter) {
    let [x, y] = emitter.position;
    // An emitter has one strip, so the newest takes the place of any other.
    if let (None, Some(trail)) = (&before.trail, &mut emitter.trail) {
        (trail.width, emitter.ribbon, emitter.beam) = (0.6, None, None);
    }
    if let (None, Some(ribbon)) = (&before.ribbon, &mut emitter.ribbon) {
        (ribbon.taper, ribbon.along, emitter.trail, emitter.beam) = (1.0, false, None, None);
    }
    if let (None, Some(beam)) = (&before.beam, &mut emitter.beam) {
        (beam.to, beam.jitter, beam.width) = ([x + 200.0, y + 120.0], 30.0, 0.4);
        (emitter.trail, emitter.ribbon) = (None, None);
    }
    // Those two cannot go together either.
    if before.slice.is_none() && emitter.slice.is_some() {
        emitter.glow = None;
    } else if before.glow.is_none() && emitter.glow.is_some() {
        emitter.slice = None;
    }
    // Borders are in the pixels of one picture.
    if before.sprite != emitter.sprite
        && before.slice == emitter.slice
        && before.sprite.builtin_name().is_some()
    {
        emitter.slice = None;
    }
    if before.color_map.is_none() && emitter.color_map.is_some() {
        let fire = [(0.0, [200, 20, 10]), (0.45, [255, 140, 20]), (1.0, [255, 250, 200])];
        emitter.color_map =
            Some(Gradient::new(fire.map(|(at, it)| GradientKey::new(at, Color(it)))));
    }
    if before.blend != emitter.blend && emitter.blend != Blend::Normal {
        emitter.additive = 0.0;
    }
}

fn follow_up_motion(before: &Emitter, emitter: &mut Emitter) {
    let [x, y] = emitter.position;
    if let (None, Some(orbit)) = (&before.orbit, &mut emitter.orbit) {
        orbit.radius = Curve::constant(60.0);
    }
    if let (None, Some(target)) = (&before.target, &mut emitter.target) {
        target.at = [x + 160.0, y - 160.0];
    }
    if let (None, Some(floor)) = (&before.floor, &mut emitter.floor) {
        (floor.y, floor.friction) = (y.max(80.0) + 80.0, 0.3);
        if emitter.acceleration == [0.0; 2] {
            emitter.acceleration[1] = 900.0;
        }
    }
    if let (None, Some(bounds)) = (&before.bounds, &mut emitter.bounds) {
        bounds.at = [x, y];
    }
    let places = emitter.target.as_mut().and_then(|it| it.places.as_mut());
    let layout_before = before.target.as_ref().and_then(|it| Some(it.places.as_ref()?.layout));
    if let Some(places) = places.filter(|it| Some(it.layout) != layout_before) {
        places.spacing[1] = if places.layout == Layout::Grid { places.spacing[0] } else { 0.0 };
    }
    // A sub-emitter's stream that starts at a death or a touch would never end, so use a burst.
    let is_started = |it: &Emitter| it.is_on(Trigger::Death) || it.is_on(Trigger::Touch);
    if is_started(emitter) && !is_started(before) && emitter.stop.is_none() {
        if emitter.rate > 0.0 && emitter.bursts.is_empty() {
            emitter.bursts.push(Burst::new(0.0, 8));
        }
        emitter.rate = 0.0;
    }
    if emitter.is_on(Trigger::Flight) && is_started(before) && emitter.rate == 0.0 {
        (emitter.rate, emitter.bursts) = (20.0, Vec::new());
    }
    if before.parent.is_none() && emitter.parent.is_some() {
        emitter.position = [0.0; 2];
    }
    reset_hidden(before, emitter);
}

/// Resets the properties that a change of kind or mode has just hidden. Otherwise they would cause
/// warnings about fields that the user cannot see.
fn reset_hidden(before: &Emitter, emitter: &mut Emitter) {
    fn forget<R: Record + Clone>(before: Option<&R>, record: Option<&mut R>) {
        let (Some(before), Some(record)) = (before, record) else { return };
        let option = record.option();
        if option == before.clone().option() {
            return;
        }
        for (index, property) in record.properties().iter().enumerate() {
            if property.warns_when_unused && !property.applies_to(option) {
                record.reset(index);
            }
        }
    }
    forget(before.shape.as_ref(), emitter.shape.as_mut());
    forget(before.flipbook.as_ref(), emitter.flipbook.as_mut());
    let places = emitter.target.as_mut().and_then(|it| it.places.as_mut());
    forget(before.target.as_ref().and_then(|it| it.places.as_ref()), places);
}
