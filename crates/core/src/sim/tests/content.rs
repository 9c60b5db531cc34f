//! The game's own texts and pictures.

use proptest::prelude::*;

use super::{assert_near, effect, quads_at};
use crate::effect::Color;
use crate::{
    Alpha, Batch, Canvas, CompiledEffect, Emit, GamePicture, Placement, Player, Preset, View,
    arbitrary,
};

const PARAMETERS: &str = "stage = [400, 200]; duration = 9; parameters.n.default = 48; parameters.tint.default = '#fff'; \
    parameters.who = { kind = 'text', default = 'Ann' }; parameters.pet = { kind = 'picture', default = 'builtin:star' }; \
    variant.rare = { who = '#fff', pet = 'builtin:cards' }";

fn compiled(emitter: &str) -> CompiledEffect {
    CompiledEffect::new(&effect(&format!("{PARAMETERS}; [[emitter]]; size = 40; {emitter}")), "")
        .unwrap()
}

fn texts_at(player: &mut Player, secs: f64) -> Vec<String> {
    player.seek(secs);
    player.texts().into_iter().map(|it| it.1).collect()
}

fn plain(size_px: [u32; 2], color: [u8; 4]) -> GamePicture {
    GamePicture::from_rgba(size_px, color.repeat((size_px[0] * size_px[1]) as usize)).unwrap()
}

fn pixels(player: &mut Player, effect: &CompiledEffect) -> Vec<[u8; 4]> {
    let view = View::of_stage(effect.effect(), 1.0);
    Canvas::new()
        .draw(&player.frame(), effect.atlas(), &view, Alpha::Premultiplied)
        .as_chunks()
        .0
        .to_vec()
}

#[test]
fn a_sprites_label_is_live_and_a_particle_keeps_its_own() {
    let keys = "sprite = 'label:{{{who}}} {n:,}'; animate.count_up = [[0, 0], [2, 100]]";
    let mut sprite = Player::of(&compiled(&format!("kind = 'sprite'; {keys}")));
    let mut particles = Player::of(&compiled(&format!("rate = 1; lifetime = 9; {keys}")));
    for player in [&mut sprite, &mut particles] {
        player.advance(1.5);
        player.set_parameter("who", "Bo").unwrap();
    }
    assert_eq!(texts_at(&mut sprite, 1.0), ["{Ann} 2,400"]);
    assert_eq!(texts_at(&mut sprite, 2.0), ["{Bo} 4,800"]);
    assert_eq!(texts_at(&mut particles, 2.0), ["{Ann} 0", "{Ann} 2,400", "{Bo} 4,800"]);
    sprite.set_variant("rare").unwrap();
    sprite.set_parameter("n", 1e12).unwrap();
    assert_eq!(texts_at(&mut sprite, 2.0), ["{#fff} 100,000,000,000,000"]);
}

#[test]
fn a_players_text_stays_one_line_of_text() {
    let effect = compiled("kind = 'sprite'; sprite = 'label:<{who}>'");
    let mut player = Player::of(&effect);
    for (text, shown) in [
        ("{n} {{", "{n} {{"),
        ("<b>&amp;\"'</text>", "<b>&amp;\"'</text>"),
        ("a\nb\r\0", "a b  "),
        ("e\u{301}\u{202E}x\u{2069}", "e\u{301}x"),
        ("שלום", "שלום"),
        ("", ""),
    ] {
        player.set_parameter("who", text).unwrap();
        assert_eq!(texts_at(&mut player, 0.0), [format!("<{shown}>")]);
        assert_eq!(player.particles()[0].size()[1], 40.0);
        assert!(pixels(&mut player, &effect).iter().any(|it| it[3] == 255), "{text}");
    }
    let error = player.set_parameter("who", "é".repeat(257)).unwrap_err().to_string();
    assert!(error.contains("more than 256 characters"), "{error}");
    assert!(player.set_parameter("who", 1.0).is_err() && player.set_parameter("n", "1").is_err());
}

