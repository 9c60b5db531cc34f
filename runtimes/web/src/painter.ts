// Draws frames with one WebGL 2 context.

import type { Batch } from "./batch.js";
import { type Atlas, QUAD_BYTES, type QuadDraw, type Quads } from "./frame.js";
import { CORNERS, FRAGMENT_HEAD, NO_CUT, UNCUT_QUADS, VERTEX_HEAD } from "./shader.js";
import { parseColor, type Point } from "./values.js";

/** What part of a batch the canvas shows. */
export interface View {
  /** The canvas's pixels for each of the batch's. */
  scale?: number;
  /** Where the batch's point (0, 0) is, in the canvas's pixels. By default it is in the middle. */
  origin?: Point;
  /** A colour such as `"#16171b"`. Without one, the canvas is transparent. */
  background?: string;
  /** Only the quads in these stretches are drawn. @internal */
  parts?: readonly (readonly [first: number, end: number])[];
}

/** The value of the shaders' `mode` that comes after those of the blends. */
const COVER_MODE = 3;

// In the last mode, it draws one quad over all of the picture.
const VERTEX_SHADER = `${VERTEX_HEAD}
uniform vec4 view;
uniform mediump int mode;
void main() {
  vec2 position = spritz();
  gl_Position = vec4(mode == ${COVER_MODE} ? corner * 2. - 1. : position * view.xy + view.zw, 0, 1);
}`;

