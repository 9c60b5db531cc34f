//! `Spritz.sample`, in a real Luau VM, against the kernels. `tests/luau/` tests the rest of the runtime.

use glam::Vec2;
use mlua::{Function, Lua, Table};
use proptest::prelude::*;
use spritz_core::effect::typeface::Typeface;
use spritz_core::effect::{Easing, Effect};
use spritz_core::preset::builtin::{BUILTIN, Category};
use spritz_core::{Atlas, CompiledEffect, Player, Preset, Quad, arbitrary};

use super::{AtlasModule, Estimator, Extras, Module, Package, Part};

/// Loads the package with nothing of Roblox but `script` and `require`. Returns `sample` and the effect.
fn load(lua: &Lua, effect: &Effect, atlas: &Atlas) -> (Function, Table) {
    fn script(lua: &Lua, module: &Module) -> Table {
        let table = lua.create_table().unwrap();
        let source = format!("local script, require = ...\n{}", module.source);
        table
            .set("load", lua.load(source).set_name(&module.name).into_function().unwrap())
            .unwrap();
        for child in &module.children {
            let inner = script(lua, child);
            inner.set("Parent", &table).unwrap();
            table.set(child.name.as_str(), inner).unwrap();
        }
        table
    }
    const REQUIRE: &str = "local function require(it) it.value = it.value or it.load(it, require); return it.value end; return require(...)";
    let part = Part::new("effect", effect, atlas, Vec::new(), None);
    let package = Package::new(&[&part], Extras::default()).unwrap();
    let require = |module: &Module| lua.load(REQUIRE).call::<Table>(script(lua, module)).unwrap();
    (
        require(&Package::runtime(&AtlasModule::default())).get("sample").unwrap(),
        require(&package.modules[0]),
    )
}

fn agrees(found: &Table, quad: &Quad, tolerance_px: f32) -> bool {
    let number = |key: &str| found.get::<Option<f32>>(key).unwrap().unwrap_or(0.0);
    let ([x, y], [width, height]) = (quad.center(), quad.size());
    let tolerance_px = tolerance_px + 2e-5 * x.hypot(y).max(width);
    let turn = (number("rotation") - quad.angle_degrees()).abs() % 360.0;
    // The shorter a piece of a trail is, the less its ends say about its angle. That of a quad
    // smaller than a pixel cannot be seen.
    let turn_tolerance =
        0.2 + if quad.is_trail() { (tolerance_px / width).to_degrees() } else { 0.0 };
    let span = found.get::<Option<[f32; 2]>>("span").unwrap();
    let mut channels = found.get::<[f32; 4]>("color").unwrap().into_iter().zip(quad.color());
    [("x", x), ("y", y), ("width", width), ("height", height)]
        .iter()
        .all(|it| (number(it.0) - it.1).abs() <= tolerance_px)
        && (turn.min(360.0 - turn) < turn_tolerance || width.max(height) < 1.0)
        && channels.all(|(a, b)| (a - b).abs() < 0.02)
        && (number("frame") + number("frame_fade") - quad.cell() as f32 - quad.cell_fade()).abs()
            <= 1.0 / 64.0
        && found.get::<Option<[bool; 2]>>("mirrored").unwrap().unwrap_or_default()
            == quad.mirrored()
        && found.get::<bool>("trail").unwrap() == quad.is_trail()
        && span.is_some() == quad.span().is_some()
        && span
            .zip(quad.span())
            .is_none_or(|(a, b)| (a[0] - b[0]).abs() + (a[1] - b[1]).abs() < 1e-3)
}

/// One emitter's quads, and those of them that disagree, each with its larger error in place or in size.
#[derive(Clone, Default)]
struct Tally {
    count: usize,
    strays: Vec<(f64, String)>,
}

