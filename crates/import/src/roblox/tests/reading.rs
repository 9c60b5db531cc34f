//! Reading real-world files: with several effects, with invalid values, truncated or damaged.

use proptest::prelude::*;
use spritz_core::arbitrary::seeded;
use spritz_core::effect::{Builtin, Sprite};

use super::*;
use crate::{Textures, texture_uri};

fn torch() -> InstanceBuilder {
    let flame = emitter(
        "Flamé",
        [
            ("Size", sequence(&[[0.0, 1.0, 0.5], [1.0, 0.0, 0.0]])),
            ("TextureContent", Content::from_uri("rbxassetid://42").into()),
            attributes([("EmitCount", "7".into())]),
        ],
    );
    let script = instance("Script", "Run", []).with_property("Source", "error('<never>')");
    instance("Part", "Torch", [flame, script]).with_property("Size", Vector3::new(1.0, 2.0, 3.0))
}

fn xml_of(model: InstanceBuilder) -> String {
    String::from_utf8(saved(model)[0].clone()).unwrap()
}

#[test]
fn emitters_group_by_parent_or_gui_under_safe_distinct_names() {
    let many = |count: usize| (0..count).map(|_| emitter("Same", []));
    let frame = |children: Vec<_>| instance("Frame", "Frame", children);
    let place = instance(
        "Folder",
        "Game",
        [
            instance("Part", "Fire", many(2)),
            instance("Part", "FIRE!", [instance("Attachment", "Attachment", many(1))]),
            instance("Part", "../..", many(300)),
            instance(
                "ScreenGui",
                "Shop",
                [frame(many(1).collect()), frame(vec![frame(many(2).collect())])],
            ),
        ],
    );
    for bytes in saved(place) {
        let import = open(&bytes).unwrap();
        let count =
            |index| import.preset(index, &Options::default()).unwrap().effect.emitters.len();
        let found: Vec<_> = import
            .entries()
            .iter()
            .enumerate()
            .map(|(index, it)| (it.name.as_str(), count(index)))
            .collect();
        assert_eq!(
            found,
            [("fire", 2), ("fire-2", 1), ("effect", 256), ("effect-2", 44), ("shop", 3)]
        );
        assert_eq!(
            ["FIRE!", "Fire", "fire-2", "SHOP", "ice"].map(|it| import.find(it)),
            [Some(1), Some(0), Some(1), Some(4), None]
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = xml_of(torch());
    let expected = first_of(&open(text.as_bytes()).unwrap()).effect;
    let unread = r#"<Properties><Vector3 name="Color3uint8">what?</Vector3><novel name="Novel"/>"#;
    for bytes in [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}<?xml version=\"1.0\" encoding=\"utf-16\"?>\n{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        format!("\n<!-- mine -->{}\n\n", text.replace("\n ", "").replace('"', "'")).into_bytes(),
        text.replace("<Properties>", unread).into_bytes(),
    ] {
        assert_eq!(first_of(&open(&bytes).unwrap()).effect, expected);
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let [xml, binary] = saved(torch());
    for (bytes, words) in [(&xml, "is cut short: it ends on line"), (&binary, "is cut short")] {
        for length in 20..bytes.len() - 1 {
            let error = open(&bytes[..length]).err().unwrap();
            assert!(
                error.contains("my model.rbxlx: ") && error.contains(words),
                "{length}: {error}"
            );
        }
    }
    let text = xml_of(torch());
    let line = text.lines().position(|it| it.contains("<NumberSequence")).unwrap() + 1;
    let deep = format!("<roblox version='4'>{}", "<Item class='Model'>".repeat(100_000));
    for (text, words) in [
        (String::new(), "is empty"),
        ("<svg></svg>".to_owned(), "is an SVG image"),
        ("name = 'x'".to_owned(), "is not a Roblox model"),
        (deep, "more than 200 deep"),
        (
            xml_of(instance("Part", "Bare", [instance("Fire", "Old", [])])),
            "has no ParticleEmitter; it has a Fire",
        ),
        (text.replace("0 1 0.5", "0 one 0.5"), &format!("line {line},")),
    ] {
        let error = open(text.as_bytes()).err().unwrap();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn too_large_a_file_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    assert!(Import::open(file.path()).err().unwrap().to_string().contains("256 MiB"));
}

#[test]
fn emitters_are_fired_as_their_attributes_say() {
    let timing = |is_enabled: bool, values| {
        let speed = ("Speed", range(1.0, 2.0));
        let model = instance(
            "Attachment",
            "A",
            [emitter("E", [("Enabled", is_enabled.into()), speed, values])],
        );
        let Emitter { rate, start, stop, bursts, .. } = imported(model).0.emitters.remove(0);
        (rate, start, stop, bursts)
    };
    let burst = |time, count| vec![Burst::new(time, count)];
    for name in ["EmitCount", "BurstCount", "Emit", "emit"] {
        for count in [Variant::from(" 20 "), 20f64.into(), 20f32.into(), 20i32.into()] {
            assert_eq!(
                timing(false, attributes([(name, count)])),
                (0.0, 0.0, None, burst(0.0, 20))
            );
        }
    }
    let all = attributes([
        ("EmitCount", 5f64.into()),
        ("EmitDelay", "0.25".into()),
        ("EmitDuration", 2f64.into()),
    ]);
    assert_eq!(timing(false, all), (20.0, 0.25, Some(2.25), burst(0.25, 5)));
    assert_eq!(timing(true, attributes([("EmitCount", 0f64.into())])), (20.0, 0.0, None, vec![]));
    for values in [attributes([]), attributes([("EmitCount", "lots".into())])] {
        assert_eq!(timing(false, values), (0.0, 0.0, None, burst(0.0, 16)));
    }
}

#[test]
fn messy_values_are_corrected_with_a_warning_each() {
    let (effect, warnings) = imported(instance(
        "Attachment",
        "A",
        [emitter(
            "E",
            [
                ("Rate", 255555f32.into()),
                ("Brightness", 1555f32.into()),
                ("Drag", f32::NAN.into()),
                ("Lifetime", range(-20.2, -3.0)),
                ("Speed", range(9.0, 2.0)),
                (
                    "Transparency",
                    sequence(&[
                        [0.0, 0.0, 0.0],
                        [0.5, f32::NAN, 0.0],
                        [0.5, 0.5, f32::INFINITY],
                        [1.0, 1.0, 0.0],
                    ]),
                ),
            ],
        )],
    ));
    for words in [
        "A.E.Rate: is 255555",
        "Brightness: is 1555",
        "Drag: is NaN",
        "Lifetime",
        "Speed",
        "Transparency",
    ] {
        assert!(warnings.contains(words), "{words} is not in {warnings}");
    }
    let it = &effect.emitters[0];
    assert_eq!(
        (it.rate, it.drag, it.lifetime, it.opacity.keys.len()),
        (400.0, 0.0, Range::fixed(1.0), 3)
    );
}

#[test]
fn a_texture_gets_a_stand_in_until_an_image_is_assigned_to_its_id() {
    let (data, import) = (TempDir::new().unwrap(), open(&saved(torch())[1]).unwrap());
    let options = Options { textures: Textures::new(Some(data.path())), ..Options::default() };
    let first = || import.preset(0, &options).unwrap().effect.emitters.remove(0);
    assert!(
        matches!(first().sprite, Sprite::Builtin(_)) && first().roblox_texture == "rbxassetid://42"
    );

    let mine = data.path().join("mine.png");
    image::RgbaImage::new(3, 5).save(&mine).unwrap();
    let copy = options.textures.assign("http://www.roblox.com/asset/?ID=42", &mine).unwrap();
    fs::remove_file(mine).unwrap();
    assert_eq!((first().sprite, copy.exists()), (Sprite::Image(copy.display().to_string()), true));
    assert_eq!(
        [" 42", "RBXASSETID://42 ", "https://x/asset?a=1&id=42&b"].map(texture_uri),
        ["rbxassetid://42"; 3]
    );

    let sprite =
        |name, properties: Vec<_>| imported(emitter(name, properties)).0.emitters.remove(0).sprite;
    let by_id = || ("TextureContent", Variant::from(Content::from_uri("rbxassetid://7")));
    assert_eq!(sprite("BigSmoke2", vec![by_id()]), Sprite::Builtin(Builtin::Smoke));
    assert_eq!(sprite("BigSmoke2", vec![]), Sprite::Builtin(Builtin::Sparkle));
    assert_eq!(
        sprite("Fire", vec![by_id(), ("FlipbookLayout", item(3))]),
        Sprite::Builtin(Builtin::Puff)
    );
}

fn wild() -> impl Strategy<Value = f32> + Clone {
    let edges = [0.0, -1.0, 1e-30, 1e9, f32::MAX, f32::MIN, f32::NAN, f32::INFINITY];
    prop_oneof![2 => -3.0..12.0f32, 1 => proptest::sample::select(edges.to_vec())]
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_numbers_give_an_effect_that_plays(numbers in proptest::collection::vec(wild(), 64), is_gui: bool) {
        let numbers = std::cell::RefCell::new(numbers.into_iter().cycle());
        let next = || numbers.borrow_mut().next().unwrap();
        let mut properties = vec![
            ("Acceleration", Vector3::new(next(), next(), next()).into()),
            ("SpreadAngle", Vector2::new(next(), next()).into()),
            attributes(["EmitCount", "EmitDelay", "EmitDuration", "SprayScale", "SprayMaxParticles", "SprayFlipbookGrid"].map(|it| (it, next().into()))),
        ];
        properties.extend(["Rate", "Drag", "Brightness", "TimeScale", "LightEmission", "LightInfluence", "ShapePartial", "ZOffset"].map(|it| (it, next().into())));
        properties.extend(["Lifetime", "Speed", "Rotation", "RotSpeed", "FlipbookFramerate"].map(|it| (it, range(next(), next()))));
        properties.extend(["Size", "Squash", "Transparency"].map(|it| (it, sequence(&[(); 2].map(|()| [next(), next(), next()])))));
        properties.extend(["Shape", "ShapeStyle", "Orientation", "EmissionDirection", "FlipbookLayout"].map(|it| (it, item(next() as u32 % 7))));
        let (class, size) = match is_gui {
            true => ("Frame", Variant::from(UDim2::new(UDim::new(next(), 50), UDim::new(next(), 0)))),
            false => ("Part", Vector3::new(next(), next(), next()).into()),
        };
        let (effect, _) = imported(instance(class, "Host", [emitter("E", properties)]).with_property("Size", size));
        for quad in quads(&effect, effect.duration / 2.0) {
            prop_assert!(quad.center().iter().chain(&quad.size()).all(|it| it.is_finite()), "{quad:?}");
        }
    }
}

#[test]
fn no_damaged_byte_makes_the_reader_panic() {
    let (tree, mut bytes) = (WeakDom::new(torch()), Vec::new());
    let plain = rbx_binary::Serializer::new().compression_type(rbx_binary::CompressionType::None);
    plain.serialize(&mut bytes, &tree, &[tree.root_ref()]).unwrap();
    let mut refusals = 0;
    for (index, flip) in (0..bytes.len()).flat_map(|it| [(it, 0x01), (it, 0xff)]) {
        bytes[index] ^= flip;
        refusals += usize::from((crate::roblox::FORMAT.read)("".as_ref(), &bytes).is_err());
        bytes[index] ^= flip;
    }
    assert!((100..bytes.len() * 2).contains(&refusals));
}

#[test]
fn every_property_that_is_not_at_its_default_is_used_or_named() {
    use rbx_reflection::{PropertyKind, PropertySerialization};

    let class = &rbx_reflection_database::get_bundled().classes["ParticleEmitter"];
    let is_saved = |name: &&str| {
        let kind = class.properties.get(name).map(|it| &it.kind);
        matches!(
            kind,
            Some(PropertyKind::Canonical { serialization: PropertySerialization::Serializes })
        )
    };
    let other = |usual: &Variant| -> Vec<Variant> {
        match usual {
            Variant::Bool(flag) => vec![(!flag).into()],
            Variant::Float32(number) => vec![(number * 0.5 + 0.25).into()],
            Variant::Int32(number) => vec![(number + 1).into()],
            Variant::Enum(usual) => vec![item(usual.to_u32() + 1)],
            Variant::NumberRange(_) => vec![range(2.0, 3.0)],
            Variant::NumberSequence(_) => vec![sequence(&[[0.0, 0.5, 0.0], [1.0, 0.25, 0.0]])],
            Variant::Vector2(_) => {
                [(9.0, 0.0), (0.0, 9.0)].map(|(x, y)| Vector2::new(x, y).into()).into()
            }
            Variant::Vector3(_) => vec![Vector3::new(0.0, 0.0, 9.0).into()],
            _ => Vec::new(),
        }
    };
    let frame = || {
        instance("Frame", "F", [])
            .with_property("Size", UDim2::new(UDim::new(0.0, 9), UDim::new(0.0, 9)))
    };
    let parents: [&dyn Fn() -> InstanceBuilder; 2] = [&frame, &|| instance("Attachment", "A", [])];
    let mut tried = 0;
    for parent in parents {
        // `ZOffset` only has an effect with a second emitter, and `LightInfluence` only with some
        // brightness.
        let import = |property: Option<(&'static str, Variant)>| {
            let properties = [("Brightness", 4f32.into())].into_iter().chain(property);
            imported(parent().with_children([
                emitter("E", properties),
                emitter("F", [("ZOffset", 0.1f32.into())]),
            ]))
        };
        let plain = import(None).0;
        for (&name, usual) in class.default_properties.iter().filter(|it| is_saved(it.0)) {
            for value in
                other(usual).into_iter().map(|it| if name == "ZOffset" { 2f32.into() } else { it })
            {
                let (effect, warnings) = import(Some((name, value.clone())));
                assert!(effect != plain || warnings.contains(name), "{name} = {value:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 60, "{tried}");
}
