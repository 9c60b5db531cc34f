// A canvas in the page, right behind an element or right in front of it.
//
// It is the element's sibling and has its `z-index`, so the browser itself stacks, clips and scrolls it as it
// does the element. It takes no room, and gives nothing more to scroll.

import type { Picture } from "./easel.js";
import type { Box, Stretch } from "./frame.js";
import { parentOf, roomIn, type Scroller, scrollerOf } from "./scrolling.js";
import type { Point } from "./values.js";

/** What tells an inlay from the page's own elements. */
export const INLAY_ATTRIBUTE = "data-spritz-inlay";

/** Its box grows by this many pixels at a time, so that it is seldom resized. */
const STEP_PX = 32;
/** It reaches at least this far out of the viewport, since the browser may scroll it in before the next frame. */
const SPARE_PX = 256;
const STYLE = "all:initial;display:block;left:0;top:0;pointer-events:none;";
const PROBE_PX = 100;

export class Inlay {
  readonly #canvas = document.createElement("canvas");
  /** What it has to change of the page's own styles. */
  #holds: Animation[] = [];
  /** The element that it is next to. */
  #neighbor: Element | undefined;
  #scroller: Scroller | undefined;
  /** What it has taken over of that element's style. */
  #likeness = "";
  /** How far its quads have ever reached from the run's anchor. */
  #reach: Box = [Infinity, Infinity, -Infinity, -Infinity];
  /** Those of the scroller when it was last fitted. */
  #scrollerSizes = "";

  constructor(
    readonly host: Element,
    readonly side: "behind" | "front",
  ) {
    this.#canvas.setAttribute("aria-hidden", "true");
    this.#canvas.setAttribute(INLAY_ATTRIBUTE, side);
  }

  get isShown(): boolean {
    return this.#neighbor !== undefined;
  }

