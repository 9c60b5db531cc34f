//! Draws every run that is in a scene tree, just before Godot draws the frame.
//!
//! By then each script, tween and container has had its turn. A game without a display never gets there, and
//! so fills no quads.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::RenderingServer;
use godot::prelude::*;

use crate::playback::Playback;
use crate::widgets::Poses;

#[derive(Default)]
struct Stage {
    playbacks: Vec<Weak<RefCell<Playback>>>,
    shown_poses: Poses,
    listener: Option<Gd<SpritzListener>>,
}

/// Godot disconnects an object as it is freed. For a closure, the `godot` crate would warn as the editor closes.
#[derive(GodotClass)]
#[class(init, tool, internal)]
struct SpritzListener;

#[godot_api]
impl SpritzListener {
    #[func]
    fn draw(&self) {
        STAGE.with_borrow_mut(Stage::draw);
    }
}

thread_local! {
    static STAGE: RefCell<Stage> = RefCell::default();
}

/// Draws `playback` in each frame in which it has a run, until it [leaves](leave).
pub fn enter(playback: &Rc<RefCell<Playback>>) {
    STAGE.with_borrow_mut(|stage| {
        stage.playbacks.push(Rc::downgrade(playback));
        stage.listener.get_or_insert_with(|| {
            let listener = SpritzListener::new_gd();
            RenderingServer::singleton().connect("frame_pre_draw", &listener.callable("draw"));
            listener
        });
    });
}

pub fn leave(playback: &Rc<RefCell<Playback>>) {
    STAGE.with_borrow_mut(|stage| stage.playbacks.retain(|it| it.as_ptr() != Rc::as_ptr(playback)));
}

pub fn close() {
    drop(STAGE.take());
}

impl Stage {
    fn draw(&mut self) {
        let mut poses = Poses::default();
        for playback in self.playbacks.iter().filter_map(Weak::upgrade) {
            poses.extend(&playback.borrow_mut().draw());
        }
        poses.show(&self.shown_poses);
        self.shown_poses = poses;
    }
}
