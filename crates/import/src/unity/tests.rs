//! Unity cannot be run here, so each value below is worked out from what its manual says.

use std::path::Path;

use glam::{DVec2, Vec2};
use spritz_core::effect::{
    Blend, Builtin, Color, Emitter, FlipbookMode, Range, ShapeKind, Sprite, Trigger,
};
use spritz_core::{Effect, Preset};

use crate::testing::{Folder, assert_says, open, quads};
use crate::{Import, Options};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/imports/unity/Assets");
const HEAD: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
const SOFT_DOT: &str = "m_Materials: [{fileID: 10301, guid: 0000000000000000f000000000000000}]";
const ONE_BURST: &str = "EmissionModule: {m_Bursts: [{countCurve: 1}]}";
/// It turns the system's z, along which a cone opens, upward.
const UPRIGHT: &str = "m_LocalRotation: {x: -0.7071068, y: 0, z: 0, w: 0.7071068}";

/// A prefab of one system. Each part is the entries of a mapping.
fn prefab(system: &str, transform: &str, renderer: &str) -> String {
    let object = |class, id, fields| {
        format!("--- !u!{class} &{id}\nObject: {{m_GameObject: {{fileID: 1}}, {fields}}}\n")
    };
    let objects =
        [object(198, 2, system), object(4, 3, transform), object(199, 4, renderer)].concat();
    format!("{HEAD}--- !u!1 &1\nGameObject: {{m_Name: Dust}}\n{objects}")
}

/// With 100 px to a unit.
fn import(folder: &Folder, name: &str, text: &str) -> Preset {
    let import = Import::open(&folder.write(name, text).path().join(name)).unwrap();
    import.preset(0, &Options { keeps_size: true, ..Options::default() }).unwrap()
}

fn effect(system: &str, transform: &str) -> Effect {
    import(&Folder::new(), "a.prefab", &prefab(system, transform, SOFT_DOT)).effect
}

fn fixture(name: &str) -> Preset {
    Import::open(&Path::new(ASSETS).join(name)).unwrap().preset(0, &Options::default()).unwrap()
}

/// Where each particle is, from the emitter's position.
fn places(effect: &Effect, secs: f64) -> Vec<DVec2> {
    let origin = DVec2::from(effect.emitters[0].position);
    quads(effect, secs).iter().map(|it| Vec2::from(it.center()).as_dvec2() - origin).collect()
}

#[test]
fn a_particle_moves_as_the_manual_says() {
    let dampened = 100.0 + 300.0 * (1.0 - 0.9f64.powi(30)) / (-30.0 * 0.9f64.ln());
    for (modules, expected) in [
        ("InitialModule: {startSpeed: 4, gravityModifier: 0.5}", [0.0, -400.0 + 245.25]),
        (
            "InitialModule: {startSpeed: 4, gravityModifier: 0.5}, simulationSpeed: 0.5",
            [0.0, -200.0 + 61.3],
        ),
        ("InitialModule: {startSpeed: 0}, ForceModule: {x: 2, z: 1}", [100.0, -50.0]),
        ("InitialModule: {startSpeed: 0}, VelocityModule: {y: 1, inWorldSpace: 1}", [0.0, -100.0]),
        ("InitialModule: {startSpeed: 2}, VelocityModule: {speedModifier: 0.25}", [0.0, -50.0]),
        (
            "InitialModule: {startSpeed: 4}, ClampVelocityModule: {magnitude: 1, dampen: 0.1}",
            [0.0, -dampened],
        ),
        ("InitialModule: {startSpeed: 4}, ForceModule: {enabled: 0, x: 9}", [0.0, -400.0]),
    ] {
        let found = places(&effect(&format!("{modules}, {ONE_BURST}"), UPRIGHT), 1.0)[0];
        assert!(found.distance(expected.into()) < 1.5, "{modules}: {found}");
    }
}

