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
            Self::Geode
            | Self::HeartHalves
            | Self::Lock
            | Self::Seal
            | Self::ShockCollar
            | Self::Wings => Some([2, 1]),
            Self::Bead | Self::Sliver => Some([3, 1]),
            Self::BurstShards | Self::Gems => Some([4, 1]),
            Self::Runes => Some([6, 1]),
            Self::Indraft | Self::Jolt => Some([1, 2]),
            Self::Torrent => Some([1, 3]),
            Self::HoloShard | Self::SparkArm => Some([1, 5]),
            Self::ArcFlicker | Self::Orb | Self::Shell => Some([2, 2]),
            Self::EmberFall | Self::FarBloom => Some([3, 3]),
            _ => None,
        }
    }

    /// Whether its cells are the frames of one animation. Those of any other are dealt among the particles.
    pub fn is_animation(self) -> bool {
        matches!(self, Self::EmberFall | Self::FarBloom | Self::Jolt | Self::Torrent)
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
    /// A craggy geode with glowing cracks and crystals, and one empty half of it.
    Geode = "geode",
    /// A gold star.
    GoldStar = "gold-star",
    /// The empty place of a gold star.
    StarSlot = "star-slot",
    /// A gold crown.
    Crown = "crown",
    /// A left and a right wing.
    Wings = "wings",
    /// A pale shield with a bevelled edge, to be tinted.
    Crest = "crest",
    /// A round badge with spikes, and room for a number.
    Medal = "medal",
    /// A six-sided badge with room for a level.
    Rank = "rank",
    /// A gold seal and its tick.
    Seal = "seal",
    /// A glossy gold thunderbolt icon.
    Thunder = "thunder",
    /// A stout gold trumpet with a pink collar.
    Bugle = "bugle",
    /// Two green leaves of a wreath.
    Laurel = "laurel",
    /// One green leaf of a wreath.
    BayLeaf = "bay-leaf",
    /// The highlights on the crest's face and bevel.
    CrestGloss = "crest-gloss",
    /// An open violet pouch with a gold cord and a ruby badge.
    Pouch = "pouch",
    /// The front of a pink paper shopping bag, with a cream rim, a folded side and a gold handle.
    ShoppingBag = "shopping-bag",
    /// The open mouth of the shopping bag, with tissue paper and its far handle.
    BagBack = "bag-back",
    /// A small diamond-shaped jewel in white and grey, to be tinted.
    Stud = "stud",

    // An egg.
    /// A spotted egg.
    Egg = "egg",
    /// A nest for the egg.
    Nest = "nest",
    /// A branching fissure that glows gold from within.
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
    /// The left and right halves of a gold padlock, which meet along a crack.
    Lock = "lock",
    /// The padlock's shackle.
    Shackle = "shackle",
    /// A turquoise key with a long shaft and a pink jewel in its bow.
    Key = "key",
    /// The padlock's steel barrel.
    Keyhole = "keyhole",
    /// A length of chain along x.
    Chain = "chain",
    /// A jagged crack of pink light, which fits the halves of the lock.
    Rift = "rift",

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
    /// A slanted gleam of white stripes.
    Foil = "foil",
    /// A slanted white band with soft sides, which masks the foil.
    FoilBand = "foil-band",
    /// A tiling foil of translucent rainbow diamonds with white stars.
    Facets = "facets",
    /// One twelfth of a night-blue magic circle with a studded rim.
    Sigil = "sigil",
    /// A border of rainbow diamonds that shrink toward a card's middle.
    FoilEdge = "foil-edge",

    // Plates and frames.
    /// A ribbon for a title, to be tinted.
    Banner = "banner",
    /// A slanted dark violet plate with a gold rim.
    Tag = "tag",
    /// A glossy blue speech bubble with a tail below.
    Speech = "speech",
    /// Half of a violet comic star with a red rim.
    Burst = "burst",
    /// Four red and violet shards of a comic star.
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
    /// The word "CRIT!" in drawn, ice-blue block letters.
    Crit = "crit",
    /// A gold price tag with an eyelet and an open face for a tint to show through.
    PriceTag = "price-tag",
    /// The cross-section of a bevelled rim, for a ribbon to draw round a widget.
    Moulding = "moulding",

    // Pointers.
    /// A gloved hand that points up.
    Hand = "hand",
    /// The pointing glove with its finger bent in a press.
    HandPress = "hand-press",
    /// A white glove with a pink cuff that gives a thumbs-up.
    Thumb = "thumb",
    /// A chevron that points along +x, to be tinted.
    Chevron = "chevron",
    /// A red enamel map marker with a gold tip and a gold-rimmed window for a picture.
    Pin = "pin",
    /// A shaft of light that stands on its point, to be tinted.
    Beacon = "beacon",
    /// The cross-section of a ripple, with a bright crest between dark edges.
    Wake = "wake",

    // Health.
    /// A glossy red heart with a gold rim.
    HeartGlass = "heart-glass",
    /// The two halves of a broken, nearly empty glass heart.
    HeartHalves = "heart-halves",
    /// The red trace of one heartbeat.
    Heartbeat = "heartbeat",
    /// A sticking plaster.
    Plaster = "plaster",
    /// A green cross.
    Cure = "cure",
    /// A long white-hot claw mark with a ragged red edge.
    Gash = "gash",
    /// Bright cracks that spread from one point.
    Fracture = "fracture",
    /// A white haze that is thickest at the edges of a screen and clear in its middle.
    Vignette = "vignette",
    /// A red warning plate with a gold rim and striped, pointed ends.
    Hazard = "hazard",
    /// A web of cracks that spreads through dark glass from the top left corner, in greys that take a tint.
    Splinters = "splinters",

    // Weather and water.
    /// A broad storm cloud in three layers, with lit tops and a dark, flat base.
    Raincloud = "raincloud",
    /// A sheet of thin streaks of rain.
    Downpour = "downpour",
    /// A long white drop with a deep blue edge, which points right.
    Raindrop = "raindrop",
    /// The drop's highlight.
    RaindropGloss = "raindrop-gloss",
    /// A pale crown of water with a deep blue edge.
    Splash = "splash",
    /// The crown's highlights.
    SplashGloss = "splash-gloss",
    /// A pale, flat puddle with a dark bank and streaks of light, to be tinted.
    Puddle = "puddle",
    /// A snowflake with branches.
    Flake = "flake",
    /// A snowflake of six diamonds.
    Crystal = "crystal",
    /// A small ball of snow with a blue edge.
    Snowball = "snowball",
    /// Thirteen scattered specks of snow with blue edges.
    Flurry = "flurry",
    /// An uneven bank of snow, with ice crystals and a line of footprints.
    Snowdrift = "snowdrift",
    /// A wave that curls over an open barrel, in pale tones that take a tint.
    Breaker = "breaker",
    /// The billowing foam, streaks and drops that lie over the breaker.
    Foam = "foam",
    /// A gold surfboard on a wake that fans up behind it.
    Surfboard = "surfboard",
    /// A small sandy island with two palms.
    Island = "island",
    /// Three drops of water on glass.
    Bead = "bead",
    /// A ring on water, seen from the side.
    Ripple = "ripple",
    /// Faceted fronds of ice that grow from the top left corner.
    Frost = "frost",
    /// A ledge of snow with a row of icicles.
    Icicles = "icicles",
    /// A wisp of blue haze that is speckled with snow.
    Powder = "powder",
    /// A fir in three tiers, each capped with snow.
    SnowFir = "snow-fir",
    /// A streak of wind that tapers at both ends.
    Wisp = "wisp",
    /// A small outlined cloud with a pink underside.
    SunsetCloud = "sunset-cloud",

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
    /// A small, uneven white firework that droops and crumbles into sparks.
    FarBloom = "far-bloom",
    /// Sixteen white rays that fade outward.
    Sunburst = "sunburst",
    /// A jagged white blast with flying splinters.
    Detonation = "detonation",
    /// A twelve-pointed flash with a deep edge, which takes a tint.
    Pop = "pop",
    /// A thin gold crescent with an orange edge, which bulges to the right.
    WaveArc = "wave-arc",
    /// A cluster of six grey embers that twinkle in turn, fall and burn out.
    EmberFall = "ember-fall",

    // Rays, which all point along +x.
    /// A white dart.
    Spike = "spike",
    /// A golden ray that is pointed at both ends.
    Sunray = "sunray",
    /// A long, thin ray of blue light.
    Blade = "blade",
    /// A short ray of blue light.
    Needle = "needle",
    /// A white wedge of light with hard sides.
    GloryRay = "glory-ray",
    /// A white shaft that tapers to the right, in a fan of fainter light.
    PrismRay = "prism-ray",
    /// A long crystal, to be tinted.
    Spire = "spire",
    /// The long crystal's highlights.
    Facet = "facet",
    /// A pale petal with a thin plum outline, to be tinted.
    Petal = "petal",
    /// The petal's highlight.
    PetalGloss = "petal-gloss",
    /// A soft gold shaft of light with a hot core, which tapers to a point.
    GoldShaft = "gold-shaft",
    /// A white shaft of light that widens and fades.
    PrismShaft = "prism-shaft",
    /// A white ray of light that widens and then tapers to a point, with a half-clear edge.
    StarRay = "star-ray",

    // Fire and lightning.
    /// A cartoon flame that points up.
    Blaze = "blaze",
    /// A plain white tongue of flame with a round base and a curling tip.
    Tongue = "tongue",
    /// A flame that trails behind +x, to be tinted.
    Lick = "lick",
    /// An arc of fire.
    Sickle = "sickle",
    /// A band that brightens toward its right end, with a hot core, for a trail with `along`.
    Comet = "comet",
    /// Five grey arms of a firework, from bent up to bent down, each with a dark edge, a star at its head and embers behind.
    SparkArm = "spark-arm",
    /// A firework's rocket that points along +x.
    Skyrocket = "skyrocket",
    /// A forked arc of blue lightning that bends round a corner.
    Zap = "zap",
    /// A short forked bolt of blue lightning.
    Jolt = "jolt",
    /// A long fork of gold lightning with a violet edge.
    ForkedBolt = "forked-bolt",
    /// A shaded ball, its swirl, its gloss, and a shock wave that fades inward.
    Orb = "orb",
    /// A ragged beam along +x, in three shapes, to be tinted.
    Torrent = "torrent",
    /// Six white runes.
    Runes = "runes",
    /// A round gold socket for a rune.
    RuneTile = "rune-tile",
    /// A studded gold ring.
    RuneRing = "rune-ring",
    /// Two white electric arcs, and the thin core of each.
    ArcFlicker = "arc-flicker",
    /// A white streak that spirals inward, and its core.
    Indraft = "indraft",
    /// A ring of tapered white strokes seen from the side, and its thin core.
    ShockCollar = "shock-collar",

    // Debris.
    /// Three chips of a gem, to be tinted.
    Sliver = "sliver",
    /// Five splinters in five colours.
    HoloShard = "holo-shard",
    /// A curl of paper, to be tinted.
    Streamer = "streamer",
    /// An outlined drop of water that flies to the right.
    Blob = "blob",
    /// A glossy, outlined drop that takes a tint.
    Dash = "dash",
    /// A puff of violet dust with an outline.
    RockDust = "rock-dust",
}
