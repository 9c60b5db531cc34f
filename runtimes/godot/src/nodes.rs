//! The two nodes that play an effect.
//!
//! A class of Godot's has one parent, so a macro gives both the same properties, methods and signals. Their doc
//! comments are what Godot's editor shows.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::control::{LayoutPreset, MouseFilter};
use godot::classes::notify::{CanvasItemNotification, ControlNotification};
use godot::classes::{CanvasItem, Control, IControl};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use spritz::Event;
use spritz_core::effect::values::parameter::HOST;

use crate::choices::{PARAMETER_PREFIX, WIDGET_PREFIX, hint, stored_if};
use crate::effect::SpritzEffect;
use crate::playback::Playback;
use crate::settings::{FitChoice, MotionChoice, Settings, is_in_editor};
use crate::stage;

macro_rules! effect_node {
    ($(#[doc = $doc:tt])* $class:ident: $parent:ident, $interface:ident, $notification:ident, $prepare:expr) => {
        $(#[doc = $doc])*
        #[derive(GodotClass)]
        #[class(tool, base = $parent)]
        pub struct $class {
            /// The effect that it plays.
            #[export]
            #[var(get, set)]
            effect: PhantomVar<Option<Gd<SpritzEffect>>>,
            /// The name of one of the effect's sets of values, or empty for its defaults.
            #[export]
            #[var(get, set)]
            variant: PhantomVar<GString>,
            /// Turning it on starts a run, and turning it off is a [method stop]. It turns off as the run ends.
            #[export]
            #[var(set)]
            playing: bool,
            /// While it is paused, only [member time] moves its clock, and it does not finish.
            #[export]
            paused: bool,
            /// The run's clock, in seconds. Set it to seek, which reports no cues. To key it, turn [member paused] on.
            #[export]
            #[var(get, set)]
            time: f64,
            /// What multiplies the pace of its clock.
            #[export(range = (0.0, 4.0, 0.01, or_greater))]
            speed_scale: f64,
            /// Whether a run waits for [method emit] once its particles have died, and does not finish.
            #[export]
            keep: bool,
            /// Picks the random values. At -1, each run of an effect takes the next seed.
            #[export(range = (-1.0, 9999.0, 1.0, or_greater))]
            seed: i64,
            /// What decides its size. Auto is Screen on a UI in a window that does not stretch, and otherwise Pixels.
            #[export]
            fit: FitChoice,
            /// With Steady, nothing shakes or wobbles. With Reduced, there are no particles either.
            #[export]
            motion: MotionChoice,
            /// Whether particles in flight move along with the node. Otherwise it leaves them behind, and the
            /// run keeps the angle and the scale that it started with.
            #[export]
            local_coords: bool,
            /// A CanvasItem that particles with a target fly to, and that beams end at. It may be on another layer.
            #[export]
            target_node: NodePath,
            playback: Rc<RefCell<Playback>>,
            frees_itself: bool,
            base: Base<$parent>,
        }

        #[godot_api]
        impl $class {
            /// A cue has fired at `time` on the run's clock. `sound` is what the preset names for it, or empty.
            #[signal]
            fn cue(name: GString, time: f64, sound: GString);

            /// This many particles have reached their target. A game may add them up, however the run ends.
            #[signal]
            fn arrived(count: i64);

            /// The run has ended, after all of its cues and arrivals.
            #[signal]
            fn finished();

            /// Starts the effect from its beginning. A run that was playing reports the arrivals that were left.
            #[func]
            fn play(&mut self) {
                self.playback.borrow_mut().end_for_restart();
                (self.playing, self.time) = (true, 0.0);
                self.start();
                self.tell_soon();
            }

            /// Ends the births, and lets the particles live out.
            #[func]
            fn stop(&mut self) {
                self.playing = false;
                self.playback.borrow_mut().stop();
            }

            /// Ends the effect's hold, and plays its outro.
            #[func]
            fn release(&mut self) {
                self.playback.borrow_mut().player().into_iter().for_each(|it| it.release());
            }

            /// Ends the run at once, and reports the cues and the arrivals that were left.
            #[func(gd_self)]
            fn skip(this: Gd<Self>) {
                this.bind().playback.borrow_mut().player().into_iter().for_each(|it| it.skip());
                Self::tell(this);
            }

            /// Ends the run at once. It reports the arrivals that were left, but not the cues.
            #[func(gd_self)]
            fn cancel(this: Gd<Self>) {
                this.bind().playback.borrow_mut().player().into_iter().for_each(|it| it.cancel());
                Self::tell(this);
            }

            /// Plays `seconds` at once, with their signals. For a game that keeps its own clock, set
            /// [member Node.process_mode] to Disabled, and call this in each step.
            #[func(gd_self)]
            fn advance(this: Gd<Self>, seconds: f64) {
                let (settings, playback) = (this.bind().settings(), this.bind().playback.clone());
                playback.borrow_mut().advance(&settings, seconds);
                Self::tell(this);
            }

            /// Fires a burst from the emitter of that name, or from all of them.
            #[func]
            fn emit(&mut self, count: i64, #[opt(default = "")] emitter: GString) {
                self.emit_with_values(count, VarDictionary::new(), emitter);
            }

            /// Like [method emit], with values that some parameters have for this burst alone, by their names.
            #[func]
            fn emit_with_values(
                &mut self,
                count: i64,
                values: VarDictionary,
                #[opt(default = "")] emitter: GString,
            ) {
                self.attempt(|it| it.emit(count, &emitter.to_string(), &values));
            }

            /// Fires the cue of that name, with its bursts.
            #[func]
            fn fire(&mut self, name: GString) {
                self.attempt(|it| {
                    let player = it.player().ok_or("cannot fire a cue, since it is not playing")?;
                    player.fire(&name.to_string()).map_err(|problems| problems.to_string())
                });
            }

            /// Sets a parameter to a number, a Color, a Vector2, a String or a Texture2D, for this run and the later
            /// ones. It is also the property `parameters/NAME`, which a tween or an AnimationPlayer can change.
            #[func]
            fn set_parameter(&mut self, name: GString, value: Variant) {
                self.attempt(|it| it.set_parameter(&name.to_string(), value));
                self.preview_again();
            }

            /// Gives the effect a CanvasItem, or its NodePath, as the widget of that name. It is also the
            /// property `widgets/NAME`.
            #[func]
            fn set_widget(&mut self, name: GString, item: Variant) {
                self.attempt(|it| it.choices.set_widget(&name.to_string(), item));
            }

            /// Has the place where particles are born glide to a global position over the next frame.
            #[func]
            fn set_origin(&mut self, global_position: Vector2) {
                self.playback.borrow_mut().set_origin(global_position);
            }

            /// Like [method set_origin], but it is there at once, and leaves no particles on the way.
            #[func]
            fn jump_origin(&mut self, global_position: Vector2) {
                self.playback.borrow_mut().jump_origin(global_position);
            }

            /// Moves the run's target to a global position. See also [member target_node].
            #[func]
            fn set_target(&mut self, global_position: Vector2) {
                self.playback.borrow_mut().set_target(global_position);
            }

            /// Each live particle's `position`, `size`, `rotation` and `color`, in the node's own coordinates.
            #[func]
            fn get_particles(&mut self) -> Array<VarDictionary> {
                self.playback.borrow_mut().particles()
            }

            #[func]
            fn get_effect(&self) -> Option<Gd<SpritzEffect>> {
                self.playback.borrow().effect.clone()
            }

            #[func]
            fn set_effect(&mut self, effect: Option<Gd<SpritzEffect>>) {
                self.playback.borrow_mut().set_effect(effect);
                self.base_mut().notify_property_list_changed();
                self.start();
                // A game that awaits the end must still get there.
                if self.frees_itself && self.playback.borrow().loaded_effect().is_none() {
                    self.playback.borrow_mut().events.push_back(Event::Finished);
                    self.playing = false;
                    self.tell_soon();
                }
            }

            #[func]
            fn get_variant(&self) -> GString {
                GString::from(&self.playback.borrow().choices.variant)
            }

            #[func]
            fn set_variant(&mut self, name: GString) {
                self.attempt(|it| it.set_variant(&name.to_string()));
                self.preview_again();
            }

            #[func]
            fn set_playing(&mut self, is_playing: bool) {
                if !is_playing && is_in_editor() {
                    self.playing = false;
                    self.playback.borrow_mut().forget_run();
                    self.base_mut().queue_redraw();
                } else if !is_playing {
                    self.stop();
                } else if !self.playing || !self.playback.borrow().is_emitting() {
                    self.play();
                }
            }

            #[func]
            fn get_time(&self) -> f64 {
                self.playback.borrow().time_secs().unwrap_or(self.time)
            }

            #[func]
            fn set_time(&mut self, secs: f64) {
                let (settings, mut playback) = (self.settings(), self.playback.borrow_mut());
                if let Some(player) = playback.player() {
                    player.seek(secs);
                } else if playback.node.is_none() || !self.paused && !is_in_editor() {
                    self.time = secs;
                } else {
                    playback.start(&settings, secs);
                    self.playing |= !is_in_editor();
                }
            }

            fn settings(&self) -> Settings {
                Settings {
                    is_paused: self.paused,
                    speed_scale: self.speed_scale,
                    is_kept: self.keep,
                    seed: self.seed.try_into().ok(),
                    fit: self.fit,
                    motion: self.motion,
                    has_local_coords: self.local_coords,
                    target: self.target_node.clone(),
                }
            }

            /// Starts a run if it should have one. That takes over the time that a scene has saved.
            fn start(&mut self) {
                let mut playback = self.playback.borrow_mut();
                if self.playing && playback.node.is_some() && playback.player().is_none() {
                    playback.start(&self.settings(), self.time);
                    self.time = playback.time_secs().map_or(self.time, |_| 0.0);
                }
            }

            /// In the editor, a change shows as if it had been so from the start.
            fn preview_again(&mut self) {
                let mut playback = self.playback.borrow_mut();
                if let Some(secs) = playback.time_secs().filter(|_| is_in_editor()) {
                    playback.start(&self.settings(), secs);
                }
            }

            fn attempt(&mut self, action: impl FnOnce(&mut Playback) -> Result<(), String>) {
                let mut playback = self.playback.borrow_mut();
                action(&mut playback).unwrap_or_else(|fault| playback.report(&fault));
            }

            fn process_frame(&mut self) {
                if self.playback.borrow_mut().follow_edits() {
                    self.base_mut().notify_property_list_changed();
                    self.base_mut().queue_redraw();
                    self.preview_again();
                }
                self.start();
                let secs = self.base().get_process_delta_time();
                let secs = if self.playing || !is_in_editor() { secs } else { 0.0 };
                self.playback.borrow_mut().advance(&self.settings(), secs);
                self.tell_soon();
            }

            /// Returns whether there is anything to signal. A preview says nothing, and starts again at its end.
            fn take_events(&mut self) -> bool {
                let mut playback = self.playback.borrow_mut();
                self.playing &= !playback.take_events() || is_in_editor();
                if !playback.events.is_empty() && is_in_editor() {
                    playback.events.clear();
                }
                !playback.events.is_empty()
            }

            /// Emits the signals that are due before the frame is drawn, once nothing has the node borrowed.
            fn tell_soon(&mut self) {
                if self.take_events() {
                    self.run_deferred_gd(Self::tell);
                }
            }

            /// Emits the signals that are due. A listener may call the node, or even free it.
            fn tell(mut this: Gd<Self>) {
                this.bind_mut().take_events();
                let playback = this.bind().playback.clone();
                while this.is_instance_valid() {
                    let Some(event) = playback.borrow_mut().events.pop_front() else { return };
                    signal(&mut this.clone().upcast(), &event);
                    let is_done = |it: &Self| it.frees_itself && !it.playing;
                    if event == Event::Finished && this.is_instance_valid() && is_done(&this.bind()) {
                        this.queue_free();
                    }
                }
            }
        }

        #[godot_api]
        impl $interface for $class {
            fn init(base: Base<$parent>) -> Self {
                $prepare(base.to_init_gd());
                Self {
                    effect: PhantomVar::default(),
                    variant: PhantomVar::default(),
                    playing: true,
                    paused: false,
                    time: 0.0,
                    speed_scale: 1.0,
                    keep: false,
                    seed: -1,
                    fit: FitChoice::Auto,
                    motion: MotionChoice::Full,
                    local_coords: true,
                    target_node: NodePath::default(),
                    playback: Rc::default(),
                    frees_itself: false,
                    base,
                }
            }

            /// It uses no `_ready` or `_process`, since a script on the node would replace those.
            fn on_notification(&mut self, what: $notification) {
                match what {
                    $notification::POST_ENTER_TREE => {
                        self.playback.borrow_mut().node = Some(self.to_gd().upcast());
                        stage::enter(&self.playback);
                        self.base_mut().set_process_internal(true);
                        self.start();
                    }
                    $notification::INTERNAL_PROCESS => self.process_frame(),
                    $notification::EXIT_TREE => {
                        stage::leave(&self.playback);
                        self.playback.borrow_mut().leave_tree();
                    }
                    // Nobody keeps such a node, so nobody else can see to it that its coins all arrive.
                    $notification::PREDELETE if self.frees_itself => {
                        self.playback.borrow_mut().player().into_iter().for_each(|it| it.cancel());
                        self.take_events();
                        let events = std::mem::take(&mut self.playback.borrow_mut().events);
                        events.iter().for_each(|it| signal(&mut self.base_mut().clone().upcast(), it));
                    }
                    _ => {}
                }
            }

            fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
                let playback = self.playback.borrow();
                playback.choices.properties(playback.loaded_effect())
            }

            fn on_validate_property(&self, property: &mut PropertyInfo) {
                let playback = self.playback.borrow();
                let effect = playback.loaded_effect();
                if property.property_name == "variant" {
                    let names = effect.iter().flat_map(|it| &it.variants).map(|it| it.name.as_str());
                    let names = Vec::from_iter(names).join(",");
                    property.hint_info = hint(PropertyHint::ENUM_SUGGESTION, &names);
                } else if property.property_name == "time" {
                    let range = format!("0,{},0.001,or_greater,suffix:s", effect.map_or(1.0, |it| it.end_secs()));
                    property.hint_info = hint(PropertyHint::RANGE, &range);
                    // A clock that runs would change the scene with each save.
                    *property = stored_if(self.paused, property.clone());
                }
            }

            fn on_get(&self, property: StringName) -> Option<Variant> {
                let (property, playback) = (property.to_string(), self.playback.try_borrow().ok()?);
                match property.strip_prefix(PARAMETER_PREFIX) {
                    Some(name) => playback.choices.parameter(playback.loaded_effect(), name),
                    None => Some(playback.choices.given_widget(property.strip_prefix(WIDGET_PREFIX)?)),
                }
            }

            fn on_set(&mut self, property: StringName, value: Variant) -> bool {
                let property = property.to_string();
                if let Some(name) = property.strip_prefix(PARAMETER_PREFIX) {
                    self.set_parameter(name.into(), value);
                } else if let Some(name) = property.strip_prefix(WIDGET_PREFIX) {
                    self.set_widget(name.into(), value);
                } else {
                    return false;
                }
                true
            }

            /// Null forgets a value, so that the node follows the effect's again.
            fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
                self.playback.borrow().choices.given().any(|it| property == it.0.as_str()).then(Variant::nil)
            }
        }
    };
}