#[test]
fn each_shape_is_seen_from_the_front() {
    let emitter = |shape: &str, transform| -> Emitter {
        effect(
            &format!("InitialModule: {{startSpeed: 2}}, ShapeModule: {{{shape}}}, {ONE_BURST}"),
            transform,
        )
        .emitters
        .remove(0)
    };
    let circle = emitter("type: 10, radius: {value: 2}, radiusThickness: 0.25", "");
    let shape = circle.shape.unwrap();
    assert_eq!((shape.kind, shape.size, shape.thickness), (ShapeKind::Ring, [400.0; 2], 50.0));
    assert_eq!((shape.is_radial(), circle.spread, circle.speed), (true, 0.0, Range::fixed(200.0)));

    let edge = emitter("type: 12, radius: 1.5", "m_LocalRotation: {z: 0.258819, w: 0.9659258}");
    assert_eq!(
        (edge.shape.unwrap().size, edge.angle, edge.direction),
        ([300.0, 0.0], -30.0, -90.0)
    );

    let rain = emitter("type: 5, m_Scale: {x: 6, y: 9, z: 1}, m_Rotation: {x: 90, y: 0, z: 0}", "");
    assert_eq!(
        (rain.shape.unwrap().size, rain.direction, rain.speed),
        ([600.0, 100.0], 90.0, Range::fixed(200.0))
    );

    let cone = emitter("type: 4, angle: 30, radius: 0.0001", UPRIGHT);
    assert!(cone.direction == -90.0 && (24.0..30.0).contains(&cone.spread), "{cone:?}");
}

#[test]
fn a_ball_and_a_circle_on_edge_have_their_spread() {
    // Each axis has a third of the square of a sphere's radius, and half of a circle's.
    for (kind, transform, shares) in [(0, "", [1.0 / 3.0; 2]), (10, UPRIGHT, [0.5, 0.0])] {
        let modules = format!(
            "InitialModule: {{startSpeed: 2, maxNumParticles: 4000}}, ShapeModule: {{type: {kind}, radius: 0.5, radiusThickness: 0}}, \
             EmissionModule: {{m_Bursts: [{{countCurve: 4000}}]}}"
        );
        let all = places(&effect(&modules, transform), 1.0);
        let spread =
            (all.iter().map(|it| it * it).sum::<DVec2>() / all.len() as f64).map(f64::sqrt);
        let expected = DVec2::from(shares).map(f64::sqrt) * 250.0;
        assert!(
            spread.distance(expected) < 0.1 * expected.length(),
            "{kind}: {spread} for {expected}"
        );
    }
}

#[test]
fn a_loop_repeats_its_bursts_and_a_full_system_slows_down() {
    let bursts = "EmissionModule: {m_Bursts: [{time: 0.5, countCurve: 3, cycleCount: 0, repeatInterval: 0.5}]}";
    let looped = effect(
        &format!(
            "lengthInSec: 2, looping: 1, startDelay: 1, InitialModule: {{startLifetime: 0.25}}, {bursts}"
        ),
        "",
    );
    let counts = [0.6, 1.6, 2.6, 3.1, 3.6, 101.6].map(|secs| quads(&looped, secs).len());
    assert_eq!(counts, [0, 3, 3, 0, 3, 3]);

    let full = "looping: 1, prewarm: 1, InitialModule: {startLifetime: 2, maxNumParticles: 40}, EmissionModule: {rateOverTime: 500}";
    assert_eq!(quads(&effect(full, ""), 0.01).len(), 40);
}

#[test]
fn an_old_file_has_its_own_ranges_colours_and_bursts() {
    let range = "{minMaxState: 3, scalar: 2, minCurve: {m_Curve: [{time: 0, value: 0.25}]}, maxCurve: {m_Curve: [{time: 0, value: 1}]}}";
    let modules = format!(
        "speed: 1, InitialModule: {{startLifetime: {range}, startColor: {{maxColor: {{rgba: 2147516671}}}}}}, \
         EmissionModule: {{rate: 7, cnt0: 9, time0: 0.5, cnt1: 30, m_BurstCount: 1}}"
    );
    let emitter = &effect(&modules, "").emitters[0];
    assert_eq!((emitter.lifetime, emitter.rate), (Range::new(0.5, 2.0), 7.0));
    assert_eq!(Vec::from_iter(emitter.bursts.iter().map(|it| (it.time, it.count))), [(0.5, 9)]);
    assert_eq!(
        (emitter.color.keys[0].color, (emitter.opacity.highest() * 255.0).round()),
        (Color([255, 128, 0]), 128.0)
    );
}

