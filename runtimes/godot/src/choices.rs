//! The variant, the parameters and the widgets that a node has been given, which outlast its runs.
//!
//! They depend on the effect, so the inspector and an AnimationPlayer see them as properties that come and go.

use std::collections::BTreeMap;

use godot::classes::{CanvasItem, Texture2D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use spritz::effect::{Content, Kind, TrackValue};
use spritz::{Effect, Player};

use crate::values::{value_of, variant_of};

pub const PARAMETER_PREFIX: &str = "parameters/";
pub const WIDGET_PREFIX: &str = "widgets/";

#[derive(Default)]
pub struct Choices {
    /// It is empty for none.
    pub variant: String,
    /// Only the values that have been set, so that a scene follows an edit of the others.
    parameters: BTreeMap<String, Variant>,
    /// Each is a NodePath or a CanvasItem.
    widgets: BTreeMap<String, Variant>,
}

impl Choices {
    /// Gives them to a run that has just started, and returns the reasons for any that it refuses.
    pub fn apply(&self, player: &mut Player) -> Vec<String> {
        let variant = (!self.variant.is_empty()).then(|| player.set_variant(&self.variant));
        let refusal = variant.and_then(Result::err).map(|it| it.to_string());
        let parameters =
            self.parameters.iter().filter_map(|(name, it)| set(player, name, it).err());
        refusal.into_iter().chain(parameters).collect()
    }

    /// Forgets the values that choosing a variant replaces.
    pub fn forget_varied(&mut self, effect: &Effect) {
        self.parameters.retain(|name, _| !effect.is_varied(name));
    }

    /// Forgets what `effect` has no use for.
    pub fn keep_those_of(&mut self, effect: &Effect) {
        self.parameters.retain(|name, _| effect.parameter_kind(name).is_some());
        if effect.variant(&self.variant).is_err() {
            self.variant.clear();
        }
    }

    pub fn parameter(&self, effect: Option<&Effect>, name: &str) -> Option<Variant> {
        self.parameters.get(name).cloned().or_else(|| self.default_of(effect?, name))
    }

    /// Null forgets it.
    pub fn set_parameter(&mut self, name: &str, value: Variant) {
        match value.is_nil() {
            true => self.parameters.remove(name),
            false => self.parameters.insert(name.to_owned(), value),
        };
    }

    /// The properties that have been set, with their values.
    pub fn given(&self) -> impl Iterator<Item = (String, &Variant)> {
        let all = [(PARAMETER_PREFIX, &self.parameters), (WIDGET_PREFIX, &self.widgets)];
        all.into_iter()
            .flat_map(|(prefix, all)| all.iter().map(move |it| (format!("{prefix}{}", it.0), it.1)))
    }

    /// What a parameter is in the chosen variant. A preset's own picture is no Texture2D, and so is null.
    pub fn default_of(&self, effect: &Effect, name: &str) -> Option<Variant> {
        let variant = effect.variant(&self.variant).ok();
        if let Some(parameter) = effect.parameters.iter().find(|it| it.name == name) {
            return Some(variant_of(
                variant.map_or(parameter.default, |it| it.value_of(parameter)),
            ));
        }
        let parameter = &effect.content_parameters[effect.content_index(name)?];
        Some(match variant.map_or(&parameter.default, |it| it.content_of(parameter)) {
            Content::Text(text) => text.to_variant(),
            _ => Variant::nil(),
        })
    }

    /// The widget of this name, if `node` has been given one that still exists.
    pub fn widget(&self, node: &Gd<CanvasItem>, name: &str) -> Option<Gd<CanvasItem>> {
        let given = self.widgets.get(name)?;
        let item: Gd<CanvasItem> = match given.try_to::<NodePath>() {
            Ok(path) => node.get_node_or_null(&path)?.try_cast().ok()?,
            Err(_) => given.try_to().ok()?,
        };
        item.is_inside_tree().then_some(item)
    }

    pub fn given_widget(&self, name: &str) -> Variant {
        self.widgets.get(name).cloned().unwrap_or_else(|| NodePath::default().to_variant())
    }

    pub fn set_widget(&mut self, name: &str, given: Variant) -> Result<(), String> {
        match given.try_to::<NodePath>() {
            Ok(path) if path.is_empty() => self.widgets.remove(name),
            Err(_) if given.is_nil() => self.widgets.remove(name),
            Err(_) if given.try_to::<Gd<CanvasItem>>().is_err() => {
                return Err(format!(
                    "the widget {name:?} takes a CanvasItem or its NodePath, and not {given}"
                ));
            }
            _ => self.widgets.insert(name.to_owned(), given),
        };
        Ok(())
    }

    /// A property for each of the effect's parameters and widgets. One that has been set is saved even if the
    /// effect lacks it, since that may only be for an error in its preset.
    pub fn properties(&self, effect: Option<&Effect>) -> Vec<PropertyInfo> {
        let mut all = effect.map_or_else(Vec::new, |it| self.properties_of(it));
        for (path, value) in self.given() {
            if all.iter().all(|it| it.property_name != path.as_str()) {
                all.push(PropertyInfo {
                    variant_type: value.get_type(),
                    ..PropertyInfo::new_export::<Variant>(&path)
                });
            }
        }
        all
    }

    fn properties_of(&self, effect: &Effect) -> Vec<PropertyInfo> {
        let numbers = effect.parameters.iter().map(|parameter| {
            let path = format!("{PARAMETER_PREFIX}{}", parameter.name);
            let info = match parameter.default {
                TrackValue::Color(_) => hinted::<Color>(&path, PropertyHint::COLOR_NO_ALPHA, ""),
                TrackValue::Pair(_) => PropertyInfo::new_export::<Vector2>(&path),
                default => {
                    let [min, max] = parameter.slider();
                    let max = max.max(default.channels()[0]);
                    let less = if parameter.min.is_none() { ",or_less" } else { "" };
                    let greater = if parameter.max.is_none() { ",or_greater" } else { "" };
                    let range = format!("{min},{max},0.001{less}{greater}");
                    hinted::<f64>(&path, PropertyHint::RANGE, &range)
                }
            };
            stored_if(self.parameters.contains_key(&parameter.name), info)
        });
        let contents = effect.content_parameters.iter().map(|parameter| {
            let path = format!("{PARAMETER_PREFIX}{}", parameter.name);
            let info = match parameter.default {
                Content::Text(_) => PropertyInfo::new_export::<GString>(&path),
                _ => PropertyInfo::new_export::<Option<Gd<Texture2D>>>(&path),
            };
            stored_if(self.parameters.contains_key(&parameter.name), info)
        });
        let widgets = effect.emitters.iter().filter(|it| it.kind == Kind::Widget).map(|it| {
            let path = format!("{WIDGET_PREFIX}{}", it.name);
            let info = hinted::<NodePath>(&path, PropertyHint::NODE_PATH_VALID_TYPES, "CanvasItem");
            stored_if(self.widgets.contains_key(&it.name), info)
        });
        numbers.chain(contents).chain(widgets).collect()
    }
}

/// Sets one parameter of a run.
pub fn set(player: &mut Player, name: &str, value: &Variant) -> Result<(), String> {
    player.set_parameter(name, value_of(name, value)?).map_err(|problems| problems.to_string())
}

/// How the inspector edits a property.
pub fn hint(hint: PropertyHint, text: &str) -> PropertyHintInfo {
    PropertyHintInfo { hint, hint_string: text.into() }
}

fn hinted<T: Export>(path: &str, kind: PropertyHint, text: &str) -> PropertyInfo {
    PropertyInfo::new_export::<T>(path).with_hint_info(hint(kind, text))
}

/// The inspector shows a property either way, but a scene saves it only if `is_stored`.
pub fn stored_if(is_stored: bool, info: PropertyInfo) -> PropertyInfo {
    let usage = if is_stored { PropertyUsageFlags::DEFAULT } else { PropertyUsageFlags::EDITOR };
    PropertyInfo { usage, ..info }
}
