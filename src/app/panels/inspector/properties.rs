//! The form of the effect or of an emitter, and what follows from an edit in it.

use egui::{Id, Popup, Sense, Ui};
use spritz_core::Effect;
use spritz_core::effect::schema::Record;
use spritz_core::effect::{Builtin, Group, Kind, PictureMeasures, Sprite, Track};
use spritz_core::preset::editor_state::MockWidget;
use spritz_core::problem::KeyPath;

use super::aspect;
use super::form::{self, Form};
use super::parameters::Parameters;
use super::tracks::Tracks;
use super::view::InspectorView;
use crate::app::document::{Document, starter};
use crate::app::editing::{consequences, keying, renaming};
use crate::app::panels::commands::Request;
use crate::app::theme;
use crate::app::variant::ShownVariant;
use crate::app::widgets::field::Field;
use crate::app::widgets::keys::{TimeAxis, snapped};
use crate::app::widgets::paint_label;
use crate::app::widgets::row::row;

/// `sought` is the title of a section to open and scroll to.
pub fn show(ui: &mut Ui, view: &mut InspectorView, sought: Option<&'static str>) {
    let InspectorView {
        document,
        selected,
        scene,
        key_tools,
        commands,
        playback,
        sound_problems,
        ..
    } = view;
    let folder = &document.folder().to_owned();
    let Document { effect, editor, variant, .. } = document;
    let emitter = selected.and_then(|index| Some((index, effect.emitters.get(index)?)));
    let (animate, bind) =
        emitter.map_or((&effect.animate, &effect.bind), |(_, it)| (&it.animate, &it.bind));
    let had_host = effect.host_size_px().is_some();
    let skips_hidden_rows = scene.problems.is_empty() && !is_in_use(ui);
    let (top, height) = (ui.cursor().top(), settled_height(ui).filter(|_| skips_hidden_rows));
    let mut form = Form {
        problems: &[&scene.problems[..], sound_problems].concat(),
        axis: TimeAxis::new(
            key_tools,
            emitter.map_or(0.0, |(_, it)| (it.lifetime.min + it.lifetime.max) / 2.0),
        ),
        grid: emitter.and_then(|(_, it)| {
            if it.has_pieces() {
                return Some(it.tiles);
            }
            // The preview of an animated image is one frame, which no grid cuts.
            let measures = scene.atlas.measures().of_sprite(it.sprite.pictures().first()?, it);
            Some(
                it.flipbook
                    .as_ref()
                    .filter(|_| measures.is_none_or(|it| it.animation.is_none()))?
                    .grid,
            )
        }),
        duration_secs: effect.duration,
        paused_secs: playback.paused_secs(scene.effect()),
        reset_key: None,
        image_reads: scene.image_reads,
        font: emitter
            .filter(|(_, it)| {
                it.sprite.label().is_some() || it.pictures().any(|it| matches!(it, Sprite::Text(_)))
            })
            .map(|(_, it)| it.font.clone()),
        parents: emitter.map_or_else(Vec::new, |(index, emitter)| {
            // Only a sub-emitter shows the whole list, which is slow to work out among many
            // emitters.
            let most = if emitter.parent.is_some() { usize::MAX } else { 1 };
            renaming::possible_parents(effect, index)
                .take(most)
                .map(|it| effect.emitters[it].name.clone())
                .collect()
        }),
        outer_groups: emitter
            .map_or_else(Vec::new, |(_, it)| renaming::possible_outer_groups(effect, &it.group)),
        cues: emitter
            .filter(|it| it.1.parent.is_none())
            .map_or_else(Vec::new, |_| effect.cues.clone()),
        picture_px: emitter
            .and_then(|(_, it)| scene.atlas.measures().of_sprite(it.sprite.pictures().first()?, it))
            .map_or([Builtin::HEIGHT_PX.into(); 2], |it| it.size_px.map(f64::from)),
        contents: effect.content_parameters.clone(),
        has_pieces: emitter.is_some_and(|it| it.1.has_pieces()),
        first_label: starter::label(effect),
        idle_keys: emitter.map_or_else(Vec::new, |(_, it)| {
            it.properties().iter().map(|it| it.key).filter(|key| !it.takes(key)).collect()
        }),
        kind: emitter.map_or(Kind::Particles, |(_, it)| it.kind),
        tracks: Tracks {
            animate: animate.clone(),
            bind: bind.clone(),
            parameters: effect.parameters.clone(),
            contents: effect.content_parameters.clone(),
            secs: playback.phase_secs(scene.effect()),
            shown: Vec::new(),
            prefix: "",
        },
        sought,
        is_spray: emitter.is_some() && scene.is_spray(),
        skips_hidden_rows,
        stops_below: height.is_some(),
        key_tools,
        commands,
        folder,
    };
    let has_set_keys = match emitter.map(|it| it.0) {
        Some(index) => renaming::regrouping(effect, |effect| {
            let of_emitter = emitter_form(ui, &mut form, (effect, index), scene.atlas.measures());
            if group_form(ui, &mut form, effect, index) {
                playback.is_playing = false;
            }
            of_emitter
        }),
        None => effect_form(ui, &mut form, effect, variant),
    };
    match height {
        Some(height) => ui.add_space((top + height - ui.cursor().top()).max(0.0)),
        None => note_height(ui, ui.cursor().top() - top),
    }
    // A key is set at the playhead, so that has to stand still while the key is edited.
    if has_set_keys {
        playback.is_playing = false;
        commands.request(Request::ShowTracks);
    }
    if !had_host && effect.host_size_px().is_some() && editor.widget == MockWidget::None {
        editor.widget = MockWidget::Button;
    }
}

