//! What the importers of game engines' scenes share.
//!
//! Godot and Unity step each particle through space from frame to frame, whereas a preset has formulas in a
//! plane. So each importer only describes what its engine does, and this module finds the keys that come closest.

pub mod flight;
pub mod frames;
pub mod hermite;
pub mod launch;
pub mod project;
pub mod rolls;
pub mod timing;
pub mod tint;
pub mod varied;

use spritz_core::effect::{Emitter, Parent, Trigger};
use spritz_core::{Effect, limits};

use crate::keys::{self, short};
use crate::warnings::Warnings;
use crate::{fit, framing};
use varied::Varied;

pub use timing::Converted;

/// Sets `size` and `aspect` for these two sides, in pixels.
pub fn set_sides([width, height]: [Varied; 2], emitter: &mut Emitter) {
    emitter.size = keys::magnitudes(&height.curve().straightened());
    let aspect = |share: f64| {
        // At the very ends both sides may be 0, and their ratio is then that of a moment away.
        let share = share.clamp(1e-3, 1.0 - 1e-3);
        let [width, height] = [&width, &height].map(|it| it.mean(share).abs());
        (height > 1e-3 * width && height > 0.0).then(|| width / height)
    };
    let usual = aspect(0.5).unwrap_or(1.0);
    let shares = (0..=32).map(|it| f64::from(it) / 32.0);
    let peak_px = shares.clone().map(|it| height.mean(it).abs()).fold(0.0, f64::max);
    let error_px = |share| (width.mean(share).abs() - usual * height.mean(share).abs()).abs();
    match shares.map(error_px).fold(0.0, f64::max) <= 0.01 * usual * peak_px {
        true => emitter.aspect = short(usual),
        false => {
            let knots = keys::sampled(0.01, |share| [aspect(share).unwrap_or(limits::GAIN), 0.0]);
            keys::set_aspect(knots, emitter);
        }
    }
}

/// Each emitter's parent, by their indices.
pub struct Family(Vec<Option<usize>>);

impl Family {
    pub fn of(emitter_count: usize) -> Self {
        Self(vec![None; emitter_count])
    }

    /// Makes one emitter a sub-emitter of another. An error completes a sentence about the link.
    pub fn adopt(&mut self, parent: usize, child: usize) -> Result<(), String> {
        let limit = limits::SUB_EMITTER_DEPTH;
        if self.0[child].is_some() {
            return Err("names an emitter that has a parent already".into());
        }
        self.0[child] = Some(parent);
        let is_too_deep =
            |it| std::iter::successors(self.0[it], |&it| self.0[it]).nth(limit).is_some();
        if (0..self.0.len()).any(is_too_deep) {
            self.0[child] = None;
            return Err(format!("makes a cycle of sub-emitters, or a chain of more than {limit}"));
        }
        Ok(())
    }
}

pub fn parent(name: &str, on: Trigger) -> Parent {
    Parent { emitter: name.to_owned(), on, ..Parent::default() }
}

/// The effect of these emitters, in the scene's own coordinates.
pub fn assemble(mut all: Vec<Converted>, warnings: &mut Warnings) -> Effect {
    let hold = timing::lay_out(&mut all, warnings);
    let emitters = all.into_iter().map(|it| it.emitter).collect();
    let mut effect = Effect { emitters, hold, ..Effect::default() };
    fit::set_duration(&mut effect, warnings);
    effect
}

/// Gives it a stage, and centres it there.
pub fn framed(mut effect: Effect, description: String, warnings: &mut Warnings) -> Effect {
    framing::set_stage(&mut effect, warnings);
    Effect { description, ..effect }
}
