// Any number of runs, as one frame.

import { Effect } from "./effect.js";
import { type Frame, type Quads, type Scene, takeQuads, takeTriangles } from "./frame.js";
import { RUN_OPTIONS, type RunOptions } from "./options.js";
import { forgotten } from "./player.js";
import { type Owner, Run, type Surroundings } from "./run.js";
import { noticeFont } from "./text.js";
import { type AnyNames, checkOptions, finite, type Names, type Point } from "./values.js";

/** Checks a point, and passes it on. @internal */
export function checkPoint(point: Point): Point {
  finite("a place's x", point.x);
  finite("a place's y", point.y);
  return point;
}

/** Plays any number of effects with one atlas, for a renderer of your choice. It needs no DOM. */
export class Batch {
  /** Called when something has changed that the next frame will show. @internal */
  onChange: (() => void) | undefined;

  /** Without them, only our own painter can draw it. It is set before the first run. @internal */
  hasAtlasPixels = true;

  /** The first effect brings the WebAssembly. */
  #scene: Scene | undefined;
  readonly #runs = new Set<Run<unknown, Names>>();
  readonly #owner: Owner = {
    wake: () => this.onChange?.(),
    forget: (run) => this.#runs.delete(run),
  };

  /** The runs that have not ended, in the order in which they are drawn. */
  get runs(): readonly Run<unknown>[] {
    return [...this.#runs] as Run<unknown>[];
  }

  /** Starts a copy of `effect`. */
  spawn<N extends Names = AnyNames>(
    effect: Effect<N>,
    options: NoInfer<RunOptions<Point, N>> = {},
  ): Run<Point, N> {
    return this.spawnIn({ locate: checkPoint }, effect, options);
  }

  /** @internal */
  spawnIn<Place, N extends Names>(
    surroundings: Surroundings<Place>,
    effect: Effect<N>,
    options: RunOptions<Place, N>,
    knownOptions = RUN_OPTIONS,
  ) {
    checkOptions(options, knownOptions);
    if (!(effect instanceof Effect))
      throw new TypeError("pass the effect that `await load(…)` gives");
    const { player } = effect;
    if (!this.#scene) {
      this.#scene = { player, box: player.exports.batch_new(this.hasAtlasPixels) };
      forgotten.register(this, player.exports.batch_free.bind(null, this.#scene.box), this);
    }
    const { box } = this.#scene;
    if (effect.hasLabels) noticeFont();
    const handle = player.check(player.exports.batch_spawn(box, effect.box));
    const run = new Run<Place, N>(effect, [box, handle], this.#owner, surroundings);
    this.#runs.add(run);
    try {
      run.start(options);
    } catch (error) {
      run.destroy();
      throw error;
    }
    return run;
  }

  /** Moves every run's clock on, fires their events, and frees those that have finished. */
  advance(seconds: number): void {
    finite("the step", seconds, 0);
    // A run that a listener starts waits for the next step.
    for (const run of this.runs) run.advance(seconds);
  }

  /** How many quads there are now. */
  count(): number {
    return this.#scene?.player.exports.batch_count(this.#scene.box) ?? 0;
  }

  /**
   * The triangles of every run, or undefined if there is nothing to draw. `scale` is the screen's
   * pixels for each of the batch's, which decides only how large a copy of each sprite to use.
   */
  frame(scale = 1): Frame | undefined {
    return this.#scene && takeTriangles(this.#scene, scale);
  }

  /** Like `frame`, but it gives the quads as they are, for a renderer that draws instances. It is quicker. */
  quads(scale = 1): Quads | undefined {
    return this.#scene && takeQuads(this.#scene, scale);
  }

  /** Ends every run, and frees the batch's memory. It can still be used afterwards. */
  destroy(): void {
    for (const run of this.runs) run.destroy();
    // A listener has started another run as one ended, and that needs the memory.
    if (this.#runs.size > 0) return;
    if (forgotten.unregister(this)) this.#scene?.player.exports.batch_free(this.#scene.box);
    this.#scene = undefined;
  }
}
