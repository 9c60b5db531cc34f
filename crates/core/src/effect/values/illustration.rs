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

impl Illustration {
    /// The columns and rows of its own flipbook, if it is one.
    pub fn grid(self) -> Option<[u32; 2]> {
        match self {
            Self::Hoop => Some([4, 2]),
            Self::Gems | Self::Runes => Some([4, 1]),
            Self::Sliver => Some([3, 1]),
            Self::Crackle | Self::Eddy => Some([1, 2]),
            Self::Jolt => Some([1, 3]),
            Self::HoloShard => Some([1, 5]),
            _ => None,
        }
    }
}

illustrations! {
    // Prizes and badges.
    /// A gold coin, from the front.
    GoldCoin = "gold-coin",
    /// A gold coin that lies flat, to be stacked.
    FlatCoin = "flat-coin",
    /// A heap of gold coins.
    Hoard = "hoard",
    /// A red gem.
    Ruby = "ruby",
    /// A green, a blue, a violet and a red gem: a flipbook of 4 by 1 cells.
    Gems = "gems",
    /// A gold star.
    GoldStar = "gold-star",
    /// The empty place of a gold star.
    StarSlot = "star-slot",
    /// A gold crown.
    Crown = "crown",
    /// A pair of white wings.
    Wings = "wings",
    /// A quartered shield, to be tinted.
    Crest = "crest",
    /// A round badge with spikes, and room for a number.
    Medal = "medal",
    /// A six-sided badge with room for a level.
    Rank = "rank",
    /// A white tick on a green badge.
    Tick = "tick",
    /// A gold thunderbolt.
    Thunder = "thunder",
    /// A herald's trumpet that points along +x.
    Bugle = "bugle",
    /// Two green leaves of a wreath.
    Laurel = "laurel",
    /// One gold leaf of a wreath.
    BayLeaf = "bay-leaf",

    // An egg.
    /// A spotted egg.
    Egg = "egg",
    /// A nest for the egg.
    Nest = "nest",
    /// A zigzag crack with light in it, to lay over the egg.
    Crack = "crack",
    /// A piece of eggshell, to be tinted.
    Shell = "shell",
    /// The broken edge of half an egg, to be tinted.
    ShellRim = "shell-rim",
    /// A baby dragon.
    Dragon = "dragon",

    // A chest and a lock.
    /// A treasure chest without its lid.
    Chest = "chest",
    /// The chest's lid, shut.
    Lid = "lid",
    /// The chest's lid, open.
    LidOpen = "lid-open",
    /// A padlock without its shackle.
    Lock = "lock",
    /// The padlock's shackle.
    Shackle = "shackle",
    /// A gold key that points along +x.
    Key = "key",
    /// A keyhole full of light.
    Keyhole = "keyhole",
    /// A length of chain along x.
    Chain = "chain",
    /// A broken link of the chain.
    Link = "link",

    // Cards.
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
    /// A finished card, with a phoenix on it.
    PhoenixCard = "phoenix-card",
    /// A card's border, to be tinted, and sliced 32 px from each side.
    CardRim = "card-rim",
    /// A jewelled ornament for a card's top left corner.
    Clasp = "clasp",
    /// A slanted rainbow band, to scroll across a card.
    Foil = "foil",
    /// A pattern of diamonds, to lay over a card.
    Facets = "facets",
    /// One part of a ring of runes round a card, to be tinted.
    Sigil = "sigil",

    // Plates and frames.
    /// A ribbon for a title, to be tinted.
    Banner = "banner",
    /// The hanging end of a red ribbon.
    RibbonEnd = "ribbon-end",
    /// A slanted plate for a few words, to be tinted.
    Tag = "tag",
    /// A speech bubble that points down.
    Speech = "speech",
    /// A comic book's red badge with spikes.
    Burst = "burst",
    /// A glossy button, to be tinted, and sliced 36 px from each side.
    Block = "block",
    /// A white square with the block's corners.
    Plate = "plate",
    /// A white outline with the block's corners.
    Frame = "frame",
    /// A gold frame with two gems, to be sliced 70 px from the left and the right.
    GiltFrame = "gilt-frame",
    /// The gold casing of a bar, to be sliced 40 px from the sides and 38 px from the top and the bottom.
    Tube = "tube",
    /// A lit bulb of a marquee.
    Bulb = "bulb",
    /// A ship's round window.
    Porthole = "porthole",
    /// A tile of stars and shells, to be tinted.
    Wallpaper = "wallpaper",

    // Pointers.
    /// A gloved hand that points up.
    Hand = "hand",
    /// A gloved hand with its thumb up.
    Thumb = "thumb",
    /// The top left corner of a bracket, to be tinted.
    Bracket = "bracket",
    /// A chevron that points along +x, to be tinted.
    Chevron = "chevron",
    /// A marker for a map, to be tinted.
    Pin = "pin",
    /// The marker's round face, with room for a picture.
    PinFace = "pin-face",
    /// A target on the ground, to be tinted.
    Reticle = "reticle",
    /// A gold arc of a signal that goes along +x.
    Signal = "signal",

    // Health.
    /// The left half of a broken heart.
    HeartLeft = "heart-left",
    /// The right half of a broken heart.
    HeartRight = "heart-right",
    /// The outline of a heart, to be tinted.
    HeartLine = "heart-line",
    /// The red trace of one heartbeat.
    Heartbeat = "heartbeat",
    /// The screen of a heart monitor.
    Monitor = "monitor",
    /// A sticking plaster.
    Plaster = "plaster",
    /// A green cross.
    Cure = "cure",
    /// A red cut along x.
    Gash = "gash",
    /// Cracks that spread from the top left corner of a screen.
    Fracture = "fracture",
    /// A white haze round the edges of a screen.
    Vignette = "vignette",

    // Weather and water.
    /// A pale cloud, to be tinted.
    Raincloud = "raincloud",
    /// A drop that falls along +x, to be tinted.
    Raindrop = "raindrop",
    /// The drop's highlight.
    RaindropGloss = "raindrop-gloss",
    /// The crown that a drop throws up, to be tinted.
    Splash = "splash",
    /// The crown's highlights.
    SplashGloss = "splash-gloss",
    /// A puddle, to be tinted.
    Puddle = "puddle",
    /// The puddle's highlights.
    PuddleGloss = "puddle-gloss",
    /// A clump of reeds.
    Reeds = "reeds",
    /// A yellow paper boat.
    PaperBoat = "paper-boat",
    /// A snowflake with branches.
    Flake = "flake",
    /// A snowflake of six diamonds.
    Crystal = "crystal",
    /// A ball of snow.
    Snowball = "snowball",
    /// A bank of snow.
    Snowdrift = "snowdrift",
    /// A row of icicles.
    Icicles = "icicles",
    /// A fir under snow.
    Fir = "fir",
    /// A streak of wind along x.
    Gust = "gust",
    /// A breaking wave, to be tinted.
    Breaker = "breaker",
    /// The wave's foam.
    Foam = "foam",
    /// The surface of a liquid, to be sliced 38 px from the top.
    Surf = "surf",

    // Flashes and glints.
    /// An outlined flash, from white to orange, for an impact.
    Pow = "pow",
    /// A golden star with sixteen points, to set behind a prize.
    Flare = "flare",
    /// A golden glint with a white core.
    Glint = "glint",
    /// A flat white star with four points.
    Twinkle = "twinkle",
    /// A soft white star with eight points.
    Starburst = "starburst",
    /// A whole firework, far away, to be tinted.
    FarBloom = "far-bloom",
    /// A white ring that grows thin and breaks up: a flipbook of 4 by 2 cells.
    Hoop = "hoop",
    /// A column of light that fades upward, to be tinted.
    LightColumn = "light-column",

    // Rays, which all point along +x.
    /// A white dart.
    Spike = "spike",
    /// A shaft of golden light with a forked end.
    Shaft = "shaft",
    /// A golden ray that is pointed at both ends.
    Sunray = "sunray",
    /// A long, thin golden ray.
    LightBlade = "light-blade",
    /// A long, thin ray of blue light.
    Blade = "blade",
    /// A ray in the colours of the rainbow.
    Spectrum = "spectrum",
    /// A ray with a notched end, to be tinted.
    Pennant = "pennant",
    /// A ray with two facets, to be tinted.
    FanBlade = "fan-blade",
    /// A long crystal, to be tinted.
    Spire = "spire",
    /// The long crystal's highlights.
    Facet = "facet",
    /// A short crystal, to be tinted.
    Quartz = "quartz",
    /// The short crystal's highlights.
    QuartzGleam = "quartz-gleam",
    /// A thorn, to be tinted.
    Thorn = "thorn",
    /// A petal, to be tinted.
    Petal = "petal",
    /// The petal's highlight.
    PetalGloss = "petal-gloss",
    /// A gold feather.
    Plume = "plume",
    /// A wide diamond, to be tinted.
    StarPoint = "star-point",
    /// The gold outline of one point of a star.
    StarTip = "star-tip",

    // Fire and lightning.
    /// A cartoon flame that points up.
    Blaze = "blaze",
    /// A flame that points up, to be tinted.
    Tongue = "tongue",
    /// A flame that trails behind +x, to be tinted.
    Lick = "lick",
    /// An arc of fire.
    Sickle = "sickle",
    /// A fireball that flies along +x.
    StarTail = "star-tail",
    /// A spark with a tail, which flies along +x, to be tinted.
    Comet = "comet",
    /// The same on a falling arc.
    CurvedComet = "curved-comet",
    /// A firework's rocket that points along +x.
    Skyrocket = "skyrocket",
    /// A golden zigzag of lightning along x.
    Zap = "zap",
    /// Two forks of lightning: a flipbook of 1 by 2 cells.
    Crackle = "crackle",
    /// Three zigzags of lightning: a flipbook of 1 by 3 cells.
    Jolt = "jolt",
    /// Two curved streaks, to be tinted: a flipbook of 1 by 2 cells.
    Eddy = "eddy",
    /// Four golden runes: a flipbook of 4 by 1 cells.
    Runes = "runes",
    /// One part of a ring, with room for a rune.
    RuneTile = "rune-tile",

    // Debris.
    /// Three chips, to be tinted: a flipbook of 3 by 1 cells.
    Sliver = "sliver",
    /// Five splinters in five colours: a flipbook of 1 by 5 cells.
    HoloShard = "holo-shard",
    /// A curl of paper, to be tinted.
    Streamer = "streamer",
    /// A drop that flies along +x, to be tinted.
    Blob = "blob",
    /// A drop of gold that flies along +x.
    GoldDrop = "gold-drop",
}
