//! Moves the game's widgets.
//!
//! A pose goes straight to the renderer, and no property of the widget changes. So a container, a tween or the
//! editor can go on placing it, and it is put back by telling the renderer what its properties say.

use std::collections::HashMap;

use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;
use spritz::Pose;

use crate::settings::size_of;

/// An effect that is drawn under a widget undoes the widget's pose, which it cannot do for a factor of 0.
const LEAST_SCALE: f32 = 1e-3;
/// Godot skips an item, with all that is under it, once its opacity is below 0.007.
const LEAST_OPACITY: f32 = 0.0075;

/// How a widget differs from its own properties.
#[derive(Clone, Copy)]
struct Change {
    /// In its parent's coordinates.
    offset: Vector2,
    angle_radians: f32,
    scale: Vector2,
    opacity: f32,
}

impl Change {
    const NONE: Self =
        Self { offset: Vector2::ZERO, angle_radians: 0.0, scale: Vector2::ONE, opacity: 1.0 };

    fn add(&mut self, other: Self) {
        self.offset += other.offset;
        self.angle_radians += other.angle_radians;
        self.scale *= other.scale;
        self.opacity *= other.opacity;
    }

    fn transform(self, widget: &Gd<CanvasItem>) -> Transform2D {
        let center = size_of(widget).unwrap_or_default() / 2.0;
        let about_center = Transform2D::from_angle_origin(self.angle_radians, center)
            .scaled_local(self.scale)
            .translated_local(-center);
        (widget.get_transform() * about_center).translated(self.offset)
    }
}

/// The changes that one run, or all of them, make to widgets in one frame.
#[derive(Default)]
pub struct Poses(HashMap<InstanceId, Change>);

impl Poses {
    /// Adds a pose of a run that plays on `node`.
    pub fn add(&mut self, node: &Gd<CanvasItem>, widget: &Gd<CanvasItem>, pose: Pose) {
        let on_screen = |it: &Gd<CanvasItem>| it.get_global_transform_with_canvas();
        let parent =
            parent_of(widget).map_or_else(|| widget.get_canvas_transform(), |it| on_screen(&it));
        let offset = on_screen(node).basis_xform(Vector2::from_array(pose.offset));
        let change = Change {
            offset: inverse(parent).basis_xform(offset),
            angle_radians: pose.angle_degrees.to_radians(),
            scale: Vector2::from_array(pose.scale.map(|it| it.abs().max(LEAST_SCALE).copysign(it))),
            opacity: pose.opacity.max(LEAST_OPACITY),
        };
        self.0.entry(widget.instance_id()).or_insert(Change::NONE).add(change);
    }

    /// Adds those of another run.
    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|(id, it)| self.0.entry(*id).or_insert(Change::NONE).add(*it));
    }

    /// The global transform that these poses give an item, and what they multiply its opacity by.
    pub fn applied_to(&self, item: &Gd<CanvasItem>) -> (Transform2D, f32) {
        if self.0.is_empty() {
            return (item.get_global_transform(), 1.0);
        }
        let (outer, opacity) =
            parent_of(item).map_or((Transform2D::IDENTITY, 1.0), |it| self.applied_to(&it));
        let change = self.0.get(&item.instance_id()).copied().unwrap_or(Change::NONE);
        (outer * change.transform(item), opacity * change.opacity)
    }

    /// Shows them, and puts back each widget that only the frame `before` has moved.
    pub fn show(&self, before: &Self) {
        let resting =
            before.0.keys().filter(|id| !self.0.contains_key(id)).map(|id| (id, &Change::NONE));
        let mut server = RenderingServer::singleton();
        for (id, change) in resting.chain(&self.0) {
            let Ok(widget) = Gd::<CanvasItem>::try_from_instance_id(*id) else { continue };
            let (item, modulate) = (widget.get_canvas_item(), widget.get_modulate());
            server.canvas_item_set_transform(item, change.transform(&widget));
            server.canvas_item_set_modulate(item, modulate.with_alpha(modulate.a * change.opacity));
        }
    }
}

/// The item whose transform and `modulate` an item inherits.
fn parent_of(item: &Gd<CanvasItem>) -> Option<Gd<CanvasItem>> {
    item.get_parent().filter(|_| !item.is_set_as_top_level())?.try_cast().ok()
}

/// The inverse of a transform. One that flattens everything has none, and nothing under it is seen anyway.
pub fn inverse(transform: Transform2D) -> Transform2D {
    match transform.determinant().is_normal() {
        true => transform.affine_inverse(),
        false => Transform2D::IDENTITY,
    }
}