#[test]
fn a_prefab_has_its_sub_emitters_and_what_its_materials_lead_to() {
    let preset = fixture("Firework.prefab");
    let [rocket, stars] = &preset.effect.emitters[..] else { panic!() };
    let parent = stars.parent.as_ref().unwrap();
    assert_eq!(
        (parent.emitter.as_str(), parent.on, parent.inherit_color),
        ("Rocket", Trigger::Death, true)
    );
    // Its shader adds light, whatever factors the material has left over.
    assert_eq!((&stars.sprite, stars.additive), (&Sprite::Image("Spark.png".into()), 1.0));
    assert!(rocket.trail.is_some() && rocket.other_color.is_some() && stars.speed_stretch == 0.05);
    assert!(preset.sources.iter().any(|it| it.ends_with("Spark.mat")));
}

#[test]
fn a_variant_overrides_its_source() {
    let effect = fixture("Big Firework.prefab").effect;
    let [rocket, stars] = &effect.emitters[..] else { panic!() };
    assert_eq!(
        (stars.name.as_str(), &rocket.sprite),
        ("Big stars", &Sprite::Builtin(Builtin::Glow))
    );
    assert_eq!(
        Vec::from_iter(stars.bursts.iter().map(|it| (it.time, it.count))),
        [(0.0, 40), (0.25, 40)]
    );
    assert_eq!(stars.parent.as_ref().unwrap().emitter, "Rocket");
}

/// A project whose prefab has a material with these fields, which may name the picture `aa` and the shader `bb`.
fn with_material(material: &str, system: &str) -> Preset {
    let folder = Folder::new();
    folder
        .picture("Assets/Art/é.png", [16, 8])
        .write("Assets/Art/é.png.meta", "\u{feff}guid: AA\r\n");
    folder
        .write("Assets/s.shader", "Pass {\n  Blend DstColor Zero\n}")
        .write("Assets/s.shader.meta", "guid: bb");
    folder
        .write("Assets/m.mat", format!("{HEAD}--- !u!21 &1\nMaterial: {{{material}}}"))
        .write("Assets/m.mat.meta", "guid: cc");
    import(
        &folder,
        "Assets/Fx/a.prefab",
        &prefab(&format!("{ONE_BURST}, {system}"), "", "m_Materials: [{fileID: 1, guid: cc}]"),
    )
}

#[test]
fn a_material_blends_as_its_shader_says() {
    let factors = "m_SavedProperties: {m_Floats: [{_SrcBlend: 5}, {_DstBlend: 1}]}";
    for (shader, blend, additive) in [
        ("{fileID: 203, guid: 0000000000000000f000000000000000}", Blend::Normal, 0.0),
        ("{fileID: 202, guid: 0000000000000000f000000000000000}", Blend::Screen, 0.0),
        ("{fileID: 211, guid: 0000000000000000f000000000000000}", Blend::Normal, 1.0),
        ("{fileID: 4800000, guid: 0406db5a14f94604a8c57ccfbc9f3b46}", Blend::Normal, 1.0),
        ("{fileID: 4800000, guid: bb}", Blend::Multiply, 0.0),
    ] {
        let emitter =
            &with_material(&format!("m_Shader: {shader}, {factors}"), "").effect.emitters[0];
        assert_eq!((emitter.blend, emitter.additive), (blend, additive), "{shader}");
    }
}

#[test]
fn a_material_has_its_parents_texture_by_whatever_name() {
    let folder = Folder::new();
    let material = |fields| format!("{HEAD}--- !u!21 &1\nMaterial: {{{fields}}}");
    folder.picture("a.png", [4, 4]).write("a.png.meta", "guid: aa");
    folder
        .write(
            "b.mat",
            material(
                "m_SavedProperties: {m_TexEnvs: [{_Albedo: {m_Texture: {fileID: 1, guid: aa}}}]}",
            ),
        )
        .write("b.mat.meta", "guid: bb");
    folder
        .write(
            "c.mat",
            material("m_Parent: {fileID: 1, guid: bb}, m_SavedProperties: {m_TexEnvs: []}"),
        )
        .write("c.mat.meta", "guid: cc");
    let preset =
        import(&folder, "a.prefab", &prefab(ONE_BURST, "", "m_Materials: [{fileID: 1, guid: cc}]"));
    assert_eq!(preset.effect.emitters[0].sprite, Sprite::Image("a.png".into()));
    assert_says(preset.warnings, &["that of \"_Albedo\" is taken"]);
}

