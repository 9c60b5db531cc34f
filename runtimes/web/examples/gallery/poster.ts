// A still picture of an effect, for its card.

import { Batch, type Effect, QUAD_BYTES, Renderer } from "spritz-fx";

/** The shares of an effect's duration that are tried. */
const MOMENTS = [0.06, 0.12, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8];

/** Draws the moment that shows most. `scale` is the canvas's pixels for each of the effect's. */
export function drawPoster(
  canvas: HTMLCanvasElement,
  effect: Effect,
  scale: number,
  variant?: string,
): void {
  const [batch, renderer] = [new Batch(), new Renderer(canvas)];
  const run = batch.spawn(effect, { seed: effect.seed, variant, keep: true });
  const inkAt = (share: number) => {
    run.seek(share * effect.duration);
    const { buffer, byteOffset, length } = batch.quads(scale)?.quads ?? new Uint8Array();
    const quads = new DataView(buffer, byteOffset, length);
    let ink = 0;
    for (let at = 0; at < length; at += QUAD_BYTES) {
      const area = Math.abs(quads.getFloat32(at + 8, true) * quads.getFloat32(at + 12, true));
      // By the root of the area, so that one wide flash does not outweigh all that follows it.
      ink += Math.sqrt(area) * quads.getUint16(at + 26, true);
    }
    return ink;
  };
  const inks = MOMENTS.map(inkAt);
  run.seek((MOMENTS[inks.indexOf(Math.max(...inks))] ?? 0) * effect.duration);
  renderer.draw(batch, { scale });
  renderer.destroy();
  batch.destroy();
}
