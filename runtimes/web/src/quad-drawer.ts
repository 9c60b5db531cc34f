// Draws a frame's quads as instances, in a WebGL 2 context that others may use too.

import { AtlasTextures } from "./atlas-textures.js";
import { QUAD_BYTES, type QuadDraw, type Quads, type Stretch } from "./frame.js";
import { CORNERS, FRAGMENT_START, NO_CUT, UNCUT_QUADS, VERTEX_HEAD } from "./shader.js";

/** Where and how some quads are drawn. */
export interface Look {
  /** A point (x, y) of the batch lies at (ax + cy + e, bx + dy + f) in clip space. */
  matrix: readonly [a: number, b: number, c: number, d: number, e: number, f: number];
  /** The screen's pixels for each of the batch's. */
  scale: number;
  opacity?: number;
  /** Only the quads in these are drawn. */
  stretches?: readonly Stretch[] | undefined;
}

/** The value of the shaders' `mode` that comes after those of the blends. */
const COVER_MODE = 3;

// In the last mode, it draws one quad over all of the picture.
const VERTEX_SHADER = `${VERTEX_HEAD}
uniform mat3x2 view;
uniform float opacity;
uniform mediump int mode;
void main() {
  vec2 position = spritz();
  gl_Position = vec4(mode == ${COVER_MODE} ? corner * 2. - 1. : view * vec3(position, 1), 0, 1);
  tint *= opacity;
}`;

// On a transparent canvas, multiply becomes black ink and screen becomes light, as in the studio.
const FRAGMENT_SHADER = `#version 300 es
${FRAGMENT_START}
uniform int mode;
void main() {
  color = mode == ${COVER_MODE} ? texelFetch(picture, ivec2(gl_FragCoord.xy), 0) : spritz();
  vec3 kept = 1. - color.a + color.rgb;
  float light = max(max(color.r, color.g), color.b);
  if (mode == 1) color = vec4(kept, 1. - dot(kept, vec3(.299, .587, .114)));
  if (mode == 2) color.a = light;
  if (mode == ${COVER_MODE}) color.a = max(color.a, light);
}`;

/** The names of a quad's attributes. Each is there for the quad before, the quad itself and the one after. */
const ATTRIBUTES = ["place", "angle", "color", "tag"];
const EMPTY_QUAD = new Uint8Array(QUAD_BYTES);

/** Uploading this many takes a few milliseconds. */
const TEXELS_A_FRAME = 1 << 19;

const UNIFORMS = ["sprites", "view", "opacity", "scale", "mode", "cut"] as const;
type Uniform = (typeof UNIFORMS)[number];

/** All that it has lives in the context, so after that is lost it takes a new one. */
export class QuadDrawer {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: WebGLProgram;
  readonly #attributes: WebGLVertexArrayObject;
  readonly #quads: WebGLBuffer;
  readonly #parallel: KHR_parallel_shader_compile | null;
  /** Asking for one waits until the shaders are compiled, so that is put off. */
  readonly #uniforms: Partial<Record<Uniform, WebGLUniformLocation | null>> = {};
  /** The atlas that each of its users has last drawn with. */
  readonly #atlases = new WeakMap<object, AtlasTextures>();
  /** The size of the buffer of quads. */
  #bufferBytes = 0;
  /** The quad at which the attributes start. */
  #firstQuad: number | undefined;

