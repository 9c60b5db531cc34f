//! Where a GuiObject lies on the screen.

use glam::{DVec2, dvec2};
use rbx_dom_weak::types::{UDim2, Variant};

use crate::interop::roblox::read::{self, Node, widen};

const GUI_OBJECTS: [&str; 10] = [
    "Frame",
    "ImageLabel",
    "ImageButton",
    "TextLabel",
    "TextButton",
    "TextBox",
    "ScrollingFrame",
    "CanvasGroup",
    "ViewportFrame",
    "VideoFrame",
];
const GUIS: [&str; 3] = ["ScreenGui", "SurfaceGui", "BillboardGui"];
/// What a stud of a BillboardGui is taken to be.
const BILLBOARD_STUD_PX: f64 = 100.0;
const FARTHEST_PX: f64 = 100_000.0;

/// The GUI that an emitter plays in, if its parent is a GuiObject. In a file without one, it is the
/// outermost GuiObject.
pub fn gui_of(emitter: Node) -> Option<Node> {
    let host = emitter.parent().filter(|it| GUI_OBJECTS.contains(&it.class()))?;
    host.lineage().find(|it| GUIS.contains(&it.class())).or_else(|| objects(host).last())
}

/// `host` and the GuiObjects around it, from the inside.
pub fn objects(host: Node) -> impl Iterator<Item = Node> {
    host.lineage()
        .take_while(|it| !GUIS.contains(&it.class()))
        .filter(|it| GUI_OBJECTS.contains(&it.class()))
}

/// A rectangle, in pixels from the middle of the GUI.
#[derive(Clone, Copy)]
pub struct Area {
    pub center: DVec2,
    pub size: DVec2,
}

impl Area {
    /// By sizes, positions and anchors alone. Layouts and constraints are not followed.
    pub fn of(host: Node, gui: Node, screen_px: DVec2) -> Self {
        let size = match gui.class() {
            "SurfaceGui" => pair(gui, "CanvasSize").unwrap_or(dvec2(800.0, 600.0)),
            "BillboardGui" => length(gui, "Size", DVec2::splat(BILLBOARD_STUD_PX)),
            _ => screen_px,
        };
        let objects: Vec<_> = objects(host).collect();
        objects.into_iter().rfold(Self { center: DVec2::ZERO, size }, Self::inner)
    }

    fn inner(self, node: Node) -> Self {
        let measure = match node.get("SizeConstraint").and_then(read::number) {
            Some(1.0) => DVec2::splat(self.size.x),
            Some(2.0) => DVec2::splat(self.size.y),
            _ => self.size,
        };
        let (size, anchor) =
            (length(node, "Size", measure), pair(node, "AnchorPoint").unwrap_or_default());
        let place = self.center - self.size / 2.0 + length(node, "Position", self.size);
        Self { center: bounded(place + (0.5 - anchor) * size), size: size.abs() }
    }
}

fn pair(node: Node, property: &str) -> Option<DVec2> {
    Some(bounded(read::vector(node.get(property)?)?.truncate()))
}

/// A `UDim2` whose scale is a share of `whole`.
fn length(node: Node, property: &str, whole: DVec2) -> DVec2 {
    let Some(Variant::UDim2(UDim2 { x, y })) = node.get(property) else { return DVec2::ZERO };
    bounded(dvec2(widen(x.scale), widen(y.scale)) * whole + dvec2(x.offset.into(), y.offset.into()))
}

fn bounded(pair: DVec2) -> DVec2 {
    pair.map(|px| if px.is_nan() { 0.0 } else { px.clamp(-FARTHEST_PX, FARTHEST_PX) })
}
