//! The box round a sprite, a widget, a nested effect or a group, by which it is moved, turned and scaled.

use std::sync::Arc;

use egui::{CursorIcon, Id, PointerButton, Pos2, Rect, Response, Role, Sense};
use glam::DVec2;
use spritz_core::{Effect, Quad};

use super::knobs::Handles;
use crate::app::editing::placing::{self, Change, Layer, Place};
use crate::app::editing::renaming::is_within;
use crate::app::panels::commands::Request;
use crate::app::panels::stage::view::StageView;
use crate::app::scene::Scene;
use crate::app::widgets::keys::snapped;
use crate::app::widgets::{area, short};

/// The box reaches at least this far from its centre, so that its knobs stay apart.
const LEAST_REACH_POINTS: f32 = 18.0;
const TURN_GAP_POINTS: f32 = 26.0;
/// Each knob that scales: its name, and its side of the box.
const SCALE_KNOBS: [(&str, [f64; 2]); 8] = [
    ("Top left", [-1.0, -1.0]),
    ("Top", [0.0, -1.0]),
    ("Top right", [1.0, -1.0]),
    ("Right", [1.0, 0.0]),
    ("Bottom right", [1.0, 1.0]),
    ("Bottom", [0.0, 1.0]),
    ("Bottom left", [-1.0, 1.0]),
    ("Left", [-1.0, 0.0]),
];

/// A layer's box, in the stage's pixels.
#[derive(Clone, Copy)]
struct Outline {
    place: Place,
    /// Two corners, from the centre of its transform and along its own axes.
    min: DVec2,
    max: DVec2,
}

/// How things were before a drag. Each frame of the drag starts from there, so no rounding adds up.
#[derive(Clone)]
struct Start {
    effect: Arc<Effect>,
    outline: Outline,
}

/// The index in the edited effect of the frontmost sprite or widget at a point of the stage.
pub fn picture_at(scene: &mut Scene, point_px: [f64; 2]) -> Option<usize> {
    // It then plays an earlier effect, whose indices may be others.
    if scene.problems.has_errors() {
        return None;
    }
    let covers = |quad: &&Quad| {
        let (center, half, axis) = geometry(quad);
        unturned(axis, DVec2::from(point_px) - center).abs().cmple(half).all()
            && quad.color()[3] > 0.0
    };
    let index = pictures(scene).iter().rfind(covers)?.emitter();
    Some(scene.origins.of(index))
}

pub fn show(handles: &Handles, layer: Layer, view: &mut StageView) {
    let (secs, id) = (view.playback.phase_secs(view.scene.effect()), Id::unique("transform"));
    let outline = Outline::of(
        layer,
        view,
        secs,
        (LEAST_REACH_POINTS / handles.placement.points_per_px).into(),
    );
    let held = handles.ui.data(|it| it.get_temp::<Start>(id));
    let change = show_box(handles, outline, held.as_ref().map_or(outline, |it| it.outline), view);
    let Some(change) = change else {
        handles.ui.data_mut(|it| it.remove::<Start>(id));
        return show_own_handles(handles, layer, view);
    };
    let start = held.unwrap_or_else(|| Start { effect: view.effect.clone().into(), outline });
    view.effect.clone_from(&start.effect);
    let layers = match layer {
        Layer::Emitter(_) => view.all_selected.iter().map(|&it| Layer::Emitter(it)).collect(),
        Layer::Group(_) => vec![layer],
    };
    if layers
        .into_iter()
        .fold(false, |has_set_key, it| it.change(view.effect, change, secs) | has_set_key)
    {
        view.playback.is_playing = false;
        view.commands.request(Request::ShowTracks);
    }
    handles.ui.data_mut(|it| it.insert_temp(id, start));
}

/// Those of its clip and its path.
fn show_own_handles(handles: &Handles, layer: Layer, view: &mut StageView) {
    let (effect, duration_secs) = (&mut *view.effect, view.scene.effect().duration);
    let counting_from =
        |shares| handles.counting_from(placing::anchor_px(view.scene.effect(), shares));
    match layer {
        Layer::Emitter(index) => {
            let handles = counting_from(effect.anchor_of(&effect.emitters[index]));
            let emitter = &mut effect.emitters[index];
            emitter.clip.iter_mut().for_each(|clip| handles.clip(clip));
            handles.path(emitter.position, &mut emitter.path, duration_secs);
        }
        Layer::Group(name) => {
            let handles = counting_from(effect.anchor_in(None, name));
            effect
                .groups
                .get_mut(name)
                .and_then(|it| it.clip.as_mut())
                .into_iter()
                .for_each(|it| handles.clip(it));
        }
    }
}

