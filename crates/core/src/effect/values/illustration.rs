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
    /// The columns and rows of its cells, if it has several.
    pub fn grid(self) -> Option<[u32; 2]> {
        match self {
            Self::Geode | Self::HeartHalves | Self::Wings => Some([2, 1]),
            Self::ForkedBolt | Self::Sliver => Some([3, 1]),
            Self::BurstShards | Self::Gems => Some([4, 1]),
            Self::Runes => Some([6, 1]),
            Self::Eddy | Self::Jolt | Self::Zap => Some([1, 2]),
            Self::Torrent => Some([1, 3]),
            Self::HoloShard | Self::SparkArm => Some([1, 5]),
            Self::Orb | Self::Seal | Self::Shell => Some([2, 2]),
            Self::FarBloom | Self::Hoop => Some([4, 2]),
            _ => None,
        }
    }

    /// Whether its cells are the frames of one animation. Those of any other are dealt among the particles.
    pub fn is_animation(self) -> bool {
        matches!(self, Self::FarBloom | Self::Hoop | Self::Jolt | Self::Torrent | Self::Zap)
    }
}

illustrations! {
    // Prizes and badges.
    /// A gold coin, from the front.
    GoldCoin = "gold-coin",
    /// Three stacks of gold coins.
    CoinStacks = "coin-stacks",
    /// A mound of gold coins.
    CoinMound = "coin-mound",
    /// A red gem.
    Ruby = "ruby",
    /// A green, a blue, a violet and a red gem.
    Gems = "gems",
    /// A cracked geode, and one open half of it.
    Geode = "geode",
    /// A gold star.
    GoldStar = "gold-star",
    /// The empty place of a gold star.
    StarSlot = "star-slot",
    /// A gold crown.
    Crown = "crown",
    /// A left and a right wing.
    Wings = "wings",
    /// A quartered shield, to be tinted.
    Crest = "crest",
    /// A round badge with spikes, and room for a number.
    Medal = "medal",
    /// A six-sided badge with room for a level.
    Rank = "rank",
    /// A gold seal, its tick, its rays and its shock ring.
    Seal = "seal",
    /// An icy blue thunderbolt.
    Thunder = "thunder",
    /// A herald's trumpet that points along +x.
    Bugle = "bugle",
    /// Two green leaves of a wreath.
    Laurel = "laurel",
    /// One green leaf of a wreath.
    BayLeaf = "bay-leaf",

    // An egg.
    /// A spotted egg.
    Egg = "egg",
    /// A nest for the egg.
    Nest = "nest",
    /// A zigzag crack with light in it, to lay over the egg.
    Crack = "crack",
    /// Four pieces of eggshell, to be tinted.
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
    /// The padlock's steel barrel.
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
    /// A slanted white gleam, to scroll across a card.
    Foil = "foil",
    /// A soft slanted band, to mask a card's foil with.
    FoilBand = "foil-band",
    /// A tile of rainbow diamonds, as on holographic foil.
    Facets = "facets",
    /// One twelfth of a violet magic circle.
    Sigil = "sigil",

    // Plates and frames.
    /// A ribbon for a title, to be tinted.
    Banner = "banner",
    /// The hanging end of a red ribbon.
    RibbonEnd = "ribbon-end",
    /// A slanted crimson plate for a few words.
    Tag = "tag",
    /// A speech bubble that points down.
    Speech = "speech",
    /// Half of a comic book's red star.
    Burst = "burst",
    /// Four fragments of that star.
    BurstShards = "burst-shards",
    /// A glossy button, to be tinted, and sliced 36 px from each side.
    Block = "block",
    /// A white square with the block's corners.
    Plate = "plate",
    /// A white outline with the block's corners.
    Frame = "frame",
    /// A rounded frame, to be tinted, and sliced 44 px from each side.
    Bezel = "bezel",
    /// A gold frame with two gems, to be sliced 70 px from the left and the right.
    GiltFrame = "gilt-frame",
    /// The gold casing of a bar, to be sliced 40 px from the sides and 38 px from the top and the bottom.
    Tube = "tube",
    /// A tile of stars and shells, to be tinted.
    Wallpaper = "wallpaper",

    // Pointers.
    /// A gloved hand that points up.
    Hand = "hand",
    /// The hand with its finger pressed down.
    HandPress = "hand-press",
    /// A gloved hand with its thumb up.
    Thumb = "thumb",
    /// The top left corner of a bracket, to be tinted.
    Bracket = "bracket",
    /// A chevron that points along +x, to be tinted.
    Chevron = "chevron",
    /// A gold marker for a map, with a round window.
    Pin = "pin",
    /// A shaft of light that stands on its point, to be tinted.
    Beacon = "beacon",
    /// A ring on the ground, to be tinted.
    GroundWave = "ground-wave",
    /// A gold arc of a signal that goes along +x.
    Signal = "signal",

    // Health.
    /// A glossy red heart with a gold rim.
    HeartGlass = "heart-glass",
    /// The left and the right half of that heart, broken.
    HeartHalves = "heart-halves",
    /// The outline of a heart, to be tinted.
    HeartLine = "heart-line",
    /// The red trace of one heartbeat.
    Heartbeat = "heartbeat",
    /// A sticking plaster.
    Plaster = "plaster",
    /// A green cross.
    Cure = "cure",
    /// A red cut along x.
    Gash = "gash",
    /// Bright cracks that spread from one point.
    Fracture = "fracture",
    /// A white haze round the edges of a screen.
    Vignette = "vignette",
    /// A corner of white dots that shrink away from it.
    Halftone = "halftone",

    // Weather and water.
    /// A wide bank of storm clouds.
    Raincloud = "raincloud",
    /// A sheet of thin streaks of rain.
    Downpour = "downpour",
    /// A drop that falls along +x, to be tinted.
    Raindrop = "raindrop",
    /// The drop's highlight.
    RaindropGloss = "raindrop-gloss",
    /// The crown that a drop throws up, to be tinted.
    Splash = "splash",
    /// The crown's highlights.
    SplashGloss = "splash-gloss",
    /// A wide band of water, to be tinted.
    Puddle = "puddle",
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
    /// Twenty small, distant snowflakes.
    Flurry = "flurry",
    /// A bank of snow.
    Snowdrift = "snowdrift",
    /// A fir under snow.
    Fir = "fir",
    /// A snowman in a top hat.
    Snowman = "snowman",
    /// A soft curtain of light, to be tinted.
    Aurora = "aurora",
    /// A breaking wave, to be tinted.
    Breaker = "breaker",
    /// The wave's foam.
    Foam = "foam",
    /// A golden surfboard.
    Surfboard = "surfboard",
    /// A setting sun between two palms.
    Island = "island",

    // Flashes and glints.
    /// An outlined flash, from white to orange, for an impact.
    Pow = "pow",
    /// A flash with a white core and a blue edge.
    Nova = "nova",
    /// A golden glint with a white core.
    Glint = "glint",
    /// A flat white star with four points.
    Twinkle = "twinkle",
    /// A soft white star with eight points.
    Starburst = "starburst",
    /// A far firework that twinkles and goes out.
    FarBloom = "far-bloom",
    /// A white ring that grows thin and breaks up.
    Hoop = "hoop",
    /// A golden ring of light that fades inward.
    GloryRing = "glory-ring",
    /// A golden crescent, several of which make a broken shock ring.
    BlastArc = "blast-arc",
    /// The top left corner of a square shock wave.
    Surge = "surge",
    /// Sixteen white rays that fade outward.
    Sunburst = "sunburst",

    // Rays, which all point along +x.
    /// A white dart.
    Spike = "spike",
    /// A golden ray that is pointed at both ends.
    Sunray = "sunray",
    /// A long, thin golden ray.
    LightBlade = "light-blade",
    /// A long, thin ray of blue light.
    Blade = "blade",
    /// A short ray of blue light.
    Needle = "needle",
    /// A white wedge of light with hard sides.
    GloryRay = "glory-ray",
    /// A white wedge of light with a bright core.
    LightWedge = "light-wedge",
    /// A white wedge of light with soft sides.
    PrismRay = "prism-ray",
    /// A long crystal, to be tinted.
    Spire = "spire",
    /// The long crystal's highlights.
    Facet = "facet",
    /// A petal, to be tinted.
    Petal = "petal",
    /// The petal's highlight.
    PetalGloss = "petal-gloss",

    // Fire and lightning.
    /// A cartoon flame that points up.
    Blaze = "blaze",
    /// A flame that points up, to be tinted.
    Tongue = "tongue",
    /// A flame that trails behind +x, to be tinted.
    Lick = "lick",
    /// An arc of fire.
    Sickle = "sickle",
    /// A spark with a tail, which flies along +x, to be tinted.
    Comet = "comet",
    /// Five glittering arms of a firework, to be tinted.
    SparkArm = "spark-arm",
    /// A firework's rocket that points along +x.
    Skyrocket = "skyrocket",
    /// Blue lightning along x, in two shapes.
    Zap = "zap",
    /// An arch of blue lightning, in two shapes.
    Jolt = "jolt",
    /// A forked bolt from the sky, in three shapes.
    ForkedBolt = "forked-bolt",
    /// Two curved streaks, to be tinted.
    Eddy = "eddy",
    /// A ball, its swirl, its gloss and its shock ring, to be tinted and stacked.
    Orb = "orb",
    /// A ragged beam along +x, in three shapes, to be tinted.
    Torrent = "torrent",
    /// Six white runes.
    Runes = "runes",
    /// A round gold socket for a rune.
    RuneTile = "rune-tile",
    /// A studded gold ring.
    RuneRing = "rune-ring",

    // Debris.
    /// Three chips of a gem, to be tinted.
    Sliver = "sliver",
    /// Five splinters in five colours.
    HoloShard = "holo-shard",
    /// A curl of paper, to be tinted.
    Streamer = "streamer",
    /// A drop that flies along +x, to be tinted.
    Blob = "blob",
}
