//! The variant that the window shows. That is a view setting, so it is neither saved nor undone.

use std::borrow::Cow;

use spritz_core::Effect;
use spritz_core::effect::values::parameter::HOST;
use spritz_core::effect::{Content, TrackValue, Variant};

/// The name of the variant that is shown. Without one, or if the effect has none of that name, the
/// parameters have their defaults.
#[derive(Clone, Default, PartialEq)]
pub struct ShownVariant(pub Option<String>);

impl ShownVariant {
    pub fn index(&self, effect: &Effect) -> Option<usize> {
        effect.variants.iter().position(|it| Some(&it.name) == self.0.as_ref())
    }

    fn variant<'a>(&self, effect: &'a Effect) -> Option<&'a Variant> {
        self.index(effect).map(|index| &effect.variants[index])
    }

    /// The effect to play.
    pub fn apply<'a>(&self, effect: &'a Effect) -> Cow<'a, Effect> {
        let Some(variant) = self.variant(effect) else { return Cow::Borrowed(effect) };
        let mut shown = effect.clone();
        shown.apply_variant(&variant.name).expect("the variant was just found");
        Cow::Owned(shown)
    }

    /// The value that the parameter at `index` is shown with.
    pub fn value(&self, effect: &Effect, index: usize) -> TrackValue {
        let parameter = &effect.parameters[index];
        self.variant(effect).map_or(parameter.default, |it| it.value_of(parameter))
    }

    /// The text or the picture that the content parameter at `index` is shown with.
    pub fn content<'a>(&self, effect: &'a Effect, index: usize) -> &'a Content {
        let parameter = &effect.content_parameters[index];
        self.variant(effect).map_or(&parameter.default, |it| it.content_of(parameter))
    }

    /// Like [`Self::set_value`], for a content parameter.
    pub fn set_content(&self, effect: &mut Effect, index: usize, content: Content) {
        let (variant, parameter) = (self.index(effect), &mut effect.content_parameters[index]);
        match variant {
            Some(variant) => {
                _ = effect.variants[variant].contents.insert(parameter.name.clone(), content)
            }
            None => parameter.default = content,
        }
    }

    /// Whether the variant has a value of its own for the parameter at `index`.
    pub fn overrides(&self, effect: &Effect, index: usize) -> bool {
        let name = &effect.parameters[index].name;
        self.variant(effect).is_some_and(|it| it.values.contains_key(name))
    }

    /// Changes the variant's value, or the default if no variant is shown.
    pub fn set_value(&self, effect: &mut Effect, index: usize, value: TrackValue) {
        // A widget's size comes from the game, and is no part of what tells variants apart.
        let is_shared = effect.parameters[index].name == HOST && !self.overrides(effect, index);
        match self.index(effect).filter(|_| !is_shared) {
            Some(variant) => {
                let name = effect.parameters[index].name.clone();
                effect.variants[variant].values.insert(name, value);
            }
            None => effect.parameters[index].default = value,
        }
    }
}
