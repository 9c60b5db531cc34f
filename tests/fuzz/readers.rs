//! What the fuzzers ask of each reader: that it refuses a file, or gives an effect that plays and draws
//! with no NaN. Each function returns whether the file was accepted.
//!
//! The targets in `fuzz/` call these under libFuzzer, and `main.rs` calls them from tests.

use std::path::Path;
use std::sync::Arc;

use spritz_core::{Alpha, Atlas, Canvas, Effect, Player, Preset, View};
use spritz_export::roblox::spray::Subset;
use spritz_import::{Import, Options};
use spritz_sound::{Mixer, Sound};

/// Reads a preset.
pub fn preset(path: &Path) -> bool {
    Preset::load(path).map(|it| play(&it.effect, &it.folder)).is_ok()
}

/// Imports a file's first effect. Once a file has been read, converting it must not fail.
pub fn import(path: &Path) -> bool {
    let preset = Import::open(path).map(|it| it.preset(0, &Options::default()).unwrap());
    preset.map(|it| play(&it.effect, &it.folder)).is_ok()
}

/// Reads a sound, and plays its start.
pub fn sound(path: &Path) -> bool {
    let play = |sound: Sound| {
        let (mut mixer, mut frames) = (Mixer::default(), [[0.0; 2]; 4800]);
        assert!((0.0..=1.0).contains(&sound.peak([0.0, sound.length_secs()])));
        mixer.play(sound.into(), 0.0);
        mixer.fill(&mut frames, 48_000.0);
        assert!(frames.as_flattened().iter().all(|it| it.abs() <= 1.0));
    };
    Sound::load(path).map(play).is_ok()
}

fn play(effect: &Effect, folder: &Path) {
    let Ok(atlas) = Atlas::new(effect, folder).map(Arc::new) else { return };
    assert_eq!(Preset::parse(&effect.to_toml(), "again").unwrap().effect, *effect);
    // Thin the effect to few particles, so that many cases run each second.
    for effect in [effect, &Subset::of(effect).effect].map(|it| it.thinned(500).0) {
        let mut player = Player::with_measures(&effect, atlas.measures()).unwrap();
        player.set_atlas(&atlas);
        for share in [0.0, 0.4, 1.0, 0.1] {
            player.seek(effect.duration * share);
            for quad in player.frame().iter() {
                let numbers = [quad.center(), quad.size(), [quad.angle_degrees(); 2]];
                assert!(numbers.as_flattened().iter().all(|it| it.is_finite()), "{quad:?}");
            }
            Canvas::new().draw(
                &player.frame(),
                &atlas,
                &View::new([24, 24], 0.05),
                Alpha::Straight,
            );
        }
    }
}
