// The canvas over the page, which all runs share that fly over it.

import type { Quads, Stretch } from "./frame.js";
import { Painter, type Region, smallCanvas } from "./painter.js";

const STYLE =
  "all:initial;position:fixed;left:0;top:0;width:100%;height:100%;z-index:2147483647;pointer-events:none";

/** It is in the document only while it has something to show. */
export class Overlay {
  #painter: Painter | undefined;
  /** The canvas is in its shadow, out of reach of the page's styles, such as one for `::backdrop`. */
  readonly #holder = document.createElement("spritz-overlay");
  readonly #shadow = this.#holder.attachShadow({ mode: "open" });
  /** Whether a dialog or a popover may have opened over the canvas. */
  #mayBeCovered = false;

  /** `onRestored` is called when a lost context has come back. */
  constructor(readonly onRestored: () => void) {
    this.#holder.style.cssText = "all:initial!important;display:contents!important";
  }

  /** Has the next frame put the canvas above any dialog that has opened, with a working context. */
  raise(): void {
    this.#mayBeCovered = true;
  }

  /** Throws if the browser has no WebGL 2. */
  workingPainter(): Painter {
    if (this.#painter && !(this.#mayBeCovered && this.#painter.isLost)) return this.#painter;
    const canvas = smallCanvas();
    canvas.style.cssText = STYLE;
    canvas.setAttribute("popover", "manual");
    canvas.setAttribute("aria-hidden", "true");
    canvas.dataset.spritz = "";
    canvas.addEventListener("webglcontextrestored", this.onRestored);
    return (this.#painter = new Painter(canvas));
  }

  /** Puts it over the page. Returns all of it as a region, in which a unit is a CSS pixel of the viewport. */
  open(): Region {
    const painter = this.workingPainter();
    const canvas = painter.canvas as HTMLCanvasElement;
    if (!canvas.isConnected || this.#mayBeCovered) {
      this.#mayBeCovered = false;
      this.#shadow.replaceChildren(canvas);
      document.documentElement.append(this.#holder);
      // Only the top layer is above a modal dialog. Older browsers have no popovers.
      if ("showPopover" in canvas) canvas.showPopover();
    }
    const [box, scale] = [canvas.getBoundingClientRect(), devicePixelRatio];
    const [width, height] = [Math.round(box.width * scale), Math.round(box.height * scale)];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const origin = { x: -box.left * scale, y: -box.top * scale };
    return { left: 0, bottom: 0, width, height, scale, origin };
  }

  /** Shows these stretches of a frame, or else all of it. */
  draw(frame: Quads | undefined, stretches?: readonly Stretch[]): void {
    const region = { ...this.open(), stretches };
    this.workingPainter().paint(frame, [region], this);
  }

  get isOpen(): boolean {
    return this.#holder.isConnected;
  }

  hide(): void {
    if (this.#holder.isConnected) this.#painter?.shrink();
    this.#holder.remove();
  }
}
