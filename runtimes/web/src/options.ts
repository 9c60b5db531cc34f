// What a page can say of a run as it starts it, and as it plays.

import { type AnyNames, CHOICES, type Choices, type Names, type Point } from "./values.js";

/** How the whole of a run is shown, with its particles in flight. */
export interface Placement {
  /** Where the centre of its stage is. With `play`, it is measured from the host's centre. */
  x?: number;
  y?: number;
  /** In degrees, clockwise. */
  angle?: number;
  scale?: number;
  /** A colour that multiplies every particle's, such as `"#ff8000"`. */
  tint?: string;
  opacity?: number;
}

/** @internal */
export const FITS = ["screen", "pixels", "host"] as const;
/** @internal */
export const MOTIONS = ["full", "steady", "reduced"] as const;

/** How one of the page's own widgets differs from what it is at rest, as `spritz dump` prints it. */
export interface Pose {
  name: string;
  x: number;
  y: number;
  /** In degrees, clockwise about its centre. */
  rotation: number;
  scale: [number, number];
  opacity: number;
}

/** A width and a height, in pixels. */
export type Size = readonly [number, number];

/** What a run is fitted to. `play` measures both itself. */
export interface Sizes {
  screen?: Size | undefined;
  /** The widget that it plays on. The effect's parameter `host` follows it, until the page sets that. */
  host?: Size | undefined;
}

/** A `Place` is a point, or something that the run follows as it moves. */
export interface RunOptions<Place = Point, N extends Names = AnyNames>
  extends Choices<N>, Placement {
  /** Where particles with a `target` fly to, and where beams end. */
  target?: Place;
  /** Where particles are born. Those in flight stay behind as it moves. */
  origin?: Place;
  /**
   * With `"screen"`, the effect has its own size while the screen's shorter side is from 720 to
   * 1080 pixels, and is in proportion beyond those. With `"pixels"`, it always has its own size. With `"host"`,
   * its stage covers the host. The default is `"screen"`, but `"pixels"` with `play`, since a browser has
   * scaled the page for the screen already.
   */
  fit?: "screen" | "pixels" | "host";
  /**
   * With `"steady"`, nothing shakes or wobbles. With `"reduced"`, only sprites are drawn, too. The default
   * is `"full"`, but `play` goes by what the visitor prefers.
   */
  motion?: "full" | "steady" | "reduced";
  /** Multiplies the clock's rate. */
  speed?: number;
  /** The run stays when it has no particles, and waits for `emit` or `seek`. */
  keep?: boolean;
  /**
   * How many seconds `seek` may go back, and still find what the page has told the run. By default it
   * finds the latest 2048 moves, changes and bursts.
   */
  history?: number;
}

/** The names of those options. @internal */
export const RUN_OPTIONS = `${CHOICES} x y angle scale tint opacity target origin fit motion speed keep history`;

export interface EmitOptions<N extends Names = AnyNames> {
  /** The name of the one emitter to fire. */
  emitter?: string;
  /** Moves the burst, in the effect's own pixels. */
  offset?: Point;
  /** Values for just this burst and its children, such as the number that its label shows. */
  parameters?: Readonly<Partial<N["parameters"]>>;
}