#[test]
fn a_variant_adds_a_first_burst_and_removes_an_object_with_its_children() {
    let folder = Folder::new();
    let child = "--- !u!1 &5\nA: {m_Name: Holder}\n--- !u!4 &6\nA: {m_GameObject: {fileID: 5}}\n--- !u!1 &7\nA: {m_Name: Gone}\n\
        --- !u!4 &8\nA: {m_GameObject: {fileID: 7}, m_Father: {fileID: 6}}\n--- !u!198 &9\nA: {m_GameObject: {fileID: 7}}\n";
    folder
        .write("a.prefab", prefab("EmissionModule: {m_Bursts: []}", "", SOFT_DOT) + child)
        .write("a.prefab.meta", "guid: aa");
    let change = |path, value| {
        format!(
            "{{target: {{fileID: 2}}, propertyPath: 'EmissionModule.m_Bursts.Array.{path}', value: {value}}}"
        )
    };
    let changes = [
        change("size", 1.0),
        change("data[0].countCurve.scalar", 2.0),
        change("data[0].probability", 0.1),
    ]
    .join(",");
    let variant = format!(
        "{HEAD}--- !u!1001 &64\nA: {{m_SourcePrefab: {{fileID: 1, guid: aa}}, \
         m_Modification: {{m_Modifications: [{changes}], m_RemovedGameObjects: [{{fileID: 5}}]}}}}"
    );
    let preset = import(&folder, "b.prefab", &variant);
    let [emitter] = &preset.effect.emitters[..] else { panic!() };
    assert_eq!(emitter.bursts[0].count, 1);
    assert_says(preset.warnings, &["fires at random"]);
}

#[test]
fn a_text_as_only_unity_writes_it_is_no_error() {
    let objects = "--- !u!1 &7\nGameObject:\n  a: 'Hello\n\n'\n  m_Name: \"\\uD83D\\uDE00 \\uD55C\"\n--- !u!114 &8\n: : [\n";
    assert_eq!(open(prefab(ONE_BURST, "", SOFT_DOT) + objects).unwrap().effect.emitters.len(), 1);
}

#[test]
fn a_sheet_plays_whole_by_rows_or_as_listed_sprites() {
    // An old material repeats the key `data`.
    let material = "m_SavedProperties: {m_TexEnvs: {data: {first: {name: _Bump}}, data: {first: {name: _MainTex}, second: {m_Texture: {fileID: 1, guid: aa}}}}}";
    let rising = "frameOverTime: {minMaxState: 1, scalar: 0.9999, maxCurve: {m_Curve: [{time: 0, value: 0, outSlope: 1}, {time: 1, value: 1, inSlope: 1}]}}";
    for (settings, mode, cells, pictures) in [
        ("", FlipbookMode::Once, 8, 1),
        ("cycles: 3", FlipbookMode::Loop, 8, 1),
        ("animationType: 1, rowMode: 1", FlipbookMode::Once, 4, 2),
        (
            "mode: 1, sprites: [{sprite: {fileID: 21300000, guid: aa}}, {sprite: {fileID: 21300000, guid: aa}}]",
            FlipbookMode::Once,
            2,
            1,
        ),
    ] {
        let preset = with_material(
            material,
            &format!("UVModule: {{tilesX: 4, tilesY: 2, {rising}, {settings}}}"),
        );
        let emitter = &preset.effect.emitters[0];
        let flipbook = emitter.flipbook.as_ref().unwrap();
        assert_eq!(
            (flipbook.mode, flipbook.cell_count(), emitter.sprite.pictures().len()),
            (mode, cells, pictures),
            "{settings}"
        );
    }
}

