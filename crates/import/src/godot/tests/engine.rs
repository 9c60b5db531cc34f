//! Compares the import of each case with what the real Godot has drawn.

use std::fs;

use image::RgbaImage;
use spritz_core::effect::Color;
use spritz_core::{Alpha, Canvas, CompiledEffect, Player, View};

use super::super::{Context, File};
use super::cases::{CLOUDS, SINGLES, TIMES_SECS};
use super::recording::{Ink, SIDE_PX, inks, project, recorded};
use crate::art::Finder;
use crate::warnings::Warnings;

/// `is_alike` takes what Godot drew, and what the import draws.
fn assert_all_alike(cases: &[(&str, &str)], is_alike: fn(Ink, Ink) -> bool) {
    let (folder, mut canvas, mut faults) = (project(), Canvas::new(), Vec::new());
    let view = View { background: Some(Color::BLACK), ..View::new([SIDE_PX; 2], 1.0) };
    for (name, _) in cases {
        let path = folder.path().join(format!("{name}.tscn"));
        let file = File::read(&path, &fs::read(&path).unwrap()).unwrap();
        let (finder, warnings) = (&mut Finder::new(&path, &[]), &mut Warnings::default());
        let effect = file.convert(&mut Context { files: file.files.clone(), finder, warnings });
        let effect = CompiledEffect::new(&effect, folder.path()).unwrap();
        let mut player = Player::of(&effect);
        for (nth, secs) in TIMES_SECS.into_iter().enumerate() {
            player.seek(secs);
            let pixels =
                canvas.draw(&player.frame(), effect.atlas(), &view, Alpha::Straight).to_vec();
            let ours = inks(&RgbaImage::from_raw(SIDE_PX, SIDE_PX, pixels).unwrap());
            let is_blank = |(a, b): &(Ink, Ink)| a.amount.max(b.amount) < 1.0;
            let fault = recorded(name, nth)
                .into_iter()
                .zip(ours)
                .find(|it| !is_blank(it) && !is_alike(it.0, it.1));
            faults.extend(
                fault.map(|(godots, ours)| {
                    format!("{name} at {secs} s: {ours:.1?} for {godots:.1?}")
                }),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn has_as_much(godots: Ink, ours: Ink) -> bool {
    (ours.amount - godots.amount).abs() <= 0.1 * godots.amount
}

#[test]
fn a_particle_without_randomness_is_within_a_pixel_of_godots() {
    assert_all_alike(SINGLES, |godots, ours| {
        has_as_much(godots, ours)
            && ours.middle.distance(godots.middle) <= 1.0
            && ours.spread.distance(godots.spread) <= 1.0
    });
}

#[test]
fn a_cloud_has_godots_count_and_spread_within_a_tenth() {
    assert_all_alike(CLOUDS, |godots, ours| {
        let tolerance_px = 0.1 * godots.spread.length();
        has_as_much(godots, ours)
            && ours.middle.distance(godots.middle) <= tolerance_px
            && ours.spread.distance(godots.spread) <= tolerance_px
    });
}
