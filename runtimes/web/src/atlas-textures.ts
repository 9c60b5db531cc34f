// A batch's atlas in a WebGL 2 context.
//
// Each level of a sprite is copied straight from its own effect's picture. The largest effects have 20 MB of
// them, so the batch of `play` gets those over a few frames, and shows the smaller levels until then.

import type { Atlas, LevelCopy } from "./frame.js";

/** A row of the table has this many floats. Its count of levels, and the first of those, are at these. */
const [ROW_FLOATS, LEVEL_COUNT, FIRST_LEVEL] = [64, 2, 8];
/** A level of up to this many texels never waits, so every sprite has one at once. */
const SMALL_TEXELS = 128 * 128;

export class AtlasTextures {
  /** Whether it has every level. */
  isWhole = true;

  readonly #gl: WebGL2RenderingContext;
  readonly #picture: WebGLTexture;
  readonly #table: WebGLTexture;
  /** Those of the atlas that it holds. */
  #id: number | undefined;
  #size = "";
  /** How many rows it has of each level, by the number of its copy. */
  #copiedRows = new Map<number, number>();

  constructor(gl: WebGL2RenderingContext) {
    [this.#gl, this.#picture, this.#table] = [gl, createTexture(gl), createTexture(gl, gl.NEAREST)];
  }

  /**
   * Uploads what has changed, or about `mostTexels` of that. The picture goes to texture unit 0, which stays
   * the active one, and the table to unit 1.
   */
  bind(atlas: Atlas, mostTexels: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, this.#table);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, this.#picture);
    if (atlas.id === this.#id && this.isWhole) return;

    // An engine that shares the context may have set these.
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    const table = atlas.spriteTable.slice();
    this.#makeRoom(atlas);
    const missing = this.#copy(atlas.levelCopies(), mostTexels);
    // Those are their sprites' largest levels, so the rest move up.
    for (const row of missing.map((it) => it.sprite * ROW_FLOATS)) {
      table.copyWithin(row + FIRST_LEVEL, row + FIRST_LEVEL + 4, row + ROW_FLOATS);
      table[row + LEVEL_COUNT] = (table[row + LEVEL_COUNT] ?? 0) - 1;
    }
    gl.activeTexture(gl.TEXTURE1);
    gl.texImage2D(
      gl.TEXTURE_2D,
      0,
      gl.RGBA32F,
      16,
      table.length / ROW_FLOATS,
      0,
      gl.RGBA,
      gl.FLOAT,
      table,
    );
    gl.activeTexture(gl.TEXTURE0);
    [this.#id, this.isWhole] = [atlas.id, missing.length === 0];
  }

  destroy(): void {
    this.#gl.deleteTexture(this.#picture);
    this.#gl.deleteTexture(this.#table);
  }

  /** It forgets what it has if this atlas does not follow from the last, as that of another batch does not. */
  #makeRoom(atlas: Atlas): void {
    const [gl, { width, height }] = [this.#gl, atlas];
    if (this.#id === undefined || !atlas.changesSince(this.#id)) this.#copiedRows.clear();
    if (this.#size === [width, height].join()) return;
    this.#size = [width, height].join();
    const most = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    if (Math.max(width, height) > most) {
      console.error(
        `the sprites take ${width} by ${height} pixels, and this GPU's limit is ${most}`,
      );
    }
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
  }

  /** Copies the smallest levels first. Returns those that are not whole yet. */
  #copy(copies: LevelCopy[], mostTexels: number): LevelCopy[] {
    const [gl, before] = [this.#gl, this.#copiedRows];
    const texelsOf = ({ rect }: LevelCopy) => rect[2] * rect[3];
    this.#copiedRows = new Map();
    for (const copy of copies.sort((a, b) => texelsOf(a) - texelsOf(b))) {
      const [[left, top, width, height], done] = [copy.rect, before.get(copy.number) ?? 0];
      const allowed =
        texelsOf(copy) <= SMALL_TEXELS ? Infinity : Math.ceil(Math.max(mostTexels, 0) / width);
      const rows = Math.min(height - done, allowed);
      if (rows > 0) {
        gl.pixelStorei(gl.UNPACK_ROW_LENGTH, copy.rowTexels);
        const first = 4 * done * copy.rowTexels;
        gl.texSubImage2D(
          gl.TEXTURE_2D,
          0,
          left,
          top + done,
          width,
          rows,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          copy.texels,
          first,
        );
      }
      mostTexels -= rows * width;
      this.#copiedRows.set(copy.number, done + rows);
    }
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    return copies.filter((it) => this.#copiedRows.get(it.number) !== it.rect[3]);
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
