//! An emitter's properties, and the tables inside it.

use super::schema::{Property, choice, record};
use super::{Builtin, Color, Curve, Gradient, Range, Sprite, limits};

record! {
    /// A source of particles that share their look and their motion.
    pub struct Emitter {
        /// What the emitter is called. No two in an effect share a name.
        name: String = String::new() => Property::new("Name").section("Emitter"),
        /// Added to the effect's seed, so that emitters differ from each other.
        seed: u32 = 0 => Property::new("Seed").slider(0.0, 9999.0, "").any_u32(),
        /// An emitter that is not enabled gives no particles.
        enabled: bool = true => Property::new("Enabled"),
        /// Where particles start, from the centre of the stage: right, then down.
        position: [f64; 2] = [0.0; 2] => Property::new("Position").slider(-400.0, 400.0, "px"),

        /// Particles a second, in a steady stream.
        rate: f64 = 0.0 => Property::new("Rate").section("Emission")
            .slider(0.0, 1000.0, "/s").within(0.0, f64::MAX),
        /// When the stream begins.
        start: f64 = 0.0 => Property::new("Start").slider(0.0, 5.0, "s"),
        /// When the stream ends, if it ever does.
        stop: Option<f64> = None => Property::new("Stop").slider(0.0, 5.0, "s"),
        /// Groups of particles that are born all at once.
        bursts: Vec<Burst> = Vec::new() => Property::new("Bursts"),
        /// The most particles drawn at once. The stream slows down to stay within it.
        max_particles: u32 = 1_000_000 => Property::new("Max particles")
            .slider(1.0, 1e6, "").any_u32().at_least(1.0),
        /// How long a particle lives.
        lifetime: Range = Range::fixed(1.0) => Property::new("Lifetime")
            .slider(0.0, 8.0, "s").within(0.0, limits::LIFETIME_SECS),
        /// The area in which particles are born. Without one, they all start at a point.
        shape: Option<Shape> = None => Property::new("Shape"),

        /// The heading at birth: 0 is right, -90 is up.
        direction: f64 = -90.0 => Property::new("Direction").section("Motion")
            .slider(-180.0, 180.0, "°"),
        /// How far a heading may turn to either side. 180 is the full circle.
        spread: f64 = 0.0 => Property::new("Spread").slider(0.0, 180.0, "°").at_least(0.0),
        /// The speed at birth.
        speed: Range = Range::fixed(0.0) => Property::new("Speed").slider(0.0, 1500.0, "px/s"),
        /// A steady push, such as gravity or wind: right, then down.
        acceleration: [f64; 2] = [0.0; 2] => Property::new("Acceleration")
            .slider(-1500.0, 1500.0, "px/s²"),
        /// How quickly the air slows a particle. Below zero, it speeds up.
        drag: f64 = 0.0 => Property::new("Drag").slider(0.0, 12.0, "/s"),
        /// The sprite's angle at birth, clockwise.
        rotation: Range = Range::fixed(0.0) => Property::new("Rotation")
            .slider(-360.0, 360.0, "°"),
        /// How fast the sprite turns, clockwise.
        spin: Range = Range::fixed(0.0) => Property::new("Spin").slider(-720.0, 720.0, "°/s"),
        /// Whether the sprite turns to follow the particle's flight.
        align: Align = Align::None => Property::new("Align"),

        /// The side of the sprite, over the particle's life.
        size: Curve = Curve::constant(16.0) => Property::new("Size").section("Look")
            .slider(0.0, 300.0, "px"),
        /// Above zero the sprite is tall and thin, below zero wide and flat. Its area is kept.
        squash: Curve = Curve::constant(0.0) => Property::new("Squash").slider(-4.0, 4.0, ""),
        /// From 0, invisible, to 1, solid, over the particle's life.
        opacity: Curve = Curve::constant(1.0) => Property::new("Opacity").slider(0.0, 1.0, ""),
        /// Tints the sprite, over the particle's life.
        color: Gradient = Gradient::constant(Color::WHITE) => Property::new("Colour"),
        /// Multiplies the colour. Past full strength it burns toward white.
        brightness: f64 = 1.0 => Property::new("Brightness").slider(0.0, 5.0, "×").at_least(0.0),
        /// At 0 a particle covers what is behind it. At 1 it only adds light.
        additive: f64 = 0.0 => Property::new("Additive").slider(0.0, 1.0, "").within(0.0, 1.0),

