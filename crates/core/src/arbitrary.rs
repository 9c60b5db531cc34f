//! Random valid effects, for property tests.

use std::ops::Range as Span;
use std::sync::LazyLock;

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{RngAlgorithm, RngSeed, TestRng};
use toml_edit::{DocumentMut, Table};

use crate::effect::schema::Record;
use crate::effect::*;

/// A configuration that tries the same `cases` inputs on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// A seeded generator, for a test that draws its own numbers.
pub fn rng(seed: u64) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4))
}

/// A number in `span`, or often zero, since most of the code treats zero as a special case.
fn or_zero(span: Span<f64>) -> impl Strategy<Value = f64> + Clone {
    prop_oneof![1 => Just(0.0), 3 => span]
}

fn range(span: Span<f64>) -> impl Strategy<Value = Range> {
    let width = or_zero(0.0..span.end - span.start);
    (or_zero(span), width).prop_map(|(min, width)| Range::new(min, min + width))
}

/// Keys on a coarse grid, so that some share a time.
fn keys<T: Strategy>(value: T) -> impl Strategy<Value = Vec<(f64, T::Value)>> {
    vec((0..=8, value), 1..6).prop_map(|mut keys| {
        keys.sort_by_key(|key| key.0);
        keys.into_iter().map(|(eighths, value)| (f64::from(eighths) / 8.0, value)).collect()
    })
}

fn curve(span: Span<f64>) -> impl Strategy<Value = Curve> {
    let envelope = prop_oneof![2 => Just(0.0), 1 => 0.0..span.end];
    keys((or_zero(span), envelope)).prop_map(|keys| Curve {
        keys: keys.into_iter().map(|(time, it)| CurveKey::new(time, it.0, it.1)).collect(),
        smooth: false,
        independent: false,
    })
}

fn gradient() -> impl Strategy<Value = Gradient> {
    keys(any::<[u8; 3]>()).prop_map(|keys| Gradient {
        keys: keys.into_iter().map(|(time, rgb)| GradientKey::new(time, Color(rgb))).collect(),
        smooth: false,
        independent: false,
    })
}

prop_compose! {
    fn shape()(
        kind in select(&[ShapeKind::Box, ShapeKind::Ellipse][..]),
        size in [or_zero(1.0..300.0), or_zero(1.0..300.0)],
        edge: bool,
        radial: Option<bool>,
        flow in select(Flow::ALL),
        stretch in 0.2..3.0,
    ) -> Shape {
        Shape { kind, size, edge, radial, flow, stretch, ..Shape::default() }
    }
}

prop_compose! {
    fn flipbook()(
        grid in [1..6u32, 1..4u32],
        mode in select(FlipbookMode::ALL).prop_filter("Spray has none", |&it| it != FlipbookMode::Deck),
        fps in range(0.0..20.0),
        random_start: bool,
    ) -> Flipbook {
        Flipbook { grid, mode, fps, random_start, ..Flipbook::default() }
    }
}

prop_compose! {
    fn emitter()(
        (seed, enabled, position) in (any::<u32>(), prop::bool::weighted(0.9), [-99.0..99.0, -99.0..99.0]),
        (rate, start, stop) in (
            prop_oneof![6 => or_zero(0.1..80.0), 1 => 500.0..1500.0],
            prop_oneof![Just(0.0), -1.0..1.0],
            option::weighted(0.3, 0.0..5.0),
        ),
        bursts in vec((or_zero(-0.5..4.0), 0..50u32), 0..5),
        max_particles in prop_oneof![3 => Just(1_000_000), 1 => 1..80u32],
        (lifetime, shape) in (range(0.05..2.0), option::of(shape())),
        (direction, spread, speed) in (-400.0..400.0, or_zero(0.0..200.0), range(-100.0..300.0)),
        acceleration in [or_zero(-400.0..400.0), or_zero(-400.0..400.0)],
        drag in prop_oneof![or_zero(-1.0..8.0), -1e-3..1e-3, 20.0..90.0],
        (rotation, spin, align) in (range(-180.0..180.0), range(-300.0..300.0), select(&[Align::None, Align::Velocity][..])),
        (size, squash, opacity) in (curve(-5.0..40.0), curve(-2.0..2.0), curve(-0.2..1.2)),
        (color, brightness, additive) in (gradient(), prop_oneof![Just(1.0), 0.0..4.0], or_zero(0.0..1.0)),
        (sprite, flipbook) in (select(Builtin::ALL), option::of(flipbook())),
    ) -> Emitter {
        Emitter {
            name: String::new(),
            bursts: bursts.into_iter().map(|(time, count)| Burst::new(time, count)).collect(),
            sprite: Sprite::Builtin(sprite),
            seed, enabled, position, rate, start, stop, max_particles, lifetime, shape, direction,
            spread, speed, acceleration, drag, rotation, spin, align, size, squash, opacity, color,
            brightness, additive, flipbook,
            ..Emitter::default()
        }
    }
}

