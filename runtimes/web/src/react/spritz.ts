// Plays an effect on an element for as long as it is mounted.

import { createElement, type ReactNode, useEffect, useRef, useState } from "react";

import type { Effect } from "../effect.js";
import { INLAY_ATTRIBUTE } from "../inlay.js";
import type { Place } from "../play.js";
import type { Run } from "../run.js";
import type { AnyNames, Names } from "../values.js";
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
  const { x, y, angle, scale, tint, opacity } = props;
  const { effect, error } = useSpritz<N>(src);
  const [wrapper, latest] = [useRef<HTMLDivElement>(null), useRef(props)];
  const [newest, setNewest] = useState<{ effect: Effect<N>; run: Run<Place, N> }>();
  // Props that have come with another source are not for the run of the one before.
  const run = newest?.effect === effect ? newest?.run : undefined;
  /** What that run was last given. */
  const told = useRef<Pick<SpritzProps<N>, "parameters" | "variant">>({});
  /** Its runs, of which all but the last are playing their outros. */
  const [runs] = useState(() => new Set<Run<Place, N>>());

  useEffect(() => void (latest.current = props));
  useEffect(() => error && void latest.current.onError?.(error), [error]);
  useEffect(
    () => () => {
      const own = [...runs];
      runs.clear();
      own.forEach((it) => it.destroy());
    },
    [runs],
  );

  useEffect(() => {
    if (!effect || !playing) return undefined;
    const child = wrapper.current?.querySelector(`:scope > :not([${INLAY_ATTRIBUTE}])`);
    const place = current(latest.current.host) ?? child;
    if (!place) throw new Error("<Spritz> needs an element as its child, or a `host`");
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
  }, [effect, playing, runs]);

  useEffect(() => {
    if (!run) return;
    const isNewVariant = variant !== undefined && variant !== told.current.variant;
    if (isNewVariant) run.setVariant(variant);
    const before: Readonly<Record<string, unknown>> = told.current.parameters ?? {};
    for (const [name, value] of Object.entries(parameters ?? {})) {
      if (value !== undefined && (isNewVariant || !isSame(value, before[name])))
        (run as Run<Place>).set(name, value as never);
    }
    told.current = { parameters, variant };
  }, [run, parameters, variant]);

  useEffect(() => {
    if (!run) return;
    run.speed = speed ?? 1;
    run.place({ x, y, angle, scale, tint, opacity });
  }, [run, speed, x, y, angle, scale, tint, opacity]);

  if (host) return children;
  return createElement("div", { ref: wrapper, style: { display: "contents" } }, children);
}

const OWN_PROPS = new Set(["src", "host", "playing", "onStart", "onError", "children"]);

function optionsOf<N extends Names>(props: SpritzProps<N>): SpritzOptions<N> {
  return Object.fromEntries(Object.entries(props).filter(([name]) => !OWN_PROPS.has(name)));
}

/** A pair is usually a new array in each render. */
function isSame(one: unknown, other: unknown): boolean {
  return one === other || (one instanceof Array && String(one) === String(other));
}
