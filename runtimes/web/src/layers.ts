// Where the quads of a run on an element go: behind it, in front of it, or over the whole page.

import type { Picture } from "./easel.js";
import type { Effect } from "./effect.js";
import { boxOfQuads, type Quads, type RunQuads, type Stretch } from "./frame.js";
import { Inlay } from "./inlay.js";
import type { Names, Point } from "./values.js";

const REACH_STEP_PX = 64;

/** @internal */
export const LAYERS = ["over", "front", "behind"] as const;

/** `"over"` the whole page, or in the page: in `"front"` of the host, or `"behind"` it. */
export type Layer = "over" | "front" | "behind";

/** A burst flies over the page, and whatever stays with its host or surrounds it is part of the page. @internal */
export function usualLayer({ loop, hold, emitters, widgets }: Effect<Names>): Layer {
  const earlier = widgets.includes("host") ? emitters.slice(0, emitters.indexOf("host")) : [];
  return loop || hold || earlier.some((it) => !widgets.includes(it)) ? "front" : "over";
}

/** Whether a sibling can be at its depth. The page's root has none, and a dialog is above all of its own. @internal */
export function hasDepth(element: Element): boolean {
  return !element.matches(":root, body, dialog, [popover]");
}

/** The canvases of one run beside its host. @internal */
export class Layers {
  /** Whether the host is near enough to the screen for anything around it to be seen. */
  isNearScreen = false;

  readonly #behind: Inlay;
  readonly #front: Inlay;
  readonly #sizes: ResizeObserver;
  #crossings: IntersectionObserver | undefined;
  #watchedPx = -1;

  /** `reachPx` gives how far from the host the run may draw. `onChange` is called when it has to look again. */
  constructor(
    readonly host: Element,
    readonly layer: Layer,
    readonly reachPx: () => number,
    readonly onChange: () => void,
  ) {
    [this.#behind, this.#front] = [new Inlay(host, "behind"), new Inlay(host, "front")];
    // Only this hears of a host that is removed while it is off the screen.
    this.#sizes = new ResizeObserver(onChange);
    this.#sizes.observe(host);
  }

  /** Watches for the host to come within reach of the screen, which grows as the run is moved or scaled. */
  watch(): void {
    if (this.reachPx() <= this.#watchedPx) return;
    const px = (this.#watchedPx = Math.ceil(this.reachPx() / REACH_STEP_PX) * REACH_STEP_PX);
    // The observer first reports after this frame.
    const { left, top, right, bottom } = this.host.getBoundingClientRect();
    this.isNearScreen = Math.max(-right, -bottom, left - innerWidth, top - innerHeight) <= px;
    const margins = { rootMargin: `${px}px`, scrollMargin: `${px}px` };
    const onCrossing = (entries: IntersectionObserverEntry[]) => {
      this.isNearScreen = entries.at(-1)?.isIntersecting ?? false;
      this.onChange();
    };
    this.#crossings?.disconnect();
    this.#crossings = new IntersectionObserver(onCrossing, margins);
    this.#crossings.observe(this.host);
  }

  /** Places its canvases. Returns what to paint on them, and the quads that are left for the overlay. */
  arrange(frame: Quads, { behind, front }: RunQuads, anchor: Point): [Picture[], Stretch[]] {
    const cover = (inlay: Inlay, stretch: Stretch) => {
      const isWanted = stretch[0] < stretch[1] || inlay.isShown;
      return (isWanted && inlay.cover(boxOfQuads(frame, stretch), anchor, stretch)) || [];
    };
    if (this.layer === "behind") return [[cover(this.#behind, [behind[0], front[1]])].flat(), []];
    if (this.layer === "over") return [[cover(this.#behind, behind)].flat(), [front]];
    return [[cover(this.#behind, behind), cover(this.#front, front)].flat(), []];
  }

  hide(): void {
    this.#behind.hide();
    this.#front.hide();
  }

  destroy(): void {
    this.hide();
    this.#sizes.disconnect();
    this.#crossings?.disconnect();
  }
}