fn compare(effect: &Effect, atlas: &Atlas, times_secs: &[f64]) -> Vec<Tally> {
    let (lua, mut player) = (Lua::new(), Player::with_measures(effect, atlas.measures()).unwrap());
    let (sample, module) = load(&lua, effect, atlas);
    let mut tallies = vec![Tally::default(); effect.emitters.len()];
    for &secs in times_secs {
        player.seek(secs);
        let mut expected: Vec<_> =
            player.keys().into_iter().zip(player.particles().to_vec()).collect();
        let particles = sample.call::<Table>((&module, secs)).unwrap();
        let text_of = |it: mlua::Result<Table>| it.unwrap().get::<Option<String>>("text").unwrap();
        let mut texts = [
            Vec::from_iter(particles.sequence_values().filter_map(text_of)),
            Vec::from_iter(player.texts().into_iter().map(|it| it.1)),
        ];
        texts.iter_mut().for_each(|it| it.sort());
        assert_eq!(texts[0], texts[1], "at {secs} s");
        let name_and_key = |it: &Table| {
            (
                effect.emitter_index(&it.get::<String>("emitter").unwrap()).unwrap(),
                it.get::<f64>("key").unwrap() as u64,
            )
        };
        let mut found: Vec<_> = particles
            .sequence_values()
            .map(Result::unwrap)
            .map(|it: Table| (name_and_key(&it), it))
            .collect();
        // Rounding decides the order of children that are born at one time by different sums.
        let rank = |(emitter, key): (usize, u64)| {
            (emitter, effect.emitters[emitter].parent.as_ref().map(|_| key))
        };
        found.sort_by_key(|it| rank(it.0));
        expected.sort_by_key(|it| rank((it.1.emitter(), it.0)));
        let names: Vec<_> = expected.iter().map(|it| (it.1.emitter(), it.0)).collect();
        assert_eq!(
            found.iter().map(|it| it.0).collect::<Vec<_>>(),
            names,
            "{} at {secs} s",
            effect.name
        );

        for ((_, found), (key, quad)) in found.iter().zip(&expected) {
            let tally = &mut tallies[quad.emitter()];
            tally.count += 1;
            if !agrees(found, quad, 0.05) {
                let apart = |keys: [&str; 2], pair: [f32; 2]| {
                    Vec2::from(keys.map(|it| found.get::<f32>(it).unwrap())).distance(pair.into())
                };
                let miss_px =
                    apart(["x", "y"], quad.center()).max(apart(["width", "height"], quad.size()));
                tally.strays.push((
                    miss_px.into(),
                    format!("{key} at {secs} s: {found:#?} is not {quad:?}"),
                ));
            }
        }
    }
    tallies
}

/// Sets text as the runtime does outside Roblox.
struct HalfWide;

impl Typeface for HalfWide {
    fn width(&self, text: &str) -> f32 {
        text.chars().count() as f32 / 2.0
    }

    fn draw(&self, _: &str, _: f32, _: [u32; 2], _: &mut [u8]) {}
}

fn with_half_wide_letters(effect: &Effect) -> CompiledEffect {
    CompiledEffect::from_bundle_with(
        &effect.to_bundle("").unwrap(),
        &|_| Ok(Box::new(HalfWide)),
        None,
    )
    .unwrap()
}

fn check(effect: &Effect, secs: f64) -> Result<(), TestCaseError> {
    judge(effect, compare(effect, &Atlas::within(256, effect, "".as_ref()).unwrap(), &[secs]))
}

fn judge(effect: &Effect, tallies: Vec<Tally>) -> Result<(), TestCaseError> {
    for (index, Tally { count, strays }) in tallies.into_iter().enumerate() {
        let verdict =
            spritz_core::strays::judge(effect, index, count, strays.iter().map(|it| it.0));
        prop_assert!(verdict.is_ok(), "{verdict:?}, such as {}", strays[0].1);
    }
    Ok(())
}

#[test]
fn every_preset_and_every_key_has_the_studios_particles() {
    let frozen =
        Preset::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/frozen/v1.toml")).unwrap();
    for Preset { effect, folder, .. } in
        Preset::builtin_names().filter_map(Preset::builtin).chain([frozen])
    {
        let shares: &[f64] = if effect.most_live_particles() > 50_000 {
            &[0.5]
        } else {
            &[0.75, 0.0, 0.25, 0.1, 0.5, 0.3137, 1.0, 900.4]
        };
        let times_secs: Vec<_> = shares.iter().map(|share| effect.duration * share).collect();
        let tallies = match effect.emitters.iter().any(|it| it.sprite.label().is_some()) {
            true => compare(&effect, with_half_wide_letters(&effect).atlas(), &times_secs),
            false => compare(&effect, &Atlas::new(&effect, folder).unwrap(), &times_secs),
        };
        assert!(tallies.iter().any(|it| it.count > 0), "{}", effect.name);
        assert_eq!(tallies.iter().flat_map(|it| &it.strays).next(), None, "{}", effect.name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..arbitrary::seeded(240) })]

    /// Every declared key is in these effects, so one that the runtime lacks fails here.
    #[test]
    fn random_effects_have_the_studios_particles(effect in prop_oneof![arbitrary::rich_effect(), arbitrary::directed_effect()], secs in -1.0..8.0) {
        check(&effect, secs)?;
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..arbitrary::seeded(60) })]

    #[test]
    fn so_have_those_with_eases_and_transforms(effect in arbitrary::choreographed_effect(), secs in -1.0..8.0) {
        check(&effect, secs)?;
    }

    #[test]
    fn so_have_those_with_tiles_and_labels(effect in arbitrary::effect_with_pieces(), secs in -1.0..5.0) {
        judge(&effect, compare(&effect, with_half_wide_letters(&effect).atlas(), &[secs, secs + 0.31]))?;
    }
}

