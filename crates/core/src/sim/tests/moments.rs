//! What the built-in presets for UIs promise a game.

use crate::effect::values::parameter::HOST;
use crate::effect::{Color, Content, Illustration, Kind, Parameter, Sprite, TrackValue};
use crate::preset::builtin::{BUILTIN, Category};
use crate::{Alpha, Canvas, CompiledEffect, Effect, Player, Preset, View};

fn presets_of(categories: &[Category]) -> impl Iterator<Item = (&'static str, Effect)> {
    let listed = BUILTIN.iter().filter(|it| categories.contains(&it.category));
    listed.map(|it| (it.name, Preset::builtin(it.name).unwrap().effect))
}

/// A player that is released as its hold first ends.
fn released(effect: &Effect) -> (Player, CompiledEffect) {
    let compiled = CompiledEffect::new(effect, "").unwrap();
    let mut player = Player::of(&compiled);
    player.set_release_secs(effect.hold.map(|it| it[1]));
    (player, compiled)
}

/// The premultiplied pixels of the stage, 32 across.
fn thumbnail(player: &mut Player, compiled: &CompiledEffect, secs: f64) -> Vec<[u8; 4]> {
    let effect = compiled.effect();
    let view = View::of_stage(effect, 32.0 / effect.stage[0] as f32);
    player.seek(secs);
    let mut canvas = Canvas::new();
    canvas.draw(&player.frame(), compiled.atlas(), &view, Alpha::Premultiplied).as_chunks().0.into()
}

#[test]
fn a_moment_names_its_cues_and_has_left_the_stage_by_its_end() {
    for (name, effect) in presets_of(&[Category::Moments]) {
        let (mut player, compiled) = released(&effect);
        assert!(!effect.cues.is_empty() && compiled.warnings().is_empty(), "{name}");
        player.seek(effect.duration + 0.5);
        assert_eq!(player.count(), 0, "{name} outlives its duration");
        let mut ink_at = |secs: f64| {
            let pixels = thumbnail(&mut player, &compiled, secs);
            pixels.iter().filter(|it| it[3] > 24).count() as f64 / pixels.len() as f64
        };
        assert!(ink_at(0.4 * effect.duration) > 0.02, "{name} shows too little");
        assert!(ink_at(effect.duration - 0.01) < 0.01, "{name} is cut off");
    }
}

/// By WCAG's general threshold, a flash is two opposite changes of a tenth in relative luminance.
#[test]
fn no_moment_flashes_its_stage_more_than_three_times_a_second() {
    const FPS: usize = 30;
    let luminance = |pixels: &[[u8; 4]], backdrop: f64| {
        let of_pixel = |it: &[u8; 4]| {
            let behind = backdrop * (1.0 - f64::from(it[3]) / 255.0);
            let [red, green, blue] =
                [0, 1, 2].map(|at| (f64::from(it[at]) / 255.0 + behind).powf(2.2));
            0.2126 * red + 0.7152 * green + 0.0722 * blue
        };
        pixels.iter().map(of_pixel).sum::<f64>() / pixels.len() as f64
    };
    let strobe = Vec::from_iter((0..FPS).map(|it| (it / 3 % 2) as f64));
    assert_eq!(changes_of_luminance(&strobe), 9);
    for (name, effect) in presets_of(&[Category::Moments]) {
        let (mut player, compiled) = released(&effect);
        // A second pass of the hold shows its jump back too.
        let extra_secs = effect.hold.map_or(0.0, |[from, to]| to - from);
        player.set_release_secs(effect.hold.map(|it| it[1] + extra_secs));
        let frames = 0..((effect.duration + extra_secs) * FPS as f64) as usize;
        let pictures = Vec::from_iter(
            frames.map(|it| thumbnail(&mut player, &compiled, it as f64 / FPS as f64)),
        );
        for backdrop in [0.0, 1.0] {
            let levels = Vec::from_iter(pictures.iter().map(|it| luminance(it, backdrop)));
            let most = levels.windows(FPS).map(changes_of_luminance).max();
            assert!(most <= Some(6), "{name} changes {most:?} times in a second");
        }
    }
}

