//! The built-in pictures that are drawn in `presets/art/`.
//!
//! Each is embedded as the PNG of its SVG, so that a build without the feature `art` has it too.

use crate::effect::values::choice::choice;

macro_rules! illustrations {
    ($($(#[$meta:meta])* $variant:ident = $name:literal,)*) => {
        choice! {
            /// A built-in picture of the family that the moments are made from. Unlike a
            /// [`Builtin`](super::sprite::Builtin), it has a size in pixels, as an image file does, and a
            /// bundle holds a copy of it.
            pub enum Illustration { $($(#[$meta])* $variant = $name,)* }
        }

        impl Illustration {
            /// The bytes of its PNG file.
            pub(crate) fn png(self) -> &'static [u8] {
                match self {
                    $(Self::$variant => include_bytes!(
                        concat!("../../../", env!("PRESETS_FOLDER"), "/art/", $name, ".png")
                    ),)*
                }
            }
        }
    };
}

illustrations! {
    /// A spotted egg.
    Egg = "egg",
    /// A zigzag crack with light in it, to lay over the egg.
    Crack = "crack",
    /// A piece of eggshell, to be tinted.
    Shell = "shell",
    /// The broken edge of half an egg, to be tinted.
    ShellRim = "shell-rim",
    /// A baby dragon.
    Dragon = "dragon",
    /// A treasure chest without its lid.
    Chest = "chest",
    /// The chest's lid, shut.
    Lid = "lid",
    /// The chest's lid, open, with the gold that shows below it.
    LidOpen = "lid-open",
    /// A foil pack of cards without its top.
    Pack = "pack",
    /// The strip that tears off the pack.
    PackTop = "pack-top",
    /// The back of a collector's card.
    CardBack = "card-back",
    /// The face of a common card, with room for a picture and a name.
    CardFace = "card-face",
    /// The face of a rare card.
    RareCard = "rare-card",
    /// A gold star.
    GoldStar = "gold-star",
    /// The empty place of a gold star.
    StarSlot = "star-slot",
    /// A gold coin, from the front.
    GoldCoin = "gold-coin",
    /// A red gem.
    Ruby = "ruby",
    /// A cut gem, to be tinted.
    Jewel = "jewel",
    /// A gold crown.
    Crown = "crown",
    /// A pair of white wings.
    Wings = "wings",
    /// A white tick on a green badge.
    Tick = "tick",
    /// A cartoon flame.
    Blaze = "blaze",
    /// A red heart with a crack.
    HurtHeart = "hurt-heart",
    /// The trace of one heartbeat, to be tinted.
    Heartbeat = "heartbeat",
    /// A padlock without its shackle.
    Lock = "lock",
    /// The padlock's shackle.
    Shackle = "shackle",
    /// A length of chain along x.
    Chain = "chain",
    /// A gloved hand that points up.
    Hand = "hand",
    /// A marker for a map, to be tinted.
    Pin = "pin",
    /// A ribbon for a title, to be tinted.
    Banner = "banner",
    /// A slanted plate for a few words, to be tinted.
    Tag = "tag",
    /// A speech bubble that points down.
    Speech = "speech",
    /// A comic book's badge with spikes, to be tinted.
    Burst = "burst",
    /// A glossy button, to be tinted, and sliced 36 px from each side.
    Block = "block",
    /// A white square with the block's corners.
    Plate = "plate",
    /// A white outline with the block's corners.
    Frame = "frame",
    /// An outlined flash, from white to orange, for an impact.
    Pow = "pow",
    /// A golden star with sixteen points, to set behind a prize.
    Flare = "flare",
    /// A golden glint with a white core.
    Glint = "glint",
    /// A flat white star with four points.
    Twinkle = "twinkle",
    /// A shaft of golden light that widens and fades along +x, from the middle of the left edge.
    Shaft = "shaft",
    /// A white dart that points along +x.
    Spike = "spike",
    /// A white ring that grows thin and breaks up: a flipbook of 4 by 2 cells.
    Hoop = "hoop",
    /// Sixteen white rays that fade outward.
    Sunburst = "sunburst",
    /// A slanted rainbow band, to scroll across a card.
    Foil = "foil",
    /// A snowflake with branches.
    Flake = "flake",
    /// A snowflake of six diamonds.
    Crystal = "crystal",
    /// The crown that a drop throws up, to be tinted.
    Splash = "splash",
    /// A white haze round the edges of a screen.
    Vignette = "vignette",
    /// A white sheet with wavy ends, to be sliced 255 px from the left and the right.
    Curtain = "curtain",
}
