// Plays and draws every run of `play`. It asks for frames only while one of them has something to show.

import { Batch } from "./batch.js";
import { easel, makeRoomFor, paintAll, type Picture, trialSteps, workingEasel } from "./easel.js";
import type { Quads, Stretch } from "./frame.js";
import type { Layer, Layers } from "./layers.js";
import { Overlay } from "./overlay.js";
import { NoWebGlError } from "./painter.js";
import type { Run } from "./run.js";
import { nextTask } from "./tasks.js";
import type { Names } from "./values.js";

type AnyRun = Run<unknown, Names>;

/** A run with canvases beside its host. */
interface Hosted {
  readonly layers: Layers;
  /** Whether it tells the page nothing, and moves nothing but its host. */
  readonly isQuiet: boolean;
}

let page: Page | undefined;

export function thePage(): Page {
  return (page ??= new Page());
}

/** A batch keeps the sprites of an effect that has been destroyed until its next frame, which may be far off. */
export function freeDestroyed(): void {
  page?.batch.count();
}

class Page {
  /** Its pixels are the viewport's CSS pixels. */
  readonly batch = new Batch();
  readonly overlay = new Overlay(() => this.wake());

  readonly #hosted = new Map<AnyRun, Hosted>();
  readonly #preparations = new Map<Layer, Promise<void>>();
  /** Without WebGL 2, runs play unseen. */
  #canDraw = true;
  #isOnEasel = false;
  /** Whether a sprite is yet to reach its full sharpness. */
  #isUnfinished = false;
  /** Whether any run is on the screen, or would be if its host were shown. */
  #isWatching = false;
  /** The pending frame's id, or 0. */
  #request = 0;
  /** The time of the last frame, unless it has slept since. */
  #lastMillis: number | undefined;

  constructor() {
    const wake = () => {
      if (this.#isWatching) this.wake();
    };
    this.batch.hasAtlasPixels = false;
    this.batch.onChange = () => this.wake();
    // A paused run has to move with the page too.
    addEventListener("scroll", wake, { capture: true, passive: true });
    addEventListener("resize", wake);
    document.fonts.addEventListener("loadingdone", wake);
    const raise = () => {
      this.overlay.raise();
      wake();
    };
    // A dialog takes the focus as it opens, which is heard even from inside a shadow root.
    for (const type of ["toggle", "focusin", "fullscreenchange"])
      addEventListener(type, raise, true);
    document.addEventListener("visibilitychange", () => {
      cancelAnimationFrame(this.#request);
      [this.#request, this.#lastMillis] = [0, undefined];
      if (this.batch.runs.length > 0) this.wake();
      else this.overlay.hide();
    });
  }

  /** Does ahead, a task at a time, what the browser is slow at in the first frame of a run in this layer. */
  prepare(layer: Layer): Promise<void> {
    const preparation = this.#preparations.get(layer) ?? this.#prepare(layer);
    this.#preparations.set(layer, preparation);
    return preparation;
  }

  async #prepare(layer: Layer): Promise<void> {
    const painter = () => (layer === "over" ? this.overlay.workingPainter() : workingEasel());
    const steps = [painter, () => painter().prepare(), ...(layer === "over" ? [] : trialSteps())];
    for (const step of steps) {
      await nextTask();
      await this.#tryToDraw(step);
    }
  }

  /** Sizing the overlay is slow too, so that is done as a run starts. */
  openOverlay(): void {
    if (!document.hidden && !this.overlay.isOpen) this.#tryToDraw(() => this.overlay.open());
  }

  /** Has a run drawn in these layers until it ends. */
  host(run: AnyRun, hosted: Hosted): void {
    this.#hosted.set(run, hosted);
    hosted.layers.watch();
    // A loop starts full. Rolling its particles now leaves less for the frame that sets the canvases up.
    if (this.batch.runs.length === 1) this.batch.count();
    run.addEventListener("finish", () => {
      this.#hosted.delete(run);
      hosted.layers.destroy();
    });
  }

  wake(): void {
    if (!this.#request && !document.hidden) {
      this.#request = requestAnimationFrame((millis) => this.#frame(millis));
    }
  }

  /** Whether all of it is near its host, and that is far from the screen. */
  #isOffScreen(run: AnyRun): boolean {
    const layers = this.#hosted.get(run)?.layers;
    return !!layers && layers.layer !== "over" && !layers.isNearScreen && !run.followsPlaces;
  }

  /** Whether nobody could tell that its clock has stopped. */
  #isAsleep(run: AnyRun): boolean {
    const hosted = this.#hosted.get(run);
    if (!hosted?.isQuiet || !hosted.layers.host.isConnected) return false;
    return this.#isOffScreen(run) && !run.willFinish;
  }

