// What a renderer gets from a batch. Its twin is `Drawing` in `wasm/batch.rs`.

import type { Player, SceneBox } from "./player.js";

/** A vertex has the floats x, y, u and v, and then the premultiplied bytes r, g, b and a. */
export const VERTEX_BYTES = 20;

/** The manual's page on drawing has the layout of a quad. */
export const QUAD_BYTES = 32;

const DRAW_BYTES = 112;

const BLENDS = ["normal", "multiply", "screen"] as const;

/**
 * How a draw is blended. The source and destination factors are `ONE` and `ONE_MINUS_SRC_ALPHA` for
 * normal, `DST_COLOR` and `ONE_MINUS_SRC_ALPHA` for multiply, and `ONE` and `ONE_MINUS_SRC_COLOR` for
 * screen.
 */
export type Blend = (typeof BLENDS)[number];

/** The indices that one draw takes. */
export interface Draw {
  readonly blend: Blend;
  readonly firstIndex: number;
  readonly indexCount: number;
}

/** The quads that one instanced draw takes. */
export interface QuadDraw {
  readonly blend: Blend;
  readonly firstQuad: number;
  readonly quadCount: number;
  /** If any of them is clipped, filled or sliced: the uniform `vec4 cut[6]` that `cutGlsl` takes. */
  readonly cut?: Float32Array<ArrayBuffer> | undefined;
}

/** Some quads of a frame, by their indices. @internal */
export type Stretch = readonly [first: number, end: number];

/** The quads of one run: those that are behind its widget `host`, and the rest. @internal */
export interface RunQuads {
  readonly handle: number;
  readonly behind: Stretch;
  readonly front: Stretch;
}

/** Left, top, right and bottom. @internal */
export type Box = readonly [number, number, number, number];

/** In texels, from the top left corner. */
export type Rect = readonly [left: number, top: number, width: number, height: number];

/** A texture for linear filtering, without mipmaps. */
export interface Atlas {
  /** It changes when the pixels do. */
  readonly id: number;
  readonly width: number;
  readonly height: number;
  /** Premultiplied red, green, blue and alpha, row by row from the top. */
  readonly pixels: Uint8Array<ArrayBuffer>;
  /** For `quadGlsl`: a texture of four floats a texel, 16 texels wide, with a row for each sprite. */
  readonly spriteTable: Float32Array<ArrayBuffer>;
  /** The only pixels that differ from those under an earlier `id`. If it cannot tell, upload them all. */
  changesSince(id: number): Rect[] | undefined;
  /** What it is made of, in the order of its table. @internal */
  levelCopies(): LevelCopy[];
}

/** One level of a sprite, where it lies in its own effect's picture. @internal */
export interface LevelCopy {
  /** It is another whenever the level has to be copied again. */
  readonly number: number;
  readonly sprite: number;
  /** Where in the atlas it goes. */
  readonly rect: Rect;
  /** From its first texel on, in rows of `rowTexels`. */
  readonly texels: Uint8Array<ArrayBuffer>;
  readonly rowTexels: number;
}

/** Triangles to draw. Its arrays are views of the WebAssembly's memory, valid until the next call. */
export interface Frame {
  /** Four vertices of `VERTEX_BYTES` for each quad. */
  readonly vertices: Uint8Array<ArrayBuffer>;
  /** Six for each quad. They depend only on their number. */
  readonly indices: Uint32Array<ArrayBuffer>;
  /** There is only one, unless an emitter multiplies or screens, or is a widget. */
  readonly draws: readonly Draw[];
  readonly atlas: Atlas;
}

/** Instances to draw. Its arrays are views of the WebAssembly's memory, valid until the next call. */
export interface Quads {
  /** `QUAD_BYTES` for each, in draw order. */
  readonly quads: Uint8Array<ArrayBuffer>;
  /** There is only one, unless an emitter multiplies or screens, is cut or is a widget. */
  readonly draws: readonly QuadDraw[];
  /** @internal */
  runs(): RunQuads[];
  /** Whether any quad may be a piece of a strip. Only those read their neighbours. */
  readonly hasStrips: boolean;
  readonly atlas: Atlas;
}

/** A batch in the WebAssembly. @internal */
export interface Scene {
  readonly player: Player;
  readonly box: SceneBox;
}

/** @internal */
export function takeTriangles(scene: Scene, scale: number): Frame | undefined {
  const { player, box } = scene;
  const at = player.exports.batch_draw(box, scale, true);
  const draws = drawsAt(player, at).map(({ blend, firstQuad, quadCount }) => {
    return { blend, firstIndex: firstQuad, indexCount: quadCount };
  });
  if (draws.length === 0) return undefined;
  const [start = 0, count = 0] = player.words(at + 16, 2);
  const [vertices, indices] = [player.span(at + 8, VERTEX_BYTES), player.words(start, count)];
  return { vertices, indices, draws, atlas: atlasAt(scene, at) };
}

