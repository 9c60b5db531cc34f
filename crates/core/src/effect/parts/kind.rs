//! What an emitter is, and which of its keys count for that.

use crate::effect::values::choice::choice;

choice! {
    /// What an emitter puts on the stage.
    pub enum Kind {
        /// Any number of particles.
        Particles = "particles",
        /// One picture, from its start until its stop.
        Sprite = "sprite",
        /// The place of one of the game's own widgets, which its tracks move.
        Widget = "widget",
        /// Another preset.
        Effect = "effect",
    }
}

const KEYS_OF_ALL: &str = "name kind seed enabled group position anchor animate bind";
const KEYS_OF_A_PICTURE: &str = "shape size aspect opacity color sprite font max_width outline filter alpha_from_brightness slice flipbook";
const KEYS_OF_A_SPRITE: &str = "start stop clip fill angle path direction spread speed \
    speed_over_life acceleration drag rotation spin rotation_over_life align flutter speed_stretch \
    squash other_color palette brightness additive blend pivot mirror order scroll color_map \
    dissolve glow roblox_texture roblox_font roblox_sheet_size halos halo_strength";

#[doc(hidden)]
impl Kind {
    /// Whether an emitter of this kind makes any use of the key.
    pub fn takes(self, key: &str) -> bool {
        let lists: &[&str] = match self {
            Self::Particles => return key != "file",
            Self::Sprite => &[KEYS_OF_ALL, KEYS_OF_A_PICTURE, KEYS_OF_A_SPRITE],
            Self::Widget => &[KEYS_OF_ALL, KEYS_OF_A_PICTURE],
            Self::Effect => &[KEYS_OF_ALL, "file start stop clip"],
        };
        lists.iter().flat_map(|list| list.split(' ')).any(|it| it == key)
    }

    /// The same for a key of its `shape`, which is only the size of a single picture.
    pub fn takes_of_shape(self, key: &str) -> bool {
        self == Self::Particles || ["kind", "size"].contains(&key)
    }

    /// Whether it is drawn as exactly one picture.
    pub fn is_single(self) -> bool {
        matches!(self, Self::Sprite | Self::Widget)
    }
}
