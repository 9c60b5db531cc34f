//! Our own scenes, which the real Godot has played. Each is one node, in a few words.

/// The times at which each is looked at. They are whole steps at 30 and at 60 a second.
pub const TIMES_SECS: [f64; 4] = [0.3, 0.6, 0.9, 1.4];

/// One particle without randomness. A `|` parts a GPU node's own settings from its material's.
pub const SINGLES: &[(&str, &str)] = &[
    (
        "cpu-falls",
        "CPU; direction = Vector2(1, -1); initial_velocity 200; gravity = Vector2(-40, 200)",
    ),
    (
        "cpu-damps",
        "CPU; direction = Vector2(1, -2); initial_velocity 300; damping 250; gravity = Vector2(0, 150)",
    ),
    ("cpu-stops", "CPU; initial_velocity 240; damping 300; gravity = Vector2(0, 0)"),
    (
        "cpu-speeds-up",
        "CPU; initial_velocity 20; linear_accel 300; linear_accel_curve = CURVE; gravity = Vector2(0, 40)",
    ),
    (
        "cpu-turns",
        "CPU; angle 30; angular_velocity 100; scale_amount 2; scale_amount_curve = CURVE; gravity = Vector2(0, 0)",
    ),
    (
        "cpu-turns-by-curves",
        "CPU; angle 90; angle_curve = CURVE; angular_velocity -120; angular_velocity_curve = CURVE; gravity = Vector2(0, 0)",
    ),
    (
        "cpu-aligns",
        "CPU; particle_flag_align_y = true; direction = Vector2(1, -1); initial_velocity 150; gravity = Vector2(0, 200)",
    ),
    (
        "cpu-swirls",
        "CPU; fixed_fps = 60; initial_velocity 90; radial_accel -60; tangential_accel 80; gravity = Vector2(0, 30)",
    ),
    ("cpu-orbits", "CPU; initial_velocity 200; orbit_velocity 0.6; gravity = Vector2(0, 0)"),
    (
        "cpu-splits",
        "CPU; scale_amount 2; split_scale = true; scale_curve_x = CURVE; gravity = Vector2(0, 0)",
    ),
    (
        "cpu-tints",
        "CPU; color = Color(1, 0.8, 0.9, 0.9); color_ramp = GRADIENT; modulate = Color(0.9, 1, 1, 1); gravity = Vector2(0, 0)",
    ),
    (
        "cpu-turned",
        "CPU; position = Vector2(-50, 20); rotation = -0.7; scale = Vector2(1.5, 1.5); initial_velocity 80; gravity = Vector2(0, 90)",
    ),
    (
        "cpu-local",
        "CPU; local_coords = true; rotation = -0.7; scale = Vector2(1.5, 1.5); initial_velocity 80; damping 30; angle 20; gravity = Vector2(0, 60)",
    ),
    (
        "cpu-hurried",
        "CPU; speed_scale = 0.5; preprocess = 0.4; initial_velocity 100; angular_velocity 90; gravity = Vector2(0, 0)",
    ),
    (
        "cpu-flips",
        "CPU; material = SHEET; anim_speed 1.6; anim_offset 0.3; scale_amount 3; gravity = Vector2(0, 0)",
    ),
    ("gpu-hurried", "GPU; speed_scale = 0.5; preprocess = 0.4 | initial_velocity 100"),
    ("gpu-new", "GPU | initial_velocity 100; angle 45"),
    (
        "gpu-falls",
        "GPU | FLAT; direction = Vector3(1, -3, 0); initial_velocity 250; gravity = Vector3(0, 400, 0)",
    ),
    (
        "gpu-damps",
        "GPU | FLAT; initial_velocity 250; damping 200; damping_curve = CURVE_TEXTURE; gravity = Vector3(0, 120, 0)",
    ),
    (
        "gpu-rubs",
        "GPU; fixed_fps = 0 | FLAT; particle_flag_damping_as_friction = true; initial_velocity 400; damping 0.2; gravity = Vector3(0, 0, 0)",
    ),
    (
        "gpu-is-limited",
        "GPU; fixed_fps = 0 | FLAT; initial_velocity 300; velocity_limit_curve = FAST_CURVE_TEXTURE; gravity = Vector3(0, 0, 0)",
    ),
    (
        "gpu-spirals",
        "GPU; fixed_fps = 0 | FLAT; emission_shape_offset = Vector3(30, 0, 0); radial_velocity 60; orbit_velocity 0.4; gravity = Vector3(0, 0, 0)",
    ),
    (
        "gpu-is-3d",
        "GPU; rotation = 0.5 | direction = Vector3(1, 0, 1); initial_velocity 120; angle 60; gravity = Vector3(0, 0, 0)",
    ),
    (
        "gpu-fades",
        "GPU; fixed_fps = 0 | FLAT; scale 2; scale_curve = CURVE_TEXTURE; alpha_curve = CURVE_TEXTURE; color_ramp = GRADIENT_TEXTURE; gravity = Vector3(0, 0, 0)",
    ),
    ("gpu-shifts-hue", "GPU | color = Color(0.7, 0.5, 0.4, 1); hue_variation 0.1"),
    ("gpu-turned", "GPU; rotation = 1; scale = Vector2(2, 2) | initial_velocity 50; angle 20"),
    (
        "gpu-local",
        "GPU; local_coords = true; rotation = 1; scale = Vector2(1.5, 1.5) | initial_velocity 50; angle 20",
    ),
    (
        "old-cpu",
        "OLD_CPU; rotation = 0.4; initial_velocity = 90; damping = 20; angle = 30; angular_velocity = 60; scale_amount = 1.5",
    ),
    (
        "old-gpu",
        "OLD_GPU | initial_velocity = 60; linear_accel = 40; linear_accel_curve = FAST_CURVE_TEXTURE; scale = 2; scale_curve = CURVE_TEXTURE",
    ),
];