// On a transparent canvas, multiply becomes black ink and screen becomes light, as in the studio.
const FRAGMENT_SHADER = `${FRAGMENT_HEAD}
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

/** What lives in a context, and is lost with it. */
interface Resources {
  uniforms: Record<"view" | "scale" | "mode" | "cut", WebGLUniformLocation | null>;
  /** The size of the buffer of quads. */
  bufferBytes: number;
  /** The quad at which the attributes start. */
  firstQuad?: number;
  /** It takes a copy of the canvas. */
  copy: WebGLTexture;
  /** The atlas that each user of the context has last drawn with. */
  atlases: WeakMap<object, { picture: WebGLTexture; table: WebGLTexture; id?: number }>;
}

/** A canvas's context. It carries on when that is lost and comes back. */
export class Painter {
  readonly #gl: WebGL2RenderingContext;
  #resources: Resources | undefined;

  /** Throws if the browser has no WebGL 2. */
  constructor(readonly canvas: HTMLCanvasElement | OffscreenCanvas) {
    const gl = (canvas as OffscreenCanvas).getContext("webgl2", { antialias: true, depth: false });
    if (!gl) throw new Error("particles cannot be drawn, since this browser has no WebGL 2");
    this.#gl = gl;
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser would not restore the context.
      event.preventDefault();
      this.#resources = undefined;
    });
  }

  /** Whether the context is lost, so that nothing can be drawn for now. */
  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  /** Replaces the picture of `size` in the canvas's bottom left corner, on behalf of `user`. */
  draw(batch: Batch, view: View, size: Size = this.canvas, user: object = this): void {
    const gl = this.#gl;
    if (this.isLost) return;
    const { width, height } = size;
    const { scale = 1, origin = { x: width / 2, y: height / 2 }, background } = view;
    const [red, green, blue] = parseColor(background ?? "#000");
    // A browser may give a very large canvas fewer pixels than it asked for.
    const widthPx = Math.round((width * gl.drawingBufferWidth) / this.canvas.width);
    const heightPx = Math.round((height * gl.drawingBufferHeight) / this.canvas.height);
    gl.viewport(0, 0, widthPx, heightPx);
    gl.clearColor(red / 255, green / 255, blue / 255, background ? 1 : 0);
    gl.clear(gl.COLOR_BUFFER_BIT);

    const frame = batch.quads(scale);
    if (!frame) return;
    const resources = (this.#resources ??= createResources(gl));
    uploadQuads(gl, resources, frame);
    bindAtlas(gl, resources, frame.atlas, user);
    const [x, y] = [2 / width, -2 / height];
    gl.uniform1f(resources.uniforms.scale, scale);
    gl.uniform4f(resources.uniforms.view, scale * x, scale * y, origin.x * x - 1, origin.y * y + 1);
    for (const { blend, firstQuad, quadCount, cut } of partsOf(frame.draws, view.parts)) {
      const [number, source, destination] = (
        {
          normal: [0, gl.ONE, gl.ONE_MINUS_SRC_ALPHA],
          multiply: [1, gl.ZERO, gl.SRC_COLOR],
          screen: [2, gl.ONE, gl.ONE_MINUS_SRC_COLOR],
        } as const
      )[blend];
      gl.uniform1i(resources.uniforms.mode, number);
      gl.blendFuncSeparate(source, destination, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      gl.uniform4fv(resources.uniforms.cut, cut ?? NO_CUT);
      pointAt(gl, resources, firstQuad);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, quadCount);
    }
    if (background) return;
    // Added light has more colour than alpha. That means nothing certain to a browser, and cannot be
    // seen on white. So each pixel is made to cover the page as much as it shines.
    gl.bindTexture(gl.TEXTURE_2D, resources.copy);
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 0, 0, widthPx, heightPx, 0);
    gl.uniform1i(resources.uniforms.mode, COVER_MODE);
    gl.blendFunc(gl.ONE, gl.ZERO);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 1);
  }

  /** Frees its copy of the last picture, which is as large as the canvas was. */
  shrink(): void {
    if (!this.#resources) return;
    this.#gl.deleteTexture(this.#resources.copy);
    this.#resources.copy = createTexture(this.#gl);
  }

  /** Frees the atlas that `user` has drawn with. */
  forget(user: object): void {
    const uploaded = this.#resources?.atlases.get(user);
    if (uploaded) [uploaded.picture, uploaded.table].forEach((it) => this.#gl.deleteTexture(it));
    this.#resources?.atlases.delete(user);
  }
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** What is left of some draws within some stretches of quads. */
function partsOf(draws: readonly QuadDraw[], parts: View["parts"]): readonly QuadDraw[] {
  if (!parts) return draws;
  const partOf = (draw: QuadDraw, [first, end]: readonly [number, number]) => {
    const [firstQuad, cut] = [Math.max(draw.firstQuad, first), draw.cut?.slice()];
    if (cut) cut[UNCUT_QUADS] = (cut[UNCUT_QUADS] ?? 0) - (firstQuad - draw.firstQuad);
    const quadCount = Math.min(draw.firstQuad + draw.quadCount, end) - firstQuad;
    return { ...draw, firstQuad, quadCount, cut };
  };
  return draws
    .flatMap((draw) => parts.map((it) => partOf(draw, it)))
    .filter((it) => it.quadCount > 0);
}

/** Nothing else uses the context, so all but the textures are bound once and stay so. */
function createResources(gl: WebGL2RenderingContext): Resources {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SHADER],
    [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) continue;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  const names = [0, 1, 2].flatMap((nth) => ATTRIBUTES.map((name) => `${name}${nth}`));
  ["corner", ...names].forEach((name, location) => {
    gl.bindAttribLocation(program, location, name);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribDivisor(location, Math.min(location, 1));
  });
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.enable(gl.BLEND);

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(CORNERS), gl.STATIC_DRAW);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());

  const find = (name: string) => gl.getUniformLocation(program, name);
  gl.uniform1i(find("sprites"), 1);
  const uniforms = {
    view: find("view"),
    scale: find("scale"),
    mode: find("mode"),
    cut: find("cut"),
  };
  return { uniforms, bufferBytes: 0, copy: createTexture(gl), atlases: new WeakMap() };
}

function createTexture(gl: WebGL2RenderingContext, filter: number = gl.LINEAR): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return texture;
}

/** An empty quad lies at each end, as the neighbour of the first and of the last. */
function uploadQuads(gl: WebGL2RenderingContext, resources: Resources, frame: Quads): void {
  const end = QUAD_BYTES + frame.quads.length;
  if (resources.bufferBytes < end + QUAD_BYTES) {
    resources.bufferBytes = 2 * end;
    gl.bufferData(gl.ARRAY_BUFFER, resources.bufferBytes, gl.DYNAMIC_DRAW);
  }
  gl.bufferSubData(gl.ARRAY_BUFFER, QUAD_BYTES, frame.quads);
  if (frame.hasStrips) gl.bufferSubData(gl.ARRAY_BUFFER, end, EMPTY_QUAD);
}

/** WebGL cannot start a draw at a later instance, so the attributes have to start there. */
function pointAt(gl: WebGL2RenderingContext, resources: Resources, firstQuad: number): void {
  if (resources.firstQuad === firstQuad) return;
  resources.firstQuad = firstQuad;
  for (const nth of [0, 1, 2]) {
    const [location, at] = [1 + 4 * nth, (firstQuad + nth) * QUAD_BYTES];
    gl.vertexAttribPointer(location, 4, gl.FLOAT, false, QUAD_BYTES, at);
    gl.vertexAttribPointer(location + 1, 1, gl.FLOAT, false, QUAD_BYTES, at + 16);
    gl.vertexAttribPointer(location + 2, 4, gl.UNSIGNED_SHORT, true, QUAD_BYTES, at + 20);
    gl.vertexAttribPointer(location + 3, 4, gl.UNSIGNED_BYTE, true, QUAD_BYTES, at + 28);
  }
}

/** The picture goes to texture unit 0, which stays the active one, and the table to unit 1. */
function bindAtlas(
  gl: WebGL2RenderingContext,
  resources: Resources,
  atlas: Atlas,
  user: object,
): void {
  const uploaded = resources.atlases.get(user) ?? {
    picture: createTexture(gl),
    table: createTexture(gl, gl.NEAREST),
  };
  resources.atlases.set(user, uploaded);
  const { id, spriteTable } = atlas;
  gl.activeTexture(gl.TEXTURE1);
  gl.bindTexture(gl.TEXTURE_2D, uploaded.table);
  if (id !== uploaded.id) {
    const rows = spriteTable.length / 64;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 16, rows, 0, gl.RGBA, gl.FLOAT, spriteTable);
  }
  gl.activeTexture(gl.TEXTURE0);
  gl.bindTexture(gl.TEXTURE_2D, uploaded.picture);
  if (id !== uploaded.id) uploadPicture(gl, atlas, uploaded.id);
  uploaded.id = id;
}

function uploadPicture(gl: WebGL2RenderingContext, atlas: Atlas, earlierId?: number): void {
  const { width, height, pixels } = atlas;
  const changes = earlierId === undefined ? undefined : atlas.changesSince(earlierId);
  if (changes) {
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, width);
    for (const rect of changes) {
      const first = 4 * (rect[1] * width + rect[0]);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, ...rect, gl.RGBA, gl.UNSIGNED_BYTE, pixels, first);
    }
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    return;
  }
  const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
  if (Math.max(width, height) > most) {
    console.error(`the sprites take ${width} by ${height} pixels, and this GPU's limit is ${most}`);
  }
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
}
