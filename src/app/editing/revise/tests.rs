use proptest::prelude::*;
use spritz_core::Preset;
use spritz_core::arbitrary::{any_effect, choreographed_effect, effect_with_pieces, seeded};
use spritz_core::effect::*;

const TYPED: &str = r##"# My campfire
duration = 3.0   # three seconds
name = 'Campfire'

# Drawn first.
[[emitter]]
rate = 1_000
name = "smoke"
size = [
  [0, 10],   # small
  # The puff opens here.
  [0.5, 40.0],
  [1, 60],   # large
]
# Timing
stop = 2
drag = 2 # thick air

[emitter.shape] # the logs
kind = "Box"
size = [80, 10]

# Has no name.
[[emitter]]
color = { keys = "#F80" }
flipbook = { grid = [2, 2] }
shape.kind = "ellipse"
bursts = [
  { time = 0, count = 5 }, # first
  { time = 1, count = 9 } # second
]

[[emitter]]
name = "pops"

[[emitter.bursts]] # the only one
count = 3
# The end.
"##;

/// The text after an edit, which has to read back as the edited effect.
#[track_caller]
fn after(text: &str, edit: impl FnOnce(&mut Effect)) -> String {
    let mut effect = Preset::parse(text, "stem").unwrap().effect;
    edit(&mut effect);
    let revised = super::text(text, "stem", &effect, &Default::default(), [&Default::default(); 2]);
    let read = Preset::parse(&revised, "stem").unwrap_or_else(|it| panic!("{it}\n{revised}"));
    assert_eq!(read.effect, effect, "{revised}");
    revised
}

#[test]
fn no_edit_changes_no_byte() {
    for text in [TYPED, &TYPED.replace('\n', "\r\n"), ""] {
        assert_eq!(after(text, |_| {}), text);
    }
}

#[test]
fn an_edit_changes_only_its_own_value() {
    type Edit = fn(&mut Effect);
    let cases: [(Edit, &str, &str); 13] = [
        (|it| it.duration = 4.5, "3.0 ", "4.5 "),
        (|it| it.emitters[0].drag = 0.0, "drag = 2", "drag = 0"),
        (|it| it.emitters[0].size.keys[2].value = 70.0, "[1, 60]", "[1, 70]"),
        (|it| it.emitters[0].size.keys[1].envelope = 2.0, "40.0]", "40.0, 2]"),
        (|it| _ = it.emitters[0].size.keys.remove(0), "  [0, 10],   # small\n", ""),
        (
            |it| it.emitters[0].size.keys.insert(1, CurveKey::new(0.2, 5.0, 0.0)),
            "# small\n",
            "# small\n  [0.2, 5],\n",
        ),
        (|it| it.emitters[0].stop = None, "stop = 2\n", ""),
        (|it| it.emitters[0].start = 1.0, "\"smoke\"\n", "\"smoke\"\nstart = 1\n"),
        (|it| it.emitters[0].shape.as_mut().unwrap().edge = true, "10]\n", "10]\nedge = true\n"),
        (|it| it.emitters[1].color = Gradient::constant(Color::WHITE), "#F80", "#ffffff"),
        (
            |it| it.emitters[1].flipbook.as_mut().unwrap().random_start = true,
            "2] }",
            "2], random_start = true }",
        ),
        (|it| _ = it.emitters[1].bursts.remove(0), "  { time = 0, count = 5 }, # first\n", ""),
        (|it| it.emitters[2].bursts[0].count = 4, "count = 3", "count = 4"),
    ];
    for (edit, from, to) in cases {
        assert_eq!(after(TYPED, edit), TYPED.replacen(from, to, 1));
    }
}

#[test]
fn emitters_take_their_comments_along_and_keep_their_seeds() {
    let text = after(TYPED, |it| {
        it.emitters[0].name = "haze".to_owned();
        it.emitters.swap(0, 1);
        it.emitters.insert(2, Emitter::new("new"));
    });
    let in_order = ["# Has no", "\"emitter 2\"", "# Drawn first", "\"haze\"\nseed", "# the logs"];
    let in_order = in_order.into_iter().chain(["\n\n[[emitter]]\nname = \"new\"", "# the only"]);
    assert!(in_order.map(|part| text.find(part).expect(part)).is_sorted(), "{text}");
    assert_eq!(text.matches("# ").count(), TYPED.matches("# ").count());
}

#[test]
fn a_name_that_came_from_the_stem_is_written_under_another_stem() {
    let effect = Preset::parse("seed = 1\n", "old").unwrap().effect;
    assert_eq!(
        super::text("seed = 1\n", "new", &effect, &Default::default(), [&Default::default(); 2]),
        "name = \"old\"\nseed = 1\n"
    );
}

#[test]
fn a_clip_and_a_binding_go_from_any_form_to_any_other() {
    let forms = [
        "",
        "clip = 'host'\nbind.turn = 'p'",
        "clip.corner_radius = 4\nbind = { turn = { parameter = 'p', keys = [[0, 1], [1, 9]], smooth = true } }",
        "clip = { size = [9, 9] }\nbind.turn = { parameter = 'p', keys = [[0, 2, 'step'], [1, 3], [2, 0]] }",
        "[OWNER.clip]\nsize = [5, 5]\nat = [1, 2]\n[OWNER.bind.turn]\nparameter = 'p'\nkeys = [[0, 5]]",
    ];
    let text = |form: &str| {
        let [of_group, of_emitter] = ["group.g", "emitter"].map(|it| form.replace("OWNER", it));
        format!(
            "parameters.p.default = 0\n[group.g]\n{of_group}\n[[emitter]]\ngroup = 'g'\n{of_emitter}\n"
        )
    };
    for (from, to) in forms.into_iter().flat_map(|from| forms.map(|to| (from, to))) {
        let wanted = Preset::parse(&text(to), "").unwrap().effect;
        after(&text(from), |it| *it = Effect { name: it.name.clone(), ..wanted.clone() });
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_text_can_be_revised_to_any_effect([first, second] in [0; 2].map(|_| prop_oneof![any_effect(), choreographed_effect(), effect_with_pieces()])) {
        for start in [TYPED, "", "emitter = [{ rate = 1 }, { name = 'b' }]", &second.to_toml()] {
            let text = after(start, |it| *it = first.clone());
            after(&text, |it| *it = second.clone());
            after(&text, |it| it.emitters.reverse());
        }
    }
}
