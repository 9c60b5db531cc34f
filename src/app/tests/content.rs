//! The game's texts and pictures, and the sounds of cues.

use std::path::PathBuf;

use spritz_core::Preset;
use spritz_core::effect::Sprite;

use super::*;

fn of_the_egg(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/effects/egg-hatch").join(file)
}

impl User {
    fn with_egg() -> Self {
        Self::paused(Document::new(Preset::load(of_the_egg("egg-hatch.toml")).unwrap()), None)
    }

    fn texts_at(&mut self, secs: f64) -> Vec<String> {
        self.scrub(secs);
        self.studio().scene.player.texts().into_iter().map(|it| it.1).collect()
    }

    /// Whether anything sounds once it has played from one time to another.
    fn hears(&mut self, times_secs: [f64; 2]) -> bool {
        let Studio { speaker, scene, playback, .. } = self.studio();
        for secs in times_secs {
            playback.scrub(secs, scene.effect());
            playback.is_playing = true;
            speaker.follow(scene, &of_the_egg(""), playback);
        }
        let is_heard = !speaker.mixer().is_silent();
        playback.is_playing = false;
        speaker.follow(scene, &of_the_egg(""), playback);
        assert!(speaker.mixer().is_silent());
        is_heard
    }
}

#[test]
fn the_card_takes_a_name_and_a_dropped_picture() {
    let mut user = User::with_egg();
    user.enter("Live pet_name", "{x} <b>");
    assert_eq!(user.texts_at(2.5), ["You got {x} <b>!"]);
    let slot = user.place_of("Live pet");
    user.drop_files_at([of_the_egg("cat.png")], slot);
    let effect = user.effect();
    assert!(effect.content_parameters[0].default.spelled_out().ends_with("cat.png"));
    assert_eq!(effect.emitters.len(), 4);
}

#[test]
fn a_label_follows_its_parameter_through_a_new_name_and_outlives_it() {
    let mut user = User::with_egg();
    user.click("Effect tab");
    user.enter("Parameter pet_name name", "who");
    assert_eq!(user.emitter(3).sprite, Sprite::Label("You got {who}!".into()));
    user.click("Remove Parameter who");
    assert_eq!(user.texts_at(2.5), ["You got Dragon!"]);
}

#[test]
fn a_sound_that_is_dropped_on_the_timeline_is_a_cue_there() {
    let mut user = User::new();
    let place = user.place_of("pop burst 1");
    user.drop_files_at([of_the_egg("crack.ogg")], place);
    let cue = user.effect().cues.remove(0);
    assert_eq!(
        (&*cue.name, cue.time, cue.sound.ends_with("crack.ogg")),
        ("crack", Some(0.25), true)
    );
    assert!(user.studio().speaker.sounds.get(&cue.sound).is_some());
}

#[test]
fn a_sound_plays_as_its_cue_passes_until_it_is_muted() {
    let mut user = User::with_egg();
    assert_eq!(
        [[1.0, 1.19], [1.19, 1.21], [3.0, 3.1]].map(|it| user.hears(it)),
        [false, true, false]
    );
    user.command("mute the sound");
    assert!(!user.hears([1.19, 1.21]));
}
