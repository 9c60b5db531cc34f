//! What both nodes do: start a run of their effect, keep it in step with the scene, and draw it.

use std::collections::VecDeque;
use std::rc::Rc;

use godot::classes::{CanvasItem, Os};
use godot::prelude::*;
use spritz::{Effect, Emit, Event, Player};
use spritz_core::effect::values::parameter::HOST;

use crate::choices::{self, Choices};
use crate::drawing::{Drawing, Place};
use crate::effect::{Loaded, SpritzEffect};
use crate::settings::{Settings, is_in_editor, size_of};
use crate::values::value_of;
use crate::widgets::{Poses, inverse};

/// A node's effect, and its run while it has one.
#[derive(Default)]
pub struct Playback {
    pub effect: Option<Gd<SpritzEffect>>,
    pub choices: Choices,
    /// The node, while that is in a scene tree.
    pub node: Option<Gd<CanvasItem>>,
    /// Whether the stage's centre is that of the widget `host`, wherever the node itself is.
    pub is_centered_on_host: bool,
    /// The version of the effect that plays.
    loaded: Option<Rc<Loaded>>,
    run: Option<Run>,
    /// What has yet to be signalled.
    pub events: VecDeque<Event>,
    /// The global positions that the game has given, for a run that starts later.
    target: Option<Vector2>,
    first_origin: Option<Vector2>,
}

struct Run {
    player: Player,
    drawing: Drawing,
    /// Where the origin glides to over the next step, in the frame.
    next_origin: Option<Vector2>,
    /// The frame's global transform, while the node's coordinates are not local.
    anchor: Option<Transform2D>,
    has_stepped: bool,
    is_stopped: bool,
}

impl Playback {
    /// The effect as it was last loaded.
    pub fn loaded_effect(&self) -> Option<&Effect> {
        self.loaded.as_ref().map(|it| it.compiled.effect())
    }

    pub fn player(&mut self) -> Option<&mut Player> {
        self.run.as_mut().map(|it| &mut it.player)
    }

    pub fn time_secs(&self) -> Option<f64> {
        self.run.as_ref().map(|it| it.player.time_secs())
    }

    /// Whether it has a run that has not been stopped.
    pub fn is_emitting(&self) -> bool {
        self.run.as_ref().is_some_and(|it| !it.is_stopped)
    }

    /// Prints a fault in Godot's console.
    pub fn report(&self, fault: &str) {
        let node = self.node.as_ref().map_or("Spritz".to_owned(), |it| it.get_name().to_string());
        match &self.effect {
            Some(effect) => godot_error!("{node} ({}): {fault}", effect.get_path()),
            None => godot_error!("{node}: {fault}"),
        }
    }

    pub fn set_effect(&mut self, effect: Option<Gd<SpritzEffect>>) {
        let had_effect = self.loaded.take().is_some();
        (self.effect, self.run) = (effect, None);
        self.follow_edits();
        if let Some(loaded) = self.loaded.as_ref().filter(|_| had_effect) {
            self.choices.keep_those_of(loaded.compiled.effect());
        }
    }

    /// Takes the latest version of the effect, and returns whether that is a new one.
    pub fn follow_edits(&mut self) -> bool {
        let Some(latest) = self.effect.as_mut().and_then(|it| it.bind_mut().latest()) else {
            return false;
        };
        let is_new = self.loaded.as_ref().is_none_or(|it| !Rc::ptr_eq(it, &latest));
        if let Some(player) = self.player().filter(|_| is_new) {
            player.set_compiled_effect(&latest.compiled);
        }
        self.loaded = Some(latest);
        is_new
    }

