// Draws a stretch of a frame's quads. `shared.rs` puts the blend mode, `quads.glsl` and `cuts.glsl` before this.

// The frame's quads as they lie in memory, four bytes to a texel, with an empty one before the first and after
// the last. As floats, some of those bytes would be NaNs, which a GPU is free to change.
uniform highp sampler2D quad_bytes : filter_nearest, repeat_disable;
uniform highp sampler2D sprite_table : filter_nearest, repeat_disable;
uniform sampler2D atlas_pixels : filter_linear, repeat_disable;
// The index of the first quad to draw, and how many.
uniform ivec2 stretch;
uniform vec4 cut_values[6];

varying vec4 at_uvs;
varying vec4 at_tint;
varying vec4 at_place;
varying vec4 at_shape;
// The crossfade, the screen's pixels for each of the frame's, and 1 if the quad is cut.
varying flat vec3 of_quad;

uvec4 bytes_at(ivec2 texel, int nth) {
    return uvec4(texelFetch(quad_bytes, texel + ivec2(nth, 0), 0) * 255.0 + 0.5);
}

float float_at(ivec2 texel, int nth) {
    uvec4 bytes = bytes_at(texel, nth) << uvec4(0u, 8u, 16u, 24u);
    return uintBitsToFloat(bytes.x | bytes.y | bytes.z | bytes.w);
}

vec2 shorts_at(ivec2 texel, int nth) {
    uvec4 bytes = bytes_at(texel, nth);
    return vec2(bytes.xz + bytes.yw * 256u) / 65535.0;
}

SpritzQuad quad_at(int slot) {
    ivec2 texel = ivec2(slot % QUADS_IN_A_ROW * 8, slot / QUADS_IN_A_ROW);
    return SpritzQuad(
        vec4(float_at(texel, 0), float_at(texel, 1), float_at(texel, 2), float_at(texel, 3)),
        float_at(texel, 4),
        vec4(shorts_at(texel, 5), shorts_at(texel, 6)),
        vec4(bytes_at(texel, 7)) / 255.0
    );
}

void vertex() {
    // The mesh gives each vertex its quad's index as x, and its corner as y.
    int nth = int(VERTEX.x);
    int slot = stretch.x + min(nth, stretch.y) + 1;
    SpritzQuad quad = quad_at(slot);
#ifdef HAS_STRIPS
    SpritzQuad before = quad_at(slot - 1);
    SpritzQuad after = quad_at(slot + 1);
#else
    SpritzQuad before = quad;
    SpritzQuad after = quad;
#endif
    mat4 to_screen = CANVAS_MATRIX * MODEL_MATRIX;
    float scale = max(length(to_screen[0].xy), length(to_screen[1].xy));
    vec2 corner = vec2(float(int(VERTEX.y) & 1), float(int(VERTEX.y) >> 1));
    SpritzCorner it = spritzCorner(sprite_table, scale, corner, before, quad, after);
    VERTEX = nth < stretch.y ? it.position : vec2(0.0);
    at_uvs = it.uvs;
    // COLOR is the item's `modulate`, whose alpha has to dim the added light too.
    at_tint = it.tint * vec4(COLOR.rgb * COLOR.a, COLOR.a);
    of_quad = vec3(it.fade, scale, float(nth) >= cut_values[1].w ? 1.0 : 0.0);
#ifdef IS_CUT
    at_place = it.place;
    at_shape = it.shape;
#endif
}

void fragment() {
    vec4 uvs = at_uvs;
    float coverage = 1.0;
#ifdef IS_CUT
    if (of_quad.z > 0.0) coverage = spritzCut(cut_values, of_quad.y, at_place, at_shape, uvs);
#endif
    vec4 texel = textureLod(atlas_pixels, uvs.xy, 0.0);
    if (of_quad.x > 0.0) texel = mix(texel, textureLod(atlas_pixels, uvs.zw, 0.0), of_quad.x);
    vec4 color = texel * at_tint * coverage;
    COLOR = OUTPUT;
}