prop_compose! {
    /// An effect that Spray could play.
    pub fn effect()(
        seed: u32,
        duration in 0.3..3.0,
        looping in prop::bool::weighted(0.3),
        mut emitters in vec(emitter(), 1..4),
    ) -> Effect {
        for (number, emitter) in (1..).zip(&mut emitters) {
            emitter.name = format!("\"é\\ {number}");
        }
        Effect { name: "Random".to_owned(), seed, duration, looping, emitters, ..Effect::default() }
    }
}

/// Each feature that Spray lacks, as a line of TOML for an emitter.
const LISTED_EXTRAS: &[&str] = &[
    "angle = 33",
    "path = [[0.1, -90, 0], [0.7, 40, 60], [0.7, 0, 0], [2.3, 100, -30]]",
    "path = { keys = [[0, -90, 0], [0.2, 40, 60], [0.3, 9, 0]], smooth = true, closed = true }",
    "follow = true",
    "rate_over_time = [[0, 0], [0.3, 2], [0.3, 0], [0.6, 0], [1, 1]]",
    "spacing = 7",
    "prewarm = true",
    "bursts = [{ time = 0.05, count = 5, times = 7, every = 0.11 }]",
    "shape = { kind = 'line', size = [80, 30] }",
    "shape = { kind = 'arc', size = [80, 60], thickness = 9, angles = [-200, 30] }",
    "even = true",
    "inherit_velocity = 0.6",
    "speed_over_life = { keys = [[0, 2, 0.5], [0.5, 0.2], [1, 1]], smooth = true }",
    "radial_acceleration = [-300, 100]",
    "tangential_acceleration = 150",
    "orbit = { speed = [-90, 300], radius = [[0, 5], [1, 80, 20]], flatten = 0.5 }",
    "max_speed = 120",
    "direction_over_life = [[0, 0, 30], [0.4, 200], [0.4, -40], [1, -90, 60]]",
    "sway = { keys = [[0, 0], [0.3, 25, 10], [1, -25]], smooth = true }",
    "wind = { x = [-40, 90], y = [[0.3, 0], [1, 200, 50]] }",
    "turbulence = { strength = 40, scatter = 0.3 }",
    "target = { at = [150, -120] }",
    "target = { at = [0, 20], flight = 0.3, places = { layout = 'fan', count = 7 } }",
    "floor = { y = 60, bounce = 0.6, friction = 0.2 }",
    "rotation_over_life = [[0, 0], [1, 200, 50]]",
    "flutter = { shade = 0.5 }",
    "aspect = 1.7",
    "speed_stretch = 0.05",
    "other_color = [[0, '#0f8'], [1, '#00f']]",
    "palette = ['#f00', '#0f0', '#00f']",
    "trail = { length = 0.2, segments = 3 }",
    "pivot = [0, 0.8]",
    "mirror = 'both'",
    "flipbook = { grid = [5, 2], mode = 'deck' }",
    "flipbook = { grid = [3, 2], fps = [4, 9], crossfade = true }",
    "align = 'launch'",
    "opacity = { keys = [[0, 0.9, 0.5], [0.4, 0.5], [1, 0, 0.3]], independent = true }",
    "speed_over_life = { keys = [[0, 1, 0.5], [1, 1, 2]], smooth = true, independent = true }",
    "shape = { kind = 'ring', size = [90, 50], thickness = 12 }",
    "target = { at = [9, 9], ease = 'out', places = { layout = 'grid', count = 11, spacing = [30, 20] } }",
    "color = { keys = [[0, '#f80', '#345'], [1, '#00f', '#f00']], independent = true }",
    "shape = { kind = 'box', size = [120, 50], corner_radius = 14 }",
    "shape = { kind = 'box', size = [120, 50], corner_radius = 30, edge = true, radial = true }",
    "shape = { kind = 'box', size = [120, 50], sweep = 0.83 }",
    "shape = { kind = 'ring', size = [140, 50], thickness = 6, sweep = -0.61, sweep_offset = 0.3 }",
    "shape = { kind = 'image', image = 'builtin:cards', size = [130, 60], colors = true }",
    "animate = { rate = [[0.1, 0.2], [0.7, 2], [0.7, 0], [1.1, 0], [1.9, 1.3]], count = [[0, 0.3], [2, 1.7]] }",
    "animate = { lifetime = [[0, 1.4], [1.7, 0.3]], speed = [[0.2, 0.1], [1.5, 1.8]], spread = [[0, 0], [1, 2]] }",
    "animate = { shape_size = [[0, [0.2, 1]], [1.3, [1.6, 0.7]]], angle = { keys = [[0, -40], [0.9, 200], [2, 90]], smooth = true } }",
    "animate = { birth_size = [[0, 0.5], [1, 2]], birth_color = [[0.1, '#f84'], [1.2, '#3af']] }",
    "animate = { size = [[0, 0.4], [2, 1.7]], opacity = [[0.3, 1.4], [2.9, 0.2]], color = [[0, '#8f4'], [2, '#f6c']], hue = [[0, -400], [3, 300]] }",
    "aspect = [[0, 0.2], [0.6, 2, 0.5], [1, 1]]",
    "aspect = 'sprite'",
    "sprite = ['builtin:star', 'builtin:cards', 'builtin:shard']",
    "flipbook = { grid = [4, 2], cells = 5, fps = 7.3 }",
    "filter = 'nearest'",
    "glow = { radius = 0.3, strength = 2, color = '#8cf' }",
    "color_map = [[0, '#f00'], [1, '#ff8']]",
    "dissolve = { amount = [[0.2, 0], [1, 1, 0.2]], scale = 3, softness = 0.2, edge_color = '#f80', steps = 3 }",
    "scroll = { speed = [1.37, 0.7], steps = 2, mask = 'builtin:disc' }",
    "blend = 'multiply'",
    "blend = 'screen'",
    "draw_order = 'newest-behind'",
    "trail = { length = 0.3, segments = 2, along = true }",
    "ribbon = { width = 0.7, taper = 0.5, fade = 0.3 }",
    "beam = { to = [170, -90], segments = 4, jitter = 30, frequency = 7.3, branches = 1, taper = 0.4, along = true }",
    "target = { at = [-70, 30], delay = [0.1, 0.7] }",
    "floor = { y = 110, on_touch = 'die' }",
    "bounds = { at = [9, -7], size = [310, 260], keep = 'inside' }",
    "bounds = { kind = 'ellipse', at = [40, 60], size = [130, 90], keep = 'outside' }",
];

