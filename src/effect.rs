//! The contents of a preset: plain values, reading and writing TOML, and validation.
//!
//! Units are pixels, seconds and degrees. The origin is the stage's centre, x points right and y
//! down. Angle 0 points right, and angles grow clockwise.

#[doc(inline)]
pub use spritz_core::Preset;
#[doc(inline)]
pub use spritz_core::effect::{
    Align, Aspect, Beam, Binding, Blend, Bounds, BoundsKind, Builtin, Burst, Clip, Color, Content,
    ContentParameter, Cue, Curve, CurveKey, Dissolve, DrawOrder, Ease, Easing, EasingCurve, Effect,
    Emitter, Fill, Filter, Flipbook, FlipbookMode, Floor, Flow, Flutter, Glow, Gradient,
    GradientKey, Group, Illustration, Keep, Keyframe, Keyframes, Kind, Layout, Mirror, OnTouch,
    Orbit, Outline, Parameter, Parent, ParseColorError, Path, PathKey, Places, Range, Ribbon,
    Scroll, Shape, ShapeKind, Sprite, Target, Track, TrackValue, Trail, Trigger, Turbulence,
    Variant, Wind,
};
#[doc(inline)]
pub use spritz_core::problem::{Problem, Problems, Severity};
