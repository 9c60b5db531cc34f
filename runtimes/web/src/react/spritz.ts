// Plays an effect on an element for as long as it is mounted.

import { createElement, type ReactNode, useEffect, useRef, useState } from "react";

import type { Effect } from "../effect.js";
import { INLAY_ATTRIBUTE } from "../inlay.js";
import type { Place } from "../play.js";
import type { Run } from "../run.js";
import type { AnyNames, Names, Value } from "../values.js";
import { current, type OrRef, type SpritzOptions, start, useSpritz } from "./use-spritz.js";

/** A change of `parameters`, `variant`, `speed` or the placement reaches the run. The rest count as it starts. */
export interface SpritzProps<N extends Names = AnyNames> extends SpritzOptions<N> {
  /** A built-in preset's name, or a URL. */
  src: string;
  /** Without it, the host is the first child, and the children get a `div` with `display: contents`. */
  host?: OrRef<Place>;
  /** It starts as this becomes true, which is the default. As it becomes false, a hold is released and a loop stopped. */
  playing?: boolean;
  /** Gives the run, to fire its cues or to skip it. */
  onStart?: (run: Run<Place, N>) => void;
  /** The effect cannot be loaded. */
  onError?: (error: Error) => void;
  children?: ReactNode;
}

/** Plays an effect on its child. On a server, it renders only that. */
export function Spritz<N extends Names = AnyNames>(props: SpritzProps<N>): ReactNode {
  const { src, playing = true, host, children, parameters, variant, speed } = props;
  const { x = 0, y = 0, angle = 0, scale = 1, tint = "#fff", opacity = 1 } = props;
  const { effect, error } = useSpritz<N>(src);
  const [wrapper, latest] = [useRef<HTMLDivElement>(null), useRef(props)];
  const [place, setPlace] = useState<Place>();
  const [newest, setNewest] = useState<{ effect: Effect<N>; run: Run<Place, N> }>();
  // Props that have come with another source are not for the run of the one before.
  const run = newest?.effect === effect ? newest?.run : undefined;
  /** What that run was last given. */
  const told = useRef<Pick<SpritzProps<N>, "parameters" | "variant">>({});
  /** Its runs, of which all but the last are playing their outros. */
  const [runs] = useState(() => new Set<Run<Place, N>>());

  useEffect(() => void (latest.current = props));
  useEffect(() => {
    if (error) latest.current.onError?.(error);
  }, [error]);
  useEffect(
    () => () => {
      const own = [...runs];
      runs.clear();
      own.forEach((it) => it.destroy());
    },
    [runs],
  );

  // The host may come late, or be replaced, with no render of this component.
  useEffect(() => {
    const look = () => {
      const child = wrapper.current?.querySelector(`:scope > :not([${INLAY_ATTRIBUTE}])`);
      const found = current(host) ?? child ?? undefined;
      setPlace((before) => (isSamePlace(before, found) ? before : found));
    };
    const children = new MutationObserver(look);
    if (wrapper.current) children.observe(wrapper.current, { childList: true });
    look();
    return () => children.disconnect();
  });

  useEffect(() => {
    if (!effect || !playing || !place) return undefined;
    const started: Run<Place, N> = start(effect, place, {
      ...optionsOf(latest.current),
      onCue: (cue) => latest.current.onCue?.(cue),
      onArrive: (count) => latest.current.onArrive?.(count),
      onFinish: () => runs.delete(started) && latest.current.onFinish?.(),
    });
    runs.add(started);
    told.current = latest.current;
    setNewest({ effect, run: started });
    latest.current.onStart?.(started);
    return () => {
      started.release();
      if (!started.willFinish) started.stop();
    };
  }, [effect, playing, place, runs]);

  useEffect(() => {
    if (!run || !effect) return;
    const [before, now] = [told.current.parameters ?? {}, parameters ?? {}] as Values[];
    const isDropped = (name: string) => before?.[name] !== undefined && now?.[name] === undefined;
    const set = (name: string, value: unknown) => {
      if (value !== undefined) (run as Run<Place>).set(name, value as Value);
    };
    // The values are built up again as at the start: the defaults, then the variant, then the page's own.
    const isAnew =
      variant !== told.current.variant || effect.parameters.some((it) => isDropped(it.name));
    for (const it of isAnew ? effect.parameters : []) {
      // Until the page sets `host`, that follows the element.
      if (it.name !== "host" || isDropped(it.name)) set(it.name, it.default);
    }
    if (isAnew && variant !== undefined) run.setVariant(variant);
    for (const [name, value] of Object.entries(now ?? {})) {
      if (isAnew || !isSame(value, before?.[name])) set(name, value);
    }
    told.current = { parameters, variant };
  }, [run, effect, parameters, variant]);

  useEffect(() => {
    if (!run) return;
    run.speed = speed ?? 1;
    run.place({ x, y, angle, scale, tint, opacity });
  }, [run, speed, x, y, angle, scale, tint, opacity]);

  if (host) return children;
  return createElement("div", { ref: wrapper, style: { display: "contents" } }, children);
}

type Values = Readonly<Record<string, unknown>>;

const OWN_PROPS = new Set(["src", "host", "playing", "onStart", "onError", "children"]);

function optionsOf<N extends Names>(props: SpritzProps<N>): SpritzOptions<N> {
  return Object.fromEntries(Object.entries(props).filter(([name]) => !OWN_PROPS.has(name)));
}

/** A pair is usually a new array in each render. */
function isSame(one: unknown, other: unknown): boolean {
  return one === other || (one instanceof Array && String(one) === String(other));
}

/** So is a point. */
function isSamePlace(one: Place | undefined, other: Place | undefined): boolean {
  if (!one || !other || "nodeType" in one || "nodeType" in other) return one === other;
  return one.x === other.x && one.y === other.y;
}
