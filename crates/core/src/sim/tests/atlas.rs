//! A batch's atlas, as effects come and go.

use proptest::prelude::*;

use super::effect;
use crate::render::joints::picture_size;
use crate::sprite::largest_drawn_px;
use crate::{
    Alpha, Atlas, Batch, Canvas, CompiledEffect, Placement, Player, Preset, View, arbitrary,
};

const MIB: usize = 1 << 20;
/// None of them has a large dissolve, whose steps alone take 11 MiB.
const UI_PRESETS: [&str; 10] = [
    "confetti",
    "coins",
    "loot-reveal",
    "loot",
    "purchase",
    "hit",
    "heal",
    "hearts",
    "charge-up",
    "gem-drop",
];

fn builtin(name: &str) -> CompiledEffect {
    CompiledEffect::builtin(name).unwrap()
}

fn at_scale(scale: f32) -> Batch {
    let mut batch = Batch::new();
    batch.set_screen_scale(scale);
    batch
}

/// The effect at 0.3 s, alone in `batch`.
fn picture(batch: &mut Batch, effect: &CompiledEffect, view: &View) -> Vec<u8> {
    let handle = batch.spawn(effect, Placement::default()).unwrap();
    batch.get_mut(handle).unwrap().set_seed(effect.effect().seed);
    batch.advance(0.3);
    let (frame, atlas) = batch.frame();
    let picture = Canvas::new().draw(&frame, atlas, view, Alpha::Premultiplied).to_vec();
    batch.remove(handle);
    picture
}

/// A host's copy of an atlas, which takes only what has changed.
#[derive(Default)]
struct Texture {
    id: Option<u64>,
    pixels: Vec<u8>,
}

impl Texture {
    /// Returns how many bytes it has taken.
    fn update(&mut self, atlas: &Atlas) -> usize {
        let Some(changes) = self.id.replace(atlas.id()).and_then(|id| atlas.changes_since(id))
        else {
            self.pixels = atlas.pixels().to_vec();
            return self.pixels.len();
        };
        let mut bytes = 0;
        for &[left, top, width, height] in changes {
            for first in (top..top + height).map(|row| row * atlas.size_px()[0] + left) {
                let row = 4 * first as usize..4 * (first + width) as usize;
                bytes += row.len();
                self.pixels[row.clone()].copy_from_slice(&atlas.pixels()[row]);
            }
        }
        bytes
    }
}

#[test]
fn effects_share_one_atlas_and_look_as_they_do_alone() {
    let effects = Vec::from_iter(Preset::builtin_names().filter(|&it| it != "stress").map(builtin));
    // All of them at once would leave no row for their labels.
    effects.chunks(8).for_each(assert_share_one_atlas);
}

fn assert_share_one_atlas(effects: &[CompiledEffect]) {
    let (mut batch, view) = (Batch::new(), View::new([160, 160], 0.3));
    for effect in effects {
        batch.spawn(effect, Placement::default()).unwrap();
    }
    // By now they show the labels that they will below.
    batch.advance(0.3);
    let id = batch.frame().1.id();
    batch.clear();
    for effect in effects {
        let (handle, mut player) =
            (batch.spawn(effect, Placement::default()).unwrap(), Player::of(effect));
        batch.get_mut(handle).unwrap().set_seed(player.seed());
        batch.advance(0.3);
        player.seek(0.3);
        let alone =
            Canvas::new().draw(&player.frame(), effect.atlas(), &view, Alpha::Straight).to_vec();
        let (frame, atlas) = batch.frame();
        assert!(alone == Canvas::new().draw(&frame, atlas, &view, Alpha::Straight), "{effect:?}");
        assert_eq!(atlas.id(), id);
        batch.clear();
    }
}

#[test]
fn an_effect_that_has_been_loaded_twice_has_its_sprites_stored_once() {
    let mut batch = Batch::new();
    batch.spawn(&builtin("explosion"), Placement::default()).unwrap();
    let count = batch.frame().1.sheets().len();
    batch.spawn(&builtin("explosion"), Placement::default()).unwrap();
    assert_eq!(batch.frame().1.sheets().len(), count);
}

