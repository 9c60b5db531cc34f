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

const SIGNAL: &str = "frame_pre_draw";

#[derive(Default)]
struct Stage {
    playbacks: Vec<Weak<RefCell<Playback>>>,
    shown_poses: Poses,
    listener: Option<Callable>,
}

thread_local! {
    static STAGE: RefCell<Stage> = RefCell::default();
}

/// Draws `playback` in each frame in which it has a run, until it [leaves](leave).
pub fn enter(playback: &Rc<RefCell<Playback>>) {
    STAGE.with_borrow_mut(|stage| {
        stage.playbacks.push(Rc::downgrade(playback));
        stage.listener.get_or_insert_with(|| {
            let listener =
                Callable::from_fn("draw Spritz's effects", |_| STAGE.with_borrow_mut(Stage::draw));
            RenderingServer::singleton().connect(SIGNAL, &listener);
            listener
        });
    });
}

pub fn leave(playback: &Rc<RefCell<Playback>>) {
    STAGE.with_borrow_mut(|stage| stage.playbacks.retain(|it| it.as_ptr() != Rc::as_ptr(playback)));
}

pub fn close() {
    if let Some(listener) = STAGE.take().listener {
        RenderingServer::singleton().disconnect(SIGNAL, &listener);
    }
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