  constructor(gl: WebGL2RenderingContext) {
    [this.#gl, this.#program] = [gl, gl.createProgram()];
    [this.#attributes, this.#quads] = [gl.createVertexArray(), gl.createBuffer()];
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ] as const) {
      const shader = gl.createShader(type);
      if (!shader) continue;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.#program, shader);
    }
    gl.bindVertexArray(this.#attributes);
    const names = [0, 1, 2].flatMap((nth) => ATTRIBUTES.map((name) => `${name}${nth}`));
    ["corner", ...names].forEach((name, location) => {
      gl.bindAttribLocation(this.#program, location, name);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribDivisor(location, Math.min(location, 1));
    });
    // Unless this is on before the link, asking how far that has got waits for it.
    this.#parallel = gl.getExtension("KHR_parallel_shader_compile");
    gl.linkProgram(this.#program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(CORNERS), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  }

  /** Whether the browser is known to be compiling the shaders still. */
  get isCompiling(): boolean {
    const parallel = this.#parallel;
    return (
      !!parallel && !this.#gl.getProgramParameter(this.#program, parallel.COMPLETION_STATUS_KHR)
    );
  }

  /** Asks all that the first frame would. Each question waits for the GPU to finish whatever came before it. */
  askAhead(): void {
    this.#gl.useProgram(this.#program);
    UNIFORMS.forEach((it) => this.#uniform(it));
    this.#gl.getParameter(this.#gl.MAX_TEXTURE_SIZE);
  }

  /** Binds all that it draws with, and uploads a frame on behalf of `user`. Returns whether its sprites are at their sharpest yet. */
  upload(frame: Quads, user: object): boolean {
    const gl = this.#gl;
    gl.useProgram(this.#program);
    gl.uniform1i(this.#uniform("sprites"), 1);
    gl.bindVertexArray(this.#attributes);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#quads);
    gl.enable(gl.BLEND);
    // An empty quad lies at each end, as the neighbour of the first and of the last.
    const end = QUAD_BYTES + frame.quads.length;
    if (this.#bufferBytes < end + QUAD_BYTES) {
      this.#bufferBytes = 2 * end;
      gl.bufferData(gl.ARRAY_BUFFER, this.#bufferBytes, gl.DYNAMIC_DRAW);
    }
    gl.bufferSubData(gl.ARRAY_BUFFER, QUAD_BYTES, frame.quads);
    if (frame.hasStrips) gl.bufferSubData(gl.ARRAY_BUFFER, end, EMPTY_QUAD);
    const atlas = this.#atlases.get(user) ?? new AtlasTextures(gl);
    this.#atlases.set(user, atlas);
    // Only the batch of `play` has no pixels of its own, and only that is sure of another frame.
    atlas.bind(frame.atlas, frame.atlas.pixels.length > 0 ? Infinity : TEXELS_A_FRAME);
    return atlas.isWhole;
  }

  /** Draws the frame that it has just uploaded. */
  draw({ draws }: Quads, { matrix, scale, opacity = 1, stretches }: Look): void {
    const gl = this.#gl;
    gl.uniformMatrix3x2fv(this.#uniform("view"), false, [...matrix]);
    gl.uniform1f(this.#uniform("scale"), scale);
    gl.uniform1f(this.#uniform("opacity"), opacity);
    for (const { blend, firstQuad, quadCount, cut } of partsOf(draws, stretches)) {
      const [mode, source, destination] = (
        {
          normal: [0, gl.ONE, gl.ONE_MINUS_SRC_ALPHA],
          multiply: [1, gl.ZERO, gl.SRC_COLOR],
          screen: [2, gl.ONE, gl.ONE_MINUS_SRC_COLOR],
        } as const
      )[blend];
      gl.uniform1i(this.#uniform("mode"), mode);
      gl.blendFuncSeparate(source, destination, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      gl.uniform4fv(this.#uniform("cut"), cut ?? NO_CUT);
      this.#pointAt(firstQuad);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quadCount);
    }
  }

  /**
   * Fills the viewport with the texture on unit 0, with each pixel made to cover as much as it shines. Added
   * light has more colour than alpha. That means nothing certain to a browser, and cannot be seen on white.
   */
  drawCovering(): void {
    const gl = this.#gl;
    gl.uniform1i(this.#uniform("mode"), COVER_MODE);
    gl.blendFunc(gl.ONE, gl.ZERO);
    this.#pointAt(0);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 1);
  }

  /** Frees the atlas that `user` has drawn with. */
  forget(user: object): void {
    this.#atlases.get(user)?.destroy();
    this.#atlases.delete(user);
  }

  #uniform(name: Uniform): WebGLUniformLocation | null {
    return (this.#uniforms[name] ??= this.#gl.getUniformLocation(this.#program, name));
  }

  /** WebGL cannot start a draw at a later instance, so the attributes have to start there. */
  #pointAt(firstQuad: number): void {
    const gl = this.#gl;
    if (this.#firstQuad === firstQuad) return;
    this.#firstQuad = firstQuad;
    for (const nth of [0, 1, 2]) {
      const [location, at] = [1 + 4 * nth, (firstQuad + nth) * QUAD_BYTES];
      gl.vertexAttribPointer(location, 4, gl.FLOAT, false, QUAD_BYTES, at);
      gl.vertexAttribPointer(location + 1, 1, gl.FLOAT, false, QUAD_BYTES, at + 16);
      gl.vertexAttribPointer(location + 2, 4, gl.UNSIGNED_SHORT, true, QUAD_BYTES, at + 20);
      gl.vertexAttribPointer(location + 3, 4, gl.UNSIGNED_BYTE, true, QUAD_BYTES, at + 28);
    }
  }
}

/** What is left of some draws within some stretches of quads. */
function partsOf(draws: readonly QuadDraw[], stretches: Look["stretches"]): readonly QuadDraw[] {
  if (!stretches) return draws;
  const partOf = (draw: QuadDraw, [first, end]: Stretch) => {
    const [firstQuad, cut] = [Math.max(draw.firstQuad, first), draw.cut?.slice()];
    if (cut) cut[UNCUT_QUADS] = (cut[UNCUT_QUADS] ?? 0) - (firstQuad - draw.firstQuad);
    const quadCount = Math.min(draw.firstQuad + draw.quadCount, end) - firstQuad;
    return { ...draw, firstQuad, quadCount, cut };
  };
  return draws
    .flatMap((draw) => stretches.map((it) => partOf(draw, it)))
    .filter((it) => it.quadCount > 0);
}