  /** Makes it cover a box of the viewport, around a run that is anchored at a point. Returns what to paint on it. */
  cover(quads: Box, anchor: Point, stretch: Stretch): Picture | undefined {
    const [canvas, scale] = [this.#canvas, devicePixelRatio];
    if (this.host.isConnected && !this.#isInPlace()) this.#join();
    if (!canvas.isConnected) return undefined;
    this.#reach = union(this.#reach, outward(moved(quads, anchor, -1), STEP_PX));
    let now = canvas.getBoundingClientRect();
    if (this.#scrollerSizes !== this.#measureScroller() || !isNear(now, this.#wanted(anchor))) {
      this.#fit(anchor);
      now = canvas.getBoundingClientRect();
    }
    const context = canvas.getContext("2d") ?? undefined;
    const origin = { x: -now.left * scale, y: -now.top * scale };
    return context && { context, scale, origin, stretches: [stretch] };
  }

  /** Takes it out of the page, with no trace, and frees its pixels. */
  hide(): void {
    if (!this.#neighbor) return;
    this.#canvas.remove();
    this.#canvas.width = this.#canvas.height = 0;
    this.#holds.splice(0).forEach((it) => it.cancel());
    this.#neighbor = undefined;
  }

  /** Only other inlays may come between the two. */
  #isInPlace(): boolean {
    const step = this.side === "behind" ? "nextElementSibling" : "previousElementSibling";
    let next = this.#canvas[step];
    while (next?.hasAttribute(INLAY_ATTRIBUTE)) next = next[step];
    return next === this.#neighbor && likenessTo(next) === this.#likeness;
  }

  #join(): void {
    this.hide();
    let neighbor = this.host;
    while (neighbor.parentElement && !canHaveCanvasBeside(neighbor, neighbor.parentElement)) {
      neighbor = neighbor.parentElement;
    }
    this.#likeness = likenessTo(neighbor);
    this.#canvas.style.cssText = (STYLE + this.#likeness).replaceAll(";", "!important;");
    if (neighbor.slot) this.#canvas.slot = neighbor.slot;
    [this.#neighbor, this.#scroller, this.#scrollerSizes] = [neighbor, scrollerOf(neighbor), ""];
    if (this.#scroller?.isLeaky) this.#hold(this.#scroller.element, { position: "relative" });
    // A positioned canvas is painted over an element that is not, wherever in the document that is.
    if (this.side === "behind" && getComputedStyle(neighbor).position === "static") {
      this.#hold(neighbor, { isolation: "isolate" });
    }
    // A later run is drawn over an earlier one.
    let last = neighbor;
    while (last.nextElementSibling?.getAttribute(INLAY_ATTRIBUTE) === "front")
      last = last.nextElementSibling;
    if (this.side === "behind") neighbor.before(this.#canvas);
    else last.after(this.#canvas);
  }

  /** An animation changes a style without touching the markup, which a framework may own. */
  #hold(element: Element, style: Keyframe): void {
    const hold = element.animate([style, style], { duration: 1, fill: "both" });
    hold.pause();
    this.#holds.push(hold);
  }

  #measureScroller(): string {
    const it = this.#scroller?.element;
    return [it?.clientWidth, it?.scrollWidth, it?.scrollHeight, devicePixelRatio].join();
  }

  /** Its box in the viewport. */
  #wanted(anchor: Point): Box {
    const viewport = moved(
      [-SPARE_PX, -SPARE_PX, innerWidth + SPARE_PX, innerHeight + SPARE_PX],
      anchor,
      -1,
    );
    const allowed = intersection(
      moved(roomIn(this.#scroller?.element), anchor, -1),
      outward(viewport, SPARE_PX),
    );
    return moved(intersection(this.#reach, allowed), anchor, 1);
  }

  /** Its ancestors may be moved, scaled or turned in any way, so it finds out by trying how to undo that. */
  #fit(anchor: Point): void {
    const [canvas, scale] = [this.#canvas, devicePixelRatio];
    const set = (name: string, value: string) => canvas.style.setProperty(name, value, "important");
    // While it has no size, it is no part of what is measured.
    set("width", "0");
    set("height", "0");
    const probe = (x: number, y: number) => {
      set("transform", `translate(${x}px,${y}px)`);
      return canvas.getBoundingClientRect();
    };
    const [across, down, zero] = [probe(PROBE_PX, 0), probe(0, PROBE_PX), probe(0, 0)];
    this.#scrollerSizes = this.#measureScroller();

    const [left = 0, top = 0, right = 0, bottom = 0] = this.#wanted(anchor).map((it) =>
      Math.round(it * scale),
    );
    const [width, height] = [right - left, bottom - top];
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const axes = [across, down].flatMap(({ x, y }) => [x - zero.x, y - zero.y]);
    const toViewport = new DOMMatrix([...axes.map((it) => it / PROBE_PX), zero.x, zero.y]);
    const { a, b, c, d, e, f } = toViewport.inverse().translate(left / scale, top / scale);
    set("transform-origin", "0 0");
    set("transform", `matrix(${[a, b, c, d, e, f].join()})`);
    set("width", `${width / scale}px`);
    set("height", `${height / scale}px`);
  }
}

/** An SVG draws no canvas, a table would make a cell for it, and a closed `<details>` shows only its summary. */
function canHaveCanvasBeside(element: Element, parent: Element): boolean {
  const isInTable = /table(-row|-\w+-group)?$/.test(getComputedStyle(parent).display);
  return parent instanceof HTMLElement && !isInTable && element.localName !== "summary";
}

/** The declarations that have a sibling stacked and shown as an element is. */
function likenessTo(element: Element): string {
  const [{ position, zIndex, visibility }, parent] = [getComputedStyle(element), parentOf(element)];
  const isStacked =
    position !== "static" ||
    (parent && /flex|grid|contents/.test(getComputedStyle(parent).display));
  const own = position === "fixed" ? position : "absolute";
  return `position:${own};z-index:${isStacked ? zIndex : "auto"};visibility:${visibility};`;
}

function moved([left, top, right, bottom]: Box, { x, y }: Point, sign: 1 | -1): Box {
  return [left + sign * x, top + sign * y, right + sign * x, bottom + sign * y];
}

function outward([left, top, right, bottom]: Box, step: number): Box {
  const [down, up] = [
    (px: number) => Math.floor(px / step) * step,
    (px: number) => Math.ceil(px / step) * step,
  ];
  return [down(left), down(top), up(right), up(bottom)];
}

function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

/** It has no area if they do not meet. */
function intersection(a: Box, b: Box): Box {
  const [right, bottom] = [Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  return [
    Math.min(Math.max(a[0], b[0]), right),
    Math.min(Math.max(a[1], b[1]), bottom),
    right,
    bottom,
  ];
}

/** A box is rounded to whole pixels, and may since have been scrolled by part of one. */
function isNear({ left, top, right, bottom }: DOMRect, box: Box): boolean {
  return [left, top, right, bottom].every((it, side) => Math.abs(it - (box[side] ?? 0)) <= 1);
}
