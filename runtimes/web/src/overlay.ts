// The canvas over the page, which every run of `play` shares.

import { Backdrop, boxOfQuads } from "./backdrop.js";
import { Batch } from "./batch.js";
import { Painter } from "./painter.js";
import type { Run } from "./run.js";
import type { Names } from "./values.js";

const STYLE =
  "all:initial;position:fixed;left:0;top:0;width:100%;height:100%;z-index:2147483647;pointer-events:none";

/** It is in the document, and asks for frames, only while it has something to show. */
export class Overlay {
  /** Its pixels are the viewport's CSS pixels. */
  readonly batch = new Batch();

  /** It is null if the browser has no WebGL 2. Runs then play unseen. */
  #painter: Painter | null | undefined;
  #canvas: HTMLCanvasElement | undefined;
  /** The canvas is in its shadow, out of reach of the page's styles, such as one for `::backdrop`. */
  readonly #holder = document.createElement("spritz-overlay");
  readonly #shadow = this.#holder.attachShadow({ mode: "open" });
  /** For each run whose widget `host` is an element, by its handle. */
  readonly #backdrops = new Map<number, Backdrop>();
  /** Whether a dialog or a popover may have opened over the canvas. */
  #mayBeCovered = false;
  /** The pending frame's id, or 0. */
  #request = 0;
  /** The time of the last frame, unless it has slept since. */
  #lastMillis: number | undefined;

  constructor() {
    const wake = () => {
      if (this.#canvas?.isConnected) this.#wake();
    };
    this.#holder.style.cssText = "all:initial!important;display:contents!important";
    this.batch.onChange = () => this.#wake();
    // A paused run has to move with the page too.
    addEventListener("scroll", wake, { capture: true, passive: true });
    addEventListener("resize", wake);
    document.fonts.addEventListener("loadingdone", wake);
    const raise = () => {
      this.raise();
      wake();
    };
    // A dialog takes the focus as it opens, which is heard even from inside a shadow root.
    for (const type of ["toggle", "focusin", "fullscreenchange"])
      addEventListener(type, raise, true);
    document.addEventListener("visibilitychange", () => {
      cancelAnimationFrame(this.#request);
      [this.#request, this.#lastMillis] = [0, undefined];
      if (this.batch.runs.length > 0) this.#wake();
      else this.#hide();
    });
  }

  /** Has the next frame put the canvas above any dialog that has opened, with a working context. */
  raise(): void {
    this.#mayBeCovered = true;
  }

  /** Has the quads of a run that are behind its widget `host` drawn behind `element`. */
  drawBehind(run: Run<unknown, Names>, element: Element): void {
    const [{ handle }, backdrop] = [run, new Backdrop(element)];
    this.#backdrops.set(handle, backdrop);
    run.addEventListener("finish", () => {
      this.#backdrops.delete(handle);
      backdrop.hide();
    });
  }

  #wake(): void {
    if (!this.#request && !document.hidden) {
      this.#request = requestAnimationFrame((millis) => this.#frame(millis));
    }
  }

  #frame(millis: number): void {
    try {
      this.batch.advance(Math.max(millis - (this.#lastMillis ?? millis), 0) / 1000);
      if (this.batch.runs.some((run) => run.isShown)) this.#draw();
      else this.#hide();
    } finally {
      // Only now, so that what the runs and their listeners have just changed asks for no extra frame.
      this.#request = 0;
    }
    const isIdle = this.batch.runs.every((run) => run.isIdle);
    this.#lastMillis = isIdle ? undefined : millis;
    if (!isIdle) this.#wake();
  }

  #draw(): void {
    if (this.#mayBeCovered && this.#painter?.isLost) this.#painter = this.#canvas = undefined;
    const canvas = (this.#canvas ??= this.#createCanvas());
    if (!this.#painter) return;
    if (!canvas.isConnected || this.#mayBeCovered) {
      this.#mayBeCovered = false;
      this.#shadow.replaceChildren(canvas);
      document.documentElement.append(this.#holder);
      // Only the top layer is above a modal dialog. Older browsers have no popovers.
      if ("showPopover" in canvas) canvas.showPopover();
    }
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const scale = devicePixelRatio;
    const [widthPx, heightPx] = [Math.round(width * scale), Math.round(height * scale)];
    if (canvas.width !== widthPx || canvas.height !== heightPx) {
      [canvas.width, canvas.height] = [widthPx, heightPx];
    }
    const view = { scale, origin: { x: -left * scale, y: -top * scale } };
    if (this.#backdrops.size === 0) {
      this.#painter.draw(this.batch, view);
      return;
    }
    this.#painter.draw(this.batch, { ...view, parts: this.#drawBackdrops(this.#painter) });
  }

  /** Returns the stretches of quads that are left for the canvas over the page. */
  #drawBackdrops(painter: Painter): [number, number][] {
    const frame = this.batch.quads(devicePixelRatio);
    // The quads are measured first, since drawing may move the WebAssembly's memory.
    const behind = (frame?.behind ?? []).flatMap(([handle, first, end]) => {
      const backdrop = this.#backdrops.get(handle);
      return frame && backdrop?.element.isConnected
        ? [{ backdrop, first, end, box: boxOfQuads(frame, first, end) }]
        : [];
    });
    for (const backdrop of this.#backdrops.values()) {
      if (behind.every((it) => it.backdrop !== backdrop)) backdrop.hide();
    }
    const left: [number, number][] = [];
    let start = 0;
    for (const { backdrop, first, end, box } of behind) {
      backdrop.draw(painter, this.batch, [first, end], box);
      left.push([start, first]);
      start = end;
    }
    return [...left, [start, Infinity]];
  }

  /** A canvas of the whole screen holds tens of megabytes, so it is shrunk too. */
  #hide(): void {
    if (!this.#canvas) return;
    this.#backdrops.forEach((it) => it.hide());
    if (this.#holder.isConnected) this.#painter?.shrink();
    this.#holder.remove();
    this.#canvas.width = this.#canvas.height = 1;
  }

  #createCanvas(): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    canvas.style.cssText = STYLE;
    canvas.setAttribute("popover", "manual");
    canvas.setAttribute("aria-hidden", "true");
    canvas.dataset.spritz = "";
    canvas.addEventListener("webglcontextrestored", () => this.#wake());
    try {
      this.#painter = new Painter(canvas);
    } catch (error) {
      console.warn((error as Error).message);
      this.#painter = null;
    }
    return canvas;
  }
}