    /// Starts a run at `secs`, in place of any other. It needs an effect, and a node that is in a tree.
    pub fn start(&mut self, settings: &Settings, secs: f64) {
        let Some(loaded) = self.loaded.as_ref().filter(|_| self.node.is_some()) else { return };
        let mut player = Player::of(&loaded.compiled);
        // A preview starts again after each edit, and should show the same particles.
        if !is_in_editor() {
            player.set_seed(loaded.take_seed());
        }
        player.set_origin([0.0; 2]);
        self.choices.apply(&mut player).iter().for_each(|it| self.report(it));
        self.run = Some(Run {
            player,
            drawing: self.run.take().map(|it| it.drawing).unwrap_or_default(),
            next_origin: None,
            anchor: None,
            has_stepped: false,
            is_stopped: false,
        });
        self.follow_settings(settings);
        self.follow_scene(settings);
        self.first_origin.take().inspect(|&it| self.set_origin(it));
        self.target.inspect(|&it| self.set_target(it));
        self.player().into_iter().filter(|_| secs != 0.0).for_each(|it| it.seek(secs));
    }

    /// The run waits for the node to come back, and draws nothing meanwhile.
    pub fn leave_tree(&mut self) {
        self.node = None;
        self.run.iter_mut().for_each(|it| it.drawing = Drawing::default());
    }

    /// Ends the run without a word.
    pub fn forget_run(&mut self) {
        self.run = None;
    }

    pub fn stop(&mut self) {
        if let Some(run) = &mut self.run {
            run.player.stop();
            run.is_stopped = true;
        }
    }

    /// Plays one frame.
    pub fn advance(&mut self, settings: &Settings, secs: f64) {
        self.follow_settings(settings);
        // A container lays its children out after they are ready, and what it decides counts from the start.
        if self.run.as_mut().is_some_and(|it| !std::mem::replace(&mut it.has_stepped, true)) {
            self.follow_scene(settings);
        }
        self.player().into_iter().for_each(|it| it.advance(secs));
        self.follow_scene(settings);
        // A preview's clock stays within the range of its slider.
        if let Some(player) = self.player().filter(|_| is_in_editor() && !settings.is_paused)
            && let Some(period_secs) =
                player.effect().period_secs().filter(|it| player.time_secs() > *it)
        {
            player.seek(player.time_secs() % period_secs);
        }
        // In this mode, Godot draws only after something has told it of a change.
        if Os::singleton().is_in_low_processor_usage_mode()
            && self.player().is_some_and(|it| !it.is_idle())
        {
            self.node.iter_mut().for_each(|it| it.queue_redraw());
        }
    }

    /// Queues what the run has to tell the game, and returns whether it has finished. There is then no run.
    pub fn take_events(&mut self) -> bool {
        let Some(run) = &mut self.run else { return false };
        self.events.extend(run.player.events());
        self.run.take_if(|_| self.events.back() == Some(&Event::Finished)).is_some()
    }

    /// Makes way for a new run. The arrivals that were left are reported, but the node does not finish.
    pub fn end_for_restart(&mut self) {
        // One that has yet to move is as good as new.
        if let Some(run) = self
            .run
            .as_mut()
            .filter(|it| it.has_stepped || it.is_stopped || it.player.time_secs() != 0.0)
        {
            run.player.cancel();
            self.take_events();
        }
        self.events.retain(|it| *it != Event::Finished);
    }

    pub fn set_variant(&mut self, name: &str) -> Result<(), String> {
        if let Some(player) = self.player().filter(|_| !name.is_empty()) {
            player.set_variant(name).map_err(|it| it.to_string())?;
        }
        name.clone_into(&mut self.choices.variant);
        let Some(loaded) = self.loaded.clone() else { return Ok(()) };
        let effect = loaded.compiled.effect();
        self.choices.forget_varied(effect);
        // A run knows of no variant that has the defaults.
        for parameter in
            effect.parameter_names().filter(|it| name.is_empty() && effect.is_varied(it))
        {
            self.set_parameter(parameter, Variant::nil())?;
        }
        Ok(())
    }

