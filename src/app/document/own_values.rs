//! The values that a file keeps while the window shows those of `--seed`, `--release` and `--set`.

use spritz_core::Effect;
use spritz_core::effect::{ContentParameter, Parameter, Variant};

/// All that those flags can change.
#[derive(Clone, PartialEq)]
pub struct OwnValues {
    seed: u32,
    release: Option<f64>,
    parameters: Vec<Parameter>,
    content_parameters: Vec<ContentParameter>,
    variants: Vec<Variant>,
}

impl OwnValues {
    pub fn of(effect: &Effect) -> Self {
        let Effect { seed, release, parameters, variants, .. } = effect;
        Self {
            seed: *seed,
            release: *release,
            parameters: parameters.clone(),
            content_parameters: effect.content_parameters.clone(),
            variants: variants.clone(),
        }
    }

    /// A copy of `edited` with these values, wherever it still has those of `shown`.
    pub fn restored(&self, shown: &Effect, edited: &Effect) -> Effect {
        fn restore<T: Copy + PartialEq>(edited: &mut T, shown: T, own: T) {
            *edited = if *edited == shown { own } else { *edited };
        }
        let mut effect = edited.clone();
        restore(&mut effect.seed, shown.seed, self.seed);
        restore(&mut effect.release, shown.release, self.release);
        for (shown, own) in shown.parameters.iter().zip(&self.parameters) {
            let is_it = |it: &&mut Parameter| {
                it.name == own.name && it.default.kind() == own.default.kind()
            };
            if let Some(edited) = effect.parameters.iter_mut().find(is_it) {
                // The maximum that a flag has spelled out follows from the file's own default.
                if edited.default == shown.default {
                    restore(&mut edited.max, shown.max, own.max);
                }
                restore(&mut edited.default, shown.default, own.default);
            }
        }
        for (shown, own) in shown.content_parameters.iter().zip(&self.content_parameters) {
            effect
                .content_parameters
                .iter_mut()
                .filter(|it| *it == shown)
                .for_each(|it| it.clone_from(own));
        }
        // A flag also gives each variant the default that it has replaced.
        for (shown, own) in shown.variants.iter().zip(&self.variants) {
            if let Some(edited) = effect.variants.iter_mut().find(|it| it.name == own.name) {
                edited.values.retain(|name, value| {
                    own.values.contains_key(name) || shown.values.get(name) != Some(value)
                });
                edited.contents.retain(|name, content| {
                    own.contents.contains_key(name) || shown.contents.get(name) != Some(content)
                });
            }
        }
        effect
    }
}