/// Shows `outline`, and returns what a drag has made of `start`.
fn show_box(
    handles: &Handles,
    outline: Outline,
    start: Outline,
    view: &mut StageView,
) -> Option<Change> {
    let placement = handles.placement;
    let at = |side: [f64; 2]| placement.to_screen(outline.on_stage(outline.corner(side)).into());
    let local = |point: Pos2| start.local(placement.to_stage(point).into());
    let corners = [0, 2, 4, 6, 0].map(|it| at(SCALE_KNOBS[it].1));
    handles.line(corners.into());

    let body = body(handles, Rect::from_points(&corners), view);
    let center = placement.to_screen(outline.place.center_px.into());
    let note =
        format!("{}, {} px", short(outline.place.center_px.x), short(outline.place.center_px.y));
    let by_knob = handles
        .knob("Position handle", center, 4.5, &note)
        .map(|it| DVec2::from(placement.to_stage(it)) - start.place.center_px);
    let by_body = body.total_drag_delta().filter(|_| body.dragged_by(PointerButton::Primary));
    let by_body =
        by_body.map(|it| DVec2::new(it.x.into(), it.y.into()) / f64::from(placement.points_per_px));
    let mut change = by_knob.or(by_body).map(|by| {
        let by = start.place.outer.inverse().transform_vector2(by);
        Change::Move(if by.is_finite() {
            by.map(|px| snapped(px, handles.step_px))
        } else {
            DVec2::ZERO
        })
    });

    let (top, up) =
        (at([0.0, -1.0]), egui::Vec2::angled((outline.place.degrees - 90.0).to_radians() as f32));
    handles.line(vec![top, top + up * TURN_GAP_POINTS]);
    let note = format!("turned {}°", short(outline.place.degrees));
    if let Some(point) = handles.ring("Turn handle", top + up * TURN_GAP_POINTS, &note) {
        let from = start.corner([0.0, -1.0])
            - DVec2::Y * f64::from(TURN_GAP_POINTS / placement.points_per_px);
        change = Some(Change::Turn(handles.settle(from.angle_to(local(point)).to_degrees())));
    }

    let size = outline.max - outline.min;
    let note = format!("{} × {} px", short(size.x.round()), short(size.y.round()));
    for (name, side) in SCALE_KNOBS {
        let Some(point) = handles.knob(&format!("{name} scale handle"), at(side), 3.5, &note)
        else {
            continue;
        };
        let (from, to) = (start.corner(side) * DVec2::from(side).abs(), local(point));
        let gain = snapped(to.dot(from) / from.length_squared().max(1e-9), 0.01).max(0.01);
        change = Some(Change::Scale(side.map(|it| if it == 0.0 { 1.0 } else { gain }).into()));
    }
    change
}

/// The inside of the box. A click there picks what is in front.
fn body(handles: &Handles, rect: Rect, view: &mut StageView) -> Response {
    let (rect, sense) = (rect.intersect(handles.painter.clip_rect()), Sense::CLICK | Sense::DRAG);
    let body =
        area(handles.ui, rect, Id::unique("transform box"), sense, Role::Button, "Move handle");
    if let Some(point) = body.interact_pointer_pos().filter(|_| body.clicked())
        && let Some(index) = picture_at(view.scene, handles.placement.to_stage(point))
    {
        view.commands.request(Request::Select(index));
    }
    body.on_hover_and_drag_cursor(CursorIcon::Move)
}

impl Outline {
    fn of(layer: Layer, view: &mut StageView, secs: f64, least_px: f64) -> Self {
        let mut place = layer.place(view.effect, view.scene.effect(), secs);
        let mut quads = pictures(view.scene);
        quads.retain(|quad| {
            let index = view.scene.origins.of(quad.emitter());
            match (layer, view.effect.emitters.get(index)) {
                (Layer::Group(name), Some(it)) => is_within(view.effect, &it.group, name),
                _ => layer == Layer::Emitter(index),
            }
        });
        if let (Layer::Emitter(index), [only]) = (layer, &quads[..])
            && view.effect.emitters[index].kind.is_single()
        {
            place.degrees = only.angle_degrees().into();
        }
        let mut outline = Self { place, min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };
        for (center, half, axis) in quads.iter().map(geometry) {
            for (_, side) in SCALE_KNOBS {
                let corner = outline.local(center + axis.rotate(half * DVec2::from(side)));
                (outline.min, outline.max) = (outline.min.min(corner), outline.max.max(corner));
            }
        }
        let middle = if quads.is_empty() { DVec2::ZERO } else { outline.min.midpoint(outline.max) };
        let least = if quads.is_empty() { 2.5 * least_px } else { least_px };
        Self { place, min: outline.min.min(middle - least), max: outline.max.max(middle + least) }
    }

    /// `side` goes from -1 to 1 both ways.
    fn corner(self, side: [f64; 2]) -> DVec2 {
        self.min + (self.max - self.min) * (DVec2::from(side) + 1.0) / 2.0
    }

    fn axis(self) -> DVec2 {
        DVec2::from_angle(self.place.degrees.to_radians())
    }

    fn on_stage(self, local: DVec2) -> DVec2 {
        self.place.center_px + self.axis().rotate(local)
    }

    fn local(self, point_px: DVec2) -> DVec2 {
        unturned(self.axis(), point_px - self.place.center_px)
    }
}

/// The quads of the sprites and of the widgets' stand-ins.
fn pictures(scene: &mut Scene) -> Vec<Quad> {
    let are_single: Vec<_> = scene.effect().emitters.iter().map(|it| it.kind.is_single()).collect();
    if !are_single.contains(&true) {
        return Vec::new();
    }
    scene.player.particles().iter().filter(|it| are_single[it.emitter()]).copied().collect()
}

/// Its centre, half its size, and the direction of its width.
fn geometry(quad: &Quad) -> (DVec2, DVec2, DVec2) {
    let [center, size] = [quad.center(), quad.size()].map(|it| DVec2::from(it.map(f64::from)));
    (center, size / 2.0, DVec2::from_angle(f64::from(quad.angle_degrees()).to_radians()))
}

fn unturned(axis: DVec2, vector: DVec2) -> DVec2 {
    DVec2::new(axis.dot(vector), axis.perp_dot(vector))
}