/// Those lines, and one for each plain number that they leave out, at a value on its slider.
pub static EXTRAS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let is_listed = |key| LISTED_EXTRAS.iter().any(|it| it.contains(&format!("{key} = ")));
    let properties = Emitter::default().properties().iter();
    let lines = properties
        .filter(|it| it.is_plain_number && !is_listed(it.key))
        .map(|it| &*format!("{} = {}", it.key, 0.6 * it.slider[0] + 0.4 * it.slider[1]).leak());
    LISTED_EXTRAS.iter().copied().chain(lines).collect()
});

/// What lets a game direct an effect, as lines of TOML for the top of a preset. They need [`PARAMETERS`].
pub const DIRECTIONS: &[&str] = &[
    "hold = [0.37, 0.93]",
    "hold = [0, 0.29]",
    "release = 1.61",
    "release = 0.21",
    "animate = { rate = [[0.3, 1.3], [1.4, 0.4]], angle = [[0, 0], [2, 50]], size = 1.2 }",
    "bind = { rate = 'power', count = 'power', color = 'tint' }",
    "bind = { lifetime = 'power', speed = 'power', shape_size = 'host', birth_color = 'tint', hue = 'turn' }",
];

/// Parameters and variants for any effect.
pub const PARAMETERS: &str = "
    parameters.power = { default = 0.83, min = 0, max = 1.6 }
    parameters.turn = { default = 70 }
    parameters.tint = { default = '#fc8' }
    parameters.host = { default = [1.3, 0.6] }
    variant.weak = { power = 0.4 }
    variant.blue = { tint = '#48f', turn = -20 }";