/** @internal */
export function takeQuads(scene: Scene, scale: number): Quads | undefined {
  const { player, box } = scene;
  const at = player.exports.batch_draw(box, scale, false);
  const draws = drawsAt(player, at);
  if (draws.length === 0) return undefined;
  const hasStrips = player.words(at + 60, 1)[0] === 1;
  const runs = () =>
    records(player, at + 64, 4).map(([handle = 0, first = 0, host = 0, end = 0]): RunQuads => {
      return { handle, behind: [first, host], front: [host, end] };
    });
  return {
    // Listing an atlas's levels may grow the memory, which detaches every view. So each is made as it is read.
    get quads() {
      return player.span(at, QUAD_BYTES);
    },
    draws,
    runs,
    hasStrips,
    atlas: atlasAt(scene, at),
  };
}

/** A box that holds some of a frame's quads at any angle. @internal */
export function boxOfQuads({ quads, hasStrips }: Quads, [first, end]: Stretch): Box {
  const floats = new Float32Array(quads.buffer, quads.byteOffset, quads.length / 4);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = (first * QUAD_BYTES) / 4; at < (end * QUAD_BYTES) / 4; at += QUAD_BYTES / 4) {
    // This runs for every quad, so it makes no arrays. The joint of a strip may reach as far again.
    const isPiece = hasStrips && (quads[4 * at + 29] ?? 0) > 127;
    const width = floats[at + 2] ?? 0;
    const height = (floats[at + 3] ?? 0) * (isPiece ? 2 : 1);
    const reach = Math.sqrt(width * width + height * height) / 2;
    left = Math.min(left, (floats[at] ?? 0) - reach);
    top = Math.min(top, (floats[at + 1] ?? 0) - reach);
    right = Math.max(right, (floats[at] ?? 0) + reach);
    bottom = Math.max(bottom, (floats[at + 1] ?? 0) + reach);
  }
  return [left, top, right, bottom];
}

/** Copies a draw's quads, and leaves an empty one at each end, as the neighbour of the first and of the last. @internal */
export function copyQuads(
  { quads }: Quads,
  { firstQuad, quadCount }: QuadDraw,
  to: ArrayBufferLike,
): void {
  const own = quads.subarray(firstQuad * QUAD_BYTES, (firstQuad + quadCount) * QUAD_BYTES);
  const bytes = new Uint8Array(to, QUAD_BYTES, own.length + QUAD_BYTES);
  bytes.set(own);
  bytes.fill(0, own.length);
}

function drawsAt(player: Player, at: number): QuadDraw[] {
  const [start = 0, length = 0] = player.words(at + 24, 2);
  return Array.from({ length }, (_, nth) => {
    const address = start + nth * DRAW_BYTES;
    const [blend = 0, firstQuad = 0, quadCount = 0, isCut] = player.words(address, 4);
    const draw = { blend: BLENDS[blend] ?? "normal", firstQuad, quadCount };
    if (!isCut) return draw;
    return { ...draw, cut: new Float32Array(player.buffer, address + 16, 24).slice() };
  });
}

function atlasAt({ player, box }: Scene, at: number): Atlas {
  const [table = 0, rows = 0, width = 0, height = 0, id = 0] = player.words(at + 40, 5);
  return {
    id,
    width,
    height,
    get pixels() {
      return player.span(at + 32);
    },
    get spriteTable() {
      return new Float32Array(player.buffer, table, 64 * rows);
    },
    levelCopies() {
      return records(player, player.exports.batch_level_copies(box), 8).map((words) => {
        const [number = 0, sprite = 0, , , , , address, rowTexels = 0] = words;
        const rect = words.slice(2, 6) as unknown as Rect;
        return { number, sprite, rect, texels: new Uint8Array(player.buffer, address), rowTexels };
      });
    },
    changesSince(earlierId) {
      const span = player.exports.batch_atlas_changes(box, earlierId);
      return span ? (records(player, span, 4) as unknown as Rect[]) : undefined;
    },
  };
}

/** The values that the span at `address` stands for, if each has `size` words. */
function records(player: Player, address: number, size: number): number[][] {
  const [start = 0, length = 0] = player.words(address, 2);
  return Array.from({ length }, (_, nth) => [...player.words(start + 4 * size * nth, size)]);
}
