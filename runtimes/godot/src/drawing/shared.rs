//! The shaders and the meshes that all effects are drawn with.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{ArrayMesh, Shader};
use godot::obj::IndexEnum;
use godot::prelude::*;
use spritz::effect::Blend;
use spritz::{CUT_GLSL, QUAD_GLSL};

use super::textures::QUADS_IN_A_ROW;

/// What one pass over some quads does to what is behind them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Blending {
    Normal,
    Multiply,
    /// Godot has no screen blend, so this darkens what the quads will lighten, and the next adds their light.
    ScreenShade,
    ScreenLight,
}

impl Blending {
    /// The passes that make up a blend, in order.
    pub fn of(blend: Blend) -> &'static [Self] {
        match blend {
            Blend::Multiply => &[Self::Multiply],
            Blend::Screen => &[Self::ScreenShade, Self::ScreenLight],
            _ => &[Self::Normal],
        }
    }

    /// The shader's `render_mode`, and its output for a premultiplied `color`. Godot's multiply ignores alpha.
    fn mode_and_output(self) -> [&'static str; 2] {
        match self {
            Self::Normal => ["blend_premul_alpha", "color"],
            Self::Multiply => ["blend_mul, unshaded", "vec4(1.0 - color.a + color.rgb, 1.0)"],
            Self::ScreenShade => ["blend_mul, unshaded", "vec4(1.0 - color.rgb, 1.0)"],
            Self::ScreenLight => ["blend_premul_alpha", "vec4(color.rgb, 0.0)"],
        }
    }
}

/// Which shader a pass needs. One without strips or cuts does not pay for them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Features {
    pub blending: Blending,
    pub has_strips: bool,
    pub is_cut: bool,
}

thread_local! {
    static SHADERS: RefCell<HashMap<Features, Gd<Shader>>> = RefCell::default();
    /// By how many quads each has.
    static MESHES: RefCell<HashMap<usize, Gd<ArrayMesh>>> = RefCell::default();
}

pub fn free_shared() {
    drop((SHADERS.take(), MESHES.take()));
}

pub fn shader(features: Features) -> Gd<Shader> {
    let compile = || {
        let [mode, output] = features.blending.mode_and_output();
        let flags =
            [(features.has_strips, "#define HAS_STRIPS\n"), (features.is_cut, "#define IS_CUT\n")];
        let flags = String::from_iter(flags.iter().filter(|it| it.0).map(|it| it.1));
        let mut shader = Shader::new_gd();
        shader.set_code(&format!(
            "shader_type canvas_item;\nrender_mode {mode};\n#define OUTPUT {output}\n\
             #define QUADS_IN_A_ROW {QUADS_IN_A_ROW}\n{flags}{QUAD_GLSL}{CUT_GLSL}{}",
            include_str!("quads.gdshader")
        ));
        shader
    };
    SHADERS.with_borrow_mut(|it| it.entry(features).or_insert_with(compile).clone())
}

/// The least size of mesh that has `count` quads. There are two sizes for each power of two, so a mesh has at
/// most half as many again as are drawn.
pub fn mesh_size(count: usize) -> usize {
    let power = count.max(32).next_power_of_two();
    if count <= power / 4 * 3 { power / 4 * 3 } else { power }
}

/// A mesh whose vertices only number the corners of `size` quads.
pub fn mesh(size: usize) -> Rid {
    let build = || {
        let corners = (0..4 * size).map(|it| Vector2::new((it / 4) as f32, (it % 4) as f32));
        let indices = (0..size as i32).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|it| 4 * quad + it));
        let mut arrays = VarArray::new();
        arrays.resize(ArrayType::ENUMERATOR_COUNT, &Variant::nil());
        arrays.set(
            ArrayType::VERTEX.to_index(),
            &PackedVector2Array::from_iter(corners).to_variant(),
        );
        arrays.set(ArrayType::INDEX.to_index(), &PackedInt32Array::from_iter(indices).to_variant());
        let mut mesh = ArrayMesh::new_gd();
        mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
        mesh
    };
    MESHES.with_borrow_mut(|it| it.entry(size).or_insert_with(build).get_rid())
}
