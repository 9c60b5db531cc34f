//! An emitter's properties.

use std::collections::BTreeMap;

use super::schema::{Property, Role, record};
use super::{
    Align, Aspect, Beam, Binding, Blend, Bounds, Builtin, Clip, Color, Curve, Dissolve, DrawOrder,
    Fill, Filter, Flipbook, Floor, Flutter, Glow, Gradient, Keyframes, Kind, Mirror, Orbit,
    Outline, Parent, Path, Range, Ribbon, Scroll, Shape, Sprite, Target, Track, Trail, Turbulence,
    Wind,
};
use crate::limits;

/// An emitter and a group have these two alike.
pub(super) const ANCHOR: Property = Property::new("Anchor")
    .role(Role::Anchor)
    .slider(0.0, 1.0, "")
    .within(-limits::GAIN, limits::GAIN);
pub(super) const CLIP: Property = Property::new("Clip").role(Role::Clip);

record! {
    /// A source of particles that share their look and their motion, or another [`Kind`] of layer.
    pub struct Emitter {
        /// What the emitter is called. No two in an effect share a name.
        name: String = String::new() => Property::new("Name").in_spray().section("Emitter"),
        /// Whether it is a source of particles, one picture, one of the game's widgets or another effect.
        kind: Kind = Kind::Particles => Property::new("Kind").in_spray(),
        /// The other effect: a preset's path from this one's folder, or a built-in preset's name.
        file: String = String::new() => Property::new("File").role(Role::EffectFile),
        /// Added to the effect's seed, so that emitters differ from each other.
        seed: u32 = 0 => Property::new("Seed").in_spray().slider(0.0, 9999.0, "").any_u32(),
        /// An emitter that is not enabled gives no particles.
        enabled: bool = true => Property::new("Enabled").in_spray(),
        /// The name of its group, whose tracks apply to it. The timeline folds a group's emitters together.
        group: String = String::new() => Property::new("Group").in_spray(),
        /// Where particles start, from the centre of the stage: right, then down.
        position: [f64; 2] = [0.0; 2] => Property::new("Position").in_spray()
            .slider(-400.0, 400.0, "px"),
        /// The point of the host, or else of the stage, that its position counts from. 0, 0 is the top
        /// left corner and 1, 1 the bottom right. Without one, it has its group's, or else the centre.
        anchor: Option<[f64; 2]> = None => ANCHOR,
        /// Turns the shape and the headings, clockwise. The acceleration stays as it is.
        angle: f64 = 0.0 => Property::new("Angle").track(Track::Angle).slider(-180.0, 180.0, "°"),
        /// Moves the emitter through points that are added to its position, each at its own time.
        path: Path = Path::default() => Property::new("Path").slider(-400.0, 400.0, "px"),
        /// Particles move along with the emitter instead of staying behind.
        follow: bool = false => Property::new("Follow"),
        /// Makes this a sub-emitter: a copy of it sits on every particle of another emitter.
        parent: Option<Parent> = None => Property::new("Parent").role(Role::Parent),

