// Paints frames on a canvas that has a WebGL 2 context of its own.

import { createTexture } from "./atlas-textures.js";
import type { Quads, Stretch } from "./frame.js";
import { QuadDrawer } from "./quad-drawer.js";
import { parseColor, type Point } from "./values.js";

const POLL_MILLIS = 4;

/** What part of a batch the canvas shows. */
export interface View {
  /** The canvas's pixels for each of the batch's. */
  scale?: number;
  /** Where the batch's point (0, 0) is, in the canvas's pixels. By default it is in the middle. */
  origin?: Point;
  /** A colour such as `"#16171b"`. Without one, the canvas is transparent. */
  background?: string;
}

/** One picture on the canvas, from its bottom left corner, in its pixels. @internal */
export interface Region {
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
  /** As in a `View`, with the origin measured from the region's top left corner. */
  readonly scale: number;
  readonly origin: Point;
  readonly stretches?: readonly Stretch[] | undefined;
}

/** @internal */
export class NoWebGlError extends Error {}

/** It carries on when its context is lost and comes back. @internal */
export class Painter {
  /** Whether its last picture had some sprites less sharp than they are to be, so that another is needed. */
  isUnfinished = false;

  readonly #gl: WebGL2RenderingContext;
  #drawer: QuadDrawer | undefined;
  /** It takes a copy of the canvas. */
  #copy: WebGLTexture | undefined;

  /** Throws if the browser has no WebGL 2. */
  constructor(readonly canvas: HTMLCanvasElement | OffscreenCanvas) {
    const gl = (canvas as OffscreenCanvas).getContext("webgl2", { antialias: true, depth: false });
    if (!gl) throw new NoWebGlError("particles cannot be drawn, since this browser has no WebGL 2");
    this.#gl = gl;
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser would not restore the context.
      event.preventDefault();
      this.#drawer = this.#copy = undefined;
    });
  }

  /** Whether the context is lost, so that nothing can be drawn for now. */
  get isLost(): boolean {
    return this.#gl.isContextLost();
  }

  /** Has the browser compile the shaders, so that the first frame need not wait for that. */
  async prepare(): Promise<void> {
    const drawer = (this.#drawer ??= new QuadDrawer(this.#gl));
    this.#gl.flush();
    // A hidden tab has slow timers, and no first frame to hold up.
    do {
      if (document.hidden || this.isLost) return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLIS));
    } while (drawer.isCompiling);
    drawer.askAhead();
  }

  /** Clears the canvas, and paints each region. */
  paint(
    frame: Quads | undefined,
    regions: readonly Region[],
    user: object,
    background?: string,
  ): void {
    const gl = this.#gl;
    this.isUnfinished = false;
    if (this.isLost) return;
    const [red, green, blue] = parseColor(background ?? "#000");
    gl.clearColor(red / 255, green / 255, blue / 255, background ? 1 : 0);
    gl.clear(gl.COLOR_BUFFER_BIT);
    if (!frame) return;

    const drawer = (this.#drawer ??= new QuadDrawer(gl));
    this.isUnfinished = !drawer.upload(frame, user);
    // A browser may give a very large canvas fewer pixels than it asked for.
    const acrossPx = (px: number) => Math.round((px * gl.drawingBufferWidth) / this.canvas.width);
    const upPx = (px: number) => Math.round((px * gl.drawingBufferHeight) / this.canvas.height);
    let [right, top] = [0, 0];
    for (const { left, bottom, width, height, scale, origin, stretches } of regions) {
      gl.viewport(acrossPx(left), upPx(bottom), acrossPx(width), upPx(height));
      const [x, y] = [2 / width, -2 / height];
      const matrix = [scale * x, 0, 0, scale * y, origin.x * x - 1, origin.y * y + 1] as const;
      drawer.draw(frame, { matrix, scale, stretches });
      [right, top] = [Math.max(right, left + width), Math.max(top, bottom + height)];
    }
    if (background) return;
    gl.viewport(0, 0, acrossPx(right), upPx(top));
    gl.bindTexture(gl.TEXTURE_2D, (this.#copy ??= createTexture(gl)));
    gl.copyTexImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 0, 0, acrossPx(right), upPx(top), 0);
    drawer.drawCovering();
  }

  /** Frees the canvas's pixels and its copy of them, which are tens of megabytes for a whole screen. */
  shrink(): void {
    this.#gl.deleteTexture(this.#copy ?? null);
    this.#copy = undefined;
    if (this.canvas.width > 1) this.canvas.width = this.canvas.height = 1;
  }

  /** Frees the atlas that `user` has drawn with. */
  forget(user: object): void {
    this.#drawer?.forget(user);
  }
}

/** A canvas of one pixel, whose context is quick to make. @internal */
export function smallCanvas(): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
}