#[test]
fn a_label_is_as_wide_as_its_ink_and_shrinks_to_its_max_width() {
    let effect = compiled("kind = 'sprite'; sprite = 'label:{n} of {who}'; max_width = 300");
    let mut player = Player::of(&effect);
    for (who, is_shrunk) in [("Al", false), ("Alexander the Greatest", true)] {
        player.set_parameter("who", who).unwrap();
        let [width, height] = player.particles()[0].size();
        assert_eq!(((width - 300.0).abs() < 1e-3, height < 40.0), (is_shrunk, is_shrunk));
        let ink = pixels(&mut player, &effect).into_iter().enumerate().filter(|it| it.1[3] > 128);
        let xs = Vec::from_iter(ink.map(|it| (it.0 % 400) as f32 - 199.5));
        let [left, right] =
            [f32::min, f32::max].map(|pick| xs.iter().copied().reduce(pick).unwrap());
        assert!(
            (left + width / 2.0).abs() < 4.0 && (right - width / 2.0).abs() < 4.0,
            "{left} {right} {width}"
        );
    }
}

#[test]
fn a_wide_picture_shrinks_to_its_max_width_in_its_own_proportions() {
    let mut player =
        Player::of(&compiled("kind = 'sprite'; sprite = 'parameter:pet'; max_width = 60"));
    for (size_px, shown_px) in [([8, 16], [20.0, 40.0]), ([24, 8], [60.0, 20.0])] {
        player.set_parameter("pet", &plain(size_px, [255; 4])).unwrap();
        assert_near(player.particles()[0].size().into(), shown_px, 1e-4);
    }
}

#[test]
fn max_width_counts_before_aspect_and_only_for_the_games_content() {
    let width = |keys: &str| {
        let effect = compiled(&format!("bursts = [{{ count = 1 }}]; max_width = 10; {keys}"));
        Player::of(&effect).particles()[0].size()[0].round()
    };
    for sprite in ["parameter:pet", "label:{who}"] {
        for aspect in ["2", "[[0, 2], [1, 3]]"] {
            assert_eq!(width(&format!("sprite = '{sprite}'; aspect = {aspect}")), 20.0);
        }
    }
    assert_eq!(width("sprite = 'builtin:star'; tiles = [2, 1]"), 20.0);
}

#[test]
fn an_outline_keeps_its_colour_behind_tinted_letters() {
    let effect = compiled(
        "kind = 'sprite'; sprite = 'label:I{n}'; color = '#f00'; outline = { width = 4, color = '#00f' }",
    );
    let pixels = pixels(&mut Player::of(&effect), &effect);
    let count = |color| pixels.iter().filter(|&&it| it == color).count();
    assert!(count([255, 0, 0, 255]) > 200 && count([0, 0, 255, 255]) > 400);
}

#[test]
fn letters_are_born_in_turn_at_their_places_and_the_run_ends_with_the_last() {
    let mut player = Player::of(&compiled(
        "sprite = 'label:{who} {n}'; letters = 0.1; bursts = [{ time = 1 }]; lifetime = 2",
    ));
    player.set_parameter("who", "e\u{301}👨‍👩‍👧").unwrap();
    assert_eq!(texts_at(&mut player, 1.15), ["e\u{301}", "👨‍👩‍👧"]);
    player.set_parameter("who", "Somebody else").unwrap();
    assert_eq!(texts_at(&mut player, 1.3), ["e\u{301}", "👨‍👩‍👧", "4", "8"]);
    assert!(player.particles().is_sorted_by_key(|it| it.center()[0]));
    assert_eq!(
        [3.29, 3.31].map(|secs| (texts_at(&mut player, secs).len(), player.is_finished())),
        [(1, false), (0, true)]
    );
}

#[test]
fn letters_and_numbers_take_their_places_in_either_direction() {
    let from_the_left = |label: &str| {
        let mut player = Player::of(&compiled(&format!(
            "sprite = 'label:{label}'; letters = 0; bursts = [{{}}]; [parameters.first]; kind = 'text'; \
             default = 'אב'; [parameters.last]; kind = 'text'; default = 'גד'"
        )));
        let mut letters =
            Vec::from_iter(texts_at(&mut player, 0.0).into_iter().zip(player.particles().to_vec()));
        letters.sort_by(|a, b| a.1.center()[0].total_cmp(&b.1.center()[0]));
        Vec::from_iter(letters.into_iter().map(|it| it.0)).join("|")
    };
    assert_eq!(from_the_left("a אב!"), "a|ב|א|!");
    assert_eq!(from_the_left("אב {n} cd!"), "!|4|8|c|d|ב|א");
    assert_eq!(from_the_left("سلام {n}"), "4|8|سلام");
    assert_eq!(from_the_left("a\u{2003}{first}>{last}"), "a|ב|א|>|ד|ג");
}