/// Returns whether a keyframe was edited.
fn emitter_form(
    ui: &mut Ui,
    form: &mut Form,
    (effect, index): (&mut Effect, usize),
    measures: &PictureMeasures,
) -> bool {
    let before = effect.emitters[index].clone();
    form.record(ui, &mut effect.emitters[index], &KeyPath::emitter(index), "");
    effect.parameters.clone_from(&form.tracks.parameters);
    let (host_px, emitter) = (effect.host_size_px(), &mut effect.emitters[index]);
    (emitter.animate, emitter.bind) = (form.tracks.animate.clone(), form.tracks.bind.clone());

    consequences::fill_in_defaults(&before, emitter);
    host_px.into_iter().for_each(|it| consequences::fit_shape_to_host(&before, emitter, it));
    aspect::follow_edit(ui, (&before, emitter), measures, form.reset_key == Some("aspect"));
    if let Some((added, secs)) = emitter.bursts.get_mut(before.bursts.len()).zip(form.paused_secs) {
        added.time = snapped(secs, 0.01);
    }
    if let (None, Some(parent)) = (&before.parent, &mut emitter.parent) {
        parent.emitter = form.parents.pop().unwrap_or_default();
    }
    let name = std::mem::replace(&mut emitter.name, before.name);
    renaming::rename_emitter(effect, index, name);
    if effect.emitters[index].sprite != before.sprite {
        starter::declare_shown_parameter(effect, index);
    }
    before.animate != form.tracks.animate
}

/// That of the group of the emitter at `member`, if it is in one. Returns whether a keyframe was edited.
fn group_form(ui: &mut Ui, form: &mut Form, effect: &mut Effect, member: usize) -> bool {
    let name = &effect.emitters[member].group;
    if name.is_empty() || !form::section(ui, "Group", false, false) {
        return false;
    }
    let before = effect.groups.get(name).cloned().unwrap_or_default();
    let (mut group, path) = (before.clone(), &KeyPath::default().key("group").key(name));
    let Tracks { animate, bind, shown, prefix, .. } = &mut form.tracks;
    (*animate, *bind, *shown, *prefix) =
        (group.animate.clone(), group.bind.clone(), Vec::new(), "Group ");
    form.record(ui, &mut group, path, "Group");
    form.track_section(
        ui,
        path,
        &[&Track::TRANSFORMS[..], &[Track::Opacity, Track::Color]].concat(),
    );
    (group.animate, group.bind) = (form.tracks.animate.clone(), form.tracks.bind.clone());
    effect.parameters.clone_from(&form.tracks.parameters);

    let has_set_keys = group.animate != before.animate;
    if group.group != before.group && !group.group.is_empty() {
        effect.groups.entry(group.group.clone()).or_default();
    }
    if group == Group::default() && group != before {
        effect.groups.remove(name);
    } else if group != before {
        effect.groups.insert(name.clone(), group);
    }
    has_set_keys
}