/// Four thousand dots.
pub const CLOUDS: &[(&str, &str)] = &[
    (
        "cpu-fountain",
        "CPU; direction = Vector2(0, -1); spread = 30; initial_velocity 100 250; lifetime_randomness = 0.5; gravity = Vector2(0, 300)",
    ),
    ("cpu-disc", "CPU; emission_shape = 1; emission_sphere_radius = 120; gravity = Vector2(0, 0)"),
    (
        "cpu-shell",
        "CPU; emission_shape = 2; emission_sphere_radius = 60; radial_accel 50 150; tangential_accel 0 80; gravity = Vector2(0, 0)",
    ),
    (
        "cpu-box",
        "CPU; rotation = 0.5; emission_shape = 3; emission_rect_extents = Vector2(150, 20); gravity = Vector2(0, 60)",
    ),
    (
        "cpu-points",
        "CPU; emission_shape = 4; emission_points = PackedVector2Array(-90, 10, 40, -60, 100, 80); spread = 180; initial_velocity 30 60; gravity = Vector2(0, 0)",
    ),
    (
        "cpu-blast",
        "CPU; one_shot = true; explosiveness = 1.0; spread = 180; initial_velocity 150 350; damping 100 400; gravity = Vector2(0, 80)",
    ),
    (
        "cpu-pulses",
        "CPU; explosiveness = 0.5; spread = 90; initial_velocity 80 160; gravity = Vector2(0, 0)",
    ),
    (
        "cpu-warm",
        "CPU; preprocess = 5.0; spread = 60; initial_velocity 0 150; scale_amount 0.5 1.5; gravity = Vector2(0, 0)",
    ),
    (
        "gpu-ball",
        "GPU | emission_shape = 1; emission_sphere_radius = 100; radial_accel 100; gravity = Vector3(0, 0, 0)",
    ),
    (
        "gpu-ring",
        "GPU | FLAT; emission_shape = 6; emission_ring_radius = 100; emission_ring_inner_radius = 70; orbit_velocity 0.1 0.5; gravity = Vector3(0, 0, 0)",
    ),
    (
        "gpu-sucks",
        "GPU | FLAT; emission_shape = 2; emission_sphere_radius = 150; radial_velocity -80 -40; gravity = Vector3(0, 0, 0)",
    ),
    (
        "gpu-cone",
        "GPU; amount_ratio = 0.6 | direction = Vector3(0, -1, 0); spread = 50; initial_velocity 100 200; gravity = Vector3(0, 50, 0)",
    ),
    (
        "gpu-sinks",
        "GPU | FLAT; spread = 180; initial_velocity 40; damping 20 200; lifetime_randomness = 0.4; gravity = Vector3(0, 300, 0)",
    ),
    (
        "old-cpu-cloud",
        "OLD_CPU; emission_shape = 2; emission_rect_extents = Vector2(80, 10); spread = 40; initial_velocity = 150; initial_velocity_random = 0.7",
    ),
    (
        "old-gpu-cloud",
        "OLD_GPU | emission_shape = 1; emission_sphere_radius = 70; spread = 180; initial_velocity = 90; initial_velocity_random = 1.0; scale = 0.5; scale_random = 1.0",
    ),
];