/// Children at every bounce of many parents can be too many, and then they start at the death instead.
/// If they are still too many, they lose their parents.
fn within_limits(mut effect: Effect) -> Effect {
    // Some tests go on to make a loop of it, which has more particles.
    let looped = Effect { looping: true, hold: None, ..effect.clone() };
    if effect.most_live_particles().max(looped.most_live_particles()) > 50_000
        || effect.problems().has_errors()
    {
        let parents = effect.emitters.iter_mut().filter_map(|it| it.parent.as_mut());
        parents.filter(|it| it.on == Trigger::Touch).for_each(|it| it.on = Trigger::Death);
    }
    if effect.problems().has_errors() {
        effect.emitters.iter_mut().for_each(|it| it.parent = None);
    }
    effect
}

/// Adds the keys of some lines of TOML to `table`, in place of any that it has.
fn add_keys(table: &mut Table, lines: &str) {
    table.extend(
        lines.parse::<DocumentMut>().unwrap().iter().map(|(key, item)| (key, item.clone())),
    );
}

prop_compose! {
    /// An effect with some of [`EXTRAS`] on each emitter, and often with sub-emitters.
    pub fn rich_effect()(
        effect in effect(),
        extras in vec(subsequence(LISTED_EXTRAS, 0..14), 3),
        parents in vec(option::of((select(Trigger::ALL), any::<bool>())), 2),
    ) -> Effect {
        let mut document: DocumentMut = effect.to_toml().parse().unwrap();
        let tables = document["emitter"].as_array_of_tables_mut().unwrap();
        for (table, extras) in tables.iter_mut().zip(extras) {
            // These take no draw of their own, so a new key leaves the rest of every effect as it was.
            let unlisted = EXTRAS[LISTED_EXTRAS.len()..].iter().skip(extras.len() % 4).step_by(4);
            extras.iter().chain(unlisted).for_each(|it| add_keys(table, it));
        }
        let mut effect = Effect::from_unchecked_toml(&document.to_string()).unwrap();
        for (index, parent) in (1..effect.emitters.len()).zip(parents) {
            let Some((on, inherit_color)) = parent else { continue };
            let emitter = effect.emitters[index - 1].name.clone();
            if on == Trigger::Touch {
                effect.emitters[index - 1].floor.get_or_insert(Floor { y: 100.0, ..Floor::default() });
            }
            let child = &mut effect.emitters[index];
            child.parent = Some(Parent { emitter, on, inherit_color });
            // Keep the children per parent few, or three levels would make millions of particles.
            (child.rate, child.stop) = (child.rate.min(4.0), Some(0.6));
            child.bursts.truncate(1);
            child.bursts.iter_mut().for_each(|it| (it.count, it.times) = (it.count % 4, it.times.min(2)));
        }
        within_limits(effect)
    }
}

