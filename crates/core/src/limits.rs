//! Limits on input. Anything past one is refused at once, so that accepted input cannot hang.

/// The newest preset format that this build reads, and the one it writes.
pub const FORMAT_VERSION: u32 = 1;
/// The size of a preset file.
pub const PRESET_BYTES: usize = 4 << 20;
/// The size of another tool's file.
pub const IMPORTED_BYTES: u64 = 256 << 20;
/// The size of an imported JSON file, libGDX effect, Godot scene or atlas, which are held whole as they are parsed.
pub const IMPORTED_TEXT_BYTES: usize = 16 << 20;
/// Emitters in an effect. A quad names its emitter in one byte.
pub const EMITTERS: usize = 256;
/// Different sprites in one atlas, and so in one batch. A quad names its sprite in one byte.
pub const SPRITES: usize = 256;
/// Keys in a curve, a gradient, a path or a track, colours in a palette, and pictures in a list.
pub const KEYS: usize = 256;
/// Listed bursts in an emitter, with their repeats.
pub const BURSTS: usize = 10_000;
/// Listed bursts in all the emitters of an effect that is exported with the Roblox runtime.
pub const LUAU_BURSTS: u64 = 50_000;
/// Particles alive at once in an effect.
pub const LIVE_PARTICLES: u64 = 8_000_000;
/// Steps in a cold seek. Finding out whether a particle is still alive counts as one.
pub const COLD_SEEK_STEPS: u64 = 200_000_000;
/// The longest lifetime.
pub const LIFETIME_SECS: f64 = 600.0;
/// Shorter lifetimes are raised to this.
pub const SHORTEST_LIFETIME_SECS: f64 = 0.001;
/// A side of the stage, or of an image.
pub const SIDE_PX: u32 = 8192;
/// A side of an exported sheet.
pub const SHEET_SIDE_PX: u32 = 16_384;
/// Frames in an export.
pub const EXPORTED_FRAMES: u32 = 100_000;
/// Frames in a Lottie animation.
pub const LOTTIE_FRAMES: u32 = 3600;
/// The particles and pieces of strips that it shows at once.
pub const LOTTIE_PARTICLES: usize = 1000;
/// Its layers in all.
pub const LOTTIE_LAYERS: usize = 10_000;
/// The pictures of one effect's baked emitters.
pub const BAKED_BYTES: u64 = 256 << 20;
/// Cells in a flipbook. A quad names its cell in 14 bits.
pub const FLIPBOOK_CELLS: u64 = 1 << 14;
/// Cells in a crossfaded flipbook, which needs 6 of those bits for the fade.
pub const CROSSFADED_CELLS: u64 = 1 << 8;
/// How deeply sub-emitters may be nested.
pub const SUB_EMITTER_DEPTH: usize = 8;
/// How deeply groups may be nested. Each level of nested effects can add two.
pub const GROUP_DEPTH: usize = 32;
/// How deeply effects may be nested.
pub const EFFECT_DEPTH: usize = 8;
/// The clips of one emitter: its own, and those of its groups.
pub const CLIPS: usize = 2;
/// The longest `glide`.
pub const GLIDE_SECS: f64 = 600.0;
/// Quads in a trail, or in a beam without its branches.
pub const STRIP_SEGMENTS: u32 = 64;
/// Branches of a beam.
pub const BRANCHES: u32 = 16;
/// The touches of one particle at which children start.
pub const TOUCHES: u32 = 256;
/// The steps that a dissolve, or one slide of a scroll, is drawn in.
pub const RECIPE_STEPS: u32 = 256;
/// A glow's radius, in heights of its picture.
pub const GLOW_RADIUS: f64 = 10.0;
/// Characters in a text that is a sprite, in a label as it is written, and in a parameter's text.
pub const TEXT_CHARACTERS: usize = 256;
/// The parameters that one label shows.
pub const LABEL_FIELDS: usize = 8;
/// The largest magnitude of a number that a label shows. An `f64` still tells whole numbers apart there.
pub const LABEL_NUMBER: f64 = 1e15;
/// The longest time between two letters.
pub const LETTER_GAP_SECS: f64 = 10.0;
/// The columns of `tiles`, and also their rows.
pub const TILES_A_SIDE: u32 = 64;
/// A side of a picture that a game gives a parameter.
pub const GAME_PICTURE_SIDE_PX: u32 = 4096;
/// The length of a cue's sound.
pub const SOUND_SECS: f64 = 60.0;
/// The size of its file.
pub const SOUND_BYTES: u64 = 64 << 20;
/// The size of an SVG file.
pub const SVG_BYTES: u64 = 16 << 20;
/// The work of drawing an SVG, in pixels that are filled. It takes a few seconds.
pub const SVG_WORK: u64 = 1 << 30;
/// The size of a font file.
pub const FONT_BYTES: u64 = 256 << 20;
/// Frames in an animated image.
pub const ANIMATION_FRAMES: usize = 4096;
/// Pixels in all the frames of an animated image together.
pub const ANIMATION_PIXELS: u64 = 1 << 27;
/// Halos behind a particle in Roblox.
pub const HALOS: u32 = 7;
/// The smallest `spacing` other than 0: the distance that an emitter moves between births.
pub const LEAST_SPACING_PX: f64 = 0.1;
/// The largest magnitude of a factor that multiplies a length or a speed.
pub const GAIN: f64 = 1000.0;
/// The largest factor for a shape's size, which a widget's size in pixels may be.
pub const SHAPE_GAIN: f64 = 1e6;
/// Without a `max`, a parameter that multiplies a rate, a count or a lifetime may be this many times
/// its default, or this many if that is more. The limits on particles need some maximum.
pub const UNSTATED_GAIN: f64 = 10.0;
/// Parameters in an effect, and also its variants.
pub const PARAMETERS: usize = 64;
/// The colours that a project names.
pub const PROJECT_COLORS: usize = 256;
/// An effect's cues, with those of its nested effects.
pub const CUES: usize = 256;
/// The cues that a run keeps for a game that has not read them, and so the most that one frame reports.
pub const UNREAD_CUES: usize = 10_000;
/// The shortest `hold`.
pub const SHORTEST_HOLD_SECS: f64 = 0.001;
/// A particle waits at this share of its life at the latest, since at the very end it is dead.
pub const LATEST_SUSTAIN: f64 = 0.9999;
/// The largest magnitude of any other number. Negative drag can multiply a speed by e^60, and the
/// result has to fit an `f32`.
pub const MAGNITUDE: f64 = 1e9;

/// The latest moves, changes and bursts from a game that a run keeps for a seek back, besides those that
/// its living particles need. Each takes at most 64 bytes.
pub const HISTORY_RECORDS: usize = 2048;

/// A compiled effect's sprites lose no sharpness until it is shown at more than this many times its size.
pub const SHARP_SCALE: f32 = 4.0;