    /// Null gives a parameter its default again. A picture's comes back with the next run.
    pub fn set_parameter(&mut self, name: &str, value: Variant) -> Result<(), String> {
        let effect = self.loaded.as_ref().map(|it| it.compiled.effect());
        let default = || effect.and_then(|it| self.choices.default_of(it, name));
        let shown = if value.is_nil() { default().unwrap_or_default() } else { value.clone() };
        if let Some(run) = self.run.as_mut().filter(|_| !shown.is_nil()) {
            choices::set(&mut run.player, name, &shown)?;
        }
        self.choices.set_parameter(name, value);
        Ok(())
    }

    pub fn emit(
        &mut self,
        count: i64,
        emitter: &str,
        parameters: &VarDictionary,
    ) -> Result<(), String> {
        let player = self.player().ok_or("cannot emit, since it is not playing")?;
        let mut emit =
            Emit::new(count.try_into().map_err(|_| format!("cannot emit {count} particles"))?);
        if !emitter.is_empty() {
            emit =
                emit.emitter(player.effect().emitter_index(emitter).map_err(|it| it.to_string())?);
        }
        let given =
            Vec::from_iter(parameters.iter_shared().map(|(name, it)| (name.to_string(), it)));
        let values = given.iter().map(|(name, it)| Ok((name.as_str(), value_of(name, it)?)));
        let values: Vec<_> = values.collect::<Result<_, String>>()?;
        player.emit_with_values(emit, &values).map_err(|it| it.to_string())
    }

    pub fn set_origin(&mut self, global: Vector2) {
        let point = self.to_frame(global);
        match &mut self.run {
            Some(run) if run.player.time_secs() == 0.0 => run.player.set_origin(point.to_array()),
            Some(run) => run.next_origin = Some(point),
            None => self.first_origin = Some(global),
        }
    }

    pub fn jump_origin(&mut self, global: Vector2) {
        let point = self.to_frame(global);
        if let Some(run) = &mut self.run {
            // Right after a step, a jump would take the place of the glide that has been drawn.
            if run.has_stepped {
                run.player.advance(0.0);
            }
            run.player.jump_origin(point.to_array());
            run.next_origin = None;
        } else {
            self.first_origin = Some(global);
        }
    }

    pub fn set_target(&mut self, global: Vector2) {
        self.target = Some(global);
        let point = self.to_frame(global);
        self.player().into_iter().for_each(|it| it.set_target(point.to_array()));
    }

    /// Each particle's position in the node's coordinates, with its size, its angle and its colour.
    pub fn particles(&mut self) -> Array<VarDictionary> {
        let to_node = inverse(self.node_transform()) * self.frame_transform();
        let quads = self.player().map_or(&[][..], |it| it.particles());
        let entry = |quad: &spritz::Quad| {
            let [red, green, blue, opacity] = quad.color();
            vdict! {
                "position" => to_node * Vector2::from_array(quad.center()),
                "size" => Vector2::from_array(quad.size()),
                "rotation" => quad.angle_degrees().to_radians(),
                "color" => Color::from_rgba(red, green, blue, opacity),
            }
        };
        quads.iter().map(entry).collect()
    }

    /// Draws the run, and returns what it does to widgets.
    pub fn draw(&mut self) -> Poses {
        let mut poses = Poses::default();
        let (Some(node), Some(loaded), Some(run)) = (&self.node, &self.loaded, &self.run) else {
            return poses;
        };
        if !node.is_visible_in_tree() {
            self.run.iter_mut().for_each(|it| it.drawing = Drawing::default());
            return poses;
        }
        for (name, pose) in run.player.widgets() {
            self.widget(name).inspect(|widget| poses.add(node, widget, pose));
        }
        let frame = self.frame_transform();
        // What is drawn under a widget would otherwise be moved along with it.
        let under = |parent: &Gd<CanvasItem>, tint: Color, is_behind| {
            let (posed, opacity) = poses.applied_to(parent);
            let (transform, modulate) = (inverse(posed) * frame, tint.with_alpha(tint.a / opacity));
            Place::new(node, parent, is_behind, transform, modulate)
        };
        let front = under(node, node.get_self_modulate(), false);
        let host = run.player.widgets().any(|it| it.0 == HOST).then(|| self.widget(HOST)).flatten();
        let host = host.filter(|it| it != node && it.get_canvas() == node.get_canvas());
        let behind = host
            .map_or(front, |it| under(&it, node.get_modulate() * node.get_self_modulate(), true));
        if let Some(Run { player, drawing, .. }) = &mut self.run {
            drawing.draw(
                player.frame(),
                loaded.compiled.atlas(),
                loaded.textures(),
                [behind, front],
            );
        }
        poses
    }

