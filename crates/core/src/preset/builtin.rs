//! The presets that are built in.

use crate::effect::values::choice::choice;

choice! {
    /// What a built-in preset is for.
    pub enum Category {
        /// A whole beat of a game's UI, with the game's own pictures, texts and cues.
        Moments = "moments",
        /// It celebrates something in a UI.
        Rewards = "rewards",
        /// It answers a player, or marks a widget.
        Interface = "interface",
        /// A blow or its damage.
        Combat = "combat",
        /// A spell or a power.
        Magic = "magic",
        /// It fills a whole scene.
        Scenery = "scenery",
    }
}

/// A file of `presets/`, as it is embedded.
pub struct BuiltinPreset {
    /// The file's stem.
    pub name: &'static str,
    /// Where the gallery lists it.
    pub category: Category,
    /// The file's content.
    pub text: &'static str,
}

macro_rules! embed {
    ($($name:literal: $category:ident,)*) => {
        &[$(BuiltinPreset {
            name: $name,
            category: Category::$category,
            text: include_str!(concat!("../../", env!("PRESETS_FOLDER"), "/", $name, ".toml")),
        }),*]
    };
}

/// In the order in which they are listed.
pub const BUILTIN: &[BuiltinPreset] = embed! {
    "egg-hatch": Moments,
    "chest-open": Moments,
    "card-pack": Moments,
    "victory": Moments,
    "three-stars": Moments,
    "reward-count": Moments,
    "xp-bar": Moments,
    "combo": Moments,
    "unlock": Moments,
    "match-clear": Moments,
    "cooldown": Moments,
    "tutorial-pointer": Moments,
    "ping": Moments,
    "screen-wipe": Moments,
    "low-health": Moments,
    "confetti": Rewards,
    "coins": Rewards,
    "slash": Combat,
    "lightning": Magic,
    "card-shine": Interface,
    "purchase": Rewards,
    "loot": Rewards,
    "charge-up": Magic,
    "level-up": Rewards,
    "loot-reveal": Rewards,
    "legendary-aura": Rewards,
    "card-deal": Rewards,
    "button-click": Interface,
    "hearts": Interface,
    "energy": Rewards,
    "poof": Interface,
    "flourish": Interface,
    "damage-number": Combat,
    "hit": Combat,
    "laser": Combat,
    "shatter": Magic,
    "heal": Magic,
    "sparkle": Interface,
    "pointer-trail": Interface,
    "loading-orbit": Interface,
    "badge": Interface,
    "gem-drop": Rewards,
    "sparks": Combat,
    "explosion": Combat,
    "pixel-explosion": Combat,
    "fireworks": Scenery,
    "splash": Scenery,
    "fire": Scenery,
    "smoke": Scenery,
    "rain": Scenery,
    "snow": Scenery,
    "leaves": Scenery,
    "bubbles": Scenery,
    "portal": Magic,
    "galaxy": Scenery,
    "stress": Scenery,
};