const RESOURCES: &str = r#"
[ext_resource type="Texture2D" path="res://TEXTURE.png" id="1"]

[sub_resource type="Curve" id="1"]
_data = [Vector2(0, 0.4), 0.0, 2.0, 0, 0, Vector2(0.5, 1), 0.0, -0.5, 0, 0, Vector2(1, 0.5), -1.0, 0.0, 0, 0]

[sub_resource type="CurveTexture" id="2"]
curve = SubResource("1")

[sub_resource type="Curve" id="3"]
max_value = 200.0
_data = [Vector2(0, 180), 0.0, 0.0, 0, 0, Vector2(1, 20), 0.0, 0.0, 0, 0]

[sub_resource type="CurveTexture" id="4"]
curve = SubResource("3")

[sub_resource type="Gradient" id="5"]
offsets = PackedFloat32Array(0, 0.5, 1)
colors = PackedColorArray(1, 1, 0.4, 1, 0.5, 1, 1, 0.8, 1, 0.4, 0.6, 0.5)

[sub_resource type="GradientTexture1D" id="6"]
gradient = SubResource("5")

[sub_resource type="CanvasItemMaterial" id="7"]
particles_animation = true
particles_anim_h_frames = 2
particles_anim_v_frames = 2
particles_anim_loop = true

[sub_resource type="CanvasItemMaterial" id="8"]
blend_mode = 1
"#;

pub fn is_old(case: &str) -> bool {
    case.starts_with("OLD")
}

/// The scene that a case stands for. `name a b` gives a parameter's minimum and maximum.
pub fn scene(case: &str, is_single: bool) -> String {
    let lines = |settings: &str| {
        let line = |it: &str| match Vec::from_iter(it.split_whitespace())[..] {
            ["FLAT"] => "particle_flag_disable_z = true\n".to_owned(),
            [name, min, ref max @ ..] if min != "=" => {
                format!("{name}_min = {min}\n{name}_max = {}\n", max.first().unwrap_or(&min))
            }
            _ => format!("{}\n", it.trim()),
        };
        settings.split(';').map(line).collect::<String>()
    };
    let (node, material) = case.split_once('|').unwrap_or((case, ""));
    let (kind, node) = node.split_once(';').unwrap_or((node, ""));
    let (texture, usual, spread) = match is_single {
        true => ("marker", "amount = 1\nlifetime = 1.5\n", "spread = 0.0\n"),
        false => ("dot", "amount = 4000\nmaterial = SubResource(\"8\")\n", ""),
    };
    let [node, material] = [node, material].map(lines);
    let (class, process) = match kind.trim() {
        "CPU" | "OLD_CPU" => ("CPUParticles2D", spread),
        _ => (
            "GPUParticles2D",
            "visibility_rect = Rect2(-999, -999, 1998, 1998)\nprocess_material = SubResource(\"9\")\n",
        ),
    };
    let mut text = format!(
        "[gd_scene format=3]\n{}\n[sub_resource type=\"ParticleProcessMaterial\" id=\"9\"]\n{spread}{material}\n\
         [node name=\"Particles\" type=\"{class}\"]\ntexture = ExtResource(\"1\")\n{usual}{process}{node}",
        RESOURCES.replace("TEXTURE", texture)
    );
    let names = [
        ("FAST_CURVE_TEXTURE", 4),
        ("CURVE_TEXTURE", 2),
        ("CURVE", 1),
        ("GRADIENT_TEXTURE", 6),
        ("GRADIENT", 5),
        ("SHEET", 7),
    ];
    for (name, id) in names {
        text = text.replace(name, &format!("SubResource(\"{id}\")"));
    }
    if is_old(case) {
        for id in 1..=9 {
            text = text.replace(&format!("\"{id}\""), &id.to_string());
        }
        for [new, old] in [
            ["format=3", "format=2"],
            ["\"Texture2D", "\"Texture"],
            ["Texture1D", "Texture"],
            ["PackedFloat32", "PoolReal"],
            ["Packed", "Pool"],
            ["ParticleProcess", "Particles"],
            ["GPUParticles", "Particles"],
        ] {
            text = text.replace(new, old);
        }
    }
    text
}
