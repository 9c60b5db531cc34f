// The parts of the shaders that our own renderer shares with those of the engines.

declare const QUAD_GLSL: string;
declare const CUT_GLSL: string;

/** The GLSL function `spritzCorner`, for a vertex shader that draws each of `batch.quads()` as an instance. */
export const quadGlsl = QUAD_GLSL;

/** The GLSL function `spritzCut`, for the fragment shader of a draw that has a `cut`. */
export const cutGlsl = CUT_GLSL;

/** Where in a cut the number of quads is that it leaves alone. @internal */
export const UNCUT_QUADS = 7;

/** A cut that leaves every quad alone. @internal */
export const NO_CUT = new Float32Array(24).fill(1e9);

/**
 * The start of a vertex shader, after its `#version`. Its function `spritzVertex` fills in the outputs, and
 * returns the position.
 * @internal
 */
export const VERTEX_START = `precision highp float;
${quadGlsl}
uniform highp sampler2D sprites;
uniform float scale;
in vec2 corner;
centroid out vec4 uvs, tint, place, shape;
centroid out float fade;
flat out float instance;
vec2 spritzVertex(SpritzQuad before, SpritzQuad quad, SpritzQuad after) {
  SpritzCorner it = spritzCorner(sprites, scale, corner, before, quad, after);
  uvs = it.uvs;
  tint = it.tint;
  fade = it.fade;
  place = it.place;
  shape = it.shape;
  instance = float(gl_InstanceID);
  return it.position;
}`;

/**
 * That start with a quad's usual attributes, which `spritz` passes on. Those that end in 0 are of the quad
 * before, and those that end in 2 of the quad after.
 * @internal
 */
export const VERTEX_HEAD = `#version 300 es
${VERTEX_START}
in vec4 place0, color0, tag0, place1, color1, tag1, place2, color2, tag2;
in float angle0, angle1, angle2;
vec2 spritz() {
  return spritzVertex(SpritzQuad(place0, angle0, color0, tag0),
    SpritzQuad(place1, angle1, color1, tag1), SpritzQuad(place2, angle2, color2, tag2));
}`;

/**
 * The start of a fragment shader, after its `#version`. Its function `spritz` gives the colour. A multisampled pixel at a quad's
 * edge would otherwise read past its sprite, hence the `centroid`.
 * @internal
 */
export const FRAGMENT_START = `precision highp float;
${cutGlsl}
uniform sampler2D picture;
uniform float scale;
uniform vec4 cut[6];
centroid in vec4 uvs, tint, place, shape;
centroid in float fade;
flat in float instance;
out vec4 color;
vec4 spritz() {
  vec4 at = uvs, gain = tint;
  if (instance >= cut[1].w) gain *= spritzCut(cut, scale, place, shape, at);
  vec4 texel = textureLod(picture, at.xy, 0.);
  return (fade > 0. ? mix(texel, textureLod(picture, at.zw, 0.), fade) : texel) * gain;
}`;

/** The corners of a quad, as a strip of triangles. @internal */
export const CORNERS = [0, 0, 1, 0, 0, 1, 1, 1];