effect_node! {
    /// Plays a [SpritzEffect] among Node2Ds, with the centre of its stage at the node's position.
    Spritz2D: Node2D, INode2D, CanvasItemNotification, drop
}

effect_node! {
    /// Plays a [SpritzEffect] on a UI. It is centred in the node, whose size is the effect's parameter `host`.
    ///
    /// Add it as a child of the Control that it plays on, which it fills and which is its widget `host`.
    SpritzControl: Control, IControl, ControlNotification, cover_parent
}

#[godot_api(secondary)]
impl SpritzEffect {
    /// Plays it once on a new [Spritz2D], which is a child of `parent` and frees itself at the end. On a
    /// [Control], `position` counts from the centre, and that Control is the widget `host`.
    ///
    /// Whatever is set on the node in the same frame counts from the start.
    #[func(gd_self)]
    fn play(
        this: Gd<Self>,
        parent: Gd<CanvasItem>,
        #[opt(default = Vector2::ZERO)] position: Vector2,
    ) -> Gd<Spritz2D> {
        Spritz2D::spawn(this, parent, position)
    }
}

impl Spritz2D {
    fn spawn(effect: Gd<SpritzEffect>, mut parent: Gd<CanvasItem>, position: Vector2) -> Gd<Self> {
        let mut node = Self::new_alloc();
        node.set_position(position);
        {
            let mut this = node.bind_mut();
            this.frees_itself = true;
            this.set_effect(Some(effect));
            if parent.is_class("Control") {
                this.playback.borrow_mut().is_centered_on_host = true;
                this.set_widget(HOST.into(), parent.to_variant());
            }
        }
        // A parent takes no child while its others are getting ready.
        match parent.is_node_ready() || !parent.is_inside_tree() {
            true => parent.add_child(&node),
            false => node.run_deferred_gd(move |node| match parent.is_instance_valid() {
                true => parent.add_child(&node),
                false => node.free(),
            }),
        }
        node
    }
}

fn signal(node: &mut Gd<Node>, event: &Event) {
    match event {
        Event::Cue(cue) => {
            let sound = cue.sound.as_deref().unwrap_or_default();
            node.emit_signal("cue", vslice![&*cue.name, cue.time_secs, sound])
        }
        Event::Arrived(count) => node.emit_signal("arrived", vslice![*count as i64]),
        Event::Finished => node.emit_signal("finished", &[]),
        _ => return,
    };
}

/// Has a new Control cover its parent, and let the pointer through to that.
fn cover_parent(mut control: Gd<Control>) {
    control.set_mouse_filter(MouseFilter::IGNORE);
    control.set_anchors_preset(LayoutPreset::FULL_RECT);
}