        /// The picture on each particle: a built-in one, or a PNG or JPEG file.
        sprite: Sprite = Sprite::Builtin(Builtin::Glow) => Property::new("Sprite")
            .section("Sprite"),
        /// Cuts the picture into a grid of cells, and plays them as an animation.
        flipbook: Option<Flipbook> = None => Property::new("Flipbook"),
    }
}

impl Emitter {
    /// An emitter at its defaults, with the seed that a preset would derive from `name`.
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { seed: seed_of_name(&name), name, ..Self::default() }
    }

    /// The longest that one of its particles can live.
    pub(crate) fn longest_lifetime_secs(&self) -> f64 {
        self.lifetime.max.max(limits::SHORTEST_LIFETIME_SECS)
    }
}

/// The name of the emitter at `index`, if its preset gives none.
pub(super) fn default_name(index: usize) -> String {
    format!("emitter {}", index + 1)
}

/// FNV-1a, 32 bits.
pub(super) fn seed_of_name(name: &str) -> u32 {
    name.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

record! {
    /// Particles that are born all at once.
    pub struct Burst {
        /// When they are born.
        time: f64 = 0.0 => Property::new("Time").slider(0.0, 5.0, "s"),
        /// How many there are.
        count: u32 = 20 => Property::new("Count").slider(0.0, 1000.0, "").any_u32().required(),
    }
}

impl Burst {
    /// `count` particles at `time` seconds.
    pub fn new(time: f64, count: u32) -> Self {
        Self { time, count }
    }
}

record! {
    /// The area in which particles are born.
    pub struct Shape {
        /// The outline.
        kind: ShapeKind = ShapeKind::Box => Property::new("Kind").required(),
        /// The whole width and height.
        size: [f64; 2] = [0.0; 2] => Property::new("Size").tags("width", "height")
            .slider(0.0, 800.0, "px").at_least(0.0),
        /// Puts particles on the outline only.
        edge: bool = false => Property::new("Edge only"),
        /// Heads particles away from the centre. Unless set, an ellipse does and a box does not.
        radial: Option<bool> = None => Property::new("Radial"),
        /// Whether particles keep their heading, reverse it, or do either.
        flow: Flow = Flow::Out => Property::new("Flow"),
        /// Widens the area, and leaves the headings as they are.
        stretch: f64 = 1.0 => Property::new("Stretch").slider(0.0, 4.0, "×"),
    }
}

impl Shape {
    /// Whether particles head away from the centre.
    pub fn is_radial(&self) -> bool {
        self.radial.unwrap_or(self.kind == ShapeKind::Ellipse)
    }
}

record! {
    /// How a sprite is cut into cells, and how they play.
    pub struct Flipbook {
        /// Columns, then rows. Cells count from left to right, then down.
        grid: [u32; 2] = [1, 1] => Property::new("Grid").tags("columns", "rows")
            .slider(1.0, 16.0, "").within(1.0, limits::SIDE_PX as f64).required(),
        /// The order of the cells.
        mode: FlipbookMode = FlipbookMode::Loop => Property::new("Mode"),
        /// Cells a second. The mode "once" spreads its cells over the lifetime instead.
        fps: Range = Range::fixed(1.0) => Property::new("Frame rate")
            .slider(0.0, 60.0, "/s").at_least(0.0),
        /// Starts each particle on a cell of its own.
        random_start: bool = false => Property::new("Random start"),
    }
}

impl Flipbook {
    pub(crate) fn cell_count(&self) -> u64 {
        u64::from(self.grid[0]) * u64::from(self.grid[1])
    }
}

choice! {
    /// The outline of a [`Shape`].
    pub enum ShapeKind {
        /// A rectangle.
        Box = "box",
        /// An ellipse.
        Ellipse = "ellipse",
    }
}

choice! {
    /// Which way particles leave a [`Shape`].
    pub enum Flow {
        /// Along the heading.
        Out = "out",
        /// Against it.
        In = "in",
        /// Either way, with even odds.
        Both = "both",
    }
}

choice! {
    /// What a sprite's angle is measured from.
    pub enum Align {
        /// The stage's x axis.
        None = "none",
        /// The particle's velocity.
        Velocity = "velocity",
    }
}

choice! {
    /// The order in which a [`Flipbook`] shows its cells.
    pub enum FlipbookMode {
        /// First to last, again and again.
        Loop = "loop",
        /// First to last, spread over the particle's life.
        Once = "once",
        /// Forward, then back.
        PingPong = "ping-pong",
        /// Any cell at each step.
        Random = "random",
    }
}