#[test]
fn no_outline_covers_another_letter() {
    let red = |outline: &str| {
        let effect = compiled(&format!(
            "sprite = 'label:HHH'; letters = 0; bursts = [{{}}]; color = '#f00'; {outline}"
        ));
        pixels(&mut Player::of(&effect), &effect)
            .into_iter()
            .filter(|&it| it == [255, 0, 0, 255])
            .count()
    };
    assert!(red("outline.width = 10") as f64 > 0.95 * red("outline.width = 1") as f64);
}

#[test]
fn a_value_that_is_set_outlasts_a_variant_unless_one_names_it() {
    let mut effect = compiled("").effect().clone();
    [("n", "7"), ("who", "Bo")].iter().for_each(|it| effect.apply_setting(it.0, it.1).unwrap());
    effect.apply_variant("rare").unwrap();
    assert_eq!((effect.parameters[0].default, effect.is_varied("n")), (7.0.into(), false));
}

#[test]
fn pieces_and_labels_warn_of_just_what_they_lose() {
    for (keys, warning) in [
        ("tiles = [2, 2]; bursts = [{}]; max_particles = 10", ""),
        ("tiles = [2, 2]; bursts = [{}]; pivot = [0, 0]", "turn about their own centres"),
        ("sprite = 'label:a'; rate = 1; animate.fill = 0.5", "which a label is not"),
    ] {
        let warnings = Preset::parse(&format!("[[emitter]]; {keys}").replace("; ", "\n"), "test")
            .unwrap()
            .warnings;
        assert!(
            warnings.to_string().contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{warnings}"
        );
    }
}

#[test]
fn a_burst_has_its_own_values_and_so_have_its_children() {
    let effect = compiled(
        "name = 'a'; sprite = 'label:{n}'; bind.birth_color = 'tint'; [[emitter]]; sprite = 'label:{who}'; \
         parent = { emitter = 'a', on = 'flight' }; bursts = [{ time = 0.5, count = 1 }]; bind.opacity = 'n'",
    );
    let mut player = Player::of(&effect);
    let values = [("n", 7.0.into()), ("who", "Bo".into()), ("tint", Color::rgb(255, 0, 0).into())];
    player.emit_with_values(Emit::new(1), &values).unwrap();
    player.emit(1);
    assert_eq!(texts_at(&mut player, 0.6), ["7", "48", "Bo", "Ann"]);
    assert_eq!([0, 1].map(|nth| player.particles()[nth].color()[1]), [0.0, 1.0]);

    let mut player = Player::of(&compiled("bind.size = 'n'"));
    let error = player.emit_with_values(Emit::new(1), &values[..1]).unwrap_err().to_string();
    assert!(
        error.contains("one burst cannot have its own") && player.frame().is_empty(),
        "{error}"
    );
}

#[test]
fn a_picture_has_its_own_proportions_and_a_particle_keeps_it() {
    let effect = compiled(
        "sprite = 'parameter:pet'; rate = 1; lifetime = 9; speed = 90; direction = 0; position = [-100, 0]",
    );
    let mut player = Player::of(&effect);
    player.advance(0.5);
    player.set_parameter("pet", &plain([20, 10], [0, 255, 0, 255])).unwrap();
    player.advance(1.0);
    player.set_variant("rare").unwrap();
    player.advance(0.5);
    let widths = Vec::from_iter(player.particles().iter().map(|it| it.size()[0].round()));
    assert_eq!(widths, [40.0, 80.0, 29.0]);
    let green =
        pixels(&mut player, &effect).into_iter().filter(|&it| it == [0, 255, 0, 255]).count();
    assert_eq!(green, 80 * 40);
    for (size_px, bytes) in [([0, 1], 0), ([4097, 1], 4 * 4097), ([2, 2], 17)] {
        assert!(GamePicture::from_rgba(size_px, vec![0; bytes]).is_err());
    }
}

#[test]
fn a_late_picture_shows_once_it_arrives_and_a_broken_one_gives_way_to_the_default() {
    let effect = compiled("sprite = 'parameter:pet'; tiles = [2, 2]; bursts = [{}]");
    let default = pixels(&mut Player::of(&effect), &effect);
    for arrival in [Some(plain([8, 8], [0, 0, 255, 255])), None] {
        let (mut player, picture, is_broken) =
            (Player::of(&effect), GamePicture::awaited(), arrival.is_none());
        player.set_parameter("pet", &picture).unwrap();
        assert!(!picture.is_missed() && player.frame().is_empty() && picture.is_missed());
        picture.arrive(arrival);
        player.show_arrived_pictures();
        let shown = pixels(&mut player, &effect);
        assert_eq!(
            (shown == default, shown[100 * 400 + 200] == [0, 0, 255, 255]),
            (is_broken, !is_broken)
        );
    }
}

