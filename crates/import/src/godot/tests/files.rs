//! Scenes as people save them, the files that they name, and what can be wrong with either.

use spritz_core::effect::{Builtin, Filter, FlipbookMode, Sprite, Trigger};
use spritz_core::{Effect, Preset, limits};

use crate::testing::{Folder, assert_says, open, quads};
use crate::{Import, Options};

const CAMPFIRE: &str = include_str!("../../../../../tests/imports/godot/campfire.tscn");
const HEAD: &str = "[gd_scene format=3]\n";
const NODE: &str = "[node name=\"Dust\" type=\"CPUParticles2D\"]\n";

fn with_texture(path: &str) -> String {
    format!("{HEAD}[ext_resource path=\"{path}\" id=\"1\"]\n{NODE}texture = ExtResource(\"1\")\n")
}

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("game/project.godot", "").picture("game/Art/Étoile.png", [20, 10]);
    folder
}

fn names(effect: &Effect) -> Vec<&str> {
    effect.emitters.iter().map(|it| it.name.as_str()).collect()
}

#[test]
fn a_scene_has_its_nodes_in_the_order_of_drawing_with_their_sub_emitters_and_switches() {
    let effect = open(CAMPFIRE).unwrap().effect;
    assert_eq!(names(&effect), ["Smoke", "Flames", "Sparks"]);
    let [smoke, flames, sparks] = &effect.emitters[..] else { unreachable!() };
    let parent = smoke.parent.as_ref().unwrap();
    assert_eq!(
        (parent.emitter.as_str(), parent.on, smoke.position),
        ("Flames", Trigger::Death, [0.0; 2])
    );
    assert!(flames.prewarm && flames.additive == 1.0);
    // The animation has it on for 1.2 s, which is two cycles of 0.56 s and half of a third's births.
    assert_eq!(sparks.bursts.iter().map(|it| it.times).collect::<Vec<_>>(), [12, 12, 6]);
}

#[test]
fn a_scene_reads_the_same_however_it_was_saved() {
    let clean = open(CAMPFIRE).unwrap().effect;
    let crlf = CAMPFIRE.replace('\n', "\r\n");
    let utf16 = Vec::from_iter(format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [
        format!("\u{feff}{crlf}").into_bytes(),
        utf16,
        CAMPFIRE.replace("\n\n", "\n; a note\n").into_bytes(),
    ] {
        assert_eq!(open(bytes).unwrap().effect, clean);
    }
}

#[test]
fn every_kind_of_value_is_read_or_passed_over() {
    let settings = r#"metadata/a = Array[ExtResource("9")]([1, inf_neg, nan, null])
        metadata/b = Dictionary[String, int]({"x": 1, 2: &"y\"\u00e9"})
        "metadata/c d" = Object(InputEventKey,"device":0,"script":null)
        metadata/e = PackedByteArray("AAEC")
        amount = 3"#;
    let preset = open(format!("{HEAD}{NODE}{settings}")).unwrap();
    assert_eq!((preset.effect.emitters[0].rate, preset.warnings.len()), (3.0, 0));
}

#[test]
fn a_texture_is_found_from_the_projects_root_in_any_letter_case() {
    let folder = project();
    folder.write(
        "game/project.godot",
        "[rendering]\ntextures/canvas_textures/default_texture_filter=0",
    );
    for path in ["res://Art/Étoile.png", "res://art/éTOILE.PNG", "../../Art/Étoile.png"] {
        let preset = folder.open("game/fx/deep/a.tscn", with_texture(path)).unwrap();
        let emitter = &preset.effect.emitters[0];
        assert_eq!(emitter.sprite, Sprite::Image("../../Art/Étoile.png".into()));
        assert_eq!(
            (emitter.size.highest(), emitter.aspect, emitter.filter),
            (10.0, 2.0, Filter::Nearest)
        );
    }
}

#[test]
fn nothing_is_read_from_outside_the_project() {
    let folder = project();
    folder.picture("secret.png", [8, 8]).picture("images/secret.png", [8, 8]);
    let absolute = folder.path().join("secret.png").display().to_string();
    let mut paths =
        vec!["res://../secret.png", "../secret.png", "res://Art/../../secret.png", &absolute];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&absolute, folder.path().join("game/link.png")).unwrap();
        paths.push("res://link.png");
    }
    for path in paths {
        let preset = folder.open("game/a.tscn", with_texture(path)).unwrap();
        assert!(preset.effect.emitters[0].sprite.builtin().is_some());
        assert_says(preset.warnings, &["Dust.texture", "is outside the project"]);
    }
}