/// Counts the rises and the falls of at least a tenth, which take turns.
fn changes_of_luminance(levels: &[f64]) -> usize {
    let (mut lowest, mut highest, mut is_rising, mut count) = (levels[0], levels[0], None, 0);
    for &level in levels {
        (lowest, highest) = (lowest.min(level), highest.max(level));
        let has_risen = level - lowest >= 0.1 && is_rising != Some(true);
        if has_risen || highest - level >= 0.1 && is_rising != Some(false) {
            (lowest, highest, is_rising, count) = (level, level, Some(has_risen), count + 1);
        }
    }
    count
}

#[test]
fn every_preset_for_a_ui_has_parameters_and_each_changes_what_it_shows() {
    let shown = |effect: &Effect| {
        let mut player = super::unpainted(effect);
        player.set_release_secs(effect.hold.map(|it| it[1]));
        Vec::from_iter((1..12).map(|nth| {
            player.seek(effect.duration * f64::from(nth) / 12.0);
            (player.particles().to_vec(), player.texts())
        }))
    };
    for (name, effect) in presets_of(&[Category::Moments, Category::Rewards, Category::Interface]) {
        assert!(effect.parameters.iter().any(|it| it.name != HOST), "{name}");
        let usual = shown(&effect);
        for (index, parameter) in effect.parameters.iter().enumerate() {
            let mut changed = effect.clone();
            changed.parameters[index].default = another_value(parameter);
            assert!(shown(&changed) != usual, "{name}: {}", parameter.name);
        }
        for (index, parameter) in effect.content_parameters.iter().enumerate() {
            let mut changed = effect.clone();
            changed.content_parameters[index].default = match parameter.default {
                Content::Text(_) => Content::Text("Other".to_owned()),
                Content::Picture(_) => Content::Picture(Sprite::Illustration(Illustration::Tag)),
            };
            assert!(shown(&changed) != usual, "{name}: {}", parameter.name);
        }
    }
}

fn another_value(parameter: &Parameter) -> TrackValue {
    match parameter.default {
        TrackValue::Number(number) => {
            let end = parameter.min.filter(|&it| it != number).or(parameter.max);
            TrackValue::Number(number.midpoint(end.unwrap()))
        }
        TrackValue::Color(_) => TrackValue::Color(Color([1, 200, 3])),
        TrackValue::Pair(size) => TrackValue::Pair(size.map(|it| it / 2.0)),
    }
}

#[test]
fn every_preset_cuts_an_illustration_by_its_own_grid() {
    for it in BUILTIN {
        for emitter in Preset::builtin(it.name).unwrap().effect.emitters {
            if let Sprite::Illustration(illustration) = emitter.sprite {
                let grid = emitter.flipbook.map(|it| it.grid);
                assert_eq!(grid, illustration.grid(), "{}: {}", it.name, emitter.name);
            }
        }
    }
}

#[test]
fn the_manual_names_all_that_a_moment_takes_and_tells() {
    let manual = include_str!("../../../../../docs/moments.md");
    for (name, effect) in presets_of(&[Category::Moments]) {
        let row = manual.lines().find(|it| it.starts_with(&format!("| `{name}` |"))).unwrap();
        let widgets = effect.emitters.iter().filter(|it| it.kind == Kind::Widget);
        let own = effect.parameter_names().filter(|it| ![HOST, "tint", "power"].contains(it));
        let cues = effect.cues.iter().map(|it| it.name.as_str());
        for word in own.chain(cues).chain(widgets.map(|it| it.name.as_str())) {
            assert!(row.contains(&format!("`{word}`")), "{name}: {word}");
        }
    }
}