#[test]
fn changing_numbers_redraw_no_atlas_and_changing_texts_leave_its_size_flat() {
    let (mut batch, effect) =
        (Batch::new(), compiled("sprite = 'label:{who} -{n}'; lifetime = 0.1; outline = {}"));
    let handle = batch.spawn(&effect, Placement::default()).unwrap();
    batch.get_mut(handle).unwrap().set_kept(true);
    let mut hit = |name: &str, value: crate::Value| {
        batch.get_mut(handle).unwrap().emit_with_values(Emit::new(1), &[(name, value)]).unwrap();
        batch.advance(1.0 / 60.0);
        let (frame, atlas) = batch.frame();
        assert!(!frame.is_empty());
        (atlas.id(), atlas.pixels().len())
    };
    let first = hit("n", 1.0.into());
    assert!((0..1000).all(|nth| hit("n", f64::from(37 * nth).into()) == first));
    let [early, late] = [100..200, 200..400]
        .map(|names| names.map(|nth| hit("who", format!("Player {nth}").into()).1).max());
    assert!(late <= early, "{early:?} {late:?}");
}

#[test]
fn what_finds_no_row_is_left_out_and_counted() {
    let mut player = Player::of(&compiled("sprite = 'parameter:pet'"));
    for _ in 0..260 {
        player.emit_with_values(Emit::new(1), &[("pet", (&plain([1, 1], [9; 4])).into())]).unwrap();
    }
    assert_eq!((player.frame().len(), player.stats().left_out), (255, 5));
}