prop_compose! {
    /// A [`rich_effect`] with some of [`DIRECTIONS`], and often with particles that wait.
    pub fn directed_effect()(
        effect in rich_effect(),
        directions in subsequence(DIRECTIONS, 1..5),
        sustain in option::weighted(0.4, prop_oneof![0.0..1.0, Just(0.0), Just(1.0)]),
        binds_rate: bool,
    ) -> Effect {
        let mut document: DocumentMut = effect.to_toml().parse().unwrap();
        directions.iter().chain([&PARAMETERS]).for_each(|it| add_keys(&mut document, it));
        let mut effect = Effect::from_unchecked_toml(&document.to_string()).unwrap();
        if binds_rate && let Some(last) = effect.emitters.last_mut() {
            last.bind.insert(Track::Rate, "power".into());
        }
        let can_wait = !effect.emitters[0].may_end_early()
            && effect.children_of(0).all(|it| effect.emitters[it].is_on(Trigger::Death));
        if sustain.is_some() && can_wait {
            let first = &mut effect.emitters[0];
            (first.sustain, first.rate, first.spacing) = (sustain, 0.0, 0.0);
        }
        effect.looping &= !effect.waits_for_release();
        within_limits(effect)
    }
}

/// Eases and transforms, as a track and its keyframes for an emitter, a group or the effect.
pub const MOVES: &[(&str, &str)] = &[
    ("scale", "[[0, 0.3, 'back-out'], [1.9, 1.2, 'bounce-in-out'], [6, 0.8]]"),
    ("scale", "[[0.2, [1.2, 0.7], 'elastic-out'], [5, [0.8, 1.1]]]"),
    ("turn", "[[0, -50, 'sine-in-out'], [2.1, 400, [0.3, -0.4, 0.6, 1.5]], [7, 0]]"),
    (
        "offset",
        "{ keys = [[0, [0, 9]], [1, [80, -40], 'expo-in'], [3, [-60, 0]], [5, [0, 0]]], smooth = true }",
    ),
    ("shake", "[[0, 0, 'quart-out'], [4, 14]]"),
    ("wobble", "8"),
    ("opacity", "[[0, 0.2, 'step'], [1.13, 1, 'cubic-in'], [6, 0.3]]"),
    ("speed", "[[0, 1.2, 'quad-in-out'], [3, 0.4]]"),
    ("rate", "[[0.1, 0.3, 'back-in-out'], [2.3, 1]]"),
];

/// Sprites, each with its own way of being timed, sized and placed.
pub const SPRITES: &[&str] = &[
    "size = [[0, 20], [1, 90]]; spin = 70; anchor = [1, 0.2]; group = 'g'",
    "start = 0.43; sprite = 'builtin:cards'; flipbook = { grid = [13, 4], fps = 7 }; size = 50; pivot = [0, 1]",
    "start = 0.21; stop = 1.37; speed = 90; drag = 1; opacity = [[0, 0.2], [1, 1]]; path = [[0, 0, 0], [3, 80, 9]]",
    "shape = { kind = 'box', size = [90, 30] }; bind.shape_size = 'host'; animate.birth_size = [[0, 1], [4, 2]]",
    "group = 'outer'; position = [30, 40]; bind.offset = { parameter = 'turn', keys = [[-50, [0, 0], 'quad-in'], [400, [90, 20]]] }",
    "size = 70; bind.scale = { parameter = 'host', keys = [[0, 0.1], [3, 2]] }",
];

