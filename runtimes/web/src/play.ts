// Plays an effect on an element of the page.

import { checkPoint } from "./batch.js";
import { Effect } from "./effect.js";
import { hasDepth, type Layer, LAYERS, Layers, usualLayer } from "./layers.js";
import { type Pose, RUN_OPTIONS, type RunOptions } from "./options.js";
import { thePage } from "./page.js";
import type { Anchor, Run } from "./run.js";
import type { AnyNames, Names, Point } from "./values.js";
import { boxAtRest, Widgets } from "./widgets.js";

/** An element, whose centre is followed, or a point of the viewport, such as a pointer event. */
export type Place = Element | Point;

export interface PlayOptions<N extends Names = AnyNames> extends RunOptions<Place, N> {
  /**
   * Draws its particles even for a visitor who prefers reduced motion. Its sprites are drawn, its widgets
   * are moved and its events fire on time either way, and nothing shakes.
   */
  essential?: boolean;
  /**
   * With `"front"` or `"behind"`, it is drawn at its host's own depth, and is clipped and scrolled with that.
   * With `"over"`, it flies over the whole page. The default is `"front"` for an effect that loops, holds or has
   * emitters behind its host, and `"over"` for any other.
   */
  layer?: Layer;
  /** The elements that the effect's widgets stand for, by their names. The one named `host` need not be given. */
  widgets?: Readonly<Partial<Record<N["widget"], Element>>>;
}

let reducedMotion: MediaQueryList | undefined;

/**
 * Plays an effect on the centre of `host`. It takes no clicks, and no room in the layout.
 *
 * The run moves with its host. If the host is hidden, a run that ends by itself plays on where it
 * is, and any other hides with it. If the host leaves the document, the run stops, and its particles live out.
 */
export function play<N extends Names = AnyNames>(
  effect: Effect<N>,
  host: Place,
  options: NoInfer<PlayOptions<N>> = {},
): Run<Place, N> {
  if (typeof document !== "object") throw new Error("play needs a page; use a Batch, or sample");
  const { essential = false } = options;
  let last: Anchor = { x: 0, y: 0, isShown: false };
  let wasConnected = false;

  const anchor = (run: Run<Place, Names>): Anchor => {
    if (isElement(host) && !host.isConnected) {
      // A host that was never in the document may be about to join it, until the clock moves.
      if (wasConnected || run.time > 0) run.stop();
      return last;
    }
    wasConnected = true;
    const box = boxOf(host);
    // A click often closes the very dialog in which its burst has just started.
    if (!box) return (last = { ...last, isShown: last.isShown && run.willFinish });
    reducedMotion ??= matchMedia("(prefers-reduced-motion: reduce)");
    const screen = [innerWidth, innerHeight] as const;
    const preferred = !reducedMotion.matches ? "full" : essential ? "steady" : "reduced";
    const { motion = preferred } = options;
    return (last = {
      ...box,
      screen,
      motion,
      isShown: motion !== "reduced" || effect.sprites.length > 0,
    });
  };
  boxOf(host);
  const widgets = widgetsOf(effect, host, options.widgets);
  const pose = (poses?: readonly Pose[]) => (poses ? widgets?.show(poses) : widgets?.letGo());
  if (options.layer && !LAYERS.includes(options.layer))
    throw new RangeError(`layer must be "${LAYERS.join('", "')}"`);
  const element = widgets?.elements.host ?? (isElement(host) ? host : undefined);
  if (!element && (options.layer ?? "over") !== "over")
    throw new TypeError("a point has no depth, so play it on an element, or leave `layer` out");
  const page = thePage();
  page.overlay.raise();
  // A browser has scaled the page for the screen already, as a UIScale has in Roblox.
  const run = page.batch.spawnIn(
    { locate: boxOf, anchor, usualFit: "pixels", ...(widgets && { pose }) },
    effect,
    options,
    `${RUN_OPTIONS} essential layer widgets`,
  );
  const layer = options.layer ?? usualLayer(effect);
  if (element && hasDepth(element) && (layer !== "over" || widgets?.elements.host)) {
    const reachPx = () => {
      const [{ x, y, scale }, [width, height]] = [run.placement, effect.stage];
      const [hostWidth, hostHeight] = run.anchor.host ?? [0, 0];
      const fitted = options.fit === "host" ? Math.max(hostWidth / width, hostHeight / height) : 1;
      return (Math.max(width, height) * fitted * Math.abs(scale)) / 2 + Math.hypot(x, y);
    };
    const isQuiet =
      effect.cues.length === 0 && !effect.hasTarget && effect.widgets.every((it) => it === "host");
    page.host(run, { layers: new Layers(element, layer, reachPx, () => page.wake()), isQuiet });
  }
  if (layer === "over" && run.anchor.isShown) page.openOverlay();
  return run;
}

/** It is undefined if the effect has none. */
function widgetsOf(effect: Effect<Names>, host: Place, given: PlayOptions["widgets"] = {}) {
  if (!(effect instanceof Effect)) return undefined;
  for (const [name, element] of Object.entries(given)) {
    if (!effect.widgets.includes(name)) {
      const hint =
        effect.widgets.length > 0 ? `use one of ${effect.widgets.join(", ")}` : "it has none";
      throw new RangeError(`"${effect.name}" has no widget named "${name}"; ${hint}`);
    }
    if (!element || !isElement(element))
      throw new TypeError(`the widget "${name}" must be an element`);
  }
  const own = effect.widgets.includes("host") && isElement(host) ? host : undefined;
  return effect.widgets.length > 0 ? new Widgets({ host: own, ...given }) : undefined;
}

function isElement(place: Place): place is Element {
  if (!(place as Place | null))
    throw new TypeError("expected an element or a point, but found none");
  return "getClientRects" in Object(place);
}

/** A place's centre and size in the viewport, unless it is not laid out. */
function boxOf(place: Place): Omit<Anchor, "isShown"> | undefined {
  if (!isElement(place)) return checkPoint({ x: place.x, y: place.y });
  if (place.getClientRects().length === 0) return undefined;
  const { left, top, width, height } = boxAtRest(place);
  return { x: left + width / 2, y: top + height / 2, host: [width, height] };
}
