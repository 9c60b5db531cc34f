// A batch's atlas in a WebGL 2 context.

import type { Atlas } from "./frame.js";

export class AtlasTextures {
  readonly #gl: WebGL2RenderingContext;
  readonly #picture: WebGLTexture;
  readonly #table: WebGLTexture;
  /** That of the atlas that it holds. */
  #id: number | undefined;

  constructor(gl: WebGL2RenderingContext) {
    [this.#gl, this.#picture, this.#table] = [gl, createTexture(gl), createTexture(gl, gl.NEAREST)];
  }

  /** Uploads what has changed. The picture goes to texture unit 0, which stays the active one, and the table to unit 1. */
  bind(atlas: Atlas): void {
    const [gl, { id, spriteTable }] = [this.#gl, atlas];
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.#table);
    if (id !== this.#id) {
      // An engine that shares the context may have set these.
      gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
      gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
      const rows = spriteTable.length / 64;
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA32F, 16, rows, 0, gl.RGBA, gl.FLOAT, spriteTable);
    }
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.#picture);
    if (id !== this.#id) uploadPicture(gl, atlas, this.#id);
    this.#id = id;
  }

  destroy(): void {
    this.#gl.deleteTexture(this.#picture);
    this.#gl.deleteTexture(this.#table);
  }
}

export function createTexture(
  gl: WebGL2RenderingContext,
  filter: number = gl.LINEAR,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
  return texture;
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