    /// A Control's `host` is the Control that it is on, unless it has been given another.
    fn widget(&self, name: &str) -> Option<Gd<CanvasItem>> {
        let node = self.node.as_ref()?;
        self.choices.widget(node, name).or_else(|| {
            let parent = node.get_parent().filter(|_| name == HOST && size_of(node).is_some());
            parent?.try_cast().ok().filter(|it| size_of(it).is_some())
        })
    }

    /// The size of what the effect plays on, in the node's coordinates.
    fn host_size(&self) -> Option<Vector2> {
        let node = self.node.as_ref()?;
        size_of(node).or_else(|| {
            let host = self.widget(HOST)?;
            let to_node = inverse(node.get_global_transform()) * host.get_global_transform();
            Some(size_of(&host)? * to_node.scale().abs())
        })
    }

    fn node_transform(&self) -> Transform2D {
        self.node.as_ref().map_or(Transform2D::IDENTITY, |it| it.get_global_transform())
    }

    /// The global transform of a frame that is centred on the node.
    fn centered_transform(&self) -> Transform2D {
        let Some(node) = &self.node else { return Transform2D::IDENTITY };
        let on_host = || {
            let host = self.widget(HOST).filter(|_| self.is_centered_on_host)?;
            Some(inverse(node.get_transform()).basis_xform(size_of(&host)?))
        };
        node.get_global_transform()
            .translated_local(size_of(node).or_else(on_host).unwrap_or_default() / 2.0)
    }

    fn frame_transform(&self) -> Transform2D {
        self.run.as_ref().and_then(|it| it.anchor).unwrap_or_else(|| self.centered_transform())
    }

    fn to_frame(&self, global: Vector2) -> Vector2 {
        inverse(self.frame_transform()) * global
    }

    fn follow_settings(&mut self, settings: &Settings) {
        let is_on_ui = self.host_size().is_some();
        if let (Some(node), Some(run)) = (&self.node, &mut self.run) {
            settings.apply(&mut run.player, node, is_on_ui);
            run.player.set_kept(settings.is_kept && !run.is_stopped);
        }
    }

    fn follow_scene(&mut self, settings: &Settings) {
        let (host_size, centered) =
            (self.host_size(), (!settings.has_local_coords).then(|| self.centered_transform()));
        let (Some(node), Some(run)) = (&self.node, &mut self.run) else { return };
        run.player.set_screen_size(node.get_viewport_rect().size.to_array());
        host_size.inspect(|it| run.player.set_host_size(it.to_array()));

        match centered {
            Some(centered) if run.player.time_secs() > 0.0 => {
                let anchor = *run.anchor.get_or_insert(centered);
                run.next_origin.get_or_insert(inverse(anchor) * centered.origin);
            }
            None if run.anchor.take().is_some() => run.player.jump_origin([0.0; 2]),
            centered => run.anchor = centered,
        }
        run.next_origin.take().inspect(|it| run.player.set_origin(it.to_array()));

        let target = (!settings.target.is_empty()).then(|| node.get_node_or_null(&settings.target));
        if let Some(Ok(target)) = target.flatten().map(Gd::try_cast::<CanvasItem>) {
            let center = size_of(&target).unwrap_or_default() / 2.0;
            let on_screen = target.get_global_transform_with_canvas() * center;
            self.set_target(inverse(node.get_canvas_transform()) * on_screen);
        }
    }
}
