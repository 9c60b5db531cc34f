//! The contents of a preset, as plain values.
//!
//! Units are pixels, seconds and degrees. The origin is the stage's centre, x points right and y
//! down. Angle 0 points right, and angles grow clockwise.

mod cue;
pub mod direction;
pub mod emitter;
mod family;
mod features;
mod group;
pub mod hold;
mod kinds;
pub mod label;
pub mod measures;
pub(crate) mod nested;
mod owners;
pub(crate) mod parameters;
pub mod parts;
mod pieces;
pub mod scale;
pub mod schema;
mod script;
pub mod sheet_layout;
pub mod time;
mod tracks;
pub mod typeface;
pub mod values;

use std::collections::{BTreeMap, HashSet};

pub use cue::Cue;
pub use emitter::{Burst, Emitter};
pub use group::Group;
pub use measures::PictureMeasures;
pub use owners::{PlacedClip, TrackOwner};
pub use parts::collision::{Bounds, BoundsKind, Floor, Keep, OnTouch};
pub use parts::cut::{Clip, Fill};
pub use parts::kind::Kind;
pub use parts::look::{
    Align, Blend, DrawOrder, Filter, Flipbook, FlipbookMode, Flutter, Mirror, Outline,
};
pub use parts::parent::{Parent, Trigger};
pub use parts::recipe::{Dissolve, Glow, Scroll};
pub use parts::shape::{Flow, Shape, ShapeKind};
pub use parts::steering::{Ease, Layout, Orbit, Places, Target, Turbulence, Wind};
pub use parts::strip::{Beam, Ribbon, Strip, Trail};
pub use script::Script;
pub use values::binding::Binding;
pub use values::color::{Color, ParseColorError};
pub use values::content::{Content, ContentParameter, GamePicture, Value};
pub use values::curve::{Aspect, Curve, CurveKey, Gradient, GradientKey, Range};
pub use values::easing::{Easing, EasingCurve};
pub use values::illustration::Illustration;
pub use values::keyframes::{Keyframe, Keyframes};
pub use values::parameter::{Parameter, Variant};
pub use values::path::{Path, PathKey};
pub use values::sprite::{Builtin, Sprite};
pub use values::track::Track;
pub use values::track_value::TrackValue;

use crate::limits;
use crate::problem::{self, Problem, Problems};
use schema::{Property, Role, record};

record! {
    /// A particle effect in its editable form. A [`Player`](crate::Player) plays it.
    pub struct Effect {
        /// What the effect is called.
        name: String = String::new() => Property::new("Name").section("Effect"),
        /// One line on what it looks like, or what it is for.
        description: String = String::new() => Property::new("Description"),
        /// Picks the random values. The same seed always gives the same particles.
        seed: u32 = 0 => Property::new("Seed").slider(0.0, 9999.0, "").any_u32(),
        /// The span that the timeline shows. An export covers it, and any particles that end later. It
        /// does not stop a stream.
        duration: f64 = 2.0 => Property::new("Duration").slider(0.1, 10.0, "s").at_least(0.001),
        /// Repeats the births of one duration for ever, so that the end joins the start.
        looping: bool = false => Property::new("Loop").key("loop"),
        /// The clock repeats this span until the game releases it, and then jumps to its end.
        hold: Option<[f64; 2]> = None => Property::new("Hold").tags("from", "to")
            .slider(0.0, 5.0, "s").at_least(0.0),
        /// Releases it this long after the start, if the game has not done so by then.
        release: Option<f64> = None => Property::new("Release").role(Role::Release)
            .slider(0.0, 10.0, "s").at_least(0.0),
        /// The width and height of the exported picture.
        stage: [u32; 2] = [512, 512] => Property::new("Stage").tags("width", "height")
            .slider(16.0, 2048.0, "px").within(1.0, limits::SIDE_PX as f64),
        /// The colour that the effect will play on. The window, an MP4 and a page show it, and a Roblox
        /// export matches added light to it.
        background: Color = Color::rgb(0x16, 0x17, 0x1b) => Property::new("Background"),
        /// Keyframes that apply to every emitter.
        animate: BTreeMap<Track, Keyframes> = BTreeMap::new() => Property::new("Keyframes"),
        /// For each track, the parameter that drives it in every emitter.
        bind: BTreeMap<Track, Binding> = BTreeMap::new() => Property::new("Bindings"),
        /// The tracks of each group of emitters that has any, by its name.
        groups: BTreeMap<String, Group> = BTreeMap::new() => Property::new("Groups").key("group"),
        /// What a game can set while the effect plays.
        parameters: Vec<Parameter> = Vec::new();
        /// The parameters that are texts and pictures.
        content_parameters: Vec<ContentParameter> => Property::new("Parameters"),
        /// Named sets of values for the parameters.
        variants: Vec<Variant> = Vec::new() => Property::new("Variants").key("variant"),
        /// What the game is told of as the effect plays.
        cues: Vec<Cue> = Vec::new() => Property::new("Cues").role(Role::Cues).key("cue"),
        /// The emitters, drawn from first to last.
        emitters: Vec<Emitter> = Vec::new() => Property::new("Emitters").role(Role::Emitters)
            .key("emitter"),
    }
}