#[test]
fn a_missing_texture_is_named_and_may_be_in_a_folder_that_the_user_gives() {
    let folder = project();
    let preset = folder.open("game/a.tscn", with_texture("res://gone/smoke.png")).unwrap();
    assert_says(
        &preset.warnings,
        &["\"res://gone/smoke.png\" is missing, so builtin:smoke stands in"],
    );
    assert!(preset.lack.is_some());

    folder.picture("mine/smoke.png", [6, 6]);
    let options = Options { image_folders: vec![folder.path().join("mine")], ..Options::default() };
    let preset =
        Import::open(&folder.path().join("game/a.tscn")).unwrap().preset(0, &options).unwrap();
    assert_eq!(preset.effect.emitters[0].sprite, Sprite::Image("../mine/smoke.png".into()));
}

#[test]
fn an_svg_has_the_size_that_it_states_times_its_imports_scale() {
    let folder = project();
    folder.write("game/a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='30' height='12'><rect width='9' height='9'/></svg>");
    folder.write("game/a.svg.import", "[params]\nsvg/scale=2.0\n");
    let effect = folder.open("game/a.tscn", with_texture("res://a.svg")).unwrap().effect;
    assert!((effect.emitters[0].size.highest() - 24.0).abs() < 0.1);
}

#[test]
fn an_instanced_scene_is_placed_and_overridden_and_its_files_are_watched() {
    let folder = project();
    let inner = "[ext_resource path=\"res://m.tres\" id=\"1\"]\n[node name=\"Root\" type=\"Node2D\"]\n\
        [node name=\"Dust\" type=\"GPUParticles2D\" parent=\".\"]\nprocess_material = ExtResource(\"1\")\namount = 5";
    folder.write("game/inner.tscn", format!("{HEAD}{inner}"));
    folder.write(
        "game/m.tres",
        "[gd_resource type=\"ParticleProcessMaterial\" format=3]\n[resource]\nscale_min = 9.0",
    );
    let outer = "[ext_resource path=\"res://inner.tscn\" id=\"1\"]\n[ext_resource path=\"res://gone.tscn\" id=\"2\"]\n\
        [node name=\"Left\" instance=ExtResource(\"1\")]\n\
        [node name=\"Right\" parent=\".\" instance=ExtResource(\"1\")]\nposition = Vector2(70, 0)\n\
        [node name=\"Dust\" parent=\"Right\" index=\"0\"]\namount = 30\n\
        [node name=\"Lost\" parent=\".\" instance=ExtResource(\"2\")]";
    let preset = folder.open("game/a.tscn", format!("{HEAD}{outer}")).unwrap();
    let [left, right] = &preset.effect.emitters[..] else { panic!("{:?}", names(&preset.effect)) };
    assert_eq!((left.rate, right.rate, right.position[0] - left.position[0]), (5.0, 30.0, 70.0));
    assert_eq!(right.size.highest(), 9.0);
    assert_says(&preset.warnings, &["\"res://gone.tscn\" is missing, so that scene is left out"]);
    assert!(
        ["inner.tscn", "m.tres"]
            .iter()
            .all(|name| preset.sources.iter().any(|it| it.ends_with(name)))
    );
}