        /// Particles a second, in a steady stream.
        rate: f64 = 0.0 => Property::new("Rate").track(Track::Rate).in_spray().section("Emission")
            .slider(0.0, 1000.0, "/s").within(0.0, f64::MAX),
        /// Multiplies the rate, over the effect's duration.
        rate_over_time: Curve = Curve::constant(1.0) => Property::new("Rate over time")
            .role(Role::OverDuration).slider(0.0, 3.0, "×").at_least(0.0),
        /// Adds a particle each time the emitter has moved this far. At 0 it adds none.
        spacing: f64 = 0.0 => Property::new("By distance").slider(0.0, 100.0, "px").at_least(0.0),
        /// When the stream begins, the sprite appears or the other effect starts.
        start: f64 = 0.0 => Property::new("Start").slider(0.0, 5.0, "s"),
        /// When that ends, if it ever does.
        stop: Option<f64> = None => Property::new("Stop").slider(0.0, 5.0, "s"),
        /// Starts the stream early, so that it is already full at its start time.
        prewarm: bool = false => Property::new("Prewarm"),
        /// Groups of particles that are born all at once.
        bursts: Vec<Burst> = Vec::new() => Property::new("Bursts").track(Track::Count).in_spray(),
        /// The most particles drawn at once. The stream slows down to stay within it.
        max_particles: u32 = 1_000_000 => Property::new("Max particles").in_spray()
            .slider(1.0, 1e6, "").any_u32().at_least(1.0),
        /// How long a particle lives.
        lifetime: Range = Range::fixed(1.0) => Property::new("Lifetime")
            .track(Track::Lifetime).in_spray().slider(0.0, 8.0, "s").within(0.0, limits::LIFETIME_SECS),
        /// A burst's particle waits at this share of its life until the game releases the effect.
        sustain: Option<f64> = None => Property::new("Sustain").role(Role::Share).within(0.0, 1.0),
        /// The area in which particles are born. Without one, they all start at a point.
        shape: Option<Shape> = None => Property::new("Shape").in_spray(),
        /// Spaces particles evenly along the shape or, without one, across the spread.
        even: bool = false => Property::new("Even spacing"),

        /// The heading at birth: 0 is right, -90 is up.
        direction: f64 = -90.0 => Property::new("Direction").in_spray().section("Motion")
            .slider(-180.0, 180.0, "°"),
        /// How far a heading may turn to either side. 180 is the full circle.
        spread: f64 = 0.0 => Property::new("Spread")
            .track(Track::Spread).in_spray().slider(0.0, 180.0, "°").at_least(0.0),
        /// The speed at birth.
        speed: Range = Range::fixed(0.0) => Property::new("Speed").track(Track::Speed).in_spray()
            .slider(0.0, 1500.0, "px/s"),
        /// The share of the emitter's velocity, or of the parent's, that a particle starts with.
        inherit_velocity: f64 = 0.0 => Property::new("Inherit velocity").plain_number()
            .slider(0.0, 1.0, "×").within(-limits::GAIN, limits::GAIN),
        /// Multiplies the speed over the particle's life, without changing the route it takes.
        speed_over_life: Curve = Curve::constant(1.0) => Property::new("Speed over life")
            .slider(0.0, 3.0, "×").within(0.0, limits::GAIN),
        /// A steady push, such as gravity or wind: right, then down.
        acceleration: [f64; 2] = [0.0; 2] => Property::new("Acceleration").in_spray()
            .slider(-1500.0, 1500.0, "px/s²"),
        /// How quickly the air slows a particle. Below zero, it speeds up.
        drag: f64 = 0.0 => Property::new("Drag").in_spray().slider(0.0, 12.0, "/s"),
        /// The highest speed that a particle starts with, or that a push brings it to. At 0 there
        /// is no limit.
        max_speed: f64 = 0.0 => Property::new("Max speed").plain_number()
            .slider(0.0, 1500.0, "px/s").at_least(0.0),

        /// A push away from where the emitter was at the particle's birth. Below zero, it attracts.
        radial_acceleration: Range = Range::fixed(0.0) => Property::new("Radial push")
            .section("Steering").slider(-1500.0, 1500.0, "px/s²"),
        /// A push around where the emitter was at the particle's birth, clockwise.
        tangential_acceleration: Range = Range::fixed(0.0) => Property::new("Tangential push")
            .slider(-1500.0, 1500.0, "px/s²"),
        /// Has particles circle the emitter.
        orbit: Option<Orbit> = None => Property::new("Orbit"),
        /// Turns the heading clockwise, over the particle's life. The acceleration stays as it is.
        direction_over_life: Curve = Curve::constant(0.0) => Property::new("Veer over life")
            .slider(-360.0, 360.0, "°"),
        /// How far a particle is to the right of its course, over its life.
        sway: Curve = Curve::constant(0.0) => Property::new("Sway").slider(-100.0, 100.0, "px"),
        /// A velocity that is added to each particle's own, over its life.
        wind: Option<Wind> = None => Property::new("Wind"),
        /// Has particles drift on smooth currents.
        turbulence: Option<Turbulence> = None => Property::new("Turbulence"),
        /// A point that particles fly to, and reach exactly.
        target: Option<Target> = None => Property::new("Target"),
        /// A level line that particles bounce on, or end on.
        floor: Option<Floor> = None => Property::new("Floor"),
        /// A box or an ellipse that particles live inside, or outside.
        bounds: Option<Bounds> = None => Property::new("Bounds"),