impl Effect {
    /// A copy in which only the emitters whose indices pass `is_shown` can be seen.
    #[doc(hidden)]
    pub fn showing(&self, is_shown: impl Fn(usize) -> bool) -> Self {
        let mut effect = self.clone();
        effect
            .emitters
            .iter_mut()
            .enumerate()
            .for_each(|(index, it)| it.enabled &= is_shown(index));
        effect
    }

    /// The index of the emitter with this name.
    ///
    /// # Errors
    /// If there is none. The message suggests the nearest name.
    pub fn emitter_index(&self, name: &str) -> Result<usize, Problems> {
        self.emitters.iter().position(|emitter| emitter.name == name).ok_or_else(|| {
            let names: Vec<_> = self.emitters.iter().map(|it| it.name.as_str()).collect();
            let message = format!("none is named `{name}`; {}", problem::suggest(name, &names));
            Problem::error(problem::KeyPath::default().key("emitter"), message).into()
        })
    }

    /// Finds the emitter in this effect that became the one at `index` in an `edited` copy. It
    /// matches by name or, if the emitter was renamed, by index.
    #[doc(hidden)]
    pub fn predecessor(&self, edited: &Self, index: usize) -> Option<usize> {
        let (old, new) = (&self.emitters, &edited.emitters);
        let was_renamed =
            || old.get(index).is_some_and(|old| new.iter().all(|it| it.name != old.name));
        old.iter()
            .position(|it| it.name == new[index].name)
            .or_else(|| was_renamed().then_some(index))
    }

    /// Every picture that it names, as a sprite, a mask, a shape or a parameter's value. None is a list. A host
    /// that has no files can replace each [`Sprite::Image`] with a [`Sprite::Embedded`].
    pub fn sprites_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        let of_emitters = self.emitters.iter_mut().flat_map(|it| it.pictures_and_font().0);
        of_emitters.chain(content_pictures(&mut self.content_parameters, &mut self.variants))
    }

    /// The pictures that it gives its parameters, as their defaults and in its variants.
    pub(crate) fn content_pictures_mut(&mut self) -> impl Iterator<Item = &mut Sprite> {
        content_pictures(&mut self.content_parameters, &mut self.variants)
    }

    /// The path of every image, font and sound that it uses.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        let of_emitters = self.emitters.iter().flat_map(|emitter| {
            emitter.pictures().filter_map(Sprite::path).chain([emitter.font.trim()])
        });
        let varied = self.variants.iter().flat_map(|it| it.contents.values());
        let contents = self.content_parameters.iter().map(|it| &it.default).chain(varied);
        let all = of_emitters.chain(contents.filter_map(|it| it.picture()?.path()));
        all.chain(self.cues.iter().map(|it| it.sound.trim())).filter(|it| !it.is_empty())
    }

    /// The path of every image, font, sound and other preset that it names.
    #[doc(hidden)]
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let pictures = content_pictures(&mut self.content_parameters, &mut self.variants);
        let sounds =
            self.cues.iter_mut().map(|it| &mut it.sound).filter(|it| !it.trim().is_empty());
        let of_emitters = self.emitters.iter_mut().flat_map(Emitter::paths_mut);
        of_emitters.chain(pictures.filter_map(Sprite::path_mut)).chain(sounds)
    }

    /// The enabled emitters that multiply or screen, with their indices.
    #[doc(hidden)]
    pub fn blended_emitters(&self) -> impl Iterator<Item = (usize, &Emitter)> {
        self.emitters.iter().enumerate().filter(|(_, it)| it.enabled && it.blend != Blend::Normal)
    }

    /// Every colour that it names, each once, in the order of its emitters.
    #[doc(hidden)]
    pub fn colors(&self) -> Vec<Color> {
        let of_emitters = self.emitters.iter().flat_map(|emitter| {
            let gradients =
                [&emitter.color].into_iter().chain(&emitter.other_color).chain(&emitter.color_map);
            gradients.flat_map(|it| &it.keys).map(|key| key.color).chain(emitter.palette.clone())
        });
        let of_groups = self.groups.values().map(|it| &it.animate);
        let tracks =
            self.emitters.iter().map(|it| &it.animate).chain(of_groups).chain([&self.animate]);
        let keyed = tracks.flat_map(BTreeMap::values).flat_map(|it| &it.keys).map(|it| it.value);
        let varied = self.variants.iter().flat_map(|it| it.values.values().copied());
        let values = self.parameters.iter().map(|it| it.default).chain(varied).chain(keyed);
        let colors = of_emitters.chain(values.filter_map(TrackValue::color));
        let mut seen = HashSet::new();
        colors.filter(|color| seen.insert(color.0)).collect()
    }

    /// The length of the loop, if the effect loops.
    #[doc(hidden)]
    pub fn period_secs(&self) -> Option<f64> {
        self.looping.then_some(self.duration)
    }
}

fn content_pictures<'a>(
    parameters: &'a mut [ContentParameter],
    variants: &'a mut [Variant],
) -> impl Iterator<Item = &'a mut Sprite> {
    let varied = variants.iter_mut().flat_map(|it| it.contents.values_mut());
    parameters.iter_mut().map(|it| &mut it.default).chain(varied).filter_map(Content::picture_mut)
}