#[test]
fn numbers_and_letters_are_the_studios() {
    let text = r#"
        duration = 9
        parameters = { n = { default = -999.95 }, big = { default = 1e12 }, who = { kind = "text", default = "שלום ab! سلام" } }
        animate.count_up = [[0, 0], [1, 0.001], [2, 1], [3, 999.95], [4, 1000]]
        [[emitter]]
        rate = 9
        sprite = "label:{n} {n:,} {n:.1} {n:,.3}\n{n:short} {big:short} {big:,.3}"
        [[emitter]]
        bursts = [{ time = 2 }]
        letters = 0.01
        sprite = "label:{{ {who} {n:,}\nx"
        [[emitter]]
        bursts = [{ time = 2 }]
        letters = 0
        sprite = "label:אב {n} {who}? {n}\u2003{who}"
    "#;
    let effect = Preset::parse(text, "labels").unwrap().effect;
    for tally in
        compare(&effect, with_half_wide_letters(&effect).atlas(), &[1.0, 2.0, 2.5, 3.0, 4.0])
    {
        assert_eq!((tally.count > 9, tally.strays), (true, Vec::new()));
    }
}

#[test]
fn every_ease_is_the_studios() {
    let emitter = |name| {
        format!(
            "[[emitter]]\nbursts = [{{ count = 1 }}]\nanimate.offset = [[0, [0, 0], '{name}'], [1, [999, 0]]]\n"
        )
    };
    let text: String = Easing::named().filter_map(Easing::name).map(emitter).collect();
    let effect = Preset::parse(&text, "eases").unwrap().effect;
    let times_secs = Vec::from_iter((0..23).map(|it| f64::from(it) / 23.0));
    for tally in compare(&effect, &Atlas::new(&effect, "").unwrap(), &times_secs) {
        assert_eq!((tally.count, tally.strays), (23, Vec::new()));
    }
}

#[test]
fn a_users_text_stays_text() {
    let name = "\"]]> ]=] \\\" .. error('run') --\n\r\0 `{é}` &amp; <";
    let mut effect = Preset::builtin("hit").unwrap().effect;
    (effect.name, effect.emitters[0].name) = (name.to_owned(), name.to_owned());
    let lua = Lua::new();
    let (sample, module) = load(&lua, &effect, &Atlas::new(&effect, "").unwrap());
    let first: Table = sample.call::<Table>((&module, 0.01)).unwrap().get(1).unwrap();
    assert_eq!([module.get::<String>("name").unwrap(), first.get("emitter").unwrap()], [name; 2]);
}

#[test]
fn every_preset_for_a_ui_fits_a_phones_budget() {
    for it in BUILTIN.iter().filter(|it| it.category != Category::Scenery) {
        let effect = &mut Preset::builtin(it.name).unwrap().effect;
        // A moment keeps to it with as many particles as a game can ask for.
        for parameter in effect.parameters.iter_mut().filter(|_| it.category == Category::Moments) {
            if let ("power" | "count", Some(most)) = (&*parameter.name, parameter.max) {
                parameter.default = most.into();
            }
        }
        let atlas = &Atlas::within(256, effect, "".as_ref()).unwrap();
        let peak = Estimator::peak_of(effect, atlas, &[]);
        let labels = peak.unwrap().labels;
        assert!(labels <= 300, "{} takes {labels} labels", it.name);
    }
}

#[test]
fn a_particles_sprite_is_stored_for_the_size_that_its_tracks_give_it() {
    for keys in [
        "size = 80",
        "size = 10\nanimate.size = [[0, 1], [1, 8]]",
        "size = 10\nanimate.scale = [[0, 8], [1, 1]]",
        "size = 10\nbind.birth_size = 'gain'",
    ] {
        let text =
            format!("parameters.gain = {{ default = 1, max = 8 }}\n[[emitter]]\nrate = 5\n{keys}");
        let effect = Preset::parse(&text, "grown").unwrap().effect;
        let part = Part::new("grown", &effect, &Atlas::new(&effect, "").unwrap(), Vec::new(), None);
        assert_eq!(part.sheets[0].drawn_px, Some(80.0), "{keys}");
    }
}

#[test]
fn the_moments_share_four_pages_and_their_sprites_stay_sharp() {
    let moments = BUILTIN.iter().filter(|it| it.category == Category::Moments);
    let parts = Vec::from_iter(moments.map(|it| {
        let effect = Preset::builtin(it.name).unwrap().effect;
        Part::new(it.name, &effect, &Atlas::new(&effect, "").unwrap(), Vec::new(), None)
    }));
    let package = Package::new(&Vec::from_iter(&parts), Extras::default()).unwrap();
    assert!(package.pages.len() <= 4, "{} pages", package.pages.len());
    for sheet in parts.iter().flat_map(|it| &it.sheets).filter(|it| it.is_still) {
        let (page, nth) = super::layout::find(sheet, &package.layouts).unwrap();
        let place = &package.layouts[page].places[nth];
        let is_large = place.cell_px[0] * place.cell_px[1] >= 320 * 320;
        assert!(is_large || sheet.sharpness(place) > 0.98, "{place:?}");
    }
}