        /// The sprite's angle at birth, clockwise.
        rotation: Range = Range::fixed(0.0) => Property::new("Rotation").in_spray()
            .section("Turning").slider(-360.0, 360.0, "°"),
        /// How fast the sprite turns, clockwise.
        spin: Range = Range::fixed(0.0) => Property::new("Spin").in_spray()
            .slider(-720.0, 720.0, "°/s"),
        /// Added to the sprite's angle, over the particle's life.
        rotation_over_life: Curve = Curve::constant(0.0) => Property::new("Turn over life")
            .slider(-360.0, 360.0, "°"),
        /// Whether the sprite points along the particle's flight, or the way that it was launched.
        align: Align = Align::None => Property::new("Align").in_spray(),
        /// Has the sprite tumble as if in 3D, like paper.
        flutter: Option<Flutter> = None => Property::new("Flutter"),

        /// The sprite's width and height, over the particle's life.
        size: Curve = Curve::constant(16.0) => Property::new("Size")
            .track(Track::Size).in_spray().section("Look").slider(0.0, 300.0, "px"),
        /// Multiplies the width alone, for a sprite that is not square.
        aspect: f64 = 1.0;
        /// Takes the place of `aspect`, with the picture's own proportions or with a curve.
        varied_aspect: Option<Aspect> => Property::new("Aspect").slider(0.0, 4.0, "×")
            .within(0.0, limits::GAIN),
        /// Lengthens the sprite by the distance flown in this time, and turns it along its flight.
        speed_stretch: f64 = 0.0 => Property::new("Speed stretch").plain_number()
            .slider(0.0, 0.2, "s").within(0.0, limits::LIFETIME_SECS),
        /// Above zero the sprite is tall and thin, below zero wide and flat. Its area is kept.
        squash: Curve = Curve::constant(0.0) => Property::new("Squash").in_spray()
            .slider(-4.0, 4.0, ""),
        /// From 0, invisible, to 1, solid, over the particle's life.
        opacity: Curve = Curve::constant(1.0) => Property::new("Opacity")
            .track(Track::Opacity).in_spray().slider(0.0, 1.0, ""),
        /// Tints the sprite, over the particle's life.
        color: Gradient = Gradient::constant(Color::WHITE) => Property::new("Colour")
            .track(Track::Color).in_spray(),
        /// A second gradient. Each particle takes its own blend of the two.
        other_color: Option<Gradient> = None => Property::new("Other colour"),
        /// Tints that are dealt like cards: each run of particles gets every one of them once.
        palette: Vec<Color> = Vec::new() => Property::new("Palette"),
        /// Multiplies the colour. Past full strength, the colour moves toward white.
        brightness: f64 = 1.0 => Property::new("Brightness").in_spray().slider(0.0, 5.0, "×")
            .at_least(0.0),
        /// At 0 a particle covers what is behind it. At 1 it only adds light.
        additive: f64 = 0.0 => Property::new("Additive").in_spray().slider(0.0, 1.0, "")
            .within(0.0, 1.0),
        /// Whether a particle covers what is behind it, darkens it or lightens it.
        blend: Blend = Blend::Normal => Property::new("Blend"),
        /// Whether the oldest particle or the newest is drawn first.
        draw_order: DrawOrder = DrawOrder::OldestBehind => Property::new("Draw order"),
        /// The way in which the track of this name uncovers each picture.
        fill: Fill = Fill::Right => Property::new("Fill").track(Track::Fill),
        /// A box outside which nothing of it is drawn.
        clip: Option<Clip> = None => CLIP,