#[test]
fn nothing_is_read_from_outside_the_project() {
    let folder = Folder::new();
    let material = format!("{HEAD}--- !u!21 &1\nMaterial: {{m_Name: secret}}");
    folder
        .write("Other/m.mat", material)
        .write("Other/m.mat.meta", "guid: cc")
        .write("Game/Assets/x", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(
            folder.path().join("Other"),
            folder.path().join("Game/Assets/folder"),
        )
        .unwrap();
        std::os::unix::fs::symlink(
            folder.path().join("Other/m.mat"),
            folder.path().join("Game/Assets/m.mat"),
        )
        .unwrap();
        folder.write("Game/Assets/m.mat.meta", "guid: cc");
    }
    let preset = import(
        &folder,
        "Game/Assets/a.prefab",
        &prefab(ONE_BURST, "", "m_Materials: [{fileID: 1, guid: cc}]"),
    );
    assert_says(
        preset.warnings,
        &["Dust.material: its material cannot be read", "stands in for it"],
    );
    assert!(preset.lack.is_some() && preset.sources.len() == 1);
}

#[test]
fn what_is_not_used_is_named_and_a_default_is_not() {
    let modules = "playOnAwake: 1, stopAction: 2, LightsModule: {enabled: 1}, TriggerModule: {enabled: 0, inside: 1}, \
        ForceModule: {randomizePerFrame: 1}, TrailModule: {ratio: 0.5, dieWithParticles: 1}";
    let preset = import(
        &Folder::new(),
        "a.prefab",
        &prefab(modules, "", &format!("{SOFT_DOT}, m_CastShadows: 1, m_MaxParticleSize: 9")),
    );
    let left_out = "left out: stopAction, LightsModule, m_MaxParticleSize, ForceModule.randomizePerFrame, TrailModule.ratio";
    assert_says(&preset.warnings, &["emits nothing until a game fires or moves it"]);
    assert!(preset.warnings.to_string().ends_with(left_out), "{}", preset.warnings);
}

#[test]
fn an_effect_in_any_units_gets_a_pleasing_size() {
    for units in [0.01, 1.0, 300.0] {
        let modules = format!(
            "InitialModule: {{startLifetime: 1, startSpeed: {units}, startSize: {units}}}, ShapeModule: {{type: 10, radius: {units}}}, EmissionModule: {{rateOverTime: 50}}"
        );
        let stage = open(prefab(&modules, "", SOFT_DOT)).unwrap().effect.stage;
        assert!(stage.iter().all(|it| (300..800).contains(it)), "{units}: {stage:?}");
    }
}

#[test]
fn a_prefab_reads_the_same_however_it_was_saved() {
    let text = prefab(ONE_BURST, UPRIGHT, SOFT_DOT).replace("Dust", "\"Poussi\\xE8re\"");
    let clean = open(&text).unwrap().effect;
    assert_eq!(clean.emitters[0].name, "Poussière");
    for line_end in ["\r\n", "\r"] {
        assert_eq!(
            open(format!("\u{feff}{}", text.replace('\n', line_end))).unwrap().effect,
            clean
        );
    }
}

#[test]
fn a_file_that_cannot_be_imported_is_told_why() {
    let systems = String::from_iter(
        (1..=257).map(|it| format!("--- !u!198 &{it}\nParticleSystem: {{a: 1}}\n")),
    );
    let instance = |guid| {
        format!(
            "{HEAD}--- !u!1001 &1\nPrefabInstance: {{m_SourcePrefab: {{fileID: 1, guid: {guid}}}}}"
        )
    };
    for (text, cause) in [
        ("\0\0\0\x16\0\0\0\x002019.4.1f1\0".to_owned(), "is in Unity's binary format"),
        (format!("{HEAD}--- !u!1 &1\nGameObject: {{m_Name: A}}"), "has no particles"),
        (format!("{HEAD}--- !u!198 &1\nParticleSystem:\n  a: 1\n b: [\n"), "line 6: "),
        (format!("{HEAD}--- oops\n"), "line 3: expected an object's class and id"),
        (format!("{HEAD}--- !u!198 &1\nA: {}", "[".repeat(100)), "more than 64 deep"),
        (format!("{HEAD}{systems}"), "has 257 particle systems"),
        (instance("ee"), "no file of the project has the guid \"ee\""),
        (instance("dd"), "more than 16 deep"),
    ] {
        let error =
            Folder::new().write("a.prefab.meta", "guid: dd").open("a.prefab", text).unwrap_err();
        assert_says(error, &["a.prefab: ", cause]);
    }
}
