//! The parts of an emitter that say how its particles are drawn.

use crate::effect::schema::{Property, record};
use crate::effect::values::choice::choice;
use crate::effect::{Color, Range};
use crate::limits;

record! {
    /// How a sprite is cut into cells, and how they play.
    pub struct Flipbook {
        /// Columns, then rows. Cells count from left to right, then down.
        grid: [u32; 2] = [1, 1] => Property::new("Grid").tags("columns", "rows")
            .slider(1.0, 16.0, "").within(1.0, limits::SIDE_PX as f64).required(),
        /// How many of the grid's cells are used, from the first on. At 0, all of them are.
        cells: u32 = 0 => Property::new("Cells").slider(0.0, 64.0, "")
            .within(0.0, limits::FLIPBOOK_CELLS as f64),
        /// The order of the cells.
        mode: FlipbookMode = FlipbookMode::Loop => Property::new("Mode"),
        /// Cells a second.
        fps: Range = Range::fixed(1.0) => Property::new("Frame rate")
            .slider(0.0, 60.0, "/s").at_least(0.0).shown_for(&["loop", "ping-pong", "random"]),
        /// Starts each particle on a random cell.
        random_start: bool = false => Property::new("Random start")
            .shown_for(&["loop", "once", "ping-pong"]),
        /// Fades each cell into the next.
        crossfade: bool = false => Property::new("Crossfade")
            .only_for(&["loop", "once", "ping-pong"]),
    }
}

#[doc(hidden)]
impl Flipbook {
    /// How many cells it plays.
    pub fn cell_count(&self) -> u64 {
        if self.cells == 0 { self.grid_cells() } else { self.grid_cells().min(self.cells.into()) }
    }

    /// How many cells its grid has, used or not.
    pub fn grid_cells(&self) -> u64 {
        u64::from(self.grid[0]) * u64::from(self.grid[1])
    }

    /// A loop of `count` cells, in a grid that is about square.
    pub fn of_frames(count: u32, fps: f64) -> Self {
        let columns = f64::from(count).sqrt().ceil() as u32;
        let grid = [columns, count.div_ceil(columns)];
        let cells = if grid[0] * grid[1] == count { 0 } else { count };
        Self { grid, cells, fps: Range::fixed(fps), ..Self::default() }
    }

    /// Whether each cell fades into the next.
    pub fn fades(&self) -> bool {
        self.crossfade && !matches!(self.mode, FlipbookMode::Random | FlipbookMode::Deck)
    }
}

record! {
    /// A tumble that looks 3D: the sprite narrows and darkens as it turns on edge.
    pub struct Flutter {
        /// How fast it turns over.
        speed: Range = Range::new(360.0, 900.0) => Property::new("Speed")
            .slider(0.0, 2000.0, "°/s"),
        /// How much darker it is on edge.
        shade: f64 = 0.35 => Property::new("Shade").within(0.0, 1.0),
    }
}

choice! {
    /// How a particle's colour is combined with what is behind it.
    pub enum Blend {
        /// It covers what is behind, or adds light to it, as `additive` says.
        Normal = "normal",
        /// It darkens what is behind, like ink or a shadow.
        Multiply = "multiply",
        /// It lightens what is behind, and never burns it out to white.
        Screen = "screen",
    }
}

choice! {
    /// Which of an emitter's particles are drawn first.
    pub enum DrawOrder {
        /// New particles cover old ones.
        OldestBehind = "oldest-behind",
        /// Old particles cover new ones.
        NewestBehind = "newest-behind",
    }
}

choice! {
    /// How a picture is enlarged.
    pub enum Filter {
        /// Its pixels blend into each other.
        Linear = "linear",
        /// Its pixels stay hard squares, for pixel art.
        Nearest = "nearest",
    }
}

choice! {
    /// The axes along which a sprite may be flipped.
    pub enum Mirror {
        /// Neither.
        None = "none",
        /// Flips left and right.
        X = "x",
        /// Flips top and bottom.
        Y = "y",
        /// Each axis is flipped at random, independently of the other.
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
        /// The way that the particle was launched, however it flies from there.
        Launch = "launch",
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
        /// A random cell at each step.
        Random = "random",
        /// One cell for life, dealt like a card: each run of particles gets every cell once.
        Deck = "deck",
    }
}

record! {
    /// A line round the letters of a label.
    pub struct Outline {
        /// How far it reaches past the letters. It is at most a quarter of a line's height.
        width: f64 = 3.0 => Property::new("Width").slider(0.0, 12.0, "px").at_least(0.0),
        /// Its colour, which the particle's own does not tint.
        color: Color = Color::BLACK => Property::new("Colour"),
    }
}