        /// A strip that each particle leaves behind it.
        trail: Option<Trail> = None => Property::new("Trail").section("Strip"),
        /// Draws one strip through all the live particles, in place of their sprites.
        ribbon: Option<Ribbon> = None => Property::new("Ribbon"),
        /// Draws a strip from each particle to a point, in place of its sprite.
        beam: Option<Beam> = None => Property::new("Beam"),

        /// The picture on each particle: a built-in one, an image file, a text, a label or a parameter's.
        /// Several are dealt among the particles.
        sprite: Sprite = Sprite::Builtin(Builtin::Glow) => Property::new("Sprite").in_spray()
            .section("Sprite"),
        /// The font file that a text or a label is set in. Without one, it has the built-in face.
        font: String = String::new() => Property::new("Font").role(Role::Font).in_spray(),
        /// A label or a parameter's picture that would be wider shrinks to this width. At 0 there is no limit.
        max_width: f64 = 0.0 => Property::new("Max width")
            .slider(0.0, 800.0, "px").at_least(0.0),
        /// A line round the letters of a label.
        outline: Option<Outline> = None => Property::new("Outline"),
        /// Whether an enlarged picture is smooth, or keeps hard pixels.
        filter: Filter = Filter::Linear => Property::new("Filter"),
        /// Makes the picture's dark parts clear, for art that was painted on black.
        alpha_from_brightness: bool = false => Property::new("Black is clear").in_spray(),
        /// The picture's left, top, right and bottom borders, in its own pixels. They do not stretch.
        slice: Option<[f64; 4]> = None => Property::new("Slice").slider(0.0, 128.0, "texels")
            .within(0.0, limits::SIDE_PX as f64),
        /// The point of the picture that sits on the particle, and that it turns about. 0, 0 is
        /// the top left corner and 1, 1 the bottom right.
        pivot: [f64; 2] = [0.5; 2] => Property::new("Pivot").within(-limits::GAIN, limits::GAIN),
        /// Flips the picture on half of the particles.
        mirror: Mirror = Mirror::None => Property::new("Mirror"),
        /// Cuts the picture into a grid of cells, and plays them as an animation.
        flipbook: Option<Flipbook> = None => Property::new("Flipbook").in_spray(),
        /// Deals the deck's cells, the palette's colours and the list's pictures in this order, and
        /// does not shuffle. They count from 0.
        order: Vec<u32> = Vec::new() => Property::new("Order"),

        /// Cuts the picture into these columns and rows. Each burst then has one particle for each tile, which
        /// starts at its place and heads away from the centre.
        tiles: [u32; 2] = [1, 1] => Property::new("Tiles").section("Pieces").tags("columns", "rows")
            .slider(1.0, 16.0, "").within(1.0, limits::TILES_A_SIDE as f64),
        /// Makes each letter of a label a particle of its own, which is born this long after the last.
        letters: Option<f64> = None => Property::new("Letters").role(Role::LetterGap)
            .slider(0.0, 0.3, "s").within(0.0, limits::LETTER_GAP_SECS),
        /// Runs each particle's flight backward, so that it ends where it would have started.
        assemble: bool = false => Property::new("Assemble"),
        /// How long that flight takes. The particle then stays in its place for the rest of its life.
        assemble_time: Option<f64> = None => Property::new("Assemble time").role(Role::Age)
            .slider(0.0, 3.0, "s").within(0.0, limits::LIFETIME_SECS),

