//! What a node takes from those above it.

use glam::{DAffine2, DMat2, DVec2, DVec4, dvec2};

use super::reader::Reader;
use super::scene::Scene;
use crate::engines::varied::bounded;

pub struct Placement {
    pub transform: DAffine2,
    /// Its own `modulate` and `self_modulate`, and its ancestors' `modulate`.
    pub tint: DVec4,
    pub is_visible: bool,
    /// Whether it is under a Control whose place depends on the size of the game's window.
    pub is_anchored: bool,
    /// Whether its filter is one of the nearest, unless it leaves that to the project.
    pub is_unfiltered: Option<bool>,
    /// The node whose `material` it is drawn with.
    pub material_of: usize,
    pub depth: Depth,
}

/// Nodes are drawn in the order of this.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Depth {
    layer: i64,
    z_index: i64,
    /// From the root on, each node's side of its parent, and its index.
    path: Vec<(i8, usize)>,
}

impl Placement {
    /// `own` reads the node at `index`.
    pub fn of(scene: &Scene, index: usize, own: &Reader) -> Self {
        let mut all = Self {
            transform: DAffine2::IDENTITY,
            tint: own.color("self_modulate"),
            is_visible: true,
            is_anchored: false,
            is_unfiltered: None,
            material_of: index,
            depth: Depth { layer: 0, z_index: 0, path: vec![(0, 0)] },
        };
        let (mut is_placed, mut is_z_known) = (false, false);
        for at in scene.lineage(index) {
            let (node, other) = (&scene.nodes[at], Reader::new(&scene.nodes[at].layers));
            let it = if at == index { own } else { &other };
            // A child that shows behind its parent comes before that, and any other after it.
            all.depth.path.push((if it.flag("show_behind_parent", false) { -1 } else { 1 }, at));
            all.is_visible &= it.flag("visible", true);
            all.is_unfiltered = all
                .is_unfiltered
                .or(it.choice("texture_filter", 7).filter(|it| *it > 0).map(|it| it % 2 == 1));
            if all.material_of == at && it.flag("use_parent_material", false) {
                all.material_of = node.parent.unwrap_or(at);
            }
            if !is_z_known {
                all.depth.z_index += it.number("z_index", 0.0) as i64;
                is_z_known = !it.flag("z_as_relative", true);
            }
            if node.class == "CanvasLayer" {
                let offset = DAffine2::from_translation(it.pair("offset", DVec2::ZERO));
                all.transform = offset * local_transform(it) * all.transform;
                all.depth.layer = it.number("layer", 1.0) as i64;
                break;
            }
            is_placed |= node.class == "Node";
            all.is_anchored |=
                !is_placed && (it.flag("anchor_left", false) || it.flag("anchor_top", false));
            if !is_placed {
                let transform = local_transform(it) * all.transform;
                all.transform = DAffine2::from_cols_array(&transform.to_cols_array().map(bounded));
                all.tint = (all.tint * it.color("modulate")).map(bounded);
                is_placed = it.flag("top_level", false);
            }
        }
        all.depth.path.reverse();
        all
    }
}

/// A Control counts by its offsets alone, since its anchors depend on the game's window.
fn local_transform(it: &Reader) -> DAffine2 {
    let corner = ["left", "top"].map(|side| {
        it.number(&format!("offset_{side}"), it.number(&format!("margin_{side}"), 0.0))
    });
    let (position, scale) = (it.pair("position", corner.into()), it.pair("scale", DVec2::ONE));
    let (angle, skew) = (it.number("rotation", 0.0), it.number("skew", 0.0));
    let down = DVec2::from_angle(angle + skew).rotate(dvec2(0.0, scale.y));
    let (basis, pivot) = (
        DMat2::from_cols(DVec2::from_angle(angle) * scale.x, down),
        it.pair("pivot_offset", DVec2::ZERO),
    );
    DAffine2::from_mat2_translation(basis, position + pivot - basis * pivot)
}
