// Where the quads of a run on an element go: behind it, in front of it, or over the whole page.

import type { Picture } from "./easel.js";
import type { Effect } from "./effect.js";
import { boxOfQuads, type Quads, type RunQuads, type Stretch } from "./frame.js";
import { Inlay } from "./inlay.js";
import type { Names, Point } from "./values.js";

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
  isNearScreen: boolean;

  readonly #behind: Inlay;
  readonly #front: Inlay;
  readonly #observers: (IntersectionObserver | ResizeObserver)[];

  /** `reachPx` is how far from the host the run may draw. `onChange` is called when it has to look again. */
  constructor(
    readonly host: Element,
    readonly layer: Layer,
    reachPx: number,
    onChange: () => void,
  ) {
    [this.#behind, this.#front] = [new Inlay(host, "behind"), new Inlay(host, "front")];
    // The observer first reports after the next frame.
    const { left, top, right, bottom } = host.getBoundingClientRect();
    this.isNearScreen = Math.max(-right, -bottom, left - innerWidth, top - innerHeight) < reachPx;
    const margins = { rootMargin: `${reachPx}px`, scrollMargin: `${reachPx}px` };
    const onCrossing = (entries: IntersectionObserverEntry[]) => {
      this.isNearScreen = entries.at(-1)?.isIntersecting ?? false;
      onChange();
    };
    // Only the second hears of a host that is removed while it is off the screen.
    this.#observers = [new IntersectionObserver(onCrossing, margins), new ResizeObserver(onChange)];
    this.#observers.forEach((it) => it.observe(host));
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
    this.#observers.forEach((it) => it.disconnect());
  }
}