        /// Has the picture slide and wrap round under a mask.
        scroll: Option<Scroll> = None => Property::new("Scroll").section("Recipes"),
        /// Recolours the picture: its faintest parts take the left of this gradient, and its
        /// brightest the right.
        color_map: Option<Gradient> = None => Property::new("Colour map").role(Role::OverBrightness)
            .in_spray(),
        /// Has noise eat the picture away.
        dissolve: Option<Dissolve> = None => Property::new("Dissolve"),
        /// Puts a blurred copy behind the picture. It shines even where light cannot be added.
        glow: Option<Glow> = None => Property::new("Glow"),

        /// Keyframes on the effect's clock, for each track that has any.
        animate: BTreeMap<Track, Keyframes> = BTreeMap::new() => Property::new("Keyframes")
            .section("Tracks"),
        /// For each track that a game can drive, its parameter.
        bind: BTreeMap<Track, Binding> = BTreeMap::new() => Property::new("Bindings"),

        /// The asset id that Roblox shows for the sprite. Without one, an export writes a PNG to
        /// upload.
        roblox_texture: String = String::new() => Property::new("Texture id").role(Role::TextureId)
            .in_spray().section("Roblox"),
        /// The font of a label in Roblox, by its name in Enum.Font. Without one, it has BuilderSansExtraBold.
        roblox_font: String = String::new() => Property::new("Label font").role(Role::RobloxFont),
        /// The side of the flipbook sheet that the texture id names. At 0, it is the side of the
        /// sheet that an export writes from the sprite.
        roblox_sheet_size: u32 = 0 => Property::new("Sheet size").in_spray()
            .slider(0.0, 1024.0, "texels").within(0.0, limits::SIDE_PX as f64),
        /// A Roblox GUI cannot add light, so Spray draws this many larger, fainter copies behind a
        /// particle that glows. Each costs as much as the particle.
        halos: u32 = 1 => Property::new("Halos").in_spray().slider(0.0, limits::HALOS as f64, "")
            .within(0.0, limits::HALOS as f64),
        /// How strongly it glows in Roblox. It counts only where it is more than Additive.
        halo_strength: f64 = 0.0 => Property::new("Halo strength").in_spray().within(0.0, 1.0),
    }
}

impl Emitter {
    /// An emitter at its defaults, with the seed that a preset would derive from `name`.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { seed: seed_of_name(&name), name, ..Self::default() }
    }
}

/// The name of the emitter at `index`, if its preset gives none.
pub fn default_name(index: usize) -> String {
    format!("emitter {}", index + 1)
}

/// FNV-1a, 32 bits.
pub fn seed_of_name(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

record! {
    /// Particles that are born all at once.
    pub struct Burst {
        /// When they are born.
        time: f64 = 0.0 => Property::new("Time").slider(0.0, 5.0, "s"),
        /// How many there are.
        count: u32 = 20 => Property::new("Count").role(Role::BurstCount).slider(0.0, 1000.0, "")
            .any_u32().required(),
        /// How many times the burst fires.
        times: u32 = 1 => Property::new("Times").slider(1.0, 20.0, "×")
            .within(1.0, limits::BURSTS as f64),
        /// The time from one firing to the next.
        every: f64 = 0.25 => Property::new("Every").slider(0.0, 2.0, "s").at_least(0.0),
        /// The name of a cue. The burst then fires at each such cue, after its own time.
        cue: String = String::new() => Property::new("Cue"),
    }
}

impl Burst {
    /// `count` particles at `time` seconds.
    pub fn new(time: f64, count: u32) -> Self {
        Self { time, count, ..Self::default() }
    }

    /// The time of each firing.
    #[doc(hidden)]
    pub fn times_secs(&self) -> impl Iterator<Item = f64> + use<> {
        let Self { time, every, .. } = *self;
        (0..self.times).map(move |repeat| time + f64::from(repeat) * every)
    }

    /// The time of its last firing.
    #[doc(hidden)]
    pub fn last_secs(&self) -> f64 {
        self.time + self.every * (f64::from(self.times) - 1.0)
    }
}
