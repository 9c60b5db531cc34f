//! What new things start as. The format's defaults would show nothing, so these are livelier.

use crate::effect::{Curve, CurveKey, Emitter, Flipbook, Range, Shape, ShapeKind, Sprite};
use crate::{Effect, Preset};

pub const UNTITLED: &str = "Untitled";

pub fn preset() -> Preset {
    let mut effect = Effect { name: UNTITLED.to_owned(), looping: true, ..Effect::default() };
    effect.emitters.push(emitter(&effect));
    Preset::parse(&effect.to_toml(), UNTITLED).expect("the tests open a new effect")
}

/// A small fountain, to add to `effect`.
pub fn emitter(effect: &Effect) -> Emitter {
    Emitter {
        rate: 30.0,
        lifetime: Range::new(0.8, 1.2),
        spread: 25.0,
        speed: Range::new(120.0, 200.0),
        size: Curve::constant(32.0),
        opacity: Curve::new([CurveKey::new(0.0, 1.0, 0.0), CurveKey::new(1.0, 0.0, 0.0)]),
        ..newcomer(effect, "emitter", effect.emitters.len() + 1)
    }
}

/// A copy of `original` with a name and a seed of its own.
pub fn duplicate(effect: &Effect, original: &Emitter) -> Emitter {
    let numbered = original.name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
    let Emitter { name, seed, .. } =
        newcomer(effect, numbered.map_or(&original.name, |it| it.0), 2);
    Emitter { name, seed, ..original.clone() }
}

/// An emitter whose name and seed no other has.
fn newcomer(effect: &Effect, stem: &str, first_number: usize) -> Emitter {
    let is_free =
        |new: &Emitter| effect.emitters.iter().all(|it| it.name != new.name && it.seed != new.seed);
    let mut candidates = (first_number..).map(|number| Emitter::new(format!("{stem} {number}")));
    candidates.find(is_free).expect("there are more numbers than emitters")
}

/// Fills in what an edit has just switched on, so that it shows at once.
pub fn follow_up(before: &Emitter, emitter: &mut Emitter) {
    let own_grid = |emitter: &Emitter| match emitter.sprite {
        Sprite::Builtin(builtin) => builtin.grid(),
        Sprite::Image(_) => None,
    };
    let flipbook = |grid| Flipbook { grid, fps: Range::fixed(20.0), ..Flipbook::default() };
    if before.shape.is_none() && emitter.shape.is_some() {
        let kind = ShapeKind::Ellipse;
        emitter.shape = Some(Shape { kind, size: [120.0; 2], ..Shape::default() });
    }
    if before.flipbook.is_none() && emitter.flipbook.is_some() {
        emitter.flipbook = Some(flipbook(own_grid(emitter).unwrap_or([2, 2])));
    }
    // A grid goes with its picture, but one image often replaces another of the same layout.
    let is_builtin = |emitter: &Emitter| matches!(emitter.sprite, Sprite::Builtin(_));
    if before.sprite != emitter.sprite && (is_builtin(before) || is_builtin(emitter)) {
        emitter.flipbook = own_grid(emitter).map(flipbook);
    }
}
