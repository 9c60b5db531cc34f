//! Draws a run's frames with Godot's renderer.
//!
//! The quads go into a texture as they are, with one copy and one upload a frame. The vertex shader that every
//! runtime shares then makes their corners.

mod pass;
mod shared;
mod textures;

use spritz::{Atlas, Frame};
use spritz_core::effect::values::parameter::HOST;

use pass::Pass;
use shared::{Blending, Features};
use textures::{MOST_QUADS, QuadTexture};

pub use pass::Place;
pub use shared::free_shared;
pub use textures::AtlasTextures;

/// What Godot's renderer holds for one run. Nothing is drawn once it has been dropped.
#[derive(Default)]
pub struct Drawing {
    passes: Vec<Pass>,
    quads: QuadTexture,
    /// The effect's atlas together with the game's texts and pictures, if it shows any.
    own_atlas: Option<AtlasTextures>,
}

impl Drawing {
    /// `textures` are those of the effect's `atlas`. The quads before the widget `host` go to the place `behind`.
    pub fn draw(
        &mut self,
        frame: Frame,
        atlas: &Atlas,
        textures: &AtlasTextures,
        [behind, front]: [Place; 2],
    ) {
        let mut used = 0;
        if !frame.is_empty() {
            self.quads.upload(&frame[..frame.len().min(MOST_QUADS)], frame.id);
            let atlas = frame.atlas(atlas);
            self.own_atlas.take_if(|it| it.id != atlas.id());
            let textures = match atlas.id() == textures.id {
                true => textures,
                false => self.own_atlas.get_or_insert_with(|| AtlasTextures::of(atlas)),
            };
            let host = frame.widgets().iter().find(|it| &*it.name == HOST);
            for draw in frame.draws() {
                let is_behind = host.is_some_and(|it| draw.quads.start < it.quads_behind);
                for &blending in Blending::of(draw.blend) {
                    if used == self.passes.len() {
                        self.passes.push(Pass::new(used, &self.quads));
                    }
                    let (pass, is_cut) = (&mut self.passes[used], draw.cut.is_some());
                    pass.set_place(if is_behind { behind } else { front });
                    let features = Features { blending, has_strips: frame.has_strips(), is_cut };
                    pass.set_look(features, textures, draw.cut.as_ref());
                    pass.set_quads(draw.quads.start..draw.quads.end.min(MOST_QUADS));
                    used += 1;
                }
            }
        }
        self.passes[used..].iter_mut().for_each(|it| it.set_quads(0..0));
    }
}
