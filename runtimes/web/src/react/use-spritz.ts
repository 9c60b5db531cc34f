// Loads an effect for a component, and plays it when that says so.

import { type RefObject, useCallback, useEffect, useMemo, useRef, useState } from "react";

import type { Effect } from "../effect.js";
import type { CueEvent } from "../events.js";
import { loadShared } from "../load.js";
import { type Place, play, type PlayOptions } from "../play.js";
import type { Run } from "../run.js";
import type { AnyNames, Names } from "../values.js";

/** The thing itself, or a ref to it. */
export type OrRef<Thing> = Thing | RefObject<Thing | null>;

/** The options of `play`, with refs allowed for elements, and listeners for the run's events. */
export interface SpritzOptions<N extends Names = AnyNames> extends Omit<
  PlayOptions<N>,
  "target" | "origin" | "widgets"
> {
  target?: OrRef<Place>;
  origin?: OrRef<Place>;
  widgets?: Readonly<Partial<Record<N["widget"], OrRef<Element>>>>;
  onCue?: (cue: CueEvent<N["cue"]>) => void;
  /** Each particle that flies to the target is counted once, however the run ends. */
  onArrive?: (count: number) => void;
  onFinish?: () => void;
}

/** What `useSpritz` gives. */
export interface SpritzEffect<N extends Names = AnyNames> {
  /** It is undefined until it has loaded. */
  readonly effect: Effect<N> | undefined;
  /** Why it has not loaded. The next `play` tries again. */
  readonly error: Error | undefined;
  /**
   * Plays it on a host: at once, or as soon as it has loaded. It gives no run if the effect cannot be loaded, or
   * if the host has gone by then. The function stays the same for as long as the source does.
   */
  readonly play: (
    host: OrRef<Place>,
    options?: SpritzOptions<N>,
  ) => Promise<Run<Place, N> | undefined>;
}

interface Outcome {
  source: string;
  effect?: Effect;
  error?: Error;
}

/**
 * Loads an effect once the component has mounted, from anything that `load` takes as a string. All components
 * share one copy of it. When this one unmounts, a burst plays on to its end, and a loop or a hold ends at once.
 */
export function useSpritz<N extends Names = AnyNames>(source: string): SpritzEffect<N> {
  const [outcome, setOutcome] = useState<Outcome>({ source });
  /** Those of its runs that would never end by themselves. It is undefined while the component is not mounted. */
  const runs = useRef<Set<Run<Place, N>>>(undefined);
  const loaded = useRef<Outcome>(undefined);

  const fetchEffect = useCallback(async () => {
    const next: Outcome = await loadShared(source).then(
      (effect) => ({ source, effect }),
      (error: unknown) => (console.error(error), { source, error: error as Error }),
    );
    // A slow download of an earlier source must not take the place of a later one.
    if (loaded.current?.source === source) setOutcome((loaded.current = next));
    return next.effect;
  }, [source]);

  useEffect(() => {
    loaded.current = { source };
    void fetchEffect();
  }, [source, fetchEffect]);

  useEffect(() => {
    const own = (runs.current = new Set<Run<Place, N>>());
    return () => {
      runs.current = undefined;
      own.forEach((it) => it.destroy());
    };
  }, []);

  const playOn = useCallback<SpritzEffect<N>["play"]>(
    async (host, options = {}) => {
      const ready = loaded.current?.source === source ? loaded.current.effect : undefined;
      const effect = ready ?? (await fetchEffect());
      const [place, own] = [current(host), runs.current];
      if (!effect || !place) return undefined;
      const run = start<N>(effect, place, options);
      if (run.willFinish) return run;
      run.addEventListener("finish", () => own?.delete(run));
      if (own) own.add(run);
      else run.destroy();
      return run;
    },
    [source, fetchEffect],
  );

  return useMemo(() => {
    const { effect, error } = outcome.source === source ? outcome : {};
    return { effect, error, play: playOn };
  }, [outcome, source, playOn]);
}

/** @internal */
export function current<Thing extends object>(given: OrRef<Thing> | undefined): Thing | undefined {
  return given && "current" in given ? (given.current ?? undefined) : given;
}

/** @internal */
export function start<N extends Names>(
  effect: Effect<N>,
  host: Place,
  options: SpritzOptions<N>,
): Run<Place, N> {
  const { target, origin, widgets = {}, onCue, onArrive, onFinish, ...rest } = options;
  const elements = Object.entries<OrRef<Element> | undefined>(widgets).map(
    ([name, it]) => [name, current(it)] as const,
  );
  const run = play(effect, host, {
    ...rest,
    target: current(target),
    origin: current(origin),
    widgets: Object.fromEntries(elements.filter((it) => it[1])) as PlayOptions<N>["widgets"],
  });
  run.addEventListener("cue", (cue) => onCue?.(cue));
  run.addEventListener("arrive", ({ count }) => onArrive?.(count));
  run.addEventListener("finish", () => onFinish?.());
  return run;
}
