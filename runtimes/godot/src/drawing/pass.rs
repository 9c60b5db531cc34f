//! One draw of some quads, as a canvas item of the renderer's.

use std::ops::Range;

use godot::classes::{CanvasItem, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use spritz::Cut;

use super::shared::{self, Features};
use super::textures::{AtlasTextures, QuadTexture};

/// Godot skips an item whose rectangle is off the screen, and cannot tell where the shader will put a vertex.
const EVERYWHERE: Rect2 = Rect2::new(Vector2::splat(-1e7), Vector2::splat(2e7));

/// Where in the scene a pass is drawn. It takes its depth, its clipping and its `modulate` from its parent.
#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    parent: Rid,
    is_behind: bool,
    transform: Transform2D,
    modulate: Color,
    light_mask: i32,
    visibility_layer: u32,
}

impl Place {
    /// `node` is the one that plays the effect.
    pub fn new(
        node: &Gd<CanvasItem>,
        parent: &Gd<CanvasItem>,
        is_behind: bool,
        transform: Transform2D,
        modulate: Color,
    ) -> Self {
        let (light_mask, visibility_layer) = (node.get_light_mask(), node.get_visibility_layer());
        Self {
            parent: parent.get_canvas_item(),
            is_behind,
            transform,
            modulate,
            light_mask,
            visibility_layer,
        }
    }
}

/// It remembers what Godot has been told, and tells it only what changes.
pub struct Pass {
    item: Rid,
    material: Gd<ShaderMaterial>,
    place: Option<Place>,
    features: Option<Features>,
    atlas_id: Option<u64>,
    quads: Range<usize>,
    mesh_size: usize,
}

impl Pass {
    /// The `nth` of a run's passes. They all come before their parent's children in the scene.
    pub fn new(nth: usize, quads: &QuadTexture) -> Self {
        let (mut server, mut material) = (RenderingServer::singleton(), ShaderMaterial::new_gd());
        let item = server.canvas_item_create();
        server.canvas_item_set_draw_index(item, i32::MIN / 2 + nth as i32);
        server.canvas_item_set_custom_rect_ex(item, true).rect(EVERYWHERE).done();
        material.set_shader_parameter("quad_bytes", &quads.texture.to_variant());
        Self {
            item,
            material,
            place: None,
            features: None,
            atlas_id: None,
            quads: 0..0,
            mesh_size: 0,
        }
    }

    pub fn set_place(&mut self, place: Place) {
        let before = self.place.replace(place);
        if before == Some(place) {
            return;
        }
        let mut server = RenderingServer::singleton();
        if before.is_none_or(|it| it.parent != place.parent) {
            server.canvas_item_set_parent(self.item, place.parent);
        }
        server.canvas_item_set_draw_behind_parent(self.item, place.is_behind);
        server.canvas_item_set_transform(self.item, place.transform);
        server.canvas_item_set_modulate(self.item, place.modulate);
        server.canvas_item_set_light_mask(self.item, place.light_mask);
        server.canvas_item_set_visibility_layer(self.item, place.visibility_layer);
    }

    pub fn set_look(&mut self, features: Features, atlas: &AtlasTextures, cut: Option<&Cut>) {
        if self.features.replace(features) != Some(features) {
            self.material.set_shader(&shared::shader(features));
            RenderingServer::singleton()
                .canvas_item_set_material(self.item, self.material.get_rid());
        }
        if self.atlas_id.replace(atlas.id) != Some(atlas.id) {
            self.material.set_shader_parameter("atlas_pixels", &atlas.pixels.to_variant());
            self.material.set_shader_parameter("sprite_table", &atlas.sprite_table.to_variant());
        }
        if let Some(cut) = cut {
            let values = PackedFloat32Array::from(cut.uniform().as_flattened());
            self.material.set_shader_parameter("cut_values", &values.to_variant());
        }
    }

    pub fn set_quads(&mut self, quads: Range<usize>) {
        let mesh_size = if quads.is_empty() { 0 } else { shared::mesh_size(quads.len()) };
        if std::mem::replace(&mut self.mesh_size, mesh_size) != mesh_size {
            let mut server = RenderingServer::singleton();
            server.canvas_item_clear(self.item);
            if mesh_size > 0 {
                server.canvas_item_add_mesh(self.item, shared::mesh(mesh_size));
            }
        }
        if std::mem::replace(&mut self.quads, quads.clone()) != quads {
            let stretch = Vector2i::new(quads.start as i32, quads.len() as i32);
            self.material.set_shader_parameter("stretch", &stretch.to_variant());
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.item);
    }
}
