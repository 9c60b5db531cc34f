use proptest::prelude::*;

use super::*;
use crate::arbitrary::{any_effect, seeded};
use crate::{Alpha, Canvas, Player, Preset, View};

fn picture(effect: &CompiledEffect, secs: f64) -> Vec<u8> {
    let mut player = Player::of(effect);
    player.seek(secs);
    let view = View::of_stage(effect.effect(), 0.25);
    Canvas::new().draw(&player.frame(), effect.atlas(), &view, Alpha::Premultiplied).to_vec()
}

/// Checks that the bundle shows the very same, both through its packed line and as a preset.
fn assert_looks_the_same(effect: &Effect, folder: &Path) {
    let (original, bundle) =
        (CompiledEffect::new(effect, folder).unwrap(), effect.to_bundle(folder).unwrap());
    let packed = CompiledEffect::from_bundle(&bundle).unwrap();
    let parsed =
        CompiledEffect::new(&Preset::parse(&bundle, "bundle").unwrap().effect, "").unwrap();
    assert!(packed.effect() == parsed.effect(), "{}", effect.name);
    for bundled in [packed, parsed] {
        assert!(bundled.atlas().pixels() == original.atlas().pixels(), "{}", effect.name);
        assert!(picture(&bundled, 0.4) == picture(&original, 0.4), "{}", effect.name);
    }
}

fn hit() -> String {
    Preset::builtin("hit").unwrap().effect.to_bundle("").unwrap()
}

#[test]
fn every_preset_looks_the_same_as_a_bundle() {
    for name in Preset::builtin_names() {
        assert_looks_the_same(&Preset::builtin(name).unwrap().effect, Path::new(""));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn packing_keeps_every_key(effect in any_effect()) {
        let text = &effect.to_toml();
        let mut packer = Packer { bytes: Vec::new(), text };
        effect.pack(&mut packer);
        let mut unpacker = Unpacker::new(&packer.bytes, text);
        prop_assert_eq!(Effect::unpack(&mut unpacker), effect);
        prop_assert!(unpacker.is_done());
    }
}

#[test]
#[cfg(feature = "art")]
fn users_art_and_text_go_inside() {
    use image::codecs::gif::GifEncoder;
    use image::{Delay, Frame, Rgba, RgbaImage};

    let folder = tempfile::tempdir().unwrap();
    let art = |nth: u32| {
        RgbaImage::from_fn(24, 10, |x, y| {
            Rgba([x * x, 25 * y, 90 * nth, 40 + x * y].map(|it| it as u8))
        })
    };
    art(0).save(folder.path().join("é b.webp")).unwrap();
    let frame =
        |nth| Frame::from_parts(art(nth), 0, 0, Delay::from_numer_denom_ms(100 + 70 * nth, 1));
    let gif = std::fs::File::create(folder.path().join("a.gif")).unwrap();
    GifEncoder::new(gif).encode_frames([0, 1, 2].map(frame)).unwrap();
    for keys in [
        "sprite = 'é b.webp'\naspect = 'sprite'",
        "sprite = ['a.gif', 'builtin:disc']",
        "shape = { kind = 'image', image = 'é b.webp', size = [90, 90] }",
        "sprite = 'text:+25'\naspect = [[0, 1], [1, 2]]",
        "sprite = ['text:1', 'text:200', 'é b.webp']",
    ] {
        let text =
            format!("name = {keys:?}\n[[emitter]]\nrate = 40\nsize = 60\nspeed = 99\n{keys}");
        assert_looks_the_same(&Preset::parse(&text, "test").unwrap().effect, folder.path());
    }
}

#[test]
fn an_edited_bundle_is_left_to_the_reader() {
    let bundle = hit();
    let edited = bundle.replacen("name = \"", "name = \"big ", 1);
    assert!(Preset::parse(&edited, "edited").unwrap().effect.name.starts_with("big "));
    for text in [&edited, &bundle[..bundle.len() - 9], "", "\n# packed for the web: "] {
        assert!(CompiledEffect::from_bundle(text).is_none());
    }
    assert!(CompiledEffect::from_bundle(&bundle).is_some());
}

#[test]
fn a_bundle_of_a_bundle_is_the_same() {
    assert_eq!(Preset::parse(&hit(), "hit").unwrap().effect.to_bundle("").unwrap(), hit());
}

/// A bundle with a right checksum, whose last line holds what no export would write.
fn forged(change: impl FnOnce(&mut Effect)) -> Option<CompiledEffect> {
    let mut effect = Preset::builtin("hit").unwrap().effect;
    change(&mut effect);
    CompiledEffect::from_bundle(&with_packed_line(&effect.to_toml(), &effect))
}

#[test]
fn a_forged_last_line_gets_past_no_limit() {
    assert!(forged(|it| it.seed = 9).is_some());
    assert!(forged(|it| it.stage[0] = 1 << 20).is_none());
    assert!(forged(|it| it.emitters[0].lifetime = crate::effect::Range::fixed(f64::NAN)).is_none());
    assert!(forged(|it| it.emitters = vec![it.emitters[0].clone(); 300]).is_none());
    assert!(
        forged(|it| (it.emitters[0].rate, it.emitters[0].max_particles) = (1e9, 1 << 30)).is_none()
    );

    let png = png::encode(&Picture::placeholder());
    let with_side = |side_px: u32| {
        let mut png = png.to_vec();
        png[16..20].copy_from_slice(&side_px.to_be_bytes());
        forged(|it| it.emitters[0].sprite = Sprite::Embedded(png.into()))
    };
    assert!(with_side(limits::SIDE_PX + 1).is_none() && with_side(u32::MAX).is_none());
    assert!(!with_side(0).unwrap().atlas().warnings().is_empty());
}

#[test]
fn endless_lists_in_a_last_line_take_bounded_memory_and_stack() {
    let lists = [7, 1].repeat(1 << 20);
    assert!(matches!(Sprite::unpack(&mut Unpacker::new(&lists, "")), Sprite::List(_)));
    // Each is a list's next item: the whole of the text, as a picture.
    let (text, item) =
        ("AAAA".repeat(1 << 18), [[1, 2].as_slice(), &[0; 4], &[0, 0, 16, 0]].concat());
    let pictures = item.repeat(100_000);
    let mut unpacker = Unpacker::new(&pictures, &text);
    assert!(Vec::<Sprite>::unpack(&mut unpacker).len() < 200 && !unpacker.is_done());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_last_line_with_any_bytes_changed_is_refused_or_plays(
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let effect = Preset::parse("[[emitter]]\nsprite = 'builtin:square'\ntrail = {}", "a").unwrap().effect;
        let mut packer = Packer { bytes: Vec::new(), text: "" };
        effect.pack(&mut packer);
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut packer.bytes) = byte);
        if let Some(compiled) = CompiledEffect::from_bundle(&with_line("", &packer.bytes)) {
            prop_assert!(!compiled.effect().problems().has_errors());
            let mut player = Player::of(&compiled);
            player.seek(0.3);
            prop_assert!(player.frame().len() as u64 <= limits::LIVE_PARTICLES);
        }
    }
}

