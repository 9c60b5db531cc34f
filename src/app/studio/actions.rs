//! What each [`Command`] does.

use std::hash::{BuildHasher, RandomState};

use super::Studio;
use crate::app::command::Command;
use crate::app::playback::SPEEDS;
use crate::effect::Emitter;
use crate::{Emit, Preset};

impl Studio {
    pub fn run(&mut self, command: Command) {
        let playback = &mut self.playback;
        match command {
            Command::NewSeed => self.effect.seed = fresh_seed(self.effect.seed),

            Command::Play => playback.is_playing ^= true,
            Command::Restart => playback.restart(),
            Command::StepBack => playback.step(-1.0, self.scene.effect()),
            Command::StepForward => playback.step(1.0, self.scene.effect()),
            Command::Reverse => playback.is_reversed ^= true,
            Command::Slower => {
                playback.speed =
                    SPEEDS.into_iter().rfind(|&it| it < playback.speed).unwrap_or(playback.speed);
            }
            Command::Faster => {
                playback.speed =
                    SPEEDS.into_iter().find(|&it| it > playback.speed).unwrap_or(playback.speed);
            }
            Command::Burst => self.fire_burst(None),

            Command::Overlay => self.stage.shows_overlay ^= true,
            Command::Gallery => self.gallery.is_open ^= true,
        }
    }

    /// Whether a command that toggles is on.
    pub fn is_on(&self, command: Command) -> Option<bool> {
        Some(match command {
            Command::Reverse => self.playback.is_reversed,
            Command::Overlay => self.stage.shows_overlay,
            Command::Gallery => self.gallery.is_open,
            _ => return None,
        })
    }

    pub fn open(&mut self, preset: Preset) {
        (self.effect, self.folder) = (preset.effect, preset.folder);
        self.selected = (!self.effect.emitters.is_empty()).then_some(0);
        self.playback.restart();
    }

    /// Has every emitter fire once: at `point` on the stage, or else where it is.
    pub fn fire_burst(&mut self, point: Option<[f64; 2]>) {
        let emitters = self.scene.effect().emitters.iter().enumerate();
        let mut longest_secs = 0f64;
        let mut bursts = Vec::new();
        for (index, emitter) in emitters.filter(|(_, emitter)| emitter.enabled) {
            let to = point.unwrap_or(emitter.position);
            let offset = [0, 1].map(|axis| (to[axis] - emitter.position[axis]) as f32);
            bursts.push(Emit::new(burst_size(emitter)).emitter(index).offset(offset));
            longest_secs = longest_secs.max(emitter.longest_lifetime_secs());
        }
        bursts.into_iter().for_each(|burst| self.scene.player.emit_with(burst));
        self.playback.hold_for(longest_secs);
    }
}

/// Its own first burst, or else half a second of its stream.
fn burst_size(emitter: &Emitter) -> u32 {
    let listed = emitter.bursts.iter().map(|burst| burst.count).find(|&count| count > 0);
    listed.unwrap_or(if emitter.rate > 0.0 { (emitter.rate / 2.0).ceil() as u32 } else { 20 })
}

/// Any other seed that is short enough to remember.
pub fn fresh_seed(old: u32) -> u32 {
    const SEEDS: u64 = 10_000;
    ((u64::from(old) + 1 + RandomState::new().hash_one(old) % (SEEDS - 1)) % SEEDS) as u32
}