/// Returns whether a keyframe was edited.
fn effect_form(
    ui: &mut Ui,
    form: &mut Form,
    effect: &mut Effect,
    variant: &mut ShownVariant,
) -> bool {
    let (was_looping, had_hold) = (effect.looping, effect.hold.is_some());
    form.record(ui, effect, &KeyPath::default(), "");
    // A loop and a hold contradict each other, so the newer one wins.
    if effect.looping && effect.hold.is_some() && !(was_looping && had_hold) {
        (effect.looping, effect.hold) = (had_hold, effect.hold.filter(|_| !had_hold));
    }
    if form::is_open(ui, "Effect") {
        recolor_row(ui, effect);
    }
    Parameters { effect, variant, problems: form.problems, commands: form.commands }.show(ui);
    if form::section(ui, "Cues", false, false) {
        super::cues::show(ui, effect, form);
    }

    form.tracks.animate = effect.animate.clone();
    (form.tracks.bind, form.tracks.parameters) = (effect.bind.clone(), effect.parameters.clone());
    if form::section(ui, "Tracks of all emitters", false, false) {
        form.track_section(ui, &KeyPath::default(), Track::ALL);
    }
    (effect.bind, effect.parameters) = (form.tracks.bind.clone(), form.tracks.parameters.clone());
    std::mem::replace(&mut effect.animate, form.tracks.animate.clone()) != effect.animate
}

fn recolor_row(ui: &mut Ui, effect: &mut Effect) {
    const HELP: &str = "Turns the hue of the whole effect. Grey and white stay as they are.";
    let ((label, rect), mut degrees) = (row(ui), keying::hue_degrees(effect));
    let (id, color) =
        (Id::unique("recolour"), if degrees == 0.0 { theme::MUTED } else { theme::TEXT });
    paint_label(ui.painter(), label, "Recolour", theme::body(), color);
    ui.interact(label, id.with("label"), Sense::hover()).on_hover_text(HELP);
    if Field::new("Recolour", [-180.0, 180.0], "°").number(ui, rect, id, &mut degrees) {
        keying::set_hue_degrees(effect, degrees);
    }
}

/// Whether a control is being dragged or has the focus, in this frame or the last. Typed text is
/// applied one frame after the focus leaves.
fn is_in_use(ui: &Ui) -> bool {
    let is_busy = ui.ctx().dragged_id().is_some() || ui.memory(|it| it.focused().is_some());
    let id = Id::unique("inspector in use");
    ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, false), is_busy)) || is_busy
}

/// The form's height when it was last laid out whole, and in how many frames in a row it has been that.
#[derive(Clone, Copy, Default)]
struct Height {
    points: f32,
    frames: u8,
}

/// The form's height, if nothing that the user has done can have changed that. A command takes effect
/// a frame or two after its click.
fn settled_height(ui: &Ui) -> Option<f32> {
    let has_input = ui.input(|input| !input.events.is_empty()) || Popup::is_any_open(ui.ctx());
    ui.data_mut(|data| {
        let height = data.get_temp_mut_or_default::<Height>(ui.scope_id());
        height.frames = if has_input { 0 } else { height.frames };
        (height.frames > 3).then_some(height.points)
    })
}

fn note_height(ui: &Ui, points: f32) {
    ui.data_mut(|data| {
        let height = data.get_temp_mut_or_default::<Height>(ui.scope_id());
        let frames = if height.points == points { height.frames.saturating_add(1) } else { 0 };
        *height = Height { points, frames };
    });
}
