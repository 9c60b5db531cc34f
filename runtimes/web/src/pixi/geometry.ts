// The quads of one draw, as the instances of a Pixi geometry.

import { Bounds, Buffer, BufferUsage, Geometry } from "pixi.js";

import { copyQuads, QUAD_BYTES, type QuadDraw, type Quads } from "../frame.js";
import { CORNERS } from "../shader.js";

const QUAD_FLOATS = QUAD_BYTES / 4;
const ATTRIBUTES = [
  ["place", "float32x4", 0],
  ["angle", "float32", 16],
  ["color", "unorm16x4", 20],
  ["tag", "unorm8x4", 28],
] as const;

export class QuadGeometry extends Geometry {
  /** An empty quad lies at each end, as the neighbour of the first and of the last. */
  readonly #quads = new Buffer({
    data: new Float32Array(3 * QUAD_FLOATS),
    usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
    shrinkToFit: false,
  });

  constructor() {
    super({ attributes: { corner: CORNERS }, indexBuffer: [0, 1, 2, 2, 1, 3] });
    const layout = { buffer: this.#quads, stride: QUAD_BYTES, instance: true };
    for (const nth of [0, 1, 2]) {
      for (const [name, format, offset] of ATTRIBUTES) {
        this.addAttribute(`${name}${nth}`, {
          ...layout,
          format,
          offset: offset + nth * QUAD_BYTES,
        });
      }
    }
  }

  /** Pixi uploads later, when the WebAssembly's memory may have moved, so the quads are copied. */
  fill(frame: Quads, draw: QuadDraw): void {
    const [floats, before] = [(draw.quadCount + 2) * QUAD_FLOATS, this.#quads.data];
    const data = before.length < floats ? new Float32Array(2 * floats) : before;
    copyQuads(frame, draw, data.buffer);
    this.instanceCount = draw.quadCount;
    this.#quads.setDataWithSize(data, floats, true);
  }

  /** It holds every quad at any angle. Only filters, culling and the like ask for it. */
  override get bounds(): Bounds {
    const [bounds, floats] = [new Bounds(), this.#quads.data];
    for (let at = QUAD_FLOATS; at <= this.instanceCount * QUAD_FLOATS; at += QUAD_FLOATS) {
      const [x, y] = [floats[at] ?? 0, floats[at + 1] ?? 0];
      const reach = Math.hypot(floats[at + 2] ?? 0, floats[at + 3] ?? 0) / 2;
      bounds.addFrame(x - reach, y - reach, x + reach, y + reach);
    }
    return bounds;
  }
}