#[test]
fn layers_and_the_pivots_of_controls_place_what_is_under_them() {
    let nodes = "[node name=\"Hud\" type=\"CanvasLayer\" parent=\".\"]\noffset = Vector2(30, 0)\n\
        [node name=\"Panel\" type=\"Control\" parent=\"Hud\"]\nrotation = 3.1415927\npivot_offset = Vector2(50, 10)\nanchor_left = 0.5\n\
        [node name=\"Stars\" type=\"CPUParticles2D\" parent=\"Hud/Panel\"]\n\
        [node name=\"Mist\" type=\"CPUParticles2D\" parent=\".\"]\nz_index = 9\n\
        [node name=\"Rain\" type=\"GPUParticles3D\" parent=\".\"]";
    let preset = open(format!("{HEAD}{NODE}{nodes}")).unwrap();
    assert_eq!(names(&preset.effect), ["Dust", "Mist", "Stars"]);
    let [dust, _, stars] = [0, 1, 2].map(|it| preset.effect.emitters[it].position);
    assert_eq!([stars[0] - dust[0], stars[1] - dust[1]], [130.0, 20.0]);
    assert_says(preset.warnings, &["a Control with anchors", "3D particles are left out: Rain"]);
}

#[test]
fn an_animation_restarts_one_node_and_stops_another_at_its_players_speed() {
    let scene = r#"[sub_resource type="Animation" id="a"]
        loop_mode = 1
        tracks/0/path = NodePath("%Late")
        tracks/0/keys = {"times": PackedFloat32Array(1), "values": [{"args": [], "method": &"restart"}]}
        tracks/1/path = NodePath(".:emitting")
        tracks/1/keys = {"times": PackedFloat32Array(3), "values": [false]}
        [node name="Dust" type="CPUParticles2D"]
        [node name="Late" type="CPUParticles2D" parent="."]
        unique_name_in_owner = true
        [node name="Player" type="AnimationPlayer" parent="."]
        speed_scale = 2.0
        anims/a = SubResource("a")"#;
    let preset = open(format!("{HEAD}{scene}")).unwrap();
    let spans = Vec::from_iter(preset.effect.emitters.iter().map(|it| (it.start, it.stop)));
    assert_eq!(spans, [(0.0, Some(1.5)), (0.5, None)]);
    assert_says(preset.warnings, &["are left out: its loop"]);
}

#[test]
fn a_sheet_is_a_flipbook_where_one_plays_it_as_godot_does() {
    let folder = project();
    let material = "[sub_resource type=\"CanvasItemMaterial\" id=\"m\"]\nparticles_animation = true\nparticles_anim_h_frames = 4\n";
    for (settings, mode) in [
        ("anim_speed_min = 1.0", Some(FlipbookMode::Once)),
        ("anim_offset_max = 1.0", Some(FlipbookMode::Deck)),
        ("anim_offset_min = 0.5", None),
    ] {
        let scene = with_texture("res://Art/Étoile.png")
            .replace(NODE, &format!("{material}{NODE}material = SubResource(\"m\")\n{settings}\n"));
        let emitter = &folder.open("game/a.tscn", scene).unwrap().effect.emitters[0];
        assert_eq!(
            (emitter.flipbook.as_ref().map(|it| it.mode), emitter.aspect),
            (mode, 0.5),
            "{settings}"
        );
    }
}

#[test]
fn pulses_of_different_lengths_go_on_for_ever() {
    let other = "[node name=\"Other\" type=\"CPUParticles2D\" parent=\".\"]\nexplosiveness = 0.5\namount = 300\nlifetime = 1.5";
    let effect = open(format!("{HEAD}{NODE}explosiveness = 1.0\n{other}")).unwrap().effect;
    for secs in [1.6, 2.9, 100.3] {
        assert!(quads(&effect, secs).len().abs_diff(308) <= 1, "{secs}");
    }
}