#[test]
fn a_mistake_in_a_label_or_a_parameter_is_named() {
    for (keys, cause) in [
        ("sprite = 'label:{whoo}'", "did you mean `who`"),
        ("sprite = 'label:a}'", "brace with no partner"),
        ("sprite = 'label:{n:x}'", "unknown format"),
        ("sprite = 'label:{who:,}'", "takes no format"),
        ("sprite = 'label:{pet}'", "is a picture"),
        ("sprite = 'label:{tint}'", "neither a text nor a number"),
        ("sprite = 'label:{n}{n}{n}{n}{n}{n}{n}{n}{n}'", "more than 8"),
        ("sprite = 'parameter:who'", "is no picture"),
        ("sprite = ['parameter:pet', 'builtin:star']", "cannot be a label or a parameter"),
        ("scroll.mask = 'label:a'", "cannot be a label or a parameter"),
        ("bind.size = 'who'", "is a text"),
        ("sprite = 'label:a'; letters = 0.1; rate = 1", "bursts only"),
        ("tiles = [65, 1]", "at most 64"),
        ("assemble = true; floor = {}", "cannot be used with"),
        ("[parameters.a]; default = 'Dragon'", "kind = \"text\""),
    ] {
        let text = format!("{PARAMETERS}; [[emitter]]; {keys}").replace("; ", "\n");
        let error = Preset::parse(&text, "test").unwrap_err().to_string();
        assert!(error.contains(cause), "{keys}: {error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..arbitrary::seeded(40) })]

    #[test]
    fn a_run_with_content_can_be_sought_again_and_forgetting_its_input_changes_nothing(
        effect in arbitrary::effect_with_pieces(),
        acts in prop::collection::vec((0.01..0.4, 0..5u32, "[a-c ]{0,6}"), 1..20),
    ) {
        let measures = crate::Atlas::new(&effect, "").unwrap().measures().clone();
        let [mut forgetful, mut remembering] = [(); 2].map(|()| Player::with_measures(&effect, &measures).unwrap());
        forgetful.set_history_secs(0.0);
        remembering.set_history_secs(60.0);
        let mut seen = Vec::new();
        for (step_secs, choice, text) in acts {
            let picture = plain([1 + text.len() as u32, 3], [9; 4]);
            for player in [&mut forgetful, &mut remembering] {
                player.advance(step_secs);
                match choice {
                    0 => player.set_parameter("who", &*text),
                    1 => player.set_parameter("pet", &picture),
                    2 => player.set_parameter("power", text.len() as f64 / 4.0),
                    _ => player.emit_with_values(Emit::new(2), &[("who", text.clone().into()), ("pet", (&picture).into())]),
                }.unwrap();
            }
            seen.push((forgetful.time_secs(), forgetful.frame().to_vec(), forgetful.texts()));
            prop_assert!(!forgetful.is_finished() || forgetful.frame().is_empty());
        }
        for (secs, quads, texts) in seen.into_iter().rev() {
            let again = quads_at(&mut remembering, secs);
            prop_assert_eq!(again.iter().zip(&quads).find(|it| it.0 != it.1), None, "at {}", secs);
            prop_assert_eq!(again.len(), quads.len(), "at {}", secs);
            prop_assert_eq!(remembering.texts(), texts);
        }
    }
}

#[test]
fn a_line_of_letters_is_set_once_and_not_for_each_letter() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use crate::effect::typeface::Typeface;

    static LETTERS_READ: AtomicUsize = AtomicUsize::new(0);
    struct Counting;
    impl Typeface for Counting {
        fn width(&self, _: &str) -> f32 {
            0.5
        }
        fn draw(&self, _: &str, _: f32, _: [u32; 2], _: &mut [u8]) {}
        fn first_letter_bytes(&self, _: &str) -> usize {
            LETTERS_READ.fetch_add(1, Ordering::Relaxed);
            1
        }
    }
    let line = format!("sprite = 'label:{}'; letters = 0.001; bursts = [{{}}]", "a".repeat(200));
    let bundle = effect(&format!("[[emitter]]; {line}")).to_bundle("").unwrap();
    let compiled = CompiledEffect::from_bundle_with(&bundle, &|_| Ok(Box::new(Counting)), None);
    let mut player = Player::of(&compiled.unwrap());
    assert_eq!(quads_at(&mut player, 0.5).len(), 200);
    assert!((200..=600).contains(&LETTERS_READ.load(Ordering::Relaxed)), "{LETTERS_READ:?}");
}

#[test]
fn labels_that_look_alike_are_painted_once_and_may_be_painted_ahead() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use crate::effect::typeface::Typeface;
    use crate::effect::values::number_format::NUMBER_CHARACTERS;

    static DRAWN: AtomicUsize = AtomicUsize::new(0);
    struct Counting;
    impl Typeface for Counting {
        fn width(&self, _: &str) -> f32 {
            0.5
        }
        fn draw(&self, _: &str, _: f32, _: [u32; 2], _: &mut [u8]) {
            DRAWN.fetch_add(1, Ordering::Relaxed);
        }
    }
    let twins = "; [[emitter]]; kind = 'sprite'; sprite = 'label:{who}{n}'".repeat(2);
    let bundle = effect(&format!("{PARAMETERS}{twins}")).to_bundle("").unwrap();
    let compiled =
        CompiledEffect::from_bundle_with(&bundle, &|_| Ok(Box::new(Counting)), None).unwrap();
    let drawn = || DRAWN.swap(0, Ordering::Relaxed);
    let steps = std::iter::from_fn(|| compiled.paint_label_ahead().then(drawn));
    assert_eq!(Vec::from_iter(steps), [1; 1 + NUMBER_CHARACTERS.len()]);

    let mut batch = Batch::new();
    let handle = batch.spawn(&compiled, Placement::default()).unwrap();
    assert_eq!((batch.frame().0.len(), drawn()), (6, 0));
    batch.get_mut(handle).unwrap().set_parameter("who", "Bo").unwrap();
    assert_eq!((batch.frame().0.len(), drawn()), (6, 1));
}

#[test]
fn a_small_atlas_gets_small_texts() {
    let label = compiled("kind = 'sprite'; sprite = 'label:{n} {who}'; outline = {}");
    let texels = |side_px: u32| {
        let mut player = Player::of(&label);
        player
            .set_atlas(&crate::Atlas::within(side_px, label.effect(), "".as_ref()).unwrap().into());
        let frame = player.frame();
        let sheets = frame.own_atlas.unwrap().0.sheets();
        sheets.iter().map(|it| it.texels_of(&it.levels[0])).sum::<u64>()
    };
    assert!(5 * texels(512) < texels(8192), "{} and {}", texels(512), texels(8192));
}

#[test]
fn a_dropped_effects_texts_leave_the_atlas() {
    let (label, mut batch) =
        (compiled("kind = 'sprite'; sprite = 'label:{n} {who}'"), Batch::new());
    let handle = batch.spawn(&label, Placement::default()).unwrap();
    assert!(batch.frame().1.pixels().len() > 1 << 19);
    batch.remove(handle);
    drop(label);
    assert!(batch.frame().1.pixels().len() <= 1 << 18);
}