  #frame(millis: number): void {
    try {
      const seconds = Math.max(millis - (this.#lastMillis ?? millis), 0) / 1000;
      this.#hosted.forEach((it) => it.layers.watch());
      // A run that a listener starts waits for the next step.
      for (const run of this.batch.runs) if (!this.#isAsleep(run)) run.advance(seconds);
      this.#tryToDraw(() => this.#draw());
    } finally {
      // Only now, so that what the runs and their listeners have just changed asks for no extra frame.
      this.#request = 0;
    }
    const isIdle = this.batch.runs.every((run) => run.isIdle || this.#isAsleep(run));
    this.#lastMillis = isIdle ? undefined : millis;
    if (!isIdle || this.#isUnfinished) this.wake();
  }

  #tryToDraw(draw: () => unknown): unknown {
    try {
      if (this.#canDraw) return draw();
    } catch (error) {
      if (!(error instanceof NoWebGlError)) throw error;
      console.warn(error.message);
      this.#canDraw = false;
      this.#hosted.forEach((it) => it.layers.hide());
    }
    return undefined;
  }

  #draw(): void {
    const shown = this.#cull();
    const frame = shown.size > 0 ? this.batch.quads(devicePixelRatio) : undefined;
    if (!frame) this.#hosted.forEach((it) => it.layers.hide());
    const [pictures, over] =
      frame && this.#hosted.size > 0 ? this.#arrange(frame, shown) : [[], undefined];

    // Resizing the easel and a first painting are each slow, so they take a frame each while nothing is shown.
    const isPutOff = pictures.length > 0 && !this.#isOnEasel && makeRoomFor(pictures);
    if (pictures.length > 0 && !isPutOff) paintAll(frame, pictures, this);
    else if (this.#isOnEasel) easel?.shrink();
    this.#isOnEasel = pictures.length > 0;
    this.#isUnfinished = isPutOff || (this.#isOnEasel && workingEasel().isUnfinished);

    const isOver = (run: AnyRun) => (this.#hosted.get(run)?.layers.layer ?? "over") === "over";
    if ([...shown.values()].some(isOver)) {
      this.overlay.draw(frame, over);
      this.#isUnfinished ||= this.overlay.workingPainter().isUnfinished;
    } else this.overlay.hide();
  }

  /** Leaves the runs that cannot be seen out of the next frame. Returns the others, by their handles. */
  #cull(): Map<number, AnyRun> {
    const shown = new Map<number, AnyRun>();
    for (const run of this.batch.runs) {
      const isShown = run.anchor.isShown && !this.#isOffScreen(run);
      run.cull(!isShown);
      if (isShown) shown.set(run.handle, run);
      else this.#hosted.get(run)?.layers.hide();
    }
    this.#isWatching = this.batch.runs.some((run) => !this.#isOffScreen(run));
    return shown;
  }

  /** Returns what to paint on the canvases in the page, and the quads that are left for the overlay. */
  #arrange(frame: Quads, shown: Map<number, AnyRun>): [Picture[], Stretch[]] {
    const [pictures, over]: [Picture[], Stretch[]] = [[], []];
    for (const quads of frame.runs()) {
      const run = shown.get(quads.handle);
      const own = run && this.#hosted.get(run)?.layers.arrange(frame, quads, run.anchor);
      pictures.push(...(own?.[0] ?? []));
      over.push(...(own?.[1] ?? [quads.behind, quads.front]));
    }
    return [pictures, over];
  }
}
