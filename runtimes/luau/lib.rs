//! The source of Spritz's Roblox runtime, for an export to embed.

macro_rules! modules {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("Spritz/", $name, ".luau")))),*]
    };
}

/// The name and the source of each module beneath the runtime's own, except for `Atlas`, which each export writes.
pub const MODULES: &[(&str, &str)] = modules!(
    "Bake" "Births" "Check" "Clips" "Clock" "Collision" "Cues" "Curve" "Cut" "Data" "Easing" "Following" "Holder"
    "Input" "Labels" "Launch" "Layer" "Life" "Looks" "Motion" "Overrides" "Owed" "Owner" "Pages" "Painter"
    "Parameters" "Particle" "Pictures" "Pieces" "Plain" "Poses" "Random" "Route" "Run" "Scene" "Scheduler" "SelfTest" "Shape" "Signal"
    "Simulation" "State" "Stay" "Stepper" "Steps" "Story" "Stream" "Strips" "Sustain" "Texts" "Thinning" "Tracks"
    "Transform" "Typeface" "View" "Widgets" "Wording"
);

/// The runtime's own module.
pub const SOURCE: &str = include_str!("Spritz/init.luau");

/// Its types, for roblox-ts.
pub const DECLARATIONS: &str = include_str!("Spritz/index.d.ts");