prop_compose! {
    /// A [`directed_effect`] with groups, anchors, cues and [`SPRITES`], and with some of [`MOVES`] on each owner
    /// of tracks.
    pub fn choreographed_effect()(
        effect in directed_effect(),
        moves in vec(subsequence(MOVES, 0..4), 5),
        is_grouped: [bool; 3],
        is_anchored: [bool; 3],
        sprites in subsequence(SPRITES, 0..3),
        is_cued: bool,
    ) -> Effect {
        let mut document: DocumentMut = effect.to_toml().parse().unwrap();
        add_keys(&mut document, "group.g = { pivot = [40, -25], group = 'outer', bind = { turn = 'turn', scale = 'host' } }");
        document["group"]["outer"]["animate"]["turn"] = "[[0, 0], [5, 40]]".parse().unwrap();
        let animate = |table: &mut toml_edit::Item, moves: &[(&str, &str)]| {
            moves.iter().for_each(|&(track, keys)| table["animate"][track] = keys.parse().unwrap());
        };
        animate(document.as_item_mut(), &moves[0]);
        animate(&mut document["group"]["g"], &moves[1]);
        for index in 0..effect.emitters.len() {
            animate(&mut document["emitter"][index], &moves[2 + index]);
            document["emitter"][index]["group"] = if is_grouped[index] { "g" } else { "" }.into();
        }
        let mut text = document.to_string();
        for (nth, keys) in sprites.iter().enumerate() {
            text += &format!("\n[[emitter]]; name = 'sprite {nth}'; kind = 'sprite'; {keys}").replace("; ", "\n");
        }
        let mut effect = Effect::from_unchecked_toml(&text).unwrap();
        effect.groups.get_mut("outer").unwrap().anchor = is_anchored[0].then_some([0.3, 0.6]);
        effect.emitters[0].anchor = is_anchored[1].then_some([0.55, 0.4]);
        if is_cued {
            let at = |secs| Cue { time: Some(secs), ..Cue::new("beat") };
            let rising = Cue { parameter: "power".to_owned(), reaches: Some(1.5), ..Cue::new("full") };
            effect.cues = vec![at(0.9137), rising, at(0.2311)];
            let first = &mut effect.emitters[0];
            first.bursts.push(Burst { cue: "beat".to_owned(), times: 2, ..Burst::new(0.3719, 3) });
            first.bursts.push(Burst { cue: "full".to_owned(), ..Burst::new(0.0, 5) });
        }
        effect.stage = if is_anchored[2] { [300, 200] } else { effect.stage };
        within_limits(effect)
    }
}

/// Tiles, the game's content and flights that run backward, as keys for an emitter of particles.
pub const PIECES: &[&str] = &[
    "tiles = [3, 2]; sprite = 'builtin:cards'",
    "tiles = [1, 3]; sprite = 'parameter:pet'; assemble = true",
    "sprite = 'parameter:pet'",
    "tiles = [2, 3]; sprite = 'parameter:pet'; max_width = 9",
    "assemble = true; assemble_time = 0.43",
    "sprite = 'label:+{power:.2} {who}'; max_width = 50; outline = { width = 2, color = '#204' }",
    "sprite = 'label:{who} x{turn}'; letters = 0.0713; roblox_font = 'FredokaOne'",
    "sprite = 'label:Hi'; letters = 0; assemble = true",
];

prop_compose! {
    /// A [`directed_effect`] with one of [`PIECES`] on each emitter that can have it.
    pub fn effect_with_pieces()(effect in directed_effect(), pieces in vec(select(PIECES), 3)) -> Effect {
        let mut document: DocumentMut = effect.to_toml().parse().unwrap();
        let contents = "who = { kind = 'text', default = 'Al B' }\npet = { kind = 'picture', default = 'builtin:cards' }";
        add_keys(document["parameters"].as_table_mut().unwrap(), contents);
        for (table, keys) in document["emitter"].as_array_of_tables_mut().unwrap().iter_mut().zip(pieces) {
            add_keys(table, &keys.replace("; ", "\n"));
        }
        let mut effect = Effect::from_unchecked_toml(&document.to_string()).unwrap();
        let keys = vec![Keyframe::new(0.3, 0.01), Keyframe::new(1.9, 30.0)];
        effect.animate.insert(Track::CountUp, Keyframes { keys, smooth: false });
        for it in &mut effect.emitters {
            it.letters = it.letters.filter(|_| it.parent.is_none());
            if it.letters.is_some() {
                (it.rate, it.spacing) = (0.0, 0.0);
            }
            if it.assemble {
                (it.target, it.floor, it.bounds) = (None, None, None);
            }
            it.rate = it.rate.min(30.0);
            it.parent.iter_mut().filter(|it| it.on == Trigger::Touch).for_each(|it| it.on = Trigger::Death);
        }
        within_limits(effect)
    }
}

/// An effect with or without [`EXTRAS`], since the two kinds run different kernels.
pub fn any_effect() -> impl Strategy<Value = Effect> {
    prop_oneof![1 => effect(), 2 => rich_effect(), 2 => directed_effect()]
}