#[test]
fn a_particle_with_no_height_is_saved_as_it_was_imported() {
    let effect =
        open(format!("{HEAD}{NODE}local_coords = true\nscale = Vector2(9, 0)")).unwrap().effect;
    assert_eq!(Preset::parse(&effect.to_toml(), "again").unwrap().effect, effect);
}

#[test]
fn what_is_not_used_is_named() {
    let shader = "[sub_resource type=\"ShaderMaterial\" id=\"s\"]\nshader_parameter/initial_linear_velocity_min = 50.0\nshader_parameter/swirl = 2.0\n";
    let node = "[node name=\"Dust\" type=\"GPUParticles2D\"]\nmaterial = SubResource(\"s\")\nprocess_material = SubResource(\"s\")\n\
        amount = \"many\"\nlight_mask = 4\nlifetime = -1.0\nsub_emitter = NodePath(\".\")";
    let preset =
        open(format!("{HEAD}{shader}shader_parameter/sub_emitter_mode = 2\n{node}")).unwrap();
    let emitter = &preset.effect.emitters[0];
    assert_eq!((emitter.speed.max, &emitter.sprite), (50.0, &Sprite::Builtin(Builtin::Square)));
    assert_says(
        preset.warnings,
        &[
            "Dust.material: is a shader, which is not run",
            "left out: amount, light_mask, swirl",
            "lifetime: is -1",
            "makes a cycle",
        ],
    );
}

#[test]
fn a_file_that_cannot_be_imported_is_told_why() {
    let child = |nth| format!("[node name=\"{nth}\" type=\"CPUParticles2D\" parent=\".\"]\n");
    let chain = |nth| format!("[sub_resource id=\"{}\"]\na = SubResource(\"{nth}\")\n", nth + 1);
    for (text, cause) in [
        ("[node name=\"A\" type=\"Node2D\"]".to_owned(), "has no particles"),
        ("[node name=\"A\" type=\"GPUParticles3D\"]".into(), "only 3D particles"),
        (format!("{NODE}amount = Vector2(1 2)"), "line 3: expected `,` or `)`"),
        (format!("{NODE}<<<<<<< HEAD\namount = 2"), "line 3: expected a line of `key = value`"),
        (format!("{NODE}name = \"a"), "line 3: a text has no closing quote"),
        (format!("{NODE}texture = ExtResource(\"7\")"), "no ExtResource has the id \"7\""),
        (format!("{NODE}a = {}", "[".repeat(100_000)), "more than 64 deep"),
        (format!("[sub_resource id=\"0\"]\n{}", String::from_iter((0..99).map(chain))), "more than 64 deep"),
        (format!("{NODE}{}", String::from_iter((0..limits::EMITTERS).map(child))), "257 nodes of particles"),
        ("[ext_resource path=\"effect\" id=\"1\"]\n[node name=\"A\" instance=ExtResource(\"1\")]".into(), "more than 16 deep"),
    ] {
        assert_says(open(format!("{HEAD}{text}")).unwrap_err(), &["effect: ", cause]);
    }
}

#[test]
fn scenes_that_multiply_each_other_are_refused_at_the_limit() {
    let folder = project();
    let of = |inner: usize| {
        let nodes = (0..30)
            .map(|it| format!("[node name=\"{it}\" parent=\".\" instance=ExtResource(\"1\")]\n"));
        format!(
            "{HEAD}[ext_resource path=\"res://{inner}.tscn\" id=\"1\"]\n[node name=\"A\" type=\"Node\"]\n{}",
            String::from_iter(nodes)
        )
    };
    folder.write("game/0.tscn", HEAD);
    (1..9).for_each(|it| _ = folder.write(&format!("game/{it}.tscn"), of(it - 1)));
    assert_says(folder.open("game/a.tscn", of(8)).unwrap_err(), &["more than 100000 nodes"]);
}
