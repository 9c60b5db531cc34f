//! Shows an effect as a Roblox GUI would draw it.

use std::sync::Arc;

use spritz_core::{Atlas, Effect, Frame, Player, Problems, Quad};

use super::luau::{Light, as_label, fit_lights};
use super::spray::{Halos, Subset};

/// What draws an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Host {
    /// As the window, the web and the libraries draw it.
    #[default]
    Studio,
    /// Spritz's own runtime, in a Roblox GUI.
    Luau,
    /// The Spray library, in a Roblox GUI.
    Spray,
}

impl Host {
    /// The atlas that it draws `effect` with, which is `own` unless it cannot play some of the recipes.
    pub fn atlas(self, effect: &Effect, own: Arc<Atlas>) -> Result<Arc<Atlas>, Problems> {
        match (self == Self::Spray).then(|| Subset::of(effect).effect) {
            Some(subset) if !own.suits(&subset) => Ok(Atlas::new(&subset, &own.folder)?.into()),
            _ => Ok(own),
        }
    }
}

/// Turns a player's frames into those that a host would draw.
#[derive(Default)]
pub struct HostLook {
    /// Whose picture it shows.
    pub host: Host,
    halos: Halos,
    /// Each emitter's light, with the effect and the atlas's id that they were fitted to.
    lights: Option<(Effect, u64, Vec<Option<Light>>)>,
    quads: Vec<Quad>,
    /// That of the frame that `quads` were made from.
    frame_id: Option<u64>,
}

impl HostLook {
    /// The look of `host`, with nothing worked out yet.
    pub fn new(host: Host) -> Self {
        Self { host, ..Self::default() }
    }

    /// For Spray, the player has to play the effect's [subset](Subset).
    pub fn frame<'a>(&'a mut self, player: &'a mut Player, atlas: &Atlas) -> Frame<'a> {
        match self.host {
            Host::Studio => player.frame(),
            Host::Spray => self.halos.frame(player),
            Host::Luau => self.covering(player, atlas),
        }
    }

    fn covering<'a>(&'a mut self, player: &'a mut Player, atlas: &Atlas) -> Frame<'a> {
        let effect = player.effect();
        if self.lights.take_if(|it| it.0 != *effect || it.1 != atlas.id()).is_some() {
            self.frame_id = None;
        }
        let (effect, _, lights) = self
            .lights
            .get_or_insert_with(|| (effect.clone(), atlas.id(), fit_lights(effect, atlas)));
        let frame = player.frame();
        if self.frame_id.replace(frame.id) != Some(frame.id) {
            self.quads.clear();
            self.quads.extend((0..frame.len()).map(|index| {
                let quad = as_label(&frame, index);
                lights[frame.emitter_of(&quad)]
                    .map_or(quad, |it| it.applied(&quad, effect.background))
            }));
        }
        // No player counts this far, so a renderer never takes it for the frame as the studio draws it.
        Frame { quads: &self.quads, id: frame.id | 1 << 63, ..frame }
    }
}