#[test]
fn an_atlas_that_was_painted_elsewhere_is_taken_only_if_it_has_the_right_size() {
    let own = CompiledEffect::from_bundle(&hit()).unwrap().atlas().pixels().to_vec();
    let with = |pixels| {
        let prepared = super::Prepared { pixels, shapes: Vec::new() };
        CompiledEffect::from_bundle_with(&hit(), &|_| unreachable!(), Some(prepared)).unwrap()
    };
    assert!(with(vec![7; own.len()]).atlas().pixels().iter().all(|it| *it == 7));
    assert!(with(vec![7; own.len() + 4]).atlas().pixels() == own);
}

#[test]
fn a_shape_that_was_measured_elsewhere_is_taken_in_place_of_its_picture() {
    let bundle = |image: &str| {
        let text = format!(
            "[[emitter]]\nrate = 1\n[[emitter]]\nbursts = [{{ count = 50 }}]\n\
             shape = {{ kind = 'image', image = 'builtin:{image}', colors = true }}"
        );
        Preset::parse(&text, "test").unwrap().effect.to_bundle("").unwrap()
    };
    let quads = |effect: &CompiledEffect| Player::of(effect).particles().to_vec();
    let [cards, heart] =
        ["cards", "heart"].map(|it| CompiledEffect::from_bundle(&bundle(it)).unwrap());
    let prepared = super::Prepared { pixels: Vec::new(), shapes: cards.packed_shapes() };
    let given =
        CompiledEffect::from_bundle_with(&bundle("heart"), &|_| unreachable!(), Some(prepared));
    assert_eq!(quads(&given.unwrap()), quads(&cards));
    assert_ne!(quads(&heart), quads(&cards));
}

#[test]
fn a_picture_of_few_colours_has_a_palette_and_comes_back_the_same() {
    use image::{Rgba, RgbaImage};

    for count in [1, 256, 257] {
        let color = |nth: u32| Rgba([nth / 256, 0, 0, 255 - nth % 256].map(|it| it as u8));
        let image = RgbaImage::from_fn(300, 2, |x, y| color((x + y) % count));
        let file = png::encode(&Picture::Drawn(image.clone(), None));
        assert_eq!(file.windows(4).any(|it| it == b"PLTE"), count <= 256);
        assert_eq!(png::size_of_still(&file), Some([300, 2]));
        assert!(png::decode(&file).is_ok_and(|it| *it.whole() == image), "{count}");
    }
}
