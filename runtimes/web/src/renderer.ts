// Draws a batch on a canvas of the page's own.

import type { Batch } from "./batch.js";
import { easel, paintAll, workingEasel } from "./easel.js";
import type { View } from "./painter.js";

/** Draws batches on a canvas. A page may have any number of these, and a canvas one after another. */
export class Renderer {
  readonly #context: CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

  /** Throws if the browser has no WebGL 2. */
  constructor(readonly canvas: HTMLCanvasElement | OffscreenCanvas) {
    workingEasel();
    const context = (canvas as OffscreenCanvas).getContext("2d");
    if (!context)
      throw new Error("this canvas has a context of another kind; give it one of its own");
    this.#context = context;
  }

  /** Whether the WebGL context is lost. The next `draw` makes a new one. */
  get isLost(): boolean {
    return easel?.isLost ?? false;
  }

  /** Replaces the canvas's picture. */
  draw(batch: Batch, view: View = {}): void {
    const { width, height } = this.canvas;
    const { scale = 1, origin = { x: width / 2, y: height / 2 }, background } = view;
    paintAll(batch.quads(scale), [{ context: this.#context, scale, origin }], this, background);
  }

  /** Frees its texture now, and not when it is garbage collected. */
  destroy(): void {
    easel?.forget(this);
  }
}