#[test]
fn too_many_sprites_are_refused_until_an_effect_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let with_64_images = |green: u8| {
        let emitter = |red: u8| {
            let image = image::RgbImage::from_pixel(1, 1, [red, green, 0].into());
            image.save(folder.path().join(format!("{red}.png"))).unwrap();
            format!("[[emitter]]; sprite = '{red}.png'; ")
        };
        CompiledEffect::new(&effect(&(0..64).map(emitter).collect::<String>()), &folder).unwrap()
    };
    let (mut batch, mut effects) = (Batch::new(), Vec::from_iter((1..=5).map(with_64_images)));
    let results: Vec<_> = effects.iter().map(|it| batch.spawn(it, Placement::default())).collect();
    assert!(results[..4].iter().all(Result::is_ok));
    assert!(results[4].as_ref().unwrap_err().to_string().contains("320 different sprites"));
    batch.clear();
    let mut other = Batch::new();
    other.spawn(&effects.remove(0), Placement::default()).unwrap();
    assert!(effects.iter().all(|it| batch.spawn(it, Placement::default()).is_ok()));
}

#[test]
fn ten_presets_for_uis_take_16_mib_and_give_it_back() {
    let (effects, mut batch) = (UI_PRESETS.map(builtin), at_scale(1.0));
    for effect in &effects {
        batch.spawn(effect, Placement::default()).unwrap();
        assert!(batch.frame().1.pixels().len() <= 16 * MIB, "{effect:?}");
    }
    batch.clear();
    let [confetti, ..] = { effects };
    assert!(batch.frame().1.pixels().len() <= MIB);
    assert!(confetti.atlas().pixels().len() <= MIB, "{:?}", confetti.atlas().size_px());
}

#[test]
fn a_host_that_uploads_only_the_changes_has_the_atlas_and_every_effect_looks_as_at_full_size() {
    let effects = Vec::from_iter(Preset::builtin_names().filter(|&it| it != "stress").map(builtin));
    let (mut batch, mut texture, view) =
        (at_scale(0.5), Texture::default(), View::new([99, 99], 0.5));
    let (mut uploaded, mut all) = (0, 0);
    for effect in effects.iter().chain(&effects[..5]) {
        let found = picture(&mut batch, effect, &view);
        let (full, mut player) = (Atlas::new(effect.effect(), "").unwrap(), Player::of(effect));
        player.seek(0.3);
        let mut canvas = Canvas::new();
        let wanted = canvas.draw(&player.frame(), &full, &view, Alpha::Premultiplied);
        let error: u32 = found.iter().zip(wanted).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
        let ink: u32 = wanted.iter().map(|&it| u32::from(it)).sum();
        assert!(50 * error <= ink, "{effect:?}: {error} of {ink}");

        let atlas = batch.frame().1;
        (uploaded, all) = (uploaded + texture.update(atlas), all + atlas.pixels().len());
        assert!(texture.pixels == atlas.pixels(), "{effect:?}");
        assert!(texture.pixels.len() <= 16 * MIB, "{effect:?}: {:?}", atlas.size_px());
    }
    assert!(5 * uploaded < all, "{uploaded} of {all}");
}

#[test]
fn a_sprite_gains_texels_as_it_is_shown_larger() {
    let text = "[[emitter]]; sprite = 'builtin:star'; size = 60; bursts = [{ count = 1 }]";
    let (star, mut batch) = (CompiledEffect::new(&effect(text), "").unwrap(), at_scale(1.0));
    let handle = batch.spawn(&star, Placement::default()).unwrap();
    let side_px = |batch: &mut Batch| batch.frame().1.sheets()[0].levels[0].cell_size[0];
    assert_eq!(side_px(&mut batch), 64);
    batch.get_mut(handle).unwrap().set_placement(Placement::default().scale(2.0));
    assert_eq!(side_px(&mut batch), 128);
    batch.set_screen_scale(2.0);
    assert_eq!(side_px(&mut batch), 256);
    assert!(!star.atlas().suits(&effect(&text.replace("60", "600"))));
}

proptest! {
    #![proptest_config(arbitrary::seeded(200))]

    #[test]
    fn no_quad_is_larger_than_its_sprite_was_made_for(effect in arbitrary::any_effect(), secs in 0.0..3.0) {
        let Ok(mut player) = Player::new(&effect) else { return Ok(()) };
        let largest = |emitter| largest_drawn_px(&effect, emitter, &Default::default());
        let largest_px = Vec::from_iter(effect.emitters.iter().map(largest));
        player.seek(secs);
        for quad in player.frame().iter() {
            let (size, most) = (picture_size(quad), glam::Vec2::from(largest_px[quad.emitter()]));
            prop_assert!(size.cmple(most * 1.001 + 1e-3).all(), "{size} for {most}");
        }
    }
}
